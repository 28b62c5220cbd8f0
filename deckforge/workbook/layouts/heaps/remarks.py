"""An author's remarks within a heap's texts: a page, a source, or a word that judges a variant.

On a card they would be in the way, and on one variant they would show the key.
"""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from deckforge.model.draft import Entry, Unfit
from deckforge.model.place import Place
from deckforge.model.text import fold, quote
from deckforge.workbook.grid import Cell, cut_out
from deckforge.workbook.headings import Role
from deckforge.workbook.layouts.heap_words import load_heap_words
from deckforge.workbook.layouts.heaps.question_tags import REFERENCE
from deckforge.workbook.layouts.heaps.second_keys import list_key_letters
from deckforge.workbook.layouts.labels import CHECKS
from deckforge.workbook.layouts.question_cells import QuestionCells
from deckforge.workbook.layouts.text.text_lines import find_role

_PAGE = (
    "pp?|pg|pages?|p[aá]g(?:ina)?|str|стр|Seite|slide|ch|chap(?:ter|itre)?|Kapitel|cap[ií]tulo"
    "|lesson|lecture"
)
_PLACE = rf"(?i:{_PAGE})(?:[-.] ?| )\d[-–\d., ]*+"
_SOURCE = r"(?i:source|credit|quelle|fuente|fonte|zdroj|źródło|источник) ?: [^()\[\]]{2,60}"
_REFERENCE = re.compile(
    r"\s?\[cite(?:_start|: ?[-\d, ]{1,40})\]"  # a chatbot's
    rf"|^[(\[](?:{_PLACE}|{_SOURCE}|(?i:section|unit|module) \d)[)\]]\s*+(?=.)"
    rf"|(?<=[\w?.)])[-\s]{{0,3}}[(\[] ?(?:{_PLACE}|{_SOURCE})[)\]]\.?$"
    r"|(?<=\w) \(https?://[^()\s]{1,300}\)$"
    r"|(?<=[。？\s])【(?:\d{2,4}[^【】\d]{2,12}|\w{1,4}／\w{1,6})】$"  # an exam, or level and topic
    rf"|(?<=\?)\s{{1,3}}(?:[-–>] )?{_PLACE}$"
)
_LAST_TAG = re.compile(r"(?<=[?.:]) ?\[[A-Z]{2,6}\]$")
_EXAM = re.compile(r"(?<=.{9}) ?\[[A-Z]{2}[^\[\]]{0,30}(?:19|20)\d\d[^\[\]]{0,40}\]$")
_EXAM_ABOVE = re.compile(r"(?:\d+、)?(?:19|20)\d\d ?年 ?\d\d? ?月第 ?\d+ ?[题批][^\n]{0,30}\n")
_NAMED_EXAM = re.compile(r"(?:(?<=[?.:]) ?|\n)[(\[]([A-Z]{3,})[-A-Z ]{0,12}(?:19|20)\d\d[)\]]$")
_FILLED_GAP = re.compile(r"(?<=[\u3040-\u9fff，。？])\s*[(（]\s*([A-H])\s*[)）]")
_VERDICT = re.compile(
    r"(?<=\S)(?:(?: +[(\[]| *\*)([^\W\d]++(?: [^\W\d]++)?)[)\]*]"
    r"|(?: \*|(?<=\.) )([A-Z]{7,10})| - ([a-z]{7,10}))$"
)
_NOTE = re.compile(r"(?:(?i:p\.?s\.?|n\.?b\.?|note)|备注|備註|注) ?[:：]")
_TICK = re.compile(rf"[{CHECKS}]\ufe0f? ?(?=\w)")
_FOOTER = re.compile(
    rf"(?i)\n(?:(?:{_PAGE})\.? )?(?P<page>\d{{1,4}}) "
    r"(?P<count>(?:of|di|de|sur|von|van|ze?|din|из) \d{1,4})(?![^\n])"
)
_VOTED = " Most Voted"  # by the readers of an exam site
_FEWEST_TAGGED, _LONGEST, _LONGEST_VERDICT = 5, 2000, 40


