"""For young children: sky, clouds and hills, a smiling sun, flowers, balloons and animals."""

import math
from collections.abc import Sequence

from deckforge.layout.colors import (
    BLACK,
    WHITE,
    choose_legible_color,
    choose_text_color,
    measure_contrast,
    measure_luminance,
    mix,
    tint,
)
from deckforge.layout.drawing import Box, Group, Item, Shape, Side, Size, Stroke, place_items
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
    star,
)
from deckforge.layout.themes.theme import Band, Poster, Sign, Theme
from deckforge.model.deck import Category
from deckforge.typeset.fonts import Weight
from deckforge.typeset.outlines import Path, Point, Segment

_GRASS, _FAR_GRASS, _LIGHT_GRASS = "#7ccb5a", "#a9de7c", "#c9ec9f"
_SUN = "#ffd84d"
_PINK, _EYES = "#ff9db0", "#33262b"
_RAINBOW = ("#f0525f", "#ff9a3c", "#ffd84d", "#62c877", "#4a9bea", "#9568cf")
_PUFFS = ((-0.33, 0.05, 0.15), (-0.13, -0.05, 0.2), (0.14, -0.01, 0.17), (0.34, 0.07, 0.13))


class Children(Theme):
    capitals = False
    tracking = 0
    type_scale = 1.12
    rounding = 2.4

    @property
    def divider(self) -> Stroke:
        return Stroke("#9a9a9a", 0.4, dash=(0.01, 1.2), rounded=True)

    def outline_emblem(self, x: float, y: float, diameter: float) -> Path:
        return _outline_flower(x, y, diameter / 2, 8)

    def draw_medal(self, x: float, y: float, diameter: float) -> list[Item]:
        """A sun."""
        look, face = self.look, self.goal_color
        sun = [
            *self._draw_sunbeams(36, 49, 12, 7),
            Shape(circle(0, 0, 31), face, Stroke(self._beam_color, 2.5)),
            draw_logo(look.setup.game, 0, 0, 37, choose_legible_color(face, look.dark), face),
        ]
        return [place_items(sun, x, y, scale=diameter / 100)]

    def draw_backdrop(self, box: Box, centre: Point) -> list[Item]:
        if self.palette.saves_ink:
            return []
        width = min(box.width * 0.4, box.height * 1.3)
        places = ((0.06, 0.2), (0.5, 0.98), (0.72, 0.34), (0.97, 0.7))
        clouds = join_paths(
            _outline_cloud(box.x + x * box.width, box.y + y * box.height, width) for x, y in places
        )
        return [Group([Shape(clouds, self.palette.glow(0.75, toward=WHITE))], clip=rectangle(box))]

    def draw_pattern(self, box: Box, centre: Point, color: str) -> list[Item]:
        """Polka dots."""
        if self.palette.saves_ink:
            return []
        dots = join_paths(
            circle(box.x + 7 * column + 3.5 * (row % 2), box.y + 6 * row + 2, 1.15)
            for row in range(int(box.height / 6) + 1)
            for column in range(int(box.width / 7) + 2)
        )
        return [Group([Shape(dots, mix(color, WHITE, 0.11))], clip=rectangle(box))]

    def draw_stripe(self, box: Box) -> list[Item]:
        """A row of bumps."""
        radius, colors = box.height, [each.color for each in self.look.setup.categories]
        count = max(1, round(box.width / radius / 2))
        pitch = box.width / count
        bumps: list[Item] = [
            Shape(circle(box.x + (n + 0.5) * pitch, box.bottom, pitch / 2), colors[n % len(colors)])
            for n in range(count)
        ]
        return [Group(bumps, clip=rectangle(box.inset(-1)._replace(height=box.height + 1)))]

    def draw_cover_edge(self, box: Box) -> list[Item]:
        """The ground rises into the picture as clouds."""
        count = round(box.width / box.height / 3.4)
        pitch = box.width / count
        puffs = join_paths(
            circle(box.x + n * pitch, box.y + pitch * (0.3 - 0.12 * (n % 2)), 0.66 * pitch)
            for n in range(count + 1)
        )
        return [Shape(puffs, self.palette.ground)]

    def draw_underline(self, width: float, em: float) -> list[Item]:
        wave = _trace_wave(0, width, 0.1 * em, 0.14 * em, round(width / em))
        return [Shape(wave, stroke=Stroke(self.look.accent, 0.16 * em, rounded=True))]

    def draw_poster(self, face: Box, area: Box) -> Poster:
        """The sun in a rainbow, the title on a cloud's foot, and a balloon for each category."""
        categories, middle, height = self.look.setup.categories, area.centre[0], area.height
        logo_box = area.rows(0.04, 0.34).inset_sides(0.33 * area.width)
        items: list[Item] = []
        if not self.look.setup.game.logo_picture:
            horizon, reach = area.y + 0.32 * height, min(0.31 * height, 0.3 * area.width)
            logo_box = Box(middle - reach * 0.42, horizon - reach * 0.6, reach * 0.84, reach * 0.84)
            items += self._draw_rainbow(middle, horizon, reach, reach * 0.36)
        for share, level, size in ((0.13, 0.05, 0.17), (0.88, 0.12, 0.15)):
            x, y = area.x + share * area.width, area.y + level * height
            items.append(self._draw_cloud(x, y, size * min(area.width, 1.6 * height)))
        items += self._draw_hills(face._replace(y=area.y + 0.87 * height, height=face.height))
        pitch = min(0.86 * area.width / len(categories), 0.22 * height)
        for index, category in enumerate(categories):
            x = middle + (index - (len(categories) - 1) / 2) * pitch
            y = area.y + (0.83 + 0.03 * (index % 2)) * height
            items.append(place_items(self._draw_balloon(category), x, y, scale=pitch / 27))
        title = area.rows(0.39, 0.63).inset_sides(0.06 * area.width)
        label = area.rows(0.635, 0.725).inset_sides(3)
        return Poster([Group(items, clip=rectangle(face))], logo_box, title, label)

    def draw_spine(self, strip: Box, height: float, side: Side) -> list[Item]:
        """With a scalloped edge."""
        pitch = height / round(height / 2.8)
        body = strip._replace(width=strip.width - 0.6)
        bumps = join_paths(
            circle(strip.right - 0.8 * pitch, (n + 0.5) * pitch, 0.8 * pitch)
            for n in range(-3, round(height / pitch) + 3)
        )
        color = self.spine_color(side)
        return [Group([Shape(rectangle(body), color), Shape(bumps, color)], clip=rectangle(strip))]

    def draw_band(self, band: Band) -> list[Item]:
        category, whole, tab, _ = band
        radius = min(tab.width, tab.height) / 2
        pale = tint(category.color, self.look.style.tint * 1.25)
        if is_flag(category.icon):  # on a round tab of its own colour, Latvia's is a no-entry sign
            x = tab.centre[0] + math.copysign(0.4 * band.scale, whole.centre[0] - tab.centre[0])
            flag = self.draw_emblem(category, x, tab.centre[1], band.icon_size * 0.94)
            return [Shape(rectangle(whole, radius), pale), flag]
        return [
            Shape(rectangle(whole, radius), pale),
            Shape(rectangle(tab, radius), category.color),
            draw_icon(
                category.icon, *tab.centre, band.icon_size * 0.94, choose_icon_color(category.color)
            ),
        ]

    def draw_pip(self, x: float, y: float, radius: float) -> Item:
        color = self.palette.title
        return Shape(star(x, y + 0.2, radius, inner=0.55), color, Stroke(color, 0.9, rounded=True))

    def draw_token_back(self, category: Category) -> list[Item]:
        """A smiling flower, with the category's icon on its forehead."""
        petals = Shape(_outline_flower(0, 0, 10.4, 10), WHITE, Stroke(category.color, 0.3))
        return [
            petals,
            self.draw_emblem(category, 0, -3.4, 9),
            place_items(_draw_smile(), 0, 3.2, scale=0.95),
        ]

    def draw_pawn(self, face: Box, seat: int, color: str) -> list[Item]:
        """A cat, a bear, a frog, a rabbit, a mouse or a pig."""
        outline = Stroke(color, 0.6, rounded=True) if self.palette.saves_ink else None
        ear, lining = _EARS[seat % len(_EARS)]
        number = Type(19, self.look.dark, Weight.BLACK, "centre")
        is_frog = lining is _FROG_EYE
        animal: list[Item] = [
            *mirror([Shape(rectangle(Box(0.8, 31.6, 5.6, 3.6), 1.8), WHITE, outline)], 0, 0),
            Shape(rectangle(Box(-5.4, 19.6, 10.8, 13.6), 5.2), WHITE, outline),
            *mirror([Shape(ear, WHITE, outline)], 0, 14),
            Shape(rectangle(Box(-6.6, 8.8, 13.2, 11), 5.4), WHITE, outline),
            *mirror([Shape(lining, _EYES if is_frog else _PINK)], 0, 14),
            place_items(_draw_smile(with_eyes=not is_frog), 0, 14, scale=0.82),
            self.look.lettering.label(str(seat + 1), 0, 27.2, number),
        ]
        return [
            *self.draw_pattern(face, face.centre, color),
            place_items(animal, face.centre[0], 0),
        ]

    @property
    def panel_color(self) -> str:
        return WHITE

    @property
    def goal_color(self) -> str:
        return self.palette.surface(self._sun_color)

    @property
    def field_color(self) -> str:
        return self.palette.surface(_FAR_GRASS)

    def draw_panel(self, outline: Path) -> Item:
        return self.palette.area(outline, WHITE, self.look.ground)

    def draw_goal_edge(self, radius: float) -> list[Item]:
        """Sunbeams."""
        reach, width = (5, 4.2) if radius > 40 else (0.5, 2.8)  # a small sun is under a rainbow
        beams = self._draw_sunbeams(radius - 7, radius + reach, 24 if radius < 40 else 36, width)
        return [*beams, self.palette.area(circle(0, 0, radius - 4.2), WHITE, self._sun_color)]

    @property
    def wheel_color(self) -> str:
        return WHITE

    def draw_arrow(self, x: float, y: float, radius: float, turn: float) -> Item:
        disc = Shape(circle(x, y, radius * 1.1), self.goal_color, Stroke(WHITE, 0.5))
        color = choose_legible_color(self.goal_color, self.look.dark)
        return Group([disc, draw_chevron(x, y, radius * 0.95, turn, color)])

    def draw_board_ground(self, size: Size, centre: Point, inside: Box | None = None) -> list[Item]:
        """A ring runs round a meadow."""
        if self.palette.saves_ink or not inside:
            return []
        meadow = inside.inset(1)
        items: list[Item] = [
            Shape(rectangle(meadow, 22), _FAR_GRASS, Stroke(WHITE, 1.6)),
            Shape(_outline_flower(*centre, 92, 16), _LIGHT_GRASS),
        ]
        for turn in range(0, 360, 90):
            flowers = [
                place_items(_draw_daisy(_RAINBOW[n]), x * side, y, scale=scale)
                for n, (x, y, scale) in enumerate(((41, 80, 0.9), (84, 118, 0.75)))
                for side in (1, -1)
            ]
            items.append(place_items(flowers, *centre, turn=turn))
        return items

    def draw_title_sign(self, box: Box) -> Sign:
        """A cloud."""
        body = box.inset(5)
        count = round(body.width / 19)
        puffs = [
            circle(body.x + 9 + n * (body.width - 18) / count, y, 9.6 + 1.2 * (n % 2))
            for n in range(count + 1)
            for y in (body.y + 5, body.bottom - 6)
        ]
        puffs += [circle(x, body.centre[1], 10.5) for x in (body.x + 4, body.right - 4)]
        cloud = join_paths([*puffs, rectangle(body.inset_sides(5))])
        edge = Stroke(self.look.ground if self.palette.saves_ink else _GRASS, 1.6)
        items: list[Item] = [Shape(cloud, stroke=edge), Shape(cloud, WHITE)]
        return Sign(items, box.inset(4.5).inset_sides(6), self.palette.ink)

    def draw_crest(self, box: Box) -> list[Item]:
        x, y = box.centre
        return [
            place_items(_draw_daisy(_RAINBOW[n + 3]), x + 19 * n, y + 1, scale=1.2 - 0.25 * abs(n))
            for n in (-1, 0, 1)
        ]

    def draw_road(self, box: Box, arrows: Sequence[float]) -> list[Item]:
        """A sandy path."""
        sand = self.palette.area(rectangle(box), tint(self._sun_color, 0.4), self._sun_color)
        return [sand, *(draw_chevron(x, 0, 4.4, 180, self.palette.ink) for x in arrows)]

    def draw_square_space(self, category: Category, box: Box) -> Sign:
        """The name lies on a bank of cloud."""
        palette, tile = self.palette, box.inset(0.7)
        outline, top = rectangle(tile, 11), box.bottom - 14
        bank = [circle(x * 9.4, top + 4.4, 6) for x in range(-3, 4)]
        bank.append(rectangle(box._replace(y=top + 2)))
        inside = [
            *self.draw_pattern(box, box.centre, category.color),
            Shape(join_paths(bank), WHITE),
            self.draw_icon(category, 0, -8, 19),
        ]
        edge = Stroke(category.color if palette.saves_ink else WHITE, 1.4)
        items: list[Item] = [
            Shape(outline, palette.surface(category.color)),
            Group(inside, clip=outline),
            Shape(outline, stroke=edge),
        ]
        return Sign(items, Box(box.x + 4.5, top + 1.2, box.width - 9, 11), palette.ink)

    def draw_round_space(self, category: Category, radius: float) -> Sign:
        """A flower."""
        petals = _outline_flower(0, 0, radius + 1.6, 12)
        items = [
            Shape(petals, stroke=Stroke(WHITE, 1.6, rounded=True)),
            self.palette.area(petals, category.color),
            Shape(circle(0, 0, radius - 2.6), WHITE),
            self.draw_emblem(category, 0, -6.2, 16.5),
        ]
        return Sign(items, Box(-12.4, 2.2, 24.8, 9.2), self.palette.ink)

    def draw_plain_space(self, box: Box) -> Item:
        edge = Stroke(self._sun_color, 1.4)
        return Shape(rectangle(box.inset(0.7), 11), self.palette.pale(self._sun_color, 0.25), edge)

    def draw_sector(self, category: Category, radius: float, sweep: float) -> Sign:
        """A petal."""
        reach = radius - 1
        side, tip = polar(0, 0, reach - 11, 90 - sweep / 2), reach + 6.4
        petal = (
            ("M", (0, 0)),
            ("L", side),
            ("C", (side[0] + 5, tip - 3.5, -side[0] - 5, tip - 3.5, -side[0], side[1])),
            CLOSE,
        )
        fill = self.palette.surface(category.color)
        edge = Stroke(category.color if self.palette.saves_ink else WHITE, 1.2, rounded=True)
        items = [Shape(petal, fill, edge), self.draw_icon(category, 0, 38.4, 10)]
        return Sign(items, Box(-15, 44, 30, 8.4), choose_legible_color(fill, self.look.dark))

    def draw_column(self, shaft: Box, base: Box) -> Sign:
        """A castle's tower."""
        palette, count = self.palette, 5
        pitch = shaft.width / (count - 0.4)
        merlons = [
            rectangle(Box(shaft.x + n * pitch, 2.6, 0.6 * pitch, 9), 2.2) for n in range(count)
        ]
        tower = join_paths([*merlons, rectangle(shaft._replace(y=7, height=shaft.height - 7), 2)])
        step = base._replace(y=base.y - 0.2).inset_sides(6)
        items: list[Item] = [
            *([Shape(tower, stroke=Stroke(self.look.ground, 1.2))] if palette.saves_ink else []),
            Shape(tower, WHITE),
            palette.area(rectangle(step, step.height / 2), self._sun_color),
        ]
        return Sign(items, step, self._choose_text_color(self._sun_color))

    def draw_plinth(self, box: Box) -> Sign:
        """Hills."""
        lawn = Box(box.x - 4, box.y - 7, box.width + 8, box.height + 10)
        hills = Group(self._draw_hills(lawn, 5), clip=rectangle(lawn.inset(-0.01), (0, 0, 14, 14)))
        return Sign(
            [hills], box.inset(1.5)._replace(y=box.y + 3.5), self._choose_text_color(_GRASS)
        )

    def draw_flourish(self, box: Box) -> list[Item]:
        places = ((0.2, 0.7, 1.1), (0.55, 0.35, 0.8), (0.88, 0.75, 1))
        return [
            place_items(
                _draw_daisy(_RAINBOW[n]), box.x + x * box.width, box.y + y * box.height, scale=s
            )
            for n, (x, y, s) in enumerate(places)
        ]

    def draw_roof(self, beam: Box, gap: Box) -> list[Item]:
        """A rainbow that clears the sun."""
        return self._draw_rainbow(gap.centre[0], beam.y - 14, gap.width / 2 - 5, 9)

    def draw_beam(self, box: Box) -> tuple[list[Item], str]:
        """With bunting."""
        flags: list[Item] = []
        for n in range(7):
            x, sag = 80 + 13 * n, 3.4 * math.sin(math.pi * (n + 0.5) / 7)
            pennant = polygon([(-5, 0), (5, 0), (0, 11)])
            color, turn = _RAINBOW[n % 6], 7 * math.cos(math.pi * (n + 0.5) / 7)
            shape = Shape(pennant, self.palette.surface(color), Stroke(color, 1, rounded=True))
            flags.append(place_items([shape], x + 5, sag - 7.6, turn=turn))
        return [self.draw_panel(rectangle(box, box.height / 2)), *mirror(flags, 0, 0)], WHITE

    @property
    def _sun_color(self) -> str:
        """The accent, unless that is too dark for a sun and for sand."""
        return self.look.accent if measure_luminance(self.look.accent) > 0.15 else _SUN

    @property
    def _beam_color(self) -> str:
        """The sun's, deepened where it would be lost on the ground."""
        accent = self._sun_color
        return (
            accent
            if measure_contrast(accent, self.palette.ground) > 2
            else mix(accent, "#ff7a00", 0.4)
        )

    def _choose_text_color(self, on: str) -> str:
        """For small type on an `area` of that colour."""
        return choose_text_color(
            self.palette.surface(on), BLACK if self.palette.saves_ink else self.look.dark
        )

    def _draw_sunbeams(self, start: float, end: float, count: int, width: float) -> list[Item]:
        ends = zip(
            space_around(start + width / 2, count),
            space_around(end - width / 2, count),
            strict=True,
        )
        return [
            Shape(
                join_paths(map(polyline, ends)),
                stroke=Stroke(self._beam_color, width, rounded=True),
            )
        ]

    def _draw_cloud(self, x: float, y: float, width: float) -> Item:
        cloud = _outline_cloud(x, y, width)
        edge = [Shape(cloud, stroke=Stroke(self.look.ground, 0.9))] * self.palette.saves_ink
        return Group([*edge, Shape(cloud, WHITE)])

    def _draw_rainbow(self, x: float, y: float, radius: float, depth: float) -> list[Item]:
        """It stands on two clouds."""
        step = depth / len(_RAINBOW)
        width = step * (0.25 if self.palette.saves_ink else 1.06)
        items: list[Item] = [
            Shape(arc(x, y, radius - (n + 0.5) * step, 180, 360), stroke=Stroke(color, width))
            for n, color in enumerate(_RAINBOW)
        ]
        foot = radius - depth / 2
        return items + [self._draw_cloud(x + side * foot, y, depth * 1.7) for side in (1, -1)]

    def _draw_hills(self, box: Box, count: int = 2) -> list[Item]:
        """Their tops are near the box's top."""
        rise = box.width / count / 22
        items: list[Item] = []
        for color, drop, way in ((_FAR_GRASS, 0.4, -1), (_GRASS, 1.6, 1)):
            wave = _trace_wave(box.x, box.right, box.y + drop * rise, way * rise, count)
            if self.palette.saves_ink:
                items = [Shape(wave, stroke=Stroke(_GRASS, 0.6))]
            else:
                corners = (("L", (box.right, box.bottom)), ("L", (box.x, box.bottom)), CLOSE)
                items.append(Shape((*wave, *corners), color))
        return items

    def _draw_balloon(self, category: Category) -> list[Item]:
        """About 22 mm across."""
        body = (
            ("M", (0, 13)),
            ("C", (-6, 11, -11, 5, -11, -1)),
            ("C", (-11, -15.5, 11, -15.5, 11, -1)),
            ("C", (11, 5, 6, 11, 0, 13)),
            ("L", (1.8, 15.4)),
            ("L", (-1.8, 15.4)),
            CLOSE,
        )
        string = (("M", (0, 15)), ("C", (-4, 20, 4, 25, 0, 40)), ("C", (-4, 55, 4, 70, 0, 110)))
        tied = Shape(string, stroke=Stroke(self.look.dark, 0.6))
        if not is_flag(category.icon):
            skin = self.palette.area(body, category.color)
            return [tied, skin, self.draw_icon(category, 0, -0.4, 11.5)]
        # Latvia's is a no-entry sign on its own colour, and an equals sign on white.
        edge = Stroke(category.color, 1.2, rounded=True)
        skin = Shape(body, self.palette.pale(category.color, 0.4), edge)
        return [tied, skin, self.draw_emblem(category, 0, -0.4, 14.4)]


