"""Excel 97–2003 workbooks, through xlrd."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

import xlrd

from deckforge.model.draft import Oddity
from deckforge.model.place import Place
from deckforge.model.raised_text import Script
from deckforge.workbook.formats.number_formats import BOOLEAN, BUILT_IN, GENERAL, number_cell
from deckforge.workbook.grid import (
    PLAIN,
    Area,
    Book,
    Cell,
    Font,
    Number,
    Sheet,
    is_symbol_font,
    make_plain_cell,
    make_rich_cell,
)
from deckforge.workbook.refusal import RefusalError, check_size, explain_damage, explain_password

_SEMIBOLD = 600  # LibreOffice sets only the weight, never the bold flag
_SCRIPTS: dict[int, Script] = {1: "super", 2: "sub"}
_REGIONAL_FORMATS = (14, 22)
_BLANK = (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK)


def read_xls(content: bytes, *, tinted: bool = False) -> Book:
    with _open_book(content) as book:
        return _Workbook(book, tinted).read()


def read_notes(content: bytes) -> list[tuple[Place, str, str]]:
    """Each comment's cell, author and text."""
    with _open_book(content) as book:
        return [
            (Place(make_plain_cell(sheet.name).text, y + 1, x + 1), note.author, note.text)
            for sheet in book.sheets()
            for (y, x), note in sorted(sheet.cell_note_map.items())
            if note.text.strip()
        ]


@contextmanager
def _open_book(content: bytes) -> Iterator[Any]:
    try:
        yield xlrd.open_workbook(
            file_contents=content,
            formatting_info=True,
            ragged_rows=True,
            on_demand=True,
            logfile=io.StringIO(),
        )
    except RefusalError:
        raise
    except Exception as error:  # on damaged bytes xlrd raises nearly every built-in error
        raise (explain_password() if "encrypted" in str(error) else explain_damage()) from error


class _Workbook:
    def __init__(self, book: Any, tinted: bool) -> None:
        self.book = book
        self.tinted = tinted
        self.fonts = [
            Font(
                font.weight >= _SEMIBOLD,
                bool(font.italic),
                _SCRIPTS.get(font.escapement),
                bool(font.struck_out),
                is_symbol_font(font.name),
                self._name_shade("colour", font.colour_index)
                + ("underlining",) * (tinted and bool(font.underline_type)),
            )
            for font in book.font_list
        ]
        self.rows = self.cells = 0

    def read(self) -> Book:
        sheets = []
        for index in range(self.book.nsheets):
            sheets.append(self._read_sheet(self.book.sheet_by_index(index)))
            self.book.unload_sheet(index)
        return Book(sheets)

    def _read_sheet(self, source: Any) -> Sheet:
        sheet = Sheet(make_plain_cell(source.name).text, hidden=bool(source.visibility))
        for y in range(source.nrows):
            filled = [x for x, kind in enumerate(source.row_types(y)) if kind not in _BLANK]
            if row := {x + 1: cell for x in filled if (cell := self._read_cell(source, y, x)).text}:
                sheet.rows[y + 1] = row
                self.rows += 1
                self.cells += len(row)
                check_size(self.rows, self.cells)
        sheet.hidden_rows = {y + 1 for y, row in source.rowinfo_map.items() if row.hidden}
        sheet.hidden_columns = [
            range(x + 1, x + 2) for x, column in source.colinfo_map.items() if column.hidden
        ]
        sheet.merged = [
            Area(top + 1, left + 1, bottom, right)
            for top, bottom, left, right in source.merged_cells
        ]
        return sheet

    def _read_cell(self, source: Any, y: int, x: int) -> Cell:
        kind, value = source.cell_type(y, x), source.cell_value(y, x)
        style = self.book.xf_list[source.cell_xf_index(y, x)]
        shade = style.background.pattern_colour_index
        fill = self._name_shade("shading", shade) if style.background.fill_pattern else ()
        font = self._get_font(style.font_index, fill)
        if kind == xlrd.XL_CELL_TEXT:
            runs = source.rich_text_runlist_map.get((y, x))
            return (
                self._read_rich(value, runs, font, fill) if runs else make_plain_cell(value, font)
            )
        if kind == xlrd.XL_CELL_BOOLEAN:
            return number_cell(Number(value, BOOLEAN), font)
        if kind == xlrd.XL_CELL_ERROR:
            return Cell(xlrd.error_text_from_code.get(value, "#N/A"), oddity=Oddity.ERROR_VALUE)
        pattern = self._get_pattern(style.format_key)
        return number_cell(Number(value, pattern, bool(self.book.datemode)), font)

    def _name_shade(self, kind: str, index: int) -> tuple[str, ...]:
        shade = self.book.colour_map.get(index) if self.tinted else None
        return () if shade in (None, (0, 0, 0), (255, 255, 255)) else (f"{kind} {shade}",)

    def _get_font(self, index: int, fill: tuple[str, ...]) -> Font:
        """Some programs name a font that they never wrote. Spreadsheets show that as plain."""
        font = self.fonts[index] if index < len(self.fonts) else PLAIN
        return font._replace(tints=font.tints + fill) if fill else font

    def _get_pattern(self, key: int) -> str:
        written = key not in _REGIONAL_FORMATS and self.book.format_map.get(key)
        return (written and written.format_str) or BUILT_IN.get(key, GENERAL)

    def _read_rich(
        self, text: str, runs: list[tuple[int, int]], font: Font, fill: tuple[str, ...]
    ) -> Cell:
        """Runs count UTF-16 units, of which an emoji takes two."""
        units = text.encode("utf-16-le")
        edges = pairwise([0, *(2 * start for start, _font in runs), len(units)])
        pieces = (units[start:end].decode("utf-16-le", "replace") for start, end in edges)
        fonts = [font, *(self._get_font(index, fill) for _start, index in runs)]
        return make_rich_cell(zip(pieces, fonts, strict=True))
