"""Chooses how many boxes a deck needs, and how they are built, for the paper at hand."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from deckforge.layout.box.net import Build, Inside, blank_nets
from deckforge.layout.document import Kit
from deckforge.layout.drawing import Size
from deckforge.layout.pieces.worksheet import Worksheet
from deckforge.model.errors import BadChoiceError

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


class Plan(NamedTuple):
    """All of a deck's boxes are alike. `shares` holds the numbers of each one's cards."""

    build: Build
    inside: Inside
    shares: list[list[int]]
    sheet: Worksheet

    @property
    def sheets(self) -> int:
        return len(self.shares) * (1 if self.build == "whole" else 2)


def plan_boxes(kit: Kit) -> Plan:
    """The fewest sheets win; then one piece over two, and a front the same way up as the cards."""
    face = Size(*(side + CLEARANCE for side in kit.card_size))
    ways_up = (face, Size(*face[::-1]))
    builds: tuple[Build, ...] = ("whole", "halves")
    plans = [plan for build in builds for way in ways_up for plan in _plans(kit, build, way)]
    plans = plans or list(_plans(kit, "sleeve", Size(max(face), min(*face, _SLEEVE_HEIGHT))))
    if not plans:
        raise BadChoiceError(
            "No box for these cards fits on this paper. Choose --paper a3, or shorten the "
            "instructions in the game's [words]."
        )
    return min(plans, key=lambda plan: plan.sheets)


def _plans(kit: Kit, build: Build, face: Size) -> Iterator[Plan]:
    """One for each way round that the paper can take it."""
    numbers = sorted(card.number for card in kit.deck.cards)
    steps = [kit.look.words("pieces")(key) for key in _STEPS[build]]
    for paper in (kit.paper, Size(*kit.paper[::-1])):
        sheet = Worksheet(kit.look, paper, steps)
        most = _capacity(kit, build, face, sheet)
        if most == len(numbers) or most * kit.options.thickness >= _LEAST_WORTH_A_LID:
            shares = _shared_evenly(numbers, -(-len(numbers) // most))
            yield Plan(build, _inside(kit, face, max(map(len, shares))), shares, sheet)


def _capacity(kit: Kit, build: Build, face: Size, sheet: Worksheet) -> int:
    def too_many(cards: int) -> bool:
        inside = _inside(kit, face, cards)
        return inside.depth > _DEEPEST or not all(map(sheet.holds, blank_nets(inside, build)))

    return bisect_left(range(1, len(kit.deck.cards) + 1), True, key=too_many)


def _inside(kit: Kit, face: Size, cards: int) -> Inside:
    return Inside(*face, max(_THINNEST, cards * kit.options.thickness + CLEARANCE))


def _shared_evenly(numbers: list[int], boxes: int) -> list[list[int]]:
    count = len(numbers)
    return [numbers[n * count // boxes : (n + 1) * count // boxes] for n in range(boxes)]
