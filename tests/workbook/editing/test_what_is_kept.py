"""An edit changes what it names, in the file's own manner, and nothing else."""

import csv
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Border, Font, PatternFill, Side
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table

import deckforge
from deckforge.jobs.steps.editing import open_deck, open_for, save_revision
from deckforge.jobs.steps.loading import DeckRequest, load_deck
from deckforge.model.draft import DraftQuestion, Entry, Mark
from deckforge.model.edits import (
    AddColumns,
    AddQuestion,
    RemoveQuestion,
    ReorderVariants,
    SetCategory,
    SetCell,
    SetDetail,
    SetKey,
    SetSetting,
    SetText,
    SetVariant,
    SwapQuestions,
)
from deckforge.model.errors import UnwritableFileError
from deckforge.model.place import Place
from deckforge.storage.files import write_whole
from deckforge.storage.undo import FileChangedError
from deckforge.workbook.editing.content import Content, RefusedEditError
from deckforge.workbook.editing.conversion import write_xlsx_copy
from deckforge.workbook.editing.xlsx import XlsxDocument
from tests.editing import edit_deck
from tests.pictures import colours_by_text, floating, picture_bytes
from tests.workbook.sheets import Bold, read, rich, text_file, workbook

HEAD = ["card", "category", "question", "a", "b", "c"]
ROWS = [
    [1, "Art", "Who painted it?", Bold("Goya"), "Klee", "Munch"],
    [1, "Film", "Who shot it?", "Lang", Bold("Ozu"), "Varda"],
    [2, "Art", "Who carved it?", "Arp", "Moore", Bold("Rodin")],
    [2, "Film", "Who cut it?", Bold("Coates"), "Murch", "Allen"],
]
C2, C3, C4, C5 = (Place("Quiz", row, 3) for row in range(2, 6))


def edit(path, *edits):
    return edit_deck(DeckRequest(Path(path)), edits)


def sheet_of(path):
    return openpyxl.load_workbook(path, rich_text=True).worksheets[0]


def new(category, text="What is new?", variants=("One", "Two", "Three"), correct=1):
    entries = tuple(map(Entry, variants))
    return DraftQuestion(None, Entry(category), Entry(text), entries, (Mark((correct,)),))


def test_other_parts_keep_their_bytes_and_a_shared_string_its_other_cells():
    deck = workbook([HEAD, *ROWS], Notes=[["Who painted it?"]])
    with ZipFile(deck) as old:
        before = {name: old.read(name) for name in old.namelist()}
    edit(deck, SetText(C2, "Who drew <it> & _x0041_\x07?"))
    with ZipFile(deck) as now:
        assert [n for n in before if before[n] != now.read(n)] == ["xl/worksheets/sheet1.xml"]
    assert read(deck)[0][2] == "Who drew <it> & _x0041_\x07?"
    assert openpyxl.load_workbook(deck)["Notes"]["A1"].value == "Who painted it?"


def test_emphasis_colour_and_raised_text_survive_in_a_changed_cell():
    red, raised = InlineFont(i=True, color="FFFF0000"), InlineFont(vertAlign="superscript")
    text = CellRichText(["Is ", TextBlock(red, "Guernca"), " 27 m", TextBlock(raised, "2"), " ?"])
    deck = workbook([HEAD, [1, "Art", text, *ROWS[0][3:]], *ROWS[1:]])
    edit(deck, SetText(C2, "Is Picasso's Guernica about 27 m²?"))
    runs = [(r.text, r.font.i, r.font.vertAlign) for r in sheet_of(deck)["C2"].value]
    assert runs == [
        ("Is Picasso's ", False, None),
        ("Guernica", True, None),
        (" about 27 m", False, None),
        ("2", False, "superscript"),
        ("?", False, None),
    ]
    assert sheet_of(deck)["C2"].value[1].font.color.rgb == "FFFF0000"


