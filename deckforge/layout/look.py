"""The look that every component of a game shares: its colours, lettering, words and theme."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, partial
from importlib import import_module
from typing import TYPE_CHECKING

from deckforge.catalog.themes import USUAL_THEME, find_theme
from deckforge.catalog.words import Words, load_phrases, load_words
from deckforge.layout.colors import (
    BLACK,
    WHITE,
    change_lightness,
    choose_legible_color,
    choose_text_color,
    measure_contrast,
    measure_luminance,
    mix,
    tint,
)
from deckforge.layout.drawing import Shape, Stroke
from deckforge.layout.emblems import is_wide
from deckforge.layout.lettering import Lettering
from deckforge.model.deck import Setup
from deckforge.model.style import CardStyle
from deckforge.model.text import to_capitals
from deckforge.typeset.outlines import Path
from deckforge.typeset.typesetter import Typesetter

if TYPE_CHECKING:
    from deckforge.layout.themes.theme import Theme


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
    def theme(self) -> Theme:
        """Only the deck's own is imported."""
        name = find_theme(self.setup.game.theme or USUAL_THEME)
        theme: Theme = import_module(f"deckforge.layout.themes.{name}").THEME(self)
        return theme

    @property
    def ground(self) -> str:
        """The game's own colour: the cards' spine, the board, the box."""
        return self.setup.game.color

    @property
    def accent(self) -> str:
        return self.setup.game.accent

    @cached_property
    def dark(self) -> str:
        """For headings on a light surface: one of the game's colours, deepened if need be."""
        deep = change_lightness(self.ground, lambda light: min(light, 0.2))
        if measure_luminance(self.ground) > 0.8:  # a cream would deepen to olive
            deep = mix(deep, "#221c1a", 0.7)
        colors = (self.ground, self.accent, deep, mix(deep, BLACK, 0.4))
        return next((color for color in colors if measure_luminance(color) < 0.1), BLACK)

    @property
    def on_ground(self) -> str:
        return choose_text_color(self.ground, self.dark)

    @property
    def accent_on_ground(self) -> str:
        """The accent, unless it would be hard to read there."""
        return self.accent if measure_contrast(self.accent, self.ground) >= 3.4 else self.on_ground

    @property
    def has_wide_logo(self) -> bool:
        return is_wide(self.setup.game.logo_picture)

    @property
    def cream(self) -> str:
        """A light panel for black text."""
        return tint(self.accent, 0.1)

    def capitals(self, text: str) -> str:
        """By the deck's language, but not for our own words where those are English."""
        is_english = any(text in load_phrases("en", area).values() for area in ("board", "rules"))
        return to_capitals(text, "en" if is_english else self.setup.language)

    def mirror(self, x: float, width: float, within: float) -> float:
        """The left edge of what starts `x` from the side where the deck's lines begin."""
        return within - x - width if self.typesetter.right_to_left else x

    def words(self, area: str) -> Words:
        return load_words(self.setup, area)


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
        return choose_text_color(self.ground, BLACK if self.saves_ink else self.look.dark)

    @property
    def on_paper(self) -> str:
        """For headings on white: the game's colour, if it is dark enough."""
        return self.look.ground if self.look.on_ground == WHITE else self.look.dark

    @property
    def title(self) -> str:
        """For the game's title on the ground."""
        return self.on_paper if self.saves_ink else self.look.accent_on_ground

    @property
    def ink(self) -> str:
        """For headings and lines on the light panels."""
        return self.look.dark

    @property
    def on_ground(self) -> str:
        """As `text`, but in the game's dark colour also when ink is saved."""
        return choose_text_color(self.ground, self.look.dark)

    @property
    def trim(self) -> str:
        """For borders, roads and headings on the ground."""
        return self.ink if self.saves_ink else self.look.accent_on_ground

    @property
    def on_trim(self) -> str:
        """For what stands on an `area` of the trim's colour."""
        return self.ink if self.saves_ink else choose_legible_color(self.trim, self.look.dark)

    @property
    def lamp(self) -> str:
        """For small ornaments, which keep their colour when ink is saved."""
        return self.look.accent if self.saves_ink else self.trim

    @property
    def cream(self) -> str:
        return self.pale(self.look.accent, 0.14)

    def glow(self, strength: float, *, toward: str | None = None) -> str:
        """The ground, lit a little: never so much that its text is hard to read."""
        while True:
            if toward:
                lit = mix(self.ground, toward, strength * measure_luminance(self.ground) ** 0.6)
            else:
                lit = change_lightness(self.ground, partial(_lift, strength))
            if strength < 0.02 or (
                measure_contrast(self.text, lit) >= 4 and measure_contrast(self.title, lit) >= 3
            ):
                return lit
            strength *= 0.85

    def shade(self, strength: float) -> str:
        if self.on_ground != WHITE:  # a light ground soon muddies, and its dark text would fade
            return mix(self.ground, WHITE, strength)
        return mix(self.ground, BLACK, strength * (1 - 0.8 * measure_luminance(self.ground) ** 0.5))

    def pale(self, color: str, strength: float = 0.16) -> str:
        return WHITE if self.saves_ink else tint(color, strength)

    def area(self, path: Path, color: str, outline: str | None = None) -> Shape:
        """Filled with the colour or, to save ink, only outlined."""
        if self.saves_ink:
            return Shape(path, WHITE, Stroke(outline or color, 0.6, rounded=True))
        return Shape(path, color)


def _lift(strength: float, lightness: float) -> float:
    return lightness + 0.5 * strength * (1 - lightness) ** 2
