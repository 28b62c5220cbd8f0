"""A sheet's cells while they are rearranged. Each keeps the place where its author sees it."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from deckforge.model.place import Place
from deckforge.workbook.grid import Cell, Sheet
from deckforge.workbook.headings import Role, read_heading
from deckforge.workbook.layouts.column_kinds import count_words
from deckforge.workbook.layouts.question_cells import PlacedCell, has_question_mark
from deckforge.workbook.layouts.text.text_lines import asks

PlacedRow = dict[int, PlacedCell]
_GAP = re.compile(r"[(（]\s*[)）]")
_DIGITS = re.compile(r"[\d$€£]+")


@dataclass(slots=True)
class PlacedRows:
    rows: list[PlacedRow]  # an empty one is a gap
    steps: list[str] = field(default_factory=list)  # what was understood, for the user
    unclear: set[Place] = field(default_factory=set)  # questions whose cells break the pattern

    def follow(self, rows: list[PlacedRow], step: str) -> "PlacedRows":
        return PlacedRows(rows, [*self.steps, step], self.unclear)

    def find_question_column(self) -> int:
        """Where most cells ask, or else are sentences. 0 if none is."""
        cells = [(x, placed.cell.text) for row in self.rows for x, placed in row.items()]
        counts = Counter(x for x, text in cells if is_question(text))
        if counts.total() < 3:
            counts = Counter(x for x, text in cells if is_sentence(text))
        return max(counts, key=counts.__getitem__, default=0)

    def list_texts(self, column: int) -> list[str]:
        return [row[column].cell.text for row in self.rows if column in row]

    def make_sheet(self, source: Sheet) -> Sheet:
        sheet = Sheet(source.name, conditionally_formatted=source.conditionally_formatted)
        for number, row in enumerate(self.rows, 1):
            if row:
                sheet.rows[number] = {x: row[x].cell for x in sorted(row)}
                sheet.origins |= {(number, x): placed.place for x, placed in row.items()}
                sheet.origins[number, 0] = row[min(row)].place
        return sheet


def place_rows(sheet: Sheet, most: int | None = None) -> PlacedRows:
    rows: list[PlacedRow] = []
    for number, row in islice(sheet.rows.items(), most):
        rows += [{}] * bool(rows and number - 1 not in sheet.rows)
        rows.append({x: PlacedCell(cell, sheet.place(number, x)) for x, cell in row.items()})
    if rows.count({}) * 2.2 > len(rows):
        rows = [*filter(None, rows)]  # a gap below every row parts nothing
    shifted = {sheet.place(n, x) for n in sheet.shifted_rows for x in sheet.rows.get(n, ())}
    return PlacedRows(rows, unclear=shifted)


def make_heading(text: str, row: PlacedRow) -> PlacedCell:
    """One that the author did not write, for a column such as this row has."""
    return PlacedCell(Cell(text), next(iter(row.values())).place._replace(column=None))


def is_question(text: str) -> bool:
    """`Answer:` and `Correct?` are labels."""
    if has_question_mark(text):
        return asks(text) and count_words(text) > 1
    return bool(asks(text) or _GAP.search(text)) and count_words(text) > 2


def is_sentence(text: str) -> bool:
    return count_words(text) > 4 or is_question(text)


def remove_digits(text: str) -> str:
    return _DIGITS.sub("", text).strip(" .:)#-").lower()


def read_role(text: str) -> Role | None:
    """`Question 300` and `Round 12` are headings too."""
    return read_heading(remove_digits(text)).role


def find_share(tests: Iterable[object]) -> float:
    """Of those that hold; 0 if there are none."""
    results = [*map(bool, tests)]
    return sum(results) / max(len(results), 1)
