from contextlib import ExitStack
from threading import Thread

import pytest
from playwright.sync_api import expect

from deckforge.jobs.steps.loading import DeckRequest
from deckforge.web.studio.server import Server, listen
from deckforge.web.studio.state import Studio
from tests.browser import chromium

expect.set_options(timeout=20_000)


@pytest.fixture
def serve():
    """Starts a studio on a free port of this machine, and gives its address."""
    with ExitStack() as cleanup:

        def serve(path, **options):
            studio = Server(
                Studio(DeckRequest(path.absolute(), **options)), cleanup.enter_context(listen(0))
            )
            thread = Thread(target=studio.run)
            thread.start()
            cleanup.callback(thread.join)
            cleanup.callback(studio.stop)
            return studio.address

        yield serve


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_tab(serve, browser):
    """Any script error fails the test, and so does a request to another address."""
    pages, faults = [], []

    def open_tab():
        pages.append(page := browser.new_page())
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("request", lambda r: "//127.0.0.1:" in r.url or faults.append(r.url))
        return page

    yield open_tab
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture
def page(open_tab):
    return open_tab()
