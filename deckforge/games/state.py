"""A position, and the actions that lead from one to the next. Both are frozen and hashable."""

from typing import Literal, NamedTuple, Self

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

    def moved(self, space: str) -> Self:
        seat = self.seat
        return self._replace(pawns=(*self.pawns[:seat], space, *self.pawns[seat + 1 :]))

    def asking(self, category: int) -> Self:
        return self._replace(phase="answer", category=category)

    def scored(self, score: int) -> Self:
        """The next rival's go. After the last one's, only the best stay in the contest."""
        rivals, scores = self.rivals, (*self.scores, score)
        if len(scores) == len(rivals):
            best = max(scores)
            rivals = tuple(seat for seat, own in zip(rivals, scores, strict=True) if own == best)
            scores = ()
        return self._replace(rivals=rivals, scores=scores, seat=rivals[len(scores)])


def empty_table(players: int, phase: Phase) -> State:
    return State(phase, 0, ("",) * players, (frozenset(),) * players)
