"""Sets aside each question of running text that does not fit the pattern of the others."""

import re
from collections import Counter
from itertools import pairwise
from operator import attrgetter
from string import ascii_lowercase

from deckforge.catalog.languages import find_truth
from deckforge.model.draft import Unfit
from deckforge.model.text import quote
from deckforge.workbook.grid import OBJECT
from deckforge.workbook.headings import MARKERS, Role
from deckforge.workbook.layouts.heaps.missing_keys import show_question
from deckforge.workbook.layouts.kinds import has_variants
from deckforge.workbook.layouts.labels import read_label
from deckforge.workbook.layouts.question_cells import QuestionCells
from deckforge.workbook.layouts.text.passages import LETTER, UNCLEAR, Passage, names_line
from deckforge.workbook.layouts.text.text_lines import Line, asks, find_role, is_code
from deckforge.workbook.layouts.text.typed_keys import find_remark
from deckforge.workbook.refusal import NoKeyError

_COMMON_VARIANTS = 4
_MANY_UNCLEAR = 100  # questions: no longer slips, but a scan that has lost its labels
_PICTURE = re.compile(r"!\[[^\]]{0,200}\]\(([^()]{1,300})\)|<img [^<>]{0,200}src=\W?([^\s\"'>]+)")
_NUMBERED_NAME = re.compile(r"([^\W\d]{3,12}) \d{1,3}:?")  # `Picture 7`
_NEXT_QUESTION = re.compile(r"\s\d{1,4}[.)] ?[^\W\d][^?]{10,}\?")
_INDENTED = re.compile(r"(?m)^(?:def|class|for|while|if|elif|else|try|with)\b.*:\n.")
_RANGE = re.compile(r"\b(\d{1,3}) ?(?:[-–]|[^\W\d]{1,3}) ?(\d{1,3})\b")
_OWN_LABEL = r"(?i)\W{0,5}(?:x\W{1,2})?%s(?:[.):/\]]| [-–] )"
_NUMBER_WITHIN = re.compile(r"(?<=\S)\s+(?:([^\W\d]{1,20}) ?)?(\d{1,4}) ?[.):](?=((?:\s.*)?)$)")
_NO_ANSWER = re.compile(r"^[-_.…\s]{3,}$|[:：]$|(?:\|+|\t| {3,})[^|\t]+(?:\||\t| {3})")
_LEADING_LETTER = re.compile(r"\(?[a-hA-H]\b")
_POSITION = re.compile(r"\(?[1-6a-fA-F][.)]|[a-fA-F]")
_COMMENT = re.compile(r"(?:#[A-Z]|// ?\w|https?://)[^?]{0,60}?(?= [A-Z¿][^?]{0,300}\?)")
_BOX = re.compile(r"\[[ xX]\] ")
_NUMBERS = re.compile(r"\d+(?:[ ,]+\d+){2,}")
_LONGEST_REMARK = 60
_SHORTEST_PASSAGE = 200  # characters of a text that several questions are about


def find_misfits(passages: list[Passage]) -> None:
    """Gives `unfit` to those whose beginning, end or variants are in doubt."""
    _check_lines_within(passages)
    _check_lines_between(passages)
    _check_text_above(passages)
    _check_odd_above(passages)
    _check_surplus_above(passages)
    _check_comments_above(passages)
    _check_title_above(passages)
    _check_keys_above(passages)
    _check_unlabelled(passages)
    _check_shared_texts(passages)
    _check_bold(passages)
    _check_plain_beginnings(passages)
    _check_empty_variants(passages)
    _check_next_numbers(passages)
    _check_lost_numbers(passages)
    _check_joined_questions(passages)


def _set_aside(passage: Passage, line: str = "") -> None:
    passage.unfit = passage.unfit or Unfit("unclear", quote(line, 40) if line else "")


def _is_habit(some: list[Passage], passages: list[Passage]) -> bool:
    return len(some) >= max(2, len(passages) / 2)


def _check_lines_within(passages: list[Passage]) -> None:
    """A skipped line among the variants may be one of them."""
    interrupted = [passage for passage in passages if passage.within]
    keyed = [passage for passage in passages if passage.keys or passage.within]
    for passage in () if _is_habit(interrupted, keyed) and len(keyed) > 3 else interrupted:
        _set_aside(passage, passage.within[0].text)
    for passage in passages:
        if passage.lacks_line:
            _set_aside(passage)


