"""Real Chromium. Tests that need it skip where it is absent, except in CI."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")


def skip_unless_required(reason):
    if os.environ.get("DECKFORGE_REQUIRE_BROWSER") == "1":
        pytest.fail(reason)
    pytest.skip(reason)


@contextmanager
def chromium():
    path = os.environ.get("DECKFORGE_CHROMIUM") or next(
        filter(None, map(shutil.which, NAMES)), None
    )
    if not path:
        skip_unless_required("Chromium is neither on PATH nor in DECKFORGE_CHROMIUM")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=path, args=quiet)
        yield browser
        browser.close()
