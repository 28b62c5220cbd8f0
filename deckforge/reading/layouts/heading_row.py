"""What each heading of a row means, given the headings beside it."""

import re
from collections import Counter

from deckforge.reading.grid import Row
from deckforge.reading.headings import MARKERS, REMARKED, UNKNOWN, Heading, Role, heading_of

Headings = dict[int, Heading]  # by column

_WIDEST = 300
_WORD_GAP = re.compile(r"[\s_:.–—-]+")
_CODE = re.compile(r"([a-h])\d")


def headings_in(row: Row) -> Headings:
    if len(row) > _WIDEST:
        return {}
    headings = {column: heading_of(cell.text) for column, cell in sorted(row.items())}
    unknown = {x: row[x].text for x, heading in headings.items() if not heading.role}
    # `Question - type` beside `Question` is something else.
    exact = {heading[:2] for heading in headings.values() if heading.rank < REMARKED}
    headings |= {x: UNKNOWN for x, h in headings.items() if h.rank >= REMARKED and h[:2] in exact}
    headings |= _with_shared_prefix(unknown) | _coded(unknown)
    return headings | _siblings(row, headings)


def prefixed(text: str) -> tuple[str, Heading]:
    for gap in _WORD_GAP.finditer(text[:80]):
        if (heading := heading_of(text[gap.end() :])).role:
            return text[: gap.start()], heading
    return "", UNKNOWN


def _with_shared_prefix(texts: dict[int, str]) -> Headings:
    """`Film a`, `Film b`, `Film c`."""
    split = {column: prefixed(text) for column, text in texts.items()}
    prefixes = Counter(prefix for prefix, heading in split.values() if heading.role)
    return {x: heading for x, (prefix, heading) in split.items() if prefixes[prefix] > 1}


def _coded(texts: dict[int, str]) -> Headings:
    """`A1`, `B1`, `C1`; or `A1`, `A2`, `A3`."""
    codes = {x: text.lower() for x, text in texts.items() if _CODE.fullmatch(text.lower())}
    by_letter = len({code[0] for code in codes.values()}) > 1
    return {
        column: Heading(Role.VARIANT, MARKERS.index(code[0]) if by_letter else int(code[1]) - 1)
        for column, code in codes.items()
        if len(codes) > 1
    }


def _siblings(row: Row, headings: Headings) -> Headings:
    """`Optoin C` after `Option B` is a variant too, and `option0` before `option1` is the first."""
    found = {}
    for column, heading in headings.items():
        if heading.role is not Role.VARIANT:
            continue
        text = row[column].text
        for step in (-1, 1):
            other = row[column + step].text if headings.get(column + step) == UNKNOWN else ""
            if (
                len(other) > 3
                and abs(len(other) - len(text)) < 2
                and ord(other[-1]) == ord(text[-1]) + step
            ):
                found[column + step] = Heading(Role.VARIANT, (heading.letter or 0) + step)
    variants = {x: h for x, h in (headings | found).items() if h.role is Role.VARIANT}
    shift = -min((heading.letter or 0 for heading in variants.values()), default=0)
    return {x: h._replace(letter=(h.letter or 0) + max(shift, 0)) for x, h in variants.items()}
