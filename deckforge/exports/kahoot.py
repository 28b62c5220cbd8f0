"""The spreadsheet that Kahoot imports: a header in B8:H8, and the key counted from 1."""

from collections.abc import Iterator
from typing import NamedTuple

from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.styles import Alignment, Font
from openpyxl.worksheet.worksheet import Worksheet

from deckforge.exports.losses import Slot, list_slots
from deckforge.model.deck import Deck
from deckforge.model.draft import Arrangement, Entry
from deckforge.model.place import format_column
from deckforge.model.question import Question
from deckforge.workbook.excel import escape_text
from deckforge.workbook.writing.sheet import save_workbook


class Limit(NamedTuple):
    """Kahoot's limits are quoted both ways, in characters."""

    strict: int
    generous: int


QUESTION_LIMIT = Limit(95, 120)
ANSWER_LIMIT = Limit(60, 75)
ANSWERS = 4
HEADER_ROW = 8
_COLUMNS = {
    f"Question - max {QUESTION_LIMIT.generous} characters": 70,
    **{f"Answer {n + 1} - max {ANSWER_LIMIT.generous} characters": 26 for n in range(ANSWERS)},
    "Time limit (sec) – 5, 10, 20, 30, 60, 90, 120, or 240 secs": 22,
    "Correct answer(s) - choose at least one": 22,
}


def write_kahoot(deck: Deck) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Sheet1"
    _put(sheet, 2, 2, deck.title).font = Font(bold=True, size=16)
    _put(sheet, 3, 2, deck.credits or "")
    for column, (heading, width) in enumerate(_COLUMNS.items(), 2):
        cell = _put(sheet, HEADER_ROW, column, heading)
        cell.font, cell.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="center")
        sheet.column_dimensions[format_column(column)].width = width
    questions = (
        question for card in deck.cards for question in card.questions if not question.is_open
    )
    for number, question in enumerate(questions, 1):
        answers = question.variants + ("",) * (ANSWERS - len(question.variants))
        key = question.correct_index + 1
        values: list[str | int] = [number, question.text, *answers, _choose_seconds(question), key]
        for column, value in enumerate(values, 1):
            _put(sheet, HEADER_ROW + number, column, value)
    return save_workbook(book)


def list_losses(arrangement: Arrangement) -> Iterator[str]:
    slots = [slot for slot in list_slots(arrangement) if not slot.question.is_open]
    if names := [slot.name for slot in list_slots(arrangement) if slot.question.is_open]:
        yield (
            "Kahoot's spreadsheet needs two variants or more, so these open questions are left "
            f"out: {', '.join(names)}. Give them variants, or export to Moodle."
        )
    if names := [slot.name for slot in slots if slot.question.picture]:
        yield (
            f"Kahoot's spreadsheet has no place for the picture of {', '.join(names)}. "
            "Add each in Kahoot after the import, or export to Moodle."
        )
    # One warning each, since a deck may explain every question and bury the others.
    left_out = {
        "explanation": [slot.name for slot in slots if "explanation" in slot.question.details],
        "bold or italic": [slot.name for slot in slots if slot.question.emphasis],
    }
    for what, names in left_out.items():
        if names:
            yield f"Kahoot's spreadsheet has no place for the {what} of {', '.join(names)}."
    for slot in slots:
        yield from _check_length("question", slot.question.text, QUESTION_LIMIT, slot)
        for variant in slot.question.variants:
            yield from _check_length("variant", variant, ANSWER_LIMIT, slot)


def _check_length(kind: str, entry: Entry, limit: Limit, slot: Slot) -> Iterator[str]:
    length = len(entry.text)
    if length > limit.strict:
        verdict = (
            f"takes at most {limit.generous}"
            if length > limit.generous
            else f"may take only {limit.strict}"
        )
        message = f"This {kind} has {length} characters, and Kahoot {verdict}. Shorten it."
        yield slot.loss(entry, message)


def _choose_seconds(question: Question) -> int:
    """Kahoot's usual 20, or its next step when there is much to read."""
    return 30 if len(question.text) + sum(map(len, question.variants)) > 150 else 20


def _put(sheet: Worksheet, row: int, column: int, value: str | int) -> Cell:
    cell = sheet.cell(row, column)
    assert isinstance(cell, Cell)  # nothing here is merged
    if isinstance(value, int):
        cell.value = value
    elif value:
        cell.value = escape_text(value)
        cell.data_type = "s"  # never a formula or an error value
        cell.number_format = "@"  # nor after someone has edited it
    return cell
