"""Finds the lines that are no part of their own: fillers, tags, headings and wrapped text."""

import re
from collections import Counter, defaultdict
from itertools import pairwise, takewhile

from deckforge.workbook.grid import join_cells
from deckforge.workbook.headings import MARKERS, Role, read_heading
from deckforge.workbook.layouts.heap_words import read_verdict
from deckforge.workbook.layouts.text.text_lines import (
    NO_LINE,
    Line,
    is_code,
)

_NUMBERS = re.compile(r"\d+")
_SHORTEST_WRAPPED = 40  # characters of a line that a capital goes on from
_SHORTEST_CUT = 30  # and of one that a small letter goes on from
_BLANKS = re.compile(r"(?:[^\W\d_]{2,15}(?: [^\W\d_]{1,15})? ?: ?[_.…/ ]{5,}+\s*){1,4}")
_NAME = re.compile(r"[-=[ ]*[^\W\d_][^?.!_]*")
_LONGEST_NAME = 41
_MOST_ABOVE = 4  # lines of a title, above the first heading
_MOST_WRAPPED = 12  # lines of one variant


def remove_fillers(lines: list[Line], lists: int) -> tuple[list[Line], list[Line]]:
    """A few words that stand alone in most questions, and are not all that a question says."""
    count = lists or sum(line.role is Role.VARIANT for line in lines) / 4
    if count < 3:
        return lines, []
    words = [*map(_find_few_words, lines)]
    usual = {text for text, n in Counter(words).items() if text and n >= max(3, count * 0.6)}
    verdicts = {text for text in {*words} if " " not in text and read_verdict(text) is not None}
    if any(read_heading(text).role for text in usual & verdicts):
        usual |= verdicts  # a marked test says `Correct` mostly, and `Incorrect` now and then
    else:
        usual -= verdicts  # `True` is someone's answer
    kept: list[Line] = []
    fillers = []
    for line, following, text in zip(lines, [*lines[1:], NO_LINE], words, strict=True):
        if text not in usual or _is_whole_question(kept[-1] if kept else NO_LINE, line, following):
            kept.append(line)
        elif line.is_opener and following.is_plain:
            line.cell = line.cell.part(0, line.start)
            line.start = len(line.text)
            kept.append(line)
        else:
            fillers.append(line)
            following.after_gap |= line.after_gap
    return kept, fillers


def _find_few_words(line: Line) -> str:
    """The text of a line that may be a filler, with any number as 0."""
    text = line.text[line.start :]
    if line.letter is not None or line.role or line.is_fenced or len(text) > 50 or "?" in text:
        return ""
    is_words = text.count(" ") < 5 and not text[:1].islower() and sum(map(str.isalpha, text)) > 2
    return _NUMBERS.sub("0", text) if is_words and not is_code(text) else ""


def _is_whole_question(above: Line, line: Line, following: Line) -> bool:
    """`Pick the odd one` may be all that stands above the variants, or above some code."""
    if following.is_fenced or (line.is_opener and line.asks):
        return True
    if _is_variant(following):
        is_begun = above.is_opener and bool(above.body.cell.text)
        return not (is_begun or (above.is_plain and not line.after_gap))
    return line.asks or is_code(following.text)


def _is_variant(line: Line) -> bool:
    """One that may be the first of its list."""
    return line.letter == 0 or line.role is Role.VARIANT


