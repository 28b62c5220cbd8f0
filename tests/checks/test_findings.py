"""Each check is shown one fault in a good deck, and must report that and nothing else."""

import csv
import datetime
from pathlib import Path

import pytest
from openpyxl.styles import Font
from pypdfium2 import PdfDocument

import deckforge
from deckforge.checks.running import list_checks
from tests.decks import SHARED, make_deck, needs_shared, typing, write_workbook
from tests.looks import draw_cover, with_settings
from tests.pictures import floating, picture_bytes
from tests.translated import in_columns

JAWS = "Who directed the film Jaws in 1975?"
SPIELBERG = {"C2": JAWS, "E2": "Steven Spielberg"}  # the correct variants are E2, F3, D4 and F8


def styled(cell, **font):
    return lambda sheet: setattr(sheet[cell], "font", Font(**font))


def hide_row_5(sheet):
    sheet.row_dimensions[5].hidden = True


def each_row(change):
    return lambda sheet: [change(n, *row) for n, row in enumerate(sheet.iter_rows(2, min_col=4))]


def always_a(_number, *cells):
    for cell in cells:
        cell.font = Font(bold=cell is cells[0])


def misspell(sheet):
    Path("own.aff").write_text("SET UTF-8")
    Path("own.dic").write_text("1\nlanguage")
    sheet.parent.create_sheet("Settings").append(["Spelling", "own.dic"])
    sheet["C2"] = "Which langauge?"


def translated(fault):
    return lambda sheet: (in_columns("pt")(sheet), fault(sheet))


FAULTS = [
    ("close-colors", "B1", with_settings(**{"Colour: Science": "#d01b3c"})),
    ("small-cover", "B1", lambda sheet: with_settings(Cover=draw_cover())(sheet)),
    ("no-correct-answer", "D2", styled("E2")),
    (
        "no-correct-answer",
        "D2",
        each_row(lambda _n, *cells: [setattr(c, "font", Font()) for c in cells]),
    ),
    ("several-correct-answers", "E2", styled("D2", bold=True)),
    (
        "open-without-choices",
        "C2",
        typing(C2="Which of these is a tree?", D2=None, F2=None, G1="ignore", G2="lone-answer"),
    ),
    ("missing-picture", "G3", typing(G1="picture", G3="gone.jpg")),
    ("unreadable-picture", "G3", typing(G1="picture", G3="deck.xlsx")),
    ("stray-picture", "G40", floating(G40="red")),
    ("small-picture", "G3", floating(G3=picture_bytes(size=(60, 40)))),
    ("needs-picture", "C3", typing(C3="Whose flag is this?")),
    ("lone-answer", "E2", typing(D2=None, F2=None)),
    ("conflicting-answer-marks", "G2", typing(G1="correct", G2="a")),
    ("missing-question", "C3", typing(C3=None)),
    ("missing-variant", "D3", typing(D3=None)),
    ("extra-variant", "G3", typing(G1="d", G3="Yew")),
    ("duplicate-variant", "E3", typing(D3="Yew", E3="Yew")),
    ("unknown-category", "B3", typing(B3="Sceince")),
    ("repeated-category", "B3", typing(B3="History")),
    ("missing-category", None, lambda sheet: sheet.delete_rows(3)),
    ("cell-error", "D3", typing(D3="#REF!")),
    ("formula-without-value", "D3", typing(D3="=1+1")),
    ("missing-glyph", "C3", typing(C3="What is \U0010fffd?")),
    ("missing-glyph-in-explanation", "G3", typing(G1="explanation", G3="Well done \U0010fffd")),
    ("text-overflow", "C3", typing(C3="Far too long. " * 150)),
    (
        "duplicate-question",
        "C8",
        typing(
            **SPIELBERG, C8="Who was the director of the film Jaws in 1975?", F8="Steven Spielberg"
        ),
    ),
    ("contradicting-answers", "C8", typing(**SPIELBERG, C8=JAWS, F8="George Lucas")),
    (
        "giveaway",
        "C2",
        typing(**SPIELBERG, C8="Which animal does Steven Spielberg show in his 1975 film Jaws?"),
    ),
    (
        "answer-in-question",
        "C2",
        typing(C2="Which mouse does Tom chase in Tom and Jerry?", E2="Jerry"),
    ),
    ("all-or-none-variant", "F2", typing(F2="None of the above")),
    ("answer-position-bias", None, each_row(always_a)),
    ("date-in-answer", "D2", typing(D2=datetime.date(2024, 4, 3))),
    ("garbled-text", "D2", typing(D2="JiÅ™Ã\xad Menzel")),
    ("garbled-text", "D2", typing(D2="Tom &amp; Jerry")),
    ("garbled-text", "C2", typing(C2="Who wrote <i>Emma<i>?")),
    ("garbled-text", "D2", typing(D2='<font color="red">Yew')),
    ("garbled-text", "C2", typing(C2=r"Twinkle, twinkle,\nlittle what?")),
    ("missing-translation", "G3", translated(typing(G3=None, H3=None, I3=None, J3=None))),
    ("missing-translation", "I3", translated(typing(I3=None, J3=None))),
    ("translation-key-differs", "H2", translated(styled("H2", bold=True))),
    ("translation-key-differs", "K2", translated(typing(K1="d (pt)", K2="Teixo"))),
    ("translation-mismatch", "H2", translated(typing(H2="Oak1x0", J2="Ash1x0"))),
    ("translation-mismatch", "G2", translated(typing(G2="Qual é o enigma 7?"))),
    ("hidden-row", "C5", hide_row_5),
    ("hidden-column", "F2", lambda sheet: setattr(sheet.column_dimensions["F"], "hidden", True)),
    ("struck-out-text", "D2", styled("D2", strike=True)),
    ("needs-variants", "C2", typing(C2="Which of these is a tree?")),
    (
        "longest-is-correct",
        "E2",
        typing(E2="An answer that goes on and on, far longer than the rest"),
    ),
    ("unsorted-numbers", "D2", typing(D2=1999, E2=1990, F2=2003)),
    ("spelling", "C2", misspell),
    (
        "possible-duplicate",
        "C8",
        typing(
            C2="Which Ottoman admiral drew a famous world map in 1513?",
            C8="Who was the Ottoman admiral behind the world map of 1513?",
            **dict.fromkeys(["E2", "F8"], "Piri Reis"),
        ),
    ),
    ("may-go-stale", "C2", typing(C2="Who is currently the champion?")),
    ("typography", "C2", typing(C2="Who wrote “Emma?")),
    ("typography", "C2", typing(C2="Who wrote “Emma” ?")),
]


