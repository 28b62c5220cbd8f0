"""One small deck of model-written questions, saved in the ways that people and programs do."""

import csv
import re
import unicodedata
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

import deckforge

QUESTIONS = [
    (1, "Příroda", "Který strom na zimu shazuje jehličí?", ("Smrk", "Modřín", "Jedle"), 1),
    (1, "Dějiny", "Kdy vzniklo Československo?", ("1848", "1900", "1918"), 2),
    (1, "Čtení", "Kdo napsal „Babičku“?", ("B. Němcová", "K. Světlá", "A. Jirásek"), 0),
    (2, "Příroda", "Kolik kyslíku je ve vzduchu?", ("5%", "21%", "78%"), 1),
    (2, "Dějiny", "Které město založil Žižkův lid?", ("Tábor", "Plzeň", "Třebíč"), 0),
    (2, "Čtení", "Co volá Smolíček?", ("Hoří, hoří!", "Dost, už ne!", "Za hory, za doly!"), 2),
]
HEADER = ["card", "category", "question", "a", "b", "c"]
SAVED = Path(__file__).with_name("saved")
WAYS = {}


def way(save):
    WAYS[save.__name__] = save
    return save


class Bold(str):
    """A cell whose font is bold."""


def runs(*texts):
    return CellRichText([TextBlock(InlineFont(b=isinstance(t, Bold)), str(t)) for t in texts])


def bold_cells(variants, key):
    return [Bold(text) if index == key else text for index, text in enumerate(variants)]


def labelled(variants):
    return [f"{letter}) {text}" for letter, text in zip("abc", variants, strict=True)]


def rows(cells=bold_cells, header=HEADER):
    return [header, *([*start, *cells(variants, key)] for *start, variants, key in QUESTIONS)]


