import json
from collections import Counter
from pathlib import Path

import pytest
from openpyxl import load_workbook

import deckforge
from deckforge.workbook.reading import read_bank
from tests.decks import SHARED, needs_shared
from tests.workbook.sheets import text_file

HEADER = ["question", "correct", "wrong 1", "wrong 2", "wrong 3", "difficulty"]


def bank(name, count=9, *extra):
    rows = [
        [
            f"What is {name} riddle {n}?",
            *(f"{tree}{name}{n}" for tree in ("Ash", "Elm", "Oak", "Yew")),
            ("easy", "medium", "hard")[n % 3],
        ]
        for n in range(count)
    ]
    return text_file([HEADER, *extra, *rows], path=f"{name}.csv")


def questions_in(path):
    return [question for card in deckforge.load_deck(path).cards for question in card.questions]


def test_banks_become_a_valid_deck_and_nothing_is_lost(run):
    twice = ["What is Art riddle 1?", "AshArt1", "x", "y"]
    banks = [bank("Art", 12, twice, ["Which is it?", "This", "That"]), bank("Sport")]
    assert run("deal", *banks, "--out", "deck.xlsx").exit_code == 0
    dealt = questions_in("deck.xlsx")
    assert (len(dealt), {len(question.variants) for question in dealt}) == (18, {3})
    assert all(question.answer.startswith("Ash") for question in dealt)
    assert Counter(question.correct for question in dealt) == {"a": 6, "b": 6, "c": 6}
    left = list(load_workbook("deck.xlsx")["Left over"].values)[1:]
    assert Counter(row[0].split()[0].strip(",:") for row in left) == {
        "Spare": 3,
        "Duplicate": 1,
        "Too": 1,
    }
    everything = [question.text.text for path in banks for question in read_bank(path).questions]
    assert sorted(everything) == sorted([q.text for q in dealt] + [row[2] for row in left])


def test_entities_are_decoded_and_numbers_stay_in_order(run):
    run(
        "deal",
        bank("Art", 1, ["When was &quot;Emma&quot; out?", 1815, 1799, 1830]),
        bank("Sport", 2),
    )
    emma = next(question for question in questions_in("dealt.xlsx") if "Emma" in question.text)
    assert (emma.text, emma.variants, emma.answer) == (
        'When was "Emma" out?',
        ("1799", "1815", "1830"),
        "1815",
    )


def test_difficulty_is_evened_out(run):
    run("deal", bank("Art"), bank("Sport"), bank("Food"))
    totals = Counter()
    for card in deckforge.load_deck("dealt.xlsx").cards:
        totals[card.number] = sum(int(question.text[-2]) % 3 for question in card.questions)
    assert set(totals.values()) <= {2, 3, 4}


@pytest.mark.parametrize("seed", range(4))
def test_a_giveaway_stays_off_the_card_that_it_spoils(run, seed):
    asked = ["Who directed the film Jaws in 1975?", "Steven Spielberg", "Lucas", "Scott"]
    teller = [
        "Which animal does Steven Spielberg show in his 1975 film Jaws?",
        "Shark",
        "Orca",
        "Eel",
    ]
    run("deal", bank("Art", 1, asked), bank("Food", 1, teller), "--seed", seed)
    cards = deckforge.load_deck("dealt.xlsx").cards
    assert [sum("Jaws" in question.text for question in card.questions) for card in cards] == [1, 1]


def test_the_seed_decides_and_a_workbook_is_not_replaced_unasked(run):
    banks = bank("Art"), bank("Sport")
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        run("deal", *banks, "--seed", seed, "--out", f"{name}.xlsx")
    assert questions_in("a.xlsx") == questions_in("b.xlsx") != questions_in("c.xlsx")
    before, again = Path("a.xlsx").read_bytes(), run("deal", *banks, "--seed", 2, "--out", "a.xlsx")
    assert (again.exit_code, "--force" in again.stderr, Path("a.xlsx").read_bytes()) == (
        2,
        True,
        before,
    )


@pytest.mark.parametrize("options", [[], ["--game", "film"], ["--category", "Plants,Rocks"]])
def test_a_starter_workbook_is_ready_to_type_in(run, options):
    assert run("new", "quiz.xlsx", *options).exit_code == 0
    assert run("validate", "quiz.xlsx", "--strict").exit_code == 0
    book = load_workbook("quiz.xlsx")
    sheet = book.worksheets[0]
    assert (sheet["D9"].number_format, bool(sheet.freeze_panes), "Settings" in book) == (
        "@",
        True,
        True,
    )
    assert "B2" in sheet.data_validations.dataValidation[0].sqref
    assert run("new", "quiz.xlsx").exit_code == 2


@needs_shared
def test_a_real_bank_deals_into_a_deck_that_prints(run):
    categories = "History,Geography,Animals,Mythology,Sports,Art"
    run("deal", SHARED / "banks/opentdb.csv", "--category", categories)
    assert run("print", "dealt.xlsx", "--only", "cards").exit_code == 0
    assert not any("&quot;" in question.text for question in questions_in("dealt.xlsx"))


@needs_shared
@pytest.mark.parametrize("name", ["worksheet.docx", "kahoot-layout.xlsx"])
def test_other_banks_hold_the_known_questions(name):
    expected = json.loads((SHARED / "as-saved/expected.json").read_text("utf-8"))
    assert sorted((q["text"], q["variants"], q["correct"]) for q in expected) == sorted(
        (q.text.text, [variant.text for variant in q.variants], "abc"[q.correct])
        for q in read_bank(SHARED / "banks" / name).questions
    )
