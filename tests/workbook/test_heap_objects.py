"""JSON and XML are read by what all their questions have in common."""

import json
from html import escape
from pathlib import Path

import pytest

import deckforge
from deckforge.model.errors import UnreadableFileError
from deckforge.workbook.reading import read_bank, read_draft
from deckforge.workbook.refusal import NoKeyError
from tests.workbook.test_heap_layouts import OPEN, QUIZ, answers, as_text, read, typed

TEXTS, VARIANTS, KEYS = (list(column) for column in zip(*QUIZ, strict=True))
RIGHT = [answer for _text, answer in answers(QUIZ)]


def saved(document):
    return as_text(json.dumps(document))


def each(shape):
    return [shape(*question) for question in QUIZ]


def marked(variants, key, shape):
    return [shape(index, text, index == key) for index, text in enumerate(variants)]


def whole(path):
    """Whatever the order of their variants."""
    return [(text, sorted(vs), key is not None and vs[key]) for text, vs, key in read(path)]


WHOLE = [(text, sorted(variants), variants[key]) for text, variants, key in QUIZ]

OPTIONS = {
    "any flag": lambda i, v, right: {"t": v, "g": right},
    "a word": lambda i, v, right: {"id": "abc"[i], "text": v, "result": str(right)},
    "points": lambda i, v, right: {"text": v, "score": 5 if right else -1},
    "a number": lambda i, v, right: {"text": v, "correct": int(right)},
    "only the right one": lambda i, v, right: {"text": v} | ({"g": "yes"} if right else {}),
    "only the wrong ones": lambda i, v, right: {"text": v, "isWrong": not right},
    "a label named option": lambda i, v, right: {"option": "ABC"[i], "body": v, "ok": right},
    "a label named value": lambda i, v, right: {"value": "abc"[i], "label": v, "correct": right},
    "a cross": lambda i, v, right: {"text": v, "mark": "x" * right},
    "a code beside it": lambda i, v, right: {"u": f"7f3a{i}c9", "w": v, "correct": right},
    "a remark": lambda i, v, right: {"feedback": f"On {v}", "t": v, "correct": right},
    "pairs": lambda i, v, right: [v, int(right)],
    "labelled pairs": lambda i, v, right: ["abc"[i], v, right],
    "text to flag": lambda i, v, right: {v: right},
    "verdict to text": lambda i, v, right: {"correct" if right else "wrong": v},
    "letter to text": lambda i, v, right: {"abc"[i]: v, "correct": right},
    "nested text": lambda i, v, right: {"content": {"text": v}, "correct": right},
}


@pytest.mark.parametrize("shape", OPTIONS)
def test_variants_that_say_which_is_right(shape):
    items = each(lambda q, vs, k: {"question": q, "answers": marked(vs, k, OPTIONS[shape])})
    assert read(saved(items)) == QUIZ


