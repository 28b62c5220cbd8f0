"""One printed file, and what a component needs in order to lay it out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from deckforge.layout.drawing import Drawing, Side, Size
from deckforge.layout.look import Look
from deckforge.model.deck import Deck
from deckforge.model.printing import PAPER_SIZES, Flip, PrintOptions


@dataclass(frozen=True)
class Document:
    """Pages are drawn on demand, so that a large deck is never in memory all at once."""

    name: str  # of the file, without its ending
    page_count: int
    page: Callable[[int], Drawing]
    advice: str  # how to print it, in a line
    flip: Flip | None = None  # set when it prints on both sides
    pictures: Sequence[str] = ()  # each page's own file, for a shop that wants pictures
    sides: Sequence[Side] = ()  # what its pages show in turn, if its pieces have two sides


@dataclass(frozen=True)
class PrintJob:
    """What a component is laid out from: the deck, its look and the options of this print."""

    deck: Deck
    look: Look
    card_size: Size
    options: PrintOptions
    picture_cards: Sequence[int] = ()  # for each, the number of its question's card

    @property
    def card_numbers(self) -> list[int]:
        """Of all that the box holds, rising. A card's number comes again for its picture cards."""
        return sorted([*(card.number for card in self.deck.cards), *self.picture_cards])

    @property
    def paper(self) -> Size:
        return Size(*PAPER_SIZES[self.options.paper])
