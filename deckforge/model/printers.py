"""What a user saved about their printers."""

from typing import Annotated, Literal

from pydantic import Field

from deckforge.model.base import Frozen
from deckforge.model.printing import LARGEST_OFFSET, Duplex, Flip, Paper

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
