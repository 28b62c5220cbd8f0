"""Keys that are numbers: whether they count from 0 or from 1."""

import re
from collections import Counter
from operator import itemgetter

from deckforge.model.draft import Entry
from deckforge.model.text import fold, quote
from deckforge.workbook.headings import MARKERS
from deckforge.workbook.layouts.column_kinds import names_key, split_heading
from deckforge.workbook.layouts.heaps.key_spellings import spells_letters
from deckforge.workbook.layouts.heaps.missing_keys import show_question
from deckforge.workbook.layouts.labels import format_key
from deckforge.workbook.layouts.question_cells import QuestionCells, SheetReading
from deckforge.workbook.refusal import NoKeyError, Offer

_OUTWEIGHS = 10  # so many keys for one start make a key against it a slip
_MANY = 10
_FEWEST_EXPLAINED = 4
_SAMPLE = 500
_INDEX = ("index", "idx", "indice", "indeks", "индекс")


def number_keys(reading: SheetReading, first: int | None) -> None:
    """Turns numbers into letters where the user, or a 0 in a program's file, tells their start."""
    keyed = [(r, key) for r in reading.records for key in r.keys if not r.correct_first]
    keyed = [(r, key) for r, key in keyed if len(r.variants) > 1]
    worded = _find_worded_columns(keyed)
    keyed = [(r, key) for r, key in keyed if key.place.column not in worded]
    lists = [(r, found) for r, key in keyed if (found := _parse_numbers(key, r))]
    numbers = [(r, number) for r, found in lists for number in found]
    # A key that names nothing, such as `n/a`, speaks for no reading.
    others = sum(
        spells_letters(key.text) or _is_text_of(key, r)
        for r, key in keyed
        if not _parse_numbers(key, r)
    )
    first = _find_repeated_start(numbers) if first is None else first
    if first is None and len(lists) >= max(1, 4 * others, len(keyed) / 2):
        first = _find_first_number(reading, numbers)
    for record in reading.records if first is not None else ():
        if len(record.variants) > 1 and not record.correct_first:
            record.keys = [
                key if key.place.column in worded else _convert_to_letters(key, first or 0)
                for key in record.keys
            ]
    if first is not None and numbers:
        reading.keys_from = first
        reading.notes.append(f"The keys were read as numbers that count from {first}.")


def _find_worded_columns(keyed: list[tuple[QuestionCells, Entry]]) -> set[int | None]:
    """Those that repeat the right variant, beside another column of keys."""
    counts = Counter(key.place.column for record, key in keyed if record.keys[1:])
    texts = Counter(key.place.column for r, key in keyed if r.keys[1:] and _is_text_of(key, r))
    worded = {column for column, count in texts.items() if count * 2 > counts[column]}
    return worded if len(worded) < len(counts) else set()


def _is_text_of(key: Entry, record: QuestionCells) -> bool:
    return key.text in [placed.cell.text for placed in record.variants]


def _parse_numbers(key: Entry, record: QuestionCells) -> list[int]:
    """A program's key may be a list of indexes. In a sheet, `0,5` is more likely one number."""
    is_list = key.place.unit == "item" and not _is_text_of(key, record)
    parts = key.text.split(", ") if is_list else [key.text]
    return [*map(int, parts)] if all(re.fullmatch("[0-9]", part) for part in parts) else []


def _find_repeated_start(numbers: list[tuple[QuestionCells, int]]) -> int | None:
    """A second key may give the right variant's text."""
    starts = Counter(
        number - index
        for record, number in numbers[:_SAMPLE]
        for index, placed in enumerate(record.variants if record.keys[1:] else ())
        if placed.cell.text[1:] and placed.cell.text in [key.text for key in record.keys]
    )
    return _choose_start(starts)


def _choose_start(starts: Counter[int]) -> int | None:
    for first, count in starts.most_common(1):
        if first in (0, 1) and count >= max(_FEWEST_EXPLAINED, 0.85 * starts.total()):
            return first
    return None


def _find_first_number(
    reading: SheetReading, numbers: list[tuple[QuestionCells, int]]
) -> int | None:
    if all(str(number) in [v.cell.text for v in record.variants] for record, number in numbers):
        return None
    zeros = sum(number == 0 for _record, number in numbers)
    past = sum(number >= len(record.variants) for record, number in numbers)
    if past and (zeros < 2 or past >= _OUTWEIGHS * zeros):
        return None
    is_program = numbers[0][0].text.place.unit == "item"
    # In a sheet, a lone 0 may be a slip, and a column of 0 and 1 may be someone's ticks.
    is_varied = len({number for _record, number in numbers}) > 2
    is_shown = is_varied or _is_called_index(reading)
    if zeros > _OUTWEIGHS * past and (is_program or (is_shown and zeros > 1)):
        return 0
    if not is_program and len(numbers) >= _MANY and all(number == 1 for _r, number in numbers):
        return None  # the right one is always first, as many authors keep it
    is_marked = any(record.marks for record, _number in numbers)
    if not is_program and (is_marked or not (zeros or _may_count_from_zero(reading))):
        return None
    if not (zeros or past) and (first := _find_explained_start(numbers)) is not None:
        reading.notes.append("The explanations show which variants the keys mean.")
        return first
    record, number = next(((r, n) for r, n in numbers if 0 < n < len(r.variants)), None) or min(
        numbers, key=itemgetter(1)
    )
    offers = tuple(
        Offer(f"{number} means {quote(record.variants[number - n].cell.text, 30)}", f"from={n}")
        for n in ((0, 1) if number and (past or zeros < 2) else (0,))
    )
    cause = "its keys are numbers, and they do not settle whether they count from 0 or from 1."
    raise NoKeyError(
        f"{cause} {show_question(record)}", "", record.text.place, offers, reading.first_rows
    )


def _find_explained_start(numbers: list[tuple[QuestionCells, int]]) -> int | None:
    """An explanation that names just one variant names the right one, nearly always."""
    starts: Counter[int] = Counter()
    for record, number in numbers[:_SAMPLE]:
        said = fold(record.details.get("explanation", Entry("")).text[:2000])
        asked = fold(record.text.cell.text[:2000])
        texts = [f" {fold(placed.cell.text[:200])} " for placed in record.variants]
        named = [index for index, text in enumerate(texts) if text.strip() and text in f" {said} "]
        if len(named) == 1 and texts[named[0]] not in f" {asked} ":
            starts[number - named[0]] += 1
    return _choose_start(starts)


def _may_count_from_zero(reading: SheetReading) -> bool:
    """People count from 1, as do quiz sites' templates, which have titles. Programs may not."""
    if reading.is_text or (reading.records[0].text.place.row or 0) > 2:
        return reading.has_indexes
    return not reading.name or _is_called_index(reading)


def _is_called_index(reading: SheetReading) -> bool:
    headings = filter(names_key, reading.headings.values())
    return any(word in _INDEX for heading in headings for word in split_heading(heading))


def _convert_to_letters(key: Entry, first: int) -> Entry:
    numbers = re.split(r"\s*[,;]\s*", key.text)
    if not all(re.fullmatch("[0-9]", n) and 0 <= int(n) - first < len(MARKERS) for n in numbers):
        return key._replace(text=f"no. {key.text}") if key.text.isdecimal() else key
    return key._replace(text=format_key([int(number) - first for number in numbers]))
