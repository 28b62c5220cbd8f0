"""Real output of both samples, laid on a table."""

from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageDraw, ImageFilter

import deckforge
from deckforge.jobs.steps.fitting import fit_deck
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.jobs.steps.locating import locate_deck
from deckforge.layout.board.drawing import draw_whole_board
from deckforge.layout.cards.faces import draw_face_preview
from deckforge.layout.document import Document
from deckforge.render.pdf import render_pdf

SAMPLES = ("film", "ambassadors")
TABLE, GAP = "#eceae4", 32


def first_page(pdf, height):
    page = pypdfium2.PdfDocument(pdf)[0]
    return page.render(2 * height / page.get_height()).to_pil().reduce(2)


def drawn(drawing, setup, height):
    return first_page(render_pdf(Document("", 1, lambda _: drawing, ""), setup), height)


def on_table(rows, radius):
    widths = [sum(piece.width + GAP for piece in row) + GAP for row in rows]
    table = Image.new("RGB", (max(widths), sum(row[0].height + GAP for row in rows) + GAP), TABLE)
    y = GAP
    for row, width in zip(rows, widths, strict=True):
        x = GAP + (table.width - width) // 2
        for piece in row:
            outline = Image.new("L", (4 * piece.width, 4 * piece.height))
            ImageDraw.Draw(outline).rounded_rectangle((0, 0, *outline.size), 4 * radius, fill=255)
            outline, shadow = outline.reduce(4), Image.new("L", table.size)
            shadow.paste(60, (x, y + 3), outline)
            table.paste("black", mask=shadow.filter(ImageFilter.GaussianBlur(3)))
            table.paste(piece, (x, y), outline)
            x += piece.width + GAP
        y += row[0].height + GAP
    return table


def pictures():
    decks = [fit_deck(DeckRequest(locate_deck(sample))) for sample in SAMPLES]
    boards = [drawn(draw_whole_board(r.design.look), r.deck, 760) for r in decks]
    faces = [
        [drawn(draw_face_preview(r.fitted[0], side), r.deck, 440) for side in ("front", "back")]
        for r in decks[::-1]
    ]
    yield "cards", on_table(faces, 20)
    board = on_table([boards], 6)
    yield "boards", board
    cards = [
        face.resize((face.width * 364 // 440, 364), Image.Resampling.LANCZOS) for face in faces[0]
    ]
    pair = on_table([cards[:1], cards[1:]], 16)
    # Wide and low, so that the README's commands stay on its first screen.
    game = Image.new("RGB", (board.width + pair.width - GAP, board.height), TABLE)
    game.paste(pair, (board.width - GAP, 0))
    game.paste(board.crop((0, 0, board.width - GAP // 2, board.height)))
    yield "game", game
    for sample in SAMPLES:
        with TemporaryDirectory() as folder:
            pages = [
                first_page(path.read_bytes(), 480) for path in deckforge.print_game(sample, folder)
            ]
        yield f"pages-{sample}", on_table([pages[:4], pages[4:]], 0)
