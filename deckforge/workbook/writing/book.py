"""A whole workbook: the cards, the settings and what was left over."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from openpyxl import Workbook

from deckforge.catalog.languages import split_language
from deckforge.catalog.words import Words, load_words
from deckforge.model.deck import Category, Setup
from deckforge.model.draft import DraftQuestion, Entry, Mark, Settings
from deckforge.model.place import format_column
from deckforge.model.progress import with_progress
from deckforge.model.question import DETAILS, WORDED
from deckforge.model.text import fold
from deckforge.workbook.excel import CATEGORY_LIST, LONGEST_LIST, is_listable
from deckforge.workbook.grid import Cell
from deckforge.workbook.headings import UNKNOWN, Role, read_heading
from deckforge.workbook.layouts.columns import read_headings, split_prefix
from deckforge.workbook.settings_sheet import LEFT_OVER
from deckforge.workbook.writing.settings import (
    Baseline,
    SettingRow,
    find_baseline,
    list_setting_rows,
)
from deckforge.workbook.writing.sheet import (
    GREY,
    CellStyle,
    Column,
    SheetWriter,
    Value,
    make_rich_text,
    save_workbook,
    tint,
)


class Row(NamedTuple):
    """A question, and our notes for its editor, by their columns' names."""

    question: DraftQuestion
    notes: Mapping[str, str] = {}


CardRows = dict[int, list[Row]]  # by card number; each card's rows in the categories' order


SETTINGS = "Settings"
_NOTES = ("topic", "cut", "source")
_WIDTHS = {"explanation": 36, "difficulty": 11, "picture": 21, "ignore": 16, "cut": 20}
_USUAL_WIDTH, _OWN_WIDTH = 30, 20
_TO_FILL = "#fff6d6"
_SIGNS = re.compile(r"[-–—()（）\[\]:,/]")


def write_workbook(
    setup: Setup,
    cards: CardRows,
    left_over: Sequence[Row] = (),
    baseline: Baseline | None = None,
    written: Settings | None = None,
) -> bytes:
    """`baseline` is needed only to name a game file of the user's own.

    `written` gives the settings that a setup does not hold: spelling and translations.
    """
    words = load_words(setup, "workbook")
    book = Workbook()
    book.remove(book.worksheets[0])
    questions = add_cards(book, cards, setup.categories, words)
    rows = [*left_over, *(row for card in cards.values() for row in card)]
    version = 2 if any(row.question.is_open for row in rows) else 1
    baseline, written = baseline or find_baseline(setup), written or Settings()
    _add_settings(book, list_setting_rows(setup, baseline, written, words, version), words)
    if left_over:
        add_left_over(book, left_over, setup.categories, words)
    _offer_categories(book, questions, [category.name for category in setup.categories])
    return save_workbook(book)


def write_questions(rows: Sequence[Row], words: Words) -> bytes:
    """A heap to be finished by hand: no cards, and a column for the keys after the variants."""
    book = Workbook()
    book.remove(book.worksheets[0])
    grid = _Grid(rows, (), words)
    columns, at = grid.columns, grid.after_variants
    columns.insert(at, Column("Correct", 16))
    table = SheetWriter(book, words("questions_sheet"), columns)
    for row in with_progress(rows, "Writing"):
        cells = grid.list_cells(row, ruled=False)
        cells.insert(at, (row.notes.get("key", ""), CellStyle(fill=_TO_FILL)))
        table.add(cells)
    return save_workbook(book)


def _add_settings(book: Workbook, rows: Iterable[SettingRow], words: Words) -> None:
    columns = [Column("Setting", 30), Column("Value", 32), Column(words("help"), 84)]
    table = SheetWriter(book, SETTINGS, columns)
    for number, row in enumerate(rows, 2):
        fill = row.color and tint(row.color)
        table.add(
            [
                (row.key, CellStyle(fill=fill)),
                (row.value, CellStyle()),
                (row.help, CellStyle(ink=GREY)),
            ]
        )
        if row.choices:
            table.offer(f"B{number}", f'"{",".join(row.choices)}"')


