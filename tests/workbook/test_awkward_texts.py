"""Questions whose own text looks like layout are read whole, in any layout."""

from pathlib import Path

import docx
import pytest
from docx.enum.text import WD_COLOR_INDEX

from deckforge.workbook.refusal import NoKeyError
from tests.workbook import random_heaps
from tests.workbook.random_heaps import Asked, write_table, write_text
from tests.workbook.test_any_heap import PLAIN, PLAIN_TABLE, compare
from tests.workbook.test_heap_doubts import table
from tests.workbook.test_heap_layouts import QUIZ, read
from tests.workbook.test_heap_misreads import saved, usable

USUAL = [Asked(text, [*variants, f"Not {variants[0]}"], key) for text, variants, key in QUIZ]
MORE = [Asked(f"And now: {q.text}", [f"Old {v}" for v in q.variants], q.key) for q in USUAL]
NUMBERS = ["175", "3", "20", "6"]
AWKWARD = {
    "sums": [Asked(text, NUMBERS, 0) for text in ("250 – 75 = ?", "350 : 2 = ?", "9 - 3 = ?")],
    "ordinal": [Asked("1. FC Köln plays where?", ["Bonn", "Essen", "Ulm", "Cologne"], 3)],
    "brackets": [Asked("Which is xor?", ["(not A) and (not B) or C", "Nand", "Nor", "Or"], 0)],
    "formula": [Asked("How slow is it?", ["O(n)", "O(e)", "O(n+e)", "O(n*e)"], 3)],
    "groups": [Asked("Which makes an acid?", ["-OH", "-COOH", "-CHO", "-NH2"], 1)],
    "backticks": [Asked("Yo`l o`rtasi qayerda?", ["O`ng", "Chap", "Orqa", "Old"], 0)],
    "commas": [Asked("What is the mean of {2,4,4,4,5,5,7,9}?", ["5", "2,5", "4", "4,5"], 0)],
    "one word": [Asked("長城在哪裡？", ["中國", "日本", "韓國", "越南"], 0)],
}
LAYOUTS = [
    {},
    {"question": "{q}"},
    {"question": "{q}", "label": "", "key": "{L}"},
    {"question": "{n}\n{q}", "label": "", "key": "{L}"},
    {"question": "**{n}. {q}**", "label": "", "key": "{L}"},
    {"question": "#{n} {q}", "key": "**{Answer}:** {L}"},
    {"question": "Q: {q}", "gap": "\n"},
]


def write(monkeypatch, writer, habits, questions):
    monkeypatch.setattr(random_heaps, "draw_questions", lambda _habits, _seed: [*questions])
    return writer(habits | {"count": len(questions)}, 1, ".")


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
@pytest.mark.parametrize("kind", AWKWARD)
def test_a_text_keeps_all_that_a_question_says(monkeypatch, kind, layout):
    questions = [*USUAL, *AWKWARD[kind], *MORE]
    assert compare(*write(monkeypatch, write_text, PLAIN | layout, questions)) == (set(), set())


def test_blanks_to_fill_part_no_columns(monkeypatch):
    blanks = [q._replace(text=q.text + "_" * (2 + n)) for n, q in enumerate(USUAL + MORE)]
    written = write(monkeypatch, write_table, PLAIN_TABLE | {"headings": ""}, blanks)
    assert compare(*written) == (set(), set())


def test_a_source_below_unlabelled_variants_is_no_variant(monkeypatch):
    habits = {"label": "", "key": "list {n}-{L}, ", "extra": "Source: {book}"}
    unasked = [question._replace(text=question.text[:-1]) for question in USUAL + MORE]
    assert compare(*write(monkeypatch, write_text, PLAIN | habits, unasked)) == (set(), set())


def test_a_letter_alone_is_no_start_of_a_longer_answer():
    blocks = (
        f"{text[:-1]}\n" + "\n".join(variants).lower() + f"\nAnswer - {'ABC'[key]}\n"
        for text, variants, key in QUIZ
    )
    with pytest.raises(NoKeyError):
        read(saved("Who is it?\nAnn\nBo\nCy\nAnswer - B\n" + "".join(blocks).lower()))


def test_a_division_in_gift_keeps_its_first_number():
    texts = [f"{number * 6} : 3 is what?" for number in range(1, 7)]
    gift = "\n\n".join(f"{text} {{={2 * n} ~1 ~0}}" for n, text in enumerate(texts, 1))
    assert [text for text, _variants, _key in read(saved(gift))] == texts


def test_gift_is_known_among_many_descriptions():
    asked = "".join(f"::Q::{q.text} {{=Yes ~No ~Maybe}}\n::Next::Read on.\n\n" for q in USUAL)
    found = usable(saved(asked + "Some words.\n\n" * 20))
    assert [text for text, _variants, _key in found] == [question.text for question in USUAL]