def test_a_variant_moves_with_its_format_and_comment_and_borders_stay():
    def decorate(book):
        cell = book["Quiz"]["D2"]
        cell.value, cell.number_format, cell.comment = 0.5, "0%", Comment("Checked", "A")
        cell.fill, cell.border = PatternFill("solid", fgColor="FF00FF00"), Border(Side("thin"))

    deck = workbook(
        [[*HEAD, "note a", "note b", "note c"], [*ROWS[0], "x", "y", "z"], *ROWS[1:]], edit=decorate
    )
    edit(deck, ReorderVariants(C2, (1, 2, 0)))
    sheet = sheet_of(deck)
    assert [cell.value for cell in sheet[2]][3:] == ["Klee", "Munch", 0.5, "y", "z", "x"]
    moved, left = sheet["F2"], sheet["D2"]
    assert (moved.font.b, moved.fill.fgColor.rgb, moved.comment.text) == (
        True,
        "FF00FF00",
        "Checked",
    )
    assert (left.border.left.style, moved.border.left.style, left.comment) == ("thin", None, None)


def test_a_swap_takes_the_authors_cells_along_and_formulas_are_recalculated():
    def decorate(book):
        sheet = book["Quiz"]
        sheet["G2"].hyperlink = "https://example.org/goya"
        book.calculation.fullCalcOnLoad = False
        sheet.row_dimensions[2].height = 90
        for row in range(2, 6):
            sheet.cell(row, 8, f"=LEN(C{row})")

    rows = [[*row, f"p. {number}"] for number, row in enumerate(ROWS)]
    deck = workbook([[*HEAD, "source", "length"], *rows], edit=decorate)
    edit(deck, SwapQuestions(C2, C4))
    sheet = sheet_of(deck)
    assert [cell.value for cell in sheet[4]] == [2, *rows[0][1:], "=LEN(C4)"]
    assert [sheet.row_dimensions[row].height for row in (2, 4)] == [None, 90]
    assert (sheet["G4"].hyperlink.target, sheet["G2"].hyperlink) == (
        "https://example.org/goya",
        None,
    )
    with ZipFile(deck) as now:
        assert b'fullCalcOnLoad="1"' in now.read("xl/workbook.xml")


def test_a_formula_is_not_overwritten():
    deck = workbook([HEAD, *ROWS], edit=lambda book: book["Quiz"].cell(2, 5, "=F3"))
    before = deck.read_bytes()
    for change in (
        SetVariant(C2, 1, "Dali"),
        ReorderVariants(C2, (1, 0, 2)),
        SwapQuestions(C2, C4),
    ):
        with pytest.raises(RefusedEditError):
            edit(deck, SetText(C3, "Who made it?"), change)
    assert deck.read_bytes() == before


def test_an_edit_that_would_be_misread_is_stopped():
    packed = [[*row[:3], rich("a) One  b) ", Bold("Two"), "  c) Three")] for row in ROWS]
    deck = workbook([[*HEAD[:3], "answers"], *packed])
    before = deck.read_bytes()
    with pytest.raises(RefusedEditError, match="Quiz!C2 would be read as"):
        edit(deck, SetVariant(C2, 2, "Three  d) Four"))
    assert deck.read_bytes() == before


def test_a_file_that_changed_since_it_was_read_is_refused():
    deck = workbook([HEAD, *ROWS])
    revision = open_deck(DeckRequest(deck)).apply([SetKey(C2, 2)])
    edit(deck, SetKey(C2, 1))
    with pytest.raises(FileChangedError):
        save_revision(revision)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (["A", "B", "C", "A"], "C"),
        (["Option 1", "Option 2", "Option 3", "Option 1"], "Option 3"),
        (["a) Goya", "b) Ozu", "c) Rodin", "a) Coates"], "c) Munch"),
        ([1, 2, 3, 1], 3),
        ([None, "b", "c", "a"], "c"),
    ],
)
def test_a_key_is_written_as_its_column_does(keys, expected):
    rows = [[*row[:3], *map(str, row[3:]), key] for row, key in zip(ROWS, keys, strict=True)]
    deck = workbook([[*HEAD, "correct"], *rows])
    edit(deck, SetKey(C2, 2))
    assert (sheet_of(deck)["G2"].value, sheet_of(deck)["F2"].font.b) == (expected, False)


