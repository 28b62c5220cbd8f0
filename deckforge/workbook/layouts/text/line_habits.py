"""Tells what the lines of running text are from what the whole file does again and again."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, groupby, pairwise, takewhile

from deckforge.model.text import fold
from deckforge.workbook.grid import Cell, Sheet, join_cells
from deckforge.workbook.headings import MARKERS, Role, read_heading
from deckforge.workbook.layouts.heap_words import load_heap_words, names_group, read_verdict
from deckforge.workbook.layouts.labels import find_variants_start, read_label
from deckforge.workbook.layouts.text.fields import join_fields
from deckforge.workbook.layouts.text.html_breaks import remove_html_breaks
from deckforge.workbook.layouts.text.line_labels import (
    respell_keys,
    respell_labels,
    respell_numbers,
)
from deckforge.workbook.layouts.text.markdown import remove_markdown
from deckforge.workbook.layouts.text.text_lines import (
    NO_LINE,
    REMARK,
    SIGN,
    Line,
    classify,
    find_role,
    is_code,
    split_lines,
)

_INITIAL = re.compile(r"([^\W\d])\d{0,6} ?[:.)：]\s*")
_WORD = re.compile(r"[^\W\d]{1,20} ?[:：]")
_LEADING_SIGN = re.compile(r"(<\w{3,20}>|[-+=~#@$%&!?*^>]{1,2}:?)\s*\S")
_BULLET = re.compile(r"[-–•·◦▪○●*]\s+|[-–•]")
_PLUS_OR_MINUS = re.compile(r"[-+]\D")
_KEY = re.compile("[a-hA-H0-8]")
_CLOSED_KEY = re.compile(r"\(?[a-hA-H]\)")
_COUNTER = re.compile(
    r"(\W{0,3}(?:[^\W\d]{1,12}\W{1,3}){0,2}[^\W\d]{0,6})(?:\d{1,3}\.)?(\d{1,4})"
    r"(题\W?|[-.,:)\]>#]{0,2}(?:\s+|$))"
)
_BARE_NUMBER = re.compile(r"(\d{1,3})(?: +(?=[^\W\d])| *(?=[¿¡]|[^\W\d]{3}))")
_ANY_KEY = re.compile(r"(.{0,40}?)(?<![^\W\d])(?=\(?[^\W\d](?:\W{0,2}$|[.)]\s|\s[-–]\s))")
_NUMBERS = re.compile(r"\d+")
_SHORTEST_WRAPPED = 40  # characters of a line that a capital goes on from
_NAME = re.compile(r"[^\W\d][^?:.]{1,40}:")
_PERIODS = range(2, 13)
_MOST_WRAPPED = 12  # lines of one variant


def read_lines(sheet: Sheet) -> tuple[list[Line], list[Line]]:
    """The lines that count, and those that only recur with every question: `View answer`."""
    lines = remove_markdown(remove_html_breaks(split_lines(sheet)))
    respell_labels(lines)
    respell_numbers(lines)
    typed = [line for line in lines if not line.is_fenced]
    for line in typed:
        classify(line)
    lines, asides = join_fields(lines)
    typed = [line for line in lines if not line.is_fenced]
    _read_leading_signs(typed)
    _read_named_variants(typed)
    _forget_equations(typed)
    _read_initials(typed)
    _forget_names(typed)
    _read_leading_words(typed)
    _read_unknown_words(typed)
    _read_bullets(typed)
    if ends := _find_list_ends(typed):
        _read_keys(typed, ends)
        respell_keys(typed)
        _read_statements(typed)
    for above, line in pairwise(typed):
        if line.is_spoiler and not (line.role or above.is_key):
            line.role, line.letter, line.number, line.start = Role.CORRECT, None, None, 0
    _read_counters(typed, len(ends))
    _read_bare_numbers(typed, len(ends))
    lines, fillers = _remove_fillers(lines, len(ends))
    lines, tags = _remove_tags(_join_wrapped_variants(lines))
    lines = _read_headings(lines)
    _find_period(lines)
    return lines, asides + fillers + tags


def _read_named_variants(lines: list[Line]) -> None:
    """`Option B: Lima` becomes `b) Lima`, so that a lost line cannot shift the key."""
    named = [line for line in lines if line.role is Role.VARIANT and line.body.cell.text]
    letters = {
        id(line): read_heading(line.text[: line.start].rstrip(":：=-– \t")).letter for line in named
    }
    if any((letters.get(id(a)), letters.get(id(b))) == (0, 1) for a, b in pairwise(lines)):
        for line in named:
            if (letter := letters[id(line)]) is not None:
                label = Cell(f"{MARKERS[letter]})")
                line.cell = join_cells([label, line.body.cell])
                line.role, line.letter, line.start = None, letter, 0


def _forget_equations(lines: list[Line]) -> None:
    """`answer = 5` is code, unless most questions have such a line. `Ans=b)` is a key."""
    equations = [n for n, line in enumerate(lines) if line.role and "=" in line.text[: line.start]]
    if len(equations) * 2 < sum(line.asks for line in lines):
        for index in equations:
            line, is_below_list = lines[index], index and lines[index - 1].letter
            if not (is_below_list and line.is_key and _CLOSED_KEY.fullmatch(line.body.cell.text)):
                line.role, line.start = None, 0


def _read_initials(lines: list[Line]) -> None:
    """`Q:`, `A:` and `C:` look like variants, but no variant stands without its neighbour."""
    found = [_INITIAL.match(line.text) for line in lines]
    initials = [fold(each[1]) if each else "" for each in found]
    pairs = Counter(pairwise(filter(None, initials)))
    # `J. K. Rowling wrote what?` above an `A.` is no habit.
    lists = sum(line.letter == 1 for line in lines)
    least = lists and max(1, lists / 10)
    usual = (pair for pair, count in pairs.most_common() if count > least)
    known = [pair for pair in usual if " ".join(pair) in load_heap_words("initials")]
    if not known and not {"q", "r"} & {*initials}:
        return
    question, answer = (known or [("q", "a" if "q" in initials else "r")])[0]
    roles = {"c": Role.CATEGORY} if known or "q" in initials else {}
    roles |= {answer: Role.CORRECT, question: Role.QUESTION}
    previous, lettered = NO_LINE, NO_LINE
    for index, (line, initial, label) in enumerate(zip(lines, initials, found, strict=True)):
        letter = line.letter
        below = (each for each in lines[index + 1 : index + 4] if not each.is_plain)
        is_variant = letter is not None and (
            lettered.letter == letter - 1
            or (letter == 0 and next(below, NO_LINE).letter == 1)
            or (letter == 0 and find_variants_start(f"\n{line.text}"))
        )
        if label and initial in roles and not is_variant:
            is_answer = question == answer == initial and previous.role is Role.QUESTION
            line.role = Role.CORRECT if is_answer else roles[initial]
            line.letter, line.start = None, label.end()
        previous, lettered = line, lettered if line.is_plain else line


def _forget_names(lines: list[Line]) -> None:
    """Between a key and the next a), `A. Lincoln was what?` is no variant."""
    for above, line, below in zip([NO_LINE, *lines], lines, lines[1:], strict=False):
        is_first = above is NO_LINE or above.is_key or line.after_gap
        if is_first and line.asks and below.letter == 0 and line.text[1:2] == ".":
            line.letter = None


def _read_leading_words(lines: list[Line]) -> None:
    """`Question Who?` and `Answer Bo` need no colon where they come again and again."""
    plain = [line for line in lines if not (line.role or line.start) and line.letter is None]
    counts = Counter(line.text.partition(" ")[0] for line in plain if " " in line.text)
    usual = (word for word, count in counts.items() if count >= max(2, len(lines) / 8))
    roles = {word: find_role(word) for word in usual}
    for line in plain if any(roles.values()) else ():
        word = line.text.partition(" ")[0]
        if roles.get(word) in (Role.QUESTION, Role.ANSWER, Role.CORRECT):
            line.role, line.start = roles[word], len(word)


def _read_unknown_words(lines: list[Line]) -> None:
    """One word and a colon before nearly all that asks, and another on the line below it."""
    words = [found[0] if (found := _WORD.match(x.text)) and x.is_plain else "" for x in lines]
    asked = Counter(word for word, line in zip(words, lines, strict=True) if "?" in line.text)
    question, count = asked.most_common(1)[0] if asked else ("", 0)
    if not question or count < max(3, 0.8 * asked.total()):
        return
    below = Counter(second for first, second in pairwise(words) if first == question)
    answer, times = below.most_common(1)[0]
    roles = {answer: Role.CORRECT} if answer and words.count(answer) <= times * 1.2 >= count else {}
    roles[question] = Role.QUESTION
    for word, line in zip(words, lines, strict=True):
        if word in roles:
            line.role, line.start = roles[word], len(word)


def _read_leading_signs(lines: list[Line]) -> None:
    """A program's own signs before its lines: `?Who`, `=Ann`, `+Bo`, or `<question>`, `<variant>`.

    The commonest is that of the wrong variants, and is taken off. The right one keeps its own.
    """
    signs = [
        found[1]
        if (found := _LEADING_SIGN.match(x.text)) and x.letter is None and not x.is_key
        else ""
        for x in lines
    ]
    usual = [
        sign for sign, n in Counter(signs).most_common(4) if sign and n >= max(3, len(lines) / 12)
    ]
    if len(usual) < 2 or sum(sign in usual for sign in signs) < 0.6 * len(lines):
        return
    wrong, *others = usual
    asking = Counter(sign for sign, x in zip(signs, lines, strict=True) if x.asks or x.after_gap)
    question = next((sign for sign in others if asking[sign] * 2 > signs.count(sign)), None)
    is_repeat = any(
        line.text[1:] in [above.text[1:] for above in lines[max(n - 8, 0) : n]]
        for n, line in enumerate(lines[:8])
    )
    if is_repeat or {"-", "~"} & {*others} - {question}:
        return
    for line, sign in zip(lines, signs, strict=True):
        if sign not in usual:
            continue
        end = len(line.text.removesuffix(sign[::-1])) if len(sign) == 2 else None  # `%$ Bo $%`
        line.cell = line.cell.part(len(sign) if sign in (wrong, question) else 0, end)
        line.role, line.number, line.start = Role.VARIANT, None, 0
        if sign == question:
            line.role, line.after_gap = None, True
            classify(line)
            line.role = None if line.number is not None else Role.QUESTION
        elif others == [question]:
            line.role = None  # nothing marks, so the first may be offered as the right one


def _read_bullets(lines: list[Line]) -> None:
    """A bullet is on every item of its list. On some of them, a star or a dash is a mark."""
    signed = [line for line in lines if line.letter is None and _PLUS_OR_MINUS.match(line.text)]
    if len(signed) * 2 > len(lines) and len({line.text[0] for line in signed}) > 1:
        for line in signed:
            line.role, line.start = Role.VARIANT, 0

    lettered = [line for line in lines if line.letter is not None]
    dashed = [line for line in lettered if line.text.startswith("- ")]
    for line in dashed if len(dashed) > 0.9 * len(lettered) else ():
        line.cell = line.cell.part(2)

    def is_item(line: Line) -> bool:
        return not line.role and bool(SIGN.match(line.text) or _BULLET.match(line.text))

    for items in (list(run) for is_listed, run in groupby(lines, is_item) if is_listed):
        *others, last = items
        if last.text[0] == "*" and f"- {last.text[1:].strip()}" in [line.text for line in others]:
            last.role, last.start, items = Role.CORRECT, 1, others  # the right one, once more
        bullets = [_BULLET.match(line.text) for line in items]
        is_list = len(items) > 1 and len({line.text[0] for line in items}) == 1 and all(bullets)
        has_minus = all(re.match(r"[-–]\d.{0,12}$", line.text) for line in items)
        if is_list and not has_minus:
            are_asked = sum(line.asks for line in items) * 2 > len(items)
            for line, bullet in zip(items, filter(None, bullets), strict=True):
                line.cell = line.cell.part(bullet.end())
                is_box = line.text.startswith(("[ ]", "[x]", "[X]"))
                is_variant = line.letter is None and (is_box or not are_asked)
                line.role = Role.VARIANT if is_variant else None


def _find_list_ends(lines: list[Line]) -> list[int]:
    """The index of each question's last line of lettered variants."""
    ends = []
    for index, line in enumerate(lines):
        if line.letter:
            above = lines[index - 1].letter if index else None
            below = lines[index + 1].letter if index + 1 < len(lines) else None
            if (below or 0) <= line.letter and (above is None or above < line.letter):
                ends.append(index)
        elif len(line.text) < 2000 and find_variants_start(f"\n{line.text}"):
            ends.append(index)
    return ends


