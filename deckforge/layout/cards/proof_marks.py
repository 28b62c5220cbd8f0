"""What only a draft shows: its stamp, its faults, and text too long for any real card."""

from dataclasses import replace
from functools import lru_cache

from deckforge.layout.cards.design import CardDesign
from deckforge.layout.cards.fitting import FittedFace
from deckforge.layout.colors import tint
from deckforge.layout.drawing import Box, Item, Shape, Stroke, Symbol, placed
from deckforge.layout.lettering import Type
from deckforge.layout.shapes import rectangle
from deckforge.typeset.fonts import Weight

_RED = "#e2001a"
_TINIEST_TYPE = 0.5


def fault_mark(design: CardDesign, top: float, height: float) -> Item:
    left = design.bands.x + design.tab_width
    box = design.facing(Box(left, top, design.bands.right - left, height).inset(0.2))
    return Shape(rectangle(box, 0.6), tint(_RED, 0.14), Stroke(_RED, 0.45))


@lru_cache(maxsize=4)
def draft_stamp(design: CardDesign) -> Symbol:
    kind = Type(52 * design.scale, tint(_RED, 0.27), Weight.BLACK, "centre", tracking=0.05)
    word = design.look.words("cards")("draft")
    label = design.look.lettering.label(word, 0, 0, kind, design.text.width * 0.85)
    return Symbol([placed([label], *design.facing(design.text).centre, turn=-18)])


def shrunk_to_fit(face: FittedFace) -> FittedFace:
    """The whole text, below the smallest type if it must be, so that its author can see it."""
    while face.size > _TINIEST_TYPE and not face.fits():
        face = replace(face, size=face.size * 0.93)
    return face
