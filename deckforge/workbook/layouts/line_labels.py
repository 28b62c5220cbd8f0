"""Respells the labels of variants in running text: `а)`, `A、`, `a.Lima` and `A Lima` become `a)`.

Each of these may be an initial or a word, so it is a label only in a series that begins with a.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from deckforge.workbook.headings import MARKERS
from deckforge.workbook.layouts.labels import CHECKS, label_of
from deckforge.workbook.layouts.text_lines import Line

_RUSSIAN = "абвгдежз"
_LOOKALIKES = "авс е"  # Cyrillic, typed for A, B, C and E
_ALPHABETS = (
    MARKERS,
    _RUSSIAN,
    _LOOKALIKES,
    "αβγδε",
    "ａｂｃｄｅｆ",
    "אבגדה",
    "أبجد",
    "กขคง",
    "アイウエオ",
)
_POSITIONS = {
    letter: [alphabet.index(letter) for alphabet in _ALPHABETS if letter in alphabet]
    for letter in "".join(_ALPHABETS).replace(" ", "")
}
_LETTER = f"[{''.join(_POSITIONS)}]"
_CERTAIN = ")）、．"
_LABEL = re.compile(
    rf"(?:(?<![^\s?？。;])[*+{CHECKS}]?[(（]?|^[-+=#])(?P<letter>{_LETTER})(?P<stop>[-.:/{_CERTAIN}])"
    rf"|^[*+]?(?P<bare>{_LETTER})(?P<space>\s)",
    re.IGNORECASE,
)
_LONE_LETTER = re.compile(rf"(?<![^\W\d]){_LETTER}(?![^\W\d])", re.IGNORECASE)
_LEADING_LETTER = re.compile(rf"[(（]?({_LETTER})[.{_CERTAIN}]", re.IGNORECASE)
_FARTHEST = 6  # lines from one label to the next


class _Found(NamedTuple):
    row: int
    column: int  # of the letter
    letter: str
    stop: str  # the sign after it
    leads: bool  # its line
    is_apart: bool  # after a wide gap, as in a second column


_Series = dict[int, _Found]  # by position, in the order found


def respell_labels(lines: list[Line]) -> bool:
    """Returns whether they run а, б, в, so that a key В is the third."""
    found = [series for series in _find_series(lines) if _is_series(series)]
    odd = [series for series in found if not all(_is_usual(x, lines) for x in series.values())]
    for series in odd:
        # Within a line, `a.x b.y c.z` may be code, unless it is the file's habit.
        if all(x.leads or x.stop in _CERTAIN for x in series.values()) or len(odd) * 4 > len(found):
            for position, label in series.items():
                _respell(lines[label.row], label.column, f"{MARKERS[position]})")
    seconds = Counter(series[1].letter for series in found if 1 in series)
    return seconds["б"] * 2 > len(found)


def respell_keys(lines: list[Line], *, is_russian: bool) -> None:
    """After `Answer:`, alone on a line, or in a list of numbers and letters."""
    keys = [(line, column) for line in lines if not line.is_fenced for column in _find_keys(line)]
    letters = {line.text[column].lower() for line, column in keys}
    has_russian_keys = bool(letters & {"б", "г"})
    is_russian = has_russian_keys or (is_russian and "с" not in letters)
    for line, column in keys:
        letter = line.text[column].lower()
        if line.text[column] == "B" and has_russian_keys:
            _respell(line, column, "?")  # second as it is typed, and third as it looks
        elif not letter.isascii() and letter in _POSITIONS:
            _respell(line, column, MARKERS[_POSITIONS[letter][0 if is_russian else -1]])


def _find_keys(line: Line) -> list[int]:
    start = line.start if line.is_key else 0
    if len(line.text) < 2000 and not any(map(str.isalpha, _LONE_LETTER.sub("", line.text[start:]))):
        is_variant = line.letter is not None
        return [] if is_variant else [x.start() for x in _LONE_LETTER.finditer(line.text, start)]
    leading = _LEADING_LETTER.match(line.text, start)
    return [leading.start(1)] if leading and (line.is_key or leading[0][-1] == ")") else []


def _find_series(lines: list[Line]) -> Iterator[_Series]:
    series: _Series = {}
    for label in _find_labels(lines):
        positions = _POSITIONS.get(label.letter, [])
        last = next(reversed(series.values()), None)
        if last and _may_follow(last, label):
            wanted = next(n for n in range(len(series) + 1) if n not in series)
            free = [n for n in positions if n == wanted or (label.is_apart and n not in series)]
            if free:
                series[wanted if wanted in free else max(free)] = label
                continue
        if 0 in positions and (label.leads or not last or not last.leads or last.row < label.row):
            yield series
            series = {0: label}
    yield series


def _find_labels(lines: list[Line]) -> Iterator[_Found]:
    for row, line in enumerate(lines):
        for found in islice(_LABEL.finditer("" if line.is_fenced else line.text), 20):
            column = found.start("letter" if found["letter"] else "bare")
            before = line.text[max(found.start() - 2, 0) : found.start()]
            leads = not any(map(str.isalnum, line.text[:column][:9].replace("[x]", "")))
            is_apart = not leads and (before.isspace() or "\t" in before)
            stop = found["stop"] or " "
            yield _Found(row, column, line.text[column].lower(), stop, leads, is_apart)


def _may_follow(last: _Found, label: _Found) -> bool:
    if " " in (last.stop, label.stop):
        return label.leads and last.leads and label.row == last.row + 1
    if label.leads:
        return label.row - last.row <= _FARTHEST
    return label.row == last.row and label.stop == last.stop


def _is_series(series: _Series) -> bool:
    stops = "".join(label.stop for label in series.values())
    are_lines = all(label.leads for label in series.values())
    is_sure = not stops.strip(_CERTAIN) or (are_lines and stops == "..")
    return 1 in series and (len(series) > 2 or is_sure)


def _is_usual(label: _Found, lines: list[Line]) -> bool:
    return bool(label_of(lines[label.row].text[label.column : label.column + 4]))


def _respell(line: Line, column: int, new: str) -> None:
    """Letter for letter, so that bold and colour stay where they are."""
    before, after = line.text[:column], line.text[column + len(new) :]
    before = before[:-1] + "(" if before.endswith("（") else before
    line.cell = line.cell._replace(text=before + new + after)
