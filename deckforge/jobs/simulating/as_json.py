"""A simulation as JSON. Each estimate `x` has its confidence interval in `x_interval`."""

from collections.abc import Mapping

from deckforge.games.estimates import CONFIDENCE, Estimate
from deckforge.jobs.simulating.figures import Figures
from deckforge.jobs.simulating.job import Simulation

Json = dict[str, object]


def simulation_as_json(simulation: Simulation) -> Json:
    deck, options, strongest = simulation.deck, simulation.options, simulation.strongest
    ids = [category.id for category in deck.categories]
    own, *others = (_figures(figures) for figures in simulation.figures)
    return {
        "format": "deckforge-simulation",
        "version": 1,
        "title": deck.title,
        "rule_set": deck.game.rule_set,
        "cards_in_deck": len(deck.cards),
        "players": len(simulation.table.players),
        "accuracy": [dict(zip(ids, shares, strict=True)) for shares in simulation.accuracies],
        "strongest_player": None if strongest is None else strongest + 1,
        "games": options.games,
        "seed": options.seed,
        "pace_seconds": options.pace,
        "lesson_minutes": options.lesson,
        "confidence": CONFIDENCE,
        **own,
        "comparisons": others,
    }


def _figures(figures: Figures) -> Json:
    shares: dict[str, Estimate | list[Estimate]] = {
        "fits_lesson": figures.fits_lesson,
        "wins_by_seat": figures.wins_by_seat,
        "first_seat_gain": figures.first_seat_gain,
        "wins_by_player": figures.wins_by_player,
    }
    bars = sorted(figures.histogram.items())
    return {
        "rules": figures.rules,
        "questions": _with_intervals(figures.questions._asdict()),
        "minutes": _with_intervals(figures.minutes._asdict()),
        **_with_intervals(shares),
        "cards": _with_intervals(figures.cards._asdict()),
        "histogram": [{"questions": questions, "matches": matches} for questions, matches in bars],
    }


def _with_intervals(estimates: Mapping[str, Estimate | list[Estimate]]) -> Json:
    result: Json = {}
    for key, estimate in estimates.items():
        if isinstance(estimate, Estimate):
            result[key], result[f"{key}_interval"] = estimate.value, _interval(estimate)
        else:
            result[key] = [one.value for one in estimate]
            result[f"{key}_interval"] = [_interval(one) for one in estimate]
    return result


def _interval(estimate: Estimate) -> list[float]:
    return [estimate.low, estimate.high]
