"""The flags of `catalog.icons.FLAGS`, as vectors."""

from collections.abc import Callable
from functools import partial

from deckforge.layout.colors import WHITE
from deckforge.layout.drawing import Box, Group, Item, Shape, Stroke, place_items
from deckforge.layout.shapes import CLOSE, arc, circle, polar, polygon, rectangle, star
from deckforge.typeset.outlines import Path

_HEIGHT = 100  # every flag is drawn this tall, then scaled

_CARMINE = "#9d2235"
_TURKISH_RED = "#e30a17"
_PORTUGUESE_RED = "#da291c"
_PORTUGUESE_GOLD = "#ffe100"
_SPHERE_EDGE = "#6b4a00"


def draw_flag(name: str, box: Box) -> Item:
    """It fills the box: stripes stretch, and a device keeps its shape, even on a square."""
    scale = box.height / _HEIGHT
    return place_items(_FLAGS[name](box.width / scale), box.x, box.y, scale=scale)


def _draw_bands(stripes: dict[float, str], width: float) -> list[Item]:
    """Each colour runs from its height to the foot, so that no paper shows between two."""
    return [Shape(rectangle(Box(0, y, width, _HEIGHT - y)), color) for y, color in stripes.items()]


def _draw_pales(stripes: dict[float, str], width: float) -> list[Item]:
    return [
        Shape(rectangle(Box(share * width, 0, (1 - share) * width, _HEIGHT)), color)
        for share, color in stripes.items()
    ]


def _draw_turkey(width: float) -> list[Item]:
    x = min(50, width / 2 - 7)  # the crescent's centre, moved in on a square
    return [
        *_draw_bands({0: _TURKISH_RED}, width),
        Shape(circle(x, 50, 25), WHITE),
        Shape(circle(x + 6.25, 50, 20), _TURKISH_RED),
        place_items([Shape(star(0, 0, 12.5), WHITE)], x + 32.1, 50, turn=-90),
    ]


def _draw_europe(width: float) -> list[Item]:
    radius = 5.6 if width > _HEIGHT * 1.2 else 7  # a small disc needs bolder stars
    stars: Path = ()
    for hour in range(12):
        stars += star(*polar(width / 2, 50, _HEIGHT / 3, 30 * hour), radius)
    return [*_draw_bands({0: "#003399"}, width), Shape(stars, "#ffcc00")]


def _draw_portugal(width: float) -> list[Item]:
    scale = 1 if width > _HEIGHT * 1.2 else 1.12
    return [
        *_draw_pales({0: "#046a38", 0.4: _PORTUGUESE_RED}, width),
        place_items(
            [*_draw_armillary_sphere(), *_draw_portuguese_shield()], 0.4 * width, 50, scale=scale
        ),
    ]


def _draw_armillary_sphere() -> list[Item]:
    hoops: list[Path] = [
        (("M", (0, -23)), ("L", (0, 23))),
        *(
            (("M", (-x, y)), ("C", (-x / 2, y + sag, x / 2, y + sag, x, y)))
            for x, y, sag in ((19, -13, 3), (23, 0, 3), (19, 13, -3))
        ),
        (("M", (-21, -10)), ("C", (-14, 2, 8, 13, 21, 10))),
        (("M", (-21, -10)), ("C", (-8, -13, 14, -2, 21, 10))),
        circle(0, 0, 23.3),
    ]
    strokes = (Stroke(_SPHERE_EDGE, 3.9), Stroke(_PORTUGUESE_GOLD, 3.1))
    return [Shape(hoop, stroke=stroke) for hoop in hoops for stroke in strokes]


def _draw_portuguese_shield() -> list[Item]:
    """Five blue escutcheons on white, within a red border of seven castles."""
    battlements = [(-1.8, -2), (-0.9, -2), (-0.9, -1), (-0.45, -1), (-0.45, -2.4)]
    wall = [(-2.1, 2), (-1.5, 0), *battlements]
    castle = [Shape(polygon([*wall, *((-x, y) for x, y in reversed(wall))]), _PORTUGUESE_GOLD)]
    plates: Path = ()
    for x, y in ((0, 0), (-1, -1.2), (1, -1.2), (-1, 1.2), (1, 1.2)):
        plates += circle(x, y, 0.42)
    escutcheon = Group([Shape(_outline_shield(1.95, 2.4), "#002d72"), Shape(plates, WHITE)])
    places = [(x, y, 0) for x in (-10.1, 10.1) for y in (-12.2, -1)]
    places += [(0, -12.2, 0), (-7.2, 9.8, 45), (7.2, 9.8, -45)]
    return [
        Shape(_outline_shield(13.2, 15.6), _PORTUGUESE_RED, Stroke(WHITE, 0.9)),
        Shape(_outline_shield(7.2, 9.2), WHITE),
        *(place_items(castle, x, y, turn=turn) for x, y, turn in places),
        *(
            place_items([escutcheon], x, y)
            for x, y in ((0, -5.7), (-4.5, 0), (0, 0), (4.5, 0), (0, 5.7))
        ),
    ]


def _outline_shield(half_width: float, half_height: float) -> Path:
    foot = arc(0, half_height - half_width, half_width, 0, 180)
    return (*foot, ("L", (-half_width, -half_height)), ("L", (half_width, -half_height)), CLOSE)


_FLAGS: dict[str, Callable[[float], list[Item]]] = {
    "flag-pt": _draw_portugal,
    "flag-lv": partial(_draw_bands, {0: _CARMINE, 40: WHITE, 60: _CARMINE}),
    "flag-lt": partial(_draw_bands, {0: "#fdb913", 100 / 3: "#006a44", 200 / 3: "#c1272d"}),
    "flag-ro": partial(_draw_pales, {0: "#002b7f", 1 / 3: "#fcd116", 2 / 3: "#ce1126"}),
    "flag-tr": _draw_turkey,
    "flag-eu": _draw_europe,
}
