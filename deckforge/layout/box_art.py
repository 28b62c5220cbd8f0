"""What is printed on a box: its front, its edges and its back."""

import math
import re

from deckforge.layout.colors import BLACK
from deckforge.layout.drawing import POINT, Box, Item, Shape, Size, place_items
from deckforge.layout.emblems import draw_cover
from deckforge.layout.leaflet import draw_category_key, measure_rows, stack_rows
from deckforge.layout.lettering import SMALLEST_TYPE, Block, Type, fit_caption
from deckforge.layout.look import Look
from deckforge.layout.shapes import rectangle
from deckforge.layout.themes.theme import Poster
from deckforge.typeset.fonts import Weight

NOTCH_DEPTH = 4.5  # of the cut for the thumb, at the top of a tuck box's front
STRIPE = 2.4  # the categories' colours, along the foot of the front and the back
_TWO_LINES = 13  # a narrow side this deep has room for a label under the title


def measure_scale(face: Size) -> float:
    """Type and ornament grow with the box, from 1 for poker cards."""
    return math.sqrt(face.width * face.height / (90 * 65))


def draw_front(look: Look, face: Size, label: str) -> list[Item]:
    """The label is small print, such as the number of cards. The edition goes before it."""
    poster, theme, scale = _draw_poster(look, face), look.theme, measure_scale(face)
    kind = Type(8.5 * scale**0.8, look.palette.text, Weight.MEDIUM, theme.align)
    return [
        *poster.items,
        *(theme.draw_logo(poster.logo) if poster.logo.width else []),
        *theme.draw_title(poster.title, 30 * scale, theme.align),
        *_draw_label(look, label, poster.label, kind),
    ]


def _draw_label(look: Look, label: str, room: Box, kind: Type) -> list[Item]:
    """After the edition on one line, or else below it."""
    lettering, edition = look.lettering, look.setup.game.edition
    if not edition:
        return fit_caption(lettering, label, room, kind)
    full, is_turned = f"{edition} · {label}", look.typesetter.reads_right_to_left
    # On one line, texts of opposite directions would jumble their numbers.
    if is_turned(edition) == is_turned(label) and 0.8 * lettering.width(full, kind) <= room.width:
        return fit_caption(lettering, full, room, kind)
    return (
        _stack_captions(look, (edition, kind), (label, kind), room, gap=0)
        or fit_caption(lettering, edition, room, kind)
        or fit_caption(lettering, label, room, kind)
    )


def draw_blurb(look: Look, room: Box, size: float, color: str) -> list[Item]:
    """What the game is about. Its last sentence, on who plays, has a smaller line of its own."""
    theme, blurb = look.theme, look.words("pieces")(f"blurb_{look.setup.game.rule_set}")
    kind = theme.name_type(size, color, theme.align)
    *lead, last = re.split(r"(?<=[.!?]) ", blurb)
    small = Type(0.8 * size, look.palette.text, Weight.MEDIUM, theme.align)
    parts = (" ".join(lead), kind), (last, small)
    stacked = _stack_captions(look, *parts, room, gap=0.4) if lead else []
    return stacked or fit_caption(look.lettering, blurb, room, kind)


def _stack_captions(
    look: Look, upper: tuple[str, Type], lower: tuple[str, Type], room: Box, gap: float
) -> list[Item]:
    """`gap` ems apart in the middle of the room, made smaller alike until they fit; or nothing."""
    for share in (1, 0.92, 0.84, 0.76, 0.68):
        parts = [
            (text, kind._replace(size=max(SMALLEST_TYPE, kind.size * share)))
            for text, kind in (upper, lower)
        ]
        first, second = (
            look.lettering.paragraph(text, 0, 0, room.width, kind).height + 0.01
            for text, kind in parts
        )
        height = first + gap * parts[1][1].size * POINT + second
        if height <= room.height:
            top = room.centre[1] - height / 2
            boxes = (top, first), (top + height - second, second)
            captions = [
                fit_caption(look.lettering, text, room._replace(y=y, height=tall), kind)
                for (text, kind), (y, tall) in zip(parts, boxes, strict=True)
            ]
            if all(captions):
                return captions[0] + captions[1]
    return []


def holds_title(look: Look, face: Size) -> bool:
    room = _draw_poster(look, face).title
    return bool(look.theme.draw_title(room, 30 * measure_scale(face), look.theme.align))


