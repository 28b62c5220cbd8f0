"""Where the pathways game's spaces lie."""

import math

from deckforge.games.board import Board
from deckforge.games.pathways.board import COUNTRIES, DOUBLE, TRIPLE
from deckforge.layout.board.plan import WIDTH, Plan, square
from deckforge.layout.drawing import Box, Size

MIDDLE = WIDTH / 2
BEAM = Box(13, 77, WIDTH - 26, 23)  # the double, which every column carries
CAPITAL = 10
COLUMN = 63

_TRIPLE = square(MIDDLE, 43.5, 58)
_COLUMN_GAP = 7.8
_LEVEL_GAP = 1.4
_FLAG_ROW = 21
_SLOT_ROW = 22.6
_SLOTS_IN_A_ROW = 3  # more would be too narrow for a pawn, so the board grows instead
_PLINTH = 46.4


def pathways_plan(board: Board) -> Plan:
    level = _level((len(board.tracks[0]) - 2) // COUNTRIES - 1)
    pitch = level[0].bottom + _LEVEL_GAP
    top = BEAM.bottom + CAPITAL
    boxes = {DOUBLE: BEAM, TRIPLE: _TRIPLE}
    for column, track in enumerate(board.tracks):
        left = MIDDLE + (column - COUNTRIES // 2) * (COLUMN + _COLUMN_GAP) - COLUMN / 2
        for step, space in enumerate(track[:-2]):
            floor, place = divmod(step, len(level))
            x, y, width, height = level[place]
            boxes[space] = Box(left + x, top + (COUNTRIES - 1 - floor) * pitch + y, width, height)
    height = round(top + COUNTRIES * pitch - _LEVEL_GAP + _PLINTH)
    return Plan(board, Size(WIDTH, height), boxes)


def _level(slots: int) -> list[Box]:
    """From its top left: the flag at its foot, then the slots, which snake upward."""
    rows = math.ceil(slots / _SLOTS_IN_A_ROW)
    boxes = [Box(0, rows * _SLOT_ROW, COLUMN, _FLAG_ROW)]
    width = COLUMN / math.ceil(slots / rows)
    for row in range(rows):
        count = (slots + rows - 1 - row) // rows
        pitch, y = (COLUMN - width) / (count - 1), (rows - 1 - row) * _SLOT_ROW
        cells = [Box(cell * pitch, y, width, _SLOT_ROW) for cell in range(count)]
        boxes += reversed(cells) if row % 2 else cells
    return boxes
