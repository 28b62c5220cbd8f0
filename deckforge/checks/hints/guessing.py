"""Hints about variants that help a guesser or hinder a listener."""

from collections.abc import Iterator

from deckforge.checks.meaning.numbers import numeric_values
from deckforge.checks.registry import Fault, Subject, check
from deckforge.model.findings import Severity
from deckforge.model.text import quoted

TIMES_LONGER = 1.7
CHARACTERS_LONGER = 12


@check("longest-is-correct", Severity.HINT)
def longest_is_correct(subject: Subject) -> Iterator[Fault]:
    """The correct variant is much longer than every wrong one.

    Authors take more care over the true answer, so players who do not know pick the longest.

    Example: “a) Heat, b) Wind, c) The pull of the Moon and the Sun”.

    Shorten the correct variant, or give the wrong ones as much detail.
    """
    for question in subject.questions:
        lengths = [len(variant.text) for variant in question.variants]
        if len(lengths) < 2 or not all(lengths):
            continue
        *_, second, most = sorted(lengths)
        stands_out = most >= TIMES_LONGER * second and most >= second + CHARACTERS_LONGER
        if stands_out and question.correct == lengths.index(most):
            answer = question.variants[lengths.index(most)]
            yield Fault(
                f"The correct variant, {quoted(answer.text)}, has {most} characters, and the "
                f"longest wrong one {second}. Shorten it, or lengthen the others.",
                answer.place,
                question,
            )


@check("unsorted-numbers", Severity.HINT)
def unsorted_numbers(subject: Subject) -> Iterator[Fault]:
    """The variants are numbers, and they are not in order.

    Numbers that are read aloud are easier to keep in mind when they rise or fall.

    Example: “a) 1989, b) 1968, c) 1977”.

    Put them in order, and keep the mark on the correct one.
    """
    for question in subject.questions:
        texts = [variant.text for variant in question.variants]
        values = numeric_values(texts)
        if values and values not in (sorted(values), sorted(values, reverse=True)):
            in_order = [text for _, text in sorted(zip(values, texts, strict=True))]
            yield Fault(
                f"The variants {', '.join(map(quoted, texts))} are out of order. "
                f"Write them as {', '.join(map(quoted, in_order))}.",
                question.variants[0].place,
                question,
            )
