"""Banks of model-written questions, in the shapes that other programs and teachers give them."""

import csv
import html
from pathlib import Path

import docx
import pytest
from openpyxl import Workbook, load_workbook

import deckforge

BANKS = {
    "Nature": [
        ('Which bird is called the "sea parrot"?', ("Puffin", "Gannet", "Tern"), 0),
        ("What's a young hare called?", ("Kit", "Leveret", "Pup"), 1),
        ("How many legs has a spider?", ("4", "6", "8"), 2),
    ],
    "Food & Drink": [
        ("Where is crème brûlée from?", ("Greece", "Norway", "France"), 2),
        ("What is tofu made of?", ("Soya, pressed", "Rice, boiled", "Oats, rolled"), 0),
        ("Which fruit dries into a prune?", ("Fig", "Plum", "Grape"), 1),
    ],
}


def write_csv(path, rows):
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def trivia_database():
    """One file, with HTML entities, the answer first, and a true-or-false question."""
    wrong = [f"Incorrect Answer {number}" for number in (1, 2, 3)]
    rows = [["Category", "Difficulty", "Question", "Correct Answer", *wrong]]
    for name, questions in BANKS.items():
        for text, variants, key in questions:
            others = [each for each in variants if each != variants[key]]
            rows.append([name, "easy", *map(html.escape, (text, variants[key], *others)), ""])
    rows.append(["Nature", "easy", "Bats are blind.", "False", "True", "", ""])
    return [write_csv("bank.csv", rows)]


def kahoot_sheets():
    answers = [f"Answer {number} - max 75 characters" for number in (1, 2, 3, 4)]
    last = ["Time limit (sec) – 5, 10, 20, 30", "Correct answer(s) - choose at least one"]
    for name, questions in BANKS.items():
        book = Workbook()
        for row in ([], [None, "Quiz template"], [None, "Fill in a row for each."], *[[]] * 4):
            book.active.append(row)
        book.active.append([None, "Question - max 120 characters", *answers, *last])
        for number, (text, variants, key) in enumerate(questions, 1):
            book.active.append([number, text, *variants, None, 20, key + 1])
        book.save(f"{name}.xlsx")
        yield f"{name}.xlsx"


def option_columns():
    for name, questions in BANKS.items():
        rows = [[text, *variants, "ABC"[key]] for text, variants, key in questions]
        header = ["Question", "Option A", "Option B", "Option C", "Correct Answer"]
        yield write_csv(f"{name}.csv", [header, *rows])


def worksheet():
    """Numbered by hand. One part marks its answers in bold, the other in a line."""
    document = docx.Document()
    for in_bold, (name, questions) in enumerate(BANKS.items()):
        document.add_heading(name)
        for number, (text, variants, key) in enumerate(questions, 1):
            document.add_paragraph(f"{number}. {text}")
            for index, variant in enumerate(variants):
                line = document.add_paragraph(f"{'abc'[index]}) ")
                line.add_run(variant).bold = bool(in_bold) and index == key
            document.add_paragraph("" if in_bold else f"Answer: {'abc'[key]}")
    document.save("worksheet.docx")
    return ["worksheet.docx"]


def questions_in(path):
    deck = deckforge.load_deck(path)
    return sorted(
        (category.name, question.text, sorted(question.variants), question.answer)
        for card in deck.cards
        for category, question in zip(deck.categories, card.questions, strict=True)
    )


@pytest.mark.parametrize("banks", [trivia_database, kahoot_sheets, option_columns, worksheet])
def test_each_question_is_dealt_with_its_answer_and_the_deck_prints(run, banks):
    assert run("deal", *banks(), "--out", "deck.xlsx").exit_code == 0
    assert questions_in("deck.xlsx") == sorted(
        (name, text, sorted(variants), variants[key])
        for name, questions in BANKS.items()
        for text, variants, key in questions
    )
    assert run("print", "deck.xlsx", "--only", "cards").exit_code == 0


