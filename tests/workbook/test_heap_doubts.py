"""What any layout may leave in a heap's texts, and readings that cannot be right."""

import csv
import json
from pathlib import Path

import pytest

from deckforge.workbook.reading import read_bank
from deckforge.workbook.refusal import NoKeyError
from tests.workbook.test_heap_layouts import QUIZ, read

HEADINGS = ["question", "a", "b", "c", "correct"]


def table(rows, headings=HEADINGS):
    with Path("quiz.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([headings, *rows])
    return Path("quiz.csv")


def rows(question="{}", variants=("{}", "{}", "{}"), right=None):
    return [
        [
            question.format(text),
            *(
                (right if right and index == key else form).format(variant)
                for index, (form, variant) in enumerate(zip(variants, own, strict=True))
            ),
            "abc"[key],
        ]
        for text, own, key in QUIZ
    ]


@pytest.mark.parametrize(
    "habit",
    [
        {"question": "?{}"},
        {"question": "## {}"},
        {"question": "{}_x000D_", "variants": ["{}_x000D_"] * 3},
        {"variants": ["{},"] * 3},
        {"variants": ["{} [ ]"] * 3},
        {"variants": ["Option A: {}", "Option B: {}", "Option C: {}"]},
        {"variants": ['"{}”'] * 3},
        {"question": "{};", "variants": ["{};"] * 3},
        {"variants": ["→ {}"] * 3},
        {"variants": ["= {}"] * 3, "right": "{}"},
        {"variants": ["a) A. {}", "b) B. {}", "c) C. {}"]},
        {"variants": ["{};", "{};", "{}."]},
        {"question": "'{}'", "variants": ["'{}'"] * 3},
    ],
)
def test_a_habit_of_the_layout_is_not_printed(habit):
    assert read(table(rows(**habit))) == QUIZ


@pytest.mark.parametrize(
    "variants",
    [
        ["A. Lincoln", "B. Obama", "C. Darwin"],
        ["x++;", "x--;", "x"],
        ["'Help'", "'Girl'", "'Rain'"],
        ["# one", "# two", "# three"],
    ],
)
def test_the_same_signs_in_one_question_are_its_content(variants):
    labelled = [f"{letter}) {variant}" for letter, variant in zip("abc", variants, strict=True)]
    assert read(table([*rows(), ["Which?", *labelled, "b"]]))[-1] == ("Which?", variants, 1)


@pytest.mark.parametrize("form", ["$ {}", "- {}", "> {}", "#{}", "+ {}"])
def test_a_sign_before_every_number_is_content(form):
    numbers = [[form.format(n * k) for k in (10, 20, 30)] for n in range(1, 9)]
    path = table([[f"What is sum {n}?", *own, "b"] for n, own in enumerate(numbers)])
    assert [variants for _text, variants, _key in read(path)] == numbers


def test_a_number_within_a_numbered_list_is_not_printed():
    text = "".join(
        f"Q: {n + 20}. {text}\na) {a}\nb) {b}\nc) {c}\nAnswer: {'abc'[key]}\n\n"
        for n, (text, (a, b, c), key) in enumerate(QUIZ)
    )
    Path("quiz.txt").write_text(text, encoding="utf-8")
    assert read(Path("quiz.txt")) == QUIZ


@pytest.mark.parametrize("sign", ["\t", " ~ ", "@@", " / "])
def test_answers_that_are_lists_are_refused_until_the_columns_are_named(sign):
    path = table([[text, sign.join(own)] for text, own, _key in QUIZ], ["question", "correct"])
    with pytest.raises(NoKeyError, match=r"(?s)list of variants\. Row 2 has .*--columns"):
        read_bank(path)
    named = read_bank(path, columns="question=A,correct=B").questions
    assert [q.variants[0].text for q in named if not q.unfit] == [sign.join(v) for _, v, _ in QUIZ]


@pytest.mark.parametrize("answer", ["1/2/199{}", "1:02:0{}", "https://example.org/a/{}"])
def test_dates_times_and_links_are_answers(answer):
    path = table([[q[0], answer.format(n)] for n, q in enumerate(QUIZ)], ["question", "correct"])
    assert [q.unfit for q in read_bank(path).questions] == [None] * len(QUIZ)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda n, row: [f"Q{n}", *row[1:]], "where its questions should"),
        (lambda n, row: ["END", *row[1:]], "where its questions should"),
        (lambda n, row: [*row[:3], "AB"[n % 2], row[4]], "a key stands among"),
        (lambda n, row: [row[0], "Choices", *row[2:]], "a label stands among"),
    ],
)
def test_a_part_in_the_place_of_another_is_refused(change, cause):
    with pytest.raises(NoKeyError, match=cause):
        read_bank(table([change(n, row) for n, row in enumerate(rows())]))


