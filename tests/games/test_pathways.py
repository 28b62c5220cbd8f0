import pytest

from deckforge.games.spec import load_rules, require_board_game
from deckforge.model.errors import BadChoiceError
from tests.games.positions import deck_for, played, position

RULES = load_rules(deck_for("pathways"))
OWN, OTHER, LOGO = 0, 3, 5  # rolls, for the first level of the first column
RIVAL = "column-5-level-1-flag"
RIVALS_TURN = (OTHER, False)


def on(slot, level=1):
    return f"column-1-level-{level}-{slot}"


def feet(state):
    return [int(pawn.split("-")[1]) for pawn in state.pawns]


def test_the_roll_gives_the_column_a_taken_one_rolls_again_and_the_leftmost_starts():
    state = played(RULES, RULES.start(3), 3, 3, 1, 4)
    assert (feet(state), state.seat, state.turn) == ([4, 2, 5], 1, 1)


def test_the_logo_chooses_a_free_column_and_its_first_roller_starts():
    choosing = played(RULES, RULES.start(3), 0, LOGO)
    assert len(RULES.list_choices(choosing)) == 4
    state = played(RULES, choosing, ("start", RIVAL), LOGO, ("start", "column-2-level-1-flag"))
    assert (feet(state), state.seat) == ([1, 5, 2], 1)


def test_at_most_five_play():
    with pytest.raises(BadChoiceError, match="1 to 5"):
        require_board_game(deck_for("pathways")).require_seats(6)


@pytest.mark.parametrize(
    ("start", "roll", "end", "category"),
    [
        ("flag", OTHER, "slot-1", OTHER),
        ("flag", OWN, "slot-2", OWN),
        ("flag", LOGO, "logo", OWN),
        ("slot-1", OWN, "logo", OWN),
        ("slot-2", OWN, "logo", OWN),
        ("slot-2", OTHER, "logo", OWN),
        ("logo", LOGO, "logo", OWN),
    ],
)
def test_one_roll_sets_the_move_and_the_question(start, roll, end, category):
    state = played(RULES, position(on(start), RIVAL), roll)
    assert (state.pawn, state.phase, state.category) == (on(end), "answer", category)


def test_right_plays_again_and_wrong_ends_the_turn_where_the_pawn_is():
    asked = played(RULES, position(on("flag"), RIVAL), OTHER)
    right, wrong = (played(RULES, asked, verdict) for verdict in (True, False))
    assert (right.seat, right.phase, wrong.seat, wrong.pawns[0]) == (0, "roll", 1, on("slot-1"))


@pytest.mark.parametrize("roll", [OWN, OTHER])
@pytest.mark.parametrize(("level", "end"), [(1, on("flag", 2)), (5, "double")])
def test_the_next_flag_or_the_double_ends_the_turn_without_a_question(roll, level, end):
    state = played(RULES, position(on("logo", level), RIVAL), roll)
    assert (state.pawns[0], state.seat, state.phase) == (end, 1, "roll")


def test_the_logo_slot_may_ask_the_sixth_category_if_the_deck_has_one():
    rules = load_rules(deck_for("pathways", logo_asks="sixth"))
    assert played(rules, position(on("flag"), RIVAL), LOGO).category == 5
    with pytest.raises(BadChoiceError, match="sixth category"):
        load_rules(deck_for("pathways", categories=5, logo_asks="sixth"))


def test_with_two_slots_a_double_step_reaches_the_logo():
    rules = load_rules(deck_for("pathways", slots=2))
    assert played(rules, position(on("flag"), RIVAL), OWN).pawn == on("logo")


def test_retreat_returns_to_where_the_pawn_stood_before_the_roll():
    rules = load_rules(deck_for("pathways", wrong_answer="retreat"))
    assert played(rules, position(on("flag"), RIVAL), OTHER, True, LOGO, False).pawns[0] == on(
        "slot-1"
    )


def test_the_gate_asks_again_without_a_roll_until_the_team_is_right():
    rules = load_rules(deck_for("pathways", wrong_answer="gate"))
    state = played(
        rules, position(on("flag"), RIVAL), LOGO, False, *RIVALS_TURN, False, *RIVALS_TURN
    )
    assert (state.seat, state.phase, state.pawn) == (0, "answer", on("logo"))
    assert played(rules, state, True).phase == "roll"


def test_the_double_takes_one_roll_and_two_right_answers_and_ends_the_turn():
    half = played(RULES, position("double", RIVAL), OTHER, True)
    assert (half.phase, half.category) == ("answer", OTHER)
    done = played(RULES, half, True)
    assert (done.pawns[0], done.seat) == ("triple", 1)


def test_a_miss_ends_the_turn_and_the_streak():
    state = played(
        RULES, position("triple", RIVAL), OWN, True, True, False, *RIVALS_TURN, OWN, True, True
    )
    assert state.phase == "answer"
    assert played(RULES, state, True).phase == "over"


def test_the_logo_takes_one_off_and_lets_the_team_choose():
    double = played(RULES, position("double", RIVAL), LOGO, ("category", 2), True)
    triple = played(RULES, position("triple", RIVAL), LOGO, ("category", 2), True, True)
    assert (double.pawns[0], triple.phase, triple.seat) == ("triple", "over", 0)
