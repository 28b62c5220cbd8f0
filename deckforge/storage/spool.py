"""Holds files that wait to be written together, which may be too many for the memory."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from threading import Lock
from typing import BinaryIO, SupportsBytes
from weakref import finalize

IN_MEMORY = 32_000_000  # bytes


class Spool:
    """The first files stay in memory. The rest go to a temporary file that the system deletes."""

    def __init__(self) -> None:
        self._room = IN_MEMORY
        self._lock = Lock()

    def keep(self, content: bytes) -> SupportsBytes:
        """`bytes()` of the result gives the content back."""
        self._room -= len(content)
        if self._room < 0:
            with suppress(OSError), self._lock:  # without room on the disk, the memory must do
                start = self._file.seek(0, 2)
                if self._file.write(content) == len(content):
                    return _Spooled(self, start, len(content))
        return content

    def read(self, start: int, length: int) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(length)

    @cached_property
    def _file(self) -> BinaryIO:
        """Unbuffered, so that a full disk shows in the write that meets it."""
        from tempfile import TemporaryFile

        file = TemporaryFile(buffering=0)  # noqa: SIM115
        finalize(self, file.close)
        return file


@dataclass(frozen=True)
class _Spooled:
    spool: Spool
    start: int
    length: int

    def __bytes__(self) -> bytes:
        return self.spool.read(self.start, self.length)
