"""What the studio's tests share: a client, a real process, and what users do to files and pages."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import docx
import pytest

from deckforge.jobs.steps.loading import DeckRequest, load_deck
from tests.decks import write_workbook


class Client:
    def __init__(self, address):
        self.address = address.rstrip("/")

    def open(self, path, body=None):
        content = json.dumps(body).encode() if isinstance(body, dict) else body
        return build_opener(ProxyHandler({})).open(f"{self.address}/api/{path}", content)

    def __call__(self, path, body=None):
        with self.open(path, body) as response:
            return json.load(response)

    def refusal(self, path, body=None):
        with pytest.raises(HTTPError) as refused:
            self.open(path, body)
        with refused.value as response:
            return response.status, json.load(response)["error"]

    def write(self, path, **values):
        return self(path, {"deck": self("deck")["id"], **values})

    def wait_until(self, holds):
        """For the open deck's outline."""
        deck = self("deck")
        for _ in range(60):
            if holds(deck):
                return deck
            deck = self(f"deck?seen={deck['revision']}")
        pytest.fail(f"It stayed {deck}")


@contextmanager
def run_studio(*arguments, port=0):
    """The command, as a user starts it. Gives its address."""
    command = [sys.executable, "-m", "deckforge", "studio", *arguments, "--no-browser", "--port"]
    with subprocess.Popen([*command, str(port)], stdout=subprocess.PIPE) as process:
        try:
            yield re.search(r"http\S+", process.stdout.readline().decode())[0]
        finally:
            process.kill()


def drop(page, *paths):
    files = page.evaluate_handle(
        """(all) => {
            const files = new DataTransfer();
            for (const [name, bytes] of all) {
                files.items.add(new File([new Uint8Array(bytes)], name));
            }
            return files;
        }""",
        [[path.name, list(path.read_bytes())] for path in paths],
    )
    page.dispatch_event("body", "drop", {"dataTransfer": files})


def press(page, name):
    """The button of that name: in the topmost dialog, if one is open."""
    root = page.locator("dialog[open]:not(:has(~ dialog[open])), body:not(:has(dialog[open]))")
    root.get_by_role("button", name=name, exact=True).first.click()


def visit(page, view):
    page.get_by_role("navigation").get_by_role("link", name=view).click()


def download(page, name):
    with page.expect_download(timeout=60_000) as started:
        press(page, name)
    started.value.save_as(path := Path("downloads", started.value.suggested_filename))
    return path


def edit_question(page, card, slot=0):
    """Clicks it on the card's front. Gives the box that holds its text."""
    page.locator(f'[data-card="{card}"] .zone').nth(slot).click()
    return page.get_by_label("Question", exact=True)


def read_question(card, slot=0, path="deck.xlsx"):
    return load_deck(DeckRequest(Path(path))).cards[card - 1].questions[slot]


def save_as_excel_does(path, **workbook):
    """It writes a temporary file, moves the old one away, renames, and deletes the old one."""
    new = write_workbook("5F3A1C00", **workbook)
    old = path.rename("A07B2D11.tmp")
    new.rename(path)
    old.unlink()


def write_word_file(path, topics, count):
    """A heading for each topic, and under it numbered questions with the right variant bold."""
    document = docx.Document()
    for topic in topics:
        document.add_heading(topic)
        for number in range(1, count + 1):
            document.add_paragraph(f"{number}. Which is the {topic} puzzle {number}?")
            for letter, word in zip("abc", ("Fig", "Yew", "Box"), strict=True):
                run = document.add_paragraph().add_run(f"{letter}) {word}{topic[:3]}{number}")
                run.bold = word == "Yew"
    document.save(path)
    return Path(path)
