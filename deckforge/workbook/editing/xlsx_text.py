"""A workbook's fonts, styles and runs of text, as XML. Styles are only ever added."""

import html
import re
from functools import cached_property
from unicodedata import normalize

from deckforge.model.raised_text import shift_text
from deckforge.workbook.editing.content import Content, Look, RefusedEditError
from deckforge.workbook.editing.markup import Node, parse_root, splice, write_element
from deckforge.workbook.excel import escape_text, unescape_text
from deckforge.workbook.grid import is_symbol_font

# The order that Excel writes them in, and asks of a cell's font.
_FONT_ORDER = (
    "b i strike condense extend outline shadow u vertAlign sz color name rFont family charset "
    "scheme"
)
_RAISING = re.compile(r"^[_^][{(](.*)[})]$|^[_^]")  # how the reader writes 16^0.5 and v_{avg}


class Styles:
    def __init__(self, xml: str) -> None:
        self._xml = xml
        root = parse_root(xml)
        self._lists = {name: root.child(name) for name in ("fonts", "cellXfs")}
        self._items = {
            name: [_choose_fallback(item) for item in node.children()] if node else []
            for name, node in self._lists.items()
        }
        self._added: dict[str, list[str]] = {name: [] for name in self._lists}
        self._looks: dict[int, Look] = {}
        self._derived: dict[tuple[int, int, Look | None], int] = {}

    def look(self, style: int) -> Look:
        """Of the cell's own font."""
        if style not in self._looks:
            font = self._get_item("fonts", self._get_id(style, "fontId"))
            self._looks[style] = read_look(font) if font else Look(font=())
        return self._looks[style]

    def is_general(self, style: int) -> bool:
        return self._get_id(style, "numFmtId") in self._general_formats

    def wraps(self, style: int) -> bool:
        alignment = (xf := self._get_item("cellXfs", style)) and xf.child("alignment")
        return bool(alignment and alignment.attributes.get("wrapText") in ("1", "true"))

    def derive(self, style: int, place_style: int, look: Look | None) -> int:
        """`style` with the look's bold and italic, and with the borders of the cell it goes to."""
        if (key := (style, place_style, look)) in self._derived:
            return self._derived[key]
        changes: dict[str, object] = {}
        if (border := self._get_id(place_style, "borderId")) != self._get_id(style, "borderId"):
            changes |= {"borderId": border, "applyBorder": 1}
        if look and look[:2] != (own := self.look(style))[:2]:
            prefix = self._require_list("fonts").prefix
            font = _write_properties(look._replace(font=own.font), prefix, "name")
            changes |= {
                "fontId": self._find_or_add("fonts", write_element(f"{prefix}font", {}, font))
            }
            changes |= {"applyFont": 1}
        if changes:
            xf = self._get_item("cellXfs", style) or parse_root(
                f"<{self._require_list('cellXfs').prefix}xf/>"
            )
            style = self._find_or_add("cellXfs", xf.rewrite(None, **changes))
        self._derived[key] = style
        return style

    def write(self) -> str:
        return splice(
            self._xml,
            [
                node.replace_with(node.inner + "".join(added), count=len(self._items[name]))
                for name, node in self._lists.items()
                if node and (added := self._added[name])
            ],
        )

    @cached_property
    def _general_formats(self) -> set[int]:
        """LibreOffice gives General a number of its own."""
        formats = (node.attributes for node in parse_root(self._xml).descendants("numFmt"))
        return {
            0,
            *(int(f.get("numFmtId", 0)) for f in formats if f.get("formatCode") == "General"),
        }

    def _require_list(self, name: str) -> Node:
        if not (node := self._lists[name]) or not self._items[name]:
            raise RefusedEditError(
                "The workbook has no styles, so no cell can be made bold. "
                "Open it in a spreadsheet program, save it, and try again."
            )
        return node

    def _get_item(self, name: str, index: int) -> Node | None:
        return self._items[name][index] if 0 <= index < len(self._items[name]) else None

    def _get_id(self, style: int, attribute: str) -> int:
        xf = self._get_item("cellXfs", style)
        return int(xf.attributes.get(attribute, 0)) if xf else 0

    def _find_or_add(self, name: str, xml: str) -> int:
        """An equal item is used again, so that years of edits do not pile up styles."""
        self._require_list(name)
        items, new = self._items[name], parse_root(xml)
        for index, item in enumerate(items):
            if item.inner == new.inner and item.attributes == new.attributes:
                return index
        items.append(new)
        self._added[name].append(xml)
        return len(items) - 1


