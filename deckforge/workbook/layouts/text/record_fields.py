"""What a line of a program's record holds besides its value: a label, or further values.

Each is told from the same line of all the records, so the label's words need not be known.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from deckforge.workbook.grid import Cell
from deckforge.workbook.headings import MARKERS, Role
from deckforge.workbook.layouts.heap_words import names_group
from deckforge.workbook.layouts.labels import format_key
from deckforge.workbook.layouts.text.text_lines import Line, find_role

_LABELLED = re.compile(
    r"(?:(?P<tag><\w{1,20}>)|(?P<word>[^\W\d][\w.]{0,20}(?: \w{1,20}){0,2})"
    r"(?: ?[:=：](?!//)|(?<=[^\W\d]\d)[.)]|(?<=[^\W\d]\d\d)[.)])"
    r"|(?P<sign>(?![-+$]\d|#\d+ )[-+$#@^*~>=!?%&]{1,2}:?|[(\[](?=.[)\]]$)))"
    r"\s*(?P<value>\S.*?)(?:</\w{1,20}>|(?<=^[(\[].)[)\]])?"
)
_LONGEST = 1000
_SEPARATORS = [r"\|+", ";", "\t+", "#", ",", " / ", " {2,}"]
_AFTER_QUESTION = re.compile(r"(.{8,}?)(?: ?[;|#\t]+ ?|(?<=[?.:]) +(?=\w$))([^;|#\t]{1,60})")
_BEFORE_QUESTION = re.compile(r"([^;|#\t?]{1,30}?) ?[;|#\t]+ ?(.{8,})")
_NEARLY_ALL = 0.9

Column = list[Line]  # the same line of each record
Parts = Iterator[tuple[Line, list[Cell]]]  # lines, each with its values


def find_value(text: str) -> str:
    """Without what may be a label."""
    return found["value"] if (found := _match_label(text)) else text


def _match_label(text: str) -> re.Match[str] | None:
    """`Level: 2` keeps its label, so that it is not taken for a key."""
    found = _LABELLED.fullmatch(text[:_LONGEST]) if len(text) < _LONGEST else None
    if found and (word := found["word"]):
        is_plain = find_role(word) in (None, Role.QUESTION, Role.VARIANT, Role.ANSWER, Role.CORRECT)
        return found if is_plain and not names_group(word) else None
    return found


def find_labels(columns: list[Column], question: int, variants: range) -> Parts:
    """A sign on only one variant is its mark. `Translate:` alone may be part of each question."""
    labels = [*map(_find_usual_label, columns)]
    if len({labels[x] for x in variants}) > 1 and len(variants) > 2:
        is_worded = all(labels[x][:1].isalpha() for x in variants)
        labels = ["" if x in variants and not is_worded else own for x, own in enumerate(labels)]
    if labels[question][:1].isalpha() and sum(map(bool, labels)) == 1:
        return
    for column, label in zip(columns, labels, strict=True):
        for line in column if label else ():
            if (found := _match_label(line.text)) and _name_label(found) == label:
                yield line, [line.cell.part(*found.span("value"))]


def _name_label(found: re.Match[str] | None) -> str:
    return re.sub(r"\d+", "0", found["tag"] or found["word"] or found["sign"]) if found else ""


def _find_usual_label(column: Column) -> str:
    label, count = Counter(_name_label(_match_label(x.text)) for x in column).most_common(1)[0]
    is_varied = len({line.text for line in column}) > 1
    return label if is_varied and count >= _NEARLY_ALL * len(column) else ""


def find_lists(columns: list[Column], question: int, variants: range) -> Parts:
    """Where the variants have no lines of their own, the line that mostly has as many parts."""
    for column in columns[question + 1 :] if len(variants) < 3 else ():
        for separator in _SEPARATORS:
            cuts = [[*re.finditer(separator, line.text[:_LONGEST])] for line in column]
            usual, count = Counter(map(len, cuts)).most_common(1)[0]
            if 1 < usual < len(MARKERS) and count >= max(4, 0.7 * len(column)):
                for line, its in zip(column, cuts, strict=True):
                    ends = [0, *(x for cut in its for x in cut.span()), len(line.text)]
                    yield line, [line.cell.part(*span) for span in [*pairwise(ends)][::2]]
                return


def find_masks(columns: list[Column], _question: int, variants: range) -> Parts:
    """`0 0 1 0` has a digit for each variant, and becomes the letter c."""
    others = (column for place, column in enumerate(columns) if place not in variants)
    for column in others if len(variants) > 2 else ():
        digits = [(line, re.sub("[ ,;|]", "", line.text)) for line in column]
        masks = [(x, its) for x, its in digits if len(its) == len(variants) and {*its} == {*"01"}]
        if len(masks) >= _NEARLY_ALL * len(column):
            for line, its in masks:
                yield line, [Cell(format_key([n for n, digit in enumerate(its) if digit == "1"]))]


def find_fields_beside(columns: list[Column], question: int, variants: range) -> Parts:
    """A key or a category may share the question's line: `Who?;2`, `Who? B` or `B#Who?`."""
    column = columns[question]
    for pattern in (_AFTER_QUESTION, _BEFORE_QUESTION) if len(variants) > 1 else ():
        found = [(line, pattern.fullmatch(line.text[:_LONGEST])) for line in column]
        own = 1 if pattern is _AFTER_QUESTION else 2
        parted = [(x, each) for x, each in found if each and len(each[own]) > len(each[3 - own])]
        if len(parted) >= _NEARLY_ALL * len(column):
            for line, each in parted:
                yield line, [line.cell.part(*each.span(group)) for group in (1, 2)]
            return
