"""The pathways game's board and rules. docs/rules.md states them and marks the rulings.

The board is five columns of five levels, which climb to the shared double and triple spaces.
"""

from functools import cache

from deckforge.games.board import Board, Space, SpaceKind
from deckforge.games.rules import Action, RuleSet, State, make_empty_state
from deckforge.model.errors import BadChoiceError
from deckforge.model.game import COUNTRIES, PathwaysOptions

DOUBLE = "double"
TRIPLE = "triple"


def build_pathways_board(slots: int) -> Board:
    """A level is a flag, the numbered slots and the logo slot; all carry the level's country."""
    steps = [
        (SpaceKind.FLAG, "flag", None),
        *((SpaceKind.SLOT, f"slot-{number}", number) for number in range(1, slots)),
        (SpaceKind.LOGO, "logo", None),
    ]
    climb = [(level, *step) for level in range(COUNTRIES) for step in steps]
    height = len(climb) + 2
    spaces = []
    tracks = []
    for column in range(COUNTRIES):
        ids = [f"column-{column + 1}-level-{level + 1}-{name}" for level, _, name, _ in climb]
        track = (*ids, DOUBLE, TRIPLE)
        tracks.append(track)
        for index, (level, kind, _, number) in enumerate(climb):
            country = (column + level) % COUNTRIES
            y = height - 1 - index
            spaces.append(Space(ids[index], kind, column, y, (track[index + 1],), country, number))
    spaces.append(Space(DOUBLE, SpaceKind.DOUBLE, 0, 1, (TRIPLE,), width=COUNTRIES))
    spaces.append(Space(TRIPLE, SpaceKind.TRIPLE, 0, 0, (), width=COUNTRIES))
    return Board(COUNTRIES, height, {space.id: space for space in spaces}, tuple(tracks))


LOGO = COUNTRIES  # the die's last face, and the index of a deck's sixth category

_STREAKS = {DOUBLE: 2, TRIPLE: 3}
_COUNTRIES = tuple(Action("category", country) for country in range(COUNTRIES))


class PathwaysRules(RuleSet):
    cards_return = True

    def __init__(self, options: PathwaysOptions, categories: int) -> None:
        has_sixth = categories > COUNTRIES
        if options.logo_asks == "sixth" and not has_sixth:
            raise BadChoiceError(
                "The rule logo_asks=sixth needs a sixth category, and this deck has five. "
                "Add one, or play with --rule logo_asks=country."
            )
        self.options = options
        self.board = build_pathways_board(options.slots)
        self.tie_category = LOGO if has_sixth else None
        self._height = {space: at for way in self.board.tracks for at, space in enumerate(way)}
        self._flags = self._map_countries(SpaceKind.FLAG)
        self._logo_slots = self._map_countries(SpaceKind.LOGO)

    def start(self, players: int) -> State:
        return make_empty_state(players, "roll")

    def list_choices(self, state: State) -> tuple[Action, ...]:
        if state.phase == "category":
            return _COUNTRIES
        feet = (column[0] for column in self.board.tracks)
        return tuple(Action("start", foot) for foot in feet if foot not in state.pawns)

    def apply(self, state: State, action: Action) -> State:
        match action:
            case ("verdict", right):
                return self._apply_right(state) if right else self._apply_wrong(state)
            case ("roll", int(face)):
                state = state._replace(roll=face, origin=state.pawn)
                return self._apply_roll(state) if state.turn else self._apply_opening_roll(state)
            case ("category", int(country)):
                return state.ask(country)
            case ("start", str(foot)):
                return self._take_column(state, foot)
        raise ValueError(action)

    def pick_preferred(self, state: State) -> Action:
        choices = self.list_choices(state)
        # Varied, so that no country's questions run out sooner than the others'.
        return choices[state.turn // len(state.pawns) % len(choices)]

    def measure_progress(self, state: State, seat: int) -> tuple[int, ...]:
        return (self._height.get(state.pawns[seat], 0),)

    def name_goal(self, state: State) -> str:
        if not state.turn:
            return "goal_column"
        if state.pawn not in _STREAKS:
            return "goal_climb"
        return f"goal_{state.pawn}" if state.phase == "roll" else "goal_streak"

    def name_reason(self, before: State, after: State, right: bool | None) -> str | None:
        if right is not False and after.turn != before.turn:
            return "turn_ends_double" if right else "turn_ends_level"
        return super().name_reason(before, after, right)

    def _apply_opening_roll(self, state: State) -> State:
        if state.roll == LOGO:
            first = state.seat if state.first is None else state.first
            return state._replace(phase="start", first=first)
        foot = self.board.tracks[state.roll][0]
        return state if foot in state.pawns else self._take_column(state, foot)

    def _take_column(self, state: State, foot: str) -> State:
        state = state.move_pawn(foot)._replace(phase="roll", seat=state.left)
        if state.seat:
            return state
        leftmost = min(state.pawns, key=lambda pawn: self.board.spaces[pawn].x)
        first = state.pawns.index(leftmost) if state.first is None else state.first
        return state._replace(turn=1, first=first, seat=first)

    def _apply_roll(self, state: State) -> State:
        if needed := _STREAKS.get(state.pawn):
            if state.roll == LOGO:
                return state._replace(phase="category", needed=needed - 1)
            return state._replace(needed=needed).ask(state.roll)
        space = self._find_destination(state.pawn, state.roll)
        state = state.move_pawn(space)
        if space in self._flags or space == DOUBLE:
            return self._pass_turn(state)
        return self._ask_on_logo(state) if space in self._logo_slots else state.ask(state.roll)

    def _find_destination(self, pawn: str, roll: int) -> str:
        space = self.board.spaces[pawn]
        if pawn in self._logo_slots:
            return pawn if roll == LOGO else space.neighbours[0]
        steps = self.options.slots if roll == LOGO else 2 if roll == space.category else 1
        while steps and space.id not in self._logo_slots:
            space, steps = self.board.spaces[space.neighbours[0]], steps - 1
        return space.id

    def _ask_on_logo(self, state: State) -> State:
        country = self._logo_slots[state.pawn]
        return state.ask(LOGO if self.options.logo_asks == "sixth" else country)

    def _apply_right(self, state: State) -> State:
        if state.pawn not in _STREAKS:
            return state._replace(phase="roll")
        state = state._replace(needed=state.needed - 1)
        if state.needed:
            return state
        if state.pawn == TRIPLE:
            return state._replace(phase="over")
        return self._pass_turn(state.move_pawn(TRIPLE))

    def _apply_wrong(self, state: State) -> State:
        if self.options.wrong_answer == "retreat":
            state = state.move_pawn(state.origin)
        return self._pass_turn(state)

    def _pass_turn(self, state: State) -> State:
        state = state._replace(phase="roll", seat=state.left, turn=state.turn + 1, needed=0)
        # Only a wrong answer there leaves a pawn on a logo slot between turns.
        gated = self.options.wrong_answer == "gate" and state.pawn in self._logo_slots
        return self._ask_on_logo(state) if gated else state

    def _map_countries(self, kind: SpaceKind) -> dict[str, int]:
        """The spaces of a kind, each with its level's country."""
        spaces = self.board.spaces.values()
        return {space.id: space.category or 0 for space in spaces if space.kind == kind}


pathways_rules = cache(PathwaysRules)  # rules hold no state, so matches can share them
