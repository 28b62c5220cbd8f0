"""`**Two asterisks**` stand for bold where a file cannot hold it."""

import re

from deckforge.model.text import Span
from deckforge.reading.grid import Cell

# Not inside a word or a formula: 2**3**2 is a number.
_PAIR = re.compile(r"(?<![\w*])\*\*(?!\*)([^\n]{1,2000}?)(?<!\*)\*\*(?![\w*])")


def unstarred(cell: Cell) -> tuple[Cell, Cell]:
    """The cell without the asterisks, twice: with its own bold, and with theirs."""
    pairs = [pair for pair in _PAIR.finditer(cell.text) if pair[1].strip()]
    cuts = [cut for pair in pairs for cut in (pair.start(), pair.end() - 2)]

    def moved(index: int) -> int:
        return index - sum(min(max(index - cut, 0), 2) for cut in cuts)

    text = _PAIR.sub(lambda pair: pair[1] if pair[1].strip() else pair[0], cell.text)
    own = tuple(span._replace(start=moved(span.start), end=moved(span.end)) for span in cell.spans)
    theirs = tuple(Span(moved(pair.start()), moved(pair.end()), bold=True) for pair in pairs)
    return Cell(text, own, cell.oddity).part(0), Cell(text, theirs).part(0)
