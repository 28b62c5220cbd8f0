"""Small moves within a finished deck: evening out its letters, and swapping between its cards."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from random import Random

from deckforge.checks.content.variants import can_reorder, has_own_count
from deckforge.dealing.candidates import list_orders
from deckforge.dealing.mixing import find_giveaways
from deckforge.layout.cards.design import CardDesign
from deckforge.layout.cards.fitting import fit_card, measure_band_heights
from deckforge.model.draft import Arrangement, DraftCard, DraftQuestion
from deckforge.model.edits import ReorderVariants, SwapQuestions

PARTNERS_TRIED = 12  # for each question of a card: those on other cards that are likeliest to do


def even_out_letters(arrangement: Arrangement) -> Iterator[ReorderVariants]:
    """As few moves as will do, since each is a card to print again.

    Numbers stay in their order, and so do variants such as “both of these”.
    """
    random = Random(1)
    lettered = [q for q in arrangement.draft.questions if not has_own_count(q)]
    counts = Counter((len(question.variants), question.correct) for question in lettered)
    for question in random.sample(lettered, len(lettered)):
        size, correct = len(question.variants), question.correct
        if correct is None or not all(variant.text for variant in question.variants):
            continue
        rarest = min(random.sample(range(size), size), key=lambda index: counts[size, index])
        if counts[size, correct] - counts[size, rarest] < 2 or not can_reorder(question):
            continue
        if len(list_orders(question, correct, size, arrangement.setup.language, random)) == size:
            counts[size, correct] -= 1
            counts[size, rarest] += 1
            trade = {correct: rarest, rarest: correct}
            yield ReorderVariants(question.text.place, tuple(trade.get(i, i) for i in range(size)))


class Swapper:
    """Swaps within a category, and only so that the other card is sound afterwards."""

    def __init__(self, arrangement: Arrangement, design: CardDesign) -> None:
        self._cards = {card.number: list(card.questions) for card in arrangement.cards}
        self._design = design
        self._height = cache(lambda question: max(measure_band_heights(question, design)))
        questions, language = arrangement.draft.questions, arrangement.setup.language
        self._tellers: dict[DraftQuestion, set[DraftQuestion]] = {}
        for spoiled, teller in find_giveaways(questions, language):
            self._tellers.setdefault(spoiled, set()).add(teller)

    def cure(
        self, *, overflows: bool, giveaways: bool
    ) -> tuple[list[list[SwapQuestions]], list[int]]:
        """The swaps for each card that they cure, and the cards that no swaps would."""
        cures, uncured = [], []
        for number in self._cards:
            excess, told = self._faults(self._cards[number])
            if (overflows and excess) or (giveaways and told):
                before = {key: list(questions) for key, questions in self._cards.items()}
                if swaps := self._cure_card(number, overflows):
                    cures.append(swaps)
                else:
                    self._cards.update(before)
                    uncured.append(number)
        return cures, uncured

    def _cure_card(self, number: int, must_fit: bool) -> list[SwapQuestions]:
        own, swaps = self._cards[number], []
        faults = self._faults(own)
        while faults[1] or (must_fit and faults[0]):
            if not (found := self._best_swap(number, faults)):
                return []
            faults, slot, other = found
            mine, theirs = own[slot], self._cards[other][slot]
            assert mine and theirs
            swaps.append(SwapQuestions(mine.text.place, theirs.text.place))
            own[slot], self._cards[other][slot] = theirs, mine
        return swaps

    def _best_swap(
        self, number: int, faults: tuple[float, int]
    ) -> tuple[tuple[float, int], int, int] | None:
        """The card's faults after it, the category, and the other card."""
        own, found = self._cards[number], []
        for slot in sorted(range(len(own)), key=lambda slot: -self._height(own[slot])):
            for other in self._partners(number, slot):
                mine, theirs = list(own), list(self._cards[other])
                mine[slot], theirs[slot] = theirs[slot], mine[slot]
                after = self._faults(mine)
                is_better = after != faults and after[0] <= faults[0] and after[1] <= faults[1]
                if is_better and not any(self._faults(theirs)):
                    found.append((after, slot, other))
                    if not any(after):
                        return found[-1]
        return min(found, default=None)

    def _partners(self, number: int, slot: int) -> list[int]:
        """Cards that have room, and a short question to give."""
        others = [n for n, card in self._cards.items() if n != number and card[slot]]
        others.sort(key=lambda n: sum(map(self._height, self._cards[n])))
        roomy = others[: PARTNERS_TRIED * 3] if self._cards[number][slot] else []
        return sorted(roomy, key=lambda n: self._height(self._cards[n][slot]))[:PARTNERS_TRIED]

    def _faults(self, questions: list[DraftQuestion | None]) -> tuple[float, int]:
        """By how much the card overflows, and how many of its answers it gives away."""
        _card, *faces = fit_card(DraftCard(0, questions), self._design)
        excess = sum(max(face.fullness, 1) for face in faces if face.overflows)
        told = sum(not self._tellers.get(q, set()).isdisjoint(questions) for q in questions if q)
        return excess, told
