"""The ring game's board and rules. docs/rules.md states them and marks the rulings.

The board is a square of 28 spaces, with a diagonal spoke from each corner to the centre.
"""

from functools import cache

from deckforge.games.board import Board, Space, SpaceKind
from deckforge.games.rules import Action, RuleSet, State, make_empty_state
from deckforge.model.game import RingBoard, RingOptions

CATEGORIES = 6
SIDE = CATEGORIES + 1  # steps from one corner to the next
CENTRE = "centre"

# Clockwise from the top left corner.
RING = tuple(
    f"side-{corner}-{step}" if step else f"corner-{corner}"
    for corner in range(1, 5)
    for step in range(SIDE)
)
CORNERS = RING[::SIDE]


def build_ring_board(template: RingBoard) -> Board:
    spaces = []
    tracks = []
    for side, (outer, inner) in enumerate(template.spokes):
        track = (CORNERS[side], f"spoke-{side + 1}-1", f"spoke-{side + 1}-2", CENTRE)
        tracks.append(track)
        exits = (*_list_neighbours(side * SIDE), track[1])
        spaces.append(
            Space(track[0], SpaceKind.CORNER, *_rotate(0, 0, side), exits, number=side + 1)
        )
        for step in range(1, SIDE):
            index = side * SIDE + step
            x, y = _rotate(step, 0, side)
            spaces.append(
                Space(RING[index], SpaceKind.CATEGORY, x, y, _list_neighbours(index), step - 1)
            )
        for depth, category in ((1, outer), (2, inner)):
            x, y = _rotate(depth, depth, side)
            onward = (track[depth + 1],)
            spaces.append(Space(track[depth], SpaceKind.SPOKE, x, y, onward, category - 1))
    spaces.append(Space(CENTRE, SpaceKind.CENTRE, 3, 3, (), width=2, height=2))
    return Board(SIDE + 1, SIDE + 1, {space.id: space for space in spaces}, tuple(tracks))


def _list_neighbours(index: int) -> tuple[str, str]:
    """The clockwise neighbour, then the anticlockwise one."""
    return RING[(index + 1) % len(RING)], RING[index - 1]


def _rotate(x: int, y: int, quarters: int) -> tuple[int, int]:
    for _ in range(quarters):
        x, y = SIDE - y, x
    return x, y


_STARTS = tuple(Action("start", corner) for corner in CORNERS)
_CATEGORIES = tuple(Action("category", category) for category in range(CATEGORIES))
_INDEX = {space: index for index, space in enumerate(RING)}


