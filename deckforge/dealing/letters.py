"""Spreads the correct letter evenly, in each category and in the whole deck."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from deckforge.dealing.candidates import Candidate


def answer_positions(piles: Sequence[Sequence[Candidate]], random: Random) -> dict[Candidate, int]:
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
        in_pile[slot, position] += 1
        in_deck[position] += 1
    return positions
