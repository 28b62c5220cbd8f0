"""Among open questions, a few rows may go on with variants, under no heading.

Read as open ones, they would show their first variant as the answer.
"""

from itertools import count, takewhile

from deckforge.workbook.grid import EMPTY, Cell
from deckforge.workbook.headings import MARKERS
from deckforge.workbook.layouts.heaps.table_sample import TableSample, name_variants
from deckforge.workbook.layouts.labels import is_marked
from deckforge.workbook.layouts.text.passages import LETTER


def find_rare_variants(table: TableSample, answer: int) -> dict[str, int]:
    """The columns by their names in --columns, or nothing if no row has variants."""

    def is_spare(column: int) -> bool:
        return column in table.texts and column not in table.headings

    columns = [answer, *takewhile(is_spare, count(answer + 1))][: len(MARKERS)]
    columns[1:] = takewhile(lambda column: not table.is_filled(column), columns[1:])
    runs = ([*takewhile(_has_text, (row.get(x, EMPTY) for x in columns))] for row in table.rows)
    longer = [cells for cells in runs if len(cells) > 1]
    lists = [cells for cells in longer if len(cells) > 2]
    columns = columns[: max(map(len, longer), default=0)]
    whole = [cells for cells in lists if len(cells) == len(columns) > 3]
    firsts = sum(_is_key(first, rest) for first, *rest in whole)
    lasts = sum(_is_key(last, rest) for *rest, last in whole)
    if max(firsts, lasts) * 2 > len(lists):
        key = answer if firsts > lasts else columns[-1]
        return name_variants([column for column in columns if column != key], key)
    has_marks = sum(map(_has_one_mark, longer)) >= max(1, len(lists) / 2, len(longer) / 4)
    is_listed = len(lists) * 2 > len(longer) and sum(map(_are_alike, lists)) * 2 > len(lists)
    return name_variants(columns) if has_marks or is_listed else {}


def _has_text(cell: Cell) -> bool:
    return bool(cell.text)


def _is_key(cell: Cell, variants: list[Cell]) -> bool:
    texts = [variant.text for variant in variants]
    is_letter = LETTER.fullmatch(cell.text) and not all(map(LETTER.fullmatch, texts))
    return bool(is_letter) or cell.text in texts


def _has_one_mark(cells: list[Cell]) -> bool:
    """Bold on the first may only set the answer off from a remark."""
    marked = [n for n, cell in enumerate(cells) if is_marked(cell)]
    return len(marked) == 1 and (marked != [0] or len(cells) > 2)


def _are_alike(cells: list[Cell]) -> bool:
    lengths = [len(cell.text) for cell in cells[:3]]
    return max(lengths) < 3 * min(lengths) + 12 and not any("://" in cell.text for cell in cells)
