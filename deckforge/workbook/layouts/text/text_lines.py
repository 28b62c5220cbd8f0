"""The lines of running text, and what each one looks like: a question, a variant or a remark."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, pairwise

from deckforge.model.place import Place
from deckforge.model.text import fold
from deckforge.workbook.grid import EMPTY, Cell, Sheet, join_cells
from deckforge.workbook.headings import REMARKED, Role, read_heading
from deckforge.workbook.layouts.heap_words import load_heap_words
from deckforge.workbook.layouts.labels import TICK, read_label
from deckforge.workbook.layouts.question_cells import PlacedCell
from deckforge.workbook.refusal import (
    MAX_QUESTIONS,
    RefusalError,
    explain_limit,
    explain_question_limit,
)

SIGN = re.compile(rf"(?:[-*+=•>#@]|{TICK}|[.!%$&~^](?=[a-hA-H][.)] )|[xX]\t|\[[xX ]\])\s*")
REMARK = re.compile(r"[<\[【《〖]?(.{1,40}?)\s*(?:[】》〗][:：]?|[:：=]|\s[-–]\s|->|→|\t)\s*")
LONG_ANSWER = 50  # characters, from which it may go on in the next line
_SAMPLED_ROWS = 5_000
_LONGEST_LINE = 100_000
_NUMBER = re.compile(
    r"(?:(?P<word>[^\W\d]{1,20}(?: [^\W\d]{2,9})?)\.? ?[#№]? ?|[(（](?=\d{1,3}[)）])|(?P<hash>#))?"
    r"(?P<number>\d{1,6})(?(word)(?: (?:of|von|de|z) \d{1,4}(?=[:.]|$))?)"
    r"(?:\t|, ?(?=[^\W\d])|\s*(?:\.?\)|\.-|[、．。）]|[.:](?!\.?\d)|[-–]\)?\s|[-=]>|→)"
    r"|(?(word)(?: \(.{1,12}\)| ?Topic \d+$| [—·|])?(?:$|\s)"
    r"|(?(hash) (?=\S+\s\S|\S*[?？:：]$)|(?!))))\s*"
)
_RATIO = re.compile(r"\d:[A-Za-z]")  # `1:N`
_LETTER_KEY = re.compile(r"(?:the )?(.{2,30}?)(?: is)?[ .:]+(?=\(?[a-h](?:[.)]|$))", re.IGNORECASE)
_SHORT_KEY = re.compile(r"(?i)([^\W\d]{3,20}(?=[-–—])|ans)(?:[-–—.] |(?<=ans)[-–—])\s*(?=[^?]+$)")
_SENTENCE = re.compile(r"(?:\w{1,3} )?(\w{4,} \w{4,}) \w{1,3}")  # the correct answer is
_RULE = re.compile(r"([-=_*#~+–—─])\1{2,}")
_LONE_RULES = ("&", "&&", ";", ";;", "|", "||", "//", "%", "%%")
_LETTER_CELL = re.compile(r"[a-hA-H]\t(?![a-hA-H]\t)")
_POINTED_KEY = re.compile(r"(?:[-=]+>|[→⇒➡👉])\ufe0f?\s*(?=\(?[a-hA-H](?:[.)]|$))")
_ASKS = re.compile(r"""[?؟]["”»')]?(?:\s|$)""")
_GAP = re.compile(r"（\s*）")
_CODE = re.compile(r"[{}]$|[\w)\]\"'];$|^#\w|^//|\w\([^()]*\):?$|^[\w.\[\] ]{1,30} [-+]?= \S")
_DIGITS = re.compile(r"\d+")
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
    second_label: str = ""  # as typed, on the first line of a list of variants
    is_fenced: bool = False  # Markdown's code, which is no label or heading whatever it looks like
    is_spoiler: bool = False  # the first of what Markdown folds away, which is the answer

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
        return not self.is_fenced and asks(self.text[self.start :])

    @property
    def is_plain(self) -> bool:
        """Whether nothing says what it is."""
        return self.number is None and self.letter is None and not self.role and self.level is None

    @property
    def is_item(self) -> bool:
        """Whether it is in a list, and asks nothing."""
        return (self.role is Role.VARIANT or bool(SIGN.match(self.text))) and not self.asks

    @property
    def may_begin_list(self) -> bool:
        """Whether it may be a question's first variant."""
        return self.letter == 0 or self.role is Role.VARIANT

    @property
    def is_key(self) -> bool:
        return self.role in (Role.ANSWER, Role.CORRECT)

    @property
    def is_opener(self) -> bool:
        """Whether a number or a word says that a question begins with it."""
        return self.number is not None or self.role is Role.QUESTION

    @property
    def is_number_alone(self) -> bool:
        return self.number is not None and self.start == len(self.text)

    @property
    def number_form(self) -> str:
        """The same for `Task 7:` and `Task 8:`, and another for `7)`."""
        return blur_numbers(self.text[: self.start]).strip()


