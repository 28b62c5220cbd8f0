"""What a theme draws. Components place things and set the words; they draw no ornament themselves.

A theme's module has one subclass of `Theme`, called `THEME`. It changes no measure of a card, so
the same text fits in every theme. Where ink is saved, it fills no large area: see `Palette.area`.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from deckforge.layout.colors import GREY, WHITE, choose_text_color, measure_contrast, tint
from deckforge.layout.drawing import Box, Group, Item, Shape, Side, Size, Stroke
from deckforge.layout.emblems import (
    choose_icon_color,
    draw_emblem,
    draw_icon,
    draw_logo_picture,
    is_flag,
)
from deckforge.layout.lettering import Align, Type, fit_caption
from deckforge.layout.look import Look
from deckforge.layout.shapes import circle, draw_chevron, rectangle
from deckforge.model.deck import Category
from deckforge.typeset.fonts import Weight
from deckforge.typeset.outlines import Path, Point


class Sign(NamedTuple):
    """Art with room for a caption, and the colour that can be read there."""

    items: list[Item]
    room: Box
    color: str
    align: Align = "centre"


class Poster(NamedTuple):
    """The art on a box's front, and the places that it leaves free."""

    items: list[Item]
    logo: Box
    title: Box
    label: Box


class Band(NamedTuple):
    """A category's place on a card. In a right-to-left deck the tab is on the right."""

    category: Category
    whole: Box
    tab: Box
    scale: float

    @property
    def icon_size(self) -> float:
        return min(
            (5.6 if is_flag(self.category.icon) else 3.8) * self.scale, self.tab.height - 0.8
        )


