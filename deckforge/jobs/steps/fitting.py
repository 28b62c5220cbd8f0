"""Fits a loaded deck's cards and checks them: the step before anything that draws cards."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING

from deckforge.checks.registry import PRINTING, Subject
from deckforge.checks.running import run_checks, sort_findings
from deckforge.deck.matching import make_card_key
from deckforge.jobs.steps.design import choose_design, load_profile
from deckforge.jobs.steps.loading import ERRORS_ONLY, DeckRequest, LoadedDeck, read_deck
from deckforge.layout.cards.design import CardDesign
from deckforge.layout.cards.fitting import FittedCard, fit_card, fit_cards, reuse_fit
from deckforge.model.draft import DraftCard
from deckforge.model.errors import FaultyDeckError
from deckforge.model.findings import Finding, Severity
from deckforge.model.progress import show_progress, with_progress

if TYPE_CHECKING:
    from deckforge.model.profile import Profile


@dataclass(frozen=True)
class FittedDeck(LoadedDeck):
    design: CardDesign
    fitted: list[FittedCard]  # in step with arrangement.cards
    findings: list[Finding]  # of the content and of the printing

    @cached_property
    def profile(self) -> "Profile | None":
        return load_profile(self.request.profile) if self.request.profile else None

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity is Severity.ERROR]

    def require_no_errors(self) -> None:
        if self.errors:
            raise FaultyDeckError(self.errors)


def fit_deck(
    request: DeckRequest,
    *,
    severities: Collection[Severity] = tuple(Severity),
    ignore: Collection[str] = (),
) -> FittedDeck:
    return fit_loaded(read_deck(request, severities=severities, ignore=ignore), severities, ignore)


@show_progress("Fitting the cards")
def fit_loaded(
    loaded: LoadedDeck, severities: Collection[Severity] = ERRORS_ONLY, ignore: Collection[str] = ()
) -> FittedDeck:
    design = choose_design(loaded.request, loaded.arrangement.setup)
    return check_fit(loaded, design, fit_cards(loaded.arrangement, design), severities, ignore)


class CardFitter:
    """Fits each card when it is first wanted, and again only once it has changed."""

    def __init__(self, design: CardDesign) -> None:
        self.design = design
        self._known: dict[int, tuple[Hashable, FittedCard]] = {}  # by card number
        self._lock = Lock()

    def fit_card(self, card: DraftCard) -> FittedCard:
        with self._lock:
            known, fitted = self._known.get(card.number, (None, None))
            key = known if fitted and fitted.card == card else make_card_key(card)
            if fitted and known == key:
                fitted = reuse_fit(fitted, card)
            else:
                fitted = fit_card(card, self.design)
            self._known[card.number] = key, fitted
            return fitted

    def fit_deck(self, loaded: LoadedDeck) -> FittedDeck:
        """What `fit_loaded` gives."""
        cards = with_progress(loaded.arrangement.cards, "Fitting the cards")
        return check_fit(loaded, self.design, list(map(self.fit_card, cards)))


def check_fit(
    loaded: LoadedDeck,
    design: CardDesign,
    fitted: list[FittedCard],
    severities: Collection[Severity] = ERRORS_ONLY,
    ignore: Collection[str] = (),
) -> FittedDeck:
    subject, content = Subject(loaded.arrangement, fitted), loaded.content_findings
    printing = run_checks(subject, severities=severities, stages=[PRINTING], ignore=ignore)
    findings = sort_findings(content + printing, subject)
    return FittedDeck(loaded.request, loaded.arrangement, content, design, fitted, findings)
