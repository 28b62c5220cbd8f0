"""Reads and checks an owner's logo, cover and font files. A deck holds each in base64."""

import base64
import io
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from deckforge.model.errors import BadChoiceError, UnreadableFileError
from deckforge.model.picture import MAX_PICTURE_BYTES
from deckforge.model.text import quote
from deckforge.storage.folder import Folder

FONT_ENDINGS = (".ttf", ".otf", ".ttc", ".otc")

_KEPT_SIGNATURES = (b"\x89PNG", b"\xff\xd8")
_KEPT_BYTES = 5_000_000  # a larger picture is stored shrunk
_KEPT_PIXELS = (2600, 2600)  # enough for a game box at 300 dpi
_RESTRICTED = 0b0010  # the OS/2 table's fsType, where a licence forbids embedding


class FontFiles(NamedTuple):
    family: str
    files: tuple[str, ...]


def find_file(written: str, folder: Path) -> Path:
    """A path from the folder, with either slash and in any letter case."""
    if path := Folder(folder).find(written).file:
        return path
    raise BadChoiceError(
        f"There is no file {quote(written)}. Put it in the workbook's folder, and write its name "
        "with its ending."
    )


def read_picture(path: Path) -> str:
    """As a PNG or JPEG in base64."""
    content = _read_bytes(path)
    _check_picture(content, path)
    if not content.startswith(_KEPT_SIGNATURES) or len(content) > _KEPT_BYTES:
        from deckforge.storage.pictures import shrink_picture

        content = shrink_picture(content, _KEPT_PIXELS)
    return base64.b64encode(content).decode("ascii")


def check_stored_picture(encoded: str) -> None:
    content = _decode(encoded)
    if not content.startswith(_KEPT_SIGNATURES):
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
            content = file.read(MAX_PICTURE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise BadChoiceError(f"Cannot read {path}. Check its name and its folder.") from error
    if len(content) > MAX_PICTURE_BYTES:
        raise BadChoiceError(f"{path} is too large. Give one under {MAX_PICTURE_BYTES >> 20} MB.")
    return content


def _check_picture(content: bytes, name: object) -> None:
    from deckforge.storage.pictures import inspect_picture

    try:
        inspect_picture(content, decode=True)
    except UnreadableFileError as error:
        raise BadChoiceError(f"{name} cannot be used: {error}") from error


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
