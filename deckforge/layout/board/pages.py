"""board.pdf: tiles to join, one large page, or the board shrunk to a sheet."""

from deckforge.layout.board.art import BoardArt
from deckforge.layout.board.assembly import assembly_notes
from deckforge.layout.board.drawing import board_drawing
from deckforge.layout.board.tiles import printed_area, tile_items
from deckforge.layout.board.tiling import BLEED, NOTES, tiling
from deckforge.layout.document import Document, Kit
from deckforge.layout.drawing import Box, Drawing, Item, Size, Symbol, placed
from deckforge.layout.sheets.marks import cut_marks, margin_note
from deckforge.model.printing import PRINTER_MARGIN

_AROUND_ONE_PAGE = 15


def documents(kit: Kit) -> list[Document]:
    drawing = board_drawing(kit.look, bleed=BLEED)
    board = placed([Symbol(drawing.items)], -BLEED, -BLEED)
    size = Size(*(side - 2 * BLEED for side in drawing.size))
    lay_out = {"tiles": _tiled, "one-page": _one_page, "one-sheet": _one_sheet}[kit.options.board]
    return [lay_out(kit, board, size)]


def _tiled(kit: Kit, board: Item, size: Size) -> Document:
    sheet, tiles = tiling(size, kit.paper)

    def page(index: int) -> Drawing:
        tile = tiles[index]
        area = printed_area(tile)
        top = PRINTER_MARGIN + 2
        notes = Box(10, sheet.height - PRINTER_MARGIN - NOTES + 7, sheet.width - 20, NOTES - 14)
        items = [
            placed(
                tile_items(kit.look, board, tile), sheet.width / 2 - area.centre[0], top - area.y
            ),
            *assembly_notes(BoardArt(kit.look), board, tiles, tile, notes),
            margin_note(kit.look, kit.look.setup.title, sheet),
        ]
        return Drawing(sheet, items)

    advice = f"One side. Cut out and glue into a board of {_in_centimetres(size)}."
    return Document("board", len(tiles), page, advice)


def _one_page(kit: Kit, board: Item, size: Size) -> Document:
    trim = Box(_AROUND_ONE_PAGE, _AROUND_ONE_PAGE, *size)
    sheet = Size(trim.right + trim.x, trim.bottom + trim.y)
    items = [placed([board], trim.x, trim.y), *cut_marks([trim], trim, sheet, BLEED)]
    advice = f"One side, on a large printer: the page is {_in_centimetres(sheet)}."
    return Document("board", 1, lambda _: Drawing(sheet, items, trim), advice)


def _one_sheet(kit: Kit, board: Item, size: Size) -> Document:
    room = Box(0, 0, *kit.paper).inset(PRINTER_MARGIN + 2 * BLEED)
    scale = min(room.width / size.width, room.height / size.height)
    small = Size(size.width * scale, size.height * scale)
    x, y = (middle - side / 2 for middle, side in zip(room.centre, small, strict=True))
    items = [placed([board], x, y, scale=scale)]
    advice = f"One side. The board is {_in_centimetres(small)}: play with buttons or small coins."
    return Document("board", 1, lambda _: Drawing(kit.paper, items), advice)


def _in_centimetres(size: Size) -> str:
    return f"{size.width / 10:.0f} × {size.height / 10:.0f} cm"
