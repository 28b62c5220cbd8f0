"""The one look that every component of a game shares."""

from dataclasses import dataclass
from functools import cached_property

from deckforge.catalog.words import Words, phrases, words_for
from deckforge.layout.colors import legible_on, luminance, tint
from deckforge.layout.lettering import Lettering
from deckforge.model.deck import Setup
from deckforge.model.style import CardStyle
from deckforge.typeset.typesetter import Typesetter


@dataclass(frozen=True, eq=False)
class Look:
    setup: Setup
    style: CardStyle
    typesetter: Typesetter

    @cached_property
    def lettering(self) -> Lettering:
        return Lettering(self.typesetter)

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