def _check_lines_between(passages: list[Passage]) -> None:
    """A skipped line that touches a question may be its beginning or its end.

    Where most questions have one, it is a hint or an explanation.
    """
    trailed = [p for p in passages if p.below and not p.below[0].after_gap]
    is_habit = _is_habit(trailed, passages)
    for passage in trailed:
        line = passage.below[0]
        is_second_key = not is_habit and (
            LETTER.fullmatch(line.text) or passage.repeats_variant(line.text)
        )
        is_closed = passage.has_variants and passage.keys and not is_second_key
        is_remark = line.role or line.text[0] == "•" or "http" in line.text
        is_open_ended = line.is_fenced or any(x.cell.text[-1:] == ":" for x in passage.keys[-1:])
        is_open_ended |= any(_goes_on_from(last, line) for last in passage.lettered[-1:])
        is_needed = not is_closed and (is_open_ended or not (is_habit or is_remark))
        if is_needed or any(_may_be_next(last, line) for last in passage.lettered[-1:]):
            _set_aside(passage, line.text)
    for passage in passages:
        if passage.above and not (passage.is_opened or passage.after_gap):
            line = passage.above[-1]
            is_title = passage is passages[0] and not _NUMBERS.fullmatch(line.text)
            if _leads_into(line, passage) or not (is_habit or is_title or line.role):
                _set_aside(passage, line.text)


def _goes_on_from(variant: Line, line: Line) -> bool:
    """As one more statement of a program does."""
    return variant.text[-1] == line.text[-1] == ";" and is_code(variant.text)


def _may_be_next(variant: Line, line: Line) -> bool:
    """Directly below C, a line begins with a D that has lost its stop."""
    letter = chr(ord("B") + (variant.letter or 0))
    is_below = (variant.place.row or 0) + 1 == line.place.row
    return is_below and bool(re.match(rf"{letter}[^\sA-Za-zÀ-ž'’-]", line.text))


def _leads_into(line: Line, passage: Passage) -> bool:
    text = passage.text.cell.text
    return line.is_fenced or line.text.endswith(",") or is_code(text) or text[:1].islower()


def _check_text_above(passages: list[Passage]) -> None:
    """Text without an answer, above a question that has no number, may be that one's first part.

    Where most have some, it explains the question before, unless it is above the first one too.
    """
    answered = [passage for passage in passages if not passage.is_bare]
    if not answered or len(answered) < min(3, len(passages) / 2):
        return
    leads: dict[Passage, str] = {}
    parted: dict[Passage, Passage] = {}
    for above, passage in zip([None, *passages], passages, strict=False):
        is_parted = above and above.is_bare and above.category == passage.category
        is_next = not above or above.number is None or passage.number in (1, above.number + 1)
        if above and is_parted and not passage.is_bare and is_code(above.text.cell.text):
            _set_aside(passage, above.text.cell.text)  # its lines of code are numbered too
        if passage.is_bare or (passage.is_opened and (is_next or not is_parted)):
            continue
        if long := [line.text for line in passage.above if len(line.text) > _LONGEST_REMARK]:
            leads[passage] = long[-1]
        elif above and is_parted:
            leads[passage], parted[passage] = above.text.cell.text, above
    is_trailed = passages[-1].is_bare or bool(passages[-1].below)
    are_explanations = _is_habit([*leads], answered) and (answered[0] not in leads or is_trailed)
    are_explanations &= len(answered) > 0.4 * len(passages)
    for passage, lead in leads.items():
        text = passage.text.cell.text
        is_whole = not (is_code(text) or text[:1].islower())
        is_sentence = asks(lead) and " " in lead  # not `Rules:`
        is_title = passage is answered[0] and not (is_sentence or _is_habit([*leads], answered))
        is_question = "?" in lead and "?" in text
        if not (is_whole and (are_explanations or is_title or is_question)):
            _set_aside(passage, lead)
            if (above := parted.get(passage)) and not above.is_opened:
                _set_aside(above)


def _check_odd_above(passages: list[Passage]) -> None:
    """A question of an odd shape may share a line with the next, unless something parts them."""
    shapes = [(-1 if p.has_variants else len(p.loose), bool(p.keys)) for p in passages]
    usual, times = Counter(shapes).most_common(1)[0] if shapes else (None, 0)
    for shape, passage in (
        zip(shapes, passages[1:], strict=False) if times >= max(5, 0.8 * len(shapes)) else ()
    ):
        if shape != usual and not (passage.is_opened or passage.after_gap):
            _set_aside(passage)


