"""Heaps whose keys stand apart or whose questions run together, and what `deal` says of them."""

from pathlib import Path

import pytest

from deckforge.jobs.dealing import DealRequest, deal_banks
from deckforge.model.errors import BadChoiceError
from deckforge.workbook.refusal import NoKeyError
from tests.workbook.sheets import workbook
from tests.workbook.test_heap_layouts import QUIZ, read

ASKED = [["ID", "Question", "A", "B", "C"]]
ASKED += [[f"Q{n}", text, *variants] for n, (text, variants, _) in enumerate(QUIZ, 1)]
KEYS = [[f"Q{n}", "ABC"[key]] for n, (*_, key) in enumerate(QUIZ, 1)]
HEADINGS = ["ID", "CorrectAnswer"]


@pytest.mark.parametrize(
    "sheets",
    [
        {"Sheet2": [HEADINGS, *reversed(KEYS)]},
        {"Answers": KEYS},
        {"Sheet2": [HEADINGS, *([f"Q{n}", v[key]] for n, (_, v, key) in enumerate(QUIZ, 1))]},
    ],
)
def test_keys_on_another_sheet_are_paired_by_their_numbers(sheets):
    assert read(workbook(ASKED, **sheets)) == QUIZ


@pytest.mark.parametrize(
    "rows",
    [
        [HEADINGS, *KEYS[1:]],
        [HEADINGS, *KEYS, ["Q1", "A"]],
        [["Answer"], *([key] for _, key in KEYS)],
        [["ID", "Level"], *KEYS],
        KEYS,
    ],
)
def test_a_sheet_that_leaves_doubt_is_named_and_not_read(rows):
    with pytest.raises(NoKeyError, match="sheet “Sheet2” was not read"):
        read(workbook(ASKED, Sheet2=rows))


def test_lines_without_labels_or_gaps_are_refused_with_a_way_out_that_works():
    quiz = [
        (text if n % 3 == 0 else f"Round {n} has one good variant", *rest)
        for n, (text, *rest) in enumerate(QUIZ)
    ]
    blocks = ["\n".join([text, *variants, str(key + 1)]) for text, variants, key in quiz]
    blocks = ["6\n3\n1", *blocks, "END"]  # so the digits may stand above their questions
    Path("quiz.txt").write_text("\n".join(blocks), encoding="utf-8")
    with pytest.raises(NoKeyError, match=r"(?s)no gaps.*Line 4 has.*empty line before each"):
        read("quiz.txt")
    Path("quiz.txt").write_text("\n\n".join(blocks), encoding="utf-8")
    assert read("quiz.txt")[-6:] == quiz


def test_a_heap_that_makes_no_card_quotes_its_first_row_with_the_reason():
    rows = [[text, *variants, "a, b"] for text, variants, _ in QUIZ]
    bank = workbook([["Question", "A", "B", "C", "Correct"], *rows])
    said = r"No whole card.*A2 “Which bird cannot fly\?”: several variants are marked.*Swift"
    with pytest.raises(BadChoiceError, match=said):
        deal_banks(DealRequest([bank], Path("dealt.xlsx")))


def test_no_card_names_the_faults_and_not_the_categories_that_they_emptied(run):
    rows = [
        [f"Topic {n}", text, *own, "a, b" if n else "a"] for n, (text, own, _key) in enumerate(QUIZ)
    ]
    result = run("deal", workbook([["category", "question", "a", "b", "c", "correct"], *rows]))
    assert "several variants are marked as correct: 5" in " ".join(result.output.split())
