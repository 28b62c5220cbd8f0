"""What a column holds, told from its values: keys, ticks, groups or free text."""

import re
from collections.abc import Callable, Sequence
from enum import Enum, auto
from itertools import pairwise

from deckforge.model.draft import Entry
from deckforge.model.text import fold, quote
from deckforge.workbook.headings import Role, read_heading
from deckforge.workbook.layouts.heap_words import load_heap_words, read_verdict
from deckforge.workbook.layouts.heaps.key_spellings import spells_letters
from deckforge.workbook.layouts.question_cells import QuestionCells, SheetReading

MEDIA_ENDING = (
    r"\.(?:png|jpe?g|jfif|gif|svg|webp|bmp|avif|tiff?|heic"
    r"|mp[34]|wav|ogg|m4[av]|flac|aac|wm[av]|avi|mov|webm|mkv|mpe?g)"
)
MEDIA = re.compile(rf"https?://\S+|.*{MEDIA_ENDING}", re.IGNORECASE)
SUM = re.compile(r"[\d ()]++(?:[-+*/x×÷:^][\d ()]++)++=? ?\??")  # a question without words
_STAMP = re.compile(
    r"(?i)(?=.*[a-f])(?=.*\d)[\da-f]{8}[\da-f-]{8,}|\d{4}-\d\d-\d\d[ T]\d\d:\d\d.*"  # an id, a time
)
_KIND_OF_QUESTION = re.compile(r"[A-Z]\w{2,30}Question")  # a program's class
_MAIL = re.compile(r"[^@\s]+@[\w.-]+")
_LONGEST_GROUP = 60
_IDEOGRAPH = "[\u3040-\u9fff]"


class Kind(Enum):
    LETTERS = auto()  # a, b, c, or `option 2`
    DIGITS = auto()
    TRUTHS = auto()
    GROUPS = auto()  # a few names, each many times
    OTHER = auto()  # counters, points, levels, addresses
    FREE = auto()


def detect_kind(texts: Sequence[str]) -> Kind:
    """`texts` are the column's filled cells."""

    def are_all(test: Callable[[str], object]) -> bool:
        return sum(bool(test(text)) for text in texts) >= 0.9 * len(texts)

    different = set(texts)
    repeats = len(different) * 2 <= len(texts)
    if {text.upper() for text in different} in ({"T", "F"}, {"Y", "N"}):
        return Kind.TRUTHS
    if are_all(spells_letters) or (len(different) < 9 and all(map(_names_variant, different))):
        return Kind.LETTERS
    if are_all(re.compile("[0-9]").fullmatch):
        return Kind.DIGITS
    if len(different) < 7 and all(read_verdict(text) is not None for text in different):
        return Kind.TRUTHS
    if any(are_all(x.fullmatch) for x in (MEDIA, _MAIL, _STAMP)) or _counts(texts):
        return Kind.OTHER
    if not repeats or (len(different) * 3 > len(texts) and len(texts) > 60):
        return Kind.FREE
    named = [text for text in texts if len(text) <= _LONGEST_GROUP and any(map(str.isalpha, text))]
    levels = sum(
        fold(text).partition(" ")[0] in load_heap_words("levels_and_kinds")
        or bool(_KIND_OF_QUESTION.fullmatch(text))
        for text in texts
    )
    return Kind.GROUPS if len(named) == len(texts) > levels * 2 else Kind.OTHER


def _is_grouping(heading: str, texts: Sequence[str], questions: int) -> bool:
    """Whether a column plainly sorts the questions into categories."""
    return (
        len(texts) >= 0.9 * questions
        and len(set(texts)) > 1
        and load_heap_words("not_a_category").isdisjoint(split_heading(heading))
        and detect_kind(texts) is Kind.GROUPS
    )


def find_categories(reading: SheetReading) -> None:
    """Of the columns that plainly group the questions, the one with the fewest groups over two."""
    records = reading.records
    found = []
    # A form's answers have the sender's name beside the address.
    has_mail = any(_MAIL.fullmatch(e.text) for r in records[:1] for e in r.own_columns.values())
    names = load_heap_words("names")
    for heading in dict.fromkeys(h for record in records for h in record.own_columns):
        texts = [r.own_columns[heading].text for r in records if heading in r.own_columns]
        if _is_grouping(heading, texts, len(records)) and not (has_mail and fold(heading) in names):
            found.append((len(set(texts)) < 3, len(set(texts)), heading))
    if heading := min(found)[2] if found else _find_named_once(records):
        category = Entry("")
        for record in records:
            record.category = category = record.own_columns.pop(heading, category)
        reading.has_categories = True
        reading.notes.append(f"{quote(heading)} groups the questions, so it is the category.")


def _find_named_once(records: list[QuestionCells]) -> str:
    """A column before the questions that names each round in its first row, or in a merged cell."""
    for heading, first in records[0].own_columns.items() if records else ():
        rows = [n for n, record in enumerate(records) if heading in record.own_columns]
        names = [records[n].own_columns[heading].text for n in rows]
        sizes = [b - a for a, b in pairwise([*rows, len(records)])]
        if (
            (first.place.column or 0) < (records[0].text.place.column or 0)
            and 1 < len(names) == len({*names})
            and min(sizes) >= max(3, max(sizes) / 4)
            and all(len(name) <= _LONGEST_GROUP and any(map(str.isalpha, name)) for name in names)
            and load_heap_words("not_a_category").isdisjoint(split_heading(heading))
        ):
            return heading
    return ""


def names_key(heading: str) -> bool:
    """`correctAnswerIndex` and `indice_correcta`, which are in no list of headings."""
    words = split_heading(heading)[:12]
    phrases = (" ".join(words[start : start + n]) for n in (1, 2, 3) for start in range(len(words)))
    roles = {read_heading(phrase).role for phrase in phrases}
    is_named = roles & {Role.CORRECT, Role.ANSWER} or fold(heading) in load_heap_words("keys")
    is_other = roles & {Role.WRONG, Role.EXPLANATION} or load_heap_words("not_a_key") & {*words}
    return bool(is_named and not is_other)


def split_heading(heading: str) -> list[str]:
    """Chinese and Japanese leave no spaces, and most of their words have two characters."""
    words = fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:200])).split()
    return words + re.findall(f"(?=({_IDEOGRAPH}{{2}}))", heading[:200])


def count_words(text: str) -> int:
    return len(text.split()) + len(re.findall(_IDEOGRAPH, text)) // 2


def _names_variant(text: str) -> bool:
    heading = read_heading(text)
    return heading.role is Role.VARIANT and bool(heading.languages)


def _counts(texts: Sequence[str]) -> bool:
    if len(texts) < 4 or not all(text.isdecimal() and len(text) < 9 for text in texts):
        return False
    steps = [int(b) - int(a) for a, b in pairwise(texts)]
    return steps.count(1) >= 0.8 * len(steps)
