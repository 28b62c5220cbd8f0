import datetime
import json
import re
from pathlib import Path

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText

import deckforge
from deckforge.model.draft import Oddity
from deckforge.workbook.formats.kinds import read_binary_book
from deckforge.workbook.reading import read_bank, read_draft
from tests.decks import SHARED, make_deck, needs_shared, write_workbook
from tests.workbook.sheets import Bold, plain, read, rich, text_file, workbook

HEADER = ["category", "question", "a", "b", "c"]
AS_SAVED = sorted(path.name for path in SHARED.glob("as-saved/*") if path.suffix != ".json")


def grid(path):
    return read_binary_book(path.read_bytes(), documents=False).sheets


def bold_of(cell):
    return "".join("".join(cell.text[s.start : s.end].split()) for s in cell.spans if s.bold)


texts = st.text("ab Ž<&\"'=_\n1", min_size=1, max_size=8).filter(str.strip)
runs = st.one_of(texts, texts.map(Bold))
cells = st.one_of(
    st.none(),
    runs,
    st.integers(-999, 10**9),
    st.lists(runs, min_size=1, max_size=3).map(lambda r: rich(*r)),
)


@given(st.lists(st.lists(cells, max_size=4), min_size=1, max_size=4))
def test_the_xlsx_reader_agrees_with_openpyxl(rows):
    path = workbook(Quiz=rows)
    theirs = {}
    for row in load_workbook(path, rich_text=True).active.iter_rows():
        for cell in (cell for cell in row if cell.value is not None):
            if isinstance(cell.value, CellRichText):
                bold = "".join(run.text for run in cell.value if run.font.b)
            else:
                bold = str(cell.value) if cell.font.b else ""
            theirs[cell.row, cell.column] = str(cell.value).strip(), "".join(bold.split())
    (sheet,) = grid(path)
    assert theirs == {
        (number, column): (cell.text, bold_of(cell))
        for number, row in sheet.rows.items()
        for column, cell in row.items()
    }


def shown(value, pattern, header=HEADER):
    def formatted(book):
        book["Quiz"]["C2"].number_format = pattern

    draft = read_draft(workbook([header, ["Art", "Which?", value, "x", "y"]], edit=formatted))
    return draft.questions[0].variants[0]


@pytest.mark.parametrize(
    ("value", "pattern", "text"),
    [
        (1968.0, "General", "1968"),
        (0.1 + 0.2, "General", "0.3"),
        (0.5, "0%", "50%"),
        (7, "000", "007"),
        (1234567, "#,##0", "1,234,567"),
        (0.75, "# ?/?", "3/4"),
        (12, '0" km"', "12 km"),
        (True, "General", "TRUE"),
    ],
)
def test_values_appear_as_the_author_sees_them(value, pattern, text):
    assert shown(value, pattern)[::2] == (text, None)


def test_a_date_is_shown_as_formatted_and_noted():
    assert shown(datetime.date(2024, 5, 1), "d.m.")[::2] == ("1.5.", Oddity.DATE)


def test_czech_headings_bring_a_decimal_comma():
    assert shown(3.5, "General", ["kategorie", "otázka", *"abc"]).text == "3,5"


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "Který režisér natočil Žižku a příběh o čertech?"),
        ("cp1254", "Türkiye'nin başkenti aşağıdaki şehirlerden hangisidir?"),
        ("cp1257", "Kurā pilsētā atrodas Brīvības piemineklis un Rīgas pils?"),
        ("cp1252", "QUEM É O REI? QUAL É O PAÍS DA AMÉRICA? SÃO PAULO, GOIÁS, PÁSSARO, ESPÉCIE"),
        ("utf-16", "Kuris miestas yra sostinė?"),
    ],
)
@pytest.mark.parametrize("delimiter", ",;\t")
def test_european_text_files(encoding, text, delimiter):
    path = text_file([HEADER, *[["Art", text, "1,5", "**2;5**", "3"]] * 3], delimiter, encoding)
    assert read(path)[0][2:] == (text, ["1,5", "2;5", "3"], 1)


def test_a_word_document():
    document = docx.Document()
    document.add_heading("Art")
    document.add_paragraph("Who?", "List Number")
    document.add_paragraph("a) Ann")
    document.add_paragraph("b) ").add_run("Bo", "Strong")
    document.add_paragraph("c) Cy")
    document.save("sheet.docx")
    assert plain(read_bank(Path("sheet.docx"))) == [(None, "Art", "Who?", ["Ann", "Bo", "Cy"], 1)]


@needs_shared
@pytest.mark.parametrize("name", AS_SAVED)
def test_one_deck_saved_in_many_ways(name):
    def comparable(card, category, text, variants, correct):
        order = sorted if name.startswith("any-order") else list
        return card, category, text, order(variants), variants["abc".index(correct)]

    deck = deckforge.load_deck(SHARED / "as-saved" / name)
    expected = json.loads((SHARED / "as-saved/expected.json").read_text("utf-8"))
    assert [comparable(**question) for question in expected] == [
        comparable(card.number, category.name, q.text, q.variants, q.correct)
        for card in deck.cards
        for category, q in zip(deck.categories, card.questions, strict=True)
    ]


def public_bold_cells():
    listing = SHARED / "bold/expected.tsv"
    for line in listing.read_text("utf-8").splitlines()[1:] if listing.exists() else ():
        name, *_, cells = line.split("\t")[:7]
        sheet = re.match(r"(?:([^':]+): )?", cells)[1]
        for column, row, text in re.findall(r"([A-Z])(\d+) '(.*?)'", cells):
            yield name, sheet, int(row), ord(column) - 64, text.replace("\\n", "\n")


@needs_shared
@pytest.mark.parametrize(("name", "sheet", "row", "column", "marked"), list(public_bold_cells()))
def test_bold_in_files_from_other_programs(name, sheet, row, column, marked):
    found = next(each for each in grid(SHARED / "bold" / name) if sheet in (None, each.name))
    cell = found.rows[row][column]
    assert cell.text == re.sub(r"[][]", "", marked)
    assert bold_of(cell) == "".join("".join(re.findall(r"\[(.*?)\]", marked, re.S)).split())


@pytest.mark.parametrize("name", ["deck.ods", "deck.xls"])
def test_a_workbook_that_libreoffice_saved_in_another_format(name):
    saved = Path(__file__).with_name("saved") / name
    assert read(saved) == read(write_workbook(deck=make_deck(2)))
