"""Reads the file of a quiz program, in which every question is a record of the same lines.

Each line is spelt as one character for its kind, so a record's shape is a word that the file
repeats: `nqttttk` is a number, a question, four texts and a key. That needs no vocabulary.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from deckforge.model.draft import Entry
from deckforge.workbook.grid import Cell, Sheet
from deckforge.workbook.headings import MARKERS, Role
from deckforge.workbook.layouts.column_kinds import Kind, count_words, detect_kind
from deckforge.workbook.layouts.heaps.guessed_columns import Guess, guess_columns, guess_key
from deckforge.workbook.layouts.heaps.table_sample import (
    TableSample,
    is_usual_variant,
    name_variants,
)
from deckforge.workbook.layouts.text.line_labels import respell_labels, respell_numbers
from deckforge.workbook.layouts.text.question_starts import keep_lone_numbers
from deckforge.workbook.layouts.text.record_fields import (
    Column,
    find_fields_beside,
    find_labels,
    find_lists,
    find_masks,
    find_value,
)
from deckforge.workbook.layouts.text.text_lines import NO_LINE, Line, classify, split_lines

# The kinds: _ a gap, q asks, k letters, n a number, r repeats a line nearby, t other text.
_LETTERS = re.compile(r"[a-hA-H](?:[,; ]{1,2}[a-hA-H])*[.)]?|a?b?c?d?e?|A?B?C?D?E?")
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")
_FIELD_AFTER_MARK = re.compile(r"\?[;|#]")
_MARKDOWN = re.compile(r"#{2,6} \w|\*\*\w.*\*\*$")
_FIELD = re.compile(r"[^\W\d]{3,15}: ")
_LENGTHS = range(2, 17)  # of a record, with its gaps
_SAMPLED = 1500  # lines
_REACH = 5  # lines from a variant to the key that repeats it
_FEWEST = 3  # records
_FEWEST_DIGITS = 5  # keys, to tell them from levels
_FEWEST_ABOVE = 12  # above the variants, where levels stand more often
_LONGEST_HEADING = 40  # characters
_LONGEST_TITLE = 4  # lines


class _Shape(NamedTuple):
    """The kinds of a record's lines. The question stands between the first two stretches."""

    above: str
    between: str
    variants: str
    below: str

    @property
    def places(self) -> tuple[int, int]:
        """Of the question and the first variant among a record's lines, from 0."""
        question = len(self.above.replace("_", ""))
        return question, question + 1 + len(self.between.replace("_", ""))

    @property
    def is_closed(self) -> bool:
        """Whether something other than text follows the variants."""
        return bool(self.below.strip("t"))


class _Cut(NamedTuple):
    shape: _Shape
    found: list[re.Match[str]]  # in the kinds of all lines


@dataclass(slots=True)
class Records:
    """`table` has a row for each record. `question` and `variants` are columns of it."""

    table: Sheet
    question: int
    variants: list[int]
    headings: dict[int, Entry] = field(default_factory=dict)  # above a row, by its number
    misfits: list[list[Line]] = field(default_factory=list)  # stretches of another shape
    skipped: list[Line] = field(default_factory=list)  # such as a title

    def set_aside(self, lines: list[Line]) -> None:
        """Cut where a question may begin. A few lines that ask nothing are only skipped."""
        parts: list[list[Line]] = []
        for above, line in pairwise([NO_LINE, *lines]):
            if line is not NO_LINE:
                is_first = above is NO_LINE or line.asks or len(parts[-1]) > len(MARKERS)
                parts += [[]] * is_first
                parts[-1].append(line)
        for part in parts:
            if part[0].asks or len(part) >= _LONGEST_TITLE:
                self.misfits.append(part)
            else:
                self.skipped += part


