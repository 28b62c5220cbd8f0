"""The page's engine against the Python one, which is the reference. These need Node."""

import json
import random
import shutil
import subprocess
from collections import Counter
from itertools import product
from pathlib import Path

import pytest
from pydantic_core import to_json

from deckforge.catalog.numbers import list_number_words
from deckforge.exports.deck_json import write_json
from deckforge.exports.player_data import describe_setup
from deckforge.games.bots import bot_is_to_act, choose_bot_action
from deckforge.games.judging import suggest
from deckforge.games.match import REPLACE, SAY, Match, Stopwatch
from deckforge.games.rules import RIGHT, Action
from deckforge.games.table import Player, Precision, Table
from deckforge.games.view import build_view
from deckforge.jobs.steps.design import choose_design
from deckforge.jobs.steps.loading import DeckRequest, load_deck
from deckforge.model.question import Emphasis, Question
from tests.browser import skip_unless_required
from tests.decks import ROOT
from tests.games.positions import deck_for
from tests.games.test_match import EVERY_OPTION

MATCHES = {"ring": 60, "pathways": 9}  # for each set of options: 510 in all
SEEDS = (0, -7, 2**32, 2**64 + 5, 10**30)  # Python seeds from each 32 bits of the absolute value


def compare_in_node(deck, cases):
    if not (node := shutil.which("node")):
        skip_unless_required("Node is not on PATH")
    edition = {
        "deck": json.loads(write_json(deck)),
        "setup": describe_setup(choose_design(DeckRequest(Path("deck.xlsx")), deck).look, ""),
        "number_words": list_number_words(),
    }
    lines = [to_json(each) for each in (edition, *cases)]
    script = Path(__file__).with_name("replay.js")
    done = subprocess.run([node, script], input=b"\n".join(lines), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()[:3000]
    assert int(done.stdout) == len(lines) - 1 > 0


def varied(deck, language):
    """With every kind of question, so that each turns up in a match."""
    changes = [
        {"variants": ("Jan Hus",), "correct": "a", "accepted": ("Hus of Husinec",)},
        {"variants": ("1914", "1918", "1920", "1939"), "explanation": "So it was."},
        {"variants": ("True", "False"), "correct": "b"},
        {"emphasis": (Emphasis(start=0, end=4, italic=True),)},
        {},
    ]
    cards = []
    for card in deck.cards:
        numbered = enumerate(card.questions, card.number)
        questions = tuple(q.model_copy(update=changes[n % len(changes)]) for n, q in numbered)
        cards.append(card.model_copy(update={"questions": questions}))
    return deck.model_copy(update={"cards": tuple(cards), "language": language, "version": 2})


def choose_move(match, chance):
    """A person is mostly right, so that matches are short, and tries everything now and then."""
    if match.can_undo and chance.random() < 0.03:
        return "undo", None
    if bot_is_to_act(match):
        return "bot", choose_bot_action(match)
    if match.can_replace and chance.random() < 0.05:
        return "person", REPLACE
    action = chance.choice(match.actions)
    if action == SAY:
        key = match.asked.question.answer
        action = Action("say", chance.choice(["", key.upper(), key.split()[-1], "1919", "no idea"]))
    elif chance.random() < 0.7 and action.kind in ("answer", "verdict"):
        right = Action("answer", match.asked.question.correct_index)
        action = right if action.kind == "answer" else RIGHT
    elif chance.random() < 0.7 and action.kind == "move":
        action = match.rules.pick_preferred(match.state)
    return "person", action


def record_match(deck, seed, seats, seen):
    chance, now = random.Random(f"table {seed}"), 0
    table = Table(
        players=[
            Player(name=f"P{seat}", bot=chance.random() < 0.5, accuracy=chance.choice([0.6, 0.9]))
            for seat in range(chance.choice([1, 2, 2, 3, seats]))
        ],
        open_answers=chance.random() < 0.4,
        precision=Precision(
            surname_alone=chance.random() < 0.5, year_tolerance=chance.randrange(3)
        ),
        minutes=chance.choice([None, None, 0.1, 0.5, 1.5]),
    )
    match = Match(deck, table, seed, stopwatch=Stopwatch(clock=lambda: now))
    steps, by, action = [], None, None
    while True:
        view, state = build_view(match), match.state
        plain = {"tokens": [*map(sorted, state.tokens)], "scores": [*map(int, state.scores)]}
        seen.update([by, *(event.kind for event in view.news)])
        steps.append({
            "seconds": now,
            "by": by,
            "action": action and action._asdict(),
            "state": state._asdict() | plain,
            "actions": [each._asdict() for each in match.actions],
            "view": view,
        })  # fmt: skip
        if match.winner is not None:
            return {"table": table, "seed": str(seed), "steps": steps}
        now += 1
        by, action = choose_move(match, chance)
        match.act(action) if action else match.undo()


@pytest.mark.parametrize("game", MATCHES)
def test_every_step_of_seeded_matches_is_the_same_in_both_engines(game):
    if not shutil.which("node"):
        skip_unless_required("Node is not on PATH")
    seen = Counter()
    for number, options in enumerate(options for name, options in EVERY_OPTION if name == game):
        five = options.get("logo_asks") == "country" and number % 2
        deck = deck_for(game, 2 + number % 4 * 3, 5 if five else 6, **options)
        deck = varied(deck, "cs" if number % 3 else "en")
        seeds = [SEEDS[number % 5], *range(100 * number + 1, 100 * number + MATCHES[game])]
        seats = {"ring": 6, "pathways": 5}[game]
        compare_in_node(deck, [record_match(deck, seed, seats, seen) for seed in seeds])
    wanted = {"undo", "replaced", "variants_shown", "won", "won_on_time", "won_tie_break"}
    assert wanted <= seen.keys()


KEYS = [
    "Vasco da Gama", "Castle of Light", "Henry VIII", "The Beatles", "C++", "C", "Straße", "Łódź",
    "İstanbul", "Οδυσσεύς", "東京", "القاهرة", "1,000", "1 000 000", "3.5", "3,5", "-40", "−40",
    "40", "B-52", "1914", "1916", "490 BC", "492 př. n. l.", "490", "6", "six", "Six legs",
    "6 legs", "šest", "twenty-one", "21", "a hundred and one", "101", "two thousand", "2000",
    "constructor", "?!", " ", "gama", "da Gama", "light", "beatles", "strasse", "lodz",
    "2ⁿ", "2n", "2^n", "10⁻³", "10^-3", "H₂O", "h2o", "1½", "1 1/2", "11/2",
    "C♯", "A+", "a", "–40", "May 1914", "June 1914", "in the year 1914", "Gama",
    "バス", "パス", "मीना", "मान", "١٩١٤", "१९१५",
]  # fmt: skip
WORDINGS = ("Who?", "In which year?", "How many?", "Which film won?", "Which film director won?")


def judged(said, question, precision):
    suggestion = suggest(said, question, precision)
    return {
        "said": said,
        "question": json.loads(question.model_dump_json(exclude_none=True)),
        "precision": precision,
        "suggestion": suggestion and suggestion._asdict(),
    }


def test_both_judges_suggest_the_same():
    cases, precision = [], Precision(year_tolerance=2)
    for key, text in product(filter(str.strip, KEYS), WORDINGS):
        other = {"Who?": "Gama", "How many?": "June 1914"}.get(text, "C#")
        question = Question(category="x", text=text, variants=[key, other], correct="a")
        cases += [judged(said, question, precision) for said in KEYS]
    for sample in ("film", "ambassadors"):
        deck = load_deck(DeckRequest(ROOT / "sample_decks" / f"{sample}.xlsx"))
        for question in (question for card in deck.cards for question in card.questions):
            sayings = [*question.variants, question.answer.lower(), question.answer.split()[-1]]
            cases += [judged(said, question, precision) for said in sayings]
    reasons = {case["suggestion"]["reason"] for case in cases if case["suggestion"]}
    assert reasons == {"same", "surname", "year", "different"}
    compare_in_node(deck, cases)
