"""A whole workbook: the cards, the settings and what was left over."""

from collections.abc import Sequence
from dataclasses import dataclass

from openpyxl import Workbook

from deckforge.catalog.words import Words, words_for
from deckforge.model.deck import Category, Setup
from deckforge.model.place import column_letters
from deckforge.model.text import Span
from deckforge.workbook.settings_sheet import LEFT_OVER
from deckforge.workbook.writing.settings import Baseline, bundled_baseline, setting_rows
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


@dataclass(frozen=True, slots=True)
class Row:
    """One question. With only its category, it is a row still to be written."""

    category: str
    text: str = ""
    variants: tuple[str, ...] = ()
    bold: tuple[int, ...] = ()  # indexes of the variants marked as correct
    emphasis: tuple[Span, ...] = ()
    explanation: str = ""
    difficulty: str = ""
    ignore: str = ""

    # Notes for the editor, which are never read back.
    cut: str = ""
    reason: str = ""
    source: str = ""


CardRows = dict[int, list[Row]]  # by card number; each card's rows in the categories' order


SETTINGS = "Settings"
CATEGORY_LIST = "Lists"


def write_workbook(
    setup: Setup, cards: CardRows, left_over: Sequence[Row] = (), baseline: Baseline | None = None
) -> bytes:
    """`baseline` is needed only to name a game file of the user's own."""
    words = words_for(setup, "workbook")
    book = Workbook()
    book.remove(book.worksheets[0])
    questions = add_cards(book, cards, setup.categories, words)
    _add_settings(book, setup, baseline or bundled_baseline(setup), words)
    if left_over:
        add_left_over(book, left_over, setup.categories, words)
    _offer_categories(book, questions, [category.name for category in setup.categories])
    return save_workbook(book)


def _add_settings(book: Workbook, setup: Setup, baseline: Baseline, words: Words) -> None:
    columns = [Column("Setting", 30), Column("Value", 32), Column(words("help"), 84)]
    table = SheetWriter(book, SETTINGS, columns)
    for number, row in enumerate(setting_rows(setup, baseline, words), 2):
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
    """A typed list holds 255 characters and no comma or quote; other names need a sheet."""
    choices = f'"{",".join(names)}"'
    if len(choices) > 255 or any(
        set(name) & set(',;"') or not name.isprintable() for name in names
    ):
        table = SheetWriter(book, CATEGORY_LIST, [Column("Names", 30)])
        for name in names:
            table.add([(name, CellStyle())])
        table.sheet.sheet_state = "hidden"
        choices = f"{CATEGORY_LIST}!$A$2:$A${len(names) + 1}"
    questions.offer("B2:B1048576", choices)


# Fields of Row and their widths. A column that would be empty is left out.
_OPTIONAL = {
    "explanation": 36,
    "difficulty": 11,
    "ignore": 16,
    "cut": 20,
    "source": 30,
}
_NOTES = ("cut", "source")


def add_cards(
    book: Workbook, cards: CardRows, categories: Sequence[Category], words: Words
) -> SheetWriter:
    all_rows = [row for rows in cards.values() for row in rows]
    grid = _Grid(all_rows, categories, words)
    columns = [Column(words("card"), 7, centred=True), *grid.columns]
    table = SheetWriter(book, words("questions_sheet"), columns)
    for number, rows in cards.items():
        for row in rows:
            last = row is rows[-1]
            table.add(
                [(number, CellStyle(ink=GREY, ruled=last, centred=True)), *grid.cells(row, last)]
            )
    return table


def add_left_over(
    book: Workbook, rows: Sequence[Row], categories: Sequence[Category], words: Words
) -> None:
    grid = _Grid(rows, categories, words)
    table = SheetWriter(book, LEFT_OVER, [Column(words("reason"), 38), *grid.columns])
    for row in rows:
        table.add([(row.reason, CellStyle()), *grid.cells(row, ruled=False)])
    table.sheet.auto_filter.ref = table.sheet.dimensions


class _Grid:
    """The columns that some rows need, and each row's cells under them."""

    def __init__(self, rows: Sequence[Row], categories: Sequence[Category], words: Words) -> None:
        self._tints = {category.name: tint(category.color) for category in categories}
        self._variants = max(2, *(len(row.variants) for row in rows))
        self._optional = [name for name in _OPTIONAL if any(getattr(row, name) for row in rows)]
        self._optional = self._optional or ["explanation"]  # an invitation, where there is room
        longest_name = max(len(row.category) for row in rows)
        self.columns = [
            Column(words("category"), min(max(longest_name + 2, 14), 30)),
            Column(words("question"), 62),
            *(Column(column_letters(n + 1).lower(), 22) for n in range(self._variants)),
            *(Column(words(name), _OPTIONAL[name]) for name in self._optional),
        ]

    def cells(self, row: Row, ruled: bool) -> list[tuple[Value, CellStyle]]:
        plain, bold, note = (
            CellStyle(ruled=ruled),
            CellStyle(True, ruled=ruled),
            CellStyle(ink=GREY, ruled=ruled),
        )
        variants = row.variants + ("",) * (self._variants - len(row.variants))
        return [
            (row.category, CellStyle(fill=self._tints.get(row.category), ruled=ruled)),
            (make_rich_text(row.text, row.emphasis) if row.emphasis else row.text, plain),
            *((text, bold if n in row.bold else plain) for n, text in enumerate(variants)),
            *((getattr(row, name), note if name in _NOTES else plain) for name in self._optional),
        ]


def starter_cards(setup: Setup, count: int) -> CardRows:
    words = words_for(setup, "workbook")
    names = [category.name for category in setup.categories]
    example = []
    for index, name in enumerate(names):
        text, correct, *variants = words.phrases["examples"][index]
        variants.insert(index % 3, correct)
        example.append(Row(name, text, tuple(variants), bold=(index % 3,)))
    return {1: example} | {number: list(map(Row, names)) for number in range(2, count + 1)}
