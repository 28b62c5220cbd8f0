"""One reading of the open deck, indexed for the page."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

from deckforge.checks.registry import Subject
from deckforge.checks.running import run_checks
from deckforge.jobs.printing.components import faults_of
from deckforge.jobs.proofreading import open_notebook
from deckforge.jobs.review import Review
from deckforge.jobs.revising import card_content, question_content
from deckforge.layout.cards.fitting import FittedCard
from deckforge.model.deck import Setup
from deckforge.model.findings import Finding, Severity
from deckforge.proofreading.notebook import Notebook
from deckforge.proofreading.spots import Spot, spots_of


@dataclass(frozen=True, eq=False)
class Edition:
    """Warnings and hints take longer than the rest, so an edition is shown before it has them.

    Until it is `checked`, `advice` is that of the edition before, for the unchanged questions.
    """

    review: Review  # with errors only
    advice: tuple[Finding, ...] = ()
    checked: bool = False

    @property
    def setup(self) -> Setup:
        return self.review.arrangement.setup

    @property
    def findings(self) -> list[Finding]:
        return [*self.review.findings, *self.advice]

    @cached_property
    def cards(self) -> dict[int, FittedCard]:
        return {fitted.card.number: fitted for fitted in self.review.fitted}

    @cached_property
    def faults(self) -> dict[int, set[str | None]]:
        return faults_of(self.review)

    @cached_property
    def findings_by_card(self) -> dict[int | None, list[Finding]]:
        """Under None are the findings that no card can show."""
        groups = defaultdict(list)
        for finding in self.findings:
            groups[finding.card if finding.card in self.cards else None].append(finding)
        return dict(groups)

    @cached_property
    def spots(self) -> list[Spot]:
        return spots_of(self.review.arrangement)

    @cached_property
    def notebook(self) -> Notebook:
        return open_notebook(self.review.request.path)

    @cached_property
    def look(self) -> str:
        """Changes when any picture may look different for a reason other than its questions."""
        return f"{hash(repr((self.setup, self.review.request))):x}"

    def face_version(self, number: int) -> str:
        """Changes only when the card does, so that a save redraws no other."""
        content = card_content(self.cards[number].card)
        return f"{hash((self.look, content, frozenset(self.faults.get(number, ())))):x}"

    def followed_by(self, review: Review) -> "Edition":
        later = Edition(review)
        advice = (each for each in self.advice if self._subject(each) == later._subject(each))
        return Edition(review, tuple(advice))

    def advice_of(self, severity: Severity) -> list[Finding]:
        subject = Subject(self.review.arrangement, self.review.fitted)
        return run_checks(subject, severities=[severity])

    def _subject(self, finding: Finding) -> Hashable:
        """The question that a finding is about, and where it stands."""
        if finding.card is None or finding.card not in self.cards:
            return None
        questions = zip(self.setup.categories, self.cards[finding.card].card.questions, strict=True)
        question = next((q for category, q in questions if category.id == finding.category), None)
        return question and (question.text.place, question_content(question))
