"""Any number of categories makes six colours, and a deal keeps each kind and each own column."""

import re
import shlex
from collections import Counter
from pathlib import Path

import pytest
from openpyxl import load_workbook

import deckforge


def write_heap(sizes, extra=""):
    rows = [
        f"{name},What is {name} riddle {n}x?,{name}{n}answer{extra and f',Ann {n},Book {n}'}"
        for name, size in sizes.items()
        for n in range(size)
    ]
    Path("heap.csv").write_text("\n".join([f"category,question,answer{extra}", *rows]))
    return "heap.csv"


def dealt():
    deck = deckforge.load_deck("dealt.xlsx")
    return [category.name for category in deck.categories], len(deck.cards), deck.game.rule_set


def columns(path="dealt.xlsx"):
    return {name: cells for name, *cells in zip(*load_workbook(path).active.values, strict=True)}


@pytest.mark.parametrize("options", [[], ["--colours", 6], ["--category", "Art"]])
def test_one_topic_makes_the_ring_game(run, options):
    result = run("deal", write_heap({"Art": 19}), *options)
    assert dealt() == (["Red", "Blue", "Yellow", "Green", "Purple", "Orange"], 3, "ring")
    assert "are dealt from “Art”" in result.stderr


def test_colours_are_evened_out_after_faults_are_set_aside(run):
    lines = Path(write_heap({"Art": 12})).read_text().splitlines()
    Path("heap.csv").write_text("\n".join([*lines[:7], lines[1], *lines[7:]]))
    run("deal", "heap.csv")
    assert dealt()[1] == 2


def test_too_few_questions_for_six_colours(run):
    run("deal", write_heap({"Art": 4}))
    assert dealt() == (["Red", "Blue", "Yellow", "Green"], 1, "none")
    result = run("deal", "heap.csv", "--colours", 6, "--force")
    assert (result.exit_code, "needs 6 questions, and 4" in result.stderr) == (2, True)


def test_a_deck_without_a_board_is_offered_six_colours(run):
    heap = write_heap({"Art": 9, "Sea": 6, "Sky": 3})
    assert "--colours 6 --force" in run("deal", heap).stdout
    assert dealt() == (["Art", "Sea", "Sky"], 3, "none")
    run("deal", heap, "--colours", 6, "--force")
    assert dealt() == (["Art 1", "Art 2", "Art 3", "Sea 1", "Sea 2", "Sky"], 3, "ring")


@pytest.mark.parametrize("sizes", [[9, 9, 9, 9, 9, 3], [3] * 12])
def test_six_colours_are_offered_where_they_make_more_cards(run, sizes):
    heap = write_heap({f"Topic {'abcdefghijkl'[i] * 3}": n for i, n in enumerate(sizes)})
    is_offered = "For up to 6 cards" in run("deal", heap).stdout
    before = dealt()[1]
    assert "--colours" not in run("deal", heap, "--colours", 6, "--force").stdout
    assert is_offered == (dealt()[1] > before) == (len(sizes) > 6)


def test_each_way_to_more_cards_than_a_small_category_allows_works_when_pasted(run):
    heap = write_heap({"Art": 30, "Sea life": 20, "Sky": 12, "Film": 12, "Food": 10, "Tea": 2})
    ways = re.findall(r"For up to (\d+) cards.*add: (.*)", run("deal", heap).stdout)
    assert (dealt()[1], [count for count, _ in ways]) == (2, ["10", "14"])
    for count, options in ways:
        assert "For up to" not in run("deal", heap, *shlex.split(options)).stdout
        assert dealt()[1] == int(count)


def test_many_categories_are_joined_and_each_question_keeps_its_own(run):
    sizes = dict(
        zip(
            ["Art", "Sea", "Sky", "Law", "Jam", "Fog", "Gem", "Ivy"],
            (4, 4, 4, 4, 3, 2, 2, 1),
            strict=True,
        )
    )
    run("deal", write_heap(sizes), "--colours", 6)
    assert dealt() == (["Art", "Sea", "Sky", "Law", "Jam & Ivy", "Fog & Gem"], 4, "ring")
    assert Counter(filter(None, columns()["Original category"])) == {
        "Jam": 3,
        "Fog": 2,
        "Gem": 2,
        "Ivy": 1,
    }


def test_each_question_keeps_its_kind(run):
    Path("heap.csv").write_text(
        "question,a,b,c,d,correct\n"
        + "".join(f"Is claim {n}x right?,No,Yes,,,b\n" for n in range(4))
        + "".join(f"Who is person {n}x?,Name{n},,,,\n" for n in range(4))
        + "".join(f"Where is town {n}x?,N{n},E{n},S{n},W{n},d\n" for n in range(4))
    )
    run("deal", "heap.csv")
    questions = [q for card in deckforge.load_deck("dealt.xlsx").cards for q in card.questions]
    assert Counter(len(question.variants) for question in questions) == {1: 4, 2: 4, 3: 4}
    assert {q.variants for q in questions if len(q.variants) == 2} == {("No", "Yes")}
    assert "lone-answer" not in [finding.code for finding in deckforge.validate("dealt.xlsx")]


def test_the_authors_columns_are_kept(run):
    run("deal", write_heap({"Art": 6}, extra=",Author,Source"))
    run("export", "dealt.xlsx", "--out", "copy.xlsx")
    for kept in (columns(), columns("copy.xlsx")):
        numbers = [text.split()[-1].rstrip("x?") for text in kept["Question"]]
        assert kept["Author"] == [f"Ann {n}" for n in numbers]
        assert kept["Source"] == [f"Book {n}" for n in numbers]
        assert kept["Source (deckforge)"] == [f"heap.csv!B{int(n) + 2}" for n in numbers]
