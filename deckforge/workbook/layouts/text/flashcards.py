"""Reads cards whose two sides each end with a line of the author's own, as Quizlet can export."""

import re
from collections import Counter
from itertools import groupby, pairwise

from deckforge.workbook.grid import Cell, join_cells
from deckforge.workbook.layouts.labels import find_variants_start
from deckforge.workbook.layouts.text.text_lines import REMARK, Line, find_role

# Brackets make a label, which stands above its text.
_SEPARATOR = re.compile(r"[-=#@~*|;%$_]\w{0,30}[-=#@~*|;%$_]{1,9}")
_FEWEST = 5  # cards

_Side = list[Line]


def read_flashcards(lines: list[Line]) -> list[Line]:
    """The side that asks is the question, and the other becomes its `Answer:`."""
    if not (separators := _find_separators(lines)):
        return lines
    middle, end = separators
    cards = [_split(card, middle) for card in _split(lines, end)]
    pairs = [card for card in cards if len(card) == 2]
    first, second = (sum(_asks(card[side]) for card in pairs) for side in (0, 1))
    is_whole = len(pairs) >= 0.95 * len(cards) and len(cards[-1]) == 2
    if not is_whole or max(first, second) <= max(len(pairs) / 3, 10 * min(first, second)):
        return lines
    read = []
    for card in filter(None, cards):
        question, *answers = card if first > second else card[::-1]
        for line in question:
            line.after_gap = line is question[0]
        read += question
        for answer in answers:
            cell = join_cells([Cell("Answer:"), *(line.cell for line in answer)])
            read.append(Line(cell, answer[0].place))
    return read


def _find_separators(lines: list[Line]) -> tuple[str, str] | None:
    """The one between the sides, and the one between the cards. They take turns."""
    counts = Counter(x.text for x in lines if _SEPARATOR.fullmatch(x.text) and not x.is_fenced)
    usual = [text for text, n in counts.most_common(2) if n >= max(_FEWEST, len(lines) / 20)]
    found = [index for index, line in enumerate(lines) if line.text in usual]
    if len(usual) < 2 or not found[0] or any(map(_names_role, lines)):
        return None
    turns = sum(lines[a].text != lines[b].text and b > a + 1 for a, b in pairwise(found))
    middle, end = usual if lines[found[0]].text == usual[0] else usual[::-1]
    return (middle, end) if turns >= 0.95 * (len(found) - 1) else None


def _names_role(line: Line) -> bool:
    """Whether it says what it is, as `Answer: b` and `#Answer#` do."""
    if _SEPARATOR.fullmatch(line.text):
        return bool(find_role(line.text))
    remark = REMARK.match(line.text)
    return bool(remark and len(remark[1]) > 2 and find_role(remark[1]))


def _split(lines: list[Line], separator: str) -> list[_Side]:
    runs = groupby(lines, lambda line: line.text == separator)
    return [list(run) for is_separator, run in runs if not is_separator]


def _asks(side: _Side) -> bool:
    text = "\n".join(line.text for line in side)[:2000]
    return any(line.asks for line in side) or bool(find_variants_start(text))
