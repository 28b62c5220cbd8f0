import re
from pathlib import Path

import pytest
from PIL import Image

import deckforge
from deckforge.catalog.words import WORDS, load_phrases
from tests.decks import FORMATS, write_workbook
from tests.printed import pictures_of


def copied(run, name, /, **changes):
    run("template", name, "--out", "mine.toml")
    text = Path("mine.toml").read_text("utf-8")
    for key, value in changes.items():
        text = re.sub(f"(?m)^{key} = .*\n", "", text)
        text = f"{key} = {value}\n{text}"
    Path("mine.toml").write_text(text, "utf-8")
    return "mine.toml"


def test_a_users_game_brings_its_colour_and_logo_to_the_cards(run):
    Image.new("RGB", (40, 40), "#00ff00").save("logo.png")
    game = copied(run, "ring", color='"#660033"', logo_picture='"logo.png"')
    (path,) = deckforge.print_game(write_workbook(), "out", only=["cards"], game=game)
    colors = {color for _, color in pictures_of(path, 150)[0].getcolors(2**20)}
    assert {(0x66, 0, 0x33), (0, 255, 0)} <= colors


@pytest.mark.parametrize(
    ("name", "option", "mistake", "told"),
    [
        ("ring", "--game", {"colr": '"red"'}, ["“colr”", "Did you mean “color”?"]),
        ("ring", "--game", {"rule_set": '"race"'}, ["“rule_set”", "pathways"]),
        ("ring", "--game", {"logo": '"flasc"'}, ["“logo”", "“flask”"]),
        ("ring", "--game", {"version": 2}, ["Upgrade"]),
        ("classic", "--style", {"smallest_type": 1}, ["“smallest_type”"]),
        ("shop", "--profile", {"file_type": '"tiff"'}, ["“file_type”", "'pdf' or 'png'"]),
        ("shop", "--profile", {"name": "unquoted"}, ["not valid TOML", "line 1"]),
    ],
)
def test_a_mistake_gets_the_file_the_key_and_the_choices(run, name, option, mistake, told):
    result = run("print", write_workbook(), option, copied(run, name, **mistake))
    assert result.exit_code == 2
    assert all(part in result.stderr for part in ("mine.toml", *told))


def test_version_1_of_each_template_and_of_the_workbook_opens():
    templates = {kind: str(FORMATS / f"{kind}-v1.toml") for kind in ("game", "style", "profile")}
    deck = deckforge.load_deck(FORMATS / "workbook-v1.xlsx", **templates)
    assert (deck.title, deck.game.options.direction, len(deck.cards)) == ("Owls", "clockwise", 2)
    assert deckforge.print_game(FORMATS / "workbook-v1.xlsx", "out", only=["cards"], **templates)


@pytest.mark.parametrize(
    "area", sorted({p.stem for p in WORDS.glob("cs/*.toml")} - {"advice", "headers"})
)
def test_czech_has_every_phrase(area):
    assert load_phrases("cs", area).keys() >= load_phrases("en", area).keys()
