import zipfile
from pathlib import Path

import pdfplumber
import pytest
from playwright.sync_api import expect

from tests.decks import make_deck, typing, write_workbook
from tests.studio import drop

MARKUP = """<script>alert("x")</script> <img src=x onerror='alert(1)'> & "so"?"""


def test_a_dropped_deck_opens_and_a_wrong_file_is_explained(page, serve):
    page.goto(serve(write_workbook()) + "#start")
    expect(page.locator("#title")).to_have_text("Deck")
    Path("away").mkdir()
    Path("away/photo.xlsx").write_bytes(b"%PDF-1.4")
    drop(page, Path("away/photo.xlsx"))
    expect(page.get_by_role("alert")).to_contain_text("photo.xlsx: it is a PDF")
    drop(page, write_workbook("away/class_quiz.xlsx", make_deck(7)))
    expect(page.locator("#title")).to_have_text("Class Quiz")
    expect(page.locator(".card")).to_have_count(7)


def test_a_finding_vanishes_after_a_save_and_the_page_keeps_its_place(page, serve):
    deck = make_deck(40)
    path = write_workbook(deck=deck, edit=typing(C116=None))
    page.goto(serve(path))
    card = page.locator('[data-card="20"]')
    card.scroll_into_view_if_needed()
    expect(card.locator(".finding.error")).to_contain_text("Questions!C116")
    top = card.bounding_box()["y"]

    path.write_bytes(path.read_bytes()[:900])
    expect(page.locator("#problem")).to_contain_text("damaged")
    expect(card.locator(".finding.error")).to_be_visible()
    write_workbook(deck=deck)
    expect(card.locator(".finding.error")).to_have_count(0)
    expect(page.locator("#problem")).to_be_hidden()
    assert card.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_search_and_filters_narrow_the_cards_and_only_those_in_sight_are_drawn(page, serve):
    page.goto(serve(write_workbook(deck=make_deck(120), edit=typing(E9=None))))
    expect(page.locator(".card")).to_have_count(120)
    expect(page.locator(".face").first).to_be_visible()
    assert page.locator(".face").count() < 30
    page.get_by_label("Search").fill("ELM97X2")
    expect(page.locator(".card h2")).to_have_text(["Card 97"])
    page.get_by_label("Search").fill("")
    page.get_by_label("Findings").select_option("missing-variant")
    expect(page.locator(".card h2")).to_have_text(["Card 2"])


def test_a_pdf_and_the_whole_game_download_with_the_chosen_paper(page, serve):
    page.goto(serve(write_workbook()) + "#print")
    page.get_by_label("Paper").select_option("letter")
    for view in ("Cards", "Print"):
        page.get_by_role("link", name=view).click()
    with page.expect_download() as cards:
        page.get_by_role("button", name="Download the cards").click()
    with pdfplumber.open(cards.value.path()) as pdf:
        assert sorted(map(round, pdf.pages[0].mediabox[2:])) == [612, 792]
        assert "What is History riddle 1?" in pdf.pages[0].extract_text(use_text_flow=True)
    page.get_by_label("Printed by").select_option("mpc")
    expect(page.locator(".tabs button")).to_have_text(["Cards"])
    with page.expect_download() as game:
        page.get_by_role("button", name="Download the whole game").click()
    with zipfile.ZipFile(game.value.path()) as archive:
        assert "cards/back-004.png" in archive.namelist()


def test_proofreading_by_keyboard_shares_its_notes_with_the_terminal(page, serve, run):
    path = write_workbook()
    page.goto(serve(path) + "#proofread")
    expect(page.locator(".question h2")).to_have_text("What is History riddle 1?")
    expect(page.locator(".correct")).to_have_count(0)
    page.keyboard.press("a")
    expect(page.locator(".correct")).to_contain_text("Elm1x0")
    page.keyboard.press("f")
    page.keyboard.type("Surely a\n")
    expect(page.locator(".flags")).to_contain_text("Surely a")
    expect(page.locator("dialog")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.locator(".question h2")).to_have_text("What is Science riddle 1?")
    report = run("validate", path).stdout
    assert "Surely a" in report
    assert "1 of 24" in report


