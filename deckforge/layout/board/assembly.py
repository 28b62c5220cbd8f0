"""The notes below a tile: a picture of where it belongs, and how to join the sheets."""

from deckforge.layout.board.art import BoardArt
from deckforge.layout.board.tiling import Tile
from deckforge.layout.colors import BLACK, WHITE
from deckforge.layout.drawing import Box, Group, Item, Shape, Stroke, placed
from deckforge.layout.lettering import Type
from deckforge.layout.shapes import circle, rectangle
from deckforge.typeset.fonts import Weight

_APART = 1.6  # the tiles, in the picture
_STEPS = ("step_cut", "step_glue", "step_mount")


def assembly_notes(
    art: BoardArt, board: Item, tiles: list[Tile], tile: Tile, box: Box
) -> list[Item]:
    scale = (box.height - 2 * _APART) / tiles[-1].shown.bottom
    left = box.x + tiles[-1].shown.right * scale + 10
    column = Box(left, box.y, box.right - left, box.height / (len(_STEPS) + 1))
    heading = art.words("sheet", number=tile.number, total=len(tiles))
    items = [_small_tile(art, board, each, box, scale, each == tile) for each in tiles]
    items += art.caption(heading, column, Type(14, BLACK, Weight.BOLD))
    for row, step in enumerate(_STEPS, 1):
        room = column._replace(y=box.y + row * column.height)
        items += art.caption(art.words(step), room, Type(9.5))
    return items


def _small_tile(
    art: BoardArt, board: Item, tile: Tile, box: Box, scale: float, is_this: bool
) -> Item:
    shown = tile.shown
    outline = rectangle(shown)
    x, y = (scale * n for n in shown.centre)
    fill, color = (BLACK, WHITE) if is_this else (WHITE, BLACK)
    picture: list[Item] = [
        Group([board], clip=outline),
        Shape(outline, stroke=Stroke(BLACK, 0.2 / scale)),
    ]
    items: list[Item] = [
        placed(picture, 0, 0, scale=scale),
        Shape(circle(x, y, 4.2), fill, Stroke(color, 0.5)),
        art.look.lettering.label(str(tile.number), x, y, Type(15, color, Weight.BOLD, "centre")),
    ]
    column, row = shown.x / shown.width, shown.y / shown.height
    return placed(items, box.x + column * _APART, box.y + row * _APART)
