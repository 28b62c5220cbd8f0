"""Removes what nearly all questions, or all variants, begin or end with, if it is no part of them.

`debris` knows common forms. This learns any other from the file: `7/30 `, `T1=`, ` {`, `<b> `.
"""

import re
from collections import Counter, defaultdict

from deckforge.model.draft import Entry
from deckforge.model.text import quote
from deckforge.workbook.grid import cut_out
from deckforge.workbook.headings import MARKERS, Role
from deckforge.workbook.layouts.heaps.question_tags import REFERENCE, YEARS
from deckforge.workbook.layouts.question_cells import PlacedCell, QuestionCells, SheetReading
from deckforge.workbook.layouts.text.text_lines import blur_numbers, count_steps, find_role

_FEWEST, _MOST = 5, 0.8
_LONGEST = 30  # characters of an edge
_SIGN = r"""[^\w\s¿¡«‹„“"'(\[…]"""
# These two match a beginning whose numbers are blurred to 0.
_AFTER_NUMBER = r" [^\W\d]{2,3} 0|[题題問问번]|-[^\W\d]{4,8}(?=[.:])|(?:[-./]0)*"  # 1.2, 1 of 9
_COUNTER = re.compile(rf"[^0?]*0(?:{_AFTER_NUMBER})(?:[ºª_]|{_SIGN}|\s)+")
_COUNTING_TOKEN = re.compile(r"(?:Q[A-Za-z]{0,7}|ID)[-=#_.:](\d{1,4})[^\w\s]{0,2}\s+(?=\S)")
_CONSTANT = re.compile(
    r"[A-Za-z]{1,8}0?=\s*|:?[A-Z]{4,12}0(?::0)*:"
    rf"|<\w+(?:=[#\w]+)?>\s*|[AR](?:/| [-–]) |Q\.? |{_SIGN}+\s*"
)
_END = re.compile(r"""(?:[\s{(|#*,~@&^"']|(?<![_\s])_(?!_)|==|\\n|</?\w+ ?/?>|\[/?\w{1,2}\])++$""")
_VARIANT_END = re.compile(r"(?<=\S)(?:\s*(?:[,|☐□]|\\n)|\s+(?:#|\[ \]|\( \)))$")
_PAIRED = "\"'_"
_FIELD = re.compile(r"(?<!\S)[A-Za-z]{2,8}\d=")
_LABEL = re.compile(
    r"(\W{0,2}|[^\W\d]{1,8}(?=\d)|[^\W\d]{3,12} (?=.[:)]))([a-hA-H1-8])"
    r"([^\w\s]{1,3}?|_)\s*(?=[-−]?\d|[^-.):=>\]\s])"
)
# Not `Mr.`, nor an initial.
_TOKEN = re.compile(
    r"(?![A-Za-z]*[A-HJ-UW-Za-hj-uw-z]\.)(?:[(（]?[^\s\d.)）]{1,4}[.)）、．]|[^\W\d](?::| -) "
    r"|[①-⓿❶-➓\U0001f130-\U0001f189🔴🔵🟠-🟫]\ufe0f?|\d\ufe0f?\u20e3)\s*(?=\S)"
)
_NUMERAL = re.compile(
    r"(?:[IVXL]{1,7}[.)] |[a-z]\) |[一二三四五六七八九十百]{1,5}[、.．]|[①-⑳㉑-㊿])\s*(?=\S)"
)
_LAST_NUMBER = re.compile(
    r"(?:(?<=[?？.:]) ?#\d+| ?[★☆⭐]+"
    r"| ?[(\[](?i:id|q(?:uestion)?|no\.?|#|variant|version|set):? ?#?\d+[)\]])$"
)
_NUMBER = re.compile(r"\d[.,:/]\d{1,3}(?!\d).{0,8}")  # 2.5 and 2:3 have no label
_LETTER = re.compile(r"[A-E]: +(?=\S)")
_BULLET = re.compile(r"([^\w\s]{1,2}|[o_])\s+(?=\S)")
_LIST_OF_ONE = re.compile(r"""\[(?:'[^']+'|"[^"]+")\]""")
_ENCLOSED = re.compile(r'\([^()]+\)|\[[^][]+\]|\{[^{}]+\}|<[^<>]+>|"[^"]+"|_[^_]+_|\*[^*]+\*')


