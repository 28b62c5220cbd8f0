"""Variants that speak of the others must mean the same after a cut and a shuffle."""

from random import Random

import pytest

from deckforge.dealing.candidates import list_orders
from deckforge.workbook.reading import read_bank
from tests.workbook.sheets import text_file


def dealt(variants, key, headings=("a", "b", "c", "d", "correct")):
    """Each way in which the variants can stand on a card."""
    row = ["Which?", *variants, *["abcd"[key]] * (headings[0] == "a")]
    question = read_bank(text_file([["question", *headings], row])).questions[0]
    orders = list_orders(question, question.correct, 3, "en", Random(1)).values()
    return [[question.variants[index].text for index in order] for order in orders]


@pytest.mark.parametrize(
    "last",
    [
        "All of the above",
        "Todas las anteriores",
        "Keine der genannten Antworten",
        "Все перечисленное",
        "Semua jawaban benar",
        "Tất cả các đáp án trên",
        "以上都是",
    ],
)
def test_all_of_the_above_comes_last_in_any_language(last):
    assert dealt(["Ann", "Bob", "Cyril", last], 3) in (
        [["Ann", "Cyril", last]],
        [["Ann", "Bob", last]],
    )
    shuffled = ("correct", "wrong 1", "wrong 2", "wrong 3")
    assert [order[-1] for order in dealt([last, "Ann", "Bob", "Cy"], 0, shuffled)] == [last]


@pytest.mark.parametrize(
    "both",
    [
        "A and B",
        "Both (a) and (b)",
        "Las respuestas a y b son correctas",
        "A和B",
        "1 и 2",
        "верно а и b",
    ],
)
def test_the_variants_that_the_answer_names_keep_their_letters(both):
    assert dealt(["Ann", "Bo", "C" * len(both), both], 3) == [["Ann", "Bo", both]]


@pytest.mark.parametrize(
    ("variants", "key"),
    [
        (["Ann", "Bo", "Cy", "A and C"], 3),
        (["Ann", "Bo", "Cy", "A, B and C"], 3),
        (["Ann", "Bobby", "A and D", "Cy"], 2),
    ],
)
def test_an_answer_that_names_a_variant_which_cannot_stay_is_not_dealt(variants, key):
    assert dealt(variants, key) == []


def test_letters_mean_nothing_among_shuffled_variants():
    shuffled = ("correct", "wrong 1", "wrong 2", "wrong 3")
    assert dealt(["A and B", "Ann", "Bo", "Cy"], 0, shuffled) == []


def test_the_authors_order_stands_around_none_of_these():
    assert dealt(["Ann", "None of these", "Cy", "Di"], 1) == [["Ann", "None of these", "Cy"]]


def test_both_alone_stays_below_what_it_speaks_of():
    assert dealt(["Ann", "Bo", "Both", "Neither"], 2) == [["Ann", "Bo", "Both"]]


@pytest.mark.parametrize(
    "plain",
    [
        "Vai a casa e dorme",
        "All Quiet on the Front",
        "1,2 and 3.5",
        "Mindanao",
        "None",
        "All These Things",
        "Freedom Above All",
        "Between Episode 3 and 4",
        "T and A, C and G",
    ],
)
def test_other_variants_take_any_place(plain):
    assert len(dealt([plain, "Ann", "Bo", "Cy"], 0)) == 3
