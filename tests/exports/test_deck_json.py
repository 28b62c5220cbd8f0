import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from deckforge.jobs.steps.loading import DeckRequest, load_deck
from deckforge.model.game import CardsOnly
from tests.decks import FORMATS, ROOT, make_deck, write_workbook

SCHEMA = ROOT / "docs" / "deck.schema.json"
SAMPLE = FORMATS / "deck-v1.json"


def faults(content):
    validator = Draft202012Validator(json.loads(SCHEMA.read_bytes()))
    return [error.message for error in validator.iter_errors(content)]


def test_the_published_schema_is_current(run):
    printed = json.loads(run("export", "--schema").stdout)
    Draft202012Validator.check_schema(printed)
    renew = "Renew it: deckforge export --schema > docs/deck.schema.json"
    assert printed == json.loads(SCHEMA.read_bytes()), renew


@pytest.mark.parametrize("deck", ["film", "ambassadors", "deck.xlsx", SAMPLE])
def test_an_export_fits_the_schema_and_exports_again_unchanged(run, deck):
    write_workbook(deck=make_deck(categories=3, game=CardsOnly()))
    run("export", deck, "--out", "first.json")
    first = Path("first.json").read_bytes()
    assert faults(json.loads(first)) == []
    assert run("export", "first.json", "--out", "-").stdout_bytes == first


@pytest.mark.parametrize(
    "spoil",
    [
        lambda deck: deck.pop("format"),
        lambda deck: deck.update(version=3),
        lambda deck: deck["categories"][0].update(color="red"),
        lambda deck: deck["cards"][0]["questions"][0].update(correct="e"),
        lambda deck: deck["cards"][0]["questions"][0].update(variants=["alone"]),
    ],
)
def test_the_schema_refuses_a_spoilt_deck(spoil):
    deck = json.loads(SAMPLE.read_bytes())
    spoil(deck)
    assert len(faults(deck)) == 1


def test_a_question_is_plain_text_with_its_key_and_cell(run):
    deck = json.loads(run("export", write_workbook(), "--out", "-").stdout)
    assert list(deck.items())[:2] == [("format", "deckforge-deck"), ("version", 1)]
    assert deck["cards"][0]["questions"][0] == {
        "category": "history",
        "text": "What is History riddle 1?",
        "variants": ["Ash1x0", "Elm1x0", "Oak1x0"],
        "correct": "b",
        "source": {"sheet": "Questions", "row": 2, "cell": "C2"},
    }


def test_a_version_1_deck_opens():
    deck = load_deck(DeckRequest(SAMPLE))
    question = deck.cards[0].questions[0]
    assert (deck.title, deck.game.options.direction) == ("Version one", "clockwise")
    assert (question.answer, question.explanation) == ("Elm1x0", "Because it is.")
    assert question.emphasis[0].italic
