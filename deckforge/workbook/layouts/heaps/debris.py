"""What a heap's layout leaves in its texts, and a card must not show: `Câu 12:`, `C.`, a bullet.

Each could be content in one question, so it is removed only where it is the file's habit.
"""

import re
from collections import Counter
from collections.abc import Container
from itertools import groupby

from deckforge.model.text import fold
from deckforge.workbook.headings import MARKERS, Role, read_heading
from deckforge.workbook.layouts.heaps.escapes import read_escapes
from deckforge.workbook.layouts.heaps.question_tags import YEARS, move_tags
from deckforge.workbook.layouts.heaps.shared_edges import remove_shared_edges
from deckforge.workbook.layouts.heaps.stray_signs import remove_stray_signs
from deckforge.workbook.layouts.labels import (
    LOOKALIKES,
    find_variants_start,
    read_label,
    split_variants,
    take_question,
)
from deckforge.workbook.layouts.question_cells import PlacedCell, QuestionCells, SheetReading
from deckforge.workbook.layouts.text.text_lines import find_role

_NUMBER = re.compile(
    r"(?:(?P<word>[^\W\d]{1,9})[ .#№]{0,3})?(?P<number>\d{1,4})"
    r" ?(?:[.):、．。：](?!\d)|[-–] )\s*(?=\S)"
)
_SHORTEST_RUN = 3
_NAME = re.compile(r"([^\W\d]{1,15})(?: ?:|(?<=\w\w)=) *(?=[^\s\\/])")
_BULLET = re.compile(r"[^\w\s¿¡«‹„“\"'(\[{<>≤≥≈±$€£¥₹§.…]{1,3}(?:\s+(?=\D)|(?<=\?)(?=\w))")
_UNIT = r"(?i:pts?|pkt|p[ou]i?n[kt]\w*|puan|marks?|bod\w*|бал\w*|điểm|[pбđ分点점])"
_SCORE = rf"[(\[（【]\d\d?(?:[.,]\d\d?|/\d\d)? ?{_UNIT}\.? ?[)\]）】]"
_POINTS = re.compile(rf"^{_SCORE}[:.]?(?=.)|(?<=.){_SCORE}$|(?<=[?*] )\d\d? {_UNIT}$")
_BARE_POINTS = re.compile(r"(?<=.)(?<![A-Za-z\d] )[(（]\d\d?\.[05]0?[)）]$")
_LAST_POINTS = re.compile(rf"(?<=\S) (?:{_SCORE}|\[\d\])$")
_BEFORE_SIGN, _LONGEST_TAIL = re.compile(r" (?=[^\w\s])"), 40
_WORDS_END = re.compile(r"[^\W\da-zA-Z_]{3};$")  # and not a line of code
_MARK = re.compile(r"[(\[][^\W\d]{1,6}[)\]]$")
_QUOTED = re.compile(r"""["“„][^"“”„]+["“”]|'[^']+'""")
_CLOSED_LABEL = re.compile(r"[a-h]\) +[A-ZÀ-Þ]")  # and not `a) and b)`
_SECOND_LABEL = re.compile(r"\n| \(?[bB][.)]")
_CYRILLIC_LABEL = re.compile(r"[A-EАВСЕ]\. *(?=[А-я]{2})")
_EMPTY_BOX = re.compile(r"(?:\(\s+\)|\[\s+\]|[☐□○◯])\s*(?=\w)")


def remove_debris(reading: SheetReading) -> None:
    """After the keys are read, since a key may quote its variant as it was typed."""
    records = [record for record in reading.records if record.marks and not record.unfit]
    choices = [record for record in records if len(record.variant_texts) > 1]
    if reading.is_text:  # a table's go before its variants are shuffled by their question's text
        remove_numbers(records)
    _remove_points(records)
    _remove_names(records)
    _remove_bullets(records, choices)
    _remove_giveaways(choices)
    _remove_other_marks(choices)
    _remove_second_labels(choices)
    _remove_repeated_variants(choices)
    _remove_line_ends(choices)
    _remove_list_ends(choices)
    _remove_commas([record for record in choices if record.correct_first])
    _remove_quotes(choices)
    _remove_empty_boxes(choices)
    move_tags(reading)  # first, since the bars after tags would pass for line breaks
    _remove_points(records)  # those that stood behind a tag
    read_escapes(records)
    remove_shared_edges(reading)
    remove_stray_signs(reading)
    _remove_last_stops(choices)  # a reference may have followed them


