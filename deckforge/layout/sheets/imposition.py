"""Double-sided pieces as documents: for a duplex printer, for turning by hand, or to fold."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from deckforge.layout.document import Document
from deckforge.layout.drawing import Drawing, Item, Side, Size, placed
from deckforge.layout.look import Look
from deckforge.layout.sheets.grid import Cutting, Grid, Slot, behind, fullest_grid
from deckforge.layout.sheets.marks import cut_marks, fold_line, margin_note
from deckforge.model.printing import PAPER_SIZES, PrintOptions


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
                Document(f"{self.name}-fronts", sheets, self._front, first),
                Document(f"{self.name}-backs", sheets, lambda n: self._back(order[n]), second),
            ]
        advice = f"Both sides, flip on the {options.flip} edge, on card stock."
        return [Document(self.name, 2 * sheets, self._either_side, advice, options.flip)]

    @cached_property
    def _paper(self) -> Size:
        return Size(*PAPER_SIZES[self.options.paper])

    @cached_property
    def _grid(self) -> Grid:
        return fullest_grid(self.cutting, self._paper, folded=self.options.duplex == "fold")

    @cached_property
    def _sheet_count(self) -> int:
        return -(-self.count // len(self._grid.cells))

    def _either_side(self, page: int) -> Drawing:
        return self._back(page // 2) if page % 2 else self._front(page // 2)

    def _front(self, sheet: int) -> Drawing:
        slots, grid = self._slots(sheet), self._grid
        items = [self._piece(index, "front", slot) for index, slot in slots]
        if self.straight_cuts:
            items += cut_marks(grid.cells[: len(slots)], grid.box, self._paper, self.cutting.bleed)
        caption = self.look.words("cards")(
            "sheet", title=self.look.setup.title, number=sheet + 1, total=self._sheet_count
        )
        return Drawing(
            self._paper, [*items, margin_note(self.look, caption, self._paper, grid.box)]
        )

    def _back(self, sheet: int) -> Drawing:
        right, up = self.options.back_offset
        items = []
        for index, front in self._slots(sheet):
            x, y, turn = behind(front, self._paper, self.options.flip)
            items.append(self._piece(index, "back", Slot(x + right, y - up, turn)))
        return Drawing(self._paper, items)

    def _folded(self, sheet: int) -> Drawing:
        backs = [
            self._piece(index, "back", behind(front, self._paper, "long"))
            for index, front in self._slots(sheet)
        ]
        fold = fold_line(self.look, self._paper)
        return Drawing(self._paper, [*self._front(sheet).items, *backs, *fold])

    def _slots(self, sheet: int) -> list[tuple[int, Slot]]:
        cells = self._grid.cells
        return [
            (index, Slot(*cell.centre, self._grid.turn))
            for index, cell in zip(range(sheet * len(cells), self.count), cells, strict=False)
        ]

    def _piece(self, index: int, side: Side, slot: Slot) -> Item:
        width, height = self.cutting.size
        centred = placed(self.draw(index, side), -width / 2, -height / 2)
        return placed([centred], slot.x, slot.y, turn=slot.turn, name=f"{side} {index}")
