"""Read a deck, fit its cards and check them: the first step of every job."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from deckforge.checks.registry import Subject
from deckforge.checks.running import run_checks
from deckforge.deck.cards import arrange_cards, finish_deck
from deckforge.jobs.design import card_design
from deckforge.jobs.request import DeckRequest
from deckforge.layout.cards.design import CardDesign
from deckforge.layout.cards.fitting import FittedCard, fit_cards
from deckforge.model.deck import Deck
from deckforge.model.draft import Arrangement, DraftCard, DraftQuestion
from deckforge.model.errors import FaultyDeckError
from deckforge.model.findings import Finding, Severity
from deckforge.workbook.reading import read_draft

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
        from deckforge.jobs.design import load_profile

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
        return finish_deck(self.arrangement)


def review_deck(
    request: DeckRequest,
    *,
    severities: Collection[Severity] = tuple(Severity),
    ignore: Collection[str] = (),
) -> Review:
    arrangement = read_arrangement(request)
    design = card_design(request, arrangement.setup)
    fitted = fit_cards(arrangement, design)
    findings = run_checks(Subject(arrangement, fitted), severities=severities, ignore=ignore)
    return Review(request, arrangement, design, fitted, findings)


def read_arrangement(request: DeckRequest) -> Arrangement:
    draft = read_draft(
        request.path, encoding=request.encoding, columns=request.columns, sheet=request.sheet
    )
    return arrange_cards(
        draft,
        game=request.game,
        language=request.language,
        rules=request.rules,
        folder=request.path.parent,
    )


def load_deck(request: DeckRequest) -> Deck:
    return review_deck(request, severities=ERRORS_ONLY).deck


def review_again(earlier: Review) -> Review:
    """What `review_deck` would give now, with errors only."""
    request, arrangement = earlier.request, read_arrangement(earlier.request)
    if arrangement.setup == earlier.arrangement.setup:
        design, known = earlier.design, {card_content(each.card): each for each in earlier.fitted}
    else:
        design, known = card_design(request, arrangement.setup), {}
    contents = [(card_content(card), card) for card in arrangement.cards]
    changed = {content: card for content, card in contents if content not in known}
    refitted = fit_cards(replace(arrangement, cards=list(changed.values())), design)
    known.update(zip(changed, refitted, strict=True))
    fitted = [known[content]._replace(card=card) for content, card in contents]
    errors = run_checks(Subject(arrangement, fitted), severities=ERRORS_ONLY)
    return Review(request, arrangement, design, fitted, errors)


def card_content(card: DraftCard) -> Hashable:
    """What a card's faces show of it, wherever its rows stand."""
    return card.number, tuple(map(question_content, card.questions))


def question_content(question: DraftQuestion | None) -> Hashable:
    return question and (
        question.text.text,
        question.emphasis,
        tuple(variant.text for variant in question.variants),
        tuple(mark.chosen for mark in question.marks),
    )
