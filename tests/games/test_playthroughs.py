"""Whole matches as the engine tells them. To record them anew: DECKFORGE_RECORD=1 make test"""

import os
from pathlib import Path

import pytest

from deckforge.games.bots import choose_bot_action
from deckforge.games.narration import Narrator
from tests.games.positions import deck_for, new_match


@pytest.mark.parametrize("game", ["ring", "pathways"])
def test_a_recorded_match(game):
    match, lines = new_match(deck_for(game, cards=12), seed=5), []
    while match.winner is None:
        if asked := match.asked:
            lines.append(f"  Card {asked.card.number}: {asked.question.text}")
        match.act(choose_bot_action(match))
        events = Narrator(match).events(match.history[-1])
        lines += [event.text if event.kind == "turn" else f"  {event.text}" for event in events]
    record = Path(__file__).with_name("playthroughs") / f"{game}.txt"
    if os.environ.get("DECKFORGE_RECORD"):
        record.write_text("\n".join(lines) + "\n", "utf-8")
    assert lines == record.read_text("utf-8").splitlines()
