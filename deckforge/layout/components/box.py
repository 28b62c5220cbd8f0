"""box.pdf: tuck boxes or sleeves for the cards: their nets, and how many are needed."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Literal, NamedTuple

from deckforge.layout.box_art import (
    NOTCH_DEPTH,
    draw_back,
    draw_edge,
    draw_front,
    holds_credits,
    holds_title,
)
from deckforge.layout.document import Document, PrintJob
from deckforge.layout.drawing import Box, Drawing, Item, Size, place_items
from deckforge.layout.leaflet import Leaflet, split_rows
from deckforge.layout.lettering import Type
from deckforge.layout.nets import (
    BOTTOM,
    LEFT,
    TOP,
    Net,
    Panel,
    Worksheet,
    build_flap,
    build_glue_tab,
    build_wall,
)
from deckforge.layout.shapes import polar
from deckforge.model.errors import BadChoiceError

Build = Literal["whole", "halves", "sleeve"]

_NOTCH_RADIUS = 9  # a third of this circle is cut out for the thumb
_SEAM = 7.5  # it must fit inside the thinnest side
_TAB = 9
_TUCK = 13
_DUST_FLAP = 14


class Inside(NamedTuple):
    """The front is `width` by `height`; the cards stack up in `depth`."""

    width: float
    height: float
    depth: float


def build_blank_nets(inside: Inside, build: Build) -> list[Net]:
    """From the left: tab, back, left side, front, right side. Halves each have a tab."""
    width, height, depth = inside
    back = build_wall("back", Box(0, 0, width, height))
    left = build_wall("left", Box(width, 0, depth, height))
    front = build_wall("front", Box(width + depth, 0, width, height))
    right = build_wall("right", Box(2 * width + depth, 0, depth, height))
    if build == "sleeve":
        return [Net([_build_seam(back), back, left]), Net([_build_seam(front), front, right])]
    rear = [back, left, *_build_lid(back, depth), *_build_dust_flaps(left)]
    fore = [_cut_notch(front), right, *_build_bottom(front, depth), *_build_dust_flaps(right)]
    if build == "halves":
        return [Net([_build_seam(back), *rear]), Net([_build_seam(front), *fore])]
    return [Net([_build_seam(back), *rear, *fore])]


def _build_seam(panel: Panel) -> Panel:
    return build_glue_tab(panel.edges[LEFT], _SEAM, 3)


def _build_lid(back: Panel, depth: float) -> list[Panel]:
    """With a tongue, whose round corners slip in behind the front."""
    width, radius = back.box.width, _TUCK - 4
    y, inset = -depth - 4, radius + 0.8
    corners = [polar(inset, y, radius, angle) for angle in range(180, 271, 10)]
    corners += [polar(width - inset, y, radius, angle) for angle in range(270, 361, 10)]
    tongue = Panel("tongue", [(width, -depth), (0, -depth), *corners])
    return [build_wall("lid", Box(0, -depth, width, depth)), tongue]


def _build_bottom(front: Panel, depth: float) -> list[Panel]:
    """It is glued shut, as a tucked one would open under the cards' weight."""
    bottom = build_wall("bottom", front.box._replace(y=front.box.bottom, height=depth))
    return [bottom, build_glue_tab(bottom.edges[BOTTOM], _TAB, 3)]


def _build_dust_flaps(side: Panel) -> list[Panel]:
    length, taper = min(_DUST_FLAP, side.box.width + 2), min(3, side.box.width / 5)
    return [build_flap("flap", side.edges[end], length, taper) for end in (TOP, BOTTOM)]


def _cut_notch(front: Panel) -> Panel:
    x, y = front.box.centre[0], NOTCH_DEPTH - _NOTCH_RADIUS
    notch = [polar(x, y, _NOTCH_RADIUS, angle) for angle in range(150, 29, -6)]
    top_left, *others = front.outline
    return front._replace(outline=[top_left, *notch, *others])


CLEARANCE = 2  # in each direction: for the folds, the tabs, and cards cut by hand
_THINNEST = 8  # narrower sides cannot be folded neatly
_DEEPEST = 70  # a deeper box no longer opens well at one end
_LEAST_WORTH_A_LID = 15  # of depth: rather sleeves than a heap of thin boxes
_SLEEVE_HEIGHT = 80
_STEPS: dict[Build, tuple[str, ...]] = {
    "whole": ("score", "box_seam", "box_bottom", "box_lid"),
    "halves": ("score", "box_halves", "box_bottom", "box_lid"),
    "sleeve": ("score", "box_halves", "box_sleeve"),
}


class BoxPlan(NamedTuple):
    """All of a deck's boxes are alike. `shares` holds the numbers of each one's cards."""

    build: Build
    inside: Inside
    shares: list[list[int]]
    sheet: Worksheet

    @property
    def sheets(self) -> int:
        return len(self.shares) * (1 if self.build == "whole" else 2)


