"""A sound question made ready for a card: the variants it keeps, their orders, and its height."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random

from deckforge.catalog.words import phrases
from deckforge.checks.content.variants import has_own_count
from deckforge.checks.meaning.questions import is_all_or_none
from deckforge.checks.meaning.tokens import numeric_values
from deckforge.dealing.left_over import LeftOver, Reason, find_fault
from deckforge.layout.cards.design import CardDesign
from deckforge.layout.cards.fitting import band_heights, fit_card
from deckforge.model.draft import DraftCard, DraftQuestion, Mark
from deckforge.model.text import USUAL_VARIANTS

Order = tuple[int, ...]  # indexes into the bank's variants

_LETTERS = re.compile(
    r"(?:\w{4,} )?[a-e]\)?(?:(?:,|,? (?:[^\W\d]{1,4}|&)) [a-e]\)?)+(?: \w{3,})*", re.I
)


def usual_count(questions: Sequence[DraftQuestion]) -> int:
    """Three, but for banks whose questions mostly offer a choice of two."""
    counts = [len(question.variants) for question in questions if not has_own_count(question)]
    return 2 if counts.count(2) * 2 > len(counts) else USUAL_VARIANTS


def list_orders(
    question: DraftQuestion, correct: int, count: int, language: str, random: Random
) -> dict[int, Order]:
    """An order for each position that the correct variant can take.

    None is left when cutting would change what “A and B” means.
    """
    texts = [variant.text for variant in question.variants]
    if has_own_count(question):
        return {correct: tuple(range(len(texts)))}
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


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    question: DraftQuestion  # with all of the bank's variants
    orders: dict[int, Order]  # by the correct variant's position
    front: float  # mm at the largest type
    back: float  # in the order that needs most

    @property
    def height(self) -> float:
        return max(self.front, self.back)

    def with_answer_at(self, position: int) -> DraftQuestion:
        return _ordered(self.question, self.orders[position], position)


def measure_question(
    question: DraftQuestion, variants: int, design: CardDesign, random: Random
) -> Candidate | LeftOver:
    if fault := find_fault(question, variants):
        return fault
    language = design.look.setup.language
    possible = list_orders(question, question.correct or 0, variants, language, random)
    if not possible:
        return LeftOver(question, Reason.NAMES_LETTERS)
    forms = [_ordered(question, order, position) for position, order in possible.items()]
    printed = {entry.text for form in forms for entry in form.variants}
    text = "".join([question.text.text, *sorted(printed)])
    if missing := design.look.typesetter.missing(text):
        return LeftOver(question, Reason.MISSING_GLYPH, f"{missing[0]} U+{ord(missing[0]):04X}")
    _, *faces = fit_card(DraftCard(0, [forms[0]]), design)
    if any(face.overflows for face in faces):
        return LeftOver(question, Reason.TOO_LONG)
    # So that cards are mixed to have room in every language.
    translated = (own for form in forms[:1] for own in form.translations.values() if own.text.text)
    forms += [replace(own, marks=forms[0].marks, picture=question.picture) for own in translated]
    fronts, backs = zip(*(band_heights(form, design) for form in forms), strict=True)
    return Candidate(question, possible, max(fronts), max(backs))


def _ordered(question: DraftQuestion, order: Order, correct: int) -> DraftQuestion:
    return replace(question.with_variants(order), marks=(Mark((correct,)),))
