"""The engine's board, given millimetres."""

from typing import NamedTuple

from deckforge.games.board import Board
from deckforge.layout.drawing import Box, Size

WIDTH = 380  # the widest that two sheets of A4 or Letter cover, with their overlap


class Plan(NamedTuple):
    board: Board
    size: Size
    boxes: dict[str, Box]  # by space id


def square(x: float, y: float, side: float) -> Box:
    """Centred on the point."""
    return Box(x - side / 2, y - side / 2, side, side)
