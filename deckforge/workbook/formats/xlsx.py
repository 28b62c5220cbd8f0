"""Excel workbooks, streamed.

openpyxl takes four times as long, and loses data on ordinary files: its fast mode flattens bold
runs and trusts a wrong `dimension`, its full mode needs gigabytes for one styled cell in the last
row, and neither finds the sheets of Strict Open XML.

Rows and strings in the form that Excel, LibreOffice and openpyxl give them are taken apart by
pattern, in a third of the time that a parser's elements take. Any other form goes to the parser.
"""

import re
from datetime import datetime, timedelta
from functools import lru_cache, partial
from string import ascii_uppercase
from xml.etree.ElementTree import Element, fromstring

from deckforge.model.draft import Oddity
from deckforge.model.place import parse_column
from deckforge.workbook.excel import unescape_text
from deckforge.workbook.formats.archive import Archive, Shortcut, read_attributes, strip_namespace
from deckforge.workbook.formats.number_formats import BOOLEAN, GENERAL, number_cell
from deckforge.workbook.formats.xlsx_styles import (
    Style,
    Text,
    make_text_cell,
    read_styles,
    read_text,
)
from deckforge.workbook.grid import (
    EMPTY,
    PLAIN,
    Area,
    Book,
    Cell,
    Font,
    Number,
    Row,
    Sheet,
    make_plain_cell,
)
from deckforge.workbook.refusal import MEGABYTE, check_size, explain_damage

_TRUE = ("1", "true")
_AREA = re.compile(r"([A-Z]{1,3})([0-9]{1,7}):([A-Z]{1,3})([0-9]{1,7})")
_WHOLE = re.compile("[1-9][0-9]{0,10}")
_UNSTYLED = Style()
_NEAR_COLUMNS = {letter: number for number, letter in enumerate(ascii_uppercase, 1)}
# A cell's kind and style, and the cells near it that have them, by value. None for `plain` strings.
_Form = tuple[str | None, Style, dict[str, Cell] | None]

_ATTRIBUTES = re.compile(r'(?: [\w:]++="[^"<&]*+")*+ ?/?')
_ATTRIBUTE = re.compile(r'([\w:]+)="([^"]*)"')
_TEXT = r'<t(?:>| xml:space="preserve">)'
_FORMULA = r"<f(?: [^<>]*|)(?:/>|>[^<]*+</f>)"
# The last group of each has an element of another form, or else all that is left.
_STRING = re.compile(rf"<si>{_TEXT}([^<]*+)</t></si>|(<si>.*?</si>|.+)", re.DOTALL)
_CELL_OR_ROW = re.compile(
    r'<c r="([A-Z]++)[0-9]++"([^>]*+)>(?:(?<=/>)|'
    rf'(?:<v>|(?<= t="inlineStr">)<is>{_TEXT}|{_FORMULA}<v>)([^<]++)</(?:v|t></is)></c>)'
    r'|(?:</row>|)<row r="([0-9]++)"([^>]*+)>'
    r"|(<c r=.*?</c>|.+)",
    re.DOTALL,
)


@lru_cache(maxsize=1024)
def _read_attributes(written: str) -> dict[str, str]:
    if not _ATTRIBUTES.fullmatch(written):
        raise ValueError("attributes of another form")
    return dict(_ATTRIBUTE.findall(written))


def _resolve_entities(written: str) -> str:
    text = written.replace("&apos;", "'").replace("&quot;", '"')
    if text.count("&") == text.count("&amp;"):
        return text.replace("&amp;", "&")
    return fromstring(f"<t>{written}</t>").text or ""


def read_xlsx(archive: Archive, workbook: str, *, tinted: bool = False) -> Book:
    """Colours are read only if `tinted`: they take time, and mark nothing in a deck."""
    try:
        return _Workbook(archive, workbook, tinted).read()
    except (ValueError, IndexError, OverflowError) as error:
        raise explain_damage("a cell or a style makes no sense") from error


