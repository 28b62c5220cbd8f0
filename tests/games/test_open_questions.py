"""A deck that mixes open, true-or-false and lettered questions is printed and played."""

from pathlib import Path

import pdfplumber
import pytest

import deckforge
from tests.decks import CATEGORIES, FORMATS


def write_mixed(categories=6, cards=6):
    kinds = ("Name{0},,,,Alias{0}", "True,False,,b,", "Ash{0},Elm{0},Oak{0},c,")
    rows = [
        f"{name},What is {name} riddle {card}?," + kinds[(card + slot) % 3].format(f"{card}x{slot}")
        for card in range(cards)
        for slot, name in enumerate(CATEGORIES[:categories])
    ]
    Path("mixed.csv").write_text("\n".join(["category,question,a,b,c,correct,also accept", *rows]))
    return "mixed.csv"


def test_the_back_shows_the_answer_in_bold_and_the_front_never(run):
    run("print", write_mixed(), "--only", "cards", "--variants-on-front", "--out", ".")
    with pdfplumber.open("cards.pdf") as pdf:
        front, back = (
            page.dedupe_chars().extract_words(extra_attrs=["fontname"]) for page in pdf.pages
        )
    bold = {word["text"]: "Bold" in word["fontname"] for word in back}
    assert (bold["Name0x0"], bold["Alias0x0"], bold["False"], bold["True"]) == (
        True,
        False,
        True,
        False,
    )
    assert not [word for word in front if word["text"].startswith(("Name", "Alias"))]


@pytest.mark.parametrize("categories", [5, 6])
def test_bots_play_it_to_a_win(run, categories):
    result = run("play", write_mixed(categories), "--players", 0, "--bots", 3, "--seed", 1)
    assert result.stdout.splitlines()[-1].startswith("Winner:")
    assert run("simulate", "mixed.csv", "--games", 5).exit_code == 0


def test_an_accepted_answer_is_suggested_right_and_is_not_shown_before(run):
    rows = [f"{name},What is {name}?,Lima,City of Kings" for name in CATEGORIES[:6]]
    Path("open.csv").write_text("\n".join(["category,question,answer,also accept", *rows]))
    lines = "1\n\n\n1\n?\ncity of kings\n"
    told = run("play", "open.csv", "--players", 1, "--seed", 1, input=lines).stdout
    before, _, after = told.partition("city of kings")
    assert "What is" in before and "Lima" not in before
    assert "Lima / City of Kings" in after and "Suggested: right" in after


def test_proofreading_hides_an_open_answer_until_it_is_given(run):
    told = run("play", write_mixed(), "--proofread", input="alias0x0\n\nb\n\nc\n\nx y\nq\n").stdout
    before, _, after = told.partition("alias0x0")
    assert "Name0x0" not in before
    assert "The key agrees: Name0x0 / Alias0x0" in after and "The key says Name0x3" in after
    assert "Proofread: 4 of 36" in after


@pytest.mark.parametrize("sample", ["deck-v2.json", "workbook-v2.xlsx"])
def test_version_2_opens(sample):
    whale, peru = deckforge.load_deck(FORMATS / sample).cards[0].questions
    assert (whale.variants, whale.answer) == (("True", "False"), "False")
    assert (peru.variants, peru.accepted) == (("Lima",), ("City of Kings",))
