"""The ornaments of the board, the box, the pieces and the leaflets. Cards have their own module.

Components draw none of these themselves: they ask `look.decoration`. So a subclass, named there,
changes the ornaments of the whole game at once.
"""

import math
from collections.abc import Iterable

from deckforge.layout.colors import BLACK, WHITE, legible_on, mixed
from deckforge.layout.drawing import Box, Group, Item, Shape, Size, Stroke, Symbol, placed
from deckforge.layout.emblems import logo
from deckforge.layout.look import Look
from deckforge.layout.shapes import (
    arc,
    circle,
    draw_chevron,
    joined,
    points_around,
    polar,
    rectangle,
    star,
    wedge,
)
from deckforge.typeset.outlines import Path, Point

_SUNBURST_RAYS = 36
_SUNBURST_RINGS = 32
_PIECE_RAYS = 18
_MEDAL_LAMPS = 24


class Decoration:
    """A fairground's ornaments: rays, rows of lamps, rosettes and laurels."""

    def __init__(self, look: Look) -> None:
        self.look, self.palette = look, look.palette

    def draw_sunburst(self, centre: Point, reach: float, within: Path) -> list[Item]:
        """Rays on the ground that fade outward, in rings of flat colour: presses lack gradients."""
        if self.palette.saves_ink:
            return []
        step = 360 / _SUNBURST_RAYS
        items: list[Item] = []
        for ring in range(_SUNBURST_RINGS):
            radius, light = reach * (1 - ring / _SUNBURST_RINGS), (ring / _SUNBURST_RINGS) ** 1.4
            rays = (
                wedge(*centre, radius, (ray - 0.25) * step, (ray + 0.25) * step)
                for ray in range(_SUNBURST_RAYS)
            )
            items.append(Shape(circle(*centre, radius), self.palette.glow(0.62 * light)))
            items.append(Shape(joined(rays), self.palette.glow(0.08 + 0.9 * light)))
        return [Group(items, clip=within)]

    def draw_glow(self, box: Box, centre: Point) -> list[Item]:
        """The background of a banner or of the box's front: the board's sunburst, in a box."""
        return self.draw_sunburst(centre, max(box.width, box.height), rectangle(box))

    def draw_rays(self, box: Box, centre: Point, color: str) -> list[Item]:
        """The background of a small piece of this colour: a token, a pawn or a face of the die."""
        if self.palette.saves_ink:
            return []
        reach, step = box.width + box.height, 360 / _PIECE_RAYS
        starts = [(ray - 0.25) * step - 90 for ray in range(_PIECE_RAYS)]
        path = joined(wedge(*centre, reach, at, at + step / 2) for at in starts)
        strength = 0.06 if color == self.look.ground else 0.13
        return [Group([Shape(path, mixed(color, WHITE, strength))], clip=rectangle(box))]

    def draw_space_rays(self, centre: Point, color: str) -> list[Item]:
        """The background of a board's space of this colour. The caller clips it to the space."""
        return [
            Shape(wedge(*centre, 40, angle - 7.5, angle + 7.5), mixed(color, WHITE, 0.11))
            for angle in range(0, 360, 30)
        ]

    def draw_stripe(self, box: Box) -> list[Item]:
        """The categories' colours side by side. Each runs to the end, so that no gap can show."""
        categories = self.look.setup.categories
        step = box.width / len(categories)
        return [
            Shape(rectangle(box._replace(x=box.x + n * step, width=box.width - n * step)), c.color)
            for n, c in enumerate(categories)
        ]

    def draw_medal(self, x: float, y: float, diameter: float) -> list[Item]:
        """The logo on a disc of the accent, in a ring of lamps; a user's picture as it is."""
        look, palette, game = self.look, self.palette, self.look.setup.game
        if game.logo_picture:
            return [logo(game, x, y, diameter, palette.title)]
        disc, rim = palette.surface(look.accent), Stroke(look.accent, diameter * 0.015)
        places = points_around(diameter * 0.44, _MEDAL_LAMPS)
        return [
            Shape(circle(x, y, diameter / 2), palette.ground, rim),
            placed([self.draw_lamps(places, diameter * 0.022, look.accent)], x, y),
            Shape(circle(x, y, diameter * 0.38), disc),
            logo(game, x, y, diameter * 0.44, legible_on(disc, look.ground)),
        ]

    def draw_frame(self, size: Size) -> Item:
        """The line around a board."""
        outline = rectangle(Box(0, 0, *size).inset(5.5), 6)
        return Shape(outline, stroke=Stroke(self.palette.trim, 0.8))

    def draw_lamps(self, places: Iterable[Point], radius: float, color: str) -> Item:
        """A row of dots that edges a sign."""
        return Shape(joined(circle(x, y, radius) for x, y in places), color)

    def draw_rosette(self, radius: float, points: int) -> list[Item]:
        """The edge of a board's goal: pleats around a ring of lamps, which take its outer 6 mm."""
        palette, pleats = self.palette, star(0, 0, radius + 4.5, points, radius / (radius + 4.5))
        light = palette.lamp if palette.saves_ink else palette.on_ground
        return [
            palette.area(pleats, mixed(palette.trim, BLACK, 0.22), palette.trim),
            palette.area(circle(0, 0, radius), palette.trim),
            Shape(circle(0, 0, radius - 1.2), palette.shade(0.3)),
            self.draw_lamps(points_around(radius - 3.7, points), 1.2, light),
        ]

    def draw_laurel(self, length: float, bend: float, leaf: float, color: str) -> Symbol:
        """A branch that grows to the right and curls upward by `bend` degrees."""
        radius = length / math.radians(bend)
        pairs = round(length / leaf * 1.7)
        blade = (
            ("M", (0, 0)),
            ("C", (0.25, -0.26, 0.7, -0.2, 1, 0)),
            ("C", (0.7, 0.2, 0.25, 0.26, 0, 0)),
        )
        stem = arc(0, -radius, radius, 90, 90 - bend)
        items: list[Item] = [Shape(stem, stroke=Stroke(color, 0.5))]
        for pair in range(pairs + 1):
            angle, size = bend * pair / pairs, leaf * (1 - 0.45 * pair / pairs)
            x, y = polar(0, -radius, radius, 90 - angle)
            for spread in (-36, 36) if pair < pairs else (0,):
                items.append(placed([Shape(blade, color)], x, y, turn=spread - angle, scale=size))
        return Symbol(items)

    def draw_arrow_stud(self, x: float, y: float, radius: float, turn: float) -> Item:
        """An arrow on a disc, to lie across the edge between two spaces."""
        palette = self.palette
        disc = Shape(circle(x, y, radius), palette.ground, Stroke(palette.trim, 0.4))
        return Group([disc, draw_chevron(x, y, radius * 0.85, turn, palette.on_ground)])
