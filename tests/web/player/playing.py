"""Plays a deck of `make_deck` in the player, which the studio and the exported page share."""

import re

from tests.decks import CATEGORIES

MINE = ".winner, .stage button:enabled"


def press(page, key):
    """Presses a key once the player is wanted, and waits until the stage has been redrawn."""
    shown = page.wait_for_selector(".stage button:enabled")
    page.keyboard.press(key)
    page.wait_for_function("shown => !shown.isConnected", arg=shown)


def click(page, selector):
    """Clicks the first match, and waits until the stage has been redrawn."""
    shown = page.wait_for_selector(selector)
    shown.click()
    page.wait_for_function("shown => !shown.isConnected", arg=shown)


def right_index(page):
    name, number = re.search(r"(\w+) riddle (\d+)", page.inner_text(".question h2")).groups()
    return (int(number) + CATEGORIES.index(name)) % 3


def until(page, selector, miss=False):
    """By keyboard, with every answer right, or else every answer wrong."""
    for _ in range(2000):
        if page.wait_for_selector(MINE) and page.locator(selector).count():
            return
        is_asked = page.locator(".variant:enabled").count()
        press(page, "abc"[(right_index(page) + miss) % 3] if is_asked else "Enter")
    raise AssertionError(f"The match never showed {selector}.")
