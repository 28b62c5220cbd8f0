"""Dealing into the open deck, whose categories the heap may call otherwise."""

from playwright.sync_api import expect

from tests.decks import make_deck, typing, write_workbook
from tests.studio import drop, press, read_question, write_word_file


def test_a_round_goes_to_the_only_category_with_its_words_and_what_lacks_is_named(page, serve):
    names = typing(B2="Food & Drink", B3="Pop music", B4="Folk music")
    page.goto(serve(write_workbook(deck=make_deck(1, 3), edit=names)) + "#deal?into=1")
    expect(page.locator(".drop")).to_be_visible()
    drop(page, write_word_file("more.docx", ["Food and drink", "Music", "Pop"], 1))
    expect(page.get_by_label("Where Food and drink goes")).to_have_value("Food & Drink")
    form = page.locator("form.panel")
    expect(form).to_contain_text("A new card also needs questions for Folk music.")
    press(page, "Deal the cards")
    expect(form.get_by_role("alert")).to_contain_text("needs a question in “Folk music”.")
    page.get_by_label("Where Music goes").select_option("Folk music")
    press(page, "Deal the cards")
    expect(page.locator("dialog")).to_contain_text("1 new card")
    assert read_question(2, 2).text == "Which is the Music puzzle 1?"
