"""The `a)` before a variant: finding it, and splitting a cell of variants at it."""

import re
from itertools import pairwise
from typing import NamedTuple

from deckforge.reading.grid import Cell
from deckforge.reading.headings import MARKERS

_LABEL = re.compile(r"([(\[]?)([a-hA-H1-8])(\.?\)|\]|[.:/](?=\s|$)|\s[-–](?=\s))")
_FIRST_IN_TEXT = re.compile(r"(?:(?<=\s)\(?[aA]\)|(?<=\n)[aA][.:](?=\s))")
_WIDE_GAP = re.compile(r"(?:[\n\t;|]\s*|\s\s)$")
_BULLET = re.compile(r"[-–•*·]\s+")
_BETWEEN = " \t\n\xa0,;|"


class Label(NamedTuple):
    letter: int  # from 0
    end: int
    is_certain: bool  # `B. Pojar` may be a name and `2. ledna` a date; `b)` is a label


def label_of(text: str) -> Label | None:
    if not (found := _LABEL.match(text)):
        return None
    marker = found[2].lower()
    index = int(marker) - 1 if marker.isdigit() else MARKERS.index(marker)
    return Label(index, found.end(), found[3][-1] in ")]" or found[2].islower())


def variants_start(text: str) -> int | None:
    """Where the variants begin in a text that holds the question too."""
    starts = [found.start() for found in _FIRST_IN_TEXT.finditer(text)]
    return next((start for start in starts[:3] if len(_label_starts(text[start:])) > 1), None)


def unpacked(cell: Cell) -> list[Cell]:
    """The variants of one cell, with their labels. The cell itself if it cannot be split."""
    text = cell.text
    if len(starts := _label_starts(text)) > 1:
        ends = [len(text[:start].rstrip(_BETWEEN)) for start in starts[1:]]
        return [cell.part(start, end) for start, end in zip(starts, [*ends, None], strict=True)]
    separator = next((sign for sign in "\n|;" if sign in text), None)
    if separator is None:
        return [cell]
    cuts = [-1, *(index for index, sign in enumerate(text) if sign == separator), len(text)]
    parts = [cell.part(start + 1, end) for start, end in pairwise(cuts[: 4 * len(MARKERS)])]
    parts = [part for part in parts if part.text]
    if len(cuts) > 4 * len(MARKERS) or len(parts) < 2:
        return [cell]
    return [part.part(1) for part in parts] if all(_BULLET.match(p.text) for p in parts) else parts


def _label_starts(text: str) -> list[int]:
    """Later labels must look like the first. Empty where they could be told in two ways."""
    first = _LABEL.match(text)
    if not first or first[2] not in "aA1":
        return []
    opening, closing = re.escape(first[1]), re.escape(first[3])
    closing += "" if first[3][-1] in ")]" else r"(?=\s|$)"
    found: list[list[int]] = []
    for step in range(1, len(MARKERS)):
        label = f"(?<![^{_BETWEEN}/]){opening}{chr(ord(first[2]) + step)}{closing}"
        if not (starts := [each.start() for each in re.finditer(label, text)]):
            break
        found.append(starts)
    wide = [[s for s in starts if _WIDE_GAP.search(text, max(s - 9, 0), s)] for starts in found]
    if wide and wide[0] and (first[3][-1] not in ")]" or all(wide)):
        found = wide
    return _in_order(found, first.end() + 1)


def _in_order(found: list[list[int]], width: int) -> list[int]:
    chosen = [0]
    for starts, following in pairwise([*found, []]):
        starts = [start for start in starts if start > chosen[-1]]
        starts = [start for start in starts if start < max(following, default=0)] or starts
        # In `A. B. Pojar B. B. Smetana`, what follows a label at once is an initial.
        labels = [s for s in starts if s - width not in (chosen[-1], *starts)] or starts[:1]
        if len(labels) != 1:
            return [] if labels else chosen
        chosen += labels
    return chosen
