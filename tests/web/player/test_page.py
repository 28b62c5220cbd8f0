"""The exported page, opened from a file with every request refused."""

import io
import json
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from deckforge.exports.html import write_html
from deckforge.jobs.steps.design import choose_design
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.model.picture import PictureFile, QuestionPicture, identify_picture
from deckforge.model.question import Emphasis
from tests.browser import chromium
from tests.decks import FORMATS, make_deck, write_workbook
from tests.translated import in_columns, write_translated
from tests.web.player.playing import MINE, press, right_index, until

expect.set_options(timeout=20_000)
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
MARKUP = "</script><img src=x onerror=alert(1)><!-- \"'&amp; $title {name} <b>x</b>"
NO_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Refused", "SecurityError"); } })"""
# Noted as it happens, since a slow test could look too late.
WATCH_MOVEMENT = """() => {
    window.seen = new Set();
    new MutationObserver(() => {
        if (document.querySelector(".thrown .die")) seen.add("die");
        const pawn = document.querySelector(".board .pawn");
        if (seen.has("die") && pawn?.getAnimations().length) seen.add("walk");
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""
OUT_OF_REACH = """() => [...document.querySelectorAll(".stage button, .bar button, .question h2")]
    .filter((each) => {
        const { top, bottom, left, right, width, height } = each.getBoundingClientRect();
        const isSmall = each.tagName === "BUTTON" && Math.min(width, height) < 43.9;
        return width && (isSmall || top < 0 || left < 0 || bottom > 720 || right > 390);
    }).map((each) => each.textContent)"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Any script error, alert or request fails the test."""
    contexts, faults = [], []

    def watch(page):
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))

    def visit(address, before="", **options):
        contexts.append(context := browser.new_context(**{"reduced_motion": "reduce"} | options))
        context.on("page", watch)
        context.route(
            lambda url: not url.startswith("file:"), lambda route: faults.append(route.abort())
        )
        context.add_init_script(before)
        page = context.new_page()
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def exported(deck=None):
    deck = deck or make_deck(12)
    look = choose_design(DeckRequest(Path("deck.xlsx")), deck).look
    Path("game.html").write_bytes(write_html([(deck, look)]))
    return Path("game.html").absolute().as_uri()


def with_every_question(deck, **changes):
    cards = [
        card.model_copy(update={"questions": [q.model_copy(update=changes) for q in questions]})
        for card in deck.cards
        if (questions := card.questions)
    ]
    return deck.model_validate(dict(deck) | {"cards": [dict(card) for card in cards]})


@pytest.mark.parametrize("sample", ["film", "ambassadors"])
def test_a_samples_address_plays_to_the_terminals_winner(visit, run, sample):
    run("export", sample, "--out", "game.html")
    assert Path("game.html").stat().st_size < 1_500_000
    told = run("play", sample, "--players", 0, "--bots", 4, "--seed", 7).stdout.splitlines()
    page = visit(Path("game.html").absolute().as_uri() + "#players=0&bots=4&seed=7&pause=0")
    expect(page.locator(".winner h2")).to_have_text(told[-1], timeout=120_000)


@pytest.mark.parametrize("categories", [6, 5], ids=["ring", "pathways"])
def test_a_phone_without_storage_plays_to_a_win_by_touch(visit, categories):
    page = visit(exported(make_deck(12, categories)), NO_STORAGE, **PHONE)
    page.get_by_role("button", name="Play a match").tap()
    page.get_by_label("Remove Player 2").tap()
    page.get_by_role("button", name="Start the match").tap()
    while page.wait_for_selector(MINE) and not page.locator(".winner").count():
        assert page.evaluate(OUT_OF_REACH) == []
        variants = page.query_selector_all(".variant:enabled")
        tapped = variants[right_index(page)] if variants else page.query_selector(".stage .primary")
        tapped.tap()
        page.wait_for_function("tapped => !tapped.isConnected", arg=tapped)
    expect(page.locator(".winner")).to_contain_text("Winner: Player 1")
    expect(page.locator(".note")).to_contain_text("This browser keeps nothing")


@pytest.mark.parametrize("categories", [6, 5], ids=["ring", "pathways"])
def test_the_keyboard_plays_to_a_win_that_one_more_enter_leaves_on_show(visit, categories):
    page = visit(exported(make_deck(12, categories)), NO_STORAGE)
    page.keyboard.press("Enter")
    for _ in range(2):
        page.keyboard.press("Tab")
    page.keyboard.type("Owls\n")
    until(page, ".winner")
    page.keyboard.press("Enter")
    expect(page.locator(".winner")).to_contain_text("Winner:")
    page.get_by_role("button", name="New match").click()
    expect(page.get_by_label("Name of player or team 1")).to_have_value("Owls")


