"""How a function becomes a check. Its docstring is the text of `deckforge explain`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from deckforge.model.draft import Arrangement, DraftQuestion, Entry
from deckforge.model.findings import Severity
from deckforge.model.place import NOWHERE, Place

if TYPE_CHECKING:
    from deckforge.checks.meaning.translations import Comparison
    from deckforge.checks.spelling.dictionaries import Dictionary
    from deckforge.layout.cards.fitting import FittedCard
    from deckforge.model.edits import Fix


@dataclass(frozen=True, eq=False)
class Subject:
    """What a check looks at: the questions on their cards, and those cards as they will print."""

    arrangement: Arrangement
    fitted: "Sequence[FittedCard]" = ()  # only the checks of printing look at these
    dictionary: "Dictionary | None" = None  # only if spelling is to be checked

    @cached_property
    def questions(self) -> list[DraftQuestion]:
        """A missing translation has one finding, so the other checks do not see it."""
        questions = self.arrangement.draft.questions
        return [q for q in questions if q.is_translated] if self.arrangement.first else questions

    @cached_property
    def sheets(self) -> list[list[DraftQuestion]]:
        """The questions by sheet. Each has its own columns, and its own way of marking answers."""
        sheets = defaultdict(list)
        for question in self.questions:
            sheets[question.text.place.sheet].append(question)
        return list(sheets.values())

    @cached_property
    def odd_cells(self) -> list[tuple[DraftQuestion, Entry]]:
        """The categories, texts, variants and keys that have an oddity."""
        found = []
        for question in self.questions:
            for entry in (question.category, question.text, *question.variants):
                if entry.oddity:
                    found.append((question, entry))
            for mark in question.marks:
                if mark.key and mark.key.oddity:
                    found.append((question, mark.key))
        return found

    @cached_property
    def translations(self) -> "list[Comparison]":
        from deckforge.checks.meaning.translations import compare_translations

        return compare_translations(
            self.arrangement.draft.questions, self.arrangement.setup.language
        )


class Fault(NamedTuple):
    """`question` gives the finding its card and category, and lets that row silence a warning."""

    message: str
    place: Place = NOWHERE
    question: DraftQuestion | None = None
    card: int | None = None  # for a fault of a card rather than of a question
    fix: "Fix | None" = None  # only where there is one right mend
    other: DraftQuestion | None = None  # a second question that the message names
    word: str | None = None  # the one that looks misspelt


Finder = Callable[[Subject], Iterable[Fault]]


class Check(NamedTuple):
    code: str
    severity: Severity
    find: Finder
    has_fixes: bool = False  # some of its faults come with one

    @property
    def stage(self) -> str:
        """The package that holds it: one of STAGES."""
        return self.find.__module__.split(".")[2]


STAGES = CONTENT, PRINTING = ("content", "printing")
CHECKS: dict[str, Check] = {}


def check(code: str, severity: Severity, *, has_fixes: bool = False) -> Callable[[Finder], Finder]:
    def register(find: Finder) -> Finder:
        CHECKS[code] = Check(code, severity, find, has_fixes)
        return find

    return register
