"""Tells questions, variants and keys by the signs and words that a file repeats before them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile

from deckforge.model.text import fold
from deckforge.workbook.grid import Cell, join_cells
from deckforge.workbook.headings import MARKERS, Role, read_heading
from deckforge.workbook.layouts.heap_words import load_heap_words, names_group
from deckforge.workbook.layouts.labels import find_variants_start, read_label, split_variants
from deckforge.workbook.layouts.text.text_lines import (
    NO_LINE,
    REMARK,
    SIGN,
    Line,
    classify,
    find_role,
)

_NUMBERED_WORD = re.compile(r"([^\W\d]{3,20}) ?#?(\d{1,4})(?: ?[-–:.)：]\s*|$)")
_INITIAL = re.compile(r"([^\W\d])(?:\d{0,6} ?[:.)：](?!\\\w)|\d{1,3}(?= ))\s*")
_BARE_INITIAL = re.compile(r"#?([^\W\d])\s+(?=\S)")
_KIND = re.compile(r" \w{1,4}: ")
_TWO_LETTERS = re.compile(
    r"(?P<own>[^:：]{2,20})[:：] *[A-H]+\b.*?[\s;|](?P<right>[^\W\d]{2,12}(?: [^\W\d]{2,12})?)"
    r" ?[:：] *(?=[A-H]+\b)"
)
_INITIALS = re.compile(r"[A-Z]\. ?[A-Z]\.")
_NAME = re.compile(r"(?:[-*+•] ?)?(?:\*\*)?[A-H]\. (?:[A-Z]\.|[A-Z][a-z])")
_FARTHEST = 6  # lines from one label to the next
_WORD = re.compile(r"[^\W\d]{1,20} ?[:：]")
_LEADING_SIGN = re.compile(r"(?!#\d+ )(<\w{3,20}>|[-+=~#@$%&!?*^>]{1,2}:?)\s*\S")
_BULLET = re.compile(r"[-–•·◦▪○●*]\s+|[-–•]")
_PLUS_OR_MINUS = re.compile(r"[-+]\D")
_ARROW = re.compile(r"^(?:[-=]{1,2}>|[→⇒➡👉])\ufe0f?\s*(?=\S)")
_LETTER = re.compile(r"\(?[a-hA-H][.)]?")
_CLOSED_KEY = re.compile(r"\(?[a-hA-H]\)")
_ANY_KEY = re.compile(r"(.{0,40}?)(?<![^\W\d])(?=\(?[^\W\d](?:\W{0,2}$|[.)]\s|\s[-–]\s))")


def read_leading_signs(lines: list[Line]) -> None:
    """A program's own signs before its lines: `?Who`, `=Ann`, `+Bo`, or `<question>`, `<variant>`.

    The commonest is that of the wrong variants, and is taken off. The right one keeps its own.
    """
    signs = [
        found[1].replace("*+", "*")  # a bullet, and the mark after it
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
    named = [sign for sign in usual if sign[0] == "<" and find_role(sign[1:-1]) is Role.QUESTION]
    question = next(iter(named or [s for s in others if asking[s] * 2 > signs.count(s)]), None)
    is_repeat = any(
        line.text[1:] in [x.text[1:] for x in lines[:n] if x.text[0] != line.text[0]]
        for n, line in enumerate(lines[:8])
    )
    if is_repeat or {"-", "~"} & {*others} - {question}:
        return
    for line, sign in zip(lines, signs, strict=True):
        if sign not in usual:
            continue
        end = len(line.text.removesuffix(sign[::-1])) if len(sign) == 2 else None  # `%$ Bo $%`
        line.cell = line.cell.part(len(sign) if sign in (wrong, question) else 0, end)
        if sign == "+" and sign not in (wrong, question):  # then it is no number's own, in `+3`
            line.cell = join_cells([Cell(sign), line.cell.part(1)])
        line.role, line.number, line.start = Role.VARIANT, None, 0
        if sign == question:
            line.role, line.after_gap = None, True
            classify(line)
            line.role = None if line.number is not None else Role.QUESTION
        elif others == [question]:
            line.role = None


def read_named_variants(lines: list[Line]) -> None:
    """`Option B: Lima` becomes `b) Lima`, so that a lost line cannot shift the key."""
    _read_numbered_keys(lines)
    named = [line for line in lines if line.role is Role.VARIANT and line.body.cell.text]
    named = [line for line in named if line.text.count("\t") < 4]  # a version's row of keys
    letters = {
        id(line): read_heading(line.text[: line.start].rstrip(":：=-– \t")).letter for line in named
    }
    if any((letters.get(id(a)), letters.get(id(b))) == (0, 1) for a, b in pairwise(lines)):
        for line in named:
            if (letter := letters[id(line)]) is not None:
                label = Cell(f"{MARKERS[letter]})")
                line.cell = join_cells([label, line.body.cell])
                line.role, line.letter, line.start = None, letter, 0


def _read_numbered_keys(lines: list[Line]) -> None:
    """`Answer 2:` is no second variant where its number goes on counting with the questions."""
    found: list[tuple[Line, re.Match[str], int | None]] = []
    number = None
    for line in lines:
        word = _NUMBERED_WORD.match(line.text)
        if word and find_role(word[1]) in (Role.ANSWER, Role.CORRECT):
            found.append((line, word, number))
        elif line.number is not None:
            number = line.number
    steps = sum(int(b[1][2]) == int(a[1][2]) + 1 for a, b in pairwise(found))
    if steps < max(5, 0.9 * (len(found) - 1)):
        return
    are_below_own = sum(int(word[2]) == number for _line, word, number in found) * 2 > len(found)
    for line, word, _number in found:
        line.level, line.start = None, word.end()
        line.role, line.number = (Role.CORRECT, None) if are_below_own else (None, int(word[2]))


def read_marked_tests(lines: list[Line]) -> None:
    """A test that was handed back has `My answer: d  Correct answer: c` on one line."""
    for line in (line for line in lines if line.is_plain and len(line.text) < 500):
        found = _TWO_LETTERS.match(line.text)
        is_own = found and fold(found["own"]) in load_heap_words("not_a_mark")
        if found and is_own and find_role(found["right"]) is Role.CORRECT:
            line.role, line.start = Role.CORRECT, found.end()


def forget_equations(lines: list[Line]) -> None:
    """`answer = 5` is code, unless most questions have such a line. `Ans=b)` is a key."""
    equations = [n for n, line in enumerate(lines) if line.role and "=" in line.text[: line.start]]
    if len(equations) * 2 < sum(line.asks for line in lines):
        for index in equations:
            line, is_below_list = lines[index], index and lines[index - 1].letter
            if not (is_below_list and line.is_key and _CLOSED_KEY.fullmatch(line.body.cell.text)):
                line.role, line.start = None, 0


def forget_categories(lines: list[Line]) -> None:
    """A trivia bot has the question on the same line: `Category: Myths: Who was Odin's son`."""
    if sum(line.is_key or line.may_begin_list for line in lines) * 20 > len(lines):
        return  # the line below is the question
    named = [(line, below) for line, below in pairwise(lines) if line.role is Role.CATEGORY]
    answered = sum(
        line.body.cell.text.count(" ") > 5 > below.text.count(" ") and not below.asks
        for line, below in named
    )
    for line, _below in named if answered >= max(3, 0.7 * len(named)) else ():
        line.cell, line.role, line.start = line.body.cell, None, 0


def read_initials(lines: list[Line]) -> None:
    """`Q:`, `A:` and `C:` look like variants, but no variant stands without its neighbour."""
    found = [_INITIAL.match(line.text) for line in lines]
    initials = [fold(each[1]) if each else "" for each in found]
    # `J. K. Rowling wrote what?` above an `A.` is no habit.
    labels = [each for each, x in zip(initials, lines, strict=True) if not _INITIALS.match(x.text)]
    pairs = Counter(pairwise(filter(None, labels)))
    lists = sum(line.letter == 1 for line in lines)
    least = lists and max(1, lists / 10)
    usual = (pair for pair, count in pairs.most_common() if count > least)
    known = [pair for pair in usual if " ".join(pair) in load_heap_words("initials")]
    if not known and not {"q", "r"} & {*labels}:
        return
    question, answer = (known or [("q", "a" if "q" in labels else "r")])[0]
    roles = {"c": Role.CATEGORY} if known or "q" in labels else {}
    roles |= {answer: Role.CORRECT, question: Role.QUESTION}
    # Where few have a number after their `Q.`, it begins their text.
    numbers = [x.number for x, its in zip(lines, initials, strict=True) if its == question]
    are_numbered = numbers.count(None) * 2 < len(numbers)
    previous, lettered = NO_LINE, NO_LINE
    for index, (line, initial, label) in enumerate(zip(lines, initials, found, strict=True)):
        letter = line.letter
        below = (each for each in lines[index + 1 : index + 4] if not each.is_plain)
        is_variant = letter is not None and (
            (lettered.letter is not None and lettered.letter < letter)
            or (letter == 0 and next(below, NO_LINE).letter == 1)
            or (letter == 0 and find_variants_start(f"\n{line.text}"))
        )
        # A category has a colon, and `a) Ann` below a list repeats its right variant.
        is_repeat = letter == 0 and lettered.letter and lettered.text[1] == line.text[1]
        is_variant = is_variant or ((initial == "c" or is_repeat) and line.text[1] in ".)")
        if label and initial in roles and not is_variant:
            is_answer = question == answer == initial and previous.role is Role.QUESTION
            line.role = Role.CORRECT if is_answer else roles[initial]
            after_number = line.start if line.number and are_numbered else 0
            line.letter, line.start = None, max(label.end(), after_number)
        previous, lettered = line, lettered if line.is_plain else line


def forget_names(lines: list[Line]) -> None:
    """`H. G. Wells` and `A. Lincoln was what?` have no labels, since those come in series."""
    lettered = [index for index, line in enumerate(lines) if line.letter is not None]
    doubtful = {index for index in lettered if _NAME.match(lines[index].text)}
    firsts = sum(lines[index].letter == 0 for index in doubtful)
    is_habit = firsts >= max(2, sum(line.asks or line.is_opener for line in lines) / 4)
    series = {
        index
        for pair in pairwise(lettered)
        for index in pair
        if lines[pair[1]].letter == (lines[pair[0]].letter or 0) + 1
        and pair[1] - pair[0] <= _FARTHEST
    }
    has_lists = len(series) > len(doubtful & series)
    for index in doubtful:
        line, above = lines[index], lines[index - 1] if index else NO_LINE
        below = next((x for x in lines[index + 1 : index + 4] if x.letter is not None), NO_LINE)
        following = re.compile(rf"\s{chr(ord('A') + (line.letter or 0) + 1)}\. ")
        if following.search(line.text, len("A. Bo")) and not line.asks:
            continue  # the series goes on within the line
        is_listed = index in series or (above.letter is not None and not line.after_gap)
        leads = below.letter == 0 or find_variants_start(line.text)
        is_question = line.asks and leads and not (index in series and above.letter is not None)
        is_label = is_habit or (is_listed and has_lists) or len(series) > len(lines) / 3
        if is_question or not is_label:
            line.letter = None


def read_leading_words(lines: list[Line]) -> None:
    """`Question Who?` and `Answer Bo` need no colon where they come again and again."""
    plain = [line for line in lines if not (line.role or line.start) and line.letter is None]
    counts = Counter(line.text.partition(" ")[0] for line in plain if " " in line.text)
    for word in (word for word, count in counts.items() if count >= max(2, len(lines) / 8)):
        if (role := find_role(word)) not in (Role.QUESTION, Role.ANSWER, Role.CORRECT):
            continue
        own = [line for line in plain if line.text.partition(" ")[0] == word]
        kinds = [_KIND.match(line.text, len(word)) for line in own]  # `Question mc: Who?`
        for line, kind in zip(own, kinds, strict=True):
            line.role, line.start = role, kind.end() if kind and all(kinds) else len(word)


def read_bare_initials(lines: list[Line]) -> None:
    """`Q Who?` above `A Bo`, where nearly every line is one or the other."""
    found = [_BARE_INITIAL.match(line.text) if line.is_plain else None for line in lines]
    initials = [fold(each[1]) if each else "" for each in found]
    for pair, count in Counter(pairwise(initials)).most_common(2):
        is_known = " ".join(pair) in load_heap_words("initials") and pair[0] != pair[1]
        is_usual = count >= max(3, 0.9 * max(map(initials.count, pair)), len(lines) / 4)
        if is_known and is_usual and initials.count("b") * 2 < count:  # or else A is a variant
            roles = dict(zip(pair, (Role.QUESTION, Role.CORRECT), strict=True))
            for line, initial, label in zip(lines, initials, found, strict=True):
                if label and initial in roles:
                    line.role, line.start = roles[initial], label.end()


def read_unknown_words(lines: list[Line]) -> None:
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


def read_bullets(lines: list[Line]) -> None:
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

    lists = [list(run) for is_listed, run in groupby(lines, is_item) if is_listed]
    # `*.txt` and `*p` have stars of their own, but not in list after list.
    starred = [x for x in lists if len(x) > 2 and all(line.text[0] == "*" for line in x)]
    is_starred = len(starred) >= max(4, len(lists) / 2)
    for line in (line for items in starred for line in items) if is_starred else ():
        line.cell = join_cells([Cell("*"), line.cell.part(1)])
    is_rare = len(lists) * 5 < sum(line.asks for line in lines)
    for items in lists:
        *others, last = items
        if last.text[0] == "*" and f"- {last.text[1:].strip()}" in [line.text for line in others]:
            last.role, last.start, items = Role.CORRECT, 1, others  # the right one, once more
        bullets = [_BULLET.match(line.text) for line in items]
        is_list = len(items) > 1 or items[0].text.startswith(("- [ ] ", "- [x] "))
        is_list &= len({line.text[0] for line in items}) == 1 and all(bullets)
        has_minus = all(re.match(r"[-–]\d.{0,12}$", line.text) for line in items)
        # `-OH`, `-COOH`: with no space, a dash is a bullet only where most lists have one.
        has_minus |= is_rare and all(re.match(r"-[A-Z]{2}", line.text) for line in items)
        if is_list and not has_minus:
            are_asked = sum(line.asks for line in items) * 2 > len(items)
            for line, bullet in zip(items, filter(None, bullets), strict=True):
                line.cell = line.cell.part(bullet.end() if line.text[bullet.end() :] else 0)
                is_box = line.text.startswith(("[ ]", "[x]", "[X]"))
                is_variant = line.letter is None and (is_box or not are_asked)
                line.role = Role.VARIANT if is_variant else None


def forget_headings(lines: list[Line]) -> None:
    """A heading's style often runs on into the variants below it."""
    for above, line, below in zip([NO_LINE, *lines], lines, [*lines[1:], NO_LINE], strict=False):
        letter = line.letter
        is_lettered = letter is not None and (
            above.letter == letter - 1 or below.letter == letter + 1
        )
        if is_lettered or (line.role is Role.VARIANT and not line.start):
            line.level = None


