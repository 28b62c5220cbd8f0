"""Tells where questions begin by what counts them."""

import re
from collections import Counter, defaultdict
from itertools import pairwise, takewhile

from deckforge.workbook.headings import Role
from deckforge.workbook.layouts.text.text_lines import NO_LINE, Line, find_role

_KIND = re.compile(r" ?[(（][^()（）]{1,4}[)）]")  # of a question, after its number
_COUNTER = re.compile(
    r"(\W{0,3}(?:[^\W\d]{1,12}\W{1,3}){0,2}[^\W\d]{0,6})(?:\d{1,3}\.)?(\d{1,4})"
    rf"( ?[题題](?:{_KIND.pattern})?\W?|[-.,:)\]>#]{{0,2}}(?:\s+|$))"
)
_BARE_NUMBER = re.compile(
    r"(\d{1,3})(?: +(?=[^\W\d])| *(?=[¿¡]|[^\W\d]{3})|\.(?=\d(?:.{8}|\d*[-+*/×÷]\d)))"
)
_NUMBERED_HEADING = re.compile(r"([^\W\d]{3,12}) (\d\d?)(?: ?[-–—:.] ?[^?]{0,40})?")
_LEADING_NUMBER = re.compile(r"(\d{1,4})(?:,(?=[„“\"]|\d{4})| *(?=[(（\[“\"¿]|[^\W\da-z].{5}))")
_SUM = re.compile(r"\d+ ?[-–:] +[(√]?\d")
_BULLETS = [{f"{sign} "} for sign in "-*•"]
_FARTHEST_SLIP = 20  # by which a mistyped number may be out of turn


def read_statements(lines: list[Line]) -> None:
    """1, 2, 3 between a question and its a) are part of it."""
    for index in (index for index, line in enumerate(lines) if line.letter == 0):
        above = lines[max(index - 20, 0) : index][::-1]
        own = [*takewhile(lambda line: line.letter is None and not line.is_key, above)]
        numbered = [line for line in own if line.number is not None]
        count = numbered[0].number or 0 if numbered else 0
        listed = numbered[:count]
        is_list = count > 1 and [line.number for line in listed] == [*range(count, 0, -1)]
        if is_list and not any("?" in line.text for line in listed[1:]):
            rest = own[next(n for n, line in enumerate(own) if line is listed[-1]) + 1 :]
            for line in listed if any(x.is_opener or x.asks for x in rest) else ():
                line.number, line.start, line.after_gap = None, 0, False


def forget_wrapped_numbers(lines: list[Line]) -> None:
    """Between 24 and 25, a `1945:` that goes on from question 24 is the rest of it."""
    numbered = [index for index, line in enumerate(lines) if line.number is not None]
    for before, index, after in zip(numbered, numbered[1:], numbered[2:], strict=False):
        line, first, last = lines[index], lines[before].number or 0, lines[after].number
        goes_on = not line.after_gap and all(x.is_plain for x in lines[before + 1 : index])
        if goes_on and last == first + 1 and (line.number or 0) > last + _FARTHEST_SLIP:
            line.number, line.start = None, 0


def keep_lone_numbers(lines: list[Line]) -> None:
    """`250 - 75 = ?` and `7. Buchstabe?` begin with a number that counts nothing: it is text."""
    numbered = [line for line in lines if line.number is not None]
    fits = [_counts_on(a.number or 0, b.number or 0) for a, b in pairwise(numbered)]
    turns = [*map(any, pairwise([False, *fits, False]))][: len(numbered)]
    forms = Counter(
        x.number_form for x, is_in_turn in zip(numbered, turns, strict=True) if is_in_turn
    )
    asked = max(sum(line.letter == 0 for line in lines), sum(line.asks for line in lines))
    is_rare = len(numbered) * 3 < max(asked, len(lines) / 10)
    for line, is_in_turn in zip(numbered, turns, strict=True):
        is_habit = forms[line.number_form] >= max(min(3, asked), len(numbered) / 3, 2)
        is_sum = _SUM.match(line.text) and not is_habit
        is_lone = is_rare and not (is_in_turn or line.is_number_alone) and line.text[0].isdigit()
        if is_sum or is_lone:
            line.number, line.start = None if is_sum else line.number, 0


