"""The ring game's spaces. Each is drawn around its own middle, and faces the nearest player."""

from collections.abc import Iterator

from deckforge.games.board import Space, SpaceKind
from deckforge.layout.board.art import BoardArt
from deckforge.layout.board.ornament import heading_from
from deckforge.layout.board.plan import Plan, square
from deckforge.layout.board.ring.medallion import any_category, medallion
from deckforge.layout.board.ring.plan import MIDDLE
from deckforge.layout.colors import BLACK, WHITE, mixed
from deckforge.layout.drawing import Box, Group, Item, Shape, Stroke, Symbol, placed
from deckforge.layout.emblems import emblem, icon, icon_color, is_flag
from deckforge.layout.shapes import circle, rectangle, wedge
from deckforge.model.deck import Category
from deckforge.typeset.outlines import Path

_ROUNDING = 3.5
_NAME_BAND = 12


def ring_spaces(art: BoardArt, plan: Plan) -> Iterator[Item]:
    faces: dict[tuple[SpaceKind, int | None], Symbol] = {}
    for space in plan.board.spaces.values():
        box, alike = plan.boxes[space.id], (space.kind, space.category)
        if alike not in faces:
            faces[alike] = Symbol(_face(art, space, box.width))
        yield placed([faces[alike]], *box.centre, turn=_facing(space, box), name=space.id)


def _facing(space: Space, box: Box) -> float:
    """The turn that puts the space's foot toward the table's edge."""
    if space.kind is SpaceKind.CENTRE:
        return 0
    outward = heading_from((MIDDLE, MIDDLE), box.centre) - 90
    return 90 * round(outward / 90) if space.kind is SpaceKind.CATEGORY else outward


def _face(art: BoardArt, space: Space, side: float) -> list[Item]:
    if space.category is None:
        return _corner(art, side) if space.kind is SpaceKind.CORNER else medallion(art)
    draw = _spoke_space if space.kind is SpaceKind.SPOKE else _side_space
    return draw(art, art.categories[space.category], side)


def _side_space(art: BoardArt, category: Category, side: float) -> list[Item]:
    box = square(0, 0, side)
    band = Box(box.x, box.bottom - _NAME_BAND, side, _NAME_BAND)
    return [
        *_picture(art, category, rectangle(box, _ROUNDING), band, -_NAME_BAND / 2, 24.5),
        *art.name(category, band.inset(1.2), 14),
    ]


def _spoke_space(art: BoardArt, category: Category, side: float) -> list[Item]:
    radius = side / 2
    band = Box(-radius, 3.8, side, radius)
    return [
        art.area(circle(0, 0, radius + 1.6), art.trim),
        *_picture(art, category, circle(0, 0, radius), band, -7, 17.5),
        *art.name(category, Box(-13.6, 4.2, 27.2, 9), 12),
    ]


def _picture(
    art: BoardArt, category: Category, outline: Path, band: Box, y: float, diameter: float
) -> list[Item]:
    """The category's colour and icon, above a pale band for its name, as on a card."""
    color = category.color
    if art.saves_ink:
        return [art.area(outline, color), emblem(category, 0, y, diameter * 0.8)]
    rays = [
        Shape(wedge(0, y, 40, angle - 7.5, angle + 7.5), mixed(color, WHITE, 0.11))
        for angle in range(0, 360, 30)
    ]
    size = diameter * (1 if is_flag(category.icon) else 0.58)
    inside: list[Item] = [
        Shape(rectangle(Box(band.x, band.x, band.width, band.y - band.x + 1)), color),
        *rays,
        Shape(
            circle(0, y, diameter / 2), mixed(color, BLACK, 0.18), Stroke(icon_color(color), 0.7)
        ),
        icon(category.icon, 0, y, size, icon_color(color)),
        Shape(rectangle(band), art.pale(color)),
    ]
    return [Group(inside, clip=outline), Shape(outline, stroke=Stroke(color, 0.6))]


def _corner(art: BoardArt, side: float) -> list[Item]:
    """Its caption lies across the corner, so its square is drawn as a diamond."""
    tile = Shape(rectangle(square(0, 0, side), _ROUNDING), art.cream, Stroke(art.trim, 0.6))
    return [
        placed([tile], 0, 0, turn=45),
        placed(any_category(art), 0, -4.6),
        *art.heading(art.words("start"), Box(-10, 12, 20, 7), 16, art.ink),
    ]
