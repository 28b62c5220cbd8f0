"""The sheets of questions: those on cards, and those left over."""

from collections.abc import Sequence

from openpyxl import Workbook

from deckforge.catalog.words import Words
from deckforge.exports.workbook.rows import CardRows, Row
from deckforge.exports.workbook.table import GREY, Column, Look, Table, Value, tint
from deckforge.exports.workbook.text import emphasised
from deckforge.model.deck import Category
from deckforge.model.place import column_letters
from deckforge.model.workbook import LEFT_OVER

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
) -> Table:
    all_rows = [row for rows in cards.values() for row in rows]
    grid = _Grid(all_rows, categories, words)
    columns = [Column(words("card"), 7, centred=True), *grid.columns]
    table = Table(book, words("questions_sheet"), columns)
    for number, rows in cards.items():
        for row in rows:
            last = row is rows[-1]
            table.add([(number, Look(ink=GREY, ruled=last, centred=True)), *grid.cells(row, last)])
    return table


def add_left_over(
    book: Workbook, rows: Sequence[Row], categories: Sequence[Category], words: Words
) -> None:
    grid = _Grid(rows, categories, words)
    table = Table(book, LEFT_OVER, [Column(words("reason"), 38), *grid.columns])
    for row in rows:
        table.add([(row.reason, Look()), *grid.cells(row, ruled=False)])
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

    def cells(self, row: Row, ruled: bool) -> list[tuple[Value, Look]]:
        plain, bold, note = Look(ruled=ruled), Look(True, ruled=ruled), Look(ink=GREY, ruled=ruled)
        variants = row.variants + ("",) * (self._variants - len(row.variants))
        return [
            (row.category, Look(fill=self._tints.get(row.category), ruled=ruled)),
            (emphasised(row.text, row.emphasis) if row.emphasis else row.text, plain),
            *((text, bold if n in row.bold else plain) for n, text in enumerate(variants)),
            *((getattr(row, name), note if name in _NOTES else plain) for name in self._optional),
        ]
