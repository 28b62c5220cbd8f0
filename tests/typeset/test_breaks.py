import pyphen
import pytest

from deckforge.typeset.breaks import find_word_breaks


def split(word, language):
    for index, hyphen in sorted(find_word_breaks(word, language), reverse=True):
        word = f"{word[:index]}{hyphen or '|'}{word[index:]}"
    return word


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("cs", "spo-leč-nost"),
        ("cs", "Vla-di-slav"),
        ("sk", "poslu-cháč"),
        ("ro", "uni-ver-si-tate"),
        ("uk", "уні-вер-си-тет"),
    ],
)
def test_a_language_with_gpl_patterns_is_split_without_them(monkeypatch, language, expected):
    monkeypatch.delattr(pyphen, "Pyphen")
    assert split(expected.replace("-", ""), language) == expected


def test_other_languages_are_split_by_their_patterns():
    assert split("Bundesrepublik", "de") == "Bun-des-re-pu-blik"
    assert split("cumhuriyet", "tr") == "cumhuriyet"
