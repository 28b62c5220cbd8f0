"""Errors in a question's text and its variants."""

from collections.abc import Iterator

from deckforge.checks.errors.cells import is_broken
from deckforge.checks.errors.grouping import sheets_of
from deckforge.checks.errors.phrases import joined, letter, subject_of, variant_name
from deckforge.checks.registry import Fault, Subject, check
from deckforge.model.draft import DraftQuestion
from deckforge.model.findings import Severity
from deckforge.model.text import LETTERS, USUAL_VARIANTS, quoted

FEWEST_VARIANTS = 2


@check("missing-question", Severity.ERROR)
def missing_question(subject: Subject) -> Iterator[Fault]:
    """A question's cell is empty.

    The card would have a blank where the question belongs.

    Example: a row has a category and three variants, but its question was cut and never pasted.

    Type the question.
    """
    for question in subject.questions:
        if not question.text.text and not is_broken(question.text):
            texts = [quoted(variant.text, 30) for variant in question.variants if variant.text]
            yield Fault(
                f"The variants {joined(texts)} have no question. Type it."
                if texts
                else "The question and its variants are empty. Type them.",
                question.text.place,
                question,
            )


@check("missing-variant", Severity.ERROR)
def missing_variant(subject: Subject) -> Iterator[Fault]:
    """A question has fewer variants than the others on its sheet.

    The back of the card would have a letter with nothing after it. The games use three variants;
    two or four work too, if every question on the sheet has as many.

    Example: a) and b) are filled in, and c) is empty.

    Type the missing variant. For a true-or-false question, add a third or ask it another way.
    """
    for question, wanted in _with_wanted_counts(subject):
        variants = question.variants
        empty = [
            index
            for index in range(wanted)
            if index >= len(variants) or not (variants[index].text or is_broken(variants[index]))
        ]
        if not empty or (len(empty) == wanted and not question.text.text):
            continue
        letters = joined([letter(index) for index in empty])
        remedy = "Type it" if len(empty) == 1 else "Type them"
        if not question.marks:
            remedy += ", and mark the correct variant"
        yield Fault(
            f"There is no variant {letters} for {subject_of(question)}. {remedy}.",
            variants[min(empty[0], len(variants) - 1)].place if variants else question.text.place,
            question,
        )


@check("extra-variant", Severity.ERROR)
def extra_variant(subject: Subject) -> Iterator[Fault]:
    """A question has more variants than the others on its sheet, or more than four.

    A card has room for four variants at most, and a fourth in only a few questions is usually a
    note or a slip. A sheet on which every question has too many is one finding.

    Example: one row has something in column d, and all the others have three variants.

    Delete the extra variant, or let `deckforge deal` cut every question down to three.
    """
    faults = [
        Fault(
            f"{variant_name(question, index)} is one too many for {subject_of(question)}: "
            f"the questions here can have {wanted} variants. Delete a wrong one, "
            "or let `deckforge deal` cut every question down to three.",
            question.variants[index].place,
            question,
        )
        for question, wanted in _with_wanted_counts(subject)
        if (index := _filled(question) - 1) >= wanted
    ]
    if len(faults) == len(subject.questions) > 1:
        message = (
            f"All {len(faults)} questions have more than {len(LETTERS)} variants. "
            "`deckforge deal` writes a copy of the deck with three each."
        )
        faults = [Fault(message, faults[0].place)]
    yield from faults


@check("duplicate-variant", Severity.ERROR)
def duplicate_variant(subject: Subject) -> Iterator[Fault]:
    """Two variants of one question are the same.

    Either both are right, or the players can rule both out. Variants that differ only in capitals
    or punctuation, such as “CO” and “Co” or “AB+” and “AB-”, count as different.

    Example: a) and c) are both “Prague”.

    Replace one of them with another wrong answer.
    """
    for question in subject.questions:
        texts = [" ".join(variant.text.split()) for variant in question.variants]
        if len(set(texts)) == len(texts):
            continue
        for text in dict.fromkeys(texts):
            same = [index for index, other in enumerate(texts) if other == text]
            if text and len(same) > 1 and not is_broken(question.variants[same[0]]):
                yield Fault(
                    f"Variants {joined([letter(index) for index in same])} of "
                    f"{subject_of(question)} are the same: {quoted(text)}. Make them differ.",
                    question.variants[same[1]].place,
                    question,
                )


def _with_wanted_counts(subject: Subject) -> Iterator[tuple[DraftQuestion, int]]:
    """Each question with the number of variants that it should have."""
    if subject.arrangement.draft.setup:  # an export no longer has its sheets' columns
        yield from ((question, len(question.variants)) for question in subject.questions)
        return
    for questions in sheets_of(subject):
        wanted = max(FEWEST_VARIANTS, *(len(question.variants) for question in questions))
        if wanted > USUAL_VARIANTS:
            longer = [count for count in map(_filled, questions) if count > USUAL_VARIANTS]
            if 0 < len(longer) * 2 < len(questions):
                wanted = USUAL_VARIANTS
            elif longer and max(longer) > len(LETTERS):
                wanted = len(LETTERS)
        yield from ((question, wanted) for question in questions)


def _filled(question: DraftQuestion) -> int:
    """How many variants there are, up to the last that has text."""
    return max((index + 1 for index, v in enumerate(question.variants) if v.text), default=0)
