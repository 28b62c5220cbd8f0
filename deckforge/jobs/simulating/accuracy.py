"""Seats the bots of a simulation, from accuracies written as `[CATEGORY=]P[,P…]`."""

from collections.abc import Sequence

from deckforge.games.rule_sets import rules_for
from deckforge.games.table import BOT_ACCURACY, Player, Table
from deckforge.jobs.proofreading import chosen_questions
from deckforge.model.deck import Deck
from deckforge.model.errors import BadChoiceError
from deckforge.model.text import quoted

USUAL_PLAYERS = 4


def table_of_bots(deck: Deck, players: int | None, accuracies: Sequence[str]) -> Table:
    """Without `players`, there are as many as accuracies are listed."""
    general: list[float] = []
    by_category: dict[str, list[float]] = {}
    for accuracy in accuracies:
        name, _, listed = accuracy.rpartition("=")
        shares = [_share(text, accuracy) for text in listed.split(",")]
        if name:
            chosen = chosen_questions(deck, categories=[name])
            by_category |= {question.category: shares for _, question in chosen}
        else:
            general += shares
    lists = [general or [BOT_ACCURACY], *by_category.values()]
    if players is None:
        players = next((len(shares) for shares in lists if len(shares) > 1), USUAL_PLAYERS)
    rules_for(deck).require_seats(players)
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
            f"--accuracy cannot be {quoted(accuracy)}. Give a share from 0 to 1, "
            "with a decimal point: 0.7 for everybody, 0.8,0.6 by player, or History=0.5."
        )
    return share
