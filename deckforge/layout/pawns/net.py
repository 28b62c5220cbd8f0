"""A pawn is one strip with straight cuts: a base, two faces that meet at a ridge, and a tab."""

from deckforge.games.pathways.rules import PathwaysRules
from deckforge.games.ring.rules import RingRules
from deckforge.games.table import PAWN_COLORS
from deckforge.layout.colors import WHITE, legible_on
from deckforge.layout.drawing import Box, Item, Shape, placed
from deckforge.layout.emblems import logo
from deckforge.layout.lettering import Type
from deckforge.layout.look import Look
from deckforge.layout.pieces.livery import Livery
from deckforge.layout.pieces.nets import BOTTOM, Net, Panel, flap, glue_tab, wall
from deckforge.layout.shapes import CLOSE, circle, rectangle
from deckforge.typeset.fonts import Weight

WIDTH, DEPTH, SLOPE = 20, 14, 38  # the base's two sides, and a face from foot to ridge
_TAPER = 2.5
_HEAD = 9  # below the ridge
_SEATS = {"ring": RingRules.most_players, "pathways": PathwaysRules.most_players}


def pawn_nets(look: Look) -> list[Net]:
    return [_net(look, seat) for seat in range(_SEATS[look.setup.game.rule_set])]


def _net(look: Look, seat: int) -> Net:
    color, art = Livery(look).surface(PAWN_COLORS[seat]), _figure(look, seat)
    ridge = (WIDTH - _TAPER, 0), (_TAPER, 0)
    front = flap("front", ridge, SLOPE, -_TAPER)._replace(color=color, art=art)
    upside_down = [placed(art, WIDTH, SLOPE, turn=180)]
    back = flap("back", ridge[::-1], SLOPE, -_TAPER)._replace(color=color, art=upside_down)
    base = wall("base", Box(0, SLOPE, WIDTH, DEPTH))._replace(color=color)
    return Net([front, back, base, _tab(back)])


def _tab(back: Panel) -> Panel:
    """Nearly as deep as the base, which it doubles: the pawn's weight is then low."""
    return glue_tab(back.edges[BOTTOM], DEPTH - 1.5, 1.5)


def _figure(look: Look, seat: int) -> list[Item]:
    """A chess pawn with the logo for a face. Its number tells it from the others in grey."""
    livery, own = Livery(look), PAWN_COLORS[seat]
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
    rays = livery.rays(Box(0, 0, WIDTH, SLOPE), (WIDTH / 2, _HEAD), own)
    return [*rays, placed(pawn, WIDTH / 2, 0)]
