"""The ring game's board: a square of spaces, four spokes and a central wheel of categories."""

import math
from collections.abc import Iterator
from itertools import pairwise

from deckforge.games.board import Board, Space, SpaceKind
from deckforge.games.ring.rules import RING
from deckforge.layout.board.art import WIDTH, BoardArt, Plan, square
from deckforge.layout.colors import choose_legible_color
from deckforge.layout.drawing import Box, Item, Shape, Size, Stroke, Symbol, place_items
from deckforge.layout.emblems import (
    draw_cover,
    draw_icon,
    draw_logo_picture,
)
from deckforge.layout.lettering import Type
from deckforge.layout.shapes import (
    circle,
    draw_chevron,
    measure_angle,
    polar,
    rectangle,
    wedge,
)
from deckforge.model.game import RingGame

_MIDDLE = WIDTH / 2
_MARGIN = 8.5
_GAP = 2
_SPOKE_SPACE = 38
_CENTRE_SPACE = 62

# From the board's middle to a spoke space's, by how many cells it lies from the corner.
_SPOKE_REACH = {1: 152, 2: 99}

_ROAD = Box(60, -7, 145, 14)  # it runs right from the middle, and ends beneath a corner space
_ROAD_ARROWS = (74, 125.5, 177.5)  # from the board's middle, in the gaps between the spaces

_WHEEL_RADIUS = 65

_PANEL = Box(-76, 93.5, 152, 35)
_CREST = Box(-30, 73.5, 60, 17)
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
    inside = square(_MIDDLE, _MIDDLE, 2 * (_MIDDLE - plan.boxes[RING[0]].right - 2.4))
    quarters = (Symbol(_draw_title_sign(art)), Symbol(_draw_key(art))) * 2
    spoke = Symbol([place_items(art.theme.draw_road(_ROAD, _ROAD_ARROWS), 0, 0, turn=45)])
    return [
        *art.theme.draw_board_ground(plan.size, inside.centre, inside),
        *(
            place_items([spoke, quarter], _MIDDLE, _MIDDLE, turn=90 * side)
            for side, quarter in enumerate(quarters)
        ),
        *_draw_spaces(art, plan),
        *_draw_one_way_arrows(art, plan),
    ]


def _draw_one_way_arrows(art: BoardArt, plan: Plan) -> Iterator[Item]:
    game = art.look.setup.game
    if isinstance(game, RingGame) and game.options.direction == "clockwise":
        for start, end in pairwise(plan.boxes[space].centre for space in (*RING, RING[0])):
            x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
            yield art.theme.draw_arrow(x, y, 3.6, measure_angle(start, end))


def _draw_spaces(art: BoardArt, plan: Plan) -> Iterator[Item]:
    """Each is drawn around its own middle, and faces the nearest player."""
    faces: dict[tuple[SpaceKind, int | None], Symbol] = {}
    for space in plan.board.spaces.values():
        box, alike = plan.boxes[space.id], (space.kind, space.category)
        if alike not in faces:
            faces[alike] = Symbol(_draw_space(art, space, box.width))
        yield place_items(
            [faces[alike]], *box.centre, turn=_turn_to_edge(space, box), name=space.id
        )


def _turn_to_edge(space: Space, box: Box) -> float:
    """The turn that puts the space's foot toward the table's edge."""
    if space.kind is SpaceKind.CENTRE:
        return 0
    outward = measure_angle((_MIDDLE, _MIDDLE), box.centre) - 90
    return 90 * round(outward / 90) if space.kind is SpaceKind.CATEGORY else outward


def _draw_space(art: BoardArt, space: Space, side: float) -> list[Item]:
    if space.category is None:
        return _draw_corner(art, side) if space.kind is SpaceKind.CORNER else _draw_centre(art)
    category = art.categories[space.category]
    if space.kind is SpaceKind.SPOKE:
        return art.name(category, art.theme.draw_round_space(category, side / 2), 12)
    return art.name(category, art.theme.draw_square_space(category, square(0, 0, side)), 14)


def _draw_corner(art: BoardArt, side: float) -> list[Item]:
    """Its caption lies across the corner, so its square is drawn as a diamond."""
    return [
        place_items([art.theme.draw_plain_space(square(0, 0, side))], 0, 0, turn=45),
        place_items(_draw_small_wheel(art), 0, -4.6),
        *art.heading(art.words("start"), Box(-8.8, 11.7, 17.6, 7), 16, art.ink),
    ]


