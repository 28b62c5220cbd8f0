import json
import shutil
from pathlib import Path

import pdfplumber
import pytest
from openpyxl import load_workbook

from deckforge.jobs.printers import save_printer
from deckforge.jobs.proofreading import open_notebook
from tests.decks import FORMATS, ROOT, make_deck, typing, write_workbook
from tests.pictures import write_picture_deck

EXTRAS = {"G1": "explanation", "G2": "Because", "H1": "Remark", "H2": "Atlas, p. 3"}


@pytest.fixture
def review(run):
    """Sends the deck out, and has `edit(sheet)` fill it in. Verdicts are in K, remarks in L."""

    def review(edit):
        write_workbook(edit=typing(**EXTRAS))
        assert run("review", "deck.xlsx", "--out", "review.xlsx").exit_code == 0
        book = load_workbook("review.xlsx")
        edit(book.active)
        book.save("review.xlsx")

    return review


def merge(run, file="review.xlsx"):
    result = run("review", "deck.xlsx", "--merge", file)
    assert result.exit_code == 0, result.output
    status = json.loads(run("validate", "deck.xlsx", "--format", "json").stdout)["proofreading"]
    return [(f["cell"], f["state"], f["note"]) for f in status["flags"]] if status else []


def reverse_rows(sheet, first_column=1):
    rows = list(sheet.iter_rows(min_row=2, min_col=first_column, values_only=True))
    for number, row in enumerate(reversed(rows), 2):
        for column, value in enumerate(row, first_column):
            sheet.cell(number, column).value = value


def test_the_workbook_has_all_that_a_checker_needs(review):
    review(typing())
    sheet = load_workbook("review.xlsx").active
    assert [(top.value, cell.value) for top, cell in zip(sheet[1], sheet[2], strict=True)] == [
        *(("No.", 1), ("Card", 1), ("Category", "History")),
        ("Question", "What is History riddle 1?"),
        *(("a", "Ash1x0"), ("b", "Elm1x0"), ("c", "Oak1x0"), ("Key", "b) Elm1x0")),
        *(("Explanation", "Because"), ("Remark (author)", "Atlas, p. 3")),
        *(("Verdict", None), ("Remark", None)),
    ]
    assert str(sheet.data_validations.dataValidation[0].sqref) == "K2:K25"


@pytest.mark.parametrize("first_column", [1, 2], ids=["whole rows", "without their numbers"])
def test_remarks_find_their_questions_after_sorting_and_editing(run, review, first_column):
    def fill_in(sheet):
        typing(K2="Wrong", L2="It is a.", K3="OK", K4="ok", L4="Easy", K5="Unclear", L8="Hm")(sheet)
        reverse_rows(sheet, first_column)

    review(fill_in)
    gone = {"C8": "Who won?", "D8": "Ann", "E8": "Bo", "F8": "Cy"}
    write_workbook(edit=typing(C2="What was History riddle 1?", A5=2, A11=1, **gone))
    assert merge(run) == [
        ("C2", "edited", "Wrong: It is a."),
        ("C4", "unchanged", "Easy"),
        ("C5", "unchanged", "Unclear"),
        (None, "gone", "Hm"),
    ]


def test_merging_again_adds_nothing_and_reopens_nothing(run, review):
    review(typing(L2="One", L3="Two"))
    assert len(merge(run)) == len(merge(run)) == 2
    notebook = open_notebook(Path("deck.xlsx"))
    notebook.close_flag(notebook.open_flags()[0].id)
    assert merge(run) == [("C3", "unchanged", "Two")]


def test_what_she_types_elsewhere_is_not_lost(run, review):
    review(typing(D2="Who is it?", M3="See the atlas", L40="Well done"))
    assert "Well done" in run("review", "deck.xlsx", "--merge", "review.xlsx").stdout
    assert merge(run) == [
        ("C2", "unchanged", "Question was changed to “Who is it?”"),
        ("C3", "unchanged", "Column M: See the atlas"),
    ]


def test_a_copy_of_the_visible_sheet_is_enough(run, review):
    review(lambda sheet: (typing(L2="One")(sheet), sheet.parent.remove(sheet.parent.worksheets[1])))
    assert merge(run) == [("C2", "unchanged", "One")]


