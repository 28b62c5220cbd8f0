"""Decimal commas, dates and TRUE in the deck's language, as a file does not record its region."""

from deckforge.catalog.languages import language_name, language_named
from deckforge.catalog.templates import TEMPLATES, read_toml
from deckforge.model.errors import BadChoiceError
from deckforge.model.place import Place
from deckforge.model.text import quoted
from deckforge.workbook.formats.number_formats import ENGLISH, Region, format_number
from deckforge.workbook.grid import Sheet, plain_cell


def localise(sheet: Sheet, language: str | None, notes: list[str]) -> None:
    cells = [(n, x, c) for n, row in sheet.rows.items() for x, c in row.items() if c.number]
    if not cells or not language or (region := _region_of(language)) == ENGLISH:
        return
    changed = []
    for number, column, cell in cells:
        assert cell.number
        if (text := plain_cell(format_number(cell.number, region)).text) != cell.text:
            spans = tuple(span._replace(end=len(text)) for span in cell.spans)
            sheet.rows[number][column] = cell._replace(text=text, spans=spans)
            changed.append((text, Place(sheet.name, number, column)))
    if changed:
        text, place = changed[0]
        notes.append(
            f"Numbers and dates are written as in {language_name(region.language)}, such as "
            f"{quoted(text)} in {place}. "
            "To have them otherwise, format the cells as Text and type them."
        )


def _region_of(language: str) -> Region:
    try:
        code = language_named(language)
    except BadChoiceError:  # the Settings sheet's own check reports it
        return ENGLISH
    return Region(code, **read_toml(TEMPLATES / "regions.toml").get(code, {}))
