"""Icons, category emblems and the game's logo. Each is centred on the point that it is given."""

import base64
from functools import cache

from deckforge.catalog.icons import FLAGS, ICON_FONT, icon_character
from deckforge.layout.bounds import bounds
from deckforge.layout.colors import BLACK, WHITE, luminance
from deckforge.layout.drawing import Box, Group, Item, Picture, Shape, Symbol, placed
from deckforge.layout.shapes import circle
from deckforge.model.deck import Category
from deckforge.model.game import GameLook
from deckforge.typeset.fonts import load_font
from deckforge.typeset.outlines import glyph_outline

_UNIT = 100  # symbols are drawn this large, so that rounded coordinates stay exact enough


def icon(name: str, x: float, y: float, size: float, color: str) -> Item:
    """A Font Awesome icon within a square of `size`; a flag is a disc, ringed in the colour."""
    return placed([_icon(name, color)], x, y, scale=size / _UNIT)


def icon_color(background: str) -> str:
    """White wherever it still shows: an icon needs less contrast than text."""
    return WHITE if luminance(background) < 0.5 else BLACK


def is_flag(name: str) -> bool:
    return name in FLAGS


def emblem(category: Category, x: float, y: float, diameter: float) -> Item:
    """The category's icon on a disc of its colour, or its flag as a disc."""
    if is_flag(category.icon):
        return icon(category.icon, x, y, diameter, category.color)
    disc = Shape(circle(x, y, diameter / 2), category.color)
    return Group([disc, icon(category.icon, x, y, diameter * 0.56, icon_color(category.color))])


def draw_badge(category: Category, x: float, y: float, diameter: float) -> list[Item]:
    """The category's emblem in a white ring, which sets it off from any ground."""
    return [Shape(circle(x, y, diameter / 2), WHITE), emblem(category, x, y, diameter * 0.88)]


def logo(game: GameLook, x: float, y: float, size: float, color: str) -> Item:
    """The user's picture if the game has one, else its icon."""
    if not game.logo_picture:
        return icon(game.logo, x, y, size, color)
    content, width, height = _picture(game.logo_picture)
    width, height = (size * side / max(width, height) for side in (width, height))
    return Picture(content, Box(x - width / 2, y - height / 2, width, height))


@cache
def _picture(encoded: str) -> tuple[bytes, float, float]:
    from deckforge.storage.pictures import measure_picture

    content = base64.b64decode(encoded)
    return content, *measure_picture(content)


@cache
def _icon(name: str, color: str) -> Symbol:
    if is_flag(name):
        from deckforge.layout.flags import flag

        side = _UNIT * 0.88
        cloth = flag(name, Box(-side / 2, -side / 2, side, side))
        ring = Shape(circle(0, 0, _UNIT / 2), color)
        return Symbol([ring, Group([cloth], clip=circle(0, 0, side / 2))])
    font = load_font(ICON_FONT)
    outline = glyph_outline(font, font.shaper.get_nominal_glyph(ord(icon_character(name))))
    box = bounds([Shape(outline)])
    scale = _UNIT / max(box.width, box.height, (box.width + box.height) / 1.9)
    path = tuple(
        (verb, tuple((n - box.centre[index % 2]) * scale for index, n in enumerate(numbers)))
        for verb, numbers in outline
    )
    return Symbol([Shape(path, color)])
