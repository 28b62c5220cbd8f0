"""What a whole heap does in its own way, and what that does not excuse in one question."""

import json
from pathlib import Path

import pytest

from deckforge.dealing.heap import set_aside_incomplete
from deckforge.dealing.pointing import find_references
from deckforge.workbook.layouts.heaps.named_marks import find_likely_mark
from deckforge.workbook.reading import read_bank
from deckforge.workbook.refusal import NoKeyError
from tests.workbook.sheets import workbook
from tests.workbook.test_documents import as_document
from tests.workbook.test_heap_doubts import rows, table
from tests.workbook.test_heap_layouts import OPEN, QUIZ, answers, as_text, read, typed
from tests.workbook.test_heap_remains import read_among_open
from tests.workbook.test_stray_signs import WHO, read_among_others

CHINESE = [
    ("秘鲁的首都是", ["利马", "基多", "拉巴斯"], 0),
    ("不会飞的鸟是", ["雨燕", "苍鹭", "几维鸟"], 2),
    ("最大的行星是", ["火星", "木星", "金星"], 1),
    ("液态的金属是", ["水银", "黄金", "白银"], 0),
    ("流经维也纳的河是", ["莱茵河", "多瑙河", "易北河"], 1),
]


def in_chinese(pattern):
    return "".join(
        pattern.format(*variants, n=n, q=text, key="ABC"[key])
        for n, (text, variants, key) in enumerate(CHINESE, 1)
    )


@pytest.mark.parametrize(
    "pattern",
    [
        "第{n}题(单选)：\n{q}\n【A】 {0}\n【B】 {1}\n【C】 {2}\n正确答案:{key}\n\n",
        "{n}. {q}\nA{0}\t\tB{1}\t\tC{2}\n答案：{key}\n",
        "{n}.【单选题】\n{q}（{key}）\nA {0}\nB {1}\nC {2}\n",
        "（{n}）{q}{key}\nA）{0}\nB）{1}\nC）{2}\n",
        "{n}、{q}(1.0)\nA、{0}\nB、{1}\nC、{2}\n答案：{key}\n",
    ],
)
def test_a_chinese_test(pattern):
    assert read(as_text(in_chinese(pattern))) == CHINESE


def test_rows_in_single_quotes_with_their_variants_in_one_field():
    lines = (f"'{q}','{v[key]}','A:{v[0]} B:{v[1]} C:{v[2]}',,\n" for q, v, key in CHINESE)
    assert read(as_text("".join(lines))) == CHINESE


def test_a_key_at_the_start_of_one_question_leaves_its_gap():
    text = in_chinese("{n}. {q}（{key}）。\nA. {0}\nB. {1}\nC. {2}\n")
    last = read(as_text(f"{text}6. （B）是最高的山。\nA. 泰山\nB. 珠峰\nC. 黄山\n"))[-1]
    assert last == ("（）是最高的山。", ["泰山", "珠峰", "黄山"], 1)


def test_statements_with_a_sign_in_brackets():
    stated = [(f"{q}{v[n % 3]}。", n % 3 == key) for n in (0, 1) for q, v, key in CHINESE]
    lines = (f"{n}. {text}（{'✗✓'[is_true]}）\n" for n, (text, is_true) in enumerate(stated, 1))
    assert read(as_text("".join(lines))) == [
        (x, ["对", "错"], 1 - is_true) for x, is_true in stated
    ]


def test_an_open_answer_loses_the_letter_that_it_had_among_variants():
    found = read_among_open(
        ["谁写了红楼梦？", "B.曹雪芹"], ["哪种语言最快？", "C语言"], ["几天？", "C，5"]
    )
    assert [question.variants[0].text for question in found] == ["曹雪芹", "C语言", "5"]


def test_a_numbered_list_below_the_word_answer_is_one_answer():
    listed = "(1) Red\n(2) White\n(3) Blue"
    text = typed("{n}. {q}", "\n{L}. {v}", end="\nAnswer: {KEY}")
    text += "".join(f"\n{n}. Name the colours of flag {n}.\nAnswer:\n{listed}\n" for n in (7, 8))
    flags = [(f"Name the colours of flag {n}.", [listed], 0) for n in (7, 8)]
    assert read(as_text(text)) == QUIZ + flags


