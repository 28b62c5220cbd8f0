"""What every board is drawn with: the places of its spaces, and the game's colours and words."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from deckforge.catalog.words import Words
from deckforge.games.board import Board
from deckforge.layout.colors import BLACK, legible_on
from deckforge.layout.decoration import Decoration
from deckforge.layout.drawing import Box, Item, Size
from deckforge.layout.lettering import Align, Type, fit_text
from deckforge.layout.look import Palette
from deckforge.model.deck import Category
from deckforge.model.errors import BadChoiceError
from deckforge.model.text import quoted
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
    """The palette, with the ornaments and the captions that a board needs."""

    @property
    def decoration(self) -> Decoration:
        return self.look.decoration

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
            raise BadChoiceError(f"There is no room on the board for {quoted(text)}. Shorten it.")
        return self.caption(instead, box, kind)

    def heading(self, text: str, box: Box, size: float, color: str) -> list[Item]:
        kind = Type(size, color, Weight.BLACK, "centre", tracking=0.06)
        return self.caption(self.look.capitals(text), box, kind)

    def note(self, key: str, box: Box, align: Align) -> list[Item]:
        """A line of the key, on the ground or a shade of it."""
        kind = Type(10, legible_on(self.ground), Weight.MEDIUM, align)
        return self.caption(self.words(key), box, kind)

    def name(self, category: Category, box: Box, size: float, color: str = BLACK) -> list[Item]:
        kind = Type(size, color, Weight.BOLD, "centre")
        return self.caption(category.name, box, kind, instead=category.code)
