"""tokens.pdf"""

from functools import cache

from deckforge.layout.document import Document, Kit
from deckforge.layout.drawing import Group, Item, Shape, Side, Size, Symbol, placed
from deckforge.layout.pieces.nets import CUT
from deckforge.layout.shapes import circle
from deckforge.layout.sheets.grid import Cutting
from deckforge.layout.sheets.imposition import Imposition
from deckforge.layout.tokens.faces import DIAMETER, PER_CATEGORY, token_face

_BLEED = 2.5
_FRONT_BLEED = 1  # the cut follows the front's own line, so only the back can drift
_GAP = 2 * _BLEED + 0.5


def documents(kit: Kit) -> list[Document]:
    categories, radius = kit.look.setup.categories, DIAMETER / 2
    cut = Group([Shape(circle(0, 0, radius), stroke=CUT._replace(width=0.2))], name="cut")

    @cache
    def face(category: int, side: Side) -> Symbol:
        bleed = _FRONT_BLEED if side == "front" else _BLEED
        return Symbol(token_face(kit.look, categories[category], side, bleed))

    def draw(index: int, side: Side) -> list[Item]:
        art = face(index // PER_CATEGORY, side)
        return [placed([art, cut] if side == "front" else [art], radius, radius)]

    cutting = Cutting(Size(DIAMETER, DIAMETER), _BLEED, Size(_GAP, _GAP))
    count = PER_CATEGORY * len(categories)
    sheets = Imposition("tokens", count, draw, cutting, kit.look, kit.options, straight_cuts=False)
    return sheets.documents()
