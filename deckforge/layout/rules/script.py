"""What the rule sheet says, in order: the keys of words/LANGUAGE/rules.toml, each with an icon."""

from typing import NamedTuple

from deckforge.games.pathways.board import COUNTRIES
from deckforge.model.game import PathwaysGame, PathwaysOptions, RingGame, RingOptions

RIGHT, WRONG = "circle-check", "circle-xmark"


class Section(NamedTuple):
    heading: str
    rules: dict[str, str]  # each key's icon


_ASKING = Section("asking", {"reader": "comment", "agree": "handshake"})


def script_of(game: RingGame | PathwaysGame, categories: int) -> list[Section]:
    if isinstance(game, RingGame):
        return _ring(game.options)
    return _pathways(game.options, categories)


def _ring(options: RingOptions) -> list[Section]:
    turn = {f"ring_move_{options.direction}": "dice", "ring_question": "circle-question"}
    if options.extra_turn == "owned":
        turn |= {"ring_new_token": RIGHT, "ring_held_token": RIGHT}
    else:
        turn |= {"ring_any_right": RIGHT}
    return [
        Section("set_up", {"ring_pile": "layer-group", "ring_start": "chess-pawn"}),
        _ASKING,
        Section("ring_collecting", turn | {"ring_wrong": WRONG}),
        Section("ring_heading_in", {"ring_corner": "flag", "ring_spoke": "shoe-prints"}),
        Section("ring_final", {"ring_win": "trophy"}),
        Section("short_game", {"ring_time": "hourglass-half", "tie": "scale-balanced"}),
    ]


def _pathways(options: PathwaysOptions, categories: int) -> list[Section]:
    moves = {"pathways_roll": "dice", "pathways_other": "angle-up", "pathways_own": "angles-up"}
    moves |= {"pathways_logo": "forward-step", "pathways_flag": "flag"}
    answers = {f"pathways_asks_{options.logo_asks}": "circle-question", "pathways_right": RIGHT}
    answers |= {f"pathways_wrong_{options.wrong_answer}": WRONG}
    summit = {"pathways_double": "dice-two", "pathways_triple": "trophy"}
    tie = "tie_sixth" if categories > COUNTRIES else "tie"
    return [
        Section("set_up", {"pathways_pile": "layer-group", "pathways_start": "chess-pawn"}),
        _ASKING,
        Section("pathways_moving", moves),
        Section("pathways_answering", answers),
        Section("pathways_summit", summit | {"pathways_shortcut": "forward-step"}),
        Section("short_game", {"pathways_time": "hourglass-half", tie: "scale-balanced"}),
    ]
