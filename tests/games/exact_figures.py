"""Figures that a separate program computed exactly from the rules, to one decimal place."""

from math import copysign
from statistics import NormalDist
from typing import NamedTuple

from deckforge.catalog.rule_options import set_rule
from deckforge.games.simulation import CONFIDENCE
from deckforge.jobs.simulating import SimulationOptions, simulate

TOLERANCE = 3.3  # standard errors: one true figure in a thousand lies further out
ROUNDING = 0.05

MEAN_QUESTIONS = {  # for one to five players
    ("film", 0.5): (21.7, 36.9, 51.1, 64.6, 77.8),
    ("film", 0.7): (15.5, 27.1, 38.2, 49.0, 59.5),
    ("ambassadors", 0.5): (29.0, 44.4, 59.1, 73.2, 86.9),
    ("ambassadors", 0.7): (21.1, 34.9, 47.9, 60.5, 72.9),
}
# The rest are for four players who are right 70% of the time.
MEAN_QUESTIONS_BY_RULE = {
    ("film", "direction=clockwise"): 61.9,
    ("film", "extra_turn=any"): 45.6,
    ("ambassadors", "slots=2"): 49.3,
    ("ambassadors", "wrong_answer=gate"): 68.1,
    ("ambassadors", "wrong_answer=retreat"): 74.8,
}
FIRST_AND_LAST_SEATS_WINS = {"film": (31.4, 19.5), "ambassadors": (30.7, 20.0)}


class Case(NamedTuple):
    game: str
    accuracy: float
    players: int
    rule: str
    questions: float


CASES = [
    *(
        Case(game, accuracy, players, "", mean)
        for (game, accuracy), means in MEAN_QUESTIONS.items()
        for players, mean in enumerate(means, 1)
    ),
    *(Case(game, 0.7, 4, rule, mean) for (game, rule), mean in MEAN_QUESTIONS_BY_RULE.items()),
]


def compare(case, deck, games, seed):
    """For each figure: its name, the exact value, the simulated one, the gap in standard errors."""
    if case.rule:
        deck = deck.model_copy(update={"game": set_rule(deck.game, *case.rule.split("="))})
    options = SimulationOptions(case.players, [str(case.accuracy)], games=games, seed=seed)
    [figures] = simulate(deck, options).figures
    pairs = {"mean questions": (case.questions, figures.questions.mean)}
    if (case.accuracy, case.players, case.rule) == (0.7, 4, ""):
        first, last = FIRST_AND_LAST_SEATS_WINS[case.game]
        pairs["first seat wins, %"] = first, figures.wins_by_seat[0].times(100)
        pairs["last seat wins, %"] = last, figures.wins_by_seat[-1].times(100)
    return [(name, exact, got.value, _errors(exact, got)) for name, (exact, got) in pairs.items()]


def _errors(exact, estimate):
    error = (estimate.high - estimate.low) / 2 / NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    gap = estimate.value - exact
    return copysign(max(0, abs(gap) - ROUNDING), gap) / error
