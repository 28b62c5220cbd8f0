"""Where a value stands in the user's file."""

from functools import lru_cache
from typing import NamedTuple


class Place(NamedTuple):
    """Rows and columns count from 1. A text file has no sheet; a whole sheet has no row."""

    sheet: str | None = None
    row: int | None = None
    column: int | None = None
    unit: str = ""  # `line`, `paragraph` or `item`, in a file that has no rows and cells

    @property
    def cell(self) -> str | None:
        if self.row is None or self.column is None or self.unit:
            return None
        return f"{format_column(self.column)}{self.row}"

    def as_json(self) -> dict[str, object]:
        return {"sheet": self.sheet, "row": self.row, "cell": self.cell}

    def __str__(self) -> str:
        spot = self.cell or (self.row and f"{self.unit or 'row'} {self.row}")
        return ("!" if self.cell else " ").join(part for part in (self.sheet, spot) if part)


NOWHERE = Place()


@lru_cache(maxsize=256)
def format_column(column: int) -> str:
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


def parse_column(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number