def test_a_returned_workbook_is_not_written_over_and_nor_is_the_deck(run, review):
    review(typing(L2="One"))
    assert run("review", "deck.xlsx", "--out", "review.xlsx").exit_code == 2
    assert run("review", "deck.xlsx", "--out", "deck.xlsx", "--force").exit_code == 2
    assert merge(run) == [("C2", "unchanged", "One")]


def test_the_wrong_file_is_refused(run, review):
    review(typing(L2="One"))
    shutil.copy(ROOT / "sample_decks/film.xlsx", "other.xlsx")
    Path("later.json").write_text('{"format": "deckforge-flags", "version": 2}')
    for deck, file, message in (
        ("other.xlsx", "review.xlsx", "another deck"),
        ("deck.xlsx", "other.xlsx", "no columns headed"),
        ("deck.xlsx", FORMATS / "deck-v1.json", "no file of flags"),
        ("deck.xlsx", "later.json", "later deckforge"),
    ):
        result = run("review", deck, "--merge", file)
        assert (result.exit_code, message in result.stderr) == (2, True), result.stderr
    assert not list(Path().glob("*.jsonl"))


@pytest.mark.parametrize("sample", ["review-v1.xlsx", "flags-v1.json"])
def test_version_1_is_merged_once(run, sample):
    write_workbook(deck=make_deck(2))
    merge(run, FORMATS / sample)
    assert merge(run, FORMATS / sample) == [("C3", "unchanged", "Wrong: Two are right.")]


def test_the_proof_has_every_variant_in_readable_type_and_room_for_notes(run):
    write_workbook(edit=typing(**EXTRAS, C3="A long question " * 40))
    assert run("review", "deck.xlsx", "--out", "proof.pdf").exit_code == 0
    with pdfplumber.open("proof.pdf") as pdf:
        words = [w for page in pdf.pages for w in page.extract_words(extra_attrs=["fontname"])]
        body = [w for page in pdf.pages[1:] for w in page.extract_words() if w["bottom"] < 800]
    found = {word["text"]: word for word in words}
    for question in (q for card in make_deck().cards for q in card.questions):
        assert [v for v in question.variants if "Bold" in found[v]["fontname"]] == [question.answer]
        assert found[question.answer]["height"] >= 10
    assert {"Because", "Atlas,"} <= found.keys()
    assert max(word["x1"] for word in body) < 595 * 0.65


def test_the_proof_shows_where_a_note_lacks_a_character(run):
    write_workbook(edit=typing(**EXTRAS | {"H2": "See \ue123 there"}))
    assert run("review", "deck.xlsx", "--out", "proof.pdf").exit_code == 0
    with pdfplumber.open("proof.pdf") as pdf:
        assert "See […] there" in pdf.pages[0].extract_text()


def test_the_checker_sees_the_pictures(run):
    run("review", write_picture_deck(), "--out", "out")
    with pdfplumber.open("out/proof.pdf") as pdf:
        assert sum(len(page.images) for page in pdf.pages) == 3
    assert len(load_workbook("out/review.xlsx").active._images) == 3
    assert merge(run, "out/review.xlsx") == []


def test_a_remark_finds_its_own_among_questions_that_differ_by_their_pictures(run):
    twin = {"C": "Whose flag is this?", "D": "Peru", "E": "Chad", "F": "Mali"}
    write_picture_deck(**{f"{x}{row}": text for x, text in twin.items() for row in (2, 9, 10)})
    run("review", "deck.xlsx", "--out", "review.xlsx")
    book = load_workbook("review.xlsx")
    book.active.cell(10, book.active.max_column, "Too dark")
    book.save("review.xlsx")
    assert merge(run) == [("C10", "unchanged", "Too dark")]


def test_the_proof_is_on_the_saved_printers_paper_unless_another_is_named(run):
    save_printer(None, {"paper": "letter"})
    for options, width in (((), 612), (("--paper", "a4"), 595)):
        run("review", write_workbook(), "--out", "proof.pdf", *options)
        with pdfplumber.open("proof.pdf") as pdf:
            assert round(pdf.pages[0].width) == width
