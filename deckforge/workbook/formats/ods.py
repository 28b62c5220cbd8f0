"""OpenDocument spreadsheets, streamed.

A file of a few kilobytes claims 16,384 × 1,048,576 cells through repeats, so they are counted and
never expanded unless they hold something. Bold must be traced through spans, parent styles and the
columns' default styles, which readers of plain values leave out.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from deckforge.model.draft import Oddity
from deckforge.workbook.formats.archive import Archive, read_attributes, strip_namespace
from deckforge.workbook.formats.number_formats import BOOLEAN
from deckforge.workbook.formats.ods_dates import read_date_number, read_date_pattern
from deckforge.workbook.grid import (
    PLAIN,
    Area,
    Book,
    Cell,
    Font,
    Number,
    Row,
    Run,
    Sheet,
    is_symbol_font,
    make_plain_cell,
    make_rich_cell,
)
from deckforge.workbook.refusal import MEGABYTE, check_size, explain_damage, explain_password

_DEEPEST_INHERITANCE = 20
_BOLD = ("bold", "600", "700", "800", "900")
# A style gives these scripts a weight and a slant of their own, in attributes with such an ending.
_SCRIPTS = {
    "-complex": "[\u0590-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc]",
    "-asian": "[\u1100-\u11ff\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef]",
}


class _Styles:
    def __init__(self, tinted: bool) -> None:
        self._tinted = tinted
        self._own: dict[tuple[str, str], dict[str, str]] = {}
        self._fonts: dict[tuple[str, str, Font, str], Font] = {}
        self.date_patterns: dict[str, str] = {}

    def add(self, style: Element) -> None:
        values = read_attributes(style)
        for child in style:
            if strip_namespace(child.tag) in (
                "text-properties",
                "table-properties",
                "table-cell-properties",
            ):
                values |= read_attributes(child)
            elif strip_namespace(child.tag) == "map":
                values["conditional"] = "true"
        self._own[values.get("family", ""), values.get("name", "")] = values

    def hides_sheet(self, name: str) -> bool:
        return self._inherit("table", name).get("display") == "false"

    def date_pattern(self, cell_style: str) -> str:
        name = self._inherit("table-cell", cell_style).get("data-style-name", "")
        return self.date_patterns.get(name, "")

    def any_conditional(self) -> bool:
        return any("conditional" in values for values in self._own.values())

    def font(self, family: str, name: str, around: Font, element: Element) -> Font:
        """What the style does not set stays as it is in the text around."""
        script = _find_script("".join(element.itertext()))
        key = (family, name, around, script)
        if key not in self._fonts:
            values = self._inherit(family, name)
            tints = around.tints + _name_shades(values) if self._tinted else ()
            self._fonts[key] = _make_font(values, around, script)._replace(tints=tints)
        return self._fonts[key]

    def _inherit(self, family: str, name: str) -> dict[str, str]:
        values: dict[str, str] = {}
        for _ in range(_DEEPEST_INHERITANCE):
            own = self._own.get((family, name), {})
            values = own | values
            if not (name := own.get("parent-style-name", "")):
                break
        return values


def _name_shades(values: dict[str, str]) -> tuple[str, ...]:
    shades = {"colour": values.get("color"), "shading": values.get("background-color")}
    unseen = (None, "transparent", "#000000", "#ffffff")
    names = tuple(f"{kind} {shade}" for kind, shade in shades.items() if shade not in unseen)
    return names + ("underlining",) * (values.get("text-underline-style", "none") != "none")


def _find_script(text: str) -> str:
    if text.isascii() or max(text) < "\u0590":
        return ""
    return next((ending for ending, letters in _SCRIPTS.items() if re.search(letters, text)), "")


def _make_font(values: dict[str, str], font: Font, script: str) -> Font:
    def stated(name: str) -> set[str]:
        return {values[key] for key in (name, name + script) if key in values}

    if weights := stated("font-weight"):
        font = font._replace(bold=not weights.isdisjoint(_BOLD))
    if slants := stated("font-style"):
        font = font._replace(italic=slants != {"normal"})
    if line := values.get("text-line-through-style"):
        font = font._replace(struck=line != "none")
    if position := values.get("text-position"):
        lowered, level = position.startswith(("sub", "-")), position.startswith("0")
        font = font._replace(script=None if level else "sub" if lowered else "super")
    if name := values.get("font-name") or values.get("font-family"):
        font = font._replace(symbol=is_symbol_font(name.rstrip("0123456789")))  # as in Symbol1
    return font


CONTAINERS = (
    *("styles", "automatic-styles", "body", "spreadsheet", "table"),
    *("table-rows", "table-header-rows", "table-row-group"),
    *("table-columns", "table-header-columns", "table-column-group"),
)
_BLANKS = {"s": " ", "tab": "\t", "line-break": "\n"}
_LONGEST_BLANK = 100
_WAYS = ("rows", "columns")
_DATE_TYPES = ("date", "time")


def read_ods(archive: Archive, *, tinted: bool = False) -> Book:
    if archive.holds("meta-inf/manifest.xml", b"encryption-data"):
        raise explain_password()
    _refuse_early_if_oversized(archive)
    try:
        return _Spreadsheet(tinted).read(archive)
    except (ValueError, IndexError, RecursionError) as error:
        raise explain_damage("a cell or a style makes no sense") from error


class _Spreadsheet:
    def __init__(self, tinted: bool) -> None:
        self.styles = _Styles(tinted)
        self.sheets: list[Sheet] = []
        self.column_ends: list[int] = []
        self.column_styles: list[str] = []
        self.last_row = self.rows = self.cells = 0

    def read(self, archive: Archive) -> Book:
        for part in ("styles.xml", "content.xml"):
            if part == "content.xml" or part in archive.parts:
                for element in archive.elements(part, CONTAINERS):
                    self._take(element)
        if self.styles.any_conditional():
            for sheet in self.sheets:
                sheet.conditionally_formatted = True
        if archive.picture_bytes:
            from deckforge.workbook.pictures.ods import find_in_spreadsheet

            find_in_spreadsheet(archive, self.sheets)
        return Book(self.sheets)

    def _take(self, element: Element) -> None:
        tag, values = strip_namespace(element.tag), read_attributes(element)
        if tag == "table-row":
            self._add_rows(element, values)
        elif tag == "style":
            self.styles.add(element)
        elif tag in ("date-style", "time-style"):
            self.styles.date_patterns[values.get("name", "")] = read_date_pattern(element)
        elif tag == "table":
            hidden = self.styles.hides_sheet(values.get("style-name", ""))
            self.sheets.append(Sheet(make_plain_cell(values.get("name", "")).text, hidden=hidden))
            self.column_ends, self.column_styles, self.last_row = [], [], 0
        elif tag == "table-column":
            before = self.column_ends[-1] if self.column_ends else 0
            self.column_ends.append(before + count_repeats(values, "columns"))
            self.column_styles.append(values.get("default-cell-style-name", "Default"))
            if values.get("visibility", "visible") != "visible":
                self.sheets[-1].hidden_columns.append(range(before + 1, self.column_ends[-1] + 1))
        elif tag == "conditional-formats":
            self.sheets[-1].conditionally_formatted = True

    def _add_rows(self, element: Element, values: dict[str, str]) -> None:
        count = count_repeats(values, "rows")
        numbers = range(self.last_row + 1, self.last_row + 1 + count)
        self.last_row += count
        if row := self._read_row(element, numbers[0], values.get("default-cell-style-name")):
            self.rows += count
            self.cells += count * len(row)
            check_size(self.rows, self.cells)
            self.sheets[-1].rows.update((number, dict(row)) for number in numbers)
            if values.get("visibility", "visible") != "visible":
                self.sheets[-1].hidden_rows.update(numbers)

    def _read_row(self, element: Element, number: int, row_style: str | None) -> Row:
        row: Row = {}
        end = 1
        for child in element:
            values = read_attributes(child)
            start, end = end, end + count_repeats(values, "columns")
            if strip_namespace(child.tag) != "table-cell" or not (
                len(child) or "formula" in values
            ):
                continue
            check_size(self.rows, self.cells + len(row) + end - start)
            if "number-rows-spanned" in values or "number-columns-spanned" in values:
                down, across = (int(values.get(f"number-{way}-spanned", 1)) - 1 for way in _WAYS)
                self.sheets[-1].merged.append(Area(number, start, number + down, start + across))
            cells: dict[str, Cell] = {}
            for column in range(start, end):
                style = values.get("style-name") or row_style or self._find_column_style(column)
                if style not in cells:
                    cells[style] = self._read_cell(child, values, style)
                if not (cells[style].text or cells[style].oddity):
                    break
                row[column] = cells[style]
        return row

    def _find_column_style(self, column: int) -> str:
        index = bisect_left(self.column_ends, column)
        return self.column_styles[index] if index < len(self.column_styles) else "Default"

    def _read_cell(self, element: Element, values: dict[str, str], style: str) -> Cell:
        """The paragraphs hold the text as it was shown, numbers and dates included."""
        font = self.styles.font("table-cell", style, PLAIN, element)
        paragraphs = [child for child in element if strip_namespace(child.tag) in ("p", "h")]
        if len(paragraphs) == 1 and not len(paragraphs[0]):
            cell = make_plain_cell(paragraphs[0].text or "", font)
        else:
            cell = make_rich_cell(
                run for p in paragraphs for run in (*self._read_runs(p, font), ("\n", font))
            )
        kind = values.get("value-type")
        if kind in _DATE_TYPES:
            number = read_date_number(values, self.styles.date_pattern(style), cell.text)
            return cell._replace(oddity=Oddity.DATE, number=number)
        if kind in ("boolean", "float") and cell.text in ("TRUE", "FALSE"):
            return cell._replace(number=Number(cell.text == "TRUE", BOOLEAN))
        if kind == "error" or ("formula" in values and cell.text.startswith(("#", "Err:"))):
            return cell._replace(oddity=Oddity.ERROR_VALUE)
        if "formula" in values and not paragraphs and kind != "string":
            return cell._replace(oddity=Oddity.FORMULA_WITHOUT_VALUE)
        return cell

    def _read_runs(self, element: Element, font: Font) -> Iterator[Run]:
        yield element.text or "", font
        for child in element:
            tag, values = strip_namespace(child.tag), read_attributes(child)
            if tag in _BLANKS:
                yield _BLANKS[tag] * min(int(values.get("c", 1)), _LONGEST_BLANK), font
            elif tag == "span":
                own = self.styles.font("text", values.get("style-name", ""), font, child)
                yield from self._read_runs(child, own)
            elif tag not in ("annotation", "ruby-text"):
                yield from self._read_runs(child, font)
            yield child.tail or "", font


def count_repeats(values: dict[str, str], direction: str) -> int:
    return max(int(values.get(f"number-{direction}-repeated", 1)), 1)


def _refuse_early_if_oversized(archive: Archive) -> None:
    if archive.size("content.xml") > 8 * MEGABYTE:
        check_size(
            *archive.count_filled("content.xml", b"</table:table-row>", b"</text:p></table:")
        )
