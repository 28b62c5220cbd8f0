"""`--language` on the command line and in Python."""

import json
from pathlib import Path

import pytest
from pypdfium2 import PdfDocument

import deckforge
from tests.decks import typing
from tests.translated import in_columns, write_translated


def front(folder):
    return PdfDocument(Path(folder, "cards.pdf"))[0].get_textpage().get_text_range()


@pytest.fixture
def faulty():
    """Its Latvian lacks a question."""
    return write_translated(in_columns("pt", "lv"), typing(K3=None))


def test_validate_adds_a_line_on_each_other_language(run, faulty):
    result = run("validate", faulty)
    assert result.exit_code == 0
    assert "Latvian: 11 of 12 translated, 1 error" in result.stdout


def test_a_report_of_all_editions_has_one_list(run):
    path = write_translated(in_columns("pt", "lv"), typing(K3=None, D4=None))
    result = run("validate", path, "--language", "all", "--format", "json")
    errors = [f for f in json.loads(result.stdout)["findings"] if f["severity"] == "error"]
    assert result.exit_code == 1
    assert [(f["language"], f["code"], f["cell"]) for f in errors] == [
        ("en", "missing-variant", "D4"),
        ("lv", "missing-translation", "K3"),
    ]


def test_each_edition_must_fit():
    path = write_translated(in_columns("pt"), typing(G3="Longo demais. " * 150))
    errors = [f for f in deckforge.validate(path, language="all") if f.severity == "error"]
    assert [(f.language, f.code, f.place.cell) for f in errors] == [("pt", "text-overflow", "G3")]


def test_all_whole_editions_are_printed_each_into_its_folder(run, faulty):
    result = run("print", faulty, "--language", "all", "--only", "cards", "--out", "box")
    assert result.exit_code == 1
    assert "missing-translation" in result.output
    assert sorted(folder.name for folder in Path("box").iterdir()) == ["en", "pt"]
    assert "pt What" in front("box/pt")
    assert "pt What" not in front("box/en")


def test_each_edition_has_its_own_print_record(run):
    path = write_translated(in_columns("pt"))
    run("print", path, "--only", "cards")
    options = ("--only", "cards", "--language", "pt", "--since", "output/deck")
    assert "records a print in English" in run("print", path, *options).stderr
    run("print", path, "--only", "cards", "--language", "pt")
    assert "pt What" not in front("output/deck")
    write_translated(in_columns("pt"), typing(G9="Outra pergunta?"))
    assert "Reprint 1 card: 2." in run("print", path, *options).stdout
    assert "No card needs" in run("print", path, "--since", "output/deck").stdout


def test_other_commands_take_one_language(run, faulty):
    result = run("simulate", faulty, "--language", "all")
    assert result.exit_code == 2
    assert "--language pt" in result.stderr


def test_an_export_is_one_edition():
    deckforge.export(write_translated(in_columns("pt")), "out", language="all")
    decks = [json.loads(Path("out", code, "deck.json").read_bytes()) for code in ("en", "pt")]
    assert [deck["language"] for deck in decks] == ["en", "pt"]
    assert [deck["cards"][0]["questions"][0]["text"][:4] for deck in decks] == ["What", "pt W"]


def test_diff_says_where_a_translation_did_not_follow(run):
    write_translated(in_columns("pt", "lv"), path="old.xlsx")
    run("print", "old.xlsx", "--language", "all", "--only", "cards", "--out", "box")
    edit = typing(
        C2="What is History puzzle 1?", G2="pt puzzle 1?", E3="Yew", C4="What is music riddle 1"
    )
    path = write_translated(in_columns("pt", "lv"), edit)
    for old in ("old.xlsx", "box"):
        stale = json.loads(run("diff", old, path, "--format", "json").stdout)["stale_translations"]
        assert [(each["language"], each["cell"], each["fields"]) for each in stale] == [
            ("pt", "G3", ["b"]),
            ("lv", "K2", ["text"]),
            ("lv", "K3", ["b"]),
        ]
    text = run("diff", "old.xlsx", path, "--language", "pt").stdout
    assert "Portuguese, card 1, Questions!G3: b) changed in the first language" in text


def test_each_edition_keeps_its_own_match_and_notes(run):
    path = write_translated(in_columns("pt"))
    for language, players in (("en", "Owls,Foxes"), ("pt", "Corujas,Raposas")):
        run("play", path, "--language", language, "--players", players, "--seed", 1, input="\n" * 3)
    assert "Owls" in run("play", path, "--resume", input="").stdout
    assert "Corujas" in run("play", path, "--resume", "--language", "pt", input="").stdout
    run("play", path, "--proofread", "--language", "pt", input="\n" * 4)
    reports = [run("validate", path, "--format", "json", "--language", c) for c in ("en", "pt")]
    first, own = (json.loads(report.stdout)["proofreading"] for report in reports)
    assert (first, own["read"] > 0) == (None, True)
