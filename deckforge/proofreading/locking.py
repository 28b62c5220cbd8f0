"""One writer at a time. The file itself is locked: a lock library would leave a second file."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

if sys.platform == "win32":
    import msvcrt
    import os

    def _hold(file: BinaryIO, held: bool) -> None:
        # Windows bars readers from a locked byte, so lock one far beyond the end.
        position = os.lseek(file.fileno(), 0, os.SEEK_CUR)
        os.lseek(file.fileno(), 2**30, os.SEEK_SET)
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_LOCK if held else msvcrt.LK_UNLCK, 1)
        finally:
            os.lseek(file.fileno(), position, os.SEEK_SET)

else:
    import fcntl

    def _hold(file: BinaryIO, held: bool) -> None:
        fcntl.flock(file, fcntl.LOCK_EX if held else fcntl.LOCK_UN)


@contextmanager
def locked(file: BinaryIO) -> Iterator[None]:
    """The system frees the lock of a killed program. Some network drives have no locks at all."""
    with suppress(OSError):
        _hold(file, True)
    try:
        yield
    finally:
        with suppress(OSError):
            _hold(file, False)
