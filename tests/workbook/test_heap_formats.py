"""Other programs' formats, as `deal` reads them."""

import json
from base64 import b64encode
from contextlib import suppress
from html import escape
from pathlib import Path
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

import deckforge
from deckforge.model.errors import DeckforgeError
from deckforge.workbook.reading import read_bank
from deckforge.workbook.refusal import NoKeyError
from tests.decks import SHARED, needs_shared, write_workbook
from tests.workbook.test_heap_layouts import OPEN, QUIZ, answers, as_text, as_word, read, typed


def questions(text):
    return read_bank(Path(as_text(text))).questions


def brief(question):
    variants = [variant.text for variant in question.variants]
    return question.text.text, variants, question.correct


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("::Name::Who?{~Ann#No =Bo#Yes ~Cy}", ("Who?", ["Ann", "Bo", "Cy"], 1)),
        ("Who?{~%50%Ann ~%100%Bo ~%-50%Cy}", ("Who?", ["Ann", "Bo", "Cy"], 1)),
        ("Who?{~%50%Ann ~%50%Bo ~Cy}", ("Who?", ["Ann", "Bo", "Cy"], None)),
        ("It was {~Ann =Bo} who won.", ("It was _____ who won.", ["Ann", "Bo"], 1)),
        ("One and one is {=two}.", ("One and one is _____.", ["two"], 0)),
        (r"Is 1\=1 \{so\}?{=a\~b ~c\\}", ("Is 1=1 {so}?", ["a~b", "c\\"], 0)),
        ("The sun is cold.{F#It is hot}", ("The sun is cold.", ["True", "False"], 1)),
        (
            "Který pták je největší, pštros?{T}",
            ("Který pták je největší, pštros?", ["Pravda", "Nepravda"], 0),
        ),
        ("Which?{\n~x = 1\n=x = 2\n}", ("Which?", ["x = 1", "x = 2"], 1)),
        ("Who?{\n~Ann\n~Cy =Bo\n}", ("Who?", ["Ann", "Cy", "Bo"], 2)),
        ("::1::\n\nWho?\n\n{\n\n~Ann\n\n=Bo\n\n} // easy", ("Who?", ["Ann", "Bo"], 1)),
        ("Who?{Bo}", ("Who?", ["Bo"], 0)),
        ("When?{#1822:5}", ("When?", ["1822 ± 5"], 0)),
        ("[html]<p>What is 2<sup>3</sup>?</p>{=<b>8</b> ~6}", ("What is 2³?", ["8", "6"], 0)),
        ("What does <p> do?{=Breaks ~Bolds}", ("What does <p> do?", ["Breaks", "Bolds"], 0)),
    ],
)
def test_gift(source, expected):
    assert [*map(brief, questions(source))] == [expected]


def test_gift_keeps_categories_lines_and_other_answers():
    text = "$CATEGORY: $course$/top/AC//DC\n\n// 1\nWho?{\n=Bo\n// 2\n=Bob\n####Why\n}\nWhen?{=Now}"
    first, second = questions(text)
    assert (first.category.text, second.category.text) == ("AC/DC", "AC/DC")
    assert [str(e.place) for e in (first.text, *first.variants, second.text)] == [
        "line 4",
        "line 5",
        "line 10",
    ]
    assert (first.detail("accepted").text, first.detail("explanation").text) == ("Bob", "Why")


def test_what_a_card_cannot_hold_is_left_over_with_the_reason(run):
    others = 'Pair.{=a -> 1 =b -> 2}\n\nWrite.{}\n\n[html]Who is <img src\\="x/bo.png">?{=Bo ~Cy}'
    assert run("deal", as_text(typed("{q}{{={answer}}}") + "\n" + others)).exit_code == 0
    rows = list(load_workbook("dealt.xlsx")["Left over"].values)
    assert [row[0] for row in rows[-3:]] == [
        "A kind of question that a card cannot hold: matching",
        "A kind of question that a card cannot hold: essay",
        "Needs a picture or a sound: bo.png",
    ]
    assert "heap.txt line 13" in rows[-3]