def move_references(records: list[QuestionCells]) -> list[str]:
    """To a column of their own. Returns them as they were typed."""
    removed = []
    tags = {r: tag[0] for r in records if (tag := _LAST_TAG.search(r.text.cell.text[-9:]))}
    counts = Counter(tags.values())
    exams = _find_exams(records)
    for record in records:
        cells = [record.text, *record.variants]
        found = {n: its for n, placed in enumerate(cells) if (its := _find_references(placed.cell))}
        if 0 in found and "://" in found[0][-1][0]:
            del found[0]  # a question may be about its address
        if counts[tags.get(record, "")] >= _FEWEST_TAGGED:
            found[0] = [*_LAST_TAG.finditer(record.text.cell.text)]
        elif record in exams:
            found[0] = [exams[record]]
        if len(found.keys() - {0}) > 1:  # `Bankruptcy (Chapter 7)`, `Bankruptcy (Chapter 11)`
            found = {n: its for n, its in found.items() if not n or "[cite" in its[0][0]}
        for index, its in found.items():
            if (rest := cut_out(cells[index].cell, [each.span() for each in its])).text:
                _keep_references(record, [each[0] for each in its], cells[index].place)
                cells[index] = cells[index]._replace(cell=rest)
                record.text, *record.variants = cells
                removed.append(its[-1][0])
    return removed


def remove_page_footers(records: list[QuestionCells]) -> list[str]:
    """In a copy from a PDF, `3 of 40` and the document's name end each page's last text."""
    footers: dict[str, list[tuple[QuestionCells, int, re.Match[str]]]] = defaultdict(list)
    for record in records:
        for index, placed in enumerate((record.text, *record.variants)):
            if "\n" in placed.cell.text and (found := _FOOTER.search(placed.cell.text[:_LONGEST])):
                footers[found["count"]].append((record, index, found))
    removed = []
    for its in footers.values():
        pages = [int(found["page"]) for _record, _index, found in its]
        answers = sum(index > 0 for _record, index, _found in its)  # a question may give a share
        if answers < _FEWEST_TAGGED or any(a >= b for a, b in pairwise(pages)):
            continue
        names = Counter(found.string[found.end() :] for _record, _index, found in its)
        for record, index, found in its:
            if (name := found.string[found.end() :]) and names[name] < _FEWEST_TAGGED:
                record.unfit = Unfit("unclear", quote(found[0].strip()))  # its text may go on
                continue
            cells = [record.text, *record.variants]
            cells[index] = cells[index].part(0, found.start())
            record.text, *record.variants = cells
            removed.append(found[0])
    return removed[:1]


def _find_exams(records: list[QuestionCells]) -> dict[QuestionCells, re.Match[str]]:
    """The exam that asked it: `[SAT 2019]` after many, or a known one, unlike `(EURO 2004)`."""
    above = {r: found for r in records if (found := _EXAM_ABOVE.match(r.text.cell.text))}
    if len(above) >= max(_FEWEST_TAGGED, len(records) / 5):
        return above
    ended = {r: r.text.cell.text[:_LONGEST] for r in records if r.text.cell.text[-1:] in "])"}
    exams = {r: found for r, text in ended.items() if (found := _EXAM.search(text))}
    if len(exams) >= max(_FEWEST_TAGGED, len(records) / 5):
        return exams
    named = {r: found for r, text in ended.items() if (found := _NAMED_EXAM.search(text))}
    return {r: found for r, found in named.items() if fold(found[1]) in load_heap_words("exams")}


def _keep_references(record: QuestionCells, references: list[str], place: Place) -> None:
    kept = record.own_columns.get(REFERENCE, Entry("", place))
    texts = dict.fromkeys(filter(None, map(str.strip, [kept.text, *references])))
    record.own_columns[REFERENCE] = kept._replace(text=" ".join(texts))


