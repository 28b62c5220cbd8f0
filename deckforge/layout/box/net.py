"""The blank nets of a tuck box, in one piece or two, and of a sleeve."""

from typing import Literal, NamedTuple

from deckforge.layout.drawing import Box
from deckforge.layout.pieces.nets import BOTTOM, LEFT, TOP, Net, Panel, flap, glue_tab, wall
from deckforge.layout.shapes import polar

Build = Literal["whole", "halves", "sleeve"]

NOTCH_DEPTH = 4.5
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


def blank_nets(inside: Inside, build: Build) -> list[Net]:
    """From the left: tab, back, left side, front, right side. Halves each have a tab."""
    width, height, depth = inside
    back = wall("back", Box(0, 0, width, height))
    left = wall("left", Box(width, 0, depth, height))
    front = wall("front", Box(width + depth, 0, width, height))
    right = wall("right", Box(2 * width + depth, 0, depth, height))
    if build == "sleeve":
        return [Net([_seam(back), back, left]), Net([_seam(front), front, right])]
    rear = [back, left, *_lid(back, depth), *_dust_flaps(left)]
    fore = [_notched(front), right, *_bottom(front, depth), *_dust_flaps(right)]
    if build == "halves":
        return [Net([_seam(back), *rear]), Net([_seam(front), *fore])]
    return [Net([_seam(back), *rear, *fore])]


def _seam(panel: Panel) -> Panel:
    return glue_tab(panel.edges[LEFT], _SEAM, 3)


def _lid(back: Panel, depth: float) -> list[Panel]:
    """With a tongue, whose round corners slip in behind the front."""
    width, radius = back.box.width, _TUCK - 4
    y, inset = -depth - 4, radius + 0.8
    corners = [polar(inset, y, radius, angle) for angle in range(180, 271, 10)]
    corners += [polar(width - inset, y, radius, angle) for angle in range(270, 361, 10)]
    tongue = Panel("tongue", [(width, -depth), (0, -depth), *corners])
    return [wall("lid", Box(0, -depth, width, depth)), tongue]


def _bottom(front: Panel, depth: float) -> list[Panel]:
    """It is glued shut, as a tucked one would open under the cards' weight."""
    bottom = wall("bottom", front.box._replace(y=front.box.bottom, height=depth))
    return [bottom, glue_tab(bottom.edges[BOTTOM], _TAB, 3)]


def _dust_flaps(side: Panel) -> list[Panel]:
    length, taper = min(_DUST_FLAP, side.box.width + 2), min(3, side.box.width / 5)
    return [flap("flap", side.edges[end], length, taper) for end in (TOP, BOTTOM)]


def _notched(front: Panel) -> Panel:
    x, y = front.box.centre[0], NOTCH_DEPTH - _NOTCH_RADIUS
    notch = [polar(x, y, _NOTCH_RADIUS, angle) for angle in range(150, 29, -6)]
    top_left, *others = front.outline
    return front._replace(outline=[top_left, *notch, *others])
