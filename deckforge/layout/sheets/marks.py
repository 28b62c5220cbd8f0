"""What a sheet's front carries besides its pieces: cut marks, a ruler and a caption."""

from collections.abc import Sequence

from deckforge.layout.colors import BLACK, GREY
from deckforge.layout.drawing import Box, Item, Shape, Size, Stroke, placed
from deckforge.layout.lettering import Type
from deckforge.layout.look import Look
from deckforge.layout.shapes import polyline
from deckforge.layout.sheets.grid import CAPTION_STRIP
from deckforge.model.printing import PRINTER_MARGIN
from deckforge.typeset.outlines import Path

RULER = 50
_MARK = 5
_CROSS = 1.1
_CROSS_COLOR = "#8c8c8c"  # shows on white and on a dark spine
_SMALL_PRINT = Type(6, GREY)


def cut_marks(cells: Sequence[Box], block: Box, paper: Size, bleed: float) -> list[Item]:
    """Marks around the block, and a cross at each corner: the first cut takes the outer marks."""
    start, reach = block.inset(-bleed - 0.7), block.inset(-bleed - 0.7 - _MARK)
    limit = Box(0, 0, *paper).inset(PRINTER_MARGIN + 0.1)
    below = _caption_is_below(block, paper)
    left = max(reach.x, limit.x + (0 if below else CAPTION_STRIP))
    bottom = min(reach.bottom, limit.bottom - (CAPTION_STRIP if below else 0))
    top, right = max(reach.y, limit.y), min(reach.right, limit.right)
    corners = sorted({(x, y) for c in cells for x in (c.x, c.right) for y in (c.y, c.bottom)})
    marks: Path = ()
    for x in sorted({x for x, _ in corners}):
        marks += polyline([(x, top), (x, start.y)]) + polyline([(x, start.bottom), (x, bottom)])
    for y in sorted({y for _, y in corners}):
        marks += polyline([(left, y), (start.x, y)]) + polyline([(start.right, y), (right, y)])
    crosses: Path = ()
    for x, y in corners:
        crosses += polyline([(x - _CROSS, y), (x + _CROSS, y)])
        crosses += polyline([(x, y - _CROSS), (x, y + _CROSS)])
    return [Shape(marks, stroke=Stroke(BLACK)), Shape(crosses, stroke=Stroke(_CROSS_COLOR))]


def margin_note(look: Look, caption: str, paper: Size, block: Box | None = None) -> Item:
    """A ruler that shows whether the page was scaled, and the caption.

    It runs along the bottom of the page, or up its left side if `block` leaves more room there.
    """
    below = block is None or _caption_is_below(block, paper)
    length = (paper.width if below else paper.height) - 2 * PRINTER_MARGIN - 10
    ruler = polyline([(0, 1), (RULER, 1)])
    for millimetre in range(0, RULER + 1, 10):
        ruler += polyline([(millimetre, 1), (millimetre, -1 if millimetre % RULER == 0 else 0)])
    hint = look.words("cards")("ruler")
    room = length - RULER - look.lettering.width(hint, _SMALL_PRINT) - 8
    items: list[Item] = [
        Shape(ruler, stroke=Stroke(BLACK)),
        look.lettering.label(hint, RULER + 2, 0, _SMALL_PRINT),
    ]
    if look.lettering.width(caption, _SMALL_PRINT) <= room:
        items.append(look.lettering.label(caption, length, 0, _SMALL_PRINT._replace(align="right")))
    inset = PRINTER_MARGIN + CAPTION_STRIP / 2 - 0.4
    if below:
        return placed(items, PRINTER_MARGIN + 5, paper.height - inset)
    return placed(items, inset, PRINTER_MARGIN + 5, turn=90)


def fold_line(look: Look, paper: Size) -> list[Item]:
    x, top = paper.width / 2, PRINTER_MARGIN + 0.2
    line = polyline([(x, top), (x, paper.height - top - CAPTION_STRIP)])
    hint = look.lettering.label(look.words("cards")("fold"), x + 2, top + 1.5, _SMALL_PRINT)
    return [Shape(line, stroke=Stroke(BLACK, dash=(2, 1.2))), hint]


def _caption_is_below(block: Box, paper: Size) -> bool:
    return paper.height - block.bottom >= block.x
