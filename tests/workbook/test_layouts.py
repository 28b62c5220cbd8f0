import pytest

from deckforge.model.errors import DeckforgeError
from deckforge.model.text import Span
from deckforge.workbook.reading import read_bank, read_draft
from tests.workbook.sheets import Bold, plain, read, rich, text_file, workbook

HEADER = ["card", "category", "question", "a", "b", "c"]
WHO = [1, "Art", "Who?", "Ann", Bold("Bo"), "Cy"]
WHERE = [1, "Sport", "Where?", "Oslo", "Rome", Bold("Bern")]
BOTH = [
    (1, "Art", "Who?", ["Ann", "Bo", "Cy"], 1),
    (1, "Sport", "Where?", ["Oslo", "Rome", "Bern"], 2),
]
UNNUMBERED = [(None, *question[1:]) for question in BOTH]


def variants_of(*cells, header=("a", "b", "c")):
    ((*_, variants, correct),) = read(workbook([["question", *header], ["Which?", *cells]]))
    return variants, correct


@pytest.mark.parametrize(
    "header",
    [
        "Card No.|CATEGORY:|Question text|Option A|option_b|optionC",
        "Č. karty|Téma|Otázka|Odpověď 1|Odpověď 2|Odpověď 3",
        "Cartão|Categoria|Pergunta|Opção A|Opção B|Opção C",
        "Kartīte|Kategorija|Jautājums|A variants|B variants|C variants",
        "Kortelė|Kategorija|Klausimas|1 atsakymas|2 atsakymas|3 atsakymas",
        "Cartonaş|Categorie|Întrebare|Varianta a|Varianta b|Varianta c",
        "KART|KATEGORİ|SORU|A ŞIKKI|B ŞIKKI|C ŞIKKI",
        "Card|Category|Question (max 120 characters)|a)|b)|c)",
        "Card|Category|Wording|A|B|C",
        "Card|Category|Question|Answer|Answer|Answer",
        "Card|Category|Question|Answers||",
    ],
)
def test_headings(header):
    assert read(workbook([["Pub quiz"], [], header.split("|"), WHO, WHERE])) == BOTH


def test_headings_in_two_rows():
    upper, lower = ["card", "category", "question", "answers"], [None, None, None, "a", "b", "c"]
    assert read(workbook([upper, lower, WHO, WHERE])) == BOTH


def test_repeated_headings_may_change_their_order():
    assert read(workbook([HEADER, WHO, HEADER[::-1], WHERE[::-1]])) == BOTH


@pytest.mark.parametrize("text", ["Which vitamin?", "Question 2", "Name the vitamin"])
def test_a_question_that_looks_like_headings_is_a_question(text):
    path = text_file([[*HEADER, "correct"], [*WHO, "b"], [1, "Food", text, "A", "B", "C", "c"]])
    assert read(path)[1] == (1, "Food", text, ["A", "B", "C"], 2)


def test_a_czech_number_column_is_not_variant_c():
    rows = [["č.", *HEADER[1:]], WHO, WHERE]
    assert read(workbook(rows)) == BOTH


def test_a_column_that_counts_questions_is_not_the_card():
    rows = [["#", *HEADER[1:]], [1, *WHO[1:]], [2, *WHERE[1:]], [1, *WHO[1:]], [2, *WHERE[1:]]]
    assert read(workbook(rows)) == UNNUMBERED * 2


@pytest.mark.parametrize("label", ["Card 1", "Karta č. 1", "#01", "1.", "1.0", "Blue"])
def test_card_labels_carry_down(label):
    assert read(workbook([HEADER, [label, *WHO[1:]], [None, *WHERE[1:]]])) == BOTH


def test_captions_name_cards_and_categories():
    by_card = [HEADER[1:], ["Card 1"], WHO[1:], WHERE[1:]]
    by_category = [HEADER[2:], ["Art"], WHO[2:], [], ["Sport:"], WHERE[2:]]
    stacked = [["Art", *"abc"], WHO[2:], ["Sport", *"abc"], WHERE[2:]]
    assert read(workbook(by_card)) == BOTH
    assert read(workbook(by_category)) == read(workbook(stacked)) == UNNUMBERED