def _draw_centre(art: BoardArt) -> list[Item]:
    """The categories around a hub with the logo, or else the cover."""
    theme, game, radius = art.theme, art.look.setup.game, _WHEEL_RADIUS - 6.2
    edge = theme.draw_goal_edge(_WHEEL_RADIUS)
    if game.cover:
        cover = draw_cover(game.cover, square(0, 0, 2 * radius), circle(0, 0, radius))
        tag = Box(-19, radius - 17, 38, 11)
        plate = theme.draw_panel(rectangle(tag, min(5.5, 2.5 * theme.rounding)))
        final = [plate, *art.heading(art.words("final"), tag.inset(1.4), 18, theme.on_panel)]
        return [*edge, cover, *(place_items(final, 0, 0, turn=turn) for turn in (0, 180))]
    sweep = 360 / len(art.categories)
    sectors = [art.name(c, theme.draw_sector(c, radius, sweep), 14) for c in art.categories]
    hub, fill = theme.draw_hub(_CENTRE_SPACE / 2, has_picture=bool(game.logo_picture))
    final = art.heading(
        art.words("final"), Box(-14, 15, 28, 8), 18, choose_legible_color(fill, art.ink)
    )
    mark = art.logo(0, 0, 23, fill)
    if game.logo_picture and art.look.has_wide_logo:
        mark = draw_logo_picture(game.logo_picture, Box(-25, -11, 50, 22), fill)
    finals = [place_items(final, 0, 0, turn=turn) for turn in (0, 180)]
    return [*edge, *_arrange_wheel(sectors), *hub, mark, *finals]


def _draw_small_wheel(art: BoardArt) -> list[Item]:
    """The sign for “any category”, 32 mm across."""
    half = 180 / len(art.categories)
    edge = Stroke(art.ink if art.saves_ink else art.cream, 0.43, rounded=True)
    sectors = [
        [
            Shape(wedge(0, 0, 16, 90 - half, 90 + half), art.surface(category.color), edge),
            art.theme.draw_icon(category, 0, 10.6, 5.4),
        ]
        for category in art.categories
    ]
    return [
        *_arrange_wheel(sectors),
        Shape(circle(0, 0, 5.2), art.ground, edge),
        art.look.lettering.label("?", 0, 0, Type(20, art.trim, art.theme.number_weight, "centre")),
    ]


def _arrange_wheel(sectors: list[list[Item]]) -> list[Item]:
    """Clockwise from the top. Each is drawn as if it were the lowest."""
    sweep = 360 / len(sectors)
    return [place_items(sector, 0, 0, turn=180 + n * sweep) for n, sector in enumerate(sectors)]


def _draw_title_sign(art: BoardArt) -> list[Item]:
    """As the nearest player sees it. The origin is the board's middle."""
    game, sign = art.look.setup.game, art.theme.draw_title_sign(_PANEL)
    crest = art.theme.draw_crest(_CREST)
    if game.cover and game.logo_picture:  # the cover has the logo's place in the centre
        crest = [draw_logo_picture(game.logo_picture, _CREST, art.theme.field_color)]
    return [*crest, *sign.items, *art.heading(art.look.setup.title, sign.room, 52, sign.color)]


def _draw_key(art: BoardArt) -> list[Item]:
    """The three steps to a win, on a panel that is placed like the title's sign."""
    theme, color = art.theme, art.theme.on_panel
    pictures: dict[str, list[Item]] = {
        "collect": [
            theme.draw_emblem(category, *polar(0, 0, 6.3, 60 * index - 90), 5.3)
            for index, category in enumerate(art.categories)
        ],
        "corner": [place_items(_draw_small_wheel(art), 0, 0, scale=0.56)],
        "centre": [draw_icon("trophy", 0, 0.3, 11.5, color)],
    }
    panel = Box(_PANEL.x, 99, _PANEL.width, _PANEL.bottom - 99)
    items = [theme.draw_panel(rectangle(panel, 3.5 * theme.rounding))]
    is_turned = art.look.typesetter.reads_right_to_left(art.words("collect_key"))
    for index, (step, picture) in enumerate(pictures.items(), -1):
        x = (-index if is_turned else index) * _KEY_PITCH
        items += [
            place_items(
                [theme.draw_panel(circle(0, 0, 10.4)), *picture], x, panel.y - 1, scale=0.9
            ),
            *art.heading(art.words(f"{step}_heading"), Box(x - 20, 108.4, 40, 6.4), 13, color),
            *art.note(f"{step}_key", Box(x - 22, 114.6, 44, 12.4), "centre"),
        ]
    heading = 180 if is_turned else 0
    return items + [draw_chevron(x * _KEY_PITCH, 111.6, 3.6, heading, color) for x in (-0.5, 0.5)]
