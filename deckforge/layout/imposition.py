"""Imposition: places double-sided pieces on sheets of paper, with cut marks and a ruler.

The sheets suit a duplex printer, a stack that is turned by hand, or folding.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from deckforge.layout.colors import BLACK, GREY
from deckforge.layout.document import Document
from deckforge.layout.drawing import (
    Box,
    Drawing,
    Item,
    Shape,
    Side,
    Size,
    Stroke,
    Symbol,
    place_items,
)
from deckforge.layout.lettering import Type
from deckforge.layout.look import Look
from deckforge.layout.shapes import polyline
from deckforge.model.errors import BadChoiceError
from deckforge.model.printing import PAPER_SIZES, PRINTER_MARGIN, Flip, PrintOptions
from deckforge.typeset.outlines import Path

_SHORTEST_MARK = 2  # mm kept free on every side for the cut marks
CAPTION_STRIP = 4  # and on one side for the ruler

RULER = 50
BOTH_SIDES: tuple[Side, Side] = ("front", "back")
_MARK = 5
_CROSS = 1.1
_CROSS_COLOR = "#8c8c8c"  # shows on white and on a dark spine
_SMALL_PRINT = Type(6, GREY)


class Cutting(NamedTuple):
    """A piece's size, and the gaps that its bleed needs beside it and below it."""

    size: Size
    bleed: float = 0
    gap: Size = Size(0, 0)


class Slot(NamedTuple):
    """A piece's centre on the page, and its clockwise turn in degrees."""

    x: float
    y: float
    turn: int


@dataclass(frozen=True)
class Grid:
    """`cell` and `gap` are as they lie on the page, so already turned."""

    centre: tuple[float, float]
    cell: Size
    gap: Size
    columns: int
    rows: int
    turn: int

    @property
    def box(self) -> Box:
        width = self.columns * (self.cell.width + self.gap.width) - self.gap.width
        height = self.rows * (self.cell.height + self.gap.height) - self.gap.height
        return Box(self.centre[0] - width / 2, self.centre[1] - height / 2, width, height)

    @cached_property
    def cells(self) -> list[Box]:
        across, down = self.cell.width + self.gap.width, self.cell.height + self.gap.height
        left, top, *_ = self.box
        return [
            Box(left + column * across, top + row * down, *self.cell)
            for row in range(self.rows)
            for column in range(self.columns)
        ]


