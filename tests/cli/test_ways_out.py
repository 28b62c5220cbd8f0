"""Whatever its layout, a refused heap gets a way out, and following it gives the right cards."""

import re
import shlex
from pathlib import Path

import pytest
from openpyxl import load_workbook

from deckforge.workbook.reading import read_bank

QUIZ = [
    ("Which bird cannot fly?", ["Swift", "Kiwi", "Heron"], 1),
    ("What is the capital of Peru?", ["Lima", "Quito", "Sucre"], 0),
    ("Which river flows through Vienna?", ["Elbe", "Rhine", "Danube"], 2),
    ("Who wrote Emma?", ["Eliot", "Austen", "Woolf"], 1),
    ("Which metal is a liquid?", ["Mercury", "Tin", "Lead"], 0),
    ("Which planet is the largest?", ["Mars", "Venus", "Jupiter"], 2),
    ("Which tree bears acorns?", ["Birch", "Maple", "Oak"], 2),
    ("Who painted the Night Watch?", ["Vermeer", "Rembrandt", "Hals"], 1),
]
RIGHT = {question: variants[key] for question, variants, key in QUIZ}

# Each holds its key as a bare number, beside a level that looks just the same.
LAYOUTS = {
    "table": "{q},{a},{b},{c},{n},{level}\n",
    "key between question and variants": "{q}\n{level}\n{n}\n{a}\n{b}\n{c}\n\n",
    "key above the question": "{n}\n{level}\n{q}\n{a}\n{b}\n{c}\n\n",
    "kind and rule": "MC\n{q}\n{a}\n{b}\n{c}\n{level}\n{n}\n-----\n",
    "list within a field": "{level}|{q}|{a}:::{b}:::{c}|{n}\n",
    "list on a line": "{q}\n{a} ~ {b} ~ {c}\n{n}\n{level}\n\n",
    "calls in a program": 'add(new Question("{q}", "{a}", "{b}", "{c}", {n}, {level}));\n',
    "all on one line": "{q};{a};{b};{c};{n};{level};",
    "closing marker": "{n}\n{level}\n{q}\n{a}\n{b}\n{c}\nEND\n",
}


def write(pattern):
    lines = (
        pattern.format(q=q, a=a, b=b, c=c, n=key + 1, level=(key + 1) % 3 + 1)
        for q, (a, b, c), key in QUIZ
    )
    Path("quiz.txt").write_text("".join(lines), encoding="utf-8")
    return "quiz.txt"


def read_dealt():
    questions = read_bank(Path("dealt.xlsx"), sheet="Questions").questions
    assert len(questions) == 6
    assert all(len(question.variants) in (1, 3) for question in questions)
    return {q.text.text: q.variants[q.correct].text for q in questions}.items()


def find_letter(message, text):
    return re.search(rf"([A-Z]) “{re.escape(text)}”", message)[1]


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr("deckforge.cli.commands.deal.is_interactive", lambda: True)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_offer_that_shows_the_right_answer_deals_rightly(run, layout):
    refused = run("deal", write(LAYOUTS[layout]))
    assert refused.exit_code == 2
    columns = re.search(r"\(here “Kiwi”\), add: --columns (\S+)", refused.stderr)[1]
    assert run("deal", "quiz.txt", "--columns", columns).exit_code == 0
    assert read_dealt() <= RIGHT.items()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_shown_parts_can_be_named(run, layout):
    message = run("deal", write(LAYOUTS[layout])).stderr
    letters = [find_letter(message, text) for text in (QUIZ[0][0], *QUIZ[0][1], "2")]
    rest = re.search(r"correct=KEY(\S+)", message)[1]
    columns = "question={},a={},b={},c={},correct={}".format(*letters) + rest
    named = run("deal", "quiz.txt", "--columns", columns)
    if named.exit_code:  # the start of the numbers is asked for, and the names are kept
        columns = re.search(r"“Kiwi”, add: --columns (\S+)", named.stderr)[1]
        assert run("deal", "quiz.txt", "--columns", columns).exit_code == 0
    assert read_dealt() <= RIGHT.items()


@pytest.mark.parametrize(
    ("right", "wrong", "mark"),
    [
        ("{} da", "{}", "da"),
        ("*$ {}", "* {}", "*$"),
        (":T: {}", ":F: {}", ":T:"),
        ("{} (x!)", "{}", "(x!)"),
    ],
)
def test_a_mark_can_be_named_and_is_not_printed(run, right, wrong, mark):
    blocks = (
        "\n".join([q, *((right if n == key else wrong).format(v) for n, v in enumerate(variants))])
        for q, variants, key in QUIZ
    )
    Path("quiz.txt").write_text("\n\n".join(blocks))
    assert run("deal", "quiz.txt", "--columns", f"mark={mark}").exit_code == 0
    assert read_dealt() <= RIGHT.items()
    dealt = {v.text for q in read_bank(Path("dealt.xlsx")).questions for v in q.variants}
    assert dealt == {variant for _q, variants, _key in QUIZ for variant in variants}


def test_a_word_on_one_variant_of_each_question_is_offered_as_the_mark(run):
    rows = ([q, *(v + " sí" * (n == key) for n, v in enumerate(vs))] for q, vs, key in QUIZ)
    Path("quiz.csv").write_text("\n".join(map(";".join, rows)), encoding="utf-8")
    message = run("deal", "quiz.csv").stderr
    (offer,) = re.findall(r"add: (--columns .*)", message)
    assert run("deal", "quiz.csv", *shlex.split(offer)).exit_code == 0
    assert read_dealt() <= RIGHT.items()


