"""Dates and truth values are shown in the deck's language."""

from datetime import date, time
from pathlib import Path

import pytest

from deckforge.catalog.languages import find_truth
from deckforge.catalog.templates import TEMPLATES
from deckforge.workbook.reading import read_draft
from tests.workbook.sheets import workbook

HEADER = ["category", "question", "a", "b", "c"]
LONG_DATE = r"[$-F800]dddd\,\ mmmm\ dd\,\ yyyy"
DAY = date(1989, 11, 9)


def shown(value, pattern="General", language=None, question="Which?"):
    def edit(book):
        book["Quiz"]["C2"].number_format = pattern

    settings = {"Settings": [["Language", language]]} if language else {}
    path = workbook([HEADER, ["Art", question, value, "x", "y"]], edit=edit, **settings)
    return read_draft(path).questions[0].variants[0].text


@pytest.mark.parametrize(
    ("value", "pattern", "language", "text"),
    [
        (DAY, LONG_DATE, "cs", "čtvrtek 9. listopadu 1989"),
        (DAY, LONG_DATE, "en", "Thursday, November 9, 1989"),
        (DAY, "d. mmmm yyyy", "de", "9. November 1989"),
        (DAY, "mmmm yyyy", "pl", "listopad 1989"),
        (DAY, "d mmmm, dddd", "tr", "9 Kasım, Perşembe"),
        (DAY, "[$-409]mmmm", "cs", "November"),
        (DAY, "mm-dd-yy", "ja", "1989/11/09"),
        (time(18), r"[$-F400]h:mm:ss\ AM/PM", "cs", "18:00:00"),
        (True, "General", "cs", "PRAVDA"),
        (False, "General", "de", "FALSCH"),
        (1, '"TRUE";"TRUE";"FALSE"', "pt", "VERDADEIRO"),
    ],
)
def test_the_settings_language_is_used(value, pattern, language, text):
    assert shown(value, pattern, language) == text


@pytest.mark.parametrize("language", sorted({p.name for p in TEMPLATES.glob("words/*")} - {"en"}))
def test_every_language_has_its_own_words(language):
    pair = [shown(value, language=language) for value in (True, False)]
    assert pair[0] != "TRUE"
    assert find_truth(pair) == 0
    assert "Thursday" not in shown(DAY, LONG_DATE, language)


def test_without_a_setting_the_questions_tell_the_language():
    assert (
        shown(DAY, "d. mmmm", question="Kdy padla Berlínská zeď a kdo ji stavěl?") == "9. listopadu"
    )


def test_a_false_beside_a_variant_is_no_tick_in_any_language():
    header = ["category", "question", "a", "correct", "b", "correct", "c", "correct"]
    rows = [header, ["Art", "Wer?", "x", False, "y", True, "z", False]]
    assert read_draft(workbook(rows, Settings=[["Language", "de"]])).questions[0].correct == 1


def test_a_key_of_true_still_names_a_variant_typed_in_english():
    rows = [["kategorie", "otázka", "a", "b", "správně"], ["Věda", "Co?", "False", "True", True]]
    assert read_draft(workbook(rows)).questions[0].correct == 1


@pytest.mark.parametrize("kind", ["ods", "xls"])
def test_other_formats_saved_on_an_english_computer(kind):
    questions = read_draft(Path(__file__).with_name("saved") / f"czech-values.{kind}").questions
    assert [[variant.text for variant in question.variants] for question in questions] == [
        ["čtvrtek 9. listopadu 1989", "9. listopadu", "November"],
        ["PRAVDA", "NEPRAVDA", "π^0.5"],
    ]


@pytest.mark.parametrize(
    ("number", "language", "text"),
    [
        (58, "zh", "11月9日"),
        (57, "zh", "1989年11月"),
        (56, "ja", "11月9日"),
        (31, "ja", "1989年11月9日"),
        (58, "ja", "1989/11/9"),
        (58, None, "1989/11/9"),
    ],
)
def test_an_east_asian_date_shows_only_the_parts_that_its_author_saw(number, language, text):
    def edit(book):
        book["Quiz"]["C2"]._style.numFmtId = number

    settings = {"Settings": [["Language", language]]} if language else {}
    path = workbook([HEADER, ["Art", "Which?", DAY, "x", "y"]], edit=edit, **settings)
    assert read_draft(path).questions[0].variants[0].text == text
