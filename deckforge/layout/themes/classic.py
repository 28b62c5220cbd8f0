"""The usual theme, a fairground's: rays, rows of lamps, rosettes and laurels, and a temple."""

import math
from collections.abc import Iterable, Sequence

from deckforge.layout.colors import (
    BLACK,
    WHITE,
    choose_legible_color,
    measure_contrast,
    measure_luminance,
    mix,
    tint,
)
from deckforge.layout.drawing import (
    Box,
    Group,
    Item,
    Shape,
    Size,
    Stroke,
    Symbol,
    Text,
    place_items,
)
from deckforge.layout.emblems import choose_icon_color, draw_icon, draw_logo, is_flag
from deckforge.layout.lettering import Align, Type, outline_text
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
    space_along,
    space_around,
    star,
    wedge,
)
from deckforge.layout.themes.theme import Band, Poster, Sign, Theme
from deckforge.model.deck import Category
from deckforge.typeset.fonts import Weight
from deckforge.typeset.outlines import Path, Point

_SUNBURST_RAYS = 36
_SUNBURST_RINGS = 32
_PIECE_RAYS = 18
_MEDAL_LAMPS = 24
_NAME_BAND = 12
_CORNICE = 3.4
_GABLE = 58
_FRET = 13  # one turn of the Greek key, which runs on a grid of four by three
_MEANDER = ((0, 3), (0, 0), (3, 0), (3, 2), (2, 2), (2, 1), (1, 1), (1, 3), (4, 3))