def test_bold_begins_each_question_where_highlighting_marks_the_keys():
    stated = [(f"Lima is city no. {n} of Peru.", ["True", "False"], n % 2) for n in range(6)]
    quiz = [each for pair in zip(QUIZ, stated, strict=True) for each in pair]
    blocks = [
        f"‹b:{text}›\n"
        + "\n" * (n % 5 == 2)
        + "\n".join(f"‹h:{v}›" if i == key else v for i, v in enumerate(variants))
        for n, (text, variants, key) in enumerate(quiz)
    ]
    found = read(as_document(*blocks))
    assert [(text, [*filter(None, variants)], key) for text, variants, key in found] == quiz


def test_a_hint_after_every_question_gets_a_column():
    text = typed("Question: {q}", end="\nHint: Think of {n}.\nAnswer: {answer}", gap="")
    text = text.replace("?\nHint", ".\nHint")
    questions = read_bank(Path(as_text(text))).questions
    assert [q.text.text for q in questions] == [q.replace("?", ".") for q, _v, _key in OPEN]
    assert questions[0].own_columns["Hint"].text == "Think of 1."


@pytest.mark.parametrize(
    "pattern", ["Q. {q}\nReveal Answer\nA. {answer}", "${n}00 - Q{n}: {q} A: {answer}"]
)
def test_buttons_and_prices_stay_off_open_questions(pattern):
    assert read(as_text(typed(pattern, gap=""))) == OPEN


def test_an_x_before_the_right_variant():
    assert read(as_text(typed("{n}. {q}", "\n{v}", "\nx {v}"))) == QUIZ


def test_an_x_in_a_formula_is_no_mark():
    with pytest.raises(NoKeyError):
        read(as_text(typed("{n}. {q}", "\n{l}) y = {d}", "\n{l}) x = {d}")))


def test_a_tag_above_some_questions_is_their_category():
    text = typed("{q}", "\n{L}) {v}", end="\nAnswer: {KEY}")
    questions = read_bank(Path(as_text(f"#nature-1\n{text}\n#nature-2\n{text}"))).questions
    assert [q.text.text for q in questions] == [text for text, _variants, _key in QUIZ] * 2
    assert [q.category.text for q in questions] == ["nature-1"] * 6 + ["nature-2"] * 6


def test_a_few_keys_among_hundreds_of_questions_are_chance():
    keyed = typed("{q}", "\n{l}) {v}", end="\nAnswer: {key}").split("\n\n")[:2]
    with pytest.raises(NoKeyError):
        read(as_text("\n\n".join([*keyed, *[typed("{q}", "\n{l}) {v}")] * 40])))


def test_a_name_before_each_part_of_a_line():
    lines = [
        f"category : Mix, question : {q}& correct_answer : {v[key]}$ incorrect_answers : "
        f"[{', '.join(v[:key] + v[key + 1 :])}]\n"
        for q, v, key in QUIZ * 2
    ]
    *found, odd = read(as_text("".join([*lines, "A stray line"])))
    assert answers(found) == answers(QUIZ * 2)
    assert [sorted(v) for _q, v, _key in found] == [sorted(v) for _q, v, _key in QUIZ * 2]
    assert (odd[0], any(odd[1])) == ("A stray line", False)


def test_comments_above_a_table_are_no_headings():
    comments = "# Each line of this file is a question, choice A, choice B\n"
    assert read(as_text(comments + "".join(",".join(row) + "\n" for row in rows()))) == QUIZ


def test_a_question_may_stand_after_its_variants_under_a_title():
    headings = [
        "difficultylevel",
        "option1",
        "option2",
        "option3",
        "question_title",
        "right_answer",
    ]
    lines = [["Easy", *variants, text, variants[key]] for text, variants, key in QUIZ]
    assert read(table(lines, headings)) == QUIZ


def test_a_list_and_its_answer_are_no_two_variants():
    lines = [[text, ";;".join(variants), variants[key], "1"] for text, variants, key in QUIZ]
    assert read(table(lines, ["question", "options", "answer", "goodAnswer"])) == QUIZ


def test_a_labelled_variant_counts_though_it_is_never_right():
    lines = []
    for n in range(30):
        variants = [f"{letter}) Town {letter}{n * 7}" for letter in "abcd"]
        lines.append([f"Which town has the code {n}?", *variants, variants[n % 3]])
    assert {len(variants) for _text, variants, _key in read(table(lines[1:], lines[0]))} == {4}


def test_an_index_of_zeros_and_ones_counts_from_zero():
    lines = [[text, *variants, str(key % 2)] for text, variants, key in QUIZ]
    path = table(lines, ["question", "choice1", "choice2", "choice3", "correctIndex"])
    assert [key for _text, _variants, key in read(path)] == [key % 2 for _text, _v, key in QUIZ]


