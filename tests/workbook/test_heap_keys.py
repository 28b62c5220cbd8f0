"""Keys and variants in a heap that could be taken for something else than their author meant."""

import json
from pathlib import Path

import pytest

from deckforge.model.errors import UnreadableFileError
from deckforge.workbook.layouts.heaps.named_marks import find_likely_mark
from deckforge.workbook.reading import read_bank
from deckforge.workbook.refusal import NoKeyError
from tests.workbook.test_heap_doubts import HEADINGS, rows, table
from tests.workbook.test_heap_layouts import QUIZ, answers, as_text, read, typed


def test_an_answer_of_one_letter_beside_wrong_ones_is_no_key():
    lines = [[q, own[key], *own[:key], *own[key + 1 :], "None"] for q, own, key in QUIZ]
    lines += [["Which vowel is first?", *"adei"], ["What is two and two?", *"4235"]]
    path = table(lines, ["Question", "Answer", "Option1", "Option2", "Option3"])
    assert [answer for _text, answer in answers(read(path))] == [line[1] for line in lines]


def test_numbered_columns_between_the_variants_are_none():
    lines = [[q, a, 0, b, 0, c, 0, key] for q, a, b, c, key in rows()]
    headings = [f"{word} {n}" for n in (1, 2, 3) for word in ("Answer", "Weight")]
    assert read(table(lines, ["question", *headings, "correct"])) == QUIZ


@pytest.mark.parametrize(
    ("remark", "is_contradicted"),
    [
        ("The correct answer is A.", True),
        ("La correcta es B.", True),
        ("故选A。", True),
        ("The correct answer is C, which has no wings to speak of.", False),
        ("The correct answer is A Kiwi.", False),
        ("Option A is wrong.", False),
    ],
)
def test_a_key_that_its_explanation_contradicts_is_left_over(remark, is_contradicted):
    first, *others = rows()
    path = table([[*first, remark], *others], [*HEADINGS, "explanation"])
    assert [bool(q.unfit) for q in read_bank(path).questions] == [is_contradicted] + [False] * 5


@pytest.mark.parametrize(
    ("variant", "right"),
    [
        ("\n{l}) {v}", "\n->{l}) {v}"),
        ("\n{L}. {v}", "\n→ {L}. {v}"),
        ("\n{l}) {v}", "\n{l}) {v} [{l}]"),
        ("\n{v}", "\nX {v}"),
        ("\n{v}", "\n{v} X"),
    ],
)
def test_further_marks(variant, right):
    assert read(as_text(typed("{n}. {q}", variant, right))) == QUIZ


def test_an_arrow_below_the_list_is_still_a_key():
    assert read(as_text(typed("{n}. {q}", "\n{l}) {v}", end="\n-> {key}) {answer}"))) == QUIZ


def test_a_chinese_key_needs_no_space_before_it():
    assert read(as_text(typed("{n}. {q}", "\n{L}、{v}", end="参考答案：{KEY}"))) == QUIZ


def test_a_key_is_taken_out_of_its_questions_gap():
    lines = [*rows(), ["秘鲁的首都是（B）", "基多", "利马", "拉巴斯", "b"]]
    lines.append(["橙子富含的维生素（C）有什么用？", "抗氧化", "助眠", "止痛", "a"])
    assert [text for text, *_ in read(table(lines))[-2:]] == ["秘鲁的首都是（）", lines[-1][0]]


@pytest.mark.parametrize("last", ["['Ann', 'Bo']", "Topic: Art History"])
def test_what_ends_every_list_is_not_offered_as_the_mark(last):
    assert find_likely_mark([[*variants, last] for _text, variants, _key in QUIZ]) is None


def test_a_labelled_key_beside_short_variants_is_no_further_variant():
    lines = [[f"What is {n} x 4?", 4 * n + 1, 4 * n, 4 * n + 2, f"b) {4 * n}"] for n in range(3, 9)]
    assert read(table(lines, ["Question", *"ABC", "Answer"]))[0][1:] == (["13", "12", "14"], 1)


@pytest.mark.parametrize("remark", ["Incorrect answer: A.", "The correct answer is E. coli."])
def test_a_letter_in_an_explanation_may_be_no_key(remark):
    lines = [*rows(), ["Which lives in the gut?", "Yeast", "E. coli", "Moss", "b", remark]]
    assert not read_bank(table(lines, [*HEADINGS, "explanation"])).questions[-1].unfit


def test_a_number_chooses_from_a_list_on_one_line():
    text = "".join(
        f"Question: {q}\nAnswers: {', '.join(own)}\nCorrect: {key + 1}\n\n" for q, own, key in QUIZ
    )
    assert read(as_text(text)) == QUIZ


def test_marks_are_no_answers():
    lines = [[text, 1 + n % 3] for n, (text, _variants, _key) in enumerate(QUIZ)]
    with pytest.raises(UnreadableFileError):
        read(table(lines, ["Question", "Marks"]))


