"""The short ways to type many keys: `1b, 2a`, `1–5 BACCA`, or a table with numbers above them."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from deckforge.workbook.layouts.question_cells import PlacedCell
from deckforge.workbook.layouts.text.text_lines import Line

_LETTERS = r"[A-H](?:[, ]?[A-H]){1,5}|[a-h](?:,[a-h]){1,5}|[a-hA-HT√×✓✗对错?]"
_NUMBER = r"(?:[^\W\d]{1,12}\.? ?)?\(?(\d{1,6})"
_END = r"(?![^\W\d])[.)）]?[-–—\s,;|·•/，；、.]*+"
_PAIR = re.compile(
    rf"(?:\| ?)?{_NUMBER}\s{{0,9}}[-–—.):=|>→、．：]{{0,2}}\s{{0,3}}[(（]?({_LETTERS}){_END}"
)
_DIGIT_PAIR = re.compile(rf"{_NUMBER} ?(?:[-–—):=]|\. |\t) ?([1-8])(?!\d){_END}")
_RANGE = re.compile(
    rf"{_NUMBER} ?[-–—~～]{{1,2}} ?(\d{{1,4}})[\s:：.、)]*+((?:[a-hA-H][\s,]*+)++){_END}"
)
_LETTER = re.compile("[a-hA-H]")
_LEAD = re.compile(r"[^?？]{1,40}?[:：\t]\s*")
_CELL = re.compile(rf"(?<![^\t])({_LETTERS})(?=\)?(?:\t|$))")
_CELL_OR_DIGIT = re.compile(rf"(?<![^\t])({_LETTERS}|[1-8](?:, ?[1-8])*)(?=\)?(?:\t|$))")
_ITEM = re.compile(r"(?<![^\s,;:：])(\d{1,3})[.)] ?(?=\S)")
_COLUMNS = re.compile(r"[a-hA-H](?:\t[a-hA-H])+")
FEWEST_IN_ROW = 5  # fewer may be one question's own: “Match them: 1-b, 2-a, 3-c”


class Key(NamedTuple):
    number: int
    answer: PlacedCell


def read_key_row(line: Line) -> list[Key]:
    """Pairs or ranges that fill the line, perhaps after some words: `Part 2: 1b, 2a`."""
    if len(line.text) > 20_000 or line.letter is not None:
        return []
    start = line.start if line.is_key and line.start < len(line.text) else 0
    if keys := _scan(line, start, _RANGE, _PAIR) or (start and _scan(line, 0, _PAIR)):
        return keys
    starts = (start, *([lead.end()] if (lead := _LEAD.match(line.text)) else ()))
    rows = (_scan(line, at, *forms) for at in starts for forms in ((_RANGE, _PAIR), (_DIGIT_PAIR,)))
    return next((x for x in rows if len(x) >= FEWEST_IN_ROW and _count_on(k.number for k in x)), [])


def _scan(line: Line, start: int, *forms: re.Pattern[str]) -> list[Key]:
    keys: list[Key] = []
    while start < len(line.text):
        if not (found := next(filter(None, (x.match(line.text, start) for x in forms)), None)):
            return []
        first, spans = int(found[1]), [found.span(2)]
        if found.re is _RANGE:
            spans = [letter.span() for letter in _LETTER.finditer(line.text, *found.span(3))]
            if len(spans) != int(found[2]) - first + 1:
                return []
        keys += (_make_key(number, line, span) for number, span in enumerate(spans, first))
        start = found.end()
    return keys


def _make_key(number: int, line: Line, span: tuple[int, int]) -> Key:
    return Key(number, PlacedCell(line.cell.part(*span), line.place))


def _count_on(numbers: Iterable[int]) -> bool:
    return all(b == a + 1 for a, b in pairwise(numbers))


def read_worded_row(line: Line) -> list[Key]:
    """`1. Lima 2. Danube 3. Kiwi`."""
    items = [*_ITEM.finditer(line.text[:20_000])]
    if len(items) < 3 or items[0].start() != (line.start if line.is_key else 0) or "?" in line.text:
        return []
    ends = [len(line.text[: item.start()].rstrip(" \t,;|")) for item in items[1:]]
    keys = [
        _make_key(int(item[1]), line, (item.end(), end))
        for item, end in zip(items, [*ends, len(line.text)], strict=True)
    ]
    return keys if _count_on(key.number for key in keys) else []


def read_key_table(lines: Sequence[Line], start: int, *, is_headed: bool) -> tuple[list[Key], int]:
    """Numbers above a row of keys, or above one for each version. Gives the count of those rows.

    Only a heading tells digits from the values of some other table.
    """
    numbers = [*map(int, re.findall(r"\b\d{1,6}\b", lines[start].text[:20_000]))]
    if len(numbers) < (2 if is_headed else FEWEST_IN_ROW) or not _count_on(numbers):
        return [], 0
    if [line.number for line in lines[start + 1 : start + 3] if line.text[0].isdigit()] == [1, 2]:
        return [], 0  # the numbers are the versions', and the questions' run down the table
    pattern = _CELL_OR_DIGIT if is_headed and len(numbers) > 3 else _CELL
    keys: list[Key] = []
    for line in lines[start + 1 : start + 11]:
        cells = [*pattern.finditer(line.text)]
        if len(cells) != len(numbers) or cells[0][0] == str(numbers[-1] + 1) != cells[-1][0]:
            break
        keys += (_make_key(n, line, cell.span()) for n, cell in zip(numbers, cells, strict=True))
    return keys, len(keys) // len(numbers)


def spread_versions(keys: list[Key]) -> list[Key]:
    """Rows such as `1 | b | d` hold a column for each version of the test."""
    widths = {len(key.answer.cell.text) for key in keys}
    if len(widths) != 1 or not all(_COLUMNS.fullmatch(key.answer.cell.text) for key in keys):
        return keys
    return [
        Key(number, answer._replace(cell=answer.cell.part(start, start + 1)))
        for start in range(0, widths.pop(), 2)
        for number, answer in keys
    ]
