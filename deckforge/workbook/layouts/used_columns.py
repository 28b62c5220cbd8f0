"""Corrects what the headings suggest by what the rows under them hold."""

import re
from dataclasses import replace

from deckforge.model.text import USUAL_VARIANTS
from deckforge.workbook.grid import EMPTY, Row, Sheet
from deckforge.workbook.headings import MARKERS, VAGUE, heading_of
from deckforge.workbook.layouts.columns import Block
from deckforge.workbook.layouts.header import Header
from deckforge.workbook.layouts.labels import (
    LOOSE_SEPARATORS,
    label_of,
    remove_asterisks,
    split_variants,
)

_SAMPLED_ROWS = 20
_NUMBERING = re.compile(r"|(?:[^\W\d]*\W{0,2})\d[\d\W]*")  # nothing, 12, Q12 or Question 12


def adjust_to_rows(block: Block, sheet: Sheet, header: Header, numbers: list[int]) -> Block:
    rows = [sheet.rows[number] for number in numbers]
    sample = rows[:_SAMPLED_ROWS]

    def is_used(column: int) -> bool:
        return any(column in row for row in rows)

    def asking(column: int) -> tuple[bool, bool, int, int]:
        """`Question` beats `Clue`, unless it only numbers the questions."""
        texts = [row.get(column, EMPTY).text for row in sample]
        is_worded = any(not _NUMBERING.fullmatch(text) for text in texts)
        heading = heading_of(sheet.rows.get(header.row, {}).get(column, EMPTY).text)
        marks = sum("?" in text for text in texts)
        return is_worded, heading.rank != VAGUE, marks, sum(map(len, texts))

    if len(header.blocks) == 1:
        block = replace(block, question=max([block.question, *block.rivals], key=asking))
    block = _spread(block, sheet, header.row, sample)
    variants = {index: column for index, column in block.variants.items() if is_used(column)}
    block = replace(
        block,
        variants=variants if len(variants) > 1 else block.variants,
        wrong=list(filter(is_used, block.wrong)) or block.wrong,
        others={role: column for role, column in block.others.items() if is_used(column)},
    )
    return _without_hidden_spares(block, sheet, rows)


def _without_hidden_spares(block: Block, sheet: Sheet, rows: list[Row]) -> Block:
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
        return replace(block, wrong=_under(block.wrong[0], sheet, header_row, rows))
    if not block.packed:
        return block
    if len(columns := _under(block.packed, sheet, header_row, rows)) > 1:
        return replace(block, packed=None, variants=dict(enumerate(columns)))
    own = _splits(block.packed, rows, *LOOSE_SEPARATORS)
    # The headings were `Answer` and `Options`, in this order.
    if block.keys and _splits(block.keys[0], rows, *LOOSE_SEPARATORS) > own:
        return replace(block, packed=block.keys[0], keys=[block.packed])
    # `Answer` is the key or an open question's answer, and any variants are in the question.
    if not block.keys and own * 2 <= len(rows) and not _has_marked_variants(block.packed, rows):
        return replace(block, packed=None, keys=[block.packed])
    return block


def _under(first: int, sheet: Sheet, header_row: int, rows: list[Row]) -> list[int]:
    """One heading, such as `Answers`, may stand over several columns."""
    if _splits(first, rows) * 2 > len(rows):
        return [first]
    merged = [area.right for area in sheet.merged if area[:2] == (header_row, first)]
    columns, last = [first], min([*merged, first + len(MARKERS) - 1])
    while (column := columns[-1] + 1) <= last and column not in sheet.rows.get(header_row, ()):
        if sum(column in row for row in rows) * 2 <= len(rows):
            break
        columns.append(column)
    return columns


def _splits(column: int, rows: list[Row], *separators: str) -> int:
    cells = [remove_asterisks(row[column])[0] for row in rows if column in row]
    return sum(len(split_variants(cell, *separators)) > 1 for cell in cells)


def _has_marked_variants(column: int, rows: list[Row]) -> bool:
    """An open question's answer may hold a semicolon too, but no part of it is marked."""
    for cell in (row[column] for row in rows if column in row):
        own, starred = remove_asterisks(cell)
        parts = split_variants(own)
        is_marked = starred.is_bold() or len({part.is_bold() for part in parts}) > 1
        if len(parts) > 1 and (is_marked or label_of(own.text)):
            return True
    return False
