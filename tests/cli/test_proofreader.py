import subprocess
import sys
from pathlib import Path
from string import Formatter

import pytest

from deckforge.catalog.words import load_phrases
from deckforge.jobs.proofreading import read_status
from deckforge.model.game import CardsOnly
from tests.decks import make_deck, write_workbook


@pytest.fixture
def proofread(run):
    write_workbook()

    def proofread(*lines, options=()):
        typed = "".join(f"{line}\n" for line in lines)
        result = run("play", "deck.xlsx", "--proofread", *options, input=typed)
        assert result.exit_code == 0, result.output
        return result.stdout

    return proofread


def saved(deck=None):
    status = read_status(Path("deck.xlsx"), deck or make_deck())
    return status.read, [(p.question.text, p.flag.note) for p in status.flags]


def test_the_key_and_the_notes_are_hidden_until_the_reader_answers(proofread):
    proofread("f It is Elm")
    before, after = proofread("a").split("for help): a")
    assert "b) Elm1x0" in before
    assert "The key says" not in before
    assert "It is Elm" not in before
    assert "✗ The key says b) Elm1x0" in after
    assert "It is Elm" in after


def test_every_question_comes_once_across_sittings(proofread):
    output = proofread(*["b", ""] * 9, "b", "q") + proofread(*["", ""] * 14)
    for card in make_deck().cards:
        for question in card.questions:
            assert output.count(question.text) == 1
    assert "Proofread: 24 of 24" in output
    assert "riddle" not in proofread()


def test_a_note_is_taken_in_each_way_that_it_may_be_typed(proofread):
    proofread("f First", "a", "f", "Second", "a is right too", "next", "", "c", "f", "")
    assert saved() == (
        2,
        [
            ("What is History riddle 1?", "First"),
            ("What is History riddle 1?", "Second"),
            ("What is History riddle 1?", "a is right too"),
            ("What is Science riddle 1?", ""),
        ],
    )


def test_skipping_and_going_back(proofread):
    output = proofread("u", "s", "c", "", "u", "f Too late?", "d", "?")
    assert "first question" in output
    assert "none of the keys" in output
    assert saved() == (1, [("What is Science riddle 1?", "Too late?")])


def test_chosen_cards_and_categories(proofread):
    output = proofread(*[""] * 20, options=["--cards", "2-3", "--category", "music, SPORT"])
    asked = [line for line in output.splitlines() if "riddle" in line]
    assert asked == [f"What is {name} riddle {n}?" for n in (2, 3) for name in ("Music", "Sport")]


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [("--cards", "9", "no card 9"), ("--category", "Cheese", "Choose from: History")],
)
def test_a_wrong_choice_is_refused(run, option, value, message):
    result = run("play", write_workbook(), "--proofread", option, value)
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_restart_forgets_only_the_chosen_progress_and_keeps_flags(proofread):
    proofread("f Note", *[""] * 48)
    proofread(options=["--restart", "--cards", "1"])
    assert saved() == (18, [("What is History riddle 1?", "Note")])


def test_a_mended_question_comes_up_with_its_note_which_can_then_be_closed(proofread):
    proofread("f Wrong tense", *[""] * 48)
    write_workbook(edit=lambda sheet: sheet.cell(2, 3, "What was History riddle 1?"))
    output = proofread("b", "x", "")
    for shown in ("What was History", "Wrong tense", "Edited since", "What is History riddle 1?"):
        assert shown in output
    assert "Proofread: 24 of 24. Open flags: 0." in output


def test_flags_keep_their_numbers_while_others_are_closed(proofread):
    proofread("f One", "f Two", "f Three", *[""] * 48)
    assert "no such open flag" in proofread("x 1", "x 1", "x 3", "")
    assert saved()[1] == [("What is History riddle 1?", "Two")]


def test_a_deck_without_a_board_is_proofread_in_its_language(proofread):
    write_workbook(deck=make_deck(categories=3, game=CardsOnly()))
    assert "Řešení souhlasí: b) Elm1x0" in proofread("B)", options=["--language", "cs"])


def test_czech_has_every_phrase_with_the_same_blanks():
    def blanks(language):
        return {
            key: {name for _, name, _, _ in Formatter().parse(phrase) if name}
            for key, phrase in load_phrases(language, "proofread").items()
        }

    assert blanks("cs") == blanks("en")


def test_ctrl_c_leaves_cleanly(proofread, monkeypatch):
    def interrupt(_prompt):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    assert "go on from here" in proofread()


@pytest.mark.parametrize("flags_seen", [1, 40])
def test_a_kill_loses_at_most_the_step_in_hand(flags_seen):
    deck = make_deck(60)
    Path("typed").write_text("a\nf Note\n\n" * 360, encoding="ascii")
    command = [sys.executable, "-m", "deckforge", "play", write_workbook(deck=deck), "--proofread"]
    with (
        Path("typed").open("rb") as typed,
        subprocess.Popen(command, stdin=typed, stdout=subprocess.PIPE) as process,
    ):
        output = b""
        while output.count(b"Flagged.") < flags_seen and (line := process.stdout.readline()):
            output += line
        process.kill()  # at full speed, wherever it has got to
        output += process.stdout.read()
    read, flags = saved(deck)
    assert flags_seen <= read < 360
    assert read - output.count(b"The key ") in (0, 1)
    assert len(flags) - output.count(b"Flagged.") in (0, 1)