@pytest.mark.parametrize(("code", "cell", "fault"), FAULTS, ids=[fault[0] for fault in FAULTS])
def test_one_fault_is_one_finding(code, cell, fault):
    findings = deckforge.validate(write_workbook(edit=fault), language="all")
    assert [(f.code, f.place.cell) for f in findings if f.severity != "hint" or f.code == code] == [
        (code, cell)
    ]


def test_czech_inflection_does_not_hide_a_duplicate():
    first = {"C2": "Kdo režíroval Ostře sledované vlaky?", "E2": "Jiří Menzel"}
    edit = typing(**first, C8="Kdo byl režisérem Ostře sledovaných vlaků?", F8="Jiří Menzel")
    findings = deckforge.validate(write_workbook(edit=edit), language="cs")
    assert [f.code for f in findings if f.severity != "hint"] == ["duplicate-question"]


def test_a_name_that_opens_a_question_tells_it_from_another():
    first = {"C2": "Otopark simgesi Bursa'da hangi harftir?", "E2": "P"}
    edit = typing(**first, C8="Konya Otoparkı'nın simgesindeki harf nedir?", F8="P")
    findings = deckforge.validate(write_workbook(edit=edit), language="tr")
    assert [f.code for f in findings if f.severity != "hint"] == []


@pytest.mark.parametrize(("wrong", "codes"), [("rythm", []), ("yacht", ["contradicting-answers"])])
def test_one_wording_with_other_variants_is_another_question(wrong, codes):
    text = "Which word is spelled correctly?"
    edit = typing(C2=text, E2="yacht", C8=text, D8=wrong, F8="rhythm")
    findings = deckforge.validate(write_workbook(edit=edit))
    assert [f.code for f in findings if f.severity != "hint"] == codes


