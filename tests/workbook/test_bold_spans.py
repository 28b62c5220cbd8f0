"""Bold on part of a cell, in the markup of different programs. Brackets mark what is bold."""

import zipfile

import pytest
from openpyxl.styles import Font

import deckforge
from tests.decks import make_deck, write_workbook

SCHEMAS = "http://schemas.openxmlformats.org"
LINK_TO_STRINGS = (
    '<Relationship Id="strings" Target="strings.xml" '
    f'Type="{SCHEMAS}/officeDocument/2006/relationships/sharedStrings"/>'
)


def marked(path):
    question = deckforge.load_deck(path).cards[0].questions[0]
    text = question.text
    for span in reversed([span for span in question.emphasis if span.bold]):
        text = f"{text[: span.start]}[{text[span.start : span.end]}]{text[span.end :]}"
    return text


def run_of(text, properties=None):
    font = "" if properties is None else f"<rPr>{properties}</rPr>"
    return f'<r>{font}<t xml:space="preserve">{text}</t></r>'


def xlsx_with(markup, *, bold_cell, shared):
    """The first question's cell holds the markup, itself or through the shared strings."""

    def edit(sheet):
        sheet["C2"], sheet["C2"].font = 123456789, Font(bold=bold_cell)

    path = write_workbook(deck=make_deck(1), edit=edit)
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    links, end = "xl/_rels/workbook.xml.rels", "</Relationships>"
    parts[links] = parts[links].replace(end, LINK_TO_STRINGS + end)
    parts["xl/strings.xml"] = (
        f'<sst xmlns="{SCHEMAS}/spreadsheetml/2006/main"><si>{markup}</si></sst>'
    )
    cell = 't="s"><v>0</v>' if shared else f't="inlineStr"><is>{markup}</is>'
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace('t="n"><v>123456789</v>', cell)
    with zipfile.ZipFile(path, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return path


PLAIN, BOLD = '<sz val="11"/>', "<b/>"


@pytest.mark.parametrize("shared", [True, False], ids=["shared", "inline"])
@pytest.mark.parametrize(
    ("markup", "bold_cell", "expected"),
    [
        (run_of("Is ") + run_of("it", BOLD) + run_of("?", PLAIN), False, "Is [it]?"),
        (run_of("Is") + run_of(" it?", PLAIN), True, "[Is] it?"),  # no font means the cell's
        (run_of("Is ", '<b val="false"/>') + run_of("it?", '<b val="true"/>'), True, "Is [it?]"),
        (run_of("Is", '<b val="1"/>') + run_of(" it?", '<b val="0"/>'), False, "[Is] it?"),
        ("<t>Is</t>" + run_of(" ", PLAIN) + run_of("it?", BOLD), False, "Is [it?]"),
        (run_of("Is i") + run_of("t", BOLD) + run_of("?", PLAIN), False, "Is i[t]?"),
        (run_of("Is", BOLD) + run_of(" it ", PLAIN) + run_of("so?", BOLD), False, "[Is] it [so?]"),
        (run_of("Is ") + run_of("it?", BOLD) + "<rPh><t>aid</t></rPh>", False, "Is [it?]"),
        (run_of("  Z\u030cije ") + run_of("on?", BOLD), False, "Žije [on?]"),
    ],
    ids=lambda value: "runs" if "<" in str(value) else None,
)
def test_runs_in_xlsx(markup, bold_cell, expected, shared):
    assert marked(xlsx_with(markup, bold_cell=bold_cell, shared=shared)) == expected


ODS = """<office:document-content
 xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0"
 xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
 xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0">
<office:automatic-styles>{styles}
<style:style style:name="heir" style:family="table-cell" style:parent-style-name="strong"/>
</office:automatic-styles>
<office:body><office:spreadsheet><table:table table:name="Quiz">{rows}</table:table>
</office:spreadsheet></office:body></office:document-content>"""
ODS_STYLES = "".join(
    f'<style:style style:name="{name}" style:family="{family}">'
    f'<style:text-properties fo:font-weight="{weight}"/></style:style>'
    for name, family, weight in (
        ("bold", "text", "bold"),
        ("heavy", "text", "700"),
        ("normal", "text", "normal"),
        ("strong", "table-cell", "bold"),
    )
)


def ods_with(markup, cell_style):
    def cell(text, style="Default"):
        paragraph = f"<text:p>{text}</text:p>"
        return f'<table:table-cell table:style-name="{style}">{paragraph}</table:table-cell>'

    rows = [
        map(cell, ("category", "question", "a", "b", "c")),
        [cell("Art"), cell(markup, cell_style), cell("Ash", "heir"), cell("Elm"), cell("Oak")],
        [cell("Food"), cell("Who?"), cell("Ann"), cell("Bo", "strong"), cell("Cy")],
    ]
    table = "".join(f"<table:table-row>{''.join(row)}</table:table-row>" for row in rows)
    with zipfile.ZipFile("deck.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", ODS.format(styles=ODS_STYLES, rows=table))
    return "deck.ods"


def span(style, text):
    return f'<text:span text:style-name="{style}">{text}</text:span>'


@pytest.mark.parametrize(
    ("markup", "cell_style", "expected"),
    [
        (f"Is {span('bold', 'it')}?", "Default", "Is [it]?"),
        (f"Is<text:s/>{span('heavy', 'it')}?", "Default", "Is [it]?"),
        (f"Is{span('normal', ' it?')}", "strong", "[Is] it?"),
        (f"Is{span('normal', ' it?')}", "heir", "[Is] it?"),
        (span("bold", f"Is{span('normal', ' it ')}so?"), "Default", "[Is] it [so?]"),
    ],
)
def test_spans_in_ods(markup, cell_style, expected):
    assert marked(ods_with(markup, cell_style)) == expected
