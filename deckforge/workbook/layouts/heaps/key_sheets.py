"""A heap's list of keys, `1 | b`, `2 | a`: on a sheet of its own, or below the table."""

import re
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from deckforge.model.draft import Entry
from deckforge.model.text import quote
from deckforge.workbook.grid import Sheet
from deckforge.workbook.headings import Role, read_heading
from deckforge.workbook.layouts.column_kinds import names_key
from deckforge.workbook.layouts.question_cells import QuestionCells, SheetReading

_NUMBER = re.compile(r"\w{0,8}?[-_ .]?\d{1,6}[.)]?")  # `7`, `Q7`, `RF007`


class KeySheet(NamedTuple):
    sheet: Sheet
    keys: list[tuple[str, Entry]]  # each with its question's number, or ""
    is_named: bool  # as keys, by its heading or its name: levels may be letters too
    first_row: int | None = None  # of a list below the questions


def take_key_sheets(sheets: list[Sheet]) -> tuple[list[Sheet], list[KeySheet]]:
    """The other sheets, and those that list keys."""
    if len(sheets) == 1:
        return _take_keys_below(sheets[0])
    found = [keys for sheet in sheets if (keys := _read_key_sheet(sheet))]
    others = [sheet for sheet in sheets if all(sheet is not keys.sheet for keys in found)]
    return (others, found) if others else (sheets, [])


def _take_keys_below(sheet: Sheet) -> tuple[list[Sheet], list[KeySheet]]:
    """Only under a heading of their own. Running text has its own reader of such lists."""
    narrow = [*takewhile(lambda number: len(sheet.rows[number]) < 3, reversed(sheet.rows))][::-1]
    if not 2 < len(narrow) < len(sheet.rows) or sheet.is_document:
        return [sheet], []
    above = {number: row for number, row in sheet.rows.items() if number < narrow[0]}
    keys = _read_key_sheet(replace(sheet, rows={number: sheet.rows[number] for number in narrow}))
    if not (keys and keys.is_named and len(keys.keys) < len(narrow)):
        return [sheet], []
    return [replace(sheet, rows=above)], [keys._replace(first_row=narrow[0])]


def give_sheet_keys(key_sheets: list[KeySheet], readings: list[SheetReading]) -> None:
    """Of several sheets that may be the keys, none is read."""
    if len(key_sheets) == 1:
        _give_keys(key_sheets[0], readings)
    elif key_sheets:
        names = ", ".join(quote(keys.sheet.name or "") for keys in key_sheets)
        readings[0].notes.append(f"The sheets {names} were not read: each may be a list of keys.")


def _give_keys(key_sheet: KeySheet, readings: list[SheetReading]) -> None:
    """Only where each question has a number of its own, and the list has just those numbers."""
    row, by_number = key_sheet.first_row, dict(key_sheet.keys)
    name = f"the rows from {row}" if row else f"the sheet {quote(key_sheet.sheet.name or '')}"
    records = [r for reading in readings for r in reading.records if not r.is_blank]
    numbers = _match_numbers(records, {*by_number})
    if any(record.keys for record in records):
        note = f"Skipped {name}: the questions have keys of their own."
    elif not numbers or len(by_number) < len(key_sheet.keys):
        note = (
            f"The list of keys on {name} was not read: no numbers pair its rows with "
            "the questions, one to one."
        )
    elif not key_sheet.is_named:
        note = f"T{name[1:]} was not read: if it is a list of keys, head its letters “correct”."
    else:
        for record, number in zip(records, numbers, strict=True):
            record.keys.append(by_number[number])
        note = f"The keys were read from {name}, by the questions' numbers."
    readings[0].notes.append(note)


def _read_key_sheet(sheet: Sheet) -> KeySheet | None:
    from deckforge.workbook.layouts.text.passages import LETTER  # a deck needs no reader of text

    if len(sheet.rows) < 3 or any(not 0 < len(row) < 3 for row in sheet.rows.values()):
        return None
    keys = [
        (
            row[min(row)].text.rstrip(".)") if len(row) > 1 else "",
            Entry(row[max(row)].text, sheet.place(number, max(row))),
        )
        for number, row in sheet.rows.items()
    ]
    left, right = keys[0][0], keys[0][1].text
    is_headed = not LETTER.fullmatch(right) and not _NUMBER.fullmatch(left)
    is_named = names_key(right if is_headed else sheet.name or "")
    keys = keys[is_headed:]
    are_letters = sum(bool(LETTER.fullmatch(key.text)) for _, key in keys) >= 0.9 * len(keys)
    are_answers = is_headed and is_named and read_heading(left).role is Role.NUMBER
    are_numbered = all(_NUMBER.fullmatch(number) for number, _ in keys if number)
    return (
        KeySheet(sheet, keys, is_named) if are_numbered and (are_letters or are_answers) else None
    )


def _match_numbers(records: list[QuestionCells], listed: set[str]) -> list[str]:
    """The questions' numbers, if just one of their columns holds each listed number once."""
    headings = records[0].own_columns if len(records) == len(listed) else ()
    columns = {
        tuple(r.own_columns.get(heading, Entry("")).text.rstrip(".)") for r in records)
        for heading in headings
    }
    matching = [column for column in columns if {*column} == listed - {""} == listed]
    return list(matching[0]) if len(matching) == 1 else []
