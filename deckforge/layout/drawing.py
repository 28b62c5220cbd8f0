"""What layout makes and render paints. Millimetres from the top left, y running down."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from deckforge.typeset.lines import Line
from deckforge.typeset.outlines import Path

POINT = 25.4 / 72
HAIRLINE = 0.5 * POINT  # the thinnest rule that every printer holds

Side = Literal["front", "back"]

# (a, b, c, d, e, f) takes (x, y) to (ax + cy + e, bx + dy + f), as in PDF and SVG.
Matrix = tuple[float, float, float, float, float, float]
IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)


class Size(NamedTuple):
    width: float
    height: float


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, by: float) -> Box:
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def inset_sides(self, by: float) -> Box:
        return self._replace(x=self.x + by, width=self.width - 2 * by)

    def rows(self, top: float, bottom: float) -> Box:
        """The part between two shares of its height."""
        return self._replace(y=self.y + top * self.height, height=(bottom - top) * self.height)

    def meets(self, other: Box) -> bool:
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom


class Stroke(NamedTuple):
    color: str
    width: float = HAIRLINE
    dash: tuple[float, ...] = ()
    rounded: bool = False  # its ends and corners
    spot: str | None = None  # on a press, the name of its own plate: a die line is not printed


class Shape(NamedTuple):
    """Colours are #rrggbb and opaque: presses take no transparency."""

    path: Path
    fill: str | None = None
    stroke: Stroke | None = None


class Text(NamedTuple):
    """One line, starting at x on the baseline y. `size` is in points."""

    x: float
    y: float
    line: Line
    size: float
    color: str


class Picture(NamedTuple):
    """A PNG or JPEG, stretched over the box."""

    content: bytes
    box: Box


class Group(NamedTuple):
    """`clip` is in the items' own coordinates. `name` lets a page or a test find the group."""

    items: Sequence[Item]
    matrix: Matrix = IDENTITY
    clip: Path | None = None
    name: str | None = None


@dataclass(frozen=True, eq=False)
class Symbol:
    """Art that repeats: a file stores the same Symbol object once, however often it is placed."""

    items: Sequence[Item]


Item = Shape | Text | Picture | Group | Symbol


class Drawing(NamedTuple):
    """A page. `trim` is where it is cut; `bleed` is where its art ends, if marks lie beyond."""

    size: Size
    items: Sequence[Item]
    trim: Box | None = None
    bleed: Box | None = None


def place_items(
    items: Sequence[Item],
    x: float,
    y: float,
    *,
    turn: float = 0,
    scale: float = 1,
    name: str | None = None,
) -> Group:
    """The items with their origin at (x, y), turned clockwise about it by `turn` degrees."""
    if not turn:
        return Group(items, (scale, 0, 0, scale, x, y), None, name)
    cos, sin = scale * math.cos(math.radians(turn)), scale * math.sin(math.radians(turn))
    return Group(items, (cos, sin, -sin, cos, x, y), None, name)