NO_LINE = Line(EMPTY, Place(), after_gap=True)


def asks(text: str) -> bool:
    if text.endswith((":", "：", "...", "…")) or "___" in text or "？" in text or text[:1] == "¿":
        return True
    if "（" in text and _GAP.search(text):
        return True
    return ("?" in text or "؟" in text) and bool(_ASKS.search(text))  # each line is asked often


def is_code(text: str) -> bool:
    return len(text) < 200 and bool(_CODE.search(text))


def blur_numbers(text: str) -> str:
    """So that `Page 1` and `Page 2` count as the same line."""
    return _DIGITS.sub("0", text)


def count_steps(numbers: Iterable[int]) -> int:
    """How many are one more than the number before them."""
    return sum(b == a + 1 for a, b in pairwise(numbers))


def wraps(above: str, line: Line) -> bool:
    """Whether the line is the rest of a sentence that the text above it has begun."""
    if line.after_gap or line.is_fenced or len(above) > 2000 or above.endswith((".", "!", "?")):
        return False
    return (
        line.text[:1].islower() and not line.text.startswith(("http", "www."))
    ) or above.endswith(",")


def split_lines(sheet: Sheet) -> list[Line]:
    if len(sheet.rows) > 4 * _SAMPLED_ROWS and _is_prose(sheet):
        raise RefusalError(
            f"it is long, and its first {_SAMPLED_ROWS:,} lines hold hardly a question. Copy the "
            "questions into a file of their own."
        )
    texts = [cell.text for row in sheet.rows.values() for cell in row.values()]
    if sum(text.endswith("?") for text in texts) > MAX_QUESTIONS:
        raise explain_question_limit()
    if max(map(len, texts), default=0) > _LONGEST_LINE:
        raise explain_limit(f"{_LONGEST_LINE:,} characters in a line")
    found = list(_find_lines(sheet))
    # A gap that stands above nearly every line parts nothing. Wider ones, or other rules, still do.
    gaps = Counter(gap for _line, gap in found if gap)
    spacing = gaps.most_common(1)[0][0] if gaps.total() > max(0.85 * len(found), 8) else ""
    for line, gap in found:
        line.after_gap = gap not in ("", spacing)
    lines = [line for line, _gap in found]
    _read_indents(lines, sheet.indented_rows)
    return lines


def _read_indents(lines: list[Line], indented: set[int]) -> None:
    """Where questions alone are indented, or all lines but they, each one begins a block."""
    is_deep = len(indented) * 2 < len(lines)
    apart = [(line.place.row in indented) == is_deep for line in lines] if indented else []
    starts = [line for line, is_apart in zip(lines, apart, strict=False) if is_apart]
    alone = sum(first and not second for first, second in pairwise(apart))
    asked = sum("?" in line.text for line in lines)
    has_most = sum("?" in line.text for line in starts) >= max(3, 0.9 * asked)
    if has_most and alone >= 0.9 * len(starts) >= len(lines) / 10:
        for line in starts:
            line.after_gap = True


def _is_prose(sheet: Sheet) -> bool:
    """Reading a whole book for its questions would take many seconds."""
    sample = Sheet(None, dict(islice(sheet.rows.items(), _SAMPLED_ROWS)))
    lines = [line for line, _gap in _find_lines(sample)]
    for line in lines:
        classify(line)
    return sum(not x.is_plain or x.is_item or x.asks or len(x.text) < 20 for x in lines) * 8 < len(
        lines
    )


