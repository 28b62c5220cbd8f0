"""Splits any file into questions and their parts, with no guess at what a part is.

The result is a table, so --columns can name its parts. `split=` says how it is made, in words
joined by `+`: where a question begins, and any signs that divide a line further.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, compress, islice, pairwise
from typing import NamedTuple

from deckforge.model.errors import BadChoiceError
from deckforge.model.place import Place
from deckforge.model.text import quote
from deckforge.workbook.grid import Cell, Sheet
from deckforge.workbook.layouts.question_cells import has_question_mark
from deckforge.workbook.layouts.text.text_lines import asks
from deckforge.workbook.refusal import MAX_CELLS, check_size

_STARTS = ("lines", "gaps", "numbers", "questions", "repeats")  # or a count of lines
_SIGNS = {
    "tab": "\t",
    "bar": r"\|+",
    "semicolon": ";",
    "comma": ",",
    "hash": "#+",
    "at": "@+",
    "tilde": "~+",
    "caret": r"\^+",
    "dollar": r"\$+",
    "percent": "%+",
    "ampersand": "&+",
    "star": r"\*+",
    "equals": "=+>?",
    "slash": r"/+|\\+",
    "colon": ":+",
    "dash": " [-–—]+>? |--+>?|->",
}
_QUOTES = "quotes"  # the parts are what stands in quotation marks, and bare numbers: as in code
_TAGS = "tags"  # the parts are the texts between them
_UNTAGGED = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|$)|<[^<>]*+>?|([^<]++)")
_LITERAL = re.compile(
    r""""((?:[^"\\]|\\.)*+)"(?! ?:)|(?<!\w)'((?:[^'\\]|\\.)*+)'(?! ?:)|“([^“”]*+)”"""
    r"""|"[^"]*+"|'[^']*+'|(?<![\w.])(\d{1,9}|[Tt]rue|[Ff]alse)(?![\w.])"""
)
_NUMBERED = re.compile(r"(?:[^\W\d]{1,9}[ .#№]{0,3})?\d{1,4} ?(?:[.):、．：-](?!\d)|\t)")
_CAPTION = re.compile(r"[^\W\d][^:=]{0,19}[:=]")
_WRAPPED = re.compile(r"""[(\[{] ?["']|["”] ?: ?["\[]""")  # in code, which is no part of it
_RULE = re.compile(r"([\W_])\1{2,}")
_KEY = re.compile(r"\(?[^\W_][.)]?")
_MOST_PARTS = 20
_SAMPLED_ROWS, _SAMPLED_CHARACTERS = 400, 2000
_USUAL = 0.8
_LEAST_FIT = 0.38


class _Part(NamedTuple):
    cell: Cell
    row: int


class _Table(NamedTuple):
    """Empty parts fill the gaps. A row that is not `regular` must not be read by position."""

    rows: list[list[_Part]]
    regular: list[bool]
    question: int  # the index of the part that most often asks
    fit: float  # from 0 to 1: how much of the text is in regular rows that ask just there


def split_sheet(sheet: Sheet, split: str) -> Sheet:
    """`sheet` is as its author sees it: for a text file, a line in each row.

    Each question's row has the number of its first line.
    """
    table = _tabulate(sheet, split.lower().split("+"))
    result = Sheet(sheet.name, hidden=sheet.hidden, pictures=sheet.pictures)
    unit = "paragraph" if sheet.is_document else "row" if sheet.name else "line"
    numbers: Sequence[int] = [parts[0].row for parts in table.rows]
    if len(set(numbers)) < len(numbers):  # several questions share a line
        numbers, unit = range(1, len(numbers) + 1), "item"
    for number, parts, is_regular in zip(numbers, table.rows, table.regular, strict=True):
        # A stray line goes where the questions are, so that `Left over` shows it.
        first = table.question + 1 if len(parts) <= table.question else 1
        result.rows[number] = {x: p.cell for x, p in enumerate(parts, first) if p.cell.text}
        result.origins[number, 0] = Place(sheet.name, number, unit=unit)
        result.shifted_rows |= set() if is_regular else {number}
    return result


