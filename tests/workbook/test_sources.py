"""Every value knows its cell, and its span in a cell that holds several."""

import csv
from pathlib import Path

import pytest

from deckforge.workbook.reading import read_bank


def read(*rows):
    with Path("bank.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return read_bank(Path("bank.csv")).questions[0]


@pytest.mark.parametrize(
    "cell",
    ["a) Rome  b) **Oslo**  c) Bern", "**a) Rome**\nb) Oslo\nc) Bern", "Rome; Oslo; **Bern**"],
)
def test_variants_packed_in_one_cell(cell):
    question = read(["question", "answers", "explanation"], ["Which?", cell, "Because."])
    assert [cell[slice(*entry.span)] for entry in question.variants] == ["Rome", "Oslo", "Bern"]
    assert {entry.place.cell for entry in question.variants} == {"B2"}
    assert question.detail("explanation").place.cell == "C2"


def test_a_whole_cell_has_no_span():
    question = read(["question", "a", "b", "correct"], ["Which?", "Rome", "Oslo", "b"])
    entries = (question.text, *question.variants)
    assert [(e.place.cell, e.span) for e in entries] == [("A2", None), ("B2", None), ("C2", None)]
