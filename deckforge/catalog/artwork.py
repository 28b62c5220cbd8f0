"""Reads and checks an owner's logo, cover and font files. A deck holds each in base64."""

import base64
import io
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from deckforge.model.errors import BadChoiceError
from deckforge.model.text import quoted

FONT_ENDINGS = (".ttf", ".otf", ".ttc", ".otc")

_MOST_BYTES = 40_000_000
_MOST_PIXELS = 80_000_000
_KEPT_BYTES = 5_000_000  # a larger picture is stored shrunk
_KEPT_PIXELS = (2600, 2600)  # enough for a game box at 300 dpi
_RESTRICTED = 0b0010  # the OS/2 table's fsType, where a licence forbids embedding


class FontFiles(NamedTuple):
    family: str
    files: tuple[str, ...]


def find_file(written: str, folder: Path) -> Path:
    """A path from the folder, with either slash and in any letter case."""
    path = folder
    try:
        for part in Path(written.strip('"').replace("\\", "/")).parts:
            if not (path / part).exists():
                part = next(p.name for p in path.iterdir() if p.name.lower() == part.lower())
            path /= part
        if path.is_file():
            return path
    except (OSError, ValueError, StopIteration):
        pass
    raise BadChoiceError(
        f"There is no file {quoted(written)}. Put it in the workbook's folder, and write its name "
        "with its ending."
    )


def read_picture(path: Path) -> str:
    """As a PNG or JPEG in base64."""
    content = _read_bytes(path)
    if _check_picture(content, path) not in ("PNG", "JPEG") or len(content) > _KEPT_BYTES:
        from deckforge.storage.pictures import shrink_picture

        content = shrink_picture(content, _KEPT_PIXELS)
    return base64.b64encode(content).decode("ascii")


def check_stored_picture(encoded: str) -> None:
    content = _decode(encoded)
    if not content.startswith((b"\x89PNG", b"\xff\xd8")):
        raise BadChoiceError(
            "It must hold a PNG or JPEG picture in base64, not a file's name. Take the key out, "
            "or name the file on the Settings sheet and export again."
        )
    _check_picture(content, "The picture")


def read_font(path: Path) -> FontFiles:
    """The file, then the bold and italic files of its family that lie beside it."""
    content = _read_bytes(path)
    family, contents = _name_family(content, path), [content]
    for other in sorted(path.parent.iterdir()):
        is_akin = other.name[:3].lower() == path.name[:3].lower() and other != path
        if is_akin and other.suffix.lower() in FONT_ENDINGS and len(contents) < 4:
            with suppress(BadChoiceError):
                content = _read_bytes(other)
                if _name_family(content, other) == family and content not in contents:
                    contents.append(content)
    return FontFiles(family, tuple(base64.b64encode(each).decode("ascii") for each in contents))


def check_stored_font(encoded: str) -> None:
    _name_family(_decode(encoded), "It")


def _decode(encoded: str) -> bytes:
    try:
        return base64.b64decode(encoded)
    except ValueError:
        return b""


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        raise BadChoiceError(f"Cannot read {path}. Check its name and its folder.") from error
    if len(content) > _MOST_BYTES:
        raise BadChoiceError(f"{path} is too large. Give one under {_MOST_BYTES // 10**6} MB.")
    return content


def _check_picture(content: bytes, path: object) -> str | None:
    """Its format."""
    from PIL import Image

    too_large = BadChoiceError(
        f"{path} is too large. Save it at no more than {_MOST_PIXELS // 10**6} megapixels."
    )
    formats = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
    try:
        with Image.open(io.BytesIO(content), formats=formats) as picture:
            if picture.width * picture.height > _MOST_PIXELS:
                raise too_large
            picture.draft(None, (1, 1))  # finds damage as well, in a fraction of the time
            picture.load()
            return picture.format
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise too_large from error
    except (OSError, SyntaxError, ValueError) as error:
        raise BadChoiceError(
            f"{path} is not a PNG or JPEG picture, or it is damaged. Save it again as PNG."
        ) from error


def _name_family(content: bytes, path: object) -> str:
    """The name that the font shares with its bold and its italic, and with no other weight."""
    from fontTools.ttLib import TTFont

    try:
        font = TTFont(io.BytesIO(content), fontNumber=0, lazy=True)
        family = str(font["name"].getDebugName(1))
        licence = font["OS/2"].fsType & 0b1110 if "OS/2" in font else 0
        is_usable = not font.flavor and any(table in font for table in ("glyf", "CFF ", "CFF2"))
    except Exception:  # fontTools raises many kinds
        is_usable = False
    if not is_usable:
        raise BadChoiceError(f"{path} is not a font, or it is damaged. Give a .ttf or .otf file.")
    if licence == _RESTRICTED:
        raise BadChoiceError(
            f"The licence of {family} forbids putting it in a PDF. Choose another."
        )
    return family
