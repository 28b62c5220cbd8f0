"""Columns that would be taken for what they are not."""

from itertools import islice, permutations
from statistics import mean

from deckforge.workbook.headings import Role
from deckforge.workbook.layouts.column_kinds import split_heading
from deckforge.workbook.layouts.columns import Block
from deckforge.workbook.layouts.heap_words import load_heap_words
from deckforge.workbook.layouts.shapes.placed_rows import (
    PlacedRow,
    PlacedRows,
    find_share,
    is_sentence,
    read_role,
)

_SAMPLED_ROWS, _WIDEST = 20, 30


def drop_fillers(table: PlacedRows) -> PlacedRows | None:
    """`Answer:` in every row, and a formula that joins a row's cells to paste them elsewhere."""
    rows = [*islice((row for row in table.rows if 2 < len(row) < _WIDEST), _SAMPLED_ROWS)]
    found = [_find_copies(row) | _find_labels(row) for row in rows]
    fillers = {x for own in found for x in own if find_share(x in each for each in found) > 0.8}
    if len(rows) < 4 or not fillers:
        return None
    kept = [{x: row[x] for x in row if x not in fillers} for row in table.rows]
    return table.follow(kept, "without columns that only label or join the others")


def _find_labels(row: PlacedRow) -> set[int]:
    labels = (x for x, placed in row.items() if placed.cell.text.endswith((":", "：")))
    return {
        x
        for x in labels
        if read_role(row[x].cell.text) in (Role.CORRECT, Role.ANSWER, Role.EXPLANATION)
    }


def _find_copies(row: PlacedRow) -> set[int]:
    """The cells that hold the whole of a sentence in another, and of a third cell too."""
    texts = {x: placed.cell.text for x, placed in row.items()}
    return {
        x
        for x, part in permutations(texts, 2)
        if texts[part] in texts[x]
        and is_sentence(texts[part])
        and any(texts[n] in texts[x].replace(texts[part], "") for n in texts.keys() - {x, part})
    }


def swap_clues(table: PlacedRows, block: Block) -> PlacedRows | None:
    """On a quiz show's board, the “answer” is read out and the “question” is the reply."""
    asked, answered = block.question, block.packed
    if not answered or block.keys or Role.QUESTION not in block.others:
        return None
    both = [row for row in table.rows if asked in row and answered in row]
    if len(both) < 2 or read_role(both[0][asked].cell.text) is not Role.QUESTION:
        return None
    headings, *rows = both
    words = {word for placed in headings.values() for word in split_heading(placed.cell.text)}
    lengths = [mean(len(row[x].cell.text) for row in rows) for x in (asked, answered)]
    if words.isdisjoint(load_heap_words("quiz_show")) or lengths[1] < 2.5 * lengths[0]:
        return None
    swapped = headings | {asked: headings[answered], answered: headings[asked]}
    step = "the column “answer” holds the clues, as on a quiz show"
    return table.follow([swapped if row is headings else row for row in table.rows], step)
