"""The box's back: what the game is, its categories and its credits, as far as there is room."""

from deckforge.layout.box.front import STRIPE, scale_of
from deckforge.layout.colors import BLACK
from deckforge.layout.drawing import Box, Item, Shape, Size, placed
from deckforge.layout.lettering import Block, Type
from deckforge.layout.look import Look
from deckforge.layout.pieces.columns import height_of, stacked
from deckforge.layout.pieces.key import category_key
from deckforge.layout.pieces.livery import Livery
from deckforge.layout.pieces.text import SMALLEST_TYPE, caption
from deckforge.layout.shapes import rectangle
from deckforge.typeset.fonts import Weight

_MARGIN = 4
_PADDING = 2.5
_GAP = 1.5


def holds_credits(look: Look, face: Size) -> bool:
    return _small_print(look, look.setup.credits or "", face).height <= _room(face).height


def back_art(look: Look, face: Size) -> list[Item]:
    """The credits are owed to someone, so they take their room first."""
    livery, words, room = Livery(look), look.words("pieces"), _room(face)
    scale = max(1, scale_of(face))
    items = livery.stripe(Box(0, face.height - STRIPE, face.width, STRIPE))
    if credits := look.setup.credits if holds_credits(look, face) else words("credits_inside"):
        lines, height = _small_print(look, credits, face)
        items.append(placed(lines, room.x, room.bottom - height))
        room = room._replace(height=room.height - height - _GAP)
    for size in (9 * scale, 8 * scale, 7 * scale, SMALLEST_TYPE):
        key = category_key(look, room.width - 2 * _PADDING, Type(size, BLACK, Weight.MEDIUM))
        height = height_of(key) + 2 * _PADDING
        if height <= room.height * (1 if size == SMALLEST_TYPE else 0.68):
            panel = Box(room.x, room.bottom - height, room.width, height)
            items.append(Shape(rectangle(panel, 2), livery.surface(look.cream)))
            items += stacked(key, panel.x + _PADDING, panel.y + _PADDING)
            room = room._replace(height=room.height - height - _GAP)
            break
    blurb = words(f"blurb_{look.setup.game.rule_set}")
    kind = Type(11 * scale, livery.title, Weight.BOLD, "centre")
    return items + caption(look.lettering, blurb, room, kind)


def _small_print(look: Look, text: str, face: Size) -> Block:
    kind = Type(SMALLEST_TYPE, Livery(look).text, align="centre")
    return look.lettering.paragraph(text, 0, 0, _room(face).width, kind)


def _room(face: Size) -> Box:
    return Box(_MARGIN, 3, face.width - 2 * _MARGIN, face.height - STRIPE - 5)
