"""Where a question of running text begins and ends, and which answer is its own."""

from pathlib import Path

import pytest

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
    assert usable(as_text(typed("a) {n}\n{q}\n{answer}", gap=""))) == OPEN


def test_a_few_accents_make_no_text_of_an_old_mac():
    names = ["Olórin", "Éomer", "Núrzum", "Annúminas", "Undómiel", "Barad-dûr", "Bróin"]
    text = "".join(
        f"Q Who or what is number {n} in the tale?\nA {x}\n" for n, x in enumerate(names)
    )
    Path("heap.txt").write_bytes(text.encode("cp1252"))
    assert [answer for _text, (answer,), _key in usable("heap.txt")] == names


@pytest.mark.parametrize("labels", [("[Question]", "[Answer]"), ("#Question#", "#Answer#")])
def test_labels_below_a_title_are_no_separators_of_flashcards(labels):
    text = "General quiz\n" + typed("\n".join([labels[0], "{q}", labels[1], "{answer}"]), gap="")
    assert usable(as_text(text))[:5] == OPEN[:5]


def test_a_flashcards_answer_may_be_its_longer_side():
    quiz = [(text, [f"{answer}, as all children know"], 0) for text, (answer,), _ in OPEN]
    text = "".join(f"{q}\n#END_TERM#\n{a}\n#END_CARD#\n" for q, (a,), _key in quiz)
    assert usable(as_text(text)) == quiz


def test_a_bare_letter_a_above_b_is_a_variant():
    quiz = [(text, [variants[key - 1], variants[key]], 1) for text, variants, key in QUIZ]
    text = "".join(f"Q {q}\nA {a}\nB {b}*\n" for q, (a, b), _key in quiz)
    assert usable(as_text(text)) == quiz


def test_a_bonus_question_needs_no_number():
    opened = [(text, [variants[key]], 0) for text, variants, key in TWELVE]
    text = "".join(f"{n}. {q}\nAnswer: {a}\n\n" for n, (q, (a,), _) in enumerate(opened, 1))
    bonus = "\nWho sang Jolene?\na) Dolly\nb) Cher\nc) Adele\nAnswer: a\n"
    last = ("Who sang Jolene?", ["Dolly", "Cher", "Adele"], 0)
    assert usable(as_text(text + bonus)) == [*opened, last]


def test_a_verdict_on_each_variant_is_no_key():
    judged = "13. Which are true?\na) Ice sinks\nb) Fire is hot\nAnswer:\na) False.\nb) True.\n"
    assert usable(as_text(numbered(TWELVE) + judged)) == TWELVE


def test_a_list_of_links_on_top_makes_no_table_of_hyphenated_words():
    links = "".join(f"{n}. https://example.org/{n}-exam-topic-1-no-{n}\n" for n in range(220))
    quiz = [(f"Is twelve-factor rule {n} new?", ["Quite", "Hardly", "Never"], 0) for n in range(80)]
    assert usable(as_text(f"{links}\n{numbered(quiz)}")) == quiz


def test_a_question_that_holds_the_next_one_is_left_over():
    joined = "13. Who won? Ann 14. Who lost it?\nA. Ann\nB. Bo\nC. Cy\nAnswer: B\n"
    assert usable(as_text(numbered(TWELVE) + joined + numbered(QUIZ, 15))) == TWELVE + QUIZ


def test_a_ratio_is_no_questions_number():
    text = typed("{n}. {q}\n", "{v}\n", "{v} *\n") + "\n7. Which is one to many?\n1:N *\nN:M\nN:1\n"
    assert usable(as_text(text))[-1] == ("Which is one to many?", ["1:N", "N:M", "N:1"], 0)


def test_a_tables_short_names_in_an_answer_are_no_labels():
    query = "select 1 where a.id=b.id and b.no=c.no and c.city=2"
    text = typed("{n}. {q}\n", end="Answer: {answer}") + f"\n7. How?\nAnswer: {query}\n"
    assert usable(as_text(text))[-1] == ("How?", [query], 0)


@pytest.mark.parametrize(
    ("question", "end"),
    [
        ("{n}. {q}\n", "Your answer: A | Correct answer: {KEY}"),
        ("{n}、{q}\n", "我的答案：A 正确答案：{KEY}"),
        ("T1A0{n} ({KEY}) [97.1]\n{q}\n", "~~"),
    ],
)
def test_a_key_beside_somebodys_answer_or_a_code(question, end):
    assert usable(as_text(typed(question, "{L}. {v}\n", end=end))) == QUIZ


def test_a_question_mark_alone_above_a_question_stays_off_its_card():
    text = typed("?\n{q}\n", "-{v}\n", "+{v}\n", gap="").replace("Peru?", "Peru")
    assert "What is the capital of Peru" in [q[0] for q in usable(as_text(text))]
