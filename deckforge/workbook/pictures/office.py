"""Pictures in Excel workbooks and Word documents, which describe them alike."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from deckforge.model.picture import Framing, PictureFile
from deckforge.model.place import Place, parse_column
from deckforge.workbook.formats.archive import Archive, Link, read_attributes, strip_namespace
from deckforge.workbook.grid import Sheet
from deckforge.workbook.pictures.geometry import Axis, make_framing

_EMU_PER_POINT = 12_700
_EMU_PER_CHARACTER = 7 * 9_525  # of a column's width
_QUARTER_TURN = 5_400_000
_SIDES = ("left", "top", "right", "bottom")
_TRUE = ("1", "true")
_WPS_FORMULA = re.compile(r'DISPIMG\(\s*"([^"]+)"')
_UNSEEN = ("Fallback", "del", "moveFrom")


def find_in_workbook(archive: Archive, workbook: str, sheets: dict[str, Sheet]) -> None:
    """Lists each sheet's pictures, and empties the cells that only stand for one."""
    placed, wps = _list_pictures_in_cells(archive), _list_wps_pictures(archive, workbook)
    for part, sheet in sheets.items():
        drawing = archive.linked("drawing", part)
        if not (drawing or placed or wps):
            continue
        grid = _read_grid(archive, part)
        for (row, column), key in grid.keys.items():
            place = Place(sheet.name, row, column)
            if key in placed:
                sheet.pictures.append(PictureFile(archive.reader(placed[key]), place))
            elif key in wps:
                sheet.pictures.append(_make_file(archive, *wps[key], place))
            else:
                continue
            sheet.rows.get(row, {}).pop(column, None)
        sheet.rows = {number: row for number, row in sheet.rows.items() if row}
        if drawing and drawing in archive.parts:
            links = archive.links(drawing)
            for anchor in archive.elements(drawing):
                for picture in _find_below(anchor, "pic"):
                    place = Place(sheet.name, *grid.locate_centre(anchor))
                    sheet.pictures.append(_make_file(archive, picture, links, place))


def locate_anchors(archive: Archive, sheet: str, drawing: str) -> list[tuple[int, int] | None]:
    """For each thing that floats over a sheet: the cell under its centre, if it is a picture."""
    grid = _read_grid(archive, sheet)
    return [
        grid.locate_centre(anchor) if list(_find_below(anchor, "pic")) else None
        for anchor in archive.elements(drawing)
    ]


def find_in_block(
    archive: Archive, links: dict[str, Link], block: Element, number: int
) -> Iterator[PictureFile]:
    """In a document's paragraph, or its table's row. An old document has `imagedata`."""
    cells = list(_find_below(block, "tc"))
    for column, element in enumerate(cells or [block], 1):
        place = Place(None, number, column) if cells else Place(None, number, unit="paragraph")
        for picture in _find_below(element, "pic"):
            yield _make_file(archive, picture, links, place)
        for values in map(read_attributes, _find_below(element, "imagedata")):
            crop = [_parse_old_share(values.get(f"crop{side}", "0")) for side in _SIDES]
            link = links.get(values.get("id", ""))
            yield PictureFile(archive.reader(link.part if link else ""), place, make_framing(crop))


def _parse_old_share(text: str) -> float:
    return float(text[:-1]) / 65_536 if text.endswith("f") else _parse_share(text, whole=1)


def _parse_share(text: str, whole: int = 100_000) -> float:
    return float(text[:-1]) / 100 if text.endswith("%") else float(text) / whole


def _find_below(element: Element, tag: str) -> Iterator[Element]:
    for child in element:
        if strip_namespace(child.tag) == tag:
            yield child
        elif strip_namespace(child.tag) not in _UNSEEN:
            yield from _find_below(child, tag)


def _read_attributes(element: Element, tag: str) -> dict[str, str]:
    return next(map(read_attributes, _find_below(element, tag)), {})


def _make_file(
    archive: Archive, picture: Element, links: dict[str, Link], place: Place
) -> PictureFile:
    link = links.get(_read_attributes(picture, "blip").get("embed", ""))
    label = _read_attributes(picture, "cNvPr").get("name", "")
    return PictureFile(
        archive.reader(link.part if link else ""), place, _read_framing(picture), label
    )


def _read_framing(picture: Element) -> Framing:
    crop, turn = _read_attributes(picture, "srcRect"), _read_attributes(picture, "xfrm")
    across, down = (turn.get(flip) in _TRUE for flip in ("flipH", "flipV"))
    turns = round(int(turn.get("rot", 0)) / _QUARTER_TURN) + 2 * down
    return make_framing(
        [_parse_share(crop.get(side[0], "0")) for side in _SIDES], across != down, turns
    )


