"""Pages to read, such as the rules: text flows down columns, below a banner with the title."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from deckforge.games.spec import RIGHT_ICON, WRONG_ICON
from deckforge.layout.colors import GREY
from deckforge.layout.drawing import POINT, Box, Drawing, Group, Item, Shape, Size, place_items
from deckforge.layout.emblems import draw_cover, draw_icon
from deckforge.layout.lettering import SMALLEST_TYPE, Align, Block, Type, fit_caption
from deckforge.layout.look import Look
from deckforge.layout.shapes import rectangle
from deckforge.model.text import Span
from deckforge.typeset.fonts import Weight


class Row(NamedTuple):
    """The least that cannot be split, with its top left corner as the origin."""

    height: float
    items: Sequence[Item] = ()


Passage = list[Row]  # rows that stay together, unless they are too many for any column


def split_rows(*blocks: Block, beside: Sequence[Item] = ()) -> Passage:
    """Paragraphs that stand side by side at y = 0, line by line. `beside` joins the first row."""
    pitches = [block.height / len(block.lines) for block in blocks]
    rows: list[list[Item]] = [[] for _ in range(max(len(block.lines) for block in blocks))]
    rows[0] += beside
    for block, pitch in zip(blocks, pitches, strict=True):
        for index, line in enumerate(block.lines):
            rows[index].append(line._replace(y=line.y - index * pitch) if index else line)
    return [Row(max(pitches), items) for items in rows]


def measure_rows(rows: Iterable[Row]) -> float:
    return sum(row.height for row in rows)


def stack_rows(rows: Iterable[Row], x: float = 0, y: float = 0) -> list[Item]:
    items: list[Item] = []
    for row in rows:
        if row.items:
            items.append(place_items(row.items, x, y))
        y += row.height
    return items


def divide_columns(area: Box, count: int, gutter: float) -> list[Box]:
    width = (area.width + gutter) / count - gutter
    return [area._replace(x=area.x + n * (width + gutter), width=width) for n in range(count)]


def flow_passages(
    passages: Iterable[Passage], first: Sequence[Box], later: Sequence[Box], gap: float
) -> list[list[Item]]:
    """Each page's items, given the columns of the first page and those of the later ones."""
    pages: list[list[Item]] = [[]]
    column, *waiting = first
    y = column.y
    for passage in passages:
        whole = measure_rows(passage) <= later[0].height
        for rows in [passage] if whole else [[row] for row in passage]:
            height = measure_rows(rows)
            while y + height > column.bottom and (y > column.y or column not in later):
                if not waiting:
                    pages.append([])
                column, *waiting = waiting or later
                y = column.y
            pages[-1] += stack_rows(rows, column.x, y)
            y += height
        y += gap
    return pages


_MARGIN = 10
_GUTTER = 6
_STRIPE = 1.6
_FOOT = 4


@dataclass(frozen=True)
class Leaflet:
    """A banner on the first page, columns of text, and a line at the foot of each page."""

    look: Look
    paper: Size
    subtitle: str
    columns: int
    banner_height: float = 20
    shows_cover: bool = False
    right_to_left: bool = False  # the order of its columns

    @cached_property
    def column(self) -> Box:
        return divide_columns(self._area, self.columns, _GUTTER)[0]

    def pages(self, passages: Iterable[Passage], gap: float) -> list[Drawing]:
        area, drop = self._area, self.banner_height + 5
        below_banner = area._replace(y=area.y + drop, height=area.height - drop)
        first, later = (divide_columns(box, self.columns, _GUTTER) for box in (below_banner, area))
        if self.right_to_left:
            first, later = first[::-1], later[::-1]
        pages = flow_passages([*self._set_long_title(), *passages], first, later, gap)
        pages[0][:0] = self._draw_banner()
        return [
            Drawing(self.paper, [*items, *self._draw_foot(number, len(pages))])
            for number, items in enumerate(pages, 1)
        ]

    @cached_property
    def _area(self) -> Box:
        area = Box(0, 0, *self.paper).inset(_MARGIN)
        return area._replace(height=area.height - _FOOT / 2)

    def _draw_banner(self) -> list[Item]:
        look, theme, box = (
            self.look,
            self.look.theme,
            self._area._replace(height=self.banner_height),
        )
        logo, cover, words = self._banner_parts
        kind = Type(min(9.9, 4 + words.height / 4.5), look.palette.text, Weight.MEDIUM)
        subtitle = " · ".join(filter(None, (self.subtitle, look.setup.game.edition)))
        items = [
            Shape(rectangle(box), look.palette.ground),
            *theme.draw_backdrop(box, logo.centre),
            *([draw_cover(self._cover, cover)] if self._cover else []),
            *theme.draw_stripe(Box(box.x, box.bottom - _STRIPE, box.width, _STRIPE)),
        ]
        return [
            Group(items, clip=rectangle(box, 3 * max(0, theme.rounding - 1))),
            *theme.draw_logo(logo),
            *self._title,
            *self._set_beside_logo(subtitle, words.rows(0.64, 0.92), kind),
        ]

    def _set_beside_logo(self, text: str, box: Box, kind: Type) -> list[Item]:
        """It starts at the logo, whichever way it reads."""
        return fit_caption(self.look.lettering, text, box, kind._replace(align=self._align(text)))

    def _align(self, text: str) -> Align:
        typesetter = self.look.typesetter
        return (
            "left" if typesetter.reads_right_to_left(text) == typesetter.right_to_left else "right"
        )

    @property
    def _cover(self) -> str | None:
        return self.look.setup.game.cover if self.shows_cover else None

    @cached_property
    def _banner_parts(self) -> list[Box]:
        """The logo's, the cover's, and the words' between them."""
        area, height = self._area, self.banner_height - _STRIPE
        side = min(height, 0.13 * area.width)
        logo = Box(
            area.x + 0.18 * side, area.y, side * (1.7 if self.look.has_wide_logo else 0.8), height
        )
        width = 1.5 * self.banner_height * bool(self._cover)
        cover = Box(area.right - width, area.y, width, self.banner_height)
        left = logo.right + 0.18 * side
        words = Box(left, area.y, cover.x - 5 - left, height)
        parts = [logo.rows(0.1, 0.9), cover, words]
        if self.look.typesetter.right_to_left:
            return [part._replace(x=self.paper.width - part.right) for part in parts]
        return parts

    @cached_property
    def _title(self) -> list[Item]:
        room, size = self._banner_parts[2].rows(0.1, 0.66), min(31, self.banner_height * 1.1)
        return self.look.theme.draw_title(room, size, self._align(self.look.setup.title))

    def _set_long_title(self) -> list[Passage]:
        """A title that the banner cannot hold opens the text."""
        if self._title:
            return []
        title, kind = self.look.setup.title, Type(8, weight=Weight.BOLD)
        return [split_rows(self.look.lettering.paragraph(title, 0, 0, self.column.width, kind))]

    def _draw_foot(self, number: int, total: int) -> list[Item]:
        if total == 1:
            return []
        area, lettering, kind = self._area, self.look.lettering, Type(SMALLEST_TYPE, GREY)
        room = Box(area.x, area.bottom + 1.5, area.width - 20, _FOOT)
        folio = kind._replace(align="right")
        return [
            *fit_caption(lettering, self.look.setup.title, room, kind),
            lettering.label(f"{number} / {total}", area.right, room.centre[1], folio),
        ]


