"""One question with a slip is set aside, or loses what its author only remarked."""

import json
from pathlib import Path

import pytest

from deckforge.dealing.heap import collect_questions, set_aside_incomplete, set_aside_pictureless
from deckforge.dealing.left_over import find_fault
from deckforge.jobs.dealing import DealRequest, read_banks
from deckforge.workbook.reading import read_bank
from tests.workbook.test_heap_doubts import HEADINGS, rows, table
from tests.workbook.test_heap_layouts import OPEN, QUIZ, as_text, read
from tests.workbook.test_stray_signs import WHO, read_among_others


def texts(question):
    return [question.text.text, *(variant.text for variant in question.variants)]


def read_among_open(*further):
    lines = [[text, answer] for text, [answer], _key in OPEN]
    return read_bank(table([*lines, *further], ["question", "answer"])).questions[len(OPEN) :]


def read_four(variants):
    lines = [[*row[:-1], "None at all", row[-1]] for row in rows()]
    path = table([*lines, [WHO, *variants, "b"]], ["question", *"abcd", "correct"])
    return read_bank(path).questions[-1]


@pytest.mark.parametrize(
    "variants",
    [
        ("Ann", "Bob c)Cyril", "Cy"),
        ("Ann\tb. Bob", "Cy\td. Di", "Ed"),
        ("Ann          B Bob", "Cy", "Di"),
        ("stable.", "unstable. |3 neither of them", "Cy"),
        ("Ann", "Bo", "Cy Correct Answer:"),
        ("1:SA:", "few", "many"),
    ],
)
def test_variants_that_ran_together_are_set_aside(variants):
    assert read_among_others(WHO, variants).unfit.reason == "unclear"


def test_a_variant_may_name_others():
    assert not read_among_others(WHO, ("Ann", "a) and c) only", "Cy")).unfit


def test_wrong_variants_that_stayed_in_one_text_are_set_aside():
    lines = [[text, vs[key], ", ".join(vs[:key] + vs[key + 1 :])] for text, vs, key in QUIZ]
    path = table([*lines, [WHO, "Bo", "Ann, Cy, Di, Ed"]], ["question", "correct", "wrong"])
    *others, last = read_bank(path).questions
    assert [len(question.variants) for question in others] == [3] * len(QUIZ)
    assert last.unfit


@pytest.mark.parametrize(
    "row",
    [["undefined", "script"], [WHO, "Several people, such as:"], ['ブランドは？"', "カール"]],
)
def test_a_scrap_is_no_open_question(row):
    assert read_among_open(row)[0].unfit


def test_one_letter_may_be_an_answer():
    assert not read_among_open(["Name the key of a dial tone", "F"])[0].unfit


def test_a_long_answer_with_a_semicolon_and_bold_words_is_no_choice():
    answer = "**It cannot measure what a person feels**; it treats the person as a mere machine."
    assert read_among_open(["What is its weakness?", answer])[0].unfit


@pytest.mark.parametrize(
    ("typed", "remark"),
    [
        ("{} (p. 12)", "(p. 12)"),
        ("{} > Chapter 7", "> Chapter 7"),
        ("[Chapter 9-4] {}", "[Chapter 9-4]"),
        ("(Credit: A quiz site) {}", "(Credit: A quiz site)"),
        ("{} [cite: 52-64]", "[cite: 52-64]"),
    ],
)
def test_a_reference_moves_to_a_column(typed, remark):
    question = read_among_others(typed.format(WHO))
    assert question.text.text == WHO
    assert [entry.text for entry in question.own_columns.values()] == [remark]


@pytest.mark.parametrize("right", ["Bo (page 39)", "☑ Bo", "Bo *CORRECT", "Bo (Quelle: FIFA)"])
def test_nothing_shows_the_right_variant(right):
    assert texts(read_among_others(WHO, ("Ann", right, "Cy"))) == [WHO, "Ann", "Bo", "Cy"]


@pytest.mark.parametrize("star", ["★", "** ", "*"])
def test_stars_go_from_several_questions_and_stay_on_one(star):
    starred = read_bank(table([*rows(f"{star}{{}}")[:2], *rows()[2:]])).questions
    assert [question.text.text for question in starred] == [text for text, *_ in QUIZ]
    assert read_among_others(star + WHO).text.text == star + WHO