def test_a_table_of_weights_is_no_quiz():
    weights = ["high", "high", "low", "high", "low"]
    lines = [[text, *weights, weights[n % 3]] for n, (text, _variants, _key) in enumerate(QUIZ)]
    with pytest.raises(UnreadableFileError, match="the same text stands for several variants"):
        read(table(lines, ["question", *"abcde", "correct"]))


def test_translations_in_an_object_of_their_own_stay_with_their_variants():
    def translate(text, variants):
        return {"text": f"Sag mir doch bitte: {text}", "options": [f"{v} (de)" for v in variants]}

    items = [
        {"text": q, "options": own, "correct": "abc"[key], "i18n": {"de": translate(q, own)}}
        for q, own, key in QUIZ
    ]
    path = Path(as_text(json.dumps(items)))
    assert read(path) == QUIZ
    assert read_bank(path).questions[0].translations["de"].variants[2].text == "Kiwi (de)"


def test_variants_from_two_columns_keep_their_letters():
    text = "".join(
        f"{n}. {q}\nA. {own[0]}\nC. {own[2]}\nB. {own[1]}\nD. None\n\n".replace(
            own[key], f"**{own[key]}**"
        )
        for n, (q, own, key) in enumerate(QUIZ, 1)
    )
    assert read(as_text(text)) == [(q, [*own, "None"], key) for q, own, key in QUIZ]


def test_a_last_list_of_keys_needs_no_numbers():
    keys = "".join(f"{'abc'[key]}) {own[key]}\n" for _q, own, key in QUIZ * 2)
    questions = typed("{q}", "\n{l}) {v}")
    assert read(as_text(f"{questions}\n{questions}\nANSWERS\n{keys}")) == QUIZ * 2


@pytest.mark.parametrize(
    ("question", "variant", "right", "end"),
    [
        ("{n}. {q}", "\n{L}\n{v}", None, "\nAnswer: {KEY}"),
        ("【第 {n} 题】\n{n}.单选题 (1分)\n{q}", "\n{L}\n{v}", None, "\n正确答案： {KEY}"),
        ("{n}) {q}", "\n7{L}) {v}", None, "\nAnswer: {answer}"),
        ("Question: {q}", "\nAnswer: {v}", None, "\nCorrect: {i}"),
        ("{n}. {q}", "\n{v}", None, "\nHide Answer Workspace\nAnswer: {KEY}"),
        ("Question {n}\n{q}\n**Select only one**", "\n{v}", "\n{v} ✓", ""),
        ("{n}. {q}", "\n{v}", "\n✓ {v}", "\n📖 It is in all the books of {n} lands."),
        ("{n}. Choose\n{q}", "\n- {v}", "\n+ {v}", ""),
    ],
)
def test_further_layouts(question, variant, right, end):
    found = read(as_text(typed(question, variant, right, end, gap="\n" * (variant[1] != "-"))))
    assert [(text.removeprefix("Choose "), *rest) for text, *rest in found] == QUIZ


def test_an_index_with_no_zero_is_not_guessed():
    text = typed("Question: {q}", "\nAnswer: {v}", end="\nCorrect index: {i}").replace(
        "x: 3", "x: 2"
    )
    with pytest.raises(NoKeyError, match="from 0 or from 1"):
        read(as_text(text))


def test_a_bold_instruction_is_no_right_answer():
    with pytest.raises(NoKeyError, match="an instruction stands among its variants"):
        read(as_text(typed("{n}. {q}\n- **Tick the best of these**", "\n- {v}")))


def test_a_letter_on_one_variant_alone_makes_no_open_question():
    text = typed("Question {n}\nSay:\n{q}\nOslo\nRome", "\n{v}", "\n{L}) {v}")
    with pytest.raises(UnreadableFileError):
        read(as_text(text))


def test_none_of_the_above_stays_among_unlabelled_variants():
    plain = typed("{n}. {q}", "\n{v}", "\n**{v}**", "\nNone of the above")
    lettered = typed("1{n}. {q}", "\n{l}) {v}", "\n{l}) **{v}**", "\nd) Some").split("\n\n")[:3]
    other = plain.replace("None of the above", "Some")
    found = read(as_text("\n".join([plain, other, other, "\n\n".join(lettered)])))
    assert found[0] == (QUIZ[0][0], [*QUIZ[0][1], "None of the above"], 2)


def test_numbered_solutions_beside_an_answer_are_variants():
    lines = [[text, *own, own[key]] for text, own, key in QUIZ]
    assert (
        read(table(lines, ["Question", "Solution 1", "Solution 2", "Solution 3", "Answer"])) == QUIZ
    )


