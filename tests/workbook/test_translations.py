"""Which columns and sheets are translations, and that each edition has the first one's keys."""

import datetime
from pathlib import Path

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

import deckforge
from deckforge.workbook.reading import read_bank, read_draft
from tests.decks import SHARED, needs_shared, typing
from tests.translated import (
    add_settings,
    assert_editions_agree,
    in_columns,
    on_sheets,
    said,
    write_translated,
)


def write_csv(*rows):
    Path("deck.csv").write_text("\n".join(rows), "utf-8")
    return Path("deck.csv")


def headed(*headings, start=3):
    return lambda sheet: [sheet.cell(1, x, text) for x, text in enumerate(headings, start)]


@pytest.mark.parametrize(
    "heading",
    [
        "{heading} ({language})",
        "{heading} {language}",
        "{language}: {heading}",
        "{heading}_{language}",
    ],
)
def test_columns_are_marked_in_many_ways(heading):
    path = write_translated(in_columns("pt", "lv", heading=heading))
    assert_editions_agree(path, "pt", "lv")
    assert said(path) == said(write_translated(path="plain.xlsx"))
    assert not any(question.own_columns for question in read_draft(path).questions)


@pytest.mark.parametrize(
    "headings",
    [
        ("question", "a", "b", "c", "Pergunta", "a", "b", "c"),
        (
            "Question",
            "Option A",
            "Option B",
            "Option C",
            "Pergunta",
            "Opção A",
            "Opção B",
            "Opção C",
        ),
        ("Question EN", "A EN", "B EN", "C EN", "Question PT", "A PT", "B PT", "C PT"),
        ("Question (English)", "a", "b", "c", "Question (Português)", "a", "b", "c"),
    ],
)
def test_headings_may_be_in_the_language_or_name_both(headings):
    assert_editions_agree(write_translated(in_columns("pt"), headed(*headings)), "pt")


def test_a_sheet_for_each_language_may_be_in_another_order():
    def reverse_cards(sheet):
        own = sheet.parent["Português"]
        own.move_range("A2:F7", rows=12)

    path = write_translated(on_sheets(pt="Português", lt="LT"), reverse_cards)
    assert_editions_agree(path, "pt", "lt")


def test_a_sheet_may_translate_the_categories_too():
    def rename(sheet):
        for (cell,) in sheet.parent["PT"].iter_rows(min_row=2, min_col=2, max_col=2):
            cell.value = f"pt {cell.value}"

    path = write_translated(on_sheets(pt="PT", marked=True), rename)
    assert_editions_agree(path, "pt")
    assert deckforge.load_deck(path, language="pt").categories[0].name == "pt History"


def test_a_sheet_without_categories_is_one_whatever_its_name():
    def as_categories(sheet):
        sheet.title = "English"
        for each in sheet.parent:
            each.delete_cols(2)
            each.delete_rows(3, 5)
            each.delete_rows(4, 5)

    deck = deckforge.load_deck(write_translated(on_sheets(pt="PT", marked=True), as_categories))
    assert [category.name for category in deck.categories] == ["English", "PT"]


def test_a_sheet_with_other_cards_holds_more_questions():
    def renumber(sheet):
        for (cell,) in sheet.parent["PT"].iter_rows(min_row=2, max_col=1):
            cell.value += 2

    path = write_translated(on_sheets(pt="PT", marked=True), renumber)
    assert len(deckforge.load_deck(path).cards) == 4


def test_in_a_row_per_card_codes_are_categories():
    path = write_csv(
        "card,PT question,PT a,PT b,PT c,LV question,LV a,LV b,LV c",
        "1,Where is Faro?,**South**,North,East,Where is Riga?,Inland,**Coast**,Hills",
    )
    assert [category.name for category in deckforge.load_deck(path).categories] == ["PT", "LV"]


def test_a_row_per_card_is_translated_category_by_category():
    path = write_csv(
        "card,Art,a,b,c,Sport,a,b,c,Art (pt),a (pt),b (pt),c (pt),Sport (pt),a (pt),b (pt),c (pt)",
        "1,Who?,**I**,You,We,How?,So,**No**,Oh,pt Who?,pt I,pt You,pt We,pt How?,pt So,pt No,pt Oh",
    )
    assert_editions_agree(path, "pt")


