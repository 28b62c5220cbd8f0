"""Keeps what is attached to cells in step with them.

Comments, links and pictures follow a cell that moves. Tables, filters and rules that end at the
last question grow with the questions.
"""

import re
from collections.abc import Iterator, Mapping

from deckforge.model.place import Place, column_number
from deckforge.workbook.editing.markup import Node, Splice
from deckforge.workbook.grid import Area

Moves = Mapping[tuple[int, int], tuple[int, int]]  # a row and a column, from and to

_AREA = re.compile(r"([A-Z]{1,3})([0-9]{1,7})(?::([A-Z]{1,3})([0-9]{1,7}))?")


def area_of(reference: str) -> Area | None:
    if not (found := _AREA.fullmatch(reference)):
        return None
    left, top, right, bottom = found.groups()
    return Area(int(top), column_number(left), int(bottom or top), column_number(right or left))


def move_links(sections: Mapping[str, Node], moves: Moves) -> Iterator[Splice]:
    if "hyperlinks" in sections:
        for link in sections["hyperlinks"].children():
            yield from _move_reference(link, moves)


def move_attachments(root: Node, moves: Moves) -> Iterator[Splice]:
    """In a part of comments, of their boxes, or of pictures."""
    for name in ("comment", "threadedComment"):
        for comment in root.descendants(name):
            yield from _move_reference(comment, moves)
    for box in root.descendants("ClientData"):
        yield from _move_corners([box], "Row", "Column", moves)
    for anchor in root.children():
        corners = [*anchor.children("from"), *anchor.children("to")]
        if corners and anchor.child("pic"):
            yield from _move_corners(corners, "row", "col", moves)


def _move_reference(node: Node, moves: Moves) -> Iterator[Splice]:
    area = area_of(node.attributes.get("ref", ""))
    if area and area[:2] == area[2:] and (to := moves.get(area[:2])):
        yield node.replaced(ref=Place(None, *to).cell)


def _move_corners(corners: list[Node], row: str, column: str, moves: Moves) -> Iterator[Splice]:
    """They count from 0. A picture belongs to the cell under its middle, or its first corner."""
    axes = [[node for corner in corners for node in corner.children(n)] for n in (row, column)]
    if not all(axes):
        return
    top, left = (sum(int(node.inner) for node in axis) // len(axis) + 1 for axis in axes)
    if to := moves.get((top, left)):
        steps = (to[0] - top, to[1] - left)
        for axis, step in zip(axes, steps, strict=True):
            yield from (node.replaced(str(max(int(node.inner) + step, 0))) for node in axis)
        if box := corners[0].child("Anchor"):  # column, offset, row, offset; for two corners
            values = zip(box.inner.split(","), (steps[1], 0, steps[0], 0) * 2, strict=False)
            yield box.replaced(", ".join(str(max(int(n) + step, 0)) for n, step in values))


def extend_ranges(root: Node, grown: tuple[int, int] | None) -> Iterator[Splice]:
    """In a sheet or a table. `grown` is the last row of questions: as it was, and as it is."""
    if not grown:
        return
    was, now = grown

    def extend(references: str) -> str:
        return re.sub(rf"(:[A-Z]{{1,3}}){was}\b", rf"\g<1>{now}", references)

    sections = [node for node in root.children() if node.name != "sheetData"]
    nodes = [root] if root.name == "table" else []
    for section in sections:
        if section.name in ("autoFilter", "conditionalFormatting"):
            nodes.append(section)
        elif section.name == "dataValidations":
            nodes += section.children()
        elif section.name == "extLst":
            for name in ("conditionalFormatting", "dataValidation"):
                for rule in section.descendants(name):
                    yield from (n.replaced(extend(n.inner)) for n in rule.children("sqref"))
    for node in nodes:
        opening = re.sub(r"""\s(?:sq)?ref=["'][^"']*""", lambda ref: extend(ref[0]), node.opening)
        yield node.start, node.inner_start, opening
