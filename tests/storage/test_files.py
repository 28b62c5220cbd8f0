import os
import shutil
import stat
import sys
from pathlib import Path
from threading import Thread

import docx
import openpyxl
import pytest

import deckforge
from deckforge.model.errors import UnwritableFileError
from deckforge.storage.files import choose_output_folder, write_together, write_whole
from tests.decks import ROOT, write_workbook

SAVED = ROOT / "tests" / "workbook" / "saved"
RELEASED = sorted((ROOT / "tests" / "promises" / "releases").glob("*/stored/*.xlsx"))
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links, pipes and modes")


def saved_again(name):
    deckforge.export("deck.xlsx", name, format="xlsx")
    openpyxl.load_workbook(name).save(name)


USERS_DOCUMENTS = {
    "other.xlsx": write_workbook,
    "without-an-ending": write_workbook,
    "saved-again.xlsx": saved_again,
    "other.ods": lambda name: shutil.copy(next(SAVED.glob("*.ods")), name),
    "other.xls": lambda name: shutil.copy(next(SAVED.glob("*.xls")), name),
    "other.docx": lambda name: docx.Document().save(name),
    "cut-short.xlsx": lambda name: Path(name).write_bytes(Path("deck.xlsx").read_bytes()[:900]),
}


@pytest.mark.parametrize("command", ["validate", "export"])
@pytest.mark.parametrize("name", USERS_DOCUMENTS)
def test_a_users_document_is_replaced_only_with_force(run, command, name):
    deck = write_workbook()
    USERS_DOCUMENTS[name](name)
    before = Path(name).read_bytes()
    refused = run(command, deck, "--out", f"new/../{name}")
    assert (refused.exit_code, Path(name).read_bytes()) == (2, before)
    assert name in refused.stderr
    assert "--force" in refused.stderr
    assert run(command, deck, "--out", name, "--force").exit_code == 0
    assert Path(name).read_bytes() != before


def test_python_needs_force_too():
    deck, other = write_workbook(), write_workbook("other.xlsx")
    with pytest.raises(deckforge.DeckforgeError, match="may hold your work"):
        deckforge.export(deck, other)
    deckforge.export(deck, other, force=True)
    assert other.read_bytes().startswith(b"{")


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.name)
def test_our_own_workbooks_are_replaced(run, released):
    shutil.copy(released, "ours.xlsx")
    for format_name in ("xlsx", "kahoot", "xlsx"):
        done = run("export", write_workbook(), "--format", format_name, "--out", "ours.xlsx")
        assert done.exit_code == 0


@pytest.mark.parametrize(("name", "content"), [("empty.xlsx", b""), ("notes.txt", b"mine")])
def test_other_files_are_replaced(name, content):
    Path(name).write_bytes(content)
    write_whole(Path(name), b"new")
    assert Path(name).read_bytes() == b"new"


@posix_only
def test_a_link_stays_and_its_file_keeps_its_mode():
    file, link = Path("private.json"), Path("link.json")
    file.write_bytes(b"old")
    file.chmod(0o600)
    link.symlink_to(file)
    write_whole(link, b"new")
    assert link.is_symlink()
    assert (file.read_bytes(), stat.S_IMODE(file.stat().st_mode)) == (b"new", 0o600)


@posix_only
def test_a_link_does_not_lead_past_the_protection():
    Path("link.json").symlink_to(write_workbook())
    with pytest.raises(UnwritableFileError, match="--force"):
        write_whole(Path("link.json"), b"new")


@posix_only
def test_a_pipe_is_written_into():
    pipe, received = Path("pipe"), []
    os.mkfifo(pipe)
    reader = Thread(target=lambda: received.append(pipe.read_bytes()), daemon=True)
    reader.start()
    write_whole(pipe, b"new")
    reader.join(10)
    assert (received, pipe.is_fifo()) == ([b"new"], True)


@pytest.fixture
def hold_open(monkeypatch):
    """As a viewer does on Windows, where the file then cannot be replaced."""

    def hold_open(name):
        replace = Path.replace

        def refuse(path, target):
            if Path(target).name == name:
                raise PermissionError
            return replace(path, target)

        monkeypatch.setattr(Path, "replace", refuse)

    return hold_open


def test_files_that_belong_together_are_replaced_all_or_none(hold_open):
    for name in ("first", "held"):
        Path(name).write_bytes(b"old")
    hold_open("held")
    with pytest.raises(UnwritableFileError, match=r"held: it is open .* No file changed"):
        write_together({Path(name): b"new" for name in ("first", "added", "held")})
    left = {path.name: path.read_bytes() for path in Path().iterdir()}
    assert left == {"first": b"old", "held": b"old"}


@pytest.mark.parametrize(
    ("deck", "folder"),
    [("quiz .xlsx", "quiz_"), ("etc..csv", "etc_"), ("aux.csv", "aux_"), ("...csv", "deck")],
)
def test_the_output_folder_has_a_name_that_windows_allows(monkeypatch, deck, folder):
    monkeypatch.setattr(sys, "platform", "win32")
    assert choose_output_folder(Path(deck)) == Path("output", folder)
