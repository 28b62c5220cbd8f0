"""The card size that the Settings sheet asks for is the one that is printed and checked."""

import pdfplumber
import pytest

import deckforge
from tests.decks import make_deck, write_workbook
from tests.printed import MM

BLEED = 3  # mm, in the profile `shop`, which gives each face a page


def deck_of_size(size, question="Who?"):
    def edit(sheet):
        sheet["C2"] = question
        sheet.parent.create_sheet("Settings").append(["Card size", size])

    return write_workbook(deck=make_deck(1), edit=edit)


def printed_size(path, **options):
    deckforge.print_game(path, "out", only=["cards"], profile="shop", **options)
    with pdfplumber.open("out/cards.pdf") as pdf:
        return sorted(round(side * MM - 2 * BLEED) for side in pdf.pages[0].mediabox[2:])


@pytest.mark.parametrize(
    ("size", "sides"), [("tarot", [70, 120]), ("Bridge", [57, 89]), ("75x100", [75, 100])]
)
def test_cards_are_printed_in_the_sheets_size(size, sides):
    assert printed_size(deck_of_size(size)) == sides


def test_an_option_wins_over_the_sheet():
    assert printed_size(deck_of_size("tarot"), card_size="poker") == [63, 88]


@pytest.mark.parametrize(("size", "errors"), [("poker", ["text-overflow"]), ("140x100", [])])
def test_the_fit_is_checked_in_the_sheets_size(size, errors):
    findings = deckforge.validate(deck_of_size(size, "Which long river is it? " * 50))
    assert [finding.code for finding in findings if finding.severity == "error"] == errors
