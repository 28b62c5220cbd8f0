"""What single questions kept from their source goes, and what they say stays."""

import json
from pathlib import Path

import pytest

from deckforge.workbook.reading import read_bank
from tests.workbook.test_heap_doubts import HEADINGS, rows, table

WHO = "Who wrote the play Hamlet?"


def read_among_others(question, variants=("Ann", "Bo", "Cy")):
    return read_bank(table([*rows(), [question, *variants, "b"]])).questions[-1]


@pytest.mark.parametrize(
    "typed",
    [
        "14. {}",
        "14) {}",
        "1.\xa0\xa0\xa0\xa0 {}",
        "Question 7: {}",
        ". {}",
        "## {}",
        "【单选题】{}",
    ],
)
def test_one_question_loses_its_number(typed):
    assert read_among_others(typed.format(WHO)).text.text == WHO


@pytest.mark.parametrize(
    "text",
    [
        "1. Mars is red. 2. Mars is cold. Which is true?",
        "1984. Who wrote it?",
        "300: Who directed that film?",
        "Apollo 11: Who was its pilot?",
        "3. Oktober is which holiday?",
        "## is which operator?",
        ".NET is made by which firm?",
        "What is 2**3**2?",
        "What do f(**a, **b) take?",
    ],
)
def test_what_a_question_says_stays(text):
    assert read_among_others(text).text.text == text


def test_an_ordinal_stays_in_a_language_that_has_them():
    asked = [f"Wer ist der Trainer von Verein {name}?" for name in "ABCDEF"]
    asked.append("1. FC Köln spielt in welcher Farbe?")
    bank = read_bank(table([[text, "Rot", "Blau", "Gelb", "a"] for text in asked]))
    assert [question.text.text for question in bank.questions] == asked


def test_a_note_names_what_was_left_off():
    notes = read_bank(table([*rows(), [f"14. {WHO}", "Ann", "Bo", "Cy", "b"]])).notes
    assert any("“14.”" in note for note in notes)


def test_the_code_of_its_category_goes():
    lines = [[*row, "T1"] for row in rows()] + [[f"T2 {WHO}", "Ann", "Bo", "Cy", "b", "T2"]]
    assert read_bank(table(lines, [*HEADINGS, "category"])).questions[-1].text.text == WHO


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        (["A). Ann", "B). Bo", "C). Cy"], ["Ann", "Bo", "Cy"]),
        (["Port (left)", "Starboard (right)", "set(selected)"],) * 2,
        (["Ann", "b) Bo", "Cy"], ["Ann", "Bo", "Cy"]),
        (["Ann", "Bo", "a) and b)"], ["Ann", "Bo", "a) and b)"]),
        (["Ann", "Bo", "b) is right"], ["Ann", "Bo", "b) is right"]),
    ],
)
def test_a_variant_loses_only_its_own_letter(typed, printed):
    assert [v.text for v in read_among_others(WHO, typed).variants] == printed


def test_markdown_in_a_cell_is_formatting():
    question = read_among_others("Who did **not** write it?")
    assert question.text.text == "Who did not write it?"
    assert [(span.start, span.end) for span in question.emphasis] == [(8, 11)]
    fenced = read_among_others("What is printed?```python\nprint(1)\n```")
    assert fenced.text.text == "What is printed?\nprint(1)"


@pytest.mark.parametrize("sign", ["#", "|", "\\n", " \\n "])
def test_a_sign_that_breaks_the_lines_of_many_questions_is_a_space(sign):
    typed = [[f"Tell me now{sign}please: {row[0]}", *row[1:]] for row in rows()]
    assert all(
        q.text.text.startswith("Tell me now please") for q in read_bank(table(typed)).questions
    )
    assert (
        read_among_others(f"What does ab{sign}cd mean?").text.text == f"What does ab{sign}cd mean?"
    )


def test_gift_loses_what_stands_before_every_question():
    lines = (f"{n}/9 {text} {{={a} ~{b} ~{c}}}" for n, (text, a, b, c, _) in enumerate(rows(), 1))
    Path("quiz.gift").write_text("\n\n".join(lines), encoding="utf-8")
    assert [q.text.text for q in read_bank(Path("quiz.gift")).questions] == [r[0] for r in rows()]


def test_a_drawing_in_a_field_is_a_picture():
    items = [{"question": text, "options": [a, b, c], "answer": a} for text, a, b, c, _ in rows()]
    items[0]["shape"] = '<svg width="9">\n<circle r="4"/></svg>'
    items[1]["question"] += '<svg width="9"><circle r="4"/></svg>'
    Path("quiz.json").write_text(json.dumps(items), encoding="utf-8")
    questions = read_bank(Path("quiz.json")).questions
    assert [bool(q.unfit or q.picture_fault) for q in questions[:3]] == [True, True, False]


def test_a_lone_statement_gets_both_variants():
    lines = [["Whales are fish.", "", "", "", "False"], ["What is 1 > 2?", "", "", "", "False"]]
    statement, asked = read_bank(table([*rows(), *lines])).questions[-2:]
    assert ([v.text for v in statement.variants], statement.correct) == (["True", "False"], 1)
    assert [v.text for v in asked.variants] == ["False"]