def test_correct_and_wrong_columns_are_shuffled_by_the_first_language():
    rows = [f"{n // 2 + 1},{'XY'[n % 2]},Q{n}?,R,S,T,pt Q{n}?,pt S,pt T,pt R" for n in range(12)]
    head = "card,category,question,correct,wrong 1,wrong 2"
    path = write_csv(f"{head},question (pt),wrong 1 (pt),wrong 2 (pt),correct (pt)", *rows)
    assert_editions_agree(path, "pt")
    assert len({correct for *_, correct in said(path)}) == 3


def test_variants_in_one_cell():
    path = write_csv(
        "card,category,question,answers,question (pt),answers (pt)",
        "1,X,Who?,a) I b) **You** c) We,pt Who?,a) pt I b) pt You c) pt We",
        "1,Y,How?,a) So b) No c) **Oh**,pt How?,pt So; pt No; pt Oh",
    )
    assert_editions_agree(path, "pt")


def test_open_questions_have_their_own_accepted_answers_and_explanations():
    path = write_csv(
        "card,category,question,answer,also accept,explanation,difficulty,"
        "question (pt),answer (pt),also accept (pt),explanation (pt)",
        "1,X,Who?,The Moon,Luna,It orbits.,hard,Quem?,A Lua,Luar,Orbita.",
        "1,Y,How?,Quickly,Fast,It runs.,easy,Como?,Depressa,,",
    )
    first, second = deckforge.load_deck(path, language="pt").cards[0].questions
    assert (first.variants, first.accepted, first.explanation) == (("A Lua",), ("Luar",), "Orbita.")
    assert (second.accepted, second.explanation, second.difficulty) == ((), None, "easy")


def test_true_and_false_need_no_translator():
    blank = typing(D2="True", E2="False", F2=None, H2=None, I2=None, J2=None)
    assert said(write_translated(in_columns("pt"), blank), "pt")[0][2:] == (
        ("Verdadeiro", "Falso"),
        "b",
    )


def test_numbers_and_dates_follow_their_edition():
    def numbers(sheet):
        for number, date in ("DE", "HI"):
            sheet[f"{number}2"], sheet[f"{date}2"] = 1.5, datetime.date(2020, 3, 4)
            sheet[f"{date}2"].number_format = "d mmmm yyyy"

    path = write_translated(in_columns("pt"), numbers)
    assert said(path)[0][2][:2] == ("1.5", "4 March 2020")
    assert said(path, "pt")[0][2][:2] == ("1,5", "4 março 2020")


def test_title_credits_and_categories_are_translated_in_the_settings():
    path = write_translated(in_columns("pt", "lv"))
    rows = {"Title": "Quiz", "Title (pt)": "Concurso", "Credits (pt)": "Por nós"}
    add_settings(path, rows | {"Category: History (pt)": "História", "Sport (pt)": "Desporto"})
    first, pt, lv = (deckforge.load_deck(path, language=code) for code in ("en", "pt", "lv"))
    assert (first.title, pt.title, pt.credits, lv.title) == ("Quiz", "Concurso", "Por nós", "Quiz")
    assert [c.name for c in pt.categories][:4] == ["História", "Science", "Music", "Desporto"]
    assert [(c.id, c.color, c.icon) for c in pt.categories] == [
        (c.id, c.color, c.icon) for c in first.categories
    ]


def test_a_language_without_an_edition_is_that_of_the_first():
    path = write_translated(in_columns("pt"))
    assert said(path, "cs") == said(path)
    assert deckforge.load_deck(path, language="cs").language == "cs"


def test_a_translations_fault_stops_only_its_edition():
    def spoil(sheet):
        sheet["K1"], sheet["K2"], sheet["G3"] = "correct (pt)", "nonsense", "#REF!"
        sheet["H4"].font = sheet["I4"].font = Font(bold=True)

    path = write_translated(in_columns("pt"), spoil)
    assert said(path) == said(write_translated(path="plain.xlsx"))
    with pytest.raises(deckforge.FaultyDeckError):
        said(path, "pt")


