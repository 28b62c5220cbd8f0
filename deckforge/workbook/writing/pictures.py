"""Puts pictures into a workbook's rows, each stored once and at the size that a print needs.

openpyxl would store a copy for each use, under a name of its own choice. So it writes the anchors
around empty files, and `fill_in_pictures` replaces those.
"""

import re
from collections.abc import Iterable, Iterator

from openpyxl import Workbook
from openpyxl.drawing.image import Image
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.worksheet.worksheet import Worksheet

from deckforge.model.picture import QuestionPicture, label_copy
from deckforge.storage.pictures import detect_media_type, map_pictures, read_picture

_EMU_PER_POINT, _EMU_PER_CHARACTER = 12_700, 7 * 9_525
_MARGIN = 3 * _EMU_PER_POINT
_JPEG_TYPE = b'<Default Extension="jpeg" ContentType="image/jpeg"/>'


class _Placeholder(Image):
    def __init__(self, picture: QuestionPicture, anchor: TwoCellAnchor) -> None:
        self.picture, self.anchor, self.format = picture, anchor, "png"

    def _data(self) -> bytes:
        return b""


def place_picture(
    sheet: Worksheet, picture: QuestionPicture, row: int, column: int, width: float, height: float
) -> None:
    """Wholly within its cell, so that it goes with its row when the rows are sorted."""
    across, down = width * _EMU_PER_CHARACTER, height * _EMU_PER_POINT
    scale = min((across - 2 * _MARGIN) / picture.width, (down - 2 * _MARGIN) / picture.height)
    start, end = (
        AnchorMarker(
            col=column - 1,
            colOff=round((across + side * picture.width * scale) / 2),
            row=row - 1,
            rowOff=round((down + side * picture.height * scale) / 2),
        )
        for side in (-1, 1)
    )
    sheet.add_image(_Placeholder(picture, TwoCellAnchor("twoCell", start, end)))


def fill_in_pictures(
    book: Workbook, parts: Iterable[tuple[str, bytes]]
) -> Iterator[tuple[str, bytes]]:
    # A drawing for each sheet that has pictures; they are numbered through the whole workbook.
    drawings = [[each.picture for each in getattr(sheet, "_images", ())] for sheet in book]
    uses = [picture for drawing in drawings for picture in drawing]
    distinct = list(dict.fromkeys(uses))
    copies = dict(zip(distinct, map_pictures(read_picture, distinct), strict=True))
    names = {
        picture: f"media/image{number}.{detect_media_type(copy).removeprefix('image/')}"
        for number, (picture, copy) in enumerate(copies.items(), 1)
    }
    labels = (f'name="{label_copy(picture, copies[picture])}"'.encode() for picture in uses)
    for name, part in parts:
        if name.startswith("xl/drawings/_rels/"):
            find = rb"media/image(\d+)\.png"
            yield name, re.sub(find, lambda old: names[uses[int(old[1]) - 1]].encode(), part)
        elif name.startswith("xl/drawings/drawing"):
            yield name, re.sub(rb'name="Image \d+"', lambda _old: next(labels), part)
        elif name == "[Content_Types].xml":
            yield name, part.replace(b"<Default ", _JPEG_TYPE + b"<Default ", 1)
        elif not name.startswith("xl/media/"):
            yield name, part
    yield from ((f"xl/{names[picture]}", copy) for picture, copy in copies.items())
