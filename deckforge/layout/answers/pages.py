"""answers.pdf"""

from deckforge.layout.answers.entries import Entries
from deckforge.layout.colors import GREY
from deckforge.layout.document import Document, Kit
from deckforge.layout.lettering import Type
from deckforge.layout.pieces.columns import rows_of
from deckforge.layout.pieces.key import category_key
from deckforge.layout.pieces.leaflet import Leaflet

_COLUMN_PITCH = 100


def documents(kit: Kit) -> list[Document]:
    deck, look, words = kit.deck, kit.look, kit.look.words("pieces")
    questions = words("questions", count=len(deck.cards) * len(deck.categories))
    subtitle = f"{words('answers')} · {words('cards', count=len(deck.cards))} · {questions}"
    leaflet = Leaflet(look, kit.paper, subtitle, round(kit.paper.width / _COLUMN_PITCH))
    width = leaflet.column.width
    entries = Entries(deck, look, width)
    notes = [
        words("cells_on", sheet=entries.only_sheet) if entries.only_sheet else "",
        deck.credits,
    ]
    opening = category_key(look, width, Type(7), most_columns=3)
    for note in filter(None, notes):
        opening += rows_of(look.lettering.paragraph(note, 0, 0, width, Type(6.5, GREY)))
    pages = leaflet.pages([opening, *map(entries.passage, deck.cards)], gap=1)
    advice = "One side or both, on plain paper. For the quizmaster."
    return [Document("answers", len(pages), pages.__getitem__, advice)]
