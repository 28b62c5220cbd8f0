"""The decoration that both boards share: rays, lamps, laurels, arrows and the frame."""

import math
from collections.abc import Iterable

from deckforge.layout.board.art import BoardArt
from deckforge.layout.colors import BLACK, mixed
from deckforge.layout.drawing import Box, Group, Item, Shape, Size, Stroke, Symbol, placed
from deckforge.layout.shapes import arc, circle, joined, polar, polyline, rectangle, star, wedge
from deckforge.typeset.outlines import Path, Point

_RAYS = 36
_HALOS = 32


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
        items.append(Shape(circle(*centre, radius), art.glow(0.62 * light)))
        items.append(Shape(joined(rays), art.glow(0.08 + 0.9 * light)))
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


def rosette(art: BoardArt, radius: float, points: int) -> list[Item]:
    """A prize's pleated edge around a ring of lamps. The lamps take its outer 6 mm."""
    pleats = star(0, 0, radius + 4.5, points, radius / (radius + 4.5))
    return [
        art.area(pleats, mixed(art.trim, BLACK, 0.22), art.trim),
        art.area(circle(0, 0, radius), art.trim),
        Shape(circle(0, 0, radius - 1.2), art.shade(0.3)),
        lamps(around(radius - 3.7, points), 1.2, art.lamp if art.saves_ink else art.on_ground),
    ]


def laurel(length: float, bend: float, leaf: float, color: str) -> Symbol:
    """A branch that grows to the right and curls upward by `bend` degrees."""
    radius = length / math.radians(bend)
    pairs = round(length / leaf * 1.7)
    blade = (
        ("M", (0, 0)),
        ("C", (0.25, -0.26, 0.7, -0.2, 1, 0)),
        ("C", (0.7, 0.2, 0.25, 0.26, 0, 0)),
    )
    items: list[Item] = [Shape(arc(0, -radius, radius, 90, 90 - bend), stroke=Stroke(color, 0.5))]
    for pair in range(pairs + 1):
        angle, size = bend * pair / pairs, leaf * (1 - 0.45 * pair / pairs)
        x, y = polar(0, -radius, radius, 90 - angle)
        for spread in (-36, 36) if pair < pairs else (0,):
            items.append(placed([Shape(blade, color)], x, y, turn=spread - angle, scale=size))
    return Symbol(items)


def mirrored(items: list[Item], x: float, y: float) -> list[Item]:
    """The items to the right of the point, and their mirror image to its left."""
    return [Group(items, (side, 0, 0, 1, x, y)) for side in (1, -1)]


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