def test_the_key_of_variants_that_were_not_found_is_no_answer():
    listed = ["Which is a moon? 1)Io 2)Eris 3)Vega", "1"]
    path = table([*([q, own[key]] for q, own, key in QUIZ), listed], ["question", "correct"])
    *others, last = read_bank(path).questions
    assert [question.unfit for question in others] == [None] * len(QUIZ)
    assert last.unfit or [variant.text for variant in last.variants] == ["Io", "Eris", "Vega"]


def test_under_headings_the_first_variant_may_always_be_the_same():
    rows = [[text, "Nobody knows", *own[1:], "abc"[key]] for text, own, key in QUIZ]
    questions = read_bank(table(rows, ["question", "a", "b", "c", "correct"])).questions
    assert [(q.unfit, q.correct) for q in questions] == [(None, key) for *_texts, key in QUIZ]


def test_a_few_names_that_count_on_are_no_numbers_of_questions():
    flights = [[f"Apollo {n}: who led it?", "Ann", "Bo", "Cy", "b"] for n in (11, 12, 13)]
    assert [q[0] for q in read(table([*rows(), *flights]))][-3:] == [row[0] for row in flights]


def test_a_long_number_before_each_question_is_not_printed():
    numbered = [[f"{7001 + n} {text}", *rest] for n, (text, *rest) in enumerate(rows())]
    assert read(table(numbered)) == QUIZ


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda n: "checked", "every answer is the same"),
        (lambda n: ["b", "c", "ad"][n % 3], "no variants were found"),
        (lambda n: f"{n}年 (B)甲 (C)乙。 A", "broken in the middle"),
    ],
)
def test_what_cannot_be_open_answers_is_refused(answer, cause):
    asked = [[f"Which is number {n}? (A)first", answer(n)] for n in range(12)]
    with pytest.raises(NoKeyError, match=cause):
        read_bank(table(asked, ["question", "correct"]))


def test_a_key_may_stand_far_to_the_right_of_the_last_variant():
    text = "".join(
        f"{n}. {text}\na) {a} b) {b} c) {c}\t\t{'ABC'[key]}\n\n"
        for n, (text, (a, b, c), key) in enumerate(QUIZ, 1)
    )
    Path("quiz.txt").write_text(text, encoding="utf-8")
    assert read(Path("quiz.txt")) == QUIZ


def test_a_full_stop_before_a_label_can_be_named_as_the_mark():
    text = "".join(
        f"{n}. {text}\n"
        + "".join(f"{'.' * (i == key)}{'abc'[i]}. {v}\n" for i, v in enumerate(own))
        for n, (text, own, key) in enumerate(QUIZ, 1)
    )
    Path("quiz.txt").write_text(text, encoding="utf-8")
    found = read_bank(Path("quiz.txt"), columns="mark=.").questions
    assert [(q.text.text, [v.text for v in q.variants], q.correct) for q in found] == QUIZ


def test_a_list_in_one_cell_takes_its_key_from_a_column_that_is_called_so():
    listed = [[text, f"1. {a} |2. {b} |3. {c}", key + 1] for text, (a, b, c), key in QUIZ]
    assert read(table(listed, ["Domanda", "Risposte", "Corretta_n"])) == QUIZ


def test_variants_within_the_question_may_have_a_hyphen_after_their_letters():
    listed = [[f"{text} A-{a} B-{b} C-{c}", "ABC"[key]] for text, (a, b, c), key in QUIZ]
    assert read(table(listed[1:], listed[0])) == QUIZ


def test_a_last_variant_that_lists_letters_holds_no_key():
    orders = ["A,B,C", "B,C,A", "C,A,B"] * 2
    text = "".join(f"{n}. In which order?\na) None\nb) {x}\n" for n, x in enumerate(orders, 1))
    Path("quiz.txt").write_text(text, encoding="utf-8")
    with pytest.raises(NoKeyError):
        read_bank(Path("quiz.txt"))


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        (["a) Ann", "b) Bo", "c) Cy"], ["Ann", "Bo", "Cy"]),
        (["Option A: Ann", "Option B: Bo", "Option C: Cy"], ["Ann", "Bo", "Cy"]),
        (["Type A: Ann", "Type B: Bo", "Type C: Cy"], ["Type A: Ann", "Type B: Bo", "Type C: Cy"]),
        (["a) and b)", "b) and c)", "c) and a)"], ["a) and b)", "b) and c)", "c) and a)"]),
    ],
)
def test_labels_that_one_question_has_twice_are_not_printed(typed, printed):
    labelled = [f"{letter}) {variant}" for letter, variant in zip("abc", typed, strict=True)]
    assert read(table([*rows(), ["Which?", *labelled, "b"]]))[-1] == ("Which?", printed, 1)