def test_a_long_question_stays_in_view_on_a_phone(visit):
    text = "History riddle 1: " + "a very long question " * 14
    deck = with_every_question(
        make_deck(), text=text, variants=tuple(w * 12 for w in ("one ", "two ", "six ", "ten "))
    )
    page = visit(exported(deck) + "#players=6&seed=1", **PHONE)
    for shown in (".question", ".verdict"):
        until(page, shown)
        assert page.evaluate(OUT_OF_REACH) == []


def test_on_a_projector_the_die_rolls_the_pawn_walks_and_the_question_is_large(visit):
    page = visit(exported(make_deck(12, 5)) + "#players=1&seed=1", reduced_motion="no-preference")
    page.evaluate(WATCH_MOVEMENT)
    page.keyboard.press("Enter")
    page.wait_for_function("() => seen.has('die') && seen.has('walk')")
    until(page, ".question")
    assert page.viewport_size == {"width": 1280, "height": 720}
    size = page.locator(".question h2").evaluate("each => getComputedStyle(each).fontSize")
    assert float(size.removesuffix("px")) > 40


def test_a_reload_and_a_second_window_go_on_with_the_match(visit):
    page = visit(address := exported() + "#players=Owls,Foxes&minutes=45")
    until(page, ".question")
    question = page.inner_text(".question h2")
    page.reload()
    expect(page.locator(".question h2")).to_have_text(question)
    second = page.context.new_page()
    second.goto(address)
    press(second, "r")
    expect(second.locator(".question h2")).not_to_have_text(question)
    expect(page.locator(".question h2")).to_have_text(second.inner_text(".question h2"))
    press(page, "u")
    expect(second.locator(".question h2")).to_have_text(question)


def test_a_window_that_missed_another_windows_move_does_not_store_over_it(visit):
    deaf = "addEventListener('storage', (event) => event.stopImmediatePropagation())"
    page = visit(address := exported() + "#players=Owls,Foxes", deaf)
    until(page, ".question")
    second = page.context.new_page()
    second.goto(address)
    press(second, "r")
    expect(second.locator(".question h2")).not_to_have_text(page.inner_text(".question h2"))
    page.reload()
    expect(page.locator(".question h2")).to_have_text(second.inner_text(".question h2"))


def test_no_slip_shows_the_key_of_an_open_question(visit):
    page = visit(exported() + "#players=Owls,Foxes&open&seed=3")
    until(page, ".open")
    page.keyboard.type("\n \n")
    expect(page.locator(".problem")).to_contain_text("Type an answer first")
    page.keyboard.type("uf")
    expect(page.locator(".open input")).to_have_value(" uf")
    expect(page.locator("main")).not_to_contain_text("The card says")
    page.keyboard.press("Escape")
    press(page, "u")
    until(page, ".open")
    page.get_by_role("button", name="Said aloud").click()
    page.keyboard.press("Enter")
    expect(page.locator(".question")).to_contain_text("The card says")


def test_a_double_click_on_a_final_question_does_not_answer_it(visit):
    page = visit(exported() + "#players=Owls,Foxes&seed=3")
    until(page, ".final")
    page.locator(".final button").last.dblclick(delay=60)
    expect(page.locator(".variant:enabled")).to_have_count(3)


def test_a_timed_match_says_who_is_tied_and_why_it_was_won(visit):
    page = visit(exported() + "#players=Owls,Foxes&minutes=0.0001&seed=3")
    until(page, ".rival", miss=True)
    expect(page.locator(".call")).to_contain_text("answer in turn")
    expect(page.locator(".rival")).to_have_count(2)
    expect(page.locator(".die")).to_have_count(0)
    first = page.inner_text("[aria-current] strong")
    until(page, ".verdict")
    assert page.inner_text("[aria-current] strong") == first
    until(page, ".winner", miss=True)
    expect(page.locator(".winner")).to_contain_text(f"Time is up, and {first} won the tie-break.")
    expect(page.locator(".status")).to_have_text("Round 1")


def test_enter_goes_on_with_the_match_after_full_screen(visit):
    page = visit(exported() + "#players=1")
    page.get_by_label("Full screen").click()
    page.wait_for_function("() => document.fullscreenElement")
    press(page, "Enter")
    assert page.evaluate("Boolean(document.fullscreenElement)")


