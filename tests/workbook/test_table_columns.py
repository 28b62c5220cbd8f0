"""What a heap's columns hold, where no heading that we know says it."""

import pytest

from deckforge.model.errors import UnreadableFileError
from deckforge.workbook.reading import read_bank
from deckforge.workbook.refusal import NoKeyError
from tests.workbook.sheets import Bold, workbook
from tests.workbook.test_heap_layouts import OPEN, QUIZ, answers, as_text, read
from tests.workbook.test_heap_tables import offered
from tests.workbook.test_separators import lines

LONG = [*QUIZ, *((f"Once more: {q}", [f"{v} again" for v in vs], 2 - key) for q, vs, key in QUIZ)]


def table(make_row, headings=None, quiz=QUIZ):
    return workbook([*([headings] if headings else []), *(make_row(*each) for each in quiz)])


def flags(key, yes, no):
    return [yes if index == key else no for index in range(3)]


def interleave(*columns):
    return [cell for cells in zip(*columns, strict=True) for cell in cells]


def wrong(variants, key):
    return [text for index, text in enumerate(variants) if index != key]


@pytest.mark.parametrize("headings", ["", "question;options;answer"])
@pytest.mark.parametrize("key", ["{key}", "{answer}"])
@pytest.mark.parametrize(
    ("cell", "sign"),
    [("{vs}", "#"), ("{vs}", "/"), ("{vs}", "@@"), ("[{vs}]", ","), ("{{{vs}}}", ", ")],
)
def test_any_sign_may_part_the_variants_in_a_cell(cell, sign, key, headings):
    assert read(lines(f"{{q}};{cell};{key}", sign, headings=headings)) == QUIZ


def test_a_list_with_a_comma_too_many_is_set_aside():
    quiz = [*QUIZ, ("Which lies furthest south?", ["Rome, Italy", "Oslo", "Lima"], 2)]
    *sound, last = read_bank(
        table(lambda q, vs, k: [q, ", ".join(vs), "abc"[k]], quiz=quiz)
    ).questions
    assert last.unfit
    assert not any(question.unfit for question in sound)


def test_a_list_with_a_gap_is_set_aside_and_does_not_shift_its_key():
    quiz = [*QUIZ, ("Which is a snake?", ["C#", "Python", "Go"], 1)]
    path = table(lambda q, vs, key: [q, "#".join(vs), "abc"[key]], quiz=quiz)
    assert [bool(question.unfit) for question in read_bank(path).questions] == [False] * 6 + [True]


def test_keys_of_several_variants_still_show_the_sign_of_a_list():
    quiz = [(q, vs + ["Other"] * (n % 2), key) for n, (q, vs, key) in enumerate(LONG)]
    rows = [[q, "#".join(vs), "#".join(vs[:2]) if key == 1 else vs[key]] for q, vs, key in quiz]
    assert read(workbook(rows)) == [(q, vs, None if key == 1 else key) for q, vs, key in quiz]


def test_dates_and_fractions_are_no_lists():
    quiz = [(q, [f"{n + 1}/2/199{n}"], 0) for n, (q, _vs, _key) in enumerate(OPEN)]
    assert read(table(lambda q, vs, k: [q, vs[0], "2"], ["question", "answer", "x"], quiz)) == quiz


@pytest.mark.parametrize(
    ("yes", "no"), [("true", "false"), ("x", None), (10, 0), ("correct", "incorrect")]
)
@pytest.mark.parametrize(
    "arrange",
    [interleave, lambda vs, ticks: interleave(ticks, vs), lambda vs, ticks: [*vs, *ticks]],
)
def test_ticks_may_stand_before_the_variants_or_after_them(arrange, yes, no):
    assert read(table(lambda q, vs, key: [q, *arrange(vs, flags(key, yes, no))])) == QUIZ


def test_ticks_that_could_belong_to_either_neighbour_are_not_read():
    quiz = [(q, vs, 1 + n % 2) for n, (q, vs, _key) in enumerate(QUIZ)]
    with pytest.raises(UnreadableFileError):
        read(table(lambda q, vs, key: [q, *interleave(flags(key, "x", None), vs)], quiz=quiz))


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize(
    "label",
    [
        lambda vs: [f"{n}) {text}" for n, text in zip("123", vs, strict=True)],
        lambda vs: [f"{n}. {text}" for n, text in zip("ABC", vs, strict=True)],
        lambda vs: [" ".join(f"{n}) {text}" for n, text in zip("abc", vs, strict=True))],
        lambda vs: interleave("abc", vs),
    ],
)
def test_numbers_after_labelled_variants_are_their_keys(label, first):
    assert read(table(lambda q, vs, key: [q, *label(vs), key + first], quiz=LONG)) == LONG