_STARRED = re.compile(r"\*([^*]+)\*")
_VERDICT_COLORS = {RIGHT_ICON: "#23803f", WRONG_ICON: "#c92a2a"}
_LEADING = 1.25


@dataclass(frozen=True)
class Paragraphs:
    """Sets headings and paragraphs at one type size. In a phrase, *stars* make words bold."""

    look: Look
    width: float
    size: float

    @property
    def em(self) -> float:
        return self.size * POINT

    def heading(self, text: str) -> Passage:
        theme, em = self.look.theme, self.em
        kind = Type(self.size * 1.2 * theme.type_scale, self.look.palette.on_paper, Weight.BLACK)
        block = self.look.lettering.paragraph(theme.spell(text), 0, 0, self.width, kind)
        underline = theme.draw_underline(self.width, em)
        return [Row(0.55 * em), *split_rows(block), Row(0.6 * em, underline)]

    def lead(self, phrase: str) -> Passage:
        kind = Type(self.size * 1.25, self.look.palette.on_paper, leading=_LEADING)
        return [*split_rows(self._set_starred(phrase, 0, kind)), Row(0.4 * self.em)]

    def rule(self, phrase: str, mark: str) -> Passage:
        color, em = _VERDICT_COLORS.get(mark, self.look.palette.on_paper), self.em
        is_turned = self.look.typesetter.reads_right_to_left(phrase)
        x = self.width - 0.6 * em if is_turned else 0.6 * em
        bullet = draw_icon(mark, x, _LEADING * em / 2, 1.05 * em, color)
        block = self._set_starred(phrase, 1.9 * em, Type(self.size, leading=_LEADING))
        return split_rows(block, beside=[bullet])

    def small_print(self, text: str) -> Passage:
        """The text is the user's, so its stars are only stars."""
        kind = Type(max(SMALLEST_TYPE, self.size * 0.8), GREY)
        block = self.look.lettering.paragraph(text, 0, 0, self.width, kind)
        return [Row(0.4 * self.em), *split_rows(block)]

    def _set_starred(self, phrase: str, indent: float, kind: Type) -> Block:
        bold = [
            Span(match.start() - 2 * earlier, match.end() - 2 * earlier - 2, bold=True)
            for earlier, match in enumerate(_STARRED.finditer(phrase))
        ]
        text = _STARRED.sub(r"\1", phrase)
        x = 0 if self.look.typesetter.reads_right_to_left(text) else indent
        return self.look.lettering.paragraph(text, x, 0, self.width - indent, kind, bold)


def draw_category_key(look: Look, width: float, kind: Type, most_columns: int = 2) -> Passage:
    """In as many columns as keep every name on one line; else in two, if they split no word."""
    categories, lettering = look.setup.categories, look.lettering
    em = kind.size * POINT
    indent, padding = 2.3 * em, Row(0.45 * em)
    widest = indent + max(lettering.width(each.name, kind) for each in categories) + em / 2
    words = (word for each in categories for word in each.name.split())
    has_room = all(indent + lettering.width(word, kind) <= width / 2 for word in words)
    columns = min(most_columns, int(width // widest)) or 1 + has_room
    pitch = width / columns
    rows: Passage = []
    for start in range(0, len(categories), columns):
        names = []
        emblems: list[Item] = []
        for column, category in enumerate(categories[start : start + columns]):
            x = column * pitch
            middle = look.mirror(x + 0.9 * em, 0, width)
            emblems.append(
                look.theme.draw_emblem(category, middle, kind.leading * em / 2, 1.8 * em)
            )
            # No wider than the name, which would leave its emblem if it is set from the right.
            measure = min(pitch - indent, lettering.width(category.name, kind) + 0.01)
            left = look.mirror(x + indent, measure, width)
            names.append(lettering.paragraph(category.name, left, 0, measure, kind))
        rows += [padding, *split_rows(*names, beside=emblems), padding]
    return rows