def _read_keys(lines: list[Line], ends: list[int]) -> None:
    """Whatever words stand before a letter below most lists, in any language, name the key."""
    if sum(line.is_key for line in lines) * 2 > len(ends):
        return
    habits: dict[str, list[tuple[Line, int]]] = defaultdict(list)
    for end in ends:
        for line, start in _find_named_variants(lines, end):
            habits[fold(line.text[:start])].append((line, start))
    usual = [
        keys
        for words, keys in habits.items()
        if len(keys) >= max(3, 0.6 * len(ends)) and len({x.text[at:] for x, at in keys}) > 1
        if not names_group(words)
    ]
    for line, start in usual[0] if len(usual) == 1 else ():
        line.role, line.letter, line.start = Role.CORRECT, None, start


def _find_named_variants(lines: list[Line], end: int) -> Iterator[tuple[Line, int]]:
    """The lines just below a list that end in a variant's letter or text, with where that is."""
    above = (line.text for line in lines[max(end - 7, 0) : end + 1])
    texts = {text[label.end :].strip() for text in above if (label := read_label(text))}
    for line, following in pairwise([*lines[end + 1 : end + 5], NO_LINE][:4]):
        if line.is_opener or following.letter == 0 or (line.letter == 0 and following.letter == 1):
            return
        if line.role or (line.asks and line.letter is None):
            continue
        if (found := _ANY_KEY.match(line.text)) or (
            (found := REMARK.match(line.text)) and line.text[found.end() :] in texts
        ):
            yield line, found.end()


