"""The warning about which letter is correct, over the whole deck."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt

from deckforge.checks.registry import Fault, Subject, check
from deckforge.model.findings import Severity
from deckforge.model.text import LETTERS

# In standard deviations: about one fairly shuffled deck in a thousand strays this far.
SIGNIFICANT = 3.6
# A smaller lean is of no use to a player, however certain it is in a large deck.
USEFUL_LEAN = 0.05


@check("answer-position-bias", Severity.WARNING)
def answer_position_bias(subject: Subject) -> Iterator[Fault]:
    """One letter is correct far more often, or far less often, than chance would have it.

    Players notice, and guess that letter. The warning is given once for the whole deck, and only
    when chance is a very unlikely cause.

    Example: a) is correct in 70 of 100 questions, because the author wrote the answer first.

    Move the correct variant in some questions, or let `deckforge deal` write a copy of the deck
    with the letters spread evenly.
    """
    marked = [question for question in subject.questions if question.correct is not None]
    correct = Counter(question.correct for question in marked)
    sizes = Counter(len(question.variants) for question in marked)
    leans = []
    for index, letter in enumerate(LETTERS):
        chances = [(1 / size, count) for size, count in sizes.items() if size > index]
        expected = sum(chance * count for chance, count in chances)
        spread = sqrt(sum(chance * (1 - chance) * count for chance, count in chances))
        lean = correct[index] - expected
        if abs(lean) > max(SIGNIFICANT * spread, USEFUL_LEAN * len(marked)):
            leans.append((lean, letter, correct[index], expected))
    if leans:
        _, letter, count, expected = max(leans)
        yield Fault(
            f"Variant {letter}) is correct in {count} of {len(marked)} questions "
            f"({count / len(marked):.0%}), where chance would give about {expected:.0f}. "
            "Move some correct variants, or let `deckforge deal` spread the letters evenly."
        )
