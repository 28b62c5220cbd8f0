"""Keys by colour. The files in saved/ are `write_coloured`'s, as LibreOffice saves them."""

from pathlib import Path

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Color, Font, PatternFill

from deckforge.workbook.reading import read_bank
from deckforge.workbook.refusal import NoKeyError
from tests.workbook.sheets import workbook
from tests.workbook.test_heap_shapes import CHOICES, ITEMS, describe, turn

SAVED = Path(__file__).with_name("saved")
ROWS = [[each.text, *each.variants] for each in ITEMS]


def fill(colour):
    return {"fill": PatternFill("solid", fgColor=colour)}


def in_runs(text, **font):
    """As a cell is saved of which some was selected and formatted."""
    return {"value": CellRichText(TextBlock(InlineFont(**font), text[:1]), text[1:] + " ")}


# The style of the variant in this column, given whether it is right.
KEYS = {
    "fill": lambda is_right, cell: fill("92D050") if is_right else {},
    "theme": lambda is_right, cell: fill(Color(theme=6, tint=0.6)) if is_right else {},
    "grey": lambda is_right, cell: fill(Color(theme=0, tint=-0.25)) if is_right else {},
    "font": lambda is_right, cell: {"font": Font(color="FF0000" if is_right else "000000")},
    "underlined": lambda is_right, cell: {"font": Font(underline="single")} if is_right else {},
    "green and red": lambda is_right, cell: fill("00FF00" if is_right else "FF0000"),
    "on bands": lambda is_right, cell: fill(
        "FFFF00" if is_right else ("99CCFF", "FFFFFF")[cell.row % 2]
    ),
    "a run": lambda is_right, cell: in_runs(cell.value, color="00FF0000") if is_right else {},
    "filled runs": lambda is_right, cell: (
        in_runs(cell.value, i=True) | (fill("FFFF00") if is_right else {})
    ),
}
LOOKS = {
    "a column": lambda is_right, cell: fill("FFFF00") if cell.column == 2 else {},
    "each column": lambda is_right, cell: fill(
        ("FF0000", "0000FF", "FFFF00", "00FF00")[cell.column - 2]
    ),
    "a few": lambda is_right, cell: fill("FFFF00") if is_right and cell.row < 4 else {},
}


def write_coloured():
    def paint(book):
        for name, style in (KEYS | LOOKS).items():
            for item, row in zip(ITEMS, book[name].iter_rows(min_col=2), strict=True):
                for cell in row:
                    for attribute, value in style(cell.value == item.answer, cell).items():
                        setattr(cell, attribute, value)

    return workbook(path="coloured.xlsx", edit=paint, **dict.fromkeys(KEYS | LOOKS, ROWS))


@pytest.fixture(params=["xlsx", "xls", "ods"])
def path(request):
    return write_coloured() if request.param == "xlsx" else SAVED / f"coloured.{request.param}"


def test_a_colour_on_one_variant_of_each_question_is_its_key(path):
    for sheet in KEYS:
        assert describe(read_bank(path, sheet=sheet).questions) == CHOICES, sheet


def test_a_colour_that_is_the_sheets_look_is_no_key(path):
    for sheet in LOOKS:
        with pytest.raises(NoKeyError):
            read_bank(path, sheet=sheet)


def test_nor_is_a_coloured_row_where_questions_run_across():
    def paint(book):
        for cell in book["Quiz"][2]:
            cell.fill = fill("FFFF00")["fill"]

    with pytest.raises(NoKeyError):
        read_bank(workbook(turn(ROWS), edit=paint))
