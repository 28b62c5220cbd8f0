"""Nets: flat panels that fold into a solid, a picture of that solid, and the page to cut them from.

An edge that two panels share is a fold.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from deckforge.layout.bounds import measure_bounds
from deckforge.layout.colors import BLACK, GREY, WHITE, choose_legible_color, measure_luminance, mix
from deckforge.layout.drawing import (
    Box,
    Drawing,
    Group,
    Item,
    Matrix,
    Shape,
    Size,
    Stroke,
    place_items,
)
from deckforge.layout.imposition import CAPTION_STRIP, draw_margin_note
from deckforge.layout.lettering import Type, fit_caption
from deckforge.layout.look import Look
from deckforge.layout.shapes import circle, join_paths, polygon, polyline, rectangle
from deckforge.model.printing import PRINTER_MARGIN
from deckforge.typeset.fonts import Weight
from deckforge.typeset.outlines import Path, Point

Edge = tuple[Point, Point]

TOP, RIGHT, BOTTOM, LEFT = range(4)  # a rectangle's edges
CUT = Stroke(BLACK, 0.3, rounded=True)
GLUE_COLOR = "#e4e4e4"
_ONTO_TABS = 1.5  # of colour: a fold on the very edge of it would look like a solid line


class Panel(NamedTuple):
    """`outline` runs clockwise. `art` has its origin at the top left of the panel's box."""

    name: str
    outline: Sequence[Point]
    color: str = WHITE
    art: Sequence[Item] = ()
    glued: bool = False

    @property
    def box(self) -> Box:
        return measure_bounds([Shape(polygon(self.outline))])

    @property
    def edges(self) -> list[Edge]:
        # Rounded, so that two panels agree on the corners that they share.
        corners = [(round(x, 4), round(y, 4)) for x, y in self.outline]
        return list(zip(corners, [*corners[1:], corners[0]], strict=True))

    @property
    def painted(self) -> Item:
        shape = polygon(self.outline)
        art = place_items(self.art, self.box.x, self.box.y)
        return Group([Shape(shape, self.color), art], clip=shape, name=self.name)


def choose_fold_stroke(color: str) -> Stroke:
    """Plain enough to score along, and faint enough to stay on the finished piece."""
    return Stroke(mix(color, choose_legible_color(color), 0.75), 0.25, dash=(1.6, 1.2))


def build_wall(name: str, box: Box) -> Panel:
    corners = (box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)
    return Panel(name, corners)


def build_flap(name: str, hinge: Edge, depth: float, taper: float) -> Panel:
    """It stands out from another panel's edge, and each of its sides leans in by `taper`."""
    start, end = hinge
    length = math.dist(start, end)
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    tips = [
        (start[0] + along * dx + depth * dy, start[1] + along * dy - depth * dx)
        for along in (taper, length - taper)
    ]
    return Panel(name, (end, start, *tips))


def build_glue_tab(hinge: Edge, depth: float, taper: float) -> Panel:
    return build_flap("tab", hinge, depth, taper)._replace(color=GLUE_COLOR, glued=True)


@dataclass(frozen=True)
class Net:
    panels: Sequence[Panel]

    @cached_property
    def box(self) -> Box:
        return measure_bounds([Shape(polygon(panel.outline)) for panel in self.panels])

    @cached_property
    def folds(self) -> Path:
        return join_paths(map(polyline, self._hinges))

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
        spills = self._draw_spills(shown, bleed) if bleed else []
        return [*tabs, *spills, *(panel.painted for panel in shown)]

    def with_lines(self) -> list[Item]:
        folds = [
            Shape(polyline(edge), stroke=choose_fold_stroke(on))
            for edge, on in self._hinges.items()
        ]
        return [
            Group(self.artwork(_ONTO_TABS), clip=self.cut),
            Group(folds, name="fold"),
            Group([Shape(self.cut, stroke=CUT)], name="cut"),
        ]

    def _draw_spills(self, panels: Sequence[Panel], bleed: float) -> list[Item]:
        """Round each panel, and then along its open edges, where a neighbour's must not show."""
        shared = {edge[::-1] for panel in panels for edge in panel.edges}
        around: list[Item] = []
        along: list[Item] = []
        for panel in panels:
            stroke = Stroke(panel.color, 2 * bleed)
            edges = join_paths(polyline(edge) for edge in panel.edges if edge not in shared)
            around.append(Shape(polygon(panel.outline), stroke=stroke._replace(rounded=True)))
            along.append(Shape(edges, stroke=stroke))
        return around + along

    @cached_property
    def _edges(self) -> dict[Edge, Panel]:
        return {edge: panel for panel in self.panels for edge in panel.edges}

    @cached_property
    def _hinges(self) -> dict[Edge, str]:
        """Each fold once, with the darker of the colours that meet there."""
        return {
            edge: min(panel.color, other.color, key=measure_luminance)
            for edge, panel in self._edges.items()
            if (other := self._edges.get(edge[::-1])) and edge[0] < edge[1]
        }


# Where a millimetre along the front, along the right side and straight down lands on the page.
ACROSS, AWAY, DOWN = (0.92, 0.17), (0.5, -0.36), (0.0, 0.95)


