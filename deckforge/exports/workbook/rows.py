"""What a workbook is written from."""

from dataclasses import dataclass

from deckforge.model.text import Span


@dataclass(frozen=True, slots=True)
class Row:
    """One question. With only its category, it is a row still to be written."""

    category: str
    text: str = ""
    variants: tuple[str, ...] = ()
    bold: tuple[int, ...] = ()  # indexes of the variants marked as correct
    emphasis: tuple[Span, ...] = ()
    explanation: str = ""
    difficulty: str = ""
    ignore: str = ""

    # Notes for the editor, which are never read back.
    cut: str = ""
    reason: str = ""
    source: str = ""


CardRows = dict[int, list[Row]]  # by card number; each card's rows in the categories' order
