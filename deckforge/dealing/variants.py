"""Which variants a question keeps, and in which orders they may stand."""

import re
from collections.abc import Sequence
from itertools import combinations
from random import Random

from deckforge.catalog.words import phrases
from deckforge.checks.meaning.answers import is_all_or_none
from deckforge.checks.meaning.numbers import numeric_values
from deckforge.model.draft import DraftQuestion
from deckforge.model.text import USUAL_VARIANTS

Order = tuple[int, ...]  # indexes into the bank's variants

_LETTERS = re.compile(
    r"(?:\w{4,} )?[a-e]\)?(?:(?:,|,? (?:[^\W\d]{1,4}|&)) [a-e]\)?)+(?: \w{3,})*", re.I
)


def usual_count(questions: Sequence[DraftQuestion]) -> int:
    """Three, but for banks that are mostly true-or-false."""
    pairs = sum(len(question.variants) == 2 for question in questions)
    return 2 if pairs * 2 > len(questions) else USUAL_VARIANTS


def orders(
    question: DraftQuestion, correct: int, count: int, language: str, random: Random
) -> dict[int, Order]:
    """An order for each position that the correct variant can take.

    None is left when cutting would change what “A and B” means.
    """
    texts = [variant.text for variant in question.variants]
    lettered = {index for index, text in enumerate(texts) if _names_letters(text, texts)}
    pointing = lettered | {i for i, text in enumerate(texts) if is_all_or_none(text, language)}
    wrong = sorted(
        (i for i, text in enumerate(texts) if i != correct and texts.index(text) == i),
        # A wrong variant of the answer's own length tells a guesser least.
        key=lambda index: (index in pointing, abs(len(texts[index]) - len(texts[correct]))),
    )
    kept = wrong[: count - 1]
    if pointing & {correct, *kept}:
        order = tuple(sorted([correct, *kept]))
        is_shifted = any(order.index(index) != index for index in lettered & set(order))
        return {} if is_shifted else {order.index(correct): order}
    # One number more than is needed lets the answer take either of two places among them.
    for others in (wrong[:count], kept):
        if values := _values([texts[index] for index in (correct, *others)], language):
            rising = [index for _, index in sorted(zip(values, (correct, *others), strict=True))]
            return {o.index(correct): o for o in combinations(rising, count) if correct in o}
    random.shuffle(kept)
    return {place: (*kept[:place], correct, *kept[place:]) for place in range(count)}


def _names_letters(text: str, texts: Sequence[str]) -> bool:
    """Where every variant reads “A and D”, the letters are vitamins."""
    return bool(_LETTERS.fullmatch(text)) and sum(not _LETTERS.fullmatch(t) for t in texts) > 1


def _values(texts: Sequence[str], language: str) -> list[float] | None:
    words = phrases(language, "workbook").get("numbers", [])
    return numeric_values([str(words.index(t.lower())) if t.lower() in words else t for t in texts])
