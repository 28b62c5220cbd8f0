"""What a run of matches under one set of rules shows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from deckforge.games.estimates import Estimate, mean_of, quantile_of, share_of
from deckforge.games.simulation import Outcome

ENOUGH = 0.95  # cards are enough when this share of matches repeats nothing


class Length(NamedTuple):
    mean: Estimate
    median: Estimate
    p90: Estimate

    def times(self, factor: float) -> Self:
        return type(self)(*(estimate.times(factor) for estimate in self))


class Cards(NamedTuple):
    for_no_repeated_question: Estimate  # as the draw passes over what was asked
    for_no_repeated_card: Estimate
    deck_suffices: Estimate  # the share of matches in which no category runs out


@dataclass(frozen=True)
class Figures:
    rules: dict[str, object]
    questions: Length
    minutes: Length
    fits_lesson: Estimate
    wins_by_seat: list[Estimate]
    wins_by_player: list[Estimate]
    cards: Cards
    histogram: Counter[int]  # matches, by their number of questions

    @property
    def first_seat_gain(self) -> Estimate:
        """Its share of the wins, above a fair share."""
        return self.wins_by_seat[0].minus(1 / len(self.wins_by_seat))

    @classmethod
    def of(
        cls,
        outcomes: Sequence[Outcome],
        *,
        rules: dict[str, object],
        players: int,
        cards: int,
        pace: float,
        lesson: float,
    ) -> Self:
        questions, winners, seats, busiest = zip(*outcomes, strict=True)
        length = Length(
            mean_of(questions), quantile_of(questions, 0.5), quantile_of(questions, 0.9)
        )
        return cls(
            rules=rules,
            questions=length,
            minutes=length.times(pace / 60),
            fits_lesson=share_of([count * pace <= lesson * 60 for count in questions]),
            wins_by_seat=_wins(seats, players),
            wins_by_player=_wins(winners, players),
            cards=Cards(
                quantile_of(busiest, ENOUGH),
                quantile_of(questions, ENOUGH),
                share_of([count <= cards for count in busiest]),
            ),
            histogram=Counter(questions),
        )


def _wins(winners: Sequence[int], players: int) -> list[Estimate]:
    return [share_of([winner == one for winner in winners]) for one in range(players)]
