"""Turns text into kerned glyphs with HarfBuzz."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from threading import local

import uharfbuzz as hb

from deckforge.model.raised_text import Script
from deckforge.typeset.fonts import Font, shrink_font

# Of raised and lowered text, as the bundled font has its own ² and ₂.
_SMALL = 0.62
_RISES = {"super": 0.32, "sub": -0.2}  # ems


class _ThreadsOwn(local):
    """Making a buffer for each word would cost as much as shaping it."""

    def __init__(self) -> None:
        self.buffer = hb.Buffer()
        self.buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES


_own = _ThreadsOwn()


@dataclass(slots=True, eq=False)
class Run:
    """Glyphs of one font, left to right. `width` is in ems, the rest in the font's units."""

    font: Font
    glyphs: Sequence[int]
    letters: Sequence[str]  # the text that each glyph stands for
    advances: Sequence[int]
    offsets: Sequence[tuple[int, int]] | None  # None when no glyph is shifted
    width: float
    level: int = 0  # of Unicode's bidirectional algorithm: odd levels read from right to left


def shape(
    text: str, font: Font, language: str, level: int = 0, before: str = "", after: str = ""
) -> Run:
    """`before` and `after` are the rest of the word, which Arabic letters join on to."""
    buffer = _own.buffer
    buffer.clear_contents()
    buffer.add_str(before + text + after, len(before), len(text))
    buffer.language = language
    buffer.direction = "rtl" if level % 2 else "ltr"
    buffer.guess_segment_properties()
    hb.shape(font.shaper, buffer)
    infos, positions = buffer.glyph_infos, buffer.glyph_positions or ()
    advances = [position.x_advance for position in positions]
    letters: Sequence[str] = text
    offsets = None
    if level or not text.isascii() or len(infos) != len(text):
        letters = _letters(text, [info.cluster - len(before) for info in infos], advances)
        if level % 2:  # readers turn the line round letter by letter, ligatures included
            letters = [spelled[::-1] for spelled in letters]
        shifts = [(position.x_offset, position.y_offset) for position in positions]
        offsets = shifts if any(map(any, shifts)) else None
    glyphs = [info.codepoint for info in infos]
    return Run(font, glyphs, letters, advances, offsets, sum(advances) / font.em, level)


def has_joined_letters(text: str) -> bool:
    """Arabic, and the scripts of India and South-East Asia."""
    return not text.isascii() and bool(re.search("[\u0600-\u109f\u1780-\u18af]", text))


def letterspaced(run: Run, ems: float) -> Run:
    """The run with extra room after each letter."""
    extra = round(ems * run.font.em)
    advances = [advance + extra if advance else 0 for advance in run.advances]
    width = sum(advances) / run.font.em
    return Run(run.font, run.glyphs, run.letters, advances, run.offsets, width, run.level)


def shift_run(run: Run, script: Script, letters: Sequence[str]) -> Run:
    """The run smaller, and raised or lowered. Its glyphs then stand for `letters`."""
    rise = _RISES[script] * run.font.em
    advances = [round(advance * _SMALL) for advance in run.advances]
    offsets = [
        (round(right * _SMALL), round(up * _SMALL + rise))
        for right, up in run.offsets or [(0, 0)] * len(advances)
    ]
    font = shrink_font(run.font, _SMALL)
    return Run(font, run.glyphs, letters, advances, offsets, sum(advances) / font.em, run.level)


def _letters(text: str, clusters: list[int], advances: Sequence[int]) -> list[str]:
    """A ligature stands for several letters. Of a letter's several glyphs, the widest has it."""
    unclaimed = {a: text[a:b] for a, b in pairwise([*sorted(set(clusters)), len(text)])}
    letters = [""] * len(clusters)
    for index in sorted(range(len(clusters)), key=advances.__getitem__, reverse=True):
        letters[index] = unclaimed.pop(clusters[index], "")
    return letters