@needs_shared
@pytest.mark.parametrize("path", sorted(SHARED.glob("banks/gift/*")), ids=lambda path: path.name)
def test_public_gift_files(path):
    if path.stem == "category1":
        with pytest.raises(DeckforgeError, match="holds no questions"):
            read_bank(path)
        return
    is_held = path.stem not in ("matching1", "multipleAnswersFloat")
    assert {q.correct is not None for q in read_bank(path).questions} == {is_held}


def test_our_moodle_export_reads_back(run):
    deck = deckforge.load_deck(write_workbook())
    run("export", "deck.xlsx", "--format", "moodle", "--out", "out.xml")
    names = {category.id: category.name for category in deck.categories}
    assert sorted(
        (q.category.text, *brief(q)) for q in read_bank(Path("out.xml")).questions
    ) == sorted(
        (names[q.category], q.text, list(q.variants), q.correct_index)
        for card in deck.cards
        for q in card.questions
    )


def moodle(kind, text, *answers):
    marked = "".join(f'<answer fraction="{f}"><text>{a}</text></answer>' for a, f in answers)
    body = f"<questiontext><text><![CDATA[{text}]]></text></questiontext>{marked}"
    return f'<question type="{kind}">{body}</question>\n'


def test_moodles_kinds():
    both = (
        '<span lang="en" class="multilang">Who?</span><span lang="cs" class="multilang">Kdo?</span>'
    )
    found = questions(
        '<?xml version="1.0"?>\n<quiz>\n'
        + moodle("multichoice", both, ("Ann", 0), ("Bo", 100))
        + moodle("truefalse", "The sun is cold.", ("false", 100), ("true", 0))
        + moodle("truefalse", "The sun is hot.", ("Wahr", 100), ("Falsch", 0))
        + moodle("shortanswer", "What is 2 by 3?", ("*", 0), (r"2\*3*", 100), ("six", 100))
        + moodle("cloze", "It is {1:SA:=so}")
        + "</quiz>"
    )
    assert [*map(brief, found[:4])] == [
        ("Who?", ["Ann", "Bo"], 1),
        ("The sun is cold.", ["True", "False"], 1),
        ("The sun is hot.", ["True", "False"], 0),
        ("What is 2 by 3?", ["2*3"], 0),
    ]
    assert (found[4].unfit, str(found[4].text.place)) == (("other_kind", "cloze"), "line 7")


def test_moodle_xml_may_have_the_entities_of_html():
    source = moodle("shortanswer", "ARROW", ("Bo", 100)).replace("ARROW", "Who&nbsp;went &uarr;?")
    assert questions(f"<quiz>{source}</quiz>")[0].text.text.split() == ["Who", "went", "↑?"]


def test_anki_without_its_first_lines():
    assert read(as_text(typed("{q}\t<div>{answer}</div>", gap=""))) == OPEN


@pytest.mark.parametrize(
    ("head", "patterns"),
    [
        ("#columns:Question\tA\tB\tC\tCorrect\n", ("{q}", "\t{v}", None, "\t{i}")),
        ("#deck column:1\n", ("Art\t<b>{q}</b>", "\t{v}", None, "\t{KEY}")),
        ("", ("{q}", "\t{v}", None, "\t{answer}")),
    ],
)
def test_anki_notes_with_variants(head, patterns):
    assert read(as_text(f"#separator:tab\n{head}{typed(*patterns, gap='')}")) == QUIZ


def test_anki_notes_with_a_tick_for_each_variant():
    notes = (
        "\t".join([text, "", "2", *variants, "", "", " ".join(str(+(i == key)) for i in range(3))])
        for text, variants, key in QUIZ
    )
    assert read(as_text("#separator:tab\n" + "\n".join(notes))) == QUIZ


