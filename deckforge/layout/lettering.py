"""Labels, paragraphs and captions for any component. Sizes are in points, places in millimetres."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from deckforge.layout.colors import BLACK
from deckforge.layout.drawing import POINT, Box, Group, Item, Shape, Symbol, Text
from deckforge.model.text import Span
from deckforge.typeset.fonts import Weight
from deckforge.typeset.lines import (
    LEADING,
    Line,
    Splitter,
    add_letterspacing,
    avoid_runt,
    choose_leading,
    make_hyphenator,
    measure_words,
    wrap,
)
from deckforge.typeset.outlines import Segment, trace_glyph
from deckforge.typeset.shaping import has_joined_letters
from deckforge.typeset.typesetter import Typesetter

Align = Literal["left", "centre", "right"]

MIDDLE = 0.345  # ems from the baseline up to the middle of a capital
_SHIFT = {"left": 0, "centre": 0.5, "right": 1}
_FROM_THE_RIGHT: dict[Align, Align] = {"left": "right", "centre": "centre", "right": "left"}

SMALLEST_TYPE = 6
_SMALLER = 0.95
_WHOLE_WORDS = 8.5  # above this size, smaller type looks better than a hyphen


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
        size, width = kind.size, line.width
        if room is not None and width * size * POINT > room:
            size = room / (width * POINT)
        em = size * POINT
        left = x - _SHIFT[kind.align] * width * em
        return Text(left, y + MIDDLE * em, line, size, kind.color)

    def paragraph(
        self, text: str, x: float, y: float, width: float, kind: Type, emphasis: Sequence[Span] = ()
    ) -> Block:
        """Wrapped in the column whose top left is (x, y). Nothing sticks out of the column."""
        em = kind.size * POINT
        words = self.typesetter.words(text, kind.weight, emphasis)
        too_wide = any(word.width * em > width for word in words)
        wrapped = wrap(words, width / em, self._split_wider_than(width / em) if too_wide else None)
        shift, leading = _SHIFT[kind.align], choose_leading(text, kind.leading)
        if self.typesetter.reads_right_to_left(text):
            shift = 1 - shift
        lines = []
        for index, row in enumerate(avoid_runt(wrapped, width / em)):
            size = min(kind.size, width / POINT / (measure_words(row) or 1e-9))
            left = x + shift * (width - measure_words(row) * size * POINT)
            baseline = y + ((index + 0.5) * leading + MIDDLE) * em
            lines.append(Text(left, baseline, Line(row), size, kind.color))
        return Block(lines, len(lines) * leading * em)

    def _split_wider_than(self, measure: float) -> Splitter:
        """A word that a line can hold stays whole."""
        split = make_hyphenator(self.typesetter, measure)
        return lambda word, room: split(word, room) if word.width > measure else None

    def _new_line(self, text: str, weight: Weight, tracking: float) -> Line:
        words = self.typesetter.words(" ".join(text.split()), weight)
        if tracking and not has_joined_letters(text):
            words = [add_letterspacing(word, tracking) for word in words]
        return Line(words)


def fit_text(lettering: Lettering, text: str, box: Box, kind: Type) -> list[Text] | None:
    """Centred from top to bottom. None if it would need type that is too small to read."""
    text = " ".join(text.split())
    words = lettering.typesetter.words(text, kind.weight)
    align = (
        _FROM_THE_RIGHT[kind.align]
        if lettering.typesetter.reads_right_to_left(text)
        else kind.align
    )
    widest = max((word.width for word in words), default=0) * POINT
    for size in _list_sizes(kind.size):
        attempt = kind._replace(size=size)
        if size * POINT * kind.leading > box.height:
            continue
        if lettering.width(text, attempt) <= box.width:
            x = box.x + _SHIFT[align] * box.width
            return [lettering.label(text, x, box.centre[1], attempt._replace(align=align))]
        if widest * size > box.width and size > _WHOLE_WORDS:
            continue
        lines, height = lettering.paragraph(text, box.x, box.y, box.width, attempt)
        if height <= box.height and all(line.size == size for line in lines):
            rest = box._replace(y=box.y + (box.height - height) / 2, height=height)
            return _balance_lines(lettering, text, rest, attempt, widest * size, _SHIFT[align])
    return None


def _balance_lines(
    lettering: Lettering, text: str, box: Box, kind: Type, widest: float, shift: float
) -> list[Text]:
    """In the narrowest measure that needs no more lines, so that they come out even."""
    best = lettering.paragraph(text, box.x, box.y, box.width, kind)
    width = box.width
    while (width := width * _SMALLER) > widest:
        x = box.x + shift * (box.width - width)
        block = lettering.paragraph(text, x, box.y, width, kind)
        if len(block.lines) > len(best.lines):
            break
        best = block
    return best.lines


def _list_sizes(largest: float) -> Iterator[float]:
    while largest > SMALLEST_TYPE:
        yield round(largest, 1)
        largest *= _SMALLER
    yield SMALLEST_TYPE


def fit_caption(lettering: Lettering, text: str, box: Box, kind: Type) -> list[Item]:
    """The whole text, as large as fits up to `kind.size`, or nothing."""
    return list(fit_text(lettering, text, box, kind) or ())


def outline_text(items: Sequence[Item]) -> list[Item]:
    """With their lettering as shapes: in a small picture it is not meant to be read or found."""
    shapes: list[Item] = []
    for item in items:
        if isinstance(item, Text):
            shapes.append(Shape(tuple(_trace_glyphs(item)), item.color))
        elif isinstance(item, Group):
            shapes.append(item._replace(items=outline_text(item.items)))
        elif isinstance(item, Symbol):
            shapes.append(_outline_symbol(item))
        else:
            shapes.append(item)
    return shapes


@lru_cache(maxsize=64)
def _outline_symbol(symbol: Symbol) -> Symbol:
    return Symbol(outline_text(symbol.items))


def _trace_glyphs(text: Text) -> Iterator[Segment]:
    em = text.size * POINT
    for font, glyph, right, up in text.line.place_glyphs():
        origin = text.x + right * em, text.y - up * em
        for verb, numbers in trace_glyph(font, glyph):
            yield verb, tuple(origin[axis % 2] + n * em for axis, n in enumerate(numbers))