def choose_split(sheet: Sheet) -> tuple[str, float] | None:
    """The split that fits best, and how well. None if no pattern repeats."""
    rows = {
        number: {x: cell.part(0, _SAMPLED_CHARACTERS) for x, cell in islice(row.items(), 60)}
        for number, row in islice(sheet.rows.items(), _SAMPLED_ROWS)
    }
    sample = Sheet(None, rows)
    tables = {"+".join(steps): _tabulate(sample, steps) for steps in _list_splits(sample)}
    tables = {split: table for split, table in tables.items() if _has_ends(split, table)}
    # Of two that fit about as well, the earlier is the plainer.
    best = max((table.fit for table in tables.values()), default=0)
    if best < _LEAST_FIT:
        return None
    split, table = next(each for each in tables.items() if each[1].fit >= 0.88 * best)
    answers = [
        [part.cell.text for part in parts[table.question + 1 :]]
        for parts, is_regular in zip(table.rows, table.regular, strict=True)
        if is_regular
    ]
    for name, sign in _SIGNS.items():  # that lists the variants within one part
        lists = sum(any(len(re.findall(sign, text)) > 1 for text in texts) for texts in answers)
        if lists > len(answers) / 2:
            finer = _tabulate(sample, [*split.split("+"), name])
            if finer.fit >= max(_LEAST_FIT, 0.7 * table.fit):
                return f"{split}+{name}", table.fit
    return split, table.fit


def _has_ends(split: str, table: _Table) -> bool:
    """Any text can be counted off in threes. Something else must repeat with the count."""
    rows = [[part.cell.text for part in parts] for parts in compress(table.rows, table.regular)]
    if not rows or not any(map(str.isdigit, split)):
        return bool(rows)
    asked = sum(asks(texts[table.question]) for texts in rows)
    has_keys = any(_holds_keys(rows, index) for index in range(-len(rows[0]), 0))
    if sum(sum(map(asks, texts)) for texts in rows) > 1.3 * len(rows):
        return False  # a list of questions alone
    return table.fit > 0.6 and (has_keys or asked > _USUAL * len(rows))


def measure_fit(sheet: Sheet) -> float:
    """As `choose_split` gives it, for a sheet that is a table already."""
    return _tabulate(Sheet(None, dict(islice(sheet.rows.items(), _SAMPLED_ROWS))), ["lines"]).fit


def _list_splits(sample: Sheet) -> Iterator[list[str]]:
    texts = [cell.text for row in sample.rows.values() for cell in row.values()]
    starts = [*_STARTS, *map(str, range(2, 13))]
    if sum(text.startswith("<") for text in texts) * 2 > len(texts):
        yield from ([start, _TAGS] for start in starts)
        return
    for name, sign in _SIGNS.items():
        if sum(bool(re.search(sign, text)) for text in texts) > 0.7 * len(texts):
            yield [name]
            if len(re.findall(sign, texts[0])) > _MOST_PARTS:
                yield from ([name, start] for start in starts[2:])
    yield from ([start] for start in starts)
    if sum(text.count('"') + text.count("'") + text.count("“") for text in texts) > len(texts):
        yield from ([start, _QUOTES] for start in starts)


def _tabulate(sheet: Sheet, steps: Sequence[str]) -> _Table:
    signs = [_SIGNS[step] for step in steps if step in _SIGNS]
    start, *others = [step for step in steps if step not in (*_SIGNS, _QUOTES, _TAGS)] or ["lines"]
    if others or not (start in _STARTS or re.fullmatch("[1-9][0-9]?", start)):
        raise BadChoiceError(
            f"--columns cannot split at {quote('+'.join(steps))}. Give a question's number of "
            f"lines, or one of {', '.join(_STARTS)}. With a + you may add {_QUOTES}, {_TAGS}, "
            f"{', '.join(_SIGNS)}."
        )
    found = _find_literals(sheet) if _QUOTES in steps else _find_lines(sheet)
    for step in steps[: steps.index(start) if start in steps else 0] if start != "lines" else ():
        if step in _SIGNS:  # before the start, it divides a line that holds many questions
            found = iter(chain(*_divide_groups([[*found]], signs.pop(0), is_first=True)))
    found = _find_untagged(found) if _TAGS in steps else found
    lines = list(islice(found, MAX_CELLS + 1))
    check_size(0, len(lines))
    groups = _remove_captions(_group_lines(lines, start))
    for sign in signs:
        groups = _divide_groups(groups, sign, is_first=start == "lines" and sign == signs[0])
    groups = [parts for parts in groups if any(part.cell.text for part in parts)]
    return _align(groups, is_counted=start.isdecimal())


