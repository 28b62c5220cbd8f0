"""A game's spec: all that the rest of the program may know about one game.

Each game has a package here, whose `spec.py` holds a class called `Spec`. A spec imports its rules
only when it is asked for them, because printing cards reads the spec too.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

from deckforge.model.deck import Setup
from deckforge.model.errors import BadChoiceError
from deckforge.model.game import GameLook
from deckforge.model.printing import COMPONENTS

if TYPE_CHECKING:
    from deckforge.games.rules import RuleSet

G = TypeVar("G", bound=GameLook)

RIGHT_ICON, WRONG_ICON = "circle-check", "circle-xmark"  # the rule sheet colours these two


class Die(NamedTuple):
    """Its faces are numbers of pips, or else categories' indexes with the logo on the last face."""

    faces: tuple[int, int, int, int, int, int]
    shows_categories: bool = False

    @property
    def logo_face(self) -> int | None:
        return self.faces[-1] if self.shows_categories else None


class Section(NamedTuple):
    """A part of the rule sheet, as keys of phrases in the area `rules`."""

    heading: str
    rules: dict[str, str]  # each key's icon


# How a question is read out and judged. It suits any game.
ASKING = Section("asking", {"reader": "comment", "agree": "handshake"})


class GameSpec(Generic[G]):
    """`G` is the game as a deck stores it, which gives its name, category counts and options."""

    description: ClassVar[str]  # in messages, such as “ring game”

    def __init__(self, game: G, categories: int) -> None:
        self.game, self.categories = game, categories

    @property
    def components(self) -> tuple[str, ...]:
        """What can be printed, in the order of `COMPONENTS`."""
        return ("cards", "box", "answers")


class BoardGameSpec(GameSpec[G], ABC):
    """A game that is played on a board, with a die and a pawn for each seat."""

    seats: ClassVar[int]  # at most six, the number of pawns' colours
    die: ClassVar[Die]
    has_tokens: ClassVar[bool] = False  # each seat can win one of each category
    board_drawing: ClassVar[str] = "grid"  # a module of layout/board/; `grid` draws any board

    @abstractmethod
    def rules(self) -> RuleSet:
        """The rules under the deck's options, with their board."""

    @abstractmethod
    def rule_sheet(self) -> list[Section]:
        """What the rule sheet says under the deck's options, in order."""

    @property
    def components(self) -> tuple[str, ...]:
        return tuple(name for name in COMPONENTS if name != "tokens" or self.has_tokens)

    @property
    def tokens_per_category(self) -> int:
        return self.seats if self.has_tokens else 0

    def require_seats(self, players: int) -> None:
        if not 1 <= players <= self.seats:
            way_out = "Play in teams." if players > 0 else "Add a player or a bot."
            raise BadChoiceError(
                f"This game takes 1 to {self.seats} players, bots included, "
                f"not {players}. {way_out}"
            )


def load_spec(setup: Setup) -> GameSpec[Any]:
    module = import_module(f"deckforge.games.{setup.game.plain_name}.spec")
    spec: GameSpec[Any] = module.Spec(setup.game, len(setup.categories))
    return spec


def require_board_game(setup: Setup) -> BoardGameSpec[Any]:
    """The spec of a deck that is to be played. A deck without a board is refused."""
    if isinstance(spec := load_spec(setup), BoardGameSpec):
        return spec
    raise BadChoiceError(
        f"This deck is cards only, with {len(setup.categories)} categories and no board: a match "
        "needs five or six. To go through its questions, use deckforge play --proofread."
    )


def load_rules(setup: Setup) -> RuleSet:
    return require_board_game(setup).rules()
