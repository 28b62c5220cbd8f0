"""The small coloured things that stand for pawns, categories and choices."""

from rich.text import Text

from deckforge.layout.colors import legible_on
from deckforge.model.deck import Category
from deckforge.model.text import printable

PAWN_SHAPES = "●▲■♦♥♣"  # by seat, so that pawns differ without colour too


def plain(text: str, style: str = "") -> Text:
    """A user's text, which neither rich nor the terminal will read as markup."""
    return Text(printable(text), style)


def painted(color: str) -> str:
    return f"{legible_on(color)} on {color}"


def pawn_style(color: str) -> str:
    """On white, as the spaces have much the same colours as the pawns."""
    return f"bold {color} on #ffffff"


def pawn_chip(seat: int, color: str) -> Text:
    return Text.assemble((f" {PAWN_SHAPES[seat]} ", pawn_style(color)))


def code_of(category: Category) -> str:
    return printable(category.code or category.name[:2].upper())


def category_chip(category: Category) -> Text:
    return Text.assemble((f" {code_of(category)} ", f"bold {painted(category.color)}"))
