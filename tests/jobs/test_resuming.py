"""A resumed match takes the deck's edits only if they leave what was played as it was."""

import re

import pytest
from openpyxl.styles import Font

from tests.decks import make_deck, write_workbook

TABLE = ("--players", "Owls,Foxes", "--seed", 3, "--plain")
TURN = "\na\n"


def reword(sheet):
    for (cell,) in sheet.iter_rows(min_row=2, min_col=3, max_col=3):
        cell.value = cell.value.replace("riddle", "puzzle")


def make_every_key_a(sheet):
    for cells in sheet.iter_rows(min_row=2, min_col=4):
        for cell in cells:
            cell.font = Font(bold=cell is cells[0])


def renumber(sheet):
    for (cell,) in sheet.iter_rows(min_row=2, max_col=1):
        cell.value += 10


def rest_of_match(run, edit=None, cards=4):
    """The questions asked after resuming, and the last line. Each edit also rewords them all."""

    def edit_and_reword(sheet):
        reword(sheet)
        edit(sheet)

    run("play", write_workbook(), *TABLE, input=TURN * 6)
    if edit:
        write_workbook(deck=make_deck(cards), edit=edit_and_reword)
    result = run("play", "deck.xlsx", "--resume", "--plain", input=TURN * 900)
    *_, last_line = result.stdout.splitlines()
    assert last_line.startswith("Winner:")
    return re.findall(r"What is \w+ \w+ \d+\?", result.stdout), last_line


def test_rewording_is_taken_and_the_match_goes_the_same_way(run):
    asked, winner = rest_of_match(run)
    reworded = [text.replace("riddle", "puzzle") for text in asked]
    assert rest_of_match(run, edit=lambda _sheet: None) == (reworded, winner)


@pytest.mark.parametrize(
    ("edit", "cards"),
    [(make_every_key_a, 4), (renumber, 4), (lambda _sheet: None, 9)],
    ids=["keys moved", "cards renumbered", "cards added"],
)
def test_an_edit_that_would_change_the_past_is_left_for_the_next_match(run, edit, cards):
    assert rest_of_match(run, edit, cards) == rest_of_match(run)
