"""A tag that nearly every question has is no part of it, unless a player needs it."""

from pathlib import Path

import pytest

from deckforge.workbook.reading import read_bank
from tests.workbook.test_text_records import QUIZ, TOPICS

TEXTS = [text.rstrip("?") + "?" for text, _variants, _key in QUIZ]


def read(pattern):
    typed = [
        pattern.format(q=text, topic=TOPICS[n % 3], level=["Easy", "Hard"][n % 2], n=n)
        for n, text in enumerate(TEXTS)
    ]
    Path("quiz.txt").write_text("".join(f"{text}\na) Up *\nb) Down\nc) Both\n\n" for text in typed))
    return typed, read_bank(Path("quiz.txt"), is_only=True).questions


@pytest.mark.parametrize(
    "pattern",
    [
        "[{topic}] {q}",
        "({topic}) {q}",
        "{q} [{topic}]",
        "{topic}: {q}",
        "{topic} question {n}: {q}",
        "[{level}][{topic}] {q}",
        "[{n}] [{level}] [X.{n}] [{topic}]\n{q}",
    ],
)
def test_a_tag_that_groups_the_questions_is_their_category(pattern):
    _typed, questions = read(pattern)
    assert [q.text.text for q in questions] == TEXTS
    assert [q.category.text for q in questions] == [TOPICS[n % 3] for n in range(len(TEXTS))]


@pytest.mark.parametrize(
    "pattern", ["{q} ({level})", "{q}({level})", "{q} {level}", "{level} - {q}"]
)
def test_a_level_is_kept_in_a_column(pattern):
    _typed, questions = read(pattern)
    assert [q.text.text for q in questions] == TEXTS
    assert [q.own_columns["Tag"].text for q in questions[:2]] == ["Easy", "Hard"]


@pytest.mark.parametrize("pattern", ["L7 {q}", "2.{n} {q}", "{q} (QA; OPS; HR)"])
def test_a_code_before_each_question_is_no_category(pattern):
    _typed, questions = read(pattern)
    assert [(q.category.text, q.text.text) for q in questions] == [("quiz", x) for x in TEXTS]


@pytest.mark.parametrize("pattern", ["19{n:02} {q}", "{q} (in {topic})", "Map {topic}{n}: {q}"])
def test_what_a_player_may_need_stays(pattern):
    typed, questions = read(pattern)
    assert [q.text.text for q in questions] == typed
