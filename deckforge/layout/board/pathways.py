"""The pathways game's board, drawn as a temple.

Each player climbs a column. The double question is the beam, and the triple crowns the gable.
"""

import math
from collections.abc import Iterator
from itertools import groupby, pairwise

from deckforge.games.board import Board, Space
from deckforge.games.pathways.rules import DOUBLE, TRIPLE
from deckforge.layout.board.art import WIDTH, BoardArt, Plan, square
from deckforge.layout.bounds import bounds
from deckforge.layout.colors import BLACK, WHITE, legible_on, luminance, mixed
from deckforge.layout.drawing import Box, Group, Item, Shape, Size, Stroke, Symbol, placed
from deckforge.layout.emblems import emblem, icon, icon_color, is_flag, logo
from deckforge.layout.flags import flag
from deckforge.layout.lettering import Type
from deckforge.layout.shapes import (
    angle_between,
    circle,
    draw_chevron,
    joined,
    mirror,
    points_along,
    polar,
    polygon,
    polyline,
    rectangle,
)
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

_ROUNDING = 2
_SLOT = 8.9  # its disc's radius

_EAVES = _BEAM.width / 2 + 3.5  # from the middle
_CORNICE = 3.4
_GABLE = 58
_FRET = 13  # one turn of the Greek key, which runs on a grid of four by three
_MEANDER = ((0, 3), (0, 0), (3, 0), (3, 2), (2, 2), (2, 1), (1, 1), (1, 3), (4, 3))

_PLAQUE_INSET = 10
_PLAQUE_HEIGHT = 11.4
_PLAQUE_LENGTHS = (112, 90, 68)  # they shorten as the roof comes nearer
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
    sky = Box(0, 0, *plan.size).inset(5.5)
    feet = [plan.boxes[track[0]] for track in plan.board.tracks]
    floor = feet[0].bottom + _BASE
    column = Symbol(_draw_column(art, floor - _BEAM.bottom))
    return [
        *art.decoration.draw_sunburst(
            plan.boxes[TRIPLE].centre, plan.size.height, rectangle(sky, 6)
        ),
        Shape(
            rectangle(Box(feet[0].x, _BEAM.y, feet[-1].right - feet[0].x, floor - _BEAM.y)),
            art.shade(0.35),
        ),
        art.decoration.draw_frame(plan.size),
        *_draw_plinth(art, Box(10, floor, plan.size.width - 20, sky.bottom - 3.5 - floor)),
        *(placed([column], foot.centre[0], _BEAM.bottom) for foot in feet),
        *_draw_roof(art, plan),
        *(item for track in plan.board.tracks for item in _draw_levels(art, plan, track)),
        *_draw_rule_plaques(art),
        *_draw_die_key(art, _BEAM.bottom + 14, floor - _BASE - 2),
    ]


def _draw_column(art: BoardArt, height: float) -> list[Item]:
    """An Ionic one, hanging from the origin."""
    base = Box(-_SHAFT - 1, height - _BASE + 1.2, 2 * _SHAFT + 2, _BASE - 1.2)
    scroll = polyline(polar(0, 0, 3.3 * (1 - step / 66), 15 * step - 90) for step in range(60))
    line = Stroke(art.on_trim, 0.5, rounded=True)
    volute = [art.area(circle(0, 0, 4.6), art.trim), Shape(scroll, stroke=line)]
    flutes = [
        Shape(polyline([(x, 5.6), (x, 8)]), stroke=Stroke(art.lamp, 1.3, rounded=True))
        for x in range(-21, 22, 3)
    ]
    return [
        art.area(rectangle(Box(-_SHAFT, 0, 2 * _SHAFT, base.y + 1)), art.cream, art.ink),
        *flutes,
        art.area(rectangle(Box(2.6 - _SHAFT, 0, 2 * _SHAFT - 5.2, 3.8)), art.trim),
        *mirror([Shape(polyline([(0, 1.5), (_SHAFT - 2.8, 1.5)]), stroke=line)], 0, 0),
        *mirror([placed(volute, _SHAFT - 2.8, 4.7)], 0, 0),
        art.area(rectangle(base, (2.5, 2.5, 0, 0)), art.trim),
        *art.heading(
            art.words("start"), Box(-17, base.y + 0.6, 34, base.height - 1.2), 14, art.on_trim
        ),
        *(draw_chevron(x, base.centre[1], 4, -90, art.on_trim) for x in (-22, 22)),
    ]