def test_a_french_question_beside_its_instruction_is_no_translation():
    lines = [["Répondez à la question.", *row] for row in rows()]
    assert read(table(lines, ["énoncé", *HEADINGS])) == QUIZ


def test_labels_in_several_styles_are_removed():
    lines = [
        *rows("Again: {}", ["a) {}", "b) {}", "c) {}"]),
        *rows("{}", ["A.{}", "B. {}", "c.{}"]),
    ]
    assert read(table(lines))[len(QUIZ) :] == QUIZ


def test_pairs_of_json_need_no_braces():
    text = "".join(f'"{text}": "{answer}",\n' for text, answer in answers(QUIZ))
    assert answers(read(as_text(text))) == answers(QUIZ)


def test_an_answer_beside_a_question_that_lists_its_variants_is_their_key():
    lines = [
        [
            f"{q}\nSelect one:\na. {a}\nb. {b}\nc. {c}",
            f"{key}. {[a, b, c]['abc'.index(key)]}",
            "",
            "",
        ]
        for q, a, b, c, key in rows()
    ]
    assert read(table(lines, ["question", *"abc"])) == QUIZ


def test_numbered_fields_beside_wrong_answers_are_no_variants():
    items = [
        {"question": q, "correct_answer": own[0], "incorrect_answers": own[1:], "c5": 0, "c7": 94}
        for q, own, _key in QUIZ
    ]
    assert sorted(read(as_text(json.dumps(items)))[0][1]) == sorted(QUIZ[0][1])


def test_a_wide_gap_between_two_variants_hides_no_later_one():
    listed = "{}\nA - {}  B - {}\nC - {} D - None"
    lines = [[listed.format(*row[:4]), row[4]] for row in rows()]
    assert read(table(lines, ["question", "correct"])) == [(q, [*v, "None"], k) for q, v, k in QUIZ]


def test_a_copy_of_the_answer_makes_no_variant_of_the_column_before_it():
    typed_rows = [[text, f"[{v[key].lower()}]", v[key], v[key]] for text, v, key in QUIZ]
    path = table(typed_rows, ["question", "pronunciation", "answers", "correct"])
    assert read(path) == [(text, [variants[key]], 0) for text, variants, key in QUIZ]


def test_numbered_answers_after_numbered_options_are_keys():
    headings = ["question", "option1", "option2", "option3", "answer1", "answer2"]
    typed_rows = [[text, *variants, variants[key], ""] for text, variants, key in QUIZ]
    both = ["Which are birds?", "Kiwi", "Emu", "Bat", "Kiwi", "Emu"]
    assert read(table([*typed_rows, both], headings)) == [*QUIZ, (both[0], both[1:4], None)]


@pytest.mark.parametrize("first", [0, 1])
def test_the_right_variants_text_shows_how_its_number_counts(first):
    quiz = [q for q in QUIZ if q[2] == 1] * 2 + [("Which port has Telnet?", ["22", "23", "2"], 1)]
    items = [
        {"question": text, "options": v, "correct_index": key + first, "correct_option": v[key]}
        for text, v, key in quiz
    ]
    Path("quiz.json").write_text(json.dumps(items))
    assert read("quiz.json") == quiz


def test_ticks_that_contradict_a_named_key_leave_the_question_over():
    def make_item(text, variants, key, named):
        return {
            "question": text,
            "answers": {f"answer_{x}": v for x, v in zip("abcd", [*variants, None], strict=True)},
            "multiple_correct_answers": "false",
            "correct_answers": {f"answer_{x}_correct": str(x == "abc"[key]) for x in "abcd"},
            "correct_answer": named,
        }

    items = [make_item(*QUIZ[0], "answer_a"), *(make_item(*each, None) for each in QUIZ[1:])]
    Path("quiz.json").write_text(json.dumps(items))
    assert read("quiz.json") == [(*QUIZ[0][:2], None), *QUIZ[1:]]


def test_a_statement_may_have_another_field_than_the_questions():
    items = [{"question": text, "options": v, "answer": v[key]} for text, v, key in QUIZ]
    Path("quiz.json").write_text(json.dumps([*items, {"statement": "Ice floats.", "answer": True}]))
    assert read("quiz.json") == [*QUIZ, ("Ice floats.", ["True", "False"], 0)]


def test_a_count_of_right_replies_does_not_outvote_the_answers_letter():
    items = [{"question": q, "options": v, "answer": "ABC"[k], "correct": 0} for q, v, k in QUIZ]
    Path("quiz.json").write_text(json.dumps(items))
    with pytest.raises(NoKeyError, match="0 or C"):
        read("quiz.json")


def test_an_open_answer_loses_its_tags():
    items = [{"question": text, "answer": f"<i>{v[key]}</i>"} for text, v, key in QUIZ]
    Path("quiz.json").write_text(json.dumps(items))
    assert read("quiz.json") == [(text, [variants[key]], 0) for text, variants, key in QUIZ]
