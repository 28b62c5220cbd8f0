import json

import pytest

from tests.games.exact_figures import CASES, TOLERANCE, compare
from tests.games.positions import deck_for

QUICK = [
    case for case in CASES if case.rule or (case.players, case.accuracy) in ((4, 0.7), (1, 0.5))
]


@pytest.mark.parametrize("case", QUICK, ids=str)
def test_it_agrees_with_the_exact_figures(case):
    deck = deck_for({"film": "ring", "ambassadors": "pathways"}[case.game])
    assert max(abs(errors) for *_, errors in compare(case, deck, 500, seed=1)) < TOLERANCE


def test_a_stronger_team_wins_more_and_the_seed_decides(run):
    call = ("simulate", "film", "--accuracy", "0.9,0.4", "--games", 100, "--format", "json")
    result = json.loads(run(*call).stdout)
    assert result == json.loads(run(*call).stdout)
    assert sum(result["wins_by_seat"]) == pytest.approx(1, abs=0.001)
    assert result["wins_by_player"][0] > 0.8


def test_options_are_compared_side_by_side(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    report = run("simulate", "ambassadors", "--compare", "wrong_answer", "--games", 30).stdout
    assert any(
        all(word in line for word in ("stay", "retreat", "gate")) for line in report.splitlines()
    )


@pytest.mark.parametrize(
    "option", [("--accuracy", "1.5"), ("--players", "9"), ("--rule", "slots=3")]
)
def test_a_wrong_call_is_refused(run, option):
    assert run("simulate", "film", *option).exit_code == 2
