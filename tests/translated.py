"""Decks with translations. A translated text is the first language's, behind a language's code."""

from openpyxl import load_workbook
from openpyxl.styles import Font

import deckforge
from tests.decks import make_deck, write_workbook


def in_columns(*languages, heading="{heading} ({language})", marked=False):
    """An `edit` that adds a question and three variants for each language."""

    def edit(sheet):
        for language in languages:
            start = sheet.max_column + 1
            for row in sheet.iter_rows(min_col=3, max_col=6):
                for column, cell in enumerate(row, start):
                    text = f"{language} {cell.value}" if cell.value else None
                    if cell.row == 1:
                        text = heading.format(heading=cell.value, language=language)
                    sheet.cell(cell.row, column, text).font = Font(bold=marked and cell.font.b)

    return edit


def on_sheets(marked=False, **names):
    """An `edit` that adds a sheet for each language: `on_sheets(pt="Português")`."""

    def edit(sheet):
        for language, name in names.items():
            own = sheet.parent.copy_worksheet(sheet)
            own.title = name
            for row in own.iter_rows(min_row=2, min_col=3, max_col=6):
                for cell in row:
                    cell.value = f"{language} {cell.value}" if cell.value else None
                    cell.font = Font(bold=marked and cell.font.b)

    return edit


def write_translated(*edits, path="deck.xlsx", cards=2):
    return write_workbook(path, make_deck(cards), lambda sheet: [edit(sheet) for edit in edits])


def add_settings(path, rows):
    book = load_workbook(path)
    sheet = book.create_sheet("Settings")
    for row in rows.items():
        sheet.append(row)
    book.save(path)


def said(path, language=None):
    deck = deckforge.load_deck(path, **({"language": language} if language else {}))
    return [(c.number, q.text, q.variants, q.correct) for c in deck.cards for q in c.questions]


def assert_editions_agree(path, *languages):
    """Card for card and letter for letter."""
    for language in languages:
        assert said(path, language) == [
            (card, f"{language} {text}", tuple(f"{language} {v}" for v in variants), correct)
            for card, text, variants, correct in said(path)
        ]
