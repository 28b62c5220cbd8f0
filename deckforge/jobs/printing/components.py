"""Lays out the components that were asked for."""

from collections import defaultdict
from importlib import import_module

from deckforge.jobs.review import Review
from deckforge.layout.cards.fitting import FittedCard
from deckforge.layout.cards.sheets import card_documents
from deckforge.layout.document import Document, Kit
from deckforge.model.errors import BadChoiceError
from deckforge.model.printing import COMPONENTS, PrintOptions
from deckforge.model.selection import parse_card_numbers

_PARTS_OF = {
    "ring": COMPONENTS,
    "pathways": tuple(name for name in COMPONENTS if name != "tokens"),
    "none": ("cards", "box", "answers"),
}


def components_of(review: Review) -> tuple[str, ...]:
    parts, profile = _PARTS_OF[review.arrangement.setup.game.rule_set], review.profile
    return tuple(name for name in parts if not profile or name in profile.components)


def lay_out(review: Review, options: PrintOptions) -> list[Document]:
    if not options.draft:
        review.require_no_errors()
    names, cards, faults = (
        _wanted(review, options),
        chosen_cards(review, options),
        faults_of(review),
    )
    if review.profile:
        from deckforge.jobs.printing.shop import shop_documents

        return shop_documents(review, options, review.profile, names, cards, faults)
    documents = []
    for name in names:
        if name == "cards":
            documents += card_documents(cards, options, faults)
        else:
            kit = Kit(review.deck, review.design.look, review.design.size, options)
            # Imported on demand, so that printing the cards alone stays quick.
            documents += import_module(f"deckforge.layout.{name}.pages").documents(kit)
    return documents


def chosen_cards(review: Review, options: PrintOptions) -> list[FittedCard]:
    if not review.fitted:
        review.require_no_errors()
    if options.cards is None:
        return review.fitted
    by_number = {fitted.card.number: fitted for fitted in review.fitted}
    return [by_number[number] for number in parse_card_numbers(options.cards, by_number)]


def faults_of(review: Review) -> dict[int, set[str | None]]:
    """By card number, the categories whose questions have errors."""
    faults = defaultdict(set)
    for error in review.errors:
        if error.card is not None:
            faults[error.card].add(error.category)
    return dict(faults)


def _wanted(review: Review, options: PrintOptions) -> list[str]:
    parts = components_of(review)
    whose = f"For {review.profile.name}, this game" if review.profile else "This game"
    if not parts:
        raise BadChoiceError(f"{whose} has nothing to print. Choose another --profile.")
    if not options.only:
        return ["cards"] if options.draft or options.cards else list(parts)
    for name in options.only:
        if name not in parts:
            raise BadChoiceError(f"{whose} has no “{name}”. Choose from {', '.join(parts)}.")
    return [name for name in parts if name in options.only]
