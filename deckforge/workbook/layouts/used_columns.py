"""Corrects what the headings suggest by what the rows under them hold."""

import re
from dataclasses import replace
from itertools import takewhile

from deckforge.model.text import USUAL_VARIANTS
from deckforge.workbook.grid import EMPTY, Row, Sheet
from deckforge.workbook.headings import MARKERS, VAGUE, Role, read_heading
from deckforge.workbook.layouts.columns import Block
from deckforge.workbook.layouts.header import Header
from deckforge.workbook.layouts.labels import (
    LOOSE_SEPARATORS,
    read_label,
    remove_asterisks,
    split_variants,
)
from deckforge.workbook.layouts.question_cells import has_question_mark
from deckforge.workbook.layouts.variants import are_comma_lists

_SAMPLED_ROWS = 20
_ASKING = re.compile(r"[?？؟]$|___")
NUMBERING = re.compile(r"|(?:[^\W\d]*\W{0,2})\d[\d\W]*")  # nothing, 12, Q12 or Question 12


def adjust_to_rows(block: Block, sheet: Sheet, header: Header, numbers: list[int]) -> Block:
    rows = [sheet.rows[number] for number in numbers]
    sample = rows[:_SAMPLED_ROWS]

    def is_used(column: int) -> bool:
        return any(column in row for row in rows)

    if block.rivals:
        block = _choose_question(block, sheet, header, sample)
    if block.packed and not any(block.packed in row for row in sample):
        sample = [row for row in rows if block.packed in row][:_SAMPLED_ROWS] or sample
    block = _spread(_choose_listed_variants(block, sample), sheet, header.row, sample)
    variants = {index: column for index, column in block.variants.items() if is_used(column)}
    block = replace(
        block,
        variants=variants if len(variants) > 1 else block.variants,
        wrong=list(filter(is_used, block.wrong)) or block.wrong,
        others={role: column for role, column in block.others.items() if is_used(column)},
    )
    return _drop_hidden_spares(block, sheet, rows)


def _choose_question(block: Block, sheet: Sheet, header: Header, rows: list[Row]) -> Block:
    headings = sheet.rows.get(header.row, {})
    is_alone = len(header.blocks) == 1
    rows = [row for row in rows if any(column in row for column in block.answer_columns)] or rows

    def likelihood(column: int) -> tuple[int, ...]:
        """`Question` beats `Clue`, unless it only numbers the questions. Notes repeat, or lack."""
        texts = [row.get(column, EMPTY).text for row in rows]
        worded = {text for text in texts if not NUMBERING.fullmatch(text)}
        return (
            bool(worded),
            read_heading(headings.get(column, EMPTY).text).rank != VAGUE,
            len(worded) * 2 > len(texts) or all(has_question_mark(text) for text in texts),
            sum(has_question_mark(text) for text in worded),
            sum(map(len, texts)) if is_alone else 0,  # else the nearest to the variants
        )

    candidates = [x for x in (block.question, *block.rivals) if is_alone or x in headings]
    column = max(candidates or [block.question], key=likelihood)
    if Role.QUESTION in block.others or column not in headings:
        return replace(block, question=column)
    return replace(block, question=column, title=(headings[column].text, column))


def _choose_listed_variants(block: Block, rows: list[Row]) -> Block:
    """Of `Options` and `Answer` beside a key, one may hold all the variants: `a) Ann, b) Bo`."""
    if len(block.variants) != 2 or not block.keys:
        return block
    lists = []
    for column in block.variants.values():
        labelled = [row for row in rows if read_label(row.get(column, EMPTY).text)]
        lists += [column] if _count_splits(column, labelled) * 2 > len(rows) else []
    return replace(block, packed=lists[0], variants={}) if len(lists) == 1 else block


