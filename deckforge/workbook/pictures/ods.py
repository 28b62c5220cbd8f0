"""Pictures in OpenDocument spreadsheets, anchored to a cell or to the page."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from deckforge.model.errors import UnreadableFileError
from deckforge.model.picture import PictureFile
from deckforge.model.place import Place
from deckforge.workbook.formats.archive import Archive, read_attributes, strip_namespace
from deckforge.workbook.formats.ods import CONTAINERS, count_repeats
from deckforge.workbook.grid import Sheet
from deckforge.workbook.pictures.geometry import Axis, make_framing

_MILLIMETRES = {"mm": 1, "cm": 10, "in": 25.4, "pt": 25.4 / 72, "pc": 25.4 / 6, "px": 25.4 / 96}
_LENGTH = re.compile(rf"(-?\d*\.?\d+)({'|'.join(_MILLIMETRES)})")
_ROTATION = re.compile(r"rotate\s*\(\s*(-?\d*\.?\d+)")


@dataclass
class _Table:
    rows: Axis = field(default_factory=lambda: Axis(4.52))
    columns: Axis = field(default_factory=lambda: Axis(22.58))
    row: int = 0
    column: int = 0
    frames: list[tuple[Element, int, int]] = field(default_factory=list)  # with their anchors


def find_in_spreadsheet(archive: Archive, sheets: Sequence[Sheet]) -> None:
    styles: dict[str, dict[str, str]] = {}
    tables: list[_Table] = []
    for element in archive.elements("content.xml", CONTAINERS):
        tag, values = strip_namespace(element.tag), read_attributes(element)
        style = styles.get(values.get("style-name", ""), {})
        if tag == "style":
            styles[values.get("name", "")] = {
                name: value for child in element for name, value in read_attributes(child).items()
            }
        elif tag == "table":
            tables.append(_Table())
        elif tag == "shapes":
            tables[-1].frames += ((frame, 1, 1) for frame in _find_frames(element))
        elif tag == "table-column":
            table = tables[-1]
            first, table.column = table.column + 1, table.column + count_repeats(values, "columns")
            table.columns.set_size(
                first, table.column, _read_length(style, "column-width") or 22.58
            )
        elif tag == "table-row":
            table, column = tables[-1], 1
            first, table.row = table.row + 1, table.row + count_repeats(values, "rows")
            table.rows.set_size(first, table.row, _read_length(style, "row-height") or 4.52)
            for cell in element:
                table.frames += ((frame, first, column) for frame in _find_frames(cell))
                column += count_repeats(read_attributes(cell), "columns")
    for sheet, table in zip(sheets, tables, strict=True):
        for frame, row, column in table.frames:
            x, y, turns = _read_centre_and_turns(read_attributes(frame))
            place = Place(
                sheet.name,
                table.rows.find_index(table.rows.measure_start(row) + y),
                table.columns.find_index(table.columns.measure_start(column) + x),
            )
            style = styles.get(read_attributes(frame).get("style-name", ""), {})
            sheet.pictures.append(_make_file(archive, frame, style, turns, place))


def _find_frames(element: Element) -> Iterator[Element]:
    """Those that hold a picture. A chart has one too, which only stands in for it."""
    for frame in element.iter():
        inside = (
            {strip_namespace(child.tag) for child in frame}
            if strip_namespace(frame.tag) == "frame"
            else set()
        )
        if "image" in inside and "object" not in inside:
            yield frame


def _parse_lengths(text: str) -> list[float]:
    return [float(number) * _MILLIMETRES[unit] for number, unit in _LENGTH.findall(text)]


def _read_length(values: dict[str, str], name: str) -> float:
    return sum(_parse_lengths(values.get(name, ""))[:1])


def _read_centre_and_turns(frame: dict[str, str]) -> tuple[float, float, int]:
    """A turned frame has a transform in place of x and y, and its angle is anticlockwise."""
    transform = frame.get("transform", "")
    angle = float(found[1]) if (found := _ROTATION.search(transform)) else 0
    x, y, *_ = *_parse_lengths(transform), _read_length(frame, "x"), _read_length(frame, "y")
    across, down = _read_length(frame, "width") / 2, _read_length(frame, "height") / 2
    cos, sin = math.cos(angle), math.sin(angle)
    return x + across * cos + down * sin, y - across * sin + down * cos, round(-2 * angle / math.pi)


def _make_file(
    archive: Archive, frame: Element, style: dict[str, str], turns: int, place: Place
) -> PictureFile:
    # Of a drawing and its copy in pixels, the copy comes last.
    address = [
        read_attributes(each).get("href", "")
        for each in frame
        if strip_namespace(each.tag) == "image"
    ][-1]
    read = archive.reader(unquote(address).removeprefix("./").lower())
    crop = [0.0] * 4
    if any(cut := _parse_lengths(style.get("clip", ""))) and len(cut) == 4:
        from deckforge.storage.pictures import measure_in_millimetres

        try:
            width, height = measure_in_millimetres(read())
            crop = [cut[3] / width, cut[0] / height, cut[1] / width, cut[2] / height]
        except UnreadableFileError:
            pass  # it is reported when its question asks for it
    mirror = style.get("mirror", "")
    across, down = "horizontal" in mirror, "vertical" in mirror
    framing = make_framing(crop, across != down, turns + 2 * down)
    return PictureFile(read, place, framing, read_attributes(frame).get("name", ""))
