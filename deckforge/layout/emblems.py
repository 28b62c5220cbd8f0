"""Icons, category emblems, the game's logo and its cover."""

import base64
import io
from functools import cache, lru_cache
from typing import NamedTuple

from deckforge.catalog.icons import FLAGS, ICON_FONT, get_icon_character
from deckforge.layout.bounds import measure_bounds
from deckforge.layout.colors import BLACK, WHITE, measure_contrast, measure_luminance
from deckforge.layout.drawing import Box, Group, Item, Picture, Shape, Symbol, place_items
from deckforge.layout.shapes import circle, rectangle
from deckforge.model.deck import Category
from deckforge.model.game import GameLook
from deckforge.typeset.fonts import load_font
from deckforge.typeset.outlines import Path, trace_glyph

_UNIT = 100  # symbols are drawn this large, so that rounded coordinates stay exact enough
_WIDE = 1.9  # times its height
_FLAG_EDGE = "#404040"
_DARK_PLATE = "#1c1c22"


def draw_icon(name: str, x: float, y: float, size: float, color: str) -> Item:
    """A Font Awesome icon within a square of `size`; a flag is edged in the colour."""
    return place_items([_make_icon(name, color)], x, y, scale=size / _UNIT)


def choose_icon_color(background: str) -> str:
    """White wherever it still shows: an icon needs less contrast than text."""
    return WHITE if measure_luminance(background) < 0.5 else BLACK


def is_flag(name: str) -> bool:
    return name in FLAGS


def draw_emblem(
    category: Category, x: float, y: float, diameter: float, outline: Path | None = None
) -> Item:
    """The category's icon on a disc, or another outline, of its colour; or its flag."""
    if is_flag(category.icon):
        return draw_icon(category.icon, x, y, diameter, category.color)
    disc = Shape(outline or circle(x, y, diameter / 2), category.color)
    return Group(
        [disc, draw_icon(category.icon, x, y, diameter * 0.56, choose_icon_color(category.color))]
    )


def draw_logo(
    game: GameLook, x: float, y: float, size: float, color: str, on: str | None = None
) -> Item:
    """Within a square, on the colour `on` (the game's, if none is given).

    It is the owner's picture, or the icon if that picture is too wide to be seen in a square.
    """
    if not game.logo_picture or is_wide(game.logo_picture):
        return draw_icon(game.logo, x, y, size, color)
    square = Box(x, y, 0, 0).inset(-size * 0.6)
    return draw_logo_picture(game.logo_picture, square, on or game.color)


def is_wide(encoded: str | None) -> bool:
    return bool(encoded and _read_picture(encoded).shape > _WIDE)


def draw_logo_picture(encoded: str, box: Box, on: str) -> Item:
    """As large as fits, on a plate if it would be lost on the colour `on`."""
    content, shape = _read_picture(encoded)
    plate = _choose_plate(encoded, on)
    padding = 0.11 * min(box.height, box.width / min(shape, 3)) if plate else 0
    room = box.inset(padding)
    width = min(room.width, room.height * shape)
    x = room.centre[0] - width / 2
    picture = Box(x, room.centre[1] - width / shape / 2, width, width / shape)
    behind = [Shape(rectangle(picture.inset(-padding), 1.3 * padding), plate)] if plate else []
    return Group([*behind, Picture(content, picture)])


def draw_cover(encoded: str, box: Box, outline: Path | None = None) -> Item:
    """It fills the box, and loses its edges if their shapes differ."""
    content, shape = _read_picture(encoded)
    width = max(box.width, box.height * shape)
    x, y = box.centre[0] - width / 2, box.centre[1] - width / shape / 2
    picture = Picture(content, Box(x, y, width, width / shape))
    return Group([picture], clip=outline or rectangle(box))


class _Picture(NamedTuple):
    content: bytes
    shape: float  # width to height


@lru_cache(maxsize=4)
def _read_picture(encoded: str) -> _Picture:
    from deckforge.storage.pictures import measure_picture

    content = base64.b64decode(encoded)
    width, height = measure_picture(content)
    return _Picture(content, width / height)


@lru_cache(maxsize=4)
def _sample_ink(encoded: str) -> list[str]:
    """Colours from all over the logo. None, if it is opaque and so has a ground of its own."""
    from PIL import Image

    with Image.open(io.BytesIO(_read_picture(encoded).content)) as opened:
        if not opened.has_transparency_data:
            return []
        pixels = opened.convert("RGBA").resize((64, 64), Image.Resampling.NEAREST).tobytes()
    ink = [f"#{pixels[n : n + 3].hex()}" for n in range(0, len(pixels), 4) if pixels[n + 3] > 127]
    return ink if len(ink) < len(pixels) / 4 else []


@lru_cache(maxsize=64)
def _choose_plate(encoded: str, on: str) -> str | None:
    ink = _sample_ink(encoded)

    def count_lost(ground: str) -> int:
        return sum(measure_contrast(color, ground) < 2 for color in ink)

    plate = min((WHITE, _DARK_PLATE), key=count_lost)
    return plate if count_lost(on) > count_lost(plate) + 0.1 * len(ink) else None


def draw_large_flag(name: str, cloth: Box) -> Item:
    """With finer edges than the icon's, which must show at 5 mm."""
    from deckforge.layout.flags import draw_flag

    mat, edge = rectangle(cloth.inset(-0.85), 0.7), rectangle(cloth.inset(-0.15))
    return Group([Shape(mat, WHITE), Shape(edge, _FLAG_EDGE), draw_flag(name, cloth)])


def _draw_flag(name: str, color: str) -> Symbol:
    """Oblong, as a round Latvian flag is a no-entry sign, and edged to show on its own colours.

    The white edge is much finer than Latvia's stripe, or it would read as two more stripes.
    """
    from deckforge.layout.flags import draw_flag

    cloth = Box(-43, -29, 86, 58)
    return Symbol(
        [
            Shape(rectangle(cloth.inset(-5.4 if color == WHITE else -7.4), 5), color),
            Shape(rectangle(cloth.inset(-4.6), 2.5), WHITE),
            Shape(rectangle(cloth.inset(-1)), _FLAG_EDGE),
            draw_flag(name, cloth),
        ]
    )


@cache
def _make_icon(name: str, color: str) -> Symbol:
    if is_flag(name):
        return _draw_flag(name, color)
    font = load_font(ICON_FONT)
    outline = trace_glyph(font, font.shaper.get_nominal_glyph(ord(get_icon_character(name))))
    box = measure_bounds([Shape(outline)])
    scale = _UNIT / max(box.width, box.height, (box.width + box.height) / 1.9)
    path = tuple(
        (verb, tuple((n - box.centre[index % 2]) * scale for index, n in enumerate(numbers)))
        for verb, numbers in outline
    )
    return Symbol([Shape(path, color)])
