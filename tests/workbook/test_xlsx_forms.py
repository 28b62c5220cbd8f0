"""Rows and strings that are taken apart by pattern read as the XML parser reads them."""

import zipfile
from functools import cache
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.styles import Font

from deckforge.workbook.formats import xlsx
from deckforge.workbook.formats.kinds import read_binary_book
from deckforge.workbook.refusal import RefusalError

NO_SHORTCUT = "<!-- a comment sends the whole part to the parser -->"
STRINGS = '<Relationship Id="s" Type="x/sharedStrings" Target="strings.xml"/></Relationships>'


@cache
def other_parts():
    book, packed = Workbook(), BytesIO()
    book.active["A1"].font = Font(bold=True)
    book.active["A2"].number_format = "0.00"
    book.save(packed)
    with zipfile.ZipFile(packed) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    links = "xl/_rels/workbook.xml.rels"
    return parts | {links: parts[links].replace("</Relationships>", STRINGS)}


def read(rows, strings, before="", encoding="utf-8"):
    own = {
        "xl/worksheets/sheet1.xml": f'<worksheet xmlns:x="x"><sheetData>{rows}</sheetData>'
        '<mergeCells><mergeCell ref="H1:I1"/></mergeCells></worksheet>',
        "xl/strings.xml": f'<sst count="3">{strings}</sst>',
    }
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, xml in (other_parts() | own).items():
            start = f'<?xml version="1.0" encoding="{encoding}"?>\r\n{before}' * (name in own)
            archive.writestr(name, (start + xml).encode(encoding))
    try:
        return read_binary_book(packed.getvalue(), documents=False)
    except RefusalError as refusal:
        return str(refusal)


PIECES = ["a", "Ž", " ", "1", "\r\n", "\r", ">", "&amp;", "&amp;lt;", "&lt;", "&apos;", "&#10;"]
PIECES += ["_x000D_", "_x005F_x0041_"]
FAULTS = ["&nbsp;", "&", "\x01", "<![CDATA[</c></row></si>]]>", "<!--</row>-->"]
texts = st.lists(st.sampled_from(PIECES * 12 + FAULTS), max_size=3).map("".join)


def forms(*written):
    return st.builds(str.replace, st.sampled_from(written), st.just("@"), texts)


RUNS = "<r><t>@</t></r><r><rPr><b/></rPr><t>@</t></r>"
strings = st.lists(
    forms(
        *["<si><t>@</t></si>", '<si><t xml:space="preserve">@</t></si>'] * 3,
        *[f"<si>{RUNS}</si>", "<si><t/></si>", "<si/>", "<si><t>@</t><rPh><t>y</t></rPh></si>"],
        *["\n<si><t>@</t></si>", "<x:si><x:t>@</x:t></x:si>"],
    ),
    min_size=3,
    max_size=4,
).map("".join)
cells = forms(
    *['<c r="#" t="s"><v>0</v></c>', '<c r="#" s="1" t="s"><v>2</v></c>'] * 3,
    *['<c r="#" s="1" t="inlineStr"><is><t>@</t></is></c>', '<c r="#"><v>12</v></c>'] * 3,
    *['<c r="#" s="2" t="n"><v>1.5</v></c>', '<c r="#" s="1"/>', '<c r="#" s="1"></c>'],
    *['<c r="#" t="str"><f>A1&amp;"x"</f><v>@</v></c>', '<c r="#"><f t="shared" si="0"/></c>'],
    *['<c r="#" t="e"><v>N/A</v></c>', '<c r="#" t="b"><v>1</v></c>', '<c t="s"><v>1</v></c>'],
    *[f'<c r="#" t="inlineStr"><is>{RUNS}</is></c>', '<c r="#"><is><t>7@</t></is></c>'],
    *[
        "<c r='#' s='1'><v>3</v></c>",
        '<c r="#" s = "1"><v>3</v></c>',
        '<c s="1" r="#"><v>4</v></c>',
    ],
    *['<c r="#" t="s"><v>9</v></c>', '<c r="#" x:a="1"><x:v>5</x:v></c>'],
)
openings = st.sampled_from(
    ['<row r="#">', '<row r="#" ht="15" hidden="true" x:dy="0.2">', '<row r="#" hidden="0">'] * 4
    + ['<row r="#"/><row>', '<row r="9"/><row r="#">', '<row r="1">', " <row r='#' hidden='1'>"]
)


@settings(max_examples=120)
@given(st.lists(st.tuples(openings, st.lists(cells, max_size=3)), max_size=3), strings)
def test_any_form_reads_as_the_parser_reads_it(rows, strings):
    xml = "".join(
        opening.replace("#", str(number))
        + "".join(c.replace("#", f"{x}{number}", 1) for x, c in zip("ACD", row, strict=False))
        + "</row>"
        for number, (opening, row) in enumerate(rows, 1)
    )
    assert read(xml, strings) == read(xml, strings, NO_SHORTCUT)


def long_sheet(count):
    row = '<row r="{0}"><c r="A{0}" t="s"><v>{0}</v></c><c r="B{0}" s="1"><v>{0}</v></c></row>'
    strings = "".join(f"<si><t>Ã© {number}</t></si>" for number in range(count + 1))
    return "".join(map(row.format, range(1, count + 1))), strings


@pytest.mark.parametrize("encoding", ["utf-8", "iso-8859-1", "utf-16"])
def test_no_row_is_lost_where_the_parser_takes_over(encoding):
    rows, strings = long_sheet(4000)
    rows = rows.replace('<row r="2500">', "<row>")
    (sheet,) = read(rows, strings.replace("<si><t>Ã© 3500", " <si><t>Ã© 3500"), "", encoding).sheets
    assert [(n, row[1].text, row[2].text) for n, row in sheet.rows.items()] == [
        (n, f"Ã© {n}", str(n)) for n in range(1, 4001)
    ]
    assert sheet.merged


def test_the_usual_form_needs_no_parser(monkeypatch):
    monkeypatch.delattr(xlsx._Workbook, "_read_row")
    monkeypatch.delattr(xlsx, "read_text")
    assert len(read(*long_sheet(2000)).sheets[0].rows) == 2000
