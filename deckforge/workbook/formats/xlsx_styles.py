"""An Excel workbook's fonts, fills and number formats, and texts in runs of several fonts."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from deckforge.workbook.excel import unescape_text
from deckforge.workbook.formats.archive import Archive, strip_namespace
from deckforge.workbook.formats.number_formats import BUILT_IN, GENERAL
from deckforge.workbook.grid import (
    PLAIN,
    SCRIPTS,
    Cell,
    Font,
    is_symbol_font,
    make_plain_cell,
    make_rich_cell,
)

# Runs without a font of their own take the cell's.
Text = str | list[tuple[str, Font | None]]
_NO_SHADES = ("", "000000", "FFFFFF", "0", "1", "64", "65")


class Style(NamedTuple):
    font: Font = PLAIN
    pattern: str = GENERAL


def read_styles(archive: Archive, part: str, tinted: bool) -> dict[str, Style]:
    """Keyed by a cell's `s` attribute."""
    fonts: list[Font] = []
    patterns = dict(BUILT_IN)
    fills: list[tuple[str, ...]] = []
    formats: list[tuple[int, ...]] = []
    section = ""
    sections = ("numFmts", "fonts", "fills", "cellXfs", "cellStyleXfs", "cellStyles", "dxfs")
    for element in archive.elements(part, sections):
        tag = strip_namespace(element.tag)
        if tag in sections:
            section = tag
        elif section == "fonts" and tag in ("font", "AlternateContent"):
            fonts.append(_read_font(element, tinted))
        elif section == "fills" and tinted:
            fills.append(_name_shade(element, "fgColor", "shading"))
        elif section == "numFmts" and tag == "numFmt":
            patterns[int(element.get("numFmtId", 0))] = element.get("formatCode", GENERAL)
        elif section == "cellXfs" and tag in ("xf", "AlternateContent"):
            xf = next((xf for xf in element.iter() if strip_namespace(xf.tag) == "xf"), element)
            formats.append(tuple(int(xf.get(n, 0)) for n in ("fontId", "fillId", "numFmtId")))
    styles = {}
    for index, (font, fill, pattern) in enumerate(formats):
        own = fonts[font] if 0 <= font < len(fonts) else PLAIN
        own = own._replace(tints=own.tints + fills[fill]) if 0 < fill < len(fills) else own
        styles[str(index)] = Style(own, patterns.get(pattern, GENERAL))
    return styles


def _name_shade(element: Element, tag: str, kind: str) -> tuple[str, ...]:
    """Nothing for black and white, however they are written."""
    given = next(
        (child.attrib for child in element.iter() if strip_namespace(child.tag) == tag), {}
    )
    shade = " ".join(given.get(name, "")[-6:] for name in ("rgb", "theme", "indexed")).strip()
    # The palette's greys are its white, darkened; its light and dark greens are one green.
    lightness = given.get("tint", "")[:5] if kind == "shading" else ""
    shade = f"{shade} {lightness}" if lightness.strip("-0.") else shade
    return () if shade.upper() in _NO_SHADES else (f"{kind} {shade}",)


def read_text(item: Element, tinted: bool = False) -> Text:
    """A shared or an inline string, without its phonetic guides."""
    if len(item) == 1 and strip_namespace(item[0].tag) == "t":
        return unescape_text(item[0].text or "")
    runs: list[tuple[str, Font | None]] = []
    for child in item:
        if strip_namespace(child.tag) == "t":
            runs.append((unescape_text(child.text or ""), None))
        elif strip_namespace(child.tag) == "r":
            parts = {strip_namespace(part.tag): part for part in child}
            font = _read_font(parts["rPr"], tinted) if "rPr" in parts else None
            runs.append((unescape_text(parts["t"].text or "") if "t" in parts else "", font))
    return runs


def make_text_cell(text: Text, font: Font) -> Cell:
    if isinstance(text, str):
        return make_plain_cell(text, font)
    if fill := tuple(tint for tint in font.tints if tint.startswith("shading")):
        text = [(piece, own and own._replace(tints=own.tints + fill)) for piece, own in text]
    return make_rich_cell((piece, own or font) for piece, own in text)


def _read_font(element: Element, tinted: bool) -> Font:
    values = {strip_namespace(child.tag): child.get("val", "1") for child in element.iter()}
    bold, italic, struck = (
        values.get(name, "0").lower() not in ("0", "false") for name in ("b", "i", "strike")
    )
    is_symbol = is_symbol_font(values.get("name") or values.get("rFont", ""))
    script = SCRIPTS.get(values.get("vertAlign", ""))
    tints = _name_shade(element, "color", "colour") if tinted else ()
    tints += ("underlining",) * (tinted and values.get("u", "none") != "none")
    return Font(bold, italic, script, struck, is_symbol, tints)
