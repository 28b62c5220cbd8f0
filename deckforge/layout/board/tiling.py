"""Divides a board among as few sheets as will hold it."""

import math
from typing import NamedTuple

from deckforge.layout.drawing import Box, Size
from deckforge.model.printing import PRINTER_MARGIN

BLEED = 1.5  # beyond each cut, so that a wavering one leaves no white line
OVERLAP = 8  # the flap that lies under the next sheet
NOTES = 62  # kept free at the foot of each sheet, for the assembly picture and the ruler


class Tile(NamedTuple):
    """`shown` is its part of the finished board. A flap goes under the tile that it names."""

    number: int
    shown: Box
    right: int | None
    below: int | None

    @property
    def cut(self) -> Box:
        """What is cut out: its part of the board, and its flaps."""
        x, y, width, height = self.shown
        return Box(x, y, width + OVERLAP * bool(self.right), height + OVERLAP * bool(self.below))


class Tiling(NamedTuple):
    sheet: Size
    tiles: list[Tile]


def tiling(board: Size, paper: Size) -> Tiling:
    """Sheets are upright unless turning them saves paper."""
    upright, turned = (_tiling(board, sheet) for sheet in (paper, Size(*paper[::-1])))
    return min(upright, turned, key=lambda each: len(each.tiles))


def _tiling(board: Size, sheet: Size) -> Tiling:
    lost = 2 * PRINTER_MARGIN + BLEED + OVERLAP
    columns = math.ceil(board.width / (sheet.width - lost))
    rows = math.ceil(board.height / (sheet.height - lost - NOTES))
    width, height = board.width / columns, board.height / rows
    tiles = []
    for number in range(1, rows * columns + 1):
        row, column = divmod(number - 1, columns)
        right = number + 1 if column + 1 < columns else None
        below = number + columns if row + 1 < rows else None
        tiles.append(Tile(number, Box(column * width, row * height, width, height), right, below))
    return Tiling(sheet, tiles)
