"""Chooses which questions share a card, by swapping them between cards while that helps.

The costs are ranked: a giveaway outweighs small type, which outweighs uneven difficulty.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from deckforge.checks.meaning.giveaways import Giveaway, list_giveaways
from deckforge.checks.meaning.questions import read_meanings
from deckforge.checks.meaning.tokens import parse_numbers
from deckforge.dealing.candidates import Candidate
from deckforge.dealing.left_over import is_accepted
from deckforge.model.draft import DraftQuestion
from deckforge.model.progress import with_progress

GIVEAWAY, MENTION, UNEVENNESS = 1e9, 4.0, 0.5  # in the unit of a card's excess height, squared
SECOND_PICTURE = 400.0  # a card has room for one picture at most, as a rule
ROUNDS = 60
LEAST_MEETINGS = 3000  # a small deck needs more rounds to try every swap

Clashes = dict[DraftQuestion, dict[DraftQuestion, float]]


class Aims(NamedTuple):
    room: float  # mm that a face's bands share
    levels: Mapping[str, str]
    clashes: Clashes


def weigh_clashes(giveaways: Iterable[Giveaway], mentions: Iterable[Giveaway]) -> Clashes:
    clashes: Clashes = {}
    for pairs, cost in ((mentions, MENTION), (giveaways, GIVEAWAY)):
        for one, other in pairs:
            clashes.setdefault(one, {})[other] = clashes.setdefault(other, {})[one] = cost
    return clashes


def mix_cards(
    piles: Sequence[Sequence[Candidate]], aims: Aims, random: Random
) -> list[list[Candidate]]:
    """Cards from piles of one size, a pile per category."""
    hands = [_Hand(aims) for _ in piles[0]]
    for pile in piles:  # a fair start: the tallest question goes to the emptiest card
        hands.sort(key=lambda hand: hand.front + hand.back)
        for hand, candidate in zip(
            hands, sorted(pile, key=lambda c: -c.front - c.back), strict=True
        ):
            hand.add(candidate)
    rounds = max(ROUNDS, LEAST_MEETINGS // max(len(hands), 10))
    for _ in with_progress(range(rounds), "Dealing"):
        random.shuffle(hands)
        for one, other in zip(hands[::2], hands[1::2], strict=False):
            for slot, (mine, theirs) in enumerate(zip(one.held, other.held, strict=True)):
                # A swap that changes nothing may open the way for one that does.
                if one.cost_of(mine, theirs) + other.cost_of(theirs, mine) < 1e-6:
                    one.put(slot, theirs)
                    other.put(slot, mine)
    return [hand.held for hand in hands]


class _Hand:
    """A card in the making, with running totals."""

    def __init__(self, aims: Aims) -> None:
        self.room, self.levels, self.clashes = aims
        self.held: list[Candidate] = []
        self.front = self.back = 0.0
        self.pictures = 0
        self.mix: Counter[str | None] = Counter()

    def add(self, candidate: Candidate) -> None:
        self.held.append(candidate)
        self._count(candidate, 1)

    def put(self, slot: int, candidate: Candidate) -> None:
        self._count(self.held[slot], -1)
        self._count(candidate, 1)
        self.held[slot] = candidate

    def cost_of(self, old: Candidate, new: Candidate) -> float:
        """How much worse the card would be with `new` in place of `old`."""
        cost = self._crowding(self.front + new.front - old.front) - self._crowding(self.front)
        cost += self._crowding(self.back + new.back - old.back) - self._crowding(self.back)
        if gained := bool(new.question.picture) - bool(old.question.picture):
            cost += SECOND_PICTURE * (self.pictures if gained > 0 else 1 - self.pictures)
        leaving, coming = self._level(old), self._level(new)
        if leaving != coming:
            cost += UNEVENNESS * (self.mix[coming] - self.mix[leaving] + 1)
        return cost + (self._clash(new, old) - self._clash(old, old))

    def _count(self, candidate: Candidate, sign: int) -> None:
        self.front += sign * candidate.front
        self.back += sign * candidate.back
        self.pictures += sign * bool(candidate.question.picture)
        self.mix[self._level(candidate)] += sign

    def _crowding(self, height: float) -> float:
        return (height - self.room) * (height - self.room) if height > self.room else 0

    def _level(self, candidate: Candidate) -> str | None:
        return self.levels.get(candidate.question.detail("difficulty").text)

    def _clash(self, candidate: Candidate, leaving: Candidate) -> float:
        costs = self.clashes.get(candidate.question)
        return sum(costs.get(c.question, 0) for c in self.held if c is not leaving) if costs else 0


MOST_MENTIONS = 30  # an answer that more questions mention is a common word, and tells nothing


def find_giveaways(questions: Sequence[DraftQuestion], language: str) -> list[Giveaway]:
    pairs = list_giveaways(questions, language)
    return [pair for pair in pairs if not is_accepted("giveaway", pair.spoiled)]


def find_mentions(questions: Sequence[DraftQuestion], language: str) -> Iterator[Giveaway]:
    """Questions that merely hold another's answer.

    Most such pairs are harmless, so `validate` is silent on them, but parting them costs nothing.
    """
    deck = read_meanings(questions, language)
    holding = defaultdict(list)
    for meaning in deck:
        for stem in meaning.asked.weights:
            holding[stem].append(meaning)
    for meaning in deck:
        answer = meaning.answer.weights.keys()
        rarest = min((holding[stem] for stem in answer), key=len, default=[])
        for other in rarest if len(rarest) <= MOST_MENTIONS else ():
            if other is not meaning and answer <= other.asked.weights.keys():
                yield Giveaway(meaning.question, other.question)


MOST_LEVELS = 5


def assign_levels(cells: Iterable[str]) -> dict[str, str]:
    """Each cell's level. A fine scale, such as a percentage, is cut into fifths."""
    filled = [cell for cell in cells if cell]
    levels = {cell: cell.casefold() for cell in filled}
    if len(levels) > MOST_LEVELS and (values := parse_numbers(filled)):
        scale = sorted(values)
        for cell, value in zip(filled, values, strict=True):
            levels[cell] = str(bisect_left(scale, value) * MOST_LEVELS // len(scale))
    return levels


def spread_answers(piles: Sequence[Sequence[Candidate]], random: Random) -> dict[Candidate, int]:
    """Questions with the least choice go first, in a random order that leaves no pattern."""
    positions = {}
    in_deck: Counter[int] = Counter()
    in_pile: Counter[tuple[int, int]] = Counter()
    turns = [(slot, candidate) for slot, pile in enumerate(piles) for candidate in pile]
    random.shuffle(turns)
    for slot, candidate in sorted(turns, key=lambda turn: (len(turn[1].orders), turn[0])):
        *_, position = min(
            (in_pile[slot, position], in_deck[position], random.random(), position)
            for position in candidate.orders
        )
        positions[candidate] = position
        in_pile[slot, position] += not candidate.question.is_open
        in_deck[position] += not candidate.question.is_open
    return positions
