"""The whole board as one drawing, and where its spaces are.

The game's spec names the module here that draws it, which has `plan_board` and `draw_board`.
"""

from importlib import import_module
from typing import Protocol, cast

from deckforge.games.board import Board
from deckforge.games.spec import load_rules, require_board_game
from deckforge.layout.board.art import BoardArt, Plan
from deckforge.layout.drawing import Box, Drawing, Item, Shape, Size, place_items
from deckforge.layout.look import Look
from deckforge.layout.shapes import rectangle
from deckforge.model.deck import Setup
from deckforge.model.errors import BadChoiceError


class _BoardModule(Protocol):
    def plan_board(self, board: Board) -> Plan:
        """Gives the board its size, and each space its box."""

    def draw_board(self, art: BoardArt, plan: Plan) -> list[Item]:
        """All that lies on the ground. Each space is a group named by its id."""


def draw_whole_board(look: Look, *, bleed: float = 0) -> Drawing:
    """At play size. Each space is a group named by its id. `bleed` widens only the ground."""
    plan, art = _plan_board(look.setup), BoardArt(look)
    trim = Box(bleed, bleed, *plan.size)
    whole = trim.inset(-bleed)
    items = _import_board_module(look.setup).draw_board(art, plan)
    return Drawing(
        Size(whole.width, whole.height),
        [Shape(rectangle(whole), art.ground), place_items(items, bleed, bleed)],
        trim if bleed else None,
    )


def locate_spaces(setup: Setup) -> dict[str, Box]:
    """By space id, where pawns stand on the drawing without bleed."""
    return _plan_board(setup).boxes


def measure_play_size(setup: Setup) -> Size:
    return _plan_board(setup).size


def _plan_board(setup: Setup) -> Plan:
    if not setup.game.has_board:
        raise BadChoiceError("This deck has no board. A board needs five or six categories.")
    return _import_board_module(setup).plan_board(load_rules(setup).board)


def _import_board_module(setup: Setup) -> _BoardModule:
    name = require_board_game(setup).board_drawing
    return cast(_BoardModule, import_module(f"deckforge.layout.board.{name}"))
