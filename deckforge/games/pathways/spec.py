"""The pathways game's spec."""

from __future__ import annotations

from typing import TYPE_CHECKING

from deckforge.games.spec import ASKING, RIGHT_ICON, WRONG_ICON, BoardGameSpec, Die, Section
from deckforge.model.game import COUNTRIES, PathwaysGame

if TYPE_CHECKING:
    from deckforge.games.rules import RuleSet


class Spec(BoardGameSpec[PathwaysGame]):
    description = "pathways game"
    seats = COUNTRIES  # a column each
    die = Die((0, 1, 2, 3, 4, 5), shows_categories=True)
    board_drawing = "pathways"

    def rules(self) -> RuleSet:
        from deckforge.games.pathways.rules import pathways_rules

        return pathways_rules(self.game.options, self.categories)

    def rule_sheet(self) -> list[Section]:
        options = self.game.options
        moves = {"pathways_roll": "dice", "pathways_other": "angle-up", "pathways_own": "angles-up"}
        moves |= {"pathways_logo": "forward-step", "pathways_flag": "flag"}
        answers = {
            f"pathways_asks_{options.logo_asks}": "circle-question",
            "pathways_right": RIGHT_ICON,
        }
        answers |= {f"pathways_wrong_{options.wrong_answer}": WRONG_ICON}
        summit = {"pathways_double": "dice-two", "pathways_triple": "trophy"}
        tie = "tie_sixth" if self.categories > COUNTRIES else "tie"
        return [
            Section("set_up", {"pathways_pile": "layer-group", "pathways_start": "chess-pawn"}),
            ASKING,
            Section("pathways_moving", moves),
            Section("pathways_answering", answers),
            Section("pathways_summit", summit | {"pathways_shortcut": "forward-step"}),
            Section("short_game", {"pathways_time": "hourglass-half", tie: "scale-balanced"}),
        ]