def _check_surplus_above(passages: list[Passage]) -> None:
    """An unlabelled line too many may be the beginning of the question that touches it."""
    counts = Counter(len(passage.loose) for passage in passages if passage.is_bare)
    usual = min((n for n in counts if n > 2 and counts[n] * 4 > len(passages)), default=0)
    for above, passage in pairwise(passages) if usual else ():
        is_surplus = above.is_bare and len(above.loose) > usual
        is_cut = is_surplus and above.loose[-1].cell.text.count(" ") > 3
        if is_cut and not (passage.is_opened or passage.after_gap):
            _set_aside(above)
            _set_aside(passage, above.loose[-1].cell.text)


def _check_comments_above(passages: list[Passage]) -> None:
    """`#Music` or a link, above a few questions that have no number, is hardly their first line."""
    found = {p: x for p in passages if not p.is_opened and (x := _COMMENT.match(p.text.cell.text))}
    for passage, comment in found.items() if len(found) * 4 <= len(passages) else ():
        _set_aside(passage, comment[0])


def _check_title_above(passages: list[Passage]) -> None:
    """Where only the first question has several lines, and no number, one may be a title."""
    listing = [passage for passage in passages if passage.lettered or passage.listed]
    wrapped = [passage for passage in listing if passage.loose]
    if (
        0 < len(wrapped) * 10 <= len(listing)
        and (first := wrapped[0]) is passages[0]
        and not first.is_opened
    ):
        _set_aside(first, first.text.cell.text)


def _check_keys_above(passages: list[Passage]) -> None:
    """A key above the first question, and none below the last: each may belong to the next."""
    asked = [passage for passage in passages if not passage.is_bare or passage.loose]
    if len(asked) > 2 and not asked[-1].keys:
        before = passages[: passages.index(asked[0]) + 1]
        lines = [line for passage in before for line in passage.above][-3:]
        if keys := [line for line in lines if line.is_key or LETTER.fullmatch(line.text)]:
            for passage in filter(attrgetter("keys"), passages):
                _set_aside(passage, keys[0].text)


def _check_unlabelled(passages: list[Passage]) -> None:
    """Above a key, the first of too many unlabelled lines may be the rest of the question.

    Among questions with letters, a block without any, and without a number, is some other text.
    """
    if sum(bool(passage.lettered) for passage in passages) >= max(3, len(passages) / 4):
        for passage in passages:
            if passage.is_bare and passage.loose and not passage.is_opened:
                _set_aside(passage)
    lengths = Counter(len(passage.loose) for passage in passages if not passage.has_variants)
    for passage in passages:
        # A stray gap may have cut its last variant off.
        is_short = 0 < len(passage.loose) < max(lengths, key=lengths.__getitem__, default=0)
        if is_short and passage.below and passage.is_bare:
            _set_aside(passage, passage.below[0].text)
    keyed = [p for p in passages if p.keys and p.loose and not p.has_variants]
    are_variants = sum(names_line(passage) for passage in keyed) * 2 > len(keyed)
    if len(keyed) * 2 > len(passages) and are_variants:
        usual, times = Counter(len(passage.loose) for passage in keyed).most_common(1)[0]
        most = usual if times > 0.8 * len(keyed) and usual > 1 else max(usual, _COMMON_VARIANTS)
        for passage in keyed:
            if len(passage.loose) > most:
                _set_aside(passage)


def _check_shared_texts(passages: list[Passage]) -> None:
    """Questions about a text that stands above them: `Read this and answer questions 4–6`."""
    for index, passage in enumerate(passages):
        text = " ".join(line.text for line in passage.above)
        ranges = _RANGE.findall(text[:300]) if len(text) > _SHORTEST_PASSAGE else ()
        for first, last in ((int(a), int(b)) for a, b in ranges):
            if first == passage.number and 0 < last - first < 20:
                for each in passages[index : index + last - first + 1]:
                    _set_aside(each, text)


def _check_next_numbers(passages: list[Passage]) -> None:
    """The next question may have begun at the end of the last variant: `c) Cy Question 8:`."""
    for passage in passages:
        lines = passage.answer_lines or passage.keys
        for found in _NUMBER_WITHIN.finditer(lines[-1].cell.text[:2000]) if lines else ():
            is_next = int(found[2]) - 1 == passage.number and found[3].count(" ") > 2
            if is_next or find_role(found[1] or "-") is Role.QUESTION:
                _set_aside(passage, found[0].strip())