def test_qti():
    def material(text):
        return f'<material><mattext texttype="text/html">{escape(text)}</mattext></material>'

    def condition(test, points):
        return f"<respcondition><conditionvar>{test}</conditionvar>{points}</respcondition>"

    def item(text, response, *conditions):
        scoring = f"<resprocessing>{''.join(conditions)}</resprocessing>"
        return f"<item><presentation>{material(text)}{response}</presentation>{scoring}</item>"

    labels = (f'<response_label ident="{n}">{material(n * 2)}</response_label>' for n in "xy")
    choice = f"<response_lid><render_choice>{''.join(labels)}</render_choice></response_lid>"
    x, y, whole = "<varequal>x</varequal>", "<varequal>y</varequal>", "<setvar>5</setvar>"
    items = (
        item("<p>Who?</p>", choice, condition(x, ""), condition(f"<not>{x}</not>{y}", whole)),
        item("Which two?", choice, condition(f"<and>{x}{y}</and>", whole)),
        item("What?", "<response_str/>", condition(x + y, whole)),
        item("Why?", "<response_str/>"),
    )
    found = questions(f"<questestinterop><section>{''.join(items)}</section></questestinterop>")
    assert [*map(brief, found[:3])] == [
        ("Who?", ["xx", "yy"], 1),
        ("Which two?", ["xx", "yy"], None),
        ("What?", ["x"], 0),
    ]
    assert found[3].unfit == ("other_kind", "essay")


def test_gift_pasted_into_word():
    assert read(as_word(typed("::{n}:: {q} {{", "\n~{v}", "\n={v}", "\n}}"))) == QUIZ


def test_anki_passes_over_a_field_that_repeats_the_front():
    text = "#separator:tab\n" + typed("{q}\t{q} [sound:a.mp3]\t{answer}", gap="")
    assert read(as_text(text)) == OPEN


def test_letters_typed_into_a_quiz_format_are_taken_off():
    assert read(as_text(typed("{q} {{", "\n~{L}. {v}", "\n={L}. {v}", "\n}}"))) == QUIZ


def test_json_with_a_list_for_each_field():
    texts, variants, keys = zip(*QUIZ, strict=True)
    assert (
        read(as_text(json.dumps({"question": texts, "options": variants, "answer": keys}))) == QUIZ
    )


def test_anki():
    found = questions(
        "#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n#tags column:5\n"
        'x1\tAll::Art\t"Who said\n""hi""?"\tBo&nbsp;[sound:bo.mp3]\ttag\n'
        "x2\tSport\t{{c1::Bo::name}} won.\t\t\n"
        'x3\tSport\t<img src="cy.jpg">\tCy\t\n'
    )
    assert [(q.category.text, str(q.text.place), *brief(q)) for q in found[:2]] == [
        ("Art", "line 6", 'Who said\n"hi"?', ["Bo"], 0),
        ("Sport", "line 8", "_____ (name) won.", ["Bo"], 0),
    ]
    assert found[2].detail("picture").text == "cy.jpg"


@pytest.mark.parametrize(
    ("between", "after"),
    [("\t", "\n"), (",", "\n"), (",", ";"), ("\t", ";"), (" - ", "\n"), ("/////", "\n")],
)
def test_quizlet(between, after):
    pairs = [("der Stuhl", "the chair, the stool"), ("das Haus", "the house"), ("ja", "yes")]
    text = "".join(between.join(pair) + after for pair in pairs)
    assert answers(read(as_text(text))) == pairs


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_open_trivia_qa(end):
    (question,) = questions("\n#Q Read this.\n\nWho?\n^ Bo\nA Ann\nB Bo\n".replace("\n", end))
    assert brief(question) == ("Read this. Who?", ["Ann", "Bo"], 1)
    assert str(question.variants[1].place) == "line 7"


@pytest.mark.parametrize(
    "encode", [escape, quote, quote_plus, lambda t: b64encode(t.encode()).decode()]
)
def test_open_trivia_database_in_each_encoding(run, encode):
    quiz = [*QUIZ[1:], ('Is "1+1" less than three?', ["False", "True"], 1)]
    results = [
        {
            "type": encode("multiple"),
            "category": encode("Art & Craft"),
            "question": encode(text),
            "correct_answer": encode(variants[key]),
            "incorrect_answers": [encode(v) for v in variants if v != variants[key]],
        }
        for text, variants, key in quiz
    ]
    run("deal", as_text(json.dumps({"response_code": 0, "results": results})))
    (card,) = deckforge.load_deck("dealt.xlsx").cards
    assert sorted((q.text, q.answer) for q in card.questions) == sorted(answers(quiz))


def lettered(variants):
    return dict(zip("abc", variants, strict=True))


