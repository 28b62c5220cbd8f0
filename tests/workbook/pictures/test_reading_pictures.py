"""Each way of giving a question a picture, and each way in which that goes wrong."""

import base64
import os
import struct
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import pytest
from PIL import Image

import deckforge
from deckforge.model.errors import UnreadableFileError
from deckforge.storage.pictures import read_picture
from deckforge.workbook import reading
from deckforge.workbook.reading import read_bank, read_draft
from tests.decks import SHARED, make_deck, needs_shared, typing, write_workbook
from tests.pictures import (
    COLOURS,
    colour_at,
    colours_by_text,
    floating,
    picture_bytes,
    rewrite_zip,
    write_picture_deck,
)

FIRST, SECOND = "What is History riddle 1?", "What is Science riddle 1?"
SHEET, DRAWING = "xl/worksheets/sheet1.xml", "xl/drawings/drawing1.xml"


def found(path):
    return colours_by_text(read_draft(Path(path)).questions)


def findings(path):
    return [(f.code, f.place.cell) for f in deckforge.validate(path)]


def links(**targets):
    each = (f'<Relationship Id="{i}" Type="x/image" Target="{t}"/>' for i, t in targets.items())
    return f"<Relationships>{''.join(each)}</Relationships>"


def replacing(old, new):
    def change(part):
        assert old in part
        return part.replace(old, new, 1)

    return change


@pytest.mark.parametrize(
    "name", ["photos/secret-red.jpg", "PHOTOS\\Secret-Red.JPG", "./photos/secret-red", "../x/../"]
)
@pytest.mark.parametrize("heading", ["Image", "Obrázek"])
def test_a_name_is_a_path_from_the_deck_in_any_case(name, heading):
    Path("x").mkdir()
    name = name.replace("../x/../", "../x/photos/secret-red.jpg")
    assert found(write_picture_deck("x/deck.xlsx", G1=heading, G2=name))[FIRST] == "red"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("photos/secret-rod.jpg", "missing-picture"),
        ("https://example.invalid/a.jpg", "missing-picture"),
        ("\\\\server\\share\\a.jpg", "missing-picture"),
        ("photos", "missing-picture"),
        ("notes.txt", "unreadable-picture"),
        ("text.jpg", "unreadable-picture"),
        ("cut.jpg", "unreadable-picture"),
        ("cut.png", "unreadable-picture"),
        ("huge.png", "unreadable-picture"),
    ],
)
def test_a_name_that_gives_no_picture_is_an_error_in_its_cell(name, code):
    Path("notes.txt").write_bytes(picture_bytes())  # its name alone keeps it closed
    Path("text.jpg").write_text("%!PS-Adobe-3.0 EPSF-3.0")
    Path("cut.jpg").write_bytes(picture_bytes()[:-900])
    Path("cut.png").write_bytes((png := picture_bytes(kind="PNG"))[:-900])
    header = b"IHDR" + struct.pack(">II", 9000, 9000) + png[24:29]
    Path("huge.png").write_bytes(png[:12] + header + zlib.crc32(header).to_bytes(4) + png[33:])
    (finding,) = deckforge.validate(write_picture_deck(G2=name))
    assert (finding.code, finding.place.cell, finding.severity) == (code, "G2", "error")
    assert ("80 megapixels" in finding.message) == (name == "huge.png")


def test_a_column_of_historical_figures_names_no_files():
    path = write_workbook(edit=typing(G1="Figure", G2="Napoleon", G3="Cleopatra"))
    assert findings(path) == []
    assert read_draft(path).questions[0].own_columns["Figure"].text == "Napoleon"


@pytest.mark.parametrize(
    ("headings", "row"),
    [
        ("Picture,Question,a,b,correct," * 2, ",One?,x,y,a,a.jpg,Two?,v,w,b"),
        ("Question,a,b,correct,Picture," * 2, "One?,x,y,a,,Two?,v,w,b,a.jpg"),
        ("Art,a,b,correct,Photos,a,b,correct,Picture", "One?,x,y,a,Two?,v,w,b,a.jpg"),
        ("Riddle,Picture,a,b,correct", "One?,,x,y,a\nTwo?,a.jpg,v,w,b"),
    ],
)
def test_a_picture_column_goes_with_its_own_questions(headings, row):
    Path("a.jpg").write_bytes(picture_bytes())
    Path("deck.csv").write_text(f"{headings}\n{row}\n")
    assert found("deck.csv") == {"Two?": "red"}


def test_a_photo_stands_upright_by_its_exif():
    path = write_picture_deck()
    (exif := Image.Exif())[274] = 6
    Path("photos/secret-red.jpg").write_bytes(picture_bytes(right="blue", exif=exif))
    picture = read_draft(path).questions[0].picture
    assert (picture.width, picture.height) == (400, 600)
    assert colour_at(read_picture(picture), down=0.9) == "blue"


