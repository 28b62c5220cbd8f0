"""Sets aside the single questions of a heap whose parts were not told apart.

`doubts` weighs the whole file. Here a slip in typing one question is enough.
"""

import re
from collections import Counter
from itertools import pairwise

from deckforge.catalog.languages import find_truth
from deckforge.model.draft import Unfit
from deckforge.workbook.headings import MARKERS, Role, read_heading
from deckforge.workbook.layouts.heaps.key_spellings import TRUTH_SIGNS
from deckforge.workbook.layouts.labels import read_label
from deckforge.workbook.layouts.question_cells import QuestionCells, SheetReading
from deckforge.workbook.layouts.text.text_lines import asks, is_code

_FEWEST, _MOST, _DISORDERED = 5, 0.8, 0.15
_LONGEST = 2000
_LONGEST_PLAIN, _LONGEST_VARIANT = 60, 30  # characters of an answer, and of a part of it
_SHORTEST = 20  # characters of a question that does not ask
_TEXT_UNITS = ("line", "paragraph")
# And not `a) and b)`.
_CLOSED_LABEL = re.compile(r"[A-Ea-e](?:\) |、(?![A-Z]))(?!.*\b[A-Ea-e]\))\S")
_FAR_LABEL = re.compile(
    r"\S(?: {5,}+[B-E][.)]?|(?: *+\t| {3})[ \t]*+[b-eB-E][.)]|(?<=[^\W\d]{2}.) \|[2-5]) +\w"
    r"|\S {2}[c-e]\)\w|^[^)]*; [а-я]\) \w"
)
_TIGHT_LABEL = re.compile(r"[^()]*[\d\u2100-\u9fff] ?\(([C-E])(?:\)(?!\()|[\u4e00-\u9fff])")
# Two variants in one, `Answer:` after the last, or a gap of Moodle's cloze questions.
_UNREAD = re.compile(
    r"A\.[^\0-~].* B\.[^\0-~]|.+(?:\S (?:Correct )?Answer|.答案):$|\d:(?:SA|MC|NM)\w*:"
)
_BLOCK_ENDS = re.compile(
    r"(?m)^([ \t]*+)(?:def|class|for|while|if|with)\b.*:\n"
    r"(?:\1[ \t]++\S.*\n++)++\1(?!else|elif)\w+ ?[(=]"
)
_OWN_KEY = re.compile(r"\n\W?(?:Answer|答案)[:：】] ?[A-E]{1,5}(?:\n|$)")
_NUMBERS = re.compile(r"[\d.]+(?:, [\d.]+)+")
_SCRAP = re.compile(r"\d{1,4}[.)]|(?i:(?:new )?question \d+)|Correct|[a-z]{8,}\.")
_NOTE_BESIDE = re.compile(r"(?<=\S)\t[A-Z\u3040-\u9fff]")
_DOT = re.compile(r"[^\W\d]{2} · ")
_RESULT = re.compile(r"\b(?:Selected Option|Your Answer|Correct Answer):")  # of a marked test
_SUBJECTLESS = re.compile(r"(?:is|are|was|were|can be)\s[^?_.…-]*+\.?")
_GLUED = re.compile(r"[^\W\d] ?\?[A-Z\d][^?=]*(?<![.:!)])$", re.ASCII)
POSITION = re.compile(r"\(?[a-fA-F0-6][.)]?")
_KEYS = re.compile(r"(?=..)A?B?C?D?E?")
_PLACEHOLDERS = ("undefined", "#ERROR!", "[object Object]", "TODO")
_DELETED = re.compile(r"(?i)[【\[](?:已[刪删]除|deleted|removed)[】\]]")
_GAP = re.compile(r"(?<![A-Za-z\d])[(（]\s*[)）]")  # and no function's


