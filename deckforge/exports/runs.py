"""A question cut into runs of one style, for formats that can show emphasis."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from deckforge.model.deck import Emphasis
from deckforge.model.text import Span


class Run(NamedTuple):
    text: str
    bold: bool
    italic: bool


def runs(text: str, emphasis: Sequence[Span | Emphasis]) -> Iterator[Run]:
    edges = {min(edge, len(text)) for span in emphasis for edge in (span.start, span.end)}
    for start, end in pairwise(sorted(edges | {0, len(text)})):
        over = [span for span in emphasis if span.start <= start < span.end]
        yield Run(text[start:end], any(s.bold for s in over), any(s.italic for s in over))
