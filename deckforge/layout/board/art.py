"""A board's colours and captions, which follow the game's look."""

import colorsys
from dataclasses import dataclass
from functools import cached_property

from deckforge.catalog.words import Words
from deckforge.layout.board.captions import fitted
from deckforge.layout.colors import BLACK, WHITE, legible_on, luminance, mixed, tint
from deckforge.layout.drawing import Box, Item, Shape, Stroke
from deckforge.layout.lettering import Align, Type
from deckforge.layout.look import Look
from deckforge.model.deck import Category
from deckforge.model.errors import BadChoiceError
from deckforge.model.text import quoted
from deckforge.typeset.fonts import Weight
from deckforge.typeset.outlines import Path


@dataclass(frozen=True, eq=False)
class BoardArt:
    look: Look

    @cached_property
    def words(self) -> Words:
        return self.look.words("board")

    @property
    def categories(self) -> tuple[Category, ...]:
        return self.look.setup.categories

    @property
    def saves_ink(self) -> bool:
        return self.look.style.save_ink

    @property
    def ground(self) -> str:
        return WHITE if self.saves_ink else self.look.ground

    @property
    def ink(self) -> str:
        """For headings and lines on the light panels."""
        return legible_on(WHITE, self.look.ground)

    @property
    def on_ground(self) -> str:
        return legible_on(self.ground, self.look.ground)

    @property
    def trim(self) -> str:
        """For borders, roads and headings on the ground."""
        return self.ink if self.saves_ink else self.look.accent_on_ground

    @property
    def on_trim(self) -> str:
        """For what stands on an `area` of the trim's colour."""
        return self.ink if self.saves_ink else legible_on(self.trim, self.look.ground)

    @property
    def lamp(self) -> str:
        """For small ornaments, which keep their colour when ink is saved."""
        return self.look.accent if self.saves_ink else self.trim

    @property
    def cream(self) -> str:
        return self.pale(self.look.accent, 0.14)

    def glow(self, strength: float) -> str:
        """The ground, lit a little. It keeps its saturation, which white would wash out."""
        hue, lightness, saturation = colorsys.rgb_to_hls(
            *(channel / 255 for channel in bytes.fromhex(self.ground[1:]))
        )
        lit = colorsys.hls_to_rgb(
            hue, lightness + 0.5 * strength * (1 - lightness) ** 2, saturation
        )
        return "#" + bytes(round(channel * 255) for channel in lit).hex()

    def shade(self, strength: float) -> str:
        depth = strength * (1 - 0.8 * luminance(self.ground) ** 0.5)  # a light ground soon muddies
        return self.ground if self.saves_ink else mixed(self.ground, BLACK, depth)

    def pale(self, color: str, strength: float = 0.16) -> str:
        return WHITE if self.saves_ink else tint(color, strength)

    def area(self, path: Path, color: str, outline: str | None = None) -> Shape:
        """Filled with the colour or, to save ink, only outlined."""
        if self.saves_ink:
            return Shape(path, WHITE, Stroke(outline or color, 0.6, rounded=True))
        return Shape(path, color)

    def caption(self, text: str, box: Box, kind: Type, instead: str | None = None) -> list[Item]:
        """The text, as large as fits up to `kind.size`. Nothing is ever cut short."""
        lines = fitted(self.look.lettering, text, box, kind)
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