def _find_lines(sheet: Sheet) -> Iterator[tuple[Line, str]]:
    """Each with what stands above it: the sign of a rule, or the count of blank lines."""
    unit = "paragraph" if sheet.is_document else "" if sheet.name else "line"
    last, rule = -9, ""
    # A program may enclose each question in brackets, or end it with a sign, on lines of their own.
    texts = Counter(row[min(row)].text for row in islice(sheet.rows.values(), _SAMPLED_ROWS))
    asked = sum(count for text, count in texts.items() if "?" in text)
    often = max(3, texts.total() / 12)
    rules = [*"[]"] if min(texts["["], texts["]"]) >= often else []
    ends = [sign for sign in _LONE_RULES if texts[sign] >= max(often, 5, asked * 0.8)]
    rules += ends if len(ends) == 1 else []  # several are variants
    for number, row in sheet.rows.items():
        place = Place(sheet.name, number, None if unit else min(row), unit)
        place = sheet.origins.get((number, min(row)), place)
        for cell in _split_row(sheet, number):
            if _RULE.fullmatch(cell.text) or cell.text in rules:
                rule = cell.text[0]
            elif cell.text:
                blanks = number - last - 1
                line = Line(cell, place, level=sheet.outline.get(number))
                yield line, rule or (str(blanks) if blanks > 0 else "")
                last, rule = number, ""
            else:
                last -= 1  # an empty line within a paragraph


def _split_row(sheet: Sheet, number: int) -> list[Cell]:
    row = sheet.rows[number]
    cell = row[min(row)]
    if len(row) > 1:
        # The first variant may stand beside its question, above the others.
        below = min(sheet.rows.get(number + 1) or [0])
        is_beside = len(row) == 2 and below == max(row) and asks(cell.text)
        cell = join_cells(row.values(), "\n" if is_beside else "\t")
    if _LETTER_CELL.match(cell.text):  # a label in a column of its own
        cell = join_cells([Cell(f"{cell.text[0]})"), cell.part(1)])
    if "\n" not in cell.text:
        return [cell]
    breaks = [-1, *(found.start() for found in re.finditer("\n", cell.text)), len(cell.text)]
    return [cell.part(start + 1, end) for start, end in pairwise(breaks)]


def classify(line: Line) -> None:
    """Notes the number, the label or the word that the line begins with."""
    text = line.text
    number = _NUMBER.match(text)
    if (
        number
        and not _RATIO.fullmatch(text)
        and (not number["word"] or _numbers_question(number["word"]))
    ):
        line.number, line.start = int(number["number"]), number.end()
        return
    lead = sign.end() if (sign := SIGN.match(text)) else 0
    bare = text[lead:]
    if (label := read_label(bare)) and not bare.lstrip("([")[0].isdigit():
        line.letter = label.letter
    elif pointed := _POINTED_KEY.match(text):
        line.role, line.start = Role.CORRECT, pointed.end()
    elif (remark := REMARK.match(text)) and (role := find_role(remark[1])):
        line.role, line.start = role, remark.end()
        if text[0] + text[-1] in ("()", "[]") and text[-1] not in remark[0]:
            line.cell = line.cell.part(0, -1)
    else:
        for key in filter(None, (_LETTER_KEY.match(text), _SHORT_KEY.match(text))):
            if find_role(key[1]) in (Role.ANSWER, Role.CORRECT) and not line.role:
                line.role, line.start = Role.CORRECT, key.end()


def _numbers_question(words: str) -> bool:
    """`Question`, or `Question No`."""
    first, _space, second = words.partition(" ")
    is_number = read_heading(second).role is Role.NUMBER
    return find_role(first if is_number else words) is Role.QUESTION


@lru_cache(maxsize=2048)
def find_role(label: str) -> Role | None:
    """What a line is that begins with these words."""
    folded = fold(label)
    for role, name in ((Role.QUESTION, "questions"), (Role.CORRECT, "keys")):
        if folded in load_heap_words(name):
            return role
    if (core := _SENTENCE.fullmatch(folded)) and read_heading(core[1]).role is Role.CORRECT:
        return Role.CORRECT
    heading = read_heading(re.sub(r"\d{2,}|9", "1", label))
    is_initial = len(folded) < 2 and heading.role is not Role.QUESTION
    if label[0] in "\"'" or heading.rank >= REMARKED or is_initial:
        return None
    if heading.role is Role.VARIANT or folded in load_heap_words("variants"):
        return Role.VARIANT if heading.languages else None
    return heading.role if heading.role in _REMARKS else None
