"""Pages to read: a banner on the first, columns of text, and a line at the foot of each."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from deckforge.layout.colors import GREY
from deckforge.layout.drawing import Box, Drawing, Item, Shape, Size
from deckforge.layout.lettering import Type
from deckforge.layout.look import Look
from deckforge.layout.pieces.columns import Passage, flow, rows_of, side_by_side
from deckforge.layout.pieces.livery import Livery
from deckforge.layout.pieces.text import SMALLEST_TYPE, caption
from deckforge.layout.shapes import rectangle
from deckforge.typeset.fonts import Weight

_MARGIN = 10
_GUTTER = 6
_STRIPE = 1.6
_FOOT = 4


@dataclass(frozen=True)
class Leaflet:
    look: Look
    paper: Size
    subtitle: str
    columns: int
    banner_height: float = 20

    @cached_property
    def column(self) -> Box:
        return side_by_side(self._area, self.columns, _GUTTER)[0]

    def pages(self, passages: Iterable[Passage], gap: float) -> list[Drawing]:
        area, drop = self._area, self.banner_height + 5
        below_banner = area._replace(y=area.y + drop, height=area.height - drop)
        first, later = (side_by_side(box, self.columns, _GUTTER) for box in (below_banner, area))
        pages = flow([*self._long_title(), *passages], first, later, gap)
        pages[0][:0] = self._banner()
        return [
            Drawing(self.paper, [*items, *self._foot(number, len(pages))])
            for number, items in enumerate(pages, 1)
        ]

    @cached_property
    def _area(self) -> Box:
        area = Box(0, 0, *self.paper).inset(_MARGIN)
        return area._replace(height=area.height - _FOOT / 2)

    def _banner(self) -> list[Item]:
        livery, box = Livery(self.look), self._area._replace(height=self.banner_height)
        height = box.height - _STRIPE
        centre = box.x + height * 0.58, box.y + height / 2
        subtitle = Type(4 + height / 4.5, livery.text, Weight.MEDIUM)
        return [
            Shape(rectangle(box), livery.ground),
            *livery.glow(box, centre),
            *livery.stripe(Box(box.x, box.y + height, box.width, _STRIPE)),
            *livery.medal(*centre, height * 0.8),
            *self._title,
            *caption(self.look.lettering, self.subtitle, self._in_banner(0.64, 0.26), subtitle),
        ]

    def _in_banner(self, top: float, share: float) -> Box:
        area, height = self._area, self.banner_height - _STRIPE
        indent = height * 1.16
        return Box(area.x + indent, area.y + top * height, area.width - indent - 5, share * height)

    @cached_property
    def _title(self) -> list[Item]:
        lettering = self.look.lettering
        kind = Type(self.banner_height * 1.1, Livery(self.look).title, Weight.BLACK)
        title = self.look.capitals(self.look.setup.title)
        return caption(lettering, title, self._in_banner(0.1, 0.56), kind)

    def _long_title(self) -> list[Passage]:
        """A title that the banner cannot hold opens the text."""
        if self._title:
            return []
        title, kind = self.look.setup.title, Type(8, weight=Weight.BOLD)
        return [rows_of(self.look.lettering.paragraph(title, 0, 0, self.column.width, kind))]

    def _foot(self, number: int, total: int) -> list[Item]:
        if total == 1:
            return []
        area, lettering, kind = self._area, self.look.lettering, Type(SMALLEST_TYPE, GREY)
        room = Box(area.x, area.bottom + 1.5, area.width - 20, _FOOT)
        folio = kind._replace(align="right")
        return [
            *caption(lettering, self.look.setup.title, room, kind),
            lettering.label(f"{number} / {total}", area.right, room.centre[1], folio),
        ]
