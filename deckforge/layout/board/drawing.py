"""The whole board as one drawing, and where its spaces are."""

from deckforge.games.boards import board_for
from deckforge.layout.board import pathways, ring
from deckforge.layout.board.art import BoardArt, Plan
from deckforge.layout.drawing import Box, Drawing, Shape, Size, placed
from deckforge.layout.look import Look
from deckforge.layout.shapes import rectangle
from deckforge.model.deck import Setup
from deckforge.model.errors import BadChoiceError

_PLANS = {"ring": ring.plan_board, "pathways": pathways.plan_board}
_ITEMS = {"ring": ring.draw_board, "pathways": pathways.draw_board}


def board_drawing(look: Look, *, bleed: float = 0) -> Drawing:
    """At play size. Each space is a group named by its id. `bleed` widens only the ground."""
    plan, art = _plan(look.setup), BoardArt(look)
    trim = Box(bleed, bleed, *plan.size)
    whole = trim.inset(-bleed)
    items = _ITEMS[look.setup.game.rule_set](art, plan)
    return Drawing(
        Size(whole.width, whole.height),
        [Shape(rectangle(whole), art.ground), placed(items, bleed, bleed)],
        trim if bleed else None,
    )


def space_boxes(setup: Setup) -> dict[str, Box]:
    """By space id, where pawns stand on the drawing without bleed."""
    return _plan(setup).boxes


def play_size(setup: Setup) -> Size:
    return _plan(setup).size


def _plan(setup: Setup) -> Plan:
    board = board_for(setup)
    if board is None:
        raise BadChoiceError("This deck has no board. A board needs five or six categories.")
    return _PLANS[setup.game.rule_set](board)
