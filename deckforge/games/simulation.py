"""Bots play whole matches on the real engine; figures from them come with confidence intervals."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil, floor, sqrt
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple, Self

from deckforge.games.bots import choose_bot_action
from deckforge.games.chance import Chance
from deckforge.games.match import Match
from deckforge.games.table import Table
from deckforge.model.deck import Deck
from deckforge.model.errors import BadChoiceError

MOST_STEPS = 60_000  # some 20,000 questions: a week without sleep

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


class Outcome(NamedTuple):
    questions: int
    winner: int  # the player, as seated at the table
    winning_seat: int  # the same player, counted from the one who started
    busiest_category: int  # the most questions that one category had to supply


def play_matches(deck: Deck, table: Table, seed: int) -> Iterator[Outcome]:
    """Match after match, without end."""
    seeds = Chance(seed)
    while True:
        yield _play_out(Match(deck, table, seeds.pick(range(2**53))))


def _play_out(match: Match) -> Outcome:
    while (winner := match.winner) is None:
        if match.step > MOST_STEPS:
            raise BadChoiceError(
                "With so few right answers a match hardly ever ends. Give a higher --accuracy."
            )
        match.act(choose_bot_action(match))
    asked = Counter(step.asked.category for step in match.history if step.asked)
    seat = (winner - (match.state.first or 0)) % len(match.table.players)
    return Outcome(asked.total(), winner, seat, max(asked.values()))


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def times(self, factor: float) -> Self:
        return type(self)(*(number * factor for number in self))

    def minus(self, amount: float) -> Self:
        return type(self)(*(number - amount for number in self))


def estimate_mean(sample: Sequence[int]) -> Estimate:
    mean = fmean(sample)
    margin = _Z * stdev(sample) / sqrt(len(sample)) if len(sample) > 1 else 0
    return Estimate(mean, mean - margin, mean + margin)


def estimate_quantile(sample: Sequence[int], share: float) -> Estimate:
    """The least value that this share of the sample does not exceed. The interval is of ranks."""
    ranked, size = sorted(sample), len(sample)
    rank, margin = size * share, _Z * sqrt(size * share * (1 - share))
    ranks = (ceil(rank), floor(rank - margin), ceil(rank + margin) + 1)
    return Estimate._make(ranked[min(max(rank, 1), size) - 1] for rank in ranks)


def estimate_share(sample: Sequence[bool]) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    hits, size = sum(sample), len(sample)
    centre = (hits + _Z**2 / 2) / (size + _Z**2)
    margin = _Z * sqrt(hits * (size - hits) / size + _Z**2 / 4) / (size + _Z**2)
    share = hits / size
    return Estimate(share, min(share, max(0, centre - margin)), max(share, min(1, centre + margin)))
