"""Makes a plain table, with a question in each row, of a sheet that has another shape.

Each step undoes one habit, so they combine: a quiz-show board is turned, and is then blocks side
by side. A step acts only where the cells that ask form its pattern. What the columns then hold,
and whether they show a key, is left to the reader of tables.
"""

import re
from collections import defaultdict
from contextlib import suppress
from itertools import pairwise
from math import sqrt
from statistics import StatisticsError, correlation

from deckforge.model.place import parse_column
from deckforge.workbook.grid import Sheet
from deckforge.workbook.headings import Role
from deckforge.workbook.layouts.header import find_header
from deckforge.workbook.layouts.question_cells import SheetReading
from deckforge.workbook.layouts.shapes.answer_grids import join_answer_sheet, join_answers_below
from deckforge.workbook.layouts.shapes.placed_rows import (
    PlacedRow,
    PlacedRows,
    find_share,
    is_question,
    is_sentence,
    place_rows,
    read_role,
    remove_digits,
)
from deckforge.workbook.layouts.shapes.rounds import join_rounds
from deckforge.workbook.layouts.shapes.stacks import join_stacks, join_wrong_ones
from deckforge.workbook.layouts.text.passages import UNCLEAR
from deckforge.workbook.refusal import Offer
from deckforge.workbook.translations.columns import split_languages

_SAMPLED_ROWS = 300
_FEWEST = 3  # questions that make a pattern
_ANSWERS = (Role.ANSWER, Role.CORRECT)


class Rearrangement:
    """`sheets` are a workbook's, each as a plain table if it had one of the shapes."""

    def __init__(self, sheets: list[Sheet]) -> None:
        self.sheets = sheets
        self._changed: dict[str | None, tuple[Sheet, PlacedRows]] = {}
        if any(sheet.is_document or sheet.origins for sheet in sheets):
            return
        for sheet in sheets:
            sheet.drop_covered_cells()
        asking, answering, joined = join_answer_sheet(sheets) or (None, None, None)
        tables = [
            self._make_table(sheet, joined if sheet is asking else None)
            for sheet in sheets
            if sheet is not answering
        ]
        if self._changed and split_languages(sheets, None, is_bank=True).translated:
            self._changed = {}  # the second block is the first in another language
        else:
            self.sheets = tables

    def _make_table(self, sheet: Sheet, joined: PlacedRows | None) -> Sheet:
        table = _rearrange(joined or place_rows(sheet, _SAMPLED_ROWS), sheet)
        if table.steps and not joined and len(sheet.rows) > _SAMPLED_ROWS:
            table = _rearrange(place_rows(sheet), sheet)
        if table.steps:
            sheet = table.make_sheet(sheet)
            self._changed[sheet.name] = sheet, table
        return sheet

    def describe(self, readings: list[SheetReading]) -> None:
        """What a reading says of the table's rows and columns would mean nothing to the author."""
        for reading in (reading for reading in readings if reading.name in self._changed):
            sheet, table = self._changed[reading.name]
            for record in reading.records:
                record.unfit = UNCLEAR if record.text.place in table.unclear else record.unfit
            reading.understood = [*filter(None, table.steps)]
            reading.is_rearranged, reading.first_rows = True, []
            reading.language = None if reading.language == "en" else reading.language
            reading.offers = tuple(_reword_offer(offer, sheet) for offer in reading.offers)


def _reword_offer(offer: Offer, sheet: Sheet) -> Offer:
    def name_cell(found: re.Match[str]) -> str:
        x = parse_column(found[1])
        numbers = [number for number, row in sheet.rows.items() if x in row]
        return f"each cell like {sheet.place(numbers[len(numbers) > 1], x).cell}"

    condition = re.sub(r"\bcolumn ([A-Z]+)\b", name_cell, offer.condition)
    return Offer(condition, f"{offer.columns},rearrange=yes")


def _rearrange(table: PlacedRows, sheet: Sheet) -> PlacedRows:
    header = None if table.steps else find_header(sheet)
    above = (c for n, row in sheet.rows.items() if header and n < header.row for c in row.values())
    if header and Role.QUESTION not in header.blocks[0].others:
        header = None if any(is_question(cell.text) for cell in above) else header  # `A | Lima | B`
    block = header.blocks[0] if header else None
    if header and len(header.blocks) > 1 and not _runs_across(table):
        return table  # the headings say it all
    if not (block and Role.QUESTION in block.others and block.answer_columns):
        table = table if table.steps else join_answers_below(table) or table
        table = _turn(table) if not table.steps and _runs_across(table) else table
    if blocks := _split_blocks(table, sheet):
        step = "blocks of questions side by side"
        return join_rounds(table.follow([], step), blocks) or table
    joined = join_wrong_ones(table, block) if block and not table.steps else None
    table = joined or join_stacks(table, block) or table
    return join_rounds(table) or table


