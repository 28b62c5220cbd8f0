"""Finds the text that can be printed over its background.

Black text that overprints shows no white rim when the plates shift. But its ink adds to the ink
beneath, so near a heavy colour it knocks out instead.
"""

from collections.abc import Callable, Iterator, Sequence

from deckforge.layout.bounds import bounds, walk, within
from deckforge.layout.drawing import (
    IDENTITY,
    Box,
    Group,
    Item,
    Matrix,
    Picture,
    Shape,
    Symbol,
    Text,
)
from deckforge.layout.shapes import rectangle

_CLEARANCE = 0.1  # mm

Area = tuple[Shape, Matrix]


class Overprint:
    """`is_heavy` says whether black over a colour would pass the ink limit."""

    def __init__(self, is_heavy: Callable[[str], bool]) -> None:
        self._is_heavy = is_heavy
        self._symbols: dict[Symbol, list[Area]] = {}

    def clear_texts(self, items: Sequence[Item]) -> set[int]:
        """By `id`. Text in a Symbol is left out: it is stored once for every background."""
        heavy: list[Box] = []
        seen, blocked = set(), set()
        for item, matrix in _outside_symbols(items, IDENTITY):
            if isinstance(item, Text):
                seen.add(id(item))
                box = bounds([item], matrix).inset(-_CLEARANCE)
                if any(box.meets(other) for other in heavy):
                    blocked.add(id(item))
            heavy += [bounds([area], within(own, matrix)) for area, own in self._heavy_areas(item)]
        return seen - blocked

    def _heavy_areas(self, item: Item) -> list[Area]:
        if not isinstance(item, Symbol):
            return [(_frame(item), IDENTITY)] if self._weighs(item) else []
        if item not in self._symbols:
            self._symbols[item] = [
                (_frame(inner), matrix) for inner, matrix in walk(item.items) if self._weighs(inner)
            ]
        return self._symbols[item]

    def _weighs(self, item: Item) -> bool:
        if isinstance(item, Shape):
            colors = (item.fill, item.stroke.color if item.stroke else None)
            return any(map(self._is_heavy, filter(None, colors)))
        return self._is_heavy(item.color) if isinstance(item, Text) else isinstance(item, Picture)


def _frame(item: Item) -> Shape:
    return Shape(rectangle(bounds([item])))


def _outside_symbols(items: Sequence[Item], matrix: Matrix) -> Iterator[tuple[Item, Matrix]]:
    for item in items:
        if isinstance(item, Group):
            yield from _outside_symbols(item.items, within(item.matrix, matrix))
        else:
            yield item, matrix
