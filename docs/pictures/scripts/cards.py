"""docs/pictures/cards.png: a front and a back from each sample deck."""

from pathlib import Path

import pypdfium2
from PIL import Image, ImageDraw, ImageFilter

from deckforge.jobs.locating import locate_deck
from deckforge.jobs.request import DeckRequest
from deckforge.jobs.review import review_deck
from deckforge.layout.cards.faces import face_drawing
from deckforge.layout.document import Document
from deckforge.render.pdf.writer import document_as_pdf

WIDTH, HEIGHT, GAP, RADIUS = 704, 504, 44, 24
TABLE = "#eceae4"


def faces(sample, number):
    review = review_deck(DeckRequest(locate_deck(sample)))
    pages = [face_drawing(review.fitted[number - 1], side) for side in ("front", "back")]
    pdf = document_as_pdf(Document("card", 2, pages.__getitem__, ""), review.arrangement.setup)
    for page in pypdfium2.PdfDocument(pdf):
        yield page.render(6).to_pil().resize((WIDTH, HEIGHT), Image.Resampling.LANCZOS)


table = Image.new("RGB", (2 * WIDTH + 3 * GAP, 2 * HEIGHT + 3 * GAP), TABLE)
outline = Image.new("L", (4 * WIDTH, 4 * HEIGHT))
ImageDraw.Draw(outline).rounded_rectangle((0, 0, *outline.size), 4 * RADIUS, fill=255)
outline = outline.reduce(4)
for index, face in enumerate([*faces("ambassadors", 1), *faces("film", 1)]):
    x, y = GAP + index % 2 * (WIDTH + GAP), GAP + index // 2 * (HEIGHT + GAP)
    shadow = Image.new("L", table.size)
    shadow.paste(70, (x, y + 5), outline)
    table.paste("black", mask=shadow.filter(ImageFilter.GaussianBlur(8)))
    table.paste(face, (x, y), outline)
table.quantize(256, dither=Image.Dither.NONE).save(Path("docs/pictures/cards.png"), optimize=True)
