import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.decks import typing, write_workbook


def zipped(**parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


def with_sheet(change):
    with zipfile.ZipFile(write_workbook()) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    part = "xl/worksheets/sheet1.xml"
    return zipped(**parts | {part: change(parts[part])})


REFUSED = {
    "is empty": lambda: b"",
    "is a PDF": lambda: b"%PDF-1.7",
    "Numbers": lambda: zipped(**{"Index/Document.iwa": "x"}),
    "password": lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage\0".encode("utf-16-le"),
    "damaged": lambda: write_workbook().read_bytes()[:2000],
    "DOCTYPE": lambda: with_sheet(lambda xml: b"<!DOCTYPE x>" + xml),
    "50 MB": lambda: b"a" * (50 * 2**20 + 1),
    "200 MB": lambda: with_sheet(lambda xml: xml + b" " * 201 * 2**20),
    "100,000 questions": lambda: b"question,a,b\n" + b"q,x,y\n" * 102_000,
    "later deckforge": lambda: b'{"format": "deckforge-deck", "version": 3}',
    "not a deck": lambda: b'{"name": "package"}',
    "web page": lambda: b"<html><table>",
    "no headings": lambda: b"apples,pears,plums\n1,2,3\n",
    "no variants": lambda: b"category,question,answer\nArt,Who?,b\n",
    "no questions under": lambda: b"question,a,b,c\n",
    "row 3 has 5 values": lambda: b"question,a,b,c\nWho?,x,y,z\nWho, then?,x,y,z\nWhy?,x,y,z\n",
    "line 2 opens a quotation": lambda: b'question,a,b,c\n"Who?,x,y,z\n',
}


@pytest.mark.parametrize("cause", REFUSED)
def test_an_unusable_file_is_named_with_its_cause(run, cause):
    Path("quiz.xlsx").write_bytes(REFUSED[cause]())
    result = run("validate", "quiz.xlsx")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Cannot read quiz.xlsx" in result.stderr
    assert cause in result.stderr


def test_excels_lock_file_points_to_the_workbook(run):
    Path("~$quiz.xlsx").write_bytes(b"\x05owner")
    assert "Give quiz.xlsx itself" in run("validate", "~$quiz.xlsx").stderr


def test_a_merge_of_the_whole_sheet_is_not_expanded(run):
    merge = b'</sheetData><mergeCells><mergeCell ref="H1:XFD1048576"/></mergeCells>'
    Path("quiz.xlsx").write_bytes(with_sheet(lambda xml: xml.replace(b"</sheetData>", merge)))
    assert run("validate", "quiz.xlsx").exit_code == 0


def test_an_output_that_is_locked_survives(run, monkeypatch):
    def locked(*_):
        raise PermissionError

    run("print", write_workbook(), "--only", "cards", "--out", "out")
    before = {path: path.read_bytes() for path in Path("out").iterdir()}
    monkeypatch.setattr(Path, "replace", locked)
    result = run("print", "deck.xlsx", "--only", "cards", "--out", "out", "--paper", "a3")
    assert (result.exit_code, "open in another program" in result.stderr) == (2, True)
    assert {path: path.read_bytes() for path in Path("out").iterdir()} == before


def test_a_narrow_pipe_gets_the_report_and_no_control_character():
    deck = write_workbook(edit=typing(C2="Žába_x001B_[2J?", D2="x", E2="x"))
    command = [sys.executable, "-m", "deckforge", "validate", deck]
    result = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert (result.returncode, result.stderr) == (1, b"")
    assert b"duplicate-variant" in result.stdout
    assert b"\x1b" not in result.stdout
