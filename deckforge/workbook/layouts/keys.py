"""A column that names the correct variant by its letter, its number or its text.

Which of them is decided for the whole column, since `3` can be the third variant or the answer 3.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from deckforge.model.draft import Entry, Mark
from deckforge.model.place import format_column
from deckforge.model.text import quote
from deckforge.workbook.grid import Cell
from deckforge.workbook.headings import Role, read_heading
from deckforge.workbook.layouts.heaps.key_spellings import spells_letters
from deckforge.workbook.layouts.labels import read_tight_label, remove_asterisks
from deckforge.workbook.layouts.question_cells import QuestionCells, SheetReading
from deckforge.workbook.refusal import RefusalError

Chosen = tuple[int, ...]
Column = list[tuple[QuestionCells, Entry]]
Reading = Callable[[str, QuestionCells], Chosen]
Table = dict[str, list[Chosen]]  # what each reading makes of each key in a column

_LIST = re.compile(r"\s*[,;+&/]\s*")
_NUMBER = re.compile(r"\(?([0-9])(?:\.0|[.)])?")
_BRACKETED = re.compile(r"^([a-hA-H]) \((.+)\)$")
_FEWEST_FROM_ZERO = 6
_OUTWEIGHS = 4  # so many keys for a reading make one key against it a slip
_SMALL_NUMBER = re.compile("1?[0-9]")
_PLAIN_WAY = "or make the correct variant bold and delete the column"


def read_keys(readings: list[SheetReading]) -> None:
    columns = [(reading, column) for reading in readings for column in _list_key_columns(reading)]
    pooled = [pair for _reading, column in columns for pair in column]
    from_zero = any(map(_counts_from_zero, [pooled, *(column for _reading, column in columns)]))
    tables = [_read_in_each_way(column) for _reading, column in columns]
    leaders = [_find_likeliest(table, from_zero=from_zero) for table in tables]
    habits = {ways[0] for ways in leaders if len(ways) == 1}
    for (reading, column), table, ways in zip(columns, tables, leaders, strict=True):
        # Where a column does not tell, the workbook's other columns may.
        best, *tied = [way for way in ways if way in habits] or ways
        is_spare = len(column) > 2 and all(len(r.keys) > 1 or r.marks for r, _key in column)
        if is_spare and not any(table[best]) and len({key.text for _r, key in column}) < 3:
            continue  # beside a real mark, a `Correct?` that names no variant is someone's tick
        if not reading.is_text and len(column) * 10 > len(reading.records):
            _refuse_if_answers_themselves(column, table, best)
        for rival in table:
            reading.notes += _weigh(column, table, best, rival, is_tied=rival in tied)
        for (record, key), chosen in zip(column, table[best], strict=True):
            record.marks.append(Mark(chosen or _read_otherwise(key.text, record), key))
        letters = format_column(column[0][1].place.column or 0)
        way = f"its {best if reading.keys_from is None or best != 'letter' else 'number'}"
        way += "" if column[0][1].place.unit or reading.is_rearranged else f" in {letters}"
        way = "a key" if reading.is_text else way
        # In JSON, that may also be a flag or an id.
        way = "a field" if way == "its letter" and not reading.is_rearranged else way
        reading.marked_by += [way] * (way not in reading.marked_by)


def _list_key_columns(reading: SheetReading) -> list[Column]:
    columns: dict[int | None, Column] = {}
    for record in reading.records:
        for index, key in enumerate(record.keys):
            column = index if reading.is_rearranged else key.place.column
            columns.setdefault(column, []).append((record, key))
    return list(columns.values())


def _read_letter(key: str, record: QuestionCells) -> Chosen:
    """`b`, `B)`, `Option 2`, or `b) 1999` where that is the text of b."""
    key = _BRACKETED.sub(r"\1) \2", key)
    if (label := read_tight_label(key)) and (text := key[label.end :].strip()):
        named = _find_positions([label.letter], record)
        return named if named and named[0] in _read_text(text, record) else ()
    parts = _LIST.split(key)
    if any(len(part) > 20 or not any(map(str.isalpha, part)) for part in parts):
        return ()
    headings = [read_heading(part) for part in parts]
    if any(heading.role is not Role.VARIANT for heading in headings):
        return ()
    if any(len(part) > 3 and not h.languages for part, h in zip(parts, headings, strict=True)):
        return ()
    return _find_positions([heading.letter or 0 for heading in headings], record)


def _read_number(key: str, record: QuestionCells, first: int = 1) -> Chosen:
    numbers = [_NUMBER.fullmatch(part) for part in _LIST.split(key)]
    return (
        _find_positions([int(n[1]) - first for n in numbers if n], record) if all(numbers) else ()
    )


def _read_text(key: str, record: QuestionCells) -> Chosen:
    texts = [placed.cell.text for placed in record.variants]
    if key not in texts:
        key = remove_asterisks(Cell(key))[0].text
        key, *texts = (
            " ".join(text.casefold().split()).removesuffix(".") for text in (key, *texts)
        )
    return tuple(index for index, text in enumerate(texts) if text == key)


def _find_positions(indexes: list[int], record: QuestionCells) -> Chosen:
    letters = record.letters or tuple(range(len(record.variants)))
    known = all(index in letters for index in indexes)
    return tuple(sorted({letters.index(index) for index in indexes})) if known else ()


_FROM_ZERO = "number from 0"
_READINGS: dict[str, Reading] = {
    "letter": _read_letter,
    "number": _read_number,
    "text": _read_text,
    _FROM_ZERO: lambda key, record: _read_number(key, record, first=0),
}


def _read_in_each_way(column: Column) -> Table:
    return {way: [read(key.text, r) for r, key in column] for way, read in _READINGS.items()}


def _counts_from_zero(column: Column) -> bool:
    """One stray 0 must not shift every answer, nor may a column of ticks pass for keys."""
    counts = Counter(key.text for _record, key in column)
    return (
        len(column) >= _FEWEST_FROM_ZERO
        and counts["0"] >= max(2, len(column) / 8)
        and len(counts) == max(len(record.variants) for record, _key in column)
        and all(_read_number(key.text, record, first=0) for record, key in column)
    )


def _find_likeliest(table: Table, *, from_zero: bool) -> list[str]:
    """The readings that make sense of the most keys."""
    scores = {way: sum(map(bool, chosen)) for way, chosen in table.items()}
    if not (from_zero and all(table[_FROM_ZERO])):
        del scores[_FROM_ZERO]
    return [way for way, score in scores.items() if score == max(scores.values())]


def _read_otherwise(key: str, record: QuestionCells) -> Chosen:
    """A key in another way than its column's counts only where it cannot be mistaken."""
    if (
        (len(key) > 1 or not key.isascii())
        and not _NUMBER.fullmatch(key)
        and (chosen := _read_text(key, record))
    ):
        return chosen
    return (
        ()
        if any(len(placed.cell.text) == 1 for placed in record.variants)
        else _read_letter(key, record)
    )


