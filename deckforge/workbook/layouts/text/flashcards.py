"""Reads cards whose two sides each end with a line of the author's own, as Quizlet can export."""

import re
from collections import Counter
from itertools import groupby, pairwise

from deckforge.workbook.grid import Cell, join_cells
from deckforge.workbook.layouts.text.text_lines import Line

_SEPARATOR = re.compile(r"[^\w\s]\S{0,30}[^\w\s]")
_FEWEST = 5  # cards


def read_flashcards(lines: list[Line]) -> list[Line]:
    """The side that is mostly the shorter one is the answer, and moves below the other."""
    if not (separators := _find_separators(lines)):
        return lines
    middle, end = separators
    runs = (list(run) for is_end, run in groupby(lines, lambda x: x.text == end) if not is_end)
    cards = [
        [
            list(side)
            for is_middle, side in groupby(run, lambda x: x.text == middle)
            if not is_middle
        ]
        for run in runs
    ]
    pairs = [card for card in cards if len(card) == 2]
    is_answer_first = sum(_measure(a) < _measure(b) for a, b in pairs) * 2 > len(pairs)
    read = []
    for card in filter(None, cards):
        question, *others = card[::-1] if is_answer_first else card
        for line in question:
            line.after_gap = line is question[0]
        read += question
        for answer in others:
            cell = join_cells([Cell("Answer:"), *(line.cell for line in answer)])
            read.append(Line(cell, answer[0].place))
    return read


def _find_separators(lines: list[Line]) -> tuple[str, str] | None:
    """The one between the sides, and the one between the cards. They take turns."""
    counts = Counter(line.text for line in lines if _SEPARATOR.fullmatch(line.text))
    usual = [
        text for text, count in counts.most_common(2) if count >= max(_FEWEST, len(lines) / 20)
    ]
    found = [index for index, line in enumerate(lines) if line.text in usual]
    if len(usual) < 2 or not found[0]:
        return None  # tags around each question would begin the file
    turns = sum(lines[a].text != lines[b].text and b > a + 1 for a, b in pairwise(found))
    middle, end = usual if lines[found[0]].text == usual[0] else usual[::-1]
    are_tags = end.replace("/", "") == middle
    return (middle, end) if turns >= 0.95 * (len(found) - 1) and not are_tags else None


def _measure(side: list[Line]) -> int:
    return sum(len(line.text) for line in side)
