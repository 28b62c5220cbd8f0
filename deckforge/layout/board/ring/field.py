"""The ring game's board, from the ground up."""

from collections.abc import Iterator
from itertools import pairwise

from deckforge.games.ring.board import RING
from deckforge.layout.board.art import BoardArt
from deckforge.layout.board.ornament import (
    along,
    arrow_stud,
    chevron,
    frame,
    heading_from,
    lamps,
    sunburst,
)
from deckforge.layout.board.plan import Plan, square
from deckforge.layout.board.ring.key import how_to_win, title_and_categories
from deckforge.layout.board.ring.plan import MIDDLE
from deckforge.layout.board.ring.spaces import ring_spaces
from deckforge.layout.drawing import Box, Item, Shape, Stroke, Symbol, placed
from deckforge.layout.shapes import rectangle
from deckforge.model.game import RingGame

_ROAD = 17
_ROAD_ARROWS = (75, 127.5, 182.5)  # from the board's middle, in the gaps between the spaces


def ring_items(art: BoardArt, plan: Plan) -> list[Item]:
    half = MIDDLE - plan.boxes[RING[0]].right - 2.4
    border = rectangle(square(MIDDLE, MIDDLE, 2 * half), 2)
    quarters = (Symbol(title_and_categories(art)), Symbol(how_to_win(art))) * 2
    spoke = Symbol([*_lit_edge(art, half), placed(_road(art), 0, 0, turn=45)])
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


def _lit_edge(art: BoardArt, half: float) -> list[Item]:
    y = half - 3.4
    color = art.look.accent if art.saves_ink else art.trim
    return [lamps(along((18 - y, y), (y - 18, y), 5.6), 0.85, color)]


def _road(art: BoardArt) -> list[Item]:
    """It runs right from the middle, and ends beneath the corner space."""
    road = Box(60, -_ROAD / 2, 145, _ROAD)
    return [
        art.area(rectangle(road), art.trim),
        *(chevron(x, 0, 7, 180, art.on_trim) for x in _ROAD_ARROWS),
    ]


def _one_way(art: BoardArt, plan: Plan) -> Iterator[Item]:
    game = art.look.setup.game
    if isinstance(game, RingGame) and game.options.direction == "clockwise":
        for start, end in pairwise(plan.boxes[space].centre for space in (*RING, RING[0])):
            x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
            yield arrow_stud(art, x, y, 3.6, heading_from(start, end))