def _draw_plinth(art: BoardArt, box: Box) -> list[Item]:
    step = Box(box.x + 2, box.y, box.width - 4, 2.6)
    face = Box(box.x, step.bottom, box.width, box.bottom - step.bottom)
    room = Box(_MIDDLE - 122, face.y + 1.5, 244, face.height - 3)
    branch = placed([art.decoration.draw_laurel(36, 14, 9.5, art.lamp)], 128, 2, turn=3)
    return [
        art.area(rectangle(step), art.cream, art.ink),
        Shape(rectangle(face, (0, 0, 3, 3)), art.shade(0.3), Stroke(art.trim, 0.6)),
        *mirror([branch], *face.centre),
        *art.heading(art.look.setup.title, room, 56, art.on_ground),
    ]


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
    yield art.area(rectangle(panel, _ROUNDING), art.pale(color, 0.3), color)
    yield Group(_draw_flag_space(art, category, foot), name=first.id)
    road = polyline(plan.boxes[slot.id].centre for slot in slots)
    yield Shape(road, stroke=Stroke(color, 0.9 if art.saves_ink else 3))
    for slot in slots:
        face = _draw_numbered_slot(art, color, slot.number) if slot.number else _draw_logo_slot(art)
        yield placed(face, *plan.boxes[slot.id].centre, name=slot.id)


def _draw_numbered_slot(art: BoardArt, color: str, number: int) -> list[Item]:
    kind = Type(28, mixed(color, BLACK, 0.15 + 0.65 * luminance(color)), Weight.BLACK, "centre")
    return [
        Shape(circle(0, 0, _SLOT), WHITE, Stroke(color, 0.9)),
        art.look.lettering.label(str(number), 0, 0, kind),
    ]


def _draw_logo_slot(art: BoardArt) -> list[Item]:
    game = art.look.setup.game
    items = [
        Shape(circle(0, 0, _SLOT), art.ground, Stroke(art.trim, 0.9)),
        logo(game, 0, 0, 10, art.trim),
    ]
    if _asks_sixth(art):
        items.append(emblem(art.categories[COUNTRIES], 6, 6.6, 7.4))
    return items


def _asks_sixth(art: BoardArt) -> bool:
    game = art.look.setup.game
    wanted = isinstance(game, PathwaysGame) and game.options.logo_asks == "sixth"
    return wanted and len(art.categories) > COUNTRIES


def _draw_flag_space(art: BoardArt, category: Category, box: Box) -> list[Item]:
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


def _draw_arrow(art: BoardArt, here: Box, ahead: Box) -> Item:
    """Between the two spaces."""
    if here.y == ahead.y:
        x = (here.centre[0] + ahead.centre[0]) / 2
        return art.decoration.draw_arrow_stud(
            x, here.centre[1], 2.1, angle_between(here.centre, ahead.centre)
        )
    narrower = min(here, ahead, key=lambda box: box.width)
    return art.decoration.draw_arrow_stud(narrower.centre[0], here.y - 0.3, 2.1, -90)


def _draw_roof(art: BoardArt, plan: Plan) -> list[Item]:
    triple = plan.boxes[TRIPLE]
    return [
        placed(_draw_gable(art), _MIDDLE, _BEAM.y - _CORNICE),
        placed(_draw_double(art), *_BEAM.centre, name=DOUBLE),
        placed(_draw_triple(art, triple.width / 2), *triple.centre, name=TRIPLE),
        art.decoration.draw_arrow_stud(_MIDDLE, _BEAM.y - 1.2, 3.2, -90),
    ]


def _draw_gable(art: BoardArt) -> list[Item]:
    """It stands on the origin."""

    def triangle(drop: float) -> list[tuple[float, float]]:
        half = _EAVES * (1 - drop / _GABLE)
        return [(-half, 0), (0, drop - _GABLE), (half, 0)]

    _, peak, eaves = triangle(5.7)
    half: list[Item] = [
        art.decoration.draw_lamps(
            points_along(peak, eaves, 5.4)[:-1], 1, art.lamp if art.saves_ink else art.ink
        ),
        placed([art.decoration.draw_laurel(50, 6, 11.5, art.lamp)], 36, -23, turn=13),
    ]
    return [
        art.area(polygon(triangle(0)), art.trim),
        art.area(polygon(triangle(3)), art.cream, art.ink),
        Shape(polygon(triangle(8.4)), art.shade(0.3), Stroke(art.trim, 0.6)),
        *mirror(half, 0, 0),
        *art.note("triple_key", Box(-112, -9.4, 80, 7.6), "right"),
        *art.note("streak_logo_key", Box(32, -9.4, 80, 7.6), "left"),
        art.area(rectangle(Box(-_EAVES, -0.4, 2 * _EAVES, _CORNICE + 0.4), 0.8), art.trim),
    ]


