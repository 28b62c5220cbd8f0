"""What a face shows besides its questions: the spine and the categories' bands."""

from functools import lru_cache

from deckforge.layout.cards.design import CardDesign
from deckforge.layout.colors import GREY, WHITE, choose_text_color, measure_contrast
from deckforge.layout.drawing import Box, Group, Item, Matrix, Shape, Side, Symbol, place_items
from deckforge.layout.emblems import draw_logo, draw_logo_picture
from deckforge.layout.lettering import SMALLEST_TYPE, Type
from deckforge.layout.shapes import polyline
from deckforge.layout.themes.theme import Band
from deckforge.typeset.fonts import Weight

_DESCENT = 0.35  # mm by which a caption in lower case is raised
_WIDE_LOGO = 15  # mm along a poker card's spine


def draw_card_number(design: CardDesign, side: Side, number: int) -> Item:
    kind, place = _choose_number_setting(design, side)
    return Group([design.look.lettering.label(f"{number:03}", 0, 0, kind, 9 * design.scale)], place)


@lru_cache(maxsize=16)
def _choose_number_setting(design: CardDesign, side: Side) -> tuple[Type, Matrix]:
    _, _, color = _choose_spine_colors(design, side)
    foot = place_items([], _locate_spine_axis(design), design.bands.bottom - 0.3, turn=-90)
    return Type(8.5 * design.scale, color, Weight.MEDIUM, tracking=0.04), foot.matrix


@lru_cache(maxsize=16)
def draw_spine(design: CardDesign, side: Side, bleed: float, caption: str = "") -> Symbol:
    """The same at the top edge as at the bottom, so that cards in a column share one cut."""
    look, scale, axis, top = design.look, design.scale, _locate_spine_axis(design), design.bands.y
    game, (fill, _, accent) = look.setup.game, _choose_spine_colors(design, side)
    items: list[Item] = []
    if not look.style.save_ink:
        strip = Box(-bleed, -bleed, design.spine_width + bleed, design.size.height + 2 * bleed)
        facing = (-1 if design.mirrored else 1, 0, 0, 1, design.left_of(0), 0)
        items.append(Group(look.theme.draw_spine(strip, design.size.height, side), facing))
    if game.logo_picture and look.has_wide_logo:
        length = min(_WIDE_LOGO * scale, design.bands.height / 3)
        picture = draw_logo_picture(game.logo_picture, Box(0, -2, length, 4), fill)
        items.append(place_items([picture], axis, top + length, turn=-90))
        top += length + 2
    else:
        items.append(draw_logo(game, axis, top + 1.7 * scale, 3 * scale, accent, fill))
        top += 6.5 * scale
    bottom = design.bands.bottom - 10.5 * scale
    return Symbol([*items, *_draw_caption(design, side, top, bottom, caption)])


def _draw_caption(
    design: CardDesign, side: Side, top: float, bottom: float, own: str
) -> list[Item]:
    """A long one loses its letterspacing, then the theme's font; an unreadable one is left out."""
    look, theme = design.look, design.look.theme
    answers = own or look.words("cards")("answers")
    captions = [look.setup.title if side == "front" else answers]
    if side == "back" and look.setup.game.edition:
        captions.insert(0, f"{answers} · {look.setup.game.edition}")
    size = (6.5 if theme.capitals else 7.5) * theme.type_scale * max(1, design.scale)
    color, tracking = _choose_spine_colors(design, side)[1], 0.12 * theme.capitals
    kind = Type(size, color, theme.spine_weight, "centre", tracking)
    narrow = kind._replace(size=min(size, 7), weight=Weight.MEDIUM, tracking=0)
    axis = _locate_spine_axis(design)
    if not theme.capitals:  # descenders must stay on the spine
        axis -= _DESCENT
    for caption in captions:
        for attempt in (kind, kind._replace(tracking=0), narrow):
            label = look.lettering.label(theme.spell(caption), 0, 0, attempt, bottom - top)
            if label.size >= SMALLEST_TYPE:
                return [place_items([label], axis, (top + bottom) / 2, turn=-90)]
    return []


@lru_cache(maxsize=2048)
def draw_band(design: CardDesign, index: int, height: float, *, is_first: bool = False) -> Symbol:
    """The band of the category at `index`, with its top at y = 0."""
    look, theme, scale = design.look, design.look.theme, design.scale
    category = look.setup.categories[index]
    whole = Box(design.bands.x, 0, design.bands.width, height)
    tab = design.facing(whole._replace(width=design.tab_width))
    if look.style.save_ink:
        items = [theme.draw_emblem(category, *tab.centre, min(5.6 * scale, height))]
    else:
        items = theme.draw_band(Band(category, design.facing(whole), tab, scale))
    if index and not is_first and (look.style.save_ink or not theme.tints_bands):
        rule = polyline((design.left_of(x), -design.gap / 2) for x in (design.text.x, whole.right))
        items.append(Shape(rule, stroke=theme.divider))
    return Symbol(items)


def _locate_spine_axis(design: CardDesign) -> float:
    return design.left_of(design.margin + 1.55 * design.scale)


def _choose_spine_colors(design: CardDesign, side: Side) -> tuple[str, str, str]:
    """Its fill, its caption's colour, and its logo's and number's."""
    look = design.look
    if look.style.save_ink:
        return WHITE, GREY, look.style.text_color
    fill = look.theme.spine_color(side)
    text = choose_text_color(fill, look.dark)
    return fill, text, look.accent if measure_contrast(look.accent, fill) >= 4.5 else text
