"""Files dropped on the page: finding the original, or keeping a copy."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from deckforge.catalog.templates import is_sample
from deckforge.jobs.dropped_decks import find_copies_folder
from deckforge.jobs.steps.copying import make_file_name
from deckforge.jobs.steps.fitting import fit_deck
from deckforge.jobs.steps.loading import ERRORS_ONLY, DeckRequest
from deckforge.jobs.steps.locating import list_decks_here
from deckforge.model.errors import DeckforgeError, UnreadableFileError
from deckforge.storage.files import write_together, write_whole


def tell_origin(path: Path) -> Literal["sample", "copy", "file"]:
    return (
        "sample" if is_sample(path) else "copy" if path.parent == find_copies_folder() else "file"
    )


def find_original(name: str, content: bytes, known: Iterable[Path]) -> Path | None:
    """A browser does not tell a dropped file's path, but a known deck may be that very file."""
    for path in (*known, *list_decks_here()):
        with suppress(OSError):
            if path.name == name and tell_origin(path) == "file" and path.read_bytes() == content:
                return path
    return None


def keep_copy(name: str, content: bytes) -> Path:
    """In the data folder, where its proofreading notes and its match outlive the studio.

    A file that cannot be read replaces nothing. One that can may still be cut short, as text
    can, so the copy before it is kept too.
    """
    path = find_copies_folder() / make_file_name(name)
    files = {path: content}
    if path.is_file() and (earlier := path.read_bytes()) != content:
        _require_readable(name, content, path)
        files[find_copies_folder() / "earlier" / path.name] = earlier
    write_together(files, force=True)
    return path


def _require_readable(name: str, content: bytes, path: Path) -> None:
    trial = path.with_name(f".{os.urandom(4).hex()}-{path.name}")
    write_whole(trial, content)
    try:
        fit_deck(DeckRequest(trial), severities=ERRORS_ONLY)
    except DeckforgeError as error:
        message = str(error).replace(str(trial), name).replace(trial.name, name)
        raise UnreadableFileError(message) from error
    finally:
        trial.unlink(missing_ok=True)
