"""Sheets, CSV and JSON as quiz programs and teachers in many countries keep them."""

import json
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
from openpyxl.styles import Font, PatternFill

from deckforge.dealing.heap import collect_questions
from deckforge.dealing.left_over import Reason, find_fault
from deckforge.model.draft import Entry
from deckforge.model.errors import UnreadableFileError
from deckforge.workbook.reading import read_bank, read_draft
from deckforge.workbook.refusal import NoKeyError
from deckforge.workbook.writing.book import Row, write_workbook
from tests.decks import make_deck
from tests.workbook.sheets import Bold, text_file, workbook
from tests.workbook.test_heap_layouts import QUIZ, answers, read

HEADINGS = ["question", "a", "b", "c", "correct"]


def rows(spell=lambda key, variants: "abc"[key], quiz=QUIZ):
    return [[text, *variants, spell(key, variants)] for text, variants, key in quiz]


def saved(text, name="quiz.json"):
    Path(name).write_text(text if isinstance(text, str) else json.dumps(text), encoding="utf-8")
    return Path(name)


def offered(path):
    with pytest.raises(NoKeyError) as refusal:
        read_bank(path)
    return [answers(read(path, columns=offer.columns)) for offer in refusal.value.offers]


@pytest.mark.parametrize(
    "headings",
    [
        "Вопрос|Вариант 1|Вариант 2|Вариант 3|Правильный ответ",
        "题目|选项A|选项B|选项C|答案",
        "題目|A選項|B選項|C選項|正確答案（必填）",
        "Soal|Pilihan A|Pilihan B|Pilihan C|Kunci",
        "Câu hỏi|Đáp án 1|Đáp án 2|Đáp án 3|Đáp án đúng",
        "السؤال|الخيار 1|الخيار 2|الخيار 3|الإجابة الصحيحة",
        "Câu hỏi|Lựa chọn 1|Lựa chọn 2|Lựa chọn 3|Vị trí đáp án đúng",
        "question|optiona|optionb|optionc|answer",
    ],
)
def test_headings_in_many_languages_make_numbers_keys(headings):
    assert read(workbook([headings.split("|"), *rows(lambda key, _: key + 1)])) == QUIZ


@pytest.mark.parametrize(
    "spell",
    [
        lambda key, _: "АБВ"[key],
        lambda key, _: "АВС"[key],  # Cyrillic, typed for their looks
        lambda key, _: "ＡＢＣ"[key],
        lambda key, _: "①②③"[key],
        lambda key, _: "أبج"[key],
        lambda key, _: f"['{'ABC'[key]}']",
        lambda key, _: f"Answer: {'ABC'[key]}",
        lambda key, variants: f"{'ABC'[key]},{variants[key]}",
        lambda key, _: f"{'ABC'[key]}. As everyone knows",
    ],
)
def test_spellings_of_a_key(spell):
    assert read(text_file([HEADINGS, *rows(spell)])) == QUIZ


@pytest.mark.parametrize(
    ("letters", "odd"),
    [("ABC", "AC"), ("ABC", "A、C"), ("ABC", "A, Cy"), ("ABC", "A, and C"), ("АБВ", "B")],
)
def test_a_key_that_does_not_name_one_variant_names_none(letters, odd):
    table = [HEADINGS, *rows(lambda key, _: letters[key]), ["Who?", "Ann", "Bo", "Cy", odd]]
    assert read(text_file(table)) == [*QUIZ, ("Who?", ["Ann", "Bo", "Cy"], None)]


def test_a_cyrillic_letter_that_may_be_the_second_or_the_third_is_not_read():
    quiz = [each for each in QUIZ if each[2] != 1]
    path = text_file([HEADINGS, *rows(lambda key, _: "А-В"[key], quiz)])
    assert [key for _text, _variants, key in read(path)] == [None, 0, None, 0]


def test_a_key_that_repeats_a_heading_names_that_column():
    headings = ["question", "option0", "option1", "option2", "answer"]
    assert read(text_file([headings, *rows(lambda key, _: f"option{key}")])) == QUIZ


