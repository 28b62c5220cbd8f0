"""Runs every command of the deckforge that is installed for this Python, in an empty folder."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import deckforge
from deckforge.cli.main import COMMANDS

PROGRAM = Path(sys.executable).with_name("deckforge")

# A command line, and what it must say. Between them they need every kind of bundled file.
RUNS = {
    "new mine.xlsx --language pt": "Wrote mine.xlsx",
    "export ambassadors --format xlsx --cards 1-3 --out bank.xlsx": "3 cards",
    "deal bank.xlsx --out quiz.xlsx": "quiz.xlsx",
    "translate quiz.xlsx --into cs --yes": "Question (cs)",
    "validate film --strict --out report.html": "report.html",
    "explain giveaway": "Example",
    "fix mine.xlsx --yes": "mend",
    "review quiz.xlsx": "proof.pdf",
    "diff mine.xlsx quiz.xlsx --out changes.html": "Reprint",
    "template ring --out game.toml": "game.toml",
    "print mine.xlsx --game game.toml --theme children": "tokens.pdf",
    "print bank.xlsx --language lv --theme elegant --profile shop": "specifications.pdf",
    "print mine.xlsx --theme modern --profile mpc": "cards",
    "calibrate": "calibration.pdf",
    "export film --out deck.json": "48 cards",
    "export bank.xlsx --format html --language all": "game.html",
    "export mine.xlsx --format scorm": "scorm.zip",
    "export mine.xlsx --format moodle": "moodle.xml",
    "export mine.xlsx --format kahoot": "kahoot.xlsx",
    "export mine.xlsx --format tts": "tts",
    "play": "Filmový kvíz",
    "play deck.json --players 0 --bots 3 --seed 1": "Vítěz:",
    "simulate quiz.xlsx --games 20": "Wins",
}


def run(line: str, expected: str) -> None:
    command = [PROGRAM, *shlex.split(line)]
    done = subprocess.run(command, input="", capture_output=True, encoding="utf-8", check=False)
    said = done.stdout + done.stderr
    assert done.returncode == 0 and expected in said, f"deckforge {line}\n{said}"


def visit_studio() -> None:
    """Fetches a card, the page, and every script, style and font that the page leads to."""
    command = [PROGRAM, "studio", "mine.xlsx", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as studio:
        try:
            page = studio.stdout.readline().split()[-1]
            addresses = [page, f"{page}api/face.svg?card=1&side=front"]
            for address in addresses:
                with build_opener(ProxyHandler({})).open(address, timeout=60) as response:
                    text = response.read().decode(errors="replace")
                links = re.findall(r'(?m)(?:="|from "|url\("?)([./][\w./-]+\.\w+)["\)](?!\))', text)
                addresses += {urljoin(address, link) for link in links} - set(addresses)
        finally:
            studio.kill()
    assert {".js", ".css", ".ttf"} <= {Path(address).suffix for address in addresses}, addresses


assert Path(deckforge.__file__).is_relative_to(sys.prefix), "this is not an installed deckforge"
untried = set(COMMANDS) - {line.split()[0] for line in RUNS} - {"studio"}
assert not untried, f"add a line to RUNS for {untried}"
with TemporaryDirectory() as folder:
    os.chdir(folder)
    os.environ["DECKFORGE_DATA"] = f"{folder}/data"
    for line, expected in RUNS.items():
        run(line, expected)
    visit_studio()
print(f"All {len(COMMANDS)} commands run.")
