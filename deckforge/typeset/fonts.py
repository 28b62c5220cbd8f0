"""Font files, and the family of weights that a deck is set in."""

from collections.abc import Mapping, Sequence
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


Source = Path | bytes  # a font file, or its content
Family = Mapping[Weight, "Path | Font"]


class Font:
    """One face of a font file. Glyph measures are in its own units, `em` to the type size."""

    def __init__(
        self, path: Source, index: int = 0, *, bold: bool = False, scale: float = 1
    ) -> None:
        stem = "Font" if isinstance(path, bytes) else path.stem
        try:
            blob = hb.Blob(path) if isinstance(path, bytes) else hb.Blob.from_file_path(str(path))
            self.face = hb.Face(blob, index)
        except (OSError, hb.HarfBuzzError) as error:
            raise BadChoiceError(f"Cannot open the font {path!s:.999}. Check its path.") from error
        if not self.face.glyph_count:
            raise BadChoiceError(f"{path!s:.999} is not a font. Give a .ttf or .otf file.")
        self.path, self.bold, self.scale = path, bold, scale
        self.shaper = hb.Font(self.face)
        self.em: int = self.face.upem
        self.name: str = self.face.get_name(_POSTSCRIPT_NAME) or stem
        self.family: str = (
            self.face.get_name(_TYPOGRAPHIC_FAMILY) or self.face.get_name(_FAMILY) or stem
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
    def menu_name(self) -> str:
        return self.face.get_name(_FAMILY) or self.family

    @property
    def weight(self) -> float:
        return float(self.shaper.get_style_value(hb.StyleTag.WEIGHT))

    @property
    def slant(self) -> float:
        return float(self.shaper.get_style_value(hb.StyleTag.SLANT_ANGLE))

    @property
    def is_italic(self) -> bool:
        return bool(self.slant or self.shaper.get_style_value(hb.StyleTag.ITALIC))

    @property
    def has_outlines(self) -> bool:
        """Colour emoji are pictures or layers, and one fill colour would make a blot of them."""
        tables = set(self.face.table_tags)
        return bool(tables & _OUTLINE_TABLES) and not tables & _COLOR_TABLES

    def draws(self, characters: str) -> bool:
        return all(self.shaper.get_nominal_glyph(ord(character)) for character in characters)


@cache
def load_font(path: Source, index: int = 0, *, bold: bool = False) -> Font:
    return Font(path, index, bold=bold)


@cache
def shrink_font(font: Font, scale: float) -> Font:
    """Smaller glyphs in the same em, so that a line still has one type size."""
    return Font(font.path, font.face.index, bold=font.bold, scale=font.scale * scale)


def load_faces(path: Source) -> list[Font]:
    """A .ttc file holds several."""
    return [load_font(path, index) for index in range(load_font(path, 0).face.count or 1)]


@cache
def locate_bundled_family() -> Family:
    files = locate_packaged_fonts("fontpkg_fira_sans_condensed")
    return {
        weight: files / f"FiraSansCondensed-{weight.title().replace('_', '')}.ttf"
        for weight in Weight
    }


def locate_packaged_fonts(package: str) -> Path:
    """The folder of a font package's files. None of its code is run."""
    spec = find_spec(package)
    assert spec and spec.origin, "a pinned dependency"
    return Path(spec.origin).parent / "files"


def choose_family(faces: Sequence[Font]) -> Family:
    """For each weight, the nearest of one family's faces. Earlier faces win a tie."""

    def nearest(wanted: int, *, italic: bool = False) -> Font:
        def misfit(font: Font) -> tuple[bool, float, float]:
            width = font.shaper.get_style_value(hb.StyleTag.WIDTH)
            weight = wanted if font.face.has_var_data else font.weight
            return font.is_italic != italic, abs(width - 100), abs(weight - wanted)

        return min(faces, key=misfit)

    has_italic = any(font.is_italic for font in faces)
    return {
        Weight.REGULAR: nearest(REGULAR),
        Weight.MEDIUM: nearest(REGULAR + 60),
        Weight.BOLD: nearest(BOLD),
        Weight.BLACK: nearest(BOLD + 60),
        # Emphasis must show somehow.
        Weight.ITALIC: nearest(REGULAR, italic=True)
        if has_italic
        else load_font(nearest(BOLD).path, nearest(BOLD).face.index, bold=True),
        Weight.BOLD_ITALIC: nearest(BOLD, italic=True),
    }
