"""What checks share in reporting: naming a question, mending its texts, one finding for a cause."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from deckforge.checks.registry import Fault, Subject
from deckforge.model.draft import DraftQuestion, Entry
from deckforge.model.text import format_ranges, quote

if TYPE_CHECKING:
    from deckforge.model.edits import Fix


def name_question(question: DraftQuestion) -> str:
    return quote(question.text.text) if question.text.text else "this question"


def name_variant(question: DraftQuestion, index: int) -> str:
    return f"{label_variant(index)} {quote(question.variants[index].text, 30)}"


def label_variant(index: int) -> str:
    return f"{chr(ord('a') + index % 26)})"


def name_rows(questions: Iterable[DraftQuestion]) -> str:
    """` (rows 8–12)`, or nothing where rows would not say which sheet's."""
    places = [question.text.place for question in questions]
    rows = {place.row for place in places if place.row}
    if not rows or len({place.sheet for place in places}) > 1:
        return ""
    return f" (row{'s' if len(rows) > 1 else ''} {format_ranges(rows)})"


def fix_texts(
    question: DraftQuestion, mend: Callable[[Entry], str], description: str
) -> "Fix | None":
    """Passes its text, variants and explanation through `mend`. None if that helps nothing."""
    from deckforge.model.edits import Fix, QuestionEdit, SetDetail, SetText, SetVariant

    place, explanation = question.text.place, question.detail("explanation")
    variants = [mend(variant) for variant in question.variants]
    edits: list[QuestionEdit] = []
    if (text := mend(question.text)) and text != question.text.text:
        edits.append(SetText(place, text))
    for index, (variant, text) in enumerate(zip(question.variants, variants, strict=True)):
        if text != variant.text:
            if not text or variants.count(text) > 1:
                return None  # the question would lose a variant
            edits.append(SetVariant(place, index, text))
    if (text := mend(explanation)) != explanation.text:
        edits.append(SetDetail(place, "explanation", text))
    return Fix(description, tuple(edits)) if edits else None


T = TypeVar("T")

MANY = 10  # more faults than this with one cause are one finding


def group_by(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    found: dict[Hashable, list[T]] = {}
    for item in items:
        found.setdefault(key(item), []).append(item)
    return list(found.values())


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
    fixes = [fault.fix for fault in rest if fault.fix]
    edits = tuple(edit for fix in fixes for edit in fix.edits)
    fix = replace(fixes[0], edits=edits) if fixes else None
    return [rest[0]._replace(message=message, fix=fix), *apart]