def test_long_variants_lose_numbers_of_which_one_lacks_its_stop():
    bare = [f"because {name} has said so" for name in ("Ann", "Bo", "Cy", "Di")]
    typed = [label + text for label, text in zip(("1. ", "2 ", "3. ", "4. "), bare, strict=True)]
    assert texts(read_four(typed))[1:] == bare


@pytest.mark.parametrize(
    "text",
    [".Net is by whom?", "17. Juni war welcher Feiertag?", "What is *Hello* in Markdown?"],
)
def test_what_is_asked_about_stays(text):
    assert read_among_others(text).text.text == text


def test_a_tag_goes_only_where_several_questions_have_it():
    assert read_among_others(f"{WHO} [GS]").text.text == f"{WHO} [GS]"
    tagged = read_bank(table([*rows("{} [GS]"), *rows()])).questions
    assert [question.text.text for question in tagged] == [text for text, *_ in QUIZ] * 2


@pytest.mark.parametrize(
    "typed",
    [
        "{} *",
        "a) {}",
        "Question: {}",
        "Câu 25b: {}",
        '<text color="red">{}</text>',
        "Who wrote the play *Hamlet*?",
        "Who wrote the play [Hamlet](https://example.org/hamlet)?",
    ],
)
def test_one_question_loses_its_signs(typed):
    assert read_among_others(typed.format(WHO)).text.text == WHO


@pytest.mark.parametrize(
    "typed",
    [
        ("A. Ann", "B. Bo", "C.Cy", "D. Di"),
        ("A-Ann", "B- Bo", "C-\tCy", "D- Di"),
        ("Ann", "Bo", "C.  Cy", "D.  Di"),
        ("Ann", "·   Bo", "Cy", "Di"),
    ],
)
def test_one_question_loses_its_labels(typed):
    assert texts(read_four(typed))[1:] == ["Ann", "Bo", "Cy", "Di"]


@pytest.mark.parametrize(
    "variants",
    [
        ("A-dur", "B-dur", "C-dur", "D-dur"),
        ("A.D.", "B.C.", "C.E.", "D.C."),
        ("1 day", "2 days", "3 days", "4 days"),
        ("a.out", "b.out", "c.out", "d.out"),
        ("1. Mai", "2. Juni", "3 Tage später", "4. Juli"),
        ("A", "A#", "B", "Bb"),
        ("Bankruptcy (Chapter 7)", "Bankruptcy (Chapter 11)", "Neither", "Both"),
        ("Ann", "Bo", "C. Darwin", "D. Hume"),
        ("(A) is true", "(A) is false", "Both are true", "Neither is"),
    ],
)
def test_what_only_looks_like_labels_stays(variants):
    question = read_four(variants)
    assert (texts(question)[1:], question.unfit) == ([*variants], None)


@pytest.mark.parametrize("blank", ["–", "........"])
def test_a_blank_in_the_last_place_is_no_variant(blank):
    bank = read_bank(table([[WHO, "Anna", "Bob", blank, "b"], *rows()]))
    assert texts(collect_questions(bank, "")[0]) == [WHO, "Anna", "Bob"]


@pytest.mark.parametrize(
    "typed", ["Where is this? Image: https://example.org/7.png", r"Where is this? - C:\maps\7.jpg"]
)
def test_a_picture_named_after_the_question_is_its_picture(typed):
    question = read_among_others(typed)
    assert question.text.text == "Where is this?"
    assert question.picture_fault


@pytest.mark.parametrize(
    ("text", "is_dealt"),
    [
        ("What is the main idea of the passage?", False),
        ("¿Qué hace Ana según el texto?", False),
        ("附圖中何者正確？", False),
        ("<p>Which is larger?</p><table><tr><td>a</td><td>b</td></tr></table>", False),
        ('Who plays in "Imagine"?', True),
        ("Which element is in the periodic table above silicon?", True),
        ("Which protocol has this address: https://example.org/cat.jpg", True),
        ("Which law allowed the passage of ships?", True),
        ("What is meant in the passage “to be or not to be”?", True),
        ("Which format has the file logo.png", True),
    ],
)
def test_a_question_needs_what_it_points_at(text, is_dealt):
    bank = read_bank(table([[text, "Ann", "Bo", "Cy", "b"], *rows()]))
    set_aside_pictureless(bank)
    set_aside_incomplete(bank)
    assert (not bank.questions[0].unfit and not bank.questions[0].picture_fault) is is_dealt


