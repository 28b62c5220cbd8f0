"""Shaped text in a PDF: its operators, and fonts of just its glyphs that map back to letters."""

import re
import struct
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from io import BytesIO
from itertools import groupby
from operator import attrgetter
from typing import TypeVar

import uharfbuzz as hb
from reportlab.pdfgen.canvas import Canvas

from deckforge.layout.drawing import POINT, Text
from deckforge.render.internals import add_font, add_object, add_stream
from deckforge.typeset.fonts import Font
from deckforge.typeset.lines import Line
from deckforge.typeset.shaping import Glyph, Run
from deckforge.typeset.typesetter import Word

_Key = TypeVar("_Key")

_RISE = re.compile("~(.*?)~")
_SYMBOLIC, _ITALIC = 4, 64  # descriptor flags
_UNUSED_TABLES = (b"GSUB", b"GPOS", b"GDEF")  # the text is already shaped
_CURVE_TOLERANCE = 0.001  # ems between a cubic curve and the quadratic ones that replace it
# A code of two plain characters is half as long as one in hex: a tenth less time to paint cards.
_PLAIN = bytes(range(ord("*"), ord("~"))).replace(b"\\", b"")
_FIRST_HEX_CODE = 0x8000
_FONT = attrgetter("font")
# Pages run in millimetres with y down; this turns text upright again, and sizes it in points.
_PLACE = f"\n{POINT:.6f} 0 0 {-POINT:.6f} %.2f %.2f Tm"


class EmbeddedFonts:
    """The fonts of one file."""

    def __init__(self) -> None:
        self._fonts: dict[Font, _EmbeddedFont] = {}

    def show(self, texts: Iterable[Text], size: float) -> str:
        """The operators that show lines of one size in the current fill colour."""
        parts, chosen = ["BT"], None
        for text in texts:
            line, place = text.line, _PLACE % (text.x, text.y)
            space = line[-1].space if line else None
            font = self._fonts.get(space.font) if space else None
            if space and font and (shown := font.encode_plain(line, space)):
                choice = "" if font is chosen else font.choose(size)
                parts.append(f"{place}{choice}[{shown}]TJ")
            else:
                parts.append(place)
                for own, runs in groupby(line.runs, _FONT):
                    font = self._fonts.get(own) or self._add(own)
                    parts.append(f"{font.choose(size)}[{''.join(map(font.encode_run, runs))}]TJ")
                font = None
            chosen = font
        operators = "".join([*parts, " ET"])
        if "~" in operators:
            return _RISE.sub(lambda ems: f"{float(ems[1]) * size:.3f}", operators)
        return operators

    def embed(self, canvas: Canvas) -> None:
        """Store the glyphs that were shown. Call it after the last page."""
        for font in self._fonts.values():
            font.embed(canvas)

    def _add(self, font: Font) -> "_EmbeddedFont":
        self._fonts[font] = _EmbeddedFont(font, f"F{len(self._fonts)}")
        return self._fonts[font]


class _Memo(dict[_Key, str]):
    """A function's results. Looking one up is quicker than with `functools.cache`."""

    def __init__(self, make: Callable[[_Key], str]) -> None:
        self._make = make

    def __missing__(self, key: _Key) -> str:
        made = self[key] = self._make(key)
        return made


