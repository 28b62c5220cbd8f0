"""A file is written whole or not at all. A limit on file size cuts a real write short."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.decks import write_workbook

pytest.importorskip("resource", reason="this system cannot limit a file's size")

# Past the limit a write fails as on a full disk or, with SIG_DFL, the process is killed.
LIMITED = """
import resource, runpy, signal
signal.signal(signal.SIGXFSZ, signal.{reaction})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))
runpy.run_module("deckforge", run_name="__main__")
"""
EARLIER = b"the earlier file"
COMMANDS = {
    "deck.json": "export deck.xlsx --out out/deck.json",
    "cards.pdf": "print deck.xlsx --only cards --out out",
    "report.html": "validate deck.xlsx --out out/report.html",
    "game.toml": "template ring --force --out out/game.toml",
}


@pytest.fixture(autouse=True)
def out():
    write_workbook()
    Path("out").mkdir()


def cut_short(command, reaction="SIG_IGN", typed=""):
    program = [sys.executable, "-B", "-c", LIMITED.format(reaction=reaction), *command.split()]
    return subprocess.run(program, input=typed, capture_output=True, encoding="utf-8", check=False)


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_full_disk_leaves_the_earlier_file_and_nothing_else(name):
    Path("out", name).write_bytes(EARLIER)
    result = cut_short(COMMANDS[name])
    assert (result.returncode, name in result.stderr) == (2, True)
    assert contents("out") == {name: EARLIER}


def test_a_full_disk_leaves_no_part_of_a_new_file():
    assert cut_short(COMMANDS["deck.json"]).returncode == 2
    assert contents("out") == {}


def test_a_kill_in_the_middle_of_a_write_leaves_the_earlier_file():
    Path("out/deck.json").write_bytes(EARLIER)
    assert cut_short(COMMANDS["deck.json"], "SIG_DFL").returncode == -signal.SIGXFSZ
    assert Path("out/deck.json").read_bytes() == EARLIER


def test_a_full_disk_leaves_the_saved_match(run, monkeypatch):
    monkeypatch.setenv("DECKFORGE_DATA", str(Path("out").absolute()))
    run("play", "deck.xlsx", "--players", 2, "--seed", 1, input="\na\n" * 4)
    saved = contents("out")
    assert cut_short("play deck.xlsx --resume", typed="\na\n" * 4).returncode == 0
    assert contents("out") == saved != {}
