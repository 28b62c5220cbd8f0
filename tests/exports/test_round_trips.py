"""Questions come back exactly from each export, read by something other than its writer."""

from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pytest
from moodle_xml_parser.parser import parse_file
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from deckforge.exports.deck_json import write_json
from deckforge.exports.kahoot import write_kahoot
from deckforge.exports.moodle import write_moodle
from deckforge.jobs.steps.loading import DeckRequest, load_deck
from deckforge.model.deck import Deck
from deckforge.workbook.reading import read_bank
from tests.decks import SHARED, make_deck, needs_shared, write_workbook

AWKWARD = [
    "=1+1",
    '< > & " ]]>',
    "<b>bold</b>",
    "<![CDATA[x]]>",
    "&amp; &#65; &lt",
    "+1 -2 @x",
    "'007'",
    "_x0041_",
    "two\nlines",
    "1.50",
    "3/4",
    "2",
    "**stars**",
    "žluťoučký",
]


def with_first_question(**fields):
    content = make_deck().model_dump()
    content["cards"][0]["questions"][0].update(fields)
    return Deck.model_validate(content)


def saved(deck):
    Path("source.json").write_bytes(write_json(deck))
    return Path("source.json")


def awkward_deck():
    content = make_deck(len(AWKWARD)).model_dump()
    for card, text in zip(content["cards"], AWKWARD, strict=True):
        card["questions"][0]["text"] = text
        for question in card["questions"][1:4]:
            question["variants"] = (text, *question["variants"][1:])
    return saved(Deck.model_validate(content))


def from_deck(path):
    deck = load_deck(DeckRequest(path))
    return [(q.text, q.variants, q.correct_index) for card in deck.cards for q in card.questions]


def from_moodle(path):
    return [
        (
            question.text_pre_parse,
            tuple(option.answer for option in question.options),
            [option.score_fraction for option in question.options].index(100),
        )
        for question in parse_file(path)["multichoice"]
    ]


def from_kahoot(path):
    files = sorted(path.glob("*.xlsx")) if path.is_dir() else [path]
    return [
        (unescape(row[1]), tuple(unescape(text) for text in row[2:6] if text), int(row[7]) - 1)
        for file in files
        for row in load_workbook(file).active.iter_rows(min_row=9, values_only=True)
    ]


@pytest.mark.parametrize(
    "source",
    [awkward_deck, pytest.param(lambda: SHARED / "decks/trivia-400.xlsx", marks=needs_shared)],
    ids=["awkward", "trivia"],
)
@pytest.mark.parametrize(
    ("name", "read"), [("xlsx", from_deck), ("moodle", from_moodle), ("kahoot", from_kahoot)]
)
def test_questions_come_back_exactly(run, source, name, read):
    path, out = source(), Path("out.xml" if name == "moodle" else "out.xlsx")
    assert run("export", path, "--format", name, "--out", out).exit_code == 0
    assert sorted(read(out)) == sorted(from_deck(path))


def test_kahoot_has_its_layout_and_no_formula():
    deck = with_first_question(text="=SUM(A1)", variants=["#N/A", "=2", "1968"])
    sheet = load_workbook(BytesIO(write_kahoot(deck))).active
    assert [cell.value.split()[0] for cell in sheet[8][1:]] == [
        *("Question", "Answer", "Answer", "Answer", "Answer", "Time", "Correct")
    ]
    assert [cell.value for cell in sheet[9]] == [1, "=SUM(A1)", "#N/A", "=2", "1968", None, 20, 2]
    assert {cell.data_type for cell in sheet[9][1:5]} == {"s"}


def test_kahoot_warns_by_cell_and_cuts_nothing(run):
    texts = {"C2": "i" * 9 + " i" * 43, "C3": "i i " * 24 + "?", "C8": "i " * 60 + "?"}
    texts["F14"] = "i " * 38 + "i"
    deck = write_workbook(edit=lambda sheet: [sheet.__setitem__(*pair) for pair in texts.items()])
    *warnings, _ = run("export", deck, "--format", "kahoot", "--out", "q.xlsx").stdout.splitlines()
    assert [line.split()[1] for line in warnings] == [f"Questions!{c}," for c in list(texts)[1:]]
    for warning, limit in zip(warnings, ("only 95", "at most 120", "at most 75"), strict=True):
        assert limit in warning
    values = {value for row in load_workbook("q.xlsx").active.values for value in row}
    assert values >= set(texts.values())


def test_kahoot_says_what_it_leaves_out(run):
    deck = with_first_question(explanation="So.", emphasis=[{"start": 0, "end": 4, "bold": True}])
    output = run("export", saved(deck), "--format", "kahoot").stdout
    assert "explanation" in output
    assert "bold or italic" in output


def test_moodle_gets_the_authors_emphasis_and_no_other_markup():
    deck = with_first_question(
        text="Is <i> not\r\nA&B?",
        emphasis=[{"start": 7, "end": 10, "bold": True, "italic": True}],
        explanation="1 < 2",
    )
    question = ElementTree.fromstring(write_moodle(deck)).find("question[@type='multichoice']")
    text = question.find("questiontext")
    assert text.findtext("text") == "Is &lt;i&gt; <strong><em>not</em></strong>\r\nA&amp;B?"
    assert text.get("format") == "moodle_auto_format"
    assert question.findtext("generalfeedback/text") == "1 &lt; 2"


def test_moodle_files_questions_under_the_title_and_their_category():
    quiz = ElementTree.fromstring(write_moodle(make_deck(10, title="AC/DC")))
    assert quiz[0].findtext("category/text") == "top/AC//DC/History"
    assert [entry.findtext("name/text") for entry in quiz[1:11:9]] == ["01 History", "10 History"]
    assert quiz[11].findtext("category/text").endswith("/Science")


def test_moodle_stays_well_formed_and_warns_of_a_control_character(run):
    deck = saved(with_first_question(explanation="Ring \x07 twice"))
    assert "U+0007" in run("export", deck, "--out", "quiz.xml").stdout
    assert parse_file("quiz.xml")["multichoice"][0].general_feedback == "Ring \ufffd twice"


@needs_shared
def test_our_own_reader_gets_the_questions_back_from_a_kahoot_file(run):
    path = SHARED / "decks/trivia-400.xlsx"
    run("export", path, "--format", "kahoot", "--out", "out.xlsx")
    assert from_deck(path) == [
        (q.text.text, tuple(variant.text for variant in q.variants), q.correct)
        for q in read_bank(Path("out.xlsx")).questions
    ]
