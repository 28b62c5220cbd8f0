"""Gives a line of its own to each variant that shares one and has no label."""

import re
from collections import Counter
from itertools import chain, pairwise

from deckforge.workbook.grid import Cell
from deckforge.workbook.headings import MARKERS, Role
from deckforge.workbook.layouts.labels import find_variants_start
from deckforge.workbook.layouts.text.text_lines import NO_LINE, Line

_BOXES = re.compile(r"\s+(?=[☐☒☑□○●] ?\S|[(\[] *[xX]? *[)\]] ?\S)")
_GAPS = re.compile(r"\s*(?:\t|\|\|)\s*|\s{3,}")
_LOOSE = (re.compile(" / "), re.compile(", "))  # a text may hold these, so one part must be marked
_TAIL = re.compile(r"[^?]{10,}\?\s+\(?([^?]+?)\)?$")
_LONGEST = 1000


def split_variant_rows(lines: list[Line]) -> list[Line]:
    """Only where most questions have as many, side by side: below them, or after their `?`."""
    rows: dict[int, tuple[int, list[Cell]]] = {}  # by question: how many lines, and the variants
    for index, line in enumerate(lines):
        if (line.asks or line.is_opener) and (row := _find_row(line, lines[index + 1 : index + 4])):
            rows[index] = row
    asked = max(sum(line.asks for line in lines), sum(line.is_opener for line in lines))
    sizes = Counter(len(cells) for _count, cells in rows.values())
    size, times = sizes.most_common(1)[0] if sizes else (0, 0)
    if times < max(3, 0.6 * asked):
        return lines
    parted = [[line] for line in lines]
    for index, (count, cells) in rows.items():
        line = lines[index]
        variants = [Line(cell, lines[index + count].place, role=Role.VARIANT) for cell in cells]
        if len(cells) != size and not _BOXES.search(lines[index + count].text):
            continue
        if not count:
            line.cell = line.cell.part(0, line.text.index("?") + 1)
        parted[index : index + count + 1] = [[line, *variants], *[[]] * count]
    return [*chain.from_iterable(parted)]


def _find_row(question: Line, below: list[Line]) -> tuple[int, list[Cell]] | None:
    first, second, third = (*below, NO_LINE, NO_LINE, NO_LINE)[:3]
    if len(question.text) < _LONGEST and (tail := _TAIL.match(question.text)):
        rows = (_split(question.cell.part(*tail.span(1)), x) for x in (_BOXES, _GAPS, *_LOOSE))
        if cells := next((cells for cells in rows if len(cells) > 2 and _is_marked(cells)), None):
            return 0, cells
    upper, lower = _split_line(first), _split_line(second)
    if len(upper) > 2 and not lower:
        return 1, upper
    # Two above two may be in either order, so a letter could not name one of them.
    is_square = len(upper) == len(lower) == 2 and not _split_line(third)
    return (2, upper + lower) if is_square and _is_marked(upper + lower) else None


def _split_line(line: Line) -> list[Cell]:
    if not line.is_plain or line.is_fenced or line.asks or len(line.text) > _LONGEST:
        return []
    return _split(line.cell, _BOXES) or _split(line.cell, _GAPS)


def _split(cell: Cell, between: re.Pattern[str]) -> list[Cell]:
    cuts = [(0, 0), *(found.span() for found in between.finditer(cell.text)), (len(cell.text), 0)]
    if not 2 < len(cuts) <= len(MARKERS) + 1 or find_variants_start(f"\n{cell.text}"):
        return []
    parts = [cell.part(start, end) for (_, start), (end, _) in pairwise(cuts)]
    return parts if all(part.text for part in parts) else []


def _is_marked(cells: list[Cell]) -> bool:
    return 1 in (sum(cell.is_bold() for cell in cells), sum(bool(cell.tints) for cell in cells))