def test_a_column_headed_ok_is_the_key_only_if_it_names_each_variant():
    headings = ["Question", "Answer 1", "Answer 2", "Answer 3", "ok"]
    assert read(table([[text, *own, key + 1] for text, own, key in QUIZ], headings)) == QUIZ
    with pytest.raises(NoKeyError):
        read_bank(table([[text, *own, 1] for text, own, _key in QUIZ], headings))


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("An element has:<br>top: 0;<br>Where is it?", "An element has:\ntop: 0;\nWhere is it?"),
        ("What does the tag in a<br>b do?", "What does the tag in a<br>b do?"),
    ],
)
def test_a_question_on_html_may_have_breaks_of_its_own(typed, printed):
    assert read(table([*rows(), [typed, "Up", "Down", "Left", "a"]]))[-1][0] == printed


def test_commas_between_wrong_variants_in_one_cell_are_not_printed():
    listed = [[text, own[key], ",\n".join(own[:key] + own[key + 1 :])] for text, own, key in QUIZ]
    code = ["Which line is right?", "x = 1;", "x : 1; , x - 1;"]
    *found, last = read_bank(table([*listed, code], ["question", "correct", "wrong"])).questions
    assert [sorted(v.text for v in q.variants) for q in found] == [sorted(q[1]) for q in QUIZ]
    assert last.unfit


def test_each_variant_may_have_an_id_a_text_and_a_tick():
    headings = [f"Option{n}_{part}" for n in (1, 2, 3) for part in ("ID", "Text", "Correct")]
    lines = [
        [text, *(x for n, v in enumerate(variants) for x in ("ABC"[n], v, str(n == key).upper()))]
        for text, variants, key in QUIZ
    ]
    assert read(table(lines, ["Question", *headings])) == QUIZ


def test_unheaded_statements_have_their_verdicts_before_their_explanations():
    verdicts = ["true", "false", "false", "true", "false", "true", "true", "false"]
    first, *others = (
        [f"Statement {n} is about the road.", "", verdict, f"Rule {n} of the code says just so."]
        for n, verdict in enumerate(verdicts)
    )
    found = read(table(others, first))
    assert [variants[key].lower() for _text, variants, key in found] == verdicts


def test_a_level_parts_an_unheaded_answer_from_its_topic():
    topics = ["Birds", "Cities", "Rivers", "Plays", "Metals", "Planets"]
    first, *others = (
        [text, variants[key], str(key + 1), topic]
        for (text, variants, key), topic in zip(QUIZ, topics, strict=True)
    )
    assert read(table(others, first)) == [(text, [v[key]], 0) for text, v, key in QUIZ]


@pytest.mark.parametrize("name", ["hint", "Hinweis", "dokezo"])
def test_a_series_of_hints_is_no_wrong_answers(name):
    lines = [
        [text, f"Think of page {n} of your atlas.", f"We spoke of it in week {n}.", variants[key]]
        for n, (text, variants, key) in enumerate(QUIZ)
    ]
    found = read(table(lines, ["question", f"{name}1", f"{name}2", "correct"]))
    assert found == [(text, [variants[key]], 0) for text, variants, key in QUIZ]


def test_unmarked_translations_are_no_further_questions():
    lines = [[*row, f"¿Cuál es la respuesta {n}?", *row[1:]] for n, row in enumerate(rows())]
    bank = read_bank(table(lines, HEADINGS * 2))
    assert [question.text.text for question in bank.questions] == [row[0] for row in rows()]
    assert any("in F seem to be translations" in note for note in bank.notes)