def remove_numbers(records: list[QuestionCells]) -> None:
    """Only where they count up, or are ids: `1. FC Köln` may begin a question too."""
    sound = (record for record in records if not record.unfit)
    found = [(r, number) for r in sound if (number := _NUMBER.match(r.text.cell.text))]
    steps = groupby(enumerate(found), lambda each: int(each[1][1]["number"]) - each[0])
    runs = [[pair for _turn, pair in run] for _step, run in steps]
    counting = [pair for run in runs if len(run) >= _SHORTEST_RUN for pair in run]
    # Where that is the habit, a number out of turn is a slip. Where not, `Apollo 12:` is content.
    few = [(r, number) for r, number in counting if _may_number_questions(number["word"] or "")]
    is_habit = len(counting) * 2 > len(records) or _are_ids(found, len(records))
    for record, number in found if is_habit else few:
        record.text = record.text.part(number.end())


def _are_ids(found: list[tuple[QuestionCells, re.Match[str]]], count: int) -> bool:
    """Each question has its own, which another cell of its row repeats. Years may be needed."""
    repeated = {
        int(number["number"])
        for record, number in found
        if not number["word"] and number["number"] in [x.text for x in record.own_columns.values()]
    }
    return _is_habit(len(repeated), count, 0.8) and not all(n in YEARS for n in repeated)


def _may_number_questions(word: str) -> bool:
    return len(word) < 3 or find_role(word) is Role.QUESTION


def remove_stray_labels(records: list[QuestionCells]) -> None:
    """Only some variants have theirs. An initial, `C. Darwin`, would stand in any column."""
    found = [
        (record, index, label)
        for record in records
        for index, placed in enumerate(record.variants if record.letters else ())
        if placed.cell.text[:1].isalpha() and (label := read_label(placed.cell.text))
    ]
    own = [(r, i, label) for r, i, label in found if r.letters[i : i + 1] == (label.letter,)]
    if len(own) >= 0.9 * len(found) and len(own) > 4 and len({index for _r, index, _l in own}) > 1:
        for record, index, label in own:
            cell, place = record.variants[index]
            if cell.text[label.end :]:
                record.variants[index] = PlacedCell(cell.part(label.end), place)
        for record in records:
            _remove_mistyped_labels(record)


def _remove_mistyped_labels(record: QuestionCells) -> None:
    """Before Cyrillic words, `С.` may be typed for `C.`, and `E.` without a space."""
    for index, (placed, letter) in enumerate(zip(record.variants, record.letters, strict=False)):
        found = _CYRILLIC_LABEL.match(placed.cell.text)
        if found and found[0][0].lower() in (MARKERS[letter], LOOKALIKES[letter : letter + 1]):
            record.variants[index] = placed.part(found.end())


def _is_habit(count: int, among: int, share: float) -> bool:
    return count >= max(_SHORTEST_RUN, share * among)


def _remove_points(records: list[QuestionCells]) -> None:
    """`(2 points)` before or after many questions or answers. `(5 letters)` is a hint."""
    found = [(r, each) for r in records if (each := _POINTS.search(r.text.cell.text))]
    for record, each in found if _is_habit(len(found), len(records), 0.2) else ():
        start, end = (0, each.start()) if each.start() else (each.end(), None)
        record.text = record.text.part(start, end)
    bare = [(r, each) for r in records if (each := _BARE_POINTS.search(r.text.cell.text[-12:]))]
    are_few = len({each[0] for _record, each in bare}) * 5 <= len(bare)
    for record, each in bare if are_few and _is_habit(len(bare), len(records), 0.5) else ():
        record.text = record.text.part(0, -len(each[0]))
    opened = [record for record in records if len(record.variants) == 1]
    ends = [(r, each) for r in opened if (each := _LAST_POINTS.search(r.variants[0].cell.text))]
    for record, each in ends if _is_habit(len(ends), len(opened), 0.5) else ():
        record.variants = [record.variants[0].part(0, each.start())]


def _remove_names(records: list[QuestionCells]) -> None:
    """`Q:` or `question=` before every question, and `A:` before every open answer."""

    def remove(cells: list[PlacedCell], roles: Container[Role | None]) -> list[PlacedCell]:
        names = [_NAME.match(placed.cell.text) for placed in cells]
        for name, count in Counter(found[1] for found in names if found).most_common(1):
            is_name = len(name) == 1 or read_heading(name).role in roles
            if is_name and _is_habit(count, len(cells), 0.2 if name == "Q" else 0.9):
                pairs = zip(cells, names, strict=True)
                return [c.part(n.end()) if n and n[1] == name else c for c, n in pairs]
        return cells

    for record, text in zip(
        records, remove([r.text for r in records], [Role.QUESTION]), strict=True
    ):
        record.text = text
    opened = [record for record in records if len(record.variants) == 1]
    answers = remove([record.variants[0] for record in opened], [Role.ANSWER, Role.CORRECT])
    for record, answer in zip(opened, answers, strict=True):
        record.variants = [answer]


