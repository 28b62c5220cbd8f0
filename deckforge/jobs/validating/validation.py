"""Everything that `validate` knows about a deck."""

from collections.abc import Collection
from dataclasses import dataclass

from deckforge.jobs.proofreading import ProofreadingStatus, proofreading_status
from deckforge.jobs.request import DeckRequest
from deckforge.jobs.review import Review, review_deck
from deckforge.jobs.validating.summary import Summary, summarize
from deckforge.model.findings import Severity
from deckforge.model.text import counted, quoted
from deckforge.proofreading.following import PlacedFlag

FORMAT = "deckforge-report"
VERSION = 1

_FLAG_STATES = {
    "unchanged": "",
    "edited": " It has been edited since.",
    "gone": " It is no longer in the deck.",
}


@dataclass(frozen=True)
class Validation:
    review: Review
    summary: Summary
    proofreading: ProofreadingStatus | None
    strict: bool

    @property
    def passed(self) -> bool:
        severities = self.summary.severities
        return not (severities[Severity.ERROR] or (self.strict and severities[Severity.WARNING]))

    @property
    def verdict(self) -> str:
        if self.summary.severities[Severity.ERROR]:
            return "Mend the errors before printing."
        if not self.passed:
            return "With --strict, the warnings must be mended or ignored."
        if self.summary.severities[Severity.WARNING]:
            return "Ready to print, but look at the warnings first."
        return "Ready to print."

    @property
    def notes(self) -> list[str]:
        """What was understood, assumed and skipped."""
        return [*self.review.arrangement.draft.notes, *self.review.design.notes]

    @property
    def flags(self) -> list[PlacedFlag]:
        return self.proofreading.flags if self.proofreading else []

    @property
    def proofread(self) -> str | None:
        """How far proofreading has come, if it has begun."""
        if not (status := self.proofreading):
            return None
        return status.problem or (
            f"{status.read:,} of {counted(status.total, 'question')} "
            f"({status.read * 100 // (status.total or 1)}%), "
            f"{counted(len(status.flags), 'open flag')}"
        )

    def as_json(self) -> dict[str, object]:
        setup = self.review.arrangement.setup
        return {
            "format": FORMAT,
            "version": VERSION,
            "file": self.review.request.path.name,
            "title": setup.title,
            "language": setup.language,
            "game": {"name": setup.game.name, "rule_set": setup.game.rule_set},
            "passed": self.passed,
            "notes": self.notes,
            "findings": [finding.as_json() for finding in self.review.findings],
            "summary": self.summary.as_json(),
            "proofreading": self.proofreading and self.proofreading.as_json(),
        }


def validate_deck(
    request: DeckRequest, *, ignore: Collection[str] = (), strict: bool = False
) -> Validation:
    review = review_deck(request, ignore=ignore)
    return Validation(
        review,
        summarize(review.arrangement, review.findings),
        proofreading_status(request.path, review.arrangement),
        strict,
    )


def flag_message(placed: PlacedFlag) -> str:
    note = " ".join(placed.flag.note.split()) or "no note"
    question = quoted((placed.spot or placed.flag.question).text)
    return f"{question} was flagged: {note.removesuffix('.')}.{_FLAG_STATES[placed.state]}"
