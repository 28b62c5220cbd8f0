"""The owner's look, from the Settings sheet to the export and back."""

import base64
import json
import shutil
from pathlib import Path
from unicodedata import normalize

import pytest
from openpyxl import load_workbook

import deckforge
from deckforge.catalog.themes import list_shades
from deckforge.jobs.dropped_decks import find_copies_folder
from deckforge.jobs.matches import resume_match, save_path
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.typeset.fonts import locate_packaged_fonts
from tests.decks import COLORS, FORMATS, make_deck, write_workbook
from tests.looks import draw_cover, draw_logo, with_settings

FIRA = locate_packaged_fonts("fontpkg_fira_sans_condensed")
OWNED = {
    "Theme": "Elegant",
    "Colour": "maroon",
    "Accent": "#e0c060",
    "Logo": "ART\\logo.PNG",
    "Cover": "art/cover.jpg",
    "Font": "art/FiraSansCondensed-Regular.ttf",
    "Edition": "Spring 2027",
    "Barcode": 4006381333931,
}


@pytest.fixture
def owned():
    Path("art").mkdir()
    draw_logo("art/logo.png")
    draw_cover("art/cover.jpg")
    for weight in ("Regular", "Bold", "Thin"):
        shutil.copy(FIRA / f"FiraSansCondensed-{weight}.ttf", "art")
    return write_workbook(edit=with_settings(**OWNED))


def test_the_settings_reach_an_export_that_needs_no_other_file(run, owned):
    game = deckforge.load_deck(owned).game
    assert (game.theme, game.color, game.accent) == ("elegant", "#8e2440", "#e0c060")
    assert (game.edition, game.barcode, len(game.font_files)) == ("Spring 2027", "4006381333931", 2)
    assert base64.b64decode(game.cover) == Path("art/cover.jpg").read_bytes()
    run("export", owned, "--out", "whole.json")
    shutil.rmtree("art")
    assert deckforge.load_deck("whole.json").game == game
    assert run("print", "whole.json", "--only", "cards").exit_code == 0


@pytest.mark.parametrize("command", [("deal",), ("export", "--format", "xlsx")])
def test_a_workbook_written_elsewhere_keeps_them(run, owned, command):
    result = run(*command, owned, "--out", "far/away.xlsx")
    assert result.exit_code == 0, result.output
    before, after = deckforge.load_deck(owned), deckforge.load_deck("far/away.xlsx")
    assert (after.game, after.categories) == (before.game, before.categories)


def test_a_workbook_made_from_an_export_says_which_files_it_lacks(run, owned):
    run("export", owned, "--out", "whole.json")
    result = run("export", "whole.json", "--format", "xlsx", "--out", "plain.xlsx")
    assert "logo, cover and font" in " ".join(result.output.split())


def test_a_move_does_not_write_the_cover_again(run, owned):
    run("play", owned, "--players", 2, "--seed", 1, input="\na\n" * 3)
    assert save_path(owned).stat().st_size < 20_000

    assert resume_match(DeckRequest(owned)).match.deck.game == deckforge.load_deck(owned).game


def test_a_match_on_a_dropped_copy_brings_its_artwork_to_the_real_file(run, owned):
    find_copies_folder().mkdir(parents=True)
    shutil.copytree("art", find_copies_folder() / "art")
    run(
        "play", shutil.copy(owned, find_copies_folder()), "--players", 2, "--seed", 1, input="\na\n"
    )
    assert resume_match(DeckRequest(owned)).match.deck.game.cover


@pytest.mark.parametrize("version", [1, 2])
def test_stored_artwork_opens_and_a_match_resumes_without_a_later_releases(version):
    path = write_workbook(deck=make_deck(2))
    save_path(path).parent.mkdir(parents=True)
    shutil.copy(FORMATS / "match-v1.json", save_path(path))
    artwork = json.loads((FORMATS / "artwork-v1.json").read_text()) | {"version": version}
    save_path(path).with_suffix(".artwork").write_text(json.dumps(artwork))
    logo = resume_match(DeckRequest(path)).match.deck.game.logo_picture
    assert logo == (artwork["logo_picture"] if version == 1 else None)