def test_sheets_called_by_language_codes_are_translations():
    def sheet(mark):
        lines = [[mark + text, *variants, key] for text, variants, key in QUIZ]
        return [["question", "option1", "option2", "option3", "correct"], *lines]

    bank = read_bank(Path(workbook(EN=sheet(""), FR=sheet("Dis : "))))
    assert [(q.text.text, q.correct) for q in bank.questions] == [(q, key) for q, _v, key in QUIZ]
    assert bank.questions[0].translations["fr"].text.text == f"Dis : {QUIZ[0][0]}"


@pytest.mark.parametrize(
    ("text", "variants", "reason"),
    [
        (WHO, ("[Ann", "Bob", "Cyril]"), "unclear"),
        (WHO, ("[0, 1)", "(0, 1]", "(0, 1)"), None),
        (WHO, ("2020", "2035  C 2049  d)2050", "2060"), "unclear"),
        (f"{WHO} (Choose two.)", ("Ann", "Bo", "Cy"), "several_answers"),
        (f"{WHO} (Choose two.)", ("Ann, Bo", "Bo and Cy", "Cy & Di"), None),
        ("What is printed?\nfor i in x:\n    y += i\nprint(y)", ("1", "2", "3"), "other_kind"),
        ("What is printed?\nfor i in x:\n    print(i)", ("1", "2", "3"), None),
    ],
)
def test_one_question_that_a_card_would_get_wrong(text, variants, reason):
    unfit = read_among_others(text, variants).unfit
    assert (unfit and unfit.reason) == reason


def test_a_row_that_lost_the_separator_after_its_question_is_set_aside():
    names = [[f"{a}{chr(97 + n)}ville" for a in "ABCD"] for n in range(20)]
    lines = [
        f"Which town is no. {n}?;{';'.join(x)};{'acbd'[n % 7 % 4]}" for n, x in enumerate(names)
    ]
    lines[5] = "Which town has the code five?Lima;Quito;Cusco;Arica;a"
    lines[9] = "Which town has the code nine?;Quito;Cusco;Arica;a"
    questions = read_bank(Path(as_text("\n".join(lines)))).questions
    assert [n for n, question in enumerate(questions) if question.unfit] == [5]


@pytest.mark.parametrize(
    ("text", "is_dealt"),
    [
        ("Which of the following is a metal?", False),
        ("下列哪个是金属", False),
        ("Which of the following is a metal: wood, tin or salt?", True),
        ("Which metal is in the following alloy: bronze?", True),
    ],
)
def test_an_open_question_needs_the_variants_that_it_speaks_of(text, is_dealt):
    bank = read_bank(
        table([[text, "Tin"]] + [[q, a] for q, [a], _ in OPEN], ["question", "answer"])
    )
    set_aside_incomplete(bank)
    assert (not bank.questions[0].unfit) is is_dealt


def test_a_variant_may_name_others_by_a_word_and_a_number():
    assert find_references(["Ann", "Bo", "Cy", "Choice 1 and Choice 3"]) == {3: {0, 2}}
    assert find_references(["Ann", "Bo", "Cy", "Apollo 1 and Apollo 3"]) == {}


def test_the_end_of_a_list_is_not_offered_as_the_mark():
    assert find_likely_mark([[f"{n}a", f"{n}b]"] for n in range(6)]) is None


def as_json(make):
    return as_text(json.dumps([{"question": q} | make(v, key) for q, v, key in QUIZ]))


@pytest.mark.parametrize(
    "make",
    [
        lambda v, key: {"options": v, "answer": v[key], "correct_index": key},
        lambda v, key: {"options": v, "answer": key, "correct_answer": v[key]},
        lambda v, key: {
            "correct": key,
            "choices": [{"text": text, "isCorrect": n == key} for n, text in enumerate(v)],
        },
    ],
)
def test_a_second_key_in_json_changes_no_variant(make):
    assert read(as_json(make)) == QUIZ


def test_two_keys_in_json_that_disagree_mark_nothing():
    def make(v, key):
        return {"options": v, "answer": v[0 if "Kiwi" in v else key], "correct": "abc"[key]}

    assert read(as_json(make)) == [(*QUIZ[0][:2], None), *QUIZ[1:]]


def test_a_first_variant_numbered_0_is_no_key():
    def make(v, key):
        first = "1" if "Kiwi" in v else v[0]
        return {"choice_0": first, "choice_1": v[1], "choice_2": v[2], "answerIndex": key}

    assert [key for _text, _variants, key in read(as_json(make))] == [key for *_, key in QUIZ]