def test_every_reference_of_a_question_is_kept():
    question = read_among_others(f"(p. 12) {WHO} (Source: Atlas)", ("Ann", "Bo [cite: 3]", "Cy"))
    assert texts(question) == [WHO, "Ann", "Bo", "Cy"]
    assert question.own_columns["Tag reference"].text == "(p. 12) (Source: Atlas) [cite: 3]"


def test_dealing_without_pictures_still_needs_the_passage():
    path = table([["What is the main idea of the passage?", "Ann", "Bo", "Cy", "b"], *rows()])
    [(_file, bank)] = read_banks(DealRequest([path], columns="picture=none"))
    assert [bool(question.unfit) for question in bank.questions] == [True] + [False] * len(QUIZ)


@pytest.mark.parametrize(
    ("question", "variants"),
    [
        (WHO, ["30~40", "40~60", "50~70(D)60~80"]),
        ("Who is this? ![](assets/bob.png)", ["Ann", "Bo", "Cy"]),
        ("首都是？\n【答案】 B\n【解析】见书", ["Ann", "Bo", "Cy"]),
        (WHO, ["8, 32, 64", "16", ""]),
    ],
)
def test_further_slips_in_one_question(question, variants):
    assert read_among_others(question, variants).unfit
    assert not read_among_others(WHO, ["P(A)", "P(B)", "P(D)"]).unfit


@pytest.mark.parametrize(
    ("heading", "values"), [("Tiene_Imagen", ["Kiwi", "none"]), ("fig", ["true", ""])]
)
def test_a_column_says_that_a_question_has_a_picture(heading, values):
    lines = [[*row, values[index > 0]] for index, row in enumerate(rows())]
    questions = read_bank(table(lines, ["question", *"abc", "correct", heading])).questions
    assert [bool(question.picture_fault) for question in questions] == [True] + [False] * 5


def test_a_question_needs_the_text_between_it_and_its_variants():
    lines = [[text, "", *rest] for text, *rest in rows()]
    lines[0][1] = "뉴질랜드에 살고 밤에 사냥하는 새에 대한 설명이다"
    path = table(lines, ["문제", "보기", "선택지1", "선택지2", "선택지3", "정답"])
    assert [bool(question.unfit) for question in read_bank(path).questions] == [True] + [False] * 5


def test_questions_need_the_case_that_ends_the_explanation_above_them():
    lines = [[*row, ""] for row in rows()]
    lines[0][-1] = "见书。（2～3题共用题干）一头牛怀孕六个月。"
    questions = read_bank(table(lines, ["question", *"abc", "correct", "explanation"])).questions
    assert [n for n, question in enumerate(questions) if question.unfit] == [1, 2]


def test_a_line_in_another_encoding_costs_only_its_question():
    lines = [f"Which café has the number {n}?,Café {n}".encode() for n in range(60)]
    Path("quiz.csv").write_bytes(b"\n".join([b"question,answer", b"Who?,Ren\xe9", *lines]))
    bank = read_bank(Path("quiz.csv"))
    assert [n for n, q in enumerate(bank.questions) if find_fault(q, 3)] == [0]
    assert bank.questions[1].variants[0].text == "Café 0"
    assert any("line 2 are not UTF-8" in note for note in bank.notes)


def test_a_trivia_bots_category_line_holds_the_question():
    text = "".join(f"Category: Odds and ends: {q}\n{a}\n\n" for q, [a], _key in OPEN)
    Path("quiz.txt").write_text(text)
    found = [texts(question) for question in read_bank(Path("quiz.txt")).questions]
    assert found == [[f"Odds and ends: {q}", a] for q, [a], _key in OPEN]


def test_a_program_may_go_on_after_its_questions():
    objects = "".join(f'{{question: "{q}", answer: "{a}"}},\n' for q, [a], _key in OPEN)
    Path("quiz.txt").write_text(objects + "];\nconst unique = removeRepeats(questions);\n")
    assert len(read_bank(Path("quiz.txt")).questions) == len(OPEN)


