"""A column after each variant that says whether it is the correct one."""

from collections.abc import Iterable

from deckforge.catalog.languages import list_truth_pairs
from deckforge.model.text import fold
from deckforge.workbook.formats.number_formats import format_number
from deckforge.workbook.grid import Cell
from deckforge.workbook.headings import Role, read_heading

_CHECKS = frozenset("✓✔☑✅√")
_CROSSES = frozenset("✗✘✕✖❌❎☒×x")
_BLANKS = frozenset(["", "0", "-", "–", "—", "☐", "□", "n", "f"])


def read_signs(cells: Iterable[Cell]) -> list[str]:
    """A stored FALSE is no tick, in whatever language it is shown."""
    texts = (format_number(cell.number) if cell.number else cell.text for cell in cells)
    return [text.lower().removesuffix("\ufe0f") for text in texts]


def find_ticked(rows: list[list[str]]) -> list[tuple[int, ...]]:
    """The ticked variants of each row. A cross is a tick only on a sheet that has no ✓."""
    signs = {sign for row in rows for sign in row}
    denials = {fold(no) for kind in ("true_false", "yes_no") for _yes, no in list_truth_pairs(kind)}
    ticks = {
        s
        for s in signs - _BLANKS
        if fold(s) not in denials and read_heading(s).role is not Role.WRONG
    }
    ticks -= _CROSSES if signs & _CHECKS else set()
    return [tuple(index for index, sign in enumerate(row) if sign in ticks) for row in rows]
