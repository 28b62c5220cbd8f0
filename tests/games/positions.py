"""Builds a position, and plays a script from it."""

from deckforge.catalog.rule_options import set_rule
from deckforge.games.match import Match
from deckforge.games.rules import Action, State
from deckforge.games.table import Player, Table
from deckforge.model.game import PathwaysGame, RingGame
from tests.decks import make_deck


def deck_for(game, cards=4, categories=6, **options):
    game = {"ring": RingGame, "pathways": PathwaysGame}[game]()
    for key, value in options.items():
        game = set_rule(game, key, str(value))
    return make_deck(cards, categories, game)


def position(*pawns, tokens=()):
    """The first seat is to roll, and holds the tokens."""
    held = (frozenset(tokens), *[frozenset()] * (len(pawns) - 1))
    return State("roll", 0, pawns, held, turn=1, first=0)


def played(rules, state, *script):
    """A number is a roll, True and False are verdicts, and a pair is any other action."""
    for step in script:
        if isinstance(step, bool):
            phases, action = {"answer"}, Action("verdict", step)
        elif isinstance(step, int):
            phases, action = {"roll"}, Action("roll", step)
        else:
            phases, action = {step[0], "final"}, Action(*step)
            assert action in rules.list_choices(state)
        assert state.phase in phases
        state = rules.apply(state, action)
    return state


def new_match(deck, people=2, bots=0, seed=1, stopwatch=None, **table):
    players = [Player(name=f"P{seat + 1}", bot=seat >= people) for seat in range(people + bots)]
    return Match(deck, Table(players=players, **table), seed, stopwatch=stopwatch)