def test_what_keeps_a_match_from_starting_is_said(visit):
    page = visit(exported() + "#bots=many")
    expect(page.locator(".note")).to_contain_text("bots=many")
    page.get_by_role("button", name="Play a match").click()
    page.locator("[name=answers]").select_option("open")
    page.get_by_label("Years may be out by").fill("-3")
    page.get_by_role("button", name="Start the match").click()
    expect(page.locator(".problem")).to_contain_text("a whole number from 0 to 100")
    page.get_by_role("button", name="Rules").click()
    expect(page.locator("dialog")).to_contain_text("in either direction")


def test_a_deck_of_open_questions_offers_no_variants(visit):
    deck = make_deck(2).model_copy(update={"version": 2})
    address = exported(with_every_question(deck, variants=("Ash",), correct="a"))
    for button, field in (("Play a match", "Years may be out by"), ("Practise alone", "Category")):
        page = visit(address)
        page.get_by_role("button", name=button).click()
        expect(page.get_by_label(field)).to_be_visible()
        expect(page.locator("[name=answers]")).to_have_count(0)


def practise(page):
    page.get_by_role("button", name="Practise alone").click()
    page.get_by_role("button", name="Start practising").click()


def test_practice_brings_back_what_was_missed_and_outlasts_a_reload(visit):
    page = visit(exported(make_deck(2, 3)))
    practise(page)
    asked = [page.inner_text(".question h2")]
    until(page, ".verdict", miss=True)
    page.reload()
    while not page.locator(".winner").count():
        asked.append(page.inner_text(".question h2"))
        until(page, ".verdict")
        press(page, "Enter")
    assert (len(asked), len(set(asked)), asked.count(asked[0])) == (7, 6, 2)
    expect(page.locator(".winner")).to_contain_text("Right at the first try: 5 of 6.")


@pytest.mark.parametrize(
    ("kind", "question"), [("match", "Music riddle 1"), ("practice", "Science riddle 2")]
)
def test_what_a_page_stored_in_version_1_goes_on(visit, kind, question):
    page = visit(exported(make_deck(2)))
    key = f"deckforge:{json.loads(page.text_content('#game'))['id']}:{kind}"
    stored = (FORMATS / f"page-{kind}-v1.json").read_text()
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, stored])
    page.reload()
    expect(page.locator(".question h2")).to_have_text(f"What is {question}?")


def test_flags_that_a_page_stored_in_version_1_can_be_saved(visit):
    page, stored = visit(exported(deck := make_deck(2))), (FORMATS / "flags-v1.json").read_text()
    key = f"deckforge:{deck.title}:flags"
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, stored])
    page.reload()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the flagged questions (1)").click()
    assert json.loads(download.value.path().read_text()) == json.loads(stored)


def test_a_flag_reaches_the_editors_notes(visit, run):
    run("export", path := write_workbook(), "--out", "game.html")
    page = visit(Path("game.html").absolute().as_uri() + "#players=1", NO_STORAGE)
    until(page, ".question")
    page.keyboard.press("f")
    page.keyboard.type("Two are right\n")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the flagged questions (1)").click()
    download.value.save_as("flags.json")
    [flag] = json.loads(Path("flags.json").read_text())["flags"]
    assert flag["question"]["text"] == page.inner_text(".question h2")
    assert run("review", path, "--merge", "flags.json").exit_code == 0
    report = run("validate", path).stdout
    assert "Two are right" in report
    assert flag["question"]["source"]["cell"] in report


def test_markup_stays_text(visit):
    deck = make_deck(title=MARKUP, credits=MARKUP)
    named = [each.model_copy(update={"name": MARKUP}) for each in deck.categories]
    deck = deck.model_copy(update={"categories": tuple(named)})
    deck = with_every_question(deck, text=MARKUP, variants=(MARKUP, "b", "c"), explanation=MARKUP)
    page = visit(exported(deck))
    assert page.title() == page.inner_text("h1") == MARKUP
    page.get_by_role("button", name="Play a match").click()
    page.get_by_label("Name of player or team 1").fill("<b>Owls</b>")
    page.keyboard.press("Enter")
    until(page, ".question")
    press(page, "a")
    for part in (".question h2", ".variant span", ".explanation", ".question strong"):
        expect(page.locator(part).first).to_have_text(MARKUP)
    expect(page.locator(".players")).to_contain_text("<b>Owls</b>")
    assert page.locator("[onerror], .question b, .players strong b").count() == 0


