"""The last look at a heap, whatever its layout: signs that its parts were not told apart.

One such question may be meant as it stands. Where most show the same sign, none is dealt.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise

from deckforge.model.draft import Mark, Unfit
from deckforge.model.text import fold
from deckforge.workbook.layouts.heap_words import load_heap_words, read_verdict
from deckforge.workbook.layouts.heaps.missing_keys import show_question
from deckforge.workbook.layouts.heaps.remains import POSITION, set_aside_remains
from deckforge.workbook.layouts.heaps.second_keys import (
    set_aside_contradicted,
    set_aside_half_keyed,
)
from deckforge.workbook.layouts.labels import read_label
from deckforge.workbook.layouts.named_columns import EXAMPLE
from deckforge.workbook.layouts.question_cells import QuestionCells, SheetReading
from deckforge.workbook.layouts.text.text_lines import asks
from deckforge.workbook.layouts.variants import BOLD
from deckforge.workbook.refusal import NoKeyError

_FEWEST = 5  # questions, among which a sign is more than chance
_FEWEST_SAME = 12
_MOST = 0.8
_DATA = re.compile(r"""[\[{]{1,2}\s*["']\w+["']\s*:""")
_SEPARATOR = re.compile(r"\t| {3,}|([|;#~@/:])\1*")
_LIST = re.compile(
    r"(?is)(?:\b|(?<=\d))a[.):]\s?\S.*(?:\b|(?<=\d))b[.):]\s?\S|\b1[.)]\D.*\b2[.)]\D"
)
_THREE_LABELS = re.compile(r"(?s)\(A\).*\(B\).*\(C\)")
_LATER_PART = re.compile(r"(?s).+(?:\([B-E]\)|[.。] ?[A-E]$)")
_KEY_LETTERS = re.compile(r"a?b?c?d?e?|A?B?C?D?E?")
_LETTERS = re.compile(
    r"(?s)(?>.*?(?<![A-Za-z])A(?![A-Za-z]))(?>.+?(?<![A-Za-z])B(?![A-Za-z])).+?C(?![a-z])"
)
_POINTED = re.compile(r"(?:[-=]>|[→⇒]) ?([^\W\d]{2,12})\.?$")
_KEY_OF_VARIANT = re.compile(r"[(\[]?[a-eA-E][)\]](?: |$)|[1-5][.)] [A-Z]")
_FIELD_AFTER = re.compile(r"""[.?!:"][,;|#][^\s,;|#][^?]{0,80}$""")  # `Pick one.,Ann`
_POSITIONS = re.compile(r"[0-6A-F](?:[,;] ?[0-6A-F])*")
_KEY_AFTER_LIST = re.compile(r"(?:[^\s()]+ ){3,5}[A-E]")
_REST_OF_LIST = re.compile(r", \S")
_DATE_OR_LINK = re.compile(r"(?:\d+[/:])+\d+|\S+://\S+")
_ID = re.compile(r"[0-9a-f-]{20,}")
_CODE = re.compile(rf"[\W_]*|[A-Za-z_-]{{0,6}}\d+|{_ID.pattern}")  # `}`, `626`, `Q_17`
_DOTTED = re.compile(r"[A-Z][a-z]{3,11}\d\.[A-Za-z]{4,20}(?::|$)")
_SETTING = re.compile(r"[A-Z]\w{1,11} {2,}+=")
_SUM = re.compile(r"\d ?(?:[-+*/×÷x:]|[a-z ]{2,14}) ?\d")
_LISTED = "each answer seems to be a list of variants"
_WITHIN = "its variants stand within the questions"
_NO_QUESTIONS = "a number or a label stands where its questions should"

Doubt = tuple[str, list[QuestionCells]]


def set_aside_misread(reading: SheetReading) -> NoKeyError | None:
    """Returns the refusal, if that was most of the questions."""
    records = [r for r in reading.records if not r.unfit and any(m.chosen for m in r.marks)]
    opened = [record for record in records if len(record.variants) == 1]
    choices = [record for record in records if len(_list_texts(record)) > 1]
    refusal = None
    doubts = _doubt_data(records), _doubt_answers(opened, reading), _doubt_choices(choices, reading)
    for cause, doubted in chain(*doubts):
        for record in doubted:
            record.unfit = Unfit("unclear")
        if len(doubted) * 2 > len(records):
            refusal = refusal or _explain(cause, doubted[0], reading)
    set_aside_remains(reading, records)
    set_aside_half_keyed(choices)
    set_aside_contradicted(choices)
    return refusal


def _explain(cause: str, record: QuestionCells, reading: SheetReading) -> NoKeyError:
    way_out = (
        "Put each variant on a line of its own, after a), b), c), and a star after the right one."
        if reading.is_text
        else f"Give each variant a column, and name the columns, as in {EXAMPLE}."
    )
    message = f"{cause}. {show_question(record)}"
    return NoKeyError(message, way_out, record.text.place, (), reading.first_rows)


def _list_texts(record: QuestionCells) -> list[str]:
    return [text[:2000] for text in record.variant_texts]


def _read_letter(text: str) -> int | None:
    return label.letter if text[0].isalpha() and (label := read_label(text)) else None


def _keep_if_most(some: list[QuestionCells], records: list[QuestionCells]) -> list[QuestionCells]:
    """All of them: the others were read in the same way."""
    return records if len(some) >= max(_FEWEST, _MOST * len(records)) else []


def _doubt_answers(opened: list[QuestionCells], reading: SheetReading) -> Iterator[Doubt]:
    answers = {record: record.variants[0].cell.text[:2000] for record in opened}
    keyed = [record for record in opened if POSITION.fullmatch(answers[record])]
    yield _WITHIN, [record for record in keyed if _LIST.search(record.text.cell.text[:2000])]
    yield _WITHIN, [*filter(_names_own_line, opened)]
    if len(opened) < len(reading.records) * _MOST and reading.is_text:
        # Beside questions with variants, an open one may be one whose variants were not found.
        yield _WITHIN, [*filter(_hides_variants, opened)]
    if len(opened) < len(reading.records) * (1 - _MOST) and reading.is_text:
        named = [record for record in opened if _KEY_OF_VARIANT.match(answers[record])]
        yield "its keys are letters, but no variants were found", named
    beside = {e.text.strip("*") for r in opened for e in (r.category, *r.own_columns.values())}
    shared = [r for r in opened if answers[r][8:] and answers[r].strip("*") in beside]
    is_variant = len(shared) >= max(_FEWEST, len(opened) / 3) and reading.is_text
    yield "its variants were not told apart", opened if is_variant else []
    yield _WITHIN, [*filter(_has_answer_in_list, opened)]
    ended = [record for record in opened if _KEY_AFTER_LIST.fullmatch(answers[record])]
    ended = [record for record in ended if not any(map(str.islower, answers[record].split()))]
    yield _LISTED, ended if len(ended) >= max(3, _MOST * len(opened)) else []
    yield "its keys stand within the questions", [*filter(_ends_with_verdict, opened)]
    yield (
        "its lines are broken in the middle of the questions",
        [record for record in opened if _is_broken_off(answers[record], record)],
    )
    letters = [record for record in opened if _KEY_LETTERS.fullmatch(answers[record])]
    are_keys = len({*map(answers.get, letters)}) > 1 and len(letters) >= max(
        _FEWEST, len(opened) / 4
    )
    yield "its keys are letters, but no variants were found", letters if are_keys else []
    are_codes = len(opened) >= _FEWEST_SAME and {*answers.values()} in ({"0", "1"}, {"1", "2"})
    yield "its keys are numbers, but no variants were found", opened if are_codes else []
    same = max(Counter(answers.values()).values(), default=0)
    yield (
        "every answer is the same",
        opened if same >= max(_FEWEST_SAME, 0.95 * len(opened)) else [],
    )
    yield "a count of pages or rows stands where its answers should", _keep_if_counting(answers)
    listed = [record for record in opened if _is_list_alone(answers[record], record)]
    yield _LISTED, listed
    signs = {record: _count_separators(answer) for record, answer in answers.items()}
    for shape, _count in Counter(shape for own in signs.values() for shape in own).most_common(1):
        alike = [record for record, own in signs.items() if shape in own]
        yield _LISTED, _keep_if_most(alike, opened)
    yield "few of its rows hold a question and its answer", _keep_if_scattered(opened, reading)
    coded = [record for record in opened if _ID.fullmatch(record.text.cell.text)]
    yield _NO_QUESTIONS, _keep_if_most(coded, opened)


def _keep_if_scattered(opened: list[QuestionCells], reading: SheetReading) -> list[QuestionCells]:
    """Without headings, two columns with many gaps, which hardly ask, may be two tests' lines."""
    unanswered = sum(not record.marks for record in reading.records)
    asking = sum(asks(record.text.cell.text) for record in opened)
    is_scattered = unanswered > max(_FEWEST_SAME, len(opened) / 2) and asking * 3 < len(opened)
    return opened if is_scattered and not (reading.headings or reading.is_text) else []


def _keep_if_counting(answers: dict[QuestionCells, str]) -> list[QuestionCells]:
    """Numbers that hardly ever fall. Years may, in a quiz that follows history."""
    numbers = [int(text) for text in answers.values() if text.isdecimal() and len(text) < 4]
    if len(numbers) < max(_FEWEST_SAME, 0.95 * len(answers)):
        return []
    steps = [b - a for a, b in pairwise(numbers)]
    often_repeat = steps.count(0) * 5 > len(steps)
    rarely_fall = sum(step < 0 for step in steps) * 20 < len(steps)
    are_sums = sum(bool(_SUM.search(r.text.cell.text[:200])) for r in answers) * 2 > len(answers)
    return [*answers] if often_repeat and rarely_fall and not are_sums else []


def _hides_variants(record: QuestionCells) -> bool:
    """Its answer is letters, and it has them too, in whatever form."""
    answer, text = record.variants[0].cell.text.rstrip(".。"), record.text.cell.text[:2000]
    return bool(_KEY_LETTERS.fullmatch(re.sub("[ ,、]", "", answer)) and _LETTERS.match(text))


def _names_own_line(record: QuestionCells) -> bool:
    """`b. Lima`, with no other label, below a question that has a line `b.` too."""
    answer, text = record.variants[0].cell.text, record.text.cell.text
    is_labelled = answer[:1].isalpha() and read_label(answer) and "\n" not in answer
    return bool(is_labelled) and f"\n{answer[:2]}" in text and not _LIST.search(answer[:2000])


def _has_answer_in_list(record: QuestionCells) -> bool:
    """`Who?&Ann&Bo&Cy`, answered `Bo`."""
    text, answer = record.text.cell.text[:2000], record.variants[0].cell.text
    signs = (sign for sign in "&|#@~" if text.count(sign) > 2)
    return any({*answer.split(sign)} <= {*text.split(sign)[1:]} for sign in signs)


def _ends_with_verdict(record: QuestionCells) -> bool:
    """`Whales are fish. → False`, whose answer then only explains."""
    found = _POINTED.search(record.text.cell.text[-40:])
    return found is not None and read_verdict(found[1]) is not None


def _is_broken_off(answer: str, record: QuestionCells) -> bool:
    """The rest of a question, with its last variants or their key."""
    is_rest = not read_label(answer) and _LATER_PART.match(answer)
    return bool(is_rest and _THREE_LABELS.search(record.text.cell.text[:600] + answer[:600]))


def _is_list_alone(answer: str, record: QuestionCells) -> bool:
    """Unless its question has parts a) and b) too."""
    is_list = re.match(r"(?is)\W{0,2}a[.)].*\bb[.)].*\bc[.)]", answer)
    return bool(is_list) and not _LIST.search(record.text.cell.text[:2000])


def _count_separators(answer: str) -> set[tuple[str, int]]:
    """Those that make three parts or more. A sign that prose has too comes with its count."""
    if _DATE_OR_LINK.fullmatch(answer):
        return set()
    counts = Counter(found[0][:3] for found in _SEPARATOR.finditer(answer))
    return {(sign, count * (sign in ";:/")) for sign, count in counts.items() if count > 1}


def _doubt_choices(choices: list[QuestionCells], reading: SheetReading) -> Iterator[Doubt]:
    worded = [record for record in choices if "picture" not in record.details]
    words = Counter(r.text.cell.text for r in worded if r.text.cell.text.isalpha())
    coded = [
        record
        for record in worded
        if (text := record.text.cell.text) and (_CODE.fullmatch(text) or words[text] >= _FEWEST)
    ]
    yield _NO_QUESTIONS, _keep_if_most(coded, choices)
    yield "labels stand among its variants", [*filter(_has_bare_labels, choices)]
    yield (
        "labels stand among its variants",
        _keep_if_most([*filter(_names_field, choices)], choices),
    )
    alike = [record for record in choices if _repeats_right_variant(record)]
    yield "the same text stands for several variants", _keep_if_most(alike, choices)
    packed = [record for record in choices if _has_list_as_variant(record)]
    yield "a list stands among its variants", _keep_if_most(packed, choices)
    judged = [record for record in choices if _has_verdicts_as_variants(record)]
    yield "the words that mark its variants stand among them", judged
    parted = [r for r in choices if any(_REST_OF_LIST.match(text) for text in _list_texts(r))]
    yield "its variants were parted at the wrong signs", [r for r in parted if r.correct_first]
    keyed = [record for record in choices if record.correct_first and _has_key_as_variant(record)]
    yield "a key stands among its variants", keyed if len(keyed) * 2 > len(choices) else []
    choices = [record for record in choices if not record.correct_first]  # those are shuffled
    cut = [r for r in choices if [*map(_read_letter, _list_texts(r)[:2])] == [1, 2]]
    cut = cut or [record for record in choices if _FIELD_AFTER.search(record.text.cell.text[-200:])]
    yield "its first variants stand within the questions", _keep_if_most(cut, choices)
    if reading.is_text and BOLD in reading.marked_by:
        right = Counter(r.variant_texts[0] for r in choices if _is_first_right(r))
        usual = max(right.values(), default=0)
        is_prompt = usual >= max(_FEWEST, _MOST * len(choices))
        yield "an instruction stands among its variants", choices if is_prompt else []
    for end in (0, -1):
        ends = {record: _list_texts(record)[end] for record in choices}
        keys = [
            record
            for record in choices
            if POSITION.fullmatch(ends[record])
            and sum(bool(POSITION.fullmatch(text)) for text in _list_texts(record)) == 1
            and not all(text[-1].isdigit() for text in _list_texts(record))
        ]
        yield "a key stands among its variants", _keep_if_most(keys, choices)
    longer = [record for record in choices if len(_list_texts(record)) > 2]
    firsts, *others = (Counter(_list_texts(r)[place] for r in longer) for place in range(3))
    if all(len(texts) * 2 > len(longer) for texts in others):
        labelled = [r for r in longer if firsts[_list_texts(r)[0]] >= _MOST * len(longer)]
        labelled = [record for record in labelled if _may_be_label(record, reading)]
        yield "a label stands among its variants", _keep_if_most(labelled, longer)


def _repeats_right_variant(record: QuestionCells) -> bool:
    """A filler such as `N/A` repeats too, but is never right."""
    chosen = (record.variants[i].cell.text for mark in record.marks for i in mark.chosen)
    texts = record.variant_texts
    return len({*texts}) * 2 <= len(texts) and any(texts.count(text) > 1 for text in chosen)


def _is_first_right(record: QuestionCells) -> bool:
    """Some words that are marked by their look, above two variants or more."""
    first, *others = record.variant_texts
    return bool(others[1:]) and " " in first and record.marks[0] == Mark((0,))


def _doubt_data(records: list[QuestionCells]) -> Iterator[Doubt]:
    """A few questions may be about JSON."""
    cells = {record: (record.text, record.variants[0]) for record in records}
    coded = [r for r, its in cells.items() if any(_DATA.match(x.cell.text) for x in its)]
    is_usual = len(coded) >= max(_FEWEST, len(records) / 3)
    yield "its cells hold a program's data", coded if is_usual else []


def _has_verdicts_as_variants(record: QuestionCells) -> bool:
    """`31`, `correct`, `29`, `incorrect`. Or `Answer` as the right one, from `Answer: True`."""
    texts = [text.casefold() for text in record.variant_texts]
    right = [record.variants[index].cell.text for mark in record.marks for index in mark.chosen]
    return right == ["Answer"] or (len(texts) > 4 and {*texts[1::2]} <= {"correct", "incorrect"})


def _has_list_as_variant(record: QuestionCells) -> bool:
    """`Ann|Bo|Cy` beside `Bo`."""
    counts = sorted(text.count("|") + text.count(";") for text in record.variant_texts)
    return counts[-1] > 1 and not counts[-2]


def _names_field(record: QuestionCells) -> bool:
    """A program's names are in its texts: `Answer1.isCorrect`, or `Min    = 1`, lined up."""
    lines = record.text.cell.text[:2000].split("\n")
    dotted = sum(bool(_DOTTED.match(text)) for text in record.variant_texts)
    return dotted > 2 or sum(bool(_SETTING.match(line)) for line in lines) > 1


def _has_bare_labels(record: QuestionCells) -> bool:
    """`A`, `Lima`, `B`, `Quito`."""
    texts = record.variant_texts
    is_parted = len(texts) > 3 and all(text[2:] for text in texts[1::2])
    return is_parted and "".join(texts[::2]).lower() in ("ab", "abc", "abcd")


def _has_key_as_variant(record: QuestionCells) -> bool:
    """`0,2` beside words."""
    others = [text for text in _list_texts(record) if not _POSITIONS.fullmatch(text)]
    are_words = sum(text[0].isalpha() and bool(text[1:]) for text in others) * 2 > len(others)
    return len(others) + 1 == len(_list_texts(record)) and are_words


def _may_be_label(record: QuestionCells, reading: SheetReading) -> bool:
    """Under a heading, or marked as right, `None of these` may well come first each time."""
    text = _list_texts(record)[0]
    is_marked = any(not mark.key for mark in record.marks)
    is_named = text.endswith(":") or fold(text) in load_heap_words("variants")
    return is_named or not (is_marked or reading.headings)
