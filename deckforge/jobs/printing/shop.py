"""Lays out the components as a shop's profile wants them."""

from collections.abc import Mapping, Sequence

from deckforge.jobs.fitting import FittedDeck
from deckforge.layout.cards.fitting import FittedCard
from deckforge.layout.document import Document, Kit
from deckforge.layout.shop import board, die_cut, leaflets
from deckforge.layout.shop.cards import card_documents
from deckforge.layout.shop.specifications import specifications
from deckforge.model.printing import PrintOptions
from deckforge.model.profile import Profile

_LAYOUTS = {
    "board": board.documents,
    "die": die_cut.die_documents,
    "tokens": die_cut.token_documents,
    "pawns": die_cut.pawn_documents,
    "rules": leaflets.rules_documents,
    "box": die_cut.box_documents,
    "answers": leaflets.answers_documents,
}


def shop_documents(
    loaded: FittedDeck,
    options: PrintOptions,
    profile: Profile,
    names: Sequence[str],
    cards: Sequence[FittedCard],
    faults: Mapping[int, set[str | None]],
) -> list[Document]:
    def kit() -> Kit:
        return Kit(loaded.deck, loaded.design.look, loaded.design.size, options)

    documents = []
    for name in names:
        if name == "cards":
            documents += card_documents(cards, profile, faults, draft=options.draft)
        else:
            documents += _LAYOUTS[name](kit(), profile)
    if profile.specifications and not (options.only or options.cards or options.draft):
        documents.append(specifications(kit(), profile, documents))
    return documents
