"""The game's art, laid out as the simulator's templates want it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from deckforge.layout.cards.faces import face_items
from deckforge.layout.cards.fitting import FittedCard
from deckforge.layout.die.faces import EDGE, die_faces
from deckforge.layout.document import Document
from deckforge.layout.drawing import Box, Drawing, Group, Item, Shape, Side, Size, placed
from deckforge.layout.look import Look
from deckforge.layout.pieces.livery import Livery
from deckforge.layout.shapes import rectangle
from deckforge.layout.tokens.faces import DIAMETER, token_face
from deckforge.model.deck import Category
from deckforge.render.pdf.writer import document_as_pdf
from deckforge.render.pdfium import pages_as_png

COLUMNS, ROWS = 10, 7
# The last slot is what others see of a card in a hand. The back would show them the answers.
CARDS_PER_SHEET = COLUMNS * ROWS - 1
LARGEST = 4096  # pixels a side
_SHARPEST = 300 / 25.4  # pixels a millimetre
_DIE_CELLS = ((0, 2), (0, 1), (1, 2), (1, 1), (2, 1), (2, 2))  # of faces 1 to 6, in a 3 × 3 grid


class Grid(NamedTuple):
    columns: int
    rows: int


def grid_for(cards: int) -> Grid:
    """Fewer slots leave more pixels for each. The simulator wants at least two each way."""
    columns = min(COLUMNS, max(2, math.ceil(math.sqrt((cards + 1) * COLUMNS / ROWS))))
    return Grid(columns, max(2, math.ceil((cards + 1) / columns)))


def card_sheet(cards: Sequence[FittedCard], side: Side) -> bytes:
    """The simulator's cards stand upright, so a landscape card lies on its side."""
    design, grid = cards[0].front.design, grid_for(len(cards))
    size, look = design.size, design.look
    upright = Size(*sorted(size))
    scale = min(
        LARGEST // grid.columns / upright.width, LARGEST // grid.rows / upright.height, _SHARPEST
    )
    cell = Size(*(math.floor(length * scale) / scale for length in upright))  # of whole pixels

    def slot(index: int, art: Sequence[Item]) -> Item:
        row, column = divmod(index, grid.columns)
        face = Group(art, clip=rectangle(Box(0, 0, *size)))
        centred = placed([face], -size.width / 2, -size.height / 2)
        x, y = (column + 0.5) * cell.width, (row + 0.5) * cell.height
        return placed([centred], x, y, turn=0 if upright == size else 270)

    items = [slot(index, face_items(card, side)) for index, card in enumerate(cards)]
    items.append(slot(grid.columns * grid.rows - 1, _hidden(look, Box(0, 0, *size))))
    sheet = Size(grid.columns * cell.width, grid.rows * cell.height)
    return picture(Drawing(sheet, items), look, max(sheet) * scale)


def die_picture(look: Look) -> bytes:
    items: list[Item] = [Shape(rectangle(Box(0, 0, 3 * EDGE, 3 * EDGE)), Livery(look).ground)]
    for face, (column, row) in zip(die_faces(look), _DIE_CELLS, strict=True):
        items.append(placed([face.painted], column * EDGE, row * EDGE))
    return picture(Drawing(Size(3 * EDGE, 3 * EDGE), items), look, 1536)


def token_picture(look: Look, category: Category, side: Side) -> bytes:
    face = placed(token_face(look, category, side, bleed=DIAMETER / 4), DIAMETER / 2, DIAMETER / 2)
    return picture(Drawing(Size(DIAMETER, DIAMETER), [face]), look, 512)


def picture(drawing: Drawing, look: Look, pixels: float) -> bytes:
    """`pixels` is the length of its longer side."""
    pdf = document_as_pdf(Document("picture", 1, lambda _: drawing, ""), look.setup)
    (png,) = pages_as_png(pdf, pixels / max(drawing.size) * 25.4)
    return png


def _hidden(look: Look, box: Box) -> list[Item]:
    livery = Livery(look)
    medal = livery.medal(*box.centre, min(box.width, box.height) * 0.6)
    return [Shape(rectangle(box), livery.ground), *livery.glow(box, box.centre), *medal]
