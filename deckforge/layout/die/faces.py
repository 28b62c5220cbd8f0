"""The die's six faces: pips, or the pathways game's five categories and the logo."""

from deckforge.games.pathways.board import COUNTRIES
from deckforge.layout.colors import WHITE, legible_on
from deckforge.layout.drawing import Box, Item, Shape
from deckforge.layout.emblems import is_flag, logo
from deckforge.layout.flags import flag
from deckforge.layout.lettering import Type
from deckforge.layout.look import Look
from deckforge.layout.pieces.livery import Livery, badge
from deckforge.layout.pieces.nets import Panel, wall
from deckforge.layout.pieces.text import caption
from deckforge.layout.shapes import circle, rectangle
from deckforge.model.deck import Category
from deckforge.typeset.fonts import Weight

EDGE = 28
_SQUARE = Box(0, 0, EDGE, EDGE)
_LABEL = Box(2, 19, 24, 7.4)
_PIP_RADIUS, _PIP_PITCH = 2.7, 7.2
# Each pip here has a twin across the centre. An odd number has one more in the middle.
_PIP_PAIRS = ((1, -1), (1, 1), (1, 0))


def die_faces(look: Look) -> list[Panel]:
    """Squares of EDGE at the origin, named 1 to 6, or by the categories' ids and `logo`."""
    if look.setup.game.rule_set == "ring":
        return [_pip_face(look, value) for value in range(1, 7)]
    livery = Livery(look)
    art = [*livery.rays(_SQUARE, _SQUARE.centre, livery.ground), *livery.medal(*_SQUARE.centre, 21)]
    countries = [_category_face(look, each) for each in look.setup.categories[:COUNTRIES]]
    return [*countries, _face("logo", livery.ground, art)]


def _face(name: str, color: str, art: list[Item]) -> Panel:
    return wall(name, _SQUARE)._replace(color=color, art=art)


def _pip_face(look: Look, value: int) -> Panel:
    livery, (x, y) = Livery(look), _SQUARE.centre
    if value == 1:
        mark = logo(look.setup.game, x, y, 5.6, livery.ground)
        return _face("1", livery.ground, [Shape(circle(x, y, 5.2), livery.title), mark])
    places = [(way * dx, way * dy) for dx, dy in _PIP_PAIRS[: value // 2] for way in (1, -1)]
    pips: list[Item] = [
        Shape(circle(x + dx * _PIP_PITCH, y + dy * _PIP_PITCH, _PIP_RADIUS), livery.title)
        for dx, dy in places + [(0, 0)] * (value % 2)
    ]
    return _face(str(value), livery.ground, pips)


def _category_face(look: Look, category: Category) -> Panel:
    livery = Livery(look)
    color, centre = livery.surface(category.color), (EDGE / 2, 10.8)
    kind = Type(17, legible_on(color, look.ground), Weight.BLACK, "centre")
    countries = look.setup.categories[:COUNTRIES]
    # Countries are known by their letters. Other categories are named, if all their names fit.
    by_name = all(
        not is_flag(each.icon)
        and look.lettering.width(each.name, kind._replace(size=9)) < _LABEL.width
        for each in countries
    )
    text, size = (category.name, 11) if by_name else (category.code or category.name, 17)
    letters = caption(look.lettering, text, _LABEL, kind._replace(size=size))
    art = [*livery.rays(_SQUARE, centre, color), *_sign(category, *centre), *letters]
    return _face(category.id, color, art)


def _sign(category: Category, x: float, y: float) -> list[Item]:
    """There is room for a whole flag, which is easier to know than a round one."""
    if not is_flag(category.icon):
        return badge(category, x, y, 16)
    cloth = Box(x - 9.75, y - 6.5, 19.5, 13)
    return [Shape(rectangle(cloth.inset(-0.8), 0.8), WHITE), flag(category.icon, cloth)]
