"""The ring game's board, from the ground up."""

from collections.abc import Iterator
from itertools import pairwise

from deckforge.games.ring.board import RING
from deckforge.layout.board.art import BoardArt
from deckforge.layout.board.ornament import (
    arrow_stud,
    chevron,
    frame,
    heading_from,
    sunburst,
)
from deckforge.layout.board.plan import Plan, square
from deckforge.layout.board.ring.key import how_to_win, marquee
from deckforge.layout.board.ring.plan import MIDDLE
from deckforge.layout.board.ring.spaces import ring_spaces
from deckforge.layout.drawing import Box, Item, Shape, Stroke, Symbol, placed
from deckforge.layout.shapes import polyline, rectangle
from deckforge.model.game import RingGame

_ROAD = 14
_ROAD_ARROWS = (74, 125.5, 177.5)  # from the board's middle, in the gaps between the spaces


def ring_items(art: BoardArt, plan: Plan) -> list[Item]:
    half = MIDDLE - plan.boxes[RING[0]].right - 2.4
    border = rectangle(square(MIDDLE, MIDDLE, 2 * half), 2)
    quarters = (Symbol(marquee(art)), Symbol(how_to_win(art))) * 2
    spoke = Symbol([*_inner_rule(art, half), placed(_road(art), 0, 0, turn=45)])
    return [
        frame(art, plan.size),
        *sunburst(art, (MIDDLE, MIDDLE), half * 1.42, border),
        Shape(border, stroke=Stroke(art.trim, 0.8)),
        *(
            placed([spoke, quarter], MIDDLE, MIDDLE, turn=90 * side)
            for side, quarter in enumerate(quarters)
        ),
        *ring_spaces(art, plan),
        *_one_way(art, plan),
    ]


def _inner_rule(art: BoardArt, half: float) -> list[Item]:
    y = half - 1.8
    return [Shape(polyline([(-y, y), (y, y)]), stroke=Stroke(art.trim, 0.3))]


def _road(art: BoardArt) -> list[Item]:
    """It runs right from the middle, and ends beneath the corner space."""
    road = Box(60, -_ROAD / 2, 145, _ROAD)
    return [
        art.area(rectangle(road), art.trim),
        *(chevron(x, 0, 6.2, 180, art.on_trim) for x in _ROAD_ARROWS),
    ]


def _one_way(art: BoardArt, plan: Plan) -> Iterator[Item]:
    game = art.look.setup.game
    if isinstance(game, RingGame) and game.options.direction == "clockwise":
        for start, end in pairwise(plan.boxes[space].centre for space in (*RING, RING[0])):
            x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
            yield arrow_stud(art, x, y, 3.6, heading_from(start, end))
