"""Levels of difficulty. Each card gets the same mix of them, so their order need not be known."""

from bisect import bisect_left
from collections.abc import Iterable

from deckforge.checks.meaning.numbers import numeric_values

MOST_LEVELS = 5


def levels_of(cells: Iterable[str]) -> dict[str, str]:
    """Each cell's level. A fine scale, such as a percentage, is cut into fifths."""
    filled = [cell for cell in cells if cell]
    levels = {cell: cell.casefold() for cell in filled}
    if len(levels) > MOST_LEVELS and (values := numeric_values(filled)):
        scale = sorted(values)
        for cell, value in zip(filled, values, strict=True):
            levels[cell] = str(bisect_left(scale, value) * MOST_LEVELS // len(scale))
    return levels
