"""A sound question made ready for a card: the variants it keeps, their orders, and its height."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random

from deckforge.catalog.words import load_phrases
from deckforge.checks.content.variants import has_own_count
from deckforge.checks.meaning.phrases import has_phrase
from deckforge.checks.meaning.tokens import parse_numbers
from deckforge.dealing.left_over import LeftOver, Reason, find_fault
from deckforge.dealing.pointing import find_references, speaks_of_all
from deckforge.layout.cards.design import CardDesign
from deckforge.layout.cards.fitting import fit_card, measure_band_heights
from deckforge.model.draft import DraftCard, DraftQuestion, Mark
from deckforge.model.text import USUAL_VARIANTS

Order = tuple[int, ...]  # indexes into the bank's variants


def choose_variant_count(questions: Sequence[DraftQuestion]) -> int:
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
    references = find_references(texts)
    is_cut = len(texts) > count
    closing = {i for i, text in enumerate(texts) if speaks_of_all(text, language, is_cut=is_cut)}
    pointing, needed = closing | references.keys(), references.get(correct, set())
    wrong = sorted(
        (i for i, text in enumerate(texts) if i != correct and texts.index(text) == i),
        # A wrong variant of the answer's own length tells a guesser least.
        key=lambda i: (i not in needed, i in pointing, abs(len(texts[i]) - len(texts[correct]))),
    )
    kept = wrong[: count - 1]
    if pointing & {correct, *kept}:
        last = closing if _is_shuffled(question) else ()  # else the author's order stands
        order = tuple(sorted([correct, *kept], key=lambda index: (index in last, index)))
        named = {other for index in order for other in references.get(index, ())}
        is_shifted = any(order[index : index + 1] != (index,) for index in named)
        is_broken = is_shifted or named & pointing or (named and _is_shuffled(question))
        return {} if is_broken else {order.index(correct): order}
    # One number more than is needed lets the answer take either of two places among them.
    for others in (wrong[:count], kept):
        if values := _parse_values([texts[index] for index in (correct, *others)], language):
            rising = [index for _, index in sorted(zip(values, (correct, *others), strict=True))]
            return {o.index(correct): o for o in combinations(rising, count) if correct in o}
    random.shuffle(kept)
    return {place: (*kept[:place], correct, *kept[place:]) for place in range(count)}


def _is_shuffled(question: DraftQuestion) -> bool:
    """As a correct one and wrong ones are, whose own order the bank does not tell."""
    places = [(v.place.row or 0, v.place.column or 0, v.span or ()) for v in question.variants]
    return places != sorted(places)


def _parse_values(texts: Sequence[str], language: str) -> list[float] | None:
    words = load_phrases(language, "workbook").get("numbers", [])
    return parse_numbers([str(words.index(t.lower())) if t.lower() in words else t for t in texts])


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
        return _reorder(self.question, self.orders[position], position)


def measure_question(
    question: DraftQuestion, variants: int, design: CardDesign, random: Random
) -> Candidate | LeftOver:
    if fault := find_fault(question, variants):
        return fault
    language = design.look.setup.language
    if question.lone and has_phrase(question.text.text, "needs_variants", language):
        return LeftOver(question, Reason.FEW_VARIANTS)  # “Which of these…”, and they are lost
    possible = list_orders(question, question.correct or 0, variants, language, random)
    if not possible:
        return LeftOver(question, Reason.NAMES_LETTERS)
    forms = [_reorder(question, order, position) for position, order in possible.items()]
    printed = {entry.text for form in forms for entry in form.variants}
    text = "".join([question.text.text, *sorted(printed), question.detail("accepted").text])
    if missing := design.look.typesetter.missing(text):
        return LeftOver(question, Reason.MISSING_GLYPH, f"{missing[0]} U+{ord(missing[0]):04X}")
    _, *faces = fit_card(DraftCard(0, [forms[0]]), design)
    if any(face.overflows for face in faces):
        return LeftOver(question, Reason.TOO_LONG)
    # So that cards are mixed to have room in every language.
    translated = (own for form in forms[:1] for own in form.translations.values() if own.text.text)
    forms += [replace(own, marks=forms[0].marks, picture=question.picture) for own in translated]
    fronts, backs = zip(*(measure_band_heights(form, design) for form in forms), strict=True)
    return Candidate(question, possible, max(fronts), max(backs))


def _reorder(question: DraftQuestion, order: Order, correct: int) -> DraftQuestion:
    return replace(question.with_variants(order), marks=(Mark((correct,)),))
