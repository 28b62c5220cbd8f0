"""A deck with a phone's photo on each card, named in a column and also placed in the rows.

Usage: photos.py FOLDER [DECK.xlsx]
"""

import random
import sys
from pathlib import Path

from decks import CATEGORIES, invented_rows, read_rows, write_deck
from openpyxl import load_workbook
from openpyxl.drawing.image import Image as SheetImage
from PIL import Image, ImageChops

SIZE = (4032, 3024)  # 12 megapixels
_OCTAVES = ((400, 1), (50, 3), (12, 6), (3, 12), (1, 20))  # the grain in pixels, and how faint


def make_scene(chance):
    """Noise at several scales, which compresses about as badly as a photo. Each photo is a part."""
    size = (SIZE[0] + 1000, SIZE[1] + 1000)
    scene = Image.new("RGB", size, (128, 128, 128))
    for grain, faintness in _OCTAVES:
        small = (size[0] // grain, size[1] // grain)
        noise = Image.frombytes("RGB", small, chance.randbytes(3 * small[0] * small[1]))
        noise = noise.point([128 + (level - 128) // faintness for level in range(256)] * 3)
        scene = ImageChops.add(scene, noise.resize(size, Image.Resampling.BICUBIC), offset=-128)
    return scene


def write_photos(folder, count):
    """Every third is stored sideways, as a phone does when it is held upright."""
    chance = random.Random(1)
    scene = make_scene(chance)
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        x, y = chance.randrange(1000), chance.randrange(1000)
        (exif := Image.Exif())[274] = 1 if number % 3 else 6
        photo = scene.crop((x, y, x + SIZE[0], y + SIZE[1]))
        photo.save(folder / f"IMG_{number:04}.jpg", quality=92, exif=exif)


def write_decks(folder, rows):
    write_deck(rows, folder / "plain.xlsx")
    for name in ("named", "placed"):
        book = load_workbook(folder / "plain.xlsx")
        sheet = book.active
        sheet["G1"] = "picture"
        for card in range(len(rows) // len(CATEGORIES)):
            cell = f"G{2 + card * len(CATEGORIES) + card % len(CATEGORIES)}"
            if name == "named":
                sheet[cell] = f"photos/IMG_{card:04}.jpg"
            else:
                image = SheetImage(folder / f"photos/IMG_{card:04}.jpg")
                image.width, image.height = 24, 18
                sheet.add_image(image, cell)
        book.save(folder / f"{name}.xlsx")


if __name__ == "__main__":
    folder, *given = map(Path, sys.argv[1:])
    deck = list(read_rows(*given) if given else invented_rows(400))
    write_photos(folder / "photos", len(deck) // len(CATEGORIES))
    write_decks(folder, deck)
