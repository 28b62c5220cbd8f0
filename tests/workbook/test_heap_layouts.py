"""The ways in which people mark and lay out a heap, in text, Word and sheets."""

import json
import re
from pathlib import Path

import docx
import openpyxl
import pytest

import deckforge
from deckforge.workbook.reading import read_bank
from deckforge.workbook.refusal import NoKeyError
from tests.decks import SHARED, needs_shared
from tests.workbook.sheets import Bold, text_file, workbook

QUIZ = [
    ("Which bird cannot fly?", ["Swift", "Heron", "Kiwi"], 2),
    ("What is the capital of Peru?", ["Lima", "Quito", "La Paz"], 0),
    ("Which river flows through Vienna?", ["Rhine", "Danube", "Elbe"], 1),
    ("Who wrote Hamlet?", ["Marlowe", "Milton", "Shakespeare"], 2),
    ("Which metal is a liquid?", ["Mercury", "Lead", "Tin"], 0),
    ("Which planet is the largest?", ["Mars", "Jupiter", "Venus"], 1),
]
OPEN = [(text, [variants[key]], 0) for text, variants, key in QUIZ]


def read(path, **options):
    return [
        (q.text.text, [variant.text for variant in q.variants], q.correct)
        for q in read_bank(Path(path), **options).questions
    ]


def answers(questions):
    return [(text, variants[key]) for text, variants, key in questions]


def typed(question, variant="", right=None, end="", gap="\n"):
    """The quiz as text, from a pattern for each of its parts."""
    blocks = []
    for n, (text, variants, key) in enumerate(QUIZ, 1):
        blanks = {"n": n, "q": text, "key": "abc"[key], "KEY": "ABC"[key], "i": key + 1}
        blanks["answer"] = variants[key]
        lines = [
            (right if right and i == key else variant).format(v=v, l="abc"[i], L="ABC"[i], d=i + 1)
            for i, v in enumerate(variants)
        ]
        blocks.append(question.format(**blanks) + "".join(lines) + end.format(**blanks) + "\n")
    return gap.join(blocks)


def as_text(text):
    Path("heap.txt").write_text(text, "utf-8")
    return "heap.txt"


def as_word(text):
    document = docx.Document()
    for line in text.split("\n"):
        document.add_paragraph(line)
    document.save("heap.docx")
    return "heap.docx"


