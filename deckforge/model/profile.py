"""What a print shop wants: templates/profiles/NAME.toml. Lengths are in millimetres."""

from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from deckforge.model.base import Color, Template
from deckforge.model.printing import COMPONENTS
from deckforge.model.style import TypeSize

Margin = Annotated[float, Field(ge=0, le=10)]
Percent = Annotated[float, Field(ge=0, le=100)]
Cmyk = tuple[Percent, Percent, Percent, Percent]

SWOP = "CGATS TR 001"  # the output condition that templates/inks.toml was chosen for

_PICTURED = ("cards", "board")  # the other components need a die line or are documents


class ShopBoard(Template):
    size: Annotated[float, Field(ge=300, le=700)] | None = None  # of its longer side
    wrap: Annotated[float, Field(ge=0, le=30)] = 0
    fold: Literal["none", "half", "quarter"] = "quarter"
    marks: bool = False


class DieLine(Template):
    # These go into a PDF as names, which take few characters unescaped.
    cut: Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9 _-]*$")] = "CutContour"
    crease: Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9 _-]*$")] = "Crease"
    gap: Annotated[float, Field(ge=2, le=15)] = 6


class Profile(Template):
    format: Literal["deckforge-profile"] = "deckforge-profile"
    version: Literal[1] = 1
    name: Annotated[str, Field(min_length=1)]
    source: str = ""

    components: Annotated[tuple[str, ...], Field(min_length=1)] = ("cards",)
    specifications: bool = False
    game_box: bool = False  # with the tuck boxes, a lid and a base for the whole game
    file_type: Literal["pdf", "png"] = "pdf"
    dpi: Annotated[int, Field(ge=72, le=600)] = 300
    page_order: Literal["front-back", "back-front", "separate"] = "front-back"

    card_size: str | None = None  # as the shop's page lies; None leaves it to the deck
    bleed: Margin = 3
    safe: Margin = 4
    smallest_type: TypeSize = 6

    color_space: Literal["cmyk", "rgb"] = "rgb"
    ink_limit: Annotated[int, Field(ge=200, le=400)] = 240
    output_condition: Annotated[str, Field(min_length=1)] = SWOP
    icc_profile: str | None = None  # a file beside the profile; once loaded, its whole path
    inks: dict[Color, Cmyk] = Field(default_factory=dict)

    board: ShopBoard = Field(default_factory=ShopBoard)
    die_line: DieLine = Field(default_factory=DieLine)

    @field_validator("components")
    @classmethod
    def _components_exist(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if not set(names) <= set(COMPONENTS):
            raise ValueError(f"Choose from {', '.join(COMPONENTS)}")
        return names

    @model_validator(mode="after")
    def _icc_is_used(self) -> Self:
        if self.icc_profile and self.color_space != "cmyk":
            raise ValueError('icc_profile converts to CMYK. Set color_space = "cmyk", or remove it')
        return self

    @model_validator(mode="after")
    def _pictures_can_hold_it(self) -> Self:
        if self.file_type == "png" and self.color_space == "cmyk":
            raise ValueError('a PNG cannot hold CMYK. Set color_space = "rgb" or file_type = "pdf"')
        if self.file_type == "png" and (
            self.specifications or not set(self.components) <= set(_PICTURED)
        ):
            raise ValueError(
                f"only {' and '.join(_PICTURED)} can be pictures. Take the other components and "
                'the specifications out, or set file_type = "pdf"'
            )
        return self
