"""What a card can hold stops only drawing, and an export holds all that its deck was read with."""

import json
from pathlib import Path

import pytest

import deckforge
from tests.decks import typing, write_workbook

TOO_LONG = typing(C2="Which of all these many words is the last? " * 30)
EMOJI = typing(C2="Which fruit is \N{BANANA}?")
UNPRINTABLE = pytest.mark.parametrize(
    ("edit", "code"), [(TOO_LONG, "text-overflow"), (EMOJI, "missing-glyph")]
)


@UNPRINTABLE
@pytest.mark.parametrize(
    "command",
    [
        *(f"export --format {name}" for name in ("json", "xlsx", "moodle", "kahoot")),
        "simulate --games 2",
        "play --proofread",
        "play --players 0 --bots 2 --seed 1",
        "print --only die",
    ],
)
def test_what_draws_no_card_goes_on(run, edit, code, command):
    result = run(*command.split(), write_workbook(edit=edit), input="")
    assert (result.exit_code, code in result.stdout) == (0, False)


@UNPRINTABLE
@pytest.mark.parametrize("command", ["validate", "print", "export --format tts"])
def test_what_draws_cards_stops(run, edit, code, command):
    result = run(*command.split(), write_workbook(edit=edit))
    assert (result.exit_code, code in result.stdout) == (1, True)
    assert not Path("output").exists()


def test_the_answers_are_not_printed_with_a_missing_glyph(run):
    assert run("print", write_workbook(edit=EMOJI), "--only", "answers").exit_code == 1


def test_python_loads_a_deck_that_does_not_fit():
    deck = deckforge.load_deck(write_workbook(edit=EMOJI))
    assert deck.cards[0].questions[0].text == "Which fruit is \N{BANANA}?"


@pytest.mark.parametrize("copy", ["copy.json", "copy.xlsx"])
def test_an_export_holds_the_card_size(run, copy):
    deck = write_workbook(edit=typing(C2="Which of all these many words is the last? " * 22))
    assert run("validate", deck).exit_code == 1
    assert run("export", deck, "--card-size", "tarot", "--out", copy).exit_code == 0
    assert run("validate", copy).exit_code == 0


def test_a_wrong_card_size_is_not_exported(run):
    result = run("export", write_workbook(), "--card-size", "huge")
    assert (result.exit_code, "--card-size" in result.stderr) == (2, True)


@pytest.mark.parametrize("copy", ["copy.json", "copy.xlsx"])
def test_an_export_holds_each_rows_details(run, copy):
    cells = {"G1": "ignore", "G2": "all-or-none-variant; giveaway", "H1": "difficulty", "H2": "3"}
    run("export", write_workbook(edit=typing(F2="None of the above", **cells)), "--out", copy)
    question = deckforge.load_deck(copy).cards[0].questions[0]
    assert (question.ignore, question.difficulty) == (("all-or-none-variant", "giveaway"), "3")
    assert "all-or-none-variant" not in [finding.code for finding in deckforge.validate(copy)]


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"logo_picture": "logo.png"}, "game.logo_picture"),
        ({"logo_picture": "iVBORw0KGgoAAAAA"}, "damaged"),
        ({"words": {"play.rolled": "{who} rolls"}}, "{who}"),
        ({"words": {"play.roled": "Rolled"}}, "play.rolled"),
        ({"logo": "no-such-icon"}, "game.logo"),
    ],
)
@pytest.mark.parametrize("command", ["validate", "print"])
def test_an_edited_export_is_checked_as_a_template_is(run, command, change, named):
    deck = json.loads(run("export", write_workbook(), "--out", "-").stdout)
    deck["game"] |= change
    Path("edited.json").write_text(json.dumps(deck))
    result = run(command, "edited.json")
    assert result.exit_code == 2
    assert "edited.json" in result.stderr and named in result.stderr