@pytest.mark.parametrize("levels", ["111122223333", "123123123123", "121122121221"])
def test_levels_after_labelled_variants_are_no_keys(levels):
    rows = [
        [q, *(f"{n}) {text}" for n, text in zip("abc", vs, strict=True)), level]
        for (q, vs, _key), level in zip(LONG, levels, strict=True)
    ]
    with pytest.raises(NoKeyError):
        read(workbook(rows))


def test_a_key_may_repeat_its_variant_without_the_label():
    def make_row(q, vs, key):
        return [q, *(f"{n}. {text}" for n, text in zip("ABC", vs, strict=True)), vs[key]]

    assert read(table(make_row)) == QUIZ


@pytest.mark.parametrize(
    "headings",
    [
        ["correct", "trap", "lure"],
        ["answer 1 (correct)", "answer 2", "answer 3"],
        ["swali", "wrong 1", "wrong 2"],
        ["vrai", "faux1", "faux2"],
    ],
)
def test_columns_like_the_correct_one_are_the_wrong_ones(headings):
    found = read(table(lambda q, vs, k: [q, vs[k], *wrong(vs, k)], ["question", *headings]))
    assert answers(found) == answers(QUIZ)
    assert [sorted(vs) for _q, vs, _key in found] == [sorted(vs) for _q, vs, _key in QUIZ]


def test_a_hint_and_a_source_are_no_wrong_variants():
    remarks = ["Think of what you learnt about {} at school", "The Great Book of Facts, page {}"]
    rows = [[q, vs[0], *(r.format(n) for r in remarks)] for n, (q, vs, _k) in enumerate(OPEN)]
    assert read(workbook([["question", "correct", "tipp", "beleg"], *rows])) == OPEN


@pytest.mark.parametrize("spell", [lambda vs, key: "abc"[key], lambda vs, key: vs[key]])
def test_terms_that_ask_nothing_are_questions_before_keyed_variants(spell):
    quiz = [(q.split()[-1][:-1], [f"It is like {v}" for v in vs], key) for q, vs, key in QUIZ]
    assert read(table(lambda q, vs, key: [q, *vs, spell(vs, key)], quiz=quiz)) == quiz


def test_a_last_variant_that_never_changes_counts_where_a_key_names_it():
    quiz = [
        (q, [*vs, "None of these"], 3 if n == 2 else key) for n, (q, vs, key) in enumerate(LONG)
    ]
    assert read(table(lambda q, vs, key: [q, *vs, "abcd"[key]], quiz=quiz)) == quiz


def test_answers_may_stand_before_their_questions_but_titles_are_none():
    assert read(table(lambda q, vs, key: [vs[key], q])) == OPEN
    with pytest.raises(UnreadableFileError):
        read(table(lambda q, vs, key: [q.split()[-1][:-1], q]))


def test_a_digit_that_heads_the_keys_is_no_variant():
    path = table(lambda q, vs, key: [q, *vs, key + 1], ["question", 1, 2, 3, 4])
    assert offered(path)[0] == answers(QUIZ)


WORDS = [f"{first}{rest}" for first in "bcdfg" for rest in ("at", "ug", "in")]


@pytest.mark.parametrize("first", ["Tier;Begriff", "english;salita", "WORT;SINN"])
def test_the_heading_of_a_word_list_is_no_question(first):
    found = read(as_text("\n".join([first, *(f"{word};{word[::-1]}" for word in WORDS)])))
    assert [text for text, _variants, _key in found] == WORDS


def test_a_letter_that_ends_a_name_is_no_mark():
    names = ["Vitamin", "Hepatitis", "Plan"]
    rows = [
        [q, *vs[:key], f"{names[n % 3]} C", *vs[key + 1 :]] for n, (q, vs, key) in enumerate(LONG)
    ]
    with pytest.raises(NoKeyError):
        read(workbook(rows))


@pytest.mark.parametrize(
    "write",
    [
        lambda vs: repr(tuple(vs)),
        lambda vs: repr(vs).replace(",", ""),
        lambda vs: repr(dict(zip("abc", vs, strict=True))),
        lambda vs: " || ".join(f"{n}-> {text}" for n, text in zip("abc", vs, strict=True)),
        "<br>".join,
    ],
)
def test_a_programs_list_gives_the_variants(write):
    quiz = [*QUIZ, ("Who wrote Emma?", ["O'Neill", "Austen", "Eliot"], 1)]
    headings = ["question", "options", "answer"]
    assert read(table(lambda q, vs, key: [q, write(vs), "abc"[key]], headings, quiz)) == quiz