def test_an_explanation_that_no_font_can_draw_stops_nothing(run):
    path = write_workbook(edit=typing(G1="explanation", G3="Well done \U0010fffd"))
    assert run("print", path, "--only", "answers", "--out", "pdf").exit_code == 0
    assert "Well done […]" in PdfDocument("pdf/answers.pdf")[0].get_textpage().get_text_range()


def test_every_check_is_tried_above():
    assert {check.code for check in list_checks()} == {code for code, *_ in FAULTS}


@pytest.mark.parametrize(
    "innocent",
    [
        typing(D2="AB+", F2="AB-"),
        typing(D2="CO", F2="Co"),
        typing(C2=r"What does \n stand for in Python?", D2=r"C:\new"),
        typing(C2="Is x < b or b > x?"),
        typing(C2="Which bird can talk?", E2="Parrot", C8="Which bird can talk?", F8="Mynah"),
        typing(
            C2="Who directed Rocky II?", E2="Stallone", C8="Who directed Rocky III?", F8="Stallone"
        ),
        typing(
            C2="Which country was the host of the 1998 World Cup?",
            C8="Which country was the champion of the 1998 World Cup?",
            **dict.fromkeys(["E2", "F8"], "France"),
        ),
        typing(C2="Is Oslo or Rome further north?", E2="Oslo", D2="Rome"),
    ],
)
def test_what_only_looks_like_a_fault(innocent):
    assert deckforge.validate(write_workbook(edit=innocent)) == []


def test_a_warning_is_silenced_by_row_or_everywhere():
    path = write_workbook(
        edit=typing(F2="All of these", D3="All of these", G1="ignore", G2="all-or-none-variant")
    )
    assert [finding.place.row for finding in deckforge.validate(path)] == [3]
    assert deckforge.validate(path, ignore=["all-or-none-variant"]) == []


@pytest.mark.parametrize("categories", [2, 5, 8])
def test_any_count_of_own_categories_is_valid(categories):
    assert deckforge.validate(write_workbook(deck=make_deck(categories=categories))) == []


@pytest.mark.parametrize("sample", ["film", "ambassadors"])
def test_the_samples_have_no_warning(run, sample):
    assert run("validate", sample, "--strict", "--language", "all").exit_code == 0


@needs_shared
def test_each_faulty_file_gives_its_finding():
    with (SHARED / "faulty/expected.tsv").open() as listing:
        for name, *expected in list(csv.reader(listing, delimiter="\t"))[1:]:
            findings = deckforge.validate(SHARED / "faulty" / name)
            assert [
                [f.code, f.severity, str(f.place.row or "")]
                for f in findings
                if f.severity != "hint"
            ] == [expected]


@needs_shared
def test_real_questions_seldom_get_a_warning():
    findings = deckforge.validate(SHARED / "decks/trivia-400.xlsx")
    assert 0 < sum(finding.severity != "hint" for finding in findings) < 0.05 * 2400


def list_errors(*rows, **options):
    Path("deck.csv").write_text("\n".join(rows), "utf-8")
    findings = deckforge.validate("deck.csv", **options)
    return [(each.code, each.place.row) for each in findings if each.severity == "error"]


def test_a_key_that_names_no_variant_among_open_questions():
    rows = ["Art,Who?,Goya,a", "Film,Who else?,Ozu,b"]
    assert list_errors("category,question,answer,correct", *rows) == [("no-correct-answer", 3)]


def test_a_translation_with_two_wrong_variants_and_no_correct_one():
    head = "category,question,correct,wrong 1,wrong 2"
    head += ",question (pt),correct (pt),wrong 1 (pt),wrong 2 (pt)"
    rows = [f"{'XY'[n % 2]},Q{n}?,True,False,,P{n}?,,Falso,Talvez" for n in range(8)]
    assert {row for _code, row in list_errors(head, *rows, language="pt")} == {*range(2, 10)}


def test_romanian_capitals_are_not_garbled():
    deck = write_workbook(edit=typing(D2="ORĂŞEL", D3="vocĂŞ"))
    assert [f.place.cell for f in deckforge.validate(deck) if f.code == "garbled-text"] == ["D3"]