def test_a_key_column_may_be_headed_like_a_variant():
    assert read(text_file([["question", "a", "b", "c", "2"], *rows()])) == QUIZ


def test_a_programs_numbers_that_name_neither_end_are_not_guessed():
    quiz = [each for each in QUIZ if each[2]]
    assert answers(quiz) in offered(text_file([HEADINGS, *rows(lambda key, _: key, quiz)]))


def test_two_zeros_among_many_keys_and_no_last_number_count_from_zero():
    quiz = [(f"{n}: {text}", v, key) for n in range(9) for text, v, key in QUIZ if key or not n]
    assert read(text_file([HEADINGS, *rows(lambda key, _: key, quiz)])) == quiz


def test_numbers_under_a_heading_are_not_the_questions_beside_them():
    table = [[n, *row] for n, row in enumerate(rows(), 1)]
    assert read(workbook([["Question", None, "a", "b", "c"], *table])) == QUIZ


def test_open_questions_do_not_hide_a_column_of_letters():
    table = [*rows(), *([f"What is {n} and {n}?", "", "", "", f"Twice {n}"] for n in range(3))]
    assert read(text_file(table))[:6] == QUIZ


@pytest.mark.parametrize("spell", [lambda key, _: "abc"[key], lambda key, variants: variants[key]])
def test_a_hint_before_the_variants_is_not_one_of_them(spell):
    quiz = [(f"{n} {q}", [f"{v} {n}" for v in vs], key) for n in range(3) for q, vs, key in QUIZ]
    table = [
        [q, f"Think of page {n} again", *rest] for n, (q, *rest) in enumerate(rows(spell, quiz))
    ]
    assert read(text_file(table)) == quiz


def test_html_in_cells_is_formatting():
    table = [[f"<p>{cell}</p>" for cell in row[:4]] + row[4:] for row in rows()]
    assert read(text_file([HEADINGS, *table])) == QUIZ


@pytest.mark.parametrize(
    "question",
    [
        ("What does the <br> tag do?", ["Breaks", "Bolds", "Bends"], 0),
        ("Which one makes it bold?", ["<i>x</i>", "<b>x</b>", "<u>x</u>"], 1),
    ],
)
def test_html_that_a_question_is_about_stays(question):
    assert read(text_file([HEADINGS, *rows(quiz=[*QUIZ, question])]))[-1] == question


@pytest.mark.parametrize(
    "more",
    [
        {"question": 'Who is this? <img src="ann.png">'},
        {"Ссылка": "https://example.org/ann.png"},
        {"codeSnippet": "print(who)"},
        {"Media": "crossing.wmv"},
        {"afbeelding": "{{svg:knot:3}}"},
        {"imageId": "flag_de"},
    ],
)
def test_a_question_is_not_asked_without_what_it_shows(more):
    items = [{"question": q, "options": v, "answer": v[key]} for q, v, key in QUIZ]
    questions = read_bank(saved([*items[:-1], items[-1] | more])).questions
    assert [bool(q.unfit or q.picture_fault) for q in questions] == [False] * 5 + [True]


@pytest.mark.parametrize(("name", "is_picture"), [("flag_de", True), ("Napoleon", False)])
def test_a_column_of_figures_may_name_pictures_as_a_program_does(name, is_picture):
    *plain, last = rows()
    questions = read_bank(text_file([[*HEADINGS, "figure"], *plain, [*last, name]])).questions
    assert [bool(q.picture_fault) for q in questions] == [False] * 5 + [is_picture]


def test_pictures_can_be_left_off():
    path = text_file([[*HEADINGS, "image"], *([*r, f"{n}.png"] for n, r in enumerate(rows()))])
    assert all(question.picture_fault for question in read_bank(path).questions)
    first = read_bank(path, columns="picture=none").questions[0]
    assert not first.picture_fault
    assert [entry.text for entry in first.own_columns.values()] == ["0.png"]


