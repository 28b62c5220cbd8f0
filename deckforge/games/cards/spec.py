"""The spec of a deck that is cards only."""

from deckforge.games.spec import GameSpec
from deckforge.model.game import CardsOnly


class Spec(GameSpec[CardsOnly]):
    description = "cards without a board"