def draw_cuboid(front: Panel, side: Panel, top: Panel) -> list[Item]:
    """Seen from the right and above, with the front's top left corner at the origin."""
    width, depth = front.box.width, side.box.width
    return [
        project_panel(top, (*ACROSS, -AWAY[0], -AWAY[1], *scale_vector(AWAY, depth))),
        project_panel(side, (*AWAY, *DOWN, *scale_vector(ACROSS, width))),
        project_panel(front, (*ACROSS, *DOWN, 0, 0)),
    ]


def scale_vector(direction: Point, distance: float) -> Point:
    return direction[0] * distance, direction[1] * distance


def project_panel(panel: Panel, matrix: Matrix) -> Item:
    """The panel with its box's top left corner as the origin, and its edges catching the light."""
    color = panel.color
    edge = Stroke(
        mix(color, BLACK if measure_luminance(color) > 0.6 else WHITE, 0.4), 0.3, rounded=True
    )
    items = [panel.painted, Shape(polygon(panel.outline), stroke=edge)]
    return Group([place_items(items, -panel.box.x, -panel.box.y)], matrix)


_INSET = PRINTER_MARGIN + 1
_HEADING_HEIGHT = 7
_BETWEEN_NETS = 9
_ABOVE_PICTURE = 25
_SMALL = Type(7.5)


@dataclass(frozen=True)
class Worksheet:
    """A page of nets to cut out, with a heading, a key to its lines, numbered steps and a ruler."""

    look: Look
    paper: Size
    steps: Sequence[str]

    @cached_property
    def area(self) -> Box:
        """What is left for the nets."""
        top = self._steps[1] + 2
        bottom = self.paper.height - _INSET - CAPTION_STRIP
        return Box(_INSET, top, self.paper.width - 2 * _INSET, bottom - top)

    def holds(self, net: Net) -> bool:
        return net.box.width <= self.area.width and net.box.height <= self.area.height

    def page(self, heading: str, nets: Sequence[Net], picture: Sequence[Item] = ()) -> Drawing:
        """The nets stand in a row, above the `picture` of what they become."""
        look, (middle, level) = self.look, self.area.centre
        view = measure_bounds(picture)
        level -= (view.height + _ABOVE_PICTURE) / 2 if picture else 0
        pitch = nets[0].box.width + _BETWEEN_NETS
        cutouts = [
            _place_centred(
                net.with_lines(), net.box, middle + (index - (len(nets) - 1) / 2) * pitch, level
            )
            for index, net in enumerate(nets)
        ]
        below = level + (nets[0].box.height + view.height) / 2 + _ABOVE_PICTURE
        room = Box(_INSET + 4, _INSET, self.paper.width / 2, _HEADING_HEIGHT - 1)
        room = room._replace(x=self._mirror(room.x, room.width))
        kind = Type(14, look.palette.on_paper, Weight.BLACK)
        notes = [
            *fit_caption(look.lettering, heading, room, kind),
            *self._draw_key(room.centre[1]),
            *self._steps[0],
            _place_centred(picture, view, middle, below),
            draw_margin_note(look, look.setup.title, self.paper),
        ]
        return Drawing(self.paper, [*cutouts, Group(notes, name="note")])

    def _draw_key(self, y: float) -> list[Item]:
        line = polyline([(0, 0), (7.2, 0)])
        samples = {
            "glue": Shape(rectangle(Box(0, -1.5, 7.2, 3)), GLUE_COLOR, Stroke(GREY)),
            "fold": Shape(line, stroke=choose_fold_stroke(WHITE)),
            "cut": Shape(line, stroke=CUT),
        }
        items: list[Item] = []
        x = self.paper.width - _INSET
        for key, sample in samples.items():
            word = self.look.words("pieces")(key)
            width = self.look.lettering.width(word, _SMALL)
            x -= width + 13
            label = self.look.lettering.label(word, self._mirror(x + 8.7, width), y, _SMALL)
            items += [place_items([sample], self._mirror(x, 7.2), y), label]
        return items

    @cached_property
    def _steps(self) -> tuple[list[Item], float]:
        """Side by side; and how far down they reach."""
        lettering, color = self.look.lettering, self.look.palette.on_paper
        top = bottom = float(_INSET + _HEADING_HEIGHT)
        width = (self.paper.width - 2 * _INSET - 4) / len(self.steps)
        items: list[Item] = []
        for index, step in enumerate(self.steps):
            x, y = _INSET + 6 + index * width, top + 2.2
            left, x = self._mirror(x + 3.5, width - 9.5), self._mirror(x, 0)
            block = lettering.paragraph(step, left, top, width - 9.5, _SMALL)
            number = lettering.label(str(index + 1), x, y, Type(7.5, WHITE, Weight.BOLD, "centre"))
            items += [Shape(circle(x, y, 2), color), number, *block.lines]
            bottom = max(bottom, top + block.height)
        return items, bottom

    def _mirror(self, x: float, width: float) -> float:
        """Only if the steps read from the right: untranslated, they are English in any deck."""
        is_turned = self.look.typesetter.reads_right_to_left(self.steps[0])
        return self.paper.width - x - width if is_turned else x


def _place_centred(items: Sequence[Item], box: Box, x: float, y: float) -> Item:
    return place_items(items, x - box.centre[0], y - box.centre[1])