@needs_shared
@pytest.mark.parametrize("name", ["columns", "sheets"])
def test_real_editions_have_the_same_keys(name):
    path = SHARED / f"languages/{name}.xlsx"
    editions = [said(path, language) for language in ("en", "pt", "lt", "tr")]
    assert len({edition[0][1] for edition in editions}) == 4
    assert len({tuple(correct for *_, correct in edition) for edition in editions}) == 1


@needs_shared
def test_real_faults_are_each_found_in_their_edition():
    findings = deckforge.validate(SHARED / "languages/faulty.xlsx", language="all")
    assert [(f.language, f.place.row, f.code) for f in findings if "translation" in f.code] == [
        ("pt", 6, "translation-key-differs"),
        ("tr", 13, "missing-translation"),
        *(("lt", row, "translation-mismatch") for row in (10, 17, 18)),
    ]


def test_the_samples_editions_agree_and_raise_few_false_warnings():
    keys = {
        tuple((card, correct) for card, *_, correct in said("ambassadors", language))
        for language in ("en", "pt", "lv", "lt", "ro", "tr")
    }
    findings = deckforge.validate("ambassadors", language="all")
    assert len(keys) == 1
    assert sum(finding.severity != "hint" for finding in findings) <= 5 * 288 // 100


def test_two_translations_in_each_others_rows_are_found():
    rows = {
        "C2": "Who painted the Mona Lisa in Florence?",
        "C3": "Where did Napoleon lose in 1815?",
        "G3": "Quem pintou a Mona Lisa em Florença?",
        "G2": "Onde perdeu Napoleão em 1815?",
    }
    for cells, names in (
        ("D2 E2 F2 H3 I3 J3", "Rafael Leonardo Ticiano"),
        ("D3 E3 F3 H2 I2 J2", "Jena Wagram Waterloo"),
    ):
        rows |= dict(zip(cells.split(), names.split() * 2, strict=True))
    findings = deckforge.validate(write_translated(in_columns("pt"), typing(**rows)), language="pt")
    assert [f.place.cell for f in findings if "its own row" in f.message] == ["G2", "G3"]


def test_a_translation_may_begin_as_a_copy_of_the_first_language():
    def a_sheet_a_category(sheet):
        sheet.delete_cols(2)
        sheet.delete_rows(3, 11)
        sheet.parent.copy_worksheet(sheet).title = "Art"

    assert_editions_agree(write_translated(in_columns("pt"), a_sheet_a_category), "pt")


def test_a_sheet_with_other_categories_and_keys_holds_more_questions():
    def share_out(sheet):
        other = sheet.parent["PT"]
        for each, rows in ((sheet, (12, 6)), (other, (8, 2))):
            each.delete_rows(rows[0], 2)
            each.delete_rows(rows[1], 2)
        for (cell,) in other.iter_rows(min_row=2, min_col=2, max_col=2):
            cell.value = f"More {cell.value}"

    path = write_translated(on_sheets(pt="PT", marked=True), share_out)
    assert len(deckforge.load_deck(path).categories) == 8


@pytest.mark.parametrize(("keys", "is_translation"), [("abcba", True), ("cabab", False)])
def test_sheets_called_and_headed_in_two_languages_are_one_heap_if_their_keys_agree(
    keys, is_translation
):
    book = Workbook()
    sheets = {"English": ("Question", "Correct", "abcba"), "Română": ("Întrebare", "Corect", keys)}
    for name, (question, correct, letters) in sheets.items():
        sheet = book.create_sheet(name)
        sheet.append([question, "a", "b", "c", correct])
        for number, key in enumerate(letters):
            sheet.append([f"{question} {number}?", *(f"{name} {x}{number}" for x in "xyz"), key])
    book.save("Romania.xlsx")
    bank = read_bank(Path("Romania.xlsx"))
    categories = {question.category.text for question in bank.questions}
    assert categories == ({"Romania"} if is_translation else set(sheets))
    assert bank.translated_into == ("ro",) * is_translation
