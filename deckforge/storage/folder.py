"""Finds a file by the path that a user typed: in any letter case, and with either slash."""

import os
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

_DEEPEST = 40


class Found(NamedTuple):
    file: Path | None
    folder: Path  # the last one that was found on the way


class Folder:
    """Lists each folder below it once, however many names are looked up."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._listings: dict[Path, dict[str, str]] = {}

    def find(self, name: str, endings: tuple[str, ...] = ()) -> Found:
        """The name may lack one of `endings`, and may be quoted, as Windows copies a path."""
        whole = Path(name.strip('"').replace("\\", "/"))
        path, steps = self._path / whole.anchor, whole.parts[bool(whole.anchor) :]
        if "\0" in name or len(steps) > _DEEPEST:
            return Found(None, self._path)
        for number, step in enumerate(steps, 1):
            if step != ".." and not os.path.lexists(path / step):
                listing = self.list_names(path)
                keys = (_fold_name(step + end) for end in ("", *endings * (number == len(steps))))
                if not (step := next((listing[key] for key in keys if key in listing), "")):
                    return Found(None, path)
            path /= step
        return Found(path if os.path.isfile(path) else None, path.parent)  # noqa: PTH113

    def list_names(self, folder: Path) -> dict[str, str]:
        """By their form without case."""
        if folder not in self._listings:
            try:
                names = sorted(each.name for each in folder.iterdir())
            except OSError:
                names = []
            self._listings[folder] = {_fold_name(name): name for name in names}
        return self._listings[folder]


def _fold_name(name: str) -> str:
    """A Mac stores accents apart from their letters."""
    return normalize("NFC", name).casefold()