def xlsx(table=None, edit=None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, lines in (sheets or {"Quiz": table or rows()}).items():
        sheet = book.create_sheet(name)
        for row, line in enumerate(lines, 1):
            for column, value in enumerate(line, 1):
                sheet.cell(row, column, value).font = Font(bold=isinstance(value, Bold))
    if edit:
        edit(sheet)
    book.save("deck.xlsx")
    return Path("deck.xlsx")


def rewritten(path, *replacements):
    """With patterns replaced in the XML of all its parts."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for pattern, new in replacements:
        assert any(re.search(pattern, part) for part in parts.values()), pattern
        parts = {name: re.sub(pattern, new, part) for name, part in parts.items()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return path


def text_file(name, encoding, delimiter, table=None, first_line=""):
    table = table or rows(lambda variants, key: [*variants, "abc"[key]], [*HEADER, "correct"])
    with Path(name).open("w", encoding=encoding, newline="") as file:
        file.write(first_line)
        csv.writer(file, delimiter=delimiter).writerows(table)
    return name


def in_one_cell(separator):
    def cells(variants, key):
        first, second, third = bold_cells(labelled(variants), key)
        ends = [type(text)(text + separator) for text in (first, second)]
        return [runs(*ends, third)]

    return xlsx(rows(cells, [*HEADER[:3], "answers"]))


@way
def clean():
    return xlsx()


@way
def bold_runs():
    return xlsx(rows(lambda *marked: map(runs, bold_cells(*marked))))


@way
def only_the_letter_bold():
    def cells(variants, key):
        labels = bold_cells(["a)", "b)", "c)"], key)
        return [runs(label, f" {text}") for label, text in zip(labels, variants, strict=True)]

    return xlsx(rows(cells))


@way
def variants_in_one_cell():
    return in_one_cell("  ")


@way
def variants_on_lines():
    return in_one_cell("\n")


@way
def a_column_of_letters():
    return xlsx(rows(lambda variants, key: [*variants, "ABC"[key]], [*HEADER, "correct"]))


@way
def a_column_of_answers():
    return xlsx(rows(lambda variants, key: [*variants, variants[key]], [*HEADER, "correct"]))


@way
def czech_headings():
    return xlsx(rows(header=["Karta", "Kategorie", "Otázka", "A", "B", "C"]))


@way
def categories_spelt_carelessly():
    table = rows()
    table[4][1], table[5][1], table[6][1] = "PŘÍRODA ", "dějiny", "Cteni"
    return xlsx(table)


@way
def decomposed_and_padded():
    def untidy(text):
        return type(text)(f" {unicodedata.normalize('NFD', text)}\xa0_x000D_\n")

    return xlsx([HEADER, *([*row[:2], *map(untidy, row[2:])] for row in rows()[1:])])


@way
def numbers_and_percentages():
    def edit(sheet):
        for year, share in zip(sheet[3][3:], sheet[5][3:], strict=True):
            year.value = float(year.value)
            share.value, share.number_format = int(share.value[:-1]) / 100, "0%"

    return xlsx(edit=edit)


@way
def merged_card_numbers():
    return xlsx(edit=lambda sheet: [sheet.merge_cells(area) for area in ("A2:A4", "A5:A7")])


@way
def no_card_column():
    return xlsx([row[1:] for row in rows()])


@way
def sorted_by_category():
    return xlsx([rows()[index] for index in (0, 1, 4, 2, 5, 3, 6)])


@way
def a_title_and_gaps():
    table = [[None, *row] for row in rows()]
    return xlsx(
        [[None, "Školní kvíz"], [None, "Správně je tučně."], [], *table[:4], [], *table[4:]]
    )


@way
def instructions_and_notes():
    table = [[*HEADER, "source", "Poznámka"], *([*row, "učebnice", "ověřit"] for row in rows()[1:])]
    return xlsx(Návod=[["Jak psát otázky"], ["Správnou odpověď označte tučně."]], Otázky=table)


@way
def a_row_per_card():
    body = rows()[1:]
    header = [heading for row in body[:3] for heading in (row[1], "a", "b", "c")]
    cards = [[n, *(cell for row in body if row[0] == n for cell in row[2:])] for n in (1, 2)]
    return xlsx([["card", *header], *cards])


@way
def a_sheet_per_category():
    body = rows()[1:]
    return xlsx(**{a[1]: [HEADER[2:], a[2:], b[2:]] for a, b in zip(body, body[3:], strict=False)})


@way
def a_styled_cell_in_the_last_row():
    return xlsx(edit=lambda sheet: setattr(sheet["XFD1048576"], "font", Font(bold=True)))


@way
def a_wrong_dimension():
    return rewritten(xlsx(), ('<dimension ref="[^"]*"', '<dimension ref="A1"'))


@way
def cells_without_addresses():
    return rewritten(xlsx(), (r' r="[A-Z]*\d+"', ""))


@way
def strict_open_xml():
    usual, strict = "http://schemas.openxmlformats.org/", "http://purl.oclc.org/ooxml/"
    return rewritten(
        xlsx(),
        (f"{usual}spreadsheetml/2006/main", f"{strict}spreadsheetml/main"),
        (f"{usual}officeDocument/2006/relationships", f"{strict}officeDocument/relationships"),
    )


@way
def windows_code_page_with_semicolons():
    return text_file("deck.csv", "cp1250", ";")


@way
def utf_8_with_a_byte_order_mark():
    return text_file("deck.csv", "utf-8-sig", ",")


@way
def utf_16_with_tabs():
    return text_file("deck.txt", "utf-16", "\t")


@way
def a_line_that_names_the_separator():
    return text_file("deck.csv", "utf-8", ";", first_line="sep=;\r\n")


@way
def double_asterisks():
    def cells(variants, key):
        return [f"**{text}**" if index == key else text for index, text in enumerate(variants)]

    return text_file("deck.csv", "utf-8", ",", rows(cells))


def read(path):
    deck = deckforge.load_deck(path)
    return [
        (card.number, category.name, question.text, question.variants, question.correct_index)
        for card in deck.cards
        for category, question in zip(deck.categories, card.questions, strict=True)
    ]


@pytest.mark.parametrize("name", WAYS)
def test_the_deck_is_read_the_same(name):
    assert read(WAYS[name]()) == QUESTIONS


@pytest.mark.parametrize("ending", ["xlsx", "ods", "xls"])
def test_so_it_is_after_libreoffice_saved_it(ending):
    """The files are `variants_in_one_cell()`, converted with `soffice --convert-to`."""
    assert read(SAVED / f"one-cell.{ending}") == QUESTIONS


def test_the_answer_first_and_then_the_wrong_ones():
    def cells(variants, key):
        return [variants[key], *variants[:key], *variants[key + 1 :]]

    def in_any_order(questions):
        return [(*start, sorted(variants), variants[key]) for *start, variants, key in questions]

    path = xlsx(rows(cells, [*HEADER[:3], "correct answer", "wrong 1", "wrong 2"]))
    assert in_any_order(read(path)) == in_any_order(QUESTIONS)
