"""What lies between the spokes, as the nearest player sees it. (0, 0) is the board's middle."""

from deckforge.layout.board.art import BoardArt
from deckforge.layout.board.ornament import along, chevron, lamps
from deckforge.layout.board.ring.medallion import any_category
from deckforge.layout.drawing import Box, Item, Shape, Stroke, placed
from deckforge.layout.emblems import emblem, icon
from deckforge.layout.shapes import circle, polar, rectangle, star

_PANEL = Box(-76, 93.5, 152, 35)
_STEP = 48  # from one step of the key to the next


def marquee(art: BoardArt) -> list[Item]:
    """The title on a lit sign, under a crest of stars."""
    row = _PANEL.inset(2.9)
    ends = [(row.x, row.y), (row.right, row.y), (row.right, row.bottom), (row.x, row.bottom)]
    bulbs = [lamp for side in range(4) for lamp in along(ends[side - 1], ends[side], 5.1)[1:]]
    face = _PANEL.inset(5.4)
    room = Box(face.x + 5, face.y + 1, face.width - 10, face.height - 1.6)
    return [
        *(
            Shape(star(13 * n, 84 + 0.6 * abs(n), 6 - 1.2 * abs(n), inner=0.45), art.lamp)
            for n in range(-2, 3)
        ),
        Shape(rectangle(_PANEL, 3.5), art.shade(0.3), Stroke(art.trim, 0.9)),
        lamps(bulbs, 1.1, art.lamp if art.saves_ink else art.on_ground),
        art.area(rectangle(face, 1.2), art.trim),
        *art.heading(art.look.setup.title, room, 52, art.on_trim),
    ]


def how_to_win(art: BoardArt) -> list[Item]:
    pictures: dict[str, list[Item]] = {
        "collect": _tokens(art),
        "corner": [placed(any_category(art), 0, 0, scale=0.56)],
        "centre": [icon("trophy", 0, 0.3, 11.5, art.trim)],
    }
    panel = Box(_PANEL.x, 99, _PANEL.width, _PANEL.bottom - 99)
    fill, edge = art.shade(0.3), Stroke(art.trim, 0.6)
    items: list[Item] = [Shape(rectangle(panel, 3.5), fill, edge)]
    for index, (step, picture) in enumerate(pictures.items(), -1):
        x = index * _STEP
        items += [
            placed([Shape(circle(0, 0, 10.4), fill, edge), *picture], x, panel.y - 1, scale=0.9),
            *art.heading(art.words(f"{step}_heading"), Box(x - 20, 108.6, 40, 6), 13, art.trim),
            *art.note(f"{step}_key", Box(x - 22, 114.6, 44, 12.4), "centre"),
        ]
    return items + [chevron(x * _STEP, 111.6, 3.6, 0, art.trim) for x in (-0.5, 0.5)]


def _tokens(art: BoardArt) -> list[Item]:
    return [
        emblem(category, *polar(0, 0, 6.1, 60 * index - 90), 5.8)
        for index, category in enumerate(art.categories)
    ]
