"""Reads running text in which `Answer:` and its like stand alone, above the lines that they own."""

import re
from collections import Counter
from itertools import pairwise

from deckforge.model.text import fold
from deckforge.workbook.grid import join_cells
from deckforge.workbook.headings import Role
from deckforge.workbook.layouts.text.passages import LETTER
from deckforge.workbook.layouts.text.text_lines import NO_LINE, Line, is_code

_WORD = re.compile(r"[^\W\d]{2,20}(?: [^\W\d]{2,20})? ?[:：]")
_SHORTEST_WRAPPED = 40  # characters of a line that the next one goes on from

_Block = list[Line]  # from one blank line to the next


def join_fields(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The lines with each field as one, and those of fields that no card shows: `Source:`.

    Only where nearly every question has such a key, which therefore heads no list of keys.
    """
    starts = [index for index, line in enumerate(lines) if line.after_gap or not index]
    blocks = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    keys = sum(_is_key(block) and _is_wrapped(block[1:]) for block in blocks)
    openers = [index for index, block in enumerate(blocks) if block[0].is_opener]
    asked = sum(line.text.endswith("?") for line in lines)
    if not openers or keys < max(2, 0.8 * len(openers), 0.6 * asked):
        return lines, []
    # A word above the first question that comes again and again may head a part of each.
    counts = Counter(block[0].text for block in blocks)
    leading = {x[0].text for x in blocks[: openers[0]] if counts[x[0].text] * 2 > len(openers)}
    kept: list[Line] = []
    skipped: list[Line] = []
    is_answered = True
    for block, below in pairwise([*blocks, [NO_LINE]]):
        head = block[0]
        if is_answered and head.text not in leading and _is_aside(block, below[0]):
            skipped += block
            continue
        is_answered = any(line.is_key for line in block) or (is_answered and bool(head.role))
        is_answered &= not head.is_opener
        pictures = [line for line in block[1:] if line.role is Role.PICTURE]
        text = [head, *(line for line in block[1:] if line.role is not Role.PICTURE)]
        if _is_one_text(text, below):
            head.cell = join_cells((line.cell for line in text), " ")
            kept += [head, *pictures]
        else:
            kept += block
    return kept, skipped


def _is_field(block: _Block) -> bool:
    head, *rest = block
    return bool(rest) and head.start == len(head.text) and not any(x.is_fenced for x in block)


def _is_key(block: _Block) -> bool:
    return block[0].is_key and _is_field(block)


def _is_wrapped(lines: list[Line]) -> bool:
    return all(len(line.text) >= _SHORTEST_WRAPPED for line in lines[:-1])


def _is_aside(block: _Block, following: Line) -> bool:
    """An unknown word with its lines, which neither variants nor a key follow."""
    head, *rest = block
    is_named = head.is_plain and bool(rest) and bool(_WORD.fullmatch(head.text))
    is_last = following is NO_LINE or following.is_opener or bool(_WORD.fullmatch(following.text))
    is_asked = following.is_key or following.role is Role.VARIANT
    return is_named and is_last and not (is_asked or any(line.is_key for line in rest))


def _is_one_text(block: _Block, below: _Block) -> bool:
    """Not a question with its variants, nor a key with a remark below it."""
    head, *rest = block
    if not _is_field(block) or any(line.role for line in rest):
        return False
    if head.is_key:
        return _is_wrapped(rest) or all(line.number is not None for line in rest)
    if not head.is_opener:
        return head.role in (Role.EXPLANATION, Role.ACCEPTED)
    if not _is_key(below) or any(x.letter == 1 or x.is_item or is_code(x.text) for x in rest):
        return False
    key = below[1].text
    is_listed = len(rest) > 2 and rest[0].asks and not _is_wrapped(rest)
    is_position = len(rest) > 2 and (LETTER.fullmatch(key) or (len(key) == 1 and key.isdecimal()))
    return not (is_listed or is_position or fold(key) in [fold(line.text) for line in rest])