def remove_shared_edges(reading: SheetReading) -> None:
    records = [record for record in reading.records if record.marks and not record.unfit]
    choices = [record for record in records if len(record.variant_texts) > 1]
    opened = [record for record in records if len(record.variants) == 1]
    removed = [
        _remove_brackets(opened) or _remove_brackets(choices),
        _remove_fields(records),
        _remove_beginnings(records) or _remove_numerals(records),
        _remove_counting_tokens(records),
        _remove_last_numbers(records),
        _remove_ends(records),
        _remove_answers_beginnings(opened) or _remove_answers_letters(opened),
        _remove_variants_ends(choices) or _remove_variants_ends(opened),
        _remove_foreign_labels(choices) or _remove_labels(choices) or _remove_bullets(choices),
    ]
    if shown := ", ".join(quote(text.strip()) for text in removed if text):
        reading.notes.append(f"Left off labels and signs that no card needs, such as {shown}.")


def _is_habit(count: int, among: int) -> bool:
    return count >= max(_FEWEST, _MOST * among)


def _begins_sentence(text: str) -> bool:
    first = text.lstrip("¿¡«„“\"'(")[:1]
    return first.isalpha() and not first.islower()


def _cut_question(record: QuestionCells, start: int, end: int | None = None) -> None:
    if (rest := record.text.part(start, end)).cell.text:
        record.text = rest


def _remove_fields(records: list[QuestionCells]) -> str:
    """A program's names for the lines of a question: `FZ1=Who wrote FZ2=Hamlet? FZ3=`."""
    named = (record for record in records if "=" in record.text.cell.text)
    found = {r: [*_FIELD.finditer(r.text.cell.text[:2000])] for r in named}
    names = Counter(tuple(each[0] for each in its) for its in found.values() if its[1:])
    usual, count = names.most_common(1)[0] if names else ((), 0)
    if not _is_habit(count, len(records)) or len({name[:-2] for name in usual}) > 1:
        return ""
    for record, its in found.items():
        cell = cut_out(record.text.cell, [each.span() for each in its])
        record.text = record.text._replace(cell=cell.part(0))
    return usual[0]


def _find_shared_beginning(texts: list[str]) -> str:
    shapes, shared = [blur_numbers(text[:_LONGEST]) for text in texts], ""
    while True:
        longer = Counter(
            x[: len(shared) + 1] for x in shapes if x.startswith(shared) and x != shared
        )
        beginning, count = longer.most_common(1)[0] if longer else ("", 0)
        if not _is_habit(count, len(texts)):
            return shared
        shared = beginning


def _find_beginnings(texts: dict[QuestionCells, str]) -> dict[QuestionCells, re.Match[str]]:
    """What is left must be whole texts: `1 + 1 is?` and `Element 7: Name it` stay."""
    shared = _find_shared_beginning([*texts.values()])
    constant = _CONSTANT.match(shared)
    for edge in filter(None, (_COUNTER.match(shared), constant)):
        pattern = re.compile(re.escape(edge[0]).replace("0", r"(\d{1,9})") + r"(?=\S)")
        found = {record: each for record, text in texts.items() if (each := pattern.match(text))}
        rests = {each.string[each.end() :] for each in found.values()}
        are_whole = sum(map(_begins_sentence, rests)) > 0.6 * len(texts)
        if are_whole and (edge is constant or _are_counters([*found.values()])):
            return found
    return {}


def _remove_beginnings(records: list[QuestionCells]) -> str:
    found = _find_beginnings({record: record.text.cell.text for record in records})
    for record, each in found.items():
        _cut_question(record, each.end())
    return next((each[0] for each in found.values()), "")


def _remove_counting_tokens(records: list[QuestionCells]) -> str:
    """`QN=7`, `QN=8`, `QN=9`, in a part of the file. `Art.7` may be what a question is about."""
    tokens: dict[str, dict[QuestionCells, re.Match[str]]] = defaultdict(dict)
    for record in records:
        if token := _COUNTING_TOKEN.match(record.text.cell.text):
            tokens[blur_numbers(token[0])][record] = token
    removed = ""
    for found in tokens.values():
        steps = count_steps(int(token[1]) for token in found.values())
        if steps >= max(_FEWEST, 0.4 * len(found)):
            for record, token in found.items():
                _cut_question(record, token.end())
                removed = removed or token[0]
    return removed


