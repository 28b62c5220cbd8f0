"""Draws a fitted card, with a draft's stamp and fault marks if asked.

The origin is the top left corner of the cut card.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache

from deckforge.layout.cards.decoration import draw_band, draw_card_number, draw_spine
from deckforge.layout.cards.design import CardDesign
from deckforge.layout.cards.fitting import FittedCard, FittedFace
from deckforge.layout.cards.pictures import (
    PictureCard,
    PictureContent,
    draw_inset,
    draw_picture_card,
    list_picture_cards,
    read_for_print,
)
from deckforge.layout.colors import tint
from deckforge.layout.drawing import (
    POINT,
    Box,
    Drawing,
    Item,
    Shape,
    Side,
    Stroke,
    Symbol,
    Text,
    place_items,
)
from deckforge.layout.lettering import MIDDLE, Type
from deckforge.layout.shapes import rectangle
from deckforge.typeset.fonts import Weight
from deckforge.typeset.lines import Line

_HEIGHT_STEP = 0.25  # mm; bands of the same height share their art

_RED = "#e2001a"
_TINIEST_TYPE = 0.5


PrintedCard = FittedCard | PictureCard


def add_picture_cards(cards: Sequence[FittedCard]) -> list[PrintedCard]:
    """These come last, since they make a pile of their own."""
    return [*cards, *list_picture_cards(cards)]


def draw_face(
    fitted: PrintedCard,
    side: Side,
    *,
    bleed: float = 0,
    faulty: Collection[str | None] = (),
    draft: bool = False,
    read: PictureContent = read_for_print,
) -> list[Item]:
    """`faulty` holds the ids of the categories whose bands are marked as wrong."""
    if isinstance(fitted, PictureCard):
        stamp = [draw_draft_stamp(fitted.design)] if draft else []
        return [*draw_picture_card(fitted, side, bleed, read), *stamp]
    face = fitted.front if side == "front" else fitted.back
    if face.overflows:
        face = shrink_to_fit(face)
    design = face.design
    em, color = face.size * POINT, design.look.style.text_color
    art: list[Item] = [draw_spine(design, side, bleed)]
    texts: list[Item] = []
    bands = face.align_rows()
    start = design.text.x
    for index, (top, height, band) in enumerate(_place_bands(design, *face.needs(bands))):
        rows, leading = bands[index], face.texts[index].leading
        art.append(band)
        if not rows or design.look.setup.categories[index].id in faulty:
            art.append(draw_fault_mark(design, top, height))
        above = height  # the text's share
        if inset := face.texts[index].inset:
            above -= inset.height * inset.is_below
            # Below its text, a picture keeps the same space above the two as beneath them.
            lift = (above - len(rows) * leading * em) / 2 - 0.5
            room = (top + above - max(lift, 0), inset.height) if inset.is_below else (top, height)
            art += draw_inset(design, index, inset, *room, read)
        baseline = top + above / 2 + (MIDDLE - 0.04 - (len(rows) - 1) * leading / 2) * em
        for row in rows:
            for indent, words in row:
                x, line = start + indent * em, Line(words)
                if design.mirrored:
                    x = design.left_of(x, line.width * em)
                texts.append(Text(x, baseline, line, face.size, color))
            baseline += leading * em
    if draft:
        art.append(draw_draft_stamp(design))
    return [*art, *texts, draw_card_number(design, side, fitted.card.number)]


def draw_face_preview(
    fitted: PrintedCard, side: Side, *, faulty: Collection[str | None] = ()
) -> Drawing:
    """One face as it will be when cut, for a preview."""
    design = fitted.design if isinstance(fitted, PictureCard) else fitted.front.design
    return Drawing(design.size, draw_face(fitted, side, faulty=faulty))


def measure_bands(face: FittedFace) -> list[float]:
    """The height of each question's band as it is drawn, from the top of `design.bands` down."""
    face = shrink_to_fit(face) if face.overflows else face
    return _share_heights(face.needs(face.align_rows()), face.design.room)


@lru_cache(maxsize=512)
def _place_bands(design: CardDesign, *needs: float) -> list[tuple[float, float, Item]]:
    """Each band's top, height and art. Three faces in four need just what an earlier one did."""
    bands: list[tuple[float, float, Item]] = []
    top = design.bands.y
    for index, height in enumerate(_share_heights(list(needs), design.room)):
        drawn = round(height / _HEIGHT_STEP) * _HEIGHT_STEP
        art = place_items([draw_band(design, index, drawn)], 0, top + (height - drawn) / 2)
        bands.append((top, height, art))
        top += height + design.gap
    return bands


def _share_heights(needs: list[float], room: float) -> list[float]:
    """Bands are as equal as their texts allow. Half the spare room pads them all alike."""
    spare = room - sum(needs)
    if spare < 0:  # only a draft's face
        return [need * room / sum(needs) for need in needs]
    needs = [need + spare / 2 / len(needs) for need in needs]
    level = room / len(needs)
    for sharing, tall in zip(range(len(needs) - 1, 0, -1), sorted(needs)[::-1], strict=False):
        if tall <= level:
            break
        room -= tall
        level = room / sharing
    return [need if need > level else level for need in needs]


def draw_fault_mark(design: CardDesign, top: float, height: float) -> Item:
    left = design.bands.x + design.tab_width
    box = design.facing(Box(left, top, design.bands.right - left, height).inset(0.2))
    return Shape(rectangle(box, 0.6), tint(_RED, 0.14), Stroke(_RED, 0.45))


@lru_cache(maxsize=4)
def draw_draft_stamp(design: CardDesign) -> Symbol:
    kind = Type(52 * design.scale, tint(_RED, 0.27), Weight.BLACK, "centre", tracking=0.05)
    word = design.look.words("cards")("draft")
    label = design.look.lettering.label(word, 0, 0, kind, design.text.width * 0.85)
    return Symbol([place_items([label], *design.facing(design.text).centre, turn=-18)])


def shrink_to_fit(face: FittedFace) -> FittedFace:
    """The whole text, below the smallest type if it must be, so that its author can see it."""
    while face.size > _TINIEST_TYPE and not face.fits():
        face = replace(face, size=face.size * 0.93)
    return face
