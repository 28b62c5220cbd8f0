import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from openpyxl.styles import Font

from deckforge.jobs.exporting import FORMATS, Export, Format
from tests.decks import typing, write_workbook


def files():
    return sorted(p.as_posix() for p in Path().rglob("*") if p.is_file() and p.name != "deck.xlsx")


@pytest.mark.parametrize(
    ("options", "written"),
    [
        ([], "output/deck/deck.json"),
        (["--format", "xlsx"], "output/deck/workbook.xlsx"),
        (["--format", "moodle", "--out", "."], "moodle.xml"),
        (["--format", "kahoot", "--out", "new/"], "new/kahoot.xlsx"),
        (["--out", "new/mine.json"], "new/mine.json"),
    ],
)
def test_where_an_export_goes_and_that_it_repeats_exactly(run, options, written):
    result = run("export", write_workbook(), *options)
    assert result.stdout == f"Wrote {Path(written)}: 4 cards, 24 questions.\n"
    assert files() == [written]
    first = Path(written).read_bytes()
    assert run("export", "deck.xlsx", *options).exit_code == 0
    assert Path(written).read_bytes() == first


@pytest.mark.parametrize(("name", "start"), [("q.XML", b"<?xml"), ("q.xlsx", b"PK"), ("q", b"{")])
def test_the_ending_suggests_the_format(run, name, start):
    run("export", write_workbook(), "--out", name)
    assert Path(name).read_bytes().startswith(start)


@pytest.mark.parametrize("out", ["deck.xlsx", "new/../deck.xlsx"])
def test_the_input_is_never_replaced(run, out):
    before = write_workbook().read_bytes()
    result = run("export", "deck.xlsx", "--out", out)
    assert (result.exit_code, "never replaces its input" in result.stderr) == (2, True)
    assert Path("deck.xlsx").read_bytes() == before


@pytest.mark.parametrize("out", ["deck.xlsx/deck.json", "n" * 300])
def test_a_place_that_cannot_be_written_is_explained(run, out):
    result = run("export", write_workbook(), "--out", out)
    assert (result.exit_code, "Cannot write" in result.stderr) == (2, True)


def test_stdout_gets_utf8_whatever_the_console():
    deck = write_workbook(edit=typing(C2="Kdo řekl „žluťoučký“?"))
    command = [sys.executable, "-m", "deckforge", "export", deck, "--out", "-"]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert json.loads(output)["cards"][0]["questions"][0]["text"] == "Kdo řekl „žluťoučký“?"
    assert files() == []


def test_warnings_stay_out_of_a_piped_file(run):
    deck = write_workbook(edit=typing(C2="Why " * 25 + "not?"))
    piped = run("export", deck, "--format", "kahoot", "--out", "-")
    written = run("export", deck, "--format", "kahoot", "--out", "quiz.xlsx")
    assert piped.stdout_bytes == Path("quiz.xlsx").read_bytes()
    assert "Questions!C2" in piped.stderr
    assert "Questions!C2" in written.stdout


@pytest.mark.parametrize("out", ["-", "deck.json"])
def test_a_deck_with_errors_exports_nothing(run, out):
    deck = write_workbook(edit=lambda sheet: setattr(sheet["E2"], "font", Font()))
    result = run("export", deck, "--out", out)
    assert (result.exit_code, files()) == (1, [])
    assert (result.stdout == "") == (out == "-")


def test_chosen_cards_keep_their_numbers(run):
    result = run("export", write_workbook(), "--cards", "2,4", "--out", "-")
    assert [card["number"] for card in json.loads(result.stdout)["cards"]] == [2, 4]


def test_a_format_may_be_a_folder_of_files(run, monkeypatch):
    def make(loaded, folder):
        return Export({"title.txt": loaded.deck.title.encode(), "sub/at": folder.name.encode()}, [])

    monkeypatch.setitem(FORMATS, "moodle", Format("pack", make, is_folder=True))
    run("export", write_workbook(), "--format", "moodle", "--out", "mine/")
    assert files() == ["mine/sub/at", "mine/title.txt"]
    assert Path("mine/sub/at").read_bytes() == b"mine"
    assert run("export", "deck.xlsx", "--format", "moodle", "--out", "-").exit_code == 2
