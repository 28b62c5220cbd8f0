"""Prints a deck: picks the components that were asked for, lays them out and makes their files."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from itertools import count
from typing import TYPE_CHECKING

from deckforge.games.spec import load_spec
from deckforge.jobs.steps.fitting import FittedDeck
from deckforge.jobs.steps.printed_files import Label, PrintedFile, label_document
from deckforge.layout.calibration import lay_out_calibration
from deckforge.layout.cards.fitting import FittedCard
from deckforge.layout.cards.pictures import list_picture_cards
from deckforge.layout.components.cards import lay_out_card_sheets
from deckforge.layout.document import Document, PrintJob
from deckforge.layout.look import Look
from deckforge.model.deck import Setup
from deckforge.model.errors import BadChoiceError, FaultyDeckError
from deckforge.model.findings import Finding
from deckforge.model.game import CardsOnly
from deckforge.model.printing import PrintOptions
from deckforge.model.progress import show_progress
from deckforge.model.selection import parse_card_numbers
from deckforge.model.style import CardStyle
from deckforge.render.pdf import render_pdf
from deckforge.typeset.fonts import locate_bundled_family
from deckforge.typeset.typesetter import Typesetter

if TYPE_CHECKING:
    from deckforge.model.profile import Profile

_LONGEST = ("cards", "answers")  # a shop's are made first, and checked while the others are made
_LISTED_LAST = {"answers": 1, "specifications": 2}


@show_progress("Laying out")
def print_files(
    loaded: FittedDeck, options: PrintOptions, *, will_check: bool = False
) -> list[PrintedFile]:
    """Every file is made before any is written, so that a failure leaves no half of a game.

    `will_check` says that a shop's files will get their preflight, which can then begin at once.
    """
    label: Label | None = "draft" if options.draft else "reprint" if options.cards else None
    documents, setup = _lay_out_in_turn(loaded, options), loaded.arrangement.setup
    files = render_files(documents, setup, loaded.profile, label, will_check=will_check)
    return sorted(files, key=lambda file: _LISTED_LAST.get(file.name.removesuffix(".pdf"), 0))


def render_files(
    documents: Iterable[Document],
    setup: Setup,
    profile: "Profile | None" = None,
    cards_label: Label | None = None,
    *,
    will_check: bool = False,
) -> list[PrintedFile]:
    if profile:
        from deckforge.jobs.shop_files import make_shop_files

        return make_shop_files(documents, setup, profile, cards_label, will_check=will_check)
    documents = list(documents)
    total, done = sum(document.page_count for document in documents), count(1)
    files = []
    with show_progress("Printing") as advance:
        for each in documents:
            titled, label = label_document(each, cards_label)
            pdf = render_pdf(titled, setup, lambda: advance(next(done), total))
            name = f"{each.name}.pdf"
            files.append(PrintedFile(name, pdf, each.page_count, each.advice, {}, label))
    return files


def print_calibration(options: PrintOptions, language: str) -> list[PrintedFile]:
    setup = Setup(title="deckforge", language=language, game=CardsOnly(), categories=())
    look = Look(setup, CardStyle(), Typesetter(locate_bundled_family(), language))
    return render_files(lay_out_calibration(look, options), setup)


def list_components(loaded: FittedDeck) -> tuple[str, ...]:
    parts, profile = load_spec(loaded.arrangement.setup).components, loaded.profile
    return tuple(name for name in parts if not profile or name in profile.components)


def lacks_credits(loaded: FittedDeck) -> bool:
    """Whether the deck has credits, and the shop makes nothing that would show them."""
    if not (loaded.profile and loaded.arrangement.setup.credits):
        return False
    return {"rules", "box", "answers"}.isdisjoint(loaded.profile.components)


def lay_out(loaded: FittedDeck, options: PrintOptions) -> list[Document]:
    documents = _lay_out_in_turn(loaded, options)
    return sorted(documents, key=lambda document: _LISTED_LAST.get(document.name, 0))


def _lay_out_in_turn(loaded: FittedDeck, options: PrintOptions) -> Iterable[Document]:
    if loaded.content_errors and not options.draft:
        loaded.require_no_errors()  # with those of fit, so that one run lists everything
    names, cards, faults = (
        _choose_components(loaded, options),
        choose_cards(loaded, options),
        group_faults(loaded),
    )
    for name in names:
        if (errors := _list_errors_shown_by(name, loaded)) and not (
            options.draft and name == "cards"
        ):
            raise FaultyDeckError(errors)
    if loaded.profile:
        return _lay_out_for_shop(loaded, options, loaded.profile, names, cards, faults)
    documents = []
    for name in names:
        if name == "cards":
            documents += lay_out_card_sheets(cards, options, faults)
        else:
            job = _make_job(loaded, options)
            # Imported on demand, so that printing the cards alone stays quick.
            documents += import_module(f"deckforge.layout.components.{name}").lay_out(job)
    return documents


def _make_job(loaded: FittedDeck, options: PrintOptions) -> PrintJob:
    design, picture_cards = (
        loaded.design,
        [each.card.number for each in list_picture_cards(loaded.fitted)],
    )
    return PrintJob(loaded.deck, design.look, design.size, options, picture_cards)


def choose_cards(loaded: FittedDeck, options: PrintOptions) -> list[FittedCard]:
    if not loaded.fitted:
        loaded.require_no_errors()
    if options.cards is None:
        return loaded.fitted
    by_number = {fitted.card.number: fitted for fitted in loaded.fitted}
    return [by_number[number] for number in parse_card_numbers(options.cards, by_number)]


def group_faults(loaded: FittedDeck) -> dict[int, set[str | None]]:
    """By card number, the categories whose questions have errors."""
    faults = defaultdict(set)
    for error in loaded.errors:
        if error.card is not None:
            faults[error.card].add(error.category)
    return dict(faults)


def _choose_components(loaded: FittedDeck, options: PrintOptions) -> list[str]:
    parts = list_components(loaded)
    whose = f"For {loaded.profile.name}, this game" if loaded.profile else "This game"
    if not parts:
        raise BadChoiceError(f"{whose} has nothing to print. Choose another --profile.")
    if not options.only:
        return ["cards"] if options.draft or options.cards else list(parts)
    for name in options.only:
        if name not in parts:
            raise BadChoiceError(f"{whose} has no “{name}”. Choose from {', '.join(parts)}.")
    return [name for name in parts if name in options.only]


def _list_errors_shown_by(component: str, loaded: FittedDeck) -> list[Finding]:
    """A card that is too full does not spoil the board, but a title that no font has does."""
    if component == "cards":
        return loaded.errors
    glyphs = [error for error in loaded.errors if error.code == "missing-glyph"]
    shown = [error for error in glyphs if component == "answers" or error.card is None]
    return loaded.content_errors or shown


def _lay_out_for_shop(
    loaded: FittedDeck,
    options: PrintOptions,
    profile: "Profile",
    names: Sequence[str],
    cards: Sequence[FittedCard],
    faults: Mapping[int, set[str | None]],
) -> Iterator[Document]:
    from deckforge.layout.shop.pages import LAYOUTS, lay_out_cards
    from deckforge.layout.shop.specifications import lay_out_specifications

    documents: list[Document] = []
    for name in sorted(names, key=lambda name: name not in _LONGEST):
        if name == "cards":  # without a job: a draft's cards print without a valid deck
            own = lay_out_cards(cards, profile, faults, draft=options.draft)
        else:
            own = LAYOUTS[name](_make_job(loaded, options), profile)
        documents += own
        yield from own
    if profile.specifications and not (options.only or options.cards or options.draft):
        yield lay_out_specifications(_make_job(loaded, options), profile, documents)
