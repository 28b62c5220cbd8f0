"""Ordinary sheets that could pass for another deck."""

import re
from pathlib import Path
from zipfile import ZipFile

import pytest
import xlrd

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


def hiding(letter):
    return lambda book: setattr(book["Quiz"].column_dimensions[letter], "hidden", True)


@pytest.mark.parametrize("heading", ["d", "a", "question", "category"])
def test_a_hidden_column_that_is_spare_is_skipped_with_a_note(heading):
    rows = [[heading, *HEADER], ["Was it this old one?", *WHO], ["Was it that one?", *WHERE]]
    draft = read_draft(workbook(rows, edit=hiding("A")))
    assert plain(draft) == BOTH
    assert draft.notes[1:] == ["Skipped the hidden column A of the sheet “Quiz”."]


def test_a_hidden_column_that_is_needed_is_read():
    assert answers(workbook(keyed("cab"), edit=hiding("E"))) == [2, 0, 1]
    rows = [[*HEADER, "d"], [*WHO, "Di"], [*WHERE, "Riga"]]
    draft = read_draft(workbook(rows, edit=hiding("F")))
    assert plain(draft)[1][3:] == (["Oslo", "Rome", "Bern", "Riga"], 2)
    assert draft.notes[1:] == ["Read the hidden column F of the sheet “Quiz”."]


@pytest.mark.parametrize(
    "ticks", ["✗✓✗", "x✔x", ["❌", "✔\ufe0f", "❌"], "☐☒☐", " ✗ ", ["wrong", "right", "wrong"]]
)
def test_a_cross_beside_a_tick_is_no_tick(ticks):
    header = ["question", "a", "correct", "b", "correct", "c", "correct"]
    row = ["Who?", "Ann", ticks[0], "Bo", ticks[1], "Cy", ticks[2]]
    assert answers(workbook([header, row])) == [1]


@pytest.mark.parametrize(
    "rows",
    [
        [["Where?", "a) Oslo  b) Rome  c) Bern"]],
        [["Sport"], ["By Jan"], ["The games were in", "Oslo; **Rome**; Bern"]],
        [["The games were in", "Oslo", "Rome", "Bern", "b"]],
        [["Where? a) Oslo b) Rome c) Bern"]],
        [["Where?"], ["a) Oslo"], ["b) Rome"], ["c) Bern"]],
        [["Where?", "Rome"]],
    ],
)
def test_a_sheet_of_questions_in_any_layout_is_refused_without_headings(rows):
    with pytest.raises(UnreadableFileError, match=r"no headings .* on the sheet “Sport”"):
        read(workbook(Art=[HEADER[2:], WHO[2:]], Sport=rows))


def test_a_sheet_of_scores_or_advice_is_only_skipped():
    scores = [["Team", "May", "June", "July", "Total"], ["Red Lions", 4, 5, 6, 15]]
    advice = [["How do we play?", "Each team rolls the die in turn, and the highest roll starts."]]
    assert read(workbook([HEADER, WHO, WHERE], Scores=scores, Advice=advice)) == BOTH


def write_ods(rows, styles=""):
    """Each cell is its text, or that with its attributes."""

    def cell(text, attributes=""):
        tag = "covered-table-cell" if attributes == "covered" else "table-cell"
        return f"<{tag} {attributes * (attributes != 'covered')}><p>{text}</p></{tag}>"

    cells = ([cell(*c) if isinstance(c, tuple) else cell(c) for c in row] for row in rows)
    body = "".join(f"<table-row>{''.join(row)}</table-row>" for row in cells)
    with ZipFile("deck.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr(
            "content.xml",
            f"<document-content><automatic-styles>{styles}</automatic-styles><body><spreadsheet>"
            f'<table name="Quiz">{body}</table></spreadsheet></body></document-content>',
        )
    return Path("deck.ods")


def test_merged_cells_of_an_ods_count():
    rows = [
        ["question", ("answers", 'number-columns-spanned="3"'), *[("", "covered")] * 2, "", "key"],
        ["Who?", "Ann", "Bo", "Cy", "checked", ("b", 'number-rows-spanned="2"')],
        ["Where?", "Oslo", "Rome", "Bern", "ask Jan", ("c", "covered")],
    ]
    assert [q[3:] for q in read(write_ods(rows))] == [(BOTH[0][3], 1), (BOTH[1][3], 1)]


