"""A test sheet. Held to the light, the front's cross lands on one of the back's two scales."""

from typing import get_args

from deckforge.layout.colors import BLACK, GREY, tint
from deckforge.layout.document import Document
from deckforge.layout.drawing import Box, Drawing, Item, Shape, Size, Stroke, place_items
from deckforge.layout.imposition import Slot, draw_margin_note, locate_back
from deckforge.layout.lettering import Type
from deckforge.layout.look import Look
from deckforge.layout.shapes import polyline, rectangle
from deckforge.model.printing import LARGEST_OFFSET, PAPER_SIZES, Flip, PrintOptions
from deckforge.typeset.fonts import Weight
from deckforge.typeset.outlines import Path

_LEFT = 22
_SCALE_DISTANCE = 17  # from the centre: far enough that the two scales never cross
_STEPS = ("print", "hold", "flip", "offset", "save")


def lay_out_calibration(look: Look, options: PrintOptions) -> list[Document]:
    paper = Size(*PAPER_SIZES[options.paper])
    if options.duplex != "manual":
        pages = (_draw_front(look, paper), _draw_back(look, paper, _STEPS))
        advice = "Both sides, at actual size."
        return [Document("calibration", 2, pages.__getitem__, advice, "long")]
    # Two numbered sheets show whether the printer turns the stack's order round.
    fronts = [_add_number(_draw_front(look, paper), look, n) for n in (1, 2)]
    backs = [_add_number(_draw_back(look, paper, (*_STEPS, "order")), look, n) for n in (1, 2)]
    return [
        Document("calibration-fronts", 2, fronts.__getitem__, "One side. Print this first."),
        Document("calibration-backs", 2, backs.__getitem__, "Turn the stack and feed it again."),
    ]


def _locate_target(paper: Size) -> Slot:
    return Slot(paper.width / 2, paper.height / 2 - 72, 0)


def _draw_front(look: Look, paper: Size) -> Drawing:
    words, (x, y, _) = look.words("calibration"), _locate_target(paper)
    arms = polyline([(x - 30, y), (x + 30, y)]) + polyline([(x, y - 30), (x, y + 30)])
    heading = Type(16, look.ground, Weight.BLACK, "centre")
    # The front's words stay clear of the back's, which would show through them.
    items = [
        Shape(arms, stroke=Stroke(BLACK, 0.4)),
        look.lettering.label(words("front"), x, 18, heading),
        draw_margin_note(look, words("title"), paper),
    ]
    return Drawing(paper, items)


def _draw_back(look: Look, paper: Size, steps: tuple[str, ...]) -> Drawing:
    words, lettering = look.words("calibration"), look.lettering
    items: list[Item] = []
    for flip in get_args(Flip):
        x, y, _ = locate_back(_locate_target(paper), paper, flip)
        items.append(place_items(_draw_scales(look, flip), x, y, name=flip))
    top = paper.height / 2 - 33
    items.append(lettering.label(words("title"), _LEFT, top, Type(16, look.ground, Weight.BLACK)))
    top += 6
    for number, step in enumerate(steps, 1):
        block = lettering.paragraph(
            words(step), _LEFT + 6, top, paper.width - 2 * _LEFT - 6, Type(10)
        )
        items += [lettering.label(f"{number}", _LEFT, top + 2.1, Type(10, weight=Weight.BOLD))]
        items += block.lines
        top += block.height + 1.8
    return Drawing(paper, items)


def _draw_scales(look: Look, flip: Flip) -> list[Item]:
    words, label = look.words("calibration"), look.lettering.label
    figure, name = Type(7, align="centre"), Type(9, weight=Weight.BOLD, align="centre")
    edge = _SCALE_DISTANCE
    ticks: Path = ()
    items: list[Item] = [
        Shape(rectangle(Box(-32, -32, 64, 64), 3), stroke=Stroke(tint(GREY, 0.5))),
        label(words(flip), 37, 0, Type(22, look.ground, Weight.BLACK)),
        label("X", LARGEST_OFFSET + 5, -edge - 1, name),
        label("Y", -edge - 1, LARGEST_OFFSET + 5, name),
    ]
    for mm in range(-LARGEST_OFFSET, LARGEST_OFFSET + 1):
        end = -edge - (2 if mm % 5 else 4)
        ticks += polyline([(mm, -edge), (mm, end)]) + polyline([(-edge, -mm), (end, -mm)])
        if mm % 5 == 0:
            text = str(mm).replace("-", "−")
            items += [label(text, mm, end - 2, figure), label(text, end - 3, -mm, figure)]
    return [*items, Shape(ticks, stroke=Stroke(BLACK))]


def _add_number(page: Drawing, look: Look, number: int) -> Drawing:
    label = look.lettering.label(str(number), _LEFT, 30, Type(48, look.ground, Weight.BLACK))
    return page._replace(items=[*page.items, label])
