"""Simulation: how long a match lasts, how fair it is, and how many cards it needs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import fmean
from typing import NamedTuple, Self

from deckforge.catalog.rule_options import list_rule_choices, parse_rule_key, set_rule
from deckforge.games.simulation import (
    CONFIDENCE,
    Estimate,
    Outcome,
    estimate_mean,
    estimate_quantile,
    estimate_share,
    play_matches,
)
from deckforge.games.spec import load_rules, require_board_game
from deckforge.games.table import BOT_ACCURACY, Player, Table
from deckforge.jobs.proofreading import choose_questions
from deckforge.model.deck import Deck
from deckforge.model.errors import BadChoiceError
from deckforge.model.progress import show_progress
from deckforge.model.text import quote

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
            estimate_mean(questions),
            estimate_quantile(questions, 0.5),
            estimate_quantile(questions, 0.9),
        )
        return cls(
            rules=rules,
            questions=length,
            minutes=length.times(pace / 60),
            fits_lesson=estimate_share([count * pace <= lesson * 60 for count in questions]),
            wins_by_seat=_estimate_wins(seats, players),
            wins_by_player=_estimate_wins(winners, players),
            cards=Cards(
                estimate_quantile(busiest, ENOUGH),
                estimate_quantile(questions, ENOUGH),
                estimate_share([count <= cards for count in busiest]),
            ),
            histogram=Counter(questions),
        )


def _estimate_wins(winners: Sequence[int], players: int) -> list[Estimate]:
    return [estimate_share([winner == one for winner in winners]) for one in range(players)]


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


def simulate(deck: Deck, options: SimulationOptions) -> Simulation:
    table = seat_bots(deck, options.players, options.accuracies)
    decks, games = _list_alternatives(deck, options.comparisons), options.games
    figures = []
    for index, ruled in enumerate(decks):
        sample = []
        with show_progress("Playing matches") as advance:
            for outcome in islice(play_matches(ruled, table, options.seed), games):
                sample.append(outcome)
                advance(index * games + len(sample), len(decks) * games)
        figures.append(
            Figures.of(
                sample,
                rules=ruled.game.option_values,
                players=len(table.players),
                cards=len(deck.cards),
                pace=options.pace,
                lesson=options.lesson,
            )
        )
    return Simulation(deck, options, table, figures)


def _list_alternatives(deck: Deck, comparisons: Sequence[str]) -> list[Deck]:
    """The deck, and a copy for each value compared. A bare key stands for all its values."""
    games = [deck.game]
    for comparison in comparisons:
        key, _, listed = comparison.partition("=")
        values = (
            listed.split(",")
            if listed
            else list_rule_choices(deck.game).get(parse_rule_key(key), [""])
        )
        for value in values:
            if (game := set_rule(deck.game, key, value)) not in games:
                games.append(game)
    decks = [deck.model_copy(update={"game": game}) for game in games]
    for ruled in decks:
        load_rules(ruled)  # refuses an impossible rule now, not after the other runs
    return decks


USUAL_PLAYERS = 4


def seat_bots(deck: Deck, players: int | None, accuracies: Sequence[str]) -> Table:
    """Without `players`, there are as many as accuracies are listed."""
    general: list[float] = []
    by_category: dict[str, list[float]] = {}
    for accuracy in accuracies:
        name, _, listed = accuracy.rpartition("=")
        shares = [_share(text, accuracy) for text in listed.split(",")]
        if name:
            chosen = choose_questions(deck, categories=[name])
            by_category |= {question.category: shares for _, question in chosen}
        else:
            general += shares
    lists = [general or [BOT_ACCURACY], *by_category.values()]
    if players is None:
        players = next((len(shares) for shares in lists if len(shares) > 1), USUAL_PLAYERS)
    require_board_game(deck).require_seats(players)
    if odd := next((shares for shares in lists if len(shares) not in (1, players)), None):
        raise BadChoiceError(
            f"--accuracy lists {len(odd)} values, and the number of players is {players}. "
            "Give one value for everybody, or one for each player."
        )
    columns = [by_category.get(category.id, lists[0]) for category in deck.categories]
    return Table(
        players=tuple(
            Player(
                name=f"Player {seat + 1}",
                bot=True,
                accuracy=tuple(shares[seat % len(shares)] for shares in columns),
            )
            for seat in range(players)
        )
    )


def _share(text: str, accuracy: str) -> float:
    text = text.strip()
    try:
        share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        share = -1
    if not 0 <= share <= 1:
        raise BadChoiceError(
            f"--accuracy cannot be {quote(accuracy)}. Give a share from 0 to 1, "
            "with a decimal point: 0.7 for everybody, 0.8,0.6 by player, or History=0.5."
        )
    return share


Json = dict[str, object]


def dump_simulation(simulation: Simulation) -> Json:
    deck, options, strongest = simulation.deck, simulation.options, simulation.strongest
    ids = [category.id for category in deck.categories]
    own, *others = (_dump_figures(figures) for figures in simulation.figures)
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


def _dump_figures(figures: Figures) -> Json:
    shares: dict[str, Estimate | list[Estimate]] = {
        "fits_lesson": figures.fits_lesson,
        "wins_by_seat": figures.wins_by_seat,
        "first_seat_gain": figures.first_seat_gain,
        "wins_by_player": figures.wins_by_player,
    }
    bars = sorted(figures.histogram.items())
    return {
        "rules": figures.rules,
        "questions": _dump_estimates(figures.questions._asdict()),
        "minutes": _dump_estimates(figures.minutes._asdict()),
        **_dump_estimates(shares),
        "cards": _dump_estimates(figures.cards._asdict()),
        "histogram": [{"questions": questions, "matches": matches} for questions, matches in bars],
    }


def _dump_estimates(estimates: Mapping[str, Estimate | list[Estimate]]) -> Json:
    result: Json = {}
    for key, estimate in estimates.items():
        if isinstance(estimate, Estimate):
            result[key], result[f"{key}_interval"] = estimate.value, _dump_interval(estimate)
        else:
            result[key] = [one.value for one in estimate]
            result[f"{key}_interval"] = [_dump_interval(one) for one in estimate]
    return result


def _dump_interval(estimate: Estimate) -> list[float]:
    return [estimate.low, estimate.high]
