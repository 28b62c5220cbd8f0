"""What checks share in reporting: naming a question, and one finding for one cause."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from deckforge.checks.registry import Fault, Subject
from deckforge.model.draft import DraftQuestion
from deckforge.model.text import format_ranges, quoted


def subject_of(question: DraftQuestion) -> str:
    return quoted(question.text.text) if question.text.text else "this question"


def variant_name(question: DraftQuestion, index: int) -> str:
    return f"{label_at(index)} {quoted(question.variants[index].text, 30)}"


def label_at(index: int) -> str:
    return f"{chr(ord('a') + index % 26)})"


def rows_of(questions: Iterable[DraftQuestion]) -> str:
    """` (rows 8–12)`, or nothing where rows would not say which sheet's."""
    places = [question.text.place for question in questions]
    rows = {place.row for place in places if place.row}
    if not rows or len({place.sheet for place in places}) > 1:
        return ""
    return f" (row{'s' if len(rows) > 1 else ''} {format_ranges(rows)})"


T = TypeVar("T")

MANY = 10  # more faults than this with one cause are one finding


def group_by(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    found: dict[Hashable, list[T]] = {}
    for item in items:
        found.setdefault(key(item), []).append(item)
    return list(found.values())


def sheets_of(subject: Subject) -> list[list[DraftQuestion]]:
    """Each sheet has its own columns, and its own way of marking answers."""
    return group_by(subject.questions, lambda question: question.text.place.sheet)


ALWAYS_LISTED = 30
LISTED_SHARE = 0.1


def collapse_if_many(faults: list[Fault], subject: Subject, summary: str) -> list[Fault]:
    """`summary` has a blank for the `count` of questions."""
    # Rows with an `ignore` cell stay apart, so that one of them cannot silence all the others.
    apart = [fault for fault in faults if fault.question and "ignore" in fault.question.details]
    rest = [
        fault for fault in faults if not (fault.question and "ignore" in fault.question.details)
    ]
    if len(rest) <= max(ALWAYS_LISTED, LISTED_SHARE * len(subject.questions)):
        return faults
    message = f"{summary.format(count=len(rest))} The first of them: {rest[0].message}"
    return [rest[0]._replace(message=message), *apart]
