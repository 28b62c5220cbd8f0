"""Draws a question's picture, the tag that points to a picture card, and that card."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from deckforge.layout.cards.decoration import draw_band, draw_card_number, draw_spine
from deckforge.layout.cards.design import CardDesign
from deckforge.layout.cards.fitting import FittedCard
from deckforge.layout.cards.insets import (
    Inset,
    measure_on_picture_card,
    measure_tag,
    split_picture_card,
)
from deckforge.layout.colors import GREY, WHITE, choose_text_color, tint
from deckforge.layout.drawing import Box, Item, Picture, Shape, Side, Size, Stroke, place_items
from deckforge.layout.emblems import draw_icon
from deckforge.layout.lettering import Type, fit_caption
from deckforge.layout.shapes import rectangle
from deckforge.model.draft import DraftCard
from deckforge.model.picture import WHOLE, QuestionPicture
from deckforge.typeset.fonts import Weight

# Gives what stands for a picture in a Drawing.
PictureContent = Callable[[QuestionPicture], bytes | None]

_EDGE = 0.2
_CROPPED_PIXELS = (2200, 2200)  # the largest card, at 300 dpi


class PictureCard(NamedTuple):
    """For the picture of the question in the band `slot` of `card`."""

    card: DraftCard
    slot: int
    tag: str
    picture: QuestionPicture
    design: CardDesign


def list_picture_cards(cards: Iterable[FittedCard]) -> list[PictureCard]:
    return [
        PictureCard(card, slot, text.inset.tag, text.inset.picture, front.design)
        for card, front, _back in cards
        for slot, text in enumerate(front.texts)
        if text.inset and text.inset.tag
    ]


def read_for_print(picture: QuestionPicture) -> bytes | None:
    """The original where all of it shows, since rendering shrinks it to its size on the page."""
    from deckforge.storage.pictures import read_original, read_picture

    if not picture.file:
        return None  # only on a draft, which marks the fault
    if picture.file.framing == WHOLE:
        return read_original(picture)
    return read_picture(picture, _CROPPED_PIXELS)


def draw_inset(
    design: CardDesign, slot: int, inset: Inset, top: float, height: float, read: PictureContent
) -> list[Item]:
    """Centred in this part of its band's height."""
    (width, tall), text = inset.size, design.text
    is_centred = inset.is_below and not inset.tag
    x = text.centre[0] - width / 2 if is_centred else text.right - width
    box = design.facing(Box(x, top + (height - tall) / 2, width, tall))
    if inset.tag:
        return _draw_tag(design, slot, inset.tag, box)
    return _draw_picture(read(inset.picture), box)


def draw_picture_card(
    card: PictureCard, side: Side, bleed: float, read: PictureContent
) -> list[Item]:
    """Its back shows only the number, so that it can be found without being seen too soon."""
    design, look, slot = card.design, card.design.look, card.slot
    header, panel = split_picture_card(design)
    panel, category, tag = design.facing(panel), look.setup.categories[slot], measure_tag(design)
    name = Box(design.text.x, header.y, design.text.width - tag.width - 1, header.height)
    kind = look.theme.name_type(8.5 * design.scale, look.style.text_color)
    kind = kind._replace(align="right" if design.mirrored else "left")
    items: list[Item] = [
        draw_spine(design, side, bleed, look.words("cards")("picture")),
        place_items([draw_band(design, slot, header.height, is_first=True)], 0, header.y),
        *fit_caption(look.lettering, category.name, design.facing(name), kind),
    ]
    if not look.style.save_ink:
        fill = tint(category.color, look.style.tint)
        items.append(Shape(rectangle(panel, 1.5 * design.scale * look.theme.rounding), fill))
    if side == "front":
        inset = Inset(card.picture, tag, tag=card.tag)
        items += draw_inset(design, slot, inset, header.y, header.height, read)
        size = measure_on_picture_card(card.picture, design)
        items += _draw_picture(read(card.picture), _centre(size, panel))
    else:
        scale = min(3.2 * design.scale, 0.8 * panel.width / tag.width)
        large = _centre(Size(tag.width * scale, tag.height * scale), panel)
        items += _draw_tag(design, slot, card.tag, large)
    return [*items, draw_card_number(design, side, card.card.number)]


def _draw_picture(content: bytes | None, box: Box) -> list[Item]:
    """A fine edge around it, as white in a flag would run into the card."""
    edge = Shape(rectangle(box), WHITE, Stroke(tint(GREY, 0.5), 2 * _EDGE))
    return [edge, Picture(content, box)] if content else [edge]


def _draw_tag(design: CardDesign, slot: int, number: str, box: Box) -> list[Item]:
    look, unit = design.look, box.height / 3.6
    color = look.setup.categories[slot].color
    outline = rectangle(box, min(1.8, 1.1 * look.theme.rounding) * unit)
    if look.style.save_ink:
        plate, ink = Shape(outline, stroke=Stroke(color, 0.25 * unit)), look.style.text_color
    else:
        plate, ink = Shape(outline, color), choose_text_color(color)
    left, middle = box.x + 4.2 * unit, box.centre[1]
    room, kind = box.right - left - 0.6 * unit, Type(7.5 * unit, ink, Weight.BOLD, "centre")
    return [
        plate,
        draw_icon("image", box.x + 2.4 * unit, middle, 2.6 * unit, ink),
        look.lettering.label(number, left + room / 2, middle, kind, room),
    ]


def _centre(size: Size, around: Box) -> Box:
    return Box(around.centre[0] - size.width / 2, around.centre[1] - size.height / 2, *size)