class Theme(ABC):
    capitals = True  # of titles and headings
    tracking = 0.06
    type_scale = 1.0  # makes up for a title font whose letters are small or large
    name_weight = Weight.BLACK  # of the categories' names
    spine_weight = Weight.BLACK
    number_weight = Weight.BLACK
    align: Align = "centre"  # of a box's title
    rounding = 1.0  # times the usual radius of a corner
    tints_bands = True  # of a card
    has_gable = False  # on the pathways board, with room for two notes

    def __init__(self, look: Look) -> None:
        self.look, self.palette = look, look.palette

    # Lettering

    def spell(self, title: str) -> str:
        return self.look.capitals(title) if self.capitals else title

    def title_type(self, size: float, color: str, align: Align = "centre") -> Type:
        return Type(size * self.type_scale, color, Weight.BLACK, align, self.tracking, 1.1)

    def name_type(self, size: float, color: str, align: Align = "centre") -> Type:
        return Type(size * self.type_scale, color, self.name_weight, align)

    def draw_title(self, room: Box, size: float, align: Align) -> list[Item]:
        """The game's title on the ground; nothing if it is too long."""
        kind = self.title_type(size, self.palette.title, align)
        return fit_caption(self.look.lettering, self.spell(self.look.setup.title), room, kind)

    # On any piece

    def outline_emblem(self, x: float, y: float, diameter: float) -> Path:
        return circle(x, y, diameter / 2)

    def draw_emblem(self, category: Category, x: float, y: float, diameter: float) -> Item:
        return draw_emblem(category, x, y, diameter, self.outline_emblem(x, y, diameter))

    def draw_badge(self, category: Category, x: float, y: float, diameter: float) -> list[Item]:
        """The emblem with a white edge, which sets it off from any ground."""
        inner = diameter * (0.8 if is_flag(category.icon) else 0.88)
        edge = Shape(self.outline_emblem(x, y, diameter), WHITE)
        return [edge, self.draw_emblem(category, x, y, inner)]

    def draw_icon(self, category: Category, x: float, y: float, size: float) -> Item:
        """On an `area` of the category's colour."""
        if self.palette.saves_ink:
            return self.draw_emblem(category, x, y, size * 1.2)
        size *= 1.25 if is_flag(category.icon) else 1
        return draw_icon(category.icon, x, y, size, choose_icon_color(category.color))

    def draw_logo(self, box: Box) -> list[Item]:
        """On the ground: the owner's picture as large as fits, or else the medal."""
        game = self.look.setup.game
        if game.logo_picture:
            return [draw_logo_picture(game.logo_picture, box, self.palette.ground)]
        return self.draw_medal(*box.centre, min(box.width, box.height))

    @abstractmethod
    def draw_medal(self, x: float, y: float, diameter: float) -> list[Item]:
        """The game's icon, as a mark for the ground."""

    @abstractmethod
    def draw_backdrop(self, box: Box, centre: Point) -> list[Item]:
        """What lies on the ground of a banner or a box. Text must stay readable on it."""

    def draw_pattern(self, box: Box, centre: Point, color: str) -> list[Item]:
        """The background of a small piece of this colour: a token, a pawn or a face of the die."""
        return []

    def draw_stripe(self, box: Box) -> list[Item]:
        """The edge of a banner or a box. Each colour runs to the end, so that no gap can show."""
        categories = self.look.setup.categories
        step = box.width / len(categories)
        return [
            Shape(rectangle(box._replace(x=box.x + n * step, width=box.width - n * step)), c.color)
            for n, c in enumerate(categories)
        ]

    def draw_cover_edge(self, box: Box) -> list[Item]:
        """Between a box's cover picture, which ends at its top, and the ground below."""
        return self.draw_stripe(box)

    @property
    def paper_color(self) -> str:
        """Of a light panel for black text, on the ground."""
        return self.look.cream if self.look.on_ground == WHITE else WHITE

    def draw_underline(self, width: float, em: float) -> list[Item]:
        """Below a heading on paper."""
        return [Shape(rectangle(Box(0, 0, width, 0.13 * em)), self.look.accent)]

    @abstractmethod
    def draw_poster(self, face: Box, area: Box) -> Poster:
        """A box's front, if there is no cover. All that matters stays within `area`."""

    # Cards

    def spine_color(self, side: Side) -> str:
        return self.look.ground if side == "front" else self.look.accent

    def draw_spine(self, strip: Box, height: float, side: Side) -> list[Item]:
        """As on a left-to-right card. It must repeat every `height`: cards share their cuts."""
        return [Shape(rectangle(strip), self.spine_color(side))]

    @abstractmethod
    def draw_band(self, band: Band) -> list[Item]: ...

    @property
    def divider(self) -> Stroke:
        """Between two bands that have no tint."""
        return Stroke(tint(GREY, 0.5))

    # The die, the tokens and the pawns

    def draw_pip(self, x: float, y: float, radius: float) -> Item:
        return Shape(circle(x, y, radius), self.palette.title)

    @abstractmethod
    def draw_token_back(self, category: Category) -> list[Item]:
        """Around the origin, 20 mm across, on the category's colour."""

    def pawn_color(self, color: str) -> str:
        """The theme's shade of a seat's colour."""
        return color

    @abstractmethod
    def draw_pawn(self, face: Box, seat: int, color: str) -> list[Item]:
        """On a face of that colour, 20 by 38 mm. Its number tells it from the others in grey."""

    # Boards

    @property
    def panel_color(self) -> str:
        """Behind the board's notes."""
        return self.palette.surface(self.palette.cream)

    @property
    def on_panel(self) -> str:
        """For headings there."""
        trim = self.palette.trim
        is_clear = measure_contrast(trim, self.panel_color) >= 4.5
        return trim if is_clear else choose_text_color(self.panel_color, self.look.dark)

    @property
    def goal_color(self) -> str:
        """Of the disc in the middle of a goal."""
        return self.palette.surface(self.palette.trim)

    @property
    def field_color(self) -> str:
        """Of the board around its title, where a logo may stand."""
        return self.palette.ground

    @property
    def wheel_color(self) -> str:
        """Between the parts of the ring's wheel."""
        return self.palette.ground

    @property
    def slot_color(self) -> str:
        """Of a logo slot."""
        return self.goal_color

    @abstractmethod
    def draw_panel(self, outline: Path) -> Item:
        """In `panel_color`."""

    @abstractmethod
    def draw_goal_edge(self, radius: float) -> list[Item]:
        """Around the origin. It may take the outer 6 mm of the radius, and 5 mm beyond."""

    def draw_hub(self, radius: float, *, has_picture: bool) -> tuple[list[Item], str]:
        """The middle of the ring's wheel, and the colour that it leaves under the logo."""
        disc = self.palette.area(circle(0, 0, radius), self.goal_color, self.palette.trim)
        # A gap, since a category may have the hub's own colour.
        return [Shape(circle(0, 0, radius + 1.2), self.wheel_color), disc], self.goal_color

    def draw_arrow(self, x: float, y: float, radius: float, turn: float) -> Item:
        """On a disc, to lie across the edge between two spaces."""
        palette = self.palette
        disc = Shape(circle(x, y, radius), palette.ground, Stroke(palette.trim, 0.4))
        return Group([disc, draw_chevron(x, y, radius * 0.85, turn, palette.on_ground)])

    @abstractmethod
    def draw_board_ground(self, size: Size, centre: Point, inside: Box | None = None) -> list[Item]:
        """`centre` is the goal. `inside` is what a ring of spaces leaves free."""

    @abstractmethod
    def draw_title_sign(self, box: Box) -> Sign: ...

    def draw_crest(self, box: Box) -> list[Item]:
        """Above the title's sign, unless the logo stands there."""
        return []

    @abstractmethod
    def draw_road(self, box: Box, arrows: Sequence[float]) -> list[Item]:
        """A spoke of the ring, with an arrow to the left at each x."""

    @abstractmethod
    def draw_square_space(self, category: Category, box: Box) -> Sign: ...

    @abstractmethod
    def draw_round_space(self, category: Category, radius: float) -> Sign:
        """Around the origin, 38 mm across."""

    @abstractmethod
    def draw_plain_space(self, box: Box) -> Item:
        """A light tile for dark text: a space of no category."""

    @abstractmethod
    def draw_sector(self, category: Category, radius: float, sweep: float) -> Sign:
        """The lowest part of the ring's wheel, whose hub has a radius of 31 mm."""

    @abstractmethod
    def draw_column(self, shaft: Box, base: Box) -> Sign:
        """Behind one player's levels, which leave its top 10 mm free. The room is for “start”."""

    @abstractmethod
    def draw_plinth(self, box: Box) -> Sign:
        """Below the columns. The room is for the title."""

    def draw_flourish(self, box: Box) -> list[Item]:
        """To the right of the plinth's title, and mirrored, unless the logo stands there."""
        return []

    def draw_hall(self, box: Box) -> list[Item]:
        """What shows between the columns."""
        return []

    @abstractmethod
    def draw_roof(self, beam: Box, gap: Box) -> list[Item]:
        """Above the beam, behind the goal. `gap` is the part that no note covers."""

    @abstractmethod
    def draw_beam(self, box: Box) -> tuple[list[Item], str]:
        """The double question's space around the origin, and the colour under its middle 150 mm."""

    def draw_level(self, category: Category, panel: Box, foot: Box) -> tuple[list[Item], str]:
        """A level of a column with its first space, and the colour under that space's name."""
        palette, radius = self.palette, 2 * self.rounding
        items: list[Item] = [
            palette.area(
                rectangle(panel, radius), palette.pale(category.color, 0.3), category.color
            ),
            palette.area(rectangle(foot, (0, 0, radius, radius)), category.color),
        ]
        return items, palette.surface(category.color)

    def draw_slot(self, color: str, radius: float) -> Item:
        """White, around the origin, for a number."""
        return Shape(self.outline_emblem(0, 0, 2 * radius), WHITE, Stroke(color, 0.9))
