"""Reads running text that was copied from a web page's source, with `<br>` and `<p>` in it."""

import html
import re
from dataclasses import replace

from deckforge.workbook.grid import Cell, cut_out
from deckforge.workbook.layouts.text.text_lines import Line

# A tag elsewhere in a line may be what the question is about. Brackets and commas are a script's.
_END = re.compile(r"(?:<br ?/?>|</p>[,\]]?|<p>)$", re.IGNORECASE)
_BREAK = re.compile(rf"^\[?<p>|</p>,? ?<p>|{_END.pattern}", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{2,8};")
_MOST_ENTITIES = 200  # in a line


def remove_html_breaks(lines: list[Line]) -> list[Line]:
    """Only where such tags end most lines."""
    if sum(bool(_END.search(line.text[-6:])) for line in lines) < max(3, 0.6 * len(lines)):
        return lines
    parts: list[Line] = []
    openers: list[Line] = []  # of paragraphs
    opens = after_gap = False
    for line in lines:
        after_gap |= line.after_gap
        start = 0
        for tag in (*_BREAK.finditer(line.text), None):
            cell = line.cell.part(start, tag.start() if tag else None)
            if cell.text:
                parts.append(replace(line, cell=_resolve_entities(cell), after_gap=after_gap))
                openers += parts[-1:] if opens else ()
                opens = after_gap = False
            if tag:
                start, opens = tag.end(), opens or "p" in tag[0].lower()
    # Where each line is a paragraph, paragraphs part nothing.
    for line in openers if len(openers) * 2 <= len(parts) else ():
        line.after_gap = True
    return [line for line in parts if line.text]


def _resolve_entities(cell: Cell) -> Cell:
    """Each sign takes the place of its `&`, so that bold and colour stay where they are."""
    text, cuts = cell.text, []
    for found in [*_ENTITY.finditer(text)][:_MOST_ENTITIES]:
        if len(sign := html.unescape(found[0]).replace("\xa0", " ")) == 1 and sign.isprintable():
            text = text[: found.start()] + sign + text[found.start() + 1 :]
            cuts.append((found.start() + 1, found.end()))
    return cut_out(cell._replace(text=text), cuts).part(0) if cuts else cell
