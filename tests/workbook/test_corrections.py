"""A Draft that is brought up to date equals a fresh reading, also of a sheet on a knife's edge."""

from dataclasses import astuple, replace
from pathlib import Path
from random import Random

import pytest

from deckforge.model.draft import Oddity
from deckforge.model.errors import DeckforgeError
from deckforge.workbook import corrections
from deckforge.workbook.corrections import correct_draft
from deckforge.workbook.grid import Area, Book, Cell, Font, Number, Sheet, make_plain_cell
from deckforge.workbook.reading import parse_draft

BOLD = Font(bold=True)
TEXTS = ["Who?", "Kdo napsal Babičku, který?", "Who is **not** it?", "Why? a) x b) y", "question"]
TEXTS += ["Total", "Which one is the best?", "Art"]
WORDS = ["Ash", "Elm", "Oak", "1", "2", "a", "b", "c", "True", "False", "x; y; z"]
HABITS = ["{}", "{letter}. {}", "{letter}) {}", "{letter} {}", "{star}{}", "{}{tick}", "{**}{}{**}"]
LAYOUTS = [
    ["card", "category", "question", "a", "b", "c"],
    ["card", "category", "question", "a", "b", "c", "explanation", "source"],
    ["card", "category", "question", "a", "b", "c", "d"],
    ["category", "question", "a", "b", "c", "correct"],
    ["category", "question", "correct", "wrong 1", "wrong 2"],
    ["category", "question", "answer"],
    ["question", "a", "b", "c"],
]


def read(book):
    return parse_draft(book.copy(), Path("deck.xlsx"), encoding=None, columns=None, sheet=None)


def describe(draft):
    return astuple(replace(draft, questions=[])), list(map(astuple, draft.questions))


def make_row(chance, headings, number, habit):
    key, row = chance.randrange(3), {}
    for column, heading in enumerate(headings, 1):
        is_key = heading == "abc"[key]
        text = {
            "card": str(number // 2),
            "category": ("Art", "Sport")[number % 2],
            "question": chance.choice(TEXTS),
            "correct": chance.choice(["abc"[key], str(key + 1), "Ash"]),
        }.get(heading, chance.choice(WORDS))
        if heading in tuple("abcd"):
            signs = {"star": "*" * is_key, "tick": " ✓" * is_key, "**": "**" * is_key}
            text = habit.format(text, letter=heading.upper(), **signs)
        if chance.random() > 0.02:
            row[column] = make_plain_cell(
                text, BOLD if is_key and chance.random() > 0.1 else Font()
            )
    return row


def make_books(chance):
    """About half of the rows have a habit, so that one more or fewer tips the sheet."""
    headings, habits = chance.choice(LAYOUTS), ["{}", chance.choice(HABITS)]
    rows = {1: dict(enumerate(map(make_plain_cell, headings), 1))}
    for number in range(2, chance.randint(6, 12)):
        rows[number] = make_row(chance, headings, number, chance.choice(habits))
    sheet = Sheet("Quiz", rows)
    number, column = chance.choice([*rows][1:]), chance.randint(1, len(headings))
    match chance.randrange(12):
        case 0:
            sheet.hidden_columns.append(range(column, column + 1))
        case 1:
            sheet.merged.append(Area(number, column, number + 1, column))
        case 2:
            rows[2][len(headings)] = Cell("4 Mar", (), Oddity.DATE, Number(45_355, "d mmm"))
    new = (old := Book([sheet])).copy()
    retyped = make_row(chance, headings, number, chance.choice(habits))
    columns = chance.choice([[column], [column], range(column, len(headings) + 1)])
    new.sheets[0].rows[number] |= {x: retyped[x] for x in columns if x in retyped}
    return old, new


def test_a_corrected_draft_equals_a_fresh_one(monkeypatch):
    monkeypatch.setattr(corrections, "_FIRST_ROWS", 2)
    reused = 0
    for seed in (*range(600), 2266):  # the last is tipped by a cell that is not read verbatim
        old, new = make_books(Random(seed))
        try:
            earlier = read(old)
        except DeckforgeError:
            continue
        before = describe(earlier)
        if draft := correct_draft(earlier, old, new, read):
            assert describe(draft) == describe(read(new)), seed
            reused += old != new
        assert describe(earlier) == before
    assert reused > 40


def make_large_book():
    rows = [["card", "category", "question", "a", "b", "c"]]
    rows += [[n // 2, "AB"[n % 2], f"Who is {n}?", "Ash", "Elm", "Oak"] for n in range(2, 600)]
    cells = [
        {x: make_plain_cell(str(text), BOLD if x == 4 else Font()) for x, text in enumerate(row, 1)}
        for row in rows
    ]
    return Book([Sheet("Quiz", dict(enumerate(cells, 1)))])


@pytest.mark.parametrize(
    "cells",
    [
        {3: make_plain_cell("Who else?")},
        {5: make_plain_cell("Yew")},
        {4: make_plain_cell("Ash"), 6: make_plain_cell("Oak", BOLD)},
    ],
    ids=["text", "variant", "key"],
)
def test_a_usual_correction_leaves_the_other_questions_unread(cells):
    new = (old := make_large_book()).copy()
    new.sheets[0].rows[500] |= cells
    draft = correct_draft(earlier := read(old), old, new, read)
    assert describe(draft) == describe(read(new))
    assert [q.text.place.row for q in draft.questions if q not in earlier.questions] == [500]


def test_a_sheet_whose_dates_follow_the_language_of_its_texts_is_read_whole():
    old = make_large_book()
    old.sheets[0].rows[400][5] = Cell("4 Mar", (), Oddity.DATE, Number(45_355, "d mmm"))
    new = old.copy()
    new.sheets[0].rows[500][3] = make_plain_cell("Kdo je to?")
    assert correct_draft(read(old), old, new, read) is None
