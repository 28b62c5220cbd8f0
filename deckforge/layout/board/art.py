"""What every board is drawn with: the places of its spaces, and the game's colours and words."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from deckforge.catalog.words import Words
from deckforge.games.board import Board
from deckforge.layout.colors import choose_legible_color, choose_text_color, measure_contrast
from deckforge.layout.drawing import Box, Item, Size
from deckforge.layout.emblems import draw_logo
from deckforge.layout.lettering import Align, Type, fit_text
from deckforge.layout.look import Palette
from deckforge.layout.themes.theme import Sign, Theme
from deckforge.model.deck import Category
from deckforge.model.errors import BadChoiceError
from deckforge.model.text import quote
from deckforge.typeset.fonts import Weight

WIDTH = 380  # the widest that two sheets of A4 or Letter cover, with their overlap


class Plan(NamedTuple):
    """The engine's board, given millimetres."""

    board: Board
    size: Size
    boxes: dict[str, Box]  # by space id


def square(x: float, y: float, side: float) -> Box:
    """Centred on the point."""
    return Box(x - side / 2, y - side / 2, side, side)


@dataclass(frozen=True, eq=False)
class BoardArt(Palette):
    """The palette, with the theme and the captions that a board needs."""

    @property
    def theme(self) -> Theme:
        return self.look.theme

    @cached_property
    def words(self) -> Words:
        return self.look.words("board")

    @property
    def categories(self) -> tuple[Category, ...]:
        return self.look.setup.categories

    def caption(self, text: str, box: Box, kind: Type, instead: str | None = None) -> list[Item]:
        """The text, as large as fits up to `kind.size`. Nothing is ever cut short."""
        lines = fit_text(self.look.lettering, text, box, kind)
        if lines is not None:
            return list(lines)
        if instead is None:
            raise BadChoiceError(f"There is no room on the board for {quote(text)}. Shorten it.")
        return self.caption(instead, box, kind)

    def heading(self, text: str, box: Box, size: float, color: str) -> list[Item]:
        return self.caption(self.theme.spell(text), box, self.theme.title_type(size, color))

    def note(self, key: str, box: Box, align: Align, size: float = 10) -> list[Item]:
        """A line of the key, on one of the theme's panels."""
        kind = Type(size, choose_text_color(self.theme.panel_color), Weight.MEDIUM, align)
        return self.caption(self.words(key), box, kind)

    def name(self, category: Category, sign: Sign, size: float) -> list[Item]:
        """The sign, with the category's name on it."""
        kind = self.theme.name_type(size, sign.color, sign.align)
        return [*sign.items, *self.caption(category.name, sign.room, kind, instead=category.code)]

    def mark_on(self, color: str) -> str:
        """For a logo or a large word there: the trim, if it shows."""
        return (
            self.trim
            if measure_contrast(self.trim, color) >= 3
            else choose_legible_color(color, self.look.dark)
        )

    def logo(self, x: float, y: float, size: float, on: str) -> Item:
        return draw_logo(self.look.setup.game, x, y, size, self.mark_on(on), on)
