"""Font files, and the family of weights that a deck is set in."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import uharfbuzz as hb

from deckforge.model.errors import BadChoiceError

REGULAR, BOLD = 400, 700
_LEAST_BOLD = 550
_THICKENING = 0.035  # ems
_SMALL_THICKENING = 0.012  # so that small letters are not paler than their neighbours
_FAMILY, _POSTSCRIPT_NAME, _TYPOGRAPHIC_FAMILY = 1, 6, 16  # entries of the name table
_OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}
_COLOR_TABLES = {"COLR", "CBDT", "sbix", "SVG "}


class Weight(StrEnum):
    REGULAR = "regular"
    BOLD = "bold"
    ITALIC = "italic"
    BOLD_ITALIC = "bold_italic"
    MEDIUM = "medium"
    BLACK = "black"

    @property
    def is_bold(self) -> bool:
        return self in (Weight.BOLD, Weight.BOLD_ITALIC, Weight.BLACK)


Family = Mapping[Weight, Path]


class Font:
    """One face of a font file. Glyph measures are in its own units, `em` to the type size."""

    def __init__(self, path: Path, index: int = 0, *, bold: bool = False, scale: float = 1) -> None:
        try:
            self.face = hb.Face(hb.Blob.from_file_path(str(path)), index)
        except (OSError, hb.HarfBuzzError) as error:
            raise BadChoiceError(f"Cannot open the font {path}. Check its path.") from error
        if not self.face.glyph_count:
            raise BadChoiceError(f"{path} is not a font. Give a .ttf or .otf file.")
        self.path, self.bold, self.scale = path, bold, scale
        self.shaper = hb.Font(self.face)
        self.em: int = self.face.upem
        self.name: str = self.face.get_name(_POSTSCRIPT_NAME) or path.stem
        self.family: str = (
            self.face.get_name(_TYPOGRAPHIC_FAMILY) or self.face.get_name(_FAMILY) or path.stem
        )
        if self.face.has_var_data:
            self.shaper.set_variations({"wght": BOLD if bold else REGULAR})
        self.thickened = bold and self.weight < _LEAST_BOLD
        if self.thickened:  # the correct variant must show, even in a font that has no bold
            self.shaper.synthetic_bold = _THICKENING
        if bold and (self.thickened or self.face.has_var_data):
            self.name += "-Bold"
        if scale != 1:
            self.shaper.scale = (round(self.em * scale),) * 2
            self.shaper.synthetic_bold = _THICKENING * self.thickened + _SMALL_THICKENING
            self.thickened = True
            self.name += f"-{scale * 100:.0f}"

    @property
    def weight(self) -> float:
        return float(self.shaper.get_style_value(hb.StyleTag.WEIGHT))

    @property
    def slant(self) -> float:
        return float(self.shaper.get_style_value(hb.StyleTag.SLANT_ANGLE))

    @property
    def has_outlines(self) -> bool:
        """Colour emoji are pictures or layers, and one fill colour would make a blot of them."""
        tables = set(self.face.table_tags)
        return bool(tables & _OUTLINE_TABLES) and not tables & _COLOR_TABLES

    def draws(self, characters: str) -> bool:
        return all(self.shaper.get_nominal_glyph(ord(character)) for character in characters)


@cache
def load_font(path: Path, index: int = 0, *, bold: bool = False) -> Font:
    return Font(path, index, bold=bold)


@cache
def shrink_font(font: Font, scale: float) -> Font:
    """Smaller glyphs in the same em, so that a line still has one type size."""
    return Font(font.path, font.face.index, bold=font.bold, scale=font.scale * scale)


def faces_in(path: Path) -> list[Font]:
    """A .ttc file holds several."""
    return [load_font(path, index) for index in range(load_font(path, 0).face.count or 1)]


@cache
def bundled_family() -> Family:
    spec = find_spec("fontpkg_fira_sans_condensed")
    assert spec and spec.origin, "a pinned dependency"
    files = Path(spec.origin).parent / "files"
    return {
        weight: files / f"FiraSansCondensed-{weight.title().replace('_', '')}.ttf"
        for weight in Weight
    }
