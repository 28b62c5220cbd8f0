"""A deck's proofreading: what has been read, and what is flagged. Each step is saved at once."""

import os
from collections import ChainMap
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from threading import RLock

from deckforge.model.deck import Question
from deckforge.model.errors import BadChoiceError, UnwritableFileError
from deckforge.model.text import printable, quoted
from deckforge.proofreading.following import PlacedFlag, follow
from deckforge.proofreading.journal import Journal
from deckforge.proofreading.spots import Spot
from deckforge.proofreading.steps import Closing, Flag, Progress, Step, fingerprint_of


class Notebook:
    """Every call sees what other programs have saved, and any thread may make it.

    Notes go beside the deck, or to the private file when that cannot be written. Both are read,
    so none is lost when a folder's permissions change.
    """

    def __init__(self, beside: Path | None, private: Path) -> None:
        self._private = Journal(private)
        self._journals = [self._private, *([Journal(beside)] if beside else [])]
        self._read = ChainMap(*(journal.read for journal in self._journals))
        self._flags = ChainMap(*(journal.flags for journal in self._journals))
        self._turn = RLock()
        self._refresh()

    @property
    def path(self) -> Path:
        """Where the next step will be saved, if that place can be written."""
        return self._private.path if self._private.exists() else self._journals[-1].path

    def exists(self) -> bool:
        return any(journal.exists() for journal in self._journals)

    def mark_read(self, question: Question) -> None:
        self._save(Progress(step="read", questions=(fingerprint_of(question),)))

    def mark_unread(self, questions: Iterable[Question]) -> None:
        """Have them come up again. Their flags stay."""
        self._save(Progress(step="unread", questions=tuple(map(fingerprint_of, questions))))

    def flag(self, question: Question, note: str) -> Flag:
        """A question may have several flags: a second note never replaces the first."""
        flag = Flag(
            id=os.urandom(6).hex(),
            note=printable(" ".join(note.split())),
            date=date.today().isoformat(),
            question=question,
        )
        self._save(flag)
        return flag

    def close_flag(self, flag_id: str) -> None:
        with self._turn:
            self._refresh()
            if flag_id not in self._flags:
                raise BadChoiceError(f"These notes have no flag {quoted(flag_id)}.")
            self._save(Closing(id=flag_id))

    def is_read(self, question: Question) -> bool:
        return self.which_are_read([fingerprint_of(question)])[0]

    def which_are_read(self, fingerprints: Iterable[str]) -> list[bool]:
        with self._turn:
            self._refresh()
            return [self._read.get(fingerprint, False) for fingerprint in fingerprints]

    def open_flags(self) -> list[Flag]:
        with self._turn:
            self._refresh()
            return [flag for flag in self._flags.values() if flag]

    def placed_flags(self, spots: list[Spot]) -> list[PlacedFlag]:
        """The open flags, each with its question's present spot, in the deck's order."""
        with self._turn:
            return follow(self.open_flags(), spots, self._was_there_before)

    def _was_there_before(self, spot: Spot, flag: Flag) -> bool:
        return any(
            journal.first_seen[spot.fingerprint] < journal.first_seen.get(flag.id, 0)
            for journal in self._journals
            if spot.fingerprint in journal.first_seen
        )

    def _refresh(self) -> None:
        for journal in self._journals:
            journal.refresh()

    def _save(self, step: Step) -> None:
        with self._turn:
            if self.path != self._private.path:
                try:
                    return self._journals[-1].add(step)
                except OSError:
                    pass  # a read-only folder, most likely
            try:
                self._private.path.parent.mkdir(parents=True, exist_ok=True)
                return self._private.add(step)
            except OSError as error:
                raise UnwritableFileError(
                    f"Cannot save the proofreading notes in {self._private.path}: "
                    f"{error.strerror}. Free some space, or set DECKFORGE_DATA to a folder "
                    "that you can write to."
                ) from error
