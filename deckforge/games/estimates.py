"""Figures from a sample of matches, each with its confidence interval."""

from collections.abc import Sequence
from math import ceil, floor, sqrt
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple, Self

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def times(self, factor: float) -> Self:
        return type(self)(*(number * factor for number in self))

    def minus(self, amount: float) -> Self:
        return type(self)(*(number - amount for number in self))


def mean_of(sample: Sequence[int]) -> Estimate:
    mean = fmean(sample)
    margin = _Z * stdev(sample) / sqrt(len(sample)) if len(sample) > 1 else 0
    return Estimate(mean, mean - margin, mean + margin)


def quantile_of(sample: Sequence[int], share: float) -> Estimate:
    """The least value that this share of the sample does not exceed. The interval is of ranks."""
    ranked, size = sorted(sample), len(sample)
    rank, margin = size * share, _Z * sqrt(size * share * (1 - share))
    ranks = (ceil(rank), floor(rank - margin), ceil(rank + margin) + 1)
    return Estimate._make(ranked[min(max(rank, 1), size) - 1] for rank in ranks)


def share_of(sample: Sequence[bool]) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    hits, size = sum(sample), len(sample)
    centre = (hits + _Z**2 / 2) / (size + _Z**2)
    margin = _Z * sqrt(hits * (size - hits) / size + _Z**2 / 4) / (size + _Z**2)
    share = hits / size
    return Estimate(share, min(share, max(0, centre - margin)), max(share, min(1, centre + margin)))