@pytest.mark.parametrize(
    "headings",
    [
        ["card|Art|a|b|c|Sport|a|b|c"],
        ["card|Art|Art a|Art b|Art c|Sport|Sport a|Sport b|Sport c"],
        ["card|Art question|Art A|Art B|Art C|Sport question|Sport A|Sport B|Sport C"],
        ["|Art||||Sport", "card|question|a|b|c|question|a|b|c"],
        ["card|Art||||Sport", "|question|a|b|c|question|a|b|c"],
    ],
)
def test_a_row_per_card(headings):
    rows = [[text or None for text in row.split("|")] for row in headings]
    assert read(workbook([*rows, [1, *WHO[2:], *WHERE[2:]]])) == BOTH


def test_a_sheet_per_category_and_sheets_that_are_skipped():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    art, sport = [HEADER[2:], WHO[2:]], [HEADER[2:], WHERE[2:]]
    draft = read_draft(workbook(Help=[["Read me"]], Art=art, Sport=sport, Old=art, edit=hide))
    assert plain(draft) == UNNUMBERED
    assert ["Old" in draft.notes[1], "Help" in draft.notes[2]] == [True, True]


def test_a_category_sheet_without_headings_is_not_lost_in_silence():
    with pytest.raises(DeckforgeError, match=r"on the sheet “Sport”.*--columns"):
        read(workbook(Art=[HEADER[2:], WHO[2:]], Sport=[WHERE[2:]]))


def test_unwritten_cards_are_skipped_but_a_gap_in_a_card_is_kept():
    rows = [HEADER, WHO, [1, "Sport"], [2, "Art"], [2, "Sport"], ["Total: 4"]]
    assert read(workbook(rows)) == [BOTH[0], (1, "Sport", "", ["", "", ""], None)]


def test_a_merged_variant_shows_in_each_row():
    path = workbook(
        [HEADER, WHO, [*WHERE[:3], None, *WHERE[4:]]], edit=lambda b: b["Quiz"].merge_cells("D2:D3")
    )
    assert read(path)[1][3] == ["Ann", "Rome", "Bern"]


def test_an_empty_variant_column_does_not_count():
    assert variants_of("Ann", None, "Bo", "Cy", "d", header=[*"abcd", "key"]) == (
        ["Ann", "Bo", "Cy"],
        2,
    )


@pytest.mark.parametrize(
    ("cells", "variants"),
    [
        (["a) Ann", "b) Bo", "c) Cy"], ["Ann", "Bo", "Cy"]),
        (["(A) Ann", "(B) Bo", "(C) Cy"], ["Ann", "Bo", "Cy"]),
        (["J. Trnka", "B. Pojar", "K. Zeman"], None),
        (["A. Dvořák", "B. Smetana", "C. Franck"], None),
        (["1. ledna", "2. ledna", "3. ledna"], None),
        (["1:0", "2:1", "3:1"], None),
        (["2**3**2", "**", "a**b"], None),
    ],
)
def test_labels_are_stripped_only_where_they_are_labels(cells, variants):
    assert variants_of(*cells) == (variants or cells, None)


def test_doubtful_labels_are_stripped_where_the_whole_sheet_has_them():
    rows = [[*WHO[:3], "A. Ann", Bold("B. B. Pojar"), "C. Cy"]] * 3
    assert read(workbook([HEADER, *rows]))[0][3] == ["Ann", "B. Pojar", "Cy"]


@pytest.mark.parametrize(
    ("cell", "variants"),
    [
        ("a) J. Trnka b) **B. Pojar** c) K. Zeman", ["J. Trnka", "B. Pojar", "K. Zeman"]),
        ("A. B. Bok **B. B. Pojar** C. K. Zeman", ["B. Bok", "B. Pojar", "K. Zeman"]),
        ("A. Ann\n**B.** Bo\nC. J. D. Salinger", ["Ann", "Bo", "J. D. Salinger"]),
        ("a) 1,5; b) **2,5**; c) 3,5", ["1,5", "2,5", "3,5"]),
        ("1) x 2) **f(b)** 3) z", ["x", "f(b)", "z"]),
        ("- Ann\n- **Bo**\n- Cy", ["Ann", "Bo", "Cy"]),
        ("Ann | **Bo** | Cy", ["Ann", "Bo", "Cy"]),
        (rich(Bold("a) "), "Ann ", Bold("b) Bo "), Bold("c) "), "Cy"), ["Ann", "Bo", "Cy"]),
    ],
)
def test_variants_in_one_cell(cell, variants):
    assert variants_of(cell, header=["answers"]) == (variants, 1)