def _check_lost_numbers(passages: list[Passage]) -> None:
    """Among numbered questions, one without may be the second half of the one above it."""
    if sum(passage.is_opened for passage in passages) < max(10, 0.85 * len(passages)):
        return
    for above, passage in pairwise(passages):
        if passage.is_opened:
            continue
        last = max([above.text, *above.answer_lines, *above.keys], key=lambda x: x.place.row or 0)
        number = rf"(?<![\d.]){(above.number or 0) + 1} ?(?:[、．]|[.):] ).{{10}}"
        if re.search(number, last.cell.text[:2000]):
            _set_aside(passage, last.cell.text)  # its number and its beginning are in that line
        elif passage.has_variants and not (above.has_variants or asks(above.text.cell.text)):
            _set_aside(passage, last.cell.text)
            _set_aside(above, passage.text.cell.text)


def _check_joined_questions(passages: list[Passage]) -> None:
    """Question 7 stands within the text of question 6, if the next one is 8."""
    for passage, below in pairwise(passages):
        if passage.number and below.number == passage.number + 2:
            inner = rf"(?<=[\s?？。]){passage.number + 1} ?[.)、．](?!\d{{1,3}}\b).{{8}}"
            if found := re.search(inner, passage.text.cell.text[:2000]):
                _set_aside(passage, found[0])


def _check_bold(passages: list[Passage]) -> None:
    """Bold on one item of a few lists, among many, is emphasis in someone's notes."""
    lists = {passage: passage.answer_lines for passage in passages}
    counts = {p: sum(x.cell.is_bold() for x in its) for p, its in lists.items() if not p.keys}
    counts = {passage: count for passage, count in counts.items() if len(lists[passage]) > 1}
    marked = [passage for passage, count in counts.items() if count == 1]
    is_rare = len(marked) < min(4, sum(not passage.keys for passage in passages) / 5)
    if is_rare or len(marked) * 5 < sum(count > 1 for count in counts.values()):
        for passage in marked:
            _set_aside(passage)


def _check_plain_beginnings(passages: list[Passage]) -> None:
    """Where questions are bold and unnumbered, plain text before one explains the one above."""
    bold = [passage for passage in passages if passage.text.cell.is_bold()]
    for passage in passages if len(bold) >= max(5, 0.6 * len(passages)) else ():
        cell = passage.text.cell
        spans = [span for span in cell.spans if span.bold]
        is_later = spans and spans[0].start > _LONGEST_REMARK and spans[-1].end == len(cell.text)
        if is_later and not passage.is_opened:
            _set_aside(passage, cell.text)


def _check_empty_variants(passages: list[Passage]) -> None:
    """A label alone, above others that have texts, stood before a picture or a formula."""
    for passage in passages:
        for line, below in pairwise(passage.lettered):
            if LETTER.fullmatch(line.text) and below.text[3:]:
                _set_aside(passage, line.text)


def check_cells(records: list[QuestionCells]) -> None:
    """The last look at each question: no label, key or other question may be left in its texts."""
    counts = Counter(record.text.cell.text for record in records)
    _check_sizes(records)
    lone = [record for record in records if record.variants == [record.text] and record.keys]
    named = [record for record in lone if _POSITION.fullmatch(record.keys[0].text)]
    for record in named if len(named) * 2 > len(lone) else ():
        record.unfit = record.unfit or UNCLEAR  # the key of variants that were not found
    for record in records:
        text = record.text.cell.text
        if counts[text] > max(4, len(records) / 5) and " " not in text:
            record.unfit = record.unfit or UNCLEAR  # a label was taken for the question
        record.unfit = record.unfit or _find_debris(record)


def _check_sizes(records: list[QuestionCells]) -> None:
    """With a variant too few, two may have run together. One too many may be some other line."""
    sizes = {record: sum(bool(v.cell.text) for v in record.variants) for record in records}
    choices = [record for record in records if sizes[record] > 2]
    if len(choices) < 5:
        return
    usual, times = Counter(sizes[record] for record in choices).most_common(1)[0]
    for record in choices:
        surplus = sizes[record] - usual
        if all(_BOX.match(variant.cell.text) for variant in record.variants):
            continue  # nothing else has a box
        if all(read_label(variant.cell.text.lstrip("*+ ")) for variant in record.variants):
            is_odd = surplus not in (0, 1) and times >= max(8, 0.85 * len(choices))
        else:
            is_odd = surplus != 0 and times > (0.5 if surplus > 0 else 0.8) * len(choices)
        record.unfit = record.unfit or (UNCLEAR if is_odd else None)


