"""Every theme, and the owner's colours, logo and cover, judged on the painted page."""

import io
from itertools import combinations

import pytest

import deckforge
from deckforge.catalog.themes import list_shades, list_themes
from deckforge.jobs.steps.fitting import fit_deck
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.layout.board.drawing import draw_whole_board
from deckforge.layout.bounds import measure_bounds, move_point, walk
from deckforge.layout.box_art import draw_back, draw_front
from deckforge.layout.cards.faces import draw_face_preview
from deckforge.layout.colors import measure_contrast
from deckforge.layout.components.die import build_die_net
from deckforge.layout.components.pawns import build_pawn_nets
from deckforge.layout.components.tokens import draw_token
from deckforge.layout.document import Document
from deckforge.layout.drawing import (
    POINT,
    Box,
    Drawing,
    Group,
    Picture,
    Shape,
    Size,
    Symbol,
    Text,
    place_items,
)
from deckforge.layout.shapes import rectangle
from deckforge.model.color_vision import find_confusion
from deckforge.render.pdf import render_pdf
from tests.decks import COLORS, FORMATS, make_deck, write_workbook
from tests.looks import COVER_COLOR, draw_cover, draw_logo, with_settings
from tests.printed import pictures_of

FACE = Size(90, 65)
every_theme = pytest.mark.parametrize("theme", list_themes())


def fitted(categories=6, style=None, **settings):
    path = write_workbook(deck=make_deck(1, categories), edit=with_settings(**settings))
    return fit_deck(DeckRequest(path, style=style), severities=())


def paint(drawing, setup, dpi=72):
    pdf = render_pdf(Document("page", 1, lambda _: drawing, ""), setup)
    return pictures_of(io.BytesIO(pdf), dpi)[0].convert("RGB")


def on_ground(look, items):
    return Drawing(FACE, [Shape(rectangle(Box(0, 0, *FACE)), look.palette.ground), *items])


def pieces_of(deck):
    look, category = deck.design.look, deck.design.look.setup.categories[0]
    nets = {"die": build_die_net(look), "pawn": build_pawn_nets(look)[0]}
    tokens = [
        place_items(draw_token(look, category, s), x, 15) for x, s in ((15, "front"), (45, "back"))
    ]
    return {
        "front": draw_face_preview(deck.fitted[0], "front"),
        "back": draw_face_preview(deck.fitted[0], "back"),
        "board": draw_whole_board(look),
        "box": on_ground(look, draw_front(look, FACE, "1 card")),
        "box's back": on_ground(look, draw_back(look, FACE)),
        "tokens": Drawing(Size(60, 30), tokens),
        **{
            name: Drawing(Size(*net.box[2:]), [place_items(net.artwork(), -net.box.x, -net.box.y)])
            for name, net in nets.items()
        },
    }


def without_text(items):
    for item in items:
        if isinstance(item, Group):
            yield item._replace(items=list(without_text(item.items)))
        elif isinstance(item, Symbol):
            yield from without_text(item.items)
        elif not isinstance(item, Text):
            yield item


def faint_texts(drawing, setup):
    """Each text is compared with what is painted under its start, middle and end."""
    under = paint(drawing._replace(items=list(without_text(drawing.items))), setup)
    for text, matrix in walk(drawing.items):
        if isinstance(text, Text):
            em = text.size * POINT
            spots = [
                (text.x + n * text.line.width * em, text.y - 0.35 * em) for n in (0.1, 0.5, 0.9)
            ]
            pixels = [
                under.getpixel([n / POINT for n in move_point(spot, matrix)]) for spot in spots
            ]
            middling = sorted(measure_contrast(text.color, f"#{bytes(p).hex()}") for p in pixels)[1]
            if middling < 2.5:  # 3, but for the pattern on a small piece
                yield text.line.text, text.color, round(middling, 1)


