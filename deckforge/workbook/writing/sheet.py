"""Writes sheets in our look: text stays text, and the same content gives the same bytes."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.writer.excel import ExcelWriter

from deckforge.model.picture import QuestionPicture
from deckforge.model.place import format_column
from deckforge.model.text import Span, split_runs
from deckforge.storage.documents import CREATOR, MODIFIED, PART_SYSTEM
from deckforge.storage.files import explain_temporary_errors
from deckforge.workbook.excel import MAX_CHARACTERS, TALLEST_ROW, escape_text, estimate_height

FONT, FONT_SIZE = "Calibri", 11


def make_rich_text(text: str, emphasis: Sequence[Span], *, is_struck: bool = False) -> CellRichText:
    blocks = []
    for run in split_runs(text[:MAX_CHARACTERS], emphasis):
        font = InlineFont(rFont=FONT, sz=FONT_SIZE, b=run.bold or None, i=run.italic or None)
        font.strike = is_struck or None
        blocks.append(TextBlock(font, escape_text(run.text)))
    return CellRichText(blocks)


NAVY = "#1d2142"
GREY = "#666b80"

_PICTURE_ROW = 75  # points

Value = str | int | CellRichText | QuestionPicture


class CellStyle(NamedTuple):
    bold: bool = False
    ink: str = "#000000"
    fill: str | None = None
    ruled: bool = False  # a line below the cell
    centred: bool = False


class Column(NamedTuple):
    heading: str
    width: float
    centred: bool = False


class SheetWriter:
    def __init__(self, book: Workbook, name: str, columns: Sequence[Column]) -> None:
        self.sheet = sheet = book.create_sheet(name)
        self._widths = [column.width for column in columns]
        self._rows = 0
        self._styles: dict[tuple[CellStyle, bool], Any] = {}
        for number, column in enumerate(columns, 1):
            whole = sheet.column_dimensions[format_column(number)]
            whole.width = column.width
            # Also below the last row, so that a typed 3/4 never becomes a date.
            _apply_style(whole, CellStyle(centred=column.centred), as_text=True)
        self.add(
            [(c.heading, CellStyle(True, "#ffffff", NAVY, centred=c.centred)) for c in columns]
        )
        sheet.freeze_panes = "A2"
        sheet.print_title_rows = "1:1"
        sheet.page_setup.orientation = "landscape"
        sheet.page_setup.fitToHeight = 0
        sheet.page_setup.fitToPage = True

    def add(self, cells: Sequence[tuple[Value, CellStyle]]) -> None:
        texts = ["" if isinstance(value, QuestionPicture) else value for value, _look in cells]
        self.sheet.append(
            [self._make_cell(text, c[1]) for text, c in zip(texts, cells, strict=True)]
        )
        # Previews and some spreadsheet programs never fit a row to its text on their own.
        height: float = max(map(estimate_height, map(str, texts), self._widths))
        self._rows += 1
        for column, (value, _look) in enumerate(cells):
            if isinstance(value, QuestionPicture):
                from deckforge.workbook.writing.pictures import place_picture

                height = min(max(height, _PICTURE_ROW), TALLEST_ROW - 1) + 0.25
                place_picture(
                    self.sheet, value, self._rows, column + 1, self._widths[column], height
                )
        self.sheet.row_dimensions[self._rows].height = height

    def offer(self, cells: str, choices: str) -> None:
        """A drop-down that still lets anything be typed. `choices` is a range or a quoted list."""
        drop_down = DataValidation(type="list", formula1=choices, allow_blank=True)
        drop_down.add(cells)
        self.sheet.add_data_validation(drop_down)

    def _make_cell(self, value: str | int | CellRichText, look: CellStyle) -> Cell:
        # Styling a cell through openpyxl's properties is slow, so it is done once for each look.
        key = (look, not isinstance(value, int))
        if key not in self._styles:
            model = Cell(self.sheet, 1, 1)
            _apply_style(model, look, as_text=key[1])
            self._styles[key] = model._style  # type: ignore[attr-defined]
        cell = Cell(self.sheet, 1, 1, style_array=self._styles[key])
        if not isinstance(value, str):
            cell.value = value
        elif value:
            cell.value = escape_text(value)
            cell.data_type = "s"  # openpyxl takes =mc2 for a formula and #N/A for an error
        return cell


def tint(color: str, strength: float = 0.22) -> str:
    return "#" + bytes(round(255 - (255 - c) * strength) for c in bytes.fromhex(color[1:])).hex()


def _apply_style(target: Any, look: CellStyle, *, as_text: bool) -> None:
    target.font = Font(name=FONT, size=FONT_SIZE, bold=look.bold, color=_format_argb(look.ink))
    target.alignment = Alignment(
        horizontal="center" if look.centred else None, vertical="center", wrap_text=True
    )
    if as_text:
        target.number_format = "@"
    if look.fill:
        target.fill = PatternFill("solid", fgColor=_format_argb(look.fill))
    if look.ruled:
        target.border = Border(bottom=Side("thin", color=_format_argb(NAVY)))


def _format_argb(color: str) -> str:
    return f"FF{color[1:].upper()}"


# With it, a row would not grow as its author types. A picture's row, told by its quarter
# point, must keep its height.
_FIXED_HEIGHT = re.compile(rb'(<row [^>]*?)(?<!\.25") customHeight="1"')
# Without it Excel flags each year and number in a Text cell.
_NUMBERS_ARE_TEXT = (
    b'<ignoredErrors><ignoredError sqref="A1:XFD1048576" numberStoredAsText="1" '
    b'twoDigitTextYear="1"/></ignoredErrors>'
)


def save_workbook(book: Workbook) -> bytes:
    book.properties.creator = CREATOR
    book.properties.created = book.properties.modified = datetime(*MODIFIED)
    dated, undated = BytesIO(), BytesIO()
    with explain_temporary_errors():
        _write_parts(book, dated)
    with ZipFile(dated) as source, ZipFile(undated, "w") as archive:
        parts: Iterable[tuple[str, bytes]]
        parts = ((name, _amend_sheet(name, source.read(name))) for name in source.namelist())
        if any(name.startswith("xl/media/") for name in source.namelist()):
            from deckforge.workbook.writing.pictures import fill_in_pictures

            parts = fill_in_pictures(book, parts)
        for name, part in parts:
            member = ZipInfo(name)
            member.create_system = PART_SYSTEM
            archive.writestr(member, part, ZIP_STORED if "/media/" in name else ZIP_DEFLATED)
    return undated.getvalue()


def _write_parts(book: Workbook, file: BytesIO) -> None:
    """openpyxl passes each sheet through a temporary file, with lxml if that is installed.

    On a full disk lxml raises an error of its own, or leaves the sheet short and says nothing.
    """
    try:
        with ZipFile(file, "w") as archive:
            ExcelWriter(book, archive).save()  # Workbook.save would stamp the time
    except Exception as error:
        if str(error).startswith("IO_"):
            raise OSError from error
        raise
    with ZipFile(file) as archive:
        sheets = (name for name in archive.namelist() if name.startswith("xl/worksheets/sheet"))
        if not all(archive.read(name).endswith(b"</worksheet>") for name in sheets):
            raise OSError


def _amend_sheet(name: str, part: bytes) -> bytes:
    """Two things that openpyxl cannot write. Neither can match a cell's text, where < is &lt;."""
    if not name.startswith("xl/worksheets/sheet"):
        return part
    growing = _FIXED_HEIGHT.sub(rb"\1", part)
    end = b"<drawing " if b"<drawing " in growing else b"</worksheet>"
    return growing.replace(end, _NUMBERS_ARE_TEXT + end)