def find_records(sheet: Sheet) -> Records | None:
    """None unless most lines are in records of one shape."""
    lines = _list_lines(sheet)
    named = (x.is_key or x.role is Role.EXPLANATION or _MARKDOWN.match(x.text) for x in lines)
    if sum(map(bool, named)) * _LENGTHS[-1] > len(lines):
        return None  # its lines say what they are
    cut = _cut_records(lines)
    for find_parts in (find_labels, find_lists, find_masks, find_fields_beside):
        parts = {id(x): cells for x, cells in find_parts(*_list_columns(cut, lines))} if cut else {}
        if parts:
            lines = [each for x in lines for each in _split_line(x, parts.get(id(x), []))]
            _read_labels([line for line in lines if line is not NO_LINE])
            cut = _cut_records(lines)
    if not cut or _are_variants_amiss(*_list_columns(cut, lines)):
        return None
    return _tabulate(cut.found, lines, cut.shape, Sheet(sheet.name))


def _are_variants_amiss(columns: list[Column], question: int, variants: range) -> bool:
    """The last is a remark, `Source: …`, or some were passed over."""
    first, last = (
        Counter(found[0] for line in columns[place] if (found := _FIELD.match(line.text)))
        for place in (variants[0], variants[-1])
    )
    count = len(columns[question])
    if first.total() * 5 < count and max(last.values(), default=0) >= max(_FEWEST, 0.8 * count):
        return True
    if len(variants) == 1 and variants[0] - question > 3:
        return True
    cells = [[line.cell for line in column] for column in columns]
    others = (place for place in range(question + 1, len(cells)) if place not in variants)
    return any(is_usual_variant(cells[place], cells[-1]) for place in others)


def _cut_records(lines: list[Line]) -> _Cut | None:
    tried = [*_try_shapes(lines[:_SAMPLED])]
    if not tried:
        return None
    (share, _count), reach, shape = max(tried, key=lambda each: each[0])
    kinds = _spell(lines, reach)
    if share < 0.25 or not (begun := _find_beginning(shape, kinds)):
        return None
    found = [*_make_pattern(begun).finditer(kinds)]
    # Where some answers take more lines, two of them could pass for a question and its answer.
    is_exact = all(a.end() == b.start() for a, b in pairwise(found))
    heads = (lines[each.start() + len(begun.above)] for each in found)
    are_sentences = all(line.asks or count_words(line.text) > 2 for line in heads)
    if len(shape.variants) < 3 and not (is_exact and are_sentences):
        found = [*_make_pattern(begun, is_strict=True).finditer(kinds)]
    if len(found) < _FEWEST or sum(len(each[0]) for each in found) < 0.7 * (len(lines) - 4):
        return None
    asking = sum("q" in each[0] for each in found)
    if not "".join(shape).strip("t") and asking < max(3, len(found) * (0.3 if is_exact else 0.6)):
        return None  # texts alone can be cut into sets of any length
    return _Cut(begun, found)


def _list_columns(cut: _Cut, lines: list[Line]) -> tuple[list[Column], int, range]:
    """With the places of the question and the variants. Further variants join the last column."""
    question, first = cut.shape.places
    last = first + len(cut.shape.variants) - 1
    columns: dict[int, Column] = defaultdict(list)
    for each in cut.found:
        count = len(each["variants"])
        for place, line in enumerate(_drop_gaps(lines[each.start() : each.end()])):
            is_below = place >= first + count
            columns[place + last + 1 - first - count if is_below else min(place, last)].append(line)
    return [columns[place] for place in sorted(columns)], question, range(first, last + 1)


def _split_line(line: Line, cells: list[Cell]) -> list[Line]:
    return [Line(cell, line.place) for cell in cells if cell.text] or [line]


def _read_labels(lines: list[Line]) -> None:
    respell_labels(lines)
    respell_numbers(lines)
    for line in lines:
        classify(line)
    keep_lone_numbers(lines)


def _list_lines(sheet: Sheet) -> list[Line]:
    """With NO_LINE for each gap, for a line of signs that comes as often, and for the end."""
    typed = split_lines(sheet)
    _read_labels(typed)
    signs = Counter(line.text for line in typed if not any(map(str.isalnum, line.text)))
    lines: list[Line] = []
    for line in typed:
        is_rule = signs[line.text] >= max(_FEWEST, len(typed) / _LENGTHS[-1])
        if (line.after_gap or is_rule) and lines and lines[-1] is not NO_LINE:
            lines.append(NO_LINE)
        if not is_rule:
            lines.append(line)
    return lines if lines and lines[-1] is NO_LINE else [*lines, NO_LINE]