def _find_lines(sheet: Sheet) -> Iterator[_Part]:
    for number, row in sheet.rows.items():
        for cell in row.values():
            if "\n" not in cell.text:
                yield _Part(cell, number)
                continue
            lines = (cell.part(*line.span()) for line in re.finditer(".+", cell.text))
            yield from (_Part(line, number) for line in lines if line.text)


def _find_literals(sheet: Sheet) -> Iterator[_Part]:
    for cell, number in _find_lines(sheet):
        for found in _LITERAL.finditer(cell.text):
            if found.lastindex:
                text = re.sub(r"""\\(["'\\])""", r"\1", found[found.lastindex])
                yield _Part(Cell(text.strip()), number)


def _find_untagged(lines: Iterator[_Part]) -> Iterator[_Part]:
    for cell, number in lines:
        texts = (each for each in _UNTAGGED.finditer(cell.text) if each.lastindex)
        cells = (cell.part(*each.span(each.lastindex or 0)) for each in texts)
        yield from (_Part(each, number) for each in cells if each.text)


def _group_lines(lines: list[_Part], start: str) -> list[list[_Part]]:
    """A rule, such as -----, is a gap."""
    lines = [line for line in lines if not _RULE.fullmatch(line.cell.text) or start == "lines"]
    texts = [line.cell.text for line in lines]
    if start.isdecimal():
        count = int(start)

        def weigh(title: int) -> float:
            end = min(len(lines), _SAMPLED_ROWS)
            rows = [lines[n : n + count] for n in range(title, end - count + 1, count)]
            return _align(rows).fit

        # Lines that fill no whole question are a title, unless the file's start fits as it is.
        first = max((0, len(lines) % count), key=weigh) if len(lines) % count else 0
        starts = [*range(first, len(lines), count)]
    elif start in ("lines", "gaps"):
        step = 1 + (start == "gaps")
        starts = [n for n, (a, b) in enumerate(pairwise(lines), 1) if b.row - a.row >= step]
    elif start == "repeats":
        counts = Counter(texts)
        marker = max([*texts[:1], *texts[-1:]], key=counts.__getitem__, default="")
        kept = [n for n, text in enumerate(texts) if text != marker]
        starts = [index for index, n in enumerate(kept) if n and texts[n - 1] == marker]
        lines = [lines[n] for n in kept]
    else:
        opens = _NUMBERED.match if start == "numbers" else asks
        starts = [n for n, text in enumerate(texts) if opens(text)]
        starts = [n - starts[0] for n in starts] if _begins_above(starts, texts) else starts
    return [lines[a:b] for a, b in pairwise([0, *starts, len(lines)]) if a < b]


def _begins_above(starts: list[int], texts: list[str]) -> bool:
    """Whether the lines above the first question are its own, as a key may be, and no title."""
    if len(starts) < 2 or not 0 < starts[0] < starts[1] - starts[0]:
        return False
    lengths = Counter(b - a for a, b in pairwise(starts))
    is_last_short = len(texts) - starts[-1] + starts[0] == lengths.most_common(1)[0][0]
    return is_last_short or all(map(_KEY.fullmatch, texts[: starts[0]]))


def _remove_captions(groups: list[list[_Part]]) -> list[list[_Part]]:
    """`Answer:` before a part of nearly every question only names it."""

    def find_caption(part: _Part) -> str:
        found = _CAPTION.match(part.cell.text)
        return found[0] if found else ""

    counts = Counter(text for parts in groups for text in {*map(find_caption, parts)} if text)
    usual = {text for text, count in counts.items() if count >= max(3, _USUAL * len(groups))}

    def shorten(part: _Part) -> _Part:
        caption = find_caption(part)
        return part._replace(cell=part.cell.part(len(caption))) if caption in usual else part

    return [[*map(shorten, parts)] for parts in groups] if usual else groups


