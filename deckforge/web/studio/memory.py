"""What the studio keeps between runs: the recent decks, and the choices made in Print."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any, Literal

from pydantic import Field

from deckforge.jobs.steps.loading import DeckRequest
from deckforge.model.base import Frozen
from deckforge.model.errors import DeckforgeError
from deckforge.storage.files import find_data_folder, write_whole

KEPT_DECKS = 12


class Stored(Frozen):
    format: Literal["deckforge-studio"] = "deckforge-studio"
    version: Literal[1] = 1
    recent: tuple[DeckRequest, ...] = ()  # the latest first
    printing: dict[str, Any] = Field(default_factory=dict)  # fields of PrintOptions


def identify_deck(path: Path) -> str:
    """What the page calls a deck, since no request names a path."""
    return sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:12]


class Memory:
    """These are conveniences, so a file that cannot be read or written stops nothing."""

    def __init__(self) -> None:
        self._path = find_data_folder() / "studio-1.json"
        self._lock = Lock()
        self._stored = Stored()
        self._refresh()

    @property
    def printing(self) -> dict[str, Any]:
        return self._stored.printing

    def list_recent(self) -> dict[str, DeckRequest]:
        """Those whose files are still there, by `identify_deck`."""
        present = (each for each in self._stored.recent if os.path.isfile(each.path))  # noqa: PTH113
        return {identify_deck(request.path): request for request in present}

    def remember_deck(self, request: DeckRequest) -> None:
        templates: dict[str, Any] = {
            name: str(Path(value).absolute())
            for name in ("game", "style", "profile")
            if (value := getattr(request, name)) and os.path.isfile(value)  # noqa: PTH113
        }
        fonts = tuple(font.absolute() for font in request.fonts)
        whole = replace(request, path=request.path.absolute(), fonts=fonts, **templates)
        with self._lock:
            self._refresh()
            others = (each for each in self._stored.recent if each.path != whole.path)
            self._store(recent=(whole, *others)[:KEPT_DECKS])

    def remember_printing(self, choices: Mapping[str, object]) -> None:
        with self._lock:
            self._refresh()
            self._store(printing=dict(choices))

    def _refresh(self) -> None:
        with suppress(OSError, ValueError):
            self._stored = Stored.model_validate_json(self._path.read_bytes())

    def _store(self, **changes: object) -> None:
        self._stored = self._stored.model_copy(update=changes)
        with suppress(DeckforgeError, ValueError):  # the latter for a name that is not Unicode
            write_whole(self._path, self._stored.model_dump_json(indent=2).encode())
