"""The game's colours and ornaments on a large surface, in either style."""

from dataclasses import dataclass

from deckforge.layout.board.art import BoardArt
from deckforge.layout.board.ornament import around, lamps, sunburst
from deckforge.layout.colors import BLACK, WHITE, legible_on, mixed
from deckforge.layout.drawing import Box, Group, Item, Shape, Stroke, placed
from deckforge.layout.emblems import emblem, logo
from deckforge.layout.look import Look
from deckforge.layout.shapes import circle, joined, rectangle, wedge
from deckforge.model.deck import Category
from deckforge.typeset.outlines import Point

_RAYS = 18
_LAMPS = 24


@dataclass(frozen=True)
class Livery:
    look: Look

    def surface(self, color: str) -> str:
        """What a large area of this colour is printed in."""
        return WHITE if self.look.style.save_ink else color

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
        return self.on_paper if self.look.style.save_ink else self.look.accent_on_ground

    def glow(self, box: Box, centre: Point) -> list[Item]:
        """The board's own sunburst, on the ground."""
        return sunburst(BoardArt(self.look), centre, max(box.width, box.height), rectangle(box))

    def rays(self, box: Box, centre: Point, color: str) -> list[Item]:
        """A plain sunburst, for a small piece of this colour."""
        if self.look.style.save_ink:
            return []
        reach, step = box.width + box.height, 360 / _RAYS
        starts = [(ray - 0.25) * step - 90 for ray in range(_RAYS)]
        path = joined(wedge(*centre, reach, at, at + step / 2) for at in starts)
        strength = 0.06 if color == self.look.ground else 0.13
        return [Group([Shape(path, mixed(color, WHITE, strength))], clip=rectangle(box))]

    def stripe(self, box: Box) -> list[Item]:
        """The categories' colours side by side. Each runs to the end, so that no gap can show."""
        categories = self.look.setup.categories
        step = box.width / len(categories)
        return [
            Shape(rectangle(box._replace(x=box.x + n * step, width=box.width - n * step)), c.color)
            for n, c in enumerate(categories)
        ]

    def medal(self, x: float, y: float, diameter: float) -> list[Item]:
        """The logo on a disc of the accent, in a ring of lamps; a user's picture as it is."""
        look, game = self.look, self.look.setup.game
        if game.logo_picture:
            return [logo(game, x, y, diameter, self.title)]
        disc = self.surface(look.accent)
        return [
            Shape(circle(x, y, diameter / 2), self.ground, Stroke(look.accent, diameter * 0.015)),
            placed([lamps(around(diameter * 0.44, _LAMPS), diameter * 0.022, look.accent)], x, y),
            Shape(circle(x, y, diameter * 0.38), disc),
            logo(game, x, y, diameter * 0.44, legible_on(disc, look.ground)),
        ]


def badge(category: Category, x: float, y: float, diameter: float) -> list[Item]:
    """The category's emblem in a white ring, which sets it off from any ground."""
    return [Shape(circle(x, y, diameter / 2), WHITE), emblem(category, x, y, diameter * 0.88)]
