import pytest

from deckforge.games.spec import load_rules, require_board_game
from deckforge.model.errors import BadChoiceError
from tests.games.positions import deck_for, played, position

RULES = load_rules(deck_for("ring"))
ALL = range(6)
START = position("corner-1", "corner-3")
ON_FIRST = (1, ("move", "side-1-1"))  # the first category's space


def moves(state, rules=RULES):
    return {action.value for action in rules.list_choices(state)}


def category_of(space):
    return RULES.board.spaces[space].category


def test_each_picks_a_corner_without_a_question_and_the_highest_roll_starts():
    placed = played(RULES, RULES.start(3), *[("start", "corner-2")] * 3)
    assert (placed.pawns, placed.phase) == (("corner-2",) * 3, "roll")
    begun = played(RULES, placed, 2, 5, 3)
    assert (begun.seat, begun.turn, begun.phase) == (1, 1, "roll")


def test_only_the_tied_roll_again():
    tied = played(RULES, RULES.start(3), *[("start", "corner-1")] * 3, 6, 2, 6)
    assert (tied.turn, tied.rivals) == (0, (0, 2))
    assert played(RULES, tied, 1, 2).seat == 2


@pytest.mark.parametrize("players", [0, 7])
def test_one_to_six_play(players):
    with pytest.raises(BadChoiceError, match="1 to 6"):
        require_board_game(deck_for("ring")).require_seats(players)


def test_the_player_picks_the_direction_and_the_space_gives_the_category():
    assert moves(played(RULES, START, 3)) == {"side-1-3", "side-4-4"}
    assert played(RULES, START, 3, ("move", "side-1-3")).category == 2


def test_clockwise_leaves_no_choice():
    state = played(load_rules(deck_for("ring", direction="clockwise")), START, 3)
    assert (state.pawn, state.phase) == ("side-1-3", "answer")


def test_a_space_may_be_shared():
    assert played(RULES, position("corner-1", "side-1-1"), *ON_FIRST).pawns == ("side-1-1",) * 2


def test_on_a_corner_the_category_is_chosen_before_the_draw():
    state = played(RULES, position("side-1-5", "corner-3"), 2, ("move", "corner-2"))
    assert (state.phase, moves(state)) == ("category", set(ALL))
    assert played(RULES, state, ("category", 4), True).tokens[0] == {4}


def test_wrong_ends_the_turn_and_play_passes_to_the_left():
    state = played(RULES, START, *ON_FIRST, False)
    assert (state.seat, state.tokens[0], state.pawns[0]) == (1, set(), "side-1-1")


def test_a_new_token_ends_the_turn_unless_any_right_answer_rolls_again():
    usual = played(RULES, START, *ON_FIRST, True)
    generous = played(load_rules(deck_for("ring", extra_turn="any")), START, *ON_FIRST, True)
    assert (usual.seat, generous.seat, usual.tokens[0], generous.tokens[0]) == (1, 0, {0}, {0})


def test_a_token_already_held_rolls_again():
    state = played(RULES, position("corner-1", "corner-3", tokens=[0]), *ON_FIRST, True)
    assert (state.seat, state.phase) == (0, "roll")


def test_only_with_six_tokens_may_one_stop_on_a_corner_that_the_roll_would_pass():
    five, six = (position("side-1-5", "corner-3", tokens=range(n)) for n in (5, 6))
    assert moves(played(RULES, five, 4)) == {"side-2-2", "side-1-1"}
    assert moves(played(RULES, six, 4)) == {"side-2-2", "side-1-1", "corner-2"}


def test_heading_in_a_right_answer_rolls_again():
    state = played(
        RULES, position("side-1-3", "corner-3", tokens=ALL), 1, ("move", "side-1-4"), True
    )
    assert (state.seat, state.phase) == (0, "roll")


def arrived(tokens=ALL):
    state = position("side-1-6", "corner-3", tokens=tokens)
    return played(RULES, state, 1, ("move", "corner-2"), ("category", 5))


OTHERS_TURN = (1, ("move", "side-3-1"), False)


def test_right_on_arrival_gives_the_first_spoke_question_at_once():
    state = played(RULES, arrived(), True)
    assert (state.seat, state.pawn, state.phase) == (0, "spoke-2-1", "answer")
    assert state.category == category_of("spoke-2-1")


@pytest.mark.parametrize(("tokens", "verdict"), [(ALL, False), (range(5), True)])
def test_after_a_miss_or_a_sixth_token_on_a_corner_the_spoke_begins_next_turn(tokens, verdict):
    waiting = played(RULES, arrived(tokens), verdict)
    assert (waiting.seat, waiting.pawns[0]) == (1, "corner-2")
    state = played(RULES, waiting, *OTHERS_TURN)
    assert (state.seat, state.pawn, state.phase) == (0, "spoke-2-1", "answer")


@pytest.mark.parametrize(("verdict", "space"), [(True, "spoke-2-2"), (False, "spoke-2-1")])
def test_on_the_spoke_either_answer_ends_the_turn_and_only_right_moves(verdict, space):
    state = played(RULES, arrived(), True, verdict, *OTHERS_TURN)
    assert (state.pawn, state.phase, state.category) == (space, "answer", category_of(space))


def test_the_final_comes_a_turn_after_the_centre_and_is_repeated_until_it_is_won():
    centre = played(RULES, arrived(), True, True, *OTHERS_TURN, True)
    assert (centre.pawns[0], centre.seat) == ("centre", 1)
    final = played(RULES, centre, 1, ("move", "side-3-2"), False)
    again = played(RULES, final, ("category", 3), False, *OTHERS_TURN)
    won = played(RULES, again, ("category", 1), True)
    assert (final.phase, again.phase, won.phase, won.seat) == ("final", "final", "over", 0)
