"""Text files with one question a line, whatever parts its fields."""

import pytest

from deckforge.workbook.refusal import NoKeyError
from tests.workbook.test_heap_layouts import OPEN, QUIZ, as_text, read


def lines(pattern, sign=",", quiz=QUIZ, headings=""):
    """`sign` stands between the variants."""
    rows = (
        pattern.format(n=n, q=q, vs=sign.join(vs), key="ABCD"[key], answer=vs[key], i=key + 1)
        for n, (q, vs, key) in enumerate(quiz, 1)
    )
    return as_text("\n".join([headings, *rows]).lstrip())


@pytest.mark.parametrize("key", ["{key}", "{answer}"])
@pytest.mark.parametrize(
    "sign",
    ["::", "||", ";;", "\t\t", " ## ", "%", "§", "_", "=>", " - ", ", ", "，", "[SEP]", "   "],
)
def test_any_sign_may_separate(sign, key):
    assert read(lines(sign.join(["{q}", "{vs}", key]), sign)) == QUIZ


@pytest.mark.parametrize(
    ("pattern", "sign"),
    [
        ("{q}|{vs};{key}", ";"),
        ("{n}#{q}#{vs},{answer}", ","),
        ("{q}:{vs},{key}", ","),
        ("{q} {vs};{key}", ";"),
        ("{q}#{vs}#{key}", ";"),
        ("{q},{vs},{answer}", "|"),
        ("('{q}', '{vs}', '{answer}'),", "', '"),
        ('["{q}", "{vs}", "{key}"],', '", "'),
        ("{q};{vs};{key}\n-----", ";"),
        ("INSERT INTO quiz VALUES ({n}, '{q}', '{vs}', '{key}');", "', '"),
    ],
)
def test_separators_may_be_mixed_and_rows_wrapped(pattern, sign):
    assert read(lines(pattern, sign)) == QUIZ


def test_pairs_whose_answers_hold_signs_stay_open_questions():
    quiz = [(q, [f"{vs[0]}, {n} - or so, they say"], 0) for n, (q, vs, _) in enumerate(OPEN)]
    assert read(lines("{q}|{answer}", quiz=quiz)) == quiz


def test_several_keys_in_the_last_field_are_not_parted():
    found = read(lines("{q};{vs};A,B,C", ";"), is_only=False)
    assert [key for _text, _variants, key in found] == [None] * len(QUIZ)


@pytest.mark.parametrize("headings", ["", "question,a,b,c,correct"])
def test_unquoted_commas_with_a_space_after_them_are_text(headings):
    quiz = [("Tell me, " * (n % 3) + q, vs, key) for n, (q, vs, key) in enumerate(QUIZ)]
    quiz[0] = ("Which lies furthest south?", ["Rome, Italy", "Oslo", "Lima, Peru"], 2)
    assert read(lines("{q},{vs},{key}", quiz=quiz, headings=headings)) == quiz


@pytest.mark.parametrize("end", ["{key}", "{answer}", "{key};General"])
def test_rows_with_more_variants_keep_their_keys(end):
    quiz = [(q, [*vs, *[f"None of {n}"] * (n % 2)], key) for n, (q, vs, key) in enumerate(QUIZ)]
    found = read(lines("{q};{vs};" + end, ";", quiz))
    assert [(q, [*filter(None, vs)], key) for q, vs, key in found] == quiz


def test_a_row_that_lacks_its_number_does_not_take_its_last_variant_for_it():
    rows = "".join(f"{q};{';'.join(vs)};{key + 1}\n" for q, vs, key in QUIZ)
    path = as_text(rows + "How many moons has Mars?;4;3;2;\n")
    with pytest.raises(NoKeyError) as refusal:
        read(path)
    last = read(path, columns=refusal.value.offers[0].columns)[-1]
    assert last == ("How many moons has Mars?", ["4", "3", "2"], None)


@pytest.mark.parametrize("sign", [":", " - ", "="])
def test_headings_show_the_separator_of_pairs(sign):
    assert read(lines(f"{{q}}{sign}{{answer}}", headings=f"Question{sign}Answer")) == OPEN


def test_spaced_commas_part_even_rows_that_have_no_key():
    with pytest.raises(NoKeyError, match=r"“Swift” \| “Heron” \| “Kiwi”"):
        read(lines("{n}, {q}, {vs}\n", ", "))


def test_single_quotation_marks_may_hold_the_commas():
    quiz = [(f"So,then, {q}", vs, key) for q, vs, key in QUIZ]
    assert read(lines("'{q}',{vs},{key}", quiz=quiz)) == quiz


def test_names_of_fields_are_not_printed():
    assert read(lines("Q:{q};A:{answer}")) == OPEN
    assert read(lines("question={q}|{vs}|{key}", "|")) == QUIZ
    assert read(lines("Question: {q}, Options: {vs}, Answer: {answer}", ";")) == QUIZ


def test_pairs_are_parted_after_the_question_mark():
    quiz = [(f"{n} + {n} = ?", [str(2 * n)], 0) for n in range(5, 12)]
    assert read(lines("{q} : {answer}", quiz=quiz)) == quiz


def test_a_lone_comma_between_digits_parts_a_pair():
    quiz = [*OPEN, ("The days of 1976", ["366"], 0), *((f"And {q}", *rest) for q, *rest in OPEN)]
    assert read(lines("{q},{answer}", quiz=quiz)) == quiz


def test_a_semicolon_with_a_space_after_it_is_text():
    quiz = [*QUIZ, ("It swims; it cannot fly. Which?", ["Swift", "Penguin", "Kiwi"], 1)]
    rows = [";".join([q, *vs, "abc"[key]]) for q, vs, key in quiz]
    assert read(as_text("\n".join(rows))) == quiz
