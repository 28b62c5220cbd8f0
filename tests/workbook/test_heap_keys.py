"""Keys in a heap that could be taken to name another variant than their author meant."""

import pytest

from deckforge.workbook.layouts.heaps.named_marks import find_likely_mark
from deckforge.workbook.reading import read_bank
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
