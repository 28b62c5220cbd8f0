"""Heaps that combine habits at random are read rightly, set aside or refused, and not misread."""

import pytest

from deckforge.dealing.left_over import find_fault
from deckforge.model.errors import UnreadableFileError
from deckforge.workbook.reading import read_bank
from deckforge.workbook.refusal import NoKeyError
from tests.workbook.random_heaps import (
    ROUNDS,
    TABLE_HABITS,
    TEXT_HABITS,
    Asked,
    write_table,
    write_text,
)
from tests.workbook.sheets import workbook

PLAIN = {name: choices[0] for name, choices in TEXT_HABITS.items()}
RULES, BLANKS = TEXT_HABITS["title"][-1], TEXT_HABITS["title"][-3]
PLAIN_TABLE = {name: choices[0] for name, choices in TABLE_HABITS.items()}


def describe(text, variants, key):
    """Wrong variants may have been shuffled, and a semicolon may have parted them."""
    texts = [" ".join(each.split()).rstrip(";") for each in (text, *variants)]
    return texts[0], texts[key + 1], *sorted(texts[1:])


def compare(path, questions):
    """What would be dealt though the file does not say so, and what would not though it does."""
    try:
        read = read_bank(path).questions
    except (UnreadableFileError, NoKeyError):
        read = []
    usable = (q for q in read if not find_fault(q, 2))
    found = {describe(q.text.text, [v.text for v in q.variants], q.correct) for q in usable}
    true = {describe(*question) for question in questions if question.key is not None}
    return found - true, true - found


@pytest.mark.parametrize(
    "habits",
    [
        {"label": ""},  # H. G. Wells is no variant h)
        {"label": "• ", "variants": 3},
        {"question": "{q}", "lead": "\nOptions:\n"},
        {"question": "{q}", "wrapped": 48, "gap": "\n"},
        {"question": "{q}", "wrapped": 48, "round": "Round {n}: {name}"},
        {"question": "{q}", "title": BLANKS, "key": "list {n}-{L}, "},
        {"question": "{q}", "title": RULES, "key": "list {n}-{L}, "},
        {"question": "{q}", "round": "**{name}**", "restarts": True, "key": "list {n}. {L}"},
        {"round": "{name}", "restarts": True, "key": "list {n}. {L}", "slip": "no key"},
        {"title": RULES, "key": "list {n}. {L}", "slip": "no number"},
        {"question": "Q: {q}", "between": "pairs"},
        {"question": "Q{n}. {q}", "key": "{label}{v}"},
        {"question": "{n}.{q}"},
        {"question": "Câu hỏi {n}. {q}", "slip": "skipped number"},
        {"key": "答案是：{L}"},
        {"key": "Resposta: Letra {l}."},
        {"question": "Q{n}。 {q}", "slip": "skipped number"},
        {"question": "#{n} {q}", "between": "pairs"},
        {"between": "pairs", "variants": 5, "key": "mark {label}**{v}**"},
        {"between": "\t", "key": "{v}"},
        {"order": "key first"},
        {"order": "key first", "label": "- "},
        {"order": "key first", "label": ""},
        {"label": "", "unasked": 0.7, "key": "{Answer}: {Option} {L}"},
        {"language": "sw", "mixed": "open"},
        {"language": "sw", "label": "• "},
        {"label": "{l})", "lead": " "},
        {"label": "{L}. ", "lead": " ", "between": "pairs"},
        {"label": "{L}.", "key": "{label}{v}"},
        {"label": "", "key": "list {n}. {L}", "extra": "{why}"},
        {"label": "", "key": "mark {label}{v} ✓", "extra": "{why}", "mixed": "truths"},
        {"question": "{n}.{q}", "label": "- "},
        {"question": "{q}", "label": "- ", "round": "**{name}**", "unasked": 0.7},
        {"question": "{q}", "title": "Autumn Quiz", "unasked": 0.7},
        {"question": "{q}", "title": "Autumn Quiz", "round": "{Category}: {name}"},
        {"question": "{q}", "round": "{name}:", "unasked": 0.7},
        {"question": "{q}", "extra": "above ID: {id}"},
        {"question": "{q}", "label": "- ", "key": "list {n}) {v}"},
        {"label": "", "key": "mark {label}{v} ✓", "extra": "Hint: think of {book}"},
    ],
    ids=str,
)
def test_habits_that_meet_are_read_whole(habits):
    for seed in range(3):
        assert compare(*write_text(PLAIN | habits | {"count": 30}, seed, ".")) == (set(), set())


