"""Decimal commas and dates. A file does not record its author's region, so the language decides."""

from contextlib import suppress

from deckforge.catalog.languages import language_name, language_named
from deckforge.catalog.templates import TEMPLATES, read_toml
from deckforge.model.errors import BadChoiceError
from deckforge.model.place import Place
from deckforge.model.text import quoted
from deckforge.workbook.formats.number_formats import regional_text
from deckforge.workbook.grid import Sheet, plain_cell


def localise(sheet: Sheet, language: str | None, notes: list[str]) -> None:
    cells = [(n, x, c) for n, row in sheet.rows.items() for x, c in row.items() if c.number]
    if not cells or not language:
        return
    with suppress(BadChoiceError):  # the Settings sheet's own check reports it
        language = language_named(language)
    if not (region := read_toml(TEMPLATES / "regions.toml").get(language)):
        return
    for number, column, cell in cells:
        assert cell.number
        text = plain_cell(regional_text(cell.number, **region)).text
        spans = tuple(span._replace(end=len(text)) for span in cell.spans)
        sheet.rows[number][column] = cell._replace(text=text, spans=spans)
    number, column, _ = cells[0]
    notes.append(
        f"Numbers and dates are written as in {language_name(language)}, such as "
        f"{quoted(sheet.rows[number][column].text)} in {Place(sheet.name, number, column)}. "
        "To have them otherwise, format the cells as Text and type them."
    )
