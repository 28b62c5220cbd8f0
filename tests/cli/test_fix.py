"""`deckforge fix`, from outside."""

import json
import shutil
from collections import Counter
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest

from tests.decks import SHARED, needs_shared
from tests.pictures import write_picture_deck
from tests.workbook.sheets import Bold, read, rich, text_file, workbook

HEAD = ["card", "category", "question", "a", "b", "c"]


def sound_rows(cards=4):
    return [
        [card, name, f"Who made {name}{card}x?", Bold(f"R{name}{card}"), f"W{card}", f"V{card}"]
        for card in range(1, cards + 1)
        for name in ("Animals", "Places")
    ]


def faulty_deck():
    rows = sound_rows()
    rows[0][2] = "Which is the &amp;ldquo;ship of the desert&rdquo; ?"
    rows[1][1] = "Plaecs"
    rows[2][2:] = ["When did the Wall fall", 1991, 1987, Bold("1989")]
    rows[3][2:] = [rich("Who wrote  the ", Bold("BolÃ©ro"), " ?"), "FaurÃ©", Bold("Ravel"), "Satie"]
    return workbook([HEAD, *rows])


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr("deckforge.cli.changes.is_interactive", lambda: True)


def test_it_mends_and_undoes(run):
    deck = faulty_deck()
    before = deck.read_bytes()
    shown = run("fix", deck)
    assert "Plaecs → Places" in shown.stdout and "add --yes" in shown.stdout
    assert (shown.exit_code, deck.read_bytes()) == (0, before)

    assert run("fix", deck, "--yes").exit_code == 0
    assert [question[1:] for question in read(deck)[:4]] == [
        ("Animals", "Which is the “ship of the desert”?", ["RAnimals1", "W1", "V1"], 0),
        ("Places", "Who made Places1x?", ["RPlaces1", "W1", "V1"], 0),
        ("Animals", "When did the Wall fall?", ["1987", "1989", "1991"], 1),
        ("Places", "Who wrote the Boléro?", ["Fauré", "Ravel", "Satie"], 1),
    ]
    sheet = openpyxl.load_workbook(deck, rich_text=True).active
    assert [run.text for run in sheet["C5"].value if run.font.b] == ["Boléro"]
    assert sheet["D4"].value == 1987  # still a number
    assert "Nothing here" in run("fix", deck, "--yes").stdout

    assert run("fix", deck, "--undo").exit_code == 0
    assert deck.read_bytes() == before
    assert run("fix", deck, "--undo").exit_code == 2


@pytest.mark.parametrize(("reply", "is_changed"), [("y\n", True), ("\n", False), ("", False)])
def test_it_asks(run, terminal, reply, is_changed):
    deck = faulty_deck()
    before = deck.read_bytes()
    run("fix", deck, input=reply)
    assert (deck.read_bytes() != before) is is_changed


def test_only_and_out(run):
    deck = faulty_deck()
    before = deck.read_bytes()
    run("fix", deck, "--only", "unknown-category", "--out", "copy.xlsx", "--yes")
    assert deck.read_bytes() == before
    differing = [
        new for old, new in zip(read(deck), read(Path("copy.xlsx")), strict=True) if old != new
    ]
    assert [question[1] for question in differing] == ["Places"]
    assert "--force" in run("fix", deck, "--out", "copy.xlsx", "--yes").stderr
    assert "copy.xlsx" in run("fix", deck, "--out", "copy.csv", "--yes").stderr
    assert "no one right mend" in run("fix", deck, "--only", "missing-variant").stderr


def test_undo_asks_once_she_has_saved_and_keeps_her_version(run):
    deck = faulty_deck()
    before = deck.read_bytes()
    run("fix", deck, "--yes")
    hers = workbook([HEAD, *sound_rows()]).read_bytes()
    refused = run("fix", deck, "--undo")
    assert (refused.exit_code, deck.read_bytes()) == (2, hers)
    kept = run("fix", deck, "--undo", "--yes").stdout.splitlines()[0].partition(" kept as ")[2]
    assert (deck.read_bytes(), Path(kept.removesuffix(".")).read_bytes()) == (before, hers)


def test_validate_counts_the_fixes_and_gives_them(run):
    deck = faulty_deck()
    findings = json.loads(run("validate", deck, "--format", "json").stdout)["findings"]
    fixes = {finding["code"]: finding["fix"] for finding in findings}
    assert fixes["unsorted-numbers"]["edits"] == [
        {
            "action": "reorder-variants",
            "question": {"sheet": "Quiz", "row": 4, "cell": "C4"},
            "order": [1, 2, 0],
        }
    ]
    count = sum(finding["fix"] is not None for finding in findings)
    assert f"{count} findings can be mended" in run("validate", deck).stdout
    assert f"{count} findings can be mended" in run("validate", deck, "--format", "html").stdout


