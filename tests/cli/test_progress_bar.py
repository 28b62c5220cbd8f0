import os
import re
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminal")


def read_terminal(command, until):
    """What a program shows on a terminal, if Ctrl-C is pressed once `until` is there."""
    screen, device = pty.openpty()
    shown = b""
    with subprocess.Popen(
        [sys.executable, *command],
        stdout=device,
        stderr=device,
        env=os.environ | {"COLUMNS": "100"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(device)
        with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as reader:
            while chunk := reader.read(4096):
                was_there, shown = re.search(until, shown), shown + chunk
                if not was_there and re.search(until, shown):
                    process.send_signal(signal.SIGINT)
    return shown.decode()


def test_a_long_job_shows_how_far_it_is_and_an_interruption_clears_the_bar():
    command = ["-m", "deckforge", "simulate", "film", "--games", "50000"]
    shown = read_terminal(command, rb"Playing matches[^\r]*%")
    assert re.search(r"Playing matches [█░]+ \d+% +\r\r +\r\s*Aborted", shown)
    assert "Traceback" not in shown


def test_a_step_that_cannot_count_its_work_is_shown_too():
    script = """
import time
from deckforge.cli.progress_bar import ProgressBar
bar = ProgressBar()
with bar.show("Comparing"):
    with bar.show("Reading") as advance:
        advance(1, 2)
    time.sleep(60)
"""
    shown = read_terminal(["-c", script], b"Comparing")
    assert re.search(r"\rComparing\.* +\r", shown)
    assert "%" not in shown