def find_list_ends(lines: list[Line]) -> list[int]:
    """The index of each question's last line of lettered variants."""
    ends: list[int] = []
    for index, line in enumerate(lines):
        above = lines[index - 1].letter if index else None
        below = lines[index + 1].letter if index + 1 < len(lines) else None
        if line.letter:
            if (below or 0) <= line.letter and (above is None or above < line.letter):
                ends.append(index)
        elif len(line.text) < 2000 and find_variants_start(f"\n{line.text}"):
            goes_on = below and read_label(line.text) and not _holds_label(line, below)
            ends += [] if goes_on else [index]
    return ends


def _holds_label(line: Line, letter: int) -> bool:
    labels = (read_label(part.text) for part in split_variants(line.cell))
    return any(label and label.letter == letter for label in labels)


def read_keys(lines: list[Line], ends: list[int]) -> None:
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
    if len(usual) != 1:
        return
    words = usual[0][0][0].text[: usual[0][0][1]]
    # Words that name a letter name an open question's answer too.
    others = (x for x in lines if ":" in words and x.is_plain and x.text.startswith(words))
    for line, start in [*usual[0], *((line, len(words)) for line in others)]:
        line.role, line.letter, line.start = Role.CORRECT, None, start


def _find_named_variants(lines: list[Line], end: int) -> Iterator[tuple[Line, int]]:
    """The lines just below a list that end in a variant's letter or text, with where that is."""
    above = lines[max(end - 7, 0) : end + 1]
    texts = {x.text[label.end :].strip() for x in above if (label := read_label(x.text))}
    letters = {x.letter for x in takewhile(lambda x: x.letter is not None, reversed(above))}
    if len(letters) > 1 and lines[end + 1 :] and lines[end + 1].letter not in {None, *letters}:
        return  # the list goes on, as a) c) b) d) does in two columns
    if letters and 0 not in letters and all(x.letter != 0 for x in above):
        return  # a list of keys
    for line, following in pairwise([*lines[end + 1 : end + 5], NO_LINE][:4]):
        if line.is_opener or following.letter == 0 or (line.letter == 0 and following.letter == 1):
            return
        if line.role or (line.asks and line.letter is None):
            continue
        if (found := _ANY_KEY.match(line.text)) or (
            (found := REMARK.match(line.text)) and line.text[found.end() :] in texts
        ):
            yield line, found.end()