SHAPES = {
    "text": lambda q, vs, k: {"question": q, "options": vs, "answer": vs[k]},
    "from 0": lambda q, vs, k: {"q": q, "choices": vs, "correctAnswerIndex": k},
    "from 1": lambda q, vs, k: {"pregunta": q, "respuestas": vs, "correcta": k + 1},
    "letters": lambda q, vs, k: {"question": q, "answers": lettered(vs), "correct": "abc"[k]},
    "flat": lambda q, vs, k: {"title": q, **lettered(vs), "right_answer": "ABC"[k]},
    "flags": lambda q, vs, k: {
        "text": q,
        "answers": [{"text": v, "isCorrect": v == vs[k]} for v in vs],
    },
    "by text": lambda q, vs, k: {"question": q, "answers": {v: v == vs[k] for v in vs}},
    "ids": lambda q, vs, k: {
        "question": {"text": q},
        "options": [{"id": 7 - i, "label": v} for i, v in enumerate(vs)],
        "correctOptionId": 7 - k,
    },
    "nested": lambda q, vs, k: {"id": 5, "question": q, "data": {"options": vs, "answer": [vs[k]]}},
    "labels": lambda q, vs, k: {
        "question": q,
        "options": [f"{letter}) {v}" for letter, v in lettered(vs).items()],
        "answer": "abc"[k],
    },
    "initials": lambda q, vs, k: {"type": 1, "Q": q, "choices": vs, "A": vs[k]},
    "ticks": lambda q, vs, k: {"q": q, "a": vs, "correct": [v == vs[k] for v in vs]},
    "named ticks": lambda q, vs, k: {
        "question": q,
        "answers": {f"answer_{letter}": v for letter, v in lettered(vs).items()},
        "correct_answers": {
            f"answer_{x}_correct": str(v == vs[k]) for x, v in lettered(vs).items()
        },
    },
    "explained": lambda q, vs, k: {"q": q, "answer": "It is so.", "options": vs, "correct_idx": k},
    "unknown names": lambda q, vs, k: {"kysymys": q, "vaihtoehdot": vs, "oikea": vs[k]},
    "lists": lambda q, vs, k: [q, vs, vs[k]],
    "rows": lambda q, vs, k: [q, *vs, "abc"[k]],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_json_however_it_is_named(shape):
    items = [SHAPES[shape](*question) for question in QUIZ]
    assert read(as_text(json.dumps({"title": "Quiz", "data": {"items": items}}))) == QUIZ


@pytest.mark.parametrize(
    "nest",
    [
        lambda art, sport: {"Art": art, "Sport": sport},
        lambda art, sport: [
            {"name": "Art", "questions": art},
            {"name": "Sport", "questions": sport},
        ],
    ],
)
def test_json_groups_are_categories(nest):
    items = [SHAPES["text"](*question) for question in QUIZ]
    found = questions(json.dumps(nest(items[:3], items[3:])))
    assert [question.category.text for question in found] == ["Art"] * 3 + ["Sport"] * 3
    assert str(found[4].variants[1].place) == "item 5"


def test_json_of_open_and_true_or_false_questions():
    assert read(as_text(json.dumps(dict(answers(QUIZ))))) == OPEN
    items = [{"question": "Ice is hot.", "answer": False}, SHAPES["text"](*QUIZ[0])]
    assert read(as_text(json.dumps(items))) == [("Ice is hot.", ["True", "False"], 1), QUIZ[0]]


def test_json_as_it_is_typed_or_pasted():
    item = '{"question": "Is http://a,] one?", "answer": "Bo",}, // the first'
    assert read(as_text(f"```json\n[\n{item}\n]\n```")) == [("Is http://a,] one?", ["Bo"], 0)]


def test_json_keys_that_may_count_from_0_or_1_are_not_guessed():
    path = as_text(json.dumps([SHAPES["from 0"](*question) for question in QUIZ if question[2]]))
    with pytest.raises(NoKeyError, match="2 means “Kiwi”, add: --columns from=0"):
        read(path)
    assert read(path, columns="from=0") == [question for question in QUIZ if question[2]]


@pytest.mark.parametrize(
    ("cause", "write"),
    [
        ("DOCTYPE", lambda: '<!DOCTYPE quiz [<!ENTITY a "b">]><quiz>&a;</quiz>'),
        ("nested too deeply", lambda: '<quiz><question type="x">' + "<a>" * 100_000),
        ("nested too deeply", lambda: "[" * 100_000),
        ("nested too deeply", lambda: '{"a":' * 100 + "1" + "}" * 100),
        ("XML is damaged at line 2", lambda: "<quiz>\n<question type='x'></quiz>"),
        ("characters in a line", lambda: "a,b,c\n" * 100 + "ab," * 400_000),
        ("JSON is damaged at line 1", lambda: '[{"question": "Who?", "options": ["Bo" "Cy"]}]'),
        ("no questions were found in its text", lambda: "Dear all,\nsee you soon."),
        ("no questions were found", lambda: '{"name": "package"}'),
        ("100,000 questions", lambda: "Who?{=Bo}\n\n" * 100_001),
        ("100,000 questions", lambda: "#Q Who?\n^ Bo\n" * 100_002),
        ("100,000 questions", lambda: "<quiz>" + "<questiontext/>" * 100_001),
    ],
)
def test_an_unusable_heap_is_refused_with_its_cause(run, cause, write):
    result = run("deal", as_text(write()))
    assert (result.exit_code, cause in result.stderr) == (2, True)


PIECES = [
    *"{}=~#\\\n\n\t|*",
    *("Who?", "Bo", "1. ", "a) ", "b) ", "Q: ", "A: ", "Answer: ", "Answers", "b", "0", "- ", "::"),
    *("%50%", "->", "#Q ", "\n^ ", "<b>", "</p>", "[html]", "#separator:tab\n", "####", "**", "\n"),
]
NAMES = st.sampled_from(
    ["question", "options", "answer", "correct", "wrong", "text", "a", "b", "?"]
)
VALUES = st.recursive(
    st.sampled_from(["Who?", "Bo", "a", "", "\ud800", 0, 1, 9, True, None]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(NAMES, inner, max_size=5),
    max_leaves=25,
)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | VALUES.map(json.dumps))
def test_only_our_own_error_is_raised(text):
    with suppress(DeckforgeError):
        for question in questions(text):
            assert question.correct in (None, *range(len(question.variants)))


def test_a_red_trivia_list_keeps_its_answers_as_typed():
    lima, bond, ice, flag = questions(
        "AUTHOR: Ann\nCONFIG:\n  delay: 5\n# Places\nCapital of Peru?:\n- Lima\n- lima city\n"
        '"Bond\'s \\"number\\"?":\n  - 007\nIs ice hot?:\n- No\n'
        "'Whose is it? https://example.org/a.png':\n- 'Chad''s'\n"
    )
    assert [(q.text.text, q.variants[0].text) for q in (lima, bond, ice)] == [
        ("Capital of Peru?", "Lima"),
        ('Bond\'s "number"?', "007"),
        ("Is ice hot?", "No"),
    ]
    assert (lima.detail("accepted").text, lima.text.place.row) == ("lima city", 5)
    assert flag.unfit


def test_lists_of_one_length_are_not_accepted_answers():
    with pytest.raises(NoKeyError):
        questions(typed("{q}:", "\n- {v}"))


def test_an_anki_question_about_a_sound_is_left_over():
    notes = "#html:true\ndog [sound:dog.mp3]\tpes\nWhose song? [sound:a.mp3]\tA lark's\n"
    assert not any(question.unfit for question in questions(notes))  # all are read aloud
    found = questions(notes + "cat\tkočka\nbee\tvčela\n")
    assert [bool(question.unfit) for question in found] == [False, True, False, False]


def test_variants_that_share_the_mark_unevenly_are_all_right():
    marks = "".join(f'<answer fraction="{n}"><text>V{n}</text></answer>' for n in (70, 30, 0))
    text = f"<questiontext><text>Which two?</text></questiontext>{marks}"
    Path("quiz.xml").write_text(f'<quiz><question type="multichoice">{text}</question></quiz>')
    assert [mark.chosen for mark in read_bank(Path("quiz.xml")).questions[0].marks] == [(0, 1)]
