"""Where equal pieces go on a sheet, and where their backs go."""

from dataclasses import dataclass
from typing import NamedTuple

from deckforge.layout.drawing import Box, Size
from deckforge.model.errors import BadChoiceError
from deckforge.model.printing import PRINTER_MARGIN, Flip

_SHORTEST_MARK = 2  # mm kept free on every side for the cut marks
CAPTION_STRIP = 4  # and on one side for the ruler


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

    @property
    def cells(self) -> list[Box]:
        across, down = self.cell.width + self.gap.width, self.cell.height + self.gap.height
        left, top, *_ = self.box
        return [
            Box(left + column * across, top + row * down, *self.cell)
            for row in range(self.rows)
            for column in range(self.columns)
        ]


def fullest_grid(cutting: Cutting, paper: Size, *, folded: bool) -> Grid:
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


def behind(front: Slot, paper: Size, flip: Flip) -> Slot:
    """The back's slot on a portrait sheet, such that the cut piece turns like a page."""
    if flip == "long":
        return Slot(paper.width - front.x, front.y, -front.turn % 360)
    return Slot(front.x, paper.height - front.y, (180 - front.turn) % 360)
