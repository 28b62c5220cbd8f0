"""Writes rows as a workbook or as text, and reads a file back as plain tuples."""

import csv
from pathlib import Path

from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from deckforge.workbook.reading import read_draft


class Bold(str):
    """A cell whose font is bold."""


def rich(*runs):
    return CellRichText(
        [TextBlock(InlineFont(b=isinstance(run, Bold) or None), str(run)) for run in runs]
    )


def workbook(rows=None, /, path="deck.xlsx", edit=None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, its_rows in (({"Quiz": rows} if rows else {}) | sheets).items():
        sheet = book.create_sheet(name)
        for number, row in enumerate(its_rows, 1):
            for column, value in enumerate(row, 1):
                cell = sheet.cell(number, column, str(value) if isinstance(value, Bold) else value)
                if isinstance(value, str):
                    cell.data_type = "s"
                if isinstance(value, Bold):
                    cell.font = Font(bold=True)
    if edit:
        edit(book)
    book.save(path)
    return Path(path)


def text_file(rows, delimiter=",", encoding="utf-8", path="deck.csv"):
    with Path(path).open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return Path(path)


def plain(draft):
    return [
        (q.card, q.category.text, q.text.text, [v.text for v in q.variants], q.correct)
        for q in draft.questions
    ]


def read(path, **options):
    return plain(read_draft(path, **options))
