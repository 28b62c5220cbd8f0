"""Characters that the main font lacks. The fonts are made here, with a square for each glyph."""

from pathlib import Path

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import ImageChops

from deckforge.typeset import fallback
from tests.decks import make_deck, write_workbook
from tests.printed import faces_in, pictures_of

CARDS = "output/deck/cards.pdf"


def write_font(path, family, characters="東京", *, cff=False, licence=0):
    names = [".notdef", *(f"u{ord(each):X}" for each in characters)]
    pen = T2CharStringPen(1000, None) if cff else TTGlyphPen()
    pen.moveTo((300, 100))
    for corner in ((300, 500), (700, 500), (700, 100)):
        pen.lineTo(corner)
    pen.closePath()
    builder = FontBuilder(1000, isTTF=not cff)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(dict(zip(map(ord, characters), names[1:], strict=True)))
    if cff:
        builder.setupCFF("Test", {}, dict.fromkeys(names, pen.getCharString()), {})
    else:
        builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (1000, 300)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "psName": family.replace(" ", "")})
    builder.setupOS2(fsType=licence)
    builder.save(path)
    return path


@pytest.fixture(autouse=True)
def fonts(tmp_path, monkeypatch):
    """The computer's installed fonts: none at first."""
    (folder := tmp_path / "fonts").mkdir()
    monkeypatch.setenv("DECKFORGE_FONTS", str(folder))
    return folder


def workbook(question="Where is 東京?", correct="Ash"):
    def edit(sheet):
        sheet["C2"], sheet["E2"] = question, correct

    return write_workbook(deck=make_deck(1), edit=edit)


def print_cards(run, *options, **cells):
    return run("print", workbook(**cells), "--only", "cards", *options)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("の", ["U+306E", "Noto Sans CJK JP"]),
        ("ش", ["U+0634", "Noto Sans Arabic"]),
        ("🦊", ["fox face", "Noto Emoji"]),
    ],
)
def test_with_no_font_the_error_names_the_character_and_a_font(run, text, told):
    result = print_cards(run, question=f"What is {text}?")
    assert result.exit_code == 1
    assert all(each in " ".join(result.stdout.split()) for each in ["missing-glyph", "C2", *told])
    assert not Path("output").exists()


def test_an_installed_font_is_found_and_named(run, fonts):
    (fonts / "damaged.ttf").write_bytes(b"not a font")
    write_font(fonts / "locked.ttf", "A Locked Sans", licence=2)
    write_font(fonts / "box.ttf", "Box")
    assert "are set in Box." in print_cards(run).stderr
    (front,), _ = faces_in(CARDS)
    assert "Where is 東京?" in front.text


def test_the_users_fonts_come_before_the_installed_ones(run, fonts):
    write_font(fonts / "noto.ttf", "Noto Sans CJK SC")
    Path("style.toml").write_text(f'fallback_fonts = ["{write_font("own.ttf", "Own")}"]')
    assert "are set in Own." in print_cards(run, "--style", "style.toml").stderr
    assert "are set in Own." in print_cards(run, "--font", "own.ttf").stderr


@pytest.mark.parametrize(("language", "family"), [("ja", "Yu Gothic"), ("zh", "Microsoft YaHei")])
def test_the_language_chooses_among_han_fonts(run, fonts, language, family):
    for name in ("Yu Gothic", "Microsoft YaHei"):
        write_font(fonts / f"{name}.ttf", name)
    assert f"are set in {family}." in print_cards(run, "--language", language).stderr


def test_a_private_character_is_never_guessed_from_an_installed_font(run, fonts):
    path = write_font(fonts / "icons.ttf", "Icons", "\uf123")
    assert print_cards(run, question="What is \uf123?").exit_code == 1
    assert print_cards(run, "--font", path, question="What is \uf123?").exit_code == 0


def test_fonts_are_not_looked_for_when_none_is_needed(run, monkeypatch):
    monkeypatch.delattr(fallback, "list_installed_fonts")
    result = print_cards(run, question="Kde leží Žďár, Ķekava, Αθήνα a Київ?")
    assert (result.exit_code, "font" in result.stderr) == (0, False)


def test_a_cff_font_prints_like_its_truetype_twin(run):
    pictures = []
    for cff in (False, True):
        assert print_cards(run, "--font", write_font(f"{cff}.otf", "Box", cff=cff)).exit_code == 0
        pictures.append(pictures_of(CARDS, 150)[0])
    assert ImageChops.difference(*pictures).getbbox() is None


def test_the_correct_variant_is_bold_in_a_font_that_has_no_bold(run):
    def edit(sheet):
        sheet["D2"], sheet["E2"] = "京", "東"

    path = write_workbook(deck=make_deck(1), edit=edit)
    run("print", path, "--only", "cards", "--font", write_font("box.ttf", "Box"))
    _, (back,) = faces_in(CARDS)
    picture = pictures_of(CARDS, 254)[1].convert("L")

    def ink(character):
        (letter,) = (each for each in back.letters if each.text == character)
        x, y = round(letter.x * 10), round(letter.y * 10)
        return sum(picture.crop((x, y - 25, x + 30, y)).histogram()[:128])

    assert ink("東") > ink("京") * 1.1


def test_a_file_that_is_no_font_is_refused(run):
    Path("notes.ttf").write_text("notes")
    result = print_cards(run, "--font", "notes.ttf")
    assert result.exit_code == 2
    assert "notes.ttf is not a font" in result.stderr
