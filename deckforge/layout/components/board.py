"""board.pdf: the board as tiles to glue together, on one large page, or shrunk to one sheet."""

import math
from typing import NamedTuple

from deckforge.layout.board.art import BoardArt
from deckforge.layout.board.drawing import draw_whole_board
from deckforge.layout.colors import BLACK, GREY, WHITE, tint
from deckforge.layout.document import Document, PrintJob
from deckforge.layout.drawing import (
    Box,
    Drawing,
    Group,
    Item,
    Shape,
    Size,
    Stroke,
    Symbol,
    place_items,
)
from deckforge.layout.imposition import draw_cut_marks, draw_margin_note
from deckforge.layout.lettering import Type
from deckforge.layout.look import Look
from deckforge.layout.shapes import circle, join_paths, polygon, polyline, rectangle
from deckforge.model.printing import PRINTER_MARGIN
from deckforge.typeset.fonts import Weight

_BLEED = 1.5  # beyond each cut, so that a wavering one leaves no white line
_OVERLAP = 8  # the flap that lies under the next sheet
_NOTES = 62  # kept free at the foot of each sheet, for the assembly picture and the ruler

_AROUND_ONE_PAGE = 15

_LINE = 0.25
_UNDERLAP = 2  # of a flap shows more of the board, which hides a join that gapes

_APART = 1.6  # the tiles, in the picture
_STEPS = ("step_cut", "step_glue", "step_mount")


class Tile(NamedTuple):
    """`shown` is its part of the finished board. A flap goes under the tile that it names."""

    number: int
    shown: Box
    right: int | None
    below: int | None

    @property
    def cut(self) -> Box:
        """What is cut out: its part of the board, and its flaps."""
        x, y, width, height = self.shown
        return Box(x, y, width + _OVERLAP * bool(self.right), height + _OVERLAP * bool(self.below))


class Tiling(NamedTuple):
    sheet: Size
    tiles: list[Tile]


def divide_board(board: Size, paper: Size) -> Tiling:
    """Sheets are upright unless turning them saves paper."""
    upright, turned = (_divide(board, sheet) for sheet in (paper, Size(*paper[::-1])))
    return min(upright, turned, key=lambda each: len(each.tiles))


def _divide(board: Size, sheet: Size) -> Tiling:
    lost = 2 * PRINTER_MARGIN + _BLEED + _OVERLAP
    columns = math.ceil(board.width / (sheet.width - lost))
    rows = math.ceil(board.height / (sheet.height - lost - _NOTES))
    width, height = board.width / columns, board.height / rows
    tiles = []
    for number in range(1, rows * columns + 1):
        row, column = divmod(number - 1, columns)
        right = number + 1 if column + 1 < columns else None
        below = number + columns if row + 1 < rows else None
        tiles.append(Tile(number, Box(column * width, row * height, width, height), right, below))
    return Tiling(sheet, tiles)


def lay_out(job: PrintJob) -> list[Document]:
    drawing = draw_whole_board(job.look, bleed=_BLEED)
    board = place_items([Symbol(drawing.items)], -_BLEED, -_BLEED)
    size = Size(*(side - 2 * _BLEED for side in drawing.size))
    arrange = {
        "tiles": _lay_out_tiles,
        "one-page": _lay_out_one_page,
        "one-sheet": _lay_out_one_sheet,
    }[job.options.board]
    return [arrange(job, board, size)]


def _lay_out_tiles(job: PrintJob, board: Item, size: Size) -> Document:
    sheet, tiles = divide_board(size, job.paper)

    def page(index: int) -> Drawing:
        tile = tiles[index]
        area = measure_printed_area(tile)
        top = PRINTER_MARGIN + 2
        notes = Box(10, sheet.height - PRINTER_MARGIN - _NOTES + 7, sheet.width - 20, _NOTES - 14)
        items = [
            place_items(
                draw_tile(job.look, board, tile), sheet.width / 2 - area.centre[0], top - area.y
            ),
            *draw_assembly_notes(BoardArt(job.look), board, tiles, tile, notes),
            draw_margin_note(job.look, job.look.setup.title, sheet),
        ]
        return Drawing(sheet, items)

    advice = f"One side. Cut out and glue into a board of {_format_size(size)}."
    return Document("board", len(tiles), page, advice)