def _divide_groups(groups: list[list[_Part]], sign: str, *, is_first: bool) -> list[list[_Part]]:
    """Unless it `is_first` to divide a line, a sign divides only the part with the most of it."""
    field = re.compile(rf' *+"([^"]*+)" *(?:{sign}|$)|(.*?)(?:{sign}|$)')
    counts: Counter[int] = Counter()
    for parts in groups:
        counts.update({x: min(len(re.findall(sign, p.cell.text)), 3) for x, p in enumerate(parts)})
    listing = max(counts, key=counts.__getitem__, default=0)

    def divide(part: _Part) -> list[_Part]:
        found = [each for each in field.finditer(part.cell.text) if each[0]]
        spans = (each.span(each.lastindex or 0) for each in found)
        return [part._replace(cell=part.cell.part(*span)) for span in spans]

    return [
        [
            each
            for x, p in enumerate(parts)
            for each in (divide(p) if is_first or x == listing else [p])
        ]
        for parts in groups
    ]


def _align(groups: list[list[_Part]], *, is_counted: bool = False) -> _Table:
    """Where questions have different numbers of variants, the keys after them line up.

    Where lines are only counted, a missing one shifts every row until one asks in its place.
    """
    widths = Counter(len(parts) for parts in groups if 1 < len(parts) <= _MOST_PARTS)
    if not widths:
        return _Table(groups, [False] * len(groups), 0, 0)
    usual, times = widths.most_common(1)[0]
    is_even = times >= _USUAL * widths.total()
    width = usual if is_even else max(n for n in widths if n < usual + 5)
    whole = [[part.cell.text for part in parts] for parts in groups if len(parts) in widths]
    tail = max((n for n in range(1, min(5, usual - 1)) if _holds_keys(whole, -n)), default=0)
    narrowest = tail + 2 if tail or not is_even else width
    question = max(range(usual), key=lambda x: sum(_weigh_question(texts, x) for texts in whole))
    rows, regular, asked, is_shifted = [], [], 0.0, False
    for parts in groups:
        texts = [part.cell.text for part in parts]
        asking = [x for x, text in enumerate(texts) if has_question_mark(text[-2:])]
        if asking or not is_counted:
            is_shifted = bool(asking) and (
                asking != [question] if is_counted else question not in asking
            )
        regular.append(max(narrowest, question + 2) <= len(parts) <= width and not is_shifted)
        if regular[-1]:
            is_one = len(asking) < 2 and sum(bool(_NUMBERED.match(text)) for text in texts) != 2
            asked += is_one * _weigh_question(texts, question) * sum(map(len, texts))
            gap = [_Part(Cell(""), parts[0].row)] * (width - len(parts))
            parts = [*parts[: len(parts) - tail], *gap, *parts[len(parts) - tail :]]
        rows.append(parts)
    length = sum(len(part.cell.text) for parts in groups for part in parts)
    near = sum(widths[usual + step] for step in (-2, -1, 1, 2))
    evenness = (times + 0.7 * near + 0.2 * (len(groups) - times - near)) / len(groups)
    is_repeated = sum(regular) > 2
    return _Table(rows, regular, question, is_repeated * evenness * asked / max(length, 1))


def _holds_keys(rows: list[list[str]], index: int) -> bool:
    keys = sum(
        len(texts) >= -index and bool(_KEY.fullmatch(texts[index]) or texts[index] in texts[:index])
        for texts in rows
    )
    return keys >= 0.9 * len(rows)


def _weigh_question(texts: list[str], index: int) -> float:
    if index >= len(texts):
        return 0
    if _WRAPPED.search(text := texts[index]):
        return 0.5
    if asks(text):
        return 1
    return 0.8 if " " in text and len(text) == max(map(len, texts)) else 0.2 * (" " in text)
