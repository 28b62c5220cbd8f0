"""For a museum or a publisher: ivory, fine lines and arches, with spaced serif capitals."""

import math
from collections.abc import Sequence

from deckforge.layout.colors import WHITE, measure_contrast, mix, tint
from deckforge.layout.drawing import (
    HAIRLINE,
    Box,
    Group,
    Item,
    Shape,
    Side,
    Size,
    Stroke,
    place_items,
)
from deckforge.layout.emblems import choose_icon_color, draw_icon, draw_logo, is_flag
from deckforge.layout.lettering import Type
from deckforge.layout.shapes import (
    CLOSE,
    arc,
    circle,
    draw_chevron,
    join_paths,
    mirror,
    polar,
    polygon,
    polyline,
    rectangle,
    space_around,
    wedge,
)
from deckforge.layout.themes.theme import Band, Poster, Sign, Theme
from deckforge.model.deck import Category
from deckforge.typeset.fonts import Weight
from deckforge.typeset.outlines import Path, Point

_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII")


class Elegant(Theme):
    tracking = 0.14
    type_scale = 1.14
    number_weight = Weight.REGULAR  # the title font's 1 is a small I
    rounding = 0
    tints_bands = False

    @property
    def divider(self) -> Stroke:
        return Stroke(self._gilt)

    def draw_medal(self, x: float, y: float, diameter: float) -> list[Item]:
        """An engraved seal."""
        palette, radius = self.palette, diameter / 2
        line = Stroke(palette.trim, max(HAIRLINE, diameter / 110))
        beads = join_paths(circle(*at, radius / 45) for at in space_around(radius * 0.88, 40))
        return [
            Shape(circle(x, y, radius), palette.ground, line),
            place_items([Shape(beads, palette.trim)], x, y),
            Shape(circle(x, y, radius * 0.76), stroke=line),
            draw_logo(self.look.setup.game, x, y, diameter * 0.38, palette.trim, palette.ground),
        ]

    def draw_backdrop(self, box: Box, centre: Point) -> list[Item]:
        """A guilloche, as on a banknote."""
        if self.palette.saves_ink:
            return []
        reach = min(max(box.width, box.height) * 0.5, min(box.width, box.height) * 1.6)
        rings = join_paths(circle(x, y, reach * 0.44) for x, y in space_around(reach * 0.56, 48))
        line = Stroke(mix(self.palette.ground, self.palette.trim, 0.13), max(HAIRLINE, reach / 450))
        return [Group([place_items([Shape(rings, stroke=line)], *centre)], clip=rectangle(box))]

    def draw_stripe(self, box: Box) -> list[Item]:
        """A thick and a thin rule."""
        thick, thin = box.rows(0, 0.3), box.rows(0.55, 0.7)
        return [Shape(rectangle(thick) + rectangle(thin), self.palette.lamp)]

    def draw_underline(self, width: float, em: float) -> list[Item]:
        line = Shape(polyline([(0, 0), (width, 0)]), stroke=Stroke(self._gilt, 0.2))
        ends = join_paths(_outline_diamond(x, 0, 0.16 * em) for x in (0.16 * em, width - 0.16 * em))
        return [line, Shape(ends, self._gilt)]

    def draw_poster(self, face: Box, area: Box) -> Poster:
        categories, middle, height = self.look.setup.categories, area.centre[0], area.height
        unit, trim = min(area.width, height) / 56, self.palette.trim
        frame = area.inset_sides(3.4 * unit)._replace(height=height - unit)
        logo_box = area.rows(0.09, 0.34).inset_sides(0.27 * area.width)
        items = [
            *self.draw_backdrop(frame.inset(1.4 * unit), logo_box.centre),
            *_draw_frame(frame, unit, trim),
            *_draw_rule(middle, area.y + 0.66 * height, 0.17 * area.width, unit, trim),
        ]
        pitch = min(0.7 * area.width / len(categories), 0.125 * height)
        for index, category in enumerate(categories):
            x, y = middle + (index - (len(categories) - 1) / 2) * pitch, area.y + 0.855 * height
            if not is_flag(category.icon):
                items.append(Shape(circle(x, y, pitch * 0.36 + unit / 5), trim))
            items.append(self.draw_emblem(category, x, y, pitch * 0.72))
        title = area.rows(0.37, 0.63).inset_sides(0.11 * area.width)
        return Poster(items, logo_box, title, area.rows(0.69, 0.78).inset_sides(0.1 * area.width))

    def spine_color(self, side: Side) -> str:
        return self.look.ground if side == "front" else tint(self.look.accent, 0.3)

    def draw_spine(self, strip: Box, height: float, side: Side) -> list[Item]:
        body = strip._replace(width=strip.width - 0.55)
        line = rectangle(strip._replace(x=strip.right - 0.25, width=0.25))
        return [Shape(rectangle(body), self.spine_color(side)), Shape(line, self._gilt)]

    def draw_band(self, band: Band) -> list[Item]:
        """The icon stands in a niche."""
        category, _, tab, scale = band
        height = min(tab.height - 0.4, 6.9 * scale)
        width = min(5.3 * scale, height)
        x, y = tab.centre
        x += math.copysign(0.4 * scale, band.whole.centre[0] - x)
        if is_flag(category.icon):
            return [self.draw_emblem(category, x, y, min(6 * scale, tab.height))]
        niche, size = Box(x - width / 2, y - height / 2, width, height), width * 0.56
        return [
            Shape(_outline_arch(niche), category.color),
            draw_icon(category.icon, x, y + height * 0.06, size, choose_icon_color(category.color)),
        ]

    def draw_pip(self, x: float, y: float, radius: float) -> Item:
        return Shape(_outline_diamond(x, y, radius * 1.1), self.palette.title)

    def draw_token_back(self, category: Category) -> list[Item]:
        line = category.color if self.palette.saves_ink else self._ivory
        beads = join_paths(circle(x, y, 0.28) for x, y in space_around(9.9, 48))
        return [
            Shape(beads, line),
            Shape(circle(0, 0, 8.7), self._ivory, Stroke(line, 0.25)),
            self.draw_emblem(category, 0, 0, 13.5),
        ]

    def pawn_color(self, color: str) -> str:
        return mix(color, "#3a3230", 0.36)

    def draw_pawn(self, face: Box, seat: int, color: str) -> list[Item]:
        """A Roman numeral in an arch."""
        ink = color if self.palette.saves_ink else self._ivory
        arch, middle = Box(4.6, 5, face.width - 9.2, 29.5), face.centre[0]
        numeral = Type(21, ink, Weight.BLACK, "centre")
        return [
            Shape(_outline_arch(arch), stroke=Stroke(ink, 0.35)),
            Shape(_outline_arch(arch.inset(0.8)), stroke=Stroke(ink)),
            draw_logo(self.look.setup.game, middle, 11.6, 4.6, ink, self.palette.surface(color)),
            self.look.lettering.label(_NUMERALS[seat], middle, 21.5, numeral, 7.8),
            Shape(_outline_diamond(middle, 29, 0.9), ink),
        ]

    @property
    def panel_color(self) -> str:
        return self.palette.ground

    @property
    def goal_color(self) -> str:
        return self.palette.ground

    def draw_panel(self, outline: Path) -> Item:
        return Shape(outline, self.panel_color, Stroke(self.palette.trim, 0.3))

    def draw_goal_edge(self, radius: float) -> list[Item]:
        """The scale of an astrolabe."""
        trim, count = self.palette.trim, 120 if radius > 40 else 72
        ticks = join_paths(
            polyline(
                [
                    polar(0, 0, radius - 1, n * 360 / count),
                    polar(0, 0, radius - (4.4 if n % 6 == 0 else 2.8), n * 360 / count),
                ]
            )
            for n in range(count)
        )
        return [
            Shape(circle(0, 0, radius + 0.6), self.palette.ground, Stroke(trim, 0.6)),
            Shape(
                circle(0, 0, radius - 1) + circle(0, 0, radius - 5.4) + ticks,
                stroke=Stroke(trim, 0.25),
            ),
        ]

    def draw_hub(self, radius: float, *, has_picture: bool) -> tuple[list[Item], str]:
        trim, ground = self.palette.trim, self.palette.ground
        return [
            Shape(circle(0, 0, radius), ground, Stroke(trim, 0.6)),
            Shape(circle(0, 0, radius - 1.5), stroke=Stroke(trim, 0.25)),
        ], ground

    def draw_board_ground(self, size: Size, centre: Point, inside: Box | None = None) -> list[Item]:
        whole, trim = Box(0, 0, *size), self.palette.trim
        edge = Shape(rectangle(whole.inset(5)), stroke=Stroke(trim, 0.6))
        items: list[Item] = [edge, Shape(rectangle(whole.inset(6.4)), stroke=Stroke(trim, 0.25))]
        if not inside:
            return items
        return [
            *items,
            *self.draw_backdrop(inside, centre),
            Shape(rectangle(inside), stroke=Stroke(trim, 0.3)),
        ]

    def draw_title_sign(self, box: Box) -> Sign:
        palette, plate = self.palette, box.rows(0.06, 0.94)
        items = [
            Shape(_outline_plaque(plate, 4), palette.ground),
            *_draw_frame(plate, 1.4, palette.trim),
        ]
        return Sign(items, plate.inset(4).inset_sides(6), palette.title)

    def draw_crest(self, box: Box) -> list[Item]:
        return _draw_rule(*box.centre, 26, 2, self.palette.trim)

    def draw_road(self, box: Box, arrows: Sequence[float]) -> list[Item]:
        trim, lane = self.palette.trim, box.rows(0.14, 0.86)
        return [
            Shape(rectangle(lane), self.palette.ground, Stroke(trim, 0.4)),
            Shape(rectangle(lane.inset(1)), stroke=Stroke(trim, 0.2)),
            *(draw_chevron(x, 0, 3.6, 180, trim) for x in arrows),
        ]

    def draw_square_space(self, category: Category, box: Box) -> Sign:
        niche = Box(-12, box.y + 4, 24, 27)
        line = Stroke(
            self._ivory if is_flag(category.icon) else choose_icon_color(category.color), 0.25
        )
        items = [
            self.draw_plain_space(box),
            self.palette.area(_outline_arch(niche), category.color),
            *(
                []
                if self.palette.saves_ink
                else [Shape(_outline_arch(niche.inset(1.2)), stroke=line)]
            ),
            self.draw_icon(category, 0, niche.centre[1] + 1.6, 12),
        ]
        room = Box(box.x + 3, niche.bottom + 0.6, box.width - 6, box.bottom - niche.bottom - 2.8)
        return Sign(items, room, self.palette.ink)

    def draw_round_space(self, category: Category, radius: float) -> Sign:
        items = [
            Shape(circle(0, 0, radius + 1.4), self.palette.ground, Stroke(self.palette.trim, 0.4)),
            Shape(circle(0, 0, radius), self._ivory),
            Shape(circle(0, 0, radius - 1.3), stroke=Stroke(category.color, 0.5)),
            self.draw_emblem(category, 0, -6.2, 16),
        ]
        return Sign(items, Box(-13, 2.6, 26, 9.2), self.palette.ink)

    def draw_plain_space(self, box: Box) -> Item:
        line = Shape(_outline_plaque(box.inset(1.5), 1.6), stroke=Stroke(self._gilt, 0.25))
        return Group([Shape(rectangle(box), self._ivory), line])

    def draw_sector(self, category: Category, radius: float, sweep: float) -> Sign:
        start, end = 90 - sweep / 2, 90 + sweep / 2
        items = [
            Shape(wedge(0, 0, radius, start, end), self._ivory, Stroke(self._gilt, 0.3)),
            Shape(
                arc(0, 0, radius - 1.3, start + 1.2, end - 1.2), stroke=Stroke(category.color, 1.1)
            ),
            self.draw_emblem(category, 0, 39, 11.5),
        ]
        return Sign(items, Box(-18, 45.2, 36, 8.4), self.palette.ink)

    def draw_column(self, shaft: Box, base: Box) -> Sign:
        """A bay of an arcade."""
        trim, bay = (
            self.palette.trim,
            shaft._replace(y=1.6, height=base.bottom - 1.6).inset_sides(-0.6),
        )
        head = (
            ("M", (bay.x, bay.bottom)),
            ("L", (bay.x, 11)),
            ("C", (bay.x, -1.4, bay.right, -1.4, bay.right, 11)),
            ("L", (bay.right, bay.bottom)),
        )
        spandrel = Shape(_outline_diamond(bay.right + 2.1, 4, 1.1), trim)
        return Sign([Shape(head, stroke=Stroke(trim, 0.4)), *mirror([spandrel], 0, 0)], base, trim)

    def draw_plinth(self, box: Box) -> Sign:
        rules = self.draw_stripe(box._replace(height=2.4))
        return Sign(rules, box.inset(3)._replace(y=box.y + 5), self.palette.title)

    def draw_flourish(self, box: Box) -> list[Item]:
        return _draw_rule(*box.centre, box.width / 2 - 2, 1.8, self.palette.trim)

    def draw_roof(self, beam: Box, gap: Box) -> list[Item]:
        """A fanlight."""
        trim, radius = self.palette.trim, gap.width / 2 - 1
        bars = join_paths(
            polyline([(0, 0), polar(0, 0, radius - 9, angle)]) for angle in range(190, 360, 10)
        )
        scallops = join_paths(
            arc(*polar(0, 0, radius - 9.2, angle), (radius - 9) * 0.087, angle - 90, angle + 90)
            for angle in range(185, 360, 10)
        )
        lines = [
            Shape(bars + scallops + arc(0, 0, radius - 2, 180, 360), stroke=Stroke(trim, 0.25)),
            Shape(arc(0, 0, radius, 180, 360), stroke=Stroke(trim, 0.6)),
        ]
        return [place_items(lines, gap.centre[0], beam.y)]

    def draw_beam(self, box: Box) -> tuple[list[Item], str]:
        rule = _draw_rule(124, 0, 42, 1.8, self._gilt)
        return [self.draw_plain_space(box), *mirror(rule, 0, 0)], self._ivory

    def draw_level(self, category: Category, panel: Box, foot: Box) -> tuple[list[Item], str]:
        area = self.palette.area
        items: list[Item] = [
            area(rectangle(panel), self._ivory, category.color),
            area(rectangle(foot.inset(1.2)), category.color),
        ]
        return items, self.palette.surface(category.color)

    def draw_slot(self, color: str, radius: float) -> Item:
        inner = Shape(circle(0, 0, radius - 1.3), stroke=Stroke(color, 0.2))
        return Group([Shape(circle(0, 0, radius - 0.4), WHITE, Stroke(color, 0.45)), inner])

    @property
    def _ivory(self) -> str:
        return self.palette.cream

    @property
    def _gilt(self) -> str:
        """The accent, dark enough for a fine line on paper."""
        shades = (mix(self.look.accent, self.look.dark, share) for share in (0.18, 0.4, 0.6))
        return next(
            (shade for shade in shades if measure_contrast(shade, WHITE) >= 2.4), self.look.dark
        )


