"""What nearly all questions or variants begin or end with goes, unless a player needs it."""

from pathlib import Path

import pytest

from deckforge.workbook.reading import read_bank
from deckforge.workbook.refusal import NoKeyError
from tests.workbook.random_heaps import write_text
from tests.workbook.test_any_heap import PLAIN, compare
from tests.workbook.test_heap_doubts import rows, table
from tests.workbook.test_heap_layouts import QUIZ, read

SETS_SOME_ASIDE = ("@{q}", "{q}|", "{q}\\n")


@pytest.mark.parametrize(
    "question",
    [
        *("{n}º) {q}", "{n}-{q}", "{n}/30 {q}", "1.{n}. {q}", "{n}.. {q}", "{n}| {q}"),
        *("T1={q}", "FZ1= FZ2={q} FZ3=", "<q>{q}</q>", ">> {q}", "🔹{q}", "@{q}"),
        *("{q} {{", "{q}|", "{q}\\n", "{q} [1]", "{q} * 1 point", '"{q}",', "_{q}_"),
    ],
)
def test_what_stands_around_every_question_is_not_printed(question):
    misread, missing = compare(*write_text(PLAIN | {"question": question}, 1, "."))
    assert not misread
    assert len(missing) <= (2 if question in SETS_SOME_ASIDE else 0)


@pytest.mark.parametrize("label", ["{l}> ", "<{l}> ", "R{i}=", "o ", "-> ", ". "])
def test_what_stands_before_every_variant_is_not_printed(label):
    assert compare(*write_text(PLAIN | {"label": label}, 1, ".")) == (set(), set())


def test_a_note_says_what_was_left_off():
    notes = read_bank(write_text(PLAIN | {"question": "T1={q}|"}, 1, ".")[0]).notes
    assert any("“T1=”, “|”" in note for note in notes)


@pytest.mark.parametrize(
    "pattern",
    [
        "{n} + 1 is what?",
        "{n}º presidente do país?",
        "{n}º Who was it?",
        "In Psalm {n} {q}",
        "190{n}/ {q}",
        "#include <x{n}.h> does what?",
        '"Line {n}" is from which play?',
        '"To be or not to be, part {n}"',
        "{q} ({n})",
        "Complete part {n}: ______",
        "{n} × 7 =",
    ],
)
def test_what_a_player_needs_stays_in_the_question(pattern):
    typed = [[pattern.format(n=n, q=text), *rest] for n, (text, *rest) in enumerate(rows(), 1)]
    assert [text for text, _variants, _key in read(table(typed))] == [row[0] for row in typed]


@pytest.mark.parametrize("form", ["$ {}", "o {}", "<{}>", "[{}]"])
def test_a_sign_before_small_letters_may_be_content(form):
    typed = [
        [f"Which is it, {n}?", *(form.format(f"{x}{n}") for x in ("ls", "cd", "rm")), "b"]
        for n in range(6)
    ]
    assert [variants for _text, variants, _key in read(table(typed))] == [r[1:4] for r in typed]


@pytest.mark.parametrize(
    "form",
    [
        "{n} {answer}",
        "=> {answer}",
        "R{n}/ {answer}",
        "R/ {answer}",
        "C: {answer}",
        "[{answer}]",
        "{{{answer}}}",
    ],
)
def test_what_stands_around_every_open_answer_is_not_printed(form):
    answers = ["Lima", "Kiwi", "The Danube", "Mercury", "Tennis", "Canada"]
    typed = [[f"Which is it, {x}?", form.format(n=n, answer=x)] for n, x in enumerate(answers, 1)]
    found = read(table(typed, ["question", "correct"]))
    assert [variants for _text, variants, _key in found] == [[answer] for answer in answers]


def test_bars_around_an_answer_part_no_variants():
    Path("heap.txt").write_text("".join(f"Who is {n}?\n||Ann {n}||\n\n" for n in range(6)))
    assert [len(question.variants) for question in read_bank(Path("heap.txt")).questions] == [1] * 6


