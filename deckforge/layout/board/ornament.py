"""The decoration that both boards share: rays, lamps, arrows, the frame and the title."""

import math
from collections.abc import Iterable

from deckforge.layout.board.art import BoardArt
from deckforge.layout.colors import BLACK, mixed
from deckforge.layout.drawing import Box, Group, Item, Shape, Size, Stroke, placed
from deckforge.layout.shapes import circle, polar, polyline, rectangle, wedge
from deckforge.typeset.outlines import Path, Point

_RAYS = 36
_HALOS = 24


def joined(paths: Iterable[Path]) -> Path:
    return tuple(segment for path in paths for segment in path)


def sunburst(art: BoardArt, centre: Point, reach: float, within: Path) -> list[Item]:
    """Rays that fade outward. Rings of flat colour stand in for a gradient, which presses lack."""
    if art.saves_ink:
        return []
    step = 360 / _RAYS
    items: list[Item] = []
    for halo in range(_HALOS):
        radius, light = reach * (1 - halo / _HALOS), (halo / _HALOS) ** 1.4
        rays = (
            wedge(*centre, radius, (ray - 0.25) * step, (ray + 0.25) * step) for ray in range(_RAYS)
        )
        items.append(Shape(circle(*centre, radius), art.glow(0.3 * light)))
        items.append(Shape(joined(rays), art.glow(0.04 + 0.48 * light)))
    return [Group(items, clip=within)]


def frame(art: BoardArt, size: Size) -> Item:
    return Shape(rectangle(Box(0, 0, *size).inset(5.5), 6), stroke=Stroke(art.trim, 0.8))


def lamps(places: Iterable[Point], radius: float, color: str) -> Item:
    return Shape(joined(circle(x, y, radius) for x, y in places), color)


def around(radius: float, count: int) -> list[Point]:
    return [polar(0, 0, radius, 360 * index / count) for index in range(count)]


def along(start: Point, end: Point, pitch: float) -> list[Point]:
    """Evenly spaced about `pitch` apart, both ends included."""
    steps = round(math.dist(start, end) / pitch)
    (x, y), (far_x, far_y) = start, end
    return [(x + (far_x - x) * n / steps, y + (far_y - y) * n / steps) for n in range(steps + 1)]


def heading_from(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def chevron(x: float, y: float, size: float, turn: float, color: str) -> Item:
    """Unturned, it points right."""
    path = polyline([(-size / 4, -size / 2), (size / 4, 0), (-size / 4, size / 2)])
    return placed([Shape(path, stroke=Stroke(color, size * 0.3, rounded=True))], x, y, turn=turn)


def arrow_stud(art: BoardArt, x: float, y: float, radius: float, turn: float) -> Item:
    """An arrow on a disc, to lie across the edge between two spaces."""
    disc = Shape(circle(x, y, radius), art.ground, Stroke(art.trim, 0.4))
    return Group([disc, chevron(x, y, radius * 0.85, turn, art.on_ground)])


def title(art: BoardArt, box: Box, size: float, color: str, background: str) -> list[Item]:
    """The game's name, raised from its background by a shadow."""
    text = art.look.setup.title
    face = art.heading(text, box, size, color)
    if art.saves_ink:
        return face
    shadow = art.heading(text, box, size, mixed(background, BLACK, 0.45))
    return [placed(shadow, 0.5, 0.7), *face]
