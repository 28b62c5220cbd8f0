"""The fonts, number formats and strings of an Excel workbook."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from deckforge.reading.formats.archive import Archive, local
from deckforge.reading.formats.number_formats import BUILT_IN, GENERAL
from deckforge.reading.grid import PLAIN, SCRIPTS, Cell, Font, plain_cell, rich_cell

_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")

# Runs without a font of their own take the cell's.
Text = str | list[tuple[str, Font | None]]


class Style(NamedTuple):
    font: Font = PLAIN
    pattern: str = GENERAL


def read_styles(archive: Archive, part: str) -> dict[str, Style]:
    """Keyed by a cell's `s` attribute."""
    fonts: list[Font] = []
    patterns = dict(BUILT_IN)
    formats: list[tuple[int, int]] = []
    section = ""
    sections = ("numFmts", "fonts", "cellXfs", "cellStyleXfs", "cellStyles", "dxfs")
    for element in archive.elements(part, sections):
        tag = local(element.tag)
        if tag in sections:
            section = tag
        elif section == "fonts" and tag in ("font", "AlternateContent"):
            fonts.append(_font(element))
        elif section == "numFmts" and tag == "numFmt":
            patterns[int(element.get("numFmtId", 0))] = element.get("formatCode", GENERAL)
        elif section == "cellXfs" and tag in ("xf", "AlternateContent"):
            xf = next((xf for xf in element.iter() if local(xf.tag) == "xf"), element)
            formats.append((int(xf.get("fontId", 0)), int(xf.get("numFmtId", 0))))
    return {
        str(index): Style(
            fonts[font] if 0 <= font < len(fonts) else PLAIN, patterns.get(pattern, GENERAL)
        )
        for index, (font, pattern) in enumerate(formats)
    }


def read_text(item: Element) -> Text:
    """A shared or an inline string, without its phonetic guides."""
    if len(item) == 1 and local(item[0].tag) == "t":
        return unescaped(item[0].text or "")
    runs: list[tuple[str, Font | None]] = []
    for child in item:
        if local(child.tag) == "t":
            runs.append((unescaped(child.text or ""), None))
        elif local(child.tag) == "r":
            parts = {local(part.tag): part for part in child}
            font = _font(parts["rPr"]) if "rPr" in parts else None
            runs.append((unescaped(parts["t"].text or "") if "t" in parts else "", font))
    return runs


def text_cell(text: Text, font: Font) -> Cell:
    if isinstance(text, str):
        return plain_cell(text, font)
    return rich_cell((piece, own or font) for piece, own in text)


def unescaped(text: str) -> str:
    if "_x" not in text:
        return text
    text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _font(element: Element) -> Font:
    values = {local(child.tag): child.get("val", "1") for child in element.iter()}
    bold, italic, struck = (
        values.get(name, "0").lower() not in ("0", "false") for name in ("b", "i", "strike")
    )
    return Font(bold, italic, SCRIPTS.get(values.get("vertAlign", ""), ""), struck)
