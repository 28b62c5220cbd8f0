"""pawns.pdf"""

import math

from deckforge.layout.bounds import moved
from deckforge.layout.colors import BLACK, mixed
from deckforge.layout.document import Document, Kit
from deckforge.layout.drawing import Item, Shape, placed
from deckforge.layout.pawns.net import DEPTH, SLOPE, WIDTH, pawn_nets
from deckforge.layout.pieces.nets import Net
from deckforge.layout.pieces.solids import ACROSS, AWAY, DOWN, along, seen
from deckforge.layout.pieces.worksheet import Worksheet
from deckforge.layout.shapes import polygon

_PICTURE_PITCH = 30


def documents(kit: Kit) -> list[Document]:
    words, nets = kit.look.words("pieces"), pawn_nets(kit.look)
    steps = [words(key) for key in ("score", "pawn_glue", "pawn_weight")]
    row = [placed(standing_pawn(net), seat * _PICTURE_PITCH, 0) for seat, net in enumerate(nets)]
    page = Worksheet(kit.look, kit.paper, steps).page(words("pawns"), nets, row)
    return [Document("pawns", 1, lambda _: page, "One side, on card stock. Cut, fold and glue.")]


def standing_pawn(net: Net) -> list[Item]:
    """A picture of it, with the ridge at the top."""
    front = net.panels[0]
    lean = DEPTH / 2 / SLOPE
    (down_x, down_y), (back_x, back_y) = along(DOWN, math.sqrt(1 - lean**2)), along(AWAY, lean)
    matrix = (*ACROSS, down_x - back_x, down_y - back_y, 0, 0)
    ridge, foot = moved(front.outline[1], matrix), moved((WIDTH, SLOPE), matrix)
    far_foot = moved(along(AWAY, DEPTH), (1, 0, 0, 1, *foot))
    inside = Shape(polygon([ridge, far_foot, foot]), mixed(front.color, BLACK, 0.35))
    return [inside, seen(front, matrix)]
