"""One tile of the board, with its cut line, its glue flaps and their join marks."""

from deckforge.layout.board.tiling import BLEED, OVERLAP, Tile
from deckforge.layout.colors import BLACK, GREY, WHITE, tint
from deckforge.layout.drawing import Box, Group, Item, Shape, Stroke, placed
from deckforge.layout.lettering import Type
from deckforge.layout.look import Look
from deckforge.layout.shapes import joined, polygon, polyline, rectangle
from deckforge.typeset.fonts import Weight

_LINE = 0.25
_UNDERLAP = 2  # of a flap shows more of the board, which hides a join that gapes


def printed_area(tile: Tile) -> Box:
    """A flap's own edge is hidden in the end, so it needs no bleed."""
    x, y, width, height = tile.cut.inset(-BLEED)
    spare = BLEED - _LINE
    return Box(x, y, width - spare * bool(tile.right), height - spare * bool(tile.below))


def tile_items(look: Look, board: Item, tile: Tile) -> list[Item]:
    """In the board's own coordinates. No mark lies on what shows when the board is finished."""
    shown, cut = tile.shown, tile.cut
    items: list[Item] = [Group([board], clip=rectangle(printed_area(tile)))]
    if tile.right:
        flap = _flap(look, tile.right, cut.height)
        items.append(placed(flap, shown.right, cut.centre[1], turn=-90))
    if tile.below:
        items.append(placed(_flap(look, tile.below, cut.width), cut.centre[0], shown.bottom))
    edge = rectangle(cut.inset(-_LINE / 2))
    return [
        *items,
        Shape(edge, stroke=Stroke(WHITE, _LINE)),
        Shape(edge, stroke=Stroke(BLACK, _LINE)),
    ]


def _flap(look: Look, neighbour: int, length: float) -> list[Item]:
    """It hangs below the join, whose middle is the origin."""
    strip = Box(-length / 2, _UNDERLAP, length, OVERLAP - _UNDERLAP)
    join = polyline([(strip.x, _LINE / 2), (strip.right, _LINE / 2)])
    pointers = joined(
        polygon([(x, _LINE), (x + 2.4, 5.5), (x - 2.4, 5.5)])
        for x in (-0.38 * length, 0.38 * length)
    )
    hint = look.words("board")("glue", number=neighbour)
    kind = Type(8, BLACK, Weight.MEDIUM, "centre")
    return [
        Shape(rectangle(strip), tint(GREY, 0.12)),
        Shape(join, stroke=Stroke(WHITE, _LINE)),
        Shape(join, stroke=Stroke(BLACK, _LINE, dash=(2, 2))),
        Shape(pointers, BLACK, Stroke(WHITE, _LINE, rounded=True)),
        look.lettering.label(hint, 0, strip.centre[1], kind, 0.7 * length),
    ]
