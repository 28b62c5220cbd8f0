"""A token's two faces. Both show the category by colour and by icon."""

from deckforge.layout.colors import WHITE, legible_on
from deckforge.layout.drawing import Box, Group, Item, Shape, Side, Stroke
from deckforge.layout.emblems import emblem, icon, icon_color, is_flag
from deckforge.layout.lettering import Type
from deckforge.layout.look import Look
from deckforge.layout.pieces.livery import Livery
from deckforge.layout.pieces.text import caption
from deckforge.layout.shapes import circle, star
from deckforge.model.deck import Category
from deckforge.typeset.fonts import Weight

DIAMETER = 26
PER_CATEGORY = 6  # one for each player
_NAME = Box(-8.6, 1.6, 17.2, 6.2)


def token_face(look: Look, category: Category, side: Side, bleed: float = 0) -> list[Item]:
    """Centred on the origin, without a cut line. Nothing follows the cut, so drift cannot show."""
    livery, reach = Livery(look), DIAMETER / 2 + bleed
    color, disc = livery.surface(category.color), circle(0, 0, reach)
    rays = livery.rays(Box(0, 0, 0, 0).inset(-reach), (0, 0), color)
    ground = Group([Shape(disc, color), *rays], clip=disc)
    return [ground, *(_named(look, category, color) if side == "front" else _seal(category))]


def _named(look: Look, category: Category, ground: str) -> list[Item]:
    """If any name is too long, every token has its icon alone, and larger."""
    kind = Type(8, legible_on(ground, look.ground), Weight.BOLD, "centre")
    all_fit = all(caption(look.lettering, each.name, _NAME, kind) for each in look.setup.categories)
    name = caption(look.lettering, category.name, _NAME, kind) if all_fit else []
    y, size = (-3.8, 9.5) if name else (0, 13)
    if look.style.save_ink:
        return [emblem(category, 0, y, size * 1.2), *name]
    size *= 1.2 if is_flag(category.icon) else 1
    return [icon(category.icon, 0, y, size, icon_color(ground)), *name]


def _seal(category: Category) -> list[Item]:
    rosette = star(0, 0, 9.8, points=18, inner=0.88)
    return [Shape(rosette, WHITE, Stroke(category.color, 0.3)), emblem(category, 0, 0, 14.6)]