def _draw_double(art: BoardArt) -> list[Item]:
    beam = Box(-_BEAM.width / 2, -_BEAM.height / 2, _BEAM.width, _BEAM.height)
    fret = polyline((79 + _FRET * (n + x / 4), y * 3.3 - 5) for n in range(7) for x, y in _MEANDER)
    rules = joined(polyline([(78.4, y), (170, y)]) for y in (-7.6, 7.6))
    ornament: list[Item] = [
        Shape(fret, stroke=Stroke(art.lamp, 1.2)),
        Shape(rules, stroke=Stroke(art.ink, 0.5)),
    ]
    hint = Type(11, BLACK, Weight.MEDIUM, "centre")
    return [
        art.area(rectangle(beam), art.cream, art.ink),
        *mirror(ornament, 0, 0),
        *(_draw_tick(art, x, 0, 7.4) for x in (-64, 64)),
        *art.heading(art.words("double"), Box(-52, -8.6, 104, 12), 28, art.ink),
        *art.caption(art.words("double_key"), Box(-52, 3.2, 104, 6.6), hint),
    ]


def _draw_triple(art: BoardArt, radius: float) -> list[Item]:
    return [
        *art.decoration.draw_rosette(radius, 32),
        art.area(circle(0, 0, radius - 6.2), art.trim),
        logo(art.look.setup.game, 0, -13.2, 12, art.on_trim),
        *art.heading(art.words("triple"), Box(-19, -6.2, 38, 15), 17.5, art.on_trim),
        *(_draw_tick(art, x, 13.4, 3.6) for x in (-8.2, 0, 8.2)),
    ]


def _draw_tick(art: BoardArt, x: float, y: float, radius: float) -> Item:
    """One for each right answer that the space needs."""
    disc = Shape(circle(x, y, radius), art.ground, Stroke(art.trim, radius / 9))
    return Group([disc, icon("check", x, y, radius * 1.1, art.on_ground)])


def _draw_rule_plaques(art: BoardArt) -> list[Item]:
    """How a roll moves the pawn, on the left, and what each space asks, on the right."""

    def die(face: Item) -> list[Item]:
        return [Shape(rectangle(square(0, 0, 16), 3), WHITE, Stroke(art.ink, 0.6)), face]

    def steps(count: int) -> Item:
        return art.look.lettering.label(
            f"+{count}", 0, 0, Type(28, art.ink, Weight.BLACK, "centre")
        )

    rolls = {
        "roll_own": die(steps(2)),
        "roll_other": die(steps(1)),
        "roll_logo": die(logo(art.look.setup.game, 0, 0, 10.5, art.ink)),
    }
    spaces = {
        "slot_key": _draw_numbered_slot(art, art.lamp, 1),
        "sixth_key" if _asks_sixth(art) else "logo_key": _draw_logo_slot(art),
        "flag_key": [art.area(circle(0, 0, 9.2), art.trim), icon("flag", 0, 0, 9.5, art.on_trim)],
    }
    items: list[Item] = []
    for on_left, entries in ((True, rolls), (False, spaces)):
        for row, (key, picture) in enumerate(entries.items()):
            x = _PLAQUE_INSET if on_left else WIDTH - _PLAQUE_INSET - _PLAQUE_LENGTHS[row]
            box = Box(
                x,
                _PLAQUE_INSET + row * (_PLAQUE_HEIGHT + 1.6),
                _PLAQUE_LENGTHS[row],
                _PLAQUE_HEIGHT,
            )
            items += _draw_plaque(art, box, key, picture, on_left)
    return items


def _draw_plaque(
    art: BoardArt, box: Box, key: str, picture: list[Item], on_left: bool
) -> list[Item]:
    room = Box(box.x + (13 if on_left else 3), box.y + 1, box.width - 16, box.height - 2)
    x = box.x + 6.4 if on_left else box.right - 6.4
    return [
        Shape(rectangle(box, 2.5), art.shade(0.3), Stroke(art.trim, 0.35)),
        placed(picture, x, box.centre[1], scale=0.5),
        *art.note(key, room, "left" if on_left else "right"),
    ]


def _draw_die_key(art: BoardArt, top: float, bottom: float) -> list[Item]:
    """Each category with its code on the die, turned to the players at the board's sides."""
    shown = art.categories[: COUNTRIES + _asks_sixth(art)]
    pitch = (bottom - top) / len(shown)
    kind = Type(10, legible_on(art.ground), Weight.MEDIUM)
    row: list[Item] = []
    for index, category in enumerate(shown):
        text = f"{category.code} · {category.name}" if is_flag(category.icon) else category.name
        words = art.caption(text, Box(4.8, -3.6, pitch - 12, 7.2), kind, category.code)
        entry = [emblem(category, 0, 0, 6.4), *words]
        row.append(
            placed(entry, (index + 0.5 - len(shown) / 2) * pitch - bounds(entry).centre[0], 0)
        )
    y = (top + bottom) / 2
    return [
        placed(row, _DIE_KEY_INSET, y, turn=90),
        placed(row, WIDTH - _DIE_KEY_INSET, y, turn=-90),
    ]
