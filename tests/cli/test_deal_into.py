"""`deckforge deal NEW --into DECK`, from outside."""

from pathlib import Path

import openpyxl

from deckforge.workbook.reading import read_draft
from tests.decks import write_workbook
from tests.pictures import colours_by_text, floating
from tests.workbook.sheets import Bold, read, text_file, workbook

HEAD = ["card", "category", "question", "a", "b", "c"]
DECK = [
    [1, "Art", "Who painted Guernica?", "Dali", Bold("Picasso"), "Miro"],
    [1, "Film", "Who directed Jaws?", Bold("Spielberg"), "Lucas", "Scott"],
    [2, "Art", "In which year did Monet die?", "1916", Bold("1926"), "1936"],
    [3, "Art", "Who sculpted The Thinker?", "Arp", "Moore", Bold("Rodin")],
    [3, "Film", None, None, None, None],
]
NEW = [
    ["category", "question", "correct", "wrong 1", "wrong 2", "wrong 3"],
    ["Film", "Who directed Jaws?", "Spielberg", "Coppola", "Nolan", "Mann"],
    ["Film", "Where is Casablanca set?", "Morocco", "Egypt", "Libya", "Chad"],
    ["Film", "What is Rosebud?", "A sled", "A horse", "A yacht", "A doll"],
    ["Film", "Who played Rocky?", "Stallone", "Willis", "Gibson", "Ford"],
    ["Art", "Who painted The Scream?", "Munch", "Klee", "Klimt", "Goya"],
    ["Art", "Which city holds the Prado?", "Madrid", "Lisbon", "Rome", "Paris"],
    ["Sport", "How long is a marathon?", "42 km", "30 km", "50 km", "21 km"],
]


def test_gaps_are_filled_and_whole_cards_added(run):
    deck, new = workbook([HEAD, *DECK]), text_file(NEW, path="new.csv")
    before, content = read(deck), deck.read_bytes()
    assert "add --yes" in run("deal", new, "--into", deck).stdout
    assert deck.read_bytes() == content

    result = run("deal", new, "--into", deck, "--yes")
    after = read(deck)
    assert after[:4] == before[:4]
    assert [question[:2] for question in after[4:]] == [
        (3, "Film"),
        (2, "Film"),
        (4, "Art"),
        (4, "Film"),
    ]
    answers = {row[1]: row[2] for row in NEW}
    assert all(variants[correct] == answers[text] for *_, text, variants, correct in after[4:])
    assert run("validate", deck).exit_code == 0
    assert "“Who directed Jaws?”: Quiz!C3" in result.stdout.partition("Duplicate")[2]
    assert "--category" in result.stderr
    assert [cell.value for cell in openpyxl.load_workbook(deck).active[1]] == HEAD

    assert "nothing to add" in run("deal", new, "--into", deck, "--yes").stdout
    run("fix", deck, "--undo")
    assert deck.read_bytes() == content


def test_a_category_can_be_sent_into_one_of_the_decks_and_a_copy_written(run):
    deck, new = workbook([HEAD, *DECK]), text_file([NEW[0], NEW[-1]], path="new.csv")
    content = deck.read_bytes()
    run("deal", new, "--into", deck, "--category", "Film=Sport", "--out", "copy.xlsx", "--yes")
    assert deck.read_bytes() == content
    assert (2, "Film", NEW[-1][1]) in [question[:3] for question in read(Path("copy.xlsx"))]


def test_a_misfiled_question_is_not_taken_for_a_gap(run):
    deck = workbook([HEAD, *DECK[:3], [2, "Art", "Who else?", Bold("x"), "y", "z"]])
    result = run("deal", text_file(NEW, path="new.csv"), "--into", deck, "--yes")
    assert (result.exit_code, len(read(deck))) == (1, 4)


def test_a_new_question_brings_its_picture(run):
    deck = workbook([HEAD, *DECK])
    new = workbook([NEW[0], NEW[3]], path="new.xlsx", edit=lambda b: floating(G2="red")(b["Quiz"]))
    run("deal", new, "--into", deck)
    assert not Path("pictures").exists()
    run("deal", new, "--into", deck, "--yes")
    assert colours_by_text(read_draft(deck).questions) == {"What is Rosebud?": "red"}


def test_a_deck_of_open_questions_takes_those_that_make_sense_without_variants(run):
    rows = [[1, "Art", "Who painted Guernica?", "Picasso"], [1, "Film", "Who was Rick?", "Bogart"]]
    deck = text_file([[*HEAD[:3], "answer"], *rows])
    unfit = [
        ["Art", "Which of these is a painter?", "Goya", "Bach", "Kant", "Bohr"],
        ["Film", "Jaws is about a whale.", "False", "True", "", ""],
    ]
    result = run("deal", text_file([*NEW, *unfit], path="new.csv"), "--into", deck, "--yes")
    assert result.stdout.count("the deck has no variants") == 2
    answers = {row[1]: [row[2]] for row in NEW}
    assert [variants == answers[text] for *_, text, variants, _ in read(deck)[2:]] == [True] * 4


def test_open_questions_dealt_among_variants_bring_no_warning(run):
    deck = workbook([HEAD, *DECK])
    new = text_file([["category", "question", "answer"], *(r[:3] for r in NEW[2:])], path="new.csv")
    run("deal", new, "--into", deck, "--yes")
    assert sum(len(variants) == 1 for *_, variants, _ in read(deck)) == 4
    assert "lone-answer" not in run("validate", deck).stdout


def test_a_bank_that_is_in_the_deck_already_is_counted_and_not_listed(run):
    result = run("deal", write_workbook("bank.xlsx"), "--into", write_workbook())
    assert "24 of them word for word." in result.stdout
    assert "riddle" not in result.stdout