def _read_statements(lines: list[Line]) -> None:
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


def _read_counters(lines: list[Line], lists: int) -> None:
    """Whatever stands around a number that counts the questions, as in `Task 7` or `[7]`."""
    count = lists or sum(line.is_key for line in lines) or sum(line.asks for line in lines)
    if not count:
        return
    habits: dict[tuple[str, str], list[tuple[Line, re.Match[str]]]] = defaultdict(list)
    for line, following in pairwise(lines):
        found = None if line.start or line.letter is not None else _COUNTER.match(line.text)
        if found and not (line.text.isdecimal() and following.text.isdecimal()):
            habits[found[1].strip().casefold(), found[3].strip()].append((line, found))
    for counted in habits.values():
        if counted[0][0].role:
            continue
        steps = sum(int(b[2]) == int(a[2]) + 1 for (_, a), (_, b) in pairwise(counted))
        if len(counted) >= max(3, 0.6 * count) and steps >= 0.8 * (len(counted) - 1):
            for line, found in counted:
                line.number, line.start = int(found[2]), found.end()
            return


def _read_bare_numbers(lines: list[Line], lists: int) -> None:
    """`1 Who…` and `2What…` need no stop where they count on, among others that may have one."""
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
    steps = [b[0] == a[0] + 1 for a, b in pairwise(counted)]
    if above_lists < max(3, lists / 2, 0.7 * len(counted)) or sum(steps) < 0.8 * len(steps):
        return
    for (number, line, start), fits in zip(counted, pairwise([False, *steps, False]), strict=True):
        if any(fits):
            line.number, line.start = number, start