class _Workbook:
    def __init__(self, archive: Archive, part: str, tinted: bool) -> None:
        self.archive = archive
        self.tinted = tinted
        self.part = part
        self.styles: dict[str, Style] = {}
        self.strings: list[Text] = []
        self.plain: list[Cell] = []  # the strings in a plain font, as most cells have them
        self.styled: dict[tuple[int, Font], Cell] = {}
        self.number = 0  # of the last row
        self.from_1904 = False
        self.rows = self.cells = 0

    def read(self) -> Book:
        archive, links = self.archive, self.archive.links(self.part)
        sheets: dict[str, Sheet] = {}
        for element in archive.elements(self.part, ("sheets",)):
            values = read_attributes(element)
            if strip_namespace(element.tag) == "workbookPr":
                self.from_1904 |= values.get("date1904") in _TRUE
            elif strip_namespace(element.tag) == "sheet":
                # Excel lists an old workbook's macro module as a sheet with an empty id.
                if not (link := links.get(values.get("id", ""))) and values.get("id") != "":
                    raise explain_damage("a sheet is missing")
                if link and link.kind == "worksheet":
                    name = make_plain_cell(unescape_text(values.get("name", ""))).text
                    sheets[link.part] = Sheet(
                        name, hidden="hidden" in values.get("state", "").lower()
                    )
        _refuse_early_if_oversized(archive, list(sheets))
        if styles := archive.linked("styles", self.part):
            self.styles = read_styles(archive, styles, self.tinted)
        if (strings := archive.linked("sharedStrings", self.part)) in archive.parts:
            shortcut = Shortcut(b"sst", b"si", self._scan_strings)
            for item in archive.elements(strings, shortcut=shortcut):
                self.strings.append(read_text(item, self.tinted))
                check_size(0, len(self.strings))
        self.plain = [
            make_plain_cell(s) if type(s) is str else make_text_cell(s, PLAIN) for s in self.strings
        ]
        for part, sheet in sheets.items():
            self._fill_sheet(sheet, part)
        self._find_pictures(sheets)
        return Book(list(sheets.values()))

    def _find_pictures(self, sheets: dict[str, Sheet]) -> None:
        if self.archive.picture_bytes:
            from deckforge.workbook.pictures.office import find_in_workbook

            find_in_workbook(self.archive, self.part, sheets)

    def _scan_strings(self, xml: str) -> None:
        found: list[Text] = []
        for text, other in _STRING.findall(xml):
            if other:
                found += (read_text(si, self.tinted) for si in fromstring(f"<sst>{other}</sst>"))
            else:
                is_escaped = "&" in text or "_x" in text
                found.append(unescape_text(_resolve_entities(text)) if is_escaped else text)
        self.strings += found
        check_size(0, len(self.strings))

    def _scan_rows(self, sheet: Sheet, xml: str) -> None:
        found: list[tuple[str, str, Row]] = []
        row: Row = {}  # a cell before the first row is left out, as the parser leaves it
        forms: dict[str, _Form] = {}
        tokens = _CELL_OR_ROW.findall(xml.removesuffix("</row>"))
        for letters, form, value, number, row_form, other in tokens:
            if value:
                kind, style, known = forms.get(form) or forms.setdefault(
                    form, self._read_form(form)
                )
                if known is None:
                    cell = self.plain[int(value)]
                elif value in known:
                    cell = known[value]
                else:
                    text = _resolve_entities(value) if "&" in value else value
                    cell = known[value] = self._read_value(kind, text, style)
                if cell.text or cell.oddity:
                    row[_NEAR_COLUMNS.get(letters) or _read_column(letters)] = cell
            elif number:
                found.append((number, row_form, row := {}))
            elif other:
                row |= self._parse_cell(other)
        hidden = [_read_attributes(form).get("hidden") in _TRUE for _, form, _ in found]
        for (number, _, row), is_hidden in zip(found, hidden, strict=True):
            self._add_row(sheet, int(number), row, is_hidden)

    def _parse_cell(self, xml: str) -> Row:
        if not xml.startswith("<c r="):
            raise ValueError("a row of another form, or a cell without its address")
        return self._read_row(fromstring(f"<row>{xml}</row>"))

    def _read_form(self, written: str) -> _Form:
        given = _read_attributes(written)
        kind, style = given.get("t"), self.styles.get(given.get("s", "0"), _UNSTYLED)
        return kind, style, None if kind == "s" and style.font == PLAIN else {}

    def _add_row(self, sheet: Sheet, number: int, row: Row, is_hidden: bool) -> None:
        self.number = number
        if row:
            sheet.rows[number] = sheet.rows[number] | row if number in sheet.rows else row
            if is_hidden:
                sheet.hidden_rows.add(number)
            self.rows += 1
            self.cells += len(row)
            check_size(self.rows, self.cells)

    def _fill_sheet(self, sheet: Sheet, part: str) -> None:
        self.number = 0
        shortcut = Shortcut(b"sheetData", b"row", partial(self._scan_rows, sheet))
        for element in self.archive.elements(part, ("cols", "sheetData", "mergeCells"), shortcut):
            tag = strip_namespace(element.tag)
            if tag == "row":
                number = int(element.get("r") or self.number + 1)
                self._add_row(
                    sheet, number, self._read_row(element), element.get("hidden") in _TRUE
                )
            elif tag == "col" and (element.get("hidden") in _TRUE or element.get("width") == "0"):
                first = int(element.get("min", 0))
                sheet.hidden_columns.append(range(first, int(element.get("max", first)) + 1))
            elif tag == "mergeCell" and (area := _AREA.fullmatch(element.get("ref", ""))):
                left, top, right, bottom = area.groups()
                sheet.merged.append(
                    Area(int(top), _read_column(left), int(bottom), _read_column(right))
                )
            elif tag in ("conditionalFormatting", "extLst"):
                rules = (rule for rule in element.iter() if strip_namespace(rule.tag) == "cfRule")
                sheet.conditionally_formatted |= next(rules, None) is not None
        if list(sheet.rows) != sorted(sheet.rows):
            sheet.rows = dict(sorted(sheet.rows.items()))

    def _read_row(self, element: Element) -> Row:
        row = {}
        column = 0
        for child in element:
            address = child.get("r")
            column = _read_column(address.rstrip("0123456789")) if address else column + 1
            if (
                len(child)
                and (cell := self._read_cell(child)) is not EMPTY
                and (cell.text or cell.oddity)
            ):
                row[column] = cell
        return row

    def _read_cell(self, element: Element) -> Cell:
        style = self.styles.get(element.get("s", "0"), _UNSTYLED)
        kind, value, is_formula = element.get("t"), None, False
        for child in element:
            tag = strip_namespace(child.tag)
            if tag == "v":
                value = child.text or ""
            elif tag == "is":
                return make_text_cell(read_text(child, self.tinted), style.font)
            elif tag == "f":
                is_formula = True
        if not value:
            # Only a formula of the string kind can have nothing as its result.
            uncalculated = is_formula and (kind != "str" or value is None)
            return Cell("", oddity=Oddity.FORMULA_WITHOUT_VALUE) if uncalculated else EMPTY
        return self._read_value(kind, value, style)

    def _read_value(self, kind: str | None, value: str, style: Style) -> Cell:
        font, pattern = style
        if kind == "s":
            index = int(value)
            if not (cell := self.styled.get((index, font))):
                cell = self.styled[index, font] = make_text_cell(self.strings[index], font)
            return cell
        if kind in ("str", "inlineStr"):
            return make_plain_cell(unescape_text(value) if "_x" in value else value, font)
        if kind == "e":
            return make_plain_cell(value, font)._replace(oddity=Oddity.ERROR_VALUE)
        if kind == "b":
            return number_cell(Number(value in _TRUE, BOOLEAN), font)
        if kind == "d":
            pattern = "yyyy-mm-dd" if pattern == GENERAL else pattern
            return number_cell(Number(_count_days(value), pattern), font)
        if pattern == GENERAL and _WHOLE.fullmatch(value):
            return make_plain_cell(value, font)
        return number_cell(Number(float(value), pattern, self.from_1904), font)


@lru_cache(maxsize=1024)
def _read_column(letters: str) -> int:
    if not (letters.isascii() and letters.isalpha() and len(letters) <= 3):
        raise ValueError(letters)
    return parse_column(letters)


def _count_days(moment: str) -> float:
    """Strict Open XML writes a date or a time in ISO form."""
    dated = moment if "-" in moment[:5] else f"1899-12-30T{moment.removeprefix('T')}"
    since = datetime.fromisoformat(dated).replace(tzinfo=None) - datetime(1899, 12, 30)
    return since / timedelta(days=1)


def _refuse_early_if_oversized(archive: Archive, parts: list[str]) -> None:
    """Smaller sheets are soon read up to a limit."""
    if sum(map(archive.size, parts)) > 32 * MEGABYTE:
        for value_end in (b"</v>", b"</is>"):
            counts = [archive.count_filled(part, b"</row>", value_end) for part in parts]
            check_size(*map(sum, zip(*counts, strict=True)))