def _outline_flower(x: float, y: float, radius: float, petals: int) -> Path:
    step, notch = 360 / petals, radius * (1 - 1.25 / petals)
    reach = (radius - notch * math.cos(math.radians(step / 2)) / 4) / 0.75
    reach /= math.cos(math.radians(step * 0.36))
    path: list[Segment] = [("M", polar(x, y, notch, -90 - step / 2))]
    for petal in range(petals):
        angle = petal * step - 90
        first, second = (polar(x, y, reach, angle + way * step * 0.36) for way in (-1, 1))
        path.append(("C", (*first, *second, *polar(x, y, notch, angle + step / 2))))
    return (*path, CLOSE)


def _outline_cloud(x: float, y: float, width: float) -> Path:
    puffs = (circle(x + dx * width, y + dy * width, r * width) for dx, dy, r in _PUFFS)
    return join_paths([*puffs, rectangle(Box(x - 0.33 * width, y, 0.67 * width, 0.2 * width))])


def _trace_wave(left: float, right: float, y: float, rise: float, count: int) -> Path:
    step = (right - left) / count
    curves = (
        ("C", (x + step * 0.4, y - 3.4 * rise, x + step * 0.6, y + 3.4 * rise, x + step, y))
        for x in (left + n * step for n in range(count))
    )
    return (("M", (left, y)), *curves)


