"""The two-piece box that holds the whole game: its size, and the printed wraps of lid and base.

From the bottom: the tuck boxes beside the loose pieces, then the flat sheets, then the board.
"""

import math
from collections.abc import Sequence

from deckforge.layout.box_art import draw_blurb, draw_edge, draw_front, measure_scale
from deckforge.layout.colors import BLACK
from deckforge.layout.components.box import BoxPlan, Inside
from deckforge.layout.components.die import EDGE
from deckforge.layout.components.pawns import SLOPE
from deckforge.layout.components.rules import draw_board_picture, draw_pieces_picture
from deckforge.layout.document import PrintJob
from deckforge.layout.drawing import Box, Item, Size, place_items
from deckforge.layout.leaflet import (
    Paragraphs,
    Passage,
    Row,
    draw_category_key,
    measure_rows,
    stack_rows,
)
from deckforge.layout.lettering import SMALLEST_TYPE, Type, fit_caption
from deckforge.layout.nets import BOTTOM, LEFT, RIGHT, TOP, Net, Panel, build_flap, build_wall
from deckforge.layout.shapes import rectangle
from deckforge.layout.shop import barcode
from deckforge.typeset.fonts import Weight

GREYBOARD = 2
TURN_IN = 15  # of the wrap, folded over each edge

_CLEARANCE = 4  # around what lies in the box
_PLAY = 1.5  # between the base and the lid
_TUCK_BOX_WALLS = 1.5
_PIECES = SLOPE + 4  # the width of the strip where the pawns and the die lie

Flat = tuple[Size, float]  # something flat, and its thickness


def measure_inside(flats: Sequence[Flat], cards: BoxPlan, *, has_pieces: bool) -> Inside:
    """The base's, in whole millimetres. It is at least as wide as it is high."""
    tuck = Inside(*(side + _TUCK_BOX_WALLS for side in cards.inside))
    short, long = sorted(tuck[:2])
    strip = _PIECES * has_pieces
    width = max(long, *(max(size) for size, _ in flats))
    height = max(short + strip, *(min(size) for size, _ in flats))
    width = max(width, height)
    in_a_layer = max(
        int(width / a) * int((height - strip) / b) for a, b in ((short, long), (long, short))
    )
    stack = math.ceil(len(cards.shares) / in_a_layer) * tuck.depth
    depth = max(stack, EDGE + 1) + sum(thickness for _, thickness in flats)
    return Inside(*(math.ceil(side + _CLEARANCE) for side in (width, height, depth)))


def measure_outsides(inside: Inside) -> tuple[Inside, Inside]:
    """The lid's and the base's."""
    base = Inside(
        inside.width + 2 * GREYBOARD, inside.height + 2 * GREYBOARD, inside.depth + GREYBOARD
    )
    wider = _PLAY + 2 * GREYBOARD
    return Inside(base.width + wider, base.height + wider, base.depth), base


def build_wraps(job: PrintJob, inside: Inside) -> list[Net]:
    """The lid's, then the base's."""
    look, words, deck = job.look, job.look.words("pieces"), job.deck
    lid, base = measure_outsides(inside)
    questions = words("questions", count=len(deck.cards) * len(deck.categories))
    label = f"{words('cards', count=len(deck.cards))} · {questions}"
    long, short = (draw_edge(look, Size(side, lid.depth), label) for side in lid[:2])
    lid_art: dict[str, list[Item]] = {  # each wall stands upright when the box lies on a table
        "middle": draw_front(look, Size(*lid[:2]), label),
        "top": [place_items(long, lid.width, lid.depth, turn=180)],
        "right": [place_items(short, 0, lid.height, turn=-90)],
        "bottom": long,
        "left": [place_items(short, lid.depth, 0, turn=90)],
    }
    base_art = {"middle": _draw_underside(job, Size(*base[:2]))}
    return [
        Net(
            [
                p._replace(color=look.palette.ground, art=art.get(p.name, ()))
                for p in _cut_wrap(size)
            ]
        )
        for size, art in ((lid, lid_art), (base, base_art))
    ]