def choose_grid(cutting: Cutting, paper: Size, *, folded: bool) -> Grid:
    """Pieces stand upright unless turning them fits more. Folded, fronts take the left half."""
    area = Box(0, 0, *paper).inset(PRINTER_MARGIN + _SHORTEST_MARK + cutting.bleed)
    if folded:
        area = area._replace(width=paper.width / 2 - area.x - cutting.bleed - 1)
    strip = 2 * CAPTION_STRIP
    grids = []
    for turn, order in ((0, 1), (90, -1)):
        cell, gap = Size(*cutting.size[::order]), Size(*cutting.gap[::order])
        for width, height in ((area.width, area.height - strip), (area.width - strip, area.height)):
            columns = int((width + gap.width) // (cell.width + gap.width))
            rows = int((height + gap.height) // (cell.height + gap.height))
            grids.append(Grid(area.centre, cell, gap, columns, rows, turn))
    grid = max(grids, key=lambda grid: grid.columns * grid.rows)
    if not grid.cells:
        raise BadChoiceError(
            f"A piece of {cutting.size.width:g} × {cutting.size.height:g} mm does not fit on this "
            "paper. Choose --paper a3, or a smaller --card-size."
        )
    return grid


def locate_back(front: Slot, paper: Size, flip: Flip) -> Slot:
    """The back's slot on a portrait sheet, such that the cut piece turns like a page."""
    if flip == "long":
        return Slot(paper.width - front.x, front.y, -front.turn % 360)
    return Slot(front.x, paper.height - front.y, (180 - front.turn) % 360)


@dataclass(frozen=True)
class Imposition:
    """`draw(index, side)` gives a piece's items, with the origin at its top left corner."""

    name: str
    count: int
    draw: Callable[[int, Side], list[Item]]
    cutting: Cutting
    look: Look
    options: PrintOptions
    straight_cuts: bool = True  # round pieces draw their own cut line

    def documents(self) -> list[Document]:
        sheets, options = self._sheet_count, self.options
        if options.duplex == "fold":
            advice = "One side. Fold each sheet on the dashed line, glue, then cut."
            return [Document(self.name, sheets, self._folded, advice)]
        if options.duplex == "manual":
            order = range(sheets)[:: -1 if options.reverse_backs else 1]
            first = "One side, on card stock. Print this first."
            second = f"Turn the printed stack over its {options.flip} edge and feed it again."
            return [
                Document(f"{self.name}-fronts", sheets, self._front, first, sides=["front"]),
                Document(
                    f"{self.name}-backs",
                    sheets,
                    lambda n: self._back(order[n]),
                    second,
                    sides=["back"],
                ),
            ]
        advice = f"Both sides, flip on the {options.flip} edge, on card stock."
        return [
            Document(
                self.name, 2 * sheets, self._either_side, advice, options.flip, sides=BOTH_SIDES
            )
        ]

    @cached_property
    def _paper(self) -> Size:
        return Size(*PAPER_SIZES[self.options.paper])

    @cached_property
    def _grid(self) -> Grid:
        return choose_grid(self.cutting, self._paper, folded=self.options.duplex == "fold")

    @cached_property
    def _sheet_count(self) -> int:
        return -(-self.count // len(self._grid.cells))

    @cached_property
    def _full_sheets_marks(self) -> list[Item]:
        return [Symbol(self._draw_marks(len(self._grid.cells)))]

    def _draw_marks(self, pieces: int) -> list[Item]:
        grid = self._grid
        return draw_cut_marks(grid.cells[:pieces], grid.box, self._paper, self.cutting.bleed)

    def _either_side(self, page: int) -> Drawing:
        return self._back(page // 2) if page % 2 else self._front(page // 2)

    def _front(self, sheet: int) -> Drawing:
        slots, grid = self._slots(sheet), self._grid
        items = [self._piece(index, "front", slot) for index, slot in slots]
        if self.straight_cuts:
            is_full = len(slots) == len(grid.cells)
            items += self._full_sheets_marks if is_full else self._draw_marks(len(slots))
        caption = self.look.words("cards")(
            "sheet", title=self.look.setup.title, number=sheet + 1, total=self._sheet_count
        )
        return Drawing(
            self._paper, [*items, draw_margin_note(self.look, caption, self._paper, grid.box)]
        )

    def _back(self, sheet: int) -> Drawing:
        right, up = self.options.back_offset
        items = []
        for index, front in self._slots(sheet):
            x, y, turn = locate_back(front, self._paper, self.options.flip)
            items.append(self._piece(index, "back", Slot(x + right, y - up, turn)))
        return Drawing(self._paper, items)

    def _folded(self, sheet: int) -> Drawing:
        backs = [
            self._piece(index, "back", locate_back(front, self._paper, "long"))
            for index, front in self._slots(sheet)
        ]
        fold = draw_fold_line(self.look, self._paper)
        return Drawing(self._paper, [*self._front(sheet).items, *backs, *fold])

    def _slots(self, sheet: int) -> list[tuple[int, Slot]]:
        cells = self._grid.cells
        return [
            (index, Slot(*cell.centre, self._grid.turn))
            for index, cell in zip(range(sheet * len(cells), self.count), cells, strict=False)
        ]

    def _piece(self, index: int, side: Side, slot: Slot) -> Item:
        width, height = self.cutting.size
        centred = place_items(self.draw(index, side), -width / 2, -height / 2)
        return place_items([centred], slot.x, slot.y, turn=slot.turn, name=f"{side} {index}")


def draw_cut_marks(cells: Sequence[Box], block: Box, paper: Size, bleed: float) -> list[Item]:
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


def draw_margin_note(look: Look, caption: str, paper: Size, block: Box | None = None) -> Item:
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
        return place_items(items, PRINTER_MARGIN + 5, paper.height - inset)
    return place_items(items, inset, PRINTER_MARGIN + 5, turn=90)


def draw_fold_line(look: Look, paper: Size) -> list[Item]:
    x, top = paper.width / 2, PRINTER_MARGIN + 0.2
    line = polyline([(x, top), (x, paper.height - top - CAPTION_STRIP)])
    hint = look.lettering.label(look.words("cards")("fold"), x + 2, top + 1.5, _SMALL_PRINT)
    return [Shape(line, stroke=Stroke(BLACK, dash=(2, 1.2))), hint]


def _caption_is_below(block: Box, paper: Size) -> bool:
    return paper.height - block.bottom >= block.x
