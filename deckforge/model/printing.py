"""How a game is put on paper, and what a user saved about their printers."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from deckforge.model.base import Frozen

Paper = Literal["a4", "letter", "a3"]
Flip = Literal["long", "short"]
Duplex = Literal["auto", "manual", "fold"]
BoardPages = Literal["tiles", "one-page", "one-sheet"]

COMPONENTS = ("cards", "board", "die", "tokens", "pawns", "rules", "box", "answers")
PAPER_SIZES: dict[Paper, tuple[float, float]] = {
    "a4": (210, 297),
    "letter": (215.9, 279.4),
    "a3": (297, 420),
}
LARGEST_OFFSET = 10  # mm; the calibration sheet's scales end here
PRINTER_MARGIN = 5  # mm along each edge that office printers cannot reach


@dataclass(frozen=True)
class PrintOptions:
    only: tuple[str, ...] = ()  # of COMPONENTS; none means all that the game has
    paper: Paper = "a4"
    flip: Flip = "long"
    back_offset: tuple[float, float] = (0, 0)  # mm right and up, as the back page is seen
    duplex: Duplex = "auto"
    reverse_backs: bool = False  # for manual duplex
    cards: str | None = None  # such as 3,9-10
    board: BoardPages = "tiles"
    thickness: float = 0.3  # mm, of one card
    draft: bool = False
    gap: float | None = None  # mm between cards; without it, no more than their bleed needs


Offset = Annotated[float, Field(ge=-LARGEST_OFFSET, le=LARGEST_OFFSET)]


class Printer(Frozen):
    """The fields are those of PrintOptions."""

    paper: Paper = "a4"
    flip: Flip = "long"
    back_offset: tuple[Offset, Offset] = (0, 0)
    duplex: Duplex = "auto"
    reverse_backs: bool = False


class Printers(Frozen):
    format: Literal["deckforge-printers"] = "deckforge-printers"
    version: Literal[1] = 1
    usual: str | None = None  # the one saved last
    printers: dict[str, Printer] = Field(default_factory=dict)
