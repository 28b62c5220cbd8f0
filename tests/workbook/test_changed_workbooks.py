"""A good workbook, changed as people change one, is the same deck or gets an error."""

import shutil
import subprocess
from dataclasses import dataclass, field
from itertools import groupby, product
from pathlib import Path
from random import Random

import pytest
from openpyxl.utils import get_column_letter

from deckforge.jobs.steps.loading import DeckRequest, read_deck
from deckforge.model.errors import DeckforgeError
from deckforge.workbook.reading import read_draft
from tests.workbook.sheets import Bold, plain, rich, text_file, workbook

# A text, its variants and the correct one. Some look like headings, keys or labels.
QUESTIONS = {
    "Art": [
        ("Who painted Guernica?", ["Miró", "Picasso", "Dalí"], 1),
        ("The Thinker is by", ["Rodin", "B. Moore", "Bernini"], 0),
        ("How many Graces are there?", ["4", "2", "3"], 2),
    ],
    "Food": [
        ("Which vitamin do lemons have?", ["A", "B", "C"], 2),
        ("Tofu is made of", ["rice", "soya", "milk"], 1),
        ("Where is feta from?", ["Greece", "Spain", "Chile"], 0),
    ],
    "Sport": [
        ("When were the Rome games?", ["1956", "1960", "1964"], 1),
        ("Who won in Bern?", ["Brazil", "Hungary", "Germany"], 2),
        ("A puck is used in", ["polo", "golf", "hockey"], 2),
    ],
}
CARDS = (1, 2, 3)
SHAPES = ("a row per question", "a row per card", "a sheet per category")
LAYOUTS = [
    *product(
        SHAPES,
        ("columns", "merged heading", "one cell", "in the question"),
        ("bold", "asterisks", "letter", "number", "text"),
    ),
    *product(SHAPES, ["columns"], ("ticks", "wrong")),
]


@dataclass(eq=False)
class Column:
    heading: str | None
    hidden: bool = False
    span: int = 1  # of its heading


@dataclass(eq=False)
class Line:
    cells: dict  # by Column
    hidden: bool = False
    is_header: bool = False


@dataclass
class Table:
    columns: list[Column]
    lines: list[Line]
    merged: list[Column] = field(default_factory=list)  # their equal neighbours are merged


def question_cells(question, form, mark):
    """Pairs of a heading and a value, the question first."""
    text, variants, correct = question
    if mark == "wrong":
        first, second = (variant for variant in variants if variant != variants[correct])
        return [text, ("correct", variants[correct]), ("wrong 1", first), ("wrong 2", second)]
    labels = ["a) ", "b) ", "c) "] if form in ("one cell", "in the question") else [""] * 3
    texts = [label + variant for label, variant in zip(labels, variants, strict=True)]
    if mark in ("bold", "asterisks"):
        texts[correct] = Bold(texts[correct]) if mark == "bold" else f"**{texts[correct]}**"
    if labels[0]:
        runs = [type(run)(f"{run}  ") for run in [text] * (form != "one cell") + texts]
        whole = rich(*runs) if mark == "bold" else "".join(runs)
        cells = [text, ("answers", whole)] if form == "one cell" else [whole]
    else:
        headings = "abc" if form == "columns" else ["answers", None, None]
        cells = [text]
        for index, pair in enumerate(zip(headings, texts, strict=True)):
            cells += [pair, ("correct", "✗✓"[index == correct])][: 1 + (mark == "ticks")]
    keys = {"letter": "abc"[correct], "number": correct + 1, "text": variants[correct]}
    return cells + ([("correct", keys[mark])] if mark in keys else [])


def good_tables(shape, form, mark):
    def block(name, card, heading="question"):
        text, *answers = question_cells(QUESTIONS[name][card - 1], form, mark)
        return [(heading, text), *answers]

    def table(rows):
        headings = [heading for heading, _value in rows[0]]
        columns = [
            Column(h, span=3 if form == "merged heading" and h == "answers" else 1)
            for h in headings
        ]
        lines = [Line({c: v for c, (_h, v) in zip(columns, row, strict=True)}) for row in rows]
        return Table(columns, [Line({c: c.heading for c in columns}, is_header=True), *lines])

    if shape == "a sheet per category":
        return {name: table([[("card", n), *block(name, n)] for n in CARDS]) for name in QUESTIONS}
    if shape == "a row per card":
        rows = [
            [("card", n), *(c for name in QUESTIONS for c in block(name, n, name))] for n in CARDS
        ]
    else:
        rows = [[("card", n), ("category", c), *block(c, n)] for n, c in product(CARDS, QUESTIONS)]
    return {"Quiz": table(rows)}


def sort(table, random):
    """With its headings too, when the spreadsheet fails to notice them."""
    column, start = random.choice(table.columns), random.choice((0, 1))
    table.lines[start:] = sorted(
        table.lines[start:],
        key=lambda line: str(line.cells.get(column) or "").lower(),
        reverse=random.random() < 0.3,
    )


def hide_row(table, random):
    random.choice(table.lines).hidden = True


def hide_column(table, random):
    random.choice(table.columns).hidden = True


def merge(table, random):
    labels = [c for c in table.columns if c.heading in ("card", "category", "correct")]
    table.merged.append(random.choice(labels))


