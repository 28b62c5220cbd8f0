"""A deck's proofreading: what has been read, and what is flagged. Each step is saved at once."""

import os
from collections import ChainMap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from hashlib import sha256
from operator import itemgetter
from pathlib import Path
from threading import RLock
from typing import Literal

from deckforge.deck.matching import PlacedQuestion, QuestionFinder, fingerprint
from deckforge.model.errors import BadChoiceError, UnwritableFileError
from deckforge.model.place import NOWHERE, Place
from deckforge.model.question import Question
from deckforge.model.text import make_printable, quote
from deckforge.proofreading.journal import Closing, Flag, Journal, Progress, Step


@dataclass(frozen=True)
class PlacedFlag:
    """An open flag. `found` is None when nothing like its question is left in the deck."""

    flag: Flag
    found: PlacedQuestion | None
    comment: Place | None = None  # its cell, if it is a comment in the deck itself

    @property
    def state(self) -> Literal["unchanged", "edited", "gone"]:
        if self.found is None:
            return "gone"
        same = fingerprint(self.found.question) == fingerprint(self.flag.question)
        return "unchanged" if same else "edited"

    @property
    def question(self) -> Question:
        """As it is now or, if it is gone, as it was."""
        return (self.found or self.flag).question

    @property
    def place(self) -> Place:
        return self.comment or (self.found.question.place if self.found else NOWHERE)

    @property
    def card(self) -> int | None:
        return self.found.card if self.found else None

    @property
    def category(self) -> str | None:
        return (self.found.question.category or None) if self.found else None

    def as_json(self) -> dict[str, object]:
        return {
            "id": self.flag.id,
            "note": self.flag.note,
            "date": self.flag.date,
            "state": self.state,
            "question": self.question.text,
            "flagged_question": self.flag.question.text,
            **self.place.as_json(),
            "card": self.card,
            "category": self.category,
            "comment": bool(self.comment),
        }


def name_flag(question: Question, note: str, origin: str) -> str:
    """An id that is the same each time that this note comes from there."""
    content = "\0".join((fingerprint(question), note, origin))
    return sha256(content.encode("utf-8", "replace")).hexdigest()[:12]


def tidy_note(note: str) -> str:
    return make_printable(" ".join(note.split()))


class Notebook:
    """Every call sees what other programs have saved, and any thread may make it.

    Notes go beside the deck, or to the private file when that cannot be written. Both are read,
    so none is lost when a folder's permissions change.
    """

    def __init__(
        self,
        beside: Path | None,
        private: Path,
        comments: Sequence[PlacedFlag] = (),
        earlier: Sequence[Path] = (),
    ) -> None:
        """`comments` are open flags for as long as the deck has them and nobody closes them.

        `earlier` notes, those of a copy of the deck, are only read.
        """
        self._comments = {placed.flag.id: placed for placed in comments}
        self._private = Journal(private)
        self._usual = Journal(beside) if beside else self._private
        self._journals = [*dict.fromkeys([self._private, self._usual]), *map(Journal, earlier)]
        self._read = ChainMap(*(journal.read for journal in self._journals))
        self._flags = ChainMap(*(journal.flags for journal in self._journals))
        self._lock = RLock()
        self._refresh()

    @property
    def path(self) -> Path:
        """Where the next step will be saved, if that place can be written."""
        return self._private.path if self._private.exists() else self._usual.path

    def exists(self) -> bool:
        return any(journal.exists() for journal in self._journals)

    def mark_read(self, *questions: Question) -> None:
        self._save(Progress(step="read", questions=tuple(map(fingerprint, questions))))

    def mark_unread(self, questions: Iterable[Question]) -> None:
        """Have them come up again. Their flags stay."""
        self._save(Progress(step="unread", questions=tuple(map(fingerprint, questions))))

    def flag(self, question: Question, note: str, card: int | None = None) -> Flag:
        """A question may have several flags: a second note never replaces the first."""
        flag = Flag(
            id=os.urandom(6).hex(),
            note=tidy_note(note),
            date=date.today().isoformat(),
            question=question,
            card=card,
        )
        self._save(flag)
        return flag

    def merge_flags(self, flags: Iterable[Flag]) -> list[Flag]:
        """Returns those that were new. One that was merged and closed stays closed."""
        with self._lock:
            self._refresh()
            new = list({flag.id: flag for flag in flags if flag.id not in self._flags}.values())
            if new:
                self._save(*new)
            return new

    def close_flag(self, flag_id: str) -> None:
        with self._lock:
            self._refresh()
            if flag_id not in self._flags and flag_id not in self._comments:
                raise BadChoiceError(f"These notes have no flag {quote(flag_id)}.")
            self._save(Closing(id=flag_id))

    def reopen_flag(self, flag: Flag) -> None:
        self._save(flag)

    def is_read(self, question: Question) -> bool:
        return self.which_are_read([question])[0]

    def which_are_read(self, questions: Iterable[Question]) -> list[bool]:
        with self._lock:
            self._refresh()
            return [self._read.get(fingerprint(question), False) for question in questions]

    def open_flags(self) -> list[Flag]:
        with self._lock:
            self._refresh()
            comments = (c.flag for id_, c in self._comments.items() if id_ not in self._flags)
            return [*filter(None, self._flags.values()), *comments]

    def placed_flags(self, questions: list[PlacedQuestion]) -> list[PlacedFlag]:
        """The open flags, each with its question as it is now, in the deck's order."""
        finder = QuestionFinder(questions)

        def place(index: int, flag: Flag) -> PlacedFlag:
            found = questions[index] if index < len(questions) else None
            return self._comments.get(flag.id) or PlacedFlag(flag, found)

        def find(flag: Flag) -> int:
            old = PlacedQuestion(flag.question, flag.card)
            index = finder.find(old, lambda i: self._was_there_before(questions[i].question, flag))
            return len(questions) if index is None else index

        with self._lock:
            found = sorted(((find(flag), flag) for flag in self.open_flags()), key=itemgetter(0))
        return [place(index, flag) for index, flag in found]

    def _was_there_before(self, question: Question, flag: Flag) -> bool:
        """A question that stood beside the flagged one cannot be its edited self, however alike."""
        name = fingerprint(question)
        return not flag.merged and any(
            journal.first_seen[name] < journal.first_seen.get(flag.id, 0)
            for journal in self._journals
            if name in journal.first_seen
        )

    def _refresh(self) -> None:
        for journal in self._journals:
            journal.refresh()

    def _save(self, *steps: Step) -> None:
        with self._lock:
            if self.path != self._private.path:
                try:
                    return self._usual.add(*steps)
                except OSError:
                    pass  # a read-only folder, most likely
            try:
                self._private.path.parent.mkdir(parents=True, exist_ok=True)
                return self._private.add(*steps)
            except OSError as error:
                raise UnwritableFileError(
                    f"Cannot save the proofreading notes in {self._private.path}: "
                    f"{error.strerror}. Free some space, or set DECKFORGE_DATA to a folder "
                    "that you can write to."
                ) from error
