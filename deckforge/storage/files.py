"""Writes files whole or not at all, locks one, and finds the output and data folders."""

import os
import re
import stat
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple, SupportsBytes

from deckforge.model.errors import UnwritableFileError
from deckforge.storage.documents import is_users_document

_DESCRIPTOR = re.compile(r"/dev/std(out|err)|/(dev|proc/self)/fd/\d+")
_PRINT_RECORD = re.compile(r"printed-\d{4}-\d\d-\d\d(-\d+)?\.json")
_BAD_ON_WINDOWS = re.compile(r"[. ]+$|(?:(?<=^con|^prn|^aux|^nul)|(?<=^com\d|^lpt\d))$", re.I)


class _Replacement(NamedTuple):
    path: Path  # as the user gave it
    target: Path  # with links followed
    new: Path
    old: Path | None  # a second name for what it replaces, if that may have to be put back


def write_whole(path: Path, content: bytes, *, force: bool = False) -> None:
    """Replace the file in one step, so that a crash or a full disk leaves the old one.

    Only with `force` does it replace a user's own workbook or Word file. A link is followed, a
    pipe or device is written into, and a file keeps its mode.
    """
    write_together({path: content}, force=force)


def write_together(files: Mapping[Path, SupportsBytes], *, force: bool = False) -> None:
    """`write_whole` for files that belong together: if one cannot be replaced, none is."""
    with ExitStack() as cleanup:
        replacements, streams = [], []
        for path, content in files.items():
            with _explain_errors(path):
                _require_replaceable(path, force)
                if _is_stream(path):
                    streams.append(path)
                else:
                    whole = bytes(content)  # one at a time, from a Spool
                    replacements.append(_prepare(path, whole, cleanup, keep_old=len(files) > 1))
        for path in streams:
            with _explain_errors(path), path.open("ab") as stream:
                stream.write(bytes(files[path]))
        _replace_all(replacements)


def _require_replaceable(path: Path, force: bool) -> None:
    real = Path(os.path.realpath(path))  # new/../deck.xlsx is deck.xlsx once the folder is made
    if real.is_dir():
        raise UnwritableFileError(f"Cannot write {path}: it is a folder. Give a file's name.")
    if not force and _PRINT_RECORD.fullmatch(real.name) and real.exists():
        raise UnwritableFileError(
            f"{path} is the record of a print, which --since needs. Choose another name with --out."
        )
    if not force and is_users_document(real):
        raise UnwritableFileError(
            f"{path} may hold your work: deckforge did not write it, or another program has saved "
            "it since. Choose another name with --out, or add --force to replace it."
        )


def _is_stream(path: Path) -> bool:
    """/dev/stdout is one even where the shell has led it into a file."""
    return bool(_DESCRIPTOR.fullmatch(str(path))) or (path.exists() and not path.is_file())


def _prepare(path: Path, content: bytes, cleanup: ExitStack, *, keep_old: bool) -> _Replacement:
    path.parent.mkdir(parents=True, exist_ok=True)
    target = Path(os.path.realpath(path))
    earlier = target.stat() if os.path.lexists(target) else None
    new, old = _name_beside(target, cleanup), None
    with new.open("xb") as file:
        if earlier and sys.platform != "win32":
            with suppress(OSError):  # only root may give a file away
                os.fchown(file.fileno(), earlier.st_uid, earlier.st_gid)
            with suppress(OSError):  # a memory stick has no modes
                os.fchmod(file.fileno(), stat.S_IMODE(earlier.st_mode))
        file.write(content)
        if is_users_document(target):  # the one kind that a power cut must not leave empty
            file.flush()
            os.fsync(file.fileno())
    if earlier and keep_old:
        old = _name_beside(target, cleanup)
        _duplicate(target, old)
    return _Replacement(path, target, new, old)


def _duplicate(path: Path, duplicate: Path) -> None:
    if sys.platform != "win32":  # there, a link to a file that a viewer holds cannot be deleted
        with suppress(OSError):
            os.link(path, duplicate)
            return
    duplicate.write_bytes(path.read_bytes())


def _name_beside(target: Path, cleanup: ExitStack) -> Path:
    """For a file that is deleted in the end, unless it has been renamed."""
    path = target.with_name(f".deckforge-{os.urandom(6).hex()}.partial")

    @cleanup.callback
    def delete() -> None:
        with suppress(OSError):
            path.unlink()

    return path


def _replace_all(replacements: list[_Replacement]) -> None:
    done: list[_Replacement] = []
    try:
        for each in replacements:
            with _explain_errors(each.path):
                each.new.replace(each.target)
            done.append(each)
    except (UnwritableFileError, KeyboardInterrupt) as error:
        still_new = [str(each.path) for each in done if not _put_back(each)]
        if isinstance(error, KeyboardInterrupt) or len(replacements) == 1:
            raise
        state = f"Only these are new: {', '.join(still_new)}." if still_new else "No file changed."
        raise UnwritableFileError(f"{error} {state}") from error


def _put_back(replacement: _Replacement) -> bool:
    try:
        if replacement.old:
            replacement.old.replace(replacement.target)
        else:
            replacement.target.unlink()
    except OSError:
        return False
    return True


@contextmanager
def _explain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UnwritableFileError(f"Cannot write {path}: {_suggest_way_out(error)}") from error


@contextmanager
def explain_temporary_errors() -> Iterator[None]:
    """Around work whose only files are in the system's temporary folder."""
    try:
        yield
    except OSError as error:
        import tempfile

        folder = f" {os.fsdecode(tempfile.tempdir)}" if tempfile.tempdir else ""
        raise UnwritableFileError(
            f"Cannot write in the temporary folder{folder}: it is full or read-only. "
            "Make room there, or name another in the environment variable TMPDIR."
        ) from error


def _suggest_way_out(error: OSError) -> str:
    if isinstance(error, PermissionError):
        return (
            "it is open in another program, or the folder is read-only. "
            "Close it, or choose another place with --out."
        )
    if isinstance(error, FileExistsError | NotADirectoryError):
        return "a file stands where its folder should be. Choose another place with --out."
    return f"{(error.strerror or str(error)).lower()}. Choose another place with --out."


def is_same_file(output: Path, source: Path) -> bool:
    """By the real path: new/../deck.xlsx is deck.xlsx as soon as the folder has been made."""
    try:
        return source.samefile(os.path.realpath(output))
    except OSError:
        return False


def choose_output_folder(deck: Path) -> Path:
    """Where a deck's files go unless the user says: output/DECK, in a name the system allows."""
    name = deck.stem if deck.stem.strip(".") else "deck"
    return Path("output", _BAD_ON_WINDOWS.sub("_", name) if sys.platform == "win32" else name)


def find_data_folder() -> Path:
    if chosen := os.environ.get("DECKFORGE_DATA"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("deckforge", appauthor=False)


if sys.platform == "win32":
    import msvcrt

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
def hold_lock(file: BinaryIO) -> Iterator[None]:
    """The system frees the lock of a killed program. Some network drives have no locks at all."""
    with suppress(OSError):
        _hold(file, True)
    try:
        yield
    finally:
        with suppress(OSError):
            _hold(file, False)