@pytest.mark.parametrize(
    "habits",
    [
        {"headings": "opt_{l}", "order": "qkv", "after": "source"},  # which ends in e
        {"headings": "", "key": "{v}", "variants": 5, "count": 12},
        {"headings": "", "key": "mark *{v}", "label": "{L}. ", "after": "hint"},
        {"file": ";", "headings": "", "key": "{L}) {v}", "packed": "\n", "order": "qkv"},
        {"file": ";", "headings": "", "packed": "\n", "order": "kqv"},
    ],
    ids=str,
)
def test_habits_of_tables_that_meet_are_read_whole(habits):
    for seed in range(6):
        assert compare(*write_table(PLAIN_TABLE | habits, seed, ".")) == (set(), set())


def test_a_cell_with_two_keys_gives_neither():
    habits = PLAIN_TABLE | {"key": "{L}) {v}", "variants": 3, "slip": "two keys"}
    for seed in range(6):
        misread, _missing = compare(*write_table(habits, seed, "."))
        assert not misread


def _type_in_capitals(seed, **habits):
    """No small letter then shows that a line goes on from the one above."""
    habits = {"question": "{q}", "label": "", "gap": "\n", "key": "mark *{label}{v}"} | habits
    path, questions = write_text(PLAIN | habits | {"count": 30}, seed, ".")
    path.write_bytes(path.read_bytes().decode().upper().encode())
    return path, [Asked(text.upper(), [*map(str.upper, its)], key) for text, its, key in questions]


def test_a_wrapped_question_in_capitals_is_not_cut_to_its_last_line():
    wrapped = lost = 0
    for seed in range(4):
        path, questions = _type_in_capitals(seed, wrapped=44)
        misread, missing = compare(path, questions)
        assert not misread
        wrapped += sum(len(question.text) > 44 for question in questions)
        lost += sum(len(text) > 44 for text, *_ in missing)
    assert lost < wrapped / 2


def test_a_remark_below_the_variants_does_not_begin_the_next_question():
    path, questions = _type_in_capitals(
        0, extra="some It stands in {book}, on one of its last pages"
    )
    assert not compare(path, questions)[0]


def test_variants_that_the_question_repeats_are_shown_once():
    rows = [
        [f"Which is {n} + 1?\na) {n};\nb) {n + 1};\nc) 9.", f"{n};", f"{n + 1};", "9", "b"]
        for n in range(6)
    ]
    path = workbook([["Question", "A", "B", "C", "Correct"], *rows], path="heap.xlsx")
    questions = [Asked(f"Which is {n} + 1?", [str(n), str(n + 1), "9"], 1) for n in range(6)]
    assert compare(path, questions) == (set(), set())


@pytest.mark.parametrize("line", ["#{name}", "// {name}", "https://example.org/{n}"])
def test_a_comment_is_not_read_as_the_beginning_of_a_question(line):
    misread, missing = compare(*write_text(PLAIN | {"question": "{q}", "round": line}, 1, "."))
    assert not misread
    assert len(missing) <= 3


def test_a_name_before_a_rule_is_a_category():
    path, questions = write_text(PLAIN | {"question": "{q}", "round": "@{name} ========"}, 1, ".")
    assert compare(path, questions) == (set(), set())
    assert {question.category.text for question in read_bank(path).questions} == {*ROUNDS}
