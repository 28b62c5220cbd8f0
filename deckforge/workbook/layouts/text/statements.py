"""Reads a list of statements with their verdicts: `Whales are fish. F`, `(T) Ice floats`."""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from deckforge.catalog.languages import find_pair_by_initials, find_truth
from deckforge.workbook.grid import Cell
from deckforge.workbook.headings import MARKERS, Role
from deckforge.workbook.layouts.column_kinds import count_words
from deckforge.workbook.layouts.heaps.key_spellings import TRUTH_SIGNS
from deckforge.workbook.layouts.text.text_lines import NO_LINE, Line, classify

_VERDICT = r"[(\[]? ?(?P<verdict>[^\W\d_]{1,12}) ?[)\]]?"
_SIGNS = "√✓✔×✗✘"
_PATTERNS = (
    re.compile(rf"(?P<text>.+?\S)\s*[(（] *(?P<verdict>[{_SIGNS}]) *[)）]"),
    re.compile(rf"(?P<text>.+\S)(?:\s+|(?<=[.?])|(?=[(\[])){_VERDICT}\.?"),
    re.compile(rf"_*+{_VERDICT}[-–.:_]*+\s++(?:[-–] )?(?P<text>.+)"),
)
_BETWEEN = " \t\xa0-–—=>→:_"
_FEWEST, _LONGEST = 5, 600


class _Parts(NamedTuple):
    line: Line
    text: Cell
    verdict: Cell

    @property
    def word(self) -> str:
        return self.verdict.text.casefold()

    @property
    def is_bracketed(self) -> bool:
        is_closed = self.word in _SIGNS or self.line.text.endswith(f"({self.verdict.text})")
        return self.line.number is not None and bool(self.word) and is_closed


def split_statements(lines: list[Line]) -> list[Line]:
    """Gives each verdict a line of its own, as a key."""
    for pattern in _PATTERNS:
        lines = _split_runs([_part(line, pattern) for line in lines])
    return lines


def _split_runs(parted: list[_Parts]) -> list[Line]:
    pair = [word for word, _n in Counter(p.word for p in parted if p.word).most_common(2)]
    has_verdicts = find_truth(pair) is not None or bool(find_pair_by_initials({*pair}, None))
    has_verdicts |= {*map(TRUTH_SIGNS.get, pair)} == {True, False}
    # In brackets after numbered statements, they may stand among questions of other kinds.
    closed = Counter(p.word for p in parted if p.is_bracketed)
    are_usual = closed.total() >= _FEWEST and all(closed[word] > 1 for word in pair)
    lines: list[Line] = []
    for is_judged, group in groupby(parted, lambda parts: has_verdicts and parts.word in pair):
        run = [*group]
        is_list = is_judged and _are_statements(run, lines[-1] if lines else NO_LINE)
        for parts in run:
            is_stated = is_list or (is_judged and are_usual and parts.is_bracketed)
            lines += _make_lines(parts) if is_stated else [parts.line]
    return lines


def _part(line: Line, pattern: re.Pattern[str]) -> _Parts:
    """With an empty verdict, if it has none. A leading `F` looks like a label."""
    is_variant = line.letter not in (None, MARKERS.index("f"))
    may_state = not (is_variant or line.role or line.is_fenced) and len(line.text) < _LONGEST
    found = pattern.fullmatch(line.text, line.start) if may_state else None
    if not found or count_words(found["text"]) < 3:
        return _Parts(line, line.cell, NO_LINE.cell)
    start = found.start("text")
    text = line.cell.part(start, start + len(found["text"].rstrip(_BETWEEN)))
    return _Parts(line, text, line.cell.part(*found.span("verdict")))


def _are_statements(run: list[_Parts], above: Line) -> bool:
    """Variants may have verdicts too, but they are few, and stand below their question."""
    counts = Counter(parts.word for parts in run).values()
    is_mixed = len(run) >= _FEWEST and len(counts) == 2 and min(counts) > 1
    is_asked = above.is_opener or "?" in above.text
    return is_mixed and (len(run) > len(MARKERS) or not is_asked)


def _make_lines(parts: _Parts) -> list[Line]:
    line = parts.line
    statement = Line(parts.text, line.place, line.after_gap, number=line.number)
    if line.number is None:
        classify(statement)  # its number may follow the verdict
    if statement.number is None:
        statement.letter, statement.role, statement.start = None, Role.QUESTION, 0
    return [statement, Line(parts.verdict, line.place, role=Role.CORRECT)]