def test_a_picture_is_stored_once_without_its_name_and_text_is_raised(visit):
    Image.new("RGB", (64, 48), "teal").save(file := io.BytesIO(), "PNG")
    source = PictureFile(file.getvalue, "the-answer.png")
    picture = QuestionPicture(
        id=identify_picture(file.getvalue()), width=64, height=48, file=source
    )
    emphasis = (Emphasis(start=2, end=5, italic=True),)
    deck = with_every_question(
        make_deck(),
        picture=picture,
        credit="By Ann",
        text="😀 Not 16^0.5 v_{avg}",
        emphasis=emphasis,
    )
    page = visit(exported(deck))
    text = Path("game.html").read_text("utf-8")
    assert (text.count("data:image/png"), text.count("the-answer")) == (1, 0)
    practise(page)
    page.wait_for_function("() => document.querySelector('.picture').naturalWidth === 64")
    assert page.inner_html(".question h2") == "😀 <em>Not</em> 16<sup>0.5</sup> v<sub>avg</sub>"
    expect(page.locator(".question")).not_to_contain_text("By Ann")
    press(page, "a")
    expect(page.locator(".question")).to_contain_text("By Ann")


def test_without_scripts_the_page_says_how_to_open_it(visit):
    page = visit(exported(), java_script_enabled=False)
    expect(page.get_by_text("open it with Chrome")).to_be_visible()
    expect(visit(exported()).get_by_text("open it with Chrome")).to_have_count(0)


COURSE = """window.calls = [];
    const values = {};
    const method = (name, answer) => (...given) => (calls.push([name, ...given]), answer(...given));
    window.API = Object.fromEntries(Object.entries({
        LMSInitialize: () => "true", LMSCommit: () => "true", LMSFinish: () => "true",
        LMSGetValue: (key) => values[key] ?? "",
        LMSSetValue: (key, value) => ((values[key] = value), "true"),
    }).map(([name, answer]) => [name, method(name, answer)]));"""


def test_the_scorm_package_reports_completion_to_the_course_around_it(browser, run):
    run("export", write_workbook(deck=make_deck(1, 2)), "--format", "scorm", "--out", "quiz.zip")
    with zipfile.ZipFile("quiz.zip") as package:
        resource = ElementTree.fromstring(package.read("imsmanifest.xml")).find(".//{*}resource")
        files = {"index.html": package.read(resource.get("href"))}
    assert "sco" in resource.attrib.values()
    files[""] = f"<script>{COURSE}</script><iframe src=index.html width=900 height=600></iframe>"
    page = browser.new_page()
    page.route(
        "**/*",  # answers every request, so none leaves the browser
        lambda route: route.fulfill(
            body=files.get(route.request.url.rpartition("/")[2], ""), content_type="text/html"
        ),
    )
    page.goto("http://course.invalid/")
    practise(game := page.frames[1])
    assert ["LMSSetValue", "cmi.core.lesson_status", "incomplete"] in page.evaluate("calls")
    for miss in (1, 0, 0):
        game.locator(".variant").nth((right_index(game) + miss) % 3).click()
        game.get_by_role("button", name="Go on").click()
    game.goto("about:blank")
    assert page.evaluate("calls")[-4:] == [
        ["LMSSetValue", "cmi.core.score.raw", "50"],
        ["LMSSetValue", "cmi.core.lesson_status", "completed"],
        ["LMSCommit", ""],
        ["LMSFinish", ""],
    ]
    page.close()


def test_each_team_reads_in_its_own_language(visit, run):
    deck = write_translated(in_columns("pt", "cs"), cards=4)
    assert run("export", deck, "--language", "all", "--out", "game.html").exit_code == 0
    page = visit(Path("game.html").resolve().as_uri())
    page.get_by_role("button", name="Čeština").click()
    expect(page.locator("#player")).to_have_attribute("lang", "cs")
    page.locator(".menu button").first.click()
    page.fill("[name=seat-0]", "Corujas")
    page.select_option("[name=language-0]", "pt")
    page.select_option("[name=language-1]", "en")
    page.locator("footer .primary").click()
    seen = set()
    for _turn in range(4):
        until(page, ".variant:enabled")
        text = page.inner_text(".question h2")
        press(page, "abc"[(right_index(page) + 1) % 3])
        assert page.inner_text(".answered h2") == text
        is_portuguese = "Corujas" in page.inner_text(".answered header")
        assert text.startswith("pt What" if is_portuguese else "What")
        seen.add(page.get_attribute(".stage", "lang"))
        page.reload()
    assert seen == {"pt", "en"}
