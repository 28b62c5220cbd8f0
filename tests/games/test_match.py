import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckforge.games.bots import choose_bot_action
from deckforge.games.chance import Chance, Pile
from deckforge.games.judging import suggest
from deckforge.games.match import Match, Stopwatch
from deckforge.games.rules import Action, IllegalActionError, break_tie, call_time
from deckforge.games.spec import load_rules
from deckforge.games.table import Precision
from deckforge.games.view import build_view
from deckforge.model.question import Question
from tests.games.positions import deck_for, new_match, position

EVERY_OPTION = [
    *(
        ("ring", {"extra_turn": e, "direction": d})
        for e, d in product(("owned", "any"), ("either", "clockwise"))
    ),
    *(
        ("pathways", {"slots": s, "logo_asks": a, "wrong_answer": w})
        for s, a, w in product(range(2, 7), ("country", "sixth"), ("stay", "retreat", "gate"))
    ),
]
ANY_ACTIONS = [
    Action("roll"), Action("roll", 6), Action("move", "centre"), Action("start", "corner-1"),
    Action("category", 0), Action("category", 9), Action("answer", 1), Action("answer", 3),
    Action("verdict", True), Action("time"), Action("variants"), Action("say", 1),
]  # fmt: skip


def snapshot(match):
    return match.state, match.asked, match.actions, match.actor, match.log


def play_until(match, is_reached):
    while not is_reached():
        match.act(choose_bot_action(match))


@pytest.mark.parametrize(("game", "options"), EVERY_OPTION)
@settings(max_examples=4)
@given(st.integers(0, 10**6), st.integers(1, 5), st.booleans(), st.booleans())
def test_random_play_ends_refuses_what_is_illegal_and_replays(
    game, options, seed, people, is_open, is_late
):
    deck, chance = deck_for(game, **options), random.Random(seed)
    clock = {"minutes": 1, "stopwatch": Stopwatch(60)} if is_late else {}
    match = new_match(deck, people, seed=seed, open_answers=is_open, **clock)
    while match.winner is None:
        assert match.actions
        assert match.step < 30_000
        if (illegal := chance.choice(ANY_ACTIONS)) not in match.actions and match.step < 300:
            before = snapshot(match)
            with pytest.raises(IllegalActionError):
                match.act(illegal)
            assert snapshot(match) == before
        match.act(chance.choice(match.actions))
    assert snapshot(Match(deck, match.table, seed, log=match.log)) == snapshot(match)


def test_cards_come_from_the_bottom_and_an_empty_pile_is_reshuffled():
    pile = Pile(4, 6, Chance(1), cards_return=False)
    order = list(pile.cards)
    assert [pile.draw(category) for category in range(4)] == order
    assert sorted(pile.draw(5) for _ in range(4)) == [0, 1, 2, 3]


def test_a_returned_card_goes_on_top_and_an_asked_question_is_passed_over():
    pile = Pile(3, 6, Chance(1), cards_return=True)
    first, second, third = pile.cards
    assert [pile.draw(category) for category in (0, 1, 1, 0)] == [first, second, third, second]


def test_the_player_on_the_left_reads_and_no_view_holds_the_key_too_early():
    match = new_match(deck_for("ring"), 3, open_answers=True)
    play_until(match, lambda: match.asked)
    view = build_view(match)
    assert view.question.reader == (view.seat + 1) % 3
    assert match.asked.question.answer not in repr(view)


@pytest.mark.parametrize(("people", "bots", "picked"), [(2, 0, True), (1, 0, False), (1, 1, False)])
def test_other_people_pick_the_final_or_else_chance_does(people, bots, picked):
    match = new_match(deck_for("ring"), people, bots)
    play_until(match, lambda: match.winner is not None)
    picks = [s for s in match.history if s.before.phase == "final" and s.before.seat < people]
    assert bool(picks) == picked
    assert all(step.actor != step.before.seat for step in picks)


def test_undo_takes_back_a_slip_and_the_bots_since_but_not_the_luck():
    match = new_match(deck_for("pathways"), 1, 2)
    play_until(match, lambda: match.asked and match.actor == 0)
    before = snapshot(match)
    match.act(match.actions[(match.asked.question.correct_index + 1) % 3])
    play_until(match, lambda: match.actor == 0)
    match.undo()
    assert snapshot(match) == before


@pytest.mark.parametrize("game", ["ring", "pathways"])
def test_when_time_is_up_the_round_is_finished(game):
    match = new_match(deck_for(game), 3, minutes=1)
    play_until(match, lambda: match.state.turn == 8)
    match.stopwatch = Stopwatch(60)
    play_until(match, lambda: match.winner is not None)
    assert max(step.before.turn for step in match.history if not step.before.rivals) == 9
    progress = [match.rules.measure_progress(match.state, seat) for seat in range(3)]
    assert progress[match.winner] == max(progress)


