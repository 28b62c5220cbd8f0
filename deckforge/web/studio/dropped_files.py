"""Files dropped on the page: finding the original, or keeping a copy."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

from deckforge.catalog.templates import is_sample
from deckforge.jobs.locating import decks_here
from deckforge.storage.files import data_folder, write_whole

_UNSAFE = re.compile(r"[^\w ,.()+&'-]|^[. ]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)\b)", re.I)
_LONGEST_NAME = 60  # characters; at four bytes each it still fits any file system


def origin_of(path: Path) -> Literal["sample", "copy", "file"]:
    return "sample" if is_sample(path) else "copy" if path.parent == _copies() else "file"


def original_of(name: str, content: bytes, open_path: Path) -> Path | None:
    """A browser does not tell a dropped file's path, but a known deck may be that very file."""
    for path in (open_path, *decks_here()):
        with suppress(OSError):
            if path.name == name and origin_of(path) == "file" and path.read_bytes() == content:
                return path
    return None


def keep_copy(name: str, content: bytes) -> Path:
    """In the data folder, where its proofreading notes and its match outlive the studio."""
    path = _copies() / (_UNSAFE.sub("_", name[-_LONGEST_NAME:]) or "deck")
    write_whole(path, content)
    return path


def _copies() -> Path:
    return data_folder() / "dropped"
