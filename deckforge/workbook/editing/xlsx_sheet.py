"""One sheet's XML: where its cells stand, and the splices that change them."""

import re
from functools import cached_property

from deckforge.model.place import Place, format_column, parse_column
from deckforge.workbook.editing.content import Content, Patch
from deckforge.workbook.editing.markup import (
    Node,
    Splice,
    parse_node,
    parse_root,
    splice,
    write_element,
)
from deckforge.workbook.editing.xlsx_attachments import parse_area
from deckforge.workbook.editing.xlsx_text import Styles, find_cell_look, write_runs
from deckforge.workbook.excel import estimate_height
from deckforge.workbook.grid import Area

_WHOLE = re.compile("0|[1-9][0-9]{0,10}")
_RANGED_FORMULA = re.compile(r"""<(?:\w+:)?f\s[^>]*\bt=["'](?:array|dataTable)[^>]*>""")
_ROW_NUMBER = re.compile(r"""\sr\s*=\s*["']\s*([0-9]+)""")
_NEW_COLUMN_WIDTH = 30
_TRUE = ("1", "true")


class SheetPart:
    """A sheet's XML, with its rows found and their cells found on demand."""

    def __init__(self, name: str, xml: str) -> None:
        self.name, self.xml = name, xml
        self.root = parse_root(xml)
        self.sections = {node.name: node for node in self.root.children()}
        self.data = self.sections["sheetData"]
        self.starts: dict[int, int] = {}  # of the rows, by their numbers
        number = 0
        for opening in self.data.list_openings("row"):
            number = int(given[1]) if (given := _ROW_NUMBER.search(opening[0])) else number + 1
            self.starts[number] = opening.start()
        self._cells: dict[int, dict[int, Node]] = {}

    def row(self, number: int) -> Node | None:
        return parse_node(self.xml, self.starts[number]) if number in self.starts else None

    def cells(self, number: int) -> dict[int, Node]:
        if number not in self._cells:
            column, cells = 0, self._cells.setdefault(number, {})
            for cell in row.children("c") if (row := self.row(number)) else ():
                address = cell.attributes.get("r")
                column = parse_column(address.rstrip("0123456789")) if address else column + 1
                cells[column] = cell
        return self._cells[number]

    def style(self, number: int, column: int) -> int:
        """A cell that is not stored has its row's style, or else its column's."""
        if cell := self.cells(number).get(column):
            return int(cell.attributes.get("s") or 0)
        row = node.attributes if (node := self.row(number)) else {}
        if row.get("customFormat") in _TRUE:
            return int(row.get("s") or 0)
        return int(self.column(column).get("style", 0))

    def column(self, column: int) -> dict[str, str]:
        return next((r for r in self.column_ranges if int(r["min"]) <= column <= int(r["max"])), {})

    @cached_property
    def column_ranges(self) -> list[dict[str, str]]:
        listed = self.sections["cols"].children() if "cols" in self.sections else ()
        return [node.attributes for node in listed]

    @cached_property
    def formula_areas(self) -> list[Area]:
        """An array formula stands in one cell and fills many."""
        tags = _RANGED_FORMULA.findall(self.xml)
        return [
            area for tag in tags if (area := parse_area(parse_root(tag).attributes.get("ref", "")))
        ]


