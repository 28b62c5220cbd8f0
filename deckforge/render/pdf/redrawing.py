"""Redraws glyphs as TrueType, so that CFF, variable and thickened fonts all embed in one way."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

from deckforge.typeset.fonts import Font

_TOLERANCE = 0.001  # ems between a cubic curve and the quadratic ones that replace it


def redrawn(font: Font, glyphs: Sequence[int]) -> tuple[bytes, dict[int, int]]:
    """The new font, and each glyph's number in it."""
    names = {glyph: f"g{glyph}" for glyph in sorted(set(glyphs))}
    outlines = {name: _outline(font, glyph) for glyph, name in names.items()}
    builder = FontBuilder(font.em)
    builder.updateHead(created=0, modified=0)  # the same bytes on every run
    builder.setupGlyphOrder(list(outlines))
    builder.setupGlyf(outlines)
    builder.setupHorizontalMetrics(
        {
            name: (font.shaper.get_glyph_h_advance(glyph), getattr(outlines[name], "xMin", 0))
            for glyph, name in names.items()
        }
    )
    builder.setupHorizontalHeader()
    builder.save(program := BytesIO())
    return program.getvalue(), {glyph: number for number, glyph in enumerate(names)}


def _outline(font: Font, glyph: int) -> Any:
    pen = TTGlyphPen()
    font.shaper.draw_glyph_with_pen(glyph, Cu2QuPen(pen, _TOLERANCE * font.em))
    return pen.glyph()
