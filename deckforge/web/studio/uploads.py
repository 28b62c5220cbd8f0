"""Heaps, pictures and reviews that the page has sent. They are kept until the studio closes."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from deckforge.jobs.steps.copying import make_file_name
from deckforge.model.errors import BadChoiceError
from deckforge.storage.files import explain_temporary_errors, write_whole
from deckforge.workbook.refusal import MEGABYTE

MOST_FILES = 100
MOST_BYTES = 300 * MEGABYTE


class Uploads:
    """The page knows each by an id. Past the limits, the oldest is forgotten."""

    def __init__(self) -> None:
        self._folder: TemporaryDirectory[str] | None = None
        self._files: dict[str, tuple[Path, int]] = {}  # with the bytes that it takes up here
        self._lock = Lock()

    def add(self, name: str, content: bytes) -> str:
        with self._lock, explain_temporary_errors():
            self._folder = self._folder or TemporaryDirectory(prefix="deckforge-")
            path = Path(self._folder.name, os.urandom(8).hex(), make_file_name(name))
            write_whole(path, content)
        return self.refer_to(path, len(content))

    def refer_to(self, path: Path, size: int = 0) -> str:
        """Without a `size` it is a file of the user's own, which is never deleted."""
        with self._lock:
            self._files[id_ := os.urandom(8).hex()] = path, size
            while (
                len(self._files) > MOST_FILES
                or sum(size for _, size in self._files.values()) > MOST_BYTES
            ):
                oldest, its_size = self._files.pop(next(iter(self._files)))
                if its_size:
                    oldest.unlink(missing_ok=True)
            return id_

    def find(self, id_: str) -> Path:
        if found := self._files.get(id_):
            return found[0]
        raise BadChoiceError("The studio no longer has that file. Choose it again.")

    def close(self) -> None:
        if self._folder:
            self._folder.cleanup()
