"""Corrects what the headings suggest by what the rows under them hold."""

from dataclasses import replace

from deckforge.reading.grid import Row, Sheet
from deckforge.reading.headings import MARKERS, Role
from deckforge.reading.layouts.asterisks import unstarred
from deckforge.reading.layouts.columns import Block
from deckforge.reading.layouts.header import Header
from deckforge.reading.layouts.labels import unpacked

_SAMPLED_ROWS = 20


def as_used(block: Block, sheet: Sheet, header: Header, numbers: list[int]) -> Block:
    rows = [sheet.rows[number] for number in numbers]

    def is_used(column: int) -> bool:
        return any(column in row for row in rows)

    block = _spread(block, sheet.rows.get(header.row, {}), rows[:_SAMPLED_ROWS])
    variants = {index: column for index, column in block.variants.items() if is_used(column)}
    return replace(
        block,
        variants=variants if len(variants) > 1 else block.variants,
        wrong=list(filter(is_used, block.wrong)) or block.wrong,
        others={
            role: column
            for role, column in block.others.items()
            if is_used(column) or (role is Role.CORRECT and block.wrong)
        },
    )


def _spread(block: Block, headings: Row, rows: list[Row]) -> Block:
    """One heading, such as `Answers`, may stand over several columns."""

    def under(first: int) -> list[int]:
        columns = [first]
        while len(columns) < len(MARKERS) and (column := columns[-1] + 1) not in headings:
            if sum(column in row for row in rows) * 2 <= len(rows):
                break
            columns.append(column)
        return columns

    def splits(column: int) -> int:
        return sum(len(unpacked(unstarred(row[column])[0])) > 1 for row in rows if column in row)

    if len(block.wrong) == 1:
        return replace(block, wrong=under(block.wrong[0]))
    if not block.packed or splits(block.packed) * 2 > len(rows):
        return block
    if len(columns := under(block.packed)) > 1:
        return replace(block, packed=None, variants=dict(enumerate(columns)))
    # The headings were `Answer` and `Options`, in this order; or the question holds the variants.
    other = block.others.get(Role.CORRECT, block.question)
    if splits(other) > splits(block.packed) or (
        block.question == other and not splits(block.packed)
    ):
        packed = other if other != block.question else None
        return replace(block, packed=packed, others=block.others | {Role.CORRECT: block.packed})
    return block