def _cut_wrap(outside: Inside) -> list[Panel]:
    """A cross. The top and bottom walls have ears, which go round the corners."""
    width, height, depth = outside
    walls = {
        TOP: build_wall("top", Box(0, -depth, width, depth)),
        RIGHT: build_wall("right", Box(width, 0, depth, height)),
        BOTTOM: build_wall("bottom", Box(0, height, width, depth)),
        LEFT: build_wall("left", Box(-depth, 0, depth, height)),
    }
    hinges = [panel.edges[side] for side, panel in walls.items()]
    hinges += [walls[side].edges[end] for side in (TOP, BOTTOM) for end in (LEFT, RIGHT)]
    flaps = [build_flap("turn-in", hinge, TURN_IN, GREYBOARD) for hinge in hinges]
    return [build_wall("middle", Box(0, 0, width, height)), *walls.values(), *flaps]


def _draw_underside(job: PrintJob, face: Size) -> list[Item]:
    """What a buyer reads: the board beside the categories and the contents, and the barcode."""
    look, theme, game = job.look, job.look.theme, job.look.setup.game
    area, scale = Box(0, 0, *face).inset(12), measure_scale(face)
    foot = Box(area.x, area.bottom - barcode.SIZE.height, area.width, barcode.SIZE.height)
    upper = area._replace(height=foot.y - 6 - area.y)
    heading = upper.rows(0, 0.13)
    items = [
        *theme.draw_backdrop(Box(0, 0, *face), upper.rows(0.3, 1).centre),
        *theme.draw_stripe(Box(0, face.height - 5, face.width, 5)),
        *theme.draw_title(heading, 17 * scale, theme.align),
        *draw_blurb(look, upper.rows(0.14, 0.27), 6 * scale, look.palette.text),
    ]
    panel = upper.rows(0.3, 1)
    if game.has_board:
        side = min(0.56 * panel.width, panel.height / 1.06)
        board = draw_board_picture(look, side)
        items.append(place_items(board.items, panel.x, panel.centre[1] - board.height / 2))
        panel = Box(
            panel.x + side + 6,
            panel.centre[1] - board.height / 2,
            panel.width - side - 6,
            board.height,
        )
    edge = look.palette.area(rectangle(panel, 2 * theme.rounding), theme.paper_color, look.dark)
    return [*items, edge, *_list_contents(job, panel.inset(5)), *_draw_foot(job, foot)]


def _list_contents(job: PrintJob, room: Box) -> list[Item]:
    """In the largest type that fits. Names too long for any are left to the rule sheet."""
    look, deck = job.look, job.deck
    for size in (16, 15, 14, 13, 12, 11, 10, 9, 8, 7, SMALLEST_TYPE):
        rows: Passage = draw_category_key(look, room.width, Type(size, BLACK, Weight.MEDIUM))
        if deck.game.has_board:
            words, paragraphs = look.words("rules"), Paragraphs(look, room.width, size * 0.9 + 0.6)
            cards = look.words("pieces")("cards", count=len(deck.cards))
            rows += [
                Row(0.3 * size),
                *paragraphs.heading(words("contents")),
                *paragraphs.rule(words(f"{deck.game.rule_set}_contents", cards=cards), "box-open"),
                Row(3),
                draw_pieces_picture(look, room.width),
            ]
        if measure_rows(rows) <= room.height:
            return stack_rows(rows, room.x, room.centre[1] - measure_rows(rows) / 2)
    return []


def _draw_foot(job: PrintJob, foot: Box) -> list[Item]:
    look, game = job.look, job.look.setup.game
    logo = foot.rows(0.1, 0.9)._replace(width=44 if look.has_wide_logo else 24)
    items = look.theme.draw_logo(logo)
    right = foot.right
    if game.barcode:
        right -= barcode.SIZE.width
        items.append(place_items(barcode.draw_barcode(game.barcode, look.lettering), right, foot.y))
    room, kind = (
        foot._replace(x=logo.right + 6, width=right - logo.right - 12),
        Type(8.5, look.palette.text),
    )
    text = " · ".join(filter(None, (game.edition, look.setup.credits)))
    inside = look.words("pieces")("credits_inside")
    if not text:
        return items
    return items + (
        fit_caption(look.lettering, text, room, kind)
        or fit_caption(look.lettering, inside, room, kind)
    )
