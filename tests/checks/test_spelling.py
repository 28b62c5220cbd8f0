import json
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from deckforge.checks.spelling import dictionaries
from deckforge.jobs.spelling import accept_words
from deckforge.jobs.steps.loading import DeckRequest, read_arrangement
from tests.decks import SHARED, needs_shared, typing, write_workbook
from tests.editing import edit_deck

AFFIXES, WORDS = "SET ISO8859-2\n", "3\nlanguage\nspoken\nžlutý\n"


def needs_dictionary(name):
    installed = Path(f"/usr/share/hunspell/{name}.dic").exists()
    return pytest.mark.skipif(not installed, reason=f"Hunspell's {name} is not installed")


@pytest.fixture
def hints(run):
    def hints(*options, deck="deck.xlsx"):
        result = run("validate", deck, "--format", "json", *options)
        findings = json.loads(result.stdout)["findings"]
        return [f["message"] for f in findings if f["code"] == "spelling"]

    return hints


@pytest.fixture
def own():
    """A deck with one slip, and a dictionary in an old encoding that lacks its ș."""
    Path("en_XX.aff").write_text(AFFIXES)
    Path("en_XX.dic").write_text(WORDS, "iso8859-2")
    write_workbook(edit=typing(C2="Which langauge is spoken in Iași?"))


@needs_dictionary("en_GB")
@pytest.mark.parametrize(
    ("text", "word", "likely"),
    [
        ("Waht is a quasar?", "Waht", "What"),
        ("Which planet was discoverd last?", "discoverd", "discovered"),
        ("What is the captial of Peru?", "captial", "capital"),
        ("Which hotel can accomodate most?", "accomodate", "accommodate"),
        ("Which sea is the Mediterranian?", "Mediterranian", "Mediterranean"),
        ("Which greek god had a trident?", "greek", "Greek"),
        ("Which bird doesnt fly?", "doesnt", "doesn't"),
    ],
)
def test_a_slip_is_quoted_with_the_likely_word(hints, text, word, likely):
    write_workbook(edit=typing(C2=text))
    assert hints() == []
    (message,) = hints("--spelling")
    assert message.startswith(f"“{word}” in “{text}” may be “{likely}”.")


@needs_dictionary("en_GB")
def test_names_and_both_englishes_pass(hints):
    write_workbook(
        edit=typing(
            C2="Which colour or color did Wilhelm Röntgen's 4th X-ray at exampel.com have?",
            D2="Piero della Francesca",
            C3="Which is spelled right?",
            D3="Mediterranian",
            F3="Mediterranean",
            C4="Who says “veni, vidi, vici” in PowerPuff?",
        )
    )
    assert hints("--spelling") == []


@needs_dictionary("cs_CZ")
def test_a_missing_accent_in_czech(hints):
    write_workbook(edit=typing(C2="Který režiser natočil Kolju?"))
    assert any("“režisér”" in message for message in hints("--spelling", "--language", "cs"))


def test_a_dictionary_is_named_packed_or_found(run, hints, own, monkeypatch):
    with ZipFile("words.oxt", "w") as extension:
        extension.writestr("dictionaries/hyph_en.dic", "UTF-8")
        for ending in (".aff", ".dic"):
            extension.write(f"en_XX{ending}", f"dictionaries/en_XX{ending}")
    monkeypatch.setenv("DICPATH", ".")
    for options in (["--dictionary", "en_XX.dic"], ["--dictionary", "words.oxt"], ["--spelling"]):
        assert len(hints(*options)) == 1
    assert "may be “language”" in run("validate", "deck.xlsx", "--spelling").stdout


def test_it_works_without_the_compiled_library(hints, own, monkeypatch):
    monkeypatch.setitem(sys.modules, "hunspell", None)
    dictionaries._load.cache_clear()
    assert len(hints("--dictionary", "en_XX.dic")) == 1
    dictionaries._load.cache_clear()


@pytest.mark.parametrize("name", ["none.dic", "deck.xlsx", "en_XX.txt"])
def test_what_is_no_dictionary_is_refused(run, own, name):
    Path("en_XX.txt").write_text(WORDS)
    result = run("validate", "deck.xlsx", "--dictionary", name)
    assert (result.exit_code, ".oxt" in result.stderr) == (2, True)


def test_without_a_dictionary_it_says_where_to_get_one(run, monkeypatch):
    monkeypatch.setenv("DICPATH", ".")
    write_workbook(
        edit=lambda sheet: sheet.parent.create_sheet("Settings").append(["Spelling", "yes"])
    )
    for options, exit_code in (([], 0), (["--spelling"], 2)):
        result = run("validate", "deck.xlsx", *options)
        assert (result.exit_code, "extensions.libreoffice.org" in result.output) == (
            exit_code,
            True,
        )


def test_a_translation_without_a_dictionary_is_named_and_stops_no_other(run, own, monkeypatch):
    monkeypatch.setenv("DICPATH", ".")
    translation = {"G1": "question (pt)", "H1": "a (pt)", "I1": "b (pt)", "J1": "c (pt)"}
    write_workbook(edit=typing(C2="Which langauge?", G2="Que língua?", **translation))
    report = run("validate", "deck.xlsx", "--language", "all", "--spelling").stdout
    assert "no dictionary for Portuguese" in report
    assert "may be “language”" in report


def test_the_deck_keeps_its_accepted_words(hints, own):
    request = DeckRequest(Path("deck.xlsx"))
    for word, left in (("Other", 1), ("Langauge", 0), ("another", 0)):
        edit_deck(request, [accept_words(read_arrangement(request), [word])])
        assert len(hints("--dictionary", "en_XX.dic")) == left


@needs_shared
@needs_dictionary("en_GB")
def test_real_questions_get_few_hints(hints):
    found = hints("--spelling", deck=SHARED / "decks/trivia-400.xlsx")
    assert 45 <= len(found) <= 70
    assert any(message.startswith("“introudced”") for message in found)
