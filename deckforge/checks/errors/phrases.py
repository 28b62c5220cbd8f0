"""Pieces that the error messages share."""

from collections.abc import Iterable, Sequence

from deckforge.model.draft import DraftQuestion
from deckforge.model.text import quoted


def subject_of(question: DraftQuestion) -> str:
    return quoted(question.text.text) if question.text.text else "this question"


def variant_name(question: DraftQuestion, index: int) -> str:
    return f"{letter(index)} {quoted(question.variants[index].text, 30)}"


def letter(index: int) -> str:
    return f"{chr(ord('a') + index % 26)})"


def joined(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def runs(numbers: Iterable[int], limit: int = 12) -> str:
    """`3, 7–9, 12`, cut short after `limit` runs."""
    spans: list[list[int]] = []
    for number in sorted(set(numbers)):
        if spans and spans[-1][1] == number - 1:
            spans[-1][1] = number
        else:
            spans.append([number, number])
    shown = ", ".join(f"{low}–{high}" if high > low else str(low) for low, high in spans[:limit])
    return shown + ("…" if len(spans) > limit else "")


def rows_of(questions: Iterable[DraftQuestion]) -> str:
    """` (rows 8–12)`, or nothing where rows would not say which sheet's."""
    places = [question.text.place for question in questions]
    rows = {place.row for place in places if place.row}
    if not rows or len({place.sheet for place in places}) > 1:
        return ""
    return f" (row{'s' if len(rows) > 1 else ''} {runs(rows)})"
