"""cards.pdf: the cards on sheets of paper."""

from collections.abc import Mapping, Sequence

from deckforge.layout.cards.faces import add_picture_cards, draw_face
from deckforge.layout.cards.fitting import FittedCard
from deckforge.layout.document import Document
from deckforge.layout.drawing import Item, Side, Size
from deckforge.layout.imposition import Cutting, Imposition
from deckforge.model.printing import PrintOptions

BLEED = 3.0


def lay_out_card_sheets(
    cards: Sequence[FittedCard], options: PrintOptions, faults: Mapping[int, set[str | None]]
) -> list[Document]:
    """`faults` gives, by card number, the categories that a draft marks."""
    design, pieces = cards[0].front.design, add_picture_cards(cards)
    bleed = 0 if design.look.style.save_ink else BLEED
    # Spines run on from card to card, so only columns need a gap; rows share their cuts.
    gap = Size(2 * bleed, 0)
    if options.gap is not None:
        bleed, gap = min(bleed, options.gap / 2), Size(options.gap, options.gap)

    def draw(index: int, side: Side) -> list[Item]:
        faulty = faults.get(pieces[index].card.number, ())
        return draw_face(pieces[index], side, bleed=bleed, faulty=faulty, draft=options.draft)

    cutting = Cutting(design.size, bleed, gap)
    return Imposition("cards", len(pieces), draw, cutting, design.look, options).documents()