def refuse_if_shapeless(records: list[QuestionCells]) -> None:
    """Where nearly all is unclear, or half of a long text, the rest was likely read by chance."""
    unclear = [record for record in records if record.unfit and record.unfit.reason == "unclear"]
    answered = [r for r in records if not r.unfit and (r.keys or r.variants != [r.text])]
    if len(unclear) > max(2, min(3 * len(answered), _MANY_UNCLEAR + len(answered) / 2)):
        raise NoKeyError(
            "it does not show which of its lines are a question, its variants and its key. "
            + show_question(unclear[0]),
            "Number each question, and put a line such as “Answer: Lima” below it, or variants "
            "a), b), c) and then “Answer: b”.",
            unclear[0].text.place,
        )


def explain_unnamed_answers(passages: list[Passage], records: list[QuestionCells]) -> None:
    """A line below a question may be its answer or its rest. Only the author can say which."""
    is_answered = any(has_variants(record) or record.keys for record in records)
    for passage, record in zip(passages, records, strict=True) if is_answered else ():
        is_unanswered = not (record.unfit or record.keys or has_variants(record))
        if is_unanswered and len(passage.loose) == 1:
            line = quote(passage.loose[0].cell.text, 40)
            record.unfit = Unfit("unclear", f"if {line} is the answer, type “Answer:” before it")


def _find_debris(record: QuestionCells) -> Unfit | None:
    text = record.text.cell.text[:2000]
    variants = [v.cell.text[:2000] for v in record.variants if v != record.text]
    answers = variants or [key.text[:2000] for key in record.keys]
    if picture := next(filter(None, map(_PICTURE.search, (text, *answers))), None):
        return Unfit("needs_picture", picture[1] or picture[2])
    if (named := _NUMBERED_NAME.fullmatch(text)) and find_role(named[1]) is Role.PICTURE:
        return Unfit("needs_picture", text)
    if any(OBJECT in each for each in (text, *answers)):
        return Unfit("needs_picture", "an equation or a drawing")
    if len(answers) == 1 and _NO_ANSWER.search(answers[0]) and not (variants and record.packed):
        return Unfit("unclear", quote(answers[0], 40))
    labelled = [
        bool(re.match(_OWN_LABEL % letter, v)) for letter, v in zip(MARKERS, variants, strict=False)
    ]
    if not record.letters and 1 < sum(labelled) < len(labelled):
        return UNCLEAR
    is_lettered = all(re.search(rf"\b{letter}[.):]", text, re.IGNORECASE) for letter in "ab")
    if is_lettered and not variants and answers and _LEADING_LETTER.match(answers[0]):
        return Unfit("unclear", quote(answers[0], 40))
    if find_truth([text, *answers]) is not None or answers == [text]:
        return UNCLEAR  # variants, cut off from their question
    if _INDENTED.search(text):
        return Unfit("other_kind", "indented code")
    if (text and not any(map(str.isalnum, text))) or (record.letters and record.letters[0]):
        return UNCLEAR
    return _find_stray_part(
        record, text, answers, is_labelled=bool(variants and read_label(variants[0]))
    )


def _is_counter(variant: str) -> bool:
    """`Question 8`, which begins the next one."""
    named = _NUMBERED_NAME.fullmatch(variant)
    return bool(named and find_role(named[1]) is Role.QUESTION)


def _find_stray_part(
    record: QuestionCells, text: str, answers: list[str], *, is_labelled: bool
) -> Unfit | None:
    for each in (text, *answers):
        if found := find_remark(each, Role.CORRECT, Role.ANSWER, Role.EXPLANATION):
            is_instruction = (
                each is text and not record.packed and each[found.start() - 2].isalpha()
            )
            if not is_instruction:
                return Unfit("unclear", quote(each[found.start() :], 40))
    if any(map(_is_counter, answers)):
        return UNCLEAR
    for answer in answers:
        if found := _NEXT_QUESTION.search(answer) or _find_next_label(record, answer):
            return Unfit("unclear", quote(answer[found.start() :].strip(), 40))
    asking = [
        answer for answer in answers if "?" in answer and asks(answer) and len(answer.split()) > 3
    ]
    return Unfit("unclear", quote(asking[0], 40)) if len(asking) == 1 and not is_labelled else None


def _find_next_label(record: QuestionCells, variant: str) -> re.Match[str] | None:
    """`b) Bo c) Cy`, in a question that has no c."""
    if not (label := read_label(variant)) or len(record.variants) < 2:
        return None
    wanted = label.letter + 1
    if wanted in (record.letters or range(len(record.variants))):
        return None
    letter = ascii_lowercase[wanted]
    letter = letter.upper() if variant.lstrip("([")[0].isupper() else letter
    before = "" if letter.isupper() else r"(?<![^\W\d])"
    return re.compile(rf"(?<![(A-Z]){before}{letter}[.)\t]\s*\w|; {letter} ").search(
        variant, label.end + 2
    )
