"""Actions are offered only to the seat that may take them."""

import pytest

from deckforge.games.bots import choose_bot_action
from deckforge.games.match import Match
from deckforge.games.table import Player, Table
from deckforge.games.view import build_view
from tests.decks import make_deck


@pytest.mark.parametrize("categories", [6, 5], ids=["ring", "pathways"])
def test_only_the_person_to_act_and_the_shared_screen_get_offers(categories):
    players = (Player(name="Owls"), Player(name="Foxes"), Player(name="Bot", bot=True))
    match = Match(make_deck(categories=categories), Table(players=players), seed=1)
    actors = set()
    while match.winner is None:
        offered = [viewer for viewer in (None, 0, 1, 2) if build_view(match, viewer).offers]
        assert offered == ([] if players[match.actor].bot else [None, match.actor])
        actors.add(match.actor)
        match.act(choose_bot_action(match))
    assert actors == {0, 1, 2}