def as_script(quiz, quote="'"):
    def write(text):
        return f"{quote}{text}{quote}"

    return "".join(
        f"  {{ q: {write(q)}, o: [{', '.join(map(write, v))},], a: {key} }}, // one more\n"
        for q, v, key in quiz
    )


@pytest.mark.parametrize(
    "script",
    [
        f"// The quiz\nconst questions = [\n{as_script(QUIZ)}];\nfunction go() {{ return 1 }}\n",
        f"import x from 'y';\nexport default [\n{as_script(QUIZ, '`')}]",
        f"export const all: Item[] = [ /* six */\n{as_script(QUIZ)}]\nconst prizes = [{{n: 1}}]",
        f"var easy = [\n{as_script(QUIZ[:2])}];\nvar hard = [\n{as_script(QUIZ[2:])}];",
        f"[{as_script(QUIZ)}]",
    ],
)
def test_questions_in_a_script(script):
    assert read(saved(script, "quiz.js")) == QUIZ


def test_a_scripts_texts_keep_their_quotation_marks():
    script = r"""x = [{q: 'Who\'s "it"' + "?", o: ['a // b', "\sqrt 2", 'c, ]'], a: 0}]"""
    assert read(saved(script)) == [('Who\'s "it"?', ["a // b", r"\sqrt 2", "c, ]"], 0)]


def test_damage_in_a_script_is_reported_on_its_line():
    with pytest.raises(UnreadableFileError, match="line 5"):
        read(saved(f"/* a\nb */\nconst q = [\n{as_script(QUIZ[:1])} {{q: 'It's?'}}]"))


def test_keys_that_name_nothing_do_not_unsettle_the_others():
    items = [{"question": q, "options": v, "correct": key} for q, v, key in QUIZ]
    found = read(saved([*items, *(item | {"correct": "n/a"} for item in items[:3])]))
    assert found == [*QUIZ, *((q, v, None) for q, v, _key in QUIZ[:3])]


def test_numbers_that_count_from_both_starts_are_not_guessed():
    table = [HEADINGS, *rows(lambda key, _: key), *rows(lambda key, _: key + 1)]
    with pytest.raises(NoKeyError, match=r"from=0\n.*from=1"):
        read(text_file(table))


def test_a_solution_beside_the_keys_explains():
    table = [[*row, f"It is in chapter {n}, as all know."] for n, row in enumerate(rows())]
    path = text_file([[*HEADINGS, "Solution"], *table])
    assert read(path) == QUIZ
    assert read_bank(path).questions[0].detail("explanation").text == table[0][-1]


@pytest.mark.parametrize("keys", ["TF", "√×", ("正确", "错误")])
def test_any_word_for_true_names_the_true_variant(keys):
    table = [[f"Claim {n}", "对", "错", "", keys[n % 2]] for n in range(4)]
    assert [key for *_, key in read(text_file([HEADINGS, *table]))] == [0, 1, 0, 1]


def test_a_row_of_points_and_numbers_is_no_row_of_headings():
    sums = ["Sum", 2, 1, "One and two make ( )", 1, 2, 3, "c"]
    assert read(workbook([*(["Quiz", 2, 1, *row] for row in rows()), sums]))[:6] == QUIZ


def test_wrong_answers_do_not_spread_into_a_translation():
    table = [[q, v[key], v[key - 1], f"Auf Deutsch: {q}", "Ja"] for q, v, key in QUIZ]
    found = read(workbook([["question", "correct", "wrong"], *table]))
    assert [len(variants) for _text, variants, _key in found] == [2] * 6


@pytest.mark.parametrize("number", ["{}. ", "Câu {}:", "{}、"])
def test_numbers_that_count_the_questions_are_taken_off(number):
    table = [[number.format(n) + q, *rest] for n, (q, *rest) in enumerate(rows(), 7)]
    assert read(text_file([HEADINGS, *table])) == QUIZ