def read_bold_questions(lines: list[Line]) -> None:
    """Where the questions are bold and their variants are not, a bold line begins a block."""
    bold = [line.cell.is_bold() for line in lines]
    asking = ["?" in line.text for line in lines]
    both = sum(is_bold and asks for is_bold, asks in zip(bold, asking, strict=True))
    if both < max(5, 0.8 * sum(asking)):
        return
    tinted = sum(bool(line.cell.tints) for line in lines if not line.cell.is_bold())
    plain = sum(line.is_plain for line in lines)
    if tinted >= 0.8 * sum(bold) and plain > 0.9 * len(lines) and sum(bold) * 2.5 < len(lines):
        _begin_at_bold(lines, bold)  # colour marks the keys, so bold marks nothing else
        return
    if both < 0.55 * sum(bold):
        return
    for index in range(2, len(lines) - 2):
        around = lines[index - 2 : index + 3]
        is_alone = bold[index] and sum(bold[index - 2 : index + 3]) == 1
        if is_alone and all(line.is_plain for line in around) and not lines[index].cell.tints:
            lines[index].after_gap = True


def _begin_at_bold(lines: list[Line], bold: list[bool]) -> None:
    """Whatever gaps there are."""
    for line, is_bold, above in zip(lines, bold, [False, *bold], strict=False):
        if line.is_plain and not (is_bold and line.cell.tints):
            line.after_gap = is_bold and (line.after_gap or not above)


def read_counters(lines: list[Line], lists: int) -> None:
    """Whatever stands around a number that counts the questions, as in `Task 7` or `[7]`."""
    count = lists or sum(line.is_key for line in lines) or sum(line.asks for line in lines)
    if not count:
        return
    habits: dict[tuple[str, str], list[tuple[Line, re.Match[str]]]] = defaultdict(list)
    for above, line, following in zip([NO_LINE, *lines], lines, lines[1:], strict=False):
        found = None if line.start or line.letter is not None else _COUNTER.match(line.text)
        is_below_own = above.text.isdecimal() and above.after_gap  # then it begins the text
        is_remark = found and found[1].rstrip()[-1:].isalpha() and ": " in found[1]  # `See: page 7`
        if found and not (
            is_remark or is_below_own or (line.text.isdecimal() and following.text.isdecimal())
        ):
            after = _KIND.sub("", found[3]).strip()
            habits[found[1].strip().casefold(), after].append((line, found))
    for around, counted in habits.items():
        if counted[0][0].role or around in (("", "."), ("", ")")):  # those number statements
            continue
        steps = sum(_counts_on(int(a[2]), int(b[2])) for (_, a), (_, b) in pairwise(counted))
        if len(counted) >= max(3, 0.6 * count) and steps >= 0.8 * (len(counted) - 1):
            for line, found in counted:
                if found[1] or found[3].strip() or int(found[2]) <= 2 * len(lines):  # not a year
                    line.number, line.start = int(found[2]), found.end()
            return


def _counts_on(number: int, following: int) -> bool:
    """Or a round begins at 1 again."""
    return following == number + 1 or (following == 1 and number > 3)


def read_bare_numbers(lines: list[Line], lists: int) -> None:
    """`1 Who…`, `2What…` and `3.1984 is…` are numbered where they count on, among any others."""
    counted: list[tuple[int, Line, int]] = []
    above_lists = 0
    for line, following in pairwise(lines):
        found = _BARE_NUMBER.match(line.text) if line.is_plain else None
        if found and not line.text[found.end()].islower():
            counted.append((int(found[1]), line, found.end()))
        elif line.number is not None:
            counted.append((line.number, line, line.start))
        else:
            continue
        above_lists += following.letter == 0
    steps = [_counts_on(a[0], b[0]) for a, b in pairwise(counted)]
    is_numbered = sum(line.number is not None for _, line, _ in counted) >= 0.9 * len(counted) > 2
    if not is_numbered and above_lists < max(3, lists / 2, 0.7 * len(counted)):
        return
    if sum(steps) < 0.8 * len(steps):
        return
    for (number, line, start), fits in zip(counted, pairwise([False, *steps, False]), strict=True):
        # Beside a decimal number, or with no list below, one neighbour may fit by chance.
        is_weak = above_lists < 0.7 * len(counted) or line.text[start:][:1].isdigit()
        is_first, is_last = line is counted[0][1], line is counted[-1][1]
        if (fits[0] or is_first) and (fits[1] or is_last) if is_weak else any(fits):
            line.number, line.start = number, start