def remove_blanks_to_fill(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """`Name: ______  Date: ______`, at the top of a test."""
    top = takewhile(lambda line: line.is_plain and "?" not in line.text, lines[:_MOST_WRAPPED])
    blanks = [
        index
        for index, (line, below) in enumerate(zip(top, lines[1:], strict=False))
        if _BLANKS.fullmatch(line.text) and below.letter is None and not below.role
    ]
    for index in blanks:
        lines[index + 1].after_gap = True
    return [x for n, x in enumerate(lines) if n not in blanks], [lines[n] for n in blanks]


def join_wrapped_questions(lines: list[Line]) -> list[Line]:
    """A long line that stops in mid-sentence is the start of the question below it.

    Where the next line begins with a capital, only the width of other wrapped lines shows that.
    """
    chains = []
    for index, (line, below) in enumerate(pairwise(lines)):
        is_last = "?" in line.text or _is_variant(below)
        if line.is_plain and is_last:
            upward = lines[max(index - _MOST_WRAPPED, 0) : index + 1][::-1]
            chains.append((index, [*takewhile(_may_be_wrapped, pairwise(upward))]))
    if sum(lines[end].text[0].islower() and not pairs for end, pairs in chains) * 4 > len(chains):
        return lines  # a small letter begins whole questions too
    widths = [len(b.text) for _, pairs in chains for a, b in pairs if a.text[0].islower()]
    width = max(widths, default=0)

    def is_wrapped(pair: tuple[Line, Line]) -> bool:
        rest, start = (line.text for line in pair)
        is_full = 0.8 * len(start) <= width < len(start) + len(rest.split()[0]) + 3
        return is_full or rest[0].islower()

    joined: set[int] = set()
    for end, pairs in chains:
        start = end - len([*takewhile(is_wrapped, pairs)])
        is_labelled = _is_variant(lines[end + 1])
        is_sure = is_labelled or lines[start].after_gap or lines[start + 1].text[0].islower()
        if start < end and is_sure and not lines[start].text[0].islower():
            lines[start].cell = join_cells((line.cell for line in lines[start : end + 1]), " ")
            joined.update(range(start + 1, end + 1))
    return [line for index, line in enumerate(lines) if index not in joined]


def _may_be_wrapped(pair: tuple[Line, Line]) -> bool:
    rest, start = pair
    is_text = not any(line.is_fenced or is_code(line.text) for line in pair)
    is_cut = start.text[-1] not in ".!:" and len(start.text) >= _SHORTEST_CUT
    is_cut &= "?" not in start.text
    return start.is_plain and is_text and is_cut and not rest.after_gap


def join_wrapped_variants(lines: list[Line]) -> list[Line]:
    """What stands between b) and c) is the rest of b), unless most variants have such a remark."""
    marked = [index for index, line in enumerate(lines) if not line.is_plain]
    pairs = [
        (start, end)
        for start, end in pairwise(marked)
        if (letter := lines[start].letter) is not None and lines[end].letter == letter + 1
    ]
    wrapped = [(start, end) for start, end in pairs if 1 < end - start <= _MOST_WRAPPED]
    if len(wrapped) > 0.8 * len(pairs) > 4:
        wrapped = [(start, end) for start, end in wrapped if len(lines[start].text) < 5]
    counts = Counter(_NUMBERS.sub("0", line.text) for line in lines if line.is_plain and wrapped)
    joined: set[int] = set()
    for start, end in wrapped:
        parts = lines[start:end]
        texts = [
            x.text for x in parts[1:] if not (x.is_fenced or is_code(x.text) or x.text[0].islower())
        ]
        is_footer = any(counts[_NUMBERS.sub("0", text)] > 2 for text in texts)
        if (
            texts
            and len(parts[0].text) > 4
            and (is_footer or len(parts[0].text) < _SHORTEST_WRAPPED)
        ):
            continue  # someone's note, or the foot of a page
        has_code = any(line.is_fenced or is_code(line.text) for line in parts[1:])
        lines[start].cell = join_cells((line.cell for line in parts), "\n" if has_code else " ")
        joined.update(range(start + 1, end))
    return [line for index, line in enumerate(lines) if index not in joined]


def remove_tags(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """A program may put a letter above each question for its kind. One past h is no key."""
    tags = [len(line.text) == 1 and line.text.isalpha() for line in lines]
    asked = [index for index, line in enumerate(lines) if "?" in line.text]
    letters = Counter(lines[index - 1].text for index in asked if index and tags[index - 1])
    is_habit = letters.total() >= max(3, 0.9 * len(asked)) and tags[0] and not tags[-1]
    if not is_habit or letters.most_common(1)[0][0].lower() in MARKERS:
        return lines, []
    kinds = {lines[0].text, *letters}
    for line, following in pairwise(lines):
        following.after_gap |= line.text in kinds
    return [x for x in lines if x.text not in kinds], [x for x in lines if x.text in kinds]


def is_name(line: Line, below: Line) -> bool:
    """A few words that are no sentence, and that the line below does not go on from."""
    text = line.text
    is_short = len(text) <= _LONGEST_NAME and len(text.split()) < 7 and not is_code(text)
    is_whole = not (below.text[:1].islower() or below.is_fenced or is_code(below.text))
    return line.is_plain and is_short and is_whole and bool(_NAME.fullmatch(text))


def read_headings(lines: list[Line]) -> list[Line]:
    """Names of one look just above a question, now and then. A sign above each is only a rule."""
    padded = [NO_LINE, *lines, NO_LINE, NO_LINE, NO_LINE]
    looks: dict[tuple[bool, str], list[int]] = defaultdict(list)
    for index, line in enumerate(lines):
        above, _, *below = padded[index : index + 5]
        question, following = below[1:] if below[0].role is Role.DIFFICULTY else below[:2]
        is_signed = line.text.endswith(":") or line.text[0] in "-=["
        # A bare name may be the last variant of the question above it.
        is_apart = is_signed or line.after_gap or not above.is_plain or index < _MOST_ABOVE
        is_question = question.is_plain and ("?" in question.text or _is_variant(following))
        if is_apart and is_question and is_name(line, question):
            looks[line.cell.is_bold(), line.text[-1] * is_signed].append(index)
    found = max(looks.values(), key=len, default=[])
    names = {lines[index].text for index in found}
    lists = sum(_is_variant(below) > _is_variant(line) for line, below in pairwise(lines))
    asked = max(sum("?" in line.text for line in lines), lists)
    is_marked = any(line.level is not None and line.level >= 0 for line in lines)
    if is_marked or not 2 < len(names) == len(found) <= asked / 3:
        return lines
    if any("?" in line.text or line.letter is not None for line in lines[: found[0]]):
        return lines
    for index in found:
        lines[index].level = 0
    signs = {lines[index - 1].text for index in found[1:]}
    is_rule = len(signs) == 1 and not any(map(str.isalnum, signs.pop()))
    rules = {index - 1 for index in found[1:]} if is_rule else set()
    return [line for index, line in enumerate(lines) if index not in rules]
