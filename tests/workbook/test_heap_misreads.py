"""Heaps that could be read as other questions than their author wrote."""

import json
from pathlib import Path

import pytest

from deckforge.model.errors import UnreadableFileError
from deckforge.workbook.reading import read_bank
from deckforge.workbook.refusal import NoKeyError
from tests.workbook.sheets import workbook
from tests.workbook.test_heap_layouts import QUIZ, read, typed


def saved(text, name="quiz.txt"):
    Path(name).write_text(text, encoding="utf-8")
    return Path(name)


def usable(path):
    questions = read_bank(path).questions
    return [brief for brief, q in zip(read(path), questions, strict=True) if not q.unfit]


def bold_lists():
    return "".join(
        f"{text}\n{', '.join(f'**{v}**' if v == variants[key] else v for v in variants)}\n"
        for text, variants, key in QUIZ
    )


def test_a_partly_bold_line_is_variants():
    assert usable(saved(bold_lists())) == QUIZ


def test_a_partly_bold_line_with_a_further_comma_is_left_over():
    path = saved(bold_lists() + "Where is the Louvre?\n**Paris**, Rome, Austin, Texas\n")
    assert usable(path) == QUIZ
    assert len(read(path)) == len(QUIZ) + 1


def test_a_number_alone_begins_a_question_that_holds_gaps():
    assert usable(saved(typed("Q{n}\n\n{q}\n\n", "{v}\n", end="\nANSWER: {answer}"))) == QUIZ


@pytest.mark.parametrize(
    ("question", "odd"),
    [
        ("Q{n}\n{q}\n", "Q7\nIn the line\nx = f(1)\nthe 1 is\nA name\nA call\nAn argument\n"),
        ("Q{n}\n{q}\n", "Q7\nWhat is the 1?\nf(1)\n\nA name\nA call\nAn argument\n"),
        ("{q}\n", "Pick what the 1 is in f(1).\nLook closely.\n\nA name\nA call\nAn argument\n"),
    ],
)
def test_lines_that_may_be_question_or_variant_are_left_over(question, odd):
    text = typed(question, "{v}\n", end="ANSWER: {answer}")
    assert usable(saved(f"{text}\n{odd}ANSWER: An argument\n")) == QUIZ


@pytest.mark.parametrize(
    "odd",
    [
        "When? {#\n(\n=1822:0\n}",
        r"[html]<p>p \{ margin-bottom\: 0.25cm; \}<span>Who?</span></p>{=Ann ~Bo ~Cy}",
    ],
)
def test_debris_in_gift_leaves_its_question_over(odd):
    path = saved(f"How many? {{#-1.5e3}}\n\n{odd}\n", "quiz.gift")
    assert [bool(question.unfit) for question in read_bank(path).questions] == [False, True]


def test_a_label_may_have_a_space_before_its_bracket():
    items = [
        {"question": q, "a": f"A) {a}", "b": f"B ) {b}", "c": f"C ) {c}", "correct": "abc"[key]}
        for q, (a, b, c), key in QUIZ
    ]
    assert read(saved(json.dumps(items), "quiz.json")) == QUIZ


def test_an_answer_column_beside_listed_variants_and_a_key_is_no_variant():
    rows = [
        [q, "A) {},B) {},C) {}".format(*variants), f"{'ABC'[key]},{variants[key]}", "ABC"[key]]
        for q, variants, key in QUIZ
    ]
    assert read(workbook([["Question", "Option", "Answers", "correct"], *rows])) == QUIZ


def test_lists_of_indexes_do_not_count_from_one_unasked():
    def listed(*keys):
        items = [
            {"question": q, "answers": variants, "correct": key}
            for (q, variants, _), key in zip(QUIZ, keys, strict=False)
        ]
        return saved(json.dumps(items), "quiz.json")

    with pytest.raises(NoKeyError, match="count from 0 or from 1"):
        read(listed([1, 2], [2], [1, 2]))
    assert read(listed([0, 2], [2], [1, 2]))[1][2] == 2
    assert read(listed([1, 3], [2], [1, 2]))[1][2] == 1


def test_an_anki_note_whose_quoted_id_begins_like_a_comment_is_read():
    path = saved('#separator:tab\n#guid column:1\n# a comment\n"#x1"\tdog\tpes\ny2\tcat\tkočka\n')
    assert [text for text, *_ in read(path)] == ["dog", "cat"]


@pytest.mark.parametrize("text", ["J. K. Rowling wrote what?", "A. Lincoln was what?"])
def test_an_initial_that_begins_an_aiken_question_stays(text):
    quiz = typed("{q}", "\n{L}. {v}", None, "\nANSWER: {KEY}")
    path = saved(f"{quiz}\n{text}\nA. This\nB. That\nC. Other\nANSWER: B\n")
    assert usable(path) == [*QUIZ, (text, ["This", "That", "Other"], 1)]


def test_a_csv_of_one_column_loses_its_quotation_marks():
    cells = (
        "\n".join([text, *(f"{'abc'[i]}) {v}{' *' * (i == key)}" for i, v in enumerate(variants))])
        for text, variants, key in QUIZ
    )
    assert usable(saved("".join(f'"{cell}"\n' for cell in cells), "quiz.csv")) == QUIZ


def test_keys_below_a_table_are_read_by_the_questions_numbers():
    rows = [[n, text, *variants] for n, (text, variants, _key) in enumerate(QUIZ, 1)]
    keys = [[n, "abc"[key]] for n, (*_, key) in enumerate(QUIZ, 1)]
    table = [["no", "question", "a", "b", "c"], *rows, [], ["Answers"]]
    assert read(workbook([*table, *keys[::-1]])) == QUIZ
    with pytest.raises(NoKeyError, match="keys on the rows from 9 was not read"):
        read(workbook([*table, *keys[1:]]))


def test_a_question_whose_answer_is_a_pictures_address_is_left_over():
    items = [{"question": text, "answer": variants[key]} for text, variants, key in QUIZ]
    items.append({"question": "Which is a harp?", "answer": "https://example.org/harp.png"})
    assert len(usable(saved(json.dumps(items)))) == len(QUIZ)


def test_the_open_trivia_databases_legacy_encoding_and_its_empty_reply():
    item = {"question": "Is+%22C%22+old%3F", "correct_answer": "So+so", "incorrect_answers": ["No"]}
    assert read(saved(json.dumps({"results": [item]})))[0][0] == 'Is "C" old?'
    with pytest.raises(UnreadableFileError, match="Open Trivia Database that holds no questions"):
        read(saved('{"response_code": 5, "results": []}'))