def _remove_numerals(records: list[QuestionCells]) -> str:
    """`XII.`, `十二、`, `⑫` or `l)`, a different one before each question."""
    found = {r: each for r in records if (each := _NUMERAL.match(r.text.cell.text))}
    numerals = {each[0] for each in found.values()}
    if not _is_habit(len(found), len(records)) or len(numerals) < min(len(found) * _MOST, 10):
        return ""
    for record, each in found.items():
        _cut_question(record, each.end())
    return min(numerals)


def _remove_last_numbers(records: list[QuestionCells]) -> str:
    """An id, `#12` or `(ID: 12)`, or a level in stars. A bare `(12)` may be a hint."""
    found = {
        r: each for r in records if (each := _LAST_NUMBER.search(r.text.cell.text[-_LONGEST:]))
    }
    ended = sum(each.string[: each.start()].endswith(("?", "？")) for each in found.values())
    if not _is_habit(len(found), len(records)) or ended * 2 < len(found):
        return ""
    for record, each in found.items():
        record.own_columns.setdefault(REFERENCE, Entry(each[0].strip(), record.text.place))
        _cut_question(record, 0, -len(each[0]))
    return next(iter(found.values()))[0]


def _remove_answers_beginnings(opened: list[QuestionCells]) -> str:
    found = _find_beginnings({record: record.variants[0].cell.text for record in opened})
    for record, each in found.items():
        record.variants = [record.variants[0].part(each.end())]
    return next((each[0] for each in found.values()), "")


def _remove_answers_letters(opened: list[QuestionCells]) -> str:
    """`C: Lima`, for its place on a quiz show's board."""
    lettered = [record for record in opened if _LETTER.match(record.variants[0].cell.text)]
    return _cut_variants(lettered if _is_habit(len(lettered), len(opened)) else [], _LETTER)


def _are_counters(found: list[re.Match[str]]) -> bool:
    """Not `Psalm 23`, which a player needs."""
    words = re.findall(r"(?<![-\w])[^\W\d]{4,}", found[0][0])
    if words and not any(find_role(word) is Role.QUESTION for word in words):
        return False
    for numbers in zip(*(map(int, each.groups()) for each in found), strict=True):
        steps = count_steps(numbers)
        # Or they count down, or were shuffled with their questions.
        is_dense = len({*numbers}) >= _MOST * max(len(numbers), max(numbers) - min(numbers) + 1)
        is_dense &= min(numbers) < 3 and found[0][0].strip()[-1] in ".)ºª°"
        is_id = len({*numbers}) >= _MOST * len(numbers) and found[0][0][:1] in "Q#"
        if (steps > 0.6 * len(found) or is_dense or is_id) and numbers[0] not in YEARS:
            return True
    return False


def _remove_ends(records: list[QuestionCells]) -> str:
    """Only what follows the end of a sentence. A quote goes together with the opening one."""
    tails = {record: record.text.cell.text[-_LONGEST:] for record in records}
    found = {record: end for record in records if (end := _END.search(tails[record]))}
    shapes = {record: "".join(blur_numbers(end[0]).split()) for record, end in found.items()}
    usual, count = Counter(shapes.values()).most_common(1)[0] if shapes else ("", 0)
    ended = [record for record, shape in shapes.items() if shape == usual]
    asked = sum(tails[r][: found[r].start()].endswith(("?", "？", ":")) for r in ended)
    if not _is_habit(count, len(records)) or asked * 4 < count:
        return ""
    is_paired = usual[0] in _PAIRED
    ended = [record for record in ended if not is_paired or record.text.cell.text[0] == usual[0]]
    for record in ended:
        _cut_question(record, is_paired, -len(found[record][0]))
    return found[ended[0]][0] if ended else ""


def _remove_variants_ends(records: list[QuestionCells]) -> str:
    """A separator that was left behind, or a box to tick."""
    texts = [text for record in records for text in record.variant_texts]
    ends = Counter(found[0] for text in texts if (found := _VARIANT_END.search(text[-_LONGEST:])))
    end, count = ends.most_common(1)[0] if ends else ("", 0)
    if not _is_habit(count, len(texts)) or any(text[0] == end for text in texts):  # `|x|`
        return ""
    for record in records:
        record.variants = [placed.remove_end(end) for placed in record.variants]
    return end


