"""Variants in one cell of a heap's table, between any sign and within any brackets: `[Ann#Bo#Cy]`.

The column tells the sign: it parts every cell alike, or leaves the row's key as one of the parts.
"""

import re
from collections import Counter
from itertools import islice

from deckforge.model.text import fold
from deckforge.workbook.grid import Cell, Row, Sheet, make_plain_cell
from deckforge.workbook.headings import MARKERS
from deckforge.workbook.layouts.header import Header
from deckforge.workbook.layouts.labels import find_variants_start, read_label, split_variants
from deckforge.workbook.layouts.question_cells import QuestionCells

_SAMPLED_ROWS, _LONGEST = 60, 2000
_MOST = 0.75
_SIGN = re.compile(r"""\\n|<br ?/?>|, |; | [-/] |[^\w\s"'?.()\[\]{}]{1,4}|_+""")
_PUNCTUATION = frozenset(["-", "/", ":", "_", "+", "&", " - ", " / ", ", ", "; ", "，", "、"])
_BRACKETED = re.compile(
    r"""(?s)\[(?!["'])[^\[\]]+\]|\{[^{}]+\}"""
    r"|<(?=[^;|,]*+[;|,])(?:[^<>]|(?<=[ =-])>(?!$)|<(?=[ =]))++>"  # and not `<h1>;<h2>`
)
_ITEM = r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')"""
_ENTRY = re.compile(rf"(?s)(?:({_ITEM}|\w): *+)?({_ITEM}|-?[\d.]++)")
_LITERAL = re.compile(rf"[\[({{]\s*+(?:{_ENTRY.pattern[4:]},?\s*+){{2,8}}+[\])}}]")
_ONE_FIELD = re.compile(rf'\{{"\w+": ?({_ITEM})\}}')
_LITERAL_SIGN = "literal"
_LABELLED = re.compile(r"(?is)\W?a([^\w\s]).+\n\s*\W?b\1")
_TYPED_BREAK = re.compile(r"\\n(?=\(?[a-hA-H][.)] )")
_TYPED_LIST = re.compile(r"(?i)\\n\(?b[.)] .*\\n\(?c[.)] ")
_POSITION = re.compile("[a-hA-H0-8]")


def find_list_sign(rows: list[Row], column: int) -> str | None:
    """The sign between the variants that most of this column's cells hold."""
    rows = [*islice((row for row in rows if column in row), _SAMPLED_ROWS)]
    if sum(bool(_list_items(row[column].text)) for row in rows) * 2 > len(rows):
        return _LITERAL_SIGN
    texts = [remove_brackets(row[column].text[:_LONGEST]) for row in rows]
    if sum(bool(_LABELLED.match(text) or text[:2] == '{"') for text in texts) * 2 > len(rows):
        return None  # the signs are those of its labels, or of a program's objects
    others = [[cell.text for x, cell in row.items() if x != column] for row in rows]
    least = _MOST * len(rows)
    is_keyed = sum(any(map(_POSITION.fullmatch, beside)) for beside in others) >= least
    are_enclosed = sum(bool(_BRACKETED.fullmatch(r[column].text[:_LONGEST])) for r in rows) >= least
    is_worded = any(re.search(r"[^\W\d]{2}", text) for text in texts)  # no dates or sums
    counts: Counter[str] = Counter(
        sign for text in texts for sign in dict.fromkeys(_SIGN.findall(text))
    )
    # The usual signs first: `A=Ann;B=Bo`.
    common = sorted(counts.most_common(4), key=lambda each: each[0].strip() not in tuple(";|"))
    for sign, count in common:
        if count < least or not (is_worded or sign.strip() in tuple(",;|")):
            continue
        if sum(any(text.count(sign) > 1 for text in beside) for beside in others) >= least:
            continue  # the row's other texts have it too
        lists = [[part.strip() for part in _compile(sign).split(text)] for text in texts]
        shared = [len({*a} & {*b}) for a, b in zip(lists, others, strict=True) if len(a) > 1]
        if sum(times > 2 for times in shared) >= least:
            continue  # the row's other cells, joined
        echoes = sum(  # of one right variant, or of several
            len(parts) > 1 and any({*text.split(sign)} < {*parts} for text in beside)
            for parts, beside in zip(lists, others, strict=True)
        )
        size, times = Counter(map(len, lists)).most_common(1)[0]
        is_even = (2 if are_enclosed else 3) <= size <= len(MARKERS) and times >= max(least, 2)
        if echoes >= least or (
            is_even and (sign not in _PUNCTUATION or ((is_keyed or are_enclosed) and sign != "-"))
        ):
            return sign
    return None


