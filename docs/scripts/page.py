"""Screenshots of the exported page on a phone, side by side."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

import deckforge
from tests.browser import chromium

WIDTH, HEIGHT, GAP = 390, 720, 16


def pictures():
    with TemporaryDirectory() as folder, chromium() as browser:
        deckforge.export("ambassadors", path := Path(folder, "game.html"), format="html")
        size = {"width": WIDTH, "height": HEIGHT}
        page = browser.new_page(viewport=size, has_touch=True, reduced_motion="reduce")
        page.goto(path.as_uri())
        shots = [page.screenshot()]
        page.goto(f"{path.as_uri()}#players=Owls,Foxes,Bees&seed=4")
        for least_steps, scene in ((60, ".roll"), (0, ".variant:enabled"), (0, ".verdict")):
            steps = 0
            while steps < least_steps or not page.locator(scene).count():
                page.keyboard.press("b" if page.locator(".variant:enabled").count() else "Enter")
                steps += 1
            page.evaluate("document.activeElement.blur()")
            shots.append(page.screenshot())
    sheet = Image.new("RGB", (len(shots) * (WIDTH + GAP) - GAP, HEIGHT), "white")
    for place, shot in enumerate(shots):
        sheet.paste(Image.open(io.BytesIO(shot)), (place * (WIDTH + GAP), 0))
    yield "page", sheet
