"""Print's choices, previews and downloads."""

from zipfile import ZipFile

import pdfplumber
from playwright.sync_api import expect

from deckforge.jobs.printers import load_options, save_printer
from tests.decks import make_deck, typing, write_workbook
from tests.studio import Client, download, press


def read_pdf(path):
    with pdfplumber.open(path) as pdf:
        size = sorted(map(round, pdf.pages[0].mediabox[2:]))
        return size, pdf.pages[0].extract_text(use_text_flow=True)


def test_the_first_click_downloads_the_typed_cards_with_either_button(page, serve):
    page.goto(serve(write_workbook(deck=make_deck(10))) + "#print")
    expect(page.locator(".page")).to_have_count(4)
    for cards, button, last in (("3,9-10", "Download the cards", 10), ("7", "Download cards 7", 7)):
        page.get_by_label("Only these cards").fill(cards)
        text = read_pdf(download(page, button))[1]
        assert (f"riddle {last}?" in text, "riddle 1?" in text) == (True, False)


def test_choices_outlast_a_reload_and_are_the_same_in_every_tab(open_tab, serve):
    address, page, other = serve(write_workbook()) + "#print", open_tab(), open_tab()
    page.goto(address), other.goto(address)
    page.get_by_label("Paper").select_option("letter")
    page.get_by_label("Both sides").select_option("manual")
    expect(other.get_by_label("Both sides")).to_have_value("manual")
    page.reload()
    expect(page.get_by_label("Paper")).to_have_value("letter")
    expect(page.get_by_label("Both sides")).to_have_value("manual")
    page.get_by_label("Printed by").select_option("shop")
    expect(other.get_by_label("Printed by")).to_have_value("shop")


def test_no_paper_of_ones_own_applies_to_a_shop_whose_checks_are_shown(page, serve):
    save_printer("office", {"paper": "a3"})
    page.goto(serve(write_workbook(deck=make_deck(1))) + "#print")
    page.get_by_label("Paper").select_option("letter")
    page.get_by_label("Printed by").select_option("shop")
    press(page, "Specifications")
    expect(page.locator(".page")).to_contain_text(["Specifications, page 1"])
    width, height = read_pdf(download(page, "Download the specifications"))[0]
    assert height - width == 842 - 595  # A4, with the shop's bleed all round
    press(page, "Cards")
    download(page, "Download the cards")
    expect(page.locator(".checks")).to_contain_text("cards.pdf")
    expect(page.locator(".checks .good").first).to_contain_text("bleed")


def test_a_saved_printer_is_shown_and_calibrated_and_pages_are_labelled(page, serve):
    save_printer("office", {"back_offset": (1.5, -2), "duplex": "manual", "reverse_backs": True})
    page.goto(serve(write_workbook()) + "#print")
    expect(page.get_by_text("moved 1.5 mm right and 2 mm down")).to_be_visible()
    expect(page.get_by_label("Backs from last to first")).to_be_checked()
    page.get_by_label("Both sides").select_option("auto")
    expect(page.get_by_label("Backs from last to first")).to_have_count(0)
    expect(page.locator(".page")).to_have_text(["Front 1", "Back 1"])
    # In one step, since the previews may be drawn again between finding one and measuring it.
    last = "[...document.querySelectorAll('.page img')].at(-1)"
    small = page.wait_for_function(f"() => {last}?.getBoundingClientRect().width").json_value()
    press(page, "Back 1")
    page.wait_for_function(f"() => document.querySelector('dialog img')?.width > {2 * small}")
    press(page, "Close")
    press(page, "Line up fronts and backs")
    assert "Line up" in read_pdf(download(page, "Download the test sheet"))[1]
    page.get_by_label("Scale X").fill("-0.5")
    press(page, "Save for this printer")
    expect(page.get_by_text("moved 0.5 mm left")).to_be_visible()
    assert load_options("office").back_offset == (-0.5, -2)


def test_only_what_changed_since_the_last_download_is_reprinted(page, serve):
    page.goto(serve(write_workbook()) + "#print")
    expect(page.locator(".page")).to_have_count(2)
    download(page, "Download the cards")
    expect(page.locator(".changes")).to_contain_text("No card needs reprinting")
    write_workbook(edit=typing(C14="What is History puzzle 3?"))
    expect(page.locator(".changes")).to_contain_text("Reprint 1 card: 3")
    press(page, "See what changed")
    expect(page.locator("dialog ins")).to_contain_text("puzzle")
    with ZipFile(download(page, "Download only what changed")) as files:
        assert files.namelist() == ["cards-reprint.pdf", "slip.pdf"]
        text = read_pdf(files.extract("cards-reprint.pdf", "unpacked"))[1]
    assert ("puzzle 3?" in text, "riddle 1?" in text) == (True, False)
    expect(page.locator(".changes")).to_contain_text("No card needs reprinting")


def test_a_shop_that_prints_no_credits_is_warned_of(serve):
    studio = Client(serve(write_workbook()))
    studio.write("design/save", changes={"credits": "By Ann"})
    studio("print/design", {"profile": "mpc"})
    assert "credits" in studio("print/choices")["notes"][0]


def test_choices_made_in_a_hurry_all_reach_the_download(page, serve):
    page.goto((address := serve(write_workbook())) + "#print")
    held = []
    page.route("**/print/design*", lambda route: held.append(route), times=1)
    page.get_by_label("Card size").select_option("tarot")
    while not held:
        page.wait_for_timeout(20)
    page.get_by_label("Card size").select_option("bridge")
    page.get_by_label("Paper").select_option("letter")
    with page.expect_download(timeout=60_000) as started:
        press(page, "Download the cards")
        with page.expect_response(lambda response: response.request == held[0].request):
            held[0].continue_()
    assert read_pdf(started.value.path())[0] == [612, 792]
    assert Client(address)("print/choices")["design"]["card_size"] == "bridge"