ITEMS = {
    "ids of any name": lambda q, vs, k: {
        "q": q,
        "x": [{"ref": f"{len(q)}-{v[:2]}", "text": v} for v in vs],
        "y": f"{len(q)}-{vs[k][:2]}",
    },
    "ids from 1, index from 0": lambda q, vs, k: {
        "question": q,
        "options": [{"id": i + 1, "text": v} for i, v in enumerate(vs)],
        "correct": k,
    },
    "the key is an object": lambda q, vs, k: {
        "text": q,
        "options": [{"id": i + 11, "text": v} for i, v in enumerate(vs)],
        "answer": {"id": k + 11, "text": vs[k]},
    },
    "the key names a field": lambda q, vs, k: {
        "question": q,
        **dict(zip(["one", "two", "three"], vs, strict=True)),
        "answer": ["one", "two", "three"][k],
    },
    "fields from 0": lambda q, vs, k: {
        "question": q,
        **{f"option{i}": v for i, v in enumerate(vs)},
        "answer": f"option{k}",
    },
    "a map of any names": lambda q, vs, k: {
        "question": q,
        "options": dict(zip(["red", "blue", "green"], vs, strict=True)),
        "answer": ["red", "blue", "green"][k],
    },
    "lettered objects": lambda q, vs, k: (
        {"question": q}
        | dict(marked(vs, k, lambda i, v, right: ("abc"[i], {"answer": v, "correct": right})))
    ),
    "a tick for each field": lambda q, vs, k: (
        {"question": q}
        | {f"option{x}": v for x, v in zip("ABC", vs, strict=True)}
        | {f"is{x}Correct": x == "ABC"[k] for x in "CBA"}
    ),
    "ordinals": lambda q, vs, k: (
        {"question": q, "correctAnswer": k + 1}
        | dict(zip(["firstOption", "secondOption", "thirdOption"], vs, strict=True))
    ),
    "a map out of order": lambda q, vs, k: {
        "q": q,
        "options": [{"c": vs[2], "a": vs[0], "b": vs[1]}],
        "ok": k,
    },
    "a remark for each": lambda q, vs, k: {
        "question": "Q1",
        "text": q,
        "x": [f"On {v}" for v in vs],
        "y": vs,
        "answer": float(k),
    },
    "a longer clue": lambda q, vs, k: {"prompt": q, "clue": "So " * 20, "options": vs, "key": k},
    "a remark that asks": lambda q, vs, k: {
        "title": q,
        "options": vs,
        "key": k,
        "note": f"Did you know it? It is {vs[k]}, as everyone knows.",
    },
    "someone's choice": lambda q, vs, k: {
        "q": q,
        "picked": "x0",
        "options": [{"id": f"x{i}", "text": v} for i, v in enumerate(vs)],
        "answer": f"x{k}",
    },
    "a map to points": lambda q, vs, k: {"q": q, "answers": {v: int(v == vs[k]) for v in vs}},
    "a map of ticks": lambda q, vs, k: {
        "question": q,
        "options": vs,
        "correct": {v: v == vs[k] for v in reversed(vs)},
    },
    "ticks as digits": lambda q, vs, k: {"q": q, "options": vs, "key": [+(v == vs[k]) for v in vs]},
    "lists in step": lambda q, vs, k: {
        "question": q,
        "choices": {"text": vs, "label": ["A", "B", "C"]},
        "answerKey": "ABC"[k],
    },
    "a stem": lambda q, vs, k: {
        "answerKey": "ABC"[k],
        "question": {
            "stem": q,
            "choices": [{"label": x, "text": v} for x, v in zip("ABC", vs, strict=True)],
        },
    },
    "right and wrong together": lambda q, vs, k: {
        "texto": q,
        "respuestas": {"correcta": vs[k], "incorrecta": [v for v in vs if v != vs[k]]},
    },
    "a wrapper with the key": lambda q, vs, k: {"text": q, "answers": {"correct": k, "item": vs}},
    "JSON within a text": lambda q, vs, k: {"q": q, "options": json.dumps(vs), "answer": vs[k]},
    "one text": lambda q, vs, k: {"question": q, "options": "|".join(vs), "answer": vs[k]},
    "a question in a list": lambda q, vs, k: {"question": [q], "options": vs, "answer": k},
    "a numbered row": lambda q, vs, k: [len(q), q, *vs, vs[k]],
    "a pair, then variants": lambda q, vs, k: [[q, vs[k]], *vs],
    "a row of pairs": lambda q, vs, k: [[q, 1], *([v, v == vs[k]] for v in vs)],
    "the question is the name": lambda q, vs, k: {q: {"options": vs, "answer": k}},
    "two shapes": lambda q, vs, k: (
        {"question": q, "options": vs, "answer": vs[k]}
        if k
        else {"prompt": q, "choices": vs, "correct": vs[k]}
    ),
    "two ways to answer": lambda q, vs, k: (
        {"question": q, "options": vs, "answer": vs[k]}
        if k
        else {"question": q, "answer": vs[0], "wrong": vs[1:]}
    ),
}