class RingRules(RuleSet):
    def __init__(self, options: RingOptions, template: RingBoard) -> None:
        self.options = options
        self.board = build_ring_board(template)
        self._directions = (1, -1) if options.direction == "either" else (1,)
        self._depth = {space: depth for way in self.board.tracks for depth, space in enumerate(way)}

    def start(self, players: int) -> State:
        return make_empty_state(players, "start")

    def list_choices(self, state: State) -> tuple[Action, ...]:
        if state.phase == "move":
            return _list_moves(state.pawn, state.roll, self._directions, _is_heading_in(state))
        return _STARTS if state.phase == "start" else _CATEGORIES

    def apply(self, state: State, action: Action) -> State:
        match action:
            case ("verdict", right):
                return self._apply_right(state) if right else self._pass_turn(state)
            case ("roll", int(face)):
                return (
                    self._apply_roll(state, face)
                    if state.turn
                    else self._apply_opening_roll(state, face)
                )
            case ("move", str(space)):
                return self._land(state, space)
            case ("category", int(category)):
                return state.ask(category)
            case ("start", str(corner)):
                return self._pick_corner(state, corner)
        raise ValueError(action)

    def pick_preferred(self, state: State) -> Action:
        choices = self.list_choices(state)
        held = state.tokens[state.seat]
        if state.phase == "start":
            return choices[state.seat % len(choices)]
        if state.phase != "move":
            return next((choice for choice in choices if choice.value not in held), choices[0])
        if _is_heading_in(state):
            return min(choices, key=lambda move: _count_steps_to_a_corner(str(move.value)))

        def dullness(move: Action) -> int:
            category = self.board.spaces[str(move.value)].category
            return 1 if category is None else 2 if category in held else 0

        return min(choices, key=dullness)

    def measure_progress(self, state: State, seat: int) -> tuple[int, ...]:
        return len(state.tokens[seat]), self._depth.get(state.pawns[seat], 0)

    def name_goal(self, state: State) -> str:
        if not state.turn:
            return "goal_highest_roll"
        if not _is_heading_in(state):
            return "goal_tokens"
        if state.pawn == CENTRE:
            return "goal_final"
        return "goal_spoke" if self._depth.get(state.pawn) else "goal_corner"

    def name_move(self, state: State, space: str) -> str:
        clockwise = (_INDEX[space] - _INDEX[state.pawn]) % len(RING) < SIDE
        return "move_clockwise" if clockwise else "move_anticlockwise"

    def name_reason(self, before: State, after: State, right: bool | None) -> str | None:
        if not right:
            return super().name_reason(before, after, right)
        if after.turn != before.turn:
            return "turn_ends_token" if before.pawn in _INDEX else "turn_ends_spoke"
        if after.phase != "roll":
            return "again_spoke"
        return "again_token_held" if after.tokens == before.tokens else "again_right"

    def _pick_corner(self, state: State, corner: str) -> State:
        state = state.move_pawn(corner)._replace(seat=state.left)
        if state.seat:
            return state
        return state._replace(phase="roll", rivals=tuple(range(len(state.pawns))))

    def _apply_opening_roll(self, state: State, face: int) -> State:
        state = state._replace(roll=face).add_score(face)
        if len(state.rivals) > 1:
            return state
        return state._replace(turn=1, first=state.seat, rivals=())

    def _apply_roll(self, state: State, face: int) -> State:
        state = state._replace(phase="move", roll=face)
        moves = self.list_choices(state)
        return state if len(moves) > 1 else self.apply(state, moves[0])

    def _land(self, state: State, space: str) -> State:
        category = self.board.spaces[space].category
        state = state.move_pawn(space)
        return state._replace(phase="category") if category is None else state.ask(category)

    def _apply_right(self, state: State) -> State:
        if state.pawn == CENTRE:
            return state._replace(phase="over")
        if state.pawn not in _INDEX:
            return self._pass_turn(state.move_pawn(self._find_next_inward(state)))
        seat, tokens = state.seat, state.tokens
        if state.category in tokens[seat]:
            return self._open_turn(state)
        won = tokens[seat] | {state.category}
        state = state._replace(tokens=(*tokens[:seat], won, *tokens[seat + 1 :]))
        return (
            self._open_turn(state) if self.options.extra_turn == "any" else self._pass_turn(state)
        )

    def _pass_turn(self, state: State) -> State:
        return self._open_turn(state._replace(seat=state.left, turn=state.turn + 1))

    def _open_turn(self, state: State) -> State:
        """Open a turn, or an extra one."""
        pawn = state.pawn
        if pawn not in self._depth or not _is_heading_in(state):
            return state._replace(phase="roll")
        if pawn == CENTRE:
            return state._replace(phase="final")
        return self._land(state, self._find_next_inward(state) if pawn in CORNERS else pawn)

    def _find_next_inward(self, state: State) -> str:
        return self.board.spaces[state.pawn].neighbours[-1]


ring_rules = cache(RingRules)  # rules hold no state, so all of a simulation's matches share them


def _is_heading_in(state: State) -> bool:
    return len(state.tokens[state.seat]) == CATEGORIES


@cache
def _list_moves(
    pawn: str, roll: int, directions: tuple[int, ...], may_stop: bool
) -> tuple[Action, ...]:
    moves = []
    for direction in directions:
        for step in range(1, roll + 1):
            space = RING[(_INDEX[pawn] + direction * step) % len(RING)]
            if step == roll or (may_stop and space in CORNERS):
                moves.append(Action("move", space))
    return tuple(moves)


def _count_steps_to_a_corner(space: str) -> int:
    past = _INDEX[space] % SIDE
    return min(past, SIDE - past)
