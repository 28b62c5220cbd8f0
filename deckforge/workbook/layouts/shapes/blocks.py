"""Questions that run across the columns, and blocks of questions that stand side by side."""

from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise, takewhile
from math import sqrt
from statistics import StatisticsError, correlation

from deckforge.workbook.grid import Cell, join_cells
from deckforge.workbook.headings import Role
from deckforge.workbook.layouts.column_kinds import Kind, detect_kind
from deckforge.workbook.layouts.columns import split_prefix
from deckforge.workbook.layouts.shapes.placed_rows import (
    PlacedRow,
    PlacedRows,
    find_share,
    is_question,
    is_sentence,
    read_role,
    remove_digits,
)
from deckforge.workbook.layouts.shapes.rounds import Round

_FEWEST = 3  # questions, or blocks of statements, that make a pattern
_KEYS = (Kind.LETTERS, Kind.DIGITS)
_ANSWERS = (Role.ANSWER, Role.CORRECT)


def runs_across(table: PlacedRows) -> bool:
    """Some rows are all questions, and the rows between them have none."""
    rows = [[p.cell.text for p in row.values()] for row in table.rows if len(row) >= _FEWEST]
    labels = [read_role(texts[0]) for texts in rows]
    named = [t for t, role in zip(rows, labels, strict=True) if role is Role.QUESTION]
    if named and {*labels} & {*_ANSWERS, Role.VARIANT}:
        return any(find_share(map(is_sentence, texts[1:])) > 0.6 for texts in named)

    def fills_rows(test: Callable[[str], bool], share: float) -> bool:
        counts = [sum(map(test, texts)) for texts in rows]
        across = [
            n for n, count in enumerate(counts) if count >= max(2, share * (len(rows[n]) - 1))
        ]
        others = [texts for count, texts in zip(counts, rows, strict=True) if not count]
        every = sum(test(p.cell.text) for row in table.rows if len(row) > 1 for p in row.values())
        # In a plain table of statements, one of them may have questions for its variants.
        has_statements = any(find_share(is_sentence(t[x]) for t in others) > 0.6 for x in (0, 1))
        are_together = any(test(a) and test(b) for n in across for a, b in pairwise(rows[n]))
        is_regular = test is is_question or len({b - a for a, b in pairwise(across)}) < 2
        return (
            sum(counts[n] for n in across) >= max(2 * _FEWEST, 0.7 * every)
            and len(across) <= len(others)
            and are_together
            and is_regular
            and not has_statements
        )

    is_across = fills_rows(is_question, 0.5) or fills_rows(is_sentence, 0.8)
    return is_across and not _holds_replies(table)


def _holds_replies(table: PlacedRows) -> bool:
    """A form's results have a row for each pupil. What many of them replied is no key."""
    first = next(
        row for row in table.rows if sum(is_sentence(p.cell.text) for p in row.values()) > 1
    )
    columns = (table.list_texts(x) for x, placed in first.items() if is_sentence(placed.cell.text))
    return find_share(len({*texts}) < 0.7 * len(texts) for texts in columns if len(texts) > 1) > 0.5


def turn(table: PlacedRows) -> PlacedRows:
    """Without the titles and the footer, which would join the first question."""
    rows = table.rows
    wide = [n for n, row in enumerate(rows) if len(row) >= _FEWEST]
    has_names = any(len(row) == 1 for row in rows[wide[0] : wide[-1]])  # one above each band
    last = max(n for n, row in enumerate(rows) if len(row) > 1)
    end = next((n for n in range(last, len(rows)) if not rows[n]), None)
    columns: dict[int, PlacedRow] = defaultdict(dict)
    for number, row in enumerate(filter(None, rows[max(wide[0] - has_names, 0) : end]), 1):
        for x, placed in row.items():
            columns[x][number] = placed
    return table.follow([columns[x] for x in sorted(columns)], "questions across the columns")


