"""Writing a file whole or not at all."""

import os
from pathlib import Path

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
