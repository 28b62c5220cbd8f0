"""Heaps that show no key, though something in them looks like one."""

from pathlib import Path

import pytest
from docx import Document
from docx.shared import RGBColor
from openpyxl import load_workbook
from openpyxl.styles import Font

from deckforge.workbook.reading import read_bank
from deckforge.workbook.refusal import NoKeyError
from tests.workbook.sheets import workbook
from tests.workbook.test_heap_layouts import QUIZ, as_text, read, typed

HEADINGS = ["question", "a", "b", "c"]


def as_sheet(questions):
    return workbook([HEADINGS, *([text, *variants] for text, variants in questions)])


def as_list(questions):
    blocks = (f"{n}. {q}\na) {a}\nb) {b}\nc) {c}" for n, (q, (a, b, c)) in enumerate(questions, 1))
    return as_text("\n".join(blocks))


def with_one(signed, plain):
    """Each question has one variant with the sign, where its key is."""
    return [
        (
            text,
            [
                (signed if i == key else plain).format(n=n + i, c="ABCDEFGH"[n + i])
                for i in range(3)
            ],
        )
        for n, (text, _variants, key) in enumerate(QUIZ)
    ]


@pytest.mark.parametrize("save", [as_sheet, as_list])
@pytest.mark.parametrize(
    "signed", ["{c}#", "{c}++", "{c}*", "{c}a+", "{n}+", "{n}!", "<{n}", "-{n}", "${n}", "{c}co®"]
)
def test_a_sign_of_a_notation_is_no_mark(save, signed):
    with pytest.raises(NoKeyError):
        read(save(with_one(signed, "{c} or {n}")))


@pytest.mark.parametrize("save", [as_sheet, as_list])
@pytest.mark.parametrize("signed", ["{n}*", "*{n}", "+{n}", "#{n}", "{n} +"])
def test_a_number_can_still_be_marked(save, signed):
    assert [key for *_, key in read(save(with_one(signed, "{n}")))] == [key for *_, key in QUIZ]


@pytest.mark.parametrize("save", [as_sheet, as_list])
def test_a_sign_that_alone_parts_two_variants_is_no_mark(save):
    kinds = ["int", "char", "void", "long", "bool", "byte"]
    with pytest.raises(NoKeyError):
        read(save([(q, [x, f"{x}*", "any"]) for (q, *_), x in zip(QUIZ, kinds, strict=True)]))


@pytest.mark.parametrize("word", ["Group", "Class", "Test version", "Gruppe"])
def test_a_line_that_names_a_group_is_no_key(word):
    with pytest.raises(NoKeyError):
        read(as_text(typed("{n}. {q}", "\n{l}) {v}", None, f"\n{word}: {{KEY}}")))


@pytest.mark.parametrize("shades", [(None, None, "0000FF"), ("FF0000", "00AA00", "0000FF")])
def test_a_colour_that_goes_with_a_letter_is_no_mark(shades):
    document = Document()
    for n, (text, variants, _key) in enumerate(QUIZ, 1):
        document.add_paragraph(f"{n}. {text}")
        for letter, variant, shade in zip("abc", variants, shades, strict=True):
            run = document.add_paragraph().add_run(f"{letter}) {variant}")
            run.font.color.rgb = shade and RGBColor.from_string(shade)
    document.save("heap.docx")
    with pytest.raises(NoKeyError):
        read("heap.docx")


def test_the_near_black_of_pasted_text_is_no_mark():
    book = load_workbook(path := as_sheet(question[:2] for question in QUIZ))
    for row, (*_, key) in enumerate(QUIZ, 2):
        book.active.cell(row, key + 2).font = Font(color="FF202124")
    book.save(path)
    with pytest.raises(NoKeyError):
        read(path)


@pytest.mark.parametrize("heading", ["Group", "Class", "Test version", "Gruppe"])
def test_a_column_that_names_a_group_is_only_offered_as_the_key(heading):
    rows = [[text, *variants, "ABC"[key]] for text, variants, key in QUIZ]
    with pytest.raises(NoKeyError) as refusal:
        read(path := workbook([[*HEADINGS, heading], *rows]))
    assert read(path, columns=refusal.value.offers[0].columns) == QUIZ


def test_letters_in_turn_before_the_questions_are_no_keys():
    rows = [
        ["ABC"[n % 3], f"Who is number {n}?", f"Ann {n}", f"Bo {n}", f"Cy {n}"] for n in range(9)
    ]
    with pytest.raises(NoKeyError):
        read(workbook(rows))


@pytest.mark.parametrize("words", [("Verdadero", "Falso"), ("Richtig", "Falsch")])
def test_true_after_its_label_is_a_variant_and_no_mark(words):
    lines = (f"{n}. Is {n * 7} even?\na) {words[0]}\nb) {words[1]}\n" for n in range(1, 9))
    Path("quiz.txt").write_text("".join(lines))
    with pytest.raises(NoKeyError, match="does not show which variant is right"):
        read_bank(Path("quiz.txt"))


@pytest.mark.parametrize(("right", "wrong"), [("[+] ", "[-] "), ("*+", "*")])
def test_a_plus_in_a_box_or_after_a_bullet_marks(right, wrong):
    lines = (
        f"Where is house {n}?\n"
        + "".join(f"{right if x == n % 3 else wrong}Street {n}{x}\n" for x in range(3))
        for n in range(8)
    )
    Path("quiz.txt").write_text("\n".join(lines))
    questions = read_bank(Path("quiz.txt")).questions
    assert [q.variants[q.correct].text for q in questions] == [
        f"Street {n}{n % 3}" for n in range(8)
    ]