def _draw_poster(look: Look, face: Size) -> Poster:
    """No word lies on a cover, so every picture leaves the title readable."""
    whole, game, scale = Box(0, 0, *face), look.setup.game, measure_scale(face)
    stripe = STRIPE * max(1, scale**0.7)
    if not game.cover:
        top = max(NOTCH_DEPTH + 1.5, 0.06 * face.height)
        return look.theme.draw_poster(whole, Box(0, top, face.width, face.height - top - stripe))
    picture = whole.rows(0, 0.62)
    words = whole.rows(0.645, 0.965).inset_sides(0.05 * face.width)
    words = words._replace(y=words.y + stripe, height=words.height - stripe)
    logo = words.rows(0.06, 0.98)._replace(width=0)
    if game.logo_picture:
        width = 0.3 * words.width if look.has_wide_logo else min(logo.height, 0.25 * words.width)
        logo = logo._replace(x=words.right - width, width=width)
        words = words._replace(width=words.width - width - 0.04 * face.width)
    edge = look.theme.draw_cover_edge(Box(0, picture.bottom, face.width, stripe))
    items = [draw_cover(game.cover, picture), *edge]
    return Poster(items, logo, words.rows(0, 0.72), words.rows(0.72, 1))


def draw_edge(look: Look, edge: Size, label: str) -> list[Item]:
    """What shows on a shelf. It reads along `edge.width`."""
    theme, room = look.theme, Box(4, 1.2, edge.width - 8, edge.height - 2.4)
    if edge.height < _TWO_LINES:
        return theme.draw_title(room, 11, "centre")
    items: list[Item] = []
    scale = max(1, min(edge.width / 100, edge.height / 22))
    if edge.height >= 2 * _TWO_LINES and edge.width < 2.6 * edge.height:
        logo = room.rows(0.08, 0.44).inset_sides(0.22 * room.width)
        items += theme.draw_backdrop(Box(0, 0, *edge), logo.centre) + theme.draw_logo(logo)
        room = room.rows(0.47, 0.93)
    elif edge.height >= 2 * _TWO_LINES:
        width = min(0.22 * room.width, room.height * (2 if look.has_wide_logo else 0.7))
        logo = room.rows(0.15, 0.85)._replace(x=room.x + 4, width=width)
        items += theme.draw_backdrop(Box(0, 0, *edge), logo.centre) + theme.draw_logo(logo)
        room = room.rows(0.1, 0.9)._replace(x=logo.right + 4, width=room.right - logo.right - 8)
    kind = Type(8 * scale**0.6, look.palette.text, Weight.MEDIUM, "centre")
    items += theme.draw_title(room.rows(0.05, 0.63), 18 * scale, "centre")
    return items + fit_caption(look.lettering, label, room.rows(0.62, 0.92), kind)


_MARGIN = 4
_PADDING = 2.5
_GAP = 1.5


def holds_credits(look: Look, face: Size) -> bool:
    return (
        _set_small_print(look, look.setup.credits or "", face).height
        <= _measure_back_area(face).height
    )


def draw_back(look: Look, face: Size) -> list[Item]:
    """The credits are owed to someone, so they take their room first."""
    palette, words, room = look.palette, look.words("pieces"), _measure_back_area(face)
    scale = max(1, measure_scale(face))
    items = look.theme.draw_stripe(Box(0, face.height - STRIPE, face.width, STRIPE))
    if credits := look.setup.credits if holds_credits(look, face) else words("credits_inside"):
        lines, height = _set_small_print(look, credits, face)
        items.append(place_items(lines, room.x, room.bottom - height))
        room = room._replace(height=room.height - height - _GAP)
    for size in (9 * scale, 8 * scale, 7 * scale, SMALLEST_TYPE):
        key = draw_category_key(look, room.width - 2 * _PADDING, Type(size, BLACK, Weight.MEDIUM))
        height = measure_rows(key) + 2 * _PADDING
        if height <= room.height * (1 if size == SMALLEST_TYPE else 0.68):
            panel = Box(room.x, room.bottom - height, room.width, height)
            items.append(
                Shape(
                    rectangle(panel, 2 * look.theme.rounding),
                    palette.surface(look.theme.paper_color),
                )
            )
            items += stack_rows(key, panel.x + _PADDING, panel.y + _PADDING)
            room = room._replace(height=room.height - height - _GAP)
            break
    return items + draw_blurb(look, room, 11 * scale, palette.title)


def _set_small_print(look: Look, text: str, face: Size) -> Block:
    kind = Type(SMALLEST_TYPE, look.palette.text, align="centre")
    return look.lettering.paragraph(text, 0, 0, _measure_back_area(face).width, kind)


def _measure_back_area(face: Size) -> Box:
    return Box(_MARGIN, 3, face.width - 2 * _MARGIN, face.height - STRIPE - 5)
