"""The board as a picture."""

from collections.abc import Iterator, Sequence

from deckforge.layout.board.drawing import board_drawing
from deckforge.layout.drawing import POINT, Box, Group, Item, Shape, Symbol, Text, placed
from deckforge.layout.look import Look
from deckforge.layout.pieces.columns import Row
from deckforge.layout.shapes import rectangle
from deckforge.typeset.outlines import Segment, glyph_outline

_CORNER = 9  # at the board's own size


def board_picture(look: Look, width: float, tallest: float) -> Row:
    board = board_drawing(look)
    scale = min(width / board.size.width, tallest / board.size.height)
    picture = Group(_outlined(board.items), clip=rectangle(Box(0, 0, *board.size), _CORNER))
    left = (width - board.size.width * scale) / 2
    return Row(board.size.height * scale, [placed([picture], left, 0, scale=scale, name="board")])


def _outlined(items: Sequence[Item]) -> list[Item]:
    """Its lettering is now part of a picture: too small to be type, and noise in a search."""
    shapes: list[Item] = []
    for item in items:
        if isinstance(item, Text):
            shapes.append(Shape(tuple(_glyphs(item)), item.color))
        elif isinstance(item, Group):
            shapes.append(item._replace(items=_outlined(item.items)))
        elif isinstance(item, Symbol):
            shapes += _outlined(item.items)
        else:
            shapes.append(item)
    return shapes


def _glyphs(text: Text) -> Iterator[Segment]:
    x, em = text.x, text.size * POINT
    for run in text.line.runs:
        unit = em / run.font.em
        offsets = run.offsets or [(0, 0)] * len(run.glyphs)
        for glyph, advance, (right, up) in zip(run.glyphs, run.advances, offsets, strict=True):
            origin = x + right * unit, text.y - up * unit
            for verb, numbers in glyph_outline(run.font, glyph):
                yield verb, tuple(origin[axis % 2] + n * em for axis, n in enumerate(numbers))
            x += advance * unit