def _lay_out_one_page(job: PrintJob, board: Item, size: Size) -> Document:
    trim = Box(_AROUND_ONE_PAGE, _AROUND_ONE_PAGE, *size)
    sheet = Size(trim.right + trim.x, trim.bottom + trim.y)
    items = [place_items([board], trim.x, trim.y), *draw_cut_marks([trim], trim, sheet, _BLEED)]
    advice = f"One side, on a large printer: the page is {_format_size(sheet)}."
    return Document("board", 1, lambda _: Drawing(sheet, items, trim), advice)


def _lay_out_one_sheet(job: PrintJob, board: Item, size: Size) -> Document:
    room = Box(0, 0, *job.paper).inset(PRINTER_MARGIN + 2 * _BLEED)
    scale = min(room.width / size.width, room.height / size.height)
    small = Size(size.width * scale, size.height * scale)
    x, y = (middle - side / 2 for middle, side in zip(room.centre, small, strict=True))
    items = [place_items([board], x, y, scale=scale)]
    advice = f"One side. The board is {_format_size(small)}: play with buttons or small coins."
    return Document("board", 1, lambda _: Drawing(job.paper, items), advice)


def _format_size(size: Size) -> str:
    return f"{size.width / 10:.0f} × {size.height / 10:.0f} cm"


def measure_printed_area(tile: Tile) -> Box:
    """A flap's own edge is hidden in the end, so it needs no bleed."""
    x, y, width, height = tile.cut.inset(-_BLEED)
    spare = _BLEED - _LINE
    return Box(x, y, width - spare * bool(tile.right), height - spare * bool(tile.below))


def draw_tile(look: Look, board: Item, tile: Tile) -> list[Item]:
    """In the board's own coordinates. No mark lies on what shows when the board is finished."""
    shown, cut = tile.shown, tile.cut
    items: list[Item] = [Group([board], clip=rectangle(measure_printed_area(tile)))]
    if tile.right:
        flap = _draw_flap(look, tile.right, cut.height)
        items.append(place_items(flap, shown.right, cut.centre[1], turn=-90))
    if tile.below:
        items.append(
            place_items(_draw_flap(look, tile.below, cut.width), cut.centre[0], shown.bottom)
        )
    # Side by side outside the cut, so that one of them shows on any ground.
    return [
        *items,
        Shape(rectangle(cut.inset(-_LINE * 1.5)), stroke=Stroke(WHITE, _LINE)),
        Shape(rectangle(cut.inset(-_LINE / 2)), stroke=Stroke(BLACK, _LINE)),
    ]


def _draw_flap(look: Look, neighbour: int, length: float) -> list[Item]:
    """It hangs below the join, whose middle is the origin."""
    strip = Box(-length / 2, _UNDERLAP, length, _OVERLAP - _UNDERLAP)
    join = polyline([(strip.x, _LINE / 2), (strip.right, _LINE / 2)])
    pointers = join_paths(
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


def draw_assembly_notes(
    art: BoardArt, board: Item, tiles: list[Tile], tile: Tile, box: Box
) -> list[Item]:
    """Below a tile: a picture of where it belongs, and how to join the sheets."""
    scale = (box.height - 2 * _APART) / tiles[-1].shown.bottom
    left = box.x + tiles[-1].shown.right * scale + 10
    column = Box(left, box.y, box.right - left, box.height / (len(_STEPS) + 1))
    heading = art.words("sheet", number=tile.number, total=len(tiles))
    items = [_draw_small_tile(art, board, each, box, scale, each == tile) for each in tiles]
    items += art.caption(heading, column, Type(14, BLACK, Weight.BOLD))
    for row, step in enumerate(_STEPS, 1):
        room = column._replace(y=box.y + row * column.height)
        items += art.caption(art.words(step), room, Type(9.5))
    return items


def _draw_small_tile(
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
        place_items(picture, 0, 0, scale=scale),
        Shape(circle(x, y, 4.2), fill, Stroke(color, 0.5)),
        art.look.lettering.label(str(tile.number), x, y, Type(15, color, Weight.BOLD, "centre")),
    ]
    column, row = shown.x / shown.width, shown.y / shown.height
    return place_items(items, box.x + column * _APART, box.y + row * _APART)
