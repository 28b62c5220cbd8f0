"""Whatever happens, the user's file is the old one or the new one, and can be taken back."""

import os
import shutil
import sys
from hashlib import sha256
from itertools import count
from pathlib import Path

import pytest

from deckforge.model.errors import UnwritableFileError
from deckforge.storage import undo
from deckforge.storage.files import find_data_folder
from deckforge.storage.undo import (
    FileChangedError,
    FileInUseError,
    count_undo_steps,
    hash_content,
    replace_file,
    undo_last,
)
from tests.decks import FORMATS

OLD, NEW = b"old" * 5000, b"new" * 9000
DECK = Path("deck.csv")
needs_fork = pytest.mark.skipif(sys.platform == "win32", reason="it needs fork and rlimits")


@pytest.fixture(autouse=True)
def deck(empty_folder):
    DECK.write_bytes(OLD)


def in_child(work):
    """The exit code of a process that does the work: 2 if it is refused."""
    if not (pid := os.fork()):
        try:
            work()
            os._exit(0)
        except UnwritableFileError:
            os._exit(2)
        finally:
            os._exit(1)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def killed_at(step, work):
    """Whether the work still had a line of the storage package to run at that step."""

    def trace(frame, _event, _argument, steps=count()):  # noqa: B008
        if not frame.f_code.co_filename.endswith(("undo.py", "files.py")):
            return None
        if next(steps) == step:
            os.kill(os.getpid(), 9)
        return trace

    code = in_child(lambda: (sys.settrace(trace), work()))
    assert code in (0, -9)
    return code == -9


@needs_fork
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("undoing", [False, True])
def test_a_kill_at_any_line_leaves_the_old_file_or_the_new(undoing):
    replace_file(DECK, OLD, b"first")
    replace_file(DECK, b"first", OLD)
    seen = set()
    for step in count(0, 2):
        if undoing:
            replace_file(DECK, OLD, NEW)
        work = (lambda: undo_last(DECK)) if undoing else (lambda: replace_file(DECK, OLD, NEW))
        was_killed = killed_at(step, work)
        seen.add(DECK.read_bytes())
        if DECK.read_bytes() == NEW:
            undo_last(DECK)
        assert (DECK.read_bytes(), count_undo_steps(DECK)) == (OLD, 2)
        if not was_killed:
            break
    assert seen == {OLD, NEW}


@needs_fork
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("room", [0, 100, len(OLD) - 1, len(OLD), len(NEW) - 1])
def test_a_full_disk_leaves_the_old_file(room):
    def work():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        replace_file(DECK, OLD, NEW)

    assert in_child(work) == 2
    assert (DECK.read_bytes(), count_undo_steps(DECK)) == (OLD, 0)
    assert list(Path().iterdir()) == [DECK]


def test_steps_are_undone_one_by_one_and_old_ones_are_dropped(monkeypatch):
    monkeypatch.setattr(undo, "KEPT_STEPS", 3)
    versions = [OLD, b"a", b"b", b"a", b"c"]
    for earlier, later in zip(versions, versions[1:], strict=False):  # noqa: RUF007
        replace_file(DECK, earlier, later)
    assert count_undo_steps(DECK) == 3
    for earlier in (b"a", b"b", b"a"):
        undo_last(DECK)
        assert DECK.read_bytes() == earlier
    with pytest.raises(UnwritableFileError, match="no change"):
        undo_last(DECK)


@pytest.mark.parametrize("lock", ["~$deck.csv", ".~lock.deck.csv#"])
def test_an_open_file_is_refused(lock):
    Path(lock).touch()
    with pytest.raises(FileInUseError, match="is open in"):
        replace_file(DECK, OLD, NEW)
    assert DECK.read_bytes() == OLD


def test_a_changed_or_read_only_file_is_refused():
    with pytest.raises(FileChangedError):
        replace_file(DECK, b"what was read", NEW)
    DECK.chmod(0o444)
    with pytest.raises(UnwritableFileError, match="read-only"):
        replace_file(DECK, OLD, NEW)
    assert DECK.read_bytes() == OLD


def test_version_1_of_the_history_is_read():
    path = os.fsencode(os.path.normcase(DECK.resolve()))
    folder = find_data_folder() / "undo-1" / hash_content(path)
    folder.mkdir(parents=True)
    DECK.write_bytes(b"abc")
    (folder / "000001-ba7816bf8f01cfea4141.csv").write_bytes(OLD)
    undo_last(DECK)
    assert DECK.read_bytes() == OLD


def test_a_change_that_was_kept_in_version_1_can_be_undone():
    DECK.write_bytes(b"after")
    name = sha256(os.fsencode(os.path.normcase(DECK.resolve()))).hexdigest()[:20]
    shutil.copytree(FORMATS / "undo-v1", find_data_folder() / "undo-1" / name)
    undo_last(DECK)
    assert DECK.read_bytes() == b"before"