def set_aside_remains(reading: SheetReading, records: list[QuestionCells]) -> None:
    """`records` are those that have an answer."""
    opened = [record for record in records if len(record.variants) == 1]
    choices = [record for record in records if record.variant_texts[1:]]
    odd = [*filter(_is_no_question, records), *filter(_has_remains, choices)]
    odd += filter(_is_cut_short, opened)
    odd += filter(_has_line_above_answer, opened)
    judged = [*filter(_is_judged, opened)]
    odd += judged if len(judged) > 2 else ()  # one `F` may be a note in music
    most = max(_FEWEST, _MOST * len(records))
    if reading.is_text:
        odd += filter(_is_scrap, records)
        odd += _list_wrapped(opened)
        if len(choices) >= most:
            odd += filter(_is_piece, opened)
        if len(choices) > 2 and _is_disordered(reading.records):
            odd += (record for record in opened if not _is_plainly_open(record))
    else:
        odd += _list_copies(choices) + _list_shifted(choices, reading)
        if len(choices) > len(opened):
            odd += filter(_has_no_index, opened)
        if len(opened) >= most:
            odd += filter(_is_prose, choices)
    if sum(record.had_labels for record in choices) >= most:
        odd += filter(_has_kept_labels, choices)
    odd += filter(_has_second_pair, choices)
    odd += filter(_has_parted_brackets, choices)
    odd += _list_glued(choices)
    odd += _list_subjectless(choices)
    pairs = [record for record in choices if len(record.variant_texts) == 2]
    dotted = sum(bool(_DOT.search("".join(record.variant_texts))) for record in pairs)
    odd += pairs if dotted >= max(_FEWEST, len(choices) / 2) else ()  # each is a list
    for record in (record for record in records if _needs_indentation(record.text.cell.text)):
        record.unfit = record.unfit or Unfit("other_kind", "indented code")
    for record in (record for record in records if _DELETED.match(record.text.cell.text)):
        record.unfit = record.unfit or Unfit("struck_out")
    for record in odd:
        record.unfit = record.unfit or Unfit("unclear")


def _needs_indentation(text: str) -> bool:
    """A card has none, and then does not show where a block of Python ends."""
    return ":\n" in text and bool(_BLOCK_ENDS.search(text[:_LONGEST]))


def _is_no_question(record: QuestionCells) -> bool:
    """A row of headings, a program's error, or the last line of a quoted text."""
    text = record.text.cell.text
    is_heading = len(text) < 20 and read_heading(text).role is Role.QUESTION
    if is_heading and any(read_heading(x).role is Role.CORRECT for x in record.variant_texts):
        return True
    if _OWN_KEY.search(text[:_LONGEST]) and record.variants[1:]:
        return True  # a whole question, above the variants of another
    if text.endswith(" true or") and find_truth(record.variant_texts) is not None:
        return True  # an instruction, whose last word passed for its key
    if text.endswith("}") and "\n~" in text:
        return True  # GIFT, within another format
    return text in _PLACEHOLDERS or (text.endswith('？"') and text.count('"') == 1)


def _is_scrap(record: QuestionCells) -> bool:
    """A number or a word that stood above the rest of a question."""
    return bool(_SCRAP.fullmatch(record.text.cell.text[:99]))


def _list_wrapped(opened: list[QuestionCells]) -> list[QuestionCells]:
    """Among questions with a gap `( )`, some go on in the line that passed for their answer."""
    gaps = sum(bool(_GAP.search(record.text.cell.text[:_LONGEST])) for record in opened)
    return [
        record
        for record in (opened if gaps >= max(_FEWEST, 0.7 * len(opened)) else ())
        if _GAP.search(record.variants[0].cell.text[:_LONGEST])
        or record.text.cell.text.endswith((",", "，"))
    ]


def _list_copies(choices: list[QuestionCells]) -> list[QuestionCells]:
    """Further columns that shuffle a row's variants can look like a second question."""
    return [
        second
        for first, second in pairwise(choices)
        if first.text.place[:2] == second.text.place[:2]
        if second.text.cell.text in first.variant_texts
    ]


