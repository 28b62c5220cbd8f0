import re

import pytest
from openpyxl.styles import Font
from playwright.sync_api import expect

from tests.decks import make_deck, typing, write_workbook
from tests.web.player.playing import click, press, right_index, until

expect.set_options(timeout=20_000)


def begin(page, address, *, bots=0, answers="variants", minutes=""):
    page.emulate_media(reduced_motion="reduce")
    page.goto(address + "#play")
    page.get_by_label("Remove Player 2").click()
    page.get_by_label("Name of player or team 1").fill("<Owls>")
    for _ in range(bots):
        page.get_by_role("button", name="Add a bot").click()
    page.locator("[name=answers]").select_option(answers)
    page.get_by_label("Time limit").fill(minutes)
    page.get_by_role("button", name="Start the match").click()


@pytest.mark.parametrize("categories", [6, 5], ids=["ring", "pathways"])
def test_each_game_is_played_to_a_win_by_keyboard(page, serve, categories):
    begin(page, serve(write_workbook(deck=make_deck(12, categories))))
    until(page, ".winner")
    expect(page.locator(".winner")).to_contain_text("Winner: <Owls>")


def test_bots_play_by_themselves(page, serve):
    page.goto(serve(write_workbook(deck=make_deck(12, 5))) + "#play")
    page.get_by_role("button", name="Add a bot").click()
    page.get_by_label("Remove Player 2").click()
    page.get_by_label("Remove Player 1").click()
    page.get_by_label("The bots answer").select_option("0.8")
    page.get_by_role("button", name="Start the match").click()
    page.get_by_label("Quick bots").check()
    expect(page.locator(".winner")).to_contain_text("Winner: Bot 1", timeout=90_000)


def test_a_double_click_acts_once_and_reload_and_undo_keep_the_match(page, serve):
    begin(page, serve(write_workbook()), minutes="45")
    page.get_by_role("button", name="corner 1").dblclick(delay=120)
    expect(page.locator(".call h2")).to_have_text("<Owls>, roll the die.")
    expect(page.locator(".die")).to_have_count(0)
    until(page, ".move")
    expect(page.locator(".move")).to_have_count(2)
    click(page, ".move")
    until(page, ".question")
    question = page.inner_text(".question h2")
    page.reload()
    expect(page.locator(".question h2")).to_have_text(question)
    expect(page.get_by_role("timer")).to_contain_text(re.compile(r"4[45]:\d\d left"))
    page.keyboard.press("u")
    expect(page.locator(".move")).to_have_count(2)


def test_an_open_answer_gets_a_suggestion_and_can_be_flagged(page, serve, run):
    path = write_workbook()
    begin(page, serve(path), answers="open")
    until(page, ".open")
    expect(page.locator("main")).not_to_contain_text("Elm")
    page.keyboard.type("no idea\n")
    expect(page.locator(".question")).to_contain_text("Suggested: wrong")
    page.get_by_role("button", name="Right").click()
    expect(page.locator(".verdict")).to_contain_text("won a token")
    page.keyboard.press("f")
    page.keyboard.type("Too hard\n")
    expect(page.locator(".note")).to_contain_text("Flagged")
    assert "Too hard" in run("validate", path).stdout


def test_an_open_page_goes_on_after_a_restart(page, serve):
    begin(page, first := serve(path := write_workbook()))
    until(page, ".question")
    restarted = serve(path)  # it shares nothing with the first but the saved match

    def divert(route):
        address = route.request.url.replace(first, restarted)
        route.fulfill(response=route.fetch(url=address, headers={}))

    page.route("**/api/match/**", divert)
    press(page, "abc"[right_index(page)])
    expect(page.locator(".verdict")).to_contain_text("won a token")
    page.unroute_all(behavior="ignoreErrors")


def test_a_second_window_follows(page, serve, browser):
    second = browser.new_page(reduced_motion="reduce")
    second.goto((address := serve(write_workbook())) + "#play")
    expect(second.locator(".lobby")).to_be_visible()
    begin(page, address)
    until(page, ".question")
    expect(second.locator(".question h2")).to_have_text(page.inner_text(".question h2"))
    page.get_by_label("Leave the match").click()
    expect(second.get_by_role("button", name="Resume the saved match")).to_be_visible()
    second.close()


def test_a_running_match_takes_a_corrected_key_and_says_so(page, serve):
    begin(page, serve(write_workbook()))
    until(page, ".question")
    was_right = right_index(page)

    def move_every_key(sheet):
        for row in sheet.iter_rows(min_row=2, min_col=4):
            old = [cell.font.b for cell in row].index(True)
            row[old].font, row[(old + 1) % 3].font = Font(), Font(bold=True)

    shown = page.query_selector(".question")
    write_workbook(edit=move_every_key)
    expect(page.locator(".note")).to_contain_text("goes on with the new cards")
    page.wait_for_function("shown => !shown.isConnected", arg=shown)
    press(page, "abc"[(was_right + 1) % 3])
    expect(page.locator(".verdict.right")).to_be_visible()


def test_an_error_in_the_workbook_leaves_resume(page, serve):
    begin(page, serve(write_workbook()))
    until(page, ".question")
    question = page.inner_text(".question h2")
    page.get_by_label("Leave the match").click()
    write_workbook(edit=typing(C2=None))
    expect(page.get_by_role("button", name="Start the match")).to_be_disabled()
    page.get_by_role("button", name="Resume the saved match").click()
    expect(page.locator(".question h2")).to_have_text(question)
    expect(page.locator(".note")).to_contain_text("the cards as they were")


def test_the_lobbys_late_look_for_a_match_leaves_the_table_as_it_is(page, serve):
    held = []
    page.route("**/match/view*", lambda route: held.append(route), times=1)
    page.goto(serve(write_workbook()) + "#play")
    page.get_by_role("button", name="Add a bot").click()
    while not held:
        page.wait_for_timeout(50)
    page.get_by_role("button", name="Start the match").click()
    page.get_by_label("Quick bots").check()
    held[0].continue_()
    for _ in range(3):
        page.wait_for_event("response", lambda response: "playing=true" in response.url)
    expect(page.get_by_label("Quick bots")).to_be_checked()