def test_bold_questions_need_no_question_mark_above_highlighted_variants():
    document = docx.Document()
    quiz = [(q.text[:-1] if n % 4 == 2 else q.text, *q[1:]) for n, q in enumerate(USUAL + MORE)]
    for text, variants, key in quiz:
        document.add_paragraph().add_run(text).bold = True
        for index, variant in enumerate(variants):
            run = document.add_paragraph().add_run(variant)
            run.font.highlight_color = WD_COLOR_INDEX.YELLOW if index == key else None
    document.save("quiz.docx")
    assert usable(Path("quiz.docx")) == quiz


def test_sums_and_their_results_are_open_questions():
    sums = [("7-4", "3"), ("12*12", "144"), ("6+6", "12"), ("81/9", "9"), ("2-2", "0")]
    found = read(saved("".join(f"{text},{result}\n" for text, result in sums), "sums.csv"))
    assert found == [(text, [result], 0) for text, result in sums]


def test_the_mark_after_a_list_of_variants_is_the_questions():
    lines = ["question,correct", *(f"Town {n} is in a) Peru b) Chile c) Cuba?,b" for n in range(5))]
    assert read(saved("\n".join(lines), "quiz.csv"))[0][1] == ["Peru", "Chile", "Cuba"]


def test_the_number_of_a_lone_blank_is_no_part_of_its_answer():
    blocks = (
        f"{n}. {q.text}\nAnswer: 第1空: {q.variants[q.key]}\n" for n, q in enumerate(USUAL, 1)
    )
    assert read(saved("".join(blocks))) == [(q.text, [q.variants[q.key]], 0) for q in USUAL]


STATEMENTS = ["Ice floats", "Whales are fish", "Bats fly", "Owls bark", "Oslo is cold", "Cows sing"]


@pytest.mark.parametrize("signs", ["√×", "✔❌", "○×", "OX"])
@pytest.mark.parametrize("between", ["", "true. True\nfalse. False\n"])
def test_a_sign_answers_a_statement(signs, between):
    blocks = (
        f"{n + 1}. {text}.\n{between}Answer: {signs[n % 2]}\n\n"
        for n, text in enumerate(STATEMENTS)
    )
    found = read(saved("".join(blocks)))
    assert found == [(f"{text}.", ["True", "False"], n % 2) for n, text in enumerate(STATEMENTS)]


def test_two_signs_are_true_and_false_beside_questions_of_three_variants():
    rows = [f"{text},○,×,,{'ab'[n % 2]}" for n, text in enumerate(STATEMENTS)]
    alone = read(saved("\n".join(["question,a,b,c,correct", *rows]), "alone.csv"))
    mixed = read(saved("\n".join(["question,a,b,c,correct", *rows, "Who?,Al,Bo,Cy,a"]), "mix.csv"))
    assert (alone[1][1][:2], mixed[1][1:]) == (["○", "×"], (["True", "False"], 1))


def test_o_and_x_among_other_letters_are_answers():
    rows = (f"Which letter is number {n}?,{letter}\n" for n, letter in enumerate("OXOXKNPZ"))
    assert read(saved("question,answer\n" + "".join(rows), "quiz.csv"))[0][1] == ["O"]


def type_usual(*others):
    blocks = [
        "\n".join([q.text, *map("{}) {}".format, "abcd", q.variants), f"Answer: {'abcd'[q.key]}"])
        for q in USUAL
    ]
    return saved("\n\n".join(f"{n}. {block}" for n, block in enumerate([*blocks, *others], 1)))


@pytest.mark.parametrize(
    "block",
    ["哪些是水果 A苹果 B香蕉 C白菜\nAnswer: AB", "Whales are fish. → False\nAnswer: They are not."],
)
def test_an_open_question_that_holds_its_variants_or_its_key_is_set_aside(block):
    assert usable(type_usual(block)) == [tuple(question) for question in USUAL]


def test_an_arrow_points_at_an_open_answer():
    blocks = [f"Who said:\n“Line {n} of the play.”\n→ Poet {n}" for n in range(3)]
    assert usable(type_usual(*blocks))[-1] == ("Who said: “Line 2 of the play.”", ["Poet 2"], 0)


def test_a_full_stop_may_follow_a_verdict():
    assert usable(type_usual("Cows sing.\nAnswer: False."))[-1][1:] == (["True", "False"], 1)


@pytest.mark.parametrize(
    "variants", ["a) Ann - b) Bo\nc) Cy\nd) Di", "A) A cat\nB) A dog\nC) A cow\nD - A) A hen"]
)
def test_a_list_with_a_slip_prints_no_label_or_bullet(variants):
    assert len(usable(type_usual(f"Who is it?\n{variants}\nAnswer: a"))) == len(USUAL)


