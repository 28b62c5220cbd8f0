import json
import re
import shutil
from pathlib import Path

import pytest

from deckforge.jobs.matches import save_path
from tests.decks import FORMATS, SHARED, make_deck, needs_shared, typing, write_workbook

BOTS = ("--players", 0, "--bots", 3, "--seed", 7)
SOME_TURNS = "\n\n\na\n" * 6


@pytest.mark.parametrize(("sample", "word"), [("film", "Vítěz:"), ("ambassadors", "Winner:")])
def test_bots_play_to_the_end_and_the_seed_decides(run, sample, word):
    first, second = (run("play", sample, *BOTS) for _ in range(2))
    assert (first.exit_code, first.stdout) == (0, second.stdout)
    assert first.stdout.splitlines()[-1].startswith(word)
    assert first.stdout != run("play", sample, *BOTS[:-1], 8).stdout


@needs_shared
def test_a_real_deck_plays_from_its_json(run):
    run("export", SHARED / "decks/trivia-400.xlsx", "--out", "deck.json")
    assert run("play", "deck.json", *BOTS).stdout.splitlines()[-1].startswith("Winner:")


def test_piped_answers_reach_a_win_and_the_missed_questions_are_listed(run):
    result = run("play", write_workbook(), "--players", "Owls", "--seed", 1, input="\na\n" * 400)
    *_, winner = result.stdout.splitlines()
    assert (result.exit_code, winner) == (0, "Winner: Owls")
    assert "Questions!C" in result.stdout.rpartition("missed")[2]


def test_bare_play_offers_both_and_leaves_at_the_end_of_input(run):
    result = run("play", input="")
    assert (result.exit_code, "sample deck film" in result.stderr) == (0, True)
    assert len([line for line in result.stdout.splitlines() if line.strip()[:1].isdigit()]) == 2


def saved_log(path):
    return json.loads(save_path(path).read_text("utf-8"))["log"]


def test_a_resumed_match_goes_on_as_if_it_had_not_stopped(run):
    path, table = write_workbook(), ("--players", 2, "--seed", 3)
    run("play", path, *table, input=SOME_TURNS * 2)
    unbroken = saved_log(path)
    run("play", path, *table, input=SOME_TURNS)
    assert len(saved_log(path)) < len(unbroken)
    run("play", path, "--resume", input=SOME_TURNS)
    assert saved_log(path) == unbroken


def test_a_spoiled_question_is_replaced_and_the_match_still_resumes(run):
    path = write_workbook()
    told = run("play", path, "--players", 1, "--seed", 1, input="r\n" + "\n" * 6 + "r\n").stdout
    before, _, after = told.partition("The question was replaced")
    spoiled, fresh = (
        re.findall(r"What is (\w+) riddle (\d+)", part)[-1] for part in (before, after)
    )
    assert "No question is waiting" in before
    assert (spoiled[0] == fresh[0], spoiled[1] == fresh[1]) == (True, False)
    assert " riddle ".join(fresh) in run("play", path, "--resume", input="").stdout


def test_a_changed_deck_is_explained(run):
    run("play", write_workbook(), "--players", 2, input=SOME_TURNS)
    result = run("play", write_workbook(edit=typing(C8="Who else?")), "--resume", input="")
    assert (result.exit_code, "card 2 edited" in result.output) == (0, True)


@pytest.mark.parametrize("version", [1, 2])
def test_each_version_of_a_saved_match_resumes(run, version):
    path = write_workbook(deck=make_deck(2))
    save_path(path).parent.mkdir(parents=True)
    shutil.copy(FORMATS / f"match-v{version}.json", save_path(path))
    log = saved_log(path)
    result = run("play", path, "--resume", input="\na\n" * 900)
    assert result.stdout.splitlines()[-1].startswith("Winner:")
    assert saved_log(path)[: len(log)] == log


def test_a_damaged_save_is_refused(run):
    run("play", write_workbook(), "--players", 2, input=SOME_TURNS)
    save_path(Path("deck.xlsx")).write_text("{")
    result = run("play", "deck.xlsx", "--resume")
    assert (result.exit_code, "Start a new match" in result.stderr) == (2, True)
