"""Every language moves together, in columns and on parallel sheets."""

from pathlib import Path

import pytest
from openpyxl import load_workbook
from openpyxl.styles import Font

import deckforge
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.model import edits
from deckforge.model.place import Place
from deckforge.workbook.reading import read_draft
from tests.decks import make_deck, typing, write_workbook
from tests.editing import edit_deck
from tests.translated import (
    add_settings,
    assert_editions_agree,
    in_columns,
    on_sheets,
    said,
    write_translated,
)

FIRST, LATER = Place("Questions", 2, 3), Place("Questions", 8, 3)
LAYOUTS = {
    "columns": in_columns("pt", "lv"),
    "marked columns": in_columns("pt", "lv", heading="{heading} {language}", marked=True),
    "sheets": on_sheets(pt="Português", lv="LV"),
    "marked sheets": on_sheets(pt="Português", lv="LV", marked=True),
}


@pytest.fixture(params=LAYOUTS)
def deck(request):
    return write_translated(LAYOUTS[request.param])


def change(path, *changes, language=None):
    edit_deck(DeckRequest(path, language=language), changes)


def place_in(path, language, index=0):
    return read_draft(path).questions[index].translations[language].text.place


def write_bank(*edits_):
    def reword(sheet):
        for number, row in enumerate(sheet.iter_rows(min_row=2, min_col=3)):
            for column, cell in enumerate(row):
                cell.value = (
                    f"Name {chr(97 + number) * 5}?"
                    if not column
                    else f"{'xyzw'[column] * 3}{number}q"
                )

    return write_workbook("bank.xlsx", make_deck(2), lambda s: [e(s) for e in (reword, *edits_)])


@pytest.mark.parametrize(
    "edit",
    [
        edits.ReorderVariants(FIRST, (1, 2, 0)),
        edits.SetKey(FIRST, 2),
        edits.SwapQuestions(FIRST, LATER),
    ],
    ids=lambda edit: type(edit).__name__,
)
def test_translations_follow(deck, edit):
    before = said(deck)
    change(deck, edit)
    assert said(deck) != before
    assert_editions_agree(deck, "pt", "lv")


def test_an_edition_rewords_itself_and_moves_them_all(deck):
    place, first = place_in(deck, "pt"), said(deck)
    change(deck, edits.ReorderVariants(place, (2, 1, 0)), language="pt")
    assert_editions_agree(deck, "pt", "lv")
    change(
        deck,
        edits.SetText(place, "Quem?"),
        edits.SetVariant(place, 1, "Eu"),
        edits.SetDetail(place, "explanation", "Porque sim."),
        language="pt",
    )
    question = deckforge.load_deck(deck, language="pt").cards[0].questions[0]
    assert (question.text, question.answer, question.explanation) == ("Quem?", "Eu", "Porque sim.")
    assert [text for _card, text, *_ in said(deck)] == [text for _card, text, *_ in first]
    assert_editions_agree(deck, "lv")


def test_fix_mends_each_edition(run):
    numbers = typing(D2="9", E2="7", F2="8", H2="nove", I2="sete", J2="oito", G3="Tom &amp; Jerry?")
    path = write_translated(in_columns("pt"), numbers)
    assert run("fix", path, "--language", "all", "--yes").exit_code == 0
    assert said(path)[0][2:] == (("7", "8", "9"), "a")
    assert said(path, "pt")[0][2:] == (("sete", "oito", "nove"), "a")
    assert said(path, "pt")[1][1] == "Tom & Jerry?"


def test_dealing_shuffles_every_language_alike(run, deck):
    assert run("deal", deck, "--out", "dealt.xlsx").exit_code == 0
    assert said("dealt.xlsx") != said(deck)
    assert_editions_agree("dealt.xlsx", "pt", "lv")


def test_a_translation_can_be_dealt_as_the_first_language(run, deck):
    run("deal", deck, "--out", "dealt.xlsx", "--language", "pt")
    assert all(text.startswith("pt ") for _card, text, *_ in said("dealt.xlsx"))
    assert [f"pt {variants[0]}" for *_, variants, _key in said("dealt.xlsx", "en")] == [
        variants[0] for *_, variants, _key in said("dealt.xlsx")
    ]


