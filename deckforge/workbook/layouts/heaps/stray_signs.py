"""What single questions have kept from where they were copied: a number, a label, Markdown.

Unlike `debris`, these need not be the file's habit, since they cannot be what a question says.
"""

import re

from deckforge.catalog.languages import detect_language, list_common_words
from deckforge.model.draft import Unfit
from deckforge.model.text import fold, quote
from deckforge.workbook.grid import Cell
from deckforge.workbook.headings import MARKERS, Role
from deckforge.workbook.layouts.heap_words import load_heap_words
from deckforge.workbook.layouts.question_cells import PlacedCell, QuestionCells, SheetReading
from deckforge.workbook.layouts.text.inline_markup import choose_markup, read_markup
from deckforge.workbook.layouts.text.text_lines import find_role

_NUMBER = re.compile(
    r"(?:(?P<word>[^\W\d]{1,9})[ .#№]{0,2})?(?P<number>[1-9]\d{0,2})"
    r"(?P<sign>\.-|[.):、．])(?P<gap>\s+|(?<=[-、．]))(?=[¿¡«„“\"]?[^\W\d])"
)
_SIGN = re.compile(
    r"[.,:)]\s+(?=[¿¡«„“\"]?[^\W\d]{2})|\.(?=[«„“]|(?:The|Wh\w+|How) )|#{2,4} (?=[^\W\d])"
    r"|[【(（\[]?(?:简答|簡答|问答|問答|单选|單選|选择|選擇|填空|判断|判斷|是非|必答|抢答)[题題][】)）\]:：]\s*(?=\S)"
)
_CODE = re.compile(r"([A-Z]{1,4}\d{1,3})[.:]? (?=¿|[A-ZÀ-Þ][^\W\d])")
_LABEL = re.compile(r"(?:\(([A-Ea-e])\)|([A-Ea-e])\))\s+(?=[^\W\d]{2})")
_FIRST_BLANK = re.compile(
    r"(?s)(?:第[1一]空|Blank ?#?1) ?[:：]\s*(?=\S)(?!.*(?:第[2二]空|Blank ?#?2))"
)
_REST_OF_LABEL = re.compile(r"[.:)] +\w")
_ANY_LABEL = re.compile(r"(?<!\w)[A-Fa-f]\)|\b[B-Fb-d]\b")
_VERDICT = re.compile(r"(?<=\S)(?: +[(\[]| *\*)([^\W\d]++(?: [^\W\d]++)?)[)\]*]$")
_FENCE = re.compile(r"\s*```(?:[a-z+#]{1,10}(?=\n))?\s*")
_LONGEST = 2000


def remove_stray_signs(reading: SheetReading) -> None:
    records = [record for record in reading.records if record.marks and not record.unfit]
    removed = [*_remove_numbers(records), *_remove_signs(records), *_remove_codes(records)]
    removed += _remove_labels(records) + _remove_verdicts(records)
    for record in records:
        record.text = _read_markdown(record.text)
        _remove_question_mark(record)
    if shown := ", ".join(quote(text) for text in [*dict.fromkeys(map(str.strip, removed))][:3]):
        reading.notes.append(f"Left off stray numbers and signs, such as {shown}.")


def _remove_numbers(records: list[QuestionCells]) -> list[str]:
    """Not the first of a list of statements, and not the ordinal in `1. FC Köln`."""

    def is_label(number: re.Match[str]) -> bool:
        rest = number.string[number.end() : _LONGEST]
        is_listed = re.search(rf"(?<!\d){int(number['number']) + 1} ?[-.):、．]", rest)
        if is_listed or rest[0].islower():
            return False
        if word := number["word"]:
            return len(word) > 2 and find_role(word) is Role.QUESTION
        is_lone = len(found) == 1 and rest.split()[0].lower() not in list_common_words()
        may_be_name = has_ordinals or is_lone or re.match("[A-Z]{2}", rest)
        is_ordinal = number["sign"] == "." and number["gap"] in (" ", "  ", "\xa0") and may_be_name
        return not (is_ordinal or number["sign"] == ":")

    found = [(r, number) for r in records if (number := _NUMBER.match(r.text.cell.text))]
    language = detect_language([r.text.cell.text for r in records]) if found else None
    has_ordinals = language not in load_heap_words("without_dotted_ordinals")
    return [_cut(record, number) for record, number in found if is_label(number)]