@every_theme
@pytest.mark.parametrize(
    ("categories", "colors"),
    [
        (6, {}),
        (5, {}),
        (6, {"Colour": "#ffffff", "Accent": "#ffff99"}),
        (5, {"Colour": "#000000", "Accent": "#101030"}),
        (6, {"Colour": "#757575", "Accent": "#808080"}),
        (5, {"Colour": "#ff7f00", "Accent": "#00b050"}),
    ],
)
def test_text_is_readable_on_any_colour(theme, categories, colors):
    deck = fitted(categories, Theme=theme, **colors)
    faint = {name: set(faint_texts(each, deck.deck)) for name, each in pieces_of(deck).items()}
    assert {name: texts for name, texts in faint.items() if texts} == {}


@pytest.mark.parametrize("categories", [5, 6])
def test_themes_differ_in_drawing_when_their_colours_are_the_same(categories):
    own = {f"Colour: {c.name}": "#336699" for c in make_deck(1, categories).categories}
    decks = [
        fitted(categories, Theme=t, Colour="navy", Accent="gold", **own) for t in list_themes()
    ]
    shapes = [
        {
            name: [s.path for s, _ in walk(d.items) if isinstance(s, Shape)]
            for name, d in pieces_of(deck).items()
        }
        for deck in decks
    ]
    alike = {
        name for one, other in combinations(shapes, 2) for name in one if one[name] == other[name]
    }
    assert alike <= {"die"} and (categories == 5 or len({str(each["die"]) for each in shapes}) >= 3)


@every_theme
def test_a_theme_moves_no_word_of_a_card(theme):
    def words(deck):
        faces = (draw_face_preview(deck.fitted[0], side) for side in ("front", "back"))
        return [
            (t.x, t.y, t.size, t.line.width)
            for face in faces
            for t in face.items
            if isinstance(t, Text)
        ]

    assert words(fitted(Theme=theme)) == words(fitted()) != []


@every_theme
@pytest.mark.parametrize("categories", [5, 6])
def test_the_ink_saver_leaves_the_board_and_the_box_mostly_white(theme, categories):
    deck = fitted(categories, "ink-saver", Theme=theme)
    for name in ("board", "box"):
        levels = paint(pieces_of(deck)[name], deck.deck, 40).convert("L").tobytes()
        assert sum(levels) / len(levels) > 0.85 * 255, name


@every_theme
@pytest.mark.parametrize("hues", [range(8), [0, 1, 2, 3, 4, 8]], ids=["cards", "ambassadors"])
def test_a_themes_colours_stay_apart_for_colour_blind_players(theme, hues):
    shades = [list_shades(theme)[n] for n in hues]
    assert [pair for pair in combinations(shades, 2) if find_confusion(*pair)] == []


def test_a_spreadsheet_prints_in_the_themes_shades_and_a_stored_deck_in_its_own():
    assert [c.color for c in fitted().design.look.setup.categories] == list_shades("classic")[:6]
    stored = fit_deck(DeckRequest(FORMATS / "deck-v1.json"))
    assert stored.design.look.setup.categories == stored.deck.categories
    assert {COLORS[2], COLORS[5]} <= {c.color for c in stored.deck.categories}


@pytest.mark.parametrize(
    ("first", "second", "told"),
    [
        ("#003030", "#003438", "apart. "),
        ("#ffb0b0", "#b0d0a8", "deuteranopia"),
        ("#003030", "#ffd0ff", None),
    ],
)
def test_an_owners_close_colours_get_a_warning_at_their_cell(first, second, told):
    edit = with_settings(**{"Colour: History": first, "Colour: Science": second})
    findings = deckforge.validate(write_workbook(deck=make_deck(4, 2), edit=edit))
    close = [(f.place.cell, told in f.message) for f in findings if f.code == "close-colors"]
    assert close == ([("B2", True)] if told else [])


