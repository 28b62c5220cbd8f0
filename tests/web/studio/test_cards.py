"""Finding a card, keeping one's place, and following what changes outside the page."""

from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from deckforge.jobs.proofreading import open_notebook
from deckforge.jobs.steps.loading import DeckRequest, load_deck
from deckforge.web.studio import snapshot
from tests.decks import make_deck, typing, write_workbook
from tests.pictures import picture_bytes
from tests.studio import Client, save_as_excel_does, visit

JAWS = "Who directed the film Jaws in 1975?"


def test_a_duplicate_shows_its_partner_and_leads_to_it(page, serve):
    twice = typing(C2=JAWS, E2="Spielberg", C176=JAWS, D176="Spielberg")
    page.goto(serve(write_workbook(deck=make_deck(40), edit=twice)) + "#cards?finding=warning")
    partner = page.locator('[data-card="30"] a.quotation')
    expect(partner).to_contain_text(f"Card 1 · Questions!C2{JAWS}")
    partner.click()
    expect(page.locator('[data-card="1"] .found')).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".card h2")).to_have_text(["Card 30"])


def test_an_inserted_row_leaves_a_filtered_list_where_it_was(page, serve):
    def slips(sheet):
        for row in range(2, 242, 12):
            sheet.cell(row, 3).value += " Café or CafÃ©?"

    def inserted(sheet):
        slips(sheet)
        sheet.insert_rows(4)

    path = write_workbook(deck=make_deck(40), edit=slips)
    page.goto(serve(path) + "#cards?finding=warning&card=21")
    card = page.locator('[data-card="21"]')
    expect(card.locator(".finding")).to_contain_text("C122")
    top = card.bounding_box()["y"]
    page.evaluate(
        """() => new MutationObserver(() => (window.emptied = true))
            .observe(document.querySelector(".list"), { childList: true })"""
    )
    save_as_excel_does(path, deck=make_deck(40), edit=inserted)
    expect(card.locator(".finding")).to_contain_text("C123")
    expect(card.get_by_role("button", name="Mend")).to_be_visible()
    assert not page.evaluate("window.emptied")
    assert card.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_a_search_heeds_signs_numbers_cells_and_letters_of_other_languages(serve):
    texts = typing(C2="Who made C++?", C8="Who is E.T.?", C14="What is R&B?", D20="Solskjær")
    studio = Client(serve(write_workbook(edit=texts)))
    wanted = {"C++": "1", "E.T.": "2", "r&b": "3", "solskjaer": "4", "Questions!C15": "3"}
    found = {text: "".join(studio(f"cards?search={quote(text)}")["numbers"]) for text in wanted}
    assert found == wanted
    assert studio("cards?search=Card%203")["numbers"] == ["3"]


def test_search_filters_and_place_outlast_a_reload_and_going_back(page, serve):
    page.goto(serve(write_workbook(deck=make_deck(40))))
    page.get_by_label("Search").fill("riddle")
    page.get_by_label("Category").select_option("music")
    card = page.locator('[data-card="25"]')
    card.evaluate("card => card.scrollIntoView()")
    page.wait_for_url("**card=25")
    for come_back in (page.reload, page.go_back, lambda: visit(page, "Cards")):
        if come_back != page.reload:
            visit(page, "Export")
        come_back()
        expect(card.locator("h2")).to_be_in_viewport()
        expect(page.get_by_label("Search")).to_have_value("riddle")
        expect(page.get_by_label("Category")).to_have_value("music")


def test_a_flag_shows_on_its_card_and_a_deleted_file_is_not_ready_to_print(page, serve):
    path = write_workbook()
    page.goto(serve(path))
    expect(page.locator("#health")).to_have_text("Ready to print")
    open_notebook(path).flag(load_deck(DeckRequest(path)).cards[1].questions[2], "Too easy", 2)
    expect(page.locator('[data-card="2"] .flag')).to_contain_text("Too easy")
    page.get_by_label("Findings").select_option("flag")
    expect(page.locator(".card h2")).to_have_text(["Card 2"])
    path.unlink()
    expect(page.locator("#health")).to_have_text("Cannot be read")


def test_a_style_a_game_file_and_a_picture_are_followed(serve, run):
    run("template", "classic", "--out", "style.toml"), run("template", "ring", "--out", "game.toml")
    Path("cat.jpg").write_bytes(picture_bytes())
    path = write_workbook(edit=typing(G1="picture", G2="cat.jpg"))
    studio = Client(serve(path, style="style.toml", game="game.toml"))

    def face():
        with studio.open("face.svg?card=1&side=front") as response:
            return response.read()

    def version():
        return studio("cards/details", {"numbers": [1]})["1"]["version"]

    def retype(name, key, value):
        lines = Path(name).read_text().splitlines()
        kept = [line for line in lines if not line.startswith(f"{key} =")]
        Path(name).write_text("\n".join([f'{key} = "{value}"', *kept]))

    for change in (
        lambda: retype("style.toml", "text_color", "#123456"),
        lambda: retype("game.toml", "title", "Renamed"),
        lambda: Path("cat.jpg").write_bytes(picture_bytes("blue")),
    ):
        before, seen = face(), version()
        change()
        studio.wait_until(lambda _deck, seen=seen: version() != seen)
        assert face() != before


def test_a_large_deck_is_shown_before_it_is_fitted_and_then_gets_every_error(monkeypatch):
    monkeypatch.setattr(snapshot, "FITTED_AT_ONCE", 2)
    read = snapshot.Snapshot(DeckRequest(write_workbook(edit=typing(C20="Too long. " * 300))))
    assert (read.report.findings, read.fit(1).front.overflows) == ([], False)
    read.check_up_to(snapshot.Stage.FITTED)
    assert [finding.code for finding in read.report.findings] == ["text-overflow"]
