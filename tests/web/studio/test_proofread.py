"""Proofreading while the deck and its notes change."""

from pathlib import Path

from openpyxl import load_workbook
from playwright.sync_api import expect

from deckforge.jobs.proofreading import open_notebook
from tests.decks import make_deck, typing, write_workbook
from tests.studio import Client, download, press, read_question


def test_keys_leave_the_category_alone_and_renaming_it_keeps_the_question(page, serve):
    page.goto(serve(write_workbook(deck=make_deck(categories=7))) + "#proofread")
    asked, scope = page.locator(".question h2"), page.get_by_role("combobox", name="Read")
    scope.focus()
    scope.select_option("music")
    expect(asked).to_have_text("What is Music riddle 1?")
    page.keyboard.press("ArrowRight")
    expect(asked).to_have_text("What is Music riddle 2?")
    page.keyboard.press("f")  # Food begins with it
    press(page, "Cancel")
    expect(scope).to_have_value("music")
    renamed = typing(B4="Songs", B11="Songs", B18="Songs", B25="Songs")
    write_workbook(deck=make_deck(categories=7), edit=renamed)
    expect(page.locator(".question header")).to_contain_text("Songs")
    expect(asked).to_have_text("What is Music riddle 2?")
    expect(scope).to_have_value("songs")


def test_neither_an_inserted_card_nor_a_small_card_size_takes_the_question_away(page, serve):
    def without_card_1(sheet):
        sheet["C8"] = "What is a long History riddle? " * 8
        sheet.delete_rows(2, 6)

    address = serve(write_workbook(edit=without_card_1))
    Client(address)("print/design", {"card_size": "40x40"})
    page.goto(address + "#proofread")
    expect(page.locator("#health")).to_contain_text("error")
    page.get_by_role("button", name="Skip").click()
    expect(page.locator(".question h2")).to_have_text("What is Science riddle 2?")
    write_workbook()
    expect(page.locator(".question header")).to_contain_text("C9")
    expect(page.locator(".question h2")).to_have_text("What is Science riddle 2?")


def test_anothers_note_waits_for_the_answer_and_its_flag_leads_to_the_question(page, serve):
    path = write_workbook()
    page.goto(serve(path) + "#proofread")
    flags = page.locator(".flags")
    expect(flags).to_contain_text("0 open flags")
    open_notebook(path).flag(read_question(1), "It is not Elm", 1)
    expect(flags).to_contain_text("1 open flag")
    expect(flags).not_to_contain_text("Elm")
    page.keyboard.press("a")
    expect(flags).to_contain_text("It is not Elm")
    flags.get_by_role("button", name="Close").click()
    expect(flags).to_contain_text("0 open flags")
    press(page, "Undo")
    write_workbook(edit=typing(C2="What is the History riddle 1?"))
    flags.get_by_role("button", name="Show the note").click()
    expect(flags).to_contain_text("When it was flagged: What is History riddle 1?")
    flags.get_by_role("link", name="Card 1").click()
    expect(page.locator('[data-card="1"] .found')).to_contain_text("the History riddle")


def test_an_empty_note_is_refused_and_starting_over_is_undone(page, serve):
    path = write_workbook(deck=make_deck(1, categories=2))
    open_notebook(path).mark_read(read_question(1, 0), read_question(1, 1))
    page.goto(serve(path) + "#proofread")
    press(page, "Start over")
    page.get_by_role("button", name="Flag").click()
    page.keyboard.type("  \n")
    expect(page.locator("dialog")).to_contain_text("Write a few words")
    press(page, "Cancel")
    press(page, "Undo")
    expect(page.locator(".meter")).to_contain_text("2 of 2")
    expect(page.locator(".notice")).to_contain_text("Every question has been read")


def test_damaged_notes_are_explained_and_set_aside(page, serve):
    Path("deck.proofread.jsonl").write_text("my own words\n")
    page.goto(serve(write_workbook()) + "#proofread")
    expect(page.locator(".notice")).to_contain_text("damaged at line 1")
    press(page, "Set the damaged notes aside")
    expect(page.locator(".question h2")).to_be_visible()
    assert [path.read_text() for path in Path().glob("*.damaged-*")] == ["my own words\n"]


def test_a_review_workbook_goes_out_and_comes_back_as_flags(page, serve):
    page.goto(serve(write_workbook()) + "#proofread")
    page.get_by_text("Have someone else check it").click()
    book = load_workbook(path := download(page, "Download the review workbook"))
    sheet = book.worksheets[0]
    heading = next(cell for row in sheet.rows for cell in row if cell.value == "Verdict")
    sheet.cell(heading.row + 2, heading.column + 1).value = "Check the year"
    book.save(path)
    page.get_by_label("Bring a review back").set_input_files(path)
    expect(page.locator("dialog")).to_contain_text("1 new flag")
    expect(page.locator(".flags")).to_contain_text("What is Science riddle 1?")
