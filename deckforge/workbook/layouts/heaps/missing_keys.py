"""The one message for a heap that does not show its right answers."""

from itertools import islice

from deckforge.model.text import quote
from deckforge.workbook.grid import Sheet
from deckforge.workbook.layouts.question_cells import QuestionCells, SheetReading
from deckforge.workbook.refusal import NoKeyError, NoLayoutError

_MOST_BESIDE_ONE = 10  # one key among more questions is chance, and makes no card
_RAREST = 100  # in running text, a key to fewer than one in so many is chance too
_MARK_IT = "Mark it in each question: make it bold, put a star after it, or give its letter in {}."


def explain_missing_key(readings: list[SheetReading]) -> NoKeyError | None:
    """Why a heap cannot be dealt, if no question in it shows its answer."""
    records = [record for reading in readings for record in reading.records]
    choices = [record for record in records if sum(bool(v.cell.text) for v in record.variants) > 1]
    answered = {r for r in records if any(mark.chosen for mark in r.marks)}
    if all(reading.is_run_together for reading in readings):
        return _explain_run_together(next(record for record in records if record.unfit))
    # A few lone answers among many unmarked questions are slips, not keys.
    keyed = sum(any(len(mark.chosen) == 1 for mark in record.marks) for record in choices)
    is_keyed = keyed > (len(choices) > _MOST_BESIDE_ONE)
    is_keyed &= keyed * _RAREST > len(choices) or not all(each.is_text for each in readings)
    if is_keyed or len(answered) >= len(choices) or len(answered & {*choices}) * 5 > len(choices):
        return None
    record = choices[0]
    reading = next(reading for reading in readings if record in reading.records)
    if reading.is_text and not answered and _are_mostly_unanswered(records):
        return explain_no_answers(reading)
    keys = [mark.key for mark in record.marks if mark.key]
    cause = "it does not show which variant is right."
    if keys:
        cause = f"its keys, such as {quote(keys[0].text)} in {keys[0].place}, name no variant."
    cause = " ".join([cause, *(note for note in reading.notes if "list of keys" in note)])
    way = "a line such as “Answer: b”" if reading.is_text else "a column headed “correct”"
    way_out = _MARK_IT.format(way)
    if record.text.place.unit == "item":
        way_out = "Give each question a field “correct” with the right variant's text."
    elif reading.name or record.text.place.unit == "paragraph":
        way_out += " A colour counts only if nearly every question has one variant in it."
    if reading.is_text and reading.offers:
        way_out += " If the lines below a question are its one answer, put “Answer:” before them."
    message = f"{cause} {show_question(record)}"
    offers = () if reading.is_stacked else reading.offers  # they take each row for a question
    return NoKeyError(message, way_out, record.text.place, offers, reading.first_rows)


def _are_mostly_unanswered(records: list[QuestionCells]) -> bool:
    """In a list of bare questions, one that lacks its question mark looks like a variant."""
    bare = sum(all(v == r.text or not v.cell.text for v in r.variants) for r in records)
    return bare > 0.6 * len(records)


def _explain_run_together(record: QuestionCells) -> NoKeyError:
    return NoKeyError(
        "its lines have no labels and no gaps, so it does not show where a question ends. "
        + show_question(record),
        "Put an empty line before each question, and deal it again.",
        record.text.place,
    )


def explain_no_answers(reading: SheetReading) -> NoKeyError:
    return NoKeyError(
        f"it holds questions, but no answers to them. {show_question(reading.records[0])}",
        "Put a line such as “Answer: Lima” below each, or variants a), b), c) with a star after "
        "the right one.",
        reading.records[0].text.place,
    )


def explain_no_questions(sheet: Sheet) -> NoLayoutError:
    first = " ".join(cell.text for cell in next(iter(sheet.rows.values()), {}).values())
    return NoLayoutError(
        f"no questions were found in its text, which begins {quote(first, 60)}. Number each "
        "question, and put a line such as “Answer: Lima” below it, or variants a), b), c) with a "
        "star after the right one."
    )


def show_question(record: QuestionCells) -> str:
    place = record.text.place
    variants = (v.cell.text for v in record.variants if v.place != place or v != record.text)
    shown = " | ".join(quote(text, 30) for text in islice(filter(None, variants), 6))
    where = str(place._replace(sheet=None, column=None))
    text = quote(record.text.cell.text, 80)
    return f"{where.capitalize()} has {text}{shown and f': {shown}'}."