def test_a_fault_in_every_row_is_one_finding_and_is_mended_in_all(run):
    rows = [[*row[:2], row[2].replace("?", " &amp; so?"), *row[3:]] for row in sound_rows(20)]
    deck = workbook([HEAD, *rows])
    assert "garbled-text: 40 questions" in run("fix", deck, "--yes").stdout
    assert all(question[2].endswith(" & so?") for question in read(deck))


def test_what_cannot_be_written_is_left_and_the_rest_is_mended(run):
    rows = [
        [1, "Kino", "Čí je &quot;Kolja&quot;?", "**Svěrák**", "Forman", "Menzel"],
        [1, "Věda", "Co je &pi;?", "**číslo**", "říše", "žába"],
    ]
    deck = text_file([HEAD, *rows], ";", "cp1250")
    result = run("fix", deck, "--encoding", "cp1250", "--yes")
    assert "Left alone: C3 cannot hold “π”" in result.stdout
    assert [q[2] for q in read(deck, encoding="cp1250")] == ['Čí je "Kolja"?', "Co je &pi;?"]


def test_letters_are_evened_out_only_on_request_and_answers_stay(run):
    rows = sound_rows(15)
    rows[0][3:] = [Bold("1"), "2", "3"]
    deck = workbook([HEAD, *rows])
    answers = [variants[correct] for *_, variants, correct in read(deck)]
    assert "Nothing here" in run("fix", deck, "--yes").stdout
    run("fix", deck, "--even-letters", "--yes")
    assert Counter(question[-1] for question in read(deck)) == {0: 10, 1: 10, 2: 10}
    assert [variants[correct] for *_, variants, correct in read(deck)] == answers
    assert read(deck)[0][3] == ["1", "2", "3"]


def test_swaps_cure_an_overflow_and_a_giveaway(run):
    rows = [[*row, f"author {index}"] for index, row in enumerate(sound_rows())]
    for index, word in enumerate(("lorem ipsum ", "dolor sitam ")):
        rows[index][2] = f"Who {word * 90}?".replace(" ?", "?")
    rows[2][2:6] = ["In which year did Jaws open?", "1973", Bold("1975"), "1977"]
    rows[3][2:6] = ["Who directed the 1975 film Jaws?", Bold("Spielberg"), "Lucas", "Scott"]
    deck = workbook([[*HEAD, "author"], *rows])
    assert "text-overflow" in run("validate", deck).stdout

    result = run("fix", deck, "--swap", "--yes")
    assert "text-overflow: 1 card" in result.stdout
    assert run("validate", deck).exit_code == 0
    assert len({card for card, _, text, *_ in read(deck) if "Jaws" in text}) == 2
    saved = list(openpyxl.load_workbook(deck).active.values)[1:]
    assert sorted(row[1:] for row in saved) == sorted(tuple(row[1:]) for row in rows)


def test_an_ods_file_gets_an_xlsx_copy(run):
    source = Path(__file__).parent.parent / "workbook/saved/deck.ods"
    deck = Path(shutil.copy(source, "deck.ods"))
    result = run("fix", deck, "--out", "deck.xlsx", "--yes")
    assert "no formulas" in result.stdout
    assert deck.read_bytes() == source.read_bytes()
    assert len(read(Path("deck.xlsx"))) == len(read(deck))


@needs_shared
def test_a_cared_for_workbook_keeps_all_its_other_parts(run):
    deck = Path(shutil.copyfile(SHARED / "editing/cared-for.xlsx", "deck.xlsx"))
    run("fix", deck, "--yes")
    assert read(deck) == [
        tuple(q.values()) for q in json.loads((SHARED / "editing/mended.json").read_bytes())
    ]
    with ZipFile(SHARED / "editing/cared-for.xlsx") as old, ZipFile(deck) as new:
        assert old.namelist() == new.namelist()
        changed = [name for name in old.namelist() if old.read(name) != new.read(name)]
    assert changed == ["xl/worksheets/sheet1.xml"]


def test_a_swap_says_that_the_giveaway_is_still_reported(run):
    rows = sound_rows()
    rows[0][2:6] = ["What is the capital of Burkina Faso?", Bold("Ouagadougou"), "Bamako", "Lome"]
    rows[1][2] = "Which river flows near Ouagadougou, the capital of Burkina Faso?"
    deck = workbook([HEAD, *rows])
    shown = run("fix", deck, "--swap", "--yes").stdout
    assert ("giveaway: 1 card" in shown, "still warns" in shown) == (True, True)


def test_a_copy_in_another_folder_is_said_to_need_the_pictures(run):
    deck = write_picture_deck()
    assert "beside the copy" in run("fix", deck, "--out", "other/copy.xlsx", "--yes").stdout
    assert "beside the copy" not in run("fix", deck, "--out", "copy.xlsx", "--yes").stdout
