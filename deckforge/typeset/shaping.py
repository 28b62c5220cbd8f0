"""Turns text into kerned glyphs with HarfBuzz."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import attrgetter

import uharfbuzz as hb

from deckforge.typeset.fonts import Font

_GLYPH = attrgetter("codepoint")
_ADVANCE = attrgetter("x_advance")
_OFFSET = attrgetter("x_offset", "y_offset")


@dataclass(slots=True, eq=False)
class Run:
    """Glyphs of one font, left to right. `width` is in ems, the rest in the font's units."""

    font: Font
    glyphs: Sequence[int]
    letters: Sequence[str]  # the text that each glyph stands for
    advances: Sequence[int]
    offsets: Sequence[tuple[int, int]] | None  # None when no glyph is shifted
    width: float


def shape(text: str, font: Font, language: str) -> Run:
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.language = language
    buffer.guess_segment_properties()
    buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    hb.shape(font.shaper, buffer)
    infos, positions = buffer.glyph_infos, buffer.glyph_positions or ()
    advances = tuple(map(_ADVANCE, positions))
    letters: Sequence[str] = text
    offsets = None
    if not text.isascii() or len(infos) != len(text):
        letters = _letters(text, [info.cluster for info in infos])
        shifts = tuple(map(_OFFSET, positions))
        offsets = shifts if any(map(any, shifts)) else None
    return Run(font, tuple(map(_GLYPH, infos)), letters, advances, offsets, sum(advances) / font.em)


def letterspaced(run: Run, ems: float) -> Run:
    extra = round(ems * run.font.em)
    advances = [advance + extra if advance else 0 for advance in run.advances]
    return replace(run, advances=advances, width=sum(advances) / run.font.em)


def _letters(text: str, clusters: list[int]) -> list[str]:
    """A ligature stands for several letters; of a letter's several glyphs, the first has it."""
    unclaimed = {a: text[a:b] for a, b in pairwise([*sorted(set(clusters)), len(text)])}
    return [unclaimed.pop(cluster, "") for cluster in clusters]
