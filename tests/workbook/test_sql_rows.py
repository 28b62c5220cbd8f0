"""Questions in SQL's INSERT statements."""

import pytest

from deckforge.workbook.formats.quizzes.sql_rows import parse_sql_rows
from tests.workbook.test_heap_doubts import rows
from tests.workbook.test_heap_layouts import QUIZ, as_text, read, typed


def as_sql():
    values = ",\n".join(
        f"({n}, '{q} It''s easy', '{a}', \"{b}\", '{c}', '{key}', NULL)"
        for n, (q, a, b, c, key) in enumerate(rows())
    )
    return as_text(
        f"-- Quiz\nINSERT INTO quiz (id, `question`, a, b, c, correct, note)\nVALUES\n{values};"
    )


def test_rows_of_sql_are_read():
    assert read(as_sql()) == [(f"{q} It's easy", own, key) for q, own, key in QUIZ]


@pytest.mark.parametrize(
    ("between", "count"), [(",\n/* Nature */\n", 2), (",\n# Nature\n", 2), (";\n", 0)]
)
def test_no_row_of_sql_is_passed_over(between, count):
    text = f"INSERT INTO q (question, answer) VALUES ('Which?', 'Ann'){between}('Who?', 'Bo');"
    assert len(parse_sql_rows(text).get("q", [])) == count


@pytest.mark.parametrize(("typed_as", "text"), [(r"'C:\'", "C:\\"), (r"'It\'s'", "It's")])
def test_a_backslash_escapes_only_where_it_must(typed_as, text):
    assert parse_sql_rows(f"INSERT INTO q (a) VALUES ({typed_as});") == {"q": [{"a": text}]}


def test_a_quiz_on_sql_is_no_sql():
    text = typed(
        "{n}. {q}\nINSERT INTO t (a, b) VALUES (1, 'x');", "\n{l}) {v}", end="\nAnswer: {key}"
    )
    assert [found[1:] for found in read(as_text(text))] == [each[1:] for each in QUIZ]