@every_theme
@pytest.mark.parametrize("categories", [5, 6])
def test_the_cover_is_on_the_box_the_board_and_the_rules(theme, categories):
    edit = with_settings(Theme=theme, Cover=draw_cover())
    deck = write_workbook(deck=make_deck(1, categories), edit=edit)
    look = fit_deck(DeckRequest(deck), severities=()).design.look
    pages = [
        pictures_of(path, 30)[0]
        for path in deckforge.print_game(deck, "out", only=["rules", "box"])
    ]
    for page in (*pages, paint(draw_whole_board(look), look.setup, 30)):
        colors = page.convert("RGB").getcolors(page.width * page.height)
        covered = sum(
            n for n, c in colors if all(abs(a - b) < 8 for a, b in zip(c, COVER_COLOR, strict=True))
        )
        assert covered > 0.025 * page.width * page.height


def logo_on(drawing):
    """The longer side of its picture, and whether a shape lies right behind it."""
    for group, matrix in walk(drawing.items):
        if isinstance(group, Group) and group.items and isinstance(group.items[-1], Picture):
            return max(measure_bounds(group.items[-1:], matrix)[2:]), len(group.items) > 1
    return None


@every_theme
def test_a_wide_logo_gets_a_wide_place(theme):
    pieces = pieces_of(fitted(Theme=theme, Logo=draw_logo(size=(1000, 200))))
    lengths = {name: logo_on(pieces[name])[0] for name in ("front", "box", "board")}
    assert lengths["front"] > 13 and lengths["box"] > 22 and lengths["board"] > 40


@pytest.mark.parametrize(
    ("ink", "ground", "has_plate"),
    [
        ("#101848", "navy", True),
        ("#101848", "white", False),
        ("#ffffff", "white", True),
        ("#ffffff", "navy", False),
    ],
)
def test_a_logo_gets_a_plate_only_where_it_would_be_lost(ink, ground, has_plate):
    pieces = pieces_of(fitted(Logo=draw_logo(color=ink), Colour=ground))
    assert [logo_on(pieces[name])[1] for name in ("front", "box")] == [has_plate] * 2


def test_the_edition_is_on_the_box_and_the_backs():
    pieces = pieces_of(fitted(Edition="Spring 2027"))
    for name in ("box", "back"):
        texts = [t.line.text.lower() for t, _ in walk(pieces[name].items) if isinstance(t, Text)]
        assert any("spring 2027" in text for text in texts)


@pytest.mark.parametrize("theme", ["classic", "children", "modern"])
def test_the_hub_stands_apart_from_a_wedge_of_its_own_colour(theme):
    colors = {"Accent": "#e0a000", "Colour: History": "#e0a000", "Colour": "#102040"}
    look = fitted(Theme=theme, **colors).design.look
    board = paint(draw_whole_board(look), look.setup, dpi=25.4 * 4)
    middle = board.width // 2
    across = [board.getpixel((middle, middle - reach)) for reach in range(30 * 4, 33 * 4)]
    assert max(measure_contrast(f"#{bytes(pixel).hex()}", "#e0a000") for pixel in across) > 1.8


def test_a_glue_tabs_fold_shows_as_dashes():
    look = fitted().design.look
    net = build_pawn_nets(look)[0]
    page = Drawing(Size(*net.box[2:]), [place_items(net.with_lines(), -net.box.x, -net.box.y)])
    picture = paint(page, look.setup, dpi=254).convert("L")
    fold = round(10 * net.panels[-1].box.height)
    for rows in (range(fold - 1, fold + 1), range(fold - 5, fold - 3)):
        shades = [picture.getpixel((x, y)) for x in range(20, 180) for y in rows]
        assert min(shades) < 130  # the pawn's colour lies on both sides of it
        assert (max(shades) > 180) == (fold in rows)


def test_a_face_of_the_die_keeps_its_own_colour_in_its_bleed():
    look = fitted(5).design.look
    net = build_die_net(look)
    page = Drawing(Size(100, 130), [place_items(net.artwork(3), 0, 0)])
    fifth = [panel for panel in net.panels if not panel.glued][4]
    beside = paint(page, look.setup, dpi=25.4).getpixel((fifth.box.x - 2, fifth.box.bottom - 2))
    assert f"#{bytes(beside).hex()}" == fifth.color