def test_in_a_disordered_text_only_plain_open_questions_are_read():
    lost = STATEMENTS[:5]
    opened = ["None of the above\nAnswer: It is a function.", "Who wrote Emma?\nAnswer: Austen"]
    answered = [found for found in usable(type_usual(*lost, *opened)) if found[2] is not None]
    assert answered[len(USUAL) :] == [("Who wrote Emma?", ["Austen"], 0)]


def test_a_respelt_file_name_is_no_question():
    rows = ["question,a,b,c,correct", "p1_img02__DOT__png,Stop,Go,Wait,a", "Who?,Al,Bo,Cy,a"]
    assert [text for text, *_ in usable(saved("\n".join(rows), "quiz.csv"))] == ["Who?"]


def test_variants_that_come_again_and_again_are_no_open_answers(monkeypatch):
    wrong = ["To make things go faster", "To keep the rain out", "To please the neighbours"]
    questions = [
        Asked(
            f"What is thing {n} for?", [*wrong[: n % 4], f"To do job {n}", *wrong[n % 4 :]], n % 4
        )
        for n in range(30)
    ]
    habits = PLAIN | {"label": "", "key": "mark {label}{v}*"}
    assert not compare(*write(monkeypatch, write_text, habits, questions))[0]


@pytest.mark.parametrize("variants", [["Go?", "Run", "Sit", "Eat"], ["Go?", "Run?", "Sit?", "Eat"]])
def test_numbered_variants_may_ask(monkeypatch, variants):
    questions = [*USUAL, Asked("Which is a command?", variants, 1), *MORE]
    habits = PLAIN | {"label": "{i}. ", "key": "{Correct}: {label}{v}"}
    assert not compare(*write(monkeypatch, write_text, habits, questions))[0]


def test_a_first_variant_does_not_stay_in_its_question():
    lines = (f"Pick thing {n}.,Ann {n}|*Bo {n}|Cy {n}|Di {n}" for n in range(8))
    with pytest.raises(NoKeyError, match="first variants stand within"):
        read(saved("\n".join(lines), "quiz.csv"))


@pytest.mark.parametrize(
    ("text", "variants"),
    [
        ("What is {n}3/4?", ["3.2{n}", "1.{n}", "2.{n}"]),
        ("Which ratio is {n}?", ["1:{n}", "2:{n}", "3:{n}"]),
        ("Who is in chapter {n}?", ["Mr. Bennet{n}", "Mrs. Bennet{n}", "Dr. Grant{n}"]),
        ("Who wore number {n}: #2{n}", ["Bird{n}", "Wade{n}", "Curry{n}"]),
        ("Which is a char {n}?", ['"cat{n}"', "'cat{n}'", '"cats{n}"']),
        ("[{name}] What is the capital?", ["Lima{n}", "Oslo{n}", "Rome{n}"]),
        ('What does printf("Hello\\nWorld{n}") print?', ["Two{n}", "One{n}", "None{n}"]),
        ("What is \\u004{n} in Java?", ["A letter{n}", "A digit{n}", "A sign{n}"]),
        ("file_get_{name}", ["Reads{n}", "Writes{n}", "Opens{n}"]),
    ],
)
def test_what_every_question_says_alike_stays(text, variants):
    names = ["Peru", "Chile", "Cuba", "Mali", "Togo", "Iran"]
    quiz = [
        (text.format(n=n, name=name), [each.format(n=n) for each in variants], 0)
        for n, name in enumerate(names, 1)
    ]
    assert usable(table([[asked, *its, "a"] for asked, its, _key in quiz])) == quiz


@pytest.mark.parametrize("answers", ["OXXO", ["ls | wc", "a || b", "ps | less", "who | sort"]])
def test_open_answers_that_look_like_signs_stay(answers):
    quiz = [(f"What do you type for {n}?", [answer], 0) for n, answer in enumerate(answers)]
    quiz += [(q.text, [q.variants[q.key]], 0) for q in USUAL]
    assert usable(table([[text, *its] for text, its, _ in quiz], ["question", "correct"])) == quiz


@pytest.mark.parametrize("variants", [[":-D", ":-(", ":-P"], ["(0, 1]", "[0, 1)", "(1, 2)"]])
def test_an_open_bracket_hides_no_label(variants):
    listed = " ".join(map("{}) {}".format, "abc", variants))
    assert usable(type_usual(f"Which is it? {listed}\nAnswer: b"))[-1][1:] == (variants, 1)


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("這個國家的首都是第{}號城市。", ["對", "錯"]),
        ("这个国家的首都是第{}号城市。", ["对", "错"]),
    ],
)
def test_signs_become_words_in_the_files_own_script(statement, words):
    rows = [f"{statement.format(n)},{'○×'[n % 2]}" for n in range(6)]
    Path("quiz.csv").write_text("\n".join(["question,answer", *rows]), encoding="utf-8")
    assert read(Path("quiz.csv"))[1][1:] == (words, 1)
