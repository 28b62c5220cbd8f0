import pytest

from deckforge.layout.lettering import Lettering, Type
from deckforge.typeset.fonts import locate_bundled_family
from deckforge.typeset.lines import Line, avoid_runt, make_hyphenator, wrap
from deckforge.typeset.typesetter import Typesetter


def words(text, language="en"):
    return Typesetter(locate_bundled_family(), language).words(text)


def lines(text, measure, language="en"):
    wrapped = avoid_runt(wrap(words(text, language), measure), measure)
    return [Line(line).text for line in wrapped]


def test_letters_are_kerned():
    together, first, second = words("AV A V")
    assert together.width < first.width + second.width


def test_a_ligature_still_spells_its_letters():
    (word,) = words("office")
    assert len(word.runs[0].glyphs) < len("office")
    assert Line([word]).text == "office"


@pytest.mark.parametrize("measure", range(4, 16))
def test_no_czech_preposition_or_initial_ends_a_line(measure):
    for line in lines("Kdo hrál s Menšíkem v seriálu o F. L. Věkovi a u koho?", measure, "cs"):
        assert len(line.split()[-1].rstrip(".")) > 1


def test_a_short_last_word_is_not_left_alone():
    text = "Which river flows through the middle of it?"
    measure = Line(words(text)).width - 0.1
    assert lines(text, measure) == ["Which river flows through the middle", "of it?"]


def test_an_authors_line_break_is_kept():
    assert lines("Roses are red,\nviolets are what?", 100) == [
        "Roses are red,",
        "violets are what?",
    ]


@pytest.mark.parametrize("measure", range(5, 14))
def test_japanese_breaks_anywhere_but_by_its_punctuation(measure):
    text = "「東京タワー」は、1958年に（どこに）建てられましたか？"
    wrapped = wrap(words(text, "ja"), measure / 2)
    texts = ["".join(word.text for word in line) for line in wrapped]
    assert "".join(texts) == text
    assert len(texts) > 2
    assert any("1958" in line for line in texts)
    assert not any(line[0] in "」、）？ー" or line[-1] in "「（" for line in texts)


def test_a_web_address_in_a_paragraph_is_split_and_keeps_its_size():
    address = "example.org/" + "0123456789" * 8
    block = Lettering(Typesetter(locate_bundled_family(), "en")).paragraph(
        address, 0, 0, 30, Type(7)
    )
    assert "".join(text.line.text for text in block.lines) == address
    assert {text.size for text in block.lines} == {7}


@pytest.mark.parametrize("measure", range(4, 30, 3))
@pytest.mark.parametrize(
    "address",
    [
        "https://en.wikipedia.org/wiki/Llanfairpwllgwyngyllinternationalization?",
        "(www.internationalorganization.museum)",
        "communications@university.example",
        "#throwbackinformation",
        "maximum_connection_timeout",
        r"C:\Documents\Presentations",
    ],
)
def test_an_address_is_split_without_a_hyphen(address, measure):
    typesetter = Typesetter(locate_bundled_family(), "en")
    wrapped = list(map(Line, wrap(typesetter.words(address), measure, make_hyphenator(typesetter))))
    assert "".join(line.text for line in wrapped) == address
    assert max(line.width for line in wrapped) <= measure