def test_variants_in_the_questions_own_cell():
    rows = [["category", "question", "answer"], ["Art", "Who? a) Ann b) Bo c) Cy", "b"]]
    assert read(workbook(rows)) == UNNUMBERED[:1]


def keyed(*rows):
    return [
        q[4]
        for q in read(text_file([[*HEADER[2:], "correct"], *(["Which?", *row] for row in rows)]))
    ]


@pytest.mark.parametrize(
    "key", ["b", "B)", "2", "2.0", "Bo", " bo", "b) Bo", "Option 2", "answer_b"]
)
def test_a_key_in_any_of_its_forms(key):
    assert keyed(["Ann", "Bo", "Cy", key]) == [1]


@pytest.mark.parametrize("key", ["e", "4", "0", "Dan", "b) Cy", "a, b"])
def test_a_key_that_names_no_single_variant(key):
    assert keyed(["Ann", "Bo", "Cy", key]) == [None]


def test_the_whole_column_decides_what_a_number_means():
    assert keyed([3, 2, 1, 3], ["Ann", "Bo", "Cy", 2]) == [2, 1]
    assert keyed([3, 2, 1, 3], ["Ann", "Bo", "Cy", "Bo"]) == [0, 1]
    assert keyed([4, 5, 6, 3], *[["Ann", "Bo", "Cy", "Bo"]] * 2) == [None, 1, 1]
    assert keyed(*(["Ann", "Bo", "Cy", n % 3] for n in range(6))) == [0, 1, 2] * 2
    with pytest.raises(DeckforgeError, match="“3” in E2 could be"):
        keyed([3, 2, 1, 3], [2, 3, 1, 2])


def test_marks_that_disagree_name_no_answer_but_a_bold_row_is_no_mark():
    header = [*"abc", "correct"]
    assert variants_of("Ann", Bold("Bo"), "Cy", "a", header=header)[1] is None
    assert variants_of("**Ann**", Bold("Bo"), "Cy")[1] is None
    assert variants_of(*map(Bold, ["Ann", "Bo", "Cy", "c"]), header=header)[1] == 2


def test_correct_and_wrong_columns_are_shuffled_by_the_question():
    header = ["question", "wrong 1", "correct answer", "wrong 2"]
    rows = [[f"Riddle {n}?", "Ann", "Bo", "Cy"] for n in range(30)]
    questions = read(text_file([header, *rows]))
    assert {variants[correct] for *_, variants, correct in questions} == {"Bo"}
    assert [question[4] for question in questions[:6]] == [2, 0, 2, 1, 0, 0]  # reprints agree
    assert read(text_file([header, *rows[::-1]])) == questions[::-1]


def test_only_part_of_a_question_is_emphasis():
    rows = [
        [*WHO[:2], text, *WHO[3:]] for text in (rich("Who is ", Bold("not"), "?"), Bold("Who?"))
    ]
    partly, wholly = read_draft(workbook([HEADER, *rows])).questions
    assert (partly.emphasis, wholly.emphasis) == ((Span(7, 10, bold=True),), ())


def test_quizizz_instructions_and_blookets_title_are_passed_over():
    options = [f"Option {n}" for n in (1, 2, 3)]
    quizizz = [
        ["Question Text", "Question Type", *options, "Correct Answer"],
        ["Text of the question (required)", "", "Text (required)", "", "Text (optional)", "1-5"],
        ["Who?", "Multiple Choice", "Ann", "Bo", "Cy", 2],
    ]
    blooket = [
        ["Import Template"],
        [
            "Question #",
            "Question Text",
            "Answer 1",
            "Answer 2",
            "Answer 3\n(Optional)",
            "Correct Answer(s)\n(Only include Answer #)",
        ],
        [1, "Who?", "Ann", "Bo", "Cy", 2],
        [2],
    ]
    for rows in (quizizz, blooket):
        assert plain(read_bank(text_file(rows, path="Art.csv"))) == UNNUMBERED[:1]


@pytest.mark.parametrize("headings", [[], [["Karte", "Thema", "Frage", "X", "Y", "Z"]]])
def test_the_columns_can_be_named(headings):
    path = workbook([*headings, WHO, WHERE])
    with pytest.raises(DeckforgeError, match="--columns"):
        read(path)
    assert read(path, columns="card=A,category=B,question=C,a=D,b=E,c=F") == BOTH


def test_named_columns_add_to_those_that_are_known():
    path = workbook([["card", "Thema", "Frage", "a", "b", "c"], WHO, WHERE])
    assert read(path, columns="category=Thema,question=C") == BOTH