class Classic(Theme):
    name_weight = Weight.BOLD
    spine_weight = Weight.MEDIUM
    has_gable = True

    def draw_title(self, room: Box, size: float, align: Align) -> list[Item]:
        """Its shadow is in outlines, so that a search finds the title once."""
        title, shade = super().draw_title(room, size, align), mix(self.look.ground, BLACK, 0.55)
        shadows: list[Item] = [
            place_items(outline_text([line._replace(color=shade)]), line.size / 70, line.size / 50)
            for line in title
            if isinstance(line, Text) and line.size >= 19 and measure_luminance(line.color) > 0.33
        ]
        return shadows + title

    def title_type(self, size: float, color: str, align: Align = "centre") -> Type:
        kind = super().title_type(size, color, align)
        return kind._replace(tracking=0) if size > 20 and color == self.palette.title else kind

    def draw_medal(self, x: float, y: float, diameter: float) -> list[Item]:
        look, palette = self.look, self.palette
        gold = look.accent if measure_contrast(look.accent, palette.ground) > 1.5 else palette.trim
        disc, rim = palette.surface(gold), Stroke(gold, diameter * 0.015)
        places = space_around(diameter * 0.44, _MEDAL_LAMPS)
        return [
            Shape(circle(x, y, diameter / 2), palette.ground, rim),
            place_items([_draw_lamps(places, diameter * 0.022, gold)], x, y),
            Shape(circle(x, y, diameter * 0.38), disc),
            draw_logo(
                look.setup.game, x, y, diameter * 0.44, choose_legible_color(disc, look.dark), disc
            ),
        ]

    def draw_backdrop(self, box: Box, centre: Point) -> list[Item]:
        return self._draw_sunburst(centre, max(box.width, box.height), rectangle(box))

    def draw_pattern(self, box: Box, centre: Point, color: str) -> list[Item]:
        if self.palette.saves_ink:
            return []
        reach, step = box.width + box.height, 360 / _PIECE_RAYS
        starts = [(ray - 0.25) * step - 90 for ray in range(_PIECE_RAYS)]
        path = join_paths(wedge(*centre, reach, at, at + step / 2) for at in starts)
        strength = 0.06 if color == self.look.ground else 0.13
        return [Group([Shape(path, mix(color, WHITE, strength))], clip=rectangle(box))]

    def draw_poster(self, face: Box, area: Box) -> Poster:
        categories, middle = self.look.setup.categories, area.centre[0]
        pitch = min((area.width - 8) / len(categories), 0.165 * area.height)
        logo_box = area.rows(0, 0.35).inset_sides(0.2 * area.width)
        items = self.draw_backdrop(face, logo_box.centre)
        for index, category in enumerate(categories):
            x = middle + (index - (len(categories) - 1) / 2) * pitch
            items += self.draw_badge(category, x, area.y + 0.875 * area.height, pitch * 0.84)
        items += self.draw_stripe(face._replace(y=area.bottom, height=face.bottom - area.bottom))
        title = area.rows(0.365, 0.665).inset_sides(0.07 * area.width)
        return Poster(items, logo_box, title, area.rows(0.67, 0.79).inset_sides(3))

    def draw_band(self, band: Band) -> list[Item]:
        category, whole, tab, scale = band
        radius = 1.5 * scale
        corners = (0, radius, radius, 0) if tab.x == whole.x else (radius, 0, 0, radius)
        return [
            Shape(rectangle(whole, corners), tint(category.color, self.look.style.tint)),
            Shape(rectangle(tab), category.color),
            draw_icon(
                category.icon, *tab.centre, band.icon_size, choose_icon_color(category.color)
            ),
        ]

    def draw_token_back(self, category: Category) -> list[Item]:
        rosette = Shape(star(0, 0, 9.8, points=18, inner=0.88), WHITE, Stroke(category.color, 0.3))
        return [rosette, self.draw_emblem(category, 0, 0, 13.6 if is_flag(category.icon) else 14.6)]

    def draw_pawn(self, face: Box, seat: int, color: str) -> list[Item]:
        """A chess pawn with the logo for a face."""
        look = self.look
        figure, marks = (color, WHITE) if self.palette.saves_ink else (WHITE, color)
        body = (
            ("M", (-2.6, 15)),
            ("C", (-2.8, 22, -5.6, 26, -6.8, 32)),
            ("L", (6.8, 32)),
            ("C", (5.6, 26, 2.8, 22, 2.6, 15)),
            CLOSE,
        )
        number = Type(17, choose_legible_color(figure, look.dark), Weight.BLACK, "centre")
        pawn: list[Item] = [
            Shape(circle(0, 9, 5.2), figure),
            Shape(rectangle(Box(-4.8, 13.8, 9.6, 2.2), 1.1), figure),
            Shape(body, figure),
            Shape(rectangle(Box(-7.8, 31.6, 15.6, 3.4), (1.7, 1.7, 0.5, 0.5)), figure),
            draw_logo(look.setup.game, 0, 9, 5.6, marks, figure),
            look.lettering.label(str(seat + 1), 0, 28, number),
        ]
        middle = face.centre[0]
        return [*self.draw_pattern(face, (middle, 9), color), place_items(pawn, middle, 0)]

    @property
    def panel_color(self) -> str:
        return self.palette.shade(0.3)

    @property
    def slot_color(self) -> str:
        return self.palette.ground

    def draw_panel(self, outline: Path) -> Item:
        return Shape(outline, self.panel_color, Stroke(self.palette.trim, 0.5))

    def draw_goal_edge(self, radius: float) -> list[Item]:
        """Pleats around a ring of lamps."""
        palette, points = self.palette, 48 if radius > 40 else 32
        pleats = star(0, 0, radius + 4.5, points, radius / (radius + 4.5))
        return [
            palette.area(pleats, mix(palette.trim, BLACK, 0.22), palette.trim),
            palette.area(circle(0, 0, radius), palette.trim),
            Shape(circle(0, 0, radius - 1.2), self.panel_color),
            _draw_lamps(space_around(radius - 3.7, points), 1.2, self._light),
        ]

    def draw_hub(self, radius: float, *, has_picture: bool) -> tuple[list[Item], str]:
        palette = self.palette
        branch = place_items([_draw_laurel(22, 56, 6, palette.lamp)], 18.8, 12.2, turn=-57)
        return [
            Shape(circle(0, 0, radius + 0.8), palette.cream),
            palette.area(circle(0, 0, radius), palette.trim),
            Shape(circle(0, 0, radius - 1.8), palette.shade(0.15)),
            *([] if has_picture else mirror([branch], 0, 0)),
        ], palette.shade(0.15)

    def draw_board_ground(self, size: Size, centre: Point, inside: Box | None = None) -> list[Item]:
        trim, outline = self.palette.trim, rectangle(Box(0, 0, *size).inset(5.5), 6)
        frame = Shape(outline, stroke=Stroke(trim, 0.8))
        if not inside:
            return [*self._draw_sunburst(centre, size.height, outline), frame]
        border = rectangle(inside, 2)
        return [
            frame,
            *self._draw_sunburst(centre, inside.width * 0.71, border),
            Shape(border, stroke=Stroke(trim, 0.8)),
            Shape(rectangle(inside.inset(1.8)), stroke=Stroke(trim, 0.3)),
        ]

    def draw_title_sign(self, box: Box) -> Sign:
        palette, row, face = self.palette, box.inset(2.9), box.inset(5.4)
        ends = [(row.x, row.y), (row.right, row.y), (row.right, row.bottom), (row.x, row.bottom)]
        bulbs = [lamp for n in range(4) for lamp in space_along(ends[n - 1], ends[n], 5.1)[1:]]
        items = [
            Shape(rectangle(box, 3.5), self.panel_color, Stroke(palette.trim, 0.9)),
            _draw_lamps(bulbs, 1.1, self._light),
            palette.area(rectangle(face, 1.2), palette.trim),
        ]
        return Sign(items, face.inset(0.8).inset_sides(4.2), palette.on_trim)

    def draw_crest(self, box: Box) -> list[Item]:
        x, y = box.centre
        return [
            Shape(
                star(x + 13 * n, y + 2 + 0.6 * abs(n), 6 - 1.2 * abs(n), inner=0.45),
                self.palette.lamp,
            )
            for n in range(-2, 3)
        ]

    def draw_road(self, box: Box, arrows: Sequence[float]) -> list[Item]:
        palette = self.palette
        return [
            palette.area(rectangle(box), palette.trim),
            *(draw_chevron(x, 0, 6.2, 180, palette.on_trim) for x in arrows),
        ]

    def draw_square_space(self, category: Category, box: Box) -> Sign:
        band = Box(box.x, box.bottom - _NAME_BAND, box.width, _NAME_BAND)
        items = self._draw_space(category, rectangle(box, 3.5), band, -_NAME_BAND / 2, 24.5)
        return Sign(items, band.inset(1.2), BLACK)

    def draw_round_space(self, category: Category, radius: float) -> Sign:
        band = Box(-radius, 3.8, 2 * radius, radius)
        items = [
            self.palette.area(circle(0, 0, radius + 1.6), self.palette.trim),
            *self._draw_space(category, circle(0, 0, radius), band, -7, 17.5),
        ]
        return Sign(items, Box(-13.6, 4.2, 27.2, 9), BLACK)

    def draw_plain_space(self, box: Box) -> Item:
        return Shape(rectangle(box, 3.5), self.palette.cream, Stroke(self.palette.trim, 0.6))

    def draw_sector(self, category: Category, radius: float, sweep: float) -> Sign:
        palette, fill = self.palette, self.palette.surface(category.color)
        edge = Stroke(palette.ink if palette.saves_ink else palette.cream, 0.8, rounded=True)
        items = [
            Shape(wedge(0, 0, radius, 90 - sweep / 2, 90 + sweep / 2), fill, edge),
            self.draw_icon(category, 0, 39.2, 10.6),
        ]
        return Sign(items, Box(-20, 45.8, 40, 9), choose_legible_color(fill))

    def draw_column(self, shaft: Box, base: Box) -> Sign:
        """An Ionic one."""
        palette, half = self.palette, shaft.width / 2
        scroll = polyline(polar(0, 0, 3.3 * (1 - step / 66), 15 * step - 90) for step in range(60))
        line = Stroke(palette.on_trim, 0.5, rounded=True)
        volute = [palette.area(circle(0, 0, 4.6), palette.trim), Shape(scroll, stroke=line)]
        flutes = join_paths(polyline([(x, 5.6), (x, 8)]) for x in range(-21, 22, 3))
        items = [
            palette.area(rectangle(shaft), palette.cream, palette.ink),
            Shape(flutes, stroke=Stroke(palette.lamp, 1.3, rounded=True)),
            palette.area(rectangle(Box(2.6 - half, 0, 2 * half - 5.2, 3.8)), palette.trim),
            Shape(polyline([(2.8 - half, 1.5), (half - 2.8, 1.5)]), stroke=line),
            *mirror([place_items(volute, half - 2.8, 4.7)], 0, 0),
            palette.area(rectangle(base, (2.5, 2.5, 0, 0)), palette.trim),
        ]
        return Sign(items, base, palette.on_trim)

    def draw_plinth(self, box: Box) -> Sign:
        palette, step = self.palette, Box(box.x + 2, box.y, box.width - 4, 2.6)
        face = Box(box.x, step.bottom, box.width, box.bottom - step.bottom)
        items = [
            palette.area(rectangle(step), palette.cream, palette.ink),
            self.draw_panel(rectangle(face, (0, 0, 3, 3))),
        ]
        return Sign(items, face.inset(1.5), choose_legible_color(self.panel_color, self.look.dark))

    def draw_flourish(self, box: Box) -> list[Item]:
        branch = _draw_laurel(36, 14, 9.5, self.palette.lamp)
        return [place_items([branch], box.x + 2, box.centre[1] + 2, turn=3)]

    def draw_hall(self, box: Box) -> list[Item]:
        return [Shape(rectangle(box), self.palette.shade(0.35))]

    def draw_roof(self, beam: Box, gap: Box) -> list[Item]:
        """A gable."""
        palette, eaves = self.palette, beam.width / 2 + 3.5

        def triangle(drop: float) -> list[Point]:
            half = eaves * (1 - drop / _GABLE)
            return [(-half, 0), (0, drop - _GABLE), (half, 0)]

        _, peak, foot = triangle(5.7)
        dots = palette.lamp if palette.saves_ink else palette.ink
        half = [
            _draw_lamps(space_along(peak, foot, 5.4)[:-1], 1, dots),
            place_items([_draw_laurel(50, 6, 11.5, palette.lamp)], 36, -23, turn=13),
        ]
        gable = [
            palette.area(polygon(triangle(0)), palette.trim),
            palette.area(polygon(triangle(3)), palette.cream, palette.ink),
            self.draw_panel(polygon(triangle(8.4))),
            *mirror(half, 0, 0),
            palette.area(
                rectangle(Box(-eaves, -0.4, 2 * eaves, _CORNICE + 0.4), 0.8), palette.trim
            ),
        ]
        return [place_items(gable, beam.centre[0], beam.y - _CORNICE)]

    def draw_beam(self, box: Box) -> tuple[list[Item], str]:
        palette = self.palette
        fret = polyline(
            (79 + _FRET * (n + x / 4), y * 3.3 - 5) for n in range(7) for x, y in _MEANDER
        )
        rules = join_paths(polyline([(78.4, y), (170, y)]) for y in (-7.6, 7.6))
        ornament: list[Item] = [
            Shape(fret, stroke=Stroke(palette.lamp, 1.2)),
            Shape(rules, stroke=Stroke(palette.ink, 0.5)),
        ]
        beam = palette.area(rectangle(box), palette.cream, palette.ink)
        return [beam, *mirror(ornament, 0, 0)], palette.cream

    @property
    def _light(self) -> str:
        return self.palette.lamp if self.palette.saves_ink else self.palette.on_ground

    def _draw_sunburst(self, centre: Point, reach: float, within: Path) -> list[Item]:
        """Rays on the ground that fade outward, in rings of flat colour: presses lack gradients."""
        if self.palette.saves_ink:
            return []
        step, width = 360 / _SUNBURST_RAYS, reach / _SUNBURST_RINGS
        rays = join_paths(
            wedge(*centre, reach, (ray - 0.25) * step, (ray + 0.25) * step)
            for ray in range(_SUNBURST_RAYS)
        )
        between: list[Item] = []
        lit: list[Item] = []
        for ring in range(_SUNBURST_RINGS):
            radius, light = reach - ring * width, (ring / _SUNBURST_RINGS) ** 1.4
            # Each ring runs on beneath the next, so that no ground shows between them.
            hole = (*arc(*centre, max(0, radius - 2 * width), 360, 0), CLOSE)
            outline = circle(*centre, radius) + hole
            between.append(Shape(outline, self.palette.glow(0.62 * light)))
            lit.append(Shape(outline, self.palette.glow(0.08 + 0.9 * light)))
        return [Group([*between, Group(lit, clip=rays)], clip=within)]

    def _draw_space(
        self, category: Category, outline: Path, band: Box, y: float, diameter: float
    ) -> list[Item]:
        """The category's colour and icon, above a pale band for its name, as on a card."""
        color, palette = category.color, self.palette
        if palette.saves_ink:
            return [palette.area(outline, color), self.draw_emblem(category, 0, y, diameter * 0.8)]
        rays = join_paths(wedge(0, y, 40, angle - 7.5, angle + 7.5) for angle in range(0, 360, 30))
        is_light = choose_icon_color(color) == BLACK  # yellow turns olive when it is darkened
        disc = mix(color, WHITE, 0.4) if is_light else mix(color, BLACK, 0.18)
        rim = Stroke(WHITE, 0.7)
        inside: list[Item] = [
            Shape(rectangle(Box(band.x, band.x, band.width, band.y - band.x + 1)), color),
            Shape(rays, mix(color, WHITE, 0.11)),
            Shape(circle(0, y, diameter / 2), disc, rim),
            self.draw_icon(category, 0, y, diameter * 0.58),
            Shape(rectangle(band), palette.pale(color)),
        ]
        return [Group(inside, clip=outline), Shape(outline, stroke=Stroke(color, 0.6))]


def _draw_lamps(places: Iterable[Point], radius: float, color: str) -> Item:
    return Shape(join_paths(circle(x, y, radius) for x, y in places), color)


def _draw_laurel(length: float, bend: float, leaf: float, color: str) -> Symbol:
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
            items.append(place_items([Shape(blade, color)], x, y, turn=spread - angle, scale=size))
    return Symbol(items)


THEME = Classic
