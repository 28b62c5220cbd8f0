"""The pathways game's board, laid out as a building.

Each player climbs a column. The double question is the beam, and the triple crowns the roof.
"""

import math
from collections.abc import Iterator
from itertools import groupby, pairwise

from deckforge.games.board import Board, Space
from deckforge.games.pathways.rules import DOUBLE, TRIPLE
from deckforge.layout.board.art import WIDTH, BoardArt, Plan, square
from deckforge.layout.bounds import measure_bounds
from deckforge.layout.colors import (
    BLACK,
    WHITE,
    choose_legible_color,
    choose_text_color,
    measure_luminance,
    mix,
)
from deckforge.layout.drawing import Box, Group, Item, Shape, Size, Stroke, Symbol, place_items
from deckforge.layout.emblems import (
    draw_cover,
    draw_icon,
    draw_large_flag,
    draw_logo,
    draw_logo_picture,
    is_flag,
)
from deckforge.layout.lettering import Type
from deckforge.layout.shapes import (
    circle,
    draw_chevron,
    measure_angle,
    mirror,
    polyline,
    rectangle,
)
from deckforge.layout.themes.theme import Sign
from deckforge.model.deck import Category
from deckforge.model.game import COUNTRIES, PathwaysGame
from deckforge.typeset.fonts import Weight

_MIDDLE = WIDTH / 2
_BEAM = Box(13, 77, WIDTH - 26, 23)  # the double, which every column carries
_CAPITAL = 10
_COLUMN = 63

_TRIPLE = square(_MIDDLE, 43.5, 58)
_COLUMN_GAP = 7.8
_LEVEL_GAP = 1.4
_FLAG_ROW = 21
_SLOT_ROW = 22.6
_SLOTS_IN_A_ROW = 3  # more would be too narrow for a pawn, so the board grows instead
_PLINTH = 46.4

_SHAFT = _COLUMN / 2 + 1.2  # from a column's axis to its edge
_BASE = 9

_SLOT = 8.9  # its disc's radius

_SKY = Box(10, 10, WIDTH - 20, _BEAM.y - 13)
_GAP = _SKY.inset_sides(116)  # between the plaques
_BY_A_GABLE: tuple[float, ...] = (
    112,
    90,
    68,
)  # the plaques' lengths: they shorten as the roof comes nearer
_DIE_KEY_INSET = 10.4  # from the board's edge to the line of the die's faces