def split_blocks(table: PlacedRows, is_hidden: Callable[[int], bool]) -> list[Round]:
    """Each block, moved to the first one's columns. Columns before that one serve them all."""
    starts = _find_question_columns(table)
    if len(starts) < 2 or any(map(is_hidden, starts)):
        return []
    top = _find_top(table.rows, starts)
    body = PlacedRows(table.rows[top:])
    if starts == [*range(starts[0], starts[-1] + 1)]:
        spans = _pair_with_answers(table.rows[:top], starts)
    else:
        spans = _find_spans(body, starts)
    if not spans or len({_describe_block(body, span, starts) for span in spans}) > 1:
        return []
    *others, last = (detect_kind(body.list_texts(x + 1) or [""]) in _KEYS for x in starts)
    if last and not any(others):
        return []  # variants with a remark after each, and then their key
    if all(_are_twins(body, starts[0], other) for other in starts[1:]):
        return []
    first, used = spans[0][0], {x for span in spans for x in span}
    # A title stands above the first block alone.
    above = [row for row in table.rows[:top] if max(row, default=0) >= spans[1][0]]

    def move(row: PlacedRow, span: list[int]) -> PlacedRow:
        own = {first + n: row[x] for n, x in enumerate(span) if x in row}
        notes = {x for x in row.keys() - used if x > first} if span is spans[-1] else ()
        shared = {x: row[x] for x in takewhile(lambda x: x < first, row)}
        return own and shared | own | {x + len(span): row[x] for x in sorted(notes)}

    return [
        Round([move(row, span) for row in above], [move(row, span) for row in body.rows])
        for span in spans
    ]


def split_lists(table: PlacedRows) -> PlacedRows | None:
    """Cards in a grid, each a question above its variants. Their columns are put end to end."""
    asking = [[x for x, p in row.items() if is_question(p.cell.text)] for row in table.rows]
    counts = Counter(x for columns in asking for x in columns)
    starts = sorted(x for x, count in counts.items() if count >= _FEWEST)
    widths = {b - a for a, b in pairwise(starts)}
    is_grid = find_share(len(columns) > 1 for columns in asking if columns) > 0.5
    if len(widths) != 1 or not is_grid or sum(map(bool, asking)) * 2.5 > len(table.rows):
        return None
    width, first = widths.pop(), min(x for row in table.rows if len(row) > 1 for x in row)
    if starts[0] - first >= width or _are_twins(table, *starts[:2]):
        return None
    rows: list[PlacedRow] = []
    for left in range(first, max(x for row in table.rows for x in row) + 1, width):
        span = range(left, left + width)
        rows += [{x - left + 1: row[x] for x in row if x in span} for row in (*table.rows, {})]
    return table.follow(rows, "lists of questions side by side")


def split_topics(table: PlacedRows) -> PlacedRows | None:
    """A column for each category, in which each cell is a question, with any answer in it too."""
    names, *body = [row for row in table.rows if len(row) >= _FEWEST] or [{}]
    below = PlacedRows(table.rows[table.rows.index(names) + 1 :] if body else [])
    asking = [x for x in names if find_share(map(is_question, below.list_texts(x))) > 0.5]
    beside = (p.cell.text for row in below.rows for x, p in row.items() if x not in asking)
    is_marked = any(len({row[x].cell.is_bold() for x in asking if x in row}) > 1 for row in body)
    if len(asking) < _FEWEST or is_marked or any(map(remove_digits, beside)):
        return None
    if any(read_role(names[x].cell.text) or is_sentence(names[x].cell.text) for x in asking):
        return None
    lines: list[PlacedRow] = []
    for x in asking:
        name = names[x]._replace(cell=join_cells([Cell("Category:"), names[x].cell]))
        for placed in (name, *(row[x] for row in below.rows if x in row)):
            lines += [{1: placed}, {}]
    return table.follow(lines, "a column for each category")


