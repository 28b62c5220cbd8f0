"""Lays out the components that were asked for."""

from collections import defaultdict
from importlib import import_module

from deckforge.jobs.fitting import FittedDeck
from deckforge.layout.cards.fitting import FittedCard
from deckforge.layout.cards.sheets import card_documents
from deckforge.layout.document import Document, Kit
from deckforge.model.errors import BadChoiceError, FaultyDeckError
from deckforge.model.findings import Finding
from deckforge.model.printing import COMPONENTS, PrintOptions
from deckforge.model.selection import parse_card_numbers

_PARTS_OF = {
    "ring": COMPONENTS,
    "pathways": tuple(name for name in COMPONENTS if name != "tokens"),
    "none": ("cards", "box", "answers"),
}


def components_of(loaded: FittedDeck) -> tuple[str, ...]:
    parts, profile = _PARTS_OF[loaded.arrangement.setup.game.rule_set], loaded.profile
    return tuple(name for name in parts if not profile or name in profile.components)


def lay_out(loaded: FittedDeck, options: PrintOptions) -> list[Document]:
    if not options.draft:
        loaded.require_no_content_errors()
    names, cards, faults = (
        _wanted(loaded, options),
        chosen_cards(loaded, options),
        faults_of(loaded),
    )
    for name in names:
        if (errors := _errors_shown_by(name, loaded)) and not (options.draft and name == "cards"):
            raise FaultyDeckError(errors)
    if loaded.profile:
        from deckforge.jobs.printing.shop import shop_documents

        return shop_documents(loaded, options, loaded.profile, names, cards, faults)
    documents = []
    for name in names:
        if name == "cards":
            documents += card_documents(cards, options, faults)
        else:
            kit = Kit(loaded.deck, loaded.design.look, loaded.design.size, options)
            # Imported on demand, so that printing the cards alone stays quick.
            documents += import_module(f"deckforge.layout.{name}.pages").documents(kit)
    return documents


def chosen_cards(loaded: FittedDeck, options: PrintOptions) -> list[FittedCard]:
    if not loaded.fitted:
        loaded.require_no_errors()
    if options.cards is None:
        return loaded.fitted
    by_number = {fitted.card.number: fitted for fitted in loaded.fitted}
    return [by_number[number] for number in parse_card_numbers(options.cards, by_number)]


def faults_of(loaded: FittedDeck) -> dict[int, set[str | None]]:
    """By card number, the categories whose questions have errors."""
    faults = defaultdict(set)
    for error in loaded.errors:
        if error.card is not None:
            faults[error.card].add(error.category)
    return dict(faults)


def _wanted(loaded: FittedDeck, options: PrintOptions) -> list[str]:
    parts = components_of(loaded)
    whose = f"For {loaded.profile.name}, this game" if loaded.profile else "This game"
    if not parts:
        raise BadChoiceError(f"{whose} has nothing to print. Choose another --profile.")
    if not options.only:
        return ["cards"] if options.draft or options.cards else list(parts)
    for name in options.only:
        if name not in parts:
            raise BadChoiceError(f"{whose} has no “{name}”. Choose from {', '.join(parts)}.")
    return [name for name in parts if name in options.only]


def _errors_shown_by(component: str, loaded: FittedDeck) -> list[Finding]:
    """A card that is too full does not spoil the board, but a title that no font has does."""
    if component == "cards":
        return loaded.errors
    glyphs = [error for error in loaded.errors if error.code == "missing-glyph"]
    shown = [error for error in glyphs if component == "answers" or error.card is None]
    return loaded.content_errors or shown
