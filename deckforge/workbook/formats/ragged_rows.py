"""Lines up the rows of a heap that have more values than the others, or fewer.

A row is longer where a text holds an unquoted comma, and shorter where a question has fewer
variants. The place of the keys, and the spaces after commas, tell which values belong together.
"""

import re
from collections import Counter
from itertools import islice, pairwise
from typing import NamedTuple

from deckforge.workbook.formats.delimited import (
    SAMPLED_LINES,
    Records,
    count_headings,
    find_shifted_rows,
    widen_for_list,
)
from deckforge.workbook.headings import MARKERS, Role, read_heading

SPACED = "\x1e"  # stands for the space after a comma, in a file whose separators have none
_MOST, _OFTEN = 0.8, 0.2
_SAMPLED_ROWS, _WIDEST, _LONGEST_TAIL = 200, 30, 4
_FEWEST_NUMBERED, _MOST_BROKEN = 10, 8  # rows, and lines of one
_NUMBER = re.compile(r"\d{1,6}[.)]? *")
_ASKS = re.compile(r" \S+ \S+ \S+\?")
_SHAPES = {
    "letter": re.compile(r"(?:\w{2,12} ?[:=] ?)?\(?[a-hA-Hа-гА-Г][.)]?"),
    "digit": re.compile("[0-8]"),
}


class Key(NamedTuple):
    place: int  # from the end of the row, if it is negative
    kind: str  # a shape, or `echo` for a variant's text


def find_headings(rows: list[list[str]]) -> list[str]:
    """Further down, a row such as `Vitamin,A,B,C` is a question."""
    parted = [row for row in rows if len(row) > 1]
    stating = [row for row in parted if not any(_ASKS.search(field[:500]) for field in row[:3])]
    named = [r for r in stating if Role.QUESTION in (read_heading(f.strip()).role for f in r[:200])]
    first = [row for row in parted[:1] if row in stating]
    headings = max([*named, *first, []], key=count_headings)
    return headings if count_headings(headings) > 1 else []


def find_key(rows: list[list[str]]) -> Key | None:
    """Where nearly every row has what may be its key."""
    counts = Counter(
        Key(place, kind)
        for row in map(_trim, rows)
        if 3 < len(row) <= _WIDEST
        for place in (*range(1, len(row)), *range(-1, -min(len(row) - 2, _LONGEST_TAIL + 1), -1))
        for kind in _list_kinds(row, place)
    )
    key = max(counts, key=lambda k: (counts[k], k.place > 0, k.kind != "digit"), default=None)
    return key if key and counts[key] >= _MOST * len(rows) else None


def _trim(row: list[str]) -> list[str]:
    texts = [field.strip() for field in row[: 2 * _WIDEST]]
    while texts and not texts[-1]:
        texts.pop()
    return texts


def _list_kinds(row: list[str], place: int) -> list[str]:
    kinds = [kind for kind, shape in _SHAPES.items() if shape.fullmatch(row[place])]
    return kinds + ["echo"] * bool(row[place] and row[1:].count(row[place]) > 1)


