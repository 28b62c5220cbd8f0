import re
from pathlib import Path
from string import Formatter

import pypdfium2
import pytest
from babel import Locale

from deckforge.catalog.words import WORDS, Words, list_complete_languages, load_phrases, load_words
from deckforge.deck.setup import start_setup
from deckforge.workbook.headings import read_heading
from tests.decks import write_workbook

TRANSLATED = ["cs", "lt", "lv", "pt", "ro", "tr"]
# Headers and advice are for reading a deck, and a print shop's page is in English.
AREAS = sorted(
    {path.stem for path in (WORDS / "en").glob("*.toml")} - {"headers", "advice", "shop"}
)


def forms_of(phrase):
    return list(phrase.values()) if isinstance(phrase, dict) else [phrase]


def blanks_of(text):
    return {name for _text, name, _spec, _conversion in Formatter().parse(text) if name}


def test_the_game_speaks_seven_languages():
    assert list_complete_languages() == sorted(["en", *TRANSLATED])


@pytest.mark.parametrize("area", AREAS)
@pytest.mark.parametrize("language", TRANSLATED)
def test_no_phrase_or_placeholder_is_missing(language, area):
    english, own = load_phrases("en", area), load_phrases(language, area)
    assert own.keys() == english.keys()
    for key, phrase in english.items():
        if isinstance(phrase, list):
            assert len(own[key]) == len(phrase), key
            continue
        wanted = forms_of(phrase)[-1]
        for form, text in (own[key] if isinstance(own[key], dict) else {"": own[key]}).items():
            # Only where “one” is 1 alone, and not 21 too, may a word stand for the number.
            spelt_out = {"count"} if form == "one" and language not in ("lt", "lv") else set()
            assert text.strip(), key
            assert blanks_of(wanted) - spelt_out <= blanks_of(text) <= blanks_of(wanted) | {"count"}
            assert text.count("*") == wanted.count("*"), key
            assert set(re.findall(r"--[a-z-]+", wanted)) <= set(re.findall(r"--[a-z-]+", text)), key


@pytest.mark.parametrize("language", ["en", *TRANSLATED])
def test_no_plural_form_is_missing(language):
    needed = set(map(Locale.parse(language).plural_form, range(1, 200)))
    tables = {
        key: set(phrase)
        for area in AREAS
        for key, phrase in load_phrases(language, area).items()
        if isinstance(phrase, dict)
    }
    assert tables
    for key, forms in tables.items():
        assert forms == needed, key


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "0 cards, 1 card, 2 cards, 11 cards, 21 cards, 22 cards"),
        ("cs", "0 karet, 1 karta, 2 karty, 11 karet, 21 karet, 22 karet"),
        ("pt", "0 cartões, 1 cartão, 2 cartões, 11 cartões, 21 cartões, 22 cartões"),
        ("lv", "0 kartīšu, 1 kartīte, 2 kartītes, 11 kartīšu, 21 kartīte, 22 kartītes"),
        ("lt", "0 kortelių, 1 kortelė, 2 kortelės, 11 kortelių, 21 kortelė, 22 kortelės"),
        (
            "ro",
            "0 cartonașe, 1 cartonaș, 2 cartonașe, 11 cartonașe, 21 de cartonașe, 22 de cartonașe",
        ),
        ("tr", "0 kart, 1 kart, 2 kart, 11 kart, 21 kart, 22 kart"),
        ("ru", "0 cards, 1 card, 2 cards, 11 cards, 21 cards, 22 cards"),
    ],
)
def test_a_number_takes_its_languages_form(language, expected):
    words = load_words(start_setup("Quiz", language=language), "pieces")
    assert ", ".join(words("cards", count=n) for n in (0, 1, 2, 11, 21, 22)) == expected


@pytest.mark.parametrize("language", ["en", "cs"])
def test_the_two_rules_that_skip_babel_agree_with_it(language):
    words = Words(
        {"form": {form: form for form in ("one", "other", "few")[: 2 + (language == "cs")]}},
        language,
    )
    rule = Locale.parse(language).plural_form
    assert all(words("form", count=n) == rule(n) for n in range(130))


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_headings_that_are_written_are_read_back(language):
    english, own = load_phrases("en", "workbook"), load_phrases(language, "workbook")
    for key in ("card", "category", "question", "accepted", "explanation", "picture", "credit"):
        assert read_heading(own[key]).role is read_heading(english[key]).role, key


def test_a_turkish_categorys_code_keeps_its_dot():
    names = ["İnsan", "Bilim", "Sanat", "Kıta", "Tarih", "Doğa"]
    setup = start_setup("Quiz", language="tr", categories=names)
    assert [category.code for category in setup.categories][:4] == ["İN", "Bİ", "SA", "KI"]


def test_another_language_is_told_once_how_to_get_its_phrases(run):
    write_workbook()
    printing = ("print", "deck.xlsx", "--language", "de", "--only", "rules", "--out", "out")
    told = " ".join(run(*printing).stderr.split())
    assert told.count("are in English, as deckforge has no phrases in German") == 1

    run(*re.search(r"`deckforge (template \S+ --out my-game.toml)`", told)[1].split())
    lines = run("template", "words").stdout.partition("[words]\n")[2]
    game = Path("my-game.toml")
    translated = "[words]\n" + lines.replace("In the box", "In der Schachtel")
    game.write_text(game.read_text("utf-8").replace("[words]\n", translated), "utf-8")
    assert "in English" not in run(*printing, "--game", "my-game.toml").stderr
    assert "in der schachtel" in rules_text()


def test_a_language_that_the_game_speaks_gets_no_such_note(run):
    write_workbook()
    result = run("print", "deck.xlsx", "--language", "lv", "--only", "rules", "--out", "out")
    assert "in English" not in result.stderr
    assert "pirms spēles" in rules_text()


def rules_text():
    page = pypdfium2.PdfDocument(Path("out/rules.pdf").read_bytes())[0]
    return page.get_textpage().get_text_range().lower()
