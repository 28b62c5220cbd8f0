"""The ring game's board: a square of spaces, four spokes and a central wheel of categories."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise

from deckforge.games.board import Board, Space, SpaceKind
from deckforge.games.ring.rules import RING
from deckforge.layout.board.art import WIDTH, BoardArt, Plan, square
from deckforge.layout.colors import BLACK, WHITE, legible_on, mixed
from deckforge.layout.drawing import Box, Group, Item, Shape, Size, Stroke, Symbol, placed
from deckforge.layout.emblems import emblem, icon, icon_color, is_flag, logo
from deckforge.layout.lettering import Type
from deckforge.layout.shapes import (
    angle_between,
    circle,
    draw_chevron,
    mirror,
    points_along,
    polar,
    polyline,
    rectangle,
    star,
    wedge,
)
from deckforge.model.deck import Category
from deckforge.model.game import RingGame
from deckforge.typeset.fonts import Weight
from deckforge.typeset.outlines import Path

_MIDDLE = WIDTH / 2
_MARGIN = 8.5
_GAP = 2
_SPOKE_SPACE = 38
_CENTRE_SPACE = 62

# From the board's middle to a spoke space's, by how many cells it lies from the corner.
_SPOKE_REACH = {1: 152, 2: 99}

_ROAD_WIDTH = 14
_ROAD_ARROWS = (74, 125.5, 177.5)  # from the board's middle, in the gaps between the spaces

_ROUNDING = 3.5
_NAME_BAND = 12

_WHEEL_RADIUS = 65

_PANEL = Box(-76, 93.5, 152, 35)
_KEY_PITCH = 48  # from one step of the key to the next


def plan_board(board: Board) -> Plan:
    boxes = {space.id: _place_space(space, board) for space in board.spaces.values()}
    return Plan(board, Size(WIDTH, WIDTH), boxes)


def _place_space(space: Space, board: Board) -> Box:
    if space.kind is SpaceKind.CENTRE:
        return square(_MIDDLE, _MIDDLE, _CENTRE_SPACE)
    if space.kind is SpaceKind.SPOKE:
        offset = _SPOKE_REACH[min(space.x, board.width - 1 - space.x)] / math.sqrt(2)
        x, y = (math.copysign(offset, cell - board.width / 2) for cell in (space.x, space.y))
        return square(_MIDDLE + x, _MIDDLE + y, _SPOKE_SPACE)
    cell = (WIDTH - 2 * _MARGIN) / board.width
    return Box(_MARGIN + space.x * cell, _MARGIN + space.y * cell, cell, cell).inset(_GAP / 2)


def draw_board(art: BoardArt, plan: Plan) -> list[Item]:
    half = _MIDDLE - plan.boxes[RING[0]].right - 2.4
    border = rectangle(square(_MIDDLE, _MIDDLE, 2 * half), 2)
    quarters = (Symbol(_draw_title_sign(art)), Symbol(_draw_key(art))) * 2
    spoke = Symbol([*_draw_inner_rule(art, half), placed(_draw_road(art), 0, 0, turn=45)])
    return [
        art.decoration.draw_frame(plan.size),
        *art.decoration.draw_sunburst((_MIDDLE, _MIDDLE), half * 1.42, border),
        Shape(border, stroke=Stroke(art.trim, 0.8)),
        *(
            placed([spoke, quarter], _MIDDLE, _MIDDLE, turn=90 * side)
            for side, quarter in enumerate(quarters)
        ),
        *_draw_spaces(art, plan),
        *_draw_one_way_arrows(art, plan),
    ]


def _draw_inner_rule(art: BoardArt, half: float) -> list[Item]:
    y = half - 1.8
    return [Shape(polyline([(-y, y), (y, y)]), stroke=Stroke(art.trim, 0.3))]


def _draw_road(art: BoardArt) -> list[Item]:
    """It runs right from the middle, and ends beneath the corner space."""
    road = Box(60, -_ROAD_WIDTH / 2, 145, _ROAD_WIDTH)
    return [
        art.area(rectangle(road), art.trim),
        *(draw_chevron(x, 0, 6.2, 180, art.on_trim) for x in _ROAD_ARROWS),
    ]


def _draw_one_way_arrows(art: BoardArt, plan: Plan) -> Iterator[Item]:
    game = art.look.setup.game
    if isinstance(game, RingGame) and game.options.direction == "clockwise":
        for start, end in pairwise(plan.boxes[space].centre for space in (*RING, RING[0])):
            x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
            yield art.decoration.draw_arrow_stud(x, y, 3.6, angle_between(start, end))


def _draw_spaces(art: BoardArt, plan: Plan) -> Iterator[Item]:
    """Each is drawn around its own middle, and faces the nearest player."""
    faces: dict[tuple[SpaceKind, int | None], Symbol] = {}
    for space in plan.board.spaces.values():
        box, alike = plan.boxes[space.id], (space.kind, space.category)
        if alike not in faces:
            faces[alike] = Symbol(_draw_space(art, space, box.width))
        yield placed([faces[alike]], *box.centre, turn=_turn_to_edge(space, box), name=space.id)


def _turn_to_edge(space: Space, box: Box) -> float:
    """The turn that puts the space's foot toward the table's edge."""
    if space.kind is SpaceKind.CENTRE:
        return 0
    outward = angle_between((_MIDDLE, _MIDDLE), box.centre) - 90
    return 90 * round(outward / 90) if space.kind is SpaceKind.CATEGORY else outward


def _draw_space(art: BoardArt, space: Space, side: float) -> list[Item]:
    if space.category is None:
        return _draw_corner(art, side) if space.kind is SpaceKind.CORNER else _draw_centre(art)
    draw = _draw_spoke_space if space.kind is SpaceKind.SPOKE else _draw_side_space
    return draw(art, art.categories[space.category], side)


def _draw_side_space(art: BoardArt, category: Category, side: float) -> list[Item]:
    box = square(0, 0, side)
    band = Box(box.x, box.bottom - _NAME_BAND, side, _NAME_BAND)
    return [
        *_draw_picture(art, category, rectangle(box, _ROUNDING), band, -_NAME_BAND / 2, 24.5),
        *art.name(category, band.inset(1.2), 14),
    ]


def _draw_spoke_space(art: BoardArt, category: Category, side: float) -> list[Item]:
    radius = side / 2
    band = Box(-radius, 3.8, side, radius)
    return [
        art.area(circle(0, 0, radius + 1.6), art.trim),
        *_draw_picture(art, category, circle(0, 0, radius), band, -7, 17.5),
        *art.name(category, Box(-13.6, 4.2, 27.2, 9), 12),
    ]


def _draw_picture(
    art: BoardArt, category: Category, outline: Path, band: Box, y: float, diameter: float
) -> list[Item]:
    """The category's colour and icon, above a pale band for its name, as on a card."""
    color = category.color
    if art.saves_ink:
        return [art.area(outline, color), emblem(category, 0, y, diameter * 0.8)]
    size = diameter * (1 if is_flag(category.icon) else 0.58)
    inside: list[Item] = [
        Shape(rectangle(Box(band.x, band.x, band.width, band.y - band.x + 1)), color),
        *art.decoration.draw_space_rays((0, y), color),
        Shape(
            circle(0, y, diameter / 2), mixed(color, BLACK, 0.18), Stroke(icon_color(color), 0.7)
        ),
        icon(category.icon, 0, y, size, icon_color(color)),
        Shape(rectangle(band), art.pale(color)),
    ]
    return [Group(inside, clip=outline), Shape(outline, stroke=Stroke(color, 0.6))]


