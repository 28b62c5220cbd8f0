"""Writing and mending on the card, and in Design."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from deckforge.jobs.exporting import FORMATS
from deckforge.jobs.steps.loading import DeckRequest, load_deck
from tests.decks import make_deck, typing, write_workbook
from tests.pictures import picture_bytes
from tests.studio import (
    Client,
    download,
    edit_question,
    press,
    read_question,
    save_as_excel_does,
    visit,
)


def save(page):
    press(page, "Save")
    expect(page.locator("dialog")).to_have_count(0)


def test_a_card_is_refitted_while_typing_then_saved_and_undone(page, serve):
    path = write_workbook()
    before = path.read_bytes()
    page.goto(serve(path))
    box = edit_question(page, 2, 1)
    box.fill("Far too long. " * 150)
    expect(page.locator(".fit")).to_contain_text("choose a larger card in Design")
    box.fill("Is <b>=1+1</b> two?")
    expect(page.locator(".fit")).to_contain_text("It fits")
    page.get_by_label("Variant c", exact=True).fill("Yes")
    page.get_by_label("c is right").check()
    page.get_by_label("Explanation").fill("It is a sum.")
    Path("cat.jpg").write_bytes(picture_bytes())
    front = page.locator(".editor .face").first.get_attribute("src")
    page.locator(".editor input[type=file]").set_input_files("cat.jpg")
    expect(page.locator(".editor .face").first).not_to_have_attribute("src", front)
    page.get_by_label("credit").fill("Ann")
    page.reload()
    assert path.read_bytes() == before
    save(page)
    question = read_question(2, 1)
    assert (question.text, question.answer) == ("Is <b>=1+1</b> two?", "Yes")
    assert (question.explanation, question.picture.width, question.credit) == (
        "It is a sum.",
        600,
        "Ann",
    )
    press(page, "Undo")
    expect(page.locator(".toast")).to_have_text("Undone.")
    assert path.read_bytes() == before


def test_a_workbook_open_in_excel_keeps_what_was_typed_and_what_excel_saved(page, serve):
    path, lock = write_workbook(), Path("~$deck.xlsx")
    page.goto(serve(path))
    edit_question(page, 1).fill("Typed here?")
    lock.write_bytes(b"Ann")
    press(page, "Save")
    expect(page.locator("dialog").get_by_role("alert")).to_contain_text("is open in Excel")
    save_as_excel_does(path, edit=typing(C8="Typed in Excel?"))
    expect(page.locator('[data-card="2"]')).to_contain_text("Typed in Excel?")
    lock.unlink()
    save(page)
    assert [read_question(card).text for card in (1, 2)] == ["Typed here?", "Typed in Excel?"]


def test_two_tabs_edit_at_once_and_neither_overwrites_the_other_unseen(open_tab, serve):
    address, one, other = serve(write_workbook()), open_tab(), open_tab()
    for page, text in ((one, "From the first?"), (other, "From the second?")):
        page.goto(address)
        edit_question(page, 1).fill(text)
    save(one)
    press(other, "Save")
    expect(other.locator("dialog").get_by_role("alert")).to_contain_text(
        "It reads now: From the first?"
    )
    expect(other.get_by_label("Question", exact=True)).to_have_value("From the second?")
    assert read_question(1).text == "From the first?"
    edit_question(one, 1, 3).fill("Beside it?")
    press(other, "Save mine instead")
    expect(other.locator("dialog")).to_have_count(0)
    save(one)
    assert [read_question(1, slot).text for slot in (0, 3)] == ["From the second?", "Beside it?"]


def test_swapping_mending_and_ignoring(page, serve):
    slips = typing(C2="Why  so?", C3="How  so?", C4="Who  so?", D5="x", F5="None of the above")
    page.goto(serve(write_workbook(edit=slips)) + "#cards?finding=hint")
    press(page, "Mend")
    expect(page.locator(".toast")).to_contain_text("Mended")
    assert [read_question(1, slot).text for slot in (0, 1)] == ["Why so?", "How  so?"]
    page.get_by_label("Findings").select_option(
        page.locator(".finding:has-text('Mend')").first.get_attribute("data-code")
    )
    press(page, "Mend all of this kind")
    expect(page.locator("dialog h2")).to_have_text("Change 2 cells?")
    press(page, "Mend")
    expect(page.locator(".toast")).to_contain_text("2 cells changed")
    page.get_by_label("Findings").select_option("warning")
    expect(page.locator(".finding")).to_contain_text(["None of the above"])  # the hints have gone
    expect(page.locator(".finding")).to_have_count(1)
    press(page, "Ignore")
    expect(page.locator("#health")).to_have_text("Ready to print")
    assert read_question(1, 3).ignore
    page.get_by_label("Findings").select_option("")
    edit_question(page, 1, 2).wait_for()
    press(page, "Swap with another question")
    page.get_by_label("With the one on card").fill("3")
    press(page, "Swap")
    expect(page.locator("dialog")).to_have_count(0)
    assert read_question(3, 2).text == "Who so?"


def test_a_word_is_accepted(page, serve):
    Path("en_XX.aff").write_text("SET UTF-8\nTRY aeglnu\n")
    Path("en_XX.dic").write_text("3\nlanguage\nwhich\nspoken\n")
    path = write_workbook(edit=typing(C2="Which langauge is spoken?"))
    page.goto(serve(path, dictionaries=(Path("en_XX.dic"),)) + "#cards?finding=spelling")
    press(page, "Accept “langauge”")
    expect(page.locator(".card")).to_have_count(0)


def test_a_sample_is_edited_in_a_copy(page, serve):
    page.goto(serve(write_workbook()) + "#start")
    page.get_by_role("button", name="Open the ambassadors sample").click()
    expect(page.locator(".deck")).to_contain_text("a sample")
    edit_question(page, 1).first.fill("Is it mine?")  # beside it stands a translation
    press(page, "Save")
    press(page, "Save a copy")
    expect(page.locator("dialog")).to_have_count(0)
    assert read_question(1, path="ambassadors.xlsx").text == "Is it mine?"


def test_a_design_is_previewed_then_stored_on_the_settings_sheet(page, serve):
    path = write_workbook()
    before = path.read_bytes()
    page.goto(serve(path) + "#design")
    board = page.locator(".board img").get_attribute("src")
    page.get_by_label("Title").fill("Harbour")
    press(page, "Elegant")
    page.get_by_label("Colour of Music").fill("#123456")
    press(page, "Icon of Sport")
    page.get_by_label("Search the icons").fill("anchor")
    press(page, "anchor")
    Path("sea.jpg").write_bytes(picture_bytes("blue"))
    with page.expect_response("**/api/upload?*"):
        page.get_by_label("Cover picture").set_input_files("sea.jpg")
    expect(page.get_by_label("Remove the cover")).to_be_visible()
    expect(page.locator(".board img")).not_to_have_attribute("src", board)
    page.get_by_role("link", name="Rules and match length").click()
    page.get_by_label("Direction").select_option("clockwise")
    expect(page.locator(".bars").last.locator(".bar")).to_have_count(4, timeout=60_000)
    expect(page.locator(".charts")).to_contain_text("A match takes about")
    assert path.read_bytes() == before
    press(page, "Save")
    expect(page.locator("#title")).to_have_text("Harbour")
    deck = load_deck(DeckRequest(path))
    assert (deck.game.theme, deck.game.options.direction) == ("elegant", "clockwise")
    assert (deck.categories[2].color, deck.categories[3].icon) == ("#123456", "anchor")
    assert deck.game.cover
    assert Path("pictures/sea.jpg").exists()


def test_every_export_is_offered(page, serve):
    page.goto(serve(write_workbook(deck=make_deck(1))))
    visit(page, "Export")
    expect(page.locator(".formats .panel")).to_have_count(len(FORMATS))
    assert b"History riddle 1" in download(page, "Export: A page to play").read_bytes()
    press(page, "Export: Tabletop Simulator")
    expect(page.locator("dialog")).to_contain_text("The files are written", timeout=60_000)
    assert list(Path("output/deck/tts").glob("*.json"))


def typed(studio, card, slot, **changes):
    question = studio("cards/details", {"numbers": [card]})[str(card)]["questions"][slot]
    kept = ("category", "seen", "text", "variants", "correct")
    return {"card": card, **{key: question[key] for key in kept}, **changes}


@pytest.mark.parametrize(
    ("variants", "correct"), [(["Only"], 0), (["Yes", "No"], 1), (["A1", "B2", "C3"], 2)]
)
def test_variants_are_added_and_taken_away(serve, variants, correct):
    studio = Client(serve(write_workbook(edit=typing(F2=None))))
    studio.write("edit/save", questions=[typed(studio, 1, 0, variants=variants, correct=correct)])
    question = studio("cards/details", {"numbers": [1]})["1"]["questions"][0]
    assert ([*filter(None, question["variants"])], question["correct"]) == (variants, correct)


def test_a_gap_is_filled_with_its_picture_but_never_without_a_key(serve):
    studio = Client(serve(write_workbook(edit=lambda sheet: sheet.delete_rows(9))))
    new = {"card": 2, "category": "science", "text": "Which?", "variants": ["P", "Q", "R"]}
    form = {"deck": studio("deck")["id"], "questions": [new]}
    assert "needs its right answer" in studio.refusal("edit/save", form)[1]
    upload = studio("upload?name=cat.jpg", picture_bytes())["id"]
    answer = studio.write("edit/save", questions=[new | {"correct": 2, "upload": upload}])
    assert answer["deck"]["counts"]["error"] == 0
    assert (read_question(2, 1).answer, read_question(2, 1).picture.width) == ("R", 600)


def test_a_card_is_deleted_and_brought_back_and_no_fourth_variant_is_offered(page, serve):
    path = write_workbook()
    before = path.read_bytes()
    page.goto(serve(path))
    edit_question(page, 2).wait_for()
    expect(page.get_by_role("button", name="Add a variant")).to_have_count(0)
    press(page, "Delete the card")
    press(page, "Delete")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator('[data-card="2"]')).to_have_count(0)
    assert [card.number for card in load_deck(DeckRequest(path)).cards] == [1, 3, 4]
    press(page, "Undo")
    expect(page.locator('[data-card="2"]')).to_have_count(1)
    assert path.read_bytes() == before


def test_a_category_is_renamed_in_design_and_keeps_its_unsaved_colour(page, serve):
    page.goto(serve(path := write_workbook()) + "#design")
    page.get_by_label("Colour of Music").fill("#123456")
    press(page, "Rename Music")
    page.keyboard.type("Pop, rock & jazz\n")
    expect(page.get_by_label("Colour of Pop, rock & jazz")).to_have_value("#123456")
    press(page, "Save")
    expect(page.locator(".toast")).to_contain_text("Saved on the Settings sheet")
    category = load_deck(DeckRequest(path)).categories[2]
    assert (category.name, category.color) == ("Pop, rock & jazz", "#123456")