def test_our_own_kahoot_export_can_be_dealt_again(run):
    run("deal", *worksheet(), "--out", "deck.xlsx")
    run("export", "deck.xlsx", "--format", "kahoot", "--out", "Ours.xlsx")
    more = [[f"What is riddle {n}?", f"Ash{n}", f"Elm{n}", f"Oak{n}", "a"] for n in range(6)]
    write_csv("More.csv", [["question", "a", "b", "c", "correct"], *more])
    assert run("deal", "Ours.xlsx", "More.csv", "--out", "again.xlsx").exit_code == 0
    again = [question for name, *question in questions_in("again.xlsx") if name == "Ours"]
    assert again == sorted(question for _, *question in questions_in("deck.xlsx"))


@pytest.mark.parametrize(
    "text",
    [
        "Which bird is shown in the picture below?",
        "¿Qué ave se muestra en la imagen?",
        "Какая птица изображена на рисунке?",
        "如图所示，这是什么鸟？",
        "図に示す鳥はどれか。",
        "Đồ thị sau đây là đồ thị của hàm số nào?",
        "Ile ruterów jest na schemacie?",
    ],
)
def test_a_question_that_points_at_no_picture_is_left_over(run, text):
    rows = [[q, variants[key]] for own in BANKS.values() for q, variants, key in own]
    rows += [["Who is the central figure of the Odyssey?", "Odysseus"], [text, "Robin"]]
    write_csv("bank.csv", [["question", "answer"], *rows])

    def list_needy(*options):
        assert run("deal", "bank.csv", "--out", "deck.xlsx", "--force", *options).exit_code == 0
        left = load_workbook("deck.xlsx")["Left over"].values
        return [row[2] for row in left if row[0].startswith("Needs a picture")]

    assert list_needy() == [text]
    assert list_needy("--columns", "picture=none") == []


def test_a_question_that_asks_among_its_lost_variants_is_left_over(run):
    rows = [[q, *variants, variants[key]] for own in BANKS.values() for q, variants, key in own]
    rows += [["Which of these is a bird?", "Kiwi", "", "", "Kiwi"]]
    write_csv("bank.csv", [["question", "a", "b", "c", "correct"], *rows])
    assert run("deal", "bank.csv", "--out", "deck.xlsx").exit_code == 0
    [left] = [*load_workbook("deck.xlsx")["Left over"].values][1:]
    assert (left[0], left[2]) == ("Too few different variants", rows[-1][0])


def test_a_question_whose_kind_is_a_picture_is_left_over_without_one(run):
    rows = [[q, variants[key], "Video games"] for own in BANKS.values() for q, variants, key in own]
    write_csv("bank.csv", [["question", "answer", "type"], ["Name it.", "Kiwi", "image"], *rows])
    assert run("deal", "bank.csv", "--out", "deck.xlsx").exit_code == 0
    [left] = [*load_workbook("deck.xlsx")["Left over"].values][1:]
    assert (left[0], left[2]) == ("Needs a picture or a sound", "Name it.")


@pytest.mark.parametrize("layers", [1, 2])
def test_letters_that_were_saved_in_the_wrong_encoding_are_restored(run, layers):
    rows = [[f"Où est le café {name}?", f"Près de {name}"] for name in "ABCDEF"]
    typed = rows
    for _layer in range(layers):
        typed = [[text.encode().decode("latin-1") for text in row] for row in typed]
    write_csv("bank.csv", [["question", "answer"], *typed])
    assert run("deal", "bank.csv", "--out", "deck.xlsx").exit_code == 0
    assert sorted([text, answer] for _, text, _, answer in questions_in("deck.xlsx")) == rows


def test_a_cross_is_offered_as_the_mark_and_is_read_when_named(run):
    asked = [question for own in BANKS.values() for question in own]
    lines = [
        line
        for text, variants, key in asked
        for line in (text, *(f"{'abc'[n]}) {v}{' ✗' * (n == key)}" for n, v in enumerate(variants)))
    ]
    Path("bank.txt").write_text("\n".join(lines), encoding="utf-8")
    assert "mark=✗" in run("deal", "bank.txt", "--out", "deck.xlsx").output
    assert run("deal", "bank.txt", "--out", "deck.xlsx", "--columns", "mark=✗").exit_code == 0
    assert {found[3] for found in questions_in("deck.xlsx")} == {v[key] for _, v, key in asked}
