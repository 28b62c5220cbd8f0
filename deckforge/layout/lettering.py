"""Labels and paragraphs for any component. Sizes are in points, places in millimetres."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from deckforge.layout.colors import BLACK
from deckforge.layout.drawing import POINT, Text
from deckforge.model.text import Span
from deckforge.typeset.fonts import Weight
from deckforge.typeset.lines import (
    LEADING,
    Line,
    hyphenator,
    leading_for,
    line_of,
    width_of,
    without_runt,
    wrap,
)
from deckforge.typeset.shaping import has_joined_letters, letterspaced
from deckforge.typeset.typesetter import Typesetter

Align = Literal["left", "centre", "right"]

MIDDLE = 0.345  # ems from the baseline up to the middle of a capital
_SHIFT = {"left": 0, "centre": 0.5, "right": 1}


class Type(NamedTuple):
    """How a piece of text is set. `tracking` adds ems between letters."""

    size: float
    color: str = BLACK
    weight: Weight = Weight.REGULAR
    align: Align = "left"
    tracking: float = 0
    leading: float = LEADING


class Block(NamedTuple):
    lines: list[Text]
    height: float


class Lettering:
    def __init__(self, typesetter: Typesetter) -> None:
        self.typesetter = typesetter
        self._line = lru_cache(maxsize=256)(self._new_line)

    def width(self, text: str, kind: Type) -> float:
        return self._line(text, kind.weight, kind.tracking).width * kind.size * POINT

    def label(self, text: str, x: float, y: float, kind: Type, room: float | None = None) -> Text:
        """One line, aligned on x with its capitals centred on y, shrunk if need be to `room`."""
        line = self._line(text, kind.weight, kind.tracking)
        size = kind.size
        if room is not None and line.width * size * POINT > room:
            size = room / (line.width * POINT)
        em = size * POINT
        left = x - _SHIFT[kind.align] * line.width * em
        return Text(left, y + MIDDLE * em, line, size, kind.color)

    def paragraph(
        self, text: str, x: float, y: float, width: float, kind: Type, emphasis: Sequence[Span] = ()
    ) -> Block:
        """Wrapped in the column whose top left is (x, y). Nothing sticks out of the column."""
        em = kind.size * POINT
        words = self.typesetter.words(text, kind.weight, emphasis)
        too_wide = any(word.width * em > width for word in words)
        split = hyphenator(self.typesetter, width / em) if too_wide else None
        wrapped = wrap(words, width / em, split)
        shift, leading = _SHIFT[kind.align], leading_for(text, kind.leading)
        if self.typesetter.reads_right_to_left(text):
            shift = 1 - shift
        lines = []
        for index, row in enumerate(without_runt(wrapped, width / em)):
            size = min(kind.size, width / POINT / (width_of(row) or 1e-9))
            left = x + shift * (width - width_of(row) * size * POINT)
            baseline = y + ((index + 0.5) * leading + MIDDLE) * em
            lines.append(Text(left, baseline, line_of(row), size, kind.color))
        return Block(lines, len(lines) * leading * em)

    def _new_line(self, text: str, weight: Weight, tracking: float) -> Line:
        line = line_of(self.typesetter.words(" ".join(text.split()), weight))
        if not tracking or has_joined_letters(text):
            return line
        runs = [letterspaced(run, tracking) for run in line.runs]
        return Line(runs, sum(run.width for run in runs) - tracking)
