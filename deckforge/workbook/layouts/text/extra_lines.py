"""Finds the lines that are no part of their own: fillers, blanks to fill, tags and headings."""

import re
from collections import Counter, defaultdict
from itertools import pairwise, takewhile
from statistics import median

from deckforge.model.text import fold
from deckforge.workbook.headings import MARKERS, Role, read_heading
from deckforge.workbook.layouts.heap_words import load_heap_words, read_verdict
from deckforge.workbook.layouts.text.text_lines import NO_LINE, Line, blur_numbers, is_code

_BLANKS = re.compile(r"(?:[^\W\d_]{2,15}(?: [^\W\d_]{1,15})? ?: ?[_.…/ ]{5,}+\s*){1,4}")
_NAME = re.compile(r"[-=[@ ]*[^\W\d_][^?.!_]*")
_RULED = re.compile(r"[^\w?]*+([^\W\d_][^?=~]{1,60}?) ?([=~])\2{5,}")
_TAG = re.compile(r"#(?!endif|else)[^\W\d][\w-]{2,40}")
_ADDRESS = re.compile(r"(?:^|[-–:|] )(?:https?://|www\.)\S+$")
_LONGEST_NAME = 41
_MOST_ABOVE = 4  # lines of a title, above the first heading
_FEWEST_PAGES, _SHORTEST_PAGE = 4, 15  # lines
_SHORTEST_HEAD = 5  # characters
_MOST_ON_TOP = 12  # lines among which blanks to fill are sought


def remove_fillers(lines: list[Line], lists: int) -> tuple[list[Line], list[Line]]:
    """A few words that stand alone in most questions, and are not all that a question says."""
    count = lists or sum(line.role is Role.VARIANT for line in lines) / 4
    if count < max(3, sum(line.is_key for line in lines) / 2):  # most variants may be unlabelled
        return _remove_buttons(lines)
    if count * 3 < (numbered := sum(line.is_opener for line in lines)):
        count = numbered / 1.5  # or else `None of these` would be one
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


