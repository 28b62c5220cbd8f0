"""The ring game's spec."""

from __future__ import annotations

from typing import TYPE_CHECKING

from deckforge.games.spec import ASKING, RIGHT_ICON, WRONG_ICON, BoardGameSpec, Die, Section
from deckforge.model.game import RingGame

if TYPE_CHECKING:
    from deckforge.games.rules import RuleSet


class Spec(BoardGameSpec[RingGame]):
    description = "ring game"
    seats = 6
    die = Die((1, 2, 3, 4, 5, 6))
    has_tokens = True
    board_drawing = "ring"

    def rules(self) -> RuleSet:
        from deckforge.games.ring.rules import ring_rules

        return ring_rules(self.game.options, self.game.board)

    def rule_sheet(self) -> list[Section]:
        options = self.game.options
        turn = {f"ring_move_{options.direction}": "dice", "ring_question": "circle-question"}
        if options.extra_turn == "owned":
            turn |= {"ring_new_token": RIGHT_ICON, "ring_held_token": RIGHT_ICON}
        else:
            turn |= {"ring_any_right": RIGHT_ICON}
        return [
            Section("set_up", {"ring_pile": "layer-group", "ring_start": "chess-pawn"}),
            ASKING,
            Section("ring_collecting", turn | {"ring_wrong": WRONG_ICON}),
            Section("ring_heading_in", {"ring_corner": "flag", "ring_spoke": "shoe-prints"}),
            Section("ring_final", {"ring_win": "trophy"}),
            Section("short_game", {"ring_time": "hourglass-half", "tie": "scale-balanced"}),
        ]