def test_a_key_settles_marks_that_are_missing_or_doubled():
    rows = [[*ROWS[0][:3], "x", "y", "z"], [*ROWS[1][:3], Bold("x"), Bold("y"), "z"], *ROWS[2:]]
    deck = workbook([HEAD, *rows])
    edit(deck, SetKey(C2, 1), SetKey(C3, 2))
    assert [question[-1] for question in read(deck)] == [1, 2, 2, 0]


def test_new_letters_in_correct_and_wrong_columns_are_told():
    deck = workbook(
        [[*HEAD[:3], "correct", "wrong 1", "wrong 2"], *[[*r[:3], "x", "y", "z"] for r in ROWS]]
    )
    texts = [SetText(place, f"Who else, {place.row}?") for place in (C2, C3, C4, C5)]
    assert "letters" in edit(deck, *texts).notes[0]


def test_open_questions():
    deck = workbook([[*HEAD[:3], "answer"], *[[*row[:3], row[4]] for row in ROWS]])
    additions = [
        AddQuestion(3, new(name, variants=[name * 2], correct=0)) for name in ("Art", "Film")
    ]
    edit(deck, SetVariant(C2, 0, "Dali"), SwapQuestions(C3, C5), *additions)
    answers = [(variants, correct) for *_, variants, correct in read(deck)]
    assert answers == [
        ([each], 0) for each in ("Dali", "Murch", "Moore", "Ozu", "ArtArt", "FilmFilm")
    ]


def test_a_question_becomes_open_and_gains_variants_again():
    deck = workbook([HEAD, *ROWS])
    edit(deck, SetVariant(C2, 2, ""), SetVariant(C2, 1, ""))
    assert read(deck)[0][3:] == (["Goya"], 0)
    edit(deck, SetVariant(C2, 1, "Dali"), SetVariant(C2, 2, "Miro"), SetKey(C2, 1))
    assert read(deck)[0][3:] == (["Goya", "Dali", "Miro"], 1)


def test_settings_columns_and_details_are_added():
    deck = workbook([HEAD, *ROWS])
    edit(deck, SetSetting("Title", "Quiz"), SetSetting("Colour: Art", "#112233"))
    edit(
        deck,
        SetSetting("title", "Our Quiz"),
        AddColumns(("Checked",)),
        SetDetail(C3, "ignore", "all"),
    )
    edit(deck, SetCell(Place("Quiz", 2, 7), "=yes"))
    loaded = load_deck(DeckRequest(deck))
    assert (loaded.title, loaded.categories[0].color) == ("Our Quiz", "#112233")
    assert loaded.cards[0].questions[1].ignore == ("all",)
    book = openpyxl.load_workbook(deck)
    assert [cell.value for cell in book["Quiz"][1]][6:] == ["Checked", "ignore"]
    assert (book["Quiz"]["G2"].data_type, book["Settings"].max_row) == ("s", 3)
    with pytest.raises(RefusedEditError, match="could not be used"):
        edit(deck, SetSetting("Colour: Art", "no such colour"))


def test_a_starter_workbook_is_filled_in_and_becomes_the_users_own(run):
    run("new", "--category", "Art", "--category", "Film", "--out", "deck.xlsx")
    rows = sheet_of("deck.xlsx").max_row
    edit(
        "deck.xlsx",
        AddQuestion(2, new("Film")),
        AddQuestion(2, new("Art")),
        SetSetting("Credits", "Us"),
    )
    assert [(question[0], question[1]) for question in read(Path("deck.xlsx"))[2:]] == [
        (2, "Art"),
        (2, "Film"),
    ]
    assert sheet_of("deck.xlsx").max_row == rows
    with pytest.raises(UnwritableFileError):
        write_whole(Path("deck.xlsx"), b"another command's output")


