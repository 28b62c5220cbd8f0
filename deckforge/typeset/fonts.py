"""Font files, and the family of weights that a deck is set in."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import uharfbuzz as hb

from deckforge.model.errors import BadChoiceError

_POSTSCRIPT_NAME = 6


class Weight(StrEnum):
    REGULAR = "regular"
    BOLD = "bold"
    ITALIC = "italic"
    BOLD_ITALIC = "bold_italic"
    MEDIUM = "medium"
    BLACK = "black"


Family = Mapping[Weight, Path]


class Font:
    """One face of a font file. Glyph measures are in its own units, `em` to the type size."""

    def __init__(self, path: Path, index: int = 0) -> None:
        try:
            self.face = hb.Face(hb.Blob.from_file_path(str(path)), index)
        except (OSError, hb.HarfBuzzError) as error:
            raise BadChoiceError(f"Cannot open the font {path}. Check its path.") from error
        if not self.face.glyph_count:
            raise BadChoiceError(f"{path} is not a font. Give a .ttf or .otf file.")
        self.path = path
        self.shaper = hb.Font(self.face)
        self.em: int = self.face.upem
        self.name: str = self.face.get_name(_POSTSCRIPT_NAME) or path.stem


@cache
def load_font(path: Path, index: int = 0) -> Font:
    return Font(path, index)


def bundled_family() -> Family:
    spec = find_spec("fontpkg_fira_sans_condensed")
    assert spec and spec.origin, "a pinned dependency"
    files = Path(spec.origin).parent / "files"
    return {
        weight: files / f"FiraSansCondensed-{weight.title().replace('_', '')}.ttf"
        for weight in Weight
    }