@dataclass
class _Grid:
    """A sheet's measures in EMU, and by cell the key of a picture that may stand in it."""

    rows: Axis = field(default_factory=lambda: Axis(15 * _EMU_PER_POINT))
    columns: Axis = field(default_factory=lambda: Axis(9.14 * _EMU_PER_CHARACTER))
    keys: dict[tuple[int, int], str] = field(default_factory=dict)

    def locate_centre(self, anchor: Element) -> tuple[int, int]:
        """A picture placed by hand often starts in the row above its own."""
        start, end = (
            {
                strip_namespace(child.tag): int(child.text or 0)
                for child in next(_find_below(anchor, corner), ())
            }
            for corner in ("from", "to")
        )
        position, extent = _read_attributes(anchor, "pos"), _read_attributes(anchor, "ext")

        def locate(axis: Axis, name: str, way: str) -> int:
            first = start.get(name, 0) + 1
            near = axis.measure_start(first) + start.get(f"{name}Off", int(position.get(way, 0)))
            if not end:
                return axis.find_index(near + int(extent.get(f"c{way}", 0)) / 2)
            last = end.get(name, 0) + 1
            centre = (near + axis.measure_start(last) + end.get(f"{name}Off", 0)) / 2
            return min(max(axis.find_index(centre), first), last)

        return locate(self.rows, "row", "y"), locate(self.columns, "col", "x")


def _read_grid(archive: Archive, part: str) -> _Grid:
    grid, number = _Grid(), 0
    for element in archive.elements(part, ("cols", "sheetData")):
        tag, is_hidden = strip_namespace(element.tag), element.get("hidden") in _TRUE
        if tag == "sheetFormatPr":
            grid.rows.usual = float(element.get("defaultRowHeight", 0)) * _EMU_PER_POINT or 190_500
        elif tag == "col":
            width = 0 if is_hidden else float(element.get("width", 9.14)) * _EMU_PER_CHARACTER
            grid.columns.set_size(int(element.get("min", 1)), int(element.get("max", 1)), width)
        elif tag == "row":
            number, column = int(element.get("r") or number + 1), 0
            if height := element.get("ht"):
                grid.rows.set_size(number, number, float(height) * _EMU_PER_POINT)
            for cell in element:
                address = cell.get("r")
                column = parse_column(address.rstrip("0123456789")) if address else column + 1
                formula = _WPS_FORMULA.search("".join(cell.itertext()))
                if key := formula[1] if formula else cell.get("vm"):
                    grid.keys[number, column] = key
    return grid


def _list_wps_pictures(
    archive: Archive, workbook: str
) -> dict[str, tuple[Element, dict[str, Link]]]:
    """WPS lists its pictures for the whole workbook, by the names that cells' formulas give."""
    part = archive.linked("cellImage", workbook) or "xl/cellimages.xml"
    if part not in archive.parts:
        return {}
    links = archive.links(part)
    pictures = (picture for each in archive.elements(part) for picture in _find_below(each, "pic"))
    return {_read_attributes(each, "cNvPr").get("name", ""): (each, links) for each in pictures}


def _list_pictures_in_cells(archive: Archive) -> dict[str, str]:
    """Excel's Place in Cell, and its copy of what IMAGE() shows: the part for a cell's `vm`."""

    def children(name: str) -> list[Element]:
        return list(archive.elements(name)) if name in archive.parts else []

    def linked_parts(name: str, tag: str) -> list[str]:
        links = archive.links(part := f"xl/richdata/{name}.xml")
        ids = (
            (_read_attributes(each, tag) or read_attributes(each)).get("id", "")
            for each in children(part)
        )
        return [links[each].part if each in links else "" for each in ids]

    if not (rich_values := children("xl/richdata/rdrichvalue.xml")):
        return {}
    lists = {
        "_rvRel:LocalImageIdentifier": linked_parts("richvaluerel", "rel"),
        "WebImageIdentifier": linked_parts("rdrichvaluewebimage", "blip"),
    }
    structures = [
        [key.get("n", "") for key in structure]
        for structure in children("xl/richdata/rdrichvaluestructure.xml")
    ]
    sections = {
        each.get("name") or strip_namespace(each.tag): each for each in children("xl/metadata.xml")
    }
    future = [
        int(_read_attributes(block, "rvb").get("i", 0)) for block in sections.get("XLRICHVALUE", ())
    ]
    parts = {}
    for number, block in enumerate(sections.get("valueMetadata", ()), 1):
        index = int(_read_attributes(block, "rc").get("v", 0))
        value = rich_values[future[index] if future else index]
        for name, text in zip(
            structures[int(value.get("s", 0))], _find_below(value, "v"), strict=False
        ):
            if name in lists:
                parts[str(number)] = lists[name][int(text.text or 0)]
    return parts