def test_a_table_grows_with_its_questions_and_a_footer_is_not_overwritten():
    deck = workbook(
        [HEAD, *ROWS], edit=lambda b: b["Quiz"].add_table(Table(displayName="T", ref="A1:F5"))
    )
    edit(deck, AddQuestion(3, new("Art")))
    assert sheet_of(deck).tables["T"].ref == "A1:F6"
    deck = workbook([HEAD, *ROWS, [None, None, "Total: 4"]])
    with pytest.raises(RefusedEditError, match=r"C6 is in the way.* 2 more questions"):
        edit(deck, AddQuestion(3, new("Art")), AddQuestion(4, new("Art")))


def test_new_cards_get_their_captions():
    rows = [
        HEAD[1:],
        ["Card 1"],
        *[r[1:] for r in ROWS[:2]],
        ["Card 2"],
        *[r[1:] for r in ROWS[2:]],
    ]
    deck = workbook(rows)
    edit(deck, AddQuestion(3, new("Art")), AddQuestion(3, new("Film")))
    assert [row[0] for row in sheet_of(deck).values][-3:] == ["Card 3", "Art", "Film"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
@pytest.mark.parametrize(
    ("sign", "end", "quote"), [(";", "\r\n", ""), ("\t", "\n", ""), (",", "\r", '"')]
)
def test_a_text_file_keeps_its_manner(encoding, sign, end, quote):
    def file(*rows):
        lines = (sign.join(f"{quote}{field}{quote}" for field in row) for row in rows)
        return f"sep={sign}{end}{end.join(lines)}".encode(encoding)

    head = [*HEAD, "correct"]
    rows = [[*row[:2], f"Čí {row[2]}", *row[3:], "a"] for row in ROWS]
    Path("deck.csv").write_bytes(file(head, *rows))
    first = Place(None, 2, 3)
    changes = [SetText(first, "Kdo to řekl?"), SetKey(first, 2), AddQuestion(3, new("Art"))]
    revision = open_deck(DeckRequest(Path("deck.csv"), encoding=encoding)).apply(changes)
    rows[0][2], rows[0][-1] = "Kdo to řekl?", "c"
    assert revision.content == file(
        head, *rows, [3, "Art", "What is new?", "One", "Two", "Three", "b"]
    )


@pytest.mark.parametrize(("mark", "repeats"), [("bold", True), ("tick", True), ("tick", False)])
def test_variants_under_one_another(mark, repeats):
    rows = [[*HEAD[:3], "answer", *["correct"] * (mark == "tick")]]
    for row in ROWS:
        for index, variant in enumerate(row[3:]):
            marked = [variant] if mark == "bold" else [str(variant), "x" * (type(variant) is Bold)]
            rows.append([*(row[:3] if repeats or not index else [None] * 3), *marked])
    deck = workbook(rows)
    one, two, three = (Place("Quiz", row, 3) for row in (2, 5, 8))
    changes = [SetText(one, "Who drew it?"), SetKey(one, 1), ReorderVariants(two, (1, 2, 0))]
    edit(deck, *changes, SwapQuestions(one, three), AddQuestion(3, new("Art")))
    assert read(deck) == [
        (1, "Art", "Who carved it?", ["Arp", "Moore", "Rodin"], 2),
        (1, "Film", "Who shot it?", ["Ozu", "Varda", "Lang"], 0),
        (2, "Art", "Who drew it?", ["Goya", "Klee", "Munch"], 1),
        (2, "Film", "Who cut it?", ["Coates", "Murch", "Allen"], 0),
        (3, "Art", "What is new?", ["One", "Two", "Three"], 1),
    ]


def test_tables_side_by_side():
    deck = workbook([[*HEAD, None, *HEAD], [*ROWS[0], None, *ROWS[2]], [*ROWS[1], None, *ROWS[3]]])
    additions = [AddQuestion(3, new(name, f"Which {name}?")) for name in ("Art", "Film")]
    edit(deck, SwapQuestions(C2, Place("Quiz", 2, 10)), *additions)
    assert [question[:3] for question in sorted(read(deck))] == [
        (1, "Art", "Who carved it?"),
        (1, "Film", "Who shot it?"),
        (2, "Art", "Who painted it?"),
        (2, "Film", "Who cut it?"),
        (3, "Art", "Which Art?"),
        (3, "Film", "Which Film?"),
    ]


def test_pictures_move_with_their_questions_and_can_be_named():
    deck = workbook([HEAD, *ROWS], edit=lambda book: floating(H2="red", H4="blue")(book["Quiz"]))
    Path("leaf.jpg").write_bytes(picture_bytes("green"))
    revision = edit(deck, SwapQuestions(C2, C4), SetDetail(C3, "picture", "leaf.jpg"))
    assert colours_by_text(open_deck(DeckRequest(deck)).draft.questions) == {
        "Who painted it?": "red",
        "Who shot it?": "green",
        "Who carved it?": "blue",
    }
    assert revision.question(C4).text.text == "Who painted it?"


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ('=HYPERLINK("x")', '="=HYPERLINK(""x"")"'),
        ("-5+3", '="-5+3"'),
        ("- none", '="- none"'),
        ("-5 °C", "-5 °C"),
    ],
)
def test_a_text_file_gets_nothing_that_a_spreadsheet_would_calculate(text, field):
    deck = text_file([[*HEAD, "correct"], *([*row, "a"] for row in ROWS)])
    edit(deck, SetVariant(Place(None, 2, 3), 1, text))
    assert list(csv.reader(deck.read_text("utf-8").splitlines()))[1][4] == field
    assert read(deck)[0][3][1] == text


