"""Runs the matches of a simulation: under the deck's rules, and under each alternative."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import fmean

from deckforge.catalog.rule_options import rule_choices, rule_key, with_rule
from deckforge.games.rule_sets import rules_for
from deckforge.games.simulation import outcomes
from deckforge.games.table import Table
from deckforge.jobs.simulating.accuracy import table_of_bots
from deckforge.jobs.simulating.figures import Figures
from deckforge.model.deck import Deck
from deckforge.model.game import CardsOnly


@dataclass(frozen=True)
class SimulationOptions:
    players: int | None = None
    accuracies: Sequence[str] = ()  # each `[CATEGORY=]P[,P…]`
    comparisons: Sequence[str] = ()  # each `KEY[=VALUE,…]`
    games: int = 2000
    seed: int = 1
    pace: float = 30  # seconds a question, rolling and moving included
    lesson: float = 45  # minutes


@dataclass(frozen=True)
class Simulation:
    deck: Deck
    options: SimulationOptions
    table: Table
    figures: list[Figures]  # under the deck's own rules first

    @property
    def accuracies(self) -> list[list[float]]:
        """By player, then by category."""
        categories = range(len(self.deck.categories))
        return [[player.accuracy_in(c) for c in categories] for player in self.table.players]

    @property
    def strongest(self) -> int | None:
        """The one player whose mean accuracy is the highest, if there is such a one."""
        means = [round(fmean(own), 9) for own in self.accuracies]
        best = max(means)
        return means.index(best) if len(means) > 1 and means.count(best) == 1 else None


def simulate(
    deck: Deck,
    options: SimulationOptions,
    progress: Callable[[int, int], None] = lambda _done, _total: None,
) -> Simulation:
    table = table_of_bots(deck, options.players, options.accuracies)
    decks, games = _alternatives(deck, options.comparisons), options.games
    figures = []
    for index, ruled in enumerate(decks):
        sample = []
        for outcome in islice(outcomes(ruled, table, options.seed), games):
            sample.append(outcome)
            progress(index * games + len(sample), len(decks) * games)
        figures.append(
            Figures.of(
                sample,
                rules={} if isinstance(ruled.game, CardsOnly) else dict(ruled.game.options),
                players=len(table.players),
                cards=len(deck.cards),
                pace=options.pace,
                lesson=options.lesson,
            )
        )
    return Simulation(deck, options, table, figures)


def _alternatives(deck: Deck, comparisons: Sequence[str]) -> list[Deck]:
    """The deck, and a copy for each value compared. A bare key stands for all its values."""
    games = [deck.game]
    for comparison in comparisons:
        key, _, listed = comparison.partition("=")
        values = listed.split(",") if listed else rule_choices(deck.game).get(rule_key(key), [""])
        for value in values:
            if (game := with_rule(deck.game, key, value)) not in games:
                games.append(game)
    decks = [deck.model_copy(update={"game": game}) for game in games]
    for ruled in decks:
        rules_for(ruled)  # refuses an impossible rule now, not after the other runs
    return decks
