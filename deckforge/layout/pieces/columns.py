"""Flows text of any length down columns and on to further pages."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from deckforge.layout.drawing import Box, Item, placed
from deckforge.layout.lettering import Block


class Row(NamedTuple):
    """The least that cannot be split, with its top left corner as the origin."""

    height: float
    items: Sequence[Item] = ()


Passage = list[Row]  # rows that stay together, unless they are too many for any column


def rows_of(*blocks: Block, beside: Sequence[Item] = ()) -> Passage:
    """Paragraphs that stand side by side at y = 0, line by line. `beside` joins the first row."""
    pitches = [block.height / len(block.lines) for block in blocks]
    rows: list[list[Item]] = [[] for _ in range(max(len(block.lines) for block in blocks))]
    rows[0] += beside
    for block, pitch in zip(blocks, pitches, strict=True):
        for index, line in enumerate(block.lines):
            rows[index].append(line._replace(y=line.y - index * pitch) if index else line)
    return [Row(max(pitches), items) for items in rows]


def height_of(rows: Iterable[Row]) -> float:
    return sum(row.height for row in rows)


def stacked(rows: Iterable[Row], x: float = 0, y: float = 0) -> list[Item]:
    items: list[Item] = []
    for row in rows:
        if row.items:
            items.append(placed(row.items, x, y))
        y += row.height
    return items


def side_by_side(area: Box, count: int, gutter: float) -> list[Box]:
    width = (area.width + gutter) / count - gutter
    return [area._replace(x=area.x + n * (width + gutter), width=width) for n in range(count)]


def flow(
    passages: Iterable[Passage], first: Sequence[Box], later: Sequence[Box], gap: float
) -> list[list[Item]]:
    """Each page's items, given the columns of the first page and those of the later ones."""
    pages: list[list[Item]] = [[]]
    column, *waiting = first
    y = column.y
    for passage in passages:
        whole = height_of(passage) <= later[0].height
        for rows in [passage] if whole else [[row] for row in passage]:
            height = height_of(rows)
            while y + height > column.bottom and (y > column.y or column not in later):
                if not waiting:
                    pages.append([])
                column, *waiting = waiting or later
                y = column.y
            pages[-1] += stacked(rows, column.x, y)
            y += height
        y += gap
    return pages
