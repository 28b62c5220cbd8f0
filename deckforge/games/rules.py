"""What all games' rules share: positions, actions, the `RuleSet` interface and the tie-break.

Rules are pure functions of frozen positions. The die, the cards and the clock are the match's.
"""

from abc import ABC, abstractmethod
from typing import ClassVar, Literal, NamedTuple, Self

from deckforge.games.board import Board
from deckforge.model.errors import DeckforgeError

Phase = Literal["start", "roll", "move", "category", "final", "answer", "over"]


class IllegalActionError(DeckforgeError):
    """The action is not on offer. The match is unchanged."""


class StaleActionError(IllegalActionError):
    """The action was meant for an earlier step, as a double click's second half is."""


class Action(NamedTuple):
    """`start` and `move` carry a space's id, `category` and `answer` an index, `say` the words
    typed, `verdict` a boolean. A player's `roll` is bare; the match adds the face."""

    kind: str
    value: int | str | None = None

    @classmethod
    def from_json(cls, data: object) -> Self:
        match data:
            case {"kind": str(kind), **rest} if isinstance(rest.get("value"), int | str | None):
                return cls(kind, rest.get("value"))  # type: ignore[arg-type]
        raise IllegalActionError('An action is written as {"kind": …, "value": …}.')


ROLL = Action("roll")
RIGHT = Action("verdict", True)
WRONG = Action("verdict", False)


class State(NamedTuple):
    phase: Phase
    seat: int  # whose turn it is; once the match is over, the winner
    pawns: tuple[str, ...]  # a space's id for each seat; empty text until the pawn is placed
    tokens: tuple[frozenset[int], ...]  # the categories that each seat has won
    turn: int = 0  # 0 during the set-up
    first: int | None = None  # the seat that starts each round
    roll: int = 0  # the face last rolled
    category: int = 0  # of the question to answer
    needed: int = 0  # right answers in a row still to give
    origin: str = ""  # where the pawn stood before the roll
    rivals: tuple[int, ...] = ()  # seats in a contest: the opening rolls, or a tie-break
    scores: tuple[int, ...] = ()  # of the rivals who have had their go

    @property
    def pawn(self) -> str:
        return self.pawns[self.seat]

    @property
    def left(self) -> int:
        """The seat that reads the question out, and plays next."""
        return (self.seat + 1) % len(self.pawns)

    def move_pawn(self, space: str) -> Self:
        seat = self.seat
        return self._replace(pawns=(*self.pawns[:seat], space, *self.pawns[seat + 1 :]))

    def ask(self, category: int) -> Self:
        return self._replace(phase="answer", category=category)

    def add_score(self, score: int) -> Self:
        """The next rival's go. After the last one's, only the best stay in the contest."""
        rivals, scores = self.rivals, (*self.scores, score)
        if len(scores) == len(rivals):
            best = max(scores)
            rivals = tuple(seat for seat, own in zip(rivals, scores, strict=True) if own == best)
            scores = ()
        return self._replace(rivals=rivals, scores=scores, seat=rivals[len(scores)])


def make_empty_state(players: int, phase: Phase) -> State:
    return State(phase, 0, ("",) * players, (frozenset(),) * players)


class RuleSet(ABC):
    """One game's rules. With these few methods it gets matches, bots, undo and the simulation."""

    cards_return: ClassVar[bool] = False  # to the top of the pile, rather than to the discards

    board: Board
    tie_category: int | None = None  # None: tie-breaks go through the categories in turn

    @abstractmethod
    def start(self, players: int) -> State:
        """The position before the set-up."""

    @abstractmethod
    def list_choices(self, state: State) -> tuple[Action, ...]:
        """The legal actions in the phases start, move, category and final."""

    @abstractmethod
    def apply(self, state: State, action: Action) -> State:
        """The position after one of the choices, a `roll` with its face, or a `verdict`."""

    @abstractmethod
    def pick_preferred(self, state: State) -> Action:
        """A sensible one of the choices: the bots' play, and the default for people."""

    @abstractmethod
    def measure_progress(self, state: State, seat: int) -> tuple[int, ...]:
        """How far a player has come. The greatest wins when time is up."""

    @abstractmethod
    def name_goal(self, state: State) -> str:
        """The key of the phrase that tells the player what to aim for."""

    def name_move(self, state: State, space: str) -> str:
        """The key of the phrase that offers a move to this space."""
        return "move_to"

    def name_reason(self, before: State, after: State, right: bool | None) -> str | None:
        """The key of the phrase that says why a step ended the turn, or earned another go."""
        if right is False and after.turn != before.turn:
            return "turn_ends_wrong"
        is_again = right and after.turn == before.turn and after.phase == "roll"
        return "again_right" if is_again else None


def ends_round(before: State, after: State) -> bool:
    return 0 < before.turn < after.turn and after.seat == after.first


def call_time(rules: RuleSet, before: State, after: State, categories: int) -> State:
    """Time is up, and this step ended the round: the furthest wins, or the tied play it off."""
    players, first = len(after.pawns), after.seat
    if first != before.seat:
        # Opening the next turn may have stepped a pawn on to its spoke: that turn is not played.
        after = after.move_pawn(before.pawns[first])
    seats = [(first + place) % players for place in range(players)]
    furthest = max(rules.measure_progress(after, seat) for seat in seats)
    rivals = tuple(seat for seat in seats if rules.measure_progress(after, seat) == furthest)
    return _ask_rivals(rules, after._replace(rivals=rivals, seat=rivals[0]), categories)


def break_tie(rules: RuleSet, state: State, right: bool, categories: int) -> State:
    state = state.add_score(right)
    return state if state.scores else _ask_rivals(rules, state, categories)


def _ask_rivals(rules: RuleSet, state: State, categories: int) -> State:
    """One round of the tie-break. Everyone in it gets the same category."""
    if len(state.rivals) == 1:
        return state._replace(phase="over", rivals=())
    fixed = rules.tie_category
    return state.ask((state.category + 1) % categories if fixed is None else fixed)
