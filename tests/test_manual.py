"""The manual's commands run, its links lead somewhere, and its generated page is current."""

import re
import shlex
from pathlib import Path

import pytest

from deckforge.cli.main import COMMANDS
from deckforge.web.studio.server import Server
from docs.scripts import findings
from tests.decks import ROOT, make_deck, write_workbook

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(f"(?s)```{language}\n(.*?)```", page.read_text("utf-8"))


# The second edition needs a fact-checker between its commands: see test_second_edition.py.
WITH_COMMANDS = [page for page in PAGES if blocks(page, "sh") and page.stem != "second-edition"]


@pytest.mark.parametrize("page", WITH_COMMANDS, ids=lambda page: page.name)
def test_its_commands_run(run, page, monkeypatch):
    monkeypatch.setattr("webbrowser.open", str)
    monkeypatch.setattr(Server, "run", Server.stop)  # it would serve until Ctrl-C
    if "questions.xlsx" in page.read_text("utf-8"):
        write_workbook("questions.xlsx", make_deck(10))
    for line in "".join(blocks(page, "sh")).splitlines():
        program, *arguments = shlex.split(line, comments=True)
        result = run(*arguments, input="")
        assert (program, result.exit_code) == ("deckforge", 0), (line, result.output)


def test_its_python_runs():
    exec(*blocks(ROOT / "docs/interface.md", "python"))
    assert Path("printed/cards.pdf").exists()
    assert Path("film.xml").exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_its_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)$", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


def test_the_page_of_findings_is_current():
    assert (ROOT / "docs/findings.md").read_text("utf-8") == findings.page()


@pytest.mark.parametrize("command", COMMANDS)
def test_each_help_has_an_example(run, command):
    assert f"  deckforge {command}" in run(command, "--help").stdout.partition("Example")[2]
