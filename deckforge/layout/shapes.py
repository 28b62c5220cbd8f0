"""Common shapes and their geometry. Angles are degrees clockwise from three o'clock."""

import math
from collections.abc import Iterable

from deckforge.layout.drawing import Box, Group, Item, Shape, Stroke, place_items
from deckforge.typeset.outlines import Path, Point, Segment

CLOSE: Segment = ("Z", ())
_ROUND = 0.5523  # how far a quarter circle's control points reach


def join_paths(paths: Iterable[Path]) -> Path:
    return tuple(segment for path in paths for segment in path)


def polyline(points: Iterable[Point]) -> Path:
    return tuple(("L" if index else "M", point) for index, point in enumerate(points))


def polygon(points: Iterable[Point]) -> Path:
    return (*polyline(points), CLOSE)


def rectangle(box: Box, radius: float | tuple[float, float, float, float] = 0) -> Path:
    """Four radii go clockwise from the top left corner."""
    radii = radius if isinstance(radius, tuple) else (radius,) * 4
    corners = ((box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom))
    headings = ((0, -1), (1, 0), (0, 1), (-1, 0))  # on arriving at each corner
    path: list[Segment] = []
    for (x, y), (dx, dy), r in zip(corners, headings, radii, strict=True):
        path.append(("L" if path else "M", (x - dx * r, y - dy * r)))
        if r:
            k = r * (1 - _ROUND)
            path.append(
                ("C", (x - dx * k, y - dy * k, x - dy * k, y + dx * k, x - dy * r, y + dx * r))
            )
    return (*path, CLOSE)


def circle(x: float, y: float, radius: float) -> Path:
    return (*arc(x, y, radius, 0, 360), CLOSE)


def polar(x: float, y: float, radius: float, angle: float) -> Point:
    return x + radius * math.cos(math.radians(angle)), y + radius * math.sin(math.radians(angle))


def arc(x: float, y: float, radius: float, start: float, end: float) -> Path:
    steps = max(1, math.ceil(abs(end - start) / 90))
    sweep = (end - start) / steps
    reach = radius * 4 / 3 * math.tan(math.radians(sweep) / 4)
    path: list[Segment] = [("M", polar(x, y, radius, start))]
    for step in range(steps):
        first, last = start + step * sweep, start + (step + 1) * sweep
        a, b = polar(x, y, radius, first), polar(x, y, radius, last)
        path.append(("C", (*polar(*a, reach, first + 90), *polar(*b, reach, last - 90), *b)))
    return tuple(path)


def wedge(x: float, y: float, radius: float, start: float, end: float) -> Path:
    return (*arc(x, y, radius, start, end), ("L", (x, y)), CLOSE)


def star(x: float, y: float, radius: float, points: int = 5, inner: float = 0.382) -> Path:
    """One point is up. `inner` is the notches' share of the radius."""
    return polygon(
        polar(x, y, radius * (inner if corner % 2 else 1), corner * 180 / points - 90)
        for corner in range(2 * points)
    )


def space_around(radius: float, count: int) -> list[Point]:
    return [polar(0, 0, radius, 360 * index / count) for index in range(count)]


def space_along(start: Point, end: Point, pitch: float) -> list[Point]:
    """Evenly spaced about `pitch` apart, both ends included."""
    steps = round(math.dist(start, end) / pitch)
    (x, y), (far_x, far_y) = start, end
    return [(x + (far_x - x) * n / steps, y + (far_y - y) * n / steps) for n in range(steps + 1)]


def measure_angle(start: Point, end: Point) -> float:
    """The direction in which `end` lies, seen from `start`."""
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def mirror(items: list[Item], x: float, y: float) -> list[Item]:
    """The items to the right of the point, and their mirror image to its left."""
    return [Group(items, (side, 0, 0, 1, x, y)) for side in (1, -1)]


def draw_chevron(x: float, y: float, size: float, turn: float, color: str) -> Item:
    """An arrowhead. Unturned, it points right."""
    path = polyline([(-size / 4, -size / 2), (size / 4, 0), (-size / 4, size / 2)])
    return place_items(
        [Shape(path, stroke=Stroke(color, size * 0.3, rounded=True))], x, y, turn=turn
    )