def part_lists(sheet: Sheet, header: Header) -> None:
    """Puts each variant on a line of its cell. A list with a sign too many is set aside."""
    block = header.blocks[0]
    rows = {number: row for number, row in sheet.rows.items() if number > header.row}
    # `answer` and `options` may be either way round.
    columns = [block.packed, *block.keys] if block.packed else block.wrong * (len(block.wrong) == 1)
    signs = ((x, sign) for x in columns if (sign := find_list_sign([*rows.values()], x)))
    for column, sign in islice(signs, 1):
        cells = {
            number: _break_lines(row[column], sign)
            for number, row in rows.items()
            if column in row and not read_label(row[column].text)
        }
        sizes = Counter(cell.text.count("\n") for cell in cells.values())
        usual = [size for size, times in sizes.items() if times * 2 > len(cells)]
        for number, cell in cells.items():
            has_gap = sign * 2 in rows[number][column].text.rstrip(
                sign
            )  # `C##Java`, or an empty one
            if has_gap or (sign in _PUNCTUATION and usual and cell.text.count("\n") > usual[0]):
                sheet.shifted_rows.add(number)
            else:
                rows[number][column] = cell


def break_typed_lines(sheet: Sheet) -> None:
    r"""In `A. Ann\nB. Bo`, a program has typed the line breaks of a list."""
    for row in sheet.rows.values():
        for column, cell in row.items():
            if "\\n" in cell.text and _TYPED_LIST.search(cell.text[:_LONGEST]):
                row[column] = cell._replace(text=_TYPED_BREAK.sub(" \n", cell.text))


def remove_brackets(text: str) -> str:
    return text[1:-1] if _BRACKETED.fullmatch(text) else text


def _break_lines(cell: Cell, sign: str) -> Cell:
    """The text keeps its length, and so its bold and its colours keep their places."""
    if sign == _LITERAL_SIGN or cell.text[:2] in ("['", '["'):
        items = _list_items(cell.text)
        return make_plain_cell("\n".join(items)) if items else cell
    cell = cell.part(1, -1) if _BRACKETED.fullmatch(cell.text) else cell
    return cell._replace(text=_compile(sign).sub("\n".ljust(len(sign)), cell.text))


def _list_items(text: str) -> list[str]:
    """The texts of a program's list, tuple or mapping. A mapping's letters become labels."""
    if text.startswith('[{"') and len(text) <= _LONGEST:
        text = _ONE_FIELD.sub(r"\1", text)
    if len(text) > _LONGEST or not (_LITERAL.fullmatch(text) and {*text} & {*"'\""}):
        return []
    items = []
    for name, item in _ENTRY.findall(text):
        bare = item[1:-1] if item[0] in "'\"" else item
        bare = re.sub(r"""\\(["'\\])|\\[tn]$""", r"\1", bare)
        label = name.strip("'\"")
        items.append(f"{label}) {bare}" if re.fullmatch("[a-hA-H]", label) else bare)
    return [] if any(not item.strip() or "\n" in item for item in items) else items


def _compile(sign: str) -> re.Pattern[str]:
    """Among commas without a space, one with a space is a variant's own."""
    return re.compile(",(?! )" if sign == "," else re.escape(sign))


def find_lists_in_questions(records: list[QuestionCells]) -> None:
    """A lone answer that repeats one of the variants in its question's cell is their key."""
    for record in records:
        if record.packed or record.keys or len(record.variant_texts) != 1:
            continue
        cell, answer = record.text.cell, next(x for x in record.variants if x.cell.text)
        start = find_variants_start(cell.text[:5000])
        listed = split_variants(cell.part(start)) if start else []
        if fold(answer.cell.text) in [fold(part.text) for part in listed]:
            record.variants, record.keys = [record.text], [answer.entry()]
            record.packed, record.letters = True, ()
