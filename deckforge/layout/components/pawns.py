"""pawns.pdf: pawns that fold up like tents.

Each is one strip with straight cuts: a base, two faces that meet at a ridge, and a tab.
"""

import math

from deckforge.games.spec import require_board_game
from deckforge.games.table import PAWN_COLORS
from deckforge.layout.bounds import move_point
from deckforge.layout.colors import BLACK, mix
from deckforge.layout.document import Document, PrintJob
from deckforge.layout.drawing import Box, Item, Shape, place_items
from deckforge.layout.look import Look
from deckforge.layout.nets import (
    ACROSS,
    AWAY,
    BOTTOM,
    DOWN,
    Net,
    Panel,
    Worksheet,
    build_flap,
    build_glue_tab,
    build_wall,
    project_panel,
    scale_vector,
)
from deckforge.layout.shapes import polygon

_PICTURE_PITCH = 30

WIDTH, DEPTH, SLOPE = 20, 14, 38  # the base's two sides, and a face from foot to ridge
_TAPER = 2.5


def lay_out(job: PrintJob) -> list[Document]:
    words, nets = job.look.words("pieces"), build_pawn_nets(job.look)
    steps = [words(key) for key in ("score", "pawn_glue", "pawn_weight")]
    row = [
        place_items(draw_standing_pawn(net), seat * _PICTURE_PITCH, 0)
        for seat, net in enumerate(nets)
    ]
    page = Worksheet(job.look, job.paper, steps).page(words("pawns"), nets, row)
    return [Document("pawns", 1, lambda _: page, "One side, on card stock. Cut, fold and glue.")]


def draw_standing_pawn(net: Net) -> list[Item]:
    """A picture of it, with the ridge at the top."""
    front = net.panels[0]
    lean = DEPTH / 2 / SLOPE
    (down_x, down_y), (back_x, back_y) = (
        scale_vector(DOWN, math.sqrt(1 - lean**2)),
        scale_vector(AWAY, lean),
    )
    matrix = (*ACROSS, down_x - back_x, down_y - back_y, 0, 0)
    ridge, foot = move_point(front.outline[1], matrix), move_point((WIDTH, SLOPE), matrix)
    far_foot = move_point(scale_vector(AWAY, DEPTH), (1, 0, 0, 1, *foot))
    inside = Shape(polygon([ridge, far_foot, foot]), mix(front.color, BLACK, 0.35))
    return [inside, project_panel(front, matrix)]


def build_pawn_nets(look: Look) -> list[Net]:
    return [_build_net(look, seat) for seat in range(require_board_game(look.setup).seats)]


def _build_net(look: Look, seat: int) -> Net:
    own = look.theme.pawn_color(PAWN_COLORS[seat])
    color, art = look.palette.surface(own), look.theme.draw_pawn(Box(0, 0, WIDTH, SLOPE), seat, own)
    ridge = (WIDTH - _TAPER, 0), (_TAPER, 0)
    front = build_flap("front", ridge, SLOPE, -_TAPER)._replace(color=color, art=art)
    upside_down = [place_items(art, WIDTH, SLOPE, turn=180)]
    back = build_flap("back", ridge[::-1], SLOPE, -_TAPER)._replace(color=color, art=upside_down)
    base = build_wall("base", Box(0, SLOPE, WIDTH, DEPTH))._replace(color=color)
    return Net([front, back, base, _build_tab(back)])


def _build_tab(back: Panel) -> Panel:
    """Nearly as deep as the base, which it doubles: the pawn's weight is then low."""
    return build_glue_tab(back.edges[BOTTOM], DEPTH - 1.5, 1.5)
