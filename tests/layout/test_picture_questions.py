"""Pictures on paper, read back from the PDF."""

import random
from pathlib import Path

import pypdfium2
import pytest
from pypdf import PdfReader

from deckforge.jobs.steps.fitting import fit_deck
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.layout.bounds import measure_bounds, walk
from deckforge.layout.cards.faces import add_picture_cards, draw_face
from deckforge.layout.drawing import Picture, Text
from deckforge.workbook.reading import read_draft
from tests.decks import make_deck, write_workbook
from tests.pictures import colour_at, floating, picture_bytes, write_picture_deck

MM = 72 / 25.4


def read_pages(path):
    """Each page, with its text and its pictures' colours and boxes."""
    for page in pypdfium2.PdfDocument(path):
        images = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
        shown = page.render().to_pil()
        found = {}
        for image in images:
            left, bottom, right, top = box = image.container.get_bounds()
            across, up = (left + right) / 2 / shown.width, (bottom + top) / 2 / shown.height
            found[colour_at(shown, across, 1 - up)] = box
        yield page.get_textpage(), found


def test_each_picture_is_printed_with_its_own_question(run):
    run("print", write_picture_deck(), "--profile", "shop", "--only", "cards", "--out", "out")
    pages = list(read_pages("out/cards.pdf"))
    assert [list(pictures) for _text, pictures in pages] == [
        *(["red"], [], ["green"], [], [], [], [], []),
        *(["blue"], []),
    ]

    def beside(page, box):
        return page.get_text_bounded(0, box[1], 999, box[3])

    for (text, pictures), name in zip(pages[0:3:2], ("History riddle 1", "Science"), strict=True):
        (box,) = pictures.values()
        assert name in " ".join(beside(text, box).split())
        assert box[3] - box[1] >= 25 * MM - 0.01
    tag = pages[2][0].get_charbox(pages[2][0].search("2.1").get_next()[0])
    assert "Music" in beside(pages[2][0], tag)
    assert all("2.1" in text.get_text_range() for text, _pictures in pages[8:])
    assert b"secret" not in Path("out/cards.pdf").read_bytes()


def test_a_picture_is_stored_once_at_the_size_that_is_printed(run):
    photo = picture_bytes(size=(3000, 2000))
    path = write_workbook(edit=floating(G2=photo, G3=photo, G9=photo))
    run("print", path, "--only", "cards", "--out", "out")
    images = [image for page in PdfReader("out/cards.pdf").pages for image in page.images]
    assert len({image.indirect_reference.idnum for image in images}) == 1
    assert 800 < images[0].image.width < 1000


@pytest.mark.parametrize("size", ["poker", "poker-portrait", "tarot", "140x45", "45x100"])
def test_no_picture_covers_text_or_leaves_its_card(size):
    chance = random.Random(size)
    shapes = [(600, 400), (400, 600), (900, 150), (500, 500), (40, 900), (1200, 600)]
    pictures = {
        f"G{row}": picture_bytes(size=chance.choice(shapes))
        for row in chance.sample(range(2, 50), 16)
    }

    def edit(sheet):
        floating(**pictures)(sheet)
        for row in range(2, 50):
            sheet[f"C{row}"].value += " and then some more" * chance.choice([0, 0, 0, 1, 2])

    loaded = fit_deck(DeckRequest(write_workbook(deck=make_deck(8), edit=edit), card_size=size))
    assert not loaded.errors
    seen = 0
    for card in add_picture_cards(loaded.fitted):
        items = draw_face(card, "front")
        boxes = [item.box for item in items if isinstance(item, Picture)]
        texts = [measure_bounds([item]) for item in items if isinstance(item, Text)]
        for box in boxes:
            assert not any(box.meets(other) for other in texts + boxes if other is not box)
            assert bounds_hold(loaded.design.bands, box)
            is_limited = max(box.width / loaded.design.bands.width, box.height / 28) > 0.99
            assert min(box[2:]) >= 24.99 or is_limited
        seen += len(boxes)
        assert not any(isinstance(item, Picture) for item, _ in walk(draw_face(card, "back")))
    assert seen == len(pictures)


def bounds_hold(outer, inner):
    outer = outer.inset(-1e-6)
    is_across = outer.x <= inner.x and inner.right <= outer.right
    return is_across and outer.y <= inner.y and inner.bottom <= outer.bottom


def test_a_changed_picture_is_reprinted_with_its_card(run):
    path, shop = write_picture_deck(), ("--profile", "shop", "--only", "cards")
    run("print", path, *shop, "--out", "out")
    Path("photos/secret-blue.jpg").write_bytes(picture_bytes("red"))
    assert run("print", path, *shop, "--since", "out", "--out", "again").exit_code == 0
    assert [list(found) for _, found in read_pages("again/cards.pdf")] == [
        ["green"],
        [],
        ["red"],
        [],
    ]


def test_the_rules_and_the_answers_give_the_credit_and_the_box_has_room(run):
    run("print", write_picture_deck(), "--only", "rules,answers,box", "--out", "out")
    rules, answers, box = (
        " ".join(" ".join(p.extract_text() for p in PdfReader(f"out/{name}.pdf").pages).split())
        for name in ("rules", "answers", "box")
    )
    assert "001: Photo: the museum" in rules
    assert "1 picture card" in rules
    assert "Photo: the museum" in answers
    assert "5 cards · 24 questions" in box


def test_deal_keeps_the_pictures_and_spreads_them(run):
    cells = {f"G{row}": picture_bytes(size=(600, 400 + row)) for row in range(2, 8)}
    bank = write_workbook("bank.xlsx", make_deck(6), floating(**cells))
    assert run("deal", bank, "--out", "far/away.xlsx").exit_code == 0
    before, after = (read_draft(Path(name)).questions for name in (bank, "far/away.xlsx"))
    assert {q.text.text: q.picture for q in after} == {q.text.text: q.picture for q in before}
    assert sorted(q.card for q in after if q.picture) == [1, 2, 3, 4, 5, 6]
