"""The rule sheet's pictures: the board, and the pieces that go with it."""

from deckforge.layout.board.drawing import board_drawing
from deckforge.layout.bounds import bounds
from deckforge.layout.die.pages import finished_die
from deckforge.layout.drawing import Box, Group, Item, Shape, placed
from deckforge.layout.look import Look
from deckforge.layout.pawns.net import pawn_nets
from deckforge.layout.pawns.pages import standing_pawn
from deckforge.layout.pieces.columns import Row
from deckforge.layout.pieces.nets import CUT
from deckforge.layout.pieces.text import outlined
from deckforge.layout.shapes import circle, rectangle
from deckforge.layout.tokens.faces import DIAMETER, token_face

_CORNER = 9  # at the board's own size


def board_picture(look: Look, width: float) -> Row:
    board = board_drawing(look)
    rounded = Group(board.items, clip=rectangle(Box(0, 0, *board.size), _CORNER))
    return _picture([rounded], width, tallest=1.05 * width, name="board")


def pieces_picture(look: Look, width: float) -> Row:
    pawns = [placed(standing_pawn(net), 24 * seat, 0) for seat, net in enumerate(pawn_nets(look))]
    items: list[Item] = [*pawns, placed(finished_die(look), 24 * len(pawns) + 7, 8)]
    if look.setup.game.rule_set == "ring":
        rim = Shape(circle(0, 0, DIAMETER / 2), stroke=CUT._replace(color=look.ground))
        left = bounds(items).right + 20
        for index, category in enumerate(look.setup.categories):
            token = [*token_face(look, category, "back"), rim]
            items.append(placed(token, left + 13 * index, 12 + 14 * (index % 2)))
    return _picture(items, width, tallest=0.15 * width, name="pieces")


def _picture(items: list[Item], width: float, tallest: float, name: str) -> Row:
    box = bounds(items)
    scale = min(width / box.width, tallest / box.height)
    x, y = width / 2 - box.centre[0] * scale, -box.y * scale
    return Row(box.height * scale, [placed(outlined(items), x, y, scale=scale, name=name)])