def _draw_daisy(color: str) -> list[Item]:
    petals = join_paths(circle(x, y, 2.3) for x, y in space_around(3.2, 6))
    return [
        Shape(petals, stroke=Stroke(color, 0.7)),
        Shape(petals, WHITE),
        Shape(circle(0, 0, 2), color),
    ]


def _draw_smile(*, with_eyes: bool = True) -> list[Item]:
    """About 11 mm wide, with the eyes just above the origin."""
    half: list[Item] = [Shape(circle(4.6, 2, 1.15), _PINK)]
    half += [Shape(circle(2.9, -0.4, 0.85), _EYES)] * with_eyes
    mouth = Shape(arc(0, 1.2, 2.1, 25, 155), stroke=Stroke(_EYES, 0.55, rounded=True))
    return [*mirror(half, 0, 0), mouth]


# The right ear and its lining, from the middle of the face.
_FROG_EYE = circle(3.3, -5.8, 1)
_EARS = (
    (polygon([(1, -4.6), (6, -9), (6.2, -1.6)]), polygon([(3.2, -4.9), (5.3, -7), (5.3, -3.7)])),
    (circle(4.6, -5, 2.4), circle(4.8, -5.2, 1.2)),
    (circle(3.3, -5.6, 2.6), _FROG_EYE),
    (rectangle(Box(1, -12.4, 3.6, 10), 1.8), rectangle(Box(2, -11.2, 1.6, 5.8), 0.8)),
    (circle(4.2, -6.2, 3.2), circle(4.3, -6.5, 2)),
    (polygon([(2, -4.8), (7, -6.4), (6, -1.4)]), rectangle(Box(-1.4, -0.1, 2.8, 1.7), 0.85)),
)

THEME = Children