def _spell(lines: list[Line], reach: int) -> str:
    """A repeat is sought so many lines below, or above if `reach` is negative."""
    values = [find_value(line.text) for line in lines]
    texts = [value.casefold() for value in values]

    def spell(index: int, line: Line) -> str:
        if line is NO_LINE:
            return "_"
        near = texts[max(index + reach, 0) : index] + texts[index + 1 : max(index + 1 + reach, 0)]
        if texts[index] in near:
            return "r"
        if _LETTERS.fullmatch(values[index]):
            return "k"
        return "n" if _NUMBER.fullmatch(values[index]) else "q" if _asks(line) else "t"

    return "".join(spell(index, line) for index, line in enumerate(lines))


def _asks(line: Line) -> bool:
    return line.asks or bool(_FIELD_AFTER_MARK.search(line.text))


def _try_shapes(lines: list[Line]) -> Iterator[tuple[tuple[float, int], int, _Shape]]:
    """The commonest word of each length, with a score for how much of the file it spells."""
    for reach in (0, -_REACH, _REACH):
        kinds = _spell(lines, reach)
        for length in _LENGTHS:
            words = Counter(kinds[start : start + length] for start in range(len(kinds) - length))
            words.pop("t" * length, None)
            for word, _times in words.most_common(1):
                alike = re.finditer(word.replace("t", "[qt]") if "q" not in word else word, kinds)
                rows = [lines[each.start() : each.end()] for each in alike]
                if (shape := _learn_shape(word, rows)) and ("r" in word) == bool(reach):
                    found = _make_pattern(shape).finditer(kinds)
                    usual = sum(len(each["variants"]) == len(shape.variants) for each in found)
                    # A repeat is a key, so it is worth a few records that have none.
                    share = usual * length / len(kinds) + 0.15 * bool(reach)
                    # Of two that fit, one is half of the other, or has two records in it.
                    is_plain = not "".join(shape).strip("t")
                    yield (round(share, 1), length if is_plain else usual), reach, shape


def _learn_shape(word: str, rows: list[list[Line]]) -> _Shape | None:
    """`word` may begin anywhere in a record. The shape begins with the question."""
    rows = [*{tuple(line.text[line.start :] for line in row): row for row in rows}.values()]
    columns = [[line.text for line in column] for column in zip(*rows, strict=True)]
    widths = [fmean(map(len, column)) for column in columns]
    if len(rows) < 2 or word.count("q") > 1 or not word.strip("t_"):
        return None
    asking = [sum(map(_asks, column)) for column in zip(*rows, strict=True)]
    is_asked = max(asking) > max(len(rows) / 8, 0.7 * sum(asking))
    start = asking.index(max(asking)) if is_asked else widths.index(max(widths))
    order = [*range(start + 1, len(word)), *range(start)]
    kinds = "".join(word[x] for x in order)
    if not (run := _find_variants(kinds, [columns[x] for x in order])) or len(run) > len(MARKERS):
        return None
    # Without a question mark, a long explanation could pass for the question that follows it.
    first, *others = (widths[order[place]] for place in run)
    is_longest = others and first < 1.5 * fmean(others) < widths[start]
    if word[start] not in "qt" or not (is_asked or is_longest):
        return None
    return _Shape("", kinds[: run[0]], kinds[run[0] : run[-1] + 1], kinds[run[-1] + 1 :])


def _find_variants(kinds: str, columns: list[list[str]]) -> range:
    """The most lines of one kind in a row whose texts vary, or as many as a key below names."""
    for run in re.finditer("t{3,}(?=[kn])", kinds):  # `der`, `die`, `das`, or `None of these`
        if len({*columns[run.end()]}) == len(run[0]):
            return range(*run.span())
    free = (k if detect_kind(x) is Kind.FREE else " " for k, x in zip(kinds, columns, strict=True))
    runs = (range(*run.span()) for run in re.finditer("t+|n+", "".join(free)))
    return max(runs, key=len, default=range(0))