def read_next_numbers(lines: list[Line]) -> None:
    """Below the variants of question 12, a `13` that lacks its stop is the next one's number."""
    last, is_answered = None, False
    for line in lines:
        found = _LEADING_NUMBER.match(line.text) if line.is_plain and is_answered else None
        if found and last is not None and int(found[1]) == last + 1:
            line.number, line.start = last + 1, found.end()
        last = last if line.number is None else line.number
        is_answered = line.is_key or bool(line.letter)


def read_missing_numbers(lines: list[Line]) -> None:
    """Between questions 14 and 16, `15.25 km is…` begins with a number, and with no decimal."""
    numbered = [(n, line.number) for n, line in enumerate(lines) if line.number is not None]
    for (start, before), (end, after) in pairwise(numbered):
        label = f"{before + 1}."
        own = [x for x in lines[start + 1 : end] if x.text.startswith(label) and len(x.text) > 10]
        if after == before + 2 and len(own) == 1 and not own[0].is_key:
            own[0].number, own[0].start = before + 1, len(label)


def close_inner_gaps(lines: list[Line]) -> None:
    """Where a gap parts most questions from their unlabelled variants, it begins no question."""
    starts = [index for index, line in enumerate(lines) if line.after_gap or not index]
    blocks = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    pairs = [
        (above[-1], below[0])
        for above, below in pairwise(blocks)
        if below[1:] and (len(above) == 1 or above[-2].role is Role.EXPLANATION)
        if above[-1].is_plain or above[-1].is_opener
        if all(line.is_plain and not line.asks for line in below[:2])
    ]
    asked = sum(line.asks for line in lines)
    if sum(question.asks for question, _first in pairs) >= max(3, 0.7 * asked):
        for question, first in pairs:
            question.after_gap, first.after_gap = True, False


def read_bulleted_questions(lines: list[Line]) -> None:
    """In most blocks every line has the same bullet, and only the first one asks."""
    starts = [index for index, line in enumerate(lines) if line.after_gap or not index]
    blocks = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    lists = [x for x in blocks if x[2:] and {line.text[:2] for line in x} in _BULLETS]
    led = sum(first.asks and not any(line.asks for line in rest) for first, *rest in lists)
    for first, *_rest in lists if led >= max(3, len(lists) / 2) else ():
        first.cell, first.role = first.cell.part(1), Role.QUESTION


def read_numbered_headings(lines: list[Line]) -> None:
    """`Round 1`, `Part 2: Music` and the like count on, with several questions after each."""
    series: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for index, line in enumerate(lines):
        is_other = line.role or line.level is not None or line.is_fenced or line.letter is not None
        if not is_other and (found := _NUMBERED_HEADING.fullmatch(line.text)):
            series[found[1].casefold()].append((index, int(found[2])))
    asked = max(sum(line.asks for line in lines), sum(line.letter == 0 for line in lines))
    for word, places in series.items():
        counts_on = all(b > a + 4 and n == m + 1 for (a, m), (b, n) in pairwise(places))
        is_first = not any(line.asks and line.text[-1] == "?" for line in lines[: places[0][0]])
        if (
            counts_on
            and is_first
            and 1 < len(places) <= asked / 2.5
            and find_role(word) is not Role.QUESTION
        ):
            for index, _number in places:
                lines[index].number, lines[index].start, lines[index].level = None, 0, 0
