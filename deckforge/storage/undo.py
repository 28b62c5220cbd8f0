"""Replaces a user's own file, and keeps the earlier ones so that each change can be undone.

Each file has a folder, undo-1/HASH OF ITS PATH, in the data folder. A step in it is the earlier
file itself, named NUMBER-VERSION.ENDING after the version that replaced it.
"""

import hashlib
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from deckforge.model.errors import UnwritableFileError
from deckforge.storage.files import find_data_folder, hold_lock, write_whole

KEPT_STEPS = 50
KEPT_BYTES = 500 * 1024 * 1024  # for one file; its last step is kept whatever its size


class FileInUseError(UnwritableFileError):
    """The file is open in a spreadsheet program, which would write over the change."""


class FileChangedError(UnwritableFileError):
    """The file was saved by another program since it was read, or since its last edit."""


def hash_content(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


def replace_file(path: Path, earlier: bytes, content: bytes) -> None:
    """Only if the file still holds `earlier`."""
    with _lock_history(path) as folder:
        require_writable(path)
        _require_content(path, earlier)
        steps = _list_steps(folder, earlier)
        number = int(steps[-1].name.partition("-")[0]) + 1 if steps else 1
        step = folder / f"{number:06}-{hash_content(content)}{path.suffix}"
        _keep(step, earlier)
        try:
            _require_content(path, earlier)  # keeping a large file takes a moment
            write_whole(path, content, force=True)
        except UnwritableFileError:
            step.unlink()
            raise
        size = len(earlier)
        for age, old in enumerate(reversed(steps), 2):
            size += old.stat().st_size
            if age > KEPT_STEPS or size > KEPT_BYTES:
                old.unlink()


def undo_last(path: Path, *, force: bool = False) -> Path | None:
    """With `force` also if the file was saved since. Returns where that version is then kept."""
    with _lock_history(path) as folder:
        require_writable(path)
        present = path.read_bytes()
        if not (steps := _list_steps(folder, present)):
            raise UnwritableFileError(f"There is no change of deckforge's to undo in {path}.")
        kept = None
        if _read_replacing_version(steps[-1]) != hash_content(present):
            if not force:
                raise FileChangedError(
                    f"{path} has been saved since deckforge changed it, so undoing would also "
                    "take back what was typed since."
                )
            kept = (
                folder / f"saved-{time.strftime('%Y-%m-%d')}-{hash_content(present)}{path.suffix}"
            )
            _keep(kept, present)
        write_whole(path, steps[-1].read_bytes(), force=True)
        steps[-1].unlink()
        return kept


def count_undo_steps(path: Path) -> int:
    """How many changes can be undone one after another, without losing anything typed since."""
    count = 0
    with suppress(OSError):
        content = path.read_bytes()
        for step in reversed(_list_steps(_locate_history(path), content, tidy=False)):
            if _read_replacing_version(step) != hash_content(content):
                break
            count, content = count + 1, step.read_bytes()
    return count


def require_writable(path: Path) -> None:
    for file in dict.fromkeys([path, Path(os.path.realpath(path))]):
        locks = {f"~${file.name}": "Excel", f".~lock.{file.name}#": "LibreOffice"}
        for name, program in locks.items():
            if os.path.lexists(file.with_name(name)):
                raise FileInUseError(
                    f"{path} is open in {program}. Close it there, then try again. If it is not "
                    f"open anywhere, delete the hidden file {name} beside it."
                )
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise UnwritableFileError(f"{path} is read-only. Allow changes to it, or work on a copy.")


def _require_content(path: Path, content: bytes) -> None:
    if not path.is_file() or path.read_bytes() != content:
        raise FileChangedError(
            f"{path} has changed since it was read, so nothing was written. Try again."
        )


def _keep(copy: Path, content: bytes) -> None:
    try:
        write_whole(copy, content, force=True)
        with copy.open("rb+") as file:
            os.fsync(file.fileno())
    except UnwritableFileError as error:
        raise error.__cause__ or OSError(str(error)) from None


def _locate_history(path: Path) -> Path:
    name = os.fsencode(os.path.normcase(os.path.realpath(path)))
    return find_data_folder() / "undo-1" / hash_content(name)


@contextmanager
def _lock_history(path: Path) -> Iterator[Path]:
    """Locked, so that two of our programs cannot both find the file unchanged."""
    folder = _locate_history(path)
    try:
        with ExitStack() as held:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            held.enter_context(hold_lock(held.enter_context((folder / "lock").open("ab"))))
            yield folder
    except OSError as error:
        raise UnwritableFileError(
            f"Cannot keep or read the earlier versions of {path} in {folder}: "
            f"{(error.strerror or str(error)).lower()}. Make room there, or name another folder "
            "in the environment variable DECKFORGE_DATA."
        ) from error


def _list_steps(folder: Path, present: bytes, *, tidy: bool = True) -> list[Path]:
    """Oldest first. One that equals the present file was left by a program that was killed."""
    steps = sorted(folder.glob("[0-9]*-*"))
    if steps and steps[-1].read_bytes() == present:
        unfinished = steps.pop()
        if tidy:
            unfinished.unlink()
    return steps


def _read_replacing_version(step: Path) -> str:
    return step.name.partition("-")[2].partition(".")[0]
