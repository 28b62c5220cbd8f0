"""Sets a text in a box at the largest size that fits."""

from collections.abc import Iterator

from deckforge.layout.drawing import POINT, Box, Text
from deckforge.layout.lettering import Lettering, Type

LEAST_TYPE = 6
_SMALLER = 0.95
_WHOLE_WORDS = 8.5  # above this size, smaller type looks better than a hyphen
_ANCHOR = {"left": 0, "centre": 0.5, "right": 1}


def fitted(lettering: Lettering, text: str, box: Box, kind: Type) -> list[Text] | None:
    """Centred from top to bottom. None if it would need type that is too small to read."""
    text = " ".join(text.split())
    words = lettering.typesetter.words(text, kind.weight)
    widest = max((word.width for word in words), default=0) * POINT
    for size in _sizes(kind.size):
        attempt = kind._replace(size=size)
        if size * POINT * kind.leading > box.height:
            continue
        if lettering.width(text, attempt) <= box.width:
            x = box.x + _ANCHOR[kind.align] * box.width
            return [lettering.label(text, x, box.centre[1], attempt)]
        if widest * size > box.width and size > _WHOLE_WORDS:
            continue
        lines, height = lettering.paragraph(text, box.x, box.y, box.width, attempt)
        if height <= box.height and all(line.size == size for line in lines):
            rest = box._replace(y=box.y + (box.height - height) / 2, height=height)
            return _balanced(lettering, text, rest, attempt, widest * size)
    return None


def _balanced(lettering: Lettering, text: str, box: Box, kind: Type, widest: float) -> list[Text]:
    """In the narrowest measure that needs no more lines, so that they come out even."""
    best = lettering.paragraph(text, box.x, box.y, box.width, kind)
    width = box.width
    while (width := width * _SMALLER) > widest:
        x = box.x + _ANCHOR[kind.align] * (box.width - width)
        block = lettering.paragraph(text, x, box.y, width, kind)
        if len(block.lines) > len(best.lines):
            break
        best = block
    return best.lines


def _sizes(largest: float) -> Iterator[float]:
    while largest > LEAST_TYPE:
        yield round(largest, 1)
        largest *= _SMALLER
    yield LEAST_TYPE