def plan_board(board: Board) -> Plan:
    level = _plan_level((len(board.tracks[0]) - 2) // COUNTRIES - 1)
    pitch = level[0].bottom + _LEVEL_GAP
    top = _BEAM.bottom + _CAPITAL
    boxes = {DOUBLE: _BEAM, TRIPLE: _TRIPLE}
    for column, track in enumerate(board.tracks):
        left = _MIDDLE + (column - COUNTRIES // 2) * (_COLUMN + _COLUMN_GAP) - _COLUMN / 2
        for step, space in enumerate(track[:-2]):
            floor, place = divmod(step, len(level))
            x, y, width, height = level[place]
            boxes[space] = Box(left + x, top + (COUNTRIES - 1 - floor) * pitch + y, width, height)
    height = round(top + COUNTRIES * pitch - _LEVEL_GAP + _PLINTH)
    return Plan(board, Size(WIDTH, height), boxes)


def _plan_level(slots: int) -> list[Box]:
    """From its top left: the flag at its foot, then the slots, which snake upward."""
    rows = math.ceil(slots / _SLOTS_IN_A_ROW)
    boxes = [Box(0, rows * _SLOT_ROW, _COLUMN, _FLAG_ROW)]
    width = _COLUMN / math.ceil(slots / rows)
    for row in range(rows):
        count = (slots + rows - 1 - row) // rows
        pitch, y = (_COLUMN - width) / (count - 1), (rows - 1 - row) * _SLOT_ROW
        cells = [Box(cell * pitch, y, width, _SLOT_ROW) for cell in range(count)]
        boxes += reversed(cells) if row % 2 else cells
    return boxes


def draw_board(art: BoardArt, plan: Plan) -> list[Item]:
    theme, feet = art.theme, [plan.boxes[track[0]] for track in plan.board.tracks]
    floor = feet[0].bottom + _BASE
    column = Symbol(_draw_column(art, floor - _BEAM.bottom))
    plinth = _draw_plinth(art, Box(10, floor, plan.size.width - 20, plan.size.height - 9 - floor))
    return [
        *theme.draw_board_ground(plan.size, _TRIPLE.centre),
        *theme.draw_hall(Box(feet[0].x, _BEAM.y, feet[-1].right - feet[0].x, floor - _BEAM.y)),
        *plinth,
        *(place_items([column], foot.centre[0], _BEAM.bottom) for foot in feet),
        *([] if art.look.setup.game.cover else theme.draw_roof(_BEAM, _GAP)),
        place_items(_draw_double(art), *_BEAM.centre, name=DOUBLE),
        place_items(_draw_triple(art), *_TRIPLE.centre, name=TRIPLE),
        theme.draw_arrow(_MIDDLE, _BEAM.y - 1.2, 3.2, -90),
        *(item for track in plan.board.tracks for item in _draw_levels(art, plan, track)),
        *_draw_rule_plaques(art),
        *_draw_die_key(art, _BEAM.bottom + 14, floor - _BASE - 2),
    ]


def _draw_column(art: BoardArt, height: float) -> list[Item]:
    """It hangs from the origin."""
    base = Box(-_SHAFT - 1, height - _BASE + 1.2, 2 * _SHAFT + 2, _BASE - 1.2)
    items, room, color, _ = art.theme.draw_column(Box(-_SHAFT, 0, 2 * _SHAFT, base.y + 1), base)
    return [
        *items,
        *art.heading(art.words("start"), Box(-17, room.y + 0.6, 34, room.height - 1.2), 14, color),
        *(draw_chevron(x, room.centre[1], 4, -90, color) for x in (-22, 22)),
    ]


def _draw_plinth(art: BoardArt, box: Box) -> list[Item]:
    items, room, color, _ = art.theme.draw_plinth(box)
    side = Box(125, 2 - room.height / 2, 51, room.height - 4)
    beside = mirror(art.theme.draw_flourish(side), *room.centre)
    if picture := art.look.setup.game.logo_picture:
        beside = [
            place_items(
                [draw_logo_picture(picture, side._replace(x=x), art.theme.field_color)],
                *room.centre,
            )
            for x in (-side.right, side.x)
        ]
    title = art.heading(art.look.setup.title, room._replace(x=_MIDDLE - 122, width=244), 56, color)
    return [*items, *beside, *title]


def _draw_levels(art: BoardArt, plan: Plan, track: tuple[str, ...]) -> Iterator[Item]:
    climb = (plan.board.spaces[space] for space in track[:-2])
    for country, spaces in groupby(climb, lambda space: space.category or 0):
        yield from _draw_level(art, plan, art.categories[country], list(spaces))
    for here, ahead in pairwise(plan.boxes[space] for space in track[:-1]):
        yield _draw_arrow(art, here, ahead)


def _draw_level(
    art: BoardArt, plan: Plan, category: Category, spaces: list[Space]
) -> Iterator[Item]:
    first, *slots = spaces
    foot, top, color = plan.boxes[first.id], plan.boxes[slots[-1].id].y, category.color
    panel = foot._replace(y=top, height=foot.bottom - top)
    level, fill = art.theme.draw_level(category, panel, foot)
    yield from level
    yield Group(_draw_flag_space(art, category, foot, fill), name=first.id)
    road = polyline(plan.boxes[slot.id].centre for slot in slots)
    yield Shape(road, stroke=Stroke(color, 0.9 if art.saves_ink else 3))
    for slot in slots:
        face = _draw_numbered_slot(art, color, slot.number) if slot.number else _draw_logo_slot(art)
        yield place_items(face, *plan.boxes[slot.id].centre, name=slot.id)


def _draw_numbered_slot(art: BoardArt, color: str, number: int) -> list[Item]:
    ink = mix(color, BLACK, 0.15 + 0.65 * measure_luminance(color))
    kind = Type(28, ink, art.theme.number_weight, "centre")
    return [art.theme.draw_slot(color, _SLOT), art.look.lettering.label(str(number), 0, 0, kind)]


def _draw_logo_slot(art: BoardArt) -> list[Item]:
    fill = art.theme.slot_color
    items = [Shape(circle(0, 0, _SLOT), fill, Stroke(art.trim, 0.6)), art.logo(0, 0, 10, fill)]
    if _asks_sixth(art):
        items.append(art.theme.draw_emblem(art.categories[COUNTRIES], 6, 6.6, 7.4))
    return items


def _asks_sixth(art: BoardArt) -> bool:
    game = art.look.setup.game
    wanted = isinstance(game, PathwaysGame) and game.options.logo_asks == "sixth"
    return wanted and len(art.categories) > COUNTRIES


def _draw_flag_space(art: BoardArt, category: Category, box: Box, fill: str) -> list[Item]:
    y = box.centre[1]
    if is_flag(category.icon):
        picture, left = (
            draw_large_flag(category.icon, Box(box.x + 3.6, y - 7, 22, 14.4)),
            box.x + 28,
        )
    else:
        picture, left = art.theme.draw_icon(category, box.x + 10.5, y, 12), box.x + 20
    room = Box(left, box.y + 2.5, box.right - 2.5 - left, box.height - 5)
    space = Shape(rectangle(box))  # unpainted: it gives the group its extent
    return art.name(category, Sign([space, picture], room, choose_legible_color(fill)), 17)


def _draw_arrow(art: BoardArt, here: Box, ahead: Box) -> Item:
    """Between the two spaces."""
    if here.y == ahead.y:
        x = (here.centre[0] + ahead.centre[0]) / 2
        return art.theme.draw_arrow(
            x, here.centre[1], 2.1, measure_angle(here.centre, ahead.centre)
        )
    narrower = min(here, ahead, key=lambda box: box.width)
    return art.theme.draw_arrow(narrower.centre[0], here.y - 0.3, 2.1, -90)


def _draw_double(art: BoardArt) -> list[Item]:
    beam, fill = art.theme.draw_beam(_BEAM._replace(x=-_BEAM.width / 2, y=-_BEAM.height / 2))
    hint = Type(11, choose_text_color(fill), Weight.MEDIUM, "centre")
    return [
        *beam,
        *(_draw_tick(art, x, 0, 7.4) for x in (-64, 64)),
        *art.heading(
            art.words("double"), Box(-52, -9.6, 104, 12.6), 28, choose_text_color(fill, art.ink)
        ),
        *art.caption(art.words("double_key"), Box(-52, 3.8, 104, 6.6), hint),
    ]


def _draw_triple(art: BoardArt) -> list[Item]:
    """A medal, or else the cover with a plaque across its foot."""
    theme, radius = art.theme, _TRIPLE.width / 2
    if cover := art.look.setup.game.cover:
        frame = _GAP._replace(x=-_GAP.width / 2, y=_GAP.y - _TRIPLE.centre[1])
        outline = rectangle(frame, 2.5 * theme.rounding)
        tag = Box(-46, frame.bottom - 14, 92, 11)
        return [
            draw_cover(cover, frame, outline),
            Shape(outline, stroke=Stroke(art.trim, 0.8)),
            theme.draw_panel(rectangle(tag, min(5.5, 2.5 * theme.rounding))),
            *art.heading(
                art.words("triple"), tag.inset(1.4)._replace(x=-43, width=61), 17, theme.on_panel
            ),
            *(_draw_tick(art, x, tag.centre[1], 3.4) for x in (23.5, 31.3, 39.1)),
        ]
    fill = theme.goal_color
    return [
        *theme.draw_goal_edge(radius),
        art.area(circle(0, 0, radius - 6.2), fill, art.trim),
        art.logo(0, -13.2, 11, fill),
        *art.heading(art.words("triple"), Box(-19, -6.2, 38, 15), 17.5, art.mark_on(fill)),
        *(_draw_tick(art, x, 13.4, 3.6) for x in (-8.2, 0, 8.2)),
    ]


def _draw_tick(art: BoardArt, x: float, y: float, radius: float) -> Item:
    """One for each right answer that the space needs."""
    disc = Shape(circle(x, y, radius), art.ground, Stroke(art.trim, radius / 9))
    return Group([disc, draw_icon("check", x, y, radius * 1.1, art.on_ground)])


def _draw_rule_plaques(art: BoardArt) -> list[Item]:
    """How a roll moves the pawn, on the left, and what each space asks, on the right."""
    game, theme = art.look.setup.game, art.theme

    def die(face: Item) -> list[Item]:
        return [Shape(rectangle(square(0, 0, 16), 3), WHITE, Stroke(art.ink, 0.6)), face]

    def steps(count: int) -> Item:
        kind = Type(28, art.ink, theme.number_weight, "centre")
        return art.look.lettering.label(f"+{count}", 0, 0, kind, 13)

    def disc(name: str) -> list[Item]:
        return [art.area(circle(0, 0, 9.2), art.trim), draw_icon(name, 0, 0, 9.5, art.on_trim)]

    rolls = {
        "roll_own": die(steps(2)),
        "roll_other": die(steps(1)),
        "roll_logo": die(draw_logo(game, 0, 0, 10.5, art.ink, WHITE)),
    }
    spaces = {
        "slot_key": _draw_numbered_slot(art, art.lamp, 1),
        "sixth_key" if _asks_sixth(art) else "logo_key": _draw_logo_slot(art),
        "flag_key": disc("flag"),
    }
    items: list[Item] = []
    if theme.has_gable and not game.cover:
        lengths, height, pitch = _BY_A_GABLE, 11.4, 13.0
        items += art.note("triple_key", Box(_MIDDLE - 112, _BEAM.y - 12.8, 80, 7.6), "right")
        items += art.note("streak_logo_key", Box(_MIDDLE + 32, _BEAM.y - 12.8, 80, 7.6), "left")
    else:
        lengths, height, pitch = (_GAP.x - _SKY.x - 3,) * 4, 14.5, (_SKY.height + 2) / 4
        rolls["streak_logo_key"], spaces["triple_key"] = disc("check-double"), disc("trophy")
    for on_left, entries in ((True, rolls), (False, spaces)):
        for row, (key, picture) in enumerate(entries.items()):
            x = _SKY.x if on_left else _SKY.right - lengths[row]
            box = Box(x, _SKY.y + row * pitch, lengths[row], height)
            items += _draw_plaque(art, box, key, picture, on_left)
    return items


def _draw_plaque(
    art: BoardArt, box: Box, key: str, picture: list[Item], on_left: bool
) -> list[Item]:
    indent = box.height + 1.6
    room = Box(
        box.x + (indent if on_left else 3), box.y + 1, box.width - indent - 3, box.height - 2
    )
    x = box.x + indent / 2 if on_left else box.right - indent / 2
    beside_picture = on_left != art.look.typesetter.reads_right_to_left(art.words(key))
    return [
        art.theme.draw_panel(rectangle(box, 2.5 * art.theme.rounding)),
        place_items(picture, x, box.centre[1], scale=box.height / 23),
        *art.note(key, room, "left" if beside_picture else "right", max(10, 0.86 * box.height)),
    ]


def _draw_die_key(art: BoardArt, top: float, bottom: float) -> list[Item]:
    """Each category with its code on the die, turned to the players at the board's sides."""
    shown = art.categories[: COUNTRIES + _asks_sixth(art)]
    pitch = (bottom - top) / len(shown)
    kind = Type(10, art.text, Weight.MEDIUM)
    row: list[Item] = []
    for index, category in enumerate(shown):
        text = f"{category.code} · {category.name}" if is_flag(category.icon) else category.name
        words = art.caption(text, Box(4.8, -3.6, pitch - 12, 7.2), kind, category.code)
        entry = [art.theme.draw_emblem(category, 0, 0, 6.4), *words]
        row.append(
            place_items(
                entry, (index + 0.5 - len(shown) / 2) * pitch - measure_bounds(entry).centre[0], 0
            )
        )
    y = (top + bottom) / 2
    return [
        place_items(row, _DIE_KEY_INSET, y, turn=90),
        place_items(row, WIDTH - _DIE_KEY_INSET, y, turn=-90),
    ]