def plan_boxes(job: PrintJob) -> BoxPlan:
    """The fewest sheets win; then one piece over two, and a front the same way up as the cards."""
    face = Size(*(side + CLEARANCE for side in job.card_size))
    ways_up = (face, Size(*face[::-1]))
    builds: tuple[Build, ...] = ("whole", "halves")
    plans = [plan for build in builds for way in ways_up for plan in _list_plans(job, build, way)]
    plans = plans or list(_list_plans(job, "sleeve", Size(max(face), min(*face, _SLEEVE_HEIGHT))))
    if not plans:
        raise BadChoiceError(
            "No box for these cards fits on this paper. Choose --paper a3, or shorten the "
            "instructions in the game's [words]."
        )
    return min(plans, key=lambda plan: plan.sheets)


def _list_plans(job: PrintJob, build: Build, face: Size) -> Iterator[BoxPlan]:
    """One for each way round that the paper can take it."""
    numbers = job.card_numbers
    steps = [job.look.words("pieces")(key) for key in _STEPS[build]]
    for paper in (job.paper, Size(*job.paper[::-1])):
        sheet = Worksheet(job.look, paper, steps)
        most = _count_capacity(job, build, face, sheet)
        if most == len(numbers) or most * job.options.thickness >= _LEAST_WORTH_A_LID:
            shares = _share_evenly(numbers, -(-len(numbers) // most))
            yield BoxPlan(build, _measure_inside(job, face, max(map(len, shares))), shares, sheet)


def _count_capacity(job: PrintJob, build: Build, face: Size, sheet: Worksheet) -> int:
    def too_many(cards: int) -> bool:
        inside = _measure_inside(job, face, cards)
        return inside.depth > _DEEPEST or not all(map(sheet.holds, build_blank_nets(inside, build)))

    return bisect_left(range(1, len(job.card_numbers) + 1), True, key=too_many)


def _measure_inside(job: PrintJob, face: Size, cards: int) -> Inside:
    return Inside(*face, max(_THINNEST, cards * job.options.thickness + CLEARANCE))


def _share_evenly(numbers: list[int], boxes: int) -> list[list[int]]:
    count = len(numbers)
    return [numbers[n * count // boxes : (n + 1) * count // boxes] for n in range(boxes)]


def lay_out(job: PrintJob) -> list[Document]:
    plan, words = plan_boxes(job), job.look.words("pieces")
    boxes = len(plan.shares)
    pages = []
    for index in range(boxes):
        nets = build_box_nets(job, plan, index)
        for half, net in enumerate(nets, 1):
            heading = [_name_box(job, plan, index)]
            heading += [words("half", number=half)] * (len(nets) > 1)
            pages.append(plan.sheet.page(" · ".join(heading), [net]))
    pages += lay_out_slip(job, plan)
    one, many = ("sleeve", "sleeves") if plan.build == "sleeve" else ("box", "boxes")
    advice = (
        f"One side, on card stock. {boxes} {one if boxes == 1 else many} "
        f"for cards {job.options.thickness:g} mm thick."
    )
    return [Document("box", len(pages), pages.__getitem__, advice)]


def build_box_nets(job: PrintJob, plan: BoxPlan, index: int) -> list[Net]:
    """The painted net of one of the plan's boxes, or its two halves."""
    look, (width, height, depth) = job.look, plan.inside
    face, label = Size(width, height), _write_label(job, plan, index)
    end, side = (
        draw_edge(look, Size(width, depth), label),
        draw_edge(look, Size(height, depth), label),
    )
    art: dict[str, list[Item]] = {
        "front": draw_front(look, face, label),
        "back": draw_back(look, face),
        "left": [place_items(side, depth, 0, turn=90)],
        "right": [place_items(side, depth, 0, turn=90)],
        "lid": [place_items(end, width, depth, turn=180)],  # it hangs from the back
        "bottom": end,
    }
    ground = look.palette.ground
    return [
        Net(
            [
                p if p.glued else p._replace(color=ground, art=art.get(p.name, ()))
                for p in net.panels
            ]
        )
        for net in build_blank_nets(plan.inside, plan.build)
    ]


def _name_box(job: PrintJob, plan: BoxPlan, index: int) -> str:
    words, boxes = job.look.words("pieces"), len(plan.shares)
    return words("box") if boxes == 1 else words("box_of", number=index + 1, total=boxes)


def _write_label(job: PrintJob, plan: BoxPlan, index: int) -> str:
    words, numbers = job.look.words("pieces"), plan.shares[index]
    if len(plan.shares) > 1:
        cards = words("card_range", first=numbers[0], last=numbers[-1])
        return f"{_name_box(job, plan, index)} · {cards}"
    questions = len(set(numbers)) * len(job.deck.categories)
    return f"{words('cards', count=len(numbers))} · {words('questions', count=questions)}"


def lay_out_slip(job: PrintJob, plan: BoxPlan) -> list[Drawing]:
    """A title or credits too long for the box go on a sheet to keep inside it."""
    look, face = job.look, Size(plan.inside.width, plan.inside.height)
    if holds_title(look, face) and holds_credits(look, face):
        return []
    leaflet = Leaflet(look, job.paper, look.words("pieces")("slip"), columns=2)
    credits = look.lettering.paragraph(
        look.setup.credits or "", 0, 0, leaflet.column.width, Type(9)
    )
    return leaflet.pages([split_rows(credits)], gap=3)