def insert_row(table, random):
    text = random.choice([None, "Pub quiz 2024", "Checked by Jan", "Total: 9"])
    place = random.choice([0, len(table.lines), random.randrange(len(table.lines))])
    table.lines.insert(place, Line({random.choice(table.columns[:3]): text}))


def repeat_headings(table, random):
    header = next(line for line in table.lines if line.is_header)
    table.lines.insert(
        random.randint(0, len(table.lines)), Line(dict(header.cells), is_header=True)
    )


def add_column(table, random):
    heading, values = random.choice(
        [
            (None, [None]),
            (None, ["checked", "ask Jan"]),
            ("Notes", ["Is this one too hard for the children, or shall we keep it?", None]),
            ("Clue", ["Think of what we saw on our trip in the spring of last year."]),
            ("Points", [1, 2, 3]),
            ("Author", ["Ann", Bold("Bo")]),
            ("d", ["OLD"]),
        ]
    )
    column = Column(heading, hidden=heading == "d")
    under_one = {x + n for x, c in enumerate(table.columns) for n in range(1, c.span)}
    places = [x for x in range(len(table.columns) + 1) if x not in under_one]
    table.columns.insert(random.choice(places), column)
    for line in table.lines:
        if len(line.cells) > 1:
            line.cells[column] = heading if line.is_header else random.choice(values)


CHANGES = (
    sort,
    sort,
    hide_row,
    hide_column,
    merge,
    insert_row,
    repeat_headings,
    add_column,
    add_column,
)


def changed_tables(seed):
    random = Random(seed)
    layout = random.choice(LAYOUTS)
    tables = good_tables(*layout)
    changes = random.choices(CHANGES, k=random.randint(1, 3))
    for change in changes:
        change(random.choice(list(tables.values())), random)
    return tables, f"seed {seed}: {layout}, {[change.__name__ for change in changes]}"


def rows_of(table):
    return [[line.cells.get(column) for column in table.columns] for line in table.lines]


def save(tables, path="deck.xlsx"):
    def format_sheet(sheet, table):
        for y, line in enumerate(table.lines, 1):
            sheet.row_dimensions[y].hidden = line.hidden
        for x, column in enumerate(table.columns, 1):
            sheet.column_dimensions[get_column_letter(x)].hidden = column.hidden
            for y, line in enumerate(table.lines, 1):
                if line.is_header and column.span > 1:
                    sheet.merge_cells(None, y, x, y, x + column.span - 1)
            lines = enumerate(table.lines, 1) if column in table.merged else ()
            for value, equal in groupby(lines, lambda pair, c=column: pair[1].cells.get(c)):
                numbers = [y for y, line in equal if not line.is_header]
                if value and len(numbers) > 1:
                    sheet.merge_cells(None, numbers[0], x, numbers[-1], x)

    return workbook(
        path=path,
        edit=lambda book: [format_sheet(book[name], table) for name, table in tables.items()],
        **{name: rows_of(table) for name, table in tables.items()},
    )


def deck_in(path):
    """None for a refusal or an error. Correct and wrong columns leave the variants' order free."""
    try:
        loaded = read_deck(DeckRequest(path))
    except DeckforgeError:
        return None
    if loaded.content_errors:
        return None
    names = {category.id: category.name for category in loaded.deck.categories}
    return {
        (names[q.category], card.number): (q.text, sorted(q.variants), q.answer)
        for card in loaded.deck.cards
        for q in card.questions
    }


DECK = {
    (name, card): (text, sorted(variants), variants[correct])
    for name, questions in QUESTIONS.items()
    for card, (text, variants, correct) in enumerate(questions, 1)
}


@pytest.mark.parametrize("layout", LAYOUTS, ids=", ".join)
def test_each_good_workbook_is_the_deck(layout):
    assert deck_in(save(good_tables(*layout))) == DECK


def test_a_changed_workbook_is_never_another_deck():
    seeds, same = [*range(150), 454, 476, 673, 1198, 1752], 0  # the last have found faults
    for seed in seeds:
        tables, story = changed_tables(seed)
        deck = deck_in(save(tables))
        assert deck in (DECK, None), story
        same += deck == DECK
        # Text keeps no hiding, so there an old variant is rightly a fourth.
        if (table := tables.get("Quiz")) and not any(c.hidden or c.span > 1 for c in table.columns):
            assert deck_in(text_file(rows_of(table))) in (DECK, None), story
    assert same > 0.7 * len(seeds)  # refusing everything would be safe, but of no use


def reading_of(path):
    try:
        draft = read_draft(path)
    except DeckforgeError as error:
        return str(error).replace(str(path), "")
    return plain(draft), [q.hidden for q in draft.questions], draft.notes


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_workbook_reads_the_same_as_xlsx_ods_and_xls():
    books = [(good_tables(*layout), str(layout)) for layout in LAYOUTS]
    books += map(changed_tables, range(20))
    paths = [save(tables, f"{number}.xlsx") for number, (tables, _story) in enumerate(books)]
    profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
    for ending in ("ods", "xls"):
        command = ["soffice", profile, "--headless", "--convert-to", ending, *paths]
        subprocess.run(command, check=True, capture_output=True, timeout=600)
        for path, (_tables, story) in zip(paths, books, strict=True):
            assert reading_of(path.with_suffix(f".{ending}")) == reading_of(path), (ending, story)
