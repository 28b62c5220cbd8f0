"""A mark that the author names, as `mark=(ok)`, where the reader did not see it for one."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from deckforge.model.draft import Mark
from deckforge.model.text import quote
from deckforge.workbook.grid import Cell, cut_out
from deckforge.workbook.layouts.labels import read_label
from deckforge.workbook.layouts.question_cells import SheetReading

# What may be a mark: at either end, a text in brackets, a word, or some signs.
_ENDS = tuple(
    map(re.compile, (r"^[(\[<].{1,20}?[)\]>]", r"^\S{1,20}(?=\s)", r"^[^\w\s]{1,6}"))
) + tuple(map(re.compile, (r"[(\[<][^(\[<]{1,20}[)\]>]$", r"(?<=\s)\S{1,20}$", r"[^\w\s]{1,6}$")))
_MOST, _NEARLY_ALL = 0.7, 0.9


def find_likely_mark(questions: Sequence[Sequence[str]]) -> str | None:
    """What just one of the variants has at an end, in most of the questions."""
    counts: Counter[str] = Counter()
    for variants in questions:
        counts.update(end for end, count in _count_ends(variants).items() if count == 1)
    usable = (end for end in counts if not re.search("[,;]", end))  # these end a name in --columns
    usable = (end for end in usable if end.strip("()[]{}\"'。"))  # not one end of a list
    last = _count_ends(variants[-1] for variants in questions if variants[2:])
    usable = (end for end in usable if last[end] < _NEARLY_ALL * counts[end])  # nor a remark's
    mark = max(usable, key=lambda end: (counts[end], len(end)), default=None)
    return mark if mark and counts[mark] >= max(3, _MOST * len(questions)) else None


def read_named_mark(reading: SheetReading, mark: str) -> None:
    """What nearly all the other variants have in its place goes too, or it would tell the key."""
    records = [record for record in reading.records if len(record.variants) > 1]
    texts = [placed.cell.text for record in records for placed in record.variants]
    pattern = _make_pattern(mark)
    if mark[1:].strip() and not mark[0].isalnum() and not any(map(pattern.search, texts)):
        pattern = _make_pattern(mark[1:].strip())  # its first sign was taken for a bullet
    wrong = [text for text in texts if text and not pattern.search(text)]
    ends = [end for end, count in _count_ends(wrong).items() if count >= _NEARLY_ALL * len(wrong)]
    other = _make_pattern(max(ends, key=len)) if ends and len(wrong) > 2 else None
    for record in records:
        chosen = tuple(n for n, v in enumerate(record.variants) if pattern.search(v.cell.text))
        record.marks = [Mark(chosen)] if chosen else []
        cells = [_remove(_remove(placed.cell, pattern), other) for placed in record.variants]
        pairs = zip(record.variants, _remove_labels(cells), strict=True)
        record.variants = [placed._replace(cell=cell) for placed, cell in pairs]
    reading.marked_by = [quote(mark)]


def _count_ends(texts: Iterable[str]) -> Counter[str]:
    ends = ({found[0] for end in _ENDS if (found := end.search(text[:500]))} for text in texts)
    return Counter(end for own in ends for end in own)


def _make_pattern(mark: str) -> re.Pattern[str]:
    """At the start or the end, beyond any other signs, and never within a word."""
    whole = r"(?<!\w)" * mark[0].isalnum() + re.escape(mark) + r"(?!\w)" * mark[-1].isalnum()
    return re.compile(rf"^\W{{0,3}}?(?P<start>{whole})|(?P<end>{whole})\W{{0,3}}$")


def _remove(cell: Cell, pattern: re.Pattern[str] | None) -> Cell:
    found = pattern and pattern.search(cell.text)
    return cut_out(cell, [found.span(found.lastgroup or 0)]) if found else cell


def _remove_labels(cells: list[Cell]) -> list[Cell]:
    """A mark before them hid them from the reader."""
    labels = [read_label(cell.text) for cell in cells]
    if any(
        c.text and not (a and a.letter == n)
        for n, (c, a) in enumerate(zip(cells, labels, strict=True))
    ):
        return cells
    return [cell.part(a.end) if a else cell for cell, a in zip(cells, labels, strict=True)]