def test_a_number_that_counts_nothing_stays():
    quiz = [*QUIZ, ("1. FC Köln plays where?", ["Bonn", "Cologne", "Essen"], 1)]
    assert read(text_file([HEADINGS, *rows(quiz=quiz)])) == quiz


def test_a_filler_is_no_variant():
    table = [[f"Claim {n}", "True", "False", "N/A", "ab"[n % 2]] for n in range(4)]
    questions = collect_questions(read_bank(text_file([HEADINGS, *table])), "")
    assert [(len(q.variants), q.correct) for q in questions] == [(2, 0), (2, 1)] * 2


def coloured(style, column_of):
    def edit(book):
        for row, (_text, _variants, key) in enumerate(QUIZ, 2):
            for name, value in style.items():
                setattr(book.active.cell(row, column_of(key)), name, value)

    return workbook([HEADINGS[:4], *(row[:4] for row in rows())], edit=edit)


@pytest.mark.parametrize(
    "style", [{"fill": PatternFill("solid", fgColor="92D050")}, {"font": Font(color="FF0000")}]
)
def test_a_colour_on_one_variant_of_each_question_is_its_key_in_a_heap_only(style):
    path = coloured(style, lambda key: key + 2)
    assert read(path) == QUIZ
    assert not any(question.marks for question in read_draft(path).questions)
    with pytest.raises(NoKeyError):
        read(coloured(style, lambda _key: 3))  # the column's own look


@pytest.mark.parametrize("encoding", ["koi8-r", "cp1251", "cp866"])
@pytest.mark.parametrize("headings", [[], [["ВОПРОС", "ОТВЕТ"]]])
def test_a_short_cyrillic_file(encoding, headings):
    path = text_file([*headings, ["Кто я?", "Бо"], ["Где он?", "Тут"]], ";", encoding)
    assert answers(read(path)) == [("Кто я?", "Бо"), ("Где он?", "Тут")]


def test_the_way_out_for_missing_pictures_works(run):
    path = text_file([[*HEADINGS, "image"], *([*r, f"{n}.png"] for n, r in enumerate(rows()))])
    option = run("deal", path).stderr.rpartition("add: ")[2].split()
    assert run("deal", path, *option).exit_code == 0


@pytest.mark.parametrize(
    ("question", "variant"),
    [
        ("<item points='2'><text>{q}</text><variants>{vs}</variants></item>", "<v{right}>{v}</v>"),
        ("<question text='{q}' answer_idx='{key}'>{vs}</question>", "<option>{v}</option>"),
        ("<q><title>{q}</title>{vs}<answer>{answer}</answer></q>", "<choice>{v}</choice>"),
    ],
)
@pytest.mark.parametrize("root", ["quiz", "bank"])
def test_other_programs_xml(root, question, variant):
    def write(q, vs, key):
        rights = [" right='true'" * (index == key) for index in range(3)]
        listed = "".join(variant.format(v=v, right=r) for v, r in zip(vs, rights, strict=True))
        return question.format(q=q, vs=listed, key=key, answer=vs[key])

    text = "\n".join([f"<{root}>", *(write(*each) for each in QUIZ), f"</{root}>"])
    assert read(saved(text, "quiz.xml")) == QUIZ


@pytest.mark.parametrize(
    "shape",
    [
        lambda q, vs, k: {"q": q, "options": vs, "a": k},
        lambda q, vs, k: dict(zip("qabc", [q, *vs], strict=True), choices=vs, answer=k),
        lambda q, vs, k: {"q": q, "o": vs, "answer": k, "msg_correct": "Well done, indeed"},
        lambda q, vs, k: {"q": q, "answers": {v: "right" if v == vs[k] else "wrong" for v in vs}},
        lambda q, vs, k: {"a": q, "l": vs, "correct": k},
        lambda q, vs, k: {"question": q, "options": vs, "answer": k, "answerCount": 3},
        lambda q, vs, k: {"question": q, "options": vs, "answer": k, "incorrect": "Try again"},
        lambda q, vs, k: {"question": q, "choices": vs, "correct": vs[k], "wrong": [vs[k - 1]]},
        lambda q, vs, k: {
            "question": q,
            "answers": {"true" if v == vs[k] else f"no {v}": v for v in vs},
        },
    ],
)
def test_more_shapes_of_json(shape):
    assert read(saved([shape(*each) for each in QUIZ])) == QUIZ


