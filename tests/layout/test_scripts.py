"""A full card in each of several scripts prints whole. The questions are model-written."""

import unicodedata
from collections import Counter

import pdfplumber
import pytest

import deckforge
from tests.browser import skip_unless_required
from tests.decks import make_deck, write_workbook
from tests.printed import MM

QUESTIONS = {
    "tr": (
        "İstanbul Boğazı’nın iki yakasını birleştiren ilk köprü hangi şehirde, hangi çağda açıldı?",
        ("Iğdır’da", "İstanbul’da", "Şırnak’ta"),
    ),
    "lt": (
        "Kuri upė, tekėdama pro Kauną į Kuršių marias, yra ilgiausia iš visų šalies upių?",
        ("Šešupė", "Nemunas", "Žeimena ir Ūla"),
    ),
    "pt": (
        "Qual é o órgão responsável pela circulação do sangue através dos pulmões e da cabeça?",
        ("O estômago", "O coração", "O pâncreas"),
    ),
    "ar": (
        "ما هو أطول نهر يمر في مصر والسودان ويصب في البحر المتوسط بعد أكثر من 6000 كيلومتر؟",
        ("نهر دجلة", "نهر النيل", "نهر الفرات"),
    ),
    "ja": (
        "静岡県と山梨県にまたがり、「日本で一番高い山」として世界中に知られている山はどれですか？",
        ("阿蘇山", "富士山", "高尾山"),
    ),
}
EDGE = 3 + 4  # mm: the bleed and the safe zone of the profile `shop`


def letters(text):
    return Counter(each for each in unicodedata.normalize("NFKC", text) if each.isalnum())


def full_card(language, repeats=1):
    text, variants = QUESTIONS[language]

    def edit(sheet):
        for row in sheet.iter_rows(min_row=2, min_col=3):
            for cell, value in zip(row, (" ".join([text] * repeats), *variants), strict=True):
                cell.value = value

    path = write_workbook(deck=make_deck(1), edit=edit)
    errors = {f.code for f in deckforge.validate(path, language=language) if f.severity == "error"}
    if "missing-glyph" in errors and language in ("ar", "ja"):
        skip_unless_required(f"no font for {language} is installed")
    return path, errors


@pytest.mark.parametrize("language", QUESTIONS)
def test_every_letter_is_printed_inside_the_safe_zone(language):
    path, errors = full_card(language)
    assert errors == set()
    deckforge.print_game(path, "out", only=["cards"], profile="shop", language=language)
    text, variants = QUESTIONS[language]
    with pdfplumber.open("out/cards.pdf") as pdf:
        for page, wanted in zip(pdf.pages, (text, "".join(variants)), strict=True):
            assert letters("".join(char["text"] for char in page.chars)) >= letters(wanted * 6)
            for char in (char for char in page.chars if char["upright"]):  # not the spine's
                margins = char["x0"], page.width - char["x1"]
                margins += char["matrix"][5], page.height - char["matrix"][5]
                assert min(margins) * MM >= EDGE - 0.1, char["text"]


@pytest.mark.parametrize("language", QUESTIONS)
def test_what_cannot_fit_is_an_error(language):
    assert full_card(language, repeats=6)[1] == {"text-overflow"}