@pytest.mark.parametrize(
    ("heading", "value"), [("audio", "talk{}.mp3"), ("passage", "Bird {} lives in the hills.")]
)
def test_a_recording_or_a_passage_serves_the_rows_below_it(heading, value):
    lines = [[*row, "" if n % 3 else value.format(n)] for n, row in enumerate(rows() * 2)]
    questions = read_bank(table(lines, ["question", *"abc", "correct", heading])).questions
    assert all(find_fault(question, 3) for question in questions)


def test_a_sites_own_lines_stay_off_the_questions():
    advert = "Download the full version\nhttps://example.org/tests\n"
    blocks = (
        f"Question {n}\n{advert * (n % 5 in (0, 1))}Who has number {n}?\na) Ann\nb) Bo\nAnswer: b\n"
        for n in range(1, 25)
    )
    Path("quiz.txt").write_text("\n".join(blocks))
    found = [question.text.text for question in read_bank(Path("quiz.txt")).questions]
    assert found == [f"Who has number {n}?" for n in range(1, 25)]


def test_a_chinese_list_loses_its_stop_and_its_source():
    lines = [
        [f"第{n}个首都是哪里？", "基多", "利马", "拉巴斯。【108教育會考】", "b"] for n in "一二三四"
    ]
    assert texts(read_bank(table(lines)).questions[0])[1:] == ["基多", "利马", "拉巴斯"]


@pytest.mark.parametrize(
    ("question", "variants"),
    [
        ("Who won the final? (EURO 2004)", ["Greece", "Spain", "Italy"]),
        ("电流的单位安培（B）是以谁命名的？", ["字节(B)", "库仑(C)", "伏特(V)"]),
        ("Which is by the Beatles?", ["Money, Money, Money", "Help!", ""]),
        ("What does ls *test* list?", ["The symbol |", "The symbol &", "Cy"]),
        ("次の漢字の読みを選びなさい。【一期一会】", ["A、T", "C、G", "A、U"]),
        ("What is the domain of this address (https://example.org)", ["org", "com", "net"]),
    ],
)
def test_what_only_looks_like_a_slip_stays(question, variants):
    found = read_among_others(question, variants)
    assert (texts(found), found.unfit) == ([question, *variants], None)


def test_a_minus_among_signs_is_no_filler():
    lines = [[f"Which sign {verb}?", "*", "+", "-", "a"] for verb in ("multiplies", "repeats")]
    found = collect_questions(read_bank(table([*rows(), *lines])), "")
    assert texts(found[-1])[1:] == ["*", "+", "-"]


def test_an_answer_among_variants_in_its_question_is_not_open():
    assert read_among_open(["Who wrote Emma?&Austen&Eliot&Woolf", "Austen"])[0].unfit


@pytest.mark.parametrize(
    "text",
    [
        "".join(
            f"{q}\nOptions: a) {a} / b) {b} / c) {c}\nAnswer: {k}\n\n" for q, a, b, c, k in rows()
        ),
        "".join(
            f"Question {n}: {q}\n{q}\na) {a}\nb) {b}\nc) {c}\nAnswer: {k}\n\n"
            for n, (q, a, b, c, k) in enumerate(rows(), 1)
        ),
        "# Format: question|option1,option2,option3|correctIndex\n"
        + "".join(f"{q}|{','.join(own)}|{key}\n" for q, own, key in QUIZ),
        json.dumps(
            {
                "_format": {"question": "Its text, which asks", "answer": "The right one"},
                "questions": [{"question": q, "options": v, "answer": v[k]} for q, v, k in QUIZ],
            }
        ),
    ],
    ids=["slashes", "twice", "comment", "legend"],
)
def test_what_only_lays_a_file_out_is_on_no_card(text):
    assert read(as_text(text)) == QUIZ


@pytest.mark.parametrize("number", ["1-{}. ", "{}00 "])
def test_numbers_in_two_parts_and_points_stay_off_the_questions(number):
    lines = [[number.format(n) + text, *rest] for n, (text, *rest) in enumerate(rows(), 1)]
    assert read(table(lines)) == QUIZ


def test_a_power_belongs_to_the_last_unit_and_an_arrow_to_its_letter():
    found = read_among_others(r"What is $\vec{v_0}$?", [r"$2 \text{m/s}^2$", "Bo", "Cy"])
    assert texts(found)[:2] == ["What is v\u20d7₀?", "2m/s²"]