@pytest.mark.parametrize("shape", ITEMS)
def test_shapes_of_a_question(shape):
    assert whole(saved(each(ITEMS[shape]))) == WHOLE


def numbered(values):
    return {str(number): value for number, value in enumerate(values, 1)}


def variant_rows(reference):
    return [
        {"id": 3 * n + i, reference: n + 1, "text": v, "correct": i == KEYS[n]}
        for n, variants in enumerate(VARIANTS)
        for i, v in enumerate(variants)
    ]


QUESTION_ROWS = [{"id": n, "text": text} for n, text in enumerate(TEXTS, 1)]
DOCUMENTS = {
    "lists among others": {"tags": ["a"], "questions": TEXTS, "choices": VARIANTS, "keys": RIGHT},
    "maps with the same ids": [numbered(TEXTS), numbered(VARIANTS), numbered(RIGHT)],
    "lists without names": [TEXTS, VARIANTS, RIGHT],
    "keys by id": {
        "questions": [row | {"options": v} for row, v in zip(QUESTION_ROWS, VARIANTS, strict=True)],
        "answers": numbered(RIGHT),
    },
    "keys with ids, in another order": {
        "questions": [row | {"options": v} for row, v in zip(QUESTION_ROWS, VARIANTS, strict=True)],
        "answers": [{"id": n, "correct": key} for n, key in numbered(KEYS).items()][::-1],
    },
    "a map beside a list": {"questions": dict(answers(QUIZ)), "options": VARIANTS},
    "rows under headings": {
        "values": [["Question", "A", "B", "C", "Key"], *each(lambda q, vs, k: [q, *vs, k + 1])]
    },
    "a map of rows": numbered(each(lambda q, vs, k: [q, vs, vs[k]])),
    "a map to lists": {q: [vs, vs[k]] for q, vs, k in QUIZ},
    "two tables": {"answers": variant_rows("questionId")[::-1], "questions": QUESTION_ROWS},
    "Django": [
        *(
            {"model": "q", "pk": row["id"], "fields": {"text": row["text"]}}
            for row in QUESTION_ROWS
        ),
        *({"model": "a", "pk": row["id"], "fields": row} for row in variant_rows("question")),
    ],
}


@pytest.mark.parametrize("shape", DOCUMENTS)
def test_questions_whose_parts_stand_apart(shape):
    assert whole(saved(DOCUMENTS[shape])) == WHOLE


def test_lists_of_other_lengths_are_not_paired():
    with pytest.raises(UnreadableFileError, match="6 questions, but its list “answers” has 5"):
        read(saved({"questions": TEXTS, "options": VARIANTS, "answers": RIGHT[1:]}))


def test_a_category_is_named_by_its_id():
    items = each(lambda q, vs, k: {"question": q, "answer": vs[k], "categoryId": k})
    names = [{"id": n, "name": name} for n, name in enumerate(["Art", "Film", "Sport"])]
    found = read_bank(Path(saved({"categories": names, "questions": items}))).questions
    assert [question.category.text for question in found[:3]] == ["Sport", "Art", "Film"]


@pytest.mark.parametrize(
    "shape",
    [
        lambda q, vs, k: {"id": f"c{k}", "front": q, "back": vs[k], "tags": ["x", vs[0]]},
        lambda q, vs, k: {"question": q, "answers": [vs[k], *["so"] * k]},
        lambda q, vs, k: {"question": q, "answer": vs[k], "synonyms": ["so", "thus", "that"][k:]},
    ],
)
def test_open_questions_among_other_fields(shape):
    assert read(saved(each(shape))) == OPEN


@pytest.mark.parametrize(
    ("name", "write"), [("isTrue", bool), ("answer", int), ("key", "FT".__getitem__)]
)
def test_statements_are_true_or_false(name, write):
    items = each(lambda q, vs, k: {"statement": f"{vs[0]} is the one.", name: write(k == 0)})
    assert [answer for _text, answer in answers(read(saved(items)))][:2] == ["False", "True"]


