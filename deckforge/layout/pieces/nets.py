"""A net: flat panels that fold into a solid. An edge that two panels share is a fold."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from deckforge.layout.bounds import bounds
from deckforge.layout.colors import BLACK, WHITE, legible_on, luminance, mixed
from deckforge.layout.drawing import Box, Group, Item, Shape, Stroke, placed
from deckforge.layout.shapes import joined, polygon, polyline
from deckforge.typeset.outlines import Path, Point

Edge = tuple[Point, Point]

TOP, RIGHT, BOTTOM, LEFT = range(4)  # a rectangle's edges
CUT = Stroke(BLACK, 0.3, rounded=True)
GLUE_COLOR = "#e4e4e4"


class Panel(NamedTuple):
    """`outline` runs clockwise. `art` has its origin at the top left of the panel's box."""

    name: str
    outline: Sequence[Point]
    color: str = WHITE
    art: Sequence[Item] = ()
    glued: bool = False

    @property
    def box(self) -> Box:
        return bounds([Shape(polygon(self.outline))])

    @property
    def edges(self) -> list[Edge]:
        # Rounded, so that two panels agree on the corners that they share.
        corners = [(round(x, 4), round(y, 4)) for x, y in self.outline]
        return list(zip(corners, [*corners[1:], corners[0]], strict=True))

    @property
    def painted(self) -> Item:
        shape = polygon(self.outline)
        art = placed(self.art, self.box.x, self.box.y)
        return Group([Shape(shape, self.color), art], clip=shape, name=self.name)


def fold_on(color: str) -> Stroke:
    """Plain enough to score along, and faint enough to stay on the finished piece."""
    return Stroke(mixed(color, legible_on(color), 0.6), 0.22, dash=(1.6, 1.2))


def wall(name: str, box: Box) -> Panel:
    corners = (box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)
    return Panel(name, corners)


def flap(name: str, hinge: Edge, depth: float, taper: float) -> Panel:
    """It stands out from another panel's edge, and each of its sides leans in by `taper`."""
    start, end = hinge
    length = math.dist(start, end)
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    tips = [
        (start[0] + along * dx + depth * dy, start[1] + along * dy - depth * dx)
        for along in (taper, length - taper)
    ]
    return Panel(name, (end, start, *tips))


def glue_tab(hinge: Edge, depth: float, taper: float) -> Panel:
    return flap("tab", hinge, depth, taper)._replace(color=GLUE_COLOR, glued=True)


@dataclass(frozen=True)
class Net:
    panels: Sequence[Panel]

    @cached_property
    def box(self) -> Box:
        return bounds([Shape(polygon(panel.outline)) for panel in self.panels])

    @cached_property
    def folds(self) -> Path:
        return joined(map(polyline, self._hinges))

    @cached_property
    def cut(self) -> Path:
        """One closed line, as a cutting machine wants it."""
        onward = {start: end for start, end in self._edges if (end, start) not in self._edges}
        corners = [min(onward)]
        while (corner := onward.pop(corners[-1])) != corners[0]:
            corners.append(corner)
        return polygon(corners)

    def artwork(self, bleed: float = 0) -> list[Item]:
        """Without lines. The colours run `bleed` past the cut, and as far on to the glue tabs."""
        tabs = [panel.painted for panel in self.panels if panel.glued]
        shown = [panel for panel in self.panels if not panel.glued]
        spills = [
            Shape(polygon(panel.outline), stroke=Stroke(panel.color, 2 * bleed, rounded=True))
            for panel in shown
            if bleed
        ]
        return [*tabs, *spills, *(panel.painted for panel in shown)]

    def with_lines(self) -> list[Item]:
        folds = [Shape(polyline(edge), stroke=fold_on(on)) for edge, on in self._hinges.items()]
        return [
            *self.artwork(),
            Group(folds, name="fold"),
            Group([Shape(self.cut, stroke=CUT)], name="cut"),
        ]

    @cached_property
    def _edges(self) -> dict[Edge, Panel]:
        return {edge: panel for panel in self.panels for edge in panel.edges}

    @cached_property
    def _hinges(self) -> dict[Edge, str]:
        """Each fold once, with the darker of the colours that meet there."""
        return {
            edge: min(panel.color, other.color, key=luminance)
            for edge, panel in self._edges.items()
            if (other := self._edges.get(edge[::-1])) and edge[0] < edge[1]
        }
