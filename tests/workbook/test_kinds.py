"""Open and true-or-false questions are read as such, and a gap is still a gap."""

import json
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest

import deckforge

MIXED = """category,question,a,b,c,correct,also accept
Sea,A whale is a fish.,True,False,,b,
Land,What is the capital of Peru?,Lima,,,,"Ciudad de los Reyes; Lima, Peru"
Sea,Which bird cannot fly?,Swift,Heron,Kiwi,c,
Land,Is Vienna on the Danube?,No,Yes,,b,
"""


def write(text, name="deck.csv"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def answers(path):
    cards = deckforge.load_deck(path).cards
    return [(q.variants, q.answer) for card in cards for q in card.questions]


def findings(path):
    return [(f.code, f.place.cell) for f in deckforge.validate(path) if f.severity != "hint"]


def test_three_kinds_share_a_deck():
    assert answers(write(MIXED)) == [
        (("True", "False"), "False"),
        (("Lima",), "Lima"),
        (("Swift", "Heron", "Kiwi"), "Kiwi"),
        (("No", "Yes"), "Yes"),
    ]
    assert findings("deck.csv") == [("lone-answer", "C3")]


@pytest.mark.parametrize("heading", ["answer", "correct answer", "Odpověď"])
def test_questions_and_answers_alone(heading):
    rows = "Sea,Largest animal?,Blue whale\nLand,Name the capital of Italy,Rome; Roma\n"
    deck = write(f"category,question,{heading}\n{rows}")
    assert answers(deck) == [(("Blue whale",), "Blue whale"), (("Rome; Roma",), "Rome; Roma")]
    assert findings(deck) == []


def test_an_open_question_without_its_answer():
    deck = write("category,question,answer\nSea,Largest animal?,\nLand,Capital of Italy?,Rome\n")
    assert findings(deck) == [("missing-variant", "C2")]


@pytest.mark.parametrize(
    "cells", ["Lima,Quito,,a", "Lima,,,b", ",,,b", ",Quito,,", "True,,False,a", "Lima,,,Quito"]
)
def test_a_gap_is_an_error(cells):
    rows = f"Sea,Which bird cannot fly?,Swift,Heron,Kiwi,c\nLand,Capital of Peru?,{cells}\n"
    deck = write(f"category,question,a,b,c,correct\n{rows}")
    assert "missing-variant" in [code for code, _cell in findings(deck)]


def test_keys_without_their_variants_are_not_answers(run):
    deck = write("category,question,correct\nSea,Largest animal?,b\nLand,Capital of Italy?,c\n")
    assert run("validate", deck).exit_code == 2


def test_correct_and_wrong_columns_keep_true_first():
    rows = [f"{name},Claim {n}?,Nepravda,Pravda," for n in range(6) for name in ("Sea", "Land")]
    rows += ["Sea,Largest animal?,Blue whale,,", "Land,Capital of Peru?,Lima,Quito,Cusco"]
    found = answers(write("category,question,correct,wrong 1,wrong 2\n" + "\n".join(rows)))
    assert found[:13] == [(("Pravda", "Nepravda"), "Nepravda")] * 12 + [
        (("Blue whale",), "Blue whale")
    ]


def test_a_list_of_statements_gets_both_variants():
    deck = write("category,question,answer\nSea,A whale is a fish.,FALSE\nLand,Owls fly.,true\n")
    assert answers(deck) == [(("True", "False"), "False"), (("True", "False"), "True")]


def test_an_open_question_that_points_at_variants():
    rows = "Sea,Which of these is a mammal?,Whale\nLand,Capital of Italy?,Rome\n"
    assert findings(write(f"category,question,answer\n{rows}")) == [("open-without-choices", "B2")]


def test_only_a_deck_with_an_open_question_is_version_2(run):
    schema = json.loads(run("export", "--schema").stdout)
    both = json.loads(run("export", write(MIXED), "--out", "-").stdout)
    second = json.loads(run("export", "deck.csv", "--cards", 2, "--out", "-").stdout)
    assert (both["version"], second["version"]) == (2, 1)
    assert (
        both["cards"][0]["questions"][1].items()
        >= {
            "variants": ["Lima"],
            "correct": "a",
            "accepted": ["Ciudad de los Reyes", "Lima, Peru"],
        }.items()
    )
    jsonschema.validate(both, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(both | {"version": 1}, schema)


@pytest.mark.parametrize("copy", ["copy.json", "copy.xlsx"])
def test_the_kinds_survive_an_export(run, copy):
    run("export", write(MIXED), "--out", copy)
    assert (answers(copy), findings(copy)) == (answers("deck.csv"), [])


def test_moodle_and_kahoot(run):
    run("export", write(MIXED), "--out", "bank.xml")
    kinds = [q.get("type") for q in ElementTree.parse("bank.xml").getroot()]
    assert [kind for kind in kinds if kind != "category"] == [
        "truefalse",
        "multichoice",
        "shortanswer",
        "multichoice",
    ]
    said = run("export", "deck.csv", "--format", "kahoot").stdout
    assert "left out: B3" in said
    assert "3 questions" in said
