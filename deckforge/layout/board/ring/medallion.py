"""The centre, where the final is played: a wheel of all six categories in a ring of lamps."""

from deckforge.layout.board.art import BoardArt
from deckforge.layout.board.ornament import around, lamps
from deckforge.layout.board.ring.plan import CENTRE_SPACE
from deckforge.layout.colors import BLACK, WHITE, mixed
from deckforge.layout.drawing import Box, Item, Shape, Stroke, placed
from deckforge.layout.emblems import emblem, icon, icon_color, logo
from deckforge.layout.shapes import circle, polar, star, wedge

_RIM = 64


def medallion(art: BoardArt) -> list[Item]:
    hub = CENTRE_SPACE / 2
    final = art.heading(art.words("final"), Box(-19, 18, 38, 9), 20, art.on_ground)
    return [
        art.area(star(0, 0, _RIM + 6, 48, 0.92), mixed(art.trim, BLACK, 0.25), art.trim),
        art.area(circle(0, 0, _RIM), art.trim),
        Shape(circle(0, 0, _RIM - 1.2), art.shade(0.3)),
        lamps(around(_RIM - 4, 48), 1.45, art.look.accent if art.saves_ink else art.on_ground),
        *wheel(art, hub, _RIM - 7),
        art.area(circle(0, 0, hub), art.trim),
        Shape(circle(0, 0, hub - 2.2), art.shade(0.15)),
        Shape(circle(0, 0, hub - 3.8), stroke=Stroke(art.trim, 0.35)),
        logo(art.look.setup.game, 0, 0, 29, art.trim),
        *(placed(final, 0, 0, turn=turn) for turn in (0, 180)),
    ]


def wheel(art: BoardArt, hub: float, rim: float) -> list[Item]:
    """Every category in its order, each icon with its foot outward: any of them may be asked."""
    sweep = 360 / len(art.categories)
    size = min((rim - hub) * 0.6, rim * 0.34)
    _, y = polar(0, 0, (hub + rim) / 2, 90)
    sector = wedge(0, 0, rim, 90 - sweep / 2, 90 + sweep / 2)
    items: list[Item] = []
    for index, category in enumerate(art.categories):
        if art.saves_ink:
            parts = [Shape(sector, WHITE, Stroke(art.ink, 0.3)), emblem(category, 0, y, size * 1.3)]
        else:
            parts = [
                Shape(sector, category.color, Stroke(art.cream, 0.3 + rim / 100, rounded=True)),
                icon(category.icon, 0, y, size, icon_color(category.color)),
            ]
        items.append(placed(parts, 0, 0, turn=180 + index * sweep))
    return [*items, art.area(circle(0, 0, hub), art.cream, art.ink)]
