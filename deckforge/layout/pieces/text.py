"""Captions that a piece can do without, and lettering that is only part of a picture."""

from collections.abc import Iterator, Sequence

from deckforge.layout.board.captions import fitted
from deckforge.layout.drawing import POINT, Box, Group, Item, Shape, Symbol, Text
from deckforge.layout.lettering import Lettering, Type
from deckforge.typeset.outlines import Segment, glyph_outline

SMALLEST_TYPE = 6


def caption(lettering: Lettering, text: str, box: Box, kind: Type) -> list[Item]:
    """The whole text, as large as fits up to `kind.size`, or nothing."""
    return list(fitted(lettering, text, box, kind) or ())


def outlined(items: Sequence[Item]) -> list[Item]:
    """With their lettering as shapes: in a small picture it is not meant to be read or found."""
    shapes: list[Item] = []
    for item in items:
        if isinstance(item, Text):
            shapes.append(Shape(tuple(_glyphs(item)), item.color))
        elif isinstance(item, Group):
            shapes.append(item._replace(items=outlined(item.items)))
        elif isinstance(item, Symbol):
            shapes += outlined(item.items)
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
