"""Switching editions, and editing two of them side by side."""

from playwright.sync_api import expect

import deckforge
from tests.decks import typing
from tests.studio import press
from tests.translated import in_columns, said, write_translated

expect.set_options(timeout=20_000)


def edit_first_card(page):
    page.get_by_role("button", name="Edit").first.click()
    return page.locator("dialog.editor")


def test_a_translation_is_typed_beside_its_original(page, serve):
    path = write_translated(in_columns("pt", "lv"), typing(G2=None, H2=None, I2=None, J2=None))
    page.goto(serve(path))
    page.get_by_label("Edition").select_option("pt")
    expect(page.locator("#health")).to_contain_text("1 error")
    editor = edit_first_card(page)
    expect(editor.locator("[lang=en] textarea")).to_have_value("What is History riddle 1?")
    editor.locator("[lang=pt] textarea").fill("Qual é o enigma 1? " * 60)
    expect(editor.locator(".fit .error")).to_be_visible()
    editor.locator("[lang=pt] textarea").fill("Qual é o enigma 1?")
    for letter, text in zip("abc", ("Freixo", "Ulmeiro", "Carvalho"), strict=True):
        editor.get_by_label(f"Translated variant {letter}").fill(text)
    editor.get_by_label("c is right").check()
    page.reload()
    editor.get_by_role("button", name="Save").click()
    expect(page.locator("#health")).to_contain_text("Ready to print")
    assert said(path, "pt")[0] == (1, "Qual é o enigma 1?", ("Freixo", "Ulmeiro", "Carvalho"), "c")
    assert said(path)[0][1::2] == ("What is History riddle 1?", "c")
    assert said(path, "lv")[0][1::2] == ("lv What is History riddle 1?", "c")


def test_a_sheet_without_columns_for_the_language_gains_them(page, serve):
    def split(sheet):
        other = sheet.parent.copy_worksheet(sheet)
        sheet.delete_rows(8, 6)
        sheet.delete_cols(7, 4)
        other.delete_rows(2, 6)

    path = write_translated(in_columns("pt"), split)
    page.goto(serve(path))
    editor = edit_first_card(page)
    editor.locator("[lang=pt] textarea").fill("Qual?")
    editor.get_by_role("button", name="Save").click()
    expect(editor).to_be_hidden()
    assert "lacks a)" in deckforge.validate(path, language="pt")[0].message


def test_an_editions_title_is_its_own(page, serve):
    path = write_translated(in_columns("pt"))
    address = serve(path)
    deck = page.request.get(f"{address}api/deck").json()["id"]
    page.request.post(f"{address}api/edition", data={"deck": deck, "language": "pt"})
    changes = {"title": "Concurso", "color:history": "#112233"}
    page.request.post(f"{address}api/design/save", data={"deck": deck, "changes": changes})
    first, own = (deckforge.load_deck(path, language=code) for code in ("en", "pt"))
    assert (first.title, own.title, own.categories[0].color) == ("Deck", "Concurso", "#112233")


def test_a_language_is_added_and_a_translators_copies_are_merged(page, serve):
    page.goto(serve(path := write_translated()))
    page.get_by_text("More").click()
    press(page, "Add languages")
    page.keyboard.type("Portuguese\n")
    expect(page.get_by_label("Edition")).to_be_visible()
    copy = page.get_by_label("Merge a translator's copy")
    copy.set_input_files(write_translated(in_columns("pt"), path="first.xlsx"))
    expect(page.locator("dialog")).to_contain_text("12 questions in Portuguese")
    press(page, "Close")
    copy.set_input_files(write_translated(in_columns("pt"), typing(G2="Qual?"), path="second.xlsx"))
    expect(page.locator("dialog")).to_contain_text("the deck has another translation")
    press(page, "Replace the deck's Portuguese with this copy's")
    expect(page.locator("dialog")).to_contain_text("1 question in Portuguese")
    assert [each[1] for each in said(path, "pt")[:2]] == ["Qual?", "pt What is Science riddle 1?"]
