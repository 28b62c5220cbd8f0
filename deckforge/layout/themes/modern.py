"""Plain and modern: flat colour, square corners, quarter circles, and large type from the left."""

from collections.abc import Sequence

from deckforge.layout.colors import BLACK, WHITE, choose_legible_color, mix
from deckforge.layout.drawing import Box, Group, Item, Shape, Size, Stroke, place_items
from deckforge.layout.emblems import choose_icon_color, draw_icon, draw_logo
from deckforge.layout.lettering import Type
from deckforge.layout.shapes import circle, mirror, polygon, polyline, rectangle, wedge
from deckforge.layout.themes.theme import Band, Poster, Sign, Theme
from deckforge.model.deck import Category
from deckforge.typeset.fonts import Weight
from deckforge.typeset.outlines import Path, Point

# On a square of 1: a quarter circle, a half circle, a leaf, a triangle and a disc.
_MOTIFS = (
    wedge(-0.5, 0.5, 1, 270, 360),
    wedge(0, 0.5, 0.5, 180, 360) + wedge(0, 0, 0.5, 180, 360),
    rectangle(Box(-0.5, -0.5, 1, 1), (0.5, 0, 0.5, 0)),
    polygon([(-0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]),
    circle(0, 0, 0.5),
)
_PAWN_MOTIFS = (*_MOTIFS, polygon([(0, -0.5), (0.5, 0), (0, 0.5), (-0.5, 0)]))


class Modern(Theme):
    capitals = False
    tracking = 0
    type_scale = 0.96
    align = "left"
    rounding = 0
    tints_bands = False

    @property
    def divider(self) -> Stroke:
        return Stroke(BLACK)

    def outline_emblem(self, x: float, y: float, diameter: float) -> Path:
        return rectangle(Box(x, y, 0, 0).inset(-0.46 * diameter))

    def draw_medal(self, x: float, y: float, diameter: float) -> list[Item]:
        palette, square = self.palette, Box(x, y, 0, 0).inset(-0.44 * diameter)
        fill = palette.surface(palette.trim)
        return [
            palette.area(rectangle(square, (0, diameter * 0.3, 0, 0)), palette.trim),
            draw_logo(
                self.look.setup.game, x, y + diameter * 0.02, diameter * 0.46, palette.on_trim, fill
            ),
        ]

    def draw_backdrop(self, box: Box, centre: Point) -> list[Item]:
        return []

    def draw_underline(self, width: float, em: float) -> list[Item]:
        return [Shape(rectangle(Box(0, 0, width, 0.16 * em)), self.palette.on_paper)]

    def draw_poster(self, face: Box, area: Box) -> Poster:
        """The title above a frieze of tiles."""
        count = len(self.look.setup.categories)
        columns = max(count, round(face.width / area.height * 3))
        side = face.width / columns
        rows = max(1, min(3, int(0.5 * face.height / side + 0.1)))
        frieze = Box(face.x, face.bottom - rows * side, face.width, rows * side)
        text = area._replace(height=frieze.y - area.y).inset_sides(0.055 * area.width)
        wide = self.look.has_wide_logo
        mark = min(text.height * 0.5, text.width * 0.2)
        logo_box = Box(text.right - mark * (1 + wide), text.y, mark * (1 + wide), mark)
        title = text.rows(0, 0.74)._replace(width=text.width - logo_box.width - 2)
        label = text.rows(0.74, 0.94)
        if text.height > text.width:  # the title needs the whole width, so it goes below the logo
            title, label = text.rows(0.26, 0.78), text.rows(0.8, 0.96)
        if self._reads_from_right(self.look.setup.title):
            logo_box, title = (
                logo_box._replace(x=text.x),
                title._replace(x=text.right - title.width),
            )
        return Poster(self._draw_tiles(frieze, side, with_icons=True), logo_box, title, label)

    def draw_band(self, band: Band) -> list[Item]:
        """The tabs join into one bar."""
        category, tab = band.category, band.tab
        bar = tab._replace(y=tab.y - 0.4 * band.scale, height=tab.height + 0.8 * band.scale)
        return [
            Shape(rectangle(bar), category.color),
            draw_icon(
                category.icon, *tab.centre, band.icon_size * 0.92, choose_icon_color(category.color)
            ),
        ]

    def draw_pattern(self, box: Box, centre: Point, color: str) -> list[Item]:
        if self.palette.saves_ink or color == self.look.ground:
            return []
        quarter = Shape(circle(box.right, box.y, box.width * 0.62), mix(color, WHITE, 0.14))
        return [Group([quarter], clip=rectangle(box))]

    def draw_token_back(self, category: Category) -> list[Item]:
        return [self.draw_icon(category, 0, 0, 13)]

    def draw_pawn(self, face: Box, seat: int, color: str) -> list[Item]:
        """A large number over one of the motifs."""
        ink = color if self.palette.saves_ink else choose_legible_color(color)
        number, middle = Type(46, ink, Weight.BLACK, "centre"), face.centre[0]
        motif = [Shape(_PAWN_MOTIFS[seat % len(_PAWN_MOTIFS)], ink)]
        return [
            place_items(motif, middle, 30, scale=11),
            self.look.lettering.label(str(seat + 1), middle, 12.5, number),
        ]

    @property
    def panel_color(self) -> str:
        return self.palette.ground

    def draw_panel(self, outline: Path) -> Item:
        return Shape(outline, self.panel_color)

    def draw_goal_edge(self, radius: float) -> list[Item]:
        return [
            Shape(
                circle(0, 0, radius - 2.4),
                self.palette.ground,
                Stroke(self.palette.trim, self._bold(3)),
            )
        ]

    def draw_board_ground(self, size: Size, centre: Point, inside: Box | None = None) -> list[Item]:
        return []

    def draw_title_sign(self, box: Box) -> Sign:
        return Sign([], box.inset(2.5), self.palette.title)

    def draw_crest(self, box: Box) -> list[Item]:
        side, count = 10, len(self.look.setup.categories)
        return self._draw_tiles(
            Box(box.centre[0] - side * count / 2, box.bottom - side, side * count, side), side
        )

    def draw_road(self, box: Box, arrows: Sequence[float]) -> list[Item]:
        """A line of a metro map."""
        trim = self.palette.trim
        line = Shape(
            polyline([(box.x + 2, 0), (box.right, 0)]), stroke=Stroke(trim, self._bold(1.6))
        )
        heads = (polygon([(x - 2.8, 0), (x + 2, -3.2), (x + 2, 3.2)]) for x in arrows)
        return [line, *(Shape(head, trim) for head in heads)]

    def draw_square_space(self, category: Category, box: Box) -> Sign:
        tile, fill = box.inset(-0.4), self.palette.surface(category.color)
        x = tile.right - 13.5 if self._reads_from_right(category.name) else tile.x + 13.5
        items = [
            self.palette.area(rectangle(tile), category.color),
            *self.draw_pattern(tile, tile.centre, category.color),
            self.draw_icon(category, x, tile.y + 13.5, 16),
        ]
        room = Box(tile.x + 4, tile.bottom - 15, tile.width - 7, 13)
        return Sign(items, room, choose_legible_color(fill), "left")

    def draw_round_space(self, category: Category, radius: float) -> Sign:
        fill = self.palette.surface(category.color)
        items = [
            self.palette.area(circle(0, 0, radius), category.color),
            self.draw_icon(category, 0, -6, 12.5),
        ]
        return Sign(items, Box(-14, 3, 28, 9.4), choose_legible_color(fill))

    def draw_plain_space(self, box: Box) -> Item:
        return Shape(rectangle(box.inset(0.1)), WHITE, Stroke(self.palette.trim, self._bold(1)))

    def draw_sector(self, category: Category, radius: float, sweep: float) -> Sign:
        fill = self.palette.surface(category.color)
        edge = (
            Stroke(category.color, 0.6)
            if self.palette.saves_ink
            else Stroke(self.palette.ground, 1.2, rounded=True)
        )
        items = [
            Shape(wedge(0, 0, radius, 90 - sweep / 2, 90 + sweep / 2), fill, edge),
            self.draw_icon(category, 0, 39, 9.5),
        ]
        return Sign(items, Box(-19, 45.4, 38, 8.6), choose_legible_color(fill))

    def draw_column(self, shaft: Box, base: Box) -> Sign:
        palette, bar = self.palette, base.inset_sides(2.2)
        link = palette.area(polygon([(-6, 8.4), (0, 2), (6, 8.4)]), palette.trim)
        return Sign([link, palette.area(rectangle(bar), palette.trim)], bar, palette.on_trim)

    def draw_plinth(self, box: Box) -> Sign:
        return Sign([], box.inset(2)._replace(y=box.y + 4.5), self.palette.title)

    def draw_flourish(self, box: Box) -> list[Item]:
        side = 13
        return self._draw_tiles(
            Box(box.right - 3 * side, box.centre[1] - side / 2, 3 * side, side), side
        )

    def draw_roof(self, beam: Box, gap: Box) -> list[Item]:
        side = (gap.height - 4) / 4
        tiles = self._draw_tiles(Box(gap.width / 2 - 1 - 2 * side, 0, 2 * side, 4 * side), side)
        return mirror(tiles, gap.centre[0], gap.y)

    def draw_beam(self, box: Box) -> tuple[list[Item], str]:
        palette = self.palette
        return [palette.area(rectangle(box.inset_sides(3.9)), palette.trim)], palette.surface(
            palette.trim
        )

    def draw_level(self, category: Category, panel: Box, foot: Box) -> tuple[list[Item], str]:
        return [self.palette.area(rectangle(panel), category.color)], self.palette.surface(
            category.color
        )

    def draw_slot(self, color: str, radius: float) -> Item:
        return Shape(circle(0, 0, radius), WHITE, Stroke(color, 0.6))

    def _reads_from_right(self, text: str) -> bool:
        return self.look.typesetter.reads_right_to_left(text)

    def _bold(self, width: float) -> float:
        """Of a heavy line."""
        return 0.6 if self.palette.saves_ink else width

    def _draw_tiles(self, box: Box, side: float, *, with_icons: bool = False) -> list[Item]:
        """A motif in each square. `with_icons` gives each category one square of its own."""
        categories, items = self.look.setup.categories, list[Item]()
        rows, count = round(box.height / side), len(categories)
        for row in range(rows):
            for column in range(round(box.width / side)):
                x, y = box.x + (column + 0.5) * side, box.y + (row + 0.5) * side
                has_icon = with_icons and column < count and row == column % rows
                shift = 0 if has_icon else count // 2 + row * (1 if with_icons else 2) * (count > 3)
                category = categories[(column + shift) % count]
                motif = (
                    rectangle(Box(-0.5, -0.5, 1, 1))
                    if has_icon
                    else _MOTIFS[(column + 2 * row) % len(_MOTIFS)]
                )
                shape = Shape(motif, category.color)
                if self.palette.saves_ink:
                    shape = Shape(motif, stroke=Stroke(category.color, 0.4 / side, rounded=True))
                items.append(place_items([shape], x, y, turn=90 * (column * 3 + row), scale=side))
                if has_icon:
                    items.append(self.draw_icon(category, x, y, side * 0.5))
        return items


THEME = Modern