def fit_rows(records: Records, sign: str) -> tuple[Records, int, list[int]]:
    """The rows in their columns, how many those are, and the rows that do not fit them."""
    first = [*islice(records.values(), SAMPLED_LINES)] or [[]]
    headings = find_headings(first)
    sizes = Counter(map(len, first))
    tight = Counter(sum(not field.startswith(SPACED) for field in row) for row in first)
    likeliest = max(sizes, key=lambda size: (max(sizes[size], tight[size]), sizes[size]))
    width = widen_for_list(records, len(headings) or likeliest)
    records = {number: _join_spaced(row, width, sign) for number, row in records.items()}
    records = _join_broken(records, width)
    spread = islice(records.values(), 0, None, len(records) // _SAMPLED_ROWS + 1)
    rows = [row for row in spread if len(row) > 1 and row != headings]
    key = find_key(rows)
    widths = Counter(map(len, map(_trim, rows)))
    usual = [size for size, count in widths.items() if count >= _OFTEN * len(rows)]
    # Under `question,options,answer`, the options may fill several columns.
    last = read_heading(headings[-1].strip()).role if headings else None
    is_spilt = last in (Role.ANSWER, Role.CORRECT) and min(widths, default=0) > len(headings)
    if key and is_spilt and key.place + 1 == widths.most_common(1)[0][0]:
        key = key._replace(place=-1)
    if key and key.place < 0:
        width = max([width, *usual]) if is_spilt or not (headings or sign == ",") else width
        # Under headings, a lone short row may have lost a separator, and so shifted its key.
        records = {
            number: _align(row, key, width, row == headings)
            if not headings or row == headings or len(_trim(row)) in usual
            else row
            for number, row in records.items()
        }
    elif not (headings or sign == "," or _end_with_keys(rows, width)):
        width = max([width, *usual])
    if sign == "," and headings:
        records = _join_explanations(records, width)
    return records, width, find_shifted_rows(records, width)


def _join_spaced(row: list[str], width: int, sign: str) -> list[str]:
    """A space after a comma or a semicolon makes it punctuation, if the row is whole so."""
    text = "\0".join(row)
    if SPACED not in text:
        return row
    joined = text.replace(f"\0{SPACED}", f"{sign} ").replace(SPACED, " ").split("\0")
    is_whole = len(_trim(row)) > width >= len(_trim(joined)) and len(joined) >= width
    return joined if is_whole else [field.replace(SPACED, " ") for field in row]


def _join_broken(records: Records, width: int) -> Records:
    """A table pasted from Word breaks a row wherever a cell did. Numbers show where rows begin."""
    numbered = {n for n, row in records.items() if _NUMBER.fullmatch(row[0])}
    if width < 4 or len(numbered) < max(_FEWEST_NUMBERED, 0.7 * len(records)):
        return records
    joined = dict(records)
    for start, end in pairwise([*sorted(numbered), max(records) + 1]):
        row = records[start]
        below = [n for n in range(start + 1, end)[:_MOST_BROKEN] if n in records]
        for count, number in enumerate(below, 1):
            rest, was_cut = records[number], row[-1].rstrip().endswith(",")
            if not (len(row) < width or was_cut) or ("?" in "".join(row) and "?" in "".join(rest)):
                break
            row = [*row[:-1], f"{row[-1]} {rest[0]}", *rest[1:]]
            # A lone line below a short row is as likely a heading.
            if len(row) == width and (rest[1:] or was_cut) and row[-1].strip():
                joined[start] = row
                for each in below[:count]:
                    joined.pop(each, None)
    return joined


def _align(row: list[str], key: Key, width: int, is_headings: bool) -> list[str]:
    """Empty values before its key are added, or taken away, until the key is in its column."""
    texts = _trim(row)
    if len(texts) < 2 - key.place:
        return row
    is_key = key.kind in _list_kinds(texts, key.place)
    is_variant = key.kind != "letter" and texts[key.place - 1].isdecimal() and len(row) >= width
    if not is_headings and (not is_key or is_variant):
        return row
    before = _trim(texts[: key.place])
    return [*before, *[""] * (width + key.place - len(before)), *texts[key.place :]]


def _end_with_keys(rows: list[list[str]], width: int) -> bool:
    """Whether the longer rows name a second right variant, and have no further variant."""
    extra = [field.strip() for row in rows for field in row[width:] if field.strip()]
    return all(len(field) == 1 and field.lower() in MARKERS + "012345678" for field in extra)


def _join_explanations(records: Records, width: int) -> Records:
    """A key in its place before the last column shows that further commas are in that text."""

    def is_key(field: str) -> bool:
        return any(shape.fullmatch(field.strip()) for shape in _SHAPES.values())

    def is_parted(row: list[str]) -> bool:
        rest = [text.lstrip() for text in row[width:]]
        goes_on = bool(rest) and " " in rest[-1] and all(text[:1].isalpha() for text in rest)
        return goes_on and is_key(row[width - 2]) and not is_key(row[width - 1])

    headings, *rows = [*records.values()] or [[]]
    if not len(headings) == width > 4 or read_heading(headings[-1]).role is not Role.EXPLANATION:
        return records
    whole = [row for row in rows if len(row) == width]
    if len(whole) * 2 <= len(rows) or not all(is_key(row[width - 2]) for row in whole):
        return records
    return {
        number: [*row[: width - 1], ", ".join(map(str.strip, row[width - 1 :]))]
        if is_parted(row)
        else row
        for number, row in records.items()
    }