def test_true_and_false_may_be_the_texts_of_variants():
    def shape(index, text, is_right):
        return {"option": text, "correct": is_right, "feedback": f"So {index}"}

    items = each(
        lambda q, vs, k: {"question": q, "options": marked(["True", "False"], k % 2, shape)}
    )
    assert read(saved(items)) == [(q, ["True", "False"], k % 2) for q, _vs, k in QUIZ]


def test_an_instruction_is_printed_with_its_task():
    items = each(lambda q, vs, k: {"question": "Choose:", "x": q, "options": vs, "answer": k})
    assert read(saved(items)) == [(f"Choose:\n{q}", vs, k) for q, vs, k in QUIZ]


def test_no_question_is_passed_over_for_lacking_a_question_mark():
    pairs = [*answers(QUIZ), ("Name a fish", "Carp")]
    assert answers(read(saved({text: [answer] for text, answer in pairs}))) == pairs
    items = [*each(lambda q, vs, k: {"title": q, "options": vs, "answer": k}), {"title": "Fish"}]
    assert read(saved(items))[-1][0] == "Fish"


@pytest.mark.parametrize(
    "shape",
    [
        lambda q, vs, k: {"question": q, "options": vs[: 1 + k]},
        lambda q, vs, k: {"text": q, "categoryId": k, "made": f"2020-01-0{k + 1}T10:00:00"},
        lambda q, vs, k: {
            "q": q,
            "options": marked(vs, k, lambda i, v, r: {"t": v, "selected": r}),
        },
        lambda q, vs, k: {"q": q, "options": [{"t": v, "x": v == "Other"} for v in [*vs, "Other"]]},
        lambda q, vs, k: {"q": q, "options": [{"t": v, "score": i + 1} for i, v in enumerate(vs)]},
        lambda q, vs, k: {
            "q": q,
            "x": k + 1,
            "o": [{"id": i + 1, "t": v} for i, v in enumerate(vs)],
        },
    ],
)
def test_what_only_looks_like_a_key_is_none(shape):
    with pytest.raises(NoKeyError):
        read(saved(each(shape)))


@pytest.mark.parametrize(
    ("start", "item", "end"),
    [
        ("[", '{{"question": "{q}" "options": {vs} "answer": {k}}}\n', "]"),
        ("[", "{{“question”: “{q}”, “options”: {vs}, “answer”: {k}}},", "]]"),
        ("{", '"question": "{q}", "options": {vs}, "answer": {k},\n', "}"),
        (
            "Here you are:\n```json\n[",
            '{{"q": "{q}", "options": {vs}, "key": {k}}},',
            "]\n```\nBye",
        ),
        ("# Mine\nQUIZ = [\n", '("{q}", {vs}, {vs_k}),  # one\n', "]\nprint(QUIZ)"),
        ("<?php\n$quiz = array(", "array('q' => '{q}', 'options' => {vs}, 'key' => {k}),", ");"),
        ("run();\nconst all = [", 'new Question("{q}", {vs}, {vs_k}),\n', "];"),
        ("final List<Q> all = [", "Q(text: '{q}', options: {vs}, correct: {k}),\n", "];"),
        ('"questions": [', '{{"q": "{q}", "options": {vs}, "key": {k}}},\n', "]"),
        ("var all = [];\n", "all.push({{q: '{q}', options: {vs}, key: {k}}});\n", ""),
        (
            "<html>" + "<p>Ready?</p>\n" * 500 + "<script>\nlet all = [",
            "{{q: '{q}', options: {vs}, key: {k}}},",
            "];\nlet last = {question: all.q, answer: 'none'};\n"
            "let f = (x) => {go(x ? 1 : 2)}</script>",
        ),
        ("const all = [", "{{q: '{q}', options: JSON.stringify({vs}), key: {k}}},", "]"),
    ],
)
def test_json_typed_by_hand_or_in_a_program(start, item, end):
    items = (item.format(q=q, vs=json.dumps(vs), k=k, vs_k=repr(vs[k])) for q, vs, k in QUIZ)
    assert read(as_text(start + "".join(items) + end)) == QUIZ