def _remove_bullets(records: list[QuestionCells], choices: list[QuestionCells]) -> None:
    """A sign before every question, or before all the right variants or all the wrong ones."""

    def find(placed: PlacedCell) -> str:
        return found[0].strip() if (found := _BULLET.match(placed.cell.text)) else ""

    for sign, count in Counter(find(record.text) for record in records).items():
        share = 0.3 if sign in ("-", "•") else 0.8
        for record in records if sign and _is_habit(count, len(records), share) else ():
            record.text = record.text.part(len(sign) * (find(record.text) == sign))
    opened = [record for record in records if len(record.variants) == 1]
    listed = [
        record for record in opened if record.variants[0].cell.text[:2] in ("- ", "* ", "• ", "→ ")
    ]
    worded = sum(bool(find(record.variants[0])) for record in listed)  # `- 8` may be a number
    for record in listed if _is_habit(worded, len(opened), 0.1) else ():
        record.variants = [record.variants[0].part(1)]  # an open answer, typed as a list
    by_verdict: dict[bool, list[PlacedCell]] = {True: [], False: []}
    for record in choices:
        for index, placed in enumerate(record.variants):
            is_right = any(index in mark.chosen for mark in record.marks)
            by_verdict[is_right] += [placed] * bool(placed.cell.text)
    counts = [
        (its, *each) for its in by_verdict.values() for each in Counter(map(find, its)).items()
    ]
    for its, sign, count in counts:
        signed = sum(placed.cell.text.startswith(f"{sign} ") for placed in its)
        is_bullet = _is_habit(count, len(its), 0.2) and max(count, signed) >= 0.7 * len(its)
        for record in choices if sign and is_bullet else ():
            record.variants = [
                v.part(len(sign)) if v.cell.text.startswith(f"{sign} ") else v
                for v in record.variants
            ]


def _remove_giveaways(choices: list[QuestionCells]) -> None:
    """`← right`, in any language, may end the variant that something else has marked."""
    tails: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}
    for record in choices:
        for index, placed in enumerate(record.variants):
            end = placed.cell.text[-_LONGEST_TAIL:]
            for gap in _BEFORE_SIGN.finditer(end):
                tails[index in record.marks[0].chosen][end[gap.end() :]] += 1
    usual = (x for x, n in tails[True].items() if n > 4 and _is_habit(n, len(choices), 0.5))
    if tail := max((x for x in usual if not tails[False][x]), key=len, default=""):
        for record in choices:
            record.variants = [
                v.part(0, -len(tail)) if v.cell.text.endswith(f" {tail}") else v
                for v in record.variants
            ]


def _remove_other_marks(choices: list[QuestionCells]) -> None:
    """`(J)` after one variant of nearly every question is what somebody chose."""
    ends = [Counter(x[0] for t in r.variant_texts if (x := _MARK.search(t[-9:]))) for r in choices]
    counts = Counter(end for own in ends if own.total() == 1 for end in own)
    for mark, count in counts.most_common(1):
        for record in choices if count > 4 and _is_habit(count, len(choices), 0.7) else ():
            record.variants = [
                v.part(0, -len(mark)) if v.cell.text.endswith(mark) else v for v in record.variants
            ]


def _remove_second_labels(choices: list[QuestionCells]) -> None:
    """Typed letters within a numbered list: `1. A. Lima`. A slip, `a) a) Lima`, needs no habit."""

    def is_lettered(texts: list[str]) -> bool:
        labels = [read_label(text) for text in texts if text[0].isalpha() and text[3:]]
        return sorted(label.letter for label in labels if label) == [*range(len(texts))]

    lettered = [record for record in choices if is_lettered(record.variant_texts)]
    slips = [r for r in lettered if all(map(_CLOSED_LABEL.match, r.variant_texts))]
    for record in lettered if _is_habit(len(lettered), len(choices), 0.1) else slips:
        record.variants = [
            v.part(label.end) if (label := read_label(v.cell.text)) else v for v in record.variants
        ]