def _remove_brackets(records: list[QuestionCells]) -> str:
    """Around words: `[1, 2]` and `<br>` are content."""
    texts = [text for record in records for text in record.variant_texts]
    enclosed = [text for text in texts if _ENCLOSED.fullmatch(text) and text[1:-1].strip()]
    signs = Counter(text[0] for text in enclosed)
    sign, count = signs.most_common(1)[0] if signs else ("", 0)
    if (
        not _is_habit(count, len(texts))
        or sum(_begins_sentence(x[1:]) for x in enclosed) * 2 < count
    ):
        return ""
    cut = {text for text in enclosed if text[0] == sign}
    for record in records:
        record.variants = [_unwrap(v) if v.cell.text in cut else v for v in record.variants]
    return sign


def _unwrap(placed: PlacedCell) -> PlacedCell:
    """A program's list of one, `['Lima']`, has two pairs of signs."""
    width = 2 if _LIST_OF_ONE.fullmatch(placed.cell.text) else 1
    return placed.part(width, -width)


def _remove_labels(choices: list[QuestionCells]) -> str:
    """The same signs around each of a, b, c or 1, 2, 3."""

    def is_labelled(texts: list[str]) -> bool:
        if not _LABEL.match(texts[0]) or all(map(_NUMBER.fullmatch, texts)):
            return False
        labels = [*filter(None, map(_LABEL.match, texts))]
        markers = "".join(sorted(label[2].lower() for label in labels))
        is_series = markers in (MARKERS[: len(texts)], "12345678"[: len(texts)])
        return is_series and len({label.group(1, 3) for label in labels}) == 1

    def is_named(record: QuestionCells) -> bool:
        """`Answer A:` is a label even in one question."""
        word = record.variant_texts[0].partition(" ")[0]
        return len(word) > 3 and find_role(word) in (Role.VARIANT, Role.ANSWER)

    labelled = [record for record in choices if is_labelled(record.variant_texts)]
    is_habit = _is_habit(len(labelled), len(choices))
    return _cut_variants([record for record in labelled if is_habit or is_named(record)], _LABEL)


def _remove_foreign_labels(choices: list[QuestionCells]) -> str:
    """In any script: the same few tokens begin the variants of question after question."""

    def list_labels(texts: list[str]) -> frozenset[str]:
        found = [token[0].strip() for text in texts if (token := _TOKEN.match(text))]
        return frozenset(found if len({*found}) == len(texts) > 2 else ())

    labels = {r: list_labels(r.variant_texts) for r in choices if _TOKEN.match(r.variant_texts[0])}
    counts = Counter(label for its in labels.values() for label in its)
    usual = {label for label, count in counts.items() if _is_habit(count, len(choices))}
    labelled = [
        record for record, its in labels.items() if len(its & usual) > 2 and _stay_apart(record)
    ]
    return _cut_variants(labelled, _TOKEN)


def _stay_apart(record: QuestionCells) -> bool:
    """Whether more than their first tokens tells the variants apart."""
    return len({_TOKEN.sub("", text, count=1) for text in record.variant_texts}) > 1


def _remove_bullets(choices: list[QuestionCells]) -> str:
    """Before numbers and small letters alone it may be content: `> 10`, `$ ls`, `o gato`."""

    def has_bullets(texts: list[str]) -> bool:
        signs = {found[1] if (found := _BULLET.match(text)) else None for text in texts}
        return len(signs) == 1 and None not in signs

    listed = [record for record in choices if has_bullets(record.variant_texts)]
    worded = sum(_begins_sentence(r.variant_texts[0].split(maxsplit=1)[1]) for r in listed)
    are_bullets = _is_habit(len(listed), len(choices)) and worded * 3 > len(listed)
    return _cut_variants(listed if are_bullets else [], _BULLET)


def _cut_variants(records: list[QuestionCells], pattern: re.Pattern[str]) -> str:
    """Returns the first beginning that was cut off."""
    cuts = []
    for record in records:
        for index, placed in enumerate(record.variants):
            if found := pattern.match(placed.cell.text):
                record.variants[index] = placed.part(found.end())
                cuts.append(found[0])
    return cuts[0] if cuts else ""