def test_new_cards_bring_their_translations(run, deck):
    bank = write_bank(in_columns("pt", "lv"))
    assert run("deal", bank, "--into", deck, "--yes").exit_code == 0
    assert len(said(deck)) == 24
    assert_editions_agree(deck, "pt", "lv")


def test_new_cards_without_translations_have_cells_for_them(run, deck):
    assert run("deal", write_bank(), "--into", deck, "--yes").exit_code == 0
    errors = [f for f in deckforge.validate(deck, language="pt") if f.severity == "error"]
    assert [(f.code, bool(f.place.cell)) for f in errors] == [("missing-translation", True)] * 12


def test_the_exported_workbook_holds_every_language(deck):
    add_settings(deck, {"Title (pt)": "Concurso", "Category: Music (pt)": "Música"})
    deckforge.export(deck, "clean.xlsx", format="xlsx")
    assert_editions_agree("clean.xlsx", "pt", "lv")
    edition = deckforge.load_deck("clean.xlsx", language="pt")
    assert (edition.title, edition.categories[2].name) == ("Concurso", "Música")


def test_translate_adds_empty_columns_once(run):
    path = write_translated()
    before = said(path)
    assert run("translate", path, "--into", "pt,Latvian").exit_code == 0
    assert "already" in run("translate", path, "--into", "pt", "--yes").stdout
    headings = [cell.value for cell in load_workbook(path).active[1]][6:]
    assert headings == [f"{h} ({c})" for c in ("pt", "lv") for h in ("question", "a", "b", "c")]
    assert said(path) == before
    assert run("translate", path, "--into", "en", "--yes").exit_code == 2


@pytest.mark.parametrize(
    "rows",
    [
        "card,category,question,a,b,c,correct\n1,X,Who?,I,You,We,b\n1,Y,How?,So,No,Oh,c",
        "card,category,question,correct,wrong 1,wrong 2\n1,X,Who?,I,You,We\n1,Y,How?,So,No,Oh",
        "card,category,question,answers\n1,X,Who?,a) I b) **You**\n1,Y,How?,a) **So** b) No",
        "card,category,question,answer\n1,X,Who?,Anna\n1,Y,How?,Quickly",
        'card,category,question,answer\n1,X,"Who?\na) I\nb) You",b\n1,Y,"How?\na) So\nb) No",a',
        "card,Art,a,b,c,Sport,a,b,c\n1,Who?,**I**,You,We,How?,So,**No**,Oh",
    ],
    ids=["key", "wrong", "packed", "open", "in the question", "row per card"],
)
def test_new_columns_can_be_filled_in_in_any_layout(run, rows):
    (path := Path("deck.csv")).write_text(rows)
    assert run("translate", path, "--into", "pt", "--yes").exit_code == 0
    for index, (_card, text, variants, _key) in enumerate(said(path)):
        place = place_in(path, "pt", index)
        typed = [edits.SetVariant(place, n, f"pt {each}") for n, each in enumerate(variants)]
        change(path, edits.SetText(place, f"pt {text}"), *typed)
    assert_editions_agree(path, "pt")


def test_a_mark_that_disagrees_is_moved_only_on_purpose():
    def mark_a(sheet):
        sheet["H2"].font = Font(bold=True)

    path = write_translated(in_columns("pt"), mark_a)
    change(path, edits.SetKey(FIRST, 2))
    assert deckforge.validate(path, language="pt")[0].code == "translation-key-differs"
    change(path, edits.SetKey(place_in(path, "pt"), 2))
    assert_editions_agree(path, "pt")


@pytest.mark.parametrize(
    ("headings", "cells"),
    [("a (pt),b (pt),c (pt)", "cão,gato,vaca"), ("answers (pt)", "a) cão b) gato c) vaca")],
)
def test_an_unmarked_translation_of_correct_and_wrong_columns_follows_them(headings, cells):
    rows = [f"{n // 2 + 1},{'XY'[n % 2]},Q{n}?,dog,cat,cow,pt Q{n}?,{cells}" for n in range(12)]
    head = f"card,category,question,correct,wrong 1,wrong 2,question (pt),{headings}"
    Path("deck.csv").write_text("\n".join([head, *rows]), "utf-8")
    cards = deckforge.load_deck("deck.csv", language="pt").cards
    assert {question.answer for card in cards for question in card.questions} == {"cão"}
