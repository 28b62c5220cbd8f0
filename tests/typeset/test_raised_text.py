"""Raised and lowered text is drawn from the ordinary letters, so it needs no other font."""

import pytest

from deckforge.typeset.fonts import locate_bundled_family
from deckforge.typeset.lines import Line, make_hyphenator
from deckforge.typeset.typesetter import Typesetter
from tests.decks import make_deck, write_workbook
from tests.printed import faces_in


@pytest.fixture
def typesetter(monkeypatch, tmp_path):
    monkeypatch.setenv("DECKFORGE_FONTS", str(tmp_path))
    return Typesetter(locate_bundled_family(), "en")


def heights(line):
    """A sign for each glyph, from left to right: on the line, above it or below it."""
    rises = [up for run in line.runs for _, up in run.offsets or [(0, 0)] * len(run.glyphs)]
    return "".join("^" if up > 0 else "_" if up < 0 else "-" for up in rises)


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("16^0.5?", "--^^^-"),
        ("8^(1/3)", "-^^^"),
        ("2ᵏ⁺¹", "-^^^"),
        ("xₘₐₓ", "-___"),
        ("v_{avg}^{π}", "-___^"),
        ("e^{πᵏ}", "-^^"),
        ("5^3", "---"),
        ("a^(b|c)", "-------"),
        ("x_max", "-----"),
        ("v^1.2.3", "-------"),
    ],
)
def test_only_what_can_mean_nothing_else_leaves_the_line(typesetter, text, drawn):
    line = Line(typesetter.words(text))
    assert (heights(line), line.text, typesetter.missing(text)) == (drawn, text, [])


def test_raised_letters_are_smaller_and_never_split(typesetter):
    raised, level = typesetter.words("x^{exponential} xexponential")
    assert raised.width < 0.8 * level.width
    assert make_hyphenator(typesetter)(raised, raised.width - 0.1) is None


def test_a_power_stays_to_the_right_of_its_base_in_hebrew(typesetter):
    assert "16^0.5" in Line(Typesetter(locate_bundled_family(), "he").words("כמה זה 16^0.5?")).text


def test_a_printed_variant_is_raised_and_can_be_copied(run):
    def edit(sheet):
        sheet["D2"] = "Q^{Z}"

    assert (
        run("print", write_workbook(deck=make_deck(1), edit=edit), "--only", "cards").exit_code == 0
    )
    _, (back,) = faces_in("output/deck/cards.pdf")
    assert any(letter.text == "^{Z}" for letter in back.letters)
