"""Whether a table's first row is headings, in words that we do not know."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from deckforge.catalog.languages import find_language
from deckforge.model.text import fold
from deckforge.workbook.grid import Cell, Row
from deckforge.workbook.headings import Role, names_question, read_heading
from deckforge.workbook.layouts.column_kinds import count_words
from deckforge.workbook.layouts.heap_words import load_heap_words
from deckforge.workbook.layouts.question_cells import has_question_mark
from deckforge.workbook.layouts.text.text_lines import asks

_MANY = 12  # rows, among which a look that none has is no chance


def is_heading_row(first: Row, *others: Row) -> bool:
    texts = [cell.text for cell in first.values()]
    if all(
        read_heading(text).languages or fold(text) in load_heap_words("sides") for text in texts
    ):
        return True
    is_bold = [all(map(Cell.is_bold, row.values())) for row in (first, *others)]
    if all(map(find_language, texts)) or (
        is_bold[0] and sum(is_bold) == 1 and not any(map(asks, texts))
    ):
        return True
    known = sum(bool(read_heading(text).languages) for text in texts)
    stems = Counter(re.sub(r"\b\d\b", "", text) for text in texts)  # `Svar 1 (max 60)`
    has_key = len(set(texts)) < len(texts) or any(len(text) == 1 for text in texts[1:])
    if (known > 1 or max(stems.values()) > 2) and not (has_key or any(map(asks, texts))):
        return True
    if _heads_words(first, others):
        return True
    if any(
        has_question_mark(text) or count_words(text) > (2 if asks(text) else 3) for text in texts
    ):
        return False
    for column, cell in first.items():
        below = [row[column].text for row in others if column in row]
        is_asked = sum(asks(text) or count_words(text) > 4 for text in below) > 0.7 * len(others)
        if is_asked or (len(below) > 2 and all(map(str.isdecimal, below)) > cell.text.isdecimal()):
            return True
    return False


def heads_no_answers(row: Row) -> bool:
    """`Question | Author`: the other column is only about the questions, or has wrong answers."""

    def is_aside(text: str) -> bool:
        is_listed = fold(text) in load_heap_words("not_a_category") | load_heap_words("hints")
        return is_listed or read_heading(text).role is Role.WRONG

    others = [cell.text for cell in row.values() if not is_aside(cell.text)]
    return len(row) == 2 and len(others) == 1 and names_question(others[0])


def _heads_words(first: Row, others: Sequence[Row]) -> bool:
    """Above a word list stands a word such as `Meaning`, or other letters or capitals."""

    def describe(text: str) -> tuple[str, bool, bool]:
        initial = text[:1] or " "
        return unicodedata.name(initial, "").partition(" ")[0], initial.isupper(), text.isupper()

    texts = [cell.text for cell in first.values()]
    if len(others) < _MANY or any(map(asks, texts)) or max(map(count_words, texts)) > 2:
        return False
    words = (text for text in texts if len(text) > 3)
    if len(texts) < 4 and any(
        find_language(w) or fold(w) in load_heap_words("sides") for w in words
    ):
        return True
    looks = [
        (describe(cell.text), {describe(row[column].text) for row in others if column in row})
        for column, cell in first.items()
    ]
    scripts = (own[0] == "LATIN" and all(x[0] != "LATIN" for x in rest) for own, rest in looks)
    return all(own not in rest for own, rest in looks) or any(scripts)
