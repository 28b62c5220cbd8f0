"""Keeps what is attached to cells in step with them.

Comments, links and pictures follow a cell that moves. Tables, filters and rules that end at the
last question grow with the questions. Drop-downs follow a category that is renamed.
"""

import html
import re
from collections.abc import Iterator, Mapping, Sequence

from deckforge.model.place import Place, parse_column
from deckforge.workbook.editing.markup import Node, Splice
from deckforge.workbook.excel import LONGEST_LIST, is_listable
from deckforge.workbook.grid import Area

Moves = Mapping[tuple[int, int], tuple[int, int]]  # a row and a column, from and to
PictureMoves = Mapping[tuple[int, int], tuple[int, int] | None]  # None deletes one

_AREA = re.compile(r"([A-Z]{1,3})([0-9]{1,7})(?::([A-Z]{1,3})([0-9]{1,7}))?")


def parse_area(reference: str) -> Area | None:
    if not (found := _AREA.fullmatch(reference)):
        return None
    left, top, right, bottom = found.groups()
    return Area(int(top), parse_column(left), int(bottom or top), parse_column(right or left))


def move_links(sections: Mapping[str, Node], moves: Moves) -> Iterator[Splice]:
    if "hyperlinks" in sections:
        for link in sections["hyperlinks"].children():
            yield from _move_reference(link, moves)


def move_attachments(root: Node, moves: Moves) -> Iterator[Splice]:
    """`root` is that of a part of comments, or of their boxes."""
    for name in ("comment", "threadedComment"):
        for comment in root.descendants(name):
            yield from _move_reference(comment, moves)
    for box in root.descendants("ClientData"):
        yield from _move_box(box, moves)


def move_pictures(
    drawing: Node, centres: Sequence[tuple[int, int] | None], moves: PictureMoves
) -> Iterator[Splice]:
    """`centres` follows the drawing's anchors: the cell under each that is a picture."""
    for anchor, centre in zip(drawing.children(), centres, strict=True):
        if not centre or centre not in moves:
            continue
        if not (to := moves[centre]):
            yield anchor.start, anchor.end, ""
            continue
        for corner in (*anchor.children("from"), *anchor.children("to")):
            values = {node.name: node for node in corner.children()}
            row, column = int(values["row"].inner), int(values["col"].inner)
            if row + 1 < centre[0]:  # it would meet another height in the row above its new one
                row = centre[0] - 1
                yield values["rowOff"].replace_with("0")
            yield values["row"].replace_with(str(row + to[0] - centre[0]))
            yield values["col"].replace_with(str(max(column + to[1] - centre[1], 0)))


def _move_reference(node: Node, moves: Moves) -> Iterator[Splice]:
    area = parse_area(node.attributes.get("ref", ""))
    if area and area[:2] == area[2:] and (to := moves.get(area[:2])):
        yield node.replace_with(ref=Place(None, *to).cell)


def _move_box(box: Node, moves: Moves) -> Iterator[Splice]:
    """Its row and column count from 0."""
    row, column = box.child("Row"), box.child("Column")
    if row and column and (to := moves.get((int(row.inner) + 1, int(column.inner) + 1))):
        down, right = to[0] - 1 - int(row.inner), to[1] - 1 - int(column.inner)
        yield from (row.replace_with(str(to[0] - 1)), column.replace_with(str(to[1] - 1)))
        if anchor := box.child("Anchor"):  # column, offset, row, offset; for two corners
            values = zip(anchor.inner.split(","), (right, 0, down, 0) * 2, strict=False)
            yield anchor.replace_with(", ".join(str(max(int(n) + step, 0)) for n, step in values))


def rename_choices(sections: Mapping[str, Node], names: Mapping[str, str]) -> Iterator[Splice]:
    """In lists that are typed out. A name that such a list cannot hold is left out of it."""
    rules = sections.get("dataValidations")
    for formula in rules.descendants("formula1") if rules and names else ():
        listed = re.fullmatch('"([^"]*)"', html.unescape(formula.inner))
        choices = [choice.strip() for choice in listed[1].split(",")] if listed else []
        if names.keys().isdisjoint(choices):
            continue
        text = ",".join(names.get(choice, choice) for choice in choices)
        if len(text) > LONGEST_LIST or not all(map(is_listable, names.values())):
            text = ",".join(choice for choice in choices if choice not in names)
        yield formula.replace_with(html.escape(f'"{text}"', quote=False))


def extend_ranges(root: Node, grown: tuple[int, int] | None) -> Iterator[Splice]:
    """`root` is a sheet's or a table's. `grown` is the last row of questions, before and after."""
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
                    yield from (n.replace_with(extend(n.inner)) for n in rule.children("sqref"))
    for node in nodes:
        opening = re.sub(r"""\s(?:sq)?ref=["'][^"']*""", lambda ref: extend(ref[0]), node.opening)
        yield node.start, node.inner_start, opening