def test_a_floating_picture_belongs_to_the_row_under_its_centre():
    path = write_workbook(edit=floating(C1="blue", G2="red", G30="green"))
    assert found(path) == {FIRST: "red"}
    assert findings(path) == [("stray-picture", "G30")]
    lower = replacing(b"<row>1</row><rowOff>0<", b"<row>1</row><rowOff>400000<")
    assert found(rewrite_zip(path, {DRAWING: lower})) == {SECOND: "red"}


def test_a_second_picture_in_a_row_is_reported():
    assert findings(write_workbook(edit=floating(G2="red", I2="blue"))) == [("stray-picture", "I2")]


def test_a_picture_in_a_merged_cell_serves_each_of_its_rows():
    path = write_workbook(
        edit=lambda sheet: (sheet.merge_cells("G2:G3"), floating(G2="red")(sheet))
    )
    assert found(path) == {FIRST: "red", SECOND: "red"}


def test_only_what_the_author_left_in_the_crop_is_shown():
    path = write_workbook(edit=floating(G2=picture_bytes(right="blue")))
    whole = read_draft(path).questions[0].picture
    crop = replacing(b"<a:stretch", b'<a:srcRect xmlns:a="a" l="55000"/><a:stretch')
    picture = read_draft(rewrite_zip(path, {DRAWING: crop})).questions[0].picture
    assert (picture.width, picture.height) == (270, 400)
    assert colour_at(read_picture(picture), across=0.02) == "blue"
    assert picture != whole


def test_a_picture_placed_in_a_cell():
    path = write_workbook(edit=typing(G2="#VALUE!"))
    parts = {
        SHEET: replacing(b'<c r="G2"', b'<c vm="1" r="G2"'),
        "xl/metadata.xml": '<m><futureMetadata name="XLRICHVALUE"><bk><rvb i="0"/></bk>'
        '</futureMetadata><valueMetadata><bk><rc t="1" v="0"/></bk></valueMetadata></m>',
        "xl/richData/rdrichvalue.xml": '<d><rv s="0"><v>5</v><v>1</v></rv></d>',
        "xl/richData/rdrichvaluestructure.xml": '<d><s><k n="CalcOrigin"/>'
        '<k n="_rvRel:LocalImageIdentifier"/></s></d>',
        "xl/richData/richValueRel.xml": '<d><rel id="a"/><rel id="b"/></d>',
        "xl/richData/_rels/richValueRel.xml.rels": links(a="../media/1.jpg", b="../media/2.jpg"),
        "xl/media/1.jpg": picture_bytes("red"),
        "xl/media/2.jpg": picture_bytes("green"),
    }
    assert found(rewrite_zip(path, parts)) == {FIRST: "green"}
    assert findings(path) == []


def test_a_picture_as_wps_keeps_it():
    path = write_workbook(edit=typing(G1="Picture", G3='=_xlfn.DISPIMG("ID_7",1)'))
    parts = {
        "xl/cellimages.xml": '<d><cellImage><pic><cNvPr name="ID_7"/><blip embed="a"/></pic>'
        "</cellImage></d>",
        "xl/_rels/cellimages.xml.rels": links(a="media/1.png"),
        "xl/media/1.png": picture_bytes("blue", kind="PNG"),
    }
    assert found(rewrite_zip(path, parts)) == {SECOND: "blue"}
    assert findings(path) == []