def _weigh(column: Column, table: Table, best: str, rival: str, *, is_tied: bool) -> Iterator[str]:
    """Refuses a reading that a rival may beat, and notes a key that speaks for the rival."""
    rows = list(zip(column, table[best], table[rival], strict=True))
    # A second mark in the row would expose a wrong reading.
    at_stake = [
        key
        for (record, key), ours, theirs in rows
        if ours and theirs and ours != theirs and not record.marks
        if not (best == "text" and key.text[1:] and key.text.isalpha())  # `IV`
    ]
    if not at_stake:
        return
    support = sum(bool(ours) and not theirs for _pair, ours, theirs in rows)
    against = [key for (_record, key), ours, theirs in rows if theirs and not ours]
    doubt = f"{_cite(at_stake[0])} could be the correct variant's {best} or its {rival}"
    if against and support >= _OUTWEIGHS * len(against):
        yield f"{doubt}, as {_cite(against[0])} is. It was read as its {best}, like most keys."
    elif against and rival == _FROM_ZERO:
        raise RefusalError(
            f"{_cite(against[0])} suggests that the keys count from 0, but the column does not "
            f"settle it, so {_cite(at_stake[0])} could mean two variants. If that 0 is a slip, "
            "correct it. If they do count from 0, replace 0, 1 and 2 there with a, b and c."
        )
    elif against or is_tied:
        raise RefusalError(
            f"{doubt}, and the rest of the column does not tell which. Write the letter with "
            f"its text, as in “b) 3”, {_PLAIN_WAY}."
        )


def _refuse_if_answers_themselves(column: Column, table: Table, best: str) -> None:
    """Beside `Option 1` and `Option 2` that are the wrong ones, an answer 2 is not a key."""
    keys = [key for (r, key), chosen in zip(column, table[best], strict=True) if chosen]
    column = [(r, key) for r, key in column if len(r.variants) > 1]  # others are open questions
    if best == "text" or not (keys and column) or sum(map(bool, table["text"])) * 20 > len(column):
        return
    if any(r.marks for r, _key in column):
        return
    unread = {key.text for r, key in column if not _read_otherwise(key.text, r)}
    unread -= {key.text for key in keys} | {
        text for text in unread if len(text) > 1 and spells_letters(text)
    }
    texts = [placed.cell.text for r, _key in column for placed in r.variants if placed.cell.text]
    record, key = column[0]
    signs = (
        all(map(_SMALL_NUMBER.fullmatch, texts)),
        len(texts) == 2 * len(column),
        (key.place.column or 0) < (record.variants[0].place.column or 0),
    )
    is_numeric = best != "letter" and all(text[-1].isdigit() for text in texts)
    if len(unread) > len(keys) or (is_numeric and sum(signs) > 1):
        raise RefusalError(
            f"{_cite(keys[0])} could be the correct variant's {best}, or the answer itself with "
            "only wrong ones beside it. If it is the answer, head the other columns “wrong 1” "
            f"and “wrong 2”. If not, write the variant's letter in each row, {_PLAIN_WAY}."
        )


def _cite(key: Entry) -> str:
    return f"{quote(key.text)} in {key.place}"