def test_labels_that_only_some_variants_have_are_taken_off():
    table = [[q, a, f"B. {b}", f"C. {c}", key] for q, a, b, c, key in rows()]
    assert read(text_file([HEADINGS, *table])) == QUIZ


def test_initials_in_any_column_stay():
    quiz = [(f"Who is {n}?", ["C. Darwin", "B. Pojar", "C. Lewis"], n % 3) for n in range(6)]
    assert read(text_file([HEADINGS, *rows(quiz=quiz)])) == quiz


def test_an_answer_before_many_unknown_columns_is_only_offered():
    hint = "A hint that is a good deal longer than the answer to"
    table = [[q, v[key], f"{hint} {q}"[:-1], "FALSE", "FALSE"] for q, v, key in QUIZ]
    assert answers(QUIZ) in offered(text_file(table))


def test_q_and_a_are_a_question_and_its_answer():
    items = [{"q": f"Claim {n}", "a": "PK"[n % 2]} for n in range(6)]
    assert answers(read(saved(items))) == [(item["q"], item["a"]) for item in items]


def test_the_authors_columns_do_not_become_the_dealt_decks(run):
    said = {"msg_correct": "Well done, indeed", "msg_wrong": "Not quite"}
    run("deal", saved([{"question": q, "options": v, "answer": k} | said for q, v, k in QUIZ]))
    assert sorted(answers(read("dealt.xlsx"))) == sorted(answers(QUIZ))


@pytest.mark.parametrize("between", ["; ", ", "])
def test_a_number_beside_variants_in_one_cell_is_offered(between):
    table = [[q, between.join(variants), key] for q, variants, key in QUIZ]
    assert answers(QUIZ) in offered(text_file(table))


def test_an_answer_much_like_the_wrong_ones_beside_it_is_offered():
    table = [[q, v[key], f"Not {v[key]}", v[key - 1]] for q, v, key in QUIZ]
    headings = ["question", "correct answer", "extra 1", "extra 2"]
    assert answers(QUIZ) in offered(text_file([headings, *table]))


def test_a_column_that_numbers_the_questions_is_not_them():
    table = [[f"Question {n}:", q[:-1], *rest] for n, (q, *rest) in enumerate(rows(), 1)]
    assert read(text_file(table)) == [(q[:-1], variants, key) for q, variants, key in QUIZ]


@pytest.mark.parametrize("headings", [["option 1", "option 2"], []])
def test_options_that_never_hold_the_correct_answer_are_the_wrong_ones(headings):
    quiz = [*QUIZ, ("How many moons has Mars?", ["2", "3", "1"], 0)]
    table = [[q, v[key], v[key - 1], v[key - 2]] for q, v, key in quiz]
    found = read(workbook([["question", "correct answer", *headings], *table]))
    assert answers(found) == answers(quiz)
    assert [sorted(variants) for _, variants, _ in found] == [sorted(v) for _, v, _ in quiz]


def test_a_short_row_keeps_its_key_last():
    quiz = [*QUIZ, ("Is a bat blind?", ["Yes", "No"], 1), ("Is it a bird?", ["Yes", "No"], 1)]
    assert read(text_file(rows(quiz=quiz))) == quiz


@pytest.mark.parametrize("quoted", [slice(None), slice(2, 4)])
def test_rows_that_a_spreadsheet_saved_as_one_cell(quoted):
    lines = [",".join(row) for row in [HEADINGS, *rows()]]
    lines[quoted] = [f'"{line}"' for line in lines[quoted]]
    assert read(saved("\n".join(lines), "quiz.csv")) == QUIZ