@pytest.mark.parametrize(("yes", "no", "sign"), [("1", "0", ""), ("true", "false", ", ")])
def test_a_key_may_have_a_place_for_each_variant(yes, no, sign):
    headings = ["question", "a", "b", "c", "answer"]
    assert read(table(lambda q, vs, k: [q, *vs, sign.join(flags(k, yes, no))], headings)) == QUIZ


def test_a_list_that_never_holds_the_answer_is_the_wrong_ones():
    def make_row(q, vs, key):
        return [q, vs[key], "|".join([*wrong(vs, key), "Nobody"])]

    found = read(table(make_row, ["question", "answer", "choices"]))
    assert answers(found) == answers(QUIZ)
    assert {len(variants) for _text, variants, _key in found} == {4}
    assert offered(table(make_row, ["question", "answer", "others"])) == [answers(QUIZ)] * 2


@pytest.mark.parametrize("step", [1, -1])
def test_a_column_that_differs_only_in_its_digits_is_no_variant(step):
    rows = [
        [q, *[[f"pic{n}"], vs][::step][0], *[[f"pic{n}"], vs][::step][1], "abc"[key]]
        for n, (q, vs, key) in enumerate(LONG)
    ]
    assert read(workbook(rows)) == LONG


def test_a_late_row_that_holds_headings_words_is_a_question():
    quiz = [*OPEN, ("Which sign stands before a number?", ["#"], 0)]
    assert read(table(lambda q, vs, key: [7, q, vs[0], "TEXT"], quiz=quiz)) == quiz


def test_an_explanation_ends_the_variants_and_its_copy_is_no_key():
    def make_row(q, vs, key):
        why = f"As every school book will tell whoever asks it, this is {vs[key]}"
        return [q, "ABC"[key], *vs, why, why, f"See {vs[0]}"]

    assert read(table(make_row)) == QUIZ


def test_letters_of_columns_as_headings_do_not_shift_the_keys():
    assert read(lines("{q},{vs},{key}", headings="A,B,C,D,E")) == QUIZ


MANY_OPEN = [(f"{q} ({n})", [f"{vs[0]} {n}"], 0) for n in range(5) for q, vs, _key in OPEN]


@pytest.mark.parametrize("headings", [None, ["question", "answer"]])
@pytest.mark.parametrize(
    "mark",
    [
        lambda vs, key: [f"*{v}" if n == key else v for n, v in enumerate(vs)],
        lambda vs, key: [f"{v} (correct)" if n == key else v for n, v in enumerate(vs)],
        lambda vs, key: [*vs, "abc"[key]],
        lambda vs, key: [*vs, vs[key]],
        lambda vs, key: ["ABC"[key], *vs],
    ],
)
def test_a_few_rows_among_open_questions_have_variants(mark, headings):
    quiz = [*MANY_OPEN, *QUIZ[:3]]
    path = table(lambda q, vs, key: [q, *(mark(vs, key) if vs[1:] else vs)], headings, quiz)
    assert read(path) == quiz


def test_a_few_unmarked_rows_among_open_questions_get_no_key():
    text = "\n".join(";".join([q, *vs]) for q, vs, _key in [*MANY_OPEN, *QUIZ[:3]])
    assert read(as_text(text)) == [*MANY_OPEN, *((q, vs, None) for q, vs, _key in QUIZ[:3])]


def test_a_remark_after_some_open_answers_is_no_variant():
    path = table(lambda q, vs, k: [q, *vs, *["Ask twice"] * q.endswith("(1)")], quiz=MANY_OPEN)
    assert read(path) == MANY_OPEN


def test_a_databases_escapes_are_removed():
    quiz = [(f"{q} C'est l'heure.", vs, key) for q, vs, key in QUIZ]
    assert read(table(lambda q, vs, k: [q.replace("'", "\\'"), *vs, "abc"[k]], quiz=quiz)) == quiz


def test_authors_initials_are_no_keys():
    path = table(lambda q, vs, key: [q, *vs, "BAC"[key]], ["question", "a", "b", "c", "Author"])
    with pytest.raises(NoKeyError):
        read_bank(path)


@pytest.mark.parametrize("mark", [Bold, "**{}**".format, "{} *".format])
def test_letters_beside_marked_variants_are_the_authors_own(mark):
    def make_row(q, vs, key):
        return [q, *(mark(v) if n == key else v for n, v in enumerate(vs)), "BAC"[key]]

    assert read(table(make_row, ["question", "a", "b", "c", "Shelf"])) == QUIZ


def test_a_column_of_queries_beside_headed_questions_is_no_second_block():
    def make_row(q, vs, key):
        return [f"Is it {vs[0]}?", f"Of {vs[1]}", q, *vs, "abc"[key]]

    headings = [None, "category", "question", "a", "b", "c", "correct"]
    assert read(table(make_row, headings, LONG)) == LONG