def test_a_word_that_gives_the_answer_away_goes_and_one_against_the_key_is_doubted():
    right = read_among_others(WHO, ["Ann (wrong)", "Bo *CORRECT*", "Cy (your answer)"])
    assert ([v.text for v in right.variants], right.unfit) == (["Ann", "Bo", "Cy"], None)
    assert read_among_others(WHO, ["Ann (correct)", "Bo", "Cy"]).unfit


def test_a_lone_false_gets_the_true_of_its_own_language():
    lines = [
        [f"¿Cuál es la capital del país {n}?", "Lima", "Quito", "Sucre", "a"] for n in range(6)
    ]
    statement = read_bank(table([["El sol es frío.", "", "", "", "Falso"], *lines])).questions[0]
    assert [variant.text for variant in statement.variants] == ["Verdadero", "Falso"]


@pytest.mark.parametrize("description", ["Read the article first.", "Once upon a time. " * 40])
def test_questions_about_a_text_above_them_are_set_aside(description):
    blocks = ["Who? {=Ann ~Bo}", description, "Why? {=So ~Thus}", "Part 2.", "When? {=Now ~Then}"]
    Path("quiz.gift").write_text("\n\n".join(blocks), encoding="utf-8")
    usable = [q.text.text for q in read_bank(Path("quiz.gift")).questions if not q.unfit]
    assert usable == ["Who?", "When?"]


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("Q20:Who wrote Hamlet?", "Who wrote Hamlet?"),
        ("17.1992年，谁写了这本书？", "1992年，谁写了这本书？"),
        ("谁写了这本书？ 【单选题】", "谁写了这本书？"),
        ("187：7.谁写了这本书？（易；单选题）", "谁写了这本书？"),
        ("Who did *not* write Hamlet?", "Who did not write Hamlet?"),
        ("Which files match *log* in a shell?", "Which files match *log* in a shell?"),
        ('"من كتب "هاملت" ؟"', 'من كتب "هاملت" ؟'),
    ],
)
def test_further_signs_around_one_question(typed, text):
    assert read_among_others(typed).text.text == text


def test_a_few_questions_lose_the_exam_that_asked_them():
    lines = rows()
    for line in lines[:3]:
        line[0] += " (GATE CS 2012)"
    questions = read_bank(table(lines)).questions
    assert [q.text.text for q in questions] == [line[0] for line in rows()]
    assert questions[0].own_columns["Tag reference"].text == "(GATE CS 2012)"


def test_a_programs_fields_before_each_question_are_removed():
    questions = read_bank(table(rows(":QUEST7:200:{}"))).questions
    assert [q.text.text for q in questions] == [line[0] for line in rows()]


def test_a_few_questions_have_escapes_and_one_is_about_them():
    lines = [[rf"Ann: I saw it {n} times.\nBo: What?", "It", r"2\u00B7r", "Cy", "a"] for n in "234"]
    lines.append([r"What does the string Yes.\nNo print?", r"\u0041", "Bo", "Cy", "a"])
    *_, plain, about = read_bank(table([*rows(), *rows("Again: {}") * 5, *lines])).questions
    assert (plain.text.text, plain.variants[1].text) == ("Ann: I saw it 4 times. Bo: What?", "2·r")
    assert [about.text.text, about.variants[0].text] == lines[-1][:2]


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("-Who wrote Emma?", "Who wrote Emma?"),
        ("(Section 2) Who wrote Emma?", "Who wrote Emma?"),
        ("-ism ends which word?", "-ism ends which word?"),
    ],
)
def test_a_dash_or_a_section_before_one_question(typed, text):
    assert read_among_others(typed).text.text == text


def test_a_lone_number_goes_before_a_word_that_begins_other_questions():
    asked = ["Wer war Bach?", "Wer war Kant?", "Wer war Gauß?", "14. Wer war Heine?"]
    questions = read_bank(table([[text, "Eins", "Zwei", "Drei", "a"] for text in asked])).questions
    assert questions[-1].text.text == "Wer war Heine?"


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("Who did <b>not</b> write Emma?", "Who did not write Emma?"),
        ("Which tag makes <b>this</b> bold?", "Which tag makes <b>this</b> bold?"),
    ],
)
def test_one_pair_of_tags_in_a_text_is_formatting_unless_it_is_asked_about(typed, text):
    Path("quiz.txt").write_text(f"1. Who?\na) Ann *\nb) Bo\n2. {typed}\na) Ann *\nb) Bo\n")
    assert read_bank(Path("quiz.txt")).questions[-1].text.text == text


@pytest.mark.parametrize(
    ("numbers", "are_removed"),
    [((283, 17, 2147, 904, 55, 1300), True), ((1969, 1492, 1815, 1066, 1789, 1945), False)],
)
def test_an_id_that_its_row_repeats_goes_and_a_year_stays(numbers, are_removed):
    plain = rows()
    typed = [[f"{n} - {row[0]}", *row[1:], n] for n, row in zip(numbers, plain, strict=True)]
    questions = read_bank(table(typed, [*HEADINGS, "identifiant"])).questions
    assert [q.text.text for q in questions] == [row[0] for row in (plain if are_removed else typed)]


def test_a_counter_goes_from_the_part_of_a_file_that_has_it():
    counted = [[f"QN={n} {row[0]}", *row[1:]] for n, row in enumerate(rows(), 1)]
    questions = read_bank(table([*rows(), *counted, *rows()])).questions
    assert [q.text.text for q in questions] == [row[0] for row in rows()] * 3