def _make_pattern(shape: _Shape, *, is_strict: bool = False) -> re.Pattern[str]:
    """Where more than text parts the records, they may have more variants or fewer."""
    above, between, below = (
        kinds.replace("t", "[qtr]" if shape.is_closed else "[tr]").replace("n", "[nr]")
        for kinds in (shape.above, shape.between, shape.below)
    )
    count = len(shape.variants)
    others = "|[tr]{2,8}|nn" if shape.is_closed else f"|[tr]{{2,8}}(?={below}{above}q)"
    question, variants = "[qtr]", f"[^_]{{{count}}}" + others * (count > 1)
    if shape.is_closed:
        following = f"{above}{question}|[qt]"
    elif (shape.above + shape.between).strip("t"):
        following = f"t?{above}{question}{between}"
    else:
        question, variants = "q" if is_strict else "[qt]", f"[^_q]{{{count}}}"
        # Records that do not ask may stand between two that do, and so may a heading.
        following = (
            f"(?:{above}t{between}{variants}{below}){{0,{5 * (not is_strict)}}}(?:t?{above}q|_)"
        )
    end = "" if below.endswith("_") else f"(?:_|(?={following}))"
    return re.compile(f"{above}{question}{between}(?P<variants>{variants}){below}{end}")


def _find_beginning(shape: _Shape, kinds: str) -> _Shape | None:
    """The last lines below a question may be the next one's first. The file's ends tell."""
    tail = shape.below
    at_gaps = [cut for cut in range(len(tail), 0, -1) if tail[cut - 1] == "_"]
    shapes = [
        shape._replace(above=tail[cut:], below=tail[:cut])
        for cut in at_gaps or range(len(tail), -1, -1)
    ]
    first = _make_pattern(shape).search(kinds)
    head = kinds[: first.start() if first else None]
    for each in shapes:
        found = [*_make_pattern(each).finditer(kinds)]
        if found and found[0].start() <= len(head) and found[-1].end() == len(kinds):
            return each
    is_clear = len(head) <= _LONGEST_TITLE and not {*head} & {*tail} - {*"t_"}
    return shapes[0] if is_clear or len(at_gaps) == 1 else None


def _tabulate(
    found: list[re.Match[str]], lines: list[Line], shape: _Shape, table: Sheet
) -> Records:
    question, first = (place + 1 for place in shape.places)
    sizes = _list_sound_sizes(found)
    width = max(sizes)
    records = Records(table, question, [*range(first, first + width)])
    ends = [0, *(each.end() for each in found)]
    strays = [lines[end : each.start()] for end, each in zip(ends, found, strict=False)]
    has_headings = _are_headings(strays)
    strays.append(lines[ends[-1] :])
    for index, each in enumerate(found):
        above, own = strays[index], lines[each.start() : each.end()]
        is_title = not index and len(above) <= _LONGEST_TITLE and not any(x.asks for x in above)
        if has_headings and _is_heading(above):
            name = above[0].text.strip("!#*[]=-: ")
            records.headings[len(table.rows) + 1] = Entry(name, above[0].place)
        elif above and not (is_title or _is_ended(each.string[each.start() - 1], shape)):
            records.set_aside(above + own)  # they may be its first lines
            continue
        else:
            records.set_aside(above)
        below = strays[index + 1]
        is_ended = shape.is_closed or own[-1] is NO_LINE or (has_headings and _is_heading(below))
        variants = lines[slice(*each.span("variants"))]
        is_whole = (count := len(variants)) in sizes and not _lacks_letter(variants)
        is_whole &= not _is_shifted(_drop_gaps(own)[question - 1], variants)
        if not is_whole or (_drop_gaps(below) and not is_ended):  # those may be its last lines
            records.set_aside(own)
            continue
        row = table.rows[number := len(table.rows) + 1] = {}
        for position, line in enumerate(_drop_gaps(own), 1):
            column = position + (width - count) * (position >= first + count)
            row[column] = line.body.cell if column == question else line.cell
            table.origins[number, column] = line.place._replace(column=column)
    records.set_aside(strays[-1])
    _drop_constants(records)
    return records


def _list_sound_sizes(found: list[re.Match[str]]) -> set[int]:
    """Where most have as many variants, one more may be some other line, and one may be lost."""
    counts = Counter(len(each["variants"]) for each in found)
    usual, times = counts.most_common(1)[0]
    if times * 2 <= len(found):
        return {*counts}
    return {n for n in counts if n in (2, usual) or (n < usual and counts[n] * 4 > len(found))}


