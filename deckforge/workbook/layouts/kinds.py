"""Tells open and true-or-false questions from questions that lack a variant."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from deckforge.catalog.languages import (
    choose_truth_words,
    detect_language,
    find_pair_by_initials,
    find_truth,
    get_truth_words,
    list_truth_pairs,
)
from deckforge.model.draft import Entry, Mark
from deckforge.model.text import fold
from deckforge.workbook.grid import Cell
from deckforge.workbook.layouts.heaps.key_spellings import TRUTH_SIGNS, spells_letters
from deckforge.workbook.layouts.labels import find_variants_start, remove_asterisks
from deckforge.workbook.layouts.question_cells import (
    PlacedCell,
    QuestionCells,
    SheetReading,
    has_question_mark,
)

_POSITIONS = (re.compile(r"\(?[a-eA-E][.)]?"), re.compile("[0-4]"))  # keys such as `b` and `2`
_QUOTED = re.compile("“[^“”]*”")
_RARE = 50  # with fewer than one in so many that have variants, open questions are the rule
_SIGNED = ((True,), (False,), (True, False))  # what a statement's variants may say
_FEWEST_SIGNS = 4
_FEWEST_DIGITS = 6  # fewer answers than this may all be small numbers by chance


def has_open_questions(records: list[QuestionCells]) -> bool:
    """Whether a sheet without variants has answers, and not the keys of variants left unread."""
    keyed = [record for record in records if record.text.cell.text and _find_answer_key(record)]
    keys = [record.keys[0].text for record in keyed]
    letters = sum(map(spells_letters, keys))
    digits = sum(bool(_POSITIONS[1].fullmatch(key)) for key in keys)
    repeated = sum(r.keys[0].text in [e.text for e in r.own_columns.values()] for r in keyed)
    doubts = max(letters, digits if len(keys) >= _FEWEST_DIGITS else 0, repeated)
    return doubts < 0.8 * len(keys)


def has_variants(record: QuestionCells) -> bool:
    """Before its cells are split."""
    if record.variants[0].place == record.text.place:
        return bool(find_variants_start(record.text.cell.text))
    return any(placed.cell.text for placed in record.variants)


def read_kinds(
    reading: SheetReading, whole: Collection[QuestionCells], *, bold_is_open: bool
) -> None:
    """Leaves an open question its answer alone, and a true-or-false one its two variants.

    Those that are known to be `whole` have three variants or more, and no empty one.
    `bold_is_open` says that the workbook is meant to mix open questions with others.
    """
    filled_in = [
        (record, _list_filled(record)) for record in reading.records if record not in whole
    ]
    others = [*whole, *(record for record, filled in filled_in if len(filled) > 1)]
    keys = [key.text for record in others for key in record.keys]
    positions = [s for s in _POSITIONS if sum(bool(s.fullmatch(k)) for k in keys) * 2 > len(keys)]
    positions += _POSITIONS[:1] if others else ()
    for record, filled in filled_in:
        if filled == [0, 1] and len(record.variants) > 2:
            _trim_true_or_false(record)
        elif len(filled) < 2:
            is_marked = bool(record.marks)
            if _make_open(record, filled, positions):
                record.lone = len(others) * _RARE >= len(reading.records) and not (
                    bold_is_open and is_marked
                )
            elif not others and not filled and record.keys and record.packed:
                record.variants, record.keys = (
                    [_make_variant(record.keys[0])],
                    [],
                )  # an empty answer
        if record.packed:
            record.keys = [key for key in record.keys if key.text or key.oddity]
    if not others:
        _make_true_or_false(reading.records)


def spell_out_truths(records: list[QuestionCells]) -> None:
    """Among a heap's other questions, statements answered `True` or `F` are no open questions."""
    answers = {r: r.variants[0].cell.text.casefold() for r in records if len(r.variants) == 1}
    answers = {record: text.rstrip(".。!；") for record, text in answers.items()}
    for pair in _choose_pairs({*answers.values()}, records):
        # `What does 1 > 2 give?` is answered with the same word, and is no statement.
        worded = (
            r for r, text in answers.items() if text in pair and r.marks and not r.variants[1:]
        )
        stated = [record for record in worded if _is_statement(record.text.cell.text, pair)]
        is_rare = len(stated) * _RARE * 10 < len(records)  # `A lie` may be what a clue describes
        ends = "?" if is_rare else ".。?"
        if stated[1:] or any(record.text.cell.text[-1:] in ends for record in stated):
            _give_pair(stated, pair, pair)
    letters = Counter(text for text in answers.values() if len(text) == 1 and text.isalpha())
    usual = dict(letters.most_common(2))
    initials = [record for record, text in answers.items() if text in usual]
    # `O` and `N` may be two elements' symbols.
    if len(initials) > (2 if usual.keys() == {"t", "f"} else max(4, 0.8 * letters.total())):
        _make_true_or_false(initials)


def _list_filled(record: QuestionCells) -> list[int]:
    return [i for i, placed in enumerate(record.variants) if placed.cell.text or placed.cell.oddity]


def _find_answer_key(record: QuestionCells) -> Entry | None:
    keys = record.keys
    return keys[0] if len(keys) == 1 and (keys[0].text or keys[0].oddity) else None