WITH_VARIANTS = [
    ("{n}. {q}", "\n{l}) {v}", "\n*{l}) {v}"),
    ("{n}. {q}", "\n{l}) {v}", "\n{l}) *{v}"),
    ("{n}. {q}", "\n{l}) {v}", "\n{l}) {v}*"),
    ("{n}. {q}", "\n{l}) {v}", "\n✓ {l}) {v}"),
    ("{n}. {q}", "\n{L}. {v}", "\n{L}. {v} ✅"),
    ("{n}. {q}", "\n{l}) {v}", "\nx\t{l}) {v}"),
    ("{n}. {q}", "\n{l}) {v}\t0", "\n{l}) {v}\t1"),
    ("{n}. {q}", " {l}) {v}", " *{l}) {v}"),
    ("{n}. {q}\n", "{l}) {v}   ", "{l}) {v} *   "),
    ("{n}) {q}", "\n{l}) {v}", "\n{l}) {v} (richtig)"),
    ("Pytanie {n}: {q}", "\n{l}) {v}", "\n{l}) {v} - poprawna"),
    ("{q}", "\n{v} false", "\n{v} true"),
    ("{q}", "\n{v} (faux)", "\n{v} (vrai)"),
    ("{q}", "\n- {v}", "\n+ {v}"),
    ("### {q}", "\n- [ ] {v}", "\n- [x] {v}"),
    ("{q}", "\n{v}", "\n*{v}"),
    ("{n}. {q}", "\n{v}", "\n**{v}**"),
    ("{q}", "\n{L}. {v}", None, "\nANSWER: {KEY}"),
    ("**{n}. {q}**", "\n- {L}) {v}", None, "\n**Answer:** {KEY}) {answer}"),
    ("Question {n}\n{q}", "\n{L}) {v}", None, "\nThe correct answer is {KEY}."),
    ("Q{n}. {q}", "\n({l}) {v}", None, "\nRisposta corretta:\n{key}"),
    ("Q: {q}", "\n{L}: {v}", None, "\nCorrect: {KEY}"),
    ("Q: {q}", "\n{l}) {v}", None, "\nA: {key}"),
    ("{n}. {q}", "\n{l}) {v}", None, "\n{key}"),
    ("{q}", "\n{l}) {v}", None, "\n{answer}"),
    ("{q}", "\n{d}. {v}", None, "\nAnswer: {i}"),
    ("{n}. {q}", "\n{d}) {v}", None, "\nAnswer: {answer}"),
    ("{q}", "\nOption {L}: {v}", None, "\nSprávna odpoveď: {KEY}"),
    ("{q}", "\n• {v}", None, "\nRespuesta: {answer}"),
    ("{q}", "\n{v}", None, "\nAnswer: {answer}"),
    ("{q}", "\n{v}", None, "\n{KEY}"),
    ("{q}", "\n{v}", None, "\n{i}"),
    ("{q}", "\n{l}) {v}", None, "\n→ {KEY}"),
    ("{q}", "\n{v}", None, "\n{answer}"),
    ("{n}. {q}", " {L}. {v}", None, " Answer: {KEY}"),
    ("{q}", " {l}.{v}", None, "\n{key}"),
    ("{n}.{q}", "\n{L}.{v}", None, "\nAns:{KEY}"),
    ("({n}) {q}", "\n{v}", None, "\n{key}"),
    ("{q}", "\n{L}- {v}", None, "\n{KEY}"),
    ("{n}. {q}", "\n{l}) {L}) {v}", None, "\nResposta: {KEY}) {answer}"),
    ('"{q}"', ', "{v}"', None, ', {KEY},"{n} points"'),
    ("{q}", "\n- {v}", None, "\n* {answer}"),
    ("{q}", "\n{l} {v}\n0", "\n{l} {v}\n1"),
    ("{n},{q}", " {l}) {v}", " {l}) {v}*"),
    ("{n}. {q}", "\n{l}) {v}", "\n{l}) {v} CORRECT"),
    ("Вопрос: {q}", "\n{L}) {v}", None, "\nОтвет: {i}"),
    ("{n}. {q}", "\n{L}) {v}", None, "\nR: {KEY}"),
    ("{n}) {q}\n", "{L}-{v} ", "*{L}-{v} "),
    ("{q}", "-{v}", None, "-{answer}"),
    ("{q}", "#{v}", None, "#{answer}"),
    ("{q}", ";{L}.{v}", None, ";{KEY}.{answer}"),
]
WITHOUT_VARIANTS = [
    "Q: {q}\nA: {answer}",
    "F: {q}\nA: {answer}",
    "P: {q}\nR: {answer}",
    "Question: {q}\nAnswer: {answer}",
    "Question {q}\nAnswer {answer}",
    "{n}. {q}\nRéponse : {answer}",
    "{n}. {q}\n{answer}",
    "{q}\n{answer}",
    "{n}. {q} Answer: {answer}",
    "{n}. {q} ({answer})",
    "{n}. {q} – {answer}",
    "{q}|{answer}",
    "Q: {q} A: {answer}",
]


@pytest.mark.parametrize("gap", ["\n", ""])
@pytest.mark.parametrize("patterns", WITH_VARIANTS, ids=str)
def test_marks_in_text(patterns, gap):
    assert read(as_text(typed(*patterns, gap=gap))) == QUIZ


@pytest.mark.parametrize("gap", ["\n", ""])
@pytest.mark.parametrize("pattern", WITHOUT_VARIANTS)
def test_open_questions_in_text(pattern, gap):
    assert read(as_text(typed(pattern, gap=gap))) == OPEN


@pytest.mark.parametrize("patterns", WITH_VARIANTS[:33:8], ids=str)
def test_word_is_read_as_text_is(patterns):
    assert read(as_word(typed(*patterns))) == QUIZ