def _list_shifted(choices: list[QuestionCells], reading: SheetReading) -> list[QuestionCells]:
    """A row lacks as many variants as it has cells in columns that few other rows use."""
    counts = Counter(heading for record in choices for heading in record.own_columns)
    headed = {*reading.headings.values()}
    rare = {x for x, count in counts.items() if count * 10 < len(choices) and x not in headed}
    strays = {record: len(rare & record.own_columns.keys()) for record in choices if rare}
    return [r for r, count in strays.items() if 0 < count == len(r.variants) - len(r.variant_texts)]


def _has_kept_labels(record: QuestionCells) -> bool:
    """With a slip in one label, `1. Ann`, `2 Bo`, `3. Cy`, none of them was taken off."""
    labels = [read_label(text) for text in record.variant_texts]
    own = sum(label is not None and label.letter == n for n, label in enumerate(labels))
    are_numbered = all(text[0] == str(n) for n, text in enumerate(record.variant_texts, 1))
    is_kept = own >= max(2, len(labels) - 2) or (own > 0 and are_numbered)
    return is_kept and not (record.had_labels or record.correct_first)


def _has_second_pair(record: QuestionCells) -> bool:
    """True and false at the end of a long list belong to the statement above them."""
    texts = record.variant_texts
    return len(texts) > 4 and not record.letters and find_truth(texts[-2:]) is not None


def _has_parted_brackets(record: QuestionCells) -> bool:
    """`f(x` and `y)` are one text that was parted at its comma, or the ends of a list."""
    texts = [text for text in record.variant_texts if text[3:]]
    if not any(text[-1] in ")]}" for text in texts):
        return False
    depths = [sum(map(text.count, "([{")) - sum(map(text.count, ")]}")) for text in texts]
    return min(depths) < 0 == sum(depths) and depths.count(0) == len(texts) - 2


def _list_glued(choices: list[QuestionCells]) -> list[QuestionCells]:
    """`Who?Ann;Bo;Cy` has lost a separator, so its key counts from a variant that is not there."""
    sizes = Counter(len(record.variant_texts) for record in choices)
    usual = max(sizes, key=sizes.__getitem__, default=0)
    short = (record for record in choices if len(record.variant_texts) == usual - 1 > 2)
    return [record for record in short if _GLUED.search(record.text.cell.text[-_LONGEST_PLAIN:])]


def _list_subjectless(choices: list[QuestionCells]) -> list[QuestionCells]:
    """`is not a metal`, among sentences with capitals, has lost a gap that was typed as spaces."""
    capitals = sum(record.text.cell.text[:1].isupper() for record in choices)
    cut = [record for record in choices if _SUBJECTLESS.fullmatch(record.text.cell.text[:_LONGEST])]
    return cut if capitals * 2 > len(choices) else []


def _has_remains(record: QuestionCells) -> bool:
    """Of a slip in typing its list: labels on some variants, or the bullet of the next one."""
    texts = record.variant_texts
    labelled = [text for text in texts if _CLOSED_LABEL.match(text)]
    dashed = [text for text in texts[:-1] if text.endswith(" -") and text[-3].islower()]
    if any(map(_holds_next_label, texts, MARKERS[1:])) or _has_joined_wrong_ones(record):
        return True
    if record.packed and any(
        f"；{y}" in x for x, y in zip(texts, MARKERS[1:].upper(), strict=False)
    ):
        return True  # the next label lacks its sign
    label = "(" in texts[-1] and "(" not in texts[0] and _TIGHT_LABEL.match(texts[-1])
    if label and ord(label[1]) - ord("A") == len(texts):
        return True
    if all("\t" in text and not is_code(text) for text in (record.text.cell.text, *texts)):
        return True  # two questions, side by side
    if "TODO" in texts and sum(map(str.isupper, texts)) == texts.count("TODO"):  # and no FIXME
        return True
    if "\t" not in texts[0] and _NOTE_BESIDE.search(texts[-1]) and not is_code(texts[-1]):
        return True
    if any(_UNREAD.match(text[-200:]) for text in texts if ":" in text or text[:2] == "A."):
        return True
    is_labelled = len(labelled) > 1 or any(
        text[1:3] == ") " and text[3].isupper() for text in labelled
    )
    return is_labelled or (len(dashed) == 1 and record.text.place.unit in _TEXT_UNITS)


