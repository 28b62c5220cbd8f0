"""Ordinary sheets that could pass for another deck."""

import pytest

from deckforge.model.errors import UnreadableFileError
from deckforge.workbook.reading import read_draft
from tests.workbook.sheets import Bold, plain, read, text_file, workbook

HEADER = ["card", "category", "question", "a", "b", "c"]
WHO = [1, "Art", "Who?", "Ann", Bold("Bo"), "Cy"]
WHERE = [1, "Sport", "Where?", "Oslo", "Rome", Bold("Bern")]
BOTH = [
    (1, "Art", "Who?", ["Ann", "Bo", "Cy"], 1),
    (1, "Sport", "Where?", ["Oslo", "Rome", "Bern"], 2),
]


def keyed(keys, variants=("Ann", "Bo", "Cy")):
    return [["question", *"abc", "correct"], *(["Which?", *variants, key] for key in keys)]


def answers(path):
    return [question[4] for question in read(path)]


@pytest.mark.parametrize("keys", ["120121", "10", "0012" * 5 + "3", "12" * 30 + "00", "01203"])
def test_keys_that_may_count_from_zero_are_refused(keys):
    with pytest.raises(UnreadableFileError, match=r"“0” in E\d+ suggests that the keys count from"):
        read(text_file(keyed(keys)))


def test_a_stray_zero_among_keys_from_one_is_named():
    draft = read_draft(text_file(keyed("123" * 4 + "0")))
    assert [question.correct for question in draft.questions] == [0, 1, 2] * 4 + [None]
    assert "as “0” in E14 is. It was read as its number" in draft.notes[1]


def test_a_sheet_without_a_zero_counts_as_the_other_sheets_do():
    assert answers(workbook(Art=keyed("012012"), Sport=keyed("12")))[6:] == [1, 2]
    assert answers(workbook(Art=keyed("012"), Sport=keyed("201"))) == [0, 1, 2, 2, 0, 1]
    with pytest.raises(UnreadableFileError, match="Sport!E2 could be"):
        read(workbook(Art=keyed("012012"), Sport=keyed("12"), Film=keyed("123")))


def test_keys_that_are_now_a_number_and_now_the_text_are_refused():
    rows = [*keyed("12"), ["Sum?", 4, 5, 6, 5], ["Half?", 2, 3, 4, 3]]
    with pytest.raises(UnreadableFileError, match="“3” in E5 could be"):
        read(text_file(rows))


@pytest.mark.parametrize(
    "rows",
    [
        [["Moons of Earth?", 1, 3, 4], ["Moons of Mars?", 2, 1, 30]],
        [["Who?", "Bo", "Ann", "Cy"], ["Where?", "Bern", "Oslo", "Rome"], ["Moons?", 2, 5, 7]],
    ],
)
def test_an_answer_beside_wrong_options_is_not_taken_for_a_key(rows):
    with pytest.raises(UnreadableFileError, match="or the answer itself"):
        read(text_file([["question", "Correct answer", "Option 1", "Option 2"], *rows]))
    found = read(text_file([["question", "Correct answer", "wrong 1", "wrong 2"], *rows]))
    assert [variants[key] for *_, variants, key in found] == [str(row[1]) for row in rows]


def test_numbered_keys_of_sums_are_still_keys():
    assert answers(text_file(keyed("123", (7, 8, 9)))) == [0, 1, 2]


@pytest.mark.parametrize("place", [1, 2])
def test_rows_sorted_above_the_headings_are_read(place):
    rows = [WHO, WHERE]
    assert read(workbook([["Our quiz"], *rows[:place], HEADER, *rows[place:]])) == BOTH


def test_a_card_sorted_above_the_headings_does_not_name_the_categories():
    header = ["card", *(f"{name} {x}" for name in ("Art", "Sport") for x in HEADER[2:])]
    cells = [*WHO[2:], *WHERE[2:]]
    found = read(workbook([[1, *cells], header, [2, *cells]]))
    assert found == [*BOTH, *((2, *question[1:]) for question in BOTH)]


def test_advice_above_the_headings_is_no_question():
    advice = [None, None, "At most 120 letters", "30 letters", "30 letters", "30 letters"]
    assert read(workbook([advice, HEADER, WHO, WHERE])) == BOTH


def test_two_tables_side_by_side_have_their_own_cards():
    rows = [[*HEADER, None, *HEADER], *([*row, None, 2, *row[1:]] for row in (WHO, WHERE))]
    draft = read_draft(workbook(rows))
    assert sorted(plain(draft)) == [*BOTH, *((2, *question[1:]) for question in BOTH)]


@pytest.mark.parametrize("clue", ["Clue", "Prompt", "Text"])
@pytest.mark.parametrize("place", [2, 6])
def test_the_column_headed_question_beats_a_longer_clue(clue, place):
    extras = [clue, *["Can you think of someone from the far north?"] * 2]
    rows = [[*r[:place], x, *r[place:]] for r, x in zip([HEADER, WHO, WHERE], extras, strict=True)]
    assert read(workbook(rows)) == BOTH


def test_a_column_headed_question_may_only_number_them():
    rows = [["question", *HEADER[:2], "text", *"abc"], ["Q1", *WHO], ["Q2", *WHERE]]
    assert read(workbook(rows)) == BOTH


def test_a_close_guess_of_the_encoding_quotes_the_word_that_depends_on_it():
    path = text_file(keyed("a", ("Plzeň", "Brno", "Cheb")), encoding="cp1250")
    note = read_draft(path).notes[1]
    assert "“Plzeň”" in note
    assert "“Plzeò”" in note