def lower_keys(lines: list[Line]) -> list[Line]:
    """A key between a question and its variants moves below them, where the others stand."""
    places = {}
    for index, (above, key) in enumerate(pairwise(lines), 1):
        if key.is_key and key.body.cell.text and not (above.is_key or above.letter is not None):
            below = lines[index + 1 : index + 2 + len(MARKERS)]
            if (
                count := _count_variants(key.body.cell.text, below)
            ) and above.role is not Role.VARIANT:
                places[index] = index + count + 0.5
    if len(places) < max(3, 0.6 * sum(line.is_key for line in lines)):
        return lines
    return [lines[n] for n in sorted(range(len(lines)), key=lambda n: places.get(n, n))]


def _count_variants(key: str, lines: list[Line]) -> int:
    """How many of these lines, from the first, are variants of which the key names one."""
    if lines and lines[0].role is Role.VARIANT and not lines[0].body.cell.text:  # `Options:`
        return (count := _count_variants(key, lines[1:])) and count + 1
    if not lines or lines[0].asks:
        return 0
    if lines[0].letter == 0:
        return len([*takewhile(lambda line: line.letter, lines[1:])]) + 1
    rest = takewhile(lambda x: not (x.after_gap or x.asks or x.is_opener), lines[1:])
    own = [*takewhile(lambda x: x.role is lines[0].role, [lines[0], *rest])]
    is_named = _LETTER.fullmatch(key) or fold(key) in [fold(x.body.cell.text) for x in own]
    is_list = len(own) > 1 and lines[0].role in (None, Role.VARIANT) and not lines[0].is_opener
    return len(own) if is_named and is_list and (lines[0].role or not lines[0].after_gap) else 0