@pytest.mark.parametrize(
    ("script", "text", "correct"),
    [
        ("complex", "רומא", 1),
        ("asian", "東京", 1),
        ("complex", "Rome", None),
        ("asian", "רומא", None),
    ],
)
def test_an_ods_has_a_bold_for_each_kind_of_script(script, text, correct):
    style = (
        '<style name="own" family="table-cell">'
        f'<text-properties font-weight="normal" font-weight-{script}="bold"/></style>'
    )
    rows = [HEADER[2:], ["Where?", "Oslo", (text, 'style-name="own"'), "Bern"]]
    assert answers(write_ods(rows, style)) == [correct]


def test_an_xls_may_name_a_font_that_it_lacks():
    original = Path(__file__).with_name("saved") / "deck.xls"
    content = bytearray(original.read_bytes())
    fonts = xlrd.open_workbook(original, formatting_info=True).font_list
    for style in re.finditer(b"\xe0\x00\x14\x00", content):  # an XF record starts with its font
        if fonts[content[style.end()]].weight < 600:
            content[style.end()] = 200
    Path("deck.xls").write_bytes(content)
    assert read(Path("deck.xls")) == read(original)


@pytest.mark.parametrize(
    "command", [["print", "--only", "cards"], ["export"], ["export", "--out", "-"]]
)
def test_printing_and_exporting_say_what_was_skipped(run, command):
    result = run(*command, workbook([HEADER, WHO, WHERE], Scores=[["Red", 4]]))
    assert result.exit_code == 0
    assert "Skipped the sheet “Scores”" in result.stderr


def test_a_sorted_question_that_looks_like_headings_is_a_question():
    vitamin = [1, "Food", "The vitamin in lemons is", "A", "B", Bold("C")]
    found = read(workbook([vitamin, WHO, HEADER, WHERE]))
    assert found == [(1, "Food", vitamin[2], ["A", "B", "C"], 2), *BOTH]


@pytest.mark.parametrize("place", [1, 2, 5, 6, 9])
@pytest.mark.parametrize(("heading", "value"), [(None, None), ("Points", 2), ("Clue", "Think")])
def test_a_column_added_to_a_row_per_card_changes_no_category(place, heading, value):
    header, row = ["card", "Art", *"abc", "Sport", *"abc"], [1, *WHO[2:], *WHERE[2:]]
    header.insert(place, heading)
    row.insert(place, value)
    assert read(workbook([header, row])) == BOTH


def test_variants_under_no_category_are_not_lost_in_silence():
    header = ["card", "Art", *"abc", None, *"abc", "Film", *"abc"]
    with pytest.raises(UnreadableFileError, match="“a” in Quiz!G1 belongs to no question"):
        read(workbook([header, [1, *WHO[2:], *WHERE[2:], *WHO[2:]]]))


def test_repeated_headings_are_no_card_of_open_questions():
    header = ["card", "Art", "correct", "Sport", "correct"]
    cells = ["Who? a) Ann b) Bo c) Cy", "b", "Where? a) Oslo b) Rome c) Bern", "c"]
    assert read(workbook([header, [1, *cells], header])) == BOTH


def test_an_error_value_is_no_card_number():
    draft = read_draft(text_file([HEADER, WHO, ["#DIV/0!", *WHERE[1:]]]))
    assert [question.card for question in draft.questions] == [1, None]
    assert "“#DIV/0!” in A3" in draft.notes[1]


def test_rows_above_headings_that_were_named_are_read():
    path = workbook([WHO, ["card", "Thema", "Frage", *"abc"], WHERE])
    assert read(path, columns="category=Thema,question=Frage") == BOTH


def test_a_score_sheet_beside_a_deck_is_skipped_and_a_sheet_of_sums_is_not():
    art = [["question", "a", "b", "c"], ["Who painted Guernica?", "Dali", Bold("Picasso"), "Miro"]]
    sums = [["Sum", 1, 2, 3], ["2 + 2", 3, Bold("4"), 5]]
    scores = [["Team", 1, 2, 3, "Total"], ["Night Owls", 3, 0, 3, 6], ["Foxes", 2.5, None, 1, 3.5]]
    draft = read_draft(workbook(Art=art, Sums=sums, Scores=scores))
    assert [question.text.text for question in draft.questions] == [art[1][0], "2 + 2"]
    assert "Skipped the sheet “Scores”: it looks like a table of scores." in draft.notes