def _offer_categories(book: Workbook, questions: SheetWriter, names: list[str]) -> None:
    """Names that a typed list cannot hold need a sheet."""
    choices = f'"{",".join(names)}"'
    if len(choices) > LONGEST_LIST or not all(map(is_listable, names)):
        table = SheetWriter(book, CATEGORY_LIST, [Column("Names", 30)])
        for name in names:
            table.add([(name, CellStyle())])
        table.sheet.sheet_state = "hidden"
        choices = f"{CATEGORY_LIST}!$A$2:$A${len(names) + 1}"
    questions.offer("B2:B1048576", choices)


def add_cards(
    book: Workbook, cards: CardRows, categories: Sequence[Category], words: Words
) -> SheetWriter:
    all_rows = [row for rows in cards.values() for row in rows]
    grid = _Grid(all_rows, categories, words)
    columns = [Column(words("card"), 7, centred=True), *grid.columns]
    table = SheetWriter(book, words("questions_sheet"), columns)
    for number, rows in with_progress(cards.items(), "Writing"):
        for row in rows:
            last = row is rows[-1]
            table.add(
                [
                    (number, CellStyle(ink=GREY, ruled=last, centred=True)),
                    *grid.list_cells(row, last),
                ]
            )
    return table


def add_left_over(
    book: Workbook, rows: Sequence[Row], categories: Sequence[Category], words: Words
) -> None:
    grid = _Grid(rows, categories, words)
    table = SheetWriter(book, LEFT_OVER, [Column(words("reason"), 38), *grid.columns])
    for row in rows:
        table.add([(row.notes["reason"], CellStyle()), *grid.list_cells(row, ruled=False)])
    table.sheet.auto_filter.ref = table.sheet.dimensions


class _Grid:
    """The columns that some rows need, and each row's cells under them."""

    def __init__(self, rows: Sequence[Row], categories: Sequence[Category], words: Words) -> None:
        questions = [row.question for row in rows]
        self._tints = {category.name: tint(category.color) for category in categories}
        self._variants = max(2, *(len(question.variants) for question in questions))
        self.after_variants = 2 + self._variants
        self._details = [name for name in DETAILS if any(show_detail(q, name) for q in questions)]
        self._notes = [name for name in _NOTES if any(row.notes.get(name) for row in rows)]
        self._own = list(dict.fromkeys(heading for q in questions for heading in q.own_columns))
        if not (self._details or self._notes or self._own):
            self._details = ["explanation"]  # an invitation, where there is room
        languages = dict.fromkeys(code for question in questions for code in question.translations)
        self._translations = [
            _TranslatedGrid(questions, code, self._variants) for code in languages
        ]
        longest_name = max(len(question.category.text) for question in questions)
        self.columns = [
            Column(words("category"), min(max(longest_name + 2, 14), 30)),
            Column(words("question"), 62),
            *(Column(format_column(n + 1).lower(), 22) for n in range(self._variants)),
            *(Column(words(name), _WIDTHS.get(name, _USUAL_WIDTH)) for name in self._details),
            *(column for each in self._translations for column in each.list_columns(words)),
            *(Column(heading, _OWN_WIDTH) for heading in _rename_if_misread(self._own)),
            *(
                Column(_pick_unused(words(name), self._own), _WIDTHS.get(name, _USUAL_WIDTH))
                for name in self._notes
            ),
        ]

    def list_cells(self, row: Row, ruled: bool) -> list[tuple[Value, CellStyle]]:
        plain = CellStyle(ruled=ruled)
        note = plain._replace(ink=GREY)
        question, own = row.question, row.question.own_columns
        category = question.category.text
        return [
            (category, plain._replace(fill=self._tints.get(category))),
            *_list_question_cells(question, self._variants, plain),
            *((show_detail(question, name), plain) for name in self._details),
            *(cell for each in self._translations for cell in each.list_cells(question, plain)),
            *((own[h].text if h in own else "", plain) for h in self._own),
            *((row.notes.get(name, ""), note) for name in self._notes),
        ]


