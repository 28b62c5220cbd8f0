"""Tells a sheet that translates another from a sheet that holds more questions."""

from collections import Counter
from typing import NamedTuple

from deckforge.catalog.languages import find_language, split_language
from deckforge.model.text import name_key
from deckforge.workbook.layouts.question_cells import QuestionCells, SheetReading, number_cards
from deckforge.workbook.translations.pairing import Pairs, read_translations

_AGREEING = 0.75  # of the keys; by chance a third would


class TranslatedSheet(NamedTuple):
    language: str
    reading: SheetReading
    first: SheetReading
    pairs: Pairs


def find_sheet_language(name: str | None) -> str | None:
    """`Português`, `PT` or `Questions (pt)`."""
    marked = split_language(name or "")
    return find_language(name or "") or (marked[0] if marked else None)


def find_translated_sheets(
    readings: list[SheetReading], version: int, *, is_heap: bool
) -> list[TranslatedSheet]:
    """Each names its language, and repeats an earlier sheet's cards.

    It has its own categories, unless all the sheets are called after languages.
    """
    are_languages = all(_is_named_for_language(each, is_heap=is_heap) for each in readings)
    firsts: list[SheetReading] = []
    found: list[TranslatedSheet] = []
    for reading in (each for each in readings if each.has_categories or are_languages):
        for first in firsts:
            language = _find_other_language(reading, first)
            is_taken = any(each.first is first and each.language == language for each in found)
            if language and not is_taken and (pairs := _pair(first, reading, language, version)):
                found.append(TranslatedSheet(language, reading, first, pairs))
                break
        else:
            firsts.append(reading)
    return found


def _is_named_for_language(reading: SheetReading, *, is_heap: bool) -> bool:
    """`French` may be a school subject, unless its headings are French. In a heap, `FR` is none."""
    named, is_code = find_sheet_language(reading.name), len(reading.name or "") == 2
    return named == reading.language or (bool(named) and is_code and is_heap)


def _find_other_language(reading: SheetReading, first: SheetReading) -> str | None:
    if named := find_sheet_language(reading.name):
        return named if named != find_sheet_language(first.name) else None
    return reading.language if reading.language != first.language else None


def _pair(first: SheetReading, other: SheetReading, language: str, version: int) -> Pairs | None:
    ours, theirs = (number_cards(each.records, []) for each in (first, other))
    is_numbered = any(ours) and any(theirs) and len(set(ours)) < len(ours)
    if not is_numbered:
        ours, theirs = [None] * len(ours), [None] * len(theirs)
    names = _match_categories(first.records, ours, other.records, theirs)
    homes = _index_by_card(first.records, ours, {})
    pairs = {
        homes[h]: r for h, r in _index_by_card(other.records, theirs, names).items() if h in homes
    }
    if len(pairs) * 2 <= len(other.records):
        return None
    if is_numbered and all(name == meant for name, meant in names.items()):
        return pairs
    # Other categories, or cards without numbers, may as well be more questions.
    return pairs if _have_the_same_keys(pairs, language, version) else None


def _match_categories(
    ours: list[QuestionCells],
    our_cards: list[int | None],
    theirs: list[QuestionCells],
    their_cards: list[int | None],
) -> dict[str, str]:
    """A translated name stands where the first language's does on most cards."""
    known = {name_key(record.category.text) for record in ours}
    names = {name: name for r in theirs if (name := name_key(r.category.text)) in known}
    if len(names) == len(known):
        return names
    at = dict(zip(_number_repeats(our_cards), ours, strict=True))
    votes = Counter(
        (name_key(record.category.text), name_key(at[turn].category.text))
        for turn, record in zip(_number_repeats(their_cards), theirs, strict=True)
        if turn in at
    )
    for (name, meant), _count in votes.most_common():
        if name not in names and meant not in names.values():
            names[name] = meant
    return names


def _number_repeats(
    labels: list[int | None] | list[tuple[int | None, str]],
) -> list[tuple[object, int]]:
    """Each label with how often it came before."""
    counts: Counter[object] = Counter()
    turns: list[tuple[object, int]] = []
    for label in labels:
        turns.append((label, counts[label]))
        counts[label] += 1
    return turns


def _index_by_card(
    records: list[QuestionCells], cards: list[int | None], names: dict[str, str]
) -> dict[tuple[object, int], QuestionCells]:
    keys = (name_key(record.category.text) for record in records)
    labels = [(card, names.get(key, key)) for card, key in zip(cards, keys, strict=True)]
    return dict(zip(_number_repeats(labels), records, strict=True))


def _have_the_same_keys(pairs: Pairs, language: str, version: int) -> bool:
    """Or none of their own. Keys that are all alike prove nothing, but shared variants do."""
    ours = read_translations(pairs, "en", version).values()
    theirs = read_translations(pairs.values(), language, version).values()
    marked = [(a, b) for a, b in zip(ours, theirs, strict=True) if a.marks and b.marks]
    if len(marked) * 2 < len(pairs):
        return True
    keys = [(_read_key(one), _read_key(other)) for one, other in marked]
    shared = sum(
        any(x.cell.text == y.cell.text != "" for x in one.variants for y in other.variants)
        for one, other in marked
    )
    is_telling = len({key for key, _ in keys}) > 1 or shared * 10 >= len(marked)
    return is_telling and sum(a == b for a, b in keys) >= _AGREEING * len(keys)


def _read_key(record: QuestionCells) -> tuple[int, ...] | str:
    """As it was typed, if it names no variant yet: a heap may count from 0."""
    chosen, key = record.marks[0].chosen, record.marks[0].key
    return (0,) if record.correct_first else chosen or (key.text if key else "")
