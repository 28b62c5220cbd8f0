"""Where a question of running text begins and ends, and which answer is its own."""

from pathlib import Path

import pytest

from deckforge.workbook.reading import read_bank
from deckforge.workbook.refusal import NoKeyError
from tests.workbook.test_heap_layouts import OPEN, QUIZ, as_text, typed
from tests.workbook.test_text_habits import usable

TWELVE = [(f"{text[:-1]} {when}?", *rest) for when in ("now", "today") for text, *rest in QUIZ]


def numbered(quiz, first=1):
    return "".join(
        f"{n}. {text}\nA. {a}\nB. {b}\nC. {c}\nAnswer: {'ABC'[key]}\n"
        for n, (text, (a, b, c), key) in enumerate(quiz, first)
    )


@pytest.mark.parametrize(
    ("question", "end"),
    [("{KEY}\n#END_TERM#\n{q}\n", "#END_CARD#"), ("{q}\n", "#END_TERM#\n{KEY}\n#END_CARD#")],
)
def test_a_flashcard_has_its_key_on_either_side(question, end):
    assert usable(as_text(typed(question, "{L}. {v}\n", end=end, gap=""))) == QUIZ


@pytest.mark.parametrize(
    "pattern", ["Q {q}\nA {answer}", "#Q {q}\n#A {answer}", "F {q}\nA {answer}"]
)
def test_initials_need_no_colon(pattern):
    assert usable(as_text(typed(pattern, gap=""))) == OPEN


def test_answers_may_begin_with_an_article():
    quiz = [(text, [f"A {answer.lower()}"], 0) for text, (answer,), _key in OPEN]
    assert usable(as_text("".join(f"{q}\n{a}\n\n" for q, (a,), _key in quiz))) == quiz


def test_a_sign_alone_may_end_each_question():
    quiz = [(text.replace("?", "."), *rest) for text, *rest in QUIZ]
    text = typed("{q}\n", "{v}\n", "$ {v}\n", end="&", gap="").replace("?", ".")
    assert usable(as_text(text)) == quiz


def test_variants_in_square_brackets_may_follow_their_question():
    assert usable(as_text(typed("{q} ", "[{L}] {v} ", end="\nAnswer: {KEY}"))) == QUIZ


def test_the_kind_of_each_question_stays_off_its_card():
    text = typed("Question mc: {q}\n", "{L}. {v}\n", end="Answer: {KEY}")
    assert usable(as_text(text)) == QUIZ


@pytest.mark.parametrize(
    "broken",
    [
        "13. Who?\nA. Ann\nB. Bo\nC. Cy\nAnswer: A14. The old king, who had no son of his own,\n",
        "13. The old king had no son.\nSolution: He adopts one.\n",
    ],
)
def test_the_second_half_of_a_question_is_not_dealt(broken):
    rest = "Does he keep his crown?\nA. Surely\nB. Never\nC. Perhaps\nAnswer: B\n"
    assert usable(as_text(numbered(TWELVE) + broken + rest)) == TWELVE


def test_a_question_that_only_lacks_its_number_is_dealt():
    assert usable(as_text(numbered(TWELVE).replace("5. ", ""))) == TWELVE


def test_a_line_that_begins_with_e_mail_is_no_variant():
    four = "".join(
        f"{n}. Who is {n}?\nA. Ann\nB. Bo\nC. Cy\nD. Di\nAnswer: A\n" for n in range(1, 6)
    )
    last = "6. Who wrote the first\ne-mail of all?\nA. Ann\nB. Bo\nC. Cy\nD. Di\nAnswer: B\n"
    assert usable(as_text(four + last))[-1][0] == "Who wrote the first e-mail of all?"


def test_a_number_that_runs_into_another_is_the_questions_own():
    statements = [
        f"{n}.管道图多用单线来表示{'甲乙丙丁戊己庚辛'[n - 1]}。( {'√×'[n % 2]} )"
        for n in range(1, 9)
    ]
    statements[4] = "5.25 号钢的平均含碳量很低。( √ )"
    assert usable(as_text("\n".join(statements)))[4][0] == "25 号钢的平均含碳量很低。"


def test_two_pairs_of_initials_are_no_labels():
    names = ["К.И. Сатпаев", "А.Т. Толеубаев", "В.Ф. Зайберт"]
    text = typed("{n}. {q}\n", "{v}\n", "{v} *\n") + "\n7. Кто это?\n{} *\n{}\n{}\n".format(*names)
    assert usable(as_text(text))[-1] == ("Кто это?", names, 0)


def test_a_turkish_i_is_no_roman_numeral():
    quiz = [*QUIZ, ("Hangisi İ. ya da ı) ile başlar?", ["İzmir", "Van", "Muş"], 0)]
    assert usable(as_text(numbered(quiz))) == quiz


def test_the_next_questions_number_is_no_answer():
    text = "".join(f"a) {n}\n{text}\n{v[key]}\n" for n, (text, v, key) in enumerate(TWELVE * 2, 1))
    with pytest.raises(NoKeyError, match="a count of pages or rows"):
        read_bank(Path(as_text(text)))


def test_a_few_accents_make_no_text_of_an_old_mac():
    names = ["Olórin", "Éomer", "Núrzum", "Annúminas", "Undómiel", "Barad-dûr", "Bróin"]
    text = "".join(
        f"Q Who or what is number {n} in the tale?\nA {x}\n" for n, x in enumerate(names)
    )
    Path("heap.txt").write_bytes(text.encode("cp1252"))
    assert [answer for _text, (answer,), _key in usable("heap.txt")] == names
