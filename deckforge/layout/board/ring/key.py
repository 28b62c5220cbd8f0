"""What lies between the spokes, as the nearest player sees it. (0, 0) is the board's middle."""

from deckforge.layout.board.art import BoardArt
from deckforge.layout.board.ornament import title
from deckforge.layout.drawing import Box, Item, Shape, Stroke
from deckforge.layout.emblems import emblem
from deckforge.layout.lettering import Type
from deckforge.layout.shapes import rectangle


def title_and_categories(art: BoardArt) -> list[Item]:
    items = title(art, Box(-54, 71, 108, 35), 60, art.on_ground, art.ground)
    pitch = 27
    for index, category in enumerate(art.categories):
        x = (index - 2.5) * pitch
        items += [
            emblem(category, x, 113, 10),
            *art.name(category, Box(x - pitch / 2 + 1, 119, pitch - 2, 8), 9.5, art.on_ground),
        ]
    return items


def how_to_win(art: BoardArt) -> list[Item]:
    panel = Box(-75, 90, 150, 35)
    items: list[Item] = [Shape(rectangle(panel, 4), art.shade(0.25), Stroke(art.trim, 0.4))]
    for index, step in enumerate(("collect", "corner", "centre")):
        x = (index - 1) * 49
        items += [
            *art.heading(art.words(f"{step}_heading"), Box(x - 22, 101, 44, 6), 12, art.trim),
            *art.caption(
                art.words(f"{step}_key"),
                Box(x - 22, 107, 44, 16),
                Type(9.5, art.on_ground, align="centre"),
            ),
        ]
    return items