def _holds_next_label(text: str, letter: str) -> bool:
    """`Lima c)Quito` or `Lima     C Quito`, and not `a) and c) only`."""
    if f"\n{letter}." in text or f"\n{letter})" in text:
        return not is_code(text) and "\na" not in text  # a list of its own
    if f" {letter})" in text:
        return bool(re.fullmatch(rf"[^()]{{3,}} {letter}\) ?[^()]{{3,}}", text[:_LONGEST]))
    is_wide = "  " in text or "\t" in text or " |" in text or "; " in text
    return is_wide and bool(_FAR_LABEL.search(text[:_LONGEST]))


def _has_joined_wrong_ones(record: QuestionCells) -> bool:
    """`Lima` beside `Quito, La Paz, Bogotá`."""
    if len(texts := record.variant_texts) != 2:
        return False
    if not record.correct_first and not _NUMBERS.fullmatch(", ".join(texts)):
        return False
    first, second = (text.count(", ") for text in texts)
    is_first_right = any(mark.chosen == (0,) for mark in record.marks)
    return (second - first if is_first_right else first - second) > 1


def _is_cut_short(record: QuestionCells) -> bool:
    """Its answer announces a list, repeats the question, is an error, or ends some other text."""
    answer = record.variants[0].cell.text
    if _OWN_KEY.search(answer[:_LONGEST]):
        return True  # variants and their key, in one cell
    if _RESULT.search(answer[:_LONGEST]) or answer == record.text.cell.text:
        return True
    if answer.endswith("__") and answer.count("_") == 2 and answer[-3:-2].strip():
        return True  # the end of Markdown's bold, which began on another line
    return answer == "#ERROR!" or (answer.endswith(":") and answer.count(" ") > 2)


def _has_line_above_answer(record: QuestionCells) -> bool:
    """A sentence between an open question and its answer is a part of one or the other."""
    first, last = record.text.place.row or 0, record.variants[0].place.row or 0
    others = (each for each in record.own_columns.values() if each.text.count(" ") > 3)
    return any(
        first < (each.place.row or 0) < last and ": " not in each.text[:20] for each in others
    )


def _has_no_index(record: QuestionCells) -> bool:
    """A program's key for a question whose variants it has lost."""
    return record.variants[0].cell.text == "-1" and not asks(record.text.cell.text[-1:])


def _is_judged(record: QuestionCells) -> bool:
    """A statement with `T` or a tick, which did not get the variants true and false."""
    answer = record.variants[0].cell.text.removesuffix("\ufe0f")
    return answer in TRUTH_SIGNS.keys() - {*"OX"} and not asks(record.text.cell.text)


def _is_prose(record: QuestionCells) -> bool:
    """One cell of long clauses with no key: an answer with a semicolon and some words in bold."""
    texts = record.variant_texts
    are_long = sum(map(len, texts)) > _LONGEST_VARIANT * len(texts)
    return record.packed and not record.keys and are_long


def _is_piece(record: QuestionCells) -> bool:
    """Among questions with variants, a scrap of one that stands above its key."""
    text, answer = record.text.cell.text, record.variants[0].cell.text
    is_keyed = _KEYS.fullmatch(answer) or (POSITION.fullmatch(answer) and len(text) < _SHORTEST)
    return bool(is_keyed) and not asks(text) and any(map(str.isalpha, text))


def _is_disordered(records: list[QuestionCells]) -> bool:
    """Where so much of a text was not understood, an open question is as often a piece of one."""
    lost = sum(
        not (r.marks or r.unfit) or bool(r.unfit and r.unfit.reason == "unclear") for r in records
    )
    return lost >= max(_FEWEST, _DISORDERED * len(records))


def _is_plainly_open(record: QuestionCells) -> bool:
    answer = record.variants[0].cell.text
    is_list = POSITION.fullmatch(answer) or read_label(answer) or len(answer) > _LONGEST_PLAIN
    return asks(text := record.text.cell.text) and not is_list and "\t" not in text