def _drop_hidden_spares(block: Block, sheet: Sheet, rows: list[Row]) -> Block:
    """A hidden variant was put aside, if it is never the correct one and enough others are left."""
    hidden = {column for column in block.answer_columns if sheet.hides(column)}
    left = len(block.answer_columns) + bool(block.wrong) - len(hidden)
    if not hidden or left < USUAL_VARIANTS or block.has_ticks:
        return block
    for row in rows:
        keys = [row[column].text.lower() for column in block.keys if column in row]
        for index, column in block.variants.items():
            cell = row.get(column, EMPTY)
            names = (cell.text.lower(), MARKERS[index % len(MARKERS)], str(index + 1))
            is_marked = cell.is_bold() or "**" in cell.text or any(key in names for key in keys)
            if column in hidden and is_marked:
                return block
    return replace(
        block,
        variants={index: x for index, x in block.variants.items() if x not in hidden},
        wrong=[column for column in block.wrong if column not in hidden],
    )


def _spread(block: Block, sheet: Sheet, header_row: int, rows: list[Row]) -> Block:
    if len(block.wrong) == 1:
        return replace(block, wrong=_find_columns_under(block.wrong[0], sheet, header_row, rows))
    if not block.packed:
        return block
    # --columns may have named a column that has no heading.
    under = _find_columns_under(block.packed, sheet, header_row, rows)
    if len(columns := [*takewhile(lambda column: column not in block.keys, under)]) > 1:
        return replace(block, packed=None, variants=dict(enumerate(columns)))
    own = _count_splits(block.packed, rows, *LOOSE_SEPARATORS)
    # The headings were `Answer` and `Options`, in this order.
    if block.keys and (
        _count_splits(block.keys[0], rows, *LOOSE_SEPARATORS) > own
        or _lists_answers(block.keys[0], block.packed, rows)
    ):
        return replace(block, packed=block.keys[0], keys=[block.packed])
    # `Answer` is the key or an open question's answer, and any variants are in the question.
    if not block.keys and own * 2 <= len(rows) and not _has_marked_variants(block.packed, rows):
        return replace(block, packed=None, keys=[block.packed])
    return block


def _find_columns_under(first: int, sheet: Sheet, header_row: int, rows: list[Row]) -> list[int]:
    """One heading, such as `Answers`, may stand over several columns."""
    if _count_splits(first, rows) * 2 > len(rows):
        return [first]
    merged = [area.right for area in sheet.merged if area[:2] == (header_row, first)]
    columns, last = [first], min([*merged, first + len(MARKERS) - 1])
    while (column := columns[-1] + 1) <= last and column not in sheet.rows.get(header_row, ()):
        if sum(column in row for row in rows) * 2 <= len(rows):
            break
        if sum(
            _ASKING.search(row[column].text) is not None for row in rows if column in row
        ) * 2 > len(rows):
            break  # the question again, in another language
        pairs = [(row[first].text, row[column].text) for row in rows if {first, column} <= {*row}]
        numbers, own = (sum(is_number(pair[side]) for pair in pairs) for side in (1, 0))
        if numbers == len(pairs) > 2 * own:
            break  # points, beside answers in words
        columns.append(column)
    return columns


def is_number(text: str) -> bool:
    return text.replace(",", "", 1).replace(".", "", 1).isdecimal()


def _lists_answers(column: int, key: int, rows: list[Row]) -> bool:
    filled = [row for row in rows if column in row and key in row]
    return are_comma_lists([(row[column].text, row[key].text) for row in filled])


def _count_splits(column: int, rows: list[Row], *separators: str) -> int:
    cells = [remove_asterisks(row[column])[0] for row in rows if column in row]
    return sum(len(split_variants(cell, *separators)) > 1 for cell in cells)


def _has_marked_variants(column: int, rows: list[Row]) -> bool:
    """An open question's answer may hold a semicolon too, but no part of it is marked."""
    for cell in (row[column] for row in rows if column in row):
        own, starred = remove_asterisks(cell)
        parts = split_variants(own)
        is_marked = starred.is_bold() or len({part.is_bold() for part in parts}) > 1
        if len(parts) > 1 and (is_marked or read_label(own.text)):
            return True
    return False