@pytest.mark.parametrize(
    "labels", [["ა)", "ბ)", "გ)"], ["ա.", "բ.", "գ."], ["(i)", "(ii)", "(iii)"]]
)
def test_labels_of_any_script_are_not_printed(labels):
    assert read(table(rows(variants=[f"{label} {{}}" for label in labels]))) == QUIZ


@pytest.mark.parametrize("numbers", ["654321", "316254"])
def test_numbers_that_count_down_or_were_shuffled_are_not_printed(numbers):
    lines = [[f"{n}º {text}", *rest] for n, (text, *rest) in zip(numbers, rows(), strict=True)]
    assert read(table(lines)) == QUIZ


def test_other_spellings_of_an_answer_are_accepted_and_unlike_ones_are_doubted():
    def read_first(pattern):
        lines = [[text, pattern.format(v[key], v[key - 1])] for text, v, key in QUIZ]
        return read_bank(table(lines, ["question", "correct"])).questions[0]

    first = read_first("{0}//The {0}")
    assert (first.variants[0].text, first.detail("accepted").text) == ("Kiwi", "The Kiwi")
    assert read_first("{0}//{1}").unfit


ROMAN, CHINESE = ["I", "II", "III", "IV", "V", "VI"], "一二三四五六"


@pytest.mark.parametrize(
    "pattern",
    [
        *("{roman}. {q}", "{chinese}、{q}", "第{n}題：{q}", "{n}-savol. {q}", "T1A0{n} {q}"),
        *("Question {n} of 6: {q}", "Q{id}: {q}", "${n}00 {q}", "<color=red>{q}</color>"),
        *("{q} #{n}", "{q} (ID: {id})", "{q} ★★"),
    ],
)
def test_what_counts_the_questions_is_not_printed(pattern):
    lines = [
        [pattern.format(q=q, n=n + 1, id=n * 37 % 50, roman=ROMAN[n], chinese=CHINESE[n]), *rest]
        for n, (q, *rest) in enumerate(rows())
    ]
    assert read(table(lines)) == QUIZ


@pytest.mark.parametrize("labels", ["①②③", "ⒶⒷⒸ", "🔴🔵🟢", ["А:", "Б:", "В:"]])
def test_signs_that_label_the_variants_are_not_printed(labels):
    assert read(table(rows(variants=[f"{label} {{}}" for label in labels]))) == QUIZ


def test_articles_that_tell_the_variants_apart_stay():
    found = read(table(rows(variants=["der {}", "die {}", "das {}"])))
    assert found[0][1] == ["der Swift", "die Heron", "das Kiwi"]


@pytest.mark.parametrize(("plain", "typed"), [(" ", "_"), (" ", "%20"), ("i", "\\u0069")])
def test_a_programs_spelling_of_a_character_is_read(plain, typed):
    assert read(table([[text.replace(plain, typed) for text in row] for row in rows()])) == QUIZ


def test_signs_that_label_the_variants_mark_none_of_them():
    blocks = (f"{text}\nⒶ {a}\nⒷ {b}\nⒸ {c}\n\n" for text, (a, b, c), _key in QUIZ)
    Path("quiz.txt").write_text("".join(blocks), encoding="utf-8")
    with pytest.raises(NoKeyError):
        read("quiz.txt")


@pytest.mark.parametrize("mark", ["{} ❌", "{} (selected)", "~~{}~~"])
def test_what_may_mark_a_wrong_variant_is_no_key(mark):
    lines = [row[:-1] for row in rows(right=mark)]
    with pytest.raises(NoKeyError):
        read(table(lines, ["question", "a", "b", "c"]))


def test_points_after_each_answer_are_not_printed():
    lines = [[text, f"{variants[key]} [1]"] for text, variants, key in QUIZ]
    assert read(table(lines, ["question", "correct"]))[0][1] == ["Kiwi"]
