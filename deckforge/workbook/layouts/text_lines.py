"""The lines of running text, and what each one looks like: a question, a variant or a remark."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice, pairwise

from deckforge.model.place import Place
from deckforge.model.text import fold
from deckforge.workbook.grid import EMPTY, Cell, Sheet, join_cells
from deckforge.workbook.headings import REMARKED, Role, heading_of
from deckforge.workbook.layouts.heap_words import heap_words
from deckforge.workbook.layouts.labels import TICK, asterisks_as_bold, label_of, variants_start
from deckforge.workbook.layouts.question_cells import PlacedCell
from deckforge.workbook.refusal import MAX_QUESTIONS, over_limit, too_many_questions

_LONGEST_LINE = 100_000
_NUMBER = re.compile(
    r"(?:(?P<word>[^\W\d]{1,20})\.? ?#?|\((?=\d{1,3}\)))?(?P<number>\d{1,6})"
    r"(?:\t|,(?=[^\W\d])|\s*(?:\.?\)|[.:](?!\d)|[-–]\s)|(?(word)(?: \(.{1,12}\))?(?:$|\s)|(?!)))\s*"
)
_REMARK = re.compile(r"(.{1,40}?)\s*(?:[:：=]|\s[-–]\s|->|→|\t)\s*")
_LETTER_KEY = re.compile(r"(?:the )?(.{2,30}?)(?: is)?[ .:]+(?=\(?[a-h](?:[.)]|$))", re.IGNORECASE)
_INITIAL = re.compile(r"([^\W\d])\d{0,6} ?[:.)]\s*")
_SIGN = re.compile(rf"(?:[-*+=•>]|{TICK}|[xX]\t|\[[xX ]\])\s*")
_BULLET = re.compile(r"[-–•·◦▪○●*]\s+|[-–•]")
_PLUS_OR_MINUS = re.compile(r"[-+]\D")
_TIGHT = re.compile(r"(?<!\S)\*?([a-hA-H])(?:[-.:](?=\S)(?![A-Za-z]\.)|-(?= \S))")
_LABEL_TWICE = re.compile(r"([a-h])[.)]\s(?=\(?\1\) )", re.IGNORECASE)  # Word's, and one typed
_KEY = re.compile("[a-hA-H0-8]")
_RULE = re.compile(r"([-=_*#~–—])\1{2,}")
_MARKDOWN_HEADING = re.compile(r"(#{1,6}) ")
_LETTER_CELL = re.compile(r"[a-hA-H]\t(?![a-hA-H]\t)")
_POINTED_KEY = re.compile(r"(?:[-=]+>|[→⇒➡👉])\ufe0f?\s*(?=\(?[a-hA-H](?:[.)]|$))")
_ASKS = re.compile(r"[?？؟](?:\s|$)|(?:[:：]|\.\.\.|…)$|___|^¿")
_REMARKS = set(Role) - {Role.CARD, Role.NUMBER, Role.VARIANT}


@dataclass(slots=True)
class Line:
    cell: Cell
    place: Place
    after_gap: bool = False  # a blank line stands above it
    level: int | None = None  # of a heading
    number: int | None = None
    letter: int | None = None  # a variant's label, from 0
    role: Role | None = None  # what a word before it says: `Answer:`. VARIANT for a list's item
    start: int = 0  # where the text begins after the number or the word

    @property
    def text(self) -> str:
        return self.cell.text

    @property
    def whole(self) -> PlacedCell:
        return PlacedCell(self.cell, self.place)

    @property
    def body(self) -> PlacedCell:
        return PlacedCell(self.cell.part(self.start), self.place)

    @property
    def asks(self) -> bool:
        return asks(self.text[self.start :])

    @property
    def is_item(self) -> bool:
        """Whether it is in a list, and asks nothing."""
        return (self.role is Role.VARIANT or bool(_SIGN.match(self.text))) and not self.asks

    @property
    def is_key(self) -> bool:
        return self.role in (Role.ANSWER, Role.CORRECT)


NO_LINE = Line(EMPTY, Place(), after_gap=True)


def asks(text: str) -> bool:
    return bool(_ASKS.search(text))


def lines_of(sheet: Sheet) -> list[Line]:
    texts = [cell.text for row in sheet.rows.values() for cell in row.values()]
    if sum(text.endswith("?") for text in texts) > MAX_QUESTIONS:
        raise too_many_questions()
    if max(map(len, texts), default=0) > _LONGEST_LINE:
        raise over_limit(f"{_LONGEST_LINE:,} characters in a line")
    lines = list(_split(sheet))
    _space_labels(lines)
    for line in lines:
        _classify(line)
    _read_initials(lines)
    _read_leading_words(lines)
    _read_bullets(lines)
    _find_period(lines)
    return lines


def _split(sheet: Sheet) -> Iterator[Line]:
    unit = "paragraph" if sheet.is_document else "" if sheet.name else "line"
    last = None
    for number, row in sheet.rows.items():
        # The first variant may stand beside its question, above the others.
        below = min(sheet.rows.get(number + 1) or [0])
        is_beside = len(row) == 2 and below == max(row) and asks(row[min(row)].text)
        cell = join_cells(row.values(), "\n" if is_beside else "\t")
        if _LETTER_CELL.match(cell.text):  # a label in a column of its own
            cell = join_cells([Cell(f"{cell.text[0]})"), cell.part(1)])
        breaks = [-1, *(found.start() for found in re.finditer("\n", cell.text)), len(cell.text)]
        for start, end in pairwise(breaks):
            part = cell.part(start + 1, end) if len(breaks) > 2 else cell
            if part.text and not _RULE.fullmatch(part.text):
                level = sheet.outline.get(number)
                if found := _MARKDOWN_HEADING.match(part.text):
                    part, level = part.part(found.end()), len(found[1]) - 1
                part = part.part(twice.end()) if (twice := _LABEL_TWICE.match(part.text)) else part
                place = Place(sheet.name, number, None if unit else min(row), unit)
                yield Line(asterisks_as_bold(part), place, last not in (number, number - 1), level)
                last = number


def _space_labels(lines: list[Line]) -> None:
    """Where most questions have labels, `a.Lima` and `b- Quito` become `a. Lima` and `b. Quito`."""
    counts = Counter(found[1].lower() for line in lines for found in _TIGHT.finditer(line.text))
    if counts["a"] and counts["b"] and counts["c"]:
        counts.update(line.text[0].lower() for line in lines if label_of(line.text))
    if min(counts["a"], counts["b"]) * 2 <= max(sum("?" in line.text for line in lines), 2):
        return
    for line in lines:
        for found in reversed(list(islice(_TIGHT.finditer(line.text), 20))):
            before, after = line.cell.part(0, found.start()), line.cell.part(found.end())
            label = Cell(f"{found[0].rstrip('-.:')}.")
            line.cell = join_cells(filter(lambda cell: cell.text, (before, label, after)))


def _classify(line: Line) -> None:
    text = line.text
    number = _NUMBER.match(text)
    if number and (not number["word"] or heading_of(number["word"]).role is Role.QUESTION):
        line.number, line.start = int(number["number"]), number.end()
        return
    sign = _SIGN.match(text)
    bare = text[sign.end() :] if sign else text
    if (label := label_of(bare)) and not bare.lstrip("([")[0].isdigit():
        line.letter = label.letter
    elif pointed := _POINTED_KEY.match(text):
        line.role, line.start = Role.CORRECT, pointed.end()
    elif (remark := _REMARK.match(text)) and (role := _role(remark[1])):
        line.role, line.start = role, remark.end()
    elif (key := _LETTER_KEY.match(text)) and _role(key[1]) in (Role.ANSWER, Role.CORRECT):
        line.role, line.start = Role.CORRECT, key.end()


def _role(label: str) -> Role | None:
    for role, name in ((Role.QUESTION, "questions"), (Role.CORRECT, "keys")):
        if fold(label) in heap_words(name):
            return role
    heading = heading_of(re.sub(r"\d{2,}|9", "1", label))
    if (
        label[0] in "\"'"
        or heading.rank >= REMARKED
        or (len(fold(label)) < 2 and heading.role is not Role.QUESTION)
    ):
        return None
    if heading.role is Role.VARIANT or fold(label) in heap_words("variants"):
        return Role.VARIANT if heading.languages else None
    return heading.role if heading.role in _REMARKS else None


def _read_initials(lines: list[Line]) -> None:
    """`Q:`, `A:` and `C:` look like variants, but no variant stands without its neighbour."""
    found = [_INITIAL.match(line.text) for line in lines]
    initials = [fold(each[1]) if each else "" for each in found]
    pairs = Counter(" ".join(pair) for pair in pairwise(initials))
    known = [pair for pair, _count in pairs.most_common() if pair in heap_words("initials")]
    if not known and not {"q", "r"} & {*initials}:
        return
    question, answer = (known or ["q a" if "q" in initials else "q r"])[0].split()
    roles = {"c": Role.CATEGORY} if known or "q" in initials else {}
    roles |= {answer: Role.CORRECT, question: Role.QUESTION}
    previous = NO_LINE
    for line, following, initial, label in zip(
        lines, [*lines[1:], NO_LINE], initials, found, strict=True
    ):
        letter = line.letter
        is_variant = letter is not None and (
            previous.letter == letter - 1
            or (letter == 0 and (following.letter == 1 or variants_start(f"\n{line.text}")))
        )
        if label and initial in roles and not is_variant:
            is_answer = question == answer == initial and previous.role is Role.QUESTION
            line.role = Role.CORRECT if is_answer else roles[initial]
            line.letter, line.start = None, label.end()
        previous = line


def _read_leading_words(lines: list[Line]) -> None:
    """`Question Who?` and `Answer Bo` need no colon where they come again and again."""
    plain = [line for line in lines if not (line.role or line.start) and line.letter is None]
    counts = Counter(line.text.partition(" ")[0] for line in plain if " " in line.text)
    roles = {word: _role(word) for word, count in counts.items() if count >= max(2, len(lines) / 8)}
    for line in plain:
        word = line.text.partition(" ")[0]
        if roles.get(word) in (Role.QUESTION, Role.ANSWER, Role.CORRECT):
            line.role, line.start = roles[word], len(word)


def _find_period(lines: list[Line]) -> None:
    """Where nothing else parts the questions, blocks of one length may: each asks, or has a key."""
    if any(line.after_gap or line.role or line.letter is not None for line in lines[1:]):
        return
    asked = sum("?" in line.text for line in lines)
    for period in range(3, 11):
        firsts, lasts = lines[::period], lines[period - 1 :: period]
        if len(lines) % period or len(firsts) < 3 or min(len(x.text) for x in firsts) <= 8:
            continue
        all_ask = sum("?" in line.text for line in firsts) == asked >= max(3, len(firsts) / 3)
        if all_ask or (period > 3 and all(_KEY.fullmatch(line.text) for line in lasts)):
            for line in firsts:
                line.after_gap = True
            return


def _read_bullets(lines: list[Line]) -> None:
    """A bullet is on every item of its list. On some of them, a star or a dash is a mark."""

    signed = [line for line in lines if line.letter is None and _PLUS_OR_MINUS.match(line.text)]
    if len(signed) * 2 > len(lines) and len({line.text[0] for line in signed}) > 1:
        for line in signed:
            line.role = Role.VARIANT

    def is_item(line: Line) -> bool:
        return not line.role and bool(_SIGN.match(line.text) or _BULLET.match(line.text))

    for items in (list(run) for is_listed, run in groupby(lines, is_item) if is_listed):
        *others, last = items
        if last.text[0] == "*" and f"- {last.text[1:].strip()}" in [line.text for line in others]:
            last.role, last.start, items = Role.CORRECT, 1, others  # the right one, once more
        bullets = [_BULLET.match(line.text) for line in items]
        is_list = len(items) > 1 and len({line.text[0] for line in items}) == 1 and all(bullets)
        has_minus = all(re.match(r"[-–]\d", line.text) for line in items)
        if is_list and not has_minus:
            for line, bullet in zip(items, filter(None, bullets), strict=True):
                line.cell = line.cell.part(bullet.end())
                line.role = Role.VARIANT if line.letter is None and not line.asks else None
