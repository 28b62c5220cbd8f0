"""Deleting a card and renaming a category, in many layouts."""

import random
from pathlib import Path

import pytest
from openpyxl import load_workbook

import deckforge
from deckforge.jobs.card_editor import Slot, name_version
from deckforge.jobs.organising import delete_card, rename_category
from deckforge.jobs.starting import write_starter
from deckforge.jobs.steps.editing import open_deck, save_revision
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.model.edits import SetSetting
from deckforge.model.errors import BadChoiceError
from deckforge.storage.undo import FileChangedError
from deckforge.workbook.editing.content import RefusedEditError
from tests.decks import ROOT, make_deck, typing, write_workbook
from tests.translated import (
    add_settings,
    assert_editions_agree,
    in_columns,
    on_sheets,
    said,
    write_translated,
)
from tests.workbook.editing.test_any_edit import CATEGORIES, LAYOUTS, item, write


def opened(path, **options):
    return open_deck(DeckRequest(Path(path), **options))


def seen_on(path, number):
    deck = opened(path).first
    card = next(card for card in deck.cards if card.number == number)
    return [
        Slot(card=number, category=category.id, seen=name_version(question))
        for category, question in zip(deck.setup.categories, card.questions, strict=True)
    ]


def write_layout(layout):
    chance = random.Random(1)
    return write(
        {(n, name): item(chance, "Ann") for n in (1, 2, 3) for name in CATEGORIES}, *layout
    )


@pytest.mark.parametrize("layout", LAYOUTS[::9], ids=str)
def test_a_deleted_card_leaves_the_others_as_they_were(layout):
    path = write_layout(layout)
    before = said(path)
    save_revision(revision := delete_card(opened(path), 2, seen_on(path, 2)))
    assert [each[1:] for each in said(path)] == [each[1:] for each in before if each[0] != 2]
    assert {each[0] for each in said(path)} == ({1, 2} if revision.notes else {1, 3})


@pytest.mark.parametrize("edit", [in_columns("pt"), on_sheets(pt="Português")])
def test_a_deleted_card_takes_its_translations_along(edit):
    path = write_translated(edit, cards=3)
    save_revision(delete_card(opened(path), 1, seen_on(path, 1)))
    assert {each[0] for each in said(path)} == {2, 3}
    assert_editions_agree(path, "pt")


def test_a_card_that_has_changed_unseen_is_not_deleted_and_nor_is_the_last():
    seen = seen_on(write_workbook(), 1)
    with pytest.raises(FileChangedError):
        delete_card(opened(write_workbook(edit=typing(C3="New?"))), 1, seen)
    with pytest.raises(FileChangedError):
        delete_card(opened(write_workbook()), 1, seen[1:])
    with pytest.raises(BadChoiceError, match="needs one card"):
        delete_card(opened(write_workbook(deck=make_deck(1))), 1, seen)


@pytest.mark.parametrize("layout", [x for x in LAYOUTS[::9] if x[0] != "sheet"], ids=str)
def test_a_renamed_category_keeps_its_questions(layout):
    path = write_layout(layout)
    before = said(path)
    save_revision(rename_category(opened(path), "film", "Cinema"))
    assert [each.name for each in deckforge.load_deck(path).categories] == [
        "Art",
        "Cinema",
        "Music",
    ]
    assert said(path) == before


def test_a_renamed_category_keeps_its_settings_and_an_edition_has_its_own_name():
    path = write_translated(in_columns("pt"), typing(A14=3, B14="Music"))
    add_settings(path, {"Icon: Music": "drum", "Category: Music (pt)": "Música"})
    save_revision(rename_category(opened(path), "music", "Songs"))
    save_revision(rename_category(opened(path, language="pt"), "sport", "Desporto"))
    first, other = (deckforge.load_deck(path, language=code).categories for code in ("en", "pt"))
    assert (first[2].name, first[2].icon, first[3].name) == ("Songs", "drum", "Sport")
    assert (other[2].name, other[3].name) == ("Música", "Desporto")
    assert load_workbook(path).active["B14"].value == "Songs"
    with pytest.raises(BadChoiceError, match="a name of its own"):
        rename_category(opened(path), "songs", " sport")


def test_a_games_own_category_is_renamed_once_the_plain_game_is_named():
    film = opened(ROOT / "sample_decks" / "film.xlsx")
    category = film.first.setup.categories[1].id
    with pytest.raises(RefusedEditError, match="write “ring” beside “Game”"):
        rename_category(film, category, "Režie")
    plain = film.apply([SetSetting("Game", "ring")])
    renamed = rename_category(plain, plain.first.setup.categories[1].id, "Režie")
    assert renamed.first.setup.categories[1].name == "Režie"


def test_a_card_with_a_question_that_the_editor_does_not_show_is_not_deleted():
    path = write_workbook(deck=make_deck(3), edit=typing(B8="Histroy"))
    with pytest.raises(BadChoiceError, match="Questions!C8"):
        delete_card(opened(path), 2, seen_on(path, 2))


def test_a_change_says_so_if_it_alters_the_look_of_every_card():
    path = write_workbook(edit=typing(B8="Music", B10="History"))
    assert "another order" in delete_card(opened(path), 1, seen_on(path, 1)).notes[0]
    assert not delete_card(opened(path), 2, seen_on(path, 2)).notes
    assert not rename_category(opened(path), "music", "Songs").notes
    film = load_workbook(ROOT / "sample_decks" / "film.xlsx")
    del film["Settings"]
    film.save(path)
    category = opened(path).first.setup.categories[0].id
    assert "so it is a ring game" in rename_category(opened(path), category, "Kino").notes[0]


@pytest.mark.parametrize(
    ("first", "name", "offered"),
    [
        ("Art", "R&B <new>", ["Art", "R&B <new>", "Music"]),
        ("Art", "Film, TV", ["Art", "Music"]),
        ("Art, old", "Film, TV", ["Art, old", "Film, TV", "Music"]),
    ],
)
def test_the_drop_down_of_categories_follows_a_new_name(first, name, offered):
    write_starter("deck.xlsx", categories=[first, "Film", "Music"])
    save_revision(rename_category(opened("deck.xlsx"), "film", name))
    book = load_workbook("deck.xlsx")
    rules = book.worksheets[0].data_validations.dataValidation
    formula = next(rule.formula1 for rule in rules if "B2" in rule.sqref)
    if formula.startswith("Lists!"):
        assert [cell.value for cell in book["Lists"]["A"][1:]] == offered
    else:
        assert formula.strip('"').split(",") == offered
