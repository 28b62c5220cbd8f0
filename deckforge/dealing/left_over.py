"""Which questions go on no card, and why."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from deckforge.catalog.words import load_phrases
from deckforge.checks.content.cells import is_broken
from deckforge.checks.content.variants import has_own_count
from deckforge.checks.meaning.contradictions import list_contradictions
from deckforge.checks.meaning.duplicates import list_duplicates
from deckforge.model.draft import DraftQuestion, Oddity
from deckforge.model.text import quote


class Reason(StrEnum):
    """Those that an editor can mend come first. The wording is in workbook.toml."""

    BROKEN_CELL = auto()
    UNCLEAR = auto()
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
    OTHER_KIND = auto()
    NEEDS_PICTURE = auto()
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
    counts, words = Counter(left.reason for left in left_over), load_phrases("en", "workbook")
    return {words[f"reason_{reason}"]: counts[reason] for reason in Reason if counts[reason]}


def describe_first(left_over: Iterable[LeftOver]) -> str:
    """A sentence on the first question that has a fault, if any has."""
    # A category is passed over when none of its questions could be read, so these count too.
    causes = (
        LeftOver(left.question, Reason(unfit.reason), unfit.detail)
        if (unfit := left.question.unfit)
        else left
        for left in left_over
    )
    faulty = (left for left in causes if left.reason not in (Reason.SPARE, Reason.OTHER_CATEGORY))
    if not (first := min(faulty, key=lambda left: left.question.text.place.row or 0, default=None)):
        return ""
    reason = load_phrases("en", "workbook")[f"reason_{first.reason}"].lower()
    detail = f" ({first.detail})" if first.detail else ""
    return f"The first is {cite_question(first.question)}: {reason}{detail}."


def cite_question(question: DraftQuestion) -> str:
    return f"{question.text.place} {quote(question.text.text, 100)}"


def find_fault(question: DraftQuestion, variants: int) -> LeftOver | None:
    if question.unfit:
        return LeftOver(question, Reason(question.unfit.reason), question.unfit.detail)
    if question.picture_fault:
        return LeftOver(question, Reason.NEEDS_PICTURE, question.detail("picture").text)
    if question.hidden:
        return LeftOver(question, Reason.HIDDEN)
    if fault := _find_fault_in_cells(question):
        return fault
    texts = [" ".join(variant.text.split()) for variant in question.variants]
    # A key that names no variant has no column of its own, so the reason must keep it.
    keys = [mark.key.text for mark in question.marks if mark.key and not mark.chosen]
    if (len(set(texts)) < variants and not has_own_count(question)) or not all(texts):
        return LeftOver(question, Reason.FEW_VARIANTS, ", ".join(map(quote, filter(None, keys))))
    if question.correct is None:
        marked = [texts[index] for mark in question.marks for index in mark.chosen]
        claims = ", ".join(map(quote, filter(None, marked + keys)))
        return LeftOver(question, Reason.SEVERAL_ANSWERS if marked else Reason.NO_ANSWER, claims)
    if texts.count(texts[question.correct]) > 1:
        return LeftOver(question, Reason.REPEATED_ANSWER)
    return None


def _find_fault_in_cells(question: DraftQuestion) -> LeftOver | None:
    cells = (question.text, *question.variants)
    if any(cell.oddity is Oddity.STRUCK_OUT for cell in cells):
        return LeftOver(question, Reason.STRUCK_OUT)
    if broken := [f"{cell.place} {cell.text}".strip() for cell in cells if is_broken(cell)]:
        return LeftOver(question, Reason.BROKEN_CELL, ", ".join(broken))
    if any("\ufffd" in cell.text for cell in cells):  # in the place of a lost letter
        return LeftOver(question, Reason.MISSING_GLYPH, "\ufffd")
    return None if question.text.text else LeftOver(question, Reason.NO_QUESTION)


def find_repeats(questions: Sequence[DraftQuestion], language: str) -> list[LeftOver]:
    """Of duplicates the first stays. Of a contradiction neither does: either may be wrong."""
    found: dict[DraftQuestion, LeftOver] = {}
    for earlier, later in list_duplicates(questions, language):
        if not is_accepted("duplicate-question", earlier, later):
            found[later] = LeftOver(later, Reason.DUPLICATE, cite_question(earlier))
    for pair in list_contradictions([q for q in questions if q not in found], language):
        if not is_accepted("contradicting-answers", *pair):
            for one, other in (pair, pair[::-1]):
                answer = quote(other.variants[other.correct or 0].text)
                found[one] = LeftOver(one, Reason.CONTRADICTION, f"{other.text.place} {answer}")
    return list(found.values())


def is_accepted(code: str, *questions: DraftQuestion) -> bool:
    """Whether the editor has written the warning's code in an `ignore` cell."""
    return any(question.ignores(code) for question in questions)
