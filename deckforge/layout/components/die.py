"""die.pdf: a cube to cut out, fold and glue. Its faces show pips, or categories and the logo."""

from deckforge.games.spec import require_board_game
from deckforge.layout.colors import choose_legible_color
from deckforge.layout.document import Document, PrintJob
from deckforge.layout.drawing import Box, Item, Shape
from deckforge.layout.emblems import draw_large_flag, draw_logo, is_flag
from deckforge.layout.lettering import Type, fit_caption
from deckforge.layout.look import Look
from deckforge.layout.nets import (
    BOTTOM,
    LEFT,
    RIGHT,
    TOP,
    Net,
    Panel,
    Worksheet,
    build_glue_tab,
    build_wall,
    draw_cuboid,
)
from deckforge.layout.shapes import circle
from deckforge.model.deck import Category
from deckforge.typeset.fonts import Weight

_TAB = 7
# Each face's column, row and tabs. The first is opposite the last, and so on inward.
# The last has no tabs: it closes the cube like a lid, on three tabs that are already in place.
_CROSS = (
    (1, 1, ()),
    (1, 0, (TOP,)),
    (0, 1, (TOP, BOTTOM, LEFT)),
    (2, 1, (TOP, BOTTOM, RIGHT)),
    (1, 2, ()),
    (1, 3, ()),
)

EDGE = 28
_SQUARE = Box(0, 0, EDGE, EDGE)
_LABEL = Box(2, 19, 24, 7.4)
_PIP_RADIUS, _PIP_PITCH = 2.7, 7.2
# Each pip here has a twin across the centre. An odd number has one more in the middle.
_PIP_PAIRS = ((1, -1), (1, 1), (1, 0))


def lay_out(job: PrintJob) -> list[Document]:
    words = job.look.words("pieces")
    sheet = Worksheet(job.look, job.paper, [words(key) for key in ("score", "die_glue", "die_lid")])
    page = sheet.page(words("die"), [build_die_net(job.look)], draw_finished_die(job.look))
    return [Document("die", 1, lambda _: page, "One side, on card stock. Cut, fold and glue.")]


def draw_finished_die(look: Look) -> list[Item]:
    front, top, _, side, *_ = build_die_faces(look)
    return draw_cuboid(front, side, top)


def build_die_net(look: Look) -> Net:
    """The faces in a cross, with a tab on each of the cube's seven open edges."""
    panels = []
    for face, (column, row, tabs) in zip(build_die_faces(look), _CROSS, strict=True):
        square = build_wall(face.name, Box(column * EDGE, row * EDGE, EDGE, EDGE))
        panels.append(face._replace(outline=square.outline))
        panels += [build_glue_tab(square.edges[side], _TAB, _TAB + 0.5) for side in tabs]
    return Net(panels)


def build_die_faces(look: Look) -> list[Panel]:
    """Squares of EDGE at the origin, named by their pips, or by the categories' ids and `logo`."""
    die = require_board_game(look.setup).die
    if not die.shows_categories:
        return [_build_pip_face(look, value) for value in die.faces]
    palette = look.palette
    art = [
        *look.theme.draw_pattern(_SQUARE, _SQUARE.centre, palette.ground),
        *_draw_logo(look, 21),
    ]
    shown = [look.setup.categories[index] for index in die.faces[:-1]]
    return [
        *(_build_category_face(look, each, shown) for each in shown),
        _build_face("logo", palette.ground, art),
    ]


def _build_face(name: str, color: str, art: list[Item]) -> Panel:
    return build_wall(name, _SQUARE)._replace(color=color, art=art)


def _draw_logo(look: Look, size: float) -> list[Item]:
    """As the board shows it on a slot: the icon stands in for a wide picture."""
    if look.has_wide_logo:
        return look.theme.draw_medal(*_SQUARE.centre, size)
    return look.theme.draw_logo(_SQUARE.inset((EDGE - size) / 2))


def _build_pip_face(look: Look, value: int) -> Panel:
    palette, (x, y) = look.palette, _SQUARE.centre
    if value == 1:
        mark = draw_logo(look.setup.game, x, y, 5.6, palette.ground, palette.title)
        return _build_face("1", palette.ground, [Shape(circle(x, y, 5.2), palette.title), mark])
    places = [(way * dx, way * dy) for dx, dy in _PIP_PAIRS[: value // 2] for way in (1, -1)]
    pips: list[Item] = [
        look.theme.draw_pip(x + dx * _PIP_PITCH, y + dy * _PIP_PITCH, _PIP_RADIUS)
        for dx, dy in places + [(0, 0)] * (value % 2)
    ]
    return _build_face(str(value), palette.ground, pips)


def _build_category_face(look: Look, category: Category, shown: list[Category]) -> Panel:
    palette = look.palette
    color, centre = palette.surface(category.color), (EDGE / 2, 10.8)
    kind = Type(17, choose_legible_color(color, look.dark), Weight.BLACK, "centre")
    # Countries are known by their letters. Other categories are named, if all their names fit.
    by_name = all(
        not is_flag(each.icon)
        and look.lettering.width(each.name, kind._replace(size=9)) < _LABEL.width
        for each in shown
    )
    text = category.name if by_name else category.code or category.name
    # Spaced, or the black letters of LV would touch.
    kind = kind._replace(size=11) if by_name else kind._replace(tracking=0.06)
    letters = fit_caption(look.lettering, text, _LABEL, kind)
    art = [
        *look.theme.draw_pattern(_SQUARE, centre, color),
        *_draw_sign(look, category, *centre),
        *letters,
    ]
    return _build_face(category.id, color, art)


def _draw_sign(look: Look, category: Category, x: float, y: float) -> list[Item]:
    if not is_flag(category.icon):
        return look.theme.draw_badge(category, x, y, 16)
    return [draw_large_flag(category.icon, Box(x - 9.75, y - 6.5, 19.5, 13))]