def read_spoilers(lines: list[Line]) -> None:
    """What Markdown folds away is the answer, unless the line above has given it."""
    for above, line in pairwise(lines):
        if line.is_spoiler and not (line.role or above.is_key):
            line.role, line.letter, line.number, line.start = Role.CORRECT, None, None, 0


def read_pointed_variants(lines: list[Line]) -> None:
    """`-> c) Lima` is a marked variant where its list lacks c), and no key that repeats it."""
    for above, line, below in zip([NO_LINE, *lines], lines, [*lines[1:], NO_LINE], strict=False):
        arrow = _ARROW.match(line.text) if line.is_key else None
        label = read_label(line.text[arrow.end() :]) if arrow else None
        if not label:
            continue
        beside, letter = (above, label.letter - 1) if label.letter else (below, 1)
        # Among small labels, `C. S. Lewis` is a name.
        is_alike = beside.text.lstrip("-* ")[:1].isupper() == line.body.cell.text[:1].isupper()
        if beside.letter == letter and is_alike:
            line.role, line.letter, line.start = None, label.letter, 0


def read_pointed_answers(lines: list[Line]) -> None:
    """`→ Lima` ends each question that has one. Among variants, it would mark one of them."""
    rows = zip(lines, lines[1:], [*lines[2:], NO_LINE], strict=False)
    pointed = [(above, line, below) for above, line, below in rows if _ARROW.match(line.text)]
    last = [
        line
        for above, line, below in pointed
        if line.is_plain and above.letter is None and not _ARROW.match(above.text)
        if above.role in (None, Role.QUESTION)
        if below.after_gap or below.is_opener or below.asks or below.level is not None
    ]
    for line in last if len(last) >= max(3, 0.9 * len(pointed)) else ():
        line.role, line.start = Role.ANSWER, len(line.text) - len(_ARROW.sub("", line.text))


def read_numbered_answers(lines: list[Line]) -> None:
    """Below nearly every numbered question, a list of just one item: `1. Lima`."""
    numbered = sum(line.number is not None for line in lines)
    answers = [
        line
        for above, line, below in zip(lines, lines[1:], [*lines[2:], NO_LINE], strict=False)
        if line.number == 1 and above.number not in (None, 1) and not line.asks
        if below is NO_LINE or not below.is_plain
    ]
    for line in answers if len(answers) >= max(5, 0.42 * numbered) else ():
        line.number, line.role = None, Role.ANSWER