def _draw_corner(art: BoardArt, side: float) -> list[Item]:
    """Its caption lies across the corner, so its square is drawn as a diamond."""
    tile = Shape(rectangle(square(0, 0, side), _ROUNDING), art.cream, Stroke(art.trim, 0.6))
    return [
        placed([tile], 0, 0, turn=45),
        placed(_draw_small_wheel(art), 0, -4.6),
        *art.heading(art.words("start"), Box(-10, 12, 20, 7), 16, art.ink),
    ]


def _draw_centre(art: BoardArt) -> list[Item]:
    def named(category: Category) -> list[Item]:
        color = BLACK if art.saves_ink else legible_on(category.color)
        return [
            _draw_icon(art, category, 39.2, 11),
            *art.name(category, Box(-20, 45.8, 40, 9), 14, color),
        ]

    hub = _CENTRE_SPACE / 2
    final = art.heading(art.words("final"), Box(-14, 15, 28, 8), 18, art.on_ground)
    branch = placed([art.decoration.draw_laurel(22, 56, 6, art.lamp)], 18.8, 12.2, turn=-57)
    return [
        *art.decoration.draw_rosette(_WHEEL_RADIUS, 48),
        *_draw_wheel(art, _WHEEL_RADIUS - 6.2, named),
        art.area(circle(0, 0, hub), art.trim),
        Shape(circle(0, 0, hub - 1.8), art.shade(0.15)),
        *mirror([branch], 0, 0),
        logo(art.look.setup.game, 0, 0, 24, art.trim),
        *(placed(final, 0, 0, turn=turn) for turn in (0, 180)),
    ]


