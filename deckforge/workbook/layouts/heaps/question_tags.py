"""Moves a tag that nearly every question has into a column: `[Statistics] What…`, `Who? (hard)`.

From there it becomes the category, if it groups the questions.
"""

import re
from collections.abc import Callable
from itertools import count

from deckforge.model.draft import Entry
from deckforge.model.text import fold
from deckforge.workbook.layouts.column_kinds import Kind, detect_kind
from deckforge.workbook.layouts.heap_words import load_heap_words, read_verdict
from deckforge.workbook.layouts.question_cells import QuestionCells, SheetReading

_NAME = r"(?P<tag>[^\W_][^][()【】?]{0,40}\??)"
_BRACKETED = re.compile(rf"[\[(【]{_NAME}[\])】][\s:-]*(?P<text>(?![a-z]).{{8,}})", re.DOTALL)
_SQUARE_AFTER = re.compile(rf"(?P<text>.{{8,}}[?.:]) ?\[{_NAME}\]", re.DOTALL)
_AFTER = re.compile(rf"(?P<text>.{{8,}}?(?:[?.:]|(?= ?\()))(?: [-–(#]?|\() ?{_NAME}\)?", re.DOTALL)
_CODES_AFTER = re.compile(r"(?P<text>.{8,}?)\s*\((?P<tag>[A-Z]+(?:; ?[A-Z][\w ]*+)++)\)", re.DOTALL)
_BEFORE = re.compile(
    r"(?P<tag>[^\W\d][\w &'-]{1,30})(?::| [-–]) (?P<text>(?![a-z]).{8,}\?)", re.DOTALL
)
_ABOVE = re.compile(
    r"(?:[A-Z]\w+: )?(?P<tag>[^\W\d][\w'/-]+(?: (?:& )?[\w'/-]+)?)(?:\n| [·|–—] (?=[^\n?]*\n))"
    r"(?P<text>(?![a-z]).{8,})",
    re.DOTALL,
)
_BARRED = re.compile(r"(?P<tag>\w[\w &+#./'-]{0,40}?)(?<! )\|(?P<text>[^\W\d].{8,})", re.DOTALL)
_CODE = re.compile(
    r"(?P<tag>[A-Z$]{0,3}\d{1,5}(?:\.\d{1,3}|[A-Z]\d{1,3})*"
    r"(?: \(\)(?: \[[^][]{1,40}\])?)?)"  # the gap of its key, and the rule that it tests
    r"\s(?P<text>¿?[^\W\d].{8,})",
    re.DOTALL,
)  # `T12 Who…`, `3.1 Who…`
_COUNTED = re.compile(  # `History question 7: Who…`
    r"(?P<tag>[^\W\d][\w &'-]{1,30}?) (?:Q|[Qq]uestion #?)\d{1,4}[.:] (?P<text>.{8,})", re.DOTALL
)
_PRICED = re.compile(
    r"(?P<tag>[$€£]?\d{1,4}00)(?: ?[-–:])? (?:Q\d+[.:] )?(?P<text>(?![AB][DC])[A-Z].{8,})",
    re.DOTALL,
)
_HINTED = re.compile(
    r"(?P<text>.{8,}?[?.!？])\s(?P<name>[^\W\d]{2,12}) ?[:：] ?(?P<tag>.+)", re.DOTALL
)
_FEWEST, _NEARLY_ALL = 5, 0.8
_LONGEST = 1000
YEARS = range(1000, 2100)
REFERENCE = "Tag reference"  # a heading that makes no category


