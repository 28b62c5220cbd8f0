"""Any game's board, drawn from the engine's grid: a tile for each space, below the title."""

from collections.abc import Iterator

from deckforge.games.board import Board, Space, SpaceKind
from deckforge.layout.board.art import WIDTH, BoardArt, Plan
from deckforge.layout.colors import BLACK
from deckforge.layout.drawing import Box, Group, Item, Shape, Size, Stroke
from deckforge.layout.emblems import draw_icon, draw_logo
from deckforge.layout.shapes import measure_angle, rectangle
from deckforge.layout.themes.theme import Sign

_MARGIN = 14
_TITLE = 44  # the height kept for it
_GAP = 3
_LARGEST_CELL = 70
_ICONS = {SpaceKind.START: "flag", SpaceKind.FINISH: "trophy"}


def plan_board(board: Board) -> Plan:
    """Square cells, as large as keeps the board no taller than it is wide."""
    room = WIDTH - 2 * _MARGIN
    cell = min(room / board.width, (room - _TITLE) / board.height, _LARGEST_CELL)
    left, top = (WIDTH - cell * board.width) / 2, _MARGIN + _TITLE
    boxes = {
        name: Box(left + s.x * cell, top + s.y * cell, s.width * cell, s.height * cell)
        for name, s in board.spaces.items()
    }
    size = Size(WIDTH, round(top + cell * board.height + _MARGIN))
    return Plan(board, size, {name: box.inset(_GAP / 2) for name, box in boxes.items()})


def draw_board(art: BoardArt, plan: Plan) -> list[Item]:
    title = Box(_MARGIN, _MARGIN, WIDTH - 2 * _MARGIN, _TITLE - 6)
    return [
        *art.theme.draw_board_ground(plan.size, title.centre),
        *art.heading(art.look.setup.title, title, 64, art.trim),
        *(
            Group(_draw_space(art, space, plan.boxes[name]), name=name)
            for name, space in plan.board.spaces.items()
        ),
        *_draw_arrows(art, plan),
    ]


def _draw_space(art: BoardArt, space: Space, box: Box) -> list[Item]:
    """A picture above a name: the category's, or else that of a start or a finish."""
    side = min(box.width, box.height)
    outline, size = rectangle(box, side / 12 * art.theme.rounding), side * 0.5
    x, y = box.centre[0], box.y + box.height * 0.36
    band = box._replace(y=box.y + box.height * 0.7, height=box.height * 0.3)
    room = band.inset(side / 30)
    if space.category is not None:
        category = art.categories[space.category]
        inside = [
            art.area(outline, category.color),
            Shape(rectangle(band), art.pale(category.color)),
        ]
        return [
            Group(inside, clip=outline),
            Shape(outline, stroke=Stroke(category.color, 0.6)),
            *art.theme.draw_badge(category, x, y, size),
            *art.name(category, Sign([], room, BLACK), 16),
        ]
    tile = Shape(outline, art.cream, Stroke(art.trim, 0.6))
    if space.kind not in _ICONS:
        return [tile, draw_logo(art.look.setup.game, *box.centre, size, art.ink, art.cream)]
    name = art.heading(art.words(space.kind), room, 20, art.ink)
    return [tile, draw_icon(_ICONS[space.kind], x, y, size * 0.85, art.ink), *name]


def _draw_arrows(art: BoardArt, plan: Plan) -> Iterator[Item]:
    """On each one-way step between two spaces that touch."""
    for name, space in plan.board.spaces.items():
        for other in space.neighbours:
            here, ahead = plan.boxes[name].inset(-_GAP), plan.boxes[other].inset(-_GAP)
            if here.meets(ahead) and name not in plan.board.spaces[other].neighbours:
                x = (max(here.x, ahead.x) + min(here.right, ahead.right)) / 2
                y = (max(here.y, ahead.y) + min(here.bottom, ahead.bottom)) / 2
                turn = measure_angle(here.centre, ahead.centre)
                yield art.theme.draw_arrow(x, y, 3.4, turn)
