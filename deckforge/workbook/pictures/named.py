"""The picture file that a cell names. No other kind of file is opened, and no address fetched."""

import re
from pathlib import Path

from deckforge.model.errors import UnreadableFileError
from deckforge.model.picture import MAX_PICTURE_BYTES, MissingPictureError, PictureFile
from deckforge.model.place import Place
from deckforge.model.text import quote, suggest_name
from deckforge.storage.folder import Folder

ENDINGS = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".jfif")
_OTHER_PICTURES = (".avif", ".heic", ".heif", ".svg", ".emf", ".wmf", ".eps", ".pdf", ".psd", ".ai")
_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]+://|data:|www\.|[/\\]{2}", re.IGNORECASE)
_FILE_NAME = re.compile(r"\.[a-z][a-z0-9]{1,3}\"?$", re.IGNORECASE)
_MOST_HINTS = 20  # each compares a name with the whole folder


def looks_like_file(name: str) -> bool:
    return bool(_ADDRESS.match(name) or _FILE_NAME.search(name))


class PictureFolder:
    """Finds a picture's name with or without its ending."""

    def __init__(self, path: Path) -> None:
        self._folder = Folder(path)
        self._missing = 0

    def find(self, name: str, place: Place) -> PictureFile:
        """Raises MissingPictureError, or UnreadableFileError for another kind of file."""
        name = name.strip('"')  # as Windows copies a path
        if _ADDRESS.match(name):
            raise MissingPictureError(
                f"{quote(name)} is an address, and deckforge never uses the network. Save the "
                "picture beside the deck, and write its file's name here."
            )
        path, last = self._folder.find(name, ENDINGS)
        if not path:
            self._missing += 1
            names = self._folder.list_names(last) if self._missing <= _MOST_HINTS else {}
            known = filter(_is_picture, names.values())
            hint = suggest_name(name.replace("\\", "/").rpartition("/")[2], known)
            raise MissingPictureError(
                f"There is no picture {quote(name)} in the deck's folder.{hint} "
                "Put the file there, correct its name, or empty the cell."
            )
        if not (_is_picture(path.name) and _is_picture(path.resolve().name)):
            is_other = path.suffix.lower() in _OTHER_PICTURES
            what = "a kind of picture that deckforge cannot read" if is_other else "not a picture"
            raise UnreadableFileError(f"{quote(name)} is {what}. Give a JPEG or PNG file.")
        return PictureFile(_FileReader(path), place, label=name)


def _is_picture(name: str) -> bool:
    return name.lower().endswith(ENDINGS)


class _FileReader:
    """Refuses a file that was replaced after it was measured: the card was fitted to that one."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.version = self._read_version()

    def __call__(self) -> bytes:
        if (version := self._read_version()) != self.version or not version:
            raise UnreadableFileError("it was changed or moved just now. Try again.")
        if version[1] > MAX_PICTURE_BYTES:
            raise UnreadableFileError(f"it is over {MAX_PICTURE_BYTES >> 20} MB. Save it smaller.")
        try:
            return self.path.read_bytes()
        except OSError as error:
            raise UnreadableFileError(f"{error.strerror}. Give a copy of it.") from error

    def _read_version(self) -> tuple[str, int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return str(self.path), status.st_size, status.st_mtime_ns