def _make_open(record: QuestionCells, filled: list[int], positions: list[re.Pattern[str]]) -> bool:
    """False for a gap: a key or a mark that names a variant which is not there."""
    key = _find_answer_key(record)
    if not filled:
        if not key or record.marks or any(shape.fullmatch(key.text) for shape in positions):
            return False
        answer, key = _make_variant(key), None
    else:
        index, answer = filled[0], record.variants[filled[0]]
        names = (fold(answer.cell.text), "abcdefgh"[index % 8], str(index + 1))
        claims = [mark.chosen == (index,) for mark in record.marks]
        claims += [fold(each.text) in names for each in record.keys if each.text]
        if not all(claims) or (index and (record.correct_first or not claims)):
            return False
        key = None if record.correct_first else key
    record.variants, record.marks, record.keys = [answer], [Mark((0,), key)], []
    record.correct_first = False
    return True


def _make_variant(key: Entry) -> PlacedCell:
    start = key.span[0] if key.span else 0
    offsets = range(start, start + len(key.text) + 1) if key.span else None
    cell = Cell(key.text, oddity=key.oddity, offsets=offsets)
    return PlacedCell(remove_asterisks(cell)[0] if "**" in key.text else cell, key.place)


def _trim_true_or_false(record: QuestionCells) -> None:
    pair = record.variants[:2]
    marked = {index for mark in record.marks for index in mark.chosen}
    if find_truth([placed.cell.text for placed in pair]) is not None and marked <= {0, 1}:
        record.variants, record.letters = pair, record.letters[:2]


def _make_true_or_false(records: list[QuestionCells]) -> None:
    """A list of statements, each answered “true” or “false”, gets both variants."""
    answered = [record for record in records if _list_filled(record) == [0] and record.marks]
    answers = {fold(record.variants[0].cell.text) for record in answered}
    pairs = (*list_truth_pairs("true_false"), *list_truth_pairs("yes_no"))
    pair = written = next((pair for pair in pairs if answers == set(map(fold, pair))), None)
    if not pair and len(answers) == 2 and all(len(answer) == 1 for answer in answers):
        initials = {record.variants[0].cell.text.casefold() for record in answered}
        language = detect_language([record.text.cell.text for record in answered])
        pair = find_pair_by_initials(initials, language or "en")
        written = pair and tuple(word[0] for word in pair)
    if pair and written:
        _give_pair(answered, pair, written)


def spell_out_signs(records: list[QuestionCells]) -> None:
    """`✓` or `×` after each statement, or both below it, become “True” and “False”."""

    def read_signs(record: QuestionCells) -> tuple[bool | None, ...]:
        return tuple(TRUTH_SIGNS.get(x.removesuffix("\ufe0f")) for x in record.variant_texts)

    short = (r for r in records if r.marks and r.variants and len(r.variants[0].cell.text) < 3)
    signed = {r: signs for r in short if (signs := read_signs(r)) in _SIGNED}
    # `X` and `O` may be answers of their own: to what asks, or among other letters.
    asked = {
        r
        for r in signed
        if r.variants[0].cell.text.isalpha() and has_question_mark(r.text.cell.text)
    }
    signed = {r: signs for r, signs in signed.items() if len(signs) > 1 or r not in asked}
    lone = [record for record, signs in signed.items() if len(signs) == 1]
    letters = sum(
        len(r.variants) == len(r.variants[0].cell.text) == 1 for r in records if r.variants
    )
    if len({signed[r] for r in lone}) < 2 or len(lone) < max(_FEWEST_SIGNS, 0.9 * letters):
        signed = {record: signs for record, signs in signed.items() if len(signs) == 2}
    # With both signs below every question, the author's own make a deck of two variants.
    if len(signed) < _FEWEST_SIGNS or (len(signed) == len(records) and not lone):
        return
    words = choose_truth_words([record.text.cell.text for record in records])
    for record, signs in signed.items():
        row = record.variants[0].place._replace(column=None)
        record.variants, record.lone = [PlacedCell(Cell(word), row) for word in words], False
        if len(signs) == 1:
            record.marks = [Mark((0 if signs[0] else 1,))]


def _choose_pairs(answers: set[str], records: list[QuestionCells]) -> list[tuple[str, ...]]:
    """`Falso` alone may be of three languages, so then the questions tell which."""
    pairs = [pair for pair in list_truth_pairs("true_false") if not answers.isdisjoint(pair)]
    if whole := [pair for pair in pairs if answers.issuperset(pair)]:
        return whole
    language = detect_language([record.text.cell.text for record in records]) if pairs else None
    own = tuple(word.casefold() for word in get_truth_words(language or "en"))
    return [own] if own in pairs else []


def _is_statement(text: str, pair: Sequence[str]) -> bool:
    asks = has_question_mark(_QUOTED.sub("", text[:2000]))
    return not asks or all(word in text.casefold() for word in pair)


def _give_pair(answered: list[QuestionCells], pair: Sequence[str], written: Sequence[str]) -> None:
    """`written` is how their answers spell the pair."""
    for record in answered:
        place = record.variants[0].place
        correct = [*map(fold, written)].index(fold(record.variants[0].cell.text))
        key = record.variants[0].entry()
        # The variants stand in no cell: only the key can be edited.
        row = place._replace(column=None)
        record.variants = [PlacedCell(Cell(word.capitalize()), row) for word in pair]
        record.marks, record.lone = [Mark((correct,), key)], False
