"""Columns and explanations on a back, the gap between cards, flags, and long words on the box."""

from itertools import pairwise
from pathlib import Path

import pdfplumber
import pytest

import deckforge
from deckforge.jobs.steps.fitting import fit_deck
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.layout.bounds import measure_bounds
from deckforge.layout.emblems import draw_icon
from tests.decks import make_deck, typing, write_workbook
from tests.printed import faces_in


def test_the_variants_line_up_from_band_to_band_also_beside_true_and_false():
    edit = typing(D2="A longer first", E3="The middle", D4="True", E4="False", F4=None)
    deck = write_workbook(deck=make_deck(1), edit=edit)
    (path,) = deckforge.print_game(deck, "out", only=["cards"])
    letters = faces_in(path)[1][0].letters
    for label, count in (("b", 6), ("c", 5)):
        xs = [a.x for a, b in pairwise(letters) if a.text + b.text == f"{label})"]
        assert len(xs) == count and max(xs) - min(xs) < 0.02


def test_a_row_too_full_for_the_columns_takes_a_second_line_rather_than_leave_them():
    long_first = {"D2": "agent Bretschneider", "E2": "hostinský Palivec", "F2": "paní Müllerová"}
    full_row = {"D3": "Petr Čepek", "E3": "Josef Abrhám", "F3": "Pavel Trávníček"}
    deck = write_workbook(deck=make_deck(1), edit=typing(**long_first, **full_row))
    (path,) = deckforge.print_game(deck, "out", only=["cards"])
    letters = faces_in(path)[1][0].letters
    xs = [a.x for a, b in pairwise(letters) if a.text + b.text == "b)"]
    assert len(xs) == 6 and max(xs) - min(xs) < 0.02


def test_explanations_go_on_the_back_where_they_fit_and_the_rest_are_named(run):
    edit = typing(G1="explanation", G2="Because it grows tall.", G8="Far too much to say. " * 90)
    deck = write_workbook(deck=make_deck(2), edit=edit)
    result = run("print", deck, "--only", "cards", "--explanations", "--out", "out")
    fronts, backs = faces_in("out/cards.pdf")
    assert ["Because it grows tall." in face.text for face in (*fronts, *backs)] == [0, 0, 1, 0]
    assert "Far too" not in backs[1].text
    assert "Card 2 has no room" in " ".join(result.output.split())
    run("print", deck, "--only", "cards", "--out", "plain")
    assert "Because" not in faces_in("plain/cards.pdf")[1][0].text


@pytest.mark.parametrize("gap", [0, 2, 8])
def test_cards_stand_the_gap_apart(run, gap):
    run("print", write_workbook(deck=make_deck(9)), "--only", "cards", "--gap", gap, "--out", "out")
    anchors = [face.anchor for face in faces_in("out/cards.pdf")[0]]
    steps = {
        round(b - a, 1)
        for axis in zip(*anchors, strict=True)
        for a, b in pairwise(sorted({round(n, 2) for n in axis}))
    }
    assert steps == {88 + gap, 63 + gap}


def test_a_flag_is_oblong():
    box = measure_bounds([draw_icon("flag-lv", 0, 0, 10, "#ffffff")])
    assert box.width > 1.3 * box.height


def test_a_word_too_long_for_the_box_is_split_with_a_hyphen():
    name = "Xqzwkrtpxqzwkrtpxqzwkrtpxqzwkrtpxqzwkrtpxqzwkrtp"

    def edit(sheet):
        sheet["B2"] = name

    deck = write_workbook(deck=make_deck(1), edit=edit)
    (path,) = deckforge.print_game(deck, "out", only=["box"], card_size="140x45")
    with pdfplumber.open(path) as pdf:
        text = "".join(char["text"] for char in pdf.pages[0].chars)
    assert name not in text and name in text.replace("-", "")


def test_the_theme_option_wins_over_the_deck_and_replaces_another_themes_colours(run):
    deck = write_workbook()
    run("export", deck, "--theme", "children", "--out", "children.json")
    for theme in ("elegant", "classic"):
        looks = [
            fit_deck(DeckRequest(path, theme=theme)).design.look
            for path in (deck, Path("children.json"))
        ]
        assert looks[0].setup == looks[1].setup
        assert looks[0].setup.game.theme == theme
