"""The end of a match whose time is up: the furthest player wins, or the tied play it off."""

from deckforge.games.rule_set import RuleSet
from deckforge.games.state import State


def ends_round(before: State, after: State) -> bool:
    return 0 < before.turn < after.turn and after.seat == after.first


def call_time(rules: RuleSet, before: State, after: State, categories: int) -> State:
    """Stop the match at the step from `before` to `after`, which ended a round."""
    players, first = len(after.pawns), after.seat
    if first != before.seat:
        # Opening the next turn may have stepped a pawn on to its spoke: that turn is not played.
        after = after.moved(before.pawns[first])
    seats = [(first + place) % players for place in range(players)]
    furthest = max(rules.progress(after, seat) for seat in seats)
    rivals = tuple(seat for seat in seats if rules.progress(after, seat) == furthest)
    return _ask_rivals(rules, after._replace(rivals=rivals, seat=rivals[0]), categories)


def break_tie(rules: RuleSet, state: State, right: bool, categories: int) -> State:
    state = state.scored(right)
    return state if state.scores else _ask_rivals(rules, state, categories)


def _ask_rivals(rules: RuleSet, state: State, categories: int) -> State:
    """One round of the tie-break. Everyone in it gets the same category."""
    if len(state.rivals) == 1:
        return state._replace(phase="over", rivals=())
    fixed = rules.tie_category
    return state.asking((state.category + 1) % categories if fixed is None else fixed)