def test_an_ods_picture_by_its_centre_and_its_crop():
    def row(*texts, more=""):
        cells = "".join(f"<table-cell><p>{text}</p></table-cell>" for text in texts)
        return f'<table-row style-name="tall">{cells}{more}</table-row>'

    frame = (
        '<table-cell><frame style-name="cut" x="0cm" y="1.5cm" width="3cm" height="2cm">'
        '<image href="Pictures/a.png"/></frame></table-cell>'
    )
    content = (
        '<d><automatic-styles><style name="tall"><p row-height="2cm"/></style><style name="cut">'
        '<p clip="rect(0in, 0in, 0in, 3.3in)"/></style></automatic-styles><body><spreadsheet>'
        f'<table name="S">{row("category", "question", "a", "b", "correct")}'
        f"{row('Art', 'One?', 'x', 'y', 'a', more=frame)}{row('Sport', 'Two?', 'v', 'w', 'b')}"
        "</table></spreadsheet></body></d>"
    )
    with zipfile.ZipFile("deck.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", content)
        archive.writestr("Pictures/a.png", picture_bytes(right="blue", kind="PNG", dpi=(100, 100)))
    one, two = read_draft(Path("deck.ods")).questions
    assert (one.picture, two.picture.width) == (None, 270)
    assert colour_at(read_picture(two.picture), across=0.02) == "blue"


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("red plain green asks holds", {2: "green", 3: "blue"}),
        ("red asks green asks blue", {1: "green", 2: "blue"}),
        ("red asks green asks plain", {1: "red", 2: "green"}),
        ("asks red plain green plain", {1: "red", 2: "green"}),
        ("plain red plain", {}),
    ],
)
def test_a_word_picture_goes_to_the_question_that_holds_it_or_speaks_of_it(order, expected):
    lines, number = [], 0
    for word in order.split():
        if word in COLOURS:
            lines.append(word)
        else:
            number += 1
            lines.append(f"{number}. Who is {'in this photo' if word == 'asks' else 'she'}?")
            lines += ["blue"] * (word == "holds") + ["a) Ann", "b) Bo (correct)", "c) Cy"]
    body = "".join(
        f'<p><r><drawing><pic><blip embed="{line}"/></pic></drawing></r></p>'
        if line.isalpha()
        else f"<p><r><t>{line}</t></r></p>"
        for line in lines
    )
    with zipfile.ZipFile("test.docx", "w") as archive:
        main = links(a="word/document.xml").replace("x/image", "x/officeDocument")
        archive.writestr("_rels/.rels", main)
        archive.writestr("word/document.xml", f"<d><body>{body}</body></d>")
        colours = {colour: f"media/{colour}.jpg" for colour in ("red", "green", "blue")}
        archive.writestr("word/_rels/document.xml.rels", links(**colours))
        for colour, part in colours.items():
            archive.writestr(f"word/{part}", picture_bytes(colour))
    bank = read_bank(Path("test.docx"))
    numbered = enumerate(bank.questions, 1)
    assert {n: colour_at(read_picture(q.picture)) for n, q in numbered if q.picture} == expected
    assert any("Left out 1 picture" in note for note in bank.notes) == (not expected)


def test_a_moodle_question_brings_its_file():
    Path("bank.xml").write_text(
        '<quiz><question type="shortanswer"><questiontext format="html"><text><![CDATA[Who? '
        '<img src="@@PLUGINFILE@@/a%20b.jpg?time=1">]]></text><file name="a b.jpg" '
        f'encoding="base64">{base64.b64encode(picture_bytes("green")).decode()}</file>'
        '</questiontext><answer fraction="100"><text>Ann</text></answer></question></quiz>'
    )
    (question,) = read_bank(Path("bank.xml")).questions
    assert (colours_by_text([question]), question.unfit) == ({"Who?": "green"}, None)


def test_one_wording_with_other_pictures_is_no_repeat():
    same = dict.fromkeys(["C2", "C9", "C10"], "Whose flag is this?") | {"E2": "Peru", "D9": "Peru"}
    assert findings(write_picture_deck(**same)) == []
    repeated = write_picture_deck(**same, G9="photos/secret-red.jpg")
    assert findings(repeated) == [("duplicate-question", "C9")]


def test_only_pictures_may_take_a_workbook_over_the_limit(monkeypatch):
    monkeypatch.setattr(reading, "MAX_FILE_BYTES", 40_000)
    path = write_workbook(edit=floating(G2=picture_bytes() + os.urandom(50_000)))
    assert found(path) == {FIRST: "red"}
    with pytest.raises(UnreadableFileError, match="too large"):
        read_draft(rewrite_zip(path, {"xl/other.bin": os.urandom(50_000)}))


def test_a_deck_without_pictures_imports_nothing_for_them():
    program = (
        "import sys, deckforge; deckforge.validate(sys.argv[1]); "
        "print([m for m in sys.modules if m == 'PIL' or 'workbook.pictures' in m])"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, write_workbook()], capture_output=True, check=True
    )
    assert done.stdout.strip() == b"[]"


@needs_shared
@pytest.mark.parametrize(
    "name",
    [
        "by-name.xlsx",
        "floating.xlsx",
        "floating.ods",
        "in-cell.xlsx",
        "overlapping-the-row-above.xlsx",
    ],
)
def test_decks_as_spreadsheet_programs_save_them(name):
    questions = read_draft(SHARED / "pictures" / name).questions
    sizes = {
        n: (q.picture.width, q.picture.height) for n, q in enumerate(questions, 1) if q.picture
    }
    assert sizes == {1: (451, 300), 8: (600, 400), 9: (640, 427)}
    assert findings(SHARED / "pictures" / name) == []


def test_a_file_that_was_replaced_after_it_was_measured_is_not_shown():
    picture = read_draft(write_picture_deck()).questions[0].picture
    Path("photos/secret-red.jpg").write_bytes(picture_bytes("blue", size=(100, 900)))
    with pytest.raises(UnreadableFileError, match="changed"):
        read_picture(picture)


def test_of_many_missing_files_only_the_first_are_compared_with_the_folder():
    cells = {f"G{row}": "photos/secret-rod.jpg" for row in range(2, 32)}
    questions = read_draft(write_picture_deck(deck=make_deck(5), **cells)).questions
    hinted = ["Did you mean" in question.picture_fault.message for question in questions]
    assert hinted == [True] * 20 + [False] * 10
