"""Pictures for tests, and decks that have them. A picture is told by its colour."""

import io
import zipfile
from pathlib import Path

from openpyxl.drawing.image import Image as SheetImage
from PIL import Image

from deckforge.storage.pictures import read_picture
from tests.decks import typing, write_workbook

COLOURS = {"red": (220, 20, 20), "green": (20, 200, 20), "blue": (20, 20, 220)}


def picture_bytes(colour="red", size=(600, 400), kind="JPEG", right=None, **options):
    """`right` is the colour of its right half."""
    image = Image.new("RGB", size, COLOURS[colour])
    if right:
        image.paste(COLOURS[right], (size[0] // 2, 0, *size))
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def colour_at(image, across=0.5, down=0.5):
    if isinstance(image, bytes):
        image = Image.open(io.BytesIO(image))
    pixel = image.convert("RGB").getpixel((int(image.width * across), int(image.height * down)))
    return max(COLOURS, key=lambda name: pixel[list(COLOURS).index(name)])


def colours_by_text(questions):
    """Of the drafts' or the finished questions that have a picture."""
    return {
        getattr(q.text, "text", q.text): colour_at(read_picture(q.picture))
        for q in questions
        if q.picture
    }


def floating(**colours):
    """An edit that lays a picture over each of these cells."""

    def edit(sheet):
        for cell, colour in colours.items():
            content = colour if isinstance(colour, bytes) else picture_bytes(colour)
            image = SheetImage(io.BytesIO(content))
            image.width, image.height = 60, 40
            sheet.row_dimensions[sheet[cell].row].height = 40
            sheet.add_image(image, cell)

    return edit


def write_picture_deck(path="deck.xlsx", deck=None, **cells):
    """Red on the first question, with a credit, and green and blue on the second card."""
    Path(path).with_name("photos").mkdir(exist_ok=True)
    for colour in COLOURS:
        Path(path).with_name("photos").joinpath(f"secret-{colour}.jpg").write_bytes(
            picture_bytes(colour, comment=b"secret")
        )
    named = {"G2": "red", "G9": "green", "G10": "blue"}
    named = {cell: f"photos/secret-{colour}.jpg" for cell, colour in named.items()}
    cells = {"G1": "Picture", "H1": "Credit", "H2": "Photo: the museum", **named, **cells}
    return write_workbook(path, deck, typing(**cells))


def rewrite_zip(path, changes):
    """Each change is a part's new bytes, or a function of its old ones."""
    with zipfile.ZipFile(path) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    for name, change in changes.items():
        parts[name] = change(parts[name]) if callable(change) else change
    with zipfile.ZipFile(path, "w") as new:
        for name, part in parts.items():
            new.writestr(name, part)
    return path