def _runs_across(table: PlacedRows) -> bool:
    """Some rows are all questions, and the rows between them have none."""
    rows = [[p.cell.text for p in row.values()] for row in table.rows if len(row) >= _FEWEST]
    labels = [read_role(texts[0]) for texts in rows]
    named = [t for t, role in zip(rows, labels, strict=True) if role is Role.QUESTION]
    if named and {*labels} & {*_ANSWERS, Role.VARIANT}:
        return any(find_share(map(is_sentence, texts[1:])) > 0.6 for texts in named)
    counts = [sum(map(is_question, texts)) for texts in rows]
    across = [n for n, texts in zip(counts, rows, strict=True) if n >= max(2, len(texts) // 2)]
    others = [texts for n, texts in zip(counts, rows, strict=True) if not n]
    # In a plain table of statements, one of them may have questions for its variants.
    has_statements = any(find_share(is_sentence(t[x]) for t in others) > 0.6 for x in (0, 1))
    return (
        sum(across) >= max(_FEWEST, 0.7 * table.count_questions().total())
        and len(across) <= len(others)
        and not has_statements
    )


def _turn(table: PlacedRows) -> PlacedRows:
    columns: dict[int, PlacedRow] = defaultdict(dict)
    for number, row in enumerate(table.rows, 1):
        for x, placed in row.items():
            columns[x][number] = placed
    return table.follow([columns[x] for x in sorted(columns)], "questions across the columns")


def _split_blocks(table: PlacedRows, sheet: Sheet) -> list[list[PlacedRow]]:
    """The rows of each block, moved to the first one's columns. Those before it serve all."""
    starts = _find_question_columns(table)
    if len(starts) < 2 or (not table.steps and any(map(sheet.hides, starts))):
        return []
    top = next(n for n, row in enumerate(table.rows) if _has_sentence(row, starts))
    body = PlacedRows(table.rows[top:])
    if starts == [*range(starts[0], starts[-1] + 1)]:
        spans = _pair_with_answers(table.rows[:top], starts)
    else:
        spans = _find_spans(body, starts)
    if not spans or len({_describe_block(body, span, starts) for span in spans}) > 1:
        return []
    if all(_are_twins(body, starts[0], other) for other in starts[1:]):
        return []
    first = spans[0][0]
    blocks = []
    for span in spans:
        own = [{first + n: row[x] for n, x in enumerate(span) if x in row} for row in table.rows]
        shared = [{x: placed for x, placed in row.items() if x < first} for row in table.rows]
        blocks.append([row and left | row for row, left in zip(own, shared, strict=True)])
    return blocks


def _are_twins(body: PlacedRows, first: int, other: int) -> bool:
    """A translation is long where its question is long."""
    pairs = [
        (r[first].cell.text, r[other].cell.text) for r in body.rows if {first, other} <= r.keys()
    ]
    with suppress(StatisticsError):  # too few, or all as long
        likeness = correlation([len(a) for a, _ in pairs], [len(b) for _, b in pairs])
        return likeness > max(0.6, min(0.95, 2.6 / sqrt(len(pairs))))
    return False


def _has_sentence(row: PlacedRow, columns: list[int]) -> bool:
    texts = [row[x].cell.text for x in columns if x in row]
    return any(map(is_question, texts)) or (len(row) > len(texts) and any(map(is_sentence, texts)))


def _find_question_columns(table: PlacedRows) -> list[int]:
    """Those that ask, and those of statements that are headed as questions."""
    asking = {x for x, count in table.count_questions().items() if count > 1}
    headed = {
        x
        for row in table.rows[:4]
        for x, placed in row.items()
        if read_role(placed.cell.text) is Role.QUESTION
    }
    return [
        x
        for x in sorted(asking | headed)
        if find_share(map(is_sentence if x in headed else is_question, table.list_texts(x))) > 0.3
    ]


def _find_spans(body: PlacedRows, starts: list[int]) -> list[list[int]]:
    """A block begins with its question, or with the numbers, names or gap before it."""
    width = min(b - a for a, b in pairwise(starts))

    def is_before(step: int) -> bool:
        first, *others = (body.list_texts(x - step) for x in starts)
        if not first or not any(others):
            return starts[0] > step and not (first or any(others))
        counts = [{*map(remove_digits, texts)} for texts in (first, *others)]
        return all(len(each) == 1 for each in counts) or all(
            find_share(text in first for text in texts) > 0.8 for texts in others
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
    return (*filled, -question * (span[filled[-1]] == question))
