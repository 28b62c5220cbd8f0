"""slip.pdf: which cards to take out of the box and which to put in, each with a box to tick."""

from collections.abc import Sequence

from deckforge.layout.colors import GREY
from deckforge.layout.document import Document
from deckforge.layout.drawing import Box, Item, Shape, Size, Stroke
from deckforge.layout.leaflet import Leaflet, Paragraphs, Passage, Row, split_rows
from deckforge.layout.lettering import Type
from deckforge.layout.look import Look
from deckforge.layout.shapes import rectangle
from deckforge.model.printing import PAPER_SIZES, PrintOptions
from deckforge.typeset.fonts import Weight

_TEXT = Type(11)
_NUMBER = Type(13, weight=Weight.BOLD)
_LINE, _TICK_BOX, _GAP = 8.5, 4, 1.6


def lay_out_slip(
    look: Look,
    options: PrintOptions,
    earlier: str,
    replaced: Sequence[int],
    added: Sequence[int],
    removed: Sequence[int],
) -> Document:
    """`earlier` names the version that is in the box."""
    words = look.words("editions")
    leaflet = Leaflet(look, Size(*PAPER_SIZES[options.paper]), words("slip", earlier=earlier), 1)
    width = leaflet.column.width
    passages: list[Passage] = []
    for key, numbers in (("replace", replaced), ("remove", removed), ("add", added)):
        if numbers:
            cards = look.words("pieces")("cards", count=len(numbers))
            heading = Paragraphs(look, width, 12).heading(f"{words(key)}: {cards}")
            how = split_rows(look.lettering.paragraph(words(f"{key}_how"), 0, 0, width, _TEXT))
            first, *rest = _list_numbers(look, numbers, width)
            passages += [[*heading, *how, Row(2), first], *([row] for row in rest), [Row(5)]]
    pages = leaflet.pages(passages[:-1], gap=0)
    advice = "One side, on plain paper. It says which cards to take out of the box."
    return Document("slip", len(pages), pages.__getitem__, advice)


def _list_numbers(look: Look, numbers: Sequence[int], width: float) -> list[Row]:
    needed = _TICK_BOX + _GAP + look.lettering.width(f"{max(numbers):03}", _NUMBER) + 5
    columns = max(1, int(width // needed))
    rows = []
    for start in range(0, len(numbers), columns):
        items: list[Item] = []
        for column, number in enumerate(numbers[start : start + columns]):
            box = Box(column * width / columns, (_LINE - _TICK_BOX) / 2, _TICK_BOX, _TICK_BOX)
            items.append(Shape(rectangle(box, 0.6), stroke=Stroke(GREY, 0.25)))
            items.append(look.lettering.label(f"{number:03}", box.right + _GAP, _LINE / 2, _NUMBER))
        rows.append(Row(_LINE, items))
    return rows
