"""The board of a deck's game, for paper, screen and rules alike."""

from deckforge.games.board import Board
from deckforge.games.pathways.rules import pathways_board
from deckforge.games.ring.rules import ring_board
from deckforge.model.deck import Setup
from deckforge.model.game import PathwaysGame, RingGame


def board_for(setup: Setup) -> Board | None:
    """None for a deck that is cards only."""
    match setup.game:
        case RingGame(board=template):
            return ring_board(template)
        case PathwaysGame(options=options):
            return pathways_board(options.slots)
    return None
