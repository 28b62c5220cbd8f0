"""A deck of 400 cards in a user's own categories goes through each command with no options."""

import json

import pypdfium2
import pytest

from tests.decks import make_deck, typing, write_workbook


@pytest.fixture(scope="module")
def deck():
    return make_deck(400)


def test_it_prints_and_plays_from_its_json(run, deck):
    assert run("export", write_workbook(deck=deck), "--out", "large.json").exit_code == 0
    played = run("play", "large.json", "--players", 0, "--bots", 3, "--seed", 7)
    assert played.stdout.splitlines()[-1].startswith("Winner:")
    assert run("print", "deck.xlsx", "--out", "out").exit_code == 0
    with pypdfium2.PdfDocument("out/cards.pdf") as pdf:
        text = " ".join(page.get_textpage().get_text_bounded() for page in pdf)
    assert [n for n in range(1, 401) if text.count(f" riddle {n}?") != 6] == []


def test_each_fault_is_found_however_far_down(run, deck):
    twice = {"C2396": "What is History riddle 1?", "E2396": "Elm1x0"}
    faults = typing(C1034="Far too long. " * 150, D1800=None, C2401=None, **twice)
    result = run("validate", write_workbook(deck=deck, edit=faults), "--format", "json")
    findings = json.loads(result.stdout)["findings"]
    assert {(each["code"], each["cell"]) for each in findings if each["severity"] != "hint"} == {
        ("text-overflow", "C1034"),
        ("missing-variant", "D1800"),
        ("missing-question", "C2401"),
        ("duplicate-question", "C2396"),
    }
