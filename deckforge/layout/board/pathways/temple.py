"""The pathways game's board, from the ground up."""

from deckforge.games.pathways.board import TRIPLE
from deckforge.layout.board.art import BoardArt
from deckforge.layout.board.ornament import chevron, frame, laurel, mirrored, sunburst
from deckforge.layout.board.pathways.key import die_faces, rule_plaques
from deckforge.layout.board.pathways.levels import column_levels
from deckforge.layout.board.pathways.plan import BEAM, COLUMN, MIDDLE
from deckforge.layout.board.pathways.roof import roof
from deckforge.layout.board.plan import Plan
from deckforge.layout.drawing import Box, Item, Shape, Stroke, Symbol, placed
from deckforge.layout.shapes import circle, polar, polyline, rectangle

_SHAFT = COLUMN / 2 + 1.2  # from a column's axis to its edge
_BASE = 9


def pathways_items(art: BoardArt, plan: Plan) -> list[Item]:
    sky = Box(0, 0, *plan.size).inset(5.5)
    feet = [plan.boxes[track[0]] for track in plan.board.tracks]
    floor = feet[0].bottom + _BASE
    column = Symbol(_column(art, floor - BEAM.bottom))
    return [
        *sunburst(art, plan.boxes[TRIPLE].centre, plan.size.height, rectangle(sky, 6)),
        Shape(
            rectangle(Box(feet[0].x, BEAM.y, feet[-1].right - feet[0].x, floor - BEAM.y)),
            art.shade(0.35),
        ),
        frame(art, plan.size),
        *_plinth(art, Box(10, floor, plan.size.width - 20, sky.bottom - 3.5 - floor)),
        *(placed([column], foot.centre[0], BEAM.bottom) for foot in feet),
        *roof(art, plan),
        *(item for track in plan.board.tracks for item in column_levels(art, plan, track)),
        *rule_plaques(art),
        *die_faces(art, BEAM.bottom + 14, floor - _BASE - 2),
    ]


def _column(art: BoardArt, height: float) -> list[Item]:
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
        *mirrored([Shape(polyline([(0, 1.5), (_SHAFT - 2.8, 1.5)]), stroke=line)], 0, 0),
        *mirrored([placed(volute, _SHAFT - 2.8, 4.7)], 0, 0),
        art.area(rectangle(base, (2.5, 2.5, 0, 0)), art.trim),
        *art.heading(
            art.words("start"), Box(-17, base.y + 0.6, 34, base.height - 1.2), 14, art.on_trim
        ),
        *(chevron(x, base.centre[1], 4, -90, art.on_trim) for x in (-22, 22)),
    ]


def _plinth(art: BoardArt, box: Box) -> list[Item]:
    step = Box(box.x + 2, box.y, box.width - 4, 2.6)
    face = Box(box.x, step.bottom, box.width, box.bottom - step.bottom)
    room = Box(MIDDLE - 122, face.y + 1.5, 244, face.height - 3)
    branch = placed([laurel(36, 14, 9.5, art.lamp)], 128, 2, turn=3)
    return [
        art.area(rectangle(step), art.cream, art.ink),
        Shape(rectangle(face, (0, 0, 3, 3)), art.shade(0.3), Stroke(art.trim, 0.6)),
        *mirrored([branch], *face.centre),
        *art.heading(art.look.setup.title, room, 56, art.on_ground),
    ]
