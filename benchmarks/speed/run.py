"""Times whole processes against the Typst peer: `make bench`, or `make bench DECK=questions.xlsx`.

A given deck has the columns card, category, question, a, b, c, and six categories.
Linux and macOS only, as it reads each process's own resource usage.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

HERE = Path(__file__).parent
DECKFORGE = Path(sys.executable).with_name("deckforge")
MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # in the unit of ru_maxrss


class Cost(NamedTuple):
    cpu: float
    wall: float
    memory: float


def cost_of(command):
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"Failed: {' '.join(map(str, command))}")
    cpu = usage.ru_utime + usage.ru_stime
    return Cost(cpu, time.perf_counter() - started, usage.ru_maxrss / MEGABYTE)


def medians(commands, rounds):
    """Interleaved, so that a busy moment falls on all alike. A first round warms the disk."""
    runs = [[cost_of(command) for command in commands.values()] for _ in range(rounds + 1)][1:]
    return {
        name: Cost(*map(median, zip(*costs, strict=True)))
        for name, costs in zip(commands, zip(*runs, strict=True), strict=True)
    }


def commands_for(deck, out):
    out.mkdir()
    return {
        "Typst peer": [sys.executable, HERE / "typst_peer.py", deck, out / "peer.pdf"],
        "print --only cards": [DECKFORGE, "print", deck, "--only", "cards", "--out", out],
        "validate": [DECKFORGE, "validate", deck],
    }


def show(title, costs, files):
    """The first command is the one to compare with."""
    print(f"\n| {title} | CPU s | Wall s | Peak MB | File MB | CPU ratio | Memory ratio |")
    print("|---|" + "--:|" * 6)
    first = next(iter(costs.values()))
    for name, (cpu, wall, memory) in costs.items():
        size = f"{files[name].stat().st_size / 2**20:.2f}" if name in files else ""
        ratios = f"{cpu / first.cpu:.2f} | {memory / first.memory:.2f}"
        print(f"| {name} | {cpu:.3f} | {wall:.3f} | {memory:.0f} | {size} | {ratios} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deck", nargs="?", type=Path, help="[default: 400 invented cards]")
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["DECKFORGE_DATA"] = scratch  # no saved printer may change the job
        # In a process of its own: a child's peak memory starts from its parent's.
        given = [arguments.deck] if arguments.deck else []
        subprocess.run([sys.executable, HERE / "decks.py", folder, *given], check=True)
        decks = {"The deck": arguments.deck or folder / "1.xlsx", "Ten times": folder / "10.xlsx"}
        measured = []
        for title, deck in decks.items():
            out = folder / title
            measured.append(medians(commands_for(deck, out), arguments.rounds))
            files = {"Typst peer": out / "peer.pdf", "print --only cards": out / "cards.pdf"}
            show(title, measured[-1], files)
    starts = {
        "import click": [sys.executable, "-c", "import click"],
        "--help": [DECKFORGE, "--help"],
    }
    show("Start-up", medians(starts, 5 * arguments.rounds), {})
    small, large = measured
    growth = ", ".join(f"{name} {large[name].cpu / small[name].cpu:.1f}×" for name in small)
    print(f"\nCPU for ten times the cards: {growth}.")


if __name__ == "__main__":
    main()