def test_a_wrong_answer_numbered_0_is_a_variant():
    def make(v, key):
        wrong = v[:key] + v[key + 1 :]
        return {"CorrectAnswer": v[key], "WrongAnswer0": wrong[0], "WrongAnswer1": wrong[1]}

    found = read(as_json(make))
    assert [sorted(v) for _text, v, _key in found] == [sorted(v) for _text, v, _key in QUIZ]
    assert answers(found) == answers(QUIZ)


@pytest.mark.parametrize(
    ("headings", "make"),
    [
        ("question_id;frage;a;b;c;correct", lambda n, q, v, key: [n, q, *v, "abc"[key]]),
        ("level;image;question;a;b;c;correct", lambda n, q, v, key: ["easy", "", q, *v, v[key]]),
        ("question;a;b;c;answer_text;answer_image", lambda n, q, v, key: [q, *v, v[key], ""]),
        ("question;Options Comma Separated;correct", lambda n, q, v, key: [q, ",".join(v), v[key]]),
    ],
)
def test_columns_that_look_like_others(headings, make):
    lines = (";".join(map(str, make(n, *each))) for n, each in enumerate(QUIZ, 100))
    assert read(as_text("\n".join([headings, *lines]))) == QUIZ


def test_variants_below_their_question_under_an_unknown_heading():
    lines = [
        [text * (n == 0), "SINGLE" * (n == 0), variant, str(n == key).upper()]
        for text, variants, key in QUIZ
        for n, variant in enumerate(variants)
    ]
    assert read(table(lines, ["question", "type", "value", "isCorrect"])) == QUIZ


@pytest.mark.parametrize(
    "text",
    [
        typed("{q}", "\n{L}. {v}", end="\nAnswer: {KEY}\nReference: Chapter {n}, page 12"),
        typed("{q}\n", "\n{v}", "\n{v} ✓", end="\nReason: The books agree.", gap=""),
        typed("{n}. {q} (1/31 punti)", "\n{l}) {v}", "\n{l}) {v} *"),
        typed("{n}. {q}\n[MP PET 199{i}]", "\n({l}) {v}", "\n({l}) {v} *"),
        typed("{n}. {q}", "\n{l}) {v}", "\n{l}) {v} (J)", end="\nAnswer: {key}"),
    ],
)
def test_what_comes_with_every_question_stays_off_its_card(text):
    assert read(as_text(text)) == QUIZ


def test_a_number_after_q_goes_also_before_a_quotation_mark():
    text = typed('Q.{n} "So": {q}', "\n{L}. {v}", end="\nAnswer: {KEY}")
    assert read(as_text(text))[0][0] == f'"So": {QUIZ[0][0]}'


def test_a_path_on_drive_c_is_no_category():
    text = typed("Q: {q}", end="\nA: {answer}").replace("Peru?", "Peru?\nC:\\maps")
    assert {q.category.text for q in read_bank(Path(as_text(text))).questions} == {"heap"}


@pytest.mark.parametrize(
    ("typed_as", "shown"),
    [
        ('"Who wrote "Emma" in 1815?"', 'Who wrote "Emma" in 1815?'),
        ('"Emma" is by the author of "Persuasion"', '"Emma" is by the author of "Persuasion"'),
        ("Who was the `Desert Fox`?", "Who was the `Desert Fox`?"),
    ],
)
def test_quotation_marks_go_only_where_they_enclose_others(typed_as, shown):
    assert read_among_others(typed_as).text.text == shown


def test_backticks_around_code_become_italics():
    first, *_others = read_bank(table(rows("{} See `f(x)`.", ["`{}`"] * 3))).questions
    assert [first.text.text, first.variants[0].text] == [f"{QUIZ[0][0]} See f(x).", "Swift"]
    assert [first.text.text[span.start : span.end] for span in first.emphasis] == ["f(x)"]


def test_a_form_s_line_is_no_part_of_the_answer():
    assert read_among_open([WHO, "Ann ______________"])[0].variants[0].text == "Ann"