@pytest.mark.parametrize(
    ("question", "variants"),
    [
        ("【已刪除】誰寫了這本書？", ["Ann", "Bo", "Cy"]),
        (WHO, ["Ann", "Bo", "TODO"]),
        (WHO, ["Ann", "Bo", "Cy\tWas Di until May"]),
    ],
)
def test_an_editors_mark_sets_a_question_aside(question, variants):
    assert read_among_others(question, variants).unfit


def test_a_wrapped_question_is_not_its_own_answer():
    lines = [f"{n}.第{n}个国家的首都是( )\n城市{n}\n" for n in range(1, 9)]
    found = read_bank(Path(as_text("".join(lines) + "9.这个很长的国家的\n首都是( )\n"))).questions
    assert [bool(question.unfit) for question in found] == [False] * 8 + [True]


def test_a_case_that_several_rows_repeat_is_needed_whatever_its_heading():
    def tell(age):
        return f"A boy of {age} comes in with a fever. " + "It has lasted for days on end. " * 5

    typed = [[tell(n // 3), *row] for n, row in enumerate(rows())]
    questions = read_bank(table(typed, ["texte du cas", *HEADINGS])).questions
    assert {question.unfit.reason for question in questions} == {"other_kind"}


@pytest.mark.parametrize(
    "odd", [["Name the plan.", "", "", "", "-1"], ["Who?", "", "", "", "A、 Ann\nB、 Bo\n答案： B"]]
)
def test_a_lost_index_or_a_whole_list_is_no_open_answer(odd):
    questions = read_bank(table([odd, *rows()])).questions
    assert [bool(q.unfit) or q.correct is None for q in questions] == [True] + [False] * 6


def test_two_questions_side_by_side_are_left_over():
    path = as_text("1. Who?\na) Ann *\nb) Bo\n2. Who?\tWhen?\na) Ann\t1900 *\nb) Bo\t1950\n")
    assert [bool(q.unfit) for q in read_bank(Path(path)).questions] == [False, True]


@pytest.mark.parametrize(("fifth", "stays"), [("x", 0), ("Option 5", 0), ("None of these", 1)])
def test_a_fifth_variant_that_only_fills_its_column_is_dropped(fifth, stays):
    typed = [[*row[:4], "Other", fifth, row[4]] for row in rows() * 4]
    bank = read_bank(table(typed, ["question", *"abcde", "correct"]))
    assert {len(question.variants) for question in collect_questions(bank, "")} == {4 + stays}


def list_dealt(path):
    questions = collect_questions(read_bank(Path(path)), "")
    dealt = (question for question in questions if not find_fault(question, 2))
    return [(q.text.text, [variant.text for variant in q.variants], q.correct) for q in dealt]


def test_a_key_of_two_letters_stays_one_though_a_variant_is_missing():
    typed = [[*row[:4], "", row[4]] for row in rows()]
    odd = [["Who?", "Ann", "Bo", "Cy", "", "c, d"], ["When?", "Now", "Then", "Soon", "Never", "a"]]
    dealt = list_dealt(table([*typed, *odd], ["question", *"abcd", "correct"]))
    assert [text for text, _variants, _key in dealt] == [*(q[0] for q in QUIZ), "When?"]


def test_a_slip_in_one_label_keeps_none_on_a_card():
    typed = [*rows(variants=("1. {}", "2. {}", "3. {}")), ["Who?", "1. Ann", "2 Bo", "3. Cy", "b"]]
    assert list_dealt(table(typed)) == QUIZ


def test_a_row_whose_variant_has_slipped_to_the_side_is_left_over():
    typed = [[row[0], row[4], *row[1:4], "Other"] for row in rows() * 2]
    path = table(
        [*typed, ["Who?", "c", "Ann", "", "Bo", "Cy", "Di"]], ["question", "correct", *"abcd"]
    )
    assert len(list_dealt(path)) == len(typed)


def test_a_last_variant_that_lost_its_stop_is_not_lost():
    lasts = enumerate([*["D.丁"] * 5, "D《丁》"], 1)
    text = "".join(f"{n}.第{n}个首都是哪里？\nA.甲\nB.乙\nC.丙\n{d}\n答案：B\n" for n, d in lasts)
    assert len(list_dealt(as_text(text))) == 5


def test_answers_lose_a_letter_that_most_have():
    answers = ["分层划分", "数据压缩", "网络安全", "云端存储", "并行计算", "Ctrl+T"]
    typed = [[f"第{n}题问的是什么？", f"{'ABC'[n % 3]}，{x}"] for n, x in enumerate(answers)]
    assert [v for _q, (v,), _key in list_dealt(table(typed, ["question", "answer"]))] == answers


def test_statements_may_use_two_pairs_of_words():
    answers = ["对", "错", "正确", "错误；"]
    typed = [[f"第{n}句话说得没有问题。", answer] for n, answer in enumerate(answers)]
    dealt = list_dealt(table([*typed, ["谁？", "鲁迅"]], ["question", "answer"]))
    assert [(len(variants), key) for _q, variants, key in dealt[:4]] == [(2, 0), (2, 1)] * 2


@pytest.mark.parametrize(
    ("typed", "text", "variants"),
    [
        (["Ice floats.\nSelect one:\nYes\nNo", "Yes", "No", ""], "Ice floats.", ["Yes", "No"]),
        (
            ["Which?", *(f"```c\nx = {n};\n```" for n in "123")],
            "Which?",
            ["x = 1;", "x = 2;", "x = 3;"],
        ),
        (["Which?", "`ls`", "`cd`", "`pwd`"], "Which?", ["ls", "cd", "pwd"]),
        (["Solve x = 1\n[GATE 1995]", "1", "2", "3"], "Solve x = 1", ["1", "2", "3"]),
    ],
)
def test_what_one_row_has_kept_from_a_form_or_a_page(typed, text, variants):
    assert list_dealt(table([*rows(), [*typed, "a"]]))[-1] == (text, variants, 0)


def test_a_cloze_note_keeps_its_hint():
    note = "#separator:tab\nBats {{c1::do::do/do not}} feed milk.\t\nKiwis {{c1::run}}.\t\n"
    assert list_dealt(as_text(note))[0] == ("Bats _____ (do/do not) feed milk.", ["do"], 0)


CHINESE = [
    ("中国的首都是哪里？", ["北京", "上海", "南京"], 0),
    ("哪条河最长？", ["黄河", "长江", "珠江"], 1),
    ("一周有几天？", ["5", "6", "7"], 2),
    ("哪种金属是液体？", ["铅", "汞", "锡"], 1),
    ("哪颗行星最大？", ["木星", "火星", "金星"], 0),
    ("哪种鸟不会飞？", ["燕子", "白鹭", "企鹅"], 2),
]


def write_text(blocks, name="quiz.txt"):
    Path(name).write_text("\n\n".join(blocks), encoding="utf-8")
    return Path(name)


def test_labels_may_have_no_sign_after_them_in_chinese():
    blocks = [
        f"{n}.{text}\nA{a}\nB{b}\nC{c}\n正确答案:{'ABC'[key]}"
        for n, (text, (a, b, c), key) in enumerate(CHINESE, 1)
    ]
    assert read(write_text(blocks)) == CHINESE


def test_letters_stay_where_only_they_tell_the_variants_apart():
    blocks = [f"{t}\nA.{a}\nB.{b}\nC.{c}\n答案:{'ABC'[key]}" for t, (a, b, c), key in CHINESE]
    *_others, last = read(write_text([*blocks, "哪一类火灾是固体火灾？\nA类\nB类\nC类\n答案:A"]))
    assert last[1:] == (["A类", "B类", "C类"], 0)


def test_chinese_variants_may_follow_their_question_in_its_cell():
    lines = [[f"{t}A、{a}；B、{b}；C、{c}", "ABC"[key]] for t, (a, b, c), key in CHINESE]
    slip = ["哪座山最高？A、珠峰；B、泰山；C华山；D、黄山", "A"]
    path = table([*lines, slip], ["问题", "答案"])
    assert read(path)[:-1] == CHINESE
    assert read_bank(path).questions[-1].unfit.reason == "unclear"


def test_the_last_variant_loses_the_separator_that_each_has():
    lines = [[text, "A) {};B) {};C) {};".format(*own), "ABC"[key]] for text, own, key in QUIZ]
    assert read(table(lines, ["question", "options", "correct"])) == QUIZ


def test_one_variant_loses_a_label_in_cyrillic_where_others_have_theirs():
    lines = rows(variants=("A. {}", "B. {}", "{}"))
    path = table([*lines, ["Что это за гриб?", "груздь", "рыжик", "С. лисичка", "c"]])
    assert read(path)[-1][1] == ["груздь", "рыжик", "лисичка"]


def test_cyrillic_initials_stay():
    poets = ["С. Есенин", "А. Блок", "С. Маршак"]
    lines = [[f"Кто написал стихотворение номер {n}?", *poets, "abc"[n % 3]] for n in range(8)]
    assert [variants for _text, variants, _key in read(table(lines))] == [poets] * 8


def with_last_lines(ends):
    return [[*row[:3], f"{row[3]}\n{end}", row[4]] for row, end in zip(rows(), ends, strict=True)]


def test_the_feet_of_pages_are_left_off():
    lines = with_last_lines(f"{page} of 40\nQUESTION BANK" for page in range(1, 7))
    further = [WHO, "Ann", "Bo", "Cy\n7 of 40\nQUESTION BANK\nand Di", "b"]
    path = table([*lines, further])
    assert read(path)[:-1] == QUIZ
    assert read_bank(path).questions[-1].unfit.reason == "unclear"


def test_shares_that_do_not_count_up_are_no_pages():
    lines = with_last_lines(f"{share} of 10" for share in (3, 7, 2, 2, 9, 4))
    assert [variants[-1] for _text, variants, _key in read(table(lines))] == [x[3] for x in lines]


def test_an_explanation_may_follow_the_key_without_a_sign():
    reason = "The book says so on its first page"
    blocks = [
        f"{n}. {text}\nA. {a}\nB. {b}\nC. {c}\nAnswer: {'ABC'[key]} {reason}"
        for n, (text, (a, b, c), key) in enumerate(QUIZ, 1)
    ]
    assert read(path := write_text(blocks)) == QUIZ
    assert {q.details["explanation"].text for q in read_bank(path).questions} == {reason}


def test_markdown_may_escape_a_slash():
    blocks = [f"**{text}**\n\nAnswer: {answer}" for text, [answer], _key in OPEN]
    speed = "**What is the unit of speed?**\n\nAnswer: m\\/s"
    assert read(write_text(["# Quiz", *blocks, speed], "quiz.md"))[-1][1] == ["m/s"]


@pytest.mark.parametrize("variant", ["A Roman general", "Roman general"])
def test_an_article_before_a_sentence_is_no_key(variant):
    blocks = [
        f"{n}. {text}\nA. {a}\nB. {b}\nC. {c}\nAnswer: {'ABC'[key]} The book says so on one page"
        for n, (text, (a, b, c), key) in enumerate(QUIZ, 1)
    ]
    key = "A Roman general, since only he held command"
    blocks.append(f"7. Who led?\nA. Ann\nB. Bo\nC. {variant}\nAnswer: {key}")
    assert read(write_text(blocks))[-1][2] != 0


def test_letters_that_a_chinese_question_speaks_of_are_no_labels():
    text = "有四种金属。A、C能与稀硫酸反应；B、D不能。哪个最活泼？"
    lines = [[asked, variants[key]] for asked, variants, key in CHINESE]
    assert read(table([*lines, [text, "甲"]], ["问题", "答案"]))[-1] == (text, ["甲"], 0)


def test_rising_shares_in_questions_are_no_pages():
    lines = [[f"Write as a percentage:\n{n} of 20", n * 5, 1, 2, "a"] for n in range(2, 9)]
    assert [text for text, _variants, _key in read(table(lines))] == [line[0] for line in lines]


@pytest.mark.parametrize("variants", [["|x|", "|x+1|", "|x-1|"], ["&gt;", "&amp;", "&lt;"]])
def test_variants_in_one_cell_keep_their_own_last_sign(variants):
    lines = [[text, "a) {} b) {} c) {}".format(*own), "abc"[key]] for text, own, key in QUIZ]
    further = ["Which HTML entity or term is the last?", "a) {} b) {} c) {}".format(*variants), "c"]
    assert read(table([*lines, further], ["question", "options", "correct"]))[-1][1] == variants
