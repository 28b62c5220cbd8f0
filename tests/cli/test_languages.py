"""`--language` on the command line and in Python."""

import json
from datetime import date
from pathlib import Path

import pytest
from openpyxl import load_workbook
from openpyxl.styles import Font
from pypdfium2 import PdfDocument

import deckforge
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.model.edits import ReorderVariants, SwapQuestions
from deckforge.workbook.reading import read_draft
from tests.decks import typing
from tests.editing import edit_deck
from tests.translated import add_settings, assert_editions_agree, in_columns, said, write_translated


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


def empty_columns(first, last):
    def edit(sheet):
        for row in sheet.iter_rows(min_row=2, min_col=first, max_col=last):
            for cell in row:
                cell.value = None

    return edit


def test_translators_copies_are_merged_into_a_deck_that_has_moved_on(run):
    both = in_columns("pt", "lv")
    write_translated(both, empty_columns(11, 14), path="porto.xlsx")
    add_settings(
        write_translated(both, empty_columns(7, 10), path="riga.xlsx"), {"Title (lv)": "Jā"}
    )
    deck = DeckRequest(write_translated())
    one, other = (question.text.place for question in read_draft(deck.path).questions[::6])
    edit_deck(deck, [ReorderVariants(one, (2, 0, 1)), SwapQuestions(one, other)])
    merging = ("translate", "deck.xlsx", "--merge", "porto.xlsx", "--merge", "riga.xlsx")
    assert "riga.xlsx: 12 questions in Latvian." in run(*merging).stdout
    assert_editions_agree(deck.path, "pt", "lv")
    assert deckforge.load_deck(deck.path, language="lv").title == "Jā"
    assert "There is nothing new to take." in run(*merging).stdout


def test_a_merge_replaces_a_translation_only_in_a_language_that_is_named(run):
    path = write_translated(in_columns("pt", "lv"))
    write_translated(in_columns("pt", "lv"), typing(G2="Melhor?", K2="Vecs?"), path="porto.xlsx")
    before, merging = path.read_bytes(), ("translate", path, "--merge", "porto.xlsx")
    assert "give --into pt --merge porto.xlsx" in run(*merging).stdout
    assert "add --yes" in run(*merging, "--into", "pt").stdout
    assert path.read_bytes() == before
    run(*merging, "--into", "pt", "--yes")
    assert said(path, "pt")[0][1] == "Melhor?"
    assert_editions_agree(path, "lv")


def test_a_merge_leaves_out_the_translation_of_another_wording_or_key(run):
    def mark_another(sheet):
        sheet["H3"].font = Font(bold=True)

    write_translated(in_columns("pt"), typing(D2="Older"), mark_another, path="porto.xlsx")
    result = run("translate", write_translated(), "--merge", "porto.xlsx")
    assert "10 questions in Portuguese" in result.stdout
    assert "row 2 was not taken, as the question is not in the deck" in result.stdout
    assert "row 3 was not taken, as it marks another variant" in result.stdout
    result = run("translate", "deck.xlsx", "--merge", write_translated(path="plain.xlsx"))
    assert (result.exit_code, "holds no translation" in result.stderr) == (2, True)


def test_a_page_in_one_of_several_languages_says_so_unless_that_was_asked_for(run):
    exporting = ("export", write_translated(in_columns("pt")), "--format", "html")
    assert "in English alone" in run(*exporting).output
    for language in ("all", "pt"):
        assert "alone" not in run(*exporting, "--language", language).output


def test_an_edition_says_if_its_categories_are_still_in_the_first_language(run):
    printing = ("print", write_translated(in_columns("tr")), "--language", "tr", "--only", "die")
    assert "“Category: History (tr)” and “Title (tr)”" in run(*printing).output
    add_settings("deck.xlsx", {"Category: History (tr)": "Tarih"})
    assert "names its categories" not in run(*printing).output


def test_each_kind_of_question_is_merged_into_correct_and_wrong_columns(run):
    rows = {
        "card,category,question,correct,wrong 1,wrong 2": "question (pt),correct (pt),"
        "wrong 1 (pt),wrong 2 (pt)",
        "1,A,Who is one?,Ann,Bob,Cy": "Quem é um?,Ana,Beto,Ciro",
        "1,B,Is it wet?,True,False,": "Está molhado?,,,",
        "1,C,Who is open?,Zed,,": "Aberto?,Zé,,",
        "2,A,Who is two?,Di,Ed,Flo": "Quem é dois?,Diana,Edu,Flor",
        "2,B,Who is three?,Gus,Hal,Io": "Quem é três?,Guto,Hélio,Iolanda",
        "2,C,Who is shut?,Jo,,": "Fechado?,Joana,,",
    }
    Path("deck.csv").write_text("\n".join(rows), "utf-8")
    Path("copy.csv").write_text("\n".join(map(",".join, rows.items())), "utf-8")
    run("translate", "deck.csv", "--merge", "copy.csv")
    assert said("deck.csv", "pt") == said("copy.csv", "pt")


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (typing(H2="#N/A"), "a cell holds an error"),
        (typing(H2=date(2020, 3, 4)), "a cell holds an error, a date"),
        (lambda sheet: setattr(sheet["G2"], "font", Font(strike=True)), "a cell holds"),
        (typing(K1="correct (pt)", K2="Nenhum"), "it marks"),
        (typing(K1="d (pt)", K2="Quatro"), "it has a variant that the question lacks"),
        (lambda sheet: [setattr(sheet[x], "font", Font(b=True)) for x in ("H2", "I2")], "it marks"),
    ],
)
def test_a_merge_does_not_make_a_faulty_translation_look_sound(run, fault, reason):
    write_translated(in_columns("pt"), fault, path="porto.xlsx")
    result = run("translate", write_translated(), "--merge", "porto.xlsx")
    assert f"row 2 was not taken, as {reason}" in result.stdout
    findings = deckforge.validate("deck.xlsx", language="pt")
    assert [f.place.row for f in findings if f.code == "missing-translation"] == [2]


def test_a_merge_takes_half_a_translation_and_each_of_two_equal_questions(run):
    twice = typing(C8="What is History riddle 1?", D8="Ash1x0", E8="Elm1x0", F8="Oak1x0")
    write_translated(in_columns("pt"), twice, typing(G3=None), path="porto.xlsx")
    run("translate", write_translated(twice), "--merge", "porto.xlsx")
    merged, copy = (list(load_workbook(p).active.values) for p in ("deck.xlsx", "porto.xlsx"))
    assert merged == copy
