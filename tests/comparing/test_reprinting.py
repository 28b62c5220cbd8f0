import json
import re
import shutil
from datetime import date
from pathlib import Path

import pdfplumber
import pytest

from tests.comparing.test_diff import add_settings, shuffle_rows
from tests.decks import FORMATS, make_deck, typing, write_workbook
from tests.pictures import picture_bytes, write_picture_deck

REWORD = typing(C8="What was History riddle 2?")
FIRST = f"printed-{date.today()}.json"


@pytest.fixture
def printing(run):
    def printing(*options):
        result = run("print", "deck.xlsx", "--out", "out", "--only", "cards", *options)
        assert result.exit_code == 0, result.output
        return result.output

    write_workbook()
    return printing


def records():
    return {path.name: path.read_bytes() for path in Path("out").glob("printed-*")}


def text_of(name):
    with pdfplumber.open(f"out/{name}") as pdf:
        return " ".join(page.extract_text() for page in pdf.pages)


def test_only_a_whole_final_print_of_changed_cards_leaves_a_record(printing):
    printing("--draft")
    printing("--cards", "1")
    assert records() == {}
    printing()
    first = records()
    assert list(first) == [FIRST]
    write_workbook(edit=typing(G1="explanation", G2="On no card."))
    printing()
    assert records() == first
    write_workbook(edit=REWORD)
    printing()
    assert len(records()) == 2
    assert records()[FIRST] == first[FIRST]


def test_since_prints_the_changed_cards_and_a_slip(printing):
    printing()
    renumber = typing(**{f"A{row}": 9 for row in range(14, 20)})
    write_workbook(deck=make_deck(3), edit=lambda sheet: (REWORD(sheet), renumber(sheet)))
    assert FIRST in printing("--since", "out")
    cards = text_of("cards.pdf")
    assert "What was History riddle 2?" in cards
    assert "riddle 1" not in cards
    slip = re.findall(r"REPLACE|TAKE OUT|ADD|\b00\d", text_of("slip.pdf"))
    assert slip == ["REPLACE", "002", "TAKE OUT", "003", "004", "ADD", "009"]


def test_a_reprint_counts_as_printed_and_says_how_to_repeat_it(printing):
    printing()
    write_workbook(edit=REWORD)
    printing("--since", "out")
    reprint = Path("out/cards.pdf").read_bytes()
    again = printing("--since", "out")
    assert "No card needs reprinting" in again
    assert f"--since {Path('out', FIRST)}" in again
    assert Path("out/cards.pdf").read_bytes() == reprint


def test_reprinted_cards_keep_the_order_of_the_box_after_sorting(printing):
    write_workbook(edit=REWORD)
    printing("--cards", "2")
    expected = Path("out/cards.pdf").read_bytes()
    write_workbook()
    printing()
    write_workbook(edit=lambda sheet: (REWORD(sheet), shuffle_rows(sheet)))
    printing("--since", "out")
    assert Path("out/cards.pdf").read_bytes() == expected


def test_another_style_changes_every_card_and_is_named(run, printing):
    printing("--style", "ink-saver")
    report = json.loads(run("diff", "out", "deck.xlsx", "--format", "json").stdout)
    assert report["reprint"] == [1, 2, 3, 4]
    assert "--style ink-saver" in report["notes"][-1]
    assert "No card needs" in run("diff", "out", "deck.xlsx", "--style", "ink-saver").stdout


def test_a_record_of_version_1_is_read(run):
    write_workbook(deck=make_deck(2), edit=REWORD)
    report = run("diff", FORMATS / "print-v1.json", "deck.xlsx", "--format", "json")
    assert json.loads(report.stdout)["reprint"] == [2]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [('"version": 1', '"version": 2', "later deckforge"), ('"cards"', '"cads"', "damaged")],
)
def test_a_record_that_cannot_be_read_stops_only_since(run, printing, old, new, message):
    Path("out").mkdir()
    record = Path(shutil.copy(FORMATS / "print-v1.json", "out/printed-2999-01-01.json"))
    record.write_text(record.read_text().replace(old, new, 1))
    result = run("print", "deck.xlsx", "--since", "out")
    assert (result.exit_code, message in result.stderr) == (2, True)
    printing()
    assert "printed-2999-01-01-2.json" in printing("--since", "out")


def test_a_folder_without_a_record_is_refused(run):
    result = run("print", write_workbook(), "--since", ".")
    assert (result.exit_code, "no record" in result.stderr) == (2, True)


def test_a_changed_picture_is_reprinted_and_a_changed_explanation_beside_one_is_not(run, printing):
    write_picture_deck()
    printing()
    write_picture_deck(G9="photos/secret-red.jpg", I1="explanation", I2="On no card.")
    report = json.loads(run("diff", "out", "deck.xlsx", "--format", "json").stdout)
    assert [change["kinds"] for change in report["changes"]] == [["amended"], ["amended"]]
    assert report["reprint"] == [2]


def test_a_record_holds_the_deck_as_export_writes_it(run):
    write_picture_deck(H1="Explanation", H2="Because.", I1="Accepted", I3="One; two")
    for deck in ("deck.xlsx", "film"):
        assert run("print", deck, "--out", deck[:4], "--only", "cards").exit_code == 0
        assert run("export", deck, "--out", "deck.json", "--force").exit_code == 0
        exported = json.loads(Path("deck.json").read_bytes())
        exported.pop("pictures", None)
        assert json.loads(Path(deck[:4], FIRST).read_bytes())["deck"] == exported


@pytest.mark.parametrize("command", [("diff", "out"), ("export",), ("validate",)])
def test_no_report_or_export_replaces_a_record(printing, run, command):
    printing()
    before = records()
    assert run(*command, "deck.xlsx", "--out", f"out/{FIRST}").exit_code == 2
    assert records() == before


def test_a_changed_logo_is_named_as_the_cause(printing, run):
    Path("logo.jpg").write_bytes(picture_bytes("red"))
    write_workbook(edit=add_settings(Logo="logo.jpg"))
    printing()
    assert "logo" not in run("diff", "out", "deck.xlsx").stdout
    Path("logo.jpg").write_bytes(picture_bytes("blue"))
    assert "The logo has changed." in run("diff", "out", "deck.xlsx").stdout


def test_a_proof_at_home_does_not_come_between_two_prints_for_a_shop(run, printing):
    printing("--profile", "drivethru")
    write_workbook(edit=REWORD)
    assert "--profile drivethru" in run("diff", "out", "deck.xlsx").stdout.splitlines()[-1]
    assert "Reprint 4 cards" in printing("--since", "out")
    assert "Reprint 1 card: 2." in printing("--since", "out", "--profile", "drivethru")


def test_fix_says_how_many_printed_cards_it_would_change(run):
    write_workbook(edit=typing(D2="3", E2="1", F2="2", D3="9", E3="7", F3="8"))
    assert "has been printed" not in run("fix", "deck.xlsx").stdout
    run("print", "deck.xlsx", "--only", "cards")
    assert "has been printed, and these mends change 1 card." in run("fix", "deck.xlsx").stdout