@pytest.mark.parametrize(
    "keys",
    [
        "Answers\n1. c\n2. a\n3. b\n4. c\n5. a\n6. b",
        "Lösungen: 1c, 2a, 3b, 4c, 5a, 6b",
        "Answers\nC\nA\nB\nC\nA\nB",
        "6-B 5-A 4-C\n3-B 2-A 1-C",
        "ANSWER KEY\n1\t2\t3\t4\t5\t6\nc\ta\tb\tc\ta\tb",
        "Answers:\n1. Kiwi\n2. a) Lima\n3. Danube\n4. Shakespeare\n5. Mercury\n6. Jupiter",
    ],
)
def test_a_list_of_keys_at_the_end(keys):
    assert read(as_text(typed("{n}. {q}", "\n{l}) {v}") + "\n" + keys)) == QUIZ


def test_rounds_that_each_count_from_one_get_their_own_answers():
    text = "Art\n1. Who painted it?\n2. Who bought it?\nSport\n1. Who won?\n2. Who lost?\n"
    text += "Answers\nArt\n1. Ann\n2. Bo\nSport\n1. Cy\n2. Di\n"
    questions = read_bank(Path(as_text(text))).questions
    assert [(q.category.text, q.variants[0].text) for q in questions] == [
        ("Art", "Ann"),
        ("Art", "Bo"),
        ("Sport", "Cy"),
        ("Sport", "Di"),
    ]


def test_a_list_of_keys_that_does_not_fit_is_not_shifted_into_place():
    with pytest.raises(NoKeyError, match="list of keys"):
        read(as_text(typed("1. {q}", "\n{l}) {v}") + "\nAnswers\n1. c\n2. a\n3. b"))


def test_statements_are_parted_by_their_keys():
    text = typed("{q}", "\n{v}", None, "\n{key}", gap="").replace("?", "")
    assert read(as_text(text)) == [(q.rstrip("?"), variants, key) for q, variants, key in QUIZ]


def test_blocks_of_one_length_part_questions_that_do_not_ask():
    text = typed("{q}", "\n{v}", "\n{v} *", gap="").replace("Peru?", "Peru")
    assert read(as_text(text)) == [(q.replace("Peru?", "Peru"), *rest) for q, *rest in QUIZ]


def test_numbered_answers_need_no_heading_below_open_questions():
    round_ = typed("{n}. {q}", gap="") + typed("{n}. {answer}", gap="")
    assert read(as_word(round_ * 2)) == OPEN * 2


def test_levels_that_look_like_keys_are_not_taken_for_them():
    rows = table(lambda q, vs, k: [*first_is_right(q, vs, k), k + 1])
    with pytest.raises(NoKeyError) as refusal:
        read(workbook(rows))
    assert answers(read(workbook(rows), columns=refusal.value.offers[-1].columns)) == answers(QUIZ)


def test_statements_marked_t_or_f():
    rows = [["question", "answer"], ["Ants have six legs.", "T"], ["Kiwis can fly.", "F"]]
    assert answers(read(text_file(rows))) == [(rows[1][0], "True"), (rows[2][0], "False")]


def test_a_list_of_keys_may_repeat_those_below_the_questions():
    text = typed("{n}. {q}", "\n{l}) {v}", None, "\nAnswer: {key}") + "\nAnswers:\n"
    assert read(as_text(text + typed("{n}. {key}", gap=""))) == QUIZ


def test_a_sheet_of_instructions_holds_no_question():
    book = openpyxl.load_workbook(path := workbook(SHEETS["star"]))
    help_ = book.create_sheet("Help")
    for line in ("Question: what is asked.", "Correct answer: what is right."):
        help_.append([line])
    book.save(path)
    assert read(path) == QUIZ


def test_one_question_all_in_bold_is_no_key():
    rows = [["question", *"abc"], *table(lambda q, vs, k: [q, *vs])]
    rows[1][1:] = map(Bold, rows[1][1:])
    with pytest.raises(NoKeyError, match="does not show which variant is right"):
        read(workbook(rows))


def test_repeated_questions_do_not_hide_the_layout():
    assert read(as_text(typed("{q}\n{answer}", gap="") * 3)) == OPEN * 3


def test_a_label_may_lack_its_dot():
    text = typed("{n}. {q}", "\n{l}. {v}", None, "\nAnswer: {key}").replace("c. Kiwi", "c Kiwi")
    assert read(as_text(text)) == QUIZ


