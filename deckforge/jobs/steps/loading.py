"""Reads a deck and checks its content: the first step of every job. It draws nothing."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from deckforge.catalog.languages import require_language
from deckforge.catalog.templates import find_template
from deckforge.catalog.validation import cite_origin
from deckforge.checks.registry import CONTENT, Subject
from deckforge.checks.running import run_checks
from deckforge.deck.cards import arrange_cards, finish_deck
from deckforge.deck.editions import arrange_edition
from deckforge.deck.game_choice import CategoryCountError
from deckforge.jobs.spelling import choose_dictionary
from deckforge.jobs.steps.locating import require_decoded_name
from deckforge.layout.cards.design import parse_card_size
from deckforge.model.deck import Deck
from deckforge.model.draft import Arrangement, Draft, Entry
from deckforge.model.errors import BadChoiceError, FaultyDeckError
from deckforge.model.findings import Finding, Severity
from deckforge.model.progress import show_progress
from deckforge.model.text import quote_argument
from deckforge.workbook.reading import read_draft

ERRORS_ONLY = (Severity.ERROR,)


@dataclass(frozen=True)
class DeckRequest:
    """Which deck a job works on, and the choices that change how it is read and fitted."""

    path: Path

    # Reading, for when guessing fails.
    encoding: str | None = None
    columns: str | None = None
    sheet: str | None = None

    # These win over the Settings sheet.
    game: str | None = None
    language: str | None = None
    card_size: str | None = None
    theme: str | None = None
    rules: Mapping[str, str] = field(default_factory=dict)

    # These decide what fits on a card.
    style: str | None = None
    fonts: tuple[Path, ...] = ()
    profile: str | None = None
    variants_on_front: bool = False
    explanations: bool = False

    # Either adds hints about spelling, as the Settings sheet can.
    spelling: bool = False
    dictionaries: tuple[Path, ...] = ()

    @property
    def wants_all(self) -> bool:
        """Every edition, which only some jobs can do at once."""
        return (self.language or "").lower() == "all"


@dataclass(frozen=True)
class LoadedDeck:
    request: DeckRequest
    arrangement: Arrangement
    content_findings: list[Finding]
    others: "tuple[LoadedDeck, ...]" = field(default=(), kw_only=True)  # editions that go with it

    @property
    def content_errors(self) -> list[Finding]:
        return [f for f in self.content_findings if f.severity is Severity.ERROR]

    def require_no_content_errors(self) -> None:
        if self.content_errors:
            raise FaultyDeckError(self.content_errors)

    @cached_property
    def deck(self) -> Deck:
        self.require_no_content_errors()
        return finish_deck(self.arrangement)


def load_deck(request: DeckRequest) -> Deck:
    return read_deck(request).deck


@show_progress("Reading")
def read_deck(
    request: DeckRequest,
    *,
    severities: Collection[Severity] = ERRORS_ONLY,
    ignore: Collection[str] = (),
) -> LoadedDeck:
    return check_content(request, read_arrangement(request), severities, ignore)


def check_content(
    request: DeckRequest,
    arrangement: Arrangement,
    severities: Collection[Severity] = ERRORS_ONLY,
    ignore: Collection[str] = (),
) -> LoadedDeck:
    dictionary = choose_dictionary(request, arrangement) if Severity.HINT in severities else None
    subject = Subject(arrangement, dictionary=dictionary)
    findings = run_checks(subject, severities=severities, stages=[CONTENT], ignore=ignore)
    return LoadedDeck(request, arrangement, findings)


@show_progress("Reading")
def read_arrangement(request: DeckRequest) -> Arrangement:
    """The questions on their cards, and the setup with every option resolved into it."""
    path = request.path
    draft = read_draft(
        path, encoding=request.encoding, columns=request.columns, sheet=request.sheet
    )
    return arrange_draft(request, draft)


def arrange_draft(request: DeckRequest, draft: Draft) -> Arrangement:
    """The request's language picks an edition. If there is none in it, it is the first's."""
    if request.wants_all:
        raise BadChoiceError(
            "This works on one language at a time. Name one, as in --language "
            f"{(*draft.translated_into, 'en')[0]}, or leave the option out."
        )
    if (
        request.language
        and (language := require_language(request.language)) in draft.translated_into
    ):
        first = _arrange_first(replace(request, language=None), draft)
        return arrange_language(request, first, language)
    return _arrange_first(request, draft)


def arrange_language(request: DeckRequest, first: Arrangement, language: str) -> Arrangement:
    """`language` is one of the first's `languages`."""
    if language == first.setup.language:
        return first
    return arrange_edition(first, language, request.game, request.path.parent)


def _arrange_first(request: DeckRequest, draft: Draft) -> Arrangement:
    path = request.path
    if request.theme:
        look = draft.settings.look | {"theme": Entry(request.theme)}
        draft = replace(draft, settings=replace(draft.settings, look=look))
    try:
        arrangement = arrange_cards(
            draft,
            game=request.game,
            language=request.language,
            rules=request.rules,
            folder=path.parent,
        )
    except CategoryCountError as error:
        command = f"deckforge deal {quote_argument(path)} --colours 6"
        raise BadChoiceError(
            f"{error}\nOr deal its questions into six colours: {command}"
        ) from error
    setup = arrangement.setup
    require_decoded_name(path, (setup.title, *(each.name for each in setup.categories)))
    if size := request.card_size or arrangement.setup.card_size:
        with cite_origin("--card-size" if request.card_size else f"{path.name}, Card size"):
            parse_card_size(size)
        arrangement.setup = arrangement.setup.model_copy(update={"card_size": size})
    for kind, name in (("styles", request.style), ("profiles", request.profile)):
        if name:
            find_template(kind, name)  # a wrong name is a wrong call, also where nothing is drawn
    return arrangement
