"""The fonts that are installed on this computer."""

import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from deckforge.model.errors import BadChoiceError
from deckforge.typeset.fonts import Font, faces_in

_ENDINGS = {".ttf", ".otf", ".ttc", ".otc"}
_RESTRICTED = 0b0010  # the OS/2 table's fsType, where a licence forbids embedding


def installed_fonts() -> list[Font]:
    """Those that can be embedded in a PDF, in the same order on every run."""
    return [font for folder in _folders() for font in _fonts_in(folder)]


def _folders() -> list[Path]:
    home, variables = Path.home(), os.environ
    if chosen := variables.get("DECKFORGE_FONTS"):
        return [Path(folder) for folder in chosen.split(os.pathsep)]
    if sys.platform == "win32":
        own = Path(variables.get("LOCALAPPDATA", home), "Microsoft", "Windows", "Fonts")
        return [own, Path(variables.get("WINDIR", "C:/Windows"), "Fonts")]
    if sys.platform == "darwin":
        return [home / "Library/Fonts", Path("/Library/Fonts"), Path("/System/Library/Fonts")]
    shares = [
        variables.get("XDG_DATA_HOME") or home / ".local/share",
        *(variables.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":"),
    ]
    return [home / ".fonts", *(Path(share, "fonts") for share in shares if share)]


@cache
def _fonts_in(folder: Path) -> list[Font]:
    fonts: list[Font] = []
    for path in sorted(folder.rglob("*")):
        if path.suffix.lower() in _ENDINGS:
            with suppress(BadChoiceError):  # one damaged file must not hide the rest
                fonts += filter(_is_usable, faces_in(path))
    return fonts


def _is_usable(font: Font) -> bool:
    licence = int.from_bytes(font.face.reference_table("OS/2").data[8:10]) & 0b1110
    # macOS hides LastResort, which has a placeholder for every character, behind a full stop.
    is_hidden = font.family.startswith(".") or "LastResort" in font.name
    return font.has_outlines and licence != _RESTRICTED and not is_hidden
