"""How a function becomes a check. Its docstring is the text of `deckforge explain`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from deckforge.layout.cards.fitting import FittedCard
from deckforge.model.draft import Arrangement, DraftQuestion
from deckforge.model.findings import Severity
from deckforge.model.place import NOWHERE, Place


@dataclass(frozen=True, eq=False)
class Subject:
    """What a check looks at: the questions on their cards, and those cards as they will print."""

    arrangement: Arrangement
    fitted: list[FittedCard]

    @property
    def questions(self) -> list[DraftQuestion]:
        return self.arrangement.draft.questions


class Fault(NamedTuple):
    """`question` gives the finding its card and category, and lets that row silence a warning."""

    message: str
    place: Place = NOWHERE
    question: DraftQuestion | None = None
    card: int | None = None  # for a fault of a card rather than of a question


Finder = Callable[[Subject], Iterable[Fault]]


class Check(NamedTuple):
    code: str
    severity: Severity
    find: Finder


CHECKS: dict[str, Check] = {}


def check(code: str, severity: Severity) -> Callable[[Finder], Finder]:
    def register(find: Finder) -> Finder:
        CHECKS[code] = Check(code, severity, find)
        return find

    return register
