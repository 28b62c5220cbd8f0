"""Turns text into kerned glyphs with HarfBuzz."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import itemgetter
from threading import local

import uharfbuzz as hb

from deckforge.model.raised_text import Script
from deckforge.typeset.fonts import Font, shrink_font

# Of raised and lowered text, as the bundled font has its own ² and ₂.
_SMALL = 0.62
_RISES = {"super": 0.32, "sub": -0.2}  # ems
# Ligatures, what raises or lowers text, an accent that kerning skips, and all but plain ASCII.
_NOT_BY_PAIRS = re.compile("f[il]|#&|[{^`]|[^ -~]")
_END = "\0"


class _ThreadsOwn(local):
    """Making a buffer for each word would cost as much as shaping it."""

    def __init__(self) -> None:
        self.buffer = hb.Buffer()
        self.buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES


_own = _ThreadsOwn()


Glyph = tuple[int, str, int]  # its number in the font, the text that it stands for, its advance
_ADVANCE = itemgetter(2)


@dataclass(slots=True, eq=False)
class Run:
    """Glyphs of one font, left to right. `width` is in ems, the rest in the font's units."""

    font: Font
    placed: Sequence[Glyph]
    offsets: Sequence[tuple[int, int]] | None  # None when no glyph is shifted
    width: float
    level: int = 0  # of Unicode's bidirectional algorithm: odd levels read from right to left

    @property
    def glyphs(self) -> list[int]:
        return [glyph for glyph, _, _ in self.placed]

    @property
    def letters(self) -> list[str]:
        return [letters for _, letters, _ in self.placed]

    @property
    def advances(self) -> list[int]:
        return list(map(_ADVANCE, self.placed))


def shape(
    text: str, font: Font, language: str, level: int = 0, before: str = "", after: str = ""
) -> Run:
    """`before` and `after` are the rest of the word, which Arabic letters join on to."""
    buffer = _shape_in_buffer(text, font, language, level, before, after)
    infos, positions = buffer.glyph_infos, buffer.glyph_positions or ()
    advances = [position.x_advance for position in positions]
    letters: Sequence[str] = text
    offsets = None
    if level or not text.isascii() or len(infos) != len(text):
        letters = _assign_letters(text, [info.cluster - len(before) for info in infos], advances)
        if level % 2:  # readers turn the line round letter by letter, ligatures included
            letters = [spelled[::-1] for spelled in letters]
        shifts = [(position.x_offset, position.y_offset) for position in positions]
        offsets = shifts if any(map(any, shifts)) else None
    placed = tuple(zip([info.codepoint for info in infos], letters, advances, strict=True))
    return Run(font, placed, offsets, sum(advances) / font.em, level)


def _shape_in_buffer(
    text: str, font: Font, language: str, level: int = 0, before: str = "", after: str = ""
) -> hb.Buffer:
    buffer = _own.buffer
    buffer.clear_contents()
    buffer.add_str(before + text + after, len(before), len(text))
    buffer.language = language
    buffer.direction = "rtl" if level % 2 else "ltr"
    buffer.guess_segment_properties()
    hb.shape(font.shaper, buffer)
    return buffer


class KernedPairs:
    """Shapes plain words from their pairs of letters, each of which HarfBuzz shapes once.

    400 cards have 13,500 different words, but 3,500 pairs: this takes a third of the time, and
    saves a tenth of their print. It is only for the bundled font, where the next letter alone
    decides a glyph and its advance, except in the words that it declines.
    """

    def __init__(self, font: Font, language: str) -> None:
        self._font, self._language = font, language
        self._pairs: dict[str, dict[str, Glyph]] = defaultdict(dict)  # by a letter and the next
        self._glyphs: dict[Glyph, Glyph] = {}  # one of each, which is quicker to look up later

    def shape(self, text: str) -> tuple[list[Glyph], float] | None:
        """Its glyphs, and its width in ems. None if it is declined."""
        placed, width, pairs = [], 0, self._pairs
        for letter, following in pairwise(text + _END):
            glyph = pairs[letter].get(following) or self._add(letter, following)
            if not glyph:
                return None
            placed.append(glyph)
            width += glyph[2]
        return placed, width / self._font.em

    def _add(self, letter: str, following: str) -> Glyph | None:
        text = (letter + following).removesuffix(_END)
        if _NOT_BY_PAIRS.search(text):
            return None
        buffer = _shape_in_buffer(text, self._font, self._language)
        glyph = buffer.glyph_infos[0].codepoint, letter, buffer.glyph_positions[0].x_advance
        glyph = self._pairs[letter][following] = self._glyphs.setdefault(glyph, glyph)
        return glyph


def has_joined_letters(text: str) -> bool:
    """Arabic, and the scripts of India and South-East Asia."""
    return not text.isascii() and bool(re.search("[\u0600-\u109f\u1780-\u18af]", text))


def letterspace_run(run: Run, ems: float) -> Run:
    """The run with extra room after each letter."""
    extra = round(ems * run.font.em)
    placed = [(glyph, letters, step + extra if step else 0) for glyph, letters, step in run.placed]
    return Run(run.font, placed, run.offsets, sum(map(_ADVANCE, placed)) / run.font.em, run.level)


def shift_run(run: Run, script: Script, letters: Sequence[str]) -> Run:
    """The run smaller, and raised or lowered. Its glyphs then stand for `letters`."""
    rise = _RISES[script] * run.font.em
    advances = [round(advance * _SMALL) for advance in run.advances]
    offsets = [
        (round(right * _SMALL), round(up * _SMALL + rise))
        for right, up in run.offsets or [(0, 0)] * len(advances)
    ]
    font = shrink_font(run.font, _SMALL)
    placed = list(zip(run.glyphs, letters, advances, strict=True))
    return Run(font, placed, offsets, sum(advances) / font.em, run.level)


def _assign_letters(text: str, clusters: list[int], advances: Sequence[int]) -> list[str]:
    """A ligature stands for several letters. Of a letter's several glyphs, the widest has it."""
    unclaimed = {a: text[a:b] for a, b in pairwise([*sorted(set(clusters)), len(text)])}
    letters = [""] * len(clusters)
    for index in sorted(range(len(clusters)), key=advances.__getitem__, reverse=True):
        letters[index] = unclaimed.pop(clusters[index], "")
    return letters