def test_page_numbers_are_no_answers():
    lines = [[f"What does rule {n} say?", str(60 + n // 3)] for n in range(20)]
    with pytest.raises(NoKeyError, match="count of pages"):
        read(table(lines[1:], lines[0]))


def test_a_program_s_names_among_the_variants_are_refused():
    text = typed(
        "{n}. {q}",
        "\nAnswer{d}.text: {v}\nAnswer{d}.isCorrect: false",
        "\nAnswer{d}.text: {v}\nAnswer{d}.isCorrect: true",
    )
    with pytest.raises(NoKeyError):
        read(as_text(text))


@pytest.mark.parametrize("question", ["Question No. {n}\n{q}", "Q. {q}"])
def test_a_label_above_unlabelled_variants(question):
    assert read(as_text(typed(question, "\n{v}", "\n{v} ✓"))) == QUIZ


def test_a_year_after_q_is_no_number_where_the_others_have_none():
    text = typed("Q. {q}", "\n{L}. {v}", end="\nAnswer: {KEY}").replace("Who", "1603 Who")
    assert read(as_text(text))[3][0] == "1603 Who wrote Hamlet?"


def test_an_introduction_is_not_printed_with_the_first_question():
    text = typed("Difficulty: Medium\n{q}", "\n{L}) {v}", end="\nAnswer: {KEY}")
    intro = "Unit 3 Test\nInstructions: Each question carries one mark. Answer all questions.\n"
    first, *others = read_bank(Path(as_text(f"{intro}{text}\n{text}"))).questions
    assert first.unfit
    assert not any(question.unfit for question in others)


@pytest.mark.parametrize(
    "habit",
    [
        {"question": "Who am I? Hint: {}"},
        {"question": "{} (UK 1979)"},
        {"question": "$100 - $20 and {}"},
        {"question": "{} Write as a fraction (0.5)"},
        {"question": "{} Add milk (1/2 pt)"},
        {"question": "{} Calculate (6 choose 3)."},
        {"question": "{}\nCurrent = 1 A\nResistance = 2 ohm"},
        {"variants": ["{}(s)", "{}(l)", "{}(g)"]},
        {"variants": ["list1.append({})", "list1.insert({})", "list1.extend({})"]},
        {"variants": ["A、C两点{}", "{}", "{}"]},
    ],
)
def test_content_that_looks_like_a_habit_stays(habit):
    lines = rows(**habit)
    questions = read_bank(table(lines)).questions
    assert [[q.text.text, *(v.text for v in q.variants)] for q in questions] == [
        x[:-1] for x in lines
    ]
    assert not any(question.unfit for question in questions)


def test_a_first_row_may_begin_with_a_number_sign():
    first = "# of players on a soccer team,9,10,11,c\n"
    assert len(read(as_text(first + "".join(",".join(row) + "\n" for row in rows())))) == 7


def test_sums_in_rising_order_are_no_count_of_pages():
    lines = [[f"{a} + {n - a} = ?", str(n)] for n in range(2, 9) for a in range(1, n)]
    assert len(read(table(lines, ["question", "answer"]))) == len(lines)


@pytest.mark.parametrize(
    "text",
    [
        typed("{n} {q}", " | {L}) {v}", end=",{KEY}", gap=""),
        typed("Trivia Question: {q}", "\n{l}) {v}", end="\nAnswer: {key}"),
        json.dumps(
            [
                {"question": q, "options": [f"[{x}]" if x == v[key] else x for x in v]}
                for q, v, key in QUIZ
            ]
        ),
    ],
)
def test_further_ways_to_end_and_mark_a_question(text):
    assert read(as_text(text)) == QUIZ


def test_an_element_is_no_tag_beside_italics():
    question = read_among_others("<em>Plumbum</em> is which element, with mass <var>m</var>?")
    assert question.text.text == "Plumbum is which element, with mass m?"


def test_a_question_that_has_lost_its_leading_gap_is_set_aside():
    assert read_among_others("        is not a metal.").unfit
    assert not read_among_others("is tin a metal?").unfit


@pytest.mark.parametrize(
    "row", [["FINALE", "FINALE"], [WHO, "Selected Option: Bo - 0.0 Correct Answer: Ann"]]
)
def test_a_placeholder_or_a_marked_test_is_no_open_question(row):
    assert read_among_open(row)[0].unfit


def test_a_question_needs_the_case_in_its_stem():
    lines = [[*row, ""] for row in rows()]
    lines[0][-1] = "A bird lives in New Zealand, and hunts by night."
    questions = read_bank(table(lines, ["question", *"abc", "correct", "stem"])).questions
    assert [bool(question.unfit) for question in questions] == [True] + [False] * 5


def test_a_sheet_without_answers_is_named_and_the_others_are_dealt():
    lines = [["question", "answer"], *([q, a] for q, [a], _key in OPEN)]
    unanswered = [["question", "answer", "host"], *([q, "", "Ben"] for q, _a, _key in OPEN)]
    bank = read_bank(Path(workbook(Quiz=lines, Later=unanswered)))
    assert len(bank.questions) == len(OPEN)
    assert any("Skipped the sheet “Later”" in note for note in bank.notes)
