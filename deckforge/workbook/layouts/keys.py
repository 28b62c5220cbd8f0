"""A column that names the correct variant by its letter, its number or its text.

Which of them is decided for the whole column, since `3` can be the third variant or the answer 3.
"""

import re
from collections import Counter
from collections.abc import Callable

from deckforge.model.draft import Entry, Mark
from deckforge.model.place import column_letters
from deckforge.model.text import quoted
from deckforge.workbook.grid import Cell
from deckforge.workbook.headings import Role, heading_of
from deckforge.workbook.layouts.labels import label_of, remove_asterisks
from deckforge.workbook.layouts.question_cells import QuestionCells, SheetReading
from deckforge.workbook.refusal import RefusalError

Chosen = tuple[int, ...]
Column = list[tuple[QuestionCells, Entry]]
Reading = Callable[[str, QuestionCells], Chosen]

_LIST = re.compile(r"\s*[,;+&/]\s*")
_NUMBER = re.compile(r"\(?([0-9])(?:\.0|[.)])?")
_BRACKETED = re.compile(r"^([a-hA-H]) \((.+)\)$")
_FEWEST_FROM_ZERO = 6


def read_keys(readings: list[SheetReading]) -> None:
    columns = [(reading, column) for reading in readings for column in _key_columns(reading)]
    scores = [_scores(column) for _reading, column in columns]
    overall = sum(scores, Counter[str]())
    for (reading, column), score in zip(columns, scores, strict=True):
        ranked = sorted(_READINGS, key=lambda name: (-score[name], -overall[name]))
        best, second = ranked[:2]
        is_spare = len(column) > 2 and all(len(r.keys) > 1 or r.marks for r, _key in column)
        if is_spare and not score[best] and len({key.text for _r, key in column}) < 3:
            continue  # beside a real mark, a `Correct?` that names no variant is someone's tick
        if score[best] and (score[best], overall[best]) == (score[second], overall[second]):
            _refuse_if_different(column, best, second)
        for record, key in column:
            record.marks.append(Mark(_chosen(key.text, record, best), key))
        letters = column_letters(column[0][1].place.column or 0)
        way = f"its {best} in {letters}" if reading.understood else "a key"
        reading.marked_by += [way] * (way not in reading.marked_by)


def _key_columns(reading: SheetReading) -> list[Column]:
    columns: dict[int | None, Column] = {}
    for record in reading.records:
        for key in record.keys:
            columns.setdefault(key.place.column, []).append((record, key))
    return list(columns.values())


def _by_letter(key: str, record: QuestionCells) -> Chosen:
    """`b`, `B)`, `Option 2`, or `b) 1999` where that is the text of b."""
    key = _BRACKETED.sub(r"\1) \2", key)
    if (label := label_of(key)) and (text := key[label.end :].strip()):
        named = _positions([label.letter], record)
        return named if named and named[0] in _by_text(text, record) else ()
    parts = _LIST.split(key)
    if any(len(part) > 20 or not any(map(str.isalpha, part)) for part in parts):
        return ()
    headings = [heading_of(part) for part in parts]
    if any(heading.role is not Role.VARIANT for heading in headings):
        return ()
    if any(len(part) > 3 and not h.languages for part, h in zip(parts, headings, strict=True)):
        return ()
    return _positions([heading.letter or 0 for heading in headings], record)


def _by_number(key: str, record: QuestionCells, first: int = 1) -> Chosen:
    numbers = [_NUMBER.fullmatch(part) for part in _LIST.split(key)]
    return _positions([int(n[1]) - first for n in numbers if n], record) if all(numbers) else ()


def _by_text(key: str, record: QuestionCells) -> Chosen:
    texts = [placed.cell.text for placed in record.variants]
    if key not in texts:
        key = remove_asterisks(Cell(key))[0].text
        key, *texts = (
            " ".join(text.casefold().split()).removesuffix(".") for text in (key, *texts)
        )
    return tuple(index for index, text in enumerate(texts) if text == key)


def _positions(indexes: list[int], record: QuestionCells) -> Chosen:
    letters = record.letters or tuple(range(len(record.variants)))
    known = all(index in letters for index in indexes)
    return tuple(sorted({letters.index(index) for index in indexes})) if known else ()


_FROM_ZERO = "number from 0"
_READINGS: dict[str, Reading] = {
    "letter": _by_letter,
    "number": _by_number,
    "text": _by_text,
    _FROM_ZERO: lambda key, record: _by_number(key, record, first=0),
}


def _scores(column: Column) -> Counter[str]:
    """How many keys each reading can make sense of."""
    scores = Counter(
        {
            name: sum(bool(read(key.text, record)) for record, key in column)
            for name, read in _READINGS.items()
        }
    )
    # One stray 0 must not shift every answer, nor may a column of ticks pass for keys.
    counts = Counter(key.text for _record, key in column)
    is_whole = scores[_FROM_ZERO] >= max(len(column), _FEWEST_FROM_ZERO)
    has_last = len(counts) == max(len(record.variants) for record, _key in column)
    if not (is_whole and has_last and counts["0"] >= max(2, len(column) / 8)):
        del scores[_FROM_ZERO]
    return scores


def _chosen(key: str, record: QuestionCells, reading: str) -> Chosen:
    """A key in another way than its column's counts only where it cannot be mistaken."""
    if chosen := _READINGS[reading](key, record):
        return chosen
    if len(key) > 1 and not _NUMBER.fullmatch(key) and (chosen := _by_text(key, record)):
        return chosen
    return (
        ()
        if any(len(placed.cell.text) == 1 for placed in record.variants)
        else _by_letter(key, record)
    )


def _refuse_if_different(column: Column, one: str, other: str) -> None:
    for record, key in column:
        first, second = _READINGS[one](key.text, record), _READINGS[other](key.text, record)
        if first and second and first != second:
            raise RefusalError(
                f"{quoted(key.text)} in {key.place} could be the correct variant's {one} or its "
                f"{other}, and the rest of the column does not tell which. Write the letter with "
                "its text, as in “b) 3”, or make the correct variant bold and delete the column."
            )
