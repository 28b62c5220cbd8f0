import tempfile
import tracemalloc

from deckforge.storage import spool
from deckforge.storage.spool import Spool

MEGABYTE = 2**20


def test_only_the_first_files_stay_in_memory(monkeypatch):
    monkeypatch.setattr(spool, "IN_MEMORY", 2 * MEGABYTE)
    tracemalloc.start()
    store = Spool()
    kept = [store.keep(bytes([number]) * MEGABYTE) for number in range(10)]
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 3 * MEGABYTE
    assert all(bytes(kept[number]) == bytes([number]) * MEGABYTE for number in (7, 0, 9, 2))


def test_without_a_temporary_folder_all_stay_in_memory(monkeypatch):
    monkeypatch.setattr(spool, "IN_MEMORY", 0)
    monkeypatch.setattr(tempfile, "tempdir", "no-such-folder")
    assert bytes(Spool().keep(b"card")) == b"card"
