"""A column of ticks for each variant, with no heading to say so: before it, after it or apart."""

from itertools import pairwise

from deckforge.workbook.grid import EMPTY
from deckforge.workbook.headings import MARKERS
from deckforge.workbook.layouts.column_kinds import Kind
from deckforge.workbook.layouts.heaps.table_sample import TableSample, find_longest_run
from deckforge.workbook.layouts.tick_columns import find_ticked, read_signs

Ticks = dict[int, int]  # by the variant's column


def find_ticked_variants(table: TableSample) -> Ticks:
    ticks = [x for x in table.others if x > table.question and _holds_ticks(table, x)]
    known = [*table.block.variants.values()] if table.block else []
    free = [column for column in known if column in table.texts and column not in ticks]
    free = free or [column for column in table.find_free() if column not in ticks]
    readings = [{x: x + step for x in free if x + step in ticks} for step in (1, -1)]
    run, block = table.find_run(free), find_longest_run(ticks, [])
    readings += [dict(zip(run, block, strict=True))] if len(run) == len(block) else []
    scores = [_score(table, reading) for reading in readings]
    # Between the variants, ticks may belong to either neighbour.
    is_clear = max(scores)[0] * 2 > len(table.rows) and scores.count(max(scores)) == 1
    return readings[scores.index(max(scores))] if is_clear else {}


def _holds_ticks(table: TableSample, column: int) -> bool:
    values = {text.lower() for text in table.texts[column]}
    is_signed = len(values) < 3 and all(len(text) < 3 or text == "100" for text in values)
    is_lettered = len(values - {"x", "y", "n", "t", "f"}) > 1 and "0" not in values
    return table.kinds[column] is Kind.TRUTHS or (is_signed and not is_lettered)


def _score(table: TableSample, ticks: Ticks) -> tuple[int, ...]:
    """First the rows that have a tick, if most have just one."""
    if not 1 < len(ticks) <= len(MARKERS):
        return (0,)
    signs = [read_signs(row.get(x, EMPTY) for x in ticks.values()) for row in table.rows]
    counts = [len(chosen) for chosen in find_ticked(signs)]
    return (
        sum(map(bool, counts)) if counts.count(1) * 2 > len(counts) else 0,
        len(ticks),
        all(table.are_alike(a, b) for a, b in pairwise(ticks)),  # and none is a remark
        table.question + 1 in ticks,
    )
