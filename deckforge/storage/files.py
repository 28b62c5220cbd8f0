"""Writes a file whole or not at all, locks one, and finds the user's data folder."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from deckforge.model.errors import UnwritableFileError


def write_whole(path: Path, content: bytes) -> None:
    """Replace the file in one step, so that a crash or a full disk leaves the old one."""
    try:
        if path.is_dir():
            raise UnwritableFileError(f"Cannot write {path}: it is a folder. Give a file's name.")
        partial = path.with_name(f".deckforge-{os.urandom(6).hex()}.partial")
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(content)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise UnwritableFileError(f"Cannot write {path}: {_way_out(error)}") from error


def is_same_file(output: Path, source: Path) -> bool:
    """By the real path: new/../deck.xlsx is deck.xlsx as soon as the folder has been made."""
    try:
        return source.samefile(os.path.realpath(output))
    except OSError:
        return False


def _way_out(error: OSError) -> str:
    if isinstance(error, PermissionError):
        return (
            "it is open in another program, or the folder is read-only. "
            "Close it, or choose another place with --out."
        )
    if isinstance(error, FileExistsError | NotADirectoryError):
        return "a file stands where its folder should be. Choose another place with --out."
    return f"{(error.strerror or str(error)).lower()}. Choose another place with --out."


def data_folder() -> Path:
    if chosen := os.environ.get("DECKFORGE_DATA"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("deckforge", appauthor=False)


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
