"""What every game's rules offer. They are pure: the die, the cards and the clock are outside."""

from abc import ABC, abstractmethod
from typing import ClassVar

from deckforge.games.board import Board
from deckforge.games.state import Action, State
from deckforge.model.errors import BadChoiceError


class RuleSet(ABC):
    most_players: ClassVar[int]
    die: ClassVar[tuple[int, ...]]  # the outcomes of a roll, all equally likely
    die_shows_categories: ClassVar[bool] = False  # if so, the last face is the logo
    has_tokens: ClassVar[bool] = False
    cards_return: ClassVar[bool] = False  # to the top of the pile, rather than to the discards

    board: Board
    tie_category: int | None = None  # None: tie-breaks go through the categories in turn

    def require_seats(self, players: int) -> None:
        if not 1 <= players <= self.most_players:
            way_out = "Play in teams." if players > 0 else "Add a player or a bot."
            raise BadChoiceError(
                f"This game takes 1 to {self.most_players} players, bots included, "
                f"not {players}. {way_out}"
            )

    @abstractmethod
    def start(self, players: int) -> State:
        """The position before the set-up."""

    @abstractmethod
    def choices(self, state: State) -> tuple[Action, ...]:
        """The legal actions in the phases start, move, category and final."""

    @abstractmethod
    def apply(self, state: State, action: Action) -> State:
        """The position after one of `choices`, a `roll` with its face, or a `verdict`."""

    @abstractmethod
    def preferred(self, state: State) -> Action:
        """A sensible one of `choices`: the bots' play, and the default for people."""

    @abstractmethod
    def progress(self, state: State, seat: int) -> tuple[int, ...]:
        """How far a player has come. The greatest wins when time is up."""

    @abstractmethod
    def goal(self, state: State) -> str:
        """The key of the phrase that tells the player what to aim for."""

    def heading(self, state: State, space: str) -> str:
        """The key of the phrase that offers a move to this space."""
        return "move_to"
