"""Raised and lowered text, the Symbol font and Word's equations keep their meaning."""

import json
from pathlib import Path
from zipfile import ZipFile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from deckforge.workbook.reading import read_bank, read_draft
from tests.decks import make_deck, write_workbook
from tests.workbook.sheets import workbook

HEADER = ["category", "question", "a", "b", "c"]


def up(text, **font):
    return TextBlock(InlineFont(vertAlign="superscript", **font), text)


def down(text):
    return TextBlock(InlineFont(vertAlign="subscript"), text)


def symbol(text):
    return TextBlock(InlineFont(rFont="Symbol"), text)


def variant(value, edit=None):
    path = workbook([HEADER, ["Maths", "Which?", value, "x", "y"]], edit=edit)
    return read_draft(path).questions[0].variants[0].text


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        (["16", up("0.5"), "?"], "16^0.5?"),
        (["16", up("0"), up(".", b=False), up("5")], "16^0.5"),
        (["16", up("0.5"), "x"], "16^{0.5}x"),
        (["16", up("0,5")], "16^(0,5)"),
        (["8", up("1/3")], "8^(1/3)"),
        (["2", up("n")], "2ⁿ"),
        (["10", up("–3"), " m"], "10⁻³ m"),
        (["e", up("i"), up("p", rFont="Symbol")], "e^{iπ}"),
        (["x", down("max")], "xₘₐₓ"),
        (["v", down("avg "), "is"], "v_{avg} is"),
        (["SO", down("4"), up("2-")], "SO₄²⁻"),
        (["21", up("st"), " Lego", up("®")], "21st Lego®"),
        ([symbol("p"), "r", up("2")], "πr²"),
        ([symbol("\uf044"), "t ", symbol("³"), " 5 ", symbol("W")], "Δt ≥ 5 Ω"),
    ],
)
def test_a_cells_runs(runs, text):
    assert variant(CellRichText(runs)) == text


@pytest.mark.parametrize(
    ("value", "font", "text"),
    [
        (2, Font(vertAlign="superscript"), "²"),
        ("p", Font(name="Symbol"), "π"),
        ("All of this was only made small", Font(vertAlign="subscript"), None),
    ],
)
def test_a_whole_cells_font(value, font, text):
    def edit(book):
        book["Quiz"]["C2"].font = font

    assert variant(value, edit) == (text or value)


def test_an_opendocument_cell():
    names = ("office", "table", "text", "style")
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in names)
    looks = {"up": 'style:text-position="33% 58%"', "greek": 'style:font-name="Symbol1"'}
    styles = "".join(
        f'<style:style style:name="{name}" style:family="text">'
        f"<style:text-properties {look}/></style:style>"
        for name, look in looks.items()
    )
    power = '<text:span text:style-name="greek">p</text:span><text:span text:style-name="up">0.5'
    rows = "".join(
        "<table:table-row>"
        + "".join(f"<table:table-cell><text:p>{text}</text:p></table:table-cell>" for text in row)
        + "</table:table-row>"
        for row in (HEADER, ["Maths", "Which?", f"{power}</text:span>", "x", "y"])
    )
    with ZipFile("deck.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:automatic-styles>{styles}"
            "</office:automatic-styles><office:body><office:spreadsheet><table:table>"
            f"{rows}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    assert read_draft(Path("deck.ods")).questions[0].variants[0].text == "π^0.5"


def test_an_export_holds_the_plain_form(run):
    def edit(sheet):
        sheet["C2"] = CellRichText(["What is 16", up("0.5"), "?"])

    path = write_workbook(deck=make_deck(1), edit=edit)
    assert run("export", path, "--out", "deck.json").exit_code == 0
    assert '"What is 16^0.5?"' in json.dumps(json.loads(Path("deck.json").read_bytes()))


def word_question(xml, key="Answer: b"):
    """With the XML as its second variant."""
    document = docx.Document()
    for line in ("1. Which?", "a) x", "b) ", "c) y", key):
        paragraph = document.add_paragraph(line)
        if line == "b) ":
            paragraph._p.extend(parse_xml(f"<w:p {nsdecls('w', 'm')}>{xml}</w:p>"))
    document.save("bank.docx")
    return read_bank(Path("bank.docx")).questions[0]


def math(tag, **parts):
    inside = "".join(f"<m:{name}>{letters(part)}</m:{name}>" for name, part in parts.items())
    return f"<m:{tag}>{inside}</m:{tag}>"


def letters(text):
    return text if text.startswith("<") else f"<m:r><m:t>{text}</m:t></m:r>"


def fraction(top, bottom):
    return math("f", num=top, den=bottom)


@pytest.mark.parametrize(
    ("parts", "text"),
    [
        ([fraction("1", "2")], "½"),
        (["2", fraction("3", "7")], "2\xa03/7"),
        ([fraction("a+b", "2c")], "(a+b)/(2c)"),
        ([fraction("1", "5"), "x"], "(1/5)x"),
        (["6÷", fraction("2", "7")], "6÷(2/7)"),
        ([fraction(fraction("1", "7"), "3")], "(1/7)/3"),
        ([math("sSup", e="x", sup="2"), "+1"], "x²+1"),
        ([math("sSup", e=math("d", e="a+b"), sup="n")], "(a+b)ⁿ"),
        ([math("sSup", e=fraction("2", "7"), sup="2")], "(2/7)²"),
        ([math("sSup", e="8", sup=fraction("2", "7"))], "8^(2/7)"),
        ([math("sSubSup", e="x", sub="1", sup="2")], "x₁²"),
        ([math("rad", deg="", e="x+1")], "√(x+1)"),
        ([math("rad", deg="", e="2"), "x"], "√2·x"),
        (["2", math("rad", deg="3", e="8")], "2·³√8"),
        ([math("func", fName="sin", e="x")], "sin\xa0x"),
        ([math("nary", sub="0", sup="1", e="x")], "∫₀¹\xa0x"),
    ],
)
def test_a_word_equation(parts, text):
    equation = f"<m:oMath>{''.join(map(letters, parts))}</m:oMath>"
    assert word_question(equation).variants[1].text == text


def test_a_bold_equation_marks_its_variant():
    bold = '<m:r><m:rPr><m:sty m:val="bi"/></m:rPr><w:rPr><w:b/></w:rPr><m:t>1</m:t></m:r>'
    assert word_question(f"<m:oMath>{fraction(bold, bold)}</m:oMath>", key="").correct == 1


def test_words_symbols_and_raised_runs():
    runs = (
        '<w:r><w:sym w:font="Symbol" w:char="F070"/></w:r>'
        '<w:r><w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr><w:t>a</w:t></w:r>'
        '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>n</w:t></w:r>'
    )
    assert word_question(runs).variants[1].text == "παⁿ"