def _draw_small_wheel(art: BoardArt) -> list[Item]:
    """The sign for “any category”, 32 mm across."""
    return [
        *_draw_wheel(art, 16, lambda category: [_draw_icon(art, category, 10.6, 5.6)]),
        Shape(circle(0, 0, 5.2), art.ground, Stroke(art.ink if art.saves_ink else art.cream, 0.5)),
        art.look.lettering.label("?", 0, 0, Type(20, art.trim, Weight.BLACK, "centre")),
    ]


def _draw_wheel(
    art: BoardArt, radius: float, content: Callable[[Category], list[Item]]
) -> list[Item]:
    """Clockwise from the top. A sector's content is drawn as if it were the lowest."""
    sweep = 360 / len(art.categories)
    sector = wedge(0, 0, radius, 90 - sweep / 2, 90 + sweep / 2)
    edge = Stroke(art.ink if art.saves_ink else art.cream, 0.3 + radius / 120, rounded=True)
    return [
        placed(
            [Shape(sector, WHITE if art.saves_ink else category.color, edge), *content(category)],
            0,
            0,
            turn=180 + index * sweep,
        )
        for index, category in enumerate(art.categories)
    ]


def _draw_icon(art: BoardArt, category: Category, y: float, size: float) -> Item:
    if art.saves_ink:
        return emblem(category, 0, y, size * 1.15)
    return icon(category.icon, 0, y, size, icon_color(category.color))


def _draw_title_sign(art: BoardArt) -> list[Item]:
    """The title on a lit sign, as the nearest player sees it. The origin is the board's middle."""
    row = _PANEL.inset(2.9)
    ends = [(row.x, row.y), (row.right, row.y), (row.right, row.bottom), (row.x, row.bottom)]
    bulbs = [
        lamp for side in range(4) for lamp in points_along(ends[side - 1], ends[side], 5.1)[1:]
    ]
    face = _PANEL.inset(5.4)
    room = Box(face.x + 5, face.y + 1, face.width - 10, face.height - 1.6)
    return [
        *(
            Shape(star(13 * n, 84 + 0.6 * abs(n), 6 - 1.2 * abs(n), inner=0.45), art.lamp)
            for n in range(-2, 3)
        ),
        Shape(rectangle(_PANEL, 3.5), art.shade(0.3), Stroke(art.trim, 0.9)),
        art.decoration.draw_lamps(bulbs, 1.1, art.lamp if art.saves_ink else art.on_ground),
        art.area(rectangle(face, 1.2), art.trim),
        *art.heading(art.look.setup.title, room, 52, art.on_trim),
    ]


def _draw_key(art: BoardArt) -> list[Item]:
    """The three steps to a win, on a panel that is placed like the title's sign."""
    pictures: dict[str, list[Item]] = {
        "collect": _draw_tokens(art),
        "corner": [placed(_draw_small_wheel(art), 0, 0, scale=0.56)],
        "centre": [icon("trophy", 0, 0.3, 11.5, art.trim)],
    }
    panel = Box(_PANEL.x, 99, _PANEL.width, _PANEL.bottom - 99)
    fill, edge = art.shade(0.3), Stroke(art.trim, 0.6)
    items: list[Item] = [Shape(rectangle(panel, 3.5), fill, edge)]
    for index, (step, picture) in enumerate(pictures.items(), -1):
        x = index * _KEY_PITCH
        items += [
            placed([Shape(circle(0, 0, 10.4), fill, edge), *picture], x, panel.y - 1, scale=0.9),
            *art.heading(art.words(f"{step}_heading"), Box(x - 20, 108.6, 40, 6), 13, art.trim),
            *art.note(f"{step}_key", Box(x - 22, 114.6, 44, 12.4), "centre"),
        ]
    return items + [draw_chevron(x * _KEY_PITCH, 111.6, 3.6, 0, art.trim) for x in (-0.5, 0.5)]


def _draw_tokens(art: BoardArt) -> list[Item]:
    return [
        emblem(category, *polar(0, 0, 6.1, 60 * index - 90), 5.8)
        for index, category in enumerate(art.categories)
    ]