def test_what_was_understood_is_said():
    assert read_draft(workbook([["Title"], HEADER, WHO])).notes == [
        "Read the sheet “Quiz”: headings in row 2; card A, category B, question C, variants D E F; "
        "the correct variant is marked by bold."
    ]


def test_a_worksheet_of_running_text():
    lines = [
        "Art",
        "1. Who?",
        "a) Ann",
        "**b) Bo**",
        "c) Cy",
        "Sport",
        "2) Where? a) Oslo b) Rome c) Bern",
        "Answer: c",
    ]
    path = text_file([[line] for line in lines], "\t", path="sheet.txt")
    assert plain(read_bank(path)) == UNNUMBERED


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Answer 1|Correct|Answer 2|Correct|Answer 3|Correct", "Ann|0|Bo|1|Cy|0"),
        ("A|B|C|Answer|Correct?", "Ann|Bo|Cy|b|yes"),
        ("A|B|C|Key", "Ann|Bo|Cy|B (Bo)"),
        ("Option A - image|Option A|Option B|Optoin C", "a.png|Ann|**Bo**|Cy"),
        ("option0|option1|option2|correct", "Ann|Bo|Cy|Bo."),
        ("A (image)|A|B (image)|B|Option C - image|Option C", "a.png|Ann|b.png|**Bo**|c.png|Cy"),
        ("A1|A2|A3", "Ann|**Bo**|Cy"),
        ("1st answer|Answer II|3rd answer", "Ann|**Bo**|Cy"),
        ("Answer|Options", "Bo|Ann, Bo, Cy"),
        ("Correct|Incorrect answers", 'Bo|["Ann", "Cy"]'),
        ("Correct|Wrong answers|", "Bo|Ann; Cy|checked"),
        ("Correct|Wrong answers", "Bo|Ann / Cy"),
        ("Answer|Option 2|Option 3", "Bo|Ann|Cy"),
        ("Answers", "a) Ann\tc) Cy\n**b) Bo**"),
    ],
)
def test_less_usual_columns(header, cells):
    path = text_file([["question", *header.split("|")], *[["Who?", *cells.split("|")]] * 3])
    *_, variants, correct = read(path)[0]
    assert (sorted(variants), variants[correct]) == (["Ann", "Bo", "Cy"], "Bo")


def test_two_key_columns_that_disagree_name_no_answer():
    assert variants_of("Ann", "Bo", "Cy", "Bo", "c", header=[*"abc", "answer", "key"])[1] is None


@pytest.mark.parametrize(
    ("header", "extra"),
    [
        ("Question|card|category|Question text", 7),
        ("Otázka č.|Karta|Kategorie|Otázka", 7),
        ("Question - type|card|category|Question", "Multiple choice"),
        ("Topic|card|Category|question", "Painters"),
    ],
)
def test_of_two_like_headings_the_right_one_counts(header, extra):
    assert read(workbook([[*header.split("|"), *"abc"], [extra, *WHO], [extra, *WHERE]])) == BOTH


@pytest.mark.parametrize("cell", ["1. května\n2. června\n3. září", "- 5\n- 10\n- 20"])
def test_variants_in_one_cell_keep_what_only_looks_like_a_label(cell):
    rows = [["question", "answers"], ["When?", cell], ["Who?", "a) Ann b) Bo c) Cy"]]
    assert read(workbook(rows))[0][3] == cell.split("\n")


def test_a_footer_is_skipped_with_a_note():
    draft = read_draft(workbook([HEADER, WHO, WHERE, ["Total:", None, 2]]))
    assert (plain(draft), "C4" in draft.notes[1]) == (BOTH, True)


def test_a_row_per_card_with_each_question_whole_in_its_cell():
    cells = ["Who? a) Ann **b) Bo** c) Cy", "Where?\na) Oslo\nb) Rome\nc) **Bern**"]
    assert read(workbook([["card", "Art", "Sport"], [1, *cells]])) == BOTH


def test_a_lone_card_whose_cells_start_like_letters_or_with_asterisks():
    cells = ["3/4 of what?", "**a) x**   b) y   c) 3/4"]
    rows = [["card", "Art", "answers", "Sport", "answers"], [1, *cells, *cells]]
    assert [question[3:] for question in read(workbook(rows))] == [(["x", "y", "3/4"], 0)] * 2