def test_an_xml_that_is_not_parsed_can_be_split_at_its_tags():
    item = "<x>\n<y>{q}</y>\n<z>{a}</z><z>{b}</z>\n<z><![CDATA[{c}]]></z><k>{n}</k></x>\n"
    columns = "question=A,a=B,b=C,c=D,correct=E,from=1,header=0,split=5+tags"
    questions = read_bank(Path(write(item)), columns=columns).questions
    assert {q.text.text: q.variants[q.correct].text for q in questions} == RIGHT


def test_keys_line_up_behind_lists_of_any_length(run):
    rows = [[q, *v, *["None of them"] * (n % 2), str(k + 1)] for n, (q, v, k) in enumerate(QUIZ)]
    Path("quiz.txt").write_text("\n".join("\n".join(row) for row in rows))
    columns = "question=A,a=B,b=C,c=D,d=E,correct=F,from=1,header=0,split=questions"
    questions = read_bank(Path("quiz.txt"), columns=columns).questions
    assert {q.text.text: q.variants[q.correct].text for q in questions} == RIGHT


def test_questions_after_a_missing_line_are_not_read_by_position():
    text = Path(write("{q}\n{a}\n{b}\n{c}\n")).read_text().replace("Birch\n", "")
    Path("quiz.txt").write_text(text + "An odd line\n")
    columns = "question=A,correct=B,wrong1=C,wrong2=D,header=0,split=4"
    questions = read_bank(Path("quiz.txt"), columns=columns).questions
    assert [bool(question.unfit) for question in questions] == [False] * 6 + [True] * 2


def test_a_column_of_ones_is_not_offered_as_a_key(run):
    message = run("deal", write("{q},{a},{b},{c},1\n")).stderr
    assert "always the right one" in message
    assert "number, counted" not in message


def test_an_unknown_split_lists_the_known_ones(run):
    refused = run("deal", write(LAYOUTS["table"]), "--columns", "split=words")
    assert (refused.exit_code, "gaps" in refused.stderr) == (2, True)


def test_three_right_answers_choose_the_reading(run, terminal):
    path = write("{q};{a};{b};{c};{level};{n}\n")
    offers = "n\n" * 3
    result = run("deal", path, input=offers + "\nb-d\nC\nB\nD\n")
    assert result.exit_code == 0, result.output
    assert "Next time, add: --columns" in result.stderr
    assert read_dealt() <= RIGHT.items()


def test_answers_that_no_part_gives_deal_nothing(run, terminal):
    result = run("deal", write("{q};{a};{b};{c}\n"), input="n\nn\n\n\nC\nB\ny\n")
    assert "No part of the file gives those answers" in result.stderr
    assert (Path("dealt.xlsx").exists(), Path("quiz-to-mark.xlsx").exists()) == (False, True)


@pytest.mark.parametrize(
    "pattern",
    ["{q}\na) {a}\nb) {b}\nc) {c}\n\n", "{q};{a};{b};{c}\n", "{q}\n", "{q}\n{a} ~ {b} ~ {c}\n\n"],
)
def test_a_heap_without_keys_is_marked_in_a_workbook(run, pattern):
    assert "--to-mark" in run("deal", write(pattern)).stderr
    assert run("deal", "quiz.txt", "--to-mark").exit_code == 0
    book = load_workbook("quiz-to-mark.xlsx")
    headings, *rows = book.active.iter_rows()
    at = [cell.value for cell in headings].index("Correct")
    for row, (question, variants, key) in zip(rows, QUIZ, strict=True):
        assert row[1].value == question
        row[at].value = "abc"[key] if "{a}" in pattern else variants[key]
    book.save("quiz-to-mark.xlsx")
    assert run("deal", "quiz-to-mark.xlsx").exit_code == 0
    assert read_dealt() <= RIGHT.items()
    assert run("deal", "quiz.txt", "--to-mark").exit_code == 2  # her marks are not replaced


def test_the_workbook_holds_every_line_of_a_text_without_a_pattern(run):
    lines = ["=SUM(A1)", "Some notes", "on birds, and on rivers", "Kiwi", "and no more"]
    Path("notes.txt").write_text("\n".join(lines))
    assert run("deal", "notes.txt", "--to-mark").exit_code == 0
    cells = [cell for row in load_workbook("notes-to-mark.xlsx").active.rows for cell in row]
    assert {*lines} <= {cell.value for cell in cells if cell.data_type == "s"}


def test_short_clues_are_offered_as_open_questions(run):
    clues = [
        "Builds bones",
        "Builds muscles",
        "Gives energy",
        "Carries oxygen",
        "Cools",
        "Sweetens",
    ]
    answers = ["Calcium", "Protein", "Starch", "Iron", "Water", "Sugar"]
    lines = (f"{clue},{answer},easy 1\n" for clue, answer in zip(clues, answers, strict=True))
    Path("quiz.csv").write_text("".join(lines), encoding="utf-8")
    columns = re.search(r"“Calcium”\), add: --columns (\S+)", run("deal", "quiz.csv").stderr)[1]
    assert run("deal", "quiz.csv", "--columns", columns).exit_code == 0
    assert dict(read_dealt()) == dict(zip(clues, answers, strict=True))


def test_terms_with_numbered_variants_get_an_offer(run):
    terms = ["Bird", "Capital", "River", "Writer", "Metal", "Planet", "Tree", "Painter"]
    pairs = [*zip(terms, QUIZ, strict=True)]
    lines = (f"{term};{';'.join(variants)};{key + 1}\n" for term, (_q, variants, key) in pairs)
    Path("quiz.csv").write_text("".join(lines), encoding="utf-8")
    columns = re.search(r"“Kiwi”\), add: --columns (\S+)", run("deal", "quiz.csv").stderr)[1]
    assert run("deal", "quiz.csv", "--columns", columns).exit_code == 0
    assert read_dealt() <= {term: variants[key] for term, (_q, variants, key) in pairs}.items()
