"""Deals cards until every one of them passes the real card fitter."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from deckforge.dealing.candidates import Candidate, measure_question
from deckforge.dealing.left_over import LeftOver, Reason, cite_question, find_repeats
from deckforge.dealing.mixing import (
    Aims,
    assign_levels,
    find_giveaways,
    find_mentions,
    mix_cards,
    spread_answers,
    weigh_clashes,
)
from deckforge.layout.cards.design import CardDesign
from deckforge.layout.cards.fitting import FittedCard, fit_card
from deckforge.model.draft import DraftCard, DraftQuestion
from deckforge.model.progress import with_progress

# The share of the cards that may be given up so that none is in small type. Past it, long
# questions are the deck's nature.
DISPENSABLE = 0.05


class DealtCard(NamedTuple):
    fitted: FittedCard
    candidates: list[Candidate]  # its questions as the banks had them

    @property
    def questions(self) -> list[DraftQuestion]:
        return list(filter(None, self.fitted.card.questions))

    @property
    def type_size(self) -> float:
        return min(self.fitted.front.size, self.fitted.back.size)

    @property
    def overflows(self) -> bool:
        return self.fitted.front.overflows or self.fitted.back.overflows


class Dealer:
    """`piles` has the sound questions of each category, and `left_over` the others."""

    def __init__(
        self,
        heaps: Sequence[Sequence[DraftQuestion]],
        design: CardDesign,
        variants: int,
        seed: int,
        shared: Sequence[Sequence[int]] = (),
    ) -> None:
        """Each of `shared` lists heaps that are parts of one category, and may trade questions."""
        self._shared = shared
        self._design, self._language = design, design.look.setup.language
        self._random = Random(str(seed))  # as a number, -1 would be the same seed as 1
        self.left_over: list[LeftOver] = []
        self.piles: list[list[Candidate]] = []
        for heap in with_progress(heaps, "Measuring the questions"):
            results = [
                measure_question(question, variants, design, self._random) for question in heap
            ]
            self.left_over += [result for result in results if isinstance(result, LeftOver)]
            self.piles.append([result for result in results if isinstance(result, Candidate)])
        # Of two copies the first stays, so the category that can least spare one comes first.
        smallest_first = sorted(self.piles, key=len)
        self._leave(find_repeats(_list_questions(smallest_first), self._language))

    def deal(self, most_cards: int | None = None) -> list[DealtCard]:
        """As many cards as the smallest category allows, which may be none."""
        questions = _list_questions(self.piles)
        told = find_giveaways(questions, self._language)
        clashes = weigh_clashes(told, find_mentions(questions, self._language))
        levels = assign_levels(question.detail("difficulty").text for question in questions)
        aims = Aims(self._design.room, levels, clashes)
        self._rank({pair.spoiled for pair in told})
        least = (1 - DISPENSABLE) * self._count(most_cards)
        while count := self._count(most_cards):
            cards = self._cards(count, aims)
            if not (spoilers := self._spoilers(cards, count - least)):
                spare = _list_questions(pile[count:] for pile in self.piles)
                self.left_over += [LeftOver(question, Reason.SPARE) for question in spare]
                return cards
            self._leave(spoilers)
        return []

    def leave_repeats_of(self, deck: Sequence[DraftQuestion]) -> None:
        """The deck's own questions stay, whatever they repeat or contradict."""
        new = dict.fromkeys(_list_questions(self.piles))
        repeats = find_repeats([*deck, *new], self._language)
        self._leave([left for left in repeats if left.question in new])

    def fill_gaps(self, cards: Sequence[DraftCard]) -> list[tuple[int, int, DraftQuestion]]:
        """For each None on the cards that a question suits: its card, its slot and the question."""
        present = [question for card in cards for question in card.questions if question]
        letters = Counter(question.correct for question in present if not question.is_open)
        clashes = weigh_clashes(
            find_giveaways([*present, *_list_questions(self.piles)], self._language), ()
        )
        filled = []
        for card in cards:
            held, originals = list(card.questions), set(card.questions)
            for slot in (slot for slot, question in enumerate(card.questions) if not question):
                # The shortest first: the card's other questions cannot make room.
                for candidate in sorted(self.piles[slot], key=lambda each: each.height):
                    position = min(candidate.orders, key=letters.__getitem__)
                    question = candidate.with_answer_at(position)
                    trial = [*held[:slot], question, *held[slot + 1 :]]
                    if originals.isdisjoint(clashes.get(candidate.question, ())) and not (
                        DealtCard(fit_card(DraftCard(0, trial), self._design), []).overflows
                    ):
                        held = trial
                        originals.add(candidate.question)
                        letters[position] += 1
                        self.piles[slot].remove(candidate)
                        filled.append((card.number, slot, question))
                        break
        return filled

    def _count(self, most_cards: int | None) -> int:
        count = min(map(len, self.piles))
        return min(count, most_cards or count)

    def _rank(self, spoiled: set[DraftQuestion]) -> None:
        """A category with more than it needs spares those given away, and then the long ones."""
        share = self._design.room / len(self.piles)
        for pile in self.piles:
            self._random.shuffle(pile)
            pile.sort(key=lambda each: (each.question in spoiled, max(each.height, share)))

    def _cards(self, count: int, aims: Aims) -> list[DealtCard]:
        piles = [pile[:count] for pile in self.piles]
        positions = spread_answers(piles, self._random)
        cards = []
        hands = mix_cards(piles, aims, self._random)
        for number, hand in enumerate(with_progress(hands, "Fitting the cards"), 1):
            card = DraftCard(number, [each.with_answer_at(positions[each]) for each in hand])
            cards.append(DealtCard(fit_card(card, self._design), hand))
        return cards

    def _spoilers(self, cards: list[DealtCard], dispensable: float) -> list[LeftOver]:
        """The questions without which the next try will be better."""
        sizes = self._design.type_sizes
        small = [card for card in cards if card.type_size < sizes[len(sizes) // 2]]
        if len(small) > dispensable:
            small = [card for card in small if card.overflows]
        tallest = [max(card.candidates, key=lambda each: each.height) for card in small]
        # Each that goes makes room on other cards too, so the shorter half gets another chance.
        worst = sorted(tallest, key=lambda each: each.height)[len(tallest) // 2 :]
        return [LeftOver(each.question, Reason.TOO_LONG) for each in worst] or [
            left for card in cards if (left := self._given_away(card))
        ]

    def _given_away(self, card: DealtCard) -> LeftOver | None:
        questions = card.questions
        for spoiled, teller in find_giveaways(questions, self._language):
            original = card.candidates[questions.index(spoiled)].question
            return LeftOver(original, Reason.GIVEAWAY, cite_question(teller))
        return None

    def _leave(self, left_over: list[LeftOver]) -> None:
        self.left_over += left_over
        gone = {left.question for left in left_over}
        self.piles = [[each for each in pile if each.question not in gone] for pile in self.piles]
        for slots in self._shared:
            piles = [self.piles[slot] for slot in slots]
            while len(max(piles, key=len)) > len(min(piles, key=len)) + 1:
                min(piles, key=len).append(max(piles, key=len).pop())


def _list_questions(piles: Iterable[Iterable[Candidate]]) -> list[DraftQuestion]:
    return [candidate.question for pile in piles for candidate in pile]