def test_commas_within_the_fields_of_a_rarer_sign():
    lines = [f"Well, {q}#{', '.join(vs)}#{vs[k]}" for q, vs, k in QUIZ]
    assert read(as_text("\n".join(lines))) == [(f"Well, {q}", *rest) for q, *rest in QUIZ]


def test_each_variant_keeps_its_line():
    text = "1. Who?\na) Ann\tc) Cy\nb) Bo\nAnswer: b\n"
    (question,) = read_bank(Path(as_text(text))).questions
    places = [str(entry.place) for entry in (question.text, *question.variants)]
    assert places == ["line 1", "line 2", "line 3", "line 2"]


def test_a_missing_letter_does_not_shift_the_key():
    assert answers(read(as_text("1. Who?\na) Ann\nc) Cy\nd) Di\nAnswer: c"))) == [("Who?", "Cy")]


def test_questions_that_ran_together_are_set_aside():
    text = typed("{q}\n{answer}", gap="")
    text = text.replace("Who wrote Hamlet?", "Name the author\nof Hamlet")
    questions = read_bank(Path(as_text(text))).questions
    assert [q.text.text for q in questions if q.unfit] == ["Which river flows through Vienna?"]


def test_a_sign_that_is_no_habit_is_text():
    rows = [[text, *variants, "abc"[key]] for text, variants, key in QUIZ]
    rows.append(["Which is a pointer?", "char *", "char", "int", "a"])
    path = text_file([["question", *"abc", "correct"], *rows])
    assert read(path)[-1][1] == ["char *", "char", "int"]


def table(row):
    return [row(text, variants, key) for text, variants, key in QUIZ]


def marked(pattern, other="{}"):
    return lambda q, vs, k: [
        q,
        *((pattern if i == k else other).format(v) for i, v in enumerate(vs)),
    ]


def below(row):
    return [row(q if i == 0 else "", v, i == k) for q, vs, k in QUIZ for i, v in enumerate(vs)]


SHEETS = {
    "star": [["Frage", *"ABC"], *table(marked("{}*"))],
    "word": [["Pregunta", "Opción 1", "Opción 2", "Opción 3"], *table(marked("{} (correcta)"))],
    "true": [["Domanda", *"ABC"], *table(marked("{};true", "{};false"))],
    "no headings, star": table(marked("*{}")),
    "no headings, bold": table(lambda q, vs, k: [q, *vs[:k], Bold(vs[k]), *vs[k + 1 :]]),
    "no headings, letter": table(lambda q, vs, k: [q, *vs, "ABC"[k]]),
    "no headings, letter first": table(lambda q, vs, k: [q, "ABC"[k], *vs]),
    "no headings, text": table(lambda q, vs, k: [q, *vs, vs[k]]),
    "no headings, one cell": table(lambda q, vs, k: [q, "|".join(vs), vs[k]]),
    "no headings, ticks": table(lambda q, vs, k: [q, *(x for v in vs for x in (v, v == vs[k]))]),
    "unknown headings": [
        ["Kysymys", "V1", "V2", "V3", "Oikea"],
        *table(lambda q, vs, k: [q, *vs, vs[k]]),
    ],
    "unknown key": [["question", *"abc", "Oikea"], *table(lambda q, vs, k: [q, *vs, "abc"[k]])],
    "repeated heading": [
        ["question", "option1", "option3", "option3", "correct"],
        *table(lambda q, vs, k: [q, *vs, k + 1]),
    ],
    "feedback": [
        ["question", "options", "correct", "feedback_correct", "feedback_wrong"],
        *table(lambda q, vs, k: [q, ";".join(vs), vs[k], "Well done.", "Try again."]),
    ],
    "commas": [
        ["question", "answers", "correct"],
        *table(lambda q, vs, k: [q, ",".join(vs), k + 1]),
    ],
    "in the question": [
        ["Question", "Bonne réponse"],
        *table(lambda q, vs, k: ["{} A. {} B. {} C. {}".format(q, *vs), "ABC"[k]]),
    ],
    "on lines in the question": [
        ["Question", "Answer"],
        *table(lambda q, vs, k: ["\n".join([q, *vs]), vs[k]]),
    ],
    "below, ticked": [
        ["Pytanie", "Odpowiedź", "Poprawna"],
        *below(lambda q, v, k: [q, v, "x" * k]),
    ],
    "below, bold": [["Question", "Answers"], *below(lambda q, v, k: [q, Bold(v) if k else v])],
    "below, no headings": below(lambda q, v, k: [q, v + " *" * k]),
    "below, true or false": [
        row for q, vs, k in QUIZ for row in ([q], *([v, str(v == vs[k])] for v in vs))
    ],
    "below, labels apart": [
        row
        for n, (q, vs, k) in enumerate(QUIZ, 1)
        for row in ([n, q], *(["abc"[i], v, "x" * (i == k)] for i, v in enumerate(vs)))
    ],
    "one column": [[line] for line in typed("{q}", "\n{v}", "\n{v} *", gap="").splitlines()],
}


