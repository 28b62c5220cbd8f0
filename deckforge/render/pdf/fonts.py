"""Embeds the glyphs that a file uses, with a map back to their text so that it can be searched."""

import re
import struct
import zlib
from collections.abc import Sequence

import uharfbuzz as hb

from deckforge.render.pdf.objects import PdfFile, Reference
from deckforge.typeset.fonts import Font
from deckforge.typeset.shaping import Run

_SYMBOLIC, _ITALIC = 4, 64  # descriptor flags
_UNUSED_TABLES = (b"GSUB", b"GPOS", b"GDEF")  # the text is already shaped


class EmbeddedFont(dict[tuple[int, str, int], str]):
    """Maps (glyph, letters, advance) to its part of a TJ array.

    A character code stands for a glyph together with its letters, as one glyph can spell several.
    """

    def __init__(self, font: Font, resource: str) -> None:
        self.font = font
        self.resource = resource
        self._codes: dict[tuple[int, str], int] = {(0, ""): 0}

    def __missing__(self, key: tuple[int, str, int]) -> str:
        glyph, letters, advance = key
        code = self._codes.setdefault((glyph, letters), len(self._codes))
        kern = self._thousandths(self.font.shaper.get_glyph_h_advance(glyph) - advance)
        piece = self[key] = f"<{code:04x}>{kern:g}" if kern else f"<{code:04x}>"
        return piece

    def shown(self, run: Run, size: float) -> str:
        """The run as the inside of a TJ array. Only a shifted glyph depends on `size`."""
        pieces = map(self.__getitem__, zip(run.glyphs, run.letters, run.advances, strict=True))
        if run.offsets is None:
            return "".join(pieces)
        shifted = []
        for piece, (right, up) in zip(pieces, run.offsets, strict=True):
            if right:
                piece = f" {-self._thousandths(right):g}{piece} {self._thousandths(right):g} "
            if up:
                piece = f"]TJ {up / self.font.em * size:.3f} Ts[{piece}]TJ 0 Ts["
            shifted.append(piece)
        return "".join(shifted)

    def write(self, file: PdfFile) -> Reference:
        glyphs = [glyph for glyph, _ in self._codes]
        program, renumbered = _subset(self.font, glyphs)
        name = f"/{_subset_tag(program)}+{re.sub(r'[^A-Za-z0-9-]', '', self.font.name)}"
        descriptor = self._metrics() | {
            "FontName": name,
            "FontFile2": file.add_stream(program, {"Length1": len(program)}),
        }
        advances = map(self.font.shaper.get_glyph_h_advance, glyphs)
        glyph_map = struct.pack(f">{len(glyphs)}H", *(renumbered[glyph] for glyph in glyphs))
        descendant = {
            "Type": "/Font",
            "Subtype": "/CIDFontType2",
            "BaseFont": name,
            "CIDSystemInfo": "<< /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>",
            "FontDescriptor": file.add(descriptor),
            "W": f"[0 [{' '.join(f'{self._thousandths(width):g}' for width in advances)}]]",
            "CIDToGIDMap": file.add_stream(glyph_map),
        }
        return file.add(
            {
                "Type": "/Font",
                "Subtype": "/Type0",
                "BaseFont": name,
                "Encoding": "/Identity-H",
                "DescendantFonts": [file.add(descendant)],
                "ToUnicode": file.add_stream(_unicode_map([letters for _, letters in self._codes])),
            }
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


def _subset(font: Font, glyphs: Sequence[int]) -> tuple[bytes, dict[int, int]]:
    """A TrueType font of just these glyphs, and their numbers in it."""
    if font.thickened or font.face.has_var_data or "glyf" not in font.face.table_tags:
        from deckforge.render.pdf.redrawing import redrawn

        return redrawn(font, glyphs)
    wanted = hb.SubsetInput()
    wanted.glyph_set.update(set(glyphs))
    wanted.drop_table_tag_set.update({int.from_bytes(tag) for tag in _UNUSED_TABLES})
    wanted.flags = hb.SubsetFlags.NO_HINTING
    plan = hb.SubsetPlan(font.face, wanted)
    return plan.execute().blob.data, dict(plan.old_to_new_glyph_mapping.items())


def _subset_tag(program: bytes) -> str:
    checksum = zlib.crc32(program)
    return "".join(chr(ord("A") + checksum // 26**place % 26) for place in range(6))


def _unicode_map(letters: Sequence[str]) -> bytes:
    pairs = [
        f"<{code:04x}> <{spelled.encode('utf-16-be', 'replace').hex()}>"
        for code, spelled in enumerate(letters)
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