def _choose_fallback(item: Node) -> Node:
    """Some programs offer their own form of a font, and the standard one as a fallback."""
    fallback = item.child("Fallback") if item.name == "AlternateContent" else None
    return next(fallback.children(), item) if fallback else item


def read_look(font: Node) -> Look:
    """Of a font or of a run's properties."""
    parts = {part.name: part for part in font.children() if part.prefix == font.prefix}
    bold, italic = (
        name in parts and parts.pop(name).attributes.get("val", "1").lower() not in ("0", "false")
        for name in "bi"
    )
    rest = ((name, write_element("", part.attributes)[1:-2]) for name, part in parts.items())
    return Look(bold, italic, font=tuple(rest))


def read_runs(item: Node, base: Look) -> Content:
    """A shared or an inline string, without its phonetic guides."""
    runs = []
    for child in item.children():
        holder = child if child.name == "t" else child.child("t") if child.name == "r" else None
        if holder:
            text = unescape_text(html.unescape(holder.inner))
            look = read_look(font) if (font := child.child("rPr")) else base
            if is_symbol_font(dict(look.font or ()).get("rFont", "").partition("=")[2]):
                look = look._replace(font=None)  # its p is written back as the π that it shows
            runs.append((text, look))
    shown = [(_shift_run(text, runs, index), look) for index, (text, look) in enumerate(runs)]
    looks = tuple(look for text, look in shown for _sign in text)
    return Content("".join(text for text, _look in shown), looks, base=base)


def _shift_run(text: str, runs: list[tuple[str, Look]], index: int) -> str:
    """As the reader gives that text in the place of this run: a raised 3 is ³."""
    if not (text and (script := runs[index][1].script)):
        return text
    after = "".join(run[0] for run in runs[index + 1 : index + 3])
    return shift_text(text, script, runs[index - 1][0] if index else "", after)


def write_runs(content: Content, cell_font: Look, prefix: str) -> str:
    """The inside of an inline string. Those leave alone the strings that other cells share."""

    def text_element(text: str) -> str:
        escaped = html.escape(escape_text(text), quote=False)
        return write_element(f"{prefix}t", {"xml:space": "preserve"}, escaped)

    if find_cell_look(content):
        return text_element(content.text)
    runs, written = list(content.runs()), []
    for index, (text, look) in enumerate(runs):
        font = look.font if look.font is not None else cell_font.font or ()
        if look.script:
            level = _RAISING.sub(r"\1", normalize("NFKC", text).replace("−", "-"))
            if _shift_run(level, runs, index) == text:
                text = level
            else:
                font = tuple(part for part in font if part[0] != "vertAlign")
        properties = _write_properties(look._replace(font=font), prefix, "rFont")
        inner = write_element(f"{prefix}rPr", {}, properties) + text_element(text)
        written.append(write_element(f"{prefix}r", {}, inner))
    return "".join(written)


def find_cell_look(content: Content) -> Look | None:
    """The look of a text that needs no runs, because its cell's style can say it all."""
    looks = set(content.looks)
    return content.looks[0] if len(looks) == 1 and content.looks[0].font is None else None


def _write_properties(look: Look, prefix: str, name_tag: str) -> str:
    """A font's name is `name` in a style, and `rFont` in a run."""
    parts = [("b", "")] * look.bold + [("i", "")] * look.italic
    parts += [(name_tag if n in ("name", "rFont") else n, rest) for n, rest in look.font or ()]
    order = _FONT_ORDER.split()
    parts.sort(key=lambda part: order.index(part[0]) if part[0] in order else len(order))
    return "".join(f"<{prefix}{name}{rest}/>" for name, rest in parts)
