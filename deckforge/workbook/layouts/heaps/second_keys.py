"""Questions with other right variants than their key names, as a column or their text shows."""

import re

from deckforge.model.draft import Unfit
from deckforge.workbook.headings import MARKERS, Role, read_heading
from deckforge.workbook.layouts.column_kinds import split_heading
from deckforge.workbook.layouts.heap_words import load_heap_words
from deckforge.workbook.layouts.kinds import has_variants
from deckforge.workbook.layouts.question_cells import QuestionCells

_LIST = re.compile(r"\s*[,;+&/|、，]\s*")
_ASKS_FOR_SEVERAL = re.compile(
    r"(?i)(?:^|(?<=[.?:] )|(?<=\())(?:choose|select|pick) (?:the )?(?:two|three|[23])"
    r"(?=\.?\)|\.?$| (?:correct |best )?(?:answer|option|choice)| that apply)"
)
_STATED = re.compile(
    r"(?:(?i:\b(?:correct|right) (?:answer|option|choice)(?: is)?|^answer(?: is)?|\bla correcta es"
    r"|respuesta correcta(?: es)?|resposta correta(?: é)?|gabarito|richtige Antwort(?: ist)?"
    r"|bonne réponse(?: est)?)|(?<![误誤])答案[是为為]?|故[选選]|正解は)"
    r"[:： ]{0,3}(?i:option |la |letra )?\(?([A-E])(?=[.,:;)。，]|\s*$|\s+[-–]|\n)"
    r"(?![,.] ?[A-Z]\b)"
)
_PAIR = re.compile(r"[,;&/+]| and ")
_POSITIONS = frozenset(MARKERS + "012345678")


def set_aside_several_keys(records: list[QuestionCells]) -> None:
    headings = {heading: None for record in records for heading in record.own_columns}
    for heading in filter(_may_head_keys, headings):
        filled = [r for r in records if heading in r.own_columns and has_variants(r)]
        counts = {
            record: _count_named(record.own_columns[heading].text, record) for record in filled
        }
        if all(count >= len(_list_variants(record)) > 1 for record, count in counts.items()):
            continue  # all the variants again, or their order
        for record, count in counts.items():
            if count > 1 and not record.unfit:
                record.unfit = Unfit("several_answers", record.own_columns[heading].text)


def set_aside_half_keyed(records: list[QuestionCells]) -> None:
    """`Choose two.` with one key: the card would show half of its answer."""
    for record in records:
        is_single = record.variants[2:] and {len(mark.chosen) for mark in record.marks} == {1}
        found = _ASKS_FOR_SEVERAL.search(record.text.cell.text[:2000]) if is_single else None
        if found and not all(map(_PAIR.search, record.variant_texts)):
            record.unfit = record.unfit or Unfit("several_answers", found[0])


def set_aside_contradicted(records: list[QuestionCells]) -> None:
    """The key is B, and a remark says `The correct answer is A.`"""
    for record in (record for record in records if not (record.correct_first or record.unfit)):
        remarks = (*record.details.values(), *record.own_columns.values())
        stated = {found[1]: found[0] for x in remarks for found in _STATED.finditer(x.text[:2000])}
        if not stated:
            continue
        # It may be a variant's own letter: `E. coli`, `Vitamin D`.
        texts = (text.removeprefix("A ") for text in record.variant_texts)
        own = {word.strip(".") for text in texts for word in text.split()[:3]}
        if stated.keys().isdisjoint(own | list_key_letters(record)):
            record.unfit = Unfit("several_answers", next(iter(stated.values())))


def list_key_letters(record: QuestionCells) -> set[str]:
    """In capitals, as the file has them."""
    letters = record.letters or range(len(record.variants))
    chosen = (index for mark in record.marks for index in mark.chosen if index < len(letters))
    return {chr(ord("A") + letters[index]) for index in chosen}


def _may_head_keys(heading: str) -> bool:
    words = split_heading(heading)[:12]
    roles = {read_heading(word).role for word in words}
    is_other = Role.WRONG in roles or not load_heap_words("not_a_key").isdisjoint(words)
    return bool(roles & {Role.CORRECT, Role.ANSWER}) and not is_other and "order" not in words


def _count_named(text: str, record: QuestionCells) -> int:
    """How many variants the text lists, by their letters, numbers or texts."""
    variants, text = _list_variants(record), text.casefold()
    if text in variants:
        return 1
    parts = set(_LIST.split(text.strip("[]()")))
    return len(parts) if parts <= _POSITIONS or parts <= variants else 0


def _list_variants(record: QuestionCells) -> set[str]:
    return {placed.cell.text.casefold() for placed in record.variants if placed.cell.text}
