"""Decimal commas, dates and TRUE in the deck's language, as a file does not record its region."""

from functools import cache

from deckforge.catalog.languages import detect_language, name_language, require_language
from deckforge.catalog.templates import TEMPLATES, read_toml
from deckforge.model.draft import Oddity
from deckforge.model.errors import BadChoiceError
from deckforge.model.place import Place
from deckforge.model.text import quote
from deckforge.workbook.formats.number_formats import ENGLISH, Region, format_number, is_boolean
from deckforge.workbook.grid import Cell, Row, Sheet, make_plain_cell


def localise(sheet: Sheet, stated: str | None, of_headings: str | None, notes: list[str]) -> None:
    """The language is the stated one, or else that of the headings, or else of the questions."""
    cells = [
        (number, column, cell)
        for number, row in sheet.rows.items()
        for column, cell in row.items()
        if cell.number and not _is_also_typed(cell, row)
    ]
    language = stated or (None if of_headings == "en" else of_headings)
    if not language:
        # A guess is too little to turn 1,234 into 1.234, but a wrong month's name is plain to see.
        cells = [(number, column, cell) for number, column, cell in cells if _is_worded(cell)]
        language = detect_language(_list_longest_texts(sheet)) if cells else None
    if not cells or not language or (region := _load_region(language)) == ENGLISH:
        return
    changed = []
    for number, column, cell in cells:
        if (own := _format_for(cell, region)) != cell:
            sheet.rows[number][column] = own
            changed.append((own.text, Place(sheet.name, number, column)))
    if changed:
        text, place = changed[0]
        notes.append(
            f"Numbers and dates are written as in {name_language(region.language)}, such as "
            f"{quote(text)} in {place}. "
            "To have them otherwise, format the cells as Text and type them."
        )


def depends_on_language(sheet: Sheet) -> bool:
    """Whether the language of its texts may decide how one of its cells is shown."""
    return any(_is_worded(c) for row in sheet.rows.values() for c in row.values() if c.number)


def _is_worded(cell: Cell) -> bool:
    return cell.oddity is Oddity.DATE or is_boolean(cell.number)


def write_in(cell: Cell, language: str) -> Cell:
    """The cell as an edition in this language shows it."""
    return _format_for(cell, _load_region(language)) if cell.number else cell


def _format_for(cell: Cell, region: Region) -> Cell:
    assert cell.number
    text = make_plain_cell(format_number(cell.number, region)).text
    return cell._replace(text=text, spans=tuple(s._replace(end=len(text)) for s in cell.spans))


def _is_also_typed(cell: Cell, row: Row) -> bool:
    """A key of TRUE must go on naming the variant that was typed as True."""
    typed = (other.text.upper() for other in row.values() if not other.number)
    return is_boolean(cell.number) and cell.text in typed


def _list_longest_texts(sheet: Sheet) -> list[str]:
    """Those of each row, which are nearly always its question."""
    return [
        max((cell.text for cell in row.values()), key=len) for row in sheet.rows.values() if row
    ]


@cache
def _load_region(language: str) -> Region:
    try:
        code = require_language(language)
    except BadChoiceError:  # the Settings sheet's own check reports it
        return ENGLISH
    return Region(code, **read_toml(TEMPLATES / "regions.toml").get(code, {}))