def _remove_signs(records: list[QuestionCells]) -> list[str]:
    """What is left of a number, Markdown's heading, or the name of a kind of question."""
    found = ((r, sign) for r in records if (sign := _SIGN.match(r.text.cell.text)))
    return [
        _cut(r, sign)
        for r, sign in found
        if "\n" in sign.string or not sign.string[sign.end()].islower()
    ]


def _remove_codes(records: list[QuestionCells]) -> list[str]:
    """`T3` before a question of the category T3."""
    coded = ((r, _CODE.match(r.text.cell.text)) for r in records if r.category.text[-1:].isdigit())
    return [_cut(r, code) for r, code in coded if code and code[1] == r.category.text]


def _cut(record: QuestionCells, beginning: re.Match[str]) -> str:
    record.text = record.text.part(beginning.end())
    return beginning[0]


def _remove_labels(records: list[QuestionCells]) -> list[str]:
    """A variant's own letter, which cannot point at another variant. Or a lone blank's number."""
    removed = []
    for record in (record for record in records if len(record.variants) == 1):
        if blank := _FIRST_BLANK.match(record.variants[0].cell.text):
            record.variants = [record.variants[0].part(blank.end())]
            removed.append(blank[0])
    for record in (record for record in records if record.variants[1:]):
        if all(map(_REST_OF_LABEL.match, record.variant_texts)):  # of `a). Lima`
            removed += (text[0] for text in record.variant_texts)
            record.variants = [x.part(1) if x.cell.text else x for x in record.variants]
        for index, placed in enumerate(record.variants[: len(MARKERS)]):
            if ")" not in placed.cell.text[:3] or not (label := _LABEL.match(placed.cell.text)):
                continue
            is_own = record.correct_first or label[label.lastindex or 0].lower() == MARKERS[index]
            if is_own and not _ANY_LABEL.search(placed.cell.text, label.end(), _LONGEST):
                record.variants[index] = placed.part(label.end())
                removed.append(label[0])
    return removed


def _remove_verdicts(records: list[QuestionCells]) -> list[str]:
    """`*CORRECT*` and `(wrong)` would give the answer away, if they do not contradict the key."""
    removed = []
    for record in records:
        for index, placed in enumerate(record.variants):
            text = placed.cell.text
            if text[-1:] not in ")]*" or not (found := _VERDICT.search(text[-40:])):
                continue
            word = fold(found[1])
            is_right, is_wrong = (_is_listed(word, name) for name in ("says_right", "says_wrong"))
            is_choice = len(word) > 5 and word in load_heap_words("not_a_mark")
            if is_right or is_wrong or is_choice:
                if is_choice or all((index in mark.chosen) is is_right for mark in record.marks):
                    record.variants[index] = placed.part(0, -len(found[0]))
                    removed.append(found[0])
                else:
                    record.unfit = Unfit("unclear", quote(text, 40))
    return removed


def _is_listed(words: str, name: str) -> bool:
    """Alone, or beside the word for an answer: not `correct spelling`."""
    rest = [word for word in words.split() if find_role(word) is not Role.ANSWER]
    return len(rest) == 1 and any(
        rest[0] in (s, f"{s}a", f"{s}e", f"{s}o") for s in load_heap_words(name)
    )


def _remove_question_mark(record: QuestionCells) -> None:
    """In `Lima is in a) Peru b) Chile?`, it ends the question, and not its last variant."""
    *others, last = (record.text, *record.variants)
    is_within = len(others) > 2 and last.place[:2] == record.text.place[:2] and last.cell.span
    if is_within and last.cell.text.endswith("?") and not any("?" in x.cell.text for x in others):
        record.variants[-1] = last.remove_end("?")


def _read_markdown(placed: PlacedCell) -> PlacedCell:
    """Bold words, and the fences around code, within a cell or a field."""
    if len((cell := placed.cell).text) > _LONGEST:
        return placed
    if "```" in cell.text and cell.text.count("```") % 2 == 0:
        cell = Cell(_FENCE.sub("\n", cell.text).strip() or cell.text, oddity=cell.oddity)
    elif "**" in cell.text and re.search(r"\*\*[^\W\d][^*()\n]*\*\*", cell.text):
        cell = read_markup(cell, choose_markup([], is_markdown=False), is_markdown=False)
    return placed if cell is placed.cell else placed._replace(cell=cell)
