"""Headings and paragraphs at one type size. In a phrase, *stars* make words bold."""

import re
from dataclasses import dataclass

from deckforge.layout.colors import GREY
from deckforge.layout.drawing import POINT, Box, Shape
from deckforge.layout.emblems import icon
from deckforge.layout.lettering import Block, Type
from deckforge.layout.look import Look
from deckforge.layout.pieces.columns import Passage, Row, rows_of
from deckforge.layout.pieces.livery import Livery
from deckforge.layout.pieces.text import SMALLEST_TYPE
from deckforge.layout.rules.script import RIGHT, WRONG
from deckforge.layout.shapes import rectangle
from deckforge.model.text import Span
from deckforge.typeset.fonts import Weight

_STARRED = re.compile(r"\*([^*]+)\*")
_VERDICT_COLORS = {RIGHT: "#23803f", WRONG: "#c92a2a"}
_LEADING = 1.25


@dataclass(frozen=True)
class Prose:
    look: Look
    width: float
    size: float

    @property
    def em(self) -> float:
        return self.size * POINT

    def heading(self, text: str) -> Passage:
        lettering, em = self.look.lettering, self.em
        kind = Type(self.size * 1.2, Livery(self.look).on_paper, Weight.BLACK)
        block = lettering.paragraph(self.look.capitals(text), 0, 0, self.width, kind)
        underline = Shape(rectangle(Box(0, 0, self.width, 0.13 * em)), self.look.accent)
        return [Row(0.55 * em), *rows_of(block), Row(0.6 * em, [underline])]

    def lead(self, phrase: str) -> Passage:
        kind = Type(self.size * 1.25, Livery(self.look).on_paper, leading=_LEADING)
        return [*rows_of(self._starred(phrase, 0, kind)), Row(0.4 * self.em)]

    def rule(self, phrase: str, mark: str) -> Passage:
        color, em = _VERDICT_COLORS.get(mark, Livery(self.look).on_paper), self.em
        bullet = icon(mark, 0.6 * em, _LEADING * em / 2, 1.05 * em, color)
        block = self._starred(phrase, 1.9 * em, Type(self.size, leading=_LEADING))
        return rows_of(block, beside=[bullet])

    def small_print(self, text: str) -> Passage:
        """The text is the user's, so its stars are only stars."""
        kind = Type(max(SMALLEST_TYPE, self.size * 0.8), GREY)
        block = self.look.lettering.paragraph(text, 0, 0, self.width, kind)
        return [Row(0.4 * self.em), *rows_of(block)]

    def _starred(self, phrase: str, indent: float, kind: Type) -> Block:
        bold = [
            Span(match.start() - 2 * earlier, match.end() - 2 * earlier - 2, bold=True)
            for earlier, match in enumerate(_STARRED.finditer(phrase))
        ]
        text = _STARRED.sub(r"\1", phrase)
        return self.look.lettering.paragraph(text, indent, 0, self.width - indent, kind, bold)