def _outline_arch(box: Box) -> Path:
    radius = box.width / 2
    head = arc(box.x + radius, box.y + radius, radius, 180, 360)
    return (*head, ("L", (box.right, box.bottom)), ("L", (box.x, box.bottom)), CLOSE)


def _outline_diamond(x: float, y: float, radius: float) -> Path:
    return polygon(polar(x, y, radius, angle) for angle in range(0, 360, 90))


def _outline_plaque(box: Box, radius: float) -> Path:
    """With a quarter circle bitten from each corner."""
    corners = ((box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom))
    bites = [arc(x, y, radius, 90 * n + 90, 90 * n) for n, (x, y) in enumerate(corners)]
    return (*bites[0], *(s for bite in bites[1:] for s in (("L", bite[0][1]), *bite[1:])), CLOSE)


def _draw_frame(box: Box, unit: float, color: str) -> list[Item]:
    return [
        Shape(_outline_plaque(box, 2.6 * unit), stroke=Stroke(color, 0.35 * unit)),
        Shape(
            _outline_plaque(box.inset(0.9 * unit), 2.8 * unit),
            stroke=Stroke(color, max(HAIRLINE, 0.14 * unit)),
        ),
    ]


def _draw_rule(x: float, y: float, half: float, unit: float, color: str) -> list[Item]:
    """A line that swells toward a diamond in its middle."""
    swell = polygon([(3.2 * unit, -0.18 * unit), (half, 0), (3.2 * unit, 0.18 * unit)])
    side: list[Item] = [Shape(swell + circle(2 * unit, 0, 0.32 * unit), color)]
    return [Shape(_outline_diamond(x, y, unit), color), *mirror(side, x, y)]


THEME = Elegant