def move_tags(reading: SheetReading) -> None:
    """`Spain: Who is king?` needs its tag, so that one goes only to be the category."""
    records = [record for record in reading.records if not record.unfit]

    def are_groups(tags: list[str]) -> bool:
        is_few = 2 < len({*tags}) <= 8 and len(tags) >= 0.9 * len(reading.records)
        return is_few and not reading.has_categories and detect_kind(tags) is Kind.GROUPS

    def sort_questions(tags: list[str]) -> bool:
        return _are_levels(tags) or are_groups(tags)

    habits: list[tuple[re.Pattern[str], Callable[[list[str]], bool]]] = [
        *[(_BARRED, lambda tags: 1 < len({*tags}) <= len(tags) / 2)] * 3,
        (_COUNTED, are_groups),
        (_PRICED, lambda tags: min(tags)[0] in "$€£" or {"100", "200"} <= {*tags}),
        *[(_BRACKETED, _are_no_subjects)] * 4,
        (_SQUARE_AFTER, lambda tags: 1 < len({*tags}) <= len(tags) / 2),
        (_CODES_AFTER, _share_codes),
        (_AFTER, _are_levels),
        *[(_ABOVE, sort_questions)] * 3,
        (_BEFORE, sort_questions),
    ]
    if (codes := _find_tags(records, _CODE)) and _are_codes([*codes.values()]):
        _move(codes, REFERENCE)
    _move_hints(records)
    taken = {heading for record in records for heading in record.own_columns}
    names = (f"Tag {number}" if number > 1 else "Tag" for number in count(1))
    headings = (name for name in names if name not in taken)
    for pattern, are_tags in habits:
        found = _find_tags(records, pattern)
        if pattern is _ABOVE and not _stand_alone(found):
            continue
        if found and are_tags([each["tag"] for each in found.values()]):
            _move(found, next(headings))


def _move(found: dict[QuestionCells, re.Match[str]], heading: str) -> None:
    for record, each in found.items():
        cell, place = record.text
        record.own_columns[heading] = Entry(each["tag"].strip(), place)
        record.text = record.text._replace(cell=cell.part(*each.span("text")))


def _find_tags(
    records: list[QuestionCells], pattern: re.Pattern[str]
) -> dict[QuestionCells, re.Match[str]]:
    short = (record for record in records if len(record.text.cell.text) < _LONGEST)
    found = {record: each for record in short if (each := pattern.fullmatch(record.text.cell.text))}
    return found if len(found) >= max(_FEWEST, _NEARLY_ALL * len(records)) else {}


def _are_no_subjects(tags: list[str]) -> bool:
    """A name of its own before each, `[Peru] What is the capital?`, is what they ask about."""
    names = {tag for tag in tags if not any(map(str.isdigit, tag))}
    return len(names) < _NEARLY_ALL * len(tags)


def _share_codes(tags: list[str]) -> bool:
    """`(QA; OPS; HR)` says for whom a question is."""
    return len({code.strip() for tag in tags for code in tag.split(";")}) * 2 <= len(tags)


def _move_hints(records: list[QuestionCells]) -> None:
    """`Who? Hint: a poet`, unless the hints are all that tells the questions apart."""
    hinted = _find_tags(records, _HINTED)
    names = {each["name"] for each in hinted.values()}
    is_hint = len(names) == 1 and fold(name := min(names)) in load_heap_words("hints")
    if is_hint and _stand_alone(hinted):
        _move(hinted, name)


def _stand_alone(found: dict[QuestionCells, re.Match[str]]) -> bool:
    """Whether the questions differ without their tags."""
    return len({each["text"] for each in found.values()}) >= _NEARLY_ALL * len(found)


def _are_levels(tags: list[str]) -> bool:
    """Not `(true or false)`, which a player needs."""
    levels = load_heap_words("levels_and_kinds")
    return all(fold(tag) in levels and read_verdict(tag) is None for tag in {*tags})


def _are_codes(found: list[re.Match[str]]) -> bool:
    """Not `12 times what is 60?`. A bare number must tell its question from the others."""
    numbers = [each["tag"] for each in found if each["tag"].isdecimal()]
    if sum(int(number) in YEARS for number in numbers) * 2 > len(found) and "1" not in numbers:
        return False
    whole = sum(each["text"].lstrip("¿").split()[0].istitle() for each in found)
    return whole > _NEARLY_ALL * len(found) and len({*numbers}) >= _NEARLY_ALL * len(numbers)
