"""A card style: templates/styles/NAME.toml."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from deckforge.model.base import Color, Template

TypeSize = Annotated[float, Field(ge=5, le=36)]


class StyleFont(Template):
    """Font files, relative to the style's own file."""

    regular: Path
    bold: Path
    italic: Path | None = None
    bold_italic: Path | None = None
    title: Path | None = None


class CardStyle(Template):
    format: Literal["deckforge-style"] = "deckforge-style"
    version: Literal[1] = 1
    save_ink: bool = False
    tint: Annotated[float, Field(ge=0, le=0.3)] = 0.11
    text_color: Color = "#000000"
    margin: Annotated[float, Field(ge=3, le=10)] = 3.5
    largest_type: TypeSize = 8.5
    smallest_type: TypeSize = 6
    fallback_fonts: tuple[Path, ...] = ()
    font: StyleFont | None = None

    @model_validator(mode="after")
    def _sizes_are_in_order(self) -> Self:
        if self.smallest_type > self.largest_type:
            raise ValueError("smallest_type must not be larger than largest_type")
        return self