@pytest.mark.parametrize("layout", SHEETS)
def test_marks_and_layouts_in_sheets(layout):
    assert read(workbook(SHEETS[layout])) == QUIZ


@pytest.mark.parametrize(("heading", "groups"), [("Şehir", 2), ("", 2), ("Author", 1)])
def test_a_column_that_groups_the_questions_is_the_category(heading, groups):
    rows = table(lambda q, vs, k: [q, *vs, "abc"[k], "Bursa" if k else "Konya"])
    draft = read_bank(workbook([["question", *"abc", "correct", heading], *rows]))
    assert len({question.category.text for question in draft.questions}) == groups


def test_the_wrong_answers_may_run_on_past_the_last_heading():
    rows = [
        ["question", "correct", "incorrect answers"],
        *table(first_is_right),
        ["So?", "Yes", "No"],
    ]
    assert answers(read(text_file(rows))) == [*answers(QUIZ), ("So?", "Yes")]


def test_a_row_that_a_stray_comma_has_shifted_is_set_aside():
    text = "question,correct,wrong,wrong\nWho,then?,Bo,Ann,Cy\n"
    draft = read_bank(Path(as_text(text + typed("{q},{answer},x,y", gap=""))))
    assert [question.text.text for question in draft.questions if question.unfit] == ["Who"]


def test_columns_without_headings_are_kept_and_never_become_variants(run):
    run("deal", workbook(table(lambda q, vs, k: [q, *vs, vs[k], 100, f"{q}.png", 1990])))
    (card,) = deckforge.load_deck("dealt.xlsx").cards
    assert sorted((q.text, q.answer) for q in card.questions) == sorted(answers(QUIZ))


def test_numbers_between_colons_are_not_one_answer():
    with pytest.raises(NoKeyError, match=r"“1” \| “2” \| “5” \| “6”"):
        read(
            as_text("How many cups has Milan?:1:2:5:6:4\nHow many hairs has a hen?:3:33:333:3333:2")
        )


@pytest.mark.parametrize("names", [["1", "2", "3"], ["Ann", "Bo", "Cy"]])
def test_variants_that_repeat_down_a_column_are_still_variants(names):
    rows = [
        [f"Which is number {n}?", *names[n % 3 :], *names[: n % 3], "ab"[n % 2]] for n in range(8)
    ]
    assert read(workbook(rows)) == [(row[0], row[1:4], "ab".index(row[4])) for row in rows]


def test_a_question_that_is_only_a_sound_is_set_aside():
    draft = read_bank(text_file([["question", "answer"], ["1.mp3", "Bo"], ["Who?", "Cy"]]))
    assert [question.unfit for question in draft.questions] == [("needs_picture", "1.mp3"), None]


def first_is_right(q, vs, k):
    return [q, vs[k], *vs[:k], *vs[k + 1 :]]


def with_a_grid(path):
    """For pupils to write their answers in."""
    document = docx.Document(path)
    grid = document.add_table(2, 6)
    for number, cell in enumerate(grid.rows[0].cells, 1):
        cell.text = str(number)
    document.paragraphs[0]._p.addprevious(grid._tbl)
    document.save(path)
    return path