@pytest.mark.parametrize(
    ("damage", "lost"),
    [
        (lambda text: text[: text.rindex("Ann")], 7),
        (lambda text: text[:-2], 7),
        (lambda text: text.replace('6?", "options"', '6?"'), 6),
        (lambda text: text.replace("number 6?", 'number "6?'), 6),
    ],
)
def test_a_damaged_question_in_json_is_named_and_the_others_are_read(damage, lost):
    items = [
        {"question": f"Who is number {n}?", "options": ["Ann", "Bo", "Cy"], "answer": "Bo"}
        for n in range(8)
    ]
    text = "[" + ",\n".join(map(json.dumps, items)) + "]"
    Path("quiz.json").write_text(damage(text), encoding="utf-8")
    bank = read_bank(Path("quiz.json"))
    assert [q.text.text[-2] for q in bank.questions] == [str(n) for n in range(8) if n != lost]
    assert any(f"question that begins at line {lost + 1}:" in note for note in bank.notes)


@pytest.mark.parametrize("heading", ["answers in all", "选择题选项数量"])
def test_a_count_of_the_variants_is_no_key(heading):
    with pytest.raises(NoKeyError):
        read(table([[*row[:-1], "3"] for row in rows()], [*HEADINGS[:-1], heading]))


def test_a_sound_beside_every_question_is_needed():
    lines = [[*row, f"https://example.org/{n}.mp3"] for n, row in enumerate(rows())]
    assert all(q.picture_fault for q in read_bank(table(lines, [*HEADINGS, "link"])).questions)


@pytest.mark.parametrize(
    "damaged",
    [
        '"Who is ""the Bard" of Avon?",Ann,Bo,Cy,b',
        '"Name him:\nwho is "the Bard"?",Ann,Bo,Cy,b',
        'Who?,"Ann\nor "Annie" Lee","Bo\nLee",Cy,b',
    ],
)
def test_a_row_with_a_stray_quotation_mark_is_set_aside(damaged):
    lines = [",".join(row) for row in (HEADINGS, *rows())]
    lines.insert(3, damaged)
    Path("quiz.csv").write_text("\n".join(lines), encoding="utf-8")
    questions = read_bank(Path("quiz.csv")).questions
    assert [bool(question.unfit) for question in questions] == [n == 2 for n in range(7)]


def test_a_comma_too_many_among_the_unused_variants_shifts_nothing():
    lines = [
        [text, *variants, *[""] * (1 + n % 2), variants[key], f"See page {n}."]
        for n, (text, variants, key) in enumerate(QUIZ)
    ]
    bank = read_bank(table(lines, ["question", *"abcd", "correct", "explanation"]))
    assert [(q.correct, q.unfit) for q in bank.questions] == [(key, None) for *_, key in QUIZ]


@pytest.mark.parametrize("heading", ["回答正确时注释", "text if correct"])
def test_a_remark_on_the_right_answer_is_no_further_variant(heading):
    lines = [[*row[:-1], f"Nobody {n}", f"Well done, {n} more"] for n, row in enumerate(rows())]
    with pytest.raises(NoKeyError):
        read(table(lines, ["question", "a", "b", "c", "d", heading]))


def test_a_list_of_keys_is_no_right_answer():
    lines = [[text, f"{n % 2},2", *variants] for n, (text, variants, _key) in enumerate(QUIZ)]
    with pytest.raises(NoKeyError, match="a key stands among its variants"):
        read(table(lines, ["question", "correct", "wrong 1", "wrong 2", "wrong 3"]))


@pytest.mark.parametrize("gap", [" ", "\n"])
@pytest.mark.parametrize("are_letters", [False, True])
def test_a_question_loses_the_list_that_its_variants_repeat_or_point_at(gap, are_letters):
    typed = [
        [
            gap.join([text, *(f"{x}) {v}" for x, v in zip("ABC", variants, strict=True))]),
            *("ABC" if are_letters else variants),
            "ABC"[key],
        ]
        for text, variants, key in QUIZ
    ]
    assert read(table(typed)) == QUIZ


def test_a_list_may_have_its_line_breaks_typed():
    typed = [[text, r"A. {}\nB. {}\nC. {}".format(*v), "ABC"[key]] for text, v, key in QUIZ]
    assert read(table(typed, ["question", "options", "answer"])) == QUIZ


def test_an_answer_may_be_a_programs_list_of_one():
    typed = [[text, repr([variants[key]])] for text, variants, key in QUIZ]
    assert read(table(typed, ["question", "answer"])) == [(q, [v[k]], 0) for q, v, k in QUIZ]


@pytest.mark.parametrize("pattern", ["{q} (Question {n})", "{q} (Variant 2)"])
def test_a_generated_banks_counter_stays_off_the_cards(pattern):
    typed = [[pattern.format(q=q, n=n), *v, "abc"[key]] for n, (q, v, key) in enumerate(QUIZ, 1)]
    assert read(table(typed)) == QUIZ