def _remove_repeated_variants(choices: list[QuestionCells]) -> None:
    """The question's cell may list them too, with letters that dealing would make wrong."""
    for record in choices:
        text = record.text.cell.text
        if not _SECOND_LABEL.search(text):
            continue  # spares most a slower search
        if text.endswith(lines := "\n".join(["", *record.variant_texts])):
            record.text = record.text.part(0, -len(lines))
        elif start := find_variants_start(text):
            _remove_list(record, start)


def _remove_list(record: QuestionCells, start: int) -> None:
    """If the variants' own cells hold its texts once more, or only its letters."""
    cell, place = record.text
    parts = split_variants(cell.part(start))
    listed = [x.part(label.end) if (label := read_label(x.text)) else x for x in parts]
    own = [*map(fold, record.variant_texts)]
    are_letters = own == [*MARKERS[: len(listed)]] and all(x.text for x in listed)
    if are_letters:
        record.variants[: len(listed)] = (PlacedCell(x, place) for x in listed)
    if are_letters or sorted(fold(x.text) for x in listed) == sorted(own):
        record.text = PlacedCell(take_question(cell, start), place)


def _remove_line_ends(choices: list[QuestionCells]) -> None:
    """A program's sign after every line, which `Who?;` shows to be no part of the text."""
    ends = Counter(text[-1] for r in choices if (text := r.text.cell.text)[-2:-1] == "?")
    for sign in (sign for sign in ends if sign in ";|,#"):
        cells = [p for r in choices for p in (r.text, *r.variants) if p.cell.text]
        if _is_habit(sum(p.cell.text[1:].endswith(sign) for p in cells), len(cells), 0.9):
            for record in choices:
                record.text = record.text.remove_end(sign)
                record.variants = [placed.remove_end(sign) for placed in record.variants]


def _remove_list_ends(choices: list[QuestionCells]) -> None:
    """`Quito;`, `Lima;`, `Bogotá.` are one sentence, whose signs would be shuffled with them."""

    def is_sentence(texts: list[str]) -> bool:
        *others, last = (text[-1] for text in texts)
        return (
            set(others) in ({";"}, {","}) and last not in others and min(map(len, texts[:-1])) > 1
        )

    sentences = [record for record in choices if is_sentence(record.variant_texts)]
    if not _is_habit(len(sentences), len(choices), 0.2):
        return
    uneven = (r for r in choices if any(_WORDS_END.search(x[-9:]) for x in r.variant_texts))
    for record in {*sentences, *uneven}:
        bare = [placed.remove_end(";", ",", ".") for placed in record.variants]
        are_apart = len({x.cell.text for x in bare}) > 1  # or else the signs are what is asked
        record.variants = bare if are_apart else record.variants


def _remove_last_stops(choices: list[QuestionCells]) -> None:
    """`(A)甲 (B)乙 (C)丙。` has one stop, for the whole list."""
    ended = (record for record in choices if record.variant_texts[-1].endswith("。"))
    closed = [record for record in ended if "".join(record.variant_texts).count("。") == 1]
    for record in closed if _is_habit(len(closed), len(choices), 0.5) else ():
        record.variants = [placed.remove_end("。") for placed in record.variants]


def _remove_commas(shuffled: list[QuestionCells]) -> None:
    """Wrong variants that share a cell may have commas between them, as well as line breaks."""
    listed = [r for r in shuffled if any(text[1:].endswith(",") for text in r.variant_texts)]
    for record in listed if _is_habit(len(listed), len(shuffled), 0.1) else ():
        record.variants = [placed.remove_end(",") for placed in record.variants]


def _remove_quotes(choices: list[QuestionCells]) -> None:
    """A program's quotes around nearly every variant, and then perhaps around the questions."""

    def unquote(placed: PlacedCell) -> PlacedCell:
        return placed.part(1, -1) if _QUOTED.fullmatch(placed.cell.text) else placed

    texts = [text for record in choices for text in record.variant_texts]
    if _is_habit(sum(bool(_QUOTED.fullmatch(text)) for text in texts), max(len(texts), 12), 0.9):
        for record in choices:
            bare = [*map(unquote, record.variants)]
            if len({x.cell.text for x in bare}) == len({x.cell.text for x in record.variants}):
                record.text, record.variants = unquote(record.text), bare


def _remove_empty_boxes(choices: list[QuestionCells]) -> None:
    """`( )` before each variant of a question, for a pupil to tick."""
    for record in choices:
        if all(map(_EMPTY_BOX.match, record.variant_texts)):
            record.variants = [
                v.part(box.end()) if (box := _EMPTY_BOX.match(v.cell.text)) else v
                for v in record.variants
            ]
