"""Shapes plain words from their pairs of letters, in a third of HarfBuzz's time.

A deck has 15,000 different words but only 2,000 pairs. HarfBuzz shapes each pair once. That is
exact for ASCII in the bundled font, where no rule looks further than the next letter: a test
compares the two. Ligatures, other letters and other fonts go to HarfBuzz whole.
"""

from itertools import zip_longest

from deckforge.typeset.fonts import Font, bundled_family
from deckforge.typeset.memo import memo
from deckforge.typeset.shaping import Run, shape

_NOT_PLAIN = -(2**29)  # so that the width of any word with it is negative


class PairShaper:
    def __init__(self, font: Font, language: str) -> None:
        self.font, self._language = font, language
        self._is_bundled = font.path in bundled_family().values()
        self._glyph = memo(self._new_glyph)
        self._advance = memo(self._new_advance)

    def shape(self, text: str) -> Run:
        if self._is_bundled and text.isascii() and text.isprintable():
            advances = tuple(map(self._advance, zip_longest(text, text[1:], fillvalue="")))
            if (width := sum(advances)) >= 0:
                glyphs = tuple(map(self._glyph, text))
                return Run(self.font, glyphs, text, advances, None, width / self.font.em)
        return shape(text, self.font, self._language)

    def _new_glyph(self, letter: str) -> int:
        return shape(letter, self.font, self._language).glyphs[0]

    def _new_advance(self, pair: tuple[str, str]) -> int:
        letters = "".join(pair)
        run = shape(letters, self.font, self._language)
        is_plain = run.glyphs == tuple(map(self._glyph, letters))
        return run.advances[0] if is_plain else _NOT_PLAIN
