"""Notes follow their questions through the edits that an author makes in the workbook."""

from pathlib import Path

import pytest
from openpyxl.styles import Font

from deckforge.jobs.proofreading import open_notebook, read_status
from deckforge.jobs.steps.fitting import fit_deck
from deckforge.jobs.steps.loading import ERRORS_ONLY, DeckRequest, load_deck
from tests.decks import typing, write_workbook

PATH = Path("deck.xlsx")


@pytest.fixture(autouse=True)
def all_read_and_c8_flagged(empty_folder):
    deck, notebook = load_deck(DeckRequest(write_workbook())), open_notebook(PATH)
    for card in deck.cards:
        for question in card.questions:
            notebook.mark_read(question)
    notebook.flag(deck.cards[1].questions[0], "Check this")


def status_after(edit):
    loaded = fit_deck(DeckRequest(write_workbook(edit=edit)), severities=ERRORS_ONLY)
    return read_status(PATH, loaded.arrangement)


def move_the_key(sheet):
    sheet["D8"].font, sheet["F8"].font = Font(bold=True), Font()


def lose_the_key(sheet):
    sheet["F8"].font = Font()


def test_moved_rows_keep_their_progress_and_flags():
    status = status_after(lambda sheet: sheet.delete_rows(2, 6))
    assert (status.read, status.total) == (18, 18)
    assert [(p.state, p.place.cell) for p in status.flags] == [("unchanged", "C2")]


@pytest.mark.parametrize(
    "edit",
    [
        typing(C8="What was History riddle 2?"),
        typing(C8="Something else entirely, asked afresh?"),
        typing(E8="Yew"),
        typing(D8="Fir", E8="Yew", F8="Box"),
        typing(C8="What is History's riddle 2?", E8="Elm2x0 tree"),
        move_the_key,
        lose_the_key,
    ],
)
def test_an_edited_question_comes_up_again_and_keeps_its_flag(edit):
    def edit_and_move(sheet):
        edit(sheet)
        sheet.delete_rows(2, 6)

    status = status_after(edit_and_move)
    assert (status.read, status.total) == (17, 18)
    assert [(p.state, p.place.cell) for p in status.flags] == [("edited", "C2")]


def test_a_deleted_questions_note_stays_and_clings_to_no_other():
    [flag] = status_after(lambda sheet: sheet.delete_rows(8, 6)).as_json()["flags"]
    assert (flag["state"], flag["cell"], flag["note"]) == ("gone", None, "Check this")
    assert flag["question"] == "What is History riddle 2?"


def test_a_deleted_duplicates_note_does_not_pass_to_its_twin():
    twin = typing(C14="What is History riddle 4?")
    deck, notebook = load_deck(DeckRequest(write_workbook(edit=twin))), open_notebook(PATH)
    notebook.flag(deck.cards[2].questions[0], "Asked twice")
    status = status_after(lambda sheet: sheet.delete_rows(14, 6))
    assert [p.state for p in status.flags] == ["unchanged", "gone"]


def test_a_question_that_fell_off_its_card_is_still_found():
    status = status_after(typing(A8=1))
    assert status.read == 24
    assert [(p.state, p.place.cell) for p in status.flags] == [("unchanged", "C8")]


def test_the_json_export_holds_the_same_questions(run):
    run("export", PATH, "--out", "deck.json")
    loaded = fit_deck(DeckRequest(Path("deck.json")), severities=ERRORS_ONLY)
    status = read_status(Path("deck.json"), loaded.arrangement)
    assert (status.read, [p.state for p in status.flags]) == (24, ["unchanged"])
