"""Where a drawing's items lie on the page."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from deckforge.layout.drawing import (
    IDENTITY,
    POINT,
    Box,
    Group,
    Item,
    Matrix,
    Picture,
    Shape,
    Symbol,
    Text,
)
from deckforge.typeset.outlines import Path, Point

_ASCENT, _DESCENT = 0.95, 0.25  # in ems, accents included


def move_point(point: Point, matrix: Matrix) -> Point:
    (x, y), (a, b, c, d, e, f) = point, matrix
    return a * x + c * y + e, b * x + d * y + f


def combine_matrices(inner: Matrix, outer: Matrix) -> Matrix:
    """The matrix of a group that stands inside another."""
    (a, b, c, d, e, f), (g, h, i, j, k, m) = inner, outer
    x, y = g * e + i * f + k, h * e + j * f + m
    return g * a + i * b, h * a + j * b, g * c + i * d, h * c + j * d, x, y


def move_box(box: Box, matrix: Matrix) -> Box:
    """The upright box around it, wherever the matrix takes it."""
    (x, y, width, height), (a, b, c, d, e, f) = box, matrix
    across, down = abs(a) * width + abs(c) * height, abs(b) * width + abs(d) * height
    x, y = x + width / 2, y + height / 2
    return Box(a * x + c * y + e - across / 2, b * x + d * y + f - down / 2, across, down)


def measure_text(text: Text) -> Box:
    em = text.size * POINT
    return Box(text.x, text.y - _ASCENT * em, text.line.width * em, (_ASCENT + _DESCENT) * em)


def walk(items: Iterable[Item], matrix: Matrix = IDENTITY) -> Iterator[tuple[Item, Matrix]]:
    """Every item at any depth, with the matrix that takes its own coordinates to the page."""
    for item in items:
        own = combine_matrices(item.matrix, matrix) if isinstance(item, Group) else matrix
        yield item, own
        if isinstance(item, Group | Symbol):
            yield from walk(item.items, own)


def measure_bounds(items: Iterable[Item], matrix: Matrix = IDENTITY) -> Box:
    """A box that holds all their ink. It can be a little large, as it holds control points."""
    return _enclose(list(_list_extremes(items, matrix)))


def _list_extremes(items: Iterable[Item], matrix: Matrix) -> Iterator[Point]:
    for item in items:
        if isinstance(item, Symbol):
            yield from (move_point(corner, matrix) for corner in _list_symbol_corners(item))
        elif isinstance(item, Group):
            own = combine_matrices(item.matrix, matrix)
            shown = [Shape(item.clip)] if item.clip else item.items
            yield from _list_extremes(shown, own)
        else:
            yield from (move_point(point, matrix) for point in _list_outline(item))


@lru_cache(maxsize=256)
def _list_symbol_corners(symbol: Symbol) -> list[Point]:
    return _list_corners(measure_bounds(symbol.items)) if symbol.items else []


def _list_outline(item: Shape | Text | Picture) -> list[Point]:
    if isinstance(item, Picture):
        return _list_corners(item.box)
    if isinstance(item, Text):
        return _list_corners(measure_text(item))
    points = _list_points(item.path)
    if item.stroke and points:
        return _list_corners(_enclose(points).inset(-item.stroke.width / 2))
    return points


def _list_points(path: Path) -> list[Point]:
    return [point for _, numbers in path for point in zip(numbers[::2], numbers[1::2], strict=True)]


def _list_corners(box: Box) -> list[Point]:
    return [(x, y) for x in (box.x, box.right) for y in (box.y, box.bottom)]


def _enclose(points: list[Point]) -> Box:
    xs, ys = zip(*points or [(0, 0)], strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