def test_a_short_question_on_numbers_amid_a_table_is_no_row_of_headings():
    quiz = [(q[:-1], v, k) for q, v, k in (*QUIZ, ("One and one?", ["1", "2", "3"], 1), *QUIZ[:2])]
    assert read(text_file(rows(lambda key, variants: variants[key], quiz))) == quiz


def test_a_fifth_column_that_no_key_names_is_not_taken_to_be_last():
    quiz = [
        (f"Who is {n}?", [f"Ann {n}", f"Bob {n}", f"Cyd {n}", f"Dan {n}"], n % 4) for n in range(24)
    ]
    table = [[q, f"Tip {n}", *v, "abcd"[key]] for n, (q, v, key) in enumerate(quiz)]
    assert answers(quiz) in offered(text_file(table))


def test_a_first_statement_that_is_answered_no_is_no_row_of_headings():
    quiz = [(f"Bats have {n} legs and a tail", ["Yes", "No"], 1 - n % 2) for n in range(4)]
    assert read(text_file(rows(lambda key, variants: variants[key], quiz))) == quiz


@pytest.mark.parametrize("keys", ["YN", ("true", "false")])
def test_statements_without_headings(keys):
    table = [[n, f"A bat has {n} legs", keys[n % 2], n // 2] for n in range(1, 7)]
    assert [key for *_, key in read(text_file(table))] == [1, 0] * 3


def test_sums_without_headings():
    table = [[f"1+{n}=?", str(n + 1)] for n in range(1, 6)]
    assert answers(read(workbook(table))) == [tuple(row) for row in table]


@pytest.mark.parametrize("headings", [["Polish", "English"], [Bold("Słowo"), Bold("Po naszemu")]])
def test_the_headings_of_a_list_of_words_are_no_question(headings):
    words = [("kot", "cat"), ("pies", "dog"), ("kubek", "mug")]
    assert answers(read(workbook([headings, *words]))) == words


@pytest.mark.parametrize("heading", ["Số câu hỏi", "ID pregunta", "Pertanyaan No"])
def test_a_column_of_numbers_is_no_translation(heading):
    table = [[n, *row] for n, row in enumerate(rows(), 1)]
    path = text_file([[heading, *HEADINGS], *table])
    assert (read(path), read_bank(path).translated_into) == (QUIZ, ())


def test_a_programs_list_in_a_cell():
    table = [[q, str([*variants, None]), variants[key]] for q, variants, key in QUIZ]
    assert read(workbook([["question", "options", "correct"], *table])) == QUIZ


def test_parallel_lists_under_unknown_names():
    path = saved(dict(zip(("int", "var", "rsp"), map(list, zip(*QUIZ, strict=True)), strict=True)))
    assert answers(QUIZ) in offered(path)


def test_columns_of_ids_are_no_indonesian_edition():
    table = [[n, *row, n % 2] for n, row in enumerate(rows(), 1)]
    path = text_file([["question_id", *HEADINGS, "topic_id"], *table])
    assert (read(path), read_bank(path).translated_into) == (QUIZ, ())


def test_many_keys_that_order_or_match_do_not_refuse_the_rest():
    odd = [
        [f"Order {n}", "x", "y", "z", f"{a}, {b}, E"]
        for n, (a, b) in enumerate(product("ABC", "DF"))
    ]
    assert read(text_file([HEADINGS, *rows()[:3], *odd]))[:3] == QUIZ[:3]


def test_statements_beside_their_translations():
    table = [
        [f"A bat has {n} legs and a tail", f"Eine Maus hat {n} Beine und Zähne", n == 2]
        for n in range(5)
    ]
    found = read(text_file([["English", "German", "Answer"], *table]))
    assert answers(found) == [(row[0], str(row[2])) for row in table]


def test_a_row_for_each_variant_with_the_authors_own_two_signs():
    table = [[q, v, "ic"[v == vs[key]]] for q, vs, key in QUIZ for v in vs]
    assert read(text_file([["question", "answers", "answer_indicator"], *table])) == QUIZ


def test_a_remark_after_each_variant_is_not_offered_as_one():
    table = [[q, *(x for v in vs for x in (v, f"So, {v}!")), key] for q, vs, key in QUIZ]
    assert offered(text_file(table)) == [answers(QUIZ)]


def test_missing_pictures_that_few_questions_speak_of_were_for_looks(run):
    quiz = [(f"{q[:-1]} as far as we know?", v, key) for q, v, key in QUIZ]
    shown = ("Which animal do you see in this one?", ["Ant", "Bee", "Cat"], 0)
    table = [[*row, f"{n}.png"] for n, row in enumerate(rows(quiz=[*quiz, shown]))]
    assert "No picture was found" in run("deal", text_file([[*HEADINGS, "image"], *table])).stderr
    dealt = read_draft(Path("dealt.xlsx")).questions
    assert {question.text.text for question in dealt} == {text for text, *_ in quiz}


@pytest.mark.parametrize(
    "own",
    [
        ["Question (old)", "Correct (old)", "Explanation (old)"],
        ["Question - draft", "Correct - draft"],
        ["Question: old", "Correct, in short", "Wrong/rejected"],
        ["question_fr"],
    ],
)
def test_no_carried_column_is_read_back_as_the_decks_own(own):
    bank = read_bank(text_file([HEADINGS, *rows()]))
    notes = {heading: Entry(f"Remark number {n}") for n, heading in enumerate(own)}
    cards = {
        n: [Row(replace(question, category=Entry("Art"), own_columns=notes))]
        for n, question in enumerate(bank.questions, 1)
    }
    Path("deck.xlsx").write_bytes(write_workbook(make_deck(1), cards))
    for question, (_, _, key) in zip(read_draft(Path("deck.xlsx")).questions, QUIZ, strict=True):
        assert [mark.chosen for mark in question.marks] == [(key,)]
        assert [e.text for e in question.own_columns.values()] == [e.text for e in notes.values()]
        assert not question.translations


@pytest.mark.parametrize("kinds", ["1", "123"])
def test_the_key_column_is_offered_though_open_rows_have_their_answers_in_it(kinds):
    quiz = [
        (f"Who is guest {n}?", [f"{v} {n}" for v in ("Al", "Bo", "Cy", "Di")], n % 4)
        for n in range(12)
    ]
    table = [[kinds[n % len(kinds)], q, *v, key + 1] for n, (q, v, key) in enumerate(quiz)]
    opened = [(f"Who is host {n}?", f"Host {n} himself") for n in range(4)]
    table += [[2, q, "", "", "", "", answer] for q, answer in opened]
    path = saved("\n".join("|".join(map(str, row)) for row in table), "quiz.txt")
    first, _always_the_first = offered(path)
    assert first == answers(quiz) + opened


def test_a_column_of_two_values_is_not_offered_as_the_key_to_four_variants():
    table = [[n % 2 + 1, f"Who is guest {n}?", *(f"{v}o {n}" for v in "BJLM")] for n in range(12)]
    assert offered(text_file(table)) == [[(row[1], row[2]) for row in table]]


@pytest.mark.parametrize("field", ["options", "picks"])
def test_a_variant_that_ends_with_a_question_mark_is_no_question(field):
    quiz = [*QUIZ, ("Which is a film?", ["Who Goes There?", "Emma", "Dune"], 0)]
    items = [
        {"question": q, field: [{"text": v, "correct": v == vs[key]} for v in vs]}
        for q, vs, key in quiz
    ]
    assert read(saved(items)) == quiz


def test_unquoted_commas_after_the_key_belong_to_the_last_column():
    lines = [",".join([*row, "It is so"]) for row in rows()] * 2
    lines += ["Who?,Ann,Bo,Cy,b,If not Ann, then Bo", "Which,then?,x,y,c,a,It is so, yes"]
    path = saved("\n".join([",".join([*HEADINGS, "explanation"]), *lines]), "quiz.csv")
    *_, parted, shifted = read_bank(path).questions
    assert (parted.unfit, parted.detail("explanation").text) == (None, "If not Ann, then Bo")
    assert shifted.unfit


def test_a_further_right_answer_of_a_question_with_too_few_variants_is_kept():
    table = [[q, v[key], None, v[key - 1], v[key - 2]] for q, v, key in QUIZ]
    table.append(["Who wrote it?", "Ann", "Anna Brown", "Bo", None])
    headings = ["question", "correct 1", "correct 2", "wrong 1", "wrong 2"]
    left = find_fault(read_bank(workbook([headings, *table])).questions[-1], 3)
    assert (left.reason, left.detail) == (Reason.FEW_VARIANTS, "“Anna Brown”")


@pytest.mark.parametrize("step", [1, -1])
def test_a_comma_list_that_holds_the_answer_gives_the_variants(step):
    quiz = [*QUIZ, ("Ants have six legs.", ["True", "False"], 0)]
    table = [[q, *[v[key], ",".join(v)][::step]] for q, v, key in quiz]
    table += [[f"Who wrote book {n}?", *["Ann", None][::step]] for n in range(3)]
    found = read(workbook([["question", *["answer", "choices"][::step]], *table]))
    assert found == [*quiz, *((f"Who wrote book {n}?", ["Ann"], 0) for n in range(3))]


@pytest.mark.parametrize("heading", ["正答解析値", "All correct ones"])
@pytest.mark.parametrize("several", ["2, 3", "b;c", "Bo,Cy"])
def test_a_second_key_column_that_names_several_variants_leaves_the_row_over(heading, several):
    table = [[*row, row[-1]] for row in rows()] + [["Which two?", "Ann", "Bo", "Cy", "c", several]]
    *others, last = read_bank(workbook([[*HEADINGS, heading], *table])).questions
    assert find_fault(last, 3).reason is Reason.SEVERAL_ANSWERS
    assert not any(find_fault(question, 3) for question in others)


@pytest.mark.parametrize(
    ("heading", "text"),
    [("Answers as shown", "2,1,3"), ("Pages", "2, 3"), ("Wrong answer ids", "a, b")],
)
def test_other_lists_of_numbers_are_no_second_key(heading, text):
    bank = read_bank(workbook([[*HEADINGS, heading], *([*row, text] for row in rows())]))
    assert not any(find_fault(question, 3) for question in bank.questions)


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1)])
def test_tick_columns_after_all_the_variants_are_paired_by_their_headings(order):
    headings = ["question", "answer_1", "answer_2", "answer_3"]
    headings += [f"answer_{n + 1}_correct" for n in order]
    table = [[q, *v, *(n == key for n in order), v[0]] for q, v, key in QUIZ]
    assert read(workbook([[*headings, "hint"], *table])) == QUIZ


def test_japanese_wrong_answers_beside_a_column_that_repeats_the_right_one():
    table = [[v[key], q, v[key], v[key - 1], v[key - 2]] for q, v, key in QUIZ]
    found = read(workbook([["名前", "クイズ問題", "正答", "誤解答１", "誤解答２"], *table]))
    assert [(q, {*v}, v[k]) for q, v, k in found] == [(q, {*v}, v[k]) for q, v, k in QUIZ]


def test_an_object_that_maps_questions_to_answers_gives_open_questions():
    pairs = {q: v[key] for q, v, key in QUIZ} | {"The capital of Chile is": "Santiago"}
    assert read(saved({"answers": pairs})) == [(q, [a], 0) for q, a in pairs.items()]


def test_mapped_sentences_without_question_marks_are_questions_only_under_a_name_that_says_so():
    pairs = {f"The author of book {n} is": f"Writer {n}" for n in range(12)}
    assert read(saved({"answers": pairs})) == [(q, [a], 0) for q, a in pairs.items()]
    with pytest.raises(UnreadableFileError):
        read_bank(saved({"messages": pairs}))
