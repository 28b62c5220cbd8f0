"""From an empty folder or a heap to a game, and coming back to a deck."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZipFile

import pdfplumber
import pytest
from openpyxl import Workbook, load_workbook
from playwright.sync_api import expect

from deckforge.jobs.matches import resume_match
from deckforge.jobs.steps.loading import DeckRequest, load_deck
from deckforge.web.studio.memory import Memory
from tests.decks import CATEGORIES, FORMATS, make_deck, typing, write_workbook
from tests.studio import (
    Client,
    download,
    drop,
    press,
    read_question,
    run_studio,
    visit,
    write_word_file,
)


def read_game(path):
    with ZipFile(path) as game:
        assert {"cards.pdf", "board.pdf", "rules.pdf", "box.pdf"} <= set(game.namelist())
        with pdfplumber.open(game.extract("cards.pdf", "unpacked")) as pdf:
            return pdf.pages[0].extract_text(use_text_flow=True)


def test_from_an_empty_folder_to_a_downloaded_game(page):
    with run_studio() as address:
        page.goto(address)
        page.get_by_label("Title").fill("Harbour quiz")
        for number, name in enumerate(["Ships", "Fish", "Knots", "Ports", "Tides"], 1):
            page.get_by_label(f"Category {number}").fill(name)
        press(page, "Make the deck")
        expect(page.locator("#health")).to_have_text("Only the example")
        press(page, "Add a card")
        for slot in range(5):
            page.locator(".editor .tabs button").nth(slot).click()
            page.get_by_label("Question", exact=True).fill(f"Which boat is number {slot}?")
            for letter in "abc":
                page.get_by_label(f"Variant {letter}", exact=True).fill(f"Boat {letter}{slot}")
            page.get_by_label("b is right").check()
        press(page, "Save")
        expect(page.locator(".card")).to_have_count(2)
        expect(page.locator("#health")).to_contain_text("Ready to print")
        visit(page, "Print")
        assert "Which boat is number 4?" in read_game(download(page, "Download the whole game"))
    assert read_question(2, 3, "Harbour quiz.xlsx").answer == "Boat b3"


def test_from_a_word_file_to_a_downloaded_game(page):
    Path("away").mkdir()
    Path("addresses.csv").write_text("name,street\nAnn,Mill Lane\n")  # the only file here
    with run_studio() as address:
        page.goto(address)
        expect(page.get_by_role("heading", name="Write a new deck")).to_be_visible()
        drop(page, write_word_file("away/lesson.docx", CATEGORIES[:7], 2))
        expect(page.locator(".heap")).to_contain_text("14 questions")
        expect(page.locator(".examples .good").first).to_have_text("YewHis1")
        page.get_by_label("Use Sport").uncheck()
        page.get_by_label("Use Food").check()
        page.get_by_label("Name of Food").fill("Cooking")
        page.get_by_label("Title").fill("Class 4")
        page.reload()
        press(page, "Deal the cards")
        expect(page.locator("dialog")).to_contain_text("2 questions went on no card")
        expect(page.get_by_text("Which is the Sport puzzle 2?")).to_be_visible()
        press(page, "Close")
        visit(page, "Print")
        text = read_game(download(page, "Download the whole game"))
    assert ("Food puzzle" in text, "Sport puzzle" in text) == (True, False)
    assert load_deck(DeckRequest(Path("Class 4.xlsx"))).categories[-1].name == "Cooking"


def test_columns_are_corrected_by_pointing_and_heaps_go_into_the_open_deck(page, serve):
    page.goto(serve(write_workbook()) + "#deal?into=1")
    rows = [f"Who won cup {n} at sea?,Ann{n},Bob{n},Cy{n}" for n in range(3)]
    Path("cups.csv").write_text("\n".join(["question,a,b,c", *rows]))
    expect(page.locator(".drop")).to_be_visible()
    drop(page, Path("cups.csv"), write_word_file("more.docx", CATEGORIES[:5], 1))
    expect(page.get_by_role("alert").first).to_contain_text("which variant is right")
    expect(page.get_by_label("Column A")).to_have_value("question")
    for column, role in zip("BDC", ("wrong", "wrong", "correct"), strict=True):
        page.get_by_label(f"Column {column}").select_option(role)
        expect(page.get_by_label(f"Column {column}")).to_be_focused()
    expect(page.locator(".examples .good").first).to_have_text("Bob0")
    page.get_by_label("Where cups goes").select_option("Books")
    press(page, "Deal the cards")
    expect(page.locator("dialog")).to_contain_text("1 new card")
    assert read_question(5, 5).answer.startswith("Bob")


def test_a_heaps_sheet_and_letters_are_chosen_and_its_categories_keep_their_order(page, serve):
    book = Workbook()
    for name in ("Ships", "Drafts"):
        sheet = book.create_sheet(name)
        sheet.append(["question", "answer"])
        for number in range(2):
            sheet.append([f"Which of the {name} is number {number}?", f"Boat {name}{number}"])
    book.save("first.xlsx")
    rows = [f"Kdo napsal knihu {number}?,Čapek {number}" for number in range(3)]
    Path("books.csv").write_text("\n".join(["question,answer", *rows]), "cp1250")
    page.goto(serve(write_workbook()) + "#deal")
    expect(page.locator(".drop")).to_be_visible()
    drop(page, Path("first.xlsx"), Path("books.csv"))
    page.locator("[name=sheet]").select_option("Ships")
    expect(page.locator(".heap").first).to_contain_text("2 questions")
    for encoding, name in (("cp1252", "Èapek"), ("cp1251", "Иapek")):
        page.locator("[name=encoding]").select_option(encoding)
        expect(page.locator(".heap").last).to_contain_text(name)
    page.get_by_label("Mix them").uncheck()
    press(page, "Deal the cards")
    expect(page.locator("dialog")).to_contain_text("My quiz.xlsx has 2 cards")
    answers = [read_question(1, slot, "My quiz.xlsx").answer[:-1] for slot in (0, 1)]
    assert answers == ["Boat Ships", "Иapek "]


def test_mixing_uneven_categories_gives_the_cards_that_the_page_promised(page, serve):
    sizes = {"Art": 22, "Tea": 2}
    rows = [f"{c},What is {c} riddle {n}x?,{c}{n}y" for c in sizes for n in range(sizes[c])]
    Path("uneven.csv").write_text("\n".join(["category,question,answer", *rows]))
    page.goto(serve(write_workbook()) + "#deal")
    expect(page.locator(".drop")).to_be_visible()
    drop(page, Path("uneven.csv"))
    expect(page.get_by_role("status").filter(has_text="4 cards")).to_be_visible()
    press(page, "Deal the cards")
    expect(page.locator("dialog")).to_contain_text("has 4 cards")


def test_options_come_back_with_their_deck_and_the_list_of_files_stays_fresh(page, serve):
    page.goto((address := serve(write_workbook(), card_size="tarot")) + "#start")
    write_workbook("later.xlsx")
    expect(page.get_by_role("button", name="later.xlsx")).to_be_visible()
    page.get_by_role("button", name="Open the ambassadors sample").click()
    expect(page.locator(".deck")).to_contain_text("a sample")
    page.wait_for_url("**#cards")
    visit(page, "Start")
    press(page, "deck.xlsx")
    expect(page.locator("#title")).to_have_text("Deck")
    assert Client(address)("deck")["card_size"] == [120, 70]


def test_after_a_restart_the_page_goes_on_with_its_deck_and_what_was_typed(page):
    Path("away").mkdir()
    write_workbook("away/far.xlsx"), write_workbook("near.xlsx")
    with run_studio("away/far.xlsx", "--card-size", "tarot") as address:
        page.goto(address)
        page.get_by_role("button", name="Edit card 1").click()
        page.get_by_label("Question", exact=True).fill("Who came back?")
    expect(page.locator("#health")).to_have_text("Stopped")
    press(page, "Save")
    expect(page.locator("dialog")).to_contain_text("What you typed is kept")
    with run_studio(port=urlsplit(address).port):
        expect(page.locator("#problem")).to_be_hidden()
        press(page, "Save")
        expect(page.locator(".toast")).to_contain_text("saved")
        assert Client(address)("deck")["card_size"] == [120, 70]
        visit(page, "Start")
        expect(page.locator(".recent")).to_contain_text("far.xlsx")
    assert read_question(1, path="away/far.xlsx").text == "Who came back?"


def test_a_dropped_copy_says_so_in_full_and_is_saved_into_the_folder(page, serve):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(serve(write_workbook()))
    Path("away").mkdir()
    expect(page.locator("#title")).to_have_text("Deck")
    drop(page, write_workbook("away/deck.xlsx", make_deck(5)))
    notice = page.locator("#copy p")
    expect(notice).to_be_in_viewport(ratio=1)
    assert notice.evaluate("p => p.scrollWidth <= p.clientWidth")
    press(page, "Save it in the folder")
    expect(notice).to_be_hidden()
    sizes = [len(load_deck(DeckRequest(path)).cards) for path in sorted(Path().glob("*.xlsx"))]
    assert sizes == [5, 4]  # deck (2).xlsx, and the one that had the name


def test_flags_and_a_match_of_a_dropped_copy_are_found_from_the_real_file(serve, run):
    studio = Client(serve(write_workbook()))
    Path("away").mkdir(), Path("other").mkdir()
    studio("drop?name=quiz.xlsx", write_workbook("away/quiz.xlsx").read_bytes())
    shown = studio("proofread/question")["fingerprint"]
    studio("proofread/flag", {"fingerprint": shown, "note": "Too easy"})
    studio("match/start", {"names": ["Owls"]})
    studio("match/act", {"step": 0, "action": {"kind": "start", "value": "corner-1"}})

    def reword_all(sheet):
        for cell in sheet["C"][1:]:
            cell.value = f"Another: {cell.value}"

    assert (
        "Too easy" not in run("validate", write_workbook("other/quiz.xlsx", edit=reword_all)).stdout
    )
    real = write_workbook("away/quiz.xlsx", edit=typing(C9="Mended since?"))
    assert "Too easy" in run("validate", real).stdout
    assert resume_match(DeckRequest(real)).match.table.players[0].name == "Owls"


def test_a_colour_reaches_a_category_that_was_renamed_by_typing_over_it(run):
    run("new", "quiz.xlsx")
    book = load_workbook("quiz.xlsx")
    for (cell,) in book.active["B2:B7"]:
        cell.value = f"My {cell.row} topic"
    rows = [row for row in book["Settings"].rows if row[0].value.startswith("Colour: ")]
    rows[2][1].value = "#123456"
    book.save("quiz.xlsx")
    colours = {
        each.name: each.color for each in load_deck(DeckRequest(Path("quiz.xlsx"))).categories
    }
    assert colours["My 4 topic"] == "#123456"


def test_what_the_studio_remembered_is_read_and_a_damaged_file_stops_nothing(monkeypatch):
    monkeypatch.setenv("DECKFORGE_DATA", ".")
    write_workbook()
    shutil.copy(FORMATS / "studio-v1.json", "studio-1.json")
    (request,) = Memory().list_recent().values()
    assert (request.card_size, Memory().printing["paper"]) == ("tarot", "letter")
    Path("studio-1.json").write_text("{")
    assert Memory().list_recent() == {}


@pytest.mark.skipif(sys.platform == "win32", reason="its launcher takes no options")
def test_the_launcher_opens_its_folders_deck_from_anywhere(page, serve):
    page.goto(serve(write_workbook()) + "#start")
    press(page, "Make a file that opens the studio")
    command = [page.locator("dialog .quotation").inner_text(), "--no-browser", "--port", "0"]
    Path("away").mkdir()
    Path("click.py").write_text("raise SystemExit('imported from the folder')")
    with subprocess.Popen(command, cwd="away", stdout=subprocess.PIPE, text=True) as process:
        try:
            deck = Client(re.search(r"http\S+", process.stdout.readline())[0])("deck")
        finally:
            process.kill()
    assert (deck["file"], deck["chosen"]) == ("deck.xlsx", True)
