"""The box's front and its narrow sides. Each has its origin at its top left corner."""

import math

from deckforge.layout.box.net import NOTCH_DEPTH
from deckforge.layout.colors import BLACK, luminance, mixed
from deckforge.layout.drawing import Box, Item, Size, Text, placed
from deckforge.layout.lettering import Type
from deckforge.layout.look import Look
from deckforge.layout.pieces.livery import Livery, badge
from deckforge.layout.pieces.text import caption, outlined
from deckforge.typeset.fonts import Weight

STRIPE = 2.4  # the categories' colours, along the foot of the front and the back
_TWO_LINES = 13  # a narrow side this deep has room for a label under the title


def scale_of(face: Size) -> float:
    """Type and ornament grow with the box, from 1 for poker cards."""
    return math.sqrt(face.width * face.height / (90 * 65))


def front_art(look: Look, face: Size, label: str) -> list[Item]:
    livery, categories, scale = Livery(look), look.setup.categories, scale_of(face)
    middle, top = face.width / 2, NOTCH_DEPTH + 1.5
    height = face.height - top - STRIPE
    medal = min(0.35 * height, 0.4 * face.width)
    centre = middle, top + 0.175 * height
    pitch = min((face.width - 8) / len(categories), 0.165 * height)
    items = [*livery.glow(Box(0, 0, *face), centre), *livery.medal(*centre, medal)]
    for index, category in enumerate(categories):
        x = middle + (index - (len(categories) - 1) / 2) * pitch
        items += badge(category, x, top + 0.875 * height, pitch * 0.84)
    kind = Type(8.5 * scale, livery.text, Weight.MEDIUM, "centre")
    line = Box(3, top + 0.665 * height, face.width - 6, 0.125 * height)
    title = title_of(look, face)
    items += _shadow(look, title, scale) + title + caption(look.lettering, label, line, kind)
    return items + livery.stripe(Box(0, face.height - STRIPE, face.width, STRIPE))


def title_of(look: Look, face: Size) -> list[Item]:
    """The front's title; nothing if it is too long for the box."""
    top, margin = NOTCH_DEPTH + 1.5, 0.07 * face.width
    height = face.height - top - STRIPE
    room = Box(margin, top + 0.365 * height, face.width - 2 * margin, 0.31 * height)
    return _title(look, room, 30 * scale_of(face))


def edge_art(look: Look, edge: Size, label: str) -> list[Item]:
    """What shows on a shelf. It reads along `edge.width`."""
    room = Box(4, 1.2, edge.width - 8, edge.height - 2.4)
    if edge.height < _TWO_LINES:
        return _title(look, room, 11)
    livery, medal = Livery(look), min(0.36 * edge.height, 0.2 * edge.width)
    items: list[Item] = []
    top, height = room.y, room.height
    if edge.height >= 2 * _TWO_LINES:
        centre = edge.width / 2, 0.27 * edge.height
        items += livery.rays(Box(0, 0, *edge), centre, look.ground) + livery.medal(*centre, medal)
        top, height = 0.47 * edge.height, 0.44 * edge.height
    items += _title(look, room._replace(y=top + 0.05 * height, height=0.58 * height), 18)
    line = room._replace(y=top + 0.62 * height, height=0.3 * height)
    return items + caption(
        look.lettering, label, line, Type(8, livery.text, Weight.MEDIUM, "centre")
    )


def _shadow(look: Look, title: list[Item], scale: float) -> list[Item]:
    """In outlines, so that a search finds the title once. Dark or small type is better without."""
    shade = mixed(look.ground, BLACK, 0.55)
    return [
        placed(outlined([line._replace(color=shade)]), 0.35 * scale, 0.5 * scale)
        for line in title
        if isinstance(line, Text) and line.size >= 14 and luminance(line.color) > 0.33
    ]


def _title(look: Look, room: Box, size: float) -> list[Item]:
    kind = Type(size, Livery(look).title, Weight.BLACK, "centre", leading=1.1)
    return caption(look.lettering, look.capitals(look.setup.title), room, kind)