def _remove_buttons(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """A web page has `Show answer` above each key, and a form `Select one` above each list."""
    names = tuple(load_heap_words("buttons"))
    short = [n for n, x in enumerate(lines[:-1]) if x.is_plain and len(x.text) < _LONGEST_NAME]
    buttons = {n for n in short if lines[n + 1].is_key and fold(lines[n].text).startswith(names)}
    prompts = {n for n in short if n and _is_prompt(lines[n - 1], lines[n])}
    buttons |= prompts if len(prompts) > 1 else set()
    return [x for n, x in enumerate(lines) if n not in buttons], [lines[n] for n in sorted(buttons)]


def _is_prompt(above: Line, line: Line) -> bool:
    """Below a bare number or a key, it is all that the next question says."""
    may_be_question = above.is_key or above.is_number_alone
    return not may_be_question and fold(line.text) in load_heap_words("prompts")


def remove_page_heads(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Text copied from a PDF has the same line on every page, wherever a question is broken."""
    places: dict[str, list[int]] = defaultdict(list)
    for index, line in enumerate(lines):
        if line.is_plain and not (line.is_fenced or line.asks) and line.text[_SHORTEST_HEAD:]:
            places[blur_numbers(line.text)].append(index)
    usual = (x for x in places.values() if _are_pages_apart(x, lines) or _is_advert(x, lines))
    heads = {index for own in usual for index in own}
    for index in sorted(heads - {len(lines) - 1}):
        lines[index + 1].after_gap |= lines[index].after_gap
    return [x for n, x in enumerate(lines) if n not in heads], [lines[n] for n in sorted(heads)]


def _are_pages_apart(places: list[int], lines: list[Line]) -> bool:
    """An instruction or a variant that recurs keeps its place within the question."""
    if len(places) < _FEWEST_PAGES or is_code(lines[places[0]].text):
        return False
    steps = [b - a for a, b in pairwise(places)]
    usual = median(steps)
    are_even = sum(usual * 0.7 < step < usual * 1.4 for step in steps) >= 0.8 * len(steps)
    following = {(x.letter, x.is_key, x.is_opener) for n in places for x in lines[n + 1 : n + 2]}
    return are_even and usual >= _SHORTEST_PAGE and len(following) > 2


def _is_advert(places: list[int], lines: list[Line]) -> bool:
    """A site names itself again and again, however unevenly, and so does the line above that."""
    if len(places) < 2 * _FEWEST_PAGES or len({lines[index].text for index in places}) > 1:
        return False
    below = {line.text for index in places for line in lines[index + 1 : index + 2]}
    is_above_address = (
        len(below) == 1 and ": " not in "".join(below) and bool(_ADDRESS.search(below.pop()))
    )
    return is_above_address or bool(_ADDRESS.search(lines[places[0]].text))


def _find_few_words(line: Line) -> str:
    """The text of a line that may be a filler, with any number as 0."""
    text = line.text[line.start :]
    if line.letter is not None or line.role or line.is_fenced or len(text) > 50 or "?" in text:
        return ""
    is_words = text.count(" ") < 5 and not text[:1].islower() and sum(map(str.isalpha, text)) > 2
    return blur_numbers(text) if is_words and not is_code(text) else ""


def _is_whole_question(above: Line, line: Line, following: Line) -> bool:
    """`Pick the odd one` may be all that stands above the variants, or above some code."""
    if following.is_fenced or (line.is_opener and line.asks):
        return True
    if following.may_begin_list:
        is_begun = above.is_opener and bool(above.body.cell.text)
        return not (is_begun or (above.is_plain and not line.after_gap))
    return line.asks or is_code(following.text)


def remove_blanks_to_fill(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """`Name: ______  Date: ______`, at the top of a test."""
    top = takewhile(lambda line: line.is_plain and "?" not in line.text, lines[:_MOST_ON_TOP])
    blanks = [
        index
        for index, (line, below) in enumerate(zip(top, lines[1:], strict=False))
        if _BLANKS.fullmatch(line.text) and below.letter is None and not below.role
    ]
    for index in blanks:
        lines[index + 1].after_gap = True
    return [x for n, x in enumerate(lines) if n not in blanks], [lines[n] for n in blanks]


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


def read_ruled_headings(lines: list[Line]) -> None:
    """`Music ==========`: a rule on its line sets a name apart."""
    for line in lines:
        if line.is_plain and not line.is_fenced and (found := _RULED.fullmatch(line.text[:300])):
            line.cell, line.level = line.cell.part(*found.span(1)), 0


def read_tagged_headings(lines: list[Line]) -> None:
    """`#music`, now and then, above a question that its variants follow."""
    rows = zip(lines, lines[1:], lines[2:], strict=False)
    tagged = [a for a, b, c in rows if _TAG.fullmatch(a.text) and b.is_plain and c.letter == 0]
    for line in tagged if 3 < len(tagged) * 3 < sum(x.letter == 0 for x in lines) else ():
        if line.is_plain and not line.is_fenced:
            line.cell, line.level = line.cell.part(1), 0


def read_headings(lines: list[Line]) -> list[Line]:
    """Names of one look just above a question, now and then. A sign above each is only a rule."""
    padded = [NO_LINE, *lines, NO_LINE, NO_LINE, NO_LINE]
    looks: dict[tuple[bool, str], list[int]] = defaultdict(list)
    for index, line in enumerate(lines):
        above, _, *below = padded[index : index + 5]
        question, following = below[1:] if below[0].role is Role.DIFFICULTY else below[:2]
        is_signed = line.text.endswith(":") or line.text[0] in "-=[@"
        # A bare name may be the last variant of the question above it.
        is_apart = is_signed or line.after_gap or not above.is_plain or index < _MOST_ABOVE
        is_question = question.is_plain and ("?" in question.text or following.may_begin_list)
        if is_apart and is_question and is_name(line, question):
            looks[line.cell.is_bold(), line.text[-1] * is_signed].append(index)
    found = max(looks.values(), key=len, default=[])
    names = {lines[index].text for index in found}
    lists = sum(below.may_begin_list > line.may_begin_list for line, below in pairwise(lines))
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
