"""A notes file: a header, then a line of JSON per step, only ever added to.

So a step costs the same in any deck, two programs can share the file, and a kill can tear only
the last line, which the next writer drops.
"""

import json
import os
from functools import cache
from pathlib import Path
from typing import Annotated, BinaryIO, Literal

from pydantic import Field, TypeAdapter

from deckforge.deck.matching import fingerprint
from deckforge.model.base import Frozen
from deckforge.model.errors import UnreadableFileError
from deckforge.model.question import Question
from deckforge.storage.files import hold_lock


class Progress(Frozen):
    step: Literal["read", "unread"]
    questions: tuple[str, ...]  # fingerprints


class Flag(Frozen):
    """It keeps the question as it was, so that the note makes sense after any edit."""

    step: Literal["flag"] = "flag"
    id: str
    note: str
    date: str
    question: Question
    card: int | None = None
    merged: bool | None = None  # written elsewhere, so it may be older than the steps before it


class Closing(Frozen):
    step: Literal["close"] = "close"
    id: str


Step = Annotated[Progress | Flag | Closing, Field(discriminator="step")]


FORMAT = "deckforge-proofreading"
VERSION = 1
_HEADER = json.dumps({"format": FORMAT, "version": VERSION}).encode() + b"\n"
_STEP_START = b'{"step":'


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.read: dict[str, bool] = {}  # by fingerprint
        self.flags: dict[str, Flag | None] = {}  # by id; None once closed
        self.first_seen: dict[str, int] = {}  # the line of each fingerprint and flag
        self._forget()

    def exists(self) -> bool:
        return os.path.lexists(self.path)  # unlike Path.exists, it never raises

    def refresh(self) -> None:
        """Take in what other programs have added."""
        if not self.exists():
            self._forget()
            return
        try:
            with self.path.open("rb") as file:
                self._catch_up(file)
        except OSError as error:
            raise UnreadableFileError(
                f"Cannot read the proofreading notes in {self.path}: {error.strerror}. "
                "Make the file readable, or move it away to start afresh."
            ) from error

    def add(self, *steps: Step) -> None:
        line = b"".join(step.model_dump_json(exclude_none=True).encode() + b"\n" for step in steps)
        with self.path.open("a+b") as file, hold_lock(file):
            if self._catch_up(file):
                file.truncate(self._end)
            if not self._lines:
                line = _HEADER + line
            elif not self._last.endswith(b"\n"):
                line = b"\n" + line
            file.write(line)
            file.flush()
            if any(isinstance(step, Flag) for step in steps):  # words must outlast a power cut too
                os.fsync(file.fileno())
            self._catch_up(file)

    def _forget(self) -> None:
        for known in (self.read, self.flags, self.first_seen):
            known.clear()
        self._end, self._lines, self._last = 0, 0, b""

    def _catch_up(self, file: BinaryIO) -> bool:
        """Read on from the last known line. True if the file ends in a torn one."""
        file.seek(self._end - len(self._last))
        if file.readline() != self._last:  # edited or replaced meanwhile
            self._forget()
            file.seek(0)
        for line in file:
            try:
                self._take(line)
            except ValueError as error:
                if self._is_torn(line):
                    return True
                raise self._damaged() from error
            self._end, self._lines, self._last = self._end + len(line), self._lines + 1, line
        return False

    def _take(self, line: bytes) -> None:
        if not self._lines:
            self._check_header(line)
        elif line.strip():
            self._apply(_make_step_reader().validate_json(line))

    def _apply(self, step: Step) -> None:
        match step:
            case Progress():
                for question in step.questions:
                    self.read[question] = step.step == "read"
                    self.first_seen.setdefault(question, self._lines)
            case Flag():
                self.flags[step.id] = step
                for name in (step.id, fingerprint(step.question)):
                    self.first_seen.setdefault(name, self._lines)
            case Closing():
                self.flags[step.id] = None

    def _check_header(self, line: bytes) -> None:
        header = json.loads(line[:500].decode("utf-8-sig"))
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise ValueError("not a notes file")
        if header.get("version") != VERSION:
            raise UnreadableFileError(
                f"The proofreading notes in {self.path} are of version {header.get('version')}, "
                f"and this deckforge reads version {VERSION}. Update deckforge to use them."
            )

    def _is_torn(self, line: bytes) -> bool:
        start = _STEP_START if self._lines else _HEADER
        written = line.rstrip(b"\0")  # a power cut can leave zeros
        return not line.endswith(b"\n") and start.startswith(written[: len(start)])

    def _damaged(self) -> UnreadableFileError:
        mend = "delete that line in a text editor" if self._lines else "restore it from a copy"
        return UnreadableFileError(
            f"The proofreading notes in {self.path} are damaged at line {self._lines + 1}. "
            f"The file was left as it is: {mend}, or move the file away to start afresh."
        )


@cache
def _make_step_reader() -> TypeAdapter[Step]:
    return TypeAdapter(Step)
