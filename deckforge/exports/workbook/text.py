"""Text as a cell must hold it in order to come back unchanged."""

import re
from collections.abc import Sequence

from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from deckforge.exports.runs import runs
from deckforge.model.text import Span

FONT, FONT_SIZE = "Calibri", 11
CELL_LIMIT = 32_767  # Excel's; it calls a file with a longer cell damaged

# What XML cannot carry or would change, and an underscore that would start such an escape.
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def escaped(text: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def emphasised(text: str, emphasis: Sequence[Span]) -> CellRichText:
    blocks = []
    for run in runs(text[:CELL_LIMIT], emphasis):
        font = InlineFont(rFont=FONT, sz=FONT_SIZE, b=run.bold or None, i=run.italic or None)
        blocks.append(TextBlock(font, escaped(run.text)))
    return CellRichText(blocks)
