import json

import pytest

from deckforge.games.match import REPLACE
from deckforge.games.table import Table
from deckforge.jobs.matches import (
    OvertakenError,
    resume_match,
    save_path,
    seat_players,
    start_match,
)
from deckforge.jobs.steps.loading import DeckRequest, load_deck
from tests.decks import write_workbook


def start(path, people=2, bots=0):
    deck = load_deck(DeckRequest(path))
    running = start_match(path, deck, Table(players=seat_players(deck, people, bots)), seed=1)
    move(running)
    return running


def move(running):
    running.act(running.match.actions[0])


def test_the_window_that_is_behind_saves_nothing():
    path = write_workbook()
    behind = start(path)
    move(resume_match(DeckRequest(path)))
    saved = save_path(path).read_bytes()
    with pytest.raises(OvertakenError, match="--resume"):
        move(behind)
    with pytest.raises(OvertakenError):
        behind.undo()
    assert behind.leave()
    assert save_path(path).read_bytes() == saved


def test_a_window_that_only_looked_overtakes_nobody():
    path = write_workbook()
    first = start(path)
    save = json.loads(save_path(path).read_bytes())
    save_path(path).write_text(json.dumps(save | {"seconds": 99}))
    move(first)
    assert resume_match(DeckRequest(path)).match.step == first.match.step


def test_a_later_releases_save_is_left_as_it_is(run):
    path = write_workbook()
    later, content = save_path(path), b'{"format": "deckforge-match", "version": 99}'
    later.parent.mkdir()
    later.write_bytes(content)
    assert run("play", path, "--resume").exit_code == 2
    step = start(path).match.step
    assert later.read_bytes() == content
    assert resume_match(DeckRequest(path)).match.step == step


def test_a_save_is_version_2_only_while_it_holds_a_replaced_question():
    path = write_workbook()
    running = start(path)
    while not running.match.can_replace:
        move(running)
    assert json.loads(save_path(path).read_bytes())["version"] == 1
    running.act(REPLACE)
    assert json.loads(save_path(path).read_bytes())["version"] == 2
    assert resume_match(DeckRequest(path)).match.asked == running.match.asked
