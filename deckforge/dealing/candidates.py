"""A sound question, measured for a card."""

from dataclasses import dataclass, replace
from random import Random

from deckforge.dealing.reasons import LeftOver, Reason
from deckforge.dealing.sifting import fault_in
from deckforge.dealing.variants import Order, orders
from deckforge.layout.cards.design import CardDesign
from deckforge.layout.cards.fitting import band_heights, fit_card
from deckforge.model.draft import DraftCard, DraftQuestion, Mark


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


def examined(
    question: DraftQuestion, variants: int, design: CardDesign, random: Random
) -> Candidate | LeftOver:
    if fault := fault_in(question, variants):
        return fault
    language = design.look.setup.language
    possible = orders(question, question.correct or 0, variants, language, random)
    if not possible:
        return LeftOver(question, Reason.NAMES_LETTERS)
    forms = [_ordered(question, order, position) for position, order in possible.items()]
    printed = {entry.text for form in forms for entry in form.variants}
    text = "".join([question.text.text, *sorted(printed), question.explanation])
    if missing := design.look.typesetter.missing(text):
        return LeftOver(question, Reason.MISSING_GLYPH, f"{missing[0]} U+{ord(missing[0]):04X}")
    _, *faces = fit_card(DraftCard(0, [forms[0]]), design)
    if any(face.overflows for face in faces):
        return LeftOver(question, Reason.TOO_LONG)
    fronts, backs = zip(*(band_heights(form, design) for form in forms), strict=True)
    return Candidate(question, possible, max(fronts), max(backs))


def _ordered(question: DraftQuestion, order: Order, correct: int) -> DraftQuestion:
    variants = tuple(question.variants[index] for index in order)
    return replace(question, variants=variants, marks=(Mark((correct,)),))