def test_no_question_is_lost_among_many_declarations():
    lines = (f"all[{n}] = {{question: 'Who is no. {n}?', answer: 'Bo {n}'}};" for n in range(300))
    assert len(read(as_text("\n".join(lines)))) == 300


def test_quotation_marks_within_a_text_need_no_escape():
    path = as_text('[{"question": "Who wrote "Emma", the novel?", "answer": "Austen"}]')
    assert read(path) == [('Who wrote "Emma", the novel?', ["Austen"], 0)]


@pytest.mark.parametrize(
    ("start", "question", "variant", "right", "end"),
    [
        (
            '<!DOCTYPE all SYSTEM "all.dtd"><all>',
            "<q><t>{q}</t>",
            "<o>{v}</o>",
            '<o g="1">{v}</o>',
            "</q>",
        ),
        ("<!-- a <b> --><all>", "<question>{q}</question>", "<o>{v}</o>", None, "<key>{key}</key>"),
        (
            "<quiz>",
            '<question type="one"><t>{q}</t>',
            "<o>{v}</o>",
            "<o g='1'>{v}</o>",
            "</question>",
        ),
        ("", "<question>{q}</question>", "<o>{v}</o>", None, "<key>{key}</key>"),
        (
            "<all>",
            '<q t="{q}">',
            "<option{d}>{v}</option{d}>",
            '<option{d} correct="x">{v}</option{d}>',
            "</q>",
        ),
        ("<all>", '<q text="{q}">', "<wrong>{v}</wrong>", "<right>{v}</right>", "</q>"),
        ("<all>", '<q>{q}<os key="{key}">', "<option>{v}</option>", None, "</os></q>"),
        (
            "<all>",
            "<q><text>{q}</text>",
            "<option>{v}</option><score>0</score>",
            "<option>{v}</option><score>1</score>",
            "</q>",
        ),
        (
            "<all>",
            "<assessmentItem><itemBody><p>{q}</p></itemBody><correctResponse><value>{answer}"
            "</value></correctResponse><incorrectResponses>",
            "<value>{v}</value>",
            " ",
            "</incorrectResponses></assessmentItem>",
        ),
        (
            "<all><array>",
            "<dict><key>question</key><string>{q}</string><key>answer</key><string>{answer}"
            "</string><key>options</key><array>",
            "<string>{v}</string>",
            None,
            "</array></dict>",
        ),
    ],
)
def test_shapes_of_xml(start, question, variant, right, end):
    last = "".join(f"</{tag}>" for tag in ("array", "all", "quiz") if f"<{tag}>" in start)
    assert whole(as_text(start + typed(question, variant, right, end) + last)) == WHOLE


def test_xml_keeps_the_words_around_markup_and_bare_signs():
    item = "<item><question>Is <b>R&B</b> 1 < 2<sup>3</sup>?</question><answer>So</answer></item>"
    assert read(as_text(f"<all>{item}</all>"))[0][0] == "Is R&B 1 < 2³?"


def shout(value):
    """Stands for a translation."""
    return value.upper() if isinstance(value, str) else [*map(shout, value)]


def both(value):
    return {"en": value, "fr": shout(value)}


def spans(text):
    opening = '<span lang="{}" class="multilang">'.format
    return f"{opening('en')}<span>{text}</span></span>{opening('fr')}{shout(text)}</span>"