class _TranslatedGrid:
    """One language's columns."""

    def __init__(self, questions: Sequence[DraftQuestion], language: str, variants: int) -> None:
        pairs = [(q, q.translations[language]) for q in questions if language in q.translations]
        self._language = language
        self._variants = max(variants, *(len(own.variants) for _first, own in pairs))
        used = {name for _first, own in pairs for name in own.details}
        used |= {name for first, _own in pairs for name in first.details if name in WORDED}
        self._details = [name for name in DETAILS if name in used]
        self._has_names = any(o.category.text not in ("", q.category.text) for q, o in pairs)

    def list_columns(self, words: Words) -> list[Column]:
        columns = [
            *[Column(words("category"), 14)] * self._has_names,
            Column(words("question"), 62),
            *(Column(format_column(n + 1).lower(), 22) for n in range(self._variants)),
            *(Column(words(name), _WIDTHS.get(name, _USUAL_WIDTH)) for name in self._details),
        ]
        return [each._replace(heading=f"{each.heading} ({self._language})") for each in columns]

    def list_cells(self, first: DraftQuestion, plain: CellStyle) -> list[tuple[Value, CellStyle]]:
        own = first.translations.get(self._language) or DraftQuestion(None, Entry(""), Entry(""))
        return [
            *[(own.category.text, plain)] * self._has_names,
            *_list_question_cells(own, self._variants, plain),
            *((own.detail(name).text, plain) for name in self._details),
        ]


def _list_question_cells(
    question: DraftQuestion, count: int, plain: CellStyle
) -> list[tuple[Value, CellStyle]]:
    text, variants = question.text.text, [variant.text for variant in question.variants]
    variants += [""] * (count - len(variants))
    marked = {index for mark in question.marks for index in mark.chosen}
    return [
        (make_rich_text(text, question.emphasis) if question.emphasis else text, plain),
        *((own, plain._replace(bold=bool(own) and n in marked)) for n, own in enumerate(variants)),
    ]


def show_detail(question: DraftQuestion, name: str) -> Value:
    """The picture itself takes the place of its name, so that the workbook may go anywhere."""
    return (
        question.picture if name == "picture" and question.picture else question.detail(name).text
    )


def _rename_if_misread(headings: list[str]) -> list[str]:
    """The author's headings, unless the next reading would take one for the deck's own.

    A heading's meaning depends on the others, so the new ones are read again too.
    """
    names = dict(enumerate(headings))
    spares = {x: _list_spare_names(text, x + 1) for x, text in names.items()}
    while misread := [x for x in _find_misread(names) if spares[x]]:
        names |= {x: spares[x].pop(0) for x in misread}
    return [*names.values()]


def _list_spare_names(heading: str, number: int) -> list[str]:
    """The reader skips what follows a bracket or a dash, so the second name has only words."""
    words = " ".join(_SIGNS.sub(" ", heading).split())
    return [f"Note on {heading} column", f"Note on {words} column", f"Own column ({number})"]


def _find_misread(headings: dict[int, str]) -> list[int]:
    found = read_headings({x: Cell(text) for x, text in ({-3: "a", -2: "b"} | headings).items()})

    def is_misread(column: int, text: str) -> bool:
        roles = {read_heading(text).role, found.get(column, UNKNOWN).role} - {None}
        if not roles and (marked := split_language(text)):  # it would begin a translation
            return Role.QUESTION in (read_heading(marked[1]).role, split_prefix(marked[1])[1].role)
        return bool(roles - {Role.NUMBER, Role.CATEGORY})

    return [column for column, text in headings.items() if is_misread(column, text)]


def _pick_unused(heading: str, taken: list[str]) -> str:
    """Our note gives way to a column of the author's that has its name."""
    names = (heading, f"{heading} (deckforge)", *(f"{heading} ({n})" for n in range(2, 99)))
    return next((name for name in names if fold(name) not in map(fold, taken)), heading)


def make_starter_cards(setup: Setup, count: int) -> CardRows:
    """One card written as an example, and empty ones to fill in."""
    examples = load_words(setup, "workbook").phrases["examples"]
    names = [Entry(category.name) for category in setup.categories]
    first = []
    for index, name in enumerate(names):
        text, correct, *variants = map(Entry, examples[index])
        variants.insert(index % 3, correct)
        first.append(Row(DraftQuestion(1, name, text, tuple(variants), (Mark((index % 3,)),))))
    empty = [Row(DraftQuestion(None, name, Entry(""))) for name in names]
    return {1: first} | dict.fromkeys(range(2, count + 1), empty)
