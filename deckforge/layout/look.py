"""The look that every component of a game shares: its colours, lettering, words and ornaments."""

from __future__ import annotations

import colorsys
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from deckforge.catalog.words import Words, phrases, words_for
from deckforge.layout.colors import BLACK, WHITE, legible_on, luminance, mixed, tint
from deckforge.layout.drawing import Shape, Stroke
from deckforge.layout.lettering import Lettering
from deckforge.model.deck import Setup
from deckforge.model.style import CardStyle
from deckforge.typeset.outlines import Path
from deckforge.typeset.typesetter import Typesetter

if TYPE_CHECKING:
    from deckforge.layout.decoration import Decoration


@dataclass(frozen=True, eq=False)
class Look:
    setup: Setup
    style: CardStyle
    typesetter: Typesetter

    @cached_property
    def lettering(self) -> Lettering:
        return Lettering(self.typesetter)

    @cached_property
    def palette(self) -> Palette:
        return Palette(self)

    @cached_property
    def decoration(self) -> Decoration:
        from deckforge.layout.decoration import Decoration  # cards alone do not need it

        return Decoration(self)

    @property
    def ground(self) -> str:
        """The game's own colour: the cards' spine, the board, the box."""
        return self.setup.game.color

    @property
    def accent(self) -> str:
        return self.setup.game.accent

    @property
    def on_ground(self) -> str:
        return legible_on(self.ground)

    @property
    def accent_on_ground(self) -> str:
        """The accent, unless a user's colours would make it vanish there."""
        stands_out = abs(luminance(self.accent) - luminance(self.ground)) > 0.2
        return self.accent if stands_out else self.on_ground

    @property
    def on_accent(self) -> str:
        return legible_on(self.accent, self.ground)

    @property
    def cream(self) -> str:
        """A light panel for black text."""
        return tint(self.accent, 0.1)

    def capitals(self, text: str) -> str:
        """A Turkish deck's i becomes İ, but not in our own words where those are English."""
        is_english = any(text in phrases("en", area).values() for area in ("board", "rules"))
        is_dotted = self.setup.language in ("tr", "az") and not is_english
        return (text.replace("i", "İ") if is_dotted else text).upper()

    def words(self, area: str) -> Words:
        return words_for(self.setup, area)


@dataclass(frozen=True, eq=False)
class Palette:
    """The colours of large surfaces and of what stands on them. To save ink, surfaces are white."""

    look: Look

    @property
    def saves_ink(self) -> bool:
        return self.look.style.save_ink

    def surface(self, color: str) -> str:
        """What a large area of this colour is printed in."""
        return WHITE if self.saves_ink else color

    @property
    def ground(self) -> str:
        return self.surface(self.look.ground)

    @property
    def text(self) -> str:
        """For small type on the ground."""
        return legible_on(self.ground)

    @property
    def on_paper(self) -> str:
        """For headings on white: the game's colour, if it is dark enough."""
        return self.look.ground if self.look.on_ground == WHITE else BLACK

    @property
    def title(self) -> str:
        """For the game's title on the ground."""
        return self.on_paper if self.saves_ink else self.look.accent_on_ground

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
