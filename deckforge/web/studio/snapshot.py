"""One reading of the open deck, indexed for the page, and the cards that a search leaves of it."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from deckforge.checks.registry import Subject
from deckforge.checks.running import run_checks
from deckforge.deck.matching import PlacedQuestion, card_key, list_questions, question_key
from deckforge.jobs.fitting import FittedDeck
from deckforge.jobs.printing import faults_of
from deckforge.jobs.proofreading import open_notebook
from deckforge.layout.cards.fitting import FittedCard
from deckforge.model.deck import Setup
from deckforge.model.draft import DraftQuestion
from deckforge.model.findings import Finding, Severity
from deckforge.model.text import fold
from deckforge.proofreading.notebook import Notebook
from deckforge.workbook.refusal import MAX_QUESTIONS


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Warnings and hints take longer than the rest, so a snapshot is shown before it has them.

    Until it is `checked`, `advice` is that of the snapshot before, for the unchanged questions.
    """

    loaded: FittedDeck  # with errors only
    advice: tuple[Finding, ...] = ()
    checked: bool = False

    @property
    def setup(self) -> Setup:
        return self.loaded.arrangement.setup

    @property
    def findings(self) -> list[Finding]:
        return [*self.loaded.findings, *self.advice]

    @cached_property
    def cards(self) -> dict[int, FittedCard]:
        return {fitted.card.number: fitted for fitted in self.loaded.fitted}

    @cached_property
    def faults(self) -> dict[int, set[str | None]]:
        return faults_of(self.loaded)

    @cached_property
    def findings_by_card(self) -> dict[int | None, list[Finding]]:
        """Under None are the findings that no card can show."""
        groups = defaultdict(list)
        for finding in self.findings:
            groups[finding.card if finding.card in self.cards else None].append(finding)
        return dict(groups)

    @cached_property
    def questions(self) -> list[PlacedQuestion]:
        return list_questions(self.loaded.arrangement)

    @cached_property
    def notebook(self) -> Notebook:
        return open_notebook(self.loaded.request.path, self.loaded.arrangement)

    @cached_property
    def look(self) -> str:
        """Changes when any picture may look different for a reason other than its questions."""
        return f"{hash(repr((self.setup, self.loaded.request))):x}"

    def face_version(self, number: int) -> str:
        """Changes only when the card does, so that a save redraws no other."""
        content = card_key(self.cards[number].card)
        return f"{hash((self.look, content, frozenset(self.faults.get(number, ())))):x}"

    def followed_by(self, loaded: FittedDeck) -> "Snapshot":
        later = Snapshot(loaded)
        advice = (each for each in self.advice if self._subject(each) == later._subject(each))
        return Snapshot(loaded, tuple(advice))

    def advice_of(self, severity: Severity) -> list[Finding]:
        subject = Subject(self.loaded.arrangement, self.loaded.fitted)
        return run_checks(subject, severities=[severity])

    def _subject(self, finding: Finding) -> Hashable:
        """The question that a finding is about, and where it stands."""
        if finding.card is None or finding.card not in self.cards:
            return None
        questions = zip(self.setup.categories, self.cards[finding.card].card.questions, strict=True)
        question = next((q for category, q in questions if category.id == finding.category), None)
        return question and (question.text.place, question_key(question))


@dataclass(frozen=True)
class CardFilter:
    """`finding` is a severity or a code. A category narrows both it and the search."""

    snapshot: Snapshot
    search: str = ""
    category: str = ""
    finding: str = ""

    def numbers(self) -> list[int]:
        """A card whose number was typed comes first."""
        typed = self.search.strip().removeprefix("#").lstrip("0")
        kept = [n for n in self.snapshot.cards if self._keeps(n, named=str(n) == typed)]
        return sorted(kept, key=lambda number: str(number) != typed)

    def findings(self, number: int | None) -> list[Finding]:
        return [
            finding
            for finding in self.snapshot.findings_by_card.get(number, ())
            if self.finding in ("", finding.severity, finding.code)
            and (not self.category or finding.category in (self.category, None))
        ]

    def questions(self, number: int) -> Iterator[tuple[str, DraftQuestion]]:
        """The card's questions that the search and the category leave, with their category."""
        questions = self.snapshot.cards[number].card.questions
        for category, question in zip(self.snapshot.setup.categories, questions, strict=True):
            if question and self.category in ("", category.id) and self._is_found(question):
                yield category.id, question

    def _keeps(self, number: int, *, named: bool) -> bool:
        if self.finding and not self.findings(number):
            return False
        return named or not self.search.strip() or any(self.questions(number))

    def _is_found(self, question: DraftQuestion) -> bool:
        if not self._words:
            return True
        text = _searchable(question.text.text, *(variant.text for variant in question.variants))
        return all(word in text for word in self._words)

    @cached_property
    def _words(self) -> list[str]:
        """Case and accents never count. Signs do only where nothing else was typed."""
        return fold(self.search).split() or self.search.split()


@lru_cache(maxsize=MAX_QUESTIONS)
def _searchable(*texts: str) -> str:
    text = " ".join(texts)
    return f"{text.lower()} {'' if text.isascii() else fold(text)}"
