"""Reads running text in which `Answer:` and its like stand alone, above the lines that they own."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from deckforge.model.text import fold
from deckforge.workbook.grid import join_cells
from deckforge.workbook.headings import MARKERS, Role
from deckforge.workbook.layouts.heap_words import load_heap_words, names_group
from deckforge.workbook.layouts.labels import read_label
from deckforge.workbook.layouts.text.passages import LETTER
from deckforge.workbook.layouts.text.text_lines import NO_LINE, Line, is_code

_FIELD = re.compile(r"[^\W\d]{2,15}(?: [^\W\d]{2,15})? ?[:：] *(?=[^\s/])")
_ID = re.compile(r"\S{0,12}\d\S{0,12}")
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


def read_unknown_fields(lines: list[Line], lists: int) -> tuple[list[Line], list[Line]]:
    """The lines that count, and those after a word that comes once a question: `Hint: …`.

    They are keys, whatever the word, if they give a letter or repeat a variant above them.
    """
    count = max(lists, sum(line.asks for line in lines))
    most = 1.5 * max(count, sum(line.is_opener for line in lines))
    habits: dict[str, list[int]] = defaultdict(list)
    for index, line in enumerate(lines):
        is_other = line.is_fenced or line.asks or line.text[0].islower() or is_code(line.text)
        if line.is_plain and not is_other and (field := _FIELD.match(line.text)):
            habits[field[0]].append(index)
    first = next((n for n, x in enumerate(lines) if x.asks or x.is_opener or x.letter == 0), 0)
    keyed = sum(line.is_key for line in lines)
    named = {index for found in habits.values() if len(found) > 2 for index in found}
    skipped: set[int] = set()
    for word, found in habits.items():
        if not max(3, 0.6 * count) <= len(found) <= most:
            continue
        values = [lines[index].text[len(word) :] for index in found]
        above = [lines[max(index - len(MARKERS), 0) : index] for index in found]
        if found[0] < first and (found[0] < 3 or lines[found[0]].after_gap):
            # Above its question, it may be what that asks about.
            is_aside = all(map(_ID.fullmatch, values))
        else:
            # Directly below the question it may be the answer, and in a series a variant.
            needed = sum(
                lines[n - 1].asks or lines[n - 1].is_opener or (n - 1 in named) > (n - 1 in skipped)
                for n in found
            )
            is_aside = needed * 3 < len(found) or fold(word) in load_heap_words("asides")
        keys = sum(map(_names_variant, values, above))
        is_key = keys >= 0.8 * len(found) and len({*values}) > 1 and not names_group(word)
        if is_aside and is_key and keyed * 2 < len(found):
            for index in found:
                lines[index].role, lines[index].start = Role.CORRECT, len(word)
        elif is_aside:
            skipped.update(found)
    for index in sorted(skipped - {len(lines) - 1}):
        lines[index + 1].after_gap |= lines[index].after_gap
    kept = [line for index, line in enumerate(lines) if index not in skipped]
    return kept, [lines[index] for index in sorted(skipped)]


def _names_variant(value: str, above: list[Line]) -> bool:
    def unlabel(text: str) -> str:
        return fold(text[label.end :] if (label := read_label(text)) else text)

    return bool(LETTER.fullmatch(value)) or unlabel(value) in [unlabel(x.text) for x in above]
