"""What a face shows besides its questions: the spine and the categories' bands."""

from functools import lru_cache

from deckforge.layout.cards.design import CardDesign
from deckforge.layout.colors import GREY, tint
from deckforge.layout.drawing import Box, Item, Shape, Side, Stroke, Symbol, placed
from deckforge.layout.emblems import emblem, icon, icon_color, is_flag, logo
from deckforge.layout.lettering import SMALLEST_TYPE, Type
from deckforge.layout.shapes import polyline, rectangle
from deckforge.typeset.fonts import Weight


def draw_card_number(design: CardDesign, side: Side, number: int) -> Item:
    _, _, color = _spine_colors(design, side)
    kind = Type(8.5 * design.scale, color, Weight.MEDIUM, tracking=0.04)
    label = design.look.lettering.label(f"{number:03}", 0, 0, kind, 9 * design.scale)
    return placed([label], _spine_axis(design), design.bands.bottom - 0.3, turn=-90)


@lru_cache(maxsize=16)
def draw_spine(design: CardDesign, side: Side, bleed: float) -> Symbol:
    """The same at the top edge as at the bottom, so that cards in a column share one cut."""
    look, scale, axis = design.look, design.scale, _spine_axis(design)
    fill, color, accent = _spine_colors(design, side)
    items: list[Item] = []
    if fill:
        height = design.size.height + 2 * bleed
        strip = design.facing(Box(-bleed, -bleed, design.spine_width + bleed, height))
        items.append(Shape(rectangle(strip), fill))
    items.append(logo(look.setup.game, axis, design.bands.y + 1.7 * scale, 3 * scale, accent))
    answers = look.words("cards")("answers")
    caption = look.capitals(look.setup.title if side == "front" else answers)
    room = design.bands.height - 17 * scale
    kind = Type(6.5 * max(1, scale), color, Weight.MEDIUM, "centre", tracking=0.12)
    # A long title first loses its letterspacing; one that would be unreadable is left out.
    for attempt in (kind, kind._replace(tracking=0)):
        label = look.lettering.label(caption, 0, 0, attempt, room)
        if label.size >= SMALLEST_TYPE:
            items.append(placed([label], axis, design.size.height / 2 - 2 * scale, turn=-90))
            break
    return Symbol(items)


@lru_cache(maxsize=2048)
def draw_band(design: CardDesign, index: int, height: float) -> Symbol:
    """The band of the category at `index`, with its top at y = 0."""
    category, style, scale = design.look.setup.categories[index], design.look.style, design.scale
    whole = Box(design.bands.x, 0, design.bands.width, height)
    tab = design.facing(whole._replace(width=design.tab_width))
    if style.save_ink:
        items = [emblem(category, *tab.centre, min(5.6 * scale, height))]
        if index:
            rule = polyline(
                (design.left_of(x), -design.gap / 2) for x in (design.text.x, whole.right)
            )
            items.append(Shape(rule, stroke=Stroke(tint(GREY, 0.5))))
        return Symbol(items)
    radius = 1.5 * scale
    corners = (radius, 0, 0, radius) if design.mirrored else (0, radius, radius, 0)
    size = min((5.2 if is_flag(category.icon) else 3.8) * scale, height - 0.8)
    return Symbol(
        [
            Shape(rectangle(design.facing(whole), corners), tint(category.color, style.tint)),
            Shape(rectangle(tab), category.color),
            icon(category.icon, *tab.centre, size, icon_color(category.color)),
        ]
    )


def _spine_axis(design: CardDesign) -> float:
    return design.left_of(design.margin + 1.55 * design.scale)


def _spine_colors(design: CardDesign, side: Side) -> tuple[str | None, str, str]:
    """Its fill, its caption's colour, and its logo's and number's."""
    look = design.look
    if look.style.save_ink:
        return None, GREY, look.style.text_color
    if side == "front":
        return look.ground, look.on_ground, look.accent_on_ground
    return look.accent, look.on_accent, look.on_accent