def test_an_xlsx_copy_keeps_an_error_an_error_and_odd_text_as_it_is():
    rows = [[*row, "a"] for row in ROWS]
    rows[0][4], rows[1][2] = "#REF!", "Is _x0041_ a\x0bname?"
    deck = text_file([[*HEAD, "correct"], *rows])
    save_revision(open_for(DeckRequest(deck), copy := Path("copy.xlsx")), copy)
    assert read(copy) == read(deck)
    assert "cell-error" in [finding.code for finding in deckforge.validate(copy)]


def test_an_xlsx_copy_keeps_the_warnings_of_struck_out_text_and_a_hidden_column():
    def spoil(book):
        book.active["E2"].font = Font(strike=True)
        book.active.column_dimensions["F"].hidden = True

    book = open_deck(DeckRequest(workbook([HEAD, *ROWS], edit=spoil))).book
    Path("copy.xlsx").write_bytes(write_xlsx_copy(book, ""))
    assert {"struck-out-text", "hidden-column"} <= {f.code for f in deckforge.validate("copy.xlsx")}


def test_damage_in_a_part_that_reading_skips_is_refused():
    with ZipFile(deck := workbook([HEAD, *ROWS]), "a") as archive:
        archive.writestr("docProps/thumbnail.bin", "THUMBNAIL")
    deck.write_bytes(damaged := deck.read_bytes().replace(b"THUMBNAIL", b"THUMBNAIX"))
    with pytest.raises(RefusedEditError, match="damaged"):
        edit(deck, SetKey(C2, 1))
    assert deck.read_bytes() == damaged


def test_a_chart_called_settings_is_not_taken_for_the_sheet():
    deck = workbook([HEAD, *ROWS], edit=lambda book: book.create_chartsheet("settings"))
    with pytest.raises(RefusedEditError, match="Rename the chart"):
        edit(deck, SetSetting("Title", "Quiz"))


def test_settings_are_not_written_over_a_sheet_of_questions_with_that_name():
    with pytest.raises(RefusedEditError, match="holds questions"):
        edit(workbook(settings=[HEAD, *ROWS]), SetSetting("Title", "Quiz"))


