"""Screenshots of the studio."""

import io
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from openpyxl import load_workbook
from PIL import Image

import deckforge
from deckforge.jobs.loading import DeckRequest
from deckforge.web.studio.server import Server, listen
from deckforge.web.studio.state import Studio
from tests.browser import chromium

START = """() => fetch("/api/match/start", {
    method: "POST",
    body: JSON.stringify({ names: ["Owls", "Foxes", "Bees"], seed: 4, minutes: 45 }) })"""


def with_a_slip(folder):
    path = Path(folder, "heritage.xlsx")
    deckforge.export("ambassadors", path, format="xlsx")
    book = load_workbook(path)
    next(cell for cell in book.active[4][3:6] if not cell.font.b).value = "None of the above"
    book.save(path)
    return path


def screenshot(page):
    page.wait_for_timeout(1500)
    return Image.open(io.BytesIO(page.screenshot()))


def pictures():
    with TemporaryDirectory() as folder, listen(0) as listener, chromium() as browser:
        os.environ["DECKFORGE_DATA"] = folder
        studio = Server(Studio(DeckRequest(with_a_slip(folder))), listener)
        server = Thread(target=studio.run)
        server.start()
        try:
            page = browser.new_page(viewport={"width": 1360, "height": 820})
            page.goto(studio.address)
            yield "studio", screenshot(page)
            page.evaluate(START)
            page.goto(f"{studio.address}#play")
            for step in range(200):
                shown = page.wait_for_selector(".stage button:enabled")
                is_asked = page.locator(".variant:enabled").count()
                if is_asked and step > 45:
                    break
                page.keyboard.press("b" if is_asked else "Enter")
                page.wait_for_function("shown => !shown.isConnected", arg=shown)
            yield "studio-play", screenshot(page)
            page.close()
        finally:
            studio.stop()
            server.join()
