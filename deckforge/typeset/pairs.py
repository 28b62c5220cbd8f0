"""Shapes plain words from their pairs of letters, in a third of HarfBuzz's time.

A deck has 15,000 different words but only 2,000 pairs. HarfBuzz shapes each pair once. That is
exact for ASCII in the bundled font, where no rule looks further than the next letter: a test
compares the two. Ligatures, other letters and other fonts go to HarfBuzz whole.
"""

from functools import cache

from deckforge.typeset.fonts import Font, bundled_family
from deckforge.typeset.shaping import Run, shape

_NOT_PLAIN = -1


class PairShaper:
    def __init__(self, font: Font, language: str) -> None:
        self.font, self._language = font, language
        self._is_bundled = font.path in bundled_family().values()
        self._glyph = cache(self._new_glyph)
        self._advance = cache(self._new_advance)

    def shape(self, text: str) -> Run:
        if self._is_bundled and text.isascii() and text.isprintable():
            advances = tuple(map(self._advance, text, [*text[1:], ""]))
            if _NOT_PLAIN not in advances:
                glyphs = tuple(map(self._glyph, text))
                return Run(self.font, glyphs, text, advances, None, sum(advances) / self.font.em)
        return shape(text, self.font, self._language)

    def _new_glyph(self, letter: str) -> int:
        return shape(letter, self.font, self._language).glyphs[0]

    def _new_advance(self, letter: str, following: str) -> int:
        run = shape(letter + following, self.font, self._language)
        is_plain = tuple(run.glyphs) == tuple(map(self._glyph, letter + following))
        return run.advances[0] if is_plain else _NOT_PLAIN
