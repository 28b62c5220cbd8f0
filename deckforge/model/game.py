"""A deck's game: the rule set, its options and its look."""

from typing import Annotated, Literal

from pydantic import Field

from deckforge.model.base import Color, Frozen, Template

CategoryNumber = Annotated[int, Field(ge=1, le=6)]
Spoke = tuple[CategoryNumber, CategoryNumber]


class RingOptions(Template):
    extra_turn: Literal["owned", "any"] = "owned"
    direction: Literal["either", "clockwise"] = "either"


class RingBoard(Template):
    """Each corner's spoke, clockwise from the top left, as category numbers from outside in."""

    spokes: tuple[Spoke, Spoke, Spoke, Spoke] = ((4, 2), (5, 3), (2, 6), (1, 5))


class PathwaysOptions(Template):
    slots: Annotated[int, Field(ge=2, le=6)] = 3
    logo_asks: Literal["country", "sixth"] = "country"
    wrong_answer: Literal["stay", "retreat", "gate"] = "stay"


class GameLook(Frozen):
    name: str = "own"
    color: Color = "#1d2142"
    accent: Color = "#f4b62b"
    logo: str = "star"  # an icon's name
    logo_picture: str | None = None  # a PNG or JPEG in base64, so that an export is complete
    words: dict[str, str] = Field(default_factory=dict)  # replacements, keyed `area.key`


class RingGame(GameLook):
    rule_set: Literal["ring"] = "ring"
    options: RingOptions = Field(default_factory=RingOptions)
    board: RingBoard = Field(default_factory=RingBoard)


class PathwaysGame(GameLook):
    rule_set: Literal["pathways"] = "pathways"
    options: PathwaysOptions = Field(default_factory=PathwaysOptions)


class CardsOnly(GameLook):
    """For a number of categories that no board takes: the cards print and can be proofread."""

    rule_set: Literal["none"] = "none"


Game = Annotated[RingGame | PathwaysGame | CardsOnly, Field(discriminator="rule_set")]

CATEGORY_COUNTS = {"ring": (6,), "pathways": (5, 6), "none": tuple(range(2, 9))}