def _remove_fillers(lines: list[Line], lists: int) -> tuple[list[Line], list[Line]]:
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
    if following.letter == 0 or following.role is Role.VARIANT:
        is_begun = above.is_opener and bool(above.body.cell.text)
        return not (is_begun or (above.is_plain and not line.after_gap))
    return line.asks or is_code(following.text)


def _remove_tags(lines: list[Line]) -> tuple[list[Line], list[Line]]:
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


def _read_headings(lines: list[Line]) -> list[Line]:
    """`History:` just above a question, now and then. A sign above each is only a rule."""
    found = [
        index
        for index, (line, below) in enumerate(pairwise(lines))
        if line.is_plain and _NAME.fullmatch(line.text) and "?" in below.text and below.is_plain
    ]
    names = {lines[index].text for index in found}
    asked = sum("?" in line.text for line in lines)
    if not 2 < len(names) == len(found) <= asked / 3 or found[0] > 2:
        return lines
    for index in found:
        lines[index].level = 0
    signs = {lines[index - 1].text for index in found[1:]}
    is_rule = len(signs) == 1 and not any(map(str.isalnum, signs.pop()))
    rules = {index - 1 for index in found[1:]} if is_rule else set()
    return [line for index, line in enumerate(lines) if index not in rules]


def _join_wrapped_variants(lines: list[Line]) -> list[Line]:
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


def _find_period(lines: list[Line]) -> None:
    """Where nothing else parts the questions, blocks of one length may."""
    if any(line.after_gap or line.role or line.letter is not None for line in lines[3:]):
        return
    asked = sum("?" in line.text for line in lines)
    # A title or the count of questions may stand above the blocks, and one line below them.
    cuts = [
        (first, period)
        for period in _PERIODS
        for first in range(3)
        if (len(lines) - first) % period < 2 and len(lines) - first >= 3 * period
        if min(len(line.text) for line in lines[first:-1:period]) > 5
    ]

    def count_asking(first: int, period: int) -> int:
        return sum("?" in line.text for line in lines[first::period])

    def ends_in_keys(first: int, period: int) -> bool:
        blocks = (lines[n : n + period] for n in range(first, len(lines) - period + 1, period))
        return period > 3 and all(
            _KEY.fullmatch(last.text) or last.text in [line.text for line in others]
            for _question, *others, last in blocks
        )

    least = max(3, 0.97 * asked)
    asking = (
        cut for cut in cuts[::-1] if count_asking(*cut) >= max(least, len(lines) / cut[1] / 3)
    )
    keyed = (cut for cut in cuts if count_asking(*cut) * 2 >= asked and ends_in_keys(*cut))
    if found := next(chain(asking, keyed), None):
        for index, line in enumerate(lines):
            line.after_gap = index >= found[0] and (index - found[0]) % found[1] == 0
