"""An xlsx copy of a file that cannot be changed in place."""

from openpyxl import Workbook
from openpyxl.cell.cell import ERROR_CODES
from openpyxl.cell.cell import Cell as CopiedCell
from openpyxl.styles import Alignment, Font

from deckforge.model.draft import Oddity
from deckforge.model.place import format_column
from deckforge.workbook.excel import escape_text
from deckforge.workbook.grid import Book, Cell
from deckforge.workbook.writing.sheet import make_rich_text, save_workbook

LOSSES = (
    "The copy holds every sheet's text as it is shown, with its bold and italic, but no formulas, "
    "colours, comments or pictures. To keep those, save the file as .xlsx in its own program."
)
_NARROWEST, _WIDEST = 8, 60
_WRAPPED = Alignment(wrap_text=True, vertical="top")


def write_xlsx_copy(book: Book, name: str) -> bytes:
    """`name` is for the one sheet of a text file."""
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    for sheet in book.sheets:
        copy = workbook.create_sheet(sheet.name or name)
        copy.sheet_state = "hidden" if sheet.hidden else "visible"
        widths: dict[int, int] = {}
        for number, row in sheet.rows.items():
            for column, cell in row.items():
                _copy_cell(cell, copy.cell(number, column))
                widths[column] = max(widths.get(column, _NARROWEST), len(cell.text) + 2)
            copy.row_dimensions[number].hidden = number in sheet.hidden_rows
        for column, width in widths.items():
            whole = copy.column_dimensions[format_column(column)]
            whole.width, whole.hidden = min(width, _WIDEST), sheet.hides(column)
        for top, left, bottom, right in sheet.merged:
            # Not merge_cells, which makes an object of every cell in the range.
            copy.merged_cells.add(f"{format_column(left)}{top}:{format_column(right)}{bottom}")
    return save_workbook(workbook)


def _copy_cell(cell: Cell, copy: CopiedCell) -> None:
    """An error stays one, and struck-out text stays so, or their findings would vanish."""
    copy.alignment, is_struck = _WRAPPED, cell.oddity is Oddity.STRUCK_OUT
    is_even = all(span[:2] == (0, len(cell.text)) for span in cell.spans)
    if is_even and (cell.spans or is_struck):
        bold, italic = cell.spans[0][2:] if cell.spans else (False, False)
        copy.font = Font(name="Calibri", b=bold, i=italic, strike=is_struck)
    if cell.oddity is Oddity.ERROR_VALUE:
        copy.value = cell.text if cell.text in ERROR_CODES else "#VALUE!"
    elif is_even:
        copy.value, copy.data_type = escape_text(cell.text), "s"
    else:
        copy.value = make_rich_text(cell.text, cell.spans, is_struck=is_struck)
