"""Copies of decks that were dropped on the studio, and finding one again from its real file."""

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from deckforge.deck.matching import fingerprint, list_questions
from deckforge.jobs.steps.loading import DeckRequest, read_arrangement
from deckforge.model.errors import DeckforgeError
from deckforge.model.text import name_key
from deckforge.storage.files import find_data_folder

_LEAST_SHARED = 0.5  # of their questions, or two files of one name are two decks


def find_copies_folder() -> Path:
    return find_data_folder() / "dropped"


def list_dropped_copies(deck: Path) -> list[Path]:
    """The copies that may be of this file: `quiz.ods` for `quiz (2).xlsx`."""

    def name(path: Path) -> str:
        return name_key(re.sub(r" \(\d+\)$", "", path.stem))

    with suppress(OSError):
        if deck.parent != find_copies_folder():
            return [copy for copy in find_copies_folder().iterdir() if name(copy) == name(deck)]
    return []


def is_same_deck(copy: Path, deck: Path) -> bool:
    """Also if either has been edited since."""
    with suppress(OSError, DeckforgeError):
        if copy.read_bytes() == deck.read_bytes():
            return True
        one, other = (_list_fingerprints(path, path.stat().st_mtime_ns) for path in (copy, deck))
        return len(one & other) >= _LEAST_SHARED * min(len(one), len(other))
    return False


@lru_cache(maxsize=4)
def _list_fingerprints(path: Path, _modified: int) -> set[str]:
    questions = list_questions(read_arrangement(DeckRequest(path)))
    return {fingerprint(placed.question) for placed in questions}
