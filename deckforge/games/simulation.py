"""Bots play whole matches on the real engine, and each match is boiled down to a few numbers."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from deckforge.games.bots import bot_action
from deckforge.games.chance import Chance
from deckforge.games.match import Match
from deckforge.games.table import Table
from deckforge.model.deck import Deck
from deckforge.model.errors import BadChoiceError

MOST_STEPS = 60_000  # some 20,000 questions: a week without sleep


class Outcome(NamedTuple):
    questions: int
    winner: int  # the player, as seated at the table
    winning_seat: int  # the same player, counted from the one who started
    busiest_category: int  # the most questions that one category had to supply


def outcomes(deck: Deck, table: Table, seed: int) -> Iterator[Outcome]:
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
        match.act(bot_action(match))
    asked = Counter(step.asked.category for step in match.history if step.asked)
    seat = (winner - (match.state.first or 0)) % len(match.table.players)
    return Outcome(asked.total(), winner, seat, max(asked.values()))
