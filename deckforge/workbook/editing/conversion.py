"""An xlsx copy of a file that cannot be changed in place."""

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font

from deckforge.model.place import column_letters
from deckforge.workbook.grid import Book
from deckforge.workbook.writing.sheet import make_rich_text, save_workbook

LOSSES = (
    "The copy holds every sheet's text as it is shown, with its bold and italic, but no formulas, "
    "colours, comments or pictures. To keep those, save the file as .xlsx in its own program."
)
_NARROWEST, _WIDEST = 8, 60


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
                target = copy.cell(number, column)
                target.alignment = Alignment(wrap_text=True, vertical="top")
                text = ILLEGAL_CHARACTERS_RE.sub(" ", cell.text)
                if len(cell.spans) == 1 and cell.spans[0][:2] == (0, len(text)):
                    target.font = Font(name="Calibri", b=cell.spans[0].bold, i=cell.spans[0].italic)
                elif cell.spans:
                    target.value = make_rich_text(text, cell.spans)
                if target.value is None:
                    target.value, target.data_type = text, "s"
                widths[column] = max(widths.get(column, _NARROWEST), len(text) + 2)
            copy.row_dimensions[number].hidden = number in sheet.hidden_rows
        for column, width in widths.items():
            copy.column_dimensions[column_letters(column)].width = min(width, _WIDEST)
        for top, left, bottom, right in sheet.merged:
            # Not merge_cells, which makes an object of every cell in the range.
            copy.merged_cells.add(f"{column_letters(left)}{top}:{column_letters(right)}{bottom}")
    return save_workbook(workbook)
