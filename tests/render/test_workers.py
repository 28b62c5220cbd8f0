import os
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import pytest

from deckforge.render import workers
from deckforge.render.workers import FEWEST_PAGES, Workers
from tests.decks import make_deck, write_workbook


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(workers, "_count_cores", lambda: 2)


@pytest.mark.parametrize(("pages", "is_here"), [(FEWEST_PAGES - 1, True), (FEWEST_PAGES, False)])
def test_only_a_long_job_starts_processes(pages, is_here):
    Path("pickle.py").write_text("raise SystemExit")  # a user's folder may hold anything
    with Workers(pages) as pool:
        assert (pool.submit(os.getpid).result() == os.getpid()) == is_here


def test_results_come_in_order_and_calls_run_only_a_little_ahead():
    numbers = count()
    with Workers(FEWEST_PAGES) as pool:
        squares = pool.starmap(pow, ((number, 2) for number in numbers))
        assert [next(squares) for _ in range(20)] == [number**2 for number in range(20)]
        assert [*pool.starmap(abs, [(-1,), (-2,), (-3,)])] == [1, 2, 3]
    assert next(numbers) < 30


def test_an_error_is_raised_in_the_parent_and_the_work_goes_on():
    with Workers(FEWEST_PAGES) as pool:
        with pytest.raises(ZeroDivisionError):
            pool.submit(divmod, 1, 0).result()
        assert [*pool.starmap(divmod, [(7, 2)] * 4)] == [(3, 1)] * 4


def test_the_work_is_done_where_no_process_can_be_started(monkeypatch):
    monkeypatch.setattr(sys, "executable", "no-such-python")
    with Workers(FEWEST_PAGES) as pool:
        assert pool.submit(os.getpid).result() == os.getpid()


def test_what_a_workers_python_prints_is_not_taken_for_a_result(monkeypatch, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("print('Using the school proxy', flush=True)")
    monkeypatch.syspath_prepend(tmp_path)
    with Workers(FEWEST_PAGES) as pool:
        assert pool.submit(os.write, 1, b"Unasked").result(timeout=60) == 7
        assert pool.submit(os.getpid).result(timeout=60) != os.getpid()


@pytest.mark.skipif(sys.platform == "win32", reason="os.kill cannot ask about a process there")
def test_ctrl_c_ends_busy_workers():
    with pytest.raises(KeyboardInterrupt), Workers(FEWEST_PAGES) as pool:
        pid = pool.submit(os.getpid).result()
        naps = [pool.submit(time.sleep, 600) for _ in range(3)]
        raise KeyboardInterrupt
    assert all(nap.done() for nap in naps)
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


@pytest.mark.parametrize(
    "command", ["print --profile mpc", "print --profile drivethru", "export --format tts"]
)
def test_workers_and_the_spool_change_no_file_and_no_verdict(run, monkeypatch, command):
    def outcome():
        result = run(*command.split(), deck, "--out", "out")
        assert result.exit_code == 0
        files = {path: path.read_bytes() for path in Path("out").rglob("*.p[dn][fg]")}
        return files, result.stdout.partition("Checked")[2]

    deck = write_workbook(deck=make_deck(9, 3))  # more than one call's pages
    alone = outcome()
    monkeypatch.setattr(workers, "FEWEST_PAGES", 1)
    monkeypatch.setattr("deckforge.storage.spool.IN_MEMORY", 0)
    assert alone[0] and outcome() == alone


def test_a_script_without_a_main_guard_runs_once():
    deck = write_workbook(deck=make_deck(FEWEST_PAGES, 2))
    Path("script.py").write_text(
        f"import deckforge\nprint(len(deckforge.print_game({str(deck)!r}, 'out', profile='mpc')))"
    )
    ran = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert (ran.stdout.split(), ran.stderr) == ([str(2 * FEWEST_PAGES)], "")