def test_a_logo_is_found_as_a_mac_names_it():
    draw_logo(normalize("NFD", "štít.png"))
    deck = deckforge.load_deck(write_workbook(edit=with_settings(Logo="Štít.png")))
    assert deck.game.logo_picture


def test_the_starter_offers_each_setting_with_help(run):
    run("new", "--out", "starter.xlsx")
    rows = {row[0]: row[1:] for row in load_workbook("starter.xlsx")["Settings"].values}
    assert all(rows[name][1] for name in OWNED)
    assert rows["Theme"][0] == "classic"


def test_a_theme_brings_its_colours_but_leaves_the_owners():
    edit = with_settings(**{"Motiv": "dětské", "Colour: Music": "#123456"})
    colors = [each.color for each in deckforge.load_deck(write_workbook(edit=edit)).categories]
    assert colors == [*list_shades("children")[:2], "#123456", *list_shades("children")[3:6]]


@pytest.mark.parametrize("stored", ["deck-v1.json", "workbook-v1.xlsx"])
def test_a_deck_stored_without_a_theme_gets_none(stored):
    assert deckforge.load_deck(FORMATS / stored).game.theme is None


def test_a_plain_deck_exports_the_bundled_colours(run):
    deck = json.loads(run("export", write_workbook(), "--out", "-").stdout)
    assert [each["color"] for each in deck["categories"]] == list(COLORS[:6])


def test_an_installed_family_is_found_by_its_name(monkeypatch):
    monkeypatch.setenv("DECKFORGE_FONTS", str(FIRA))
    deck = write_workbook(deck=make_deck(1), edit=with_settings(Font="fira sans condensed medium"))
    (path,) = deckforge.print_game(deck, "out", only=["cards"])
    assert b"Condensed-Regular" not in path.read_bytes()
    assert b"Condensed-Medium" in path.read_bytes()


@pytest.mark.parametrize(
    ("setting", "told"),
    [
        ({"Theme": "elegent"}, "Did you mean “elegant”?"),
        ({"Colour": "bleu"}, "“blue”"),
        ({"Cover": "gone.jpg"}, "no file “gone.jpg”"),
        ({"Logo": "deck.xlsx"}, "it is no JPEG, PNG"),
        ({"Font": "fake.ttf"}, "not a font"),
        ({"Font": "No Such Sans"}, "not installed"),
        ({"Barcode": "4006381333932"}, "would end in 1"),
        ({"Barcode": "400638133393"}, "all 13 digits"),
    ],
)
def test_a_mistake_is_explained(run, monkeypatch, setting, told):
    monkeypatch.setenv("DECKFORGE_FONTS", str(FIRA))
    Path("fake.ttf").write_text("A font in name only")
    result = run("validate", write_workbook(edit=with_settings(**setting)))
    output = " ".join(result.output.split())
    assert (result.exit_code, told in output, "Settings" in output) == (2, True, True)


def test_an_edition_that_no_font_can_draw_is_an_error():
    findings = deckforge.validate(write_workbook(edit=with_settings(Edition="No. \ue123")))
    assert [finding.code for finding in findings] == ["missing-glyph"]


def test_a_translation_has_the_look_of_the_first_language():
    def edit(sheet):
        for number, row in enumerate(list(sheet.values), 1):
            for column, text in enumerate(row[2:], 7):
                sheet.cell(number, column, f"{text} (pt)" if number == 1 else f"Um {text}")
        with_settings(Theme="modern", Cover=draw_cover())(sheet)

    deck = write_workbook(edit=edit)
    first, translated = deckforge.load_deck(deck), deckforge.load_deck(deck, language="pt")
    assert translated.cards[0].questions[0].text.startswith("Um ")
    assert translated.game == first.game
    assert [c.color for c in translated.categories] == list_shades("modern")[:6]
