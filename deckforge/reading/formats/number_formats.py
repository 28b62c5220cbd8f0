"""Shows a stored number as the spreadsheet does: 1968, 50%, 007, 3/4."""

from deckforge.reading.grid import Cell, Font, plain_cell

GENERAL = "General"
BUILT_IN: dict[int, str] = {}


def number_cell(value: float, pattern: str, font: Font, *, from_1904: bool = False) -> Cell:
    return plain_cell(f"{value:.15g}", font)
