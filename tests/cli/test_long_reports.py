"""A fault that fills a deck must not bury the rest of the report."""

import json
import re
from pathlib import Path

from tests.decks import make_deck, write_workbook

ROWS = range(2, 62)


def deck_with(value, rows=ROWS):
    """With `value` as a variant in each of the rows, and one hidden row."""

    def edit(sheet):
        for row in rows:
            wrong = next(cell for cell in sheet[row][3:] if not cell.font.b)
            wrong.value = value
        sheet.row_dimensions[40].hidden = True

    return write_workbook(deck=make_deck(10), edit=edit)


def rows_named(report):
    return sorted({int(row) for row in re.findall(r"\b[D-F](\d+)\b", report)})


def test_a_mass_of_warnings_shows_five_and_counts_the_rest(run):
    report = run("validate", deck_with("None of the above")).stdout
    assert rows_named(report) == list(ROWS[:5])
    assert all(told in report for told in ("55 more", "--all", "hidden-row", "C40"))


def test_all_of_them_can_be_asked_for(run):
    path = deck_with("None of the above")
    assert rows_named(run("validate", path, "--all").stdout) == list(ROWS)
    findings = json.loads(run("validate", path, "--format", "json").stdout)["findings"]
    assert [each["row"] for each in findings if each["code"] == "all-or-none-variant"] == list(ROWS)


def test_a_short_report_is_whole(run):
    report = run("validate", deck_with("None of the above", ROWS[:12])).stdout
    assert rows_named(report) == list(ROWS[:12])


def test_a_mass_of_errors_still_names_every_cell_and_prints_nothing(run):
    result = run("print", deck_with("#REF!"))
    assert (result.exit_code, rows_named(result.stdout)) == (1, list(ROWS))
    assert result.stdout.count("#REF!") == 5
    assert list(Path().rglob("*.pdf")) == []
