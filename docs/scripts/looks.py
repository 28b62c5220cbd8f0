"""Each theme, and a game with a cover and a logo, which are drawn here."""

import math
from pathlib import Path
from tempfile import TemporaryDirectory

from openpyxl import load_workbook
from PIL import Image, ImageDraw, ImageFont

from deckforge.catalog.games import load_bundled_game
from deckforge.catalog.themes import list_themes
from deckforge.jobs.steps.fitting import fit_deck
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.jobs.steps.locating import locate_deck
from deckforge.layout.board.drawing import draw_whole_board
from deckforge.layout.box_art import draw_front
from deckforge.layout.cards.faces import draw_face_preview
from deckforge.layout.components.rules import draw_pieces_picture, lay_out
from deckforge.layout.document import PrintJob
from deckforge.layout.drawing import Box, Drawing, Shape, Size, place_items
from deckforge.layout.shapes import rectangle
from deckforge.model.printing import PrintOptions
from deckforge.typeset.fonts import Weight, locate_bundled_family
from docs.scripts.printed import SAMPLES, drawn, on_table


def draw_cover(path):
    """A lighthouse at sunset."""
    picture = Image.new("RGB", (3000, 2000))
    draw = ImageDraw.Draw(picture)
    for y in range(1300):
        share = y / 1300
        draw.line(
            (0, y, 3000, y),
            (round(70 + 185 * share**0.7), round(70 + 130 * share**1.6), round(140 - 20 * share)),
        )
    draw.ellipse((800, 930, 1400, 1530), "#fff0c0")
    draw.polygon([(1760, 560), (0, 330), (0, 700)], "#e9a99a")
    for row, color in enumerate(("#3b6f95", "#2c5a82", "#20476d", "#173657", "#102844")):
        swell = [
            (x, 1290 + 150 * row + (8 + 9 * row) * math.sin(x / (50 + 30 * row) + row))
            for x in range(0, 3001, 10)
        ]
        draw.polygon([*swell, (3000, 2000), (0, 2000)], color)
        if row == 1:
            draw.polygon([(1380, 1640), (1560, 1370), (1980, 1340), (2260, 1640)], "#2a2238")
    for step in range(5):
        top, half = 640 + 146 * step, 62 + 10 * step
        tower = [
            (1760 - half, top),
            (1760 + half, top),
            (1770 + half, top + 146),
            (1750 - half, top + 146),
        ]
        draw.polygon(tower, "#c8372d" if step % 2 else "#fbf4e6")
    draw.rectangle((1710, 510, 1810, 620), "#ffe27a")
    draw.rectangle((1675, 615, 1845, 645), "#2a2238")
    draw.polygon([(1685, 512), (1760, 420), (1835, 512)], "#2a2238")
    picture.reduce(2).save(path, quality=90)


def draw_logo(path):
    """Wide, and dark on nothing, as a letterhead's is."""
    picture = Image.new("RGBA", (1500, 340))
    draw, ink = ImageDraw.Draw(picture), "#14264a"
    draw.ellipse((0, 0, 339, 339), outline=ink, width=24)
    draw.polygon([(180, 60), (180, 210), (80, 210)], ink)
    draw.polygon([(196, 105), (196, 210), (262, 210)], "#c8372d")
    draw.polygon([(75, 226), (270, 226), (238, 268), (108, 268)], ink)
    font = ImageFont.truetype(locate_bundled_family()[Weight.BOLD], 146)
    draw.text((390, 172), "Harbour Quiz Club", ink, font, anchor="lm")
    picture.save(path)


def with_settings(sample, folder, **settings):
    book, path = load_workbook(locate_deck(sample), rich_text=True), Path(folder, f"{sample}.xlsx")
    for row in settings.items():
        book["Settings"].append(row)
    if settings.get("Language") == "en":
        names = {c.name: c.names["en"] for c in load_bundled_game(sample).template.categories}
        for (cell,) in book.worksheets[0].iter_rows(min_col=2, max_col=2):
            cell.value = names.get(cell.value, cell.value)
    book.save(path)
    return fit_deck(DeckRequest(path), severities=())


def draw_board(fitted):
    return drawn(draw_whole_board(fitted.design.look), fitted.deck, 520)


def draw_lid(fitted, face, height):
    look = fitted.design.look
    ground = Shape(rectangle(Box(0, 0, *face)), look.ground)
    art = draw_front(look, face, "48 cards · 288 questions")
    return drawn(Drawing(face, [ground, *art]), fitted.deck, height)


def draw_pieces(fitted, height):
    row = draw_pieces_picture(fitted.design.look, 130)
    return drawn(Drawing(Size(140, 26), [place_items(row.items, 5, 3)]), fitted.deck, height)


def pictures():
    """In 256 colours, which keeps the files small."""
    for name, table in tables():
        yield name, table.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2)


def tables():
    with TemporaryDirectory() as folder:
        for theme in list_themes()[1:]:
            film, ambassadors = (with_settings(each, folder, Theme=theme) for each in SAMPLES)
            faces = [draw_face_preview(film.fitted[0], side) for side in ("front", "back")]
            small = [
                draw_lid(ambassadors, Size(90, 65), 240),
                *(drawn(f, film.deck, 240) for f in faces),
            ]
            rows = [[draw_board(film), draw_board(ambassadors)], small, [draw_pieces(film, 120)]]
            yield f"theme-{theme}", on_table(rows, 6)
        draw_cover(Path(folder, "cover.jpg"))
        draw_logo(Path(folder, "logo.png"))
        files = {"Cover": "cover.jpg", "Logo": "logo.png", "Edition": "Spring 2027"}
        owned = with_settings(
            "film", folder, Title="Harbour Lights", Language="en", Colour="#10384f", **files
        )
        job = PrintJob(owned.deck, owned.design.look, owned.design.size, PrintOptions())
        rules = drawn(lay_out(job)[0].page(0), owned.deck, 520)
        yield (
            "owned",
            on_table([[draw_lid(owned, Size(220, 212), 520), draw_board(owned), rules]], 4),
        )
