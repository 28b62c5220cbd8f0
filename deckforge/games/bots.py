"""How a bot plays: the rule set's preferred choice, and right as often as its accuracy says."""

from deckforge.games.match import Match
from deckforge.games.rules import RIGHT, WRONG, Action


def bot_is_to_act(match: Match) -> bool:
    return bool(match.actions) and match.table.players[match.actor].bot


def choose_bot_action(match: Match) -> Action:
    """What the bot whose turn it is does next."""
    asked, actions = match.asked, match.actions
    if asked is None:
        preferred = match.rules.pick_preferred(match.state) if len(actions) > 1 else None
        return preferred if preferred and preferred in actions else actions[0]
    accuracy = match.table.players[match.actor].accuracy_in(asked.category)
    if asked.is_open:
        return RIGHT if asked.luck < accuracy else WRONG
    correct = asked.question.correct_index
    if asked.luck < accuracy:
        return actions[correct]
    # What is left of its luck picks the wrong variant.
    miss = int((asked.luck - accuracy) / (1 - accuracy) * (len(actions) - 1))
    return actions[(correct + 1 + miss) % len(actions)]
