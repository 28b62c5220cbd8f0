import json
import re
from pathlib import Path

import pytest

from tests.browser import chromium
from tests.decks import SHARED, make_deck, needs_shared, typing, write_workbook

WARNED = typing(F2="None of the above")


@pytest.mark.parametrize(
    ("edit", "options", "exit_code"),
    [
        (None, ["--strict"], 0),
        (WARNED, [], 0),
        (WARNED, ["--strict"], 1),
        (WARNED, ["--strict", "--ignore", "all-or-none-variant"], 0),
        (typing(C2=None), [], 1),
        (None, ["--ignore", "missing-question"], 2),
    ],
)
def test_the_exit_code(run, edit, options, exit_code):
    assert run("validate", write_workbook(edit=edit), *options).exit_code == exit_code


def test_every_error_comes_in_one_run_with_its_cell(run):
    result = run("validate", write_workbook(edit=typing(C2=None, B9="Musik")), "--format", "json")
    findings = json.loads(result.stdout)["findings"]
    assert [(f["code"], f["severity"], f["sheet"], f["row"], f["cell"]) for f in findings] == [
        ("missing-question", "error", "Questions", 2, "C2"),
        ("unknown-category", "error", "Questions", 9, "B9"),
    ]


def test_hundreds_of_faults_are_grouped_and_capped(run):
    path = write_workbook(deck=make_deck(90), edit=typing(**{f"C{n}": None for n in range(2, 502)}))
    report = run("validate", path).stdout
    assert "500 errors" in report
    assert len(report.splitlines()) < 80


def test_the_only_deck_in_the_folder_is_used_and_two_are_listed(run):
    write_workbook("one.xlsx")
    assert "Using one.xlsx" in run("validate").stderr
    write_workbook("two.xlsx")
    result = run("validate")
    assert (result.exit_code, "one.xlsx, two.xlsx" in result.stderr) == (2, True)


@pytest.mark.parametrize("out", ["deck.xlsx", "new/../deck.xlsx"])
def test_the_report_never_replaces_the_deck(run, out):
    before = write_workbook().read_bytes()
    assert run("validate", "deck.xlsx", "--out", out).exit_code == 2
    assert Path("deck.xlsx").read_bytes() == before


def test_explain_gives_the_checks_own_words(run):
    assert "Example:" in run("explain", "giveaway").stdout
    assert "Did you mean “giveaway”?" in run("explain", "givaway").stderr


def test_the_html_report_is_one_file_that_filters_and_shows_text_as_text(run):
    edit = typing(C2="<script>alert(1)</script>?", D2="x", E2="x", F3="None of the above")
    run("validate", write_workbook(edit=edit), "--out", "report.html")
    with chromium() as browser:
        page, events = browser.new_page(), []
        page.on("dialog", events.append)
        page.on("request", events.append)
        page.set_content(Path("report.html").read_text("utf-8"))
        assert "<script>alert(1)</script>?" in page.inner_text("body")
        page.get_by_role("searchbox").fill("None of the above")
        assert "<script>" not in page.inner_text("body")
        assert events == []


@pytest.mark.parametrize(("edit", "outcome"), [(WARNED, "passed"), (typing(F2=None), "failed")])
def test_the_html_report_shows_the_verdict_and_each_quoted_questions_key(run, edit, outcome):
    run("validate", write_workbook(edit=edit), "--out", "report.html")
    page = Path("report.html").read_text("utf-8")
    assert f'class="verdict {outcome}"' in page
    assert set(re.findall("class=marked>([^<]*)", page)) == {"Elm1x0"}


@needs_shared
def test_a_raw_deck_lists_its_faults_and_prints_nothing(run):
    result = run("print", SHARED / "decks/unedited-400.xlsx")
    assert (result.exit_code, "Questions!C1034" in result.stdout) == (1, True)
    assert list(Path().rglob("*.pdf")) == []


def test_an_untouched_starter_is_not_called_ready_to_print(run):
    run("new", "quiz.xlsx")
    assert "only the example" in run("validate", "quiz.xlsx").stdout
    assert "Ready to print" in run("validate", write_workbook(deck=make_deck(1))).stdout