def _find_references(cell: Cell) -> list[re.Match[str]]:
    may_have = "[" in cell.text or ")" in cell.text or "?" in cell.text[:-1]  # spares most a search
    may_have = may_have or cell.text.endswith("】")
    return [*_REFERENCE.finditer(cell.text)] if may_have and len(cell.text) < _LONGEST else []


def remove_verdicts(records: list[QuestionCells]) -> list[str]:
    """`*CORRECT*`, `(wrong)` or a tick, if it does not contradict the key."""
    removed = []
    for record in records:
        for index, placed in enumerate(record.variants):
            text = placed.cell.text
            if text[:1] in CHECKS and (tick := _TICK.match(text)) and _is_right(record, index):
                record.variants[index] = placed.part(tick.end())
                removed.append(tick[0])
            if text.endswith(_VOTED):
                record.variants[index] = record.variants[index].remove_end(_VOTED)
                removed.append(_VOTED)
            may_judge = text[-1:] in ")]*" or text[-3:].isupper() or " - " in text
            if not may_judge or not (found := _VERDICT.search(text[-_LONGEST_VERDICT:])):
                continue
            word = fold(found[found.lastindex or 0])
            is_right, is_wrong = (_is_listed(word, name) for name in ("says_right", "says_wrong"))
            is_choice = len(word) > 5 and word in load_heap_words("not_a_mark") and bool(found[1])
            if is_choice or (is_right is not is_wrong and _is_right(record, index) is is_right):
                record.variants[index] = record.variants[index].part(0, -len(found[0]))
                removed.append(found[0])
            elif is_right or is_wrong:
                record.unfit = Unfit("unclear", quote(text, 40))
    return removed


def empty_gaps(records: list[QuestionCells]) -> None:
    """Beside its key, a question may have the same letter in its gap: `首都是（B）`."""
    asked = (r for r in records if r.variants[1:] and not r.text.cell.text.isascii())
    gaps = {r: [*_FILLED_GAP.finditer(r.text.cell.text[:_LONGEST])] for r in asked}
    lone = {r: its[0] for r, its in gaps.items() if len(its) == 1 and not r.correct_first}
    keyed = {record: gap for record, gap in lone.items() if gap[1] in list_key_letters(record)}
    for record, gap in keyed.items():
        # Within a sentence, and in few of them, it may be a symbol: `安培（A）是…`.
        is_last = not any(map(str.isalpha, gap.string[gap.end() :]))
        follows_verb = gap.string[gap.start() - 1] in "是为為的有于於在"
        if is_last or follows_verb or " " in gap[0] or len(keyed) >= _FEWEST_TAGGED:
            record.text = record.text._replace(cell=cut_out(record.text.cell, [gap.span(1)]))


def move_explanations(records: list[QuestionCells]) -> None:
    """A last line with a book or a bulb, below several questions' unlabelled variants."""
    lists = (r for r in records if r.variants[2:] and not _is_right(r, len(r.variants) - 1))
    signed = [r for r in lists if r.variants[-1].cell.text.startswith(("📖", "💡"))]
    signed = [r for r in signed if r.variant_texts[0][:1].isalnum()]  # and no list of emoji
    for record in signed if len(signed) > 1 else ():
        record.details.setdefault("explanation", record.variants.pop().part(1).entry())
        record.letters = record.letters[: len(record.variants)]


def set_aside_notes(records: list[QuestionCells]) -> None:
    """`PS: a duplicate`, typed in the column of a last variant."""
    for record in (record for record in records if record.variants[2:]):
        *others, last = record.variant_texts or [""]
        if _NOTE.match(last) and not any(":" in text or "：" in text for text in others):
            record.unfit = Unfit("unclear", quote(last, 40))


def _is_right(record: QuestionCells, index: int) -> bool:
    return any(index in mark.chosen for mark in record.marks)


def _is_listed(words: str, name: str) -> bool:
    """Alone, or beside the word for an answer: not `correct spelling`."""
    rest = [word for word in words.split() if find_role(word) is not Role.ANSWER]
    return len(rest) == 1 and any(
        rest[0] in (s, f"{s}a", f"{s}e", f"{s}o") for s in load_heap_words(name)
    )