LIKELY = {
    "no headings": lambda: workbook(table(first_is_right)),
    "numbered headings": lambda: text_file(
        [["question", "answer 1", "answer 2", "answer 3"], *table(first_is_right)]
    ),
    "lines": lambda: as_text("\n\n".join(map("\n".join, table(first_is_right)))),
    "a number after the variants": lambda: workbook(table(lambda q, vs, k: [q, *vs, k + 1])),
    "lines in Word": lambda: with_a_grid(as_word("\n".join(map("\n".join, table(first_is_right))))),
    "a number from 0": lambda: text_file(table(lambda q, vs, k: [q, *vs, k])),
    "a number above the variants": lambda: as_text(typed("{q}\n{i}", "\n{v}", gap="")),
    "a number before the variants": lambda: text_file(table(lambda q, vs, k: [q, k + 1, *vs])),
}


@pytest.mark.parametrize("layout", LIKELY)
def test_a_likely_reading_is_offered_and_works_when_pasted(run, layout):
    path = LIKELY[layout]()
    refused = run("deal", path)
    assert (refused.exit_code, Path("dealt.xlsx").exists()) == (2, False)
    assert QUIZ[0][0] in refused.stderr
    columns = re.search(r"If .*, add: --columns (\S+)", refused.stderr)[1]
    assert run("deal", path, "--columns", columns).exit_code == 0
    (card,) = deckforge.load_deck("dealt.xlsx").cards
    assert sorted((q.text, q.answer) for q in card.questions) == sorted(answers(QUIZ))


@pytest.mark.parametrize(
    "write",
    [
        lambda: text_file([["question", *"abc"], *table(first_is_right)]),
        lambda: text_file(
            [["question", "Option A", "Option B", "Option C"], *table(first_is_right)]
        ),
        lambda: as_text(typed("{n}. {q}", "\n{l}) {v}")),
    ],
)
def test_lettered_variants_without_a_key_must_be_marked(run, write):
    refused = run("deal", write())
    assert (refused.exit_code, "--columns" in refused.stderr) == (2, False)
    assert "Mark it" in refused.stderr


def test_the_refusal_carries_its_offers_and_rows():
    with pytest.raises(NoKeyError) as refusal:
        read(workbook(table(first_is_right)))
    assert refusal.value.rows == table(first_is_right)
    assert refusal.value.offers[0].columns == "question=A,correct=B,wrong1=C,wrong2=D,header=0"


@pytest.mark.parametrize(("reply", "code"), [("y\n", 0), ("\n", 2), ("", 2)])
def test_a_terminal_asks_instead(run, monkeypatch, reply, code):
    monkeypatch.setattr("deckforge.cli.commands.deal.is_interactive", lambda: True)
    result = run("deal", workbook(table(first_is_right)), input=reply)
    assert "always the right one? [y/N]" in result.stdout
    assert (result.exit_code, Path("dealt.xlsx").exists()) == (code, code == 0)


@pytest.mark.parametrize("command", ["validate", "print"])
@pytest.mark.parametrize(
    "write",
    [
        lambda: as_text(typed("Q: {q}\nA: {answer}")),
        lambda: as_word(typed("Q: {q}\nA: {answer}")),
        lambda: as_text(typed("{q} {{={answer}}}")),
        lambda: as_text(json.dumps([{"question": "Who?", "answer": "Bo"}])),
        lambda: workbook(table(first_is_right)),
        lambda: workbook(SHEETS["star"]),
    ],
)
def test_a_heap_is_sent_to_deal(run, command, write):
    path = write()
    assert f"deckforge deal {path}" in run(command, path).output


def shared_heaps():
    listing = SHARED / "heaps/expected.json"
    return json.loads(listing.read_text("utf-8")).items() if listing.exists() else ()


@needs_shared
@pytest.mark.parametrize(("name", "expected"), shared_heaps())
def test_heaps_in_the_shapes_of_real_ones(run, name, expected):
    result = run("deal", SHARED / "heaps" / name)
    if name == "no-headings.xlsx":
        columns = re.search(r"--columns (\S+)", result.stderr)[1]
        run("deal", SHARED / "heaps" / name, "--columns", columns)
    cards = deckforge.load_deck("dealt.xlsx").cards
    assert sorted([q.text, q.answer] for card in cards for q in card.questions) == sorted(expected)
