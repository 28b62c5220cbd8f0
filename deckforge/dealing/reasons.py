"""Why a question is on no card."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from deckforge.catalog.words import phrases
from deckforge.model.draft import DraftQuestion
from deckforge.model.text import quoted


class Reason(StrEnum):
    """Those that an editor can mend come first. The wording is in workbook.toml."""

    BROKEN_CELL = auto()
    NO_QUESTION = auto()
    FEW_VARIANTS = auto()
    NO_ANSWER = auto()
    SEVERAL_ANSWERS = auto()
    REPEATED_ANSWER = auto()
    NAMES_LETTERS = auto()
    MISSING_GLYPH = auto()
    TOO_LONG = auto()
    CONTRADICTION = auto()
    GIVEAWAY = auto()
    DUPLICATE = auto()
    STRUCK_OUT = auto()
    HIDDEN = auto()
    SPARE = auto()
    OTHER_CATEGORY = auto()


class LeftOver(NamedTuple):
    question: DraftQuestion
    reason: Reason
    detail: str = ""  # cells and quotations only, so that it suits any language


def tally(left_over: Iterable[LeftOver]) -> dict[str, int]:
    """How many there are for each reason, by its English wording."""
    counts, words = Counter(left.reason for left in left_over), phrases("en", "workbook")
    return {words[f"reason_{reason}"]: counts[reason] for reason in Reason if counts[reason]}


def citation(question: DraftQuestion) -> str:
    return f"{question.text.place} {quoted(question.text.text, 100)}"
