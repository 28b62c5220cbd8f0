"""Wheels of all six categories: small on the corners, and large, as the key, around the centre."""

from collections.abc import Callable

from deckforge.layout.board.art import BoardArt
from deckforge.layout.board.ornament import laurel, mirrored, rosette
from deckforge.layout.board.ring.plan import CENTRE_SPACE
from deckforge.layout.colors import BLACK, WHITE, legible_on
from deckforge.layout.drawing import Box, Item, Shape, Stroke, placed
from deckforge.layout.emblems import emblem, icon, icon_color, logo
from deckforge.layout.lettering import Type
from deckforge.layout.shapes import circle, wedge
from deckforge.model.deck import Category
from deckforge.typeset.fonts import Weight

_RIM = 65


def medallion(art: BoardArt) -> list[Item]:
    def named(category: Category) -> list[Item]:
        color = BLACK if art.saves_ink else legible_on(category.color)
        return [
            _icon(art, category, 39.2, 11),
            *art.name(category, Box(-20, 45.8, 40, 9), 14, color),
        ]

    hub = CENTRE_SPACE / 2
    final = art.heading(art.words("final"), Box(-14, 15, 28, 8), 18, art.on_ground)
    branch = placed([laurel(22, 56, 6, art.lamp)], 18.8, 12.2, turn=-57)
    return [
        *rosette(art, _RIM, 48),
        *_wheel(art, _RIM - 6.2, named),
        art.area(circle(0, 0, hub), art.trim),
        Shape(circle(0, 0, hub - 1.8), art.shade(0.15)),
        *mirrored([branch], 0, 0),
        logo(art.look.setup.game, 0, 0, 24, art.trim),
        *(placed(final, 0, 0, turn=turn) for turn in (0, 180)),
    ]


def any_category(art: BoardArt) -> list[Item]:
    """32 mm across."""
    return [
        *_wheel(art, 16, lambda category: [_icon(art, category, 10.6, 5.6)]),
        Shape(circle(0, 0, 5.2), art.ground, Stroke(art.ink if art.saves_ink else art.cream, 0.5)),
        art.look.lettering.label("?", 0, 0, Type(20, art.trim, Weight.BLACK, "centre")),
    ]


def _wheel(art: BoardArt, radius: float, content: Callable[[Category], list[Item]]) -> list[Item]:
    """Clockwise from the top. A sector's content is drawn as if it were the lowest."""
    sweep = 360 / len(art.categories)
    sector = wedge(0, 0, radius, 90 - sweep / 2, 90 + sweep / 2)
    edge = Stroke(art.ink if art.saves_ink else art.cream, 0.3 + radius / 120, rounded=True)
    return [
        placed(
            [Shape(sector, WHITE if art.saves_ink else category.color, edge), *content(category)],
            0,
            0,
            turn=180 + index * sweep,
        )
        for index, category in enumerate(art.categories)
    ]


def _icon(art: BoardArt, category: Category, y: float, size: float) -> Item:
    if art.saves_ink:
        return emblem(category, 0, y, size * 1.15)
    return icon(category.icon, 0, y, size, icon_color(category.color))
