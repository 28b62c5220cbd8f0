import json
import random
from pathlib import Path

import pytest
from openpyxl.styles import Font

from tests.decks import make_deck, typing, write_workbook


@pytest.fixture
def diff(run):
    """What `edit` changes in a deck of four cards. Its row 2 has the key b, and row 8 the key c."""

    def diff(edit=None, *options, deck=None):
        write_workbook("old.xlsx")
        write_workbook("new.xlsx", deck, edit)
        result = run("diff", "old.xlsx", "new.xlsx", "--format", "json", *options)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return diff


def kinds(report):
    return [change["kinds"] for change in report["changes"]]


def move_bold(sheet, plain="E2", bold="D2"):
    sheet[plain].font, sheet[bold].font = Font(), Font(bold=True)


def shuffle_rows(sheet):
    rows = [[(cell.value, cell.font.b) for cell in row] for row in sheet.iter_rows(min_row=2)]
    random.Random(1).shuffle(rows)
    for number, row in enumerate(rows, 2):
        for column, (value, bold) in enumerate(row, 1):
            sheet.cell(number, column, value).font = Font(bold=bold)


def add_settings(**values):
    def edit(sheet):
        settings = sheet.parent.create_sheet("Settings")
        for row in values.items():
            settings.append(row)

    return edit


def test_sorted_rows_and_another_name_are_no_change(diff):
    report = diff(shuffle_rows)
    assert (report["changes"], report["reprint"]) == ([], [])


@pytest.mark.parametrize("name", ["copy.json", "copy.xlsx"])
def test_another_format_is_no_change(run, name):
    run("export", write_workbook(), "--out", name)
    for pair in (("deck.xlsx", name), (name, "deck.xlsx")):
        report = json.loads(run("diff", *pair, "--format", "json").stdout)
        assert (report["changes"], report["reprint"]) == ([], [])


def test_a_rewording_shows_its_words(diff):
    report = diff(typing(C8="What was History riddle 2?"))
    assert (kinds(report), report["reprint"]) == ([["reworded"]], [2])
    words = report["changes"][0]["differences"][0]["words"]
    assert [(w["state"], w["text"]) for w in words if w["state"] != "same"] == [
        ("removed", "is"),
        ("added", "was"),
    ]


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (move_bold, [["rekeyed"]]),
        (typing(E2="Birch"), [["rekeyed", "reworded"]]),
        (typing(E2="ELM1x0"), [["reworded"]]),
        (typing(D2="Birch"), [["reworded"]]),
        (typing(D2="Elm1x0", E2="Ash1x0"), [["rekeyed", "reordered"]]),
        (lambda s: (typing(D2="Elm1x0", E2="Ash1x0")(s), move_bold(s)), [["reordered"]]),
        (typing(C2="Who won?", D2="Ann", E2="Bo", F2="Cy"), [["removed"], ["added"]]),
    ],
)
def test_each_kind_of_change(diff, edit, expected):
    report = diff(edit)
    assert (kinds(report), report["reprint"]) == (expected, [1])


def test_swapped_questions_are_moved(diff):
    report = diff(typing(A2=3, A14=1))
    assert (kinds(report), report["reprint"]) == ([["moved"], ["moved"]], [1, 3])


def test_a_copy_of_a_question_does_not_move_the_original(diff):
    def copy(sheet):
        typing(C8="What is History riddle 1?", D8="Ash1x0", E8="Elm1x0", F8="Oak1x0")(sheet)
        move_bold(sheet, "F8", "E8")

    report = diff(copy)
    assert [(c["old"]["card"], c["new"]["card"]) for c in report["changes"]] == [(2, 2)]


def test_what_no_face_shows_is_listed_but_not_reprinted(diff):
    report = diff(typing(G1="explanation", G2="Because."))
    assert (kinds(report), report["reprint"]) == ([["amended"]], [])


def test_a_renamed_category_is_not_reprinted(diff):
    report = diff(typing(**{f"B{row}": "Ancient history" for row in (2, 8, 14, 20)}))
    assert (report["changes"], report["reprint"]) == ([], [])
    assert any("Ancient history" in note for note in report["notes"])


@pytest.mark.parametrize(
    "setting", [{"Title": "Pub night"}, {"Colour: Music": "#123456"}, {"Theme": "modern"}]
)
def test_what_every_face_shows_reprints_every_card(diff, setting):
    report = diff(add_settings(**setting))
    assert (report["changes"], report["reprint"]) == ([], [1, 2, 3, 4])
    assert any(value in note for value in setting.values() for note in report["notes"])


def test_added_and_removed_cards(diff):
    more, fewer = diff(deck=make_deck(5)), diff(deck=make_deck(3))
    assert (more["reprint"], more["take_out"], more["summary"]["added"]) == ([5], [], 6)
    assert (fewer["reprint"], fewer["take_out"], fewer["summary"]["removed"]) == ([], [4], 6)


def test_a_deck_with_errors_can_be_compared(diff):
    def spoil(sheet):
        sheet["E2"].font, sheet["B9"] = Font(), "Sience"

    assert diff(spoil)["reprint"] == [1, 2]


def test_text_and_page_show_a_changed_key_and_keep_text_as_text(run):
    write_workbook("old.xlsx")
    write_workbook("new.xlsx", edit=typing(E2="<b>Birch\u202e"))
    text = run("diff", "old.xlsx", "new.xlsx").stdout
    assert "KEY CHANGED" in text
    assert "[-b) Elm1x0-]{+b) <b>Birch\ufffd+}" in text
    assert text.endswith("Reprint 1 card: 1.\n")
    run("diff", "old.xlsx", "new.xlsx", "--out", "changes.html")
    assert "<ins>b) &lt;b&gt;Birch\ufffd</ins>" in Path("changes.html").read_text("utf-8")


def test_neither_deck_is_written_over(run):
    run("export", write_workbook(), "--out", "old.json")
    assert run("diff", "old.json", "deck.xlsx", "--out", "old.json", "--force").exit_code == 2


def test_a_new_edition_line_is_named_as_the_cause(diff):
    assert "The edition was “” and is “Second”." in diff(add_settings(Edition="Second"))["notes"]