def test_markup_in_cells_stays_text(page, serve):
    def edit(sheet):
        sheet["C2"] = sheet["C8"] = MARKUP
        sheet["D2"] = "<b>x</b>"

    address = serve(write_workbook(edit=edit))
    page.goto(address)
    expect(page.locator('[data-card="1"]')).to_contain_text(MARKUP)
    expect(page.locator('[data-card="1"] [data-code="garbled-text"]')).to_contain_text("<img src=x")
    assert page.locator("main script, main [onerror]").count() == 0
    page.goto(address + "#proofread")
    expect(page.locator(".question h2")).to_have_text(MARKUP)
    expect(page.locator(".variant").first).to_contain_text("<b>x</b>")
    assert page.locator("main script, main [onerror], .variant b").count() == 0


def test_a_narrow_window_needs_no_sideways_scrolling(page, serve):
    page.set_viewport_size({"width": 360, "height": 700})
    address = serve(write_workbook())
    shown = {"design?tab=rules": ".bars", "export": ".panel", "deal": ".drop", "play": "#player"}
    for view in ("start", "cards", "design", "print", "proofread", *shown):
        page.goto(f"{address}#{view}")
        expect(page.locator(f"main {shown.get(view, 'img')}").first).to_be_visible(timeout=60_000)
        assert (view, page.evaluate("document.documentElement.scrollWidth")) == (view, 360)


@pytest.mark.parametrize("width", [390, 1200])
def test_a_banner_covers_nothing_and_the_focus_stays_clear_of_the_header(page, serve, width):
    page.set_viewport_size({"width": width, "height": 600})
    path = write_workbook(deck=make_deck(8))
    page.goto(serve(path))
    path.unlink()
    banner = page.locator("#problem")
    expect(banner).to_be_visible()
    box = banner.bounding_box()
    assert box["y"] + box["height"] <= page.locator("main").bounding_box()["y"] + 1
    page.locator('[data-card="5"]').scroll_into_view_if_needed()
    page.get_by_role("button", name="Edit card 5").focus()
    for _ in range(22):
        page.keyboard.press("Shift+Tab")
        assert page.evaluate(
            """() => {
                const { x, y, width, height } = document.activeElement.getBoundingClientRect();
                const shown = document.elementFromPoint(x + width / 2, y + height / 2);
                return document.activeElement.contains(shown);
            }"""
        )


def test_the_theme_follows_the_system_until_it_is_chosen(page, serve):
    def lightness():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour.removeprefix("rgb(").partition(",")[0])

    page.emulate_media(color_scheme="dark")
    page.goto(serve(write_workbook()))
    assert lightness() < 50
    page.get_by_role("button", name="Light or dark").click()
    page.reload()
    assert lightness() > 200


def test_a_note_stays_in_its_dialog_until_it_is_saved(page, serve):
    page.goto(serve(write_workbook()) + "#proofread")
    page.get_by_role("button", name="Flag").click()
    page.route("**/proofread/flag*", lambda route: route.abort(), times=1)
    page.keyboard.type("Too easy\n")
    expect(page.locator("dialog")).to_contain_text("The studio has stopped")
    expect(page.locator("dialog input")).to_have_value("Too easy")
    page.keyboard.press("Enter")
    expect(page.locator(".flags")).to_contain_text("Too easy")
    expect(page.locator("dialog")).to_have_count(0)


def test_a_click_is_not_lost_to_a_save_that_arrives_in_the_middle_of_it(page, serve):
    page.goto(serve(write_workbook()))
    page.clock.install()
    page.clock.pause_at(2**32)  # or a slow machine would outlast the longest press
    page.get_by_role("button", name="Edit card 1").hover()
    page.route("**/cards/details*", lambda route: (page.mouse.down(), route.continue_()), times=1)
    with page.expect_response(lambda r: "details" in r.url and b"Anew" in r.body()):
        write_workbook(edit=typing(C2="Anew?"))
    page.mouse.up()
    page.clock.resume()
    expect(page.get_by_label("Question", exact=True)).to_have_value("Anew?")


def test_a_design_choice_outlasts_leaving_before_its_preview_is_back(page, serve):
    page.goto(serve(write_workbook()) + "#design")
    title = page.get_by_label("Title")
    title.wait_for()
    page.route("**/design/preview*", lambda _route: None, times=1)
    title.press_sequentially("Sea")
    page.reload()
    expect(title).to_have_value("Sea")
