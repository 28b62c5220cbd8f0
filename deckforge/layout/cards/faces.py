"""Draws a fitted card. The origin is the top left corner of the cut card."""

from collections.abc import Collection

from deckforge.layout.cards.fitting import FittedCard
from deckforge.layout.cards.ornament import band, card_number, spine
from deckforge.layout.cards.proof_marks import draft_stamp, fault_mark, shrunk_to_fit
from deckforge.layout.drawing import POINT, Drawing, Item, Side, Text, placed
from deckforge.layout.lettering import MIDDLE
from deckforge.typeset.lines import line_of

_HEIGHT_STEP = 0.25  # mm; bands of the same height share their art


def face_items(
    fitted: FittedCard,
    side: Side,
    *,
    bleed: float = 0,
    faulty: Collection[str | None] = (),
    draft: bool = False,
) -> list[Item]:
    """`faulty` holds the ids of the categories whose bands are marked as wrong."""
    face = fitted.front if side == "front" else fitted.back
    if face.overflows:
        face = shrunk_to_fit(face)
    design = face.design
    em, color = face.size * POINT, design.look.style.text_color
    art: list[Item] = [spine(design, side, bleed)]
    texts: list[Item] = []
    bands = face.rows()
    top, start = design.bands.y, design.text.x
    for index, height in enumerate(_shared_heights(face.needs(bands), design.room)):
        rows, leading = bands[index], face.texts[index].leading
        drawn_height = round(height / _HEIGHT_STEP) * _HEIGHT_STEP
        art.append(
            placed([band(design, index, drawn_height)], 0, top + (height - drawn_height) / 2)
        )
        if not rows or design.look.setup.categories[index].id in faulty:
            art.append(fault_mark(design, top, height))
        baseline = top + height / 2 + (MIDDLE - 0.04 - (len(rows) - 1) * leading / 2) * em
        for row in rows:
            for indent, words in row:
                line = line_of(words)
                x = design.left_of(start + indent * em, line.width * em)
                texts.append(Text(x, baseline, line, face.size, color))
            baseline += leading * em
        top += height + design.gap
    if draft:
        art.append(draft_stamp(design))
    return [*art, *texts, card_number(design, side, fitted.card.number)]


def face_drawing(fitted: FittedCard, side: Side, *, faulty: Collection[str | None] = ()) -> Drawing:
    """One face as it will be when cut, for a preview."""
    return Drawing(fitted.front.design.size, face_items(fitted, side, faulty=faulty))


def _shared_heights(needs: list[float], room: float) -> list[float]:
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
