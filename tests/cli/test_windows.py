"""What only Windows does: locked files, forbidden names, code pages and its console."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.decks import ROOT, make_deck, write_workbook

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows or Wine")


def python(code, **options):
    code = f"import sys; from deckforge.cli.streams import prepare_streams\n{code}"
    return subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False, **options)


def test_a_pdf_that_a_viewer_holds_leaves_every_file_as_it_was(run):
    command = ("print", write_workbook("quiz .xlsx", make_deck(1)), "--only", "cards,die")
    assert run(*command).exit_code == 0
    folder = Path("output/quiz_")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with (folder / "die.pdf").open("rb"):
        refused = run(*command, "--paper", "letter")
    assert (refused.exit_code, "No file changed" in refused.stderr) == (2, True)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_piped_answers_keep_their_letters():
    echo = "prepare_streams(); print(input())"
    assert (
        python(echo, input="Žáci ■".encode(), capture_output=True).stdout.decode() == "Žáci ■\r\n"
    )


def test_the_console_is_asked_to_show_colour():
    code = """
import ctypes, msvcrt
sys.stdout = open("CONOUT$", "w")
console, mode = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno())), ctypes.c_ulong()
ctypes.windll.kernel32.SetConsoleMode(console, 3)
prepare_streams()
ctypes.windll.kernel32.GetConsoleMode(console, ctypes.byref(mode))
sys.exit(mode.value)
"""
    done = python(code, creationflags=subprocess.CREATE_NO_WINDOW, input=b"", capture_output=True)
    assert done.returncode == 7, done.stderr
