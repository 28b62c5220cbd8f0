"""A column's levels: a flag, the numbered slots and the logo slot, on the country's colour."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from deckforge.games.board import Space
from deckforge.games.pathways.board import COUNTRIES
from deckforge.layout.board.art import BoardArt
from deckforge.layout.board.ornament import arrow_stud, heading_from
from deckforge.layout.board.plan import Plan
from deckforge.layout.colors import BLACK, WHITE, legible_on, luminance, mixed
from deckforge.layout.drawing import Box, Group, Item, Shape, Stroke, placed
from deckforge.layout.emblems import emblem, icon, icon_color, is_flag, logo
from deckforge.layout.flags import flag
from deckforge.layout.lettering import Type
from deckforge.layout.shapes import circle, polyline, rectangle
from deckforge.model.deck import Category
from deckforge.model.game import PathwaysGame
from deckforge.typeset.fonts import Weight

_ROUNDING = 2
_SLOT = 8.9  # its disc's radius


def column_levels(art: BoardArt, plan: Plan, track: tuple[str, ...]) -> Iterator[Item]:
    climb = (plan.board.spaces[space] for space in track[:-2])
    for country, spaces in groupby(climb, lambda space: space.category or 0):
        yield from _level(art, plan, art.categories[country], list(spaces))
    for here, ahead in pairwise(plan.boxes[space] for space in track[:-1]):
        yield _arrow(art, here, ahead)


def _level(art: BoardArt, plan: Plan, category: Category, spaces: list[Space]) -> Iterator[Item]:
    first, *slots = spaces
    foot, top, color = plan.boxes[first.id], plan.boxes[slots[-1].id].y, category.color
    panel = foot._replace(y=top, height=foot.bottom - top)
    yield art.area(rectangle(panel, _ROUNDING), art.pale(color, 0.3), color)
    yield Group(_flag_space(art, category, foot), name=first.id)
    road = polyline(plan.boxes[slot.id].centre for slot in slots)
    yield Shape(road, stroke=Stroke(color, 0.9 if art.saves_ink else 3))
    for slot in slots:
        face = numbered_slot(art, color, slot.number) if slot.number else logo_slot(art)
        yield placed(face, *plan.boxes[slot.id].centre, name=slot.id)


def numbered_slot(art: BoardArt, color: str, number: int) -> list[Item]:
    kind = Type(28, mixed(color, BLACK, 0.15 + 0.65 * luminance(color)), Weight.BLACK, "centre")
    return [
        Shape(circle(0, 0, _SLOT), WHITE, Stroke(color, 0.9)),
        art.look.lettering.label(str(number), 0, 0, kind),
    ]


def logo_slot(art: BoardArt) -> list[Item]:
    game = art.look.setup.game
    items = [
        Shape(circle(0, 0, _SLOT), art.ground, Stroke(art.trim, 0.9)),
        logo(game, 0, 0, 10, art.trim),
    ]
    if asks_sixth(art):
        items.append(emblem(art.categories[COUNTRIES], 6, 6.6, 7.4))
    return items


def asks_sixth(art: BoardArt) -> bool:
    game = art.look.setup.game
    wanted = isinstance(game, PathwaysGame) and game.options.logo_asks == "sixth"
    return wanted and len(art.categories) > COUNTRIES


def _flag_space(art: BoardArt, category: Category, box: Box) -> list[Item]:
    band = art.area(rectangle(box, (0, 0, _ROUNDING, _ROUNDING)), category.color)
    color = BLACK if art.saves_ink else legible_on(category.color)
    y = box.centre[1]
    if is_flag(category.icon):
        cloth = Box(box.x + 3, y - 7, 22.5, 15)
        edge = Shape(rectangle(cloth.inset(-0.6), 0.6), art.ink if art.saves_ink else WHITE)
        picture, left = [edge, flag(category.icon, cloth)], cloth.right + 2.5
    elif art.saves_ink:
        picture, left = [emblem(category, box.x + 10.5, y, 14)], box.x + 20
    else:
        picture = [icon(category.icon, box.x + 10.5, y, 12.5, icon_color(category.color))]
        left = box.x + 20
    room = Box(left, box.y + 2.5, box.right - 2 - left, box.height - 5)
    return [band, *picture, *art.name(category, room, 17, color)]


def _arrow(art: BoardArt, here: Box, ahead: Box) -> Item:
    """Between the two spaces."""
    if here.y == ahead.y:
        x = (here.centre[0] + ahead.centre[0]) / 2
        return arrow_stud(art, x, here.centre[1], 2.1, heading_from(here.centre, ahead.centre))
    narrower = min(here, ahead, key=lambda box: box.width)
    return arrow_stud(art, narrower.centre[0], here.y - 0.3, 2.1, -90)
