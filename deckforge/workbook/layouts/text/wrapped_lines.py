"""Joins the lines of a question or a variant that was broken to fit a page."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile

from deckforge.workbook.grid import Cell, join_cells
from deckforge.workbook.layouts.text.text_lines import Line, blur_numbers, is_code

_SHORTEST_WRAPPED = 40  # characters of a line that a capital goes on from
_SHORTEST_CUT = 30  # and of one that a small letter goes on from
_MOST_WRAPPED = 12  # lines of one text
_FEWEST_COUNTED = 5  # questions with the same count of variants


def join_lone_letters(lines: list[Line]) -> list[Line]:
    """A web page has `A`, `B` and `C` on lines of their own, each above its variant."""
    texts = [line.text for line in lines]
    firsts = (index for index, text in enumerate(texts) if text == "A")
    starts = [index for index in firsts if texts[index + 2 : index + 5 : 2] == ["B", "C"]]
    starts = [index for index in starts if not lines[index + 1].asks]  # or else they are answers
    labels = set()
    for start in starts if len(starts) > 2 else ():
        for index, letter in zip(range(start, len(lines) - 1, 2), "ABCDEFGH", strict=False):
            if texts[index] != letter:
                break
            labels.add(index)
            below = lines[index + 1]
            below.cell, below.after_gap = join_cells([Cell(f"{letter})"), below.cell]), False
    return [line for index, line in enumerate(lines) if index not in labels]


def join_wrapped_questions(lines: list[Line]) -> list[Line]:
    """A long line that stops in mid-sentence is the start of the question below it.

    Where the next line begins with a capital, only the width of other wrapped lines shows that.
    """
    chains = []
    for index, (line, below) in enumerate(pairwise(lines)):
        is_last = "?" in line.text or below.may_begin_list
        if line.is_plain and is_last:
            chains.append((index, [*takewhile(_may_be_wrapped, _pair_upward(lines, index))]))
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
        is_labelled = lines[end + 1].may_begin_list
        is_sure = is_labelled or lines[start].after_gap or lines[start + 1].text[0].islower()
        if start < end and is_sure and not lines[start].text[0].islower():
            lines[start].cell = join_cells((line.cell for line in lines[start : end + 1]), " ")
            joined.update(range(start + 1, end + 1))
    return [line for index, line in enumerate(lines) if index not in joined]


def join_counted_questions(lines: list[Line]) -> list[Line]:
    """With no labels or gaps, long lines beyond the usual count of variants begin a question.

    They might explain the last one instead, so they must begin with the words that questions do.
    """
    ends = [index for index, line in enumerate(lines) if line.is_plain and line.text[-1] in "?:"]
    starts = {end: end - len([*takewhile(_may_go_on, _pair_upward(lines, end))]) for end in ends}
    counts = Counter(starts[end] - above - 1 for above, end in pairwise(ends))
    usual, times = counts.most_common(1)[0] if counts else (0, 0)
    if usual < 2 or times < max(_FEWEST_COUNTED, 0.6 * len(ends)):
        return lines
    firsts = [line.text.split()[0].casefold() for line in lines]
    openers = {firsts[end] for end in ends if starts[end] == end}
    wrapped = {
        start: end
        for above, end in pairwise([-usual - 1, *ends])
        if starts[end] <= (start := above + usual + 1) < end
        if not any(_may_go_on(pair[::-1]) for pair in pairwise(lines[max(above, 0) : start]))
    }
    led = sum(firsts[start] in openers for start in wrapped)
    if led <= 2 * sum(firsts[end] in openers for end in wrapped.values()):
        return lines
    for start, end in wrapped.items():
        lines[start].cell = join_cells((line.cell for line in lines[start : end + 1]), " ")
    joined = {index for start, end in wrapped.items() for index in range(start + 1, end + 1)}
    return [line for index, line in enumerate(lines) if index not in joined]


def join_listed_answers(lines: list[Line]) -> list[Line]:
    """Between questions 7 and 8, a list 1, 2, 3 below `Answer:` is the answer of 7."""
    joined: set[int] = set()
    for index, (question, key) in enumerate(pairwise(lines), 1):
        is_open = key.is_key and key.body.cell.text[-1:] in ("", ":", "：")
        if not is_open or question.number is None or question.is_number_alone:
            continue
        below = lines[index + 1 : index + _MOST_WRAPPED]
        counted = takewhile(lambda each: each[0] == each[1].number, enumerate(below, 1))
        items = [x for _n, x in counted if x.number_form != question.number_form and not x.asks]
        if 1 < len(items) != question.number and items == below[: len(items)]:
            key.cell = join_cells([key.cell, *(line.cell for line in items)], "\n")
            joined.update(range(index + 1, index + 1 + len(items)))
    return [line for index, line in enumerate(lines) if index not in joined]


def _pair_upward(lines: list[Line], end: int) -> Iterator[tuple[Line, Line]]:
    """Each line with the one above it, from this one up."""
    return pairwise(lines[max(end - _MOST_WRAPPED, 0) : end + 1][::-1])


def _may_be_wrapped(pair: tuple[Line, Line]) -> bool:
    return _may_go_on(pair) and "?" not in pair[1].text


def _may_go_on(pair: tuple[Line, Line]) -> bool:
    rest, start = pair
    is_text = not any(line.is_fenced or is_code(line.text) for line in pair)
    is_cut = start.text[-1] not in ".!?:" and len(start.text) >= _SHORTEST_CUT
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
    counts = Counter(blur_numbers(line.text) for line in lines if line.is_plain and wrapped)
    joined: set[int] = set()
    for start, end in wrapped:
        parts = lines[start:end]
        texts = [
            x.text for x in parts[1:] if not (x.is_fenced or is_code(x.text) or x.text[0].islower())
        ]
        is_footer = any(counts[blur_numbers(text)] > 2 for text in texts)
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