def _lacks_letter(variants: list[Line]) -> bool:
    letters = [line.letter for line in variants]
    return None not in letters and letters != [*range(len(letters))]


def _is_shifted(question: Line, variants: list[Line]) -> bool:
    """The first variant is a numbered question, so the line above it ends the last record."""
    first, *others = variants
    is_numbered = first.number is not None and all(x.number is None for x in (question, *others))
    return is_numbered and not question.asks and len(first.text) > 2 * len(question.text)


def _drop_constants(records: Records) -> None:
    """A line that never changes says nothing, unless it is a key that follows the variants."""
    rows = [*records.table.rows.values()]
    for column in {*rows[0]} - {records.question, *records.variants} if rows[2:] else ():
        texts = {row[column].text if column in row else "" for row in rows}
        if len(texts) == 1 and not (column == records.variants[-1] + 1 and texts <= {*"aA01"}):
            records.skipped.append(Line(rows[0][column], records.table.place(1, column)))
            for row in rows:
                del row[column]


def _drop_gaps(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line is not NO_LINE]


def _is_ended(kind: str, shape: _Shape) -> bool:
    """Whether a line of this kind is plainly the last of a record."""
    return kind == "_" or (kind != "t" and shape.below.endswith(kind))


def _is_heading(lines: list[Line]) -> bool:
    texts = [line.text for line in _drop_gaps(lines)]
    is_name = len(texts) == 1 and len(texts[0]) <= _LONGEST_HEADING and not texts[0][0].islower()
    return is_name and any(map(str.isalpha, texts[0])) and not texts[0].endswith((".", "?", ","))


def _are_headings(strays: list[list[Line]]) -> bool:
    """A short line above the first record, and above a few others."""
    return _is_heading(strays[0]) and 2 < sum(map(_is_heading, strays)) <= len(strays) / 3


def guess_record_columns(records: Records) -> Guess:
    """As in any table, except that the question and the variants are known."""
    rows = [*{tuple(c.text for c in x.values()): x for x in records.table.rows.values()}.values()]
    variants = [column for column in records.variants if any(column in row for row in rows)]
    if len(variants) < 2:
        return guess_columns(records.table, None)
    sample = TableSample(records.table, 0, rows, None)
    sample.question = records.question
    echo = sample.find_echo(variants)
    variants = [column for column in variants if column != echo]
    guess = guess_key(sample, variants, echo)
    keys = [
        (column, counting)
        for column in sample.texts
        if column != records.question and column not in variants
        if (counting := _find_counting(sample, column, variants)) is not None
    ]
    if guess.has_key or len(keys) != 1 or keys[0][0] < records.question:
        return guess
    if keys[0][0] < variants[0] and len(records.table.rows) < _FEWEST_ABOVE:
        return guess
    return Guess(sample.write_option(name_variants(variants, keys[0][0])) + keys[0][1])


def _find_counting(sample: TableSample, column: int, variants: list[int]) -> str | None:
    """What --columns needs to read this column as the key, or None if it is none.

    Digits must range just over the variants. Levels and points come in runs, or stop short of the
    last variant, or go beyond it.
    """
    texts, is_below = sample.texts[column], column > variants[-1]
    if is_below and len({*texts}) > len(variants) and all(map(_LETTERS.fullmatch, texts)):
        return ""  # some questions have several right answers
    sizes = [sum(x in row for x in variants) for row in sample.rows]
    usual = Counter(sizes).most_common(1)[0][0]
    changes = sum(a != b for a, b in pairwise(texts))
    if usual < 3 or len(texts) < _FEWEST_DIGITS or changes * 3 <= len(texts):
        return None
    for first in (1, 0) if texts != sorted(texts) else ():
        digits = [*map(str, range(first, first + len(MARKERS)))]
        odd = sum(text not in digits[:size] for text, size in zip(texts, sizes, strict=False))
        if {*digits[:usual]} <= {*texts} and odd * 20 < len(texts):
            return f",from={first}"
    return None