def test_a_swap_takes_along_a_column_that_was_added_with_it():
    deck = workbook([HEAD, *ROWS])
    edit(deck, SetDetail(C2, "explanation", "In Madrid."), SwapQuestions(C2, C4))
    assert [cell.value for cell in sheet_of(deck)["G"]][1:] == [None, None, "In Madrid.", None]


def test_a_merged_card_number_stays_in_a_swap_and_a_merged_note_too():
    def merge(book):
        for cells in ("A2:A3", "A4:A5", "G2:G3"):
            book.active.merge_cells(cells)

    rows = [[*row, note] for row, note in zip(ROWS, ["Easy card", None, None, "Hard"], strict=True)]
    edit(deck := workbook([[*HEAD, "Remark"], *rows], edit=merge), SwapQuestions(C2, C4))
    assert [row[2::4] for row in sheet_of(deck).values][1::2] == [
        ("Who carved it?", "Easy card"),
        ("Who painted it?", None),
    ]


def test_a_macro_module_among_the_sheets_is_kept():
    module = b'<sheet xmlns:r="r" name="Module1" sheetId="9" state="veryHidden" r:id=""/></sheets>'
    with ZipFile(workbook([HEAD, *ROWS])) as plain, ZipFile("old.xlsx", "w") as old:
        for name in plain.namelist():
            old.writestr(name, plain.read(name).replace(b"</sheets>", module))
    edit("old.xlsx", SetKey(C2, 1))
    with ZipFile("old.xlsx") as changed:
        assert module in changed.read("xl/workbook.xml")


def test_a_change_that_would_turn_the_guess_of_the_encoding_says_the_way_out(monkeypatch):
    monkeypatch.setattr(
        "chardet.detect", lambda text, **_: {"encoding": "cp1252" if b"\xdf" in text else "cp1250"}
    )
    rows = [[*row[:2], f"Dvořák: {row[2]}", *row[3:], "a"] for row in ROWS]
    deck = text_file([[*HEAD, "correct"], *rows], encoding="cp1250")
    with pytest.raises(RefusedEditError, match="Save it as CSV UTF-8"):
        edit(deck, SetText(Place(None, 2, 3), "Wie groß?"))


def test_a_question_is_removed_beside_a_change_of_its_category():
    head = ["card", "category", "question", "correct", "wrong 1", "wrong 2"]
    deck = workbook([head, *([*map(str, row)] for row in ROWS)])
    edit(deck, SetCategory(C2, "Arts"), RemoveQuestion(C2))
    assert [cell.value for cell in sheet_of(deck)[2]] == ["1", "Arts", None, None, None, None]


def test_a_change_that_would_make_another_question_read_differently_is_stopped():
    deck = workbook([HEAD, *ROWS])
    with pytest.raises(RefusedEditError, match="C3 would be read as"):
        edit(deck, SetCell(Place("Quiz", 3, 5), "Wilder"))


def test_a_file_in_which_another_cell_has_changed_is_never_saved(monkeypatch):
    def write_too_much(document, patch):
        return write(document, replace(patch, cells=patch.cells | {Place("Quiz", 2, 7): Content()}))

    write = XlsxDocument.write
    monkeypatch.setattr(XlsxDocument, "write", write_too_much)
    deck = workbook([[*HEAD, "Author"], *([*row, "Ana"] for row in ROWS)])
    with pytest.raises(RefusedEditError, match="G2 would not read back"):
        edit(deck, SetKey(C3, 0))


def test_a_cell_that_an_array_formula_fills_is_not_overwritten():
    def fill(book):
        book.active["G2"] = ArrayFormula("G2:G5", "=LEN(C2:C5)")

    deck = workbook([[*HEAD, "Length"], *([*row, 12] for row in ROWS)], edit=fill)
    with pytest.raises(RefusedEditError, match="G4 holds a formula"):
        edit(deck, SetCell(Place("Quiz", 4, 7), "7"))
