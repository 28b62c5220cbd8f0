"""A picture stays with its question through an edit, or the edit is refused."""

from pathlib import Path

import pytest

import deckforge
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.model.edits import SetPicture, SwapQuestions
from deckforge.model.place import Place
from deckforge.workbook.editing.content import RefusedEditError
from deckforge.workbook.reading import read_draft
from tests.decks import SHARED, needs_shared, write_workbook
from tests.editing import edit_deck
from tests.pictures import colours_by_text, floating, picture_bytes, write_picture_deck

FIRST = "What is History riddle 1?"


def swap(path, *rows):
    places = {q.text.place.row: q.text.place for q in read_draft(path).questions}
    edit_deck(DeckRequest(path), [SwapQuestions(places[one], places[other]) for one, other in rows])


def pictures(path):
    return {q.text.text: q.picture for q in read_draft(path).questions}


@pytest.mark.parametrize(
    "write", [write_picture_deck, lambda: write_workbook(edit=floating(J2="red", C8="blue"))]
)
def test_swapped_questions_take_their_pictures_along(write):
    before = pictures(path := write())
    swap(path, (2, 14), (8, 20))
    assert pictures(path) == before
    assert list(pictures(path)).index(FIRST) == 12


@needs_shared
@pytest.mark.parametrize("name", ["floating", "in-cell", "overlapping-the-row-above"])
def test_also_as_excel_saves_them(name):
    (path := Path("deck.xlsx")).write_bytes((SHARED / f"pictures/{name}.xlsx").read_bytes())
    before, rows = pictures(path), [q.text.place.row for q in read_draft(path).questions]
    swap(path, (rows[0], rows[6]), (rows[1], rows[7]), (rows[2], rows[8]))
    assert pictures(path) == before
    assert list(pictures(path)) != list(before)


def test_a_picture_is_replaced_and_taken_away():
    path, place = write_workbook(edit=floating(J2="red")), Place("Questions", 2, 3)
    edit_deck(DeckRequest(path), [SetPicture(place, picture_bytes("blue", kind="PNG"))])
    assert colours_by_text(read_draft(path).questions) == {FIRST: "blue"}
    assert deckforge.validate(path) == []
    with pytest.raises(RefusedEditError, match="no JPEG"):
        edit_deck(DeckRequest(path), [SetPicture(place, b"<svg/>")])
    edit_deck(DeckRequest(path), [SetPicture(place, None)])
    assert not any(pictures(path).values())
