"""Where the ring game's spaces lie."""

import math

from deckforge.games.board import Board, Space, SpaceKind
from deckforge.layout.board.plan import WIDTH, Plan, square
from deckforge.layout.drawing import Box, Size

MIDDLE = WIDTH / 2
MARGIN = 8.5
GAP = 2
SPOKE_SPACE = 38
CENTRE_SPACE = 62

# From the board's middle to a spoke space's, by how many cells it lies from the corner.
_SPOKE_REACH = {1: 152, 2: 99}


def ring_plan(board: Board) -> Plan:
    boxes = {space.id: _box(space, board) for space in board.spaces.values()}
    return Plan(board, Size(WIDTH, WIDTH), boxes)


def _box(space: Space, board: Board) -> Box:
    if space.kind is SpaceKind.CENTRE:
        return square(MIDDLE, MIDDLE, CENTRE_SPACE)
    if space.kind is SpaceKind.SPOKE:
        offset = _SPOKE_REACH[min(space.x, board.width - 1 - space.x)] / math.sqrt(2)
        x, y = (math.copysign(offset, cell - board.width / 2) for cell in (space.x, space.y))
        return square(MIDDLE + x, MIDDLE + y, SPOKE_SPACE)
    cell = (WIDTH - 2 * MARGIN) / board.width
    return Box(MARGIN + space.x * cell, MARGIN + space.y * cell, cell, cell).inset(GAP / 2)
