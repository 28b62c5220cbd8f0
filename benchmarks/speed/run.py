"""Times whole processes against the Typst peer and release 1.0.0: `make bench`.

A given deck has the columns card, category, question, a, b, c, and six categories.
Linux and macOS only, as it reads each process's own resource usage.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cached_property, partial
from pathlib import Path

from costs import cost_of, take_medians
from studio import time_studio

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
DECKFORGE = Path(sys.executable).with_name("deckforge")
RELEASE = "bf4715d"

CARDS = "print DECK --only cards --out OUT"
SHOPS = (
    "print DECK --profile shop --out OUT",
    "print DECK --profile mpc --out OUT",
    "export DECK --format tts --out OUT",
)
COMMANDS = (
    CARDS,
    "validate DECK",
    "validate DECK --dictionary WORDS",
    "deal DECK --out OUT.xlsx",
    "fix DECK --yes --out OUT.xlsx",
    "diff DECK EDITED",
    "review DECK --out OUT.xlsx",
    "translate DECK --into pt --yes --out OUT.xlsx",
    "export DECK --out OUT.json",
    "export DECK --format html --out OUT.html",
)


def install_release():
    """From the repository's history, once, into build/."""
    folder = ROOT / "build" / f"release-{RELEASE}"
    if not (executable := folder / "bin" / "deckforge").exists():
        print(f"Installing the release into {folder}.", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            source = Path(scratch, "release.tar")
            subprocess.run(["git", "archive", "--output", source, RELEASE], cwd=ROOT, check=True)
            subprocess.run([sys.executable, "-m", "venv", folder], check=True)
            subprocess.run([folder / "bin" / "pip", "install", "--quiet", source], check=True)
    return executable


class Bench:
    """A method for each table."""

    def __init__(self, folder, deck, release):
        self.folder, self._release = folder, release
        # In a process of its own: a child's peak memory starts from its parent's.
        subprocess.run(
            [sys.executable, HERE / "decks.py", folder, *filter(None, [deck])], check=True
        )
        self.decks = {1: deck or folder / "1.xlsx", 10: folder / "10.xlsx"}

    @cached_property
    def release(self):
        return self._release or install_release()

    def run(self, command, program=(DECKFORGE,), times=1):
        """Into an empty folder, so that no run finds the last one's files."""
        out = self.folder / "out"
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir()
        known = {
            "DECK": self.decks[times],
            "EDITED": self.folder / f"{times}-edited.xlsx",
            "WORDS": self.folder / "en.dic",
        }
        words = [out / w if w.startswith("OUT") else known.get(w, w) for w in command.split()]
        return cost_of([*program, *words])

    def cards(self, rounds=7):
        measures = {
            "The Typst peer": partial(self._run_peer, 1),
            f"The release: {name_of(CARDS)}": partial(self.run, CARDS, [self.release]),
            name_of(CARDS): partial(self.run, CARDS),
        }
        take_medians(measures, 1)  # warms the disk
        costs = take_medians(measures, rounds)
        peer = costs["The Typst peer"]
        begin_table("Cards", "CPU s", "Wall s", "Peak MB", "CPU / peer", "Memory / peer")
        for name, (cpu, wall, memory) in costs.items():
            show_row(name, cpu, wall, round(memory), cpu / peer.cpu, memory / peer.memory)

    def shops(self, rounds=1):
        unit = take_medians({CARDS: partial(self.run, CARDS, [self.release])}, 5)[CARDS].wall
        columns = ("CPU s", "Wall s", "Peak MB", "Wall / the release's cards", "The release, alike")
        begin_table("Shops", *columns)
        for command in SHOPS:
            measures = {by: partial(self.run, command, [by]) for by in (DECKFORGE, self.release)}
            own, old = map(take_medians(measures, rounds).get, (DECKFORGE, self.release))
            ratios = own.wall / unit, old.wall / unit
            show_row(name_of(command), own.cpu, own.wall, round(own.memory), *ratios)

    def studio(self, rounds=1):
        files = self.decks[10], self.folder / "10-edited.xlsx", self.folder
        measures = {by: partial(time_studio, by, *files) for by in (DECKFORGE, self.release)}
        own, old = map(take_medians(measures, rounds).get, (DECKFORGE, self.release))
        begin_table("The studio, ten times the cards", "Wall s", "The release", "Ratio")
        for name, new, was in zip(
            ("Shows the first card", "Follows a save"), own, old, strict=True
        ):
            show_row(name, new, was, new / was)

    def growth(self, rounds=1):
        self._show_growth({name_of(each): partial(self.run, each) for each in COMMANDS}, rounds)

    def large(self, rounds=1):
        runs = {name_of(each): partial(self.run, each) for each in SHOPS}
        self._show_growth(runs | {"The Typst peer": self._run_peer}, rounds)

    def start(self, rounds=20):
        measures = {
            "`import click`": partial(cost_of, [sys.executable, "-c", "import click"]),
            "`--help`": partial(self.run, "--help"),
        }
        begin_table("Start-up", "CPU ms")
        for name, cost in take_medians(measures, rounds).items():
            show_row(name, round(cost.cpu * 1000))

    def _run_peer(self, times):
        return self.run("DECK OUT.pdf", [sys.executable, HERE / "typst_peer.py"], times)

    def _show_growth(self, runs, rounds):
        begin_table("Ten times the cards", "CPU s", "Ten times: CPU s", "Peak MB", "Growth")
        for name, run in runs.items():
            measures = {times: partial(run, times=times) for times in self.decks}
            small, large = take_medians(measures, rounds).values()
            show_row(name, small.cpu, large.cpu, round(large.memory), large.cpu / small.cpu)


def name_of(command):
    """Without its files."""
    words = command.partition(" --out")[0].split()
    return f"`{' '.join(word for word in words if not word.isupper())}`"


def begin_table(title, *columns):
    print(f"\n| {' | '.join([title, *columns])} |\n|---|{'--:|' * len(columns)}")


def show_row(*cells):
    shown = (f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print(f"| {' | '.join(shown)} |", flush=True)


def main():
    usual = ["cards", "shops", "studio", "growth", "start"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deck", nargs="?", type=Path, help="[default: 400 invented cards]")
    parser.add_argument("--only", nargs="+", choices=[*usual, "large"], default=usual)
    parser.add_argument("--rounds", type=int, help="of each command [default: by table]")
    parser.add_argument("--release", type=Path, help="its executable [default: installed from git]")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["DECKFORGE_DATA"] = scratch  # no saved printer may change the job
        bench = Bench(Path(scratch), arguments.deck, arguments.release)
        for table in arguments.only:
            getattr(bench, table)(*filter(None, [arguments.rounds]))


if __name__ == "__main__":
    main()