class _EmbeddedFont:
    """A character code stands for a glyph together with its letters: one can spell several."""

    def __init__(self, font: Font, resource: str) -> None:
        self.font = font
        self.resource = resource
        self.choose = _Memo[float](lambda size: f" /{resource} {size:g} Tf").__getitem__
        self._codes: dict[tuple[int, str], int] = {(0, ""): 0}
        self._glyph = _Memo(self._encode_glyph).__getitem__
        self.encode_run = _Memo(self._encode_run).__getitem__
        self._word = _Memo(self._encode_word).__getitem__

    def encode_plain(self, line: Line, space: Run) -> str | None:
        """The inside of a TJ array, if all its words are bare glyphs of this font, as most are.

        `space` is the last word's, and is left out. Listing a line's runs would cost more
        than showing them.
        """
        try:
            return "".join(map(self._word, line)).removesuffix(self.encode_run(space))
        except KeyError:
            return None

    def _encode_word(self, word: Word) -> str:
        glyphs, space = word.shaped, word.space
        if type(glyphs) is list and space and space.font is self.font:
            return "".join(map(self._glyph, glyphs)).replace(")(", "") + self.encode_run(space)
        raise KeyError(word)

    def _encode_run(self, run: Run) -> str:
        """The inside of a TJ array, for any size: a glyph's rise stands in ems between tildes."""
        pieces = map(self._glyph, run.placed)
        if run.offsets is None:
            return "".join(pieces).replace(")(", "")
        shifted = []
        for piece, (right, up) in zip(pieces, run.offsets, strict=True):
            if right:
                piece = f" {-self._thousandths(right):g}{piece} {self._thousandths(right):g} "
            if up:
                piece = f"]TJ ~{up / self.font.em}~ Ts[{piece}]TJ 0 Ts["
            shifted.append(piece)
        return "".join(shifted)

    def _encode_glyph(self, placed: Glyph) -> str:
        glyph, letters, advance = placed
        code = self._codes.setdefault((glyph, letters), _make_code(len(self._codes)))
        shown = f"({code.to_bytes(2).decode()})" if 0 < code < _FIRST_HEX_CODE else f"<{code:04x}>"
        kern = self._thousandths(self.font.shaper.get_glyph_h_advance(glyph) - advance)
        return f"{shown}{kern:g}" if kern else shown

    def embed(self, canvas: Canvas) -> None:
        glyphs = {code: glyph for (glyph, _), code in self._codes.items()}
        program, renumbered = _subset(self.font, list(glyphs.values()))
        name = f"/{_make_subset_tag(program)}+{re.sub(r'[^A-Za-z0-9-]', '', self.font.name)}"
        descriptor = self._metrics() | {
            "FontName": name,
            "FontFile2": add_stream(canvas, program, {"Length1": len(program)}),
        }
        widths, glyph_map = [], bytearray(2 * max(glyphs) + 2)
        for code, glyph in glyphs.items():
            width = self._thousandths(self.font.shaper.get_glyph_h_advance(glyph))
            widths.append(f"{code} [{width:g}]")
            struct.pack_into(">H", glyph_map, 2 * code, renumbered[glyph])
        descendant = {
            "Type": "/Font",
            "Subtype": "/CIDFontType2",
            "BaseFont": name,
            "CIDSystemInfo": "<< /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>",
            "FontDescriptor": add_object(canvas, descriptor),
            "W": f"[{' '.join(widths)}]",
            "CIDToGIDMap": add_stream(canvas, bytes(glyph_map)),
        }
        add_font(
            canvas,
            self.resource,
            {
                "Type": "/Font",
                "Subtype": "/Type0",
                "BaseFont": name,
                "Encoding": "/Identity-H",
                "DescendantFonts": [add_object(canvas, descendant)],
                "ToUnicode": add_stream(canvas, _write_unicode_map(self._codes)),
            },
        )

    def _metrics(self) -> dict[str, object]:
        shaper = self.font.shaper
        extents = shaper.get_font_extents("ltr")
        box = struct.unpack_from(">4h", self.font.face.reference_table("head").data, 36)
        slant = self.font.slant
        capitals = shaper.get_metric_position_with_fallback(hb.OTMetricsTag.CAP_HEIGHT)
        return {
            "Type": "/FontDescriptor",
            "Flags": _SYMBOLIC | (_ITALIC if slant else 0),
            "FontBBox": [self._thousandths(edge) for edge in box],
            "ItalicAngle": slant,
            "Ascent": self._thousandths(extents.ascender),
            "Descent": self._thousandths(extents.descender),
            "CapHeight": self._thousandths(capitals),
            "StemV": round(self.font.weight / 5),
        }

    def _thousandths(self, units: int) -> float:
        return round(units * 1000 / self.font.em, 1)


def _make_code(number: int) -> int:
    """The character code for a font's nth glyph: two plain characters, until those run out."""
    first, second = divmod(number, len(_PLAIN))
    if first < len(_PLAIN):
        return _PLAIN[first] << 8 | _PLAIN[second]
    return _FIRST_HEX_CODE + number - len(_PLAIN) ** 2


def _subset(font: Font, glyphs: Sequence[int]) -> tuple[bytes, dict[int, int]]:
    """A TrueType font of just these glyphs, and their numbers in it."""
    if font.thickened or font.face.has_var_data or "glyf" not in font.face.table_tags:
        return _redraw(font, glyphs)
    wanted = hb.SubsetInput()
    wanted.glyph_set.update(set(glyphs))
    wanted.drop_table_tag_set.update({int.from_bytes(tag) for tag in _UNUSED_TABLES})
    wanted.flags = hb.SubsetFlags.NO_HINTING
    plan = hb.SubsetPlan(font.face, wanted)
    return plan.execute().blob.data, dict(plan.old_to_new_glyph_mapping.items())


def _redraw(font: Font, glyphs: Sequence[int]) -> tuple[bytes, dict[int, int]]:
    """As `_subset`, by redrawing: so CFF, variable and thickened fonts all embed in one way."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    names = {glyph: f"g{glyph}" for glyph in sorted(set(glyphs))}
    outlines, metrics = {}, {}
    for glyph, name in names.items():
        pen = TTGlyphPen()
        font.shaper.draw_glyph_with_pen(glyph, Cu2QuPen(pen, _CURVE_TOLERANCE * font.em))
        outlines[name] = pen.glyph()
    builder = FontBuilder(font.em)
    builder.updateHead(created=0, modified=0)  # the same bytes on every run
    builder.setupGlyphOrder(list(outlines))
    builder.setupGlyf(outlines)
    for glyph, name in names.items():
        metrics[name] = font.shaper.get_glyph_h_advance(glyph), getattr(outlines[name], "xMin", 0)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader()
    builder.save(program := BytesIO())
    return program.getvalue(), {glyph: number for number, glyph in enumerate(names)}


def _make_subset_tag(program: bytes) -> str:
    checksum = zlib.crc32(program)
    return "".join(chr(ord("A") + checksum // 26**place % 26) for place in range(6))


def _write_unicode_map(codes: Mapping[tuple[int, str], int]) -> bytes:
    pairs = [
        f"<{code:04x}> <{spelled.encode('utf-16-be', 'replace').hex()}>"
        for (_, spelled), code in codes.items()
        if code
    ]
    blocks = [pairs[start : start + 100] for start in range(0, len(pairs), 100)]  # a CMap's limit
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange <0000> <ffff> endcodespacerange",
        *("\n".join([f"{len(block)} beginbfchar", *block, "endbfchar"]) for block in blocks),
        "endcmap CMapName currentdict /CMap defineresource pop end end",
    ]
    return "\n".join(lines).encode("ascii")
