"""Read a deck, fit its cards and check them: the first step of every job."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from deckforge.catalog.arranging import arrange
from deckforge.checks.registry import Subject
from deckforge.checks.running import run_checks
from deckforge.jobs.design import card_design
from deckforge.jobs.request import DeckRequest
from deckforge.layout.cards.design import CardDesign
from deckforge.layout.cards.fitting import FittedCard, fit_cards
from deckforge.model.deck import Deck
from deckforge.model.draft import Arrangement
from deckforge.model.errors import FaultyDeckError
from deckforge.model.findings import Finding, Severity
from deckforge.model.finishing import finished_deck
from deckforge.reading.files import read_draft

if TYPE_CHECKING:
    from deckforge.model.profile import Profile

ERRORS_ONLY = (Severity.ERROR,)


@dataclass(frozen=True)
class Review:
    request: DeckRequest
    arrangement: Arrangement
    design: CardDesign
    fitted: list[FittedCard]  # in step with arrangement.cards
    findings: list[Finding]

    @cached_property
    def profile(self) -> "Profile | None":
        if not self.request.profile:
            return None
        from deckforge.jobs.profiles import load_profile

        return load_profile(self.request.profile)

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity is Severity.ERROR]

    def require_no_errors(self) -> None:
        if self.errors:
            raise FaultyDeckError(self.errors)

    @cached_property
    def deck(self) -> Deck:
        self.require_no_errors()
        return finished_deck(self.arrangement)


def review_deck(
    request: DeckRequest,
    *,
    severities: Collection[Severity] = tuple(Severity),
    ignore: Collection[str] = (),
) -> Review:
    arrangement = arranged(request)
    design = card_design(request, arrangement.setup)
    fitted = fit_cards(arrangement, design)
    findings = run_checks(Subject(arrangement, fitted), severities=severities, ignore=ignore)
    return Review(request, arrangement, design, fitted, findings)


def arranged(request: DeckRequest) -> Arrangement:
    draft = read_draft(
        request.path, encoding=request.encoding, columns=request.columns, sheet=request.sheet
    )
    return arrange(
        draft,
        game=request.game,
        language=request.language,
        rules=request.rules,
        folder=request.path.parent,
    )


def open_deck(request: DeckRequest) -> Deck:
    return review_deck(request, severities=ERRORS_ONLY).deck
