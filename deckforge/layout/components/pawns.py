"""pawns.pdf: pawns that fold up like tents.

Each is one strip with straight cuts: a base, two faces that meet at a ridge, and a tab.
"""

import math

from deckforge.games.spec import board_game_of
from deckforge.games.table import PAWN_COLORS
from deckforge.layout.bounds import moved
from deckforge.layout.colors import BLACK, WHITE, legible_on, mixed
from deckforge.layout.document import Document, PrintJob
from deckforge.layout.drawing import Box, Item, Shape, placed
from deckforge.layout.emblems import logo
from deckforge.layout.lettering import Type
from deckforge.layout.look import Look
from deckforge.layout.nets import (
    ACROSS,
    AWAY,
    BOTTOM,
    DOWN,
    Net,
    Panel,
    Worksheet,
    flap,
    glue_tab,
    project_panel,
    scale_vector,
    wall,
)
from deckforge.layout.shapes import CLOSE, circle, polygon, rectangle
from deckforge.typeset.fonts import Weight

_PICTURE_PITCH = 30

WIDTH, DEPTH, SLOPE = 20, 14, 38  # the base's two sides, and a face from foot to ridge
_TAPER = 2.5
_HEAD = 9  # below the ridge


def lay_out(job: PrintJob) -> list[Document]:
    words, nets = job.look.words("pieces"), build_pawn_nets(job.look)
    steps = [words(key) for key in ("score", "pawn_glue", "pawn_weight")]
    row = [
        placed(draw_standing_pawn(net), seat * _PICTURE_PITCH, 0) for seat, net in enumerate(nets)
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
    ridge, foot = moved(front.outline[1], matrix), moved((WIDTH, SLOPE), matrix)
    far_foot = moved(scale_vector(AWAY, DEPTH), (1, 0, 0, 1, *foot))
    inside = Shape(polygon([ridge, far_foot, foot]), mixed(front.color, BLACK, 0.35))
    return [inside, project_panel(front, matrix)]


def build_pawn_nets(look: Look) -> list[Net]:
    return [_build_net(look, seat) for seat in range(board_game_of(look.setup).seats)]


def _build_net(look: Look, seat: int) -> Net:
    color, art = look.palette.surface(PAWN_COLORS[seat]), _draw_figure(look, seat)
    ridge = (WIDTH - _TAPER, 0), (_TAPER, 0)
    front = flap("front", ridge, SLOPE, -_TAPER)._replace(color=color, art=art)
    upside_down = [placed(art, WIDTH, SLOPE, turn=180)]
    back = flap("back", ridge[::-1], SLOPE, -_TAPER)._replace(color=color, art=upside_down)
    base = wall("base", Box(0, SLOPE, WIDTH, DEPTH))._replace(color=color)
    return Net([front, back, base, _tab(back)])


def _tab(back: Panel) -> Panel:
    """Nearly as deep as the base, which it doubles: the pawn's weight is then low."""
    return glue_tab(back.edges[BOTTOM], DEPTH - 1.5, 1.5)


def _draw_figure(look: Look, seat: int) -> list[Item]:
    """A chess pawn with the logo for a face. Its number tells it from the others in grey."""
    own = PAWN_COLORS[seat]
    figure, marks = (own, WHITE) if look.style.save_ink else (WHITE, own)
    body = (
        ("M", (-2.6, 15)),
        ("C", (-2.8, 22, -5.6, 26, -6.8, 32)),
        ("L", (6.8, 32)),
        ("C", (5.6, 26, 2.8, 22, 2.6, 15)),
        CLOSE,
    )
    number = Type(17, legible_on(figure, look.ground), Weight.BLACK, "centre")
    pawn: list[Item] = [
        Shape(circle(0, _HEAD, 5.2), figure),
        Shape(rectangle(Box(-4.8, 13.8, 9.6, 2.2), 1.1), figure),
        Shape(body, figure),
        Shape(rectangle(Box(-7.8, 31.6, 15.6, 3.4), (1.7, 1.7, 0.5, 0.5)), figure),
        logo(look.setup.game, 0, _HEAD, 5.6, marks),
        look.lettering.label(str(seat + 1), 0, 28, number),
    ]
    rays = look.decoration.draw_rays(Box(0, 0, WIDTH, SLOPE), (WIDTH / 2, _HEAD), own)
    return [*rays, placed(pawn, WIDTH / 2, 0)]
