"""The shop's two-piece box: that the game fits in it, and that its barcode scans."""

import re
import shutil
import subprocess

import pdfplumber
import pytest

import deckforge
from deckforge.jobs.steps.design import load_profile
from deckforge.jobs.steps.fitting import fit_deck
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.layout.components.die import EDGE
from deckforge.layout.document import PrintJob
from deckforge.layout.shop.game_box import GREYBOARD, measure_outsides
from deckforge.layout.shop.pages import (
    measure_board,
    measure_game_box,
    measure_token_sheet,
    plan_tuck_boxes,
)
from deckforge.model.printing import PrintOptions
from tests.decks import make_deck, write_workbook
from tests.looks import with_settings
from tests.printed import pictures_of


@pytest.mark.parametrize(
    ("categories", "cards", "card_size", "thickness"),
    [(6, 2, "poker", 0.3), (5, 40, "tarot", 2), (6, 60, "140x45", 2), (3, 40, "190x190", 2)],
)
def test_every_piece_fits_inside(categories, cards, card_size, thickness):
    path = write_workbook(deck=make_deck(cards, categories))
    fitted = fit_deck(DeckRequest(path, card_size=card_size, profile="shop"), severities=())
    design, profile = fitted.design, load_profile("shop")
    job = PrintJob(fitted.deck, design.look, design.size, PrintOptions(thickness=thickness))
    inside, tuck = measure_game_box(job, profile), plan_tuck_boxes(job)
    flats = [(148.5, 210), design.size]
    flats += [[side / 2 for side in measure_board(design.look, profile)]] if categories > 4 else []
    flats += [measure_token_sheet(job, profile)] if categories == 6 else []
    assert all(max(flat) < inside.width and min(flat) < inside.height for flat in flats)
    width, height, depth = tuck.inside
    free = inside.height - EDGE * (categories > 4)
    places = max(inside.width // a * (free // b) for a, b in ((width, height), (height, width)))
    above = 4 * GREYBOARD * (categories > 4)
    assert places * ((inside.depth - above) // depth) >= len(tuck.shares)
    lid, base = measure_outsides(inside)
    assert 1 <= lid.width - 2 * GREYBOARD - base.width <= 2


def test_the_shop_gets_both_wraps_and_their_sizes(run):
    result = run("print", write_workbook(deck=make_deck(1, 3)), "--profile", "shop", "--out", "out")
    assert result.exit_code == 0 and re.search(r"game-box.pdf +ok", result.output)
    with pdfplumber.open("out/game-box.pdf") as wraps:
        assert ["History" in page.extract_text() for page in wraps.pages] == [False, True]
    with pdfplumber.open("out/specifications.pdf") as pdf:
        assert re.search(r"two-piece box.*\d+ × \d+ × \d+ mm inside", pdf.pages[0].extract_text())


@pytest.mark.skipif(not shutil.which("zbarimg"), reason="zbar is not installed")
@pytest.mark.parametrize(
    ("written", "theme"), [("ISBN 978-0-306-40615-7", "classic"), ("2001234567893", "modern")]
)
def test_the_barcode_scans(written, theme):
    edit = with_settings(Barcode=written, Theme=theme)
    deck = write_workbook(deck=make_deck(1, 3), edit=edit)
    _, wraps = deckforge.print_game(deck, "out", only=["box"], profile="shop")
    pictures_of(wraps, 200)[1].convert("L").save("base.pgm")
    scanned = subprocess.run(["zbarimg", "-q", "base.pgm"], capture_output=True, text=True)
    assert scanned.stdout.split() == ["EAN-13:" + re.sub(r"\D", "", written)]
