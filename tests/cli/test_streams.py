"""The program itself, with the streams, locale and temporary folder that a system can give it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.decks import ROOT, typing, write_workbook

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and byte names")
ASCII = "LC_ALL=C PYTHONUTF8=0 PYTHONCOERCECLOCALE=0"


def shell(line):
    write_workbook()
    # -B: under `ulimit -f`, Python would leave cut-off bytecode that breaks every later run.
    line = line.replace("deckforge", f'"{sys.executable}" -B -m deckforge')
    names = {**os.environ, "PYTHONPATH": str(ROOT)}
    return subprocess.run(line, shell=True, capture_output=True, input=b"", env=names, check=False)


@linux_only
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("deckforge --help >/dev/full", "no space left"),
        ("deckforge validate deck.xlsx >/dev/full", "no space left"),
        ("deckforge export deck.xlsx --out - >/dev/full", "no space left"),
        ("deckforge export deck.xlsx --out /dev/full", "no space left"),
        ("deckforge play deck.xlsx >/dev/full", "no space left"),
        ("deckforge validate deck.xlsx >&-", "output is closed"),
        ("deckforge export deck.xlsx --out - >&-", "output is closed"),
        ("deckforge play deck.xlsx >&-", "output is closed"),
        ("deckforge play deck.xlsx --proofread <&-", "input is closed"),
        (f"{ASCII} deckforge play deck.xlsx --players Žáci", "PYTHONUTF8"),
        (f"{ASCII} deckforge calibrate --printer Žofie --flip long", "PYTHONUTF8"),
        ("cp deck.xlsx caf\udce9.xlsx; deckforge validate caf*", ".xlsx is not in this system's"),
        ("cp deck.xlsx caf\udce9.xlsx; deckforge export caf*", "Rename the file"),
        ("ulimit -f 1; deckforge new quiz.xlsx", "temporary folder"),
        ("ulimit -f 1; deckforge export deck.xlsx --cards 1 --format kahoot", "temporary folder"),
        ("ulimit -f 0; deckforge export deck.xlsx --format kahoot", "temporary folder"),
    ],
    ids=ascii,
)
def test_a_fault_of_the_surroundings_gets_a_message(line, cause):
    done = shell(line)
    message = done.stderr.decode(errors="replace")
    assert (done.returncode, "Traceback" in message) == (2, False), message
    assert cause in message


@linux_only
def test_a_command_that_writes_files_needs_no_streams():
    assert shell("deckforge validate deck.xlsx --out report.txt <&- >&- 2>&-").returncode == 0
    assert "24 questions" in Path("report.txt").read_text(encoding="utf-8")


@linux_only
def test_a_file_written_to_stdout_by_name_holds_nothing_else():
    shell("deckforge export deck.xlsx --out /dev/stdout >deck.json")
    assert json.loads(Path("deck.json").read_bytes())["title"] == "Deck"


@linux_only
def test_a_refusal_that_cannot_be_written_keeps_its_exit_code():
    assert shell("deckforge validate missing.xlsx 2>/dev/full").returncode == 2


def test_piped_text_keeps_its_letters():
    write_workbook("czech.xlsx", edit=typing(C2="Žluťoučký kůň?", C8="Žluťoučký kůň?"))
    assert "Žluťoučký kůň" in shell("deckforge validate czech.xlsx").stdout.decode()
