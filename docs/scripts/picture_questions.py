"""A card with a picture on it and a tag, and the picture card to which that points."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from deckforge.jobs.steps.fitting import fit_deck
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.layout.cards.faces import add_picture_cards, draw_face_preview
from docs.scripts.printed import drawn, on_table

DECK = """category,question,a,b,c,correct,picture
Geography,Whose flag is this?,Slovakia,Czechia,Poland,b,flag.png
History,Who was the first person in space?,Glenn,Gagarin,Titov,b,
Science,Which theorem does this figure show?,Thales’s,Euler’s,Pythagoras’s,c,squares.png
Music,How many strings has a cello?,4,5,6,a,
Food,Which grain is risotto made from?,Rice,Barley,Millet,a,
Books,Who wrote the novel Emma?,Eliot,Austen,Shelley,b,
"""
SHAPES = {
    "flag.png": {
        "#d7141a": [(0, 600), (1800, 600), (1800, 1200), (0, 1200)],
        "#11457e": [(0, 0), (900, 600), (0, 1200)],
    },
    "squares.png": {
        "#1b6fc2": [(690, 700), (1110, 700), (1110, 1120), (690, 1120)],
        "#f2a007": [(690, 700), (841, 498), (639, 347), (488, 549)],
        "#2e9e4f": [(841, 498), (1110, 700), (1312, 431), (1043, 229)],
    },
}


def pictures():
    with TemporaryDirectory() as folder:
        for name, shapes in SHAPES.items():
            image = Image.new("RGB", (1800, 1200), "white")
            for color, corners in shapes.items():
                ImageDraw.Draw(image).polygon(corners, color)
            image.save(Path(folder, name))
        (path := Path(folder, "Pub quiz.csv")).write_text(DECK, "utf-8")
        deck = fit_deck(DeckRequest(path))
        faces = [draw_face_preview(card, "front") for card in add_picture_cards(deck.fitted)]
        yield "picture-questions", on_table([[drawn(f, deck.deck, 440) for f in faces]], 20)
