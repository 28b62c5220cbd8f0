import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from deckforge.catalog.templates import SAMPLE_DECKS, list_sample_decks
from deckforge.jobs.proofreading import open_notebook, read_status
from deckforge.model.errors import BadChoiceError, UnreadableFileError, UnwritableFileError
from deckforge.storage.files import find_data_folder
from tests.decks import FORMATS, ROOT, make_deck

PATH, NOTES = Path("deck.xlsx"), Path("deck.proofread.jsonl")
DECK = make_deck()
FIRST, SECOND, THIRD, *_ = DECK.cards[0].questions


def status(path=PATH, deck=DECK):
    return read_status(path, deck)


def notes(path=PATH):
    return [placed.flag.note for placed in status(path).flags]


def test_without_notes_there_is_no_status_and_no_file():
    assert status() is None
    assert [*Path().iterdir(), *find_data_folder().iterdir()] == []


def test_steps_are_saved_beside_the_deck_and_shared_with_its_export():
    notebook = open_notebook(PATH)
    notebook.mark_read(FIRST)
    notebook.flag(SECOND, "Příliš\nsnadné")
    assert list(Path().iterdir()) == [NOTES]
    assert (status().read, status().total) == (1, 24)
    assert notes(Path("deck.json")) == ["Příliš snadné"]


def test_a_second_note_joins_the_first_and_each_closes_alone():
    notebook = open_notebook(PATH)
    first = notebook.flag(FIRST, "one")
    notebook.flag(FIRST, "two")
    assert notes() == ["one", "two"]
    notebook.close_flag(first.id)
    assert notes() == ["two"]
    with pytest.raises(BadChoiceError, match="no flag"):
        notebook.close_flag("unknown")


def test_a_long_lived_notebook_sees_other_writers_and_a_deleted_file():
    studio, terminal = open_notebook(PATH), open_notebook(PATH)
    studio.mark_read(FIRST)
    terminal.mark_read(SECOND)
    assert studio.is_read(SECOND)
    NOTES.unlink()
    terminal.mark_read(THIRD)
    assert [studio.is_read(question) for question in (FIRST, SECOND, THIRD)] == [False, False, True]


def test_processes_and_threads_that_write_at_once_lose_nothing():
    script = (
        "from pathlib import Path; from tests.decks import make_deck\n"
        "from deckforge.jobs.proofreading import open_notebook\n"
        f"notebook = open_notebook(Path({str(PATH.resolve())!r}))\n"
        "cards = make_deck(100).cards\n"
        "print(flush=True); input()\n"
        "for card in cards: notebook.mark_read(card.questions[0])"
    )
    deck, notebook = make_deck(100), open_notebook(PATH)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, **pipes) as other:
        other.stdout.readline()
        other.stdin.write(b"\n")
        with ThreadPoolExecutor(4) as threads:
            list(threads.map(notebook.mark_read, (q for c in deck.cards for q in c.questions[1:])))
    assert status(deck=deck).read == 600


def test_a_file_cut_at_any_byte_loses_only_its_last_step():
    notebook = open_notebook(PATH)
    notebook.mark_read(FIRST)
    notebook.flag(FIRST, "žluťoučký")
    whole = NOTES.read_bytes()
    end_of_first_step = whole.index(b"]}") + 2
    for length in range(len(whole)):
        NOTES.write_bytes(whole[:length])
        open_notebook(PATH).mark_read(SECOND)
        assert status().problem is None
        assert status().read == 1 + (length >= end_of_first_step)


def test_a_step_only_adds_a_line():
    notebook = open_notebook(PATH)
    notebook.mark_read(FIRST)
    before = NOTES.read_bytes()
    notebook.mark_read(SECOND)
    assert NOTES.read_bytes().removeprefix(before).count(b"\n") == 1


HEADER = b'{"format": "deckforge-proofreading", "version": 1}\n'


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"my own notes", "damaged at line 1"),
        (b"\xff\xfe\x00\x01\n", "damaged at line 1"),
        (b"[]\n", "damaged at line 1"),
        (HEADER + b'{"step":"read"}\n', "damaged at line 2"),
        (HEADER + b"ask about card 3", "damaged at line 2"),
        (HEADER.replace(b"1", b"2"), "version 2.*Update deckforge"),
    ],
)
def test_unreadable_notes_are_explained_and_left_alone(content, message):
    opened_earlier = open_notebook(PATH)
    NOTES.write_bytes(content)
    with pytest.raises(UnreadableFileError, match=message):
        opened_earlier.flag(FIRST, "note")
    assert str(NOTES) in status().problem
    assert NOTES.read_bytes() == content


def test_notes_saved_again_by_a_windows_editor_still_open():
    open_notebook(PATH).flag(FIRST, "one")
    NOTES.write_bytes(b"\xef\xbb\xbf" + NOTES.read_bytes().replace(b"\n", b"\r\n").rstrip())
    open_notebook(PATH).flag(FIRST, "two")
    assert notes() == ["one", "two"]


def test_a_samples_notes_go_to_the_data_folder():
    sample = list_sample_decks()["film"]
    open_notebook(sample).flag(FIRST, "note")
    assert notes(sample) == ["note"]
    assert not list(SAMPLE_DECKS.glob("*.jsonl"))


def refuse_writing(monkeypatch, refused):
    """Permissions would not stop an administrator, and Windows folders have other ones."""
    real_open = Path.open

    def open_(path, mode="r", *rest, **options):
        if "a" in mode and refused(path):
            raise PermissionError(13, "Permission denied")
        return real_open(path, mode, *rest, **options)

    monkeypatch.setattr(Path, "open", open_)


def test_a_read_only_folder_keeps_its_notes_and_new_ones_go_to_the_data_folder(monkeypatch):
    mended = open_notebook(PATH).flag(FIRST, "mended")
    open_notebook(PATH).flag(FIRST, "earlier")
    refuse_writing(monkeypatch, lambda path: path == NOTES)
    notebook = open_notebook(PATH)
    notebook.flag(SECOND, "later")
    notebook.close_flag(mended.id)
    assert notebook.path.is_relative_to(find_data_folder())
    assert notes() == ["earlier", "later"]
    assert status(Path("elsewhere/deck.xlsx")) is None


def test_nowhere_to_save_is_explained(monkeypatch):
    refuse_writing(monkeypatch, lambda _path: True)
    with pytest.raises(UnwritableFileError, match="DECKFORGE_DATA"):
        open_notebook(PATH).mark_read(FIRST)


def test_version_1_notes_open():
    shutil.copy(FORMATS / "proofreading-v1.jsonl", NOTES)
    assert status().read == 2
    assert [(p.flag.note, p.state, p.card) for p in status().flags] == [
        ("Two variants are right.", "unchanged", 1)
    ]