def write_cells(sheet: SheetPart, name: str | None, patch: Patch, styles: Styles) -> list[Splice]:
    changed: dict[int, dict[int, str]] = {}
    prefix, heights = sheet.data.prefix, dict[int, int]()
    for place, content in patch.cells.items():
        if place.sheet == name:
            row, column = split_place(place)
            is_new = name in patch.grown and row > patch.grown[name][0]
            is_new |= column not in sheet.cells(row) and place not in patch.origins
            borders = content.style if is_new else sheet.style(row, column)
            cell = _write_cell(place, content, borders, styles, prefix)
            changed.setdefault(row, {})[column] = cell
            if styles.wraps(content.style):
                width = float(sheet.column(column).get("width", _NEW_COLUMN_WIDTH))
                was, now = (
                    estimate_height(c.text, width) for c in (patch.document.get(place), content)
                )
                heights[row] = max(heights.get(row, 0), now if now > was else 0)
    rows: list[Splice] = []
    later = iter(sorted(sheet.starts))
    following = next(later, None)
    for number, cells in sorted(changed.items()):
        while following is not None and following <= number:
            following = next(later, None)
        for column, node in sheet.cells(number).items():
            address = {"r": Place(None, number, column).cell}
            kept = node.outer if "r" in node.attributes else node.rewrite(None, **address)
            cells.setdefault(column, kept)
        inner = "".join(cell for _column, cell in sorted(cells.items()))
        height = heights.get(number, 0)
        if old := sheet.row(number):
            inner += "".join(node.outer for node in old.children() if node.name != "c")
            size: dict[str, object] = {**_grow_row(old, height)}
            if source := patch.rows_from.get(Place(name, number)):  # it may hold a picture
                values = parse_node(sheet.xml, sheet.starts[source.row or 0]).attributes
                size = {key: values.get(key) for key in ("ht", "customHeight")}
            rows.append(old.replace_with(inner, r=number, spans=None, **size))
        else:
            at = sheet.starts[following] if following else sheet.data.inner_end
            rows.append(
                (at, at, write_element(f"{prefix}row", {"r": number, "ht": height or None}, inner))
            )
    data = sheet.data
    inner = splice(sheet.xml, rows, data.inner_start, data.inner_end)
    new_columns = sorted(column for own, column in patch.new_columns if own == name)
    return [
        data.replace_with(inner),
        *_set_widths(sheet, new_columns),
        *_extend_dimension(sheet, changed),
    ]


def _write_cell(place: Place, content: Content, borders: int, styles: Styles, prefix: str) -> str:
    style = styles.derive(content.style, borders, find_cell_look(content))
    address: dict[str, object] = {"r": place.cell, "s": style}
    if content.stored is not None:
        stored = parse_root(content.stored)
        return write_element(f"{prefix}c", address | stored.attributes, stored.inner)
    if not content.text:
        return write_element(f"{prefix}c", address)
    is_whole = _WHOLE.fullmatch(content.text) and find_cell_look(content)
    if content.is_number and is_whole and styles.is_general(style):
        return write_element(f"{prefix}c", address, write_element(f"{prefix}v", {}, content.text))
    runs = write_element(f"{prefix}is", {}, write_runs(content, styles.look(style), prefix))
    return write_element(f"{prefix}c", address | {"t": "inlineStr"}, runs)


def _grow_row(row: Node, height: int) -> dict[str, int]:
    """LibreOffice does not fit a row to its text on opening. A height that its author set stays."""
    own = row.attributes
    is_free = "ht" in own and own.get("customHeight") not in _TRUE
    return {"ht": height} if is_free and height > float(own["ht"]) else {}


def _set_widths(sheet: SheetPart, columns: list[int]) -> list[Splice]:
    """A width for each new column, unless the author has given it one."""
    prefix, listed = sheet.data.prefix, sheet.sections.get("cols")
    last = max((int(each["max"]) for each in sheet.column_ranges), default=0)
    added = "".join(
        write_element(
            f"{prefix}col", {"min": x, "max": x, "width": _NEW_COLUMN_WIDTH, "customWidth": 1}
        )
        for x in columns
        if x > last
    )
    if added and listed:
        return [listed.replace_with(listed.inner + added)]
    return [(sheet.data.start, sheet.data.start, write_element(f"{prefix}cols", {}, added))] * bool(
        added
    )


def _extend_dimension(sheet: SheetPart, changed: dict[int, dict[int, str]]) -> list[Splice]:
    """Some programs read no cell outside it."""
    node = sheet.sections.get("dimension")
    if not (node and (area := parse_area(node.attributes.get("ref", "")))):
        return []
    rows = [area.top, area.bottom, *changed]
    columns = [area.left, area.right, *(x for cells in changed.values() for x in cells)]
    if (min(rows), min(columns), max(rows), max(columns)) == area:
        return []
    first, last = (f"{format_column(end(columns))}{end(rows)}" for end in (min, max))
    return [node.replace_with(ref=f"{first}:{last}")]


def split_place(place: Place) -> tuple[int, int]:
    return place.row or 0, place.column or 0
