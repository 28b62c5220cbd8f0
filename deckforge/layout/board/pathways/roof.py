"""The two shared spaces: the double is the temple's beam, and the triple crowns its gable."""

from deckforge.games.pathways.board import DOUBLE, TRIPLE
from deckforge.layout.board.art import BoardArt
from deckforge.layout.board.ornament import (
    along,
    arrow_stud,
    lamps,
    laurel,
    mirrored,
    rosette,
)
from deckforge.layout.board.pathways.plan import BEAM, MIDDLE
from deckforge.layout.board.plan import Plan
from deckforge.layout.colors import BLACK
from deckforge.layout.drawing import Box, Group, Item, Shape, Stroke, placed
from deckforge.layout.emblems import icon, logo
from deckforge.layout.lettering import Type
from deckforge.layout.shapes import circle, joined, polygon, polyline, rectangle
from deckforge.typeset.fonts import Weight

_EAVES = BEAM.width / 2 + 3.5  # from the middle
_CORNICE = 3.4
_GABLE = 58
_FRET = 13  # one turn of the Greek key, which runs on a grid of four by three
_MEANDER = ((0, 3), (0, 0), (3, 0), (3, 2), (2, 2), (2, 1), (1, 1), (1, 3), (4, 3))


def roof(art: BoardArt, plan: Plan) -> list[Item]:
    triple = plan.boxes[TRIPLE]
    return [
        placed(_gable(art), MIDDLE, BEAM.y - _CORNICE),
        placed(_double(art), *BEAM.centre, name=DOUBLE),
        placed(_triple(art, triple.width / 2), *triple.centre, name=TRIPLE),
        arrow_stud(art, MIDDLE, BEAM.y - 1.2, 3.2, -90),
    ]


def _gable(art: BoardArt) -> list[Item]:
    """It stands on the origin."""

    def triangle(drop: float) -> list[tuple[float, float]]:
        half = _EAVES * (1 - drop / _GABLE)
        return [(-half, 0), (0, drop - _GABLE), (half, 0)]

    _, peak, eaves = triangle(5.7)
    half: list[Item] = [
        lamps(along(peak, eaves, 5.4)[:-1], 1, art.lamp if art.saves_ink else art.ink),
        placed([laurel(50, 6, 11.5, art.lamp)], 36, -23, turn=13),
    ]
    return [
        art.area(polygon(triangle(0)), art.trim),
        art.area(polygon(triangle(3)), art.cream, art.ink),
        Shape(polygon(triangle(8.4)), art.shade(0.3), Stroke(art.trim, 0.6)),
        *mirrored(half, 0, 0),
        *art.note("triple_key", Box(-112, -9.4, 80, 7.6), "right"),
        *art.note("streak_logo_key", Box(32, -9.4, 80, 7.6), "left"),
        art.area(rectangle(Box(-_EAVES, -0.4, 2 * _EAVES, _CORNICE + 0.4), 0.8), art.trim),
    ]


def _double(art: BoardArt) -> list[Item]:
    beam = Box(-BEAM.width / 2, -BEAM.height / 2, BEAM.width, BEAM.height)
    fret = polyline((79 + _FRET * (n + x / 4), y * 3.3 - 5) for n in range(7) for x, y in _MEANDER)
    rules = joined(polyline([(78.4, y), (170, y)]) for y in (-7.6, 7.6))
    ornament: list[Item] = [
        Shape(fret, stroke=Stroke(art.lamp, 1.2)),
        Shape(rules, stroke=Stroke(art.ink, 0.5)),
    ]
    hint = Type(11, BLACK, Weight.MEDIUM, "centre")
    return [
        art.area(rectangle(beam), art.cream, art.ink),
        *mirrored(ornament, 0, 0),
        *(_tick(art, x, 0, 7.4) for x in (-64, 64)),
        *art.heading(art.words("double"), Box(-52, -8.6, 104, 12), 28, art.ink),
        *art.caption(art.words("double_key"), Box(-52, 3.2, 104, 6.6), hint),
    ]


def _triple(art: BoardArt, radius: float) -> list[Item]:
    return [
        *rosette(art, radius, 32),
        art.area(circle(0, 0, radius - 6.2), art.trim),
        logo(art.look.setup.game, 0, -13.2, 12, art.on_trim),
        *art.heading(art.words("triple"), Box(-19, -6.2, 38, 15), 17.5, art.on_trim),
        *(_tick(art, x, 13.4, 3.6) for x in (-8.2, 0, 8.2)),
    ]


def _tick(art: BoardArt, x: float, y: float, radius: float) -> Item:
    """One for each right answer that the space needs."""
    disc = Shape(circle(x, y, radius), art.ground, Stroke(art.trim, radius / 9))
    return Group([disc, icon("check", x, y, radius * 1.1, art.on_ground)])
