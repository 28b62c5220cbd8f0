import pytest

from deckforge.layout.drawing import Box, Group, Shape, Stroke, Symbol, place_items
from deckforge.layout.shapes import rectangle
from deckforge.render import pdfium
from tests.render.pages import PRESS, page, pdf_of, read, seen, word

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def square(x, color, stroke=None):
    return Shape(rectangle(Box(x, 0, 10, 10)), color, stroke)


def test_a_colour_set_in_a_group_or_a_symbol_stays_there():
    symbol = Symbol([square(0, "#ff0000")])
    items = [
        square(0, "#ff0000"),
        place_items([symbol], 10, 0),
        Group([square(20, "#0000ff")]),
        square(30, "#0000ff"),
        place_items([symbol], 40, 0),
    ]
    picture = seen(pdf_of(page(*items)))
    assert [picture.getpixel((x, 5)) for x in range(5, 60, 10)] == [
        RED,
        RED,
        BLUE,
        BLUE,
        RED,
        WHITE,
    ]


def test_a_symbol_is_stored_once():
    symbol = Symbol([square(0, "#ff0000")])
    assert (
        pdf_of(page(symbol, place_items([symbol], 20, 0)), page(symbol)).count(b"/Subtype /Form")
        == 1
    )


def test_a_page_without_a_trim_does_not_take_the_last_ones():
    pages = read(pdf_of(page(), page()._replace(trim=None))).pages
    assert ["/TrimBox" in each or "/BleedBox" in each for each in pages] == [True, False]


@pytest.mark.parametrize("profile", [None, PRESS])
def test_the_same_pages_give_the_same_bytes(profile):
    first, second = (pdf_of(page(Symbol([square(0, "#123456")])), profile=profile) for _ in "12")
    assert first == second


def test_a_die_line_in_a_symbol_keeps_its_plate_and_overprint():
    symbol = Symbol([square(10, None, Stroke("#ff00ff", spot="Cut line"))])
    (printed,) = read(pdf_of(page(symbol), profile=PRESS)).pages
    assert printed["/Resources"]["/ColorSpace"]["/Cut line"][:2] == ["/Separation", "/Cut line"]
    assert any(state.get("/OP") for state in printed["/Resources"]["/ExtGState"].values())


@pytest.mark.parametrize("turn", [0, 90])
@pytest.mark.parametrize(
    ("x", "ground", "overprints"),
    [(1, "#ffeeee", True), (1, "#000080", False), (-4, "#000080", False), (-20, "#000080", True)],
)
def test_black_text_overprints_unless_it_meets_a_heavy_colour(x, ground, overprints, turn):
    items = [Symbol([square(0, ground)]), word(x, 5)]
    (printed,) = read(pdf_of(page(place_items(items, 50, 50, turn=turn)), profile=PRESS)).pages
    assert (b" gs" in printed.get_contents().get_data()) == overprints


def test_a_picture_that_is_rendered_in_strips_has_no_seams(monkeypatch):
    pdf = pdf_of(
        page(square(5, "#ff0000"), place_items([square(0, "#0000ff")], 30, 42), word(50, 80))
    )
    whole = seen(pdf).tobytes()
    monkeypatch.setattr(pdfium, "_STRIP", 7 * 301)  # seven rows
    assert seen(pdf).tobytes() == whole
