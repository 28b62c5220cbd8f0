"""Screenshots of the studio."""

import io
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from openpyxl import load_workbook
from PIL import Image

import deckforge
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.web.studio.server import Server, listen
from deckforge.web.studio.state import Studio
from tests.browser import chromium

# Starts a match, and plays it until a question is asked some way into it.
START = """async () => {
    const post = (path, values) => fetch(`/api/match/${path}`, {
        method: "POST", body: JSON.stringify(values) }).then((answer) => answer.json());
    await post("start", { names: ["Owls", "Foxes", "Bees"], seed: 4, minutes: 45 });
    let { view } = await fetch("/api/match").then((answer) => answer.json());
    while (view.step < 45 || view.offers[0].kind !== "answer") {
        const { kind, value } = view.offers[view.offers[0].kind === "answer" ? 1 : 0];
        view = await post("act", { step: view.step, action: { kind, value } });
    }
}"""


def with_a_slip(folder):
    path = Path(folder, "heritage.xlsx")
    deckforge.export("ambassadors", path, format="xlsx")
    book = load_workbook(path)
    next(cell for cell in book.active[4][3:6] if not cell.font.b).value = "None of the above"
    book.save(path)
    return path


def screenshot(page):
    page.wait_for_timeout(1500)
    page.wait_for_function("() => [...document.images].every((image) => image.complete)")
    return Image.open(io.BytesIO(page.screenshot()))


def pictures():
    with TemporaryDirectory() as folder, listen(0) as listener, chromium() as browser:
        os.environ["DECKFORGE_DATA"] = folder
        studio = Server(Studio(DeckRequest(with_a_slip(folder))), listener)
        server = Thread(target=studio.run)
        server.start()
        try:
            size = {"width": 1360, "height": 820}
            page = browser.new_page(viewport=size, reduced_motion="reduce")
            page.goto(studio.address)
            page.wait_for_selector(".finding.warning")
            yield "studio", screenshot(page)
            page.locator(".zone").nth(2).click()
            page.wait_for_selector(".fit p")
            page.mouse.move(0, 0)  # else it would light up another question
            yield "studio-editor", screenshot(page)
            page.keyboard.press("Escape")
            page.evaluate(START)
            page.goto(f"{studio.address}#play")
            page.wait_for_selector(".variant:enabled")
            yield "studio-play", screenshot(page)
            page.close()
        finally:
            studio.stop()
            server.join()