def as_moodle(mark):
    def write(text, variants, key):
        marks = (f'<answer fraction="{100 * (v == variants[key])}">' for v in variants)
        texts = (
            f"{x}<text>{mark(v)}</text></answer>" for x, v in zip(marks, variants, strict=True)
        )
        asked = f"<questiontext><text>{mark(text)}</text></questiontext>"
        return f'<question type="multichoice">{asked}{"".join(texts)}</question>'

    return f"<quiz>{''.join(each(write))}</quiz>"


def listed(shape):
    return json.dumps(each(shape))


TRANSLATED = {
    "maps": listed(lambda q, vs, k: {"question": both(q), "options": both(vs), "answer": k}),
    "in each variant": listed(
        lambda q, vs, k: {
            "question": both(q),
            "options": [{"id": x} | both(v) for x, v in zip("abc", vs, strict=True)],
            "correctId": "abc"[k],
        }
    ),
    "suffixes": listed(
        lambda q, vs, k: {
            f"{name}_{code}": own
            for name, value in {"question": q, "options": vs, "answer": vs[k]}.items()
            for code, own in both(value).items()
        }
    ),
    "one suffix": listed(
        lambda q, vs, k: {"q": q, "qFr": shout(q), "options": vs, "optionsFr": shout(vs), "key": k}
    ),
    "wrong ones": listed(
        lambda q, vs, k: {"q": both(q), "key": both(vs[k]), "wrong": both(vs[:k] + vs[k + 1 :])}
    ),
    "blocks": listed(
        lambda q, vs, k: (
            {"id": 1, "key": k}
            | {code: {"q": both(q)[code], "options": both(vs)[code]} for code in ("en", "fr")}
        )
    ),
    "whole lists": json.dumps(
        {
            "en": each(lambda q, vs, k: {"q": q, "options": vs, "key": k}),
            "fr": each(lambda q, vs, k: {"q": shout(q), "options": shout(vs), "key": k}),
        }
    ),
    "Moodle's spans": as_moodle(lambda text: f"<![CDATA[{spans(text)}]]>"),
    "escaped spans": as_moodle(lambda text: escape(spans(text))),
    "Moodle's braces": as_moodle(
        lambda text: f"{{mlang en}}{text}{{mlang}}{{mlang fr}}{shout(text)}{{mlang}}"
    ),
}


@pytest.mark.parametrize("shape", TRANSLATED)
def test_further_languages_become_translations(run, shape):
    path = as_text(TRANSLATED[shape])
    assert whole(path) == WHOLE
    assert run("deal", path, "--language", "fr").exit_code == 0
    (card,) = deckforge.load_deck("dealt.xlsx").cards
    assert sorted([q.text, q.answer] for q in card.questions) == sorted(shout(answers(QUIZ)))
    assert read_draft(Path("dealt.xlsx")).translated_into == ("en",)


def test_lists_in_two_languages_whose_keys_differ_are_not_paired():
    english = each(lambda q, vs, k: {"q": q, "options": vs, "key": k})
    found = read_bank(Path(saved({"en": english, "fr": english[::-1]}))).questions
    assert (len(found), any(question.translations for question in found)) == (12, False)


@pytest.mark.parametrize("first", [0, 1])
def test_explanations_settle_where_the_keys_count_from(first):
    quiz = [(q, [vs[0][::-1], *vs, vs[1][::-1]], k + 1) for q, vs, k in QUIZ]

    def explained(explain):
        items = [
            {"q": q, "options": vs, "key": k + first, "why": explain(vs, k)} for q, vs, k in quiz
        ]
        return saved(items)

    assert read(explained(lambda vs, k: f"It is {vs[k]}, of course.")) == quiz
    with pytest.raises(NoKeyError, match="count from 0 or from 1"):
        read(explained(lambda vs, k: f"Think of {vs[2]}."))


def test_variants_that_are_pictures_are_left_over():
    items = each(lambda q, vs, k: {"q": q, "options": [f"img/{v}.png" for v in vs], "key": k})
    assert {q.unfit.reason for q in read_bank(Path(saved(items))).questions} == {"needs_picture"}