def test_on_time_tokens_count_first_and_then_steps_inward():
    rules, full = load_rules(deck_for("ring")), frozenset(range(6))
    state = position("corner-1", "spoke-2-1", "side-1-1")._replace(tokens=(full, full, full - {0}))
    assert call_time(rules, state._replace(seat=2), state, 6)[:2] == ("over", 1)


def test_on_time_the_step_on_to_a_spoke_that_opens_the_next_round_does_not_count():
    rules, full = load_rules(deck_for("ring")), frozenset(range(6))
    before = position("corner-1", "corner-2")._replace(tokens=(full, full), seat=1).ask(0)
    after = rules.apply(before, Action("verdict", False))
    assert after.pawns[0] == "spoke-1-1"
    assert call_time(rules, before, after, 6).rivals == (0, 1)


def test_the_tied_answer_the_sixth_category_in_turn_until_one_alone_is_right():
    rules, state = (
        load_rules(deck_for("pathways")),
        position("double", "double", "column-1-level-1-flag"),
    )
    state = call_time(rules, state._replace(seat=2), state, 6)
    for right in (True, True, False, False, False, True):
        assert (state.phase, state.category, state.seat < 2) == ("answer", 5, True)
        state = break_tie(rules, state, right, 6)
    assert state[:2] == ("over", 1)


@pytest.mark.parametrize(
    ("key", "said", "precision", "right"),
    [
        ("Jiří Menzel", "JIRI  menzel", {}, True),
        ("Jiří Menzel", "menzel", {}, True),
        ("Jiří Menzel", "menzel", {"surname_alone": False}, False),
        ("Jiří Menzel", "Jiří", {}, False),
        ("1968", "1970", {"year_tolerance": 2}, True),
        ("1968", "1971", {"year_tolerance": 2}, False),
        ("-40", "40", {}, False),
        ("six", "6", {}, True),
        ("six", "8", {}, False),
        ("21 legs", "Twenty-one legs", {}, True),
        ("206", "two hundred and six", {}, True),
        ("100", "a hundred", {}, True),
        ("10", "six four", {}, False),
        ("-6", "six", {}, False),
        ("dvě stě šest", "206", {}, True),
        ("on iki", "12", {}, True),
        ("Castle of Light", "light", {}, False),
        ("Vasco da Gama", "gama", {}, True),
        ("C#", "C++", {}, False),
        ("バス", "パス", {}, False),
        ("バス・ガイド", "ﾊﾞｽ ｶﾞｲﾄﾞ", {}, True),
        ("मीना", "मान", {}, False),
        ("A+", "a", {}, False),
        ("C♯ minor", "c# minor", {}, True),
        ("Romeo + Juliet", "romeo+juliet", {}, True),
        ("+3", "–3", {}, False),
        ("September 1862", "August 1862", {}, False),
        ("September 1862", "1862", {}, True),
        ("1862", "about 1863", {"year_tolerance": 1}, True),
        ("1990 Fiat Panda Young", "1990", {}, False),
    ],
)
def test_an_open_answer_is_judged_by_the_agreed_precision(key, said, precision, right):
    question = Question(category="x", text="Which?", variants=(key, "other"), correct="a")
    assert suggest(said, question, Precision(**precision)).right is right


@pytest.mark.parametrize(
    ("key", "other", "said"),
    [("West Virginia", "Virginia", "virginia"), ("May 1862", "June 1862", "1862")],
)
def test_what_fits_a_wrong_variant_as_well_is_not_right(key, other, said):
    question = Question(category="x", text="What?", variants=(key, other), correct="a")
    assert not suggest(said, question, Precision()).right


@pytest.mark.parametrize(
    ("text", "right"), [("Which film won?", False), ("Which film director won?", True)]
)
def test_only_a_person_has_a_surname(text, right):
    question = Question(category="x", text=text, variants=("Annie Hall", "other"), correct="a")
    assert suggest("hall", question, Precision()).right is right


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        ("2ⁿ", "2^n", "2n"),
        ("10³", "10^3", "103"),
        ("10⁻³", "10^-3", "10^3"),
        ("16^0.5", "16^(0,5)", "160.5"),
        ("H₂O", "h2o", "HO"),
        ("E = mc²", "e=mc2", "e=mc3"),
        ("1½", "1 1/2", "11/2"),
    ],
)
def test_raised_and_lowered_text_is_judged_as_it_can_be_typed(key, right, wrong):
    question = Question(category="x", text="What?", variants=[key], correct="a")
    assert [suggest(said, question, Precision()).right for said in (right, wrong)] == [True, False]