def _find_question_columns(table: PlacedRows) -> list[int]:
    """Those that ask or are headed so. Columns of statements count where they recur evenly."""
    wide = PlacedRows([row for row in table.rows if len(row) > _FEWEST])
    texts = {x: wide.list_texts(x) for x in sorted({x for row in wide.rows for x in row})}
    texts = {x: own for x, own in texts.items() if len({*own}) > 1 or len(own) < 2}  # no labels
    worded = [x for x in texts if find_share(map(is_sentence, texts[x])) > 0.5]
    if (
        len(worded) >= _FEWEST
        and len({b - a for a, b in pairwise(worded)}) == 1 < worded[1] - worded[0]
    ):
        return worded
    return [
        x
        for x in texts
        if sum(map(is_question, texts[x])) > max(1, 0.3 * len(texts[x]))
        or (x in worded and Role.QUESTION in map(read_role, texts[x][:_FEWEST]))
    ]


def _find_top(rows: list[PlacedRow], starts: list[int]) -> int:
    """The first row of questions. Short ones differ from headings in having answers."""

    def is_headings(row: PlacedRow) -> bool:
        texts = [row[x + 1].cell.text for x in starts if x + 1 in row and x in row]
        return (
            len({*map(remove_digits, texts)} or {""}) == 1
            or all(read_role(text) or split_prefix(text)[1].role for text in texts)
            or read_role(row.get(starts[0], row[min(row)]).cell.text) is Role.QUESTION
            or all(placed.cell.is_bold() for placed in row.values())
        )

    for number, row in enumerate(rows):
        asked = [row[x].cell.text for x in starts if x in row]
        has_answers = len(row) > len(asked) > 1
        if sum(map(is_question, asked)) > 1 or (
            has_answers and (any(map(is_sentence, asked)) or not is_headings(row))
        ):
            return number
    return 0


def _find_spans(body: PlacedRows, starts: list[int]) -> list[list[int]]:
    """A block begins with its question, or with the numbers, names or gap before it."""
    width = min(b - a for a, b in pairwise(starts))

    def is_before(step: int) -> bool:
        first, *others = (body.list_texts(x - step) for x in starts)
        if not first or not any(others):
            return starts[0] > step and not (first or any(others))
        if len(body.list_texts(starts[-1] + width - step)) * 2 > len(body.list_texts(starts[-1])):
            return False  # it ends each block, the last one too
        kinds = [{*map(remove_digits, texts)} for texts in (first, *others)]
        return all(len(each) == 1 for each in kinds) or all(
            find_share(text in kinds[0] for text in each) > 0.8 for each in kinds
        )

    lead = next((step - 1 for step in range(1, width - 1) if not is_before(step)), width - 2)
    return [[*range(x - lead, x - lead + width)] for x in starts] if width > 1 else []


def _pair_with_answers(headings: list[PlacedRow], starts: list[int]) -> list[list[int]]:
    """All the questions stand first, and then as many columns that are headed as their answers."""
    for row in headings:
        answers = [x for x, p in row.items() if x > starts[-1] and _heads_answer(p.cell.text)]
        if len(answers) == len(starts):
            return [[*pair] for pair in zip(starts, answers, strict=True)]
    return []


def _heads_answer(text: str) -> bool:
    return read_role(text) in _ANSWERS or (remove_digits(text) == "a" and len(text) > 1)


def _describe_block(body: PlacedRows, span: list[int], starts: list[int]) -> tuple[int, ...]:
    """Which of its columns most of its questions fill. A hint that asks has other neighbours."""
    question = next(x for x in span if x in starts)
    rows = [row for row in body.rows if question in row]
    filled = [n for n, x in enumerate(span) if find_share(x in row for row in rows) > 0.5]
    is_answered = any(span[n] > question for n in filled)
    return (*filled,) if is_answered else (-question,)


def _are_twins(body: PlacedRows, first: int, other: int) -> bool:
    """A translation is long where its question is long."""
    rows = [row for row in body.rows if first in row and other in row]
    rows = [row for row in rows if is_sentence(row[first].cell.text)]
    with suppress(StatisticsError):  # too few, or all as long
        likeness = correlation(*([len(row[x].cell.text) for row in rows] for x in (first, other)))
        return likeness > max(0.6, min(0.95, 2.6 / sqrt(len(rows))))
    return False
