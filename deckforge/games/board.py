"""A board as the rules see it: spaces and their neighbours, on a grid without millimetres."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum


class SpaceKind(StrEnum):
    """A kind has a phrase `space_KIND` in the area `play`. The first three suit any game."""

    START = "start"
    CATEGORY = "category"
    FINISH = "finish"

    CORNER = "corner"
    SPOKE = "spoke"
    CENTRE = "centre"

    FLAG = "flag"
    SLOT = "slot"
    LOGO = "logo"
    DOUBLE = "double"
    TRIPLE = "triple"


@dataclass(frozen=True, slots=True)
class Space:
    """It covers `width` by `height` grid cells from (`x`, `y`); (0, 0) is the top left."""

    id: str  # stored in saved matches, so it never changes
    kind: SpaceKind
    x: int
    y: int
    neighbours: tuple[str, ...]  # the spaces one step away that a pawn can go on to
    category: int | None = None  # an index into the deck's categories
    number: int | None = None  # a corner's or a numbered slot's, from 1
    width: int = 1
    height: int = 1


@dataclass(frozen=True)
class Board:
    """`tracks` are the routes from start to finish: one per corner, or one per column."""

    width: int
    height: int
    spaces: Mapping[str, Space]
    tracks: tuple[tuple[str, ...], ...]
