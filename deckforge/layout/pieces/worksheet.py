"""A page of things to cut out: a heading, a key to the lines, numbered steps, and a ruler."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from deckforge.layout.bounds import bounds
from deckforge.layout.colors import GREY, WHITE
from deckforge.layout.drawing import Box, Drawing, Group, Item, Shape, Size, Stroke, placed
from deckforge.layout.lettering import Type
from deckforge.layout.look import Look
from deckforge.layout.pieces.livery import Livery
from deckforge.layout.pieces.nets import CUT, GLUE_COLOR, Net, fold_on
from deckforge.layout.pieces.text import caption
from deckforge.layout.shapes import circle, polyline, rectangle
from deckforge.layout.sheets.grid import CAPTION_STRIP
from deckforge.layout.sheets.marks import margin_note
from deckforge.model.printing import PRINTER_MARGIN
from deckforge.typeset.fonts import Weight

_INSET = PRINTER_MARGIN + 1
_HEADING_HEIGHT = 7
_BETWEEN_NETS = 9
_ABOVE_PICTURE = 25
_SMALL = Type(7.5)


@dataclass(frozen=True)
class Worksheet:
    look: Look
    paper: Size
    steps: Sequence[str]

    @cached_property
    def area(self) -> Box:
        """What is left for the nets."""
        top = self._steps[1] + 2
        bottom = self.paper.height - _INSET - CAPTION_STRIP
        return Box(_INSET, top, self.paper.width - 2 * _INSET, bottom - top)

    def holds(self, net: Net) -> bool:
        return net.box.width <= self.area.width and net.box.height <= self.area.height

    def page(self, heading: str, nets: Sequence[Net], picture: Sequence[Item] = ()) -> Drawing:
        """The nets stand in a row, above the `picture` of what they become."""
        look, (middle, level) = self.look, self.area.centre
        view = bounds(picture)
        level -= (view.height + _ABOVE_PICTURE) / 2 if picture else 0
        pitch = nets[0].box.width + _BETWEEN_NETS
        cutouts = [
            _centred(
                net.with_lines(), net.box, middle + (index - (len(nets) - 1) / 2) * pitch, level
            )
            for index, net in enumerate(nets)
        ]
        below = level + (nets[0].box.height + view.height) / 2 + _ABOVE_PICTURE
        room = Box(_INSET + 4, _INSET, self.paper.width / 2, _HEADING_HEIGHT - 1)
        kind = Type(14, Livery(look).on_paper, Weight.BLACK)
        notes = [
            *caption(look.lettering, heading, room, kind),
            *self._key(room.centre[1]),
            *self._steps[0],
            _centred(picture, view, middle, below),
            margin_note(look, look.setup.title, self.paper),
        ]
        return Drawing(self.paper, [*cutouts, Group(notes, name="note")])

    def _key(self, y: float) -> list[Item]:
        line = polyline([(0, 0), (7.2, 0)])
        samples = {
            "glue": Shape(rectangle(Box(0, -1.5, 7.2, 3)), GLUE_COLOR, Stroke(GREY)),
            "fold": Shape(line, stroke=fold_on(WHITE)),
            "cut": Shape(line, stroke=CUT),
        }
        items: list[Item] = []
        x = self.paper.width - _INSET
        for key, sample in samples.items():
            word = self.look.words("pieces")(key)
            x -= self.look.lettering.width(word, _SMALL) + 13
            items.append(placed([sample, self.look.lettering.label(word, 8.7, 0, _SMALL)], x, y))
        return items

    @cached_property
    def _steps(self) -> tuple[list[Item], float]:
        """Side by side; and how far down they reach."""
        lettering, color = self.look.lettering, Livery(self.look).on_paper
        top = bottom = float(_INSET + _HEADING_HEIGHT)
        width = (self.paper.width - 2 * _INSET - 4) / len(self.steps)
        items: list[Item] = []
        for index, step in enumerate(self.steps):
            x, y = _INSET + 6 + index * width, top + 2.2
            block = lettering.paragraph(step, x + 3.5, top, width - 9.5, _SMALL)
            number = lettering.label(str(index + 1), x, y, Type(7.5, WHITE, Weight.BOLD, "centre"))
            items += [Shape(circle(x, y, 2), color), number, *block.lines]
            bottom = max(bottom, top + block.height)
        return items, bottom


def _centred(items: Sequence[Item], box: Box, x: float, y: float) -> Item:
    return placed(items, x - box.centre[0], y - box.centre[1])
