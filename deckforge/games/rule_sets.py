"""The rule set of a deck's game."""

from functools import cache

from deckforge.games.pathways.rules import PathwaysRules
from deckforge.games.ring.rules import RingRules
from deckforge.games.rules import RuleSet
from deckforge.model.deck import Setup
from deckforge.model.errors import BadChoiceError
from deckforge.model.game import PathwaysGame, RingGame

# Rules hold no state, so every match of a simulation shares them.
_ring = cache(RingRules)
_pathways = cache(PathwaysRules)


def rules_for(setup: Setup) -> RuleSet:
    match setup.game:
        case RingGame(options=options, board=template):
            return _ring(options, template)
        case PathwaysGame(options=options):
            return _pathways(options, len(setup.categories))
    raise BadChoiceError(
        f"This deck is cards only, with {len(setup.categories)} categories and no board: a match "
        "needs five or six. To go through its questions, use deckforge play --proofread."
    )
