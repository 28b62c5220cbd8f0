"""Quizzes in Markdown, as chatbots write them and course sites keep them."""

from pathlib import Path

import pytest

from deckforge.workbook.reading import read_bank
from tests.workbook.test_heap_layouts import QUIZ, as_text, typed
from tests.workbook.test_text_habits import usable

BOXES = ("- [ ] {v}\n", "- [x] {v}\n")
LISTED = typed("{n}. {q}\n", "{L}. {v}\n")
REASON = "It is taught at school, and few would take (A) or (C) for it."


@pytest.mark.parametrize(
    "end",
    [
        "\n**[⬆ Back to Top](#table-of-contents)**\n",
        "\n**Explanation**: It is well known.\n\n- Ask anyone\n- Or look it up\n",
        "\n<details>\n<summary>Why</summary>\n<p>\nIt is <b>well</b>\nknown.\n</p>\n</details>\n",
    ],
)
def test_what_follows_a_list_of_boxes_is_no_part_of_it(end):
    assert usable(as_text(typed("### {q}\n\n", *BOXES, end=end))) == QUIZ


def test_a_fold_below_ticked_boxes_explains():
    end = "\n<details><summary>Why</summary>\n<p>It is <b>well</b>\nknown.</p>\n</details>\n"
    questions = read_bank(Path(as_text(typed("### {q}\n\n", *BOXES, end=end)))).questions
    assert {question.detail("explanation").text for question in questions} == {"It is well known."}


def test_boxes_may_be_more_than_usual_and_wrap():
    more = "### What is it?\n- [ ] Something that goes\non below\n- [x] B\n- [ ] C\n- [ ] D\n"
    last = ("What is it?", ["Something that goes on below", "B", "C", "D"], 1)
    assert usable(as_text(f"{typed('### {q}' + chr(10), *BOXES)}\n{more}")) == [*QUIZ, last]


@pytest.mark.parametrize(
    "row",
    ["| {n} | **{key}** | {reason} |", "| {n} | Nature | {key} |", "**Q{n}: {key}** - {reason}"],
)
def test_a_list_of_keys_may_say_more(row):
    rows = [row.format(n=n, key="ABC"[q[2]], reason=REASON) for n, q in enumerate(QUIZ, 1)]
    top = "| Q | One | Two |\n|--|--|--|\n" * row.startswith("|")
    assert usable(as_text(f"{LISTED}\n## Answer key\n\n{top}" + "\n".join(rows))) == QUIZ


@pytest.mark.parametrize(
    "end",
    [
        "Answer: {answer} ({KEY})",
        "Answer: {answer} (as any book will tell)",
        f"Ans: Option {{KEY}}\nSolution:\n{REASON}",
        "答：\n```\n{KEY}\n```",
    ],
)
def test_a_key_may_say_more(end):
    assert usable(as_text(typed("{n}. {q}\n", "{L}. {v}\n", end=end))) == QUIZ


@pytest.mark.parametrize(
    "key",
    ["Lima (B)", "A) Lima, which has been the seat of the government since 1535, and B) Quito"],
)
def test_a_key_that_names_two_variants_names_none(key):
    keyed = typed("{n}. {q}\n", "{L}. {v}\n", end="Answer: {KEY}")
    odd = f"7. Which is in Peru?\nA. Lima\nB. Quito\nC. Sucre\nAnswer: {key}\n"
    assert usable(as_text(f"{keyed}\n{odd}")) == QUIZ


@pytest.mark.parametrize("key", ["False (a mammal)", "False, a whale is a mammal"])
def test_a_verdict_may_have_its_reason_after_it(key):
    keyed = typed("{n}. {q}\n", "{L}. {v}\n", end="Answer: {KEY}")
    last = f"7. A whale is a fish.\n- True\n- False\nAnswer: {key}\n"
    assert usable(as_text(f"{keyed}\n{last}"))[-1] == ("A whale is a fish.", ["True", "False"], 1)


@pytest.mark.parametrize(
    "top",
    [
        "### Question {n} — {topic}\n",
        "## Q{n} · {topic} · {level}\n",
        "### Question {n}\n**Domain:** {topic}\n**Difficulty:** {level}\n",
        "### Question {n}\n**Topic:** {topic} | **Level:** {level}\n",
        "### Question {n}\n*{topic} – {level}*\n",
    ],
)
def test_the_topic_above_a_question_is_its_category(top):
    topics = ["Nature", "History", "Science"] * 4
    quiz = [(f"{text[:-1]} {when}?", *rest) for when in ("now", "today") for text, *rest in QUIZ]
    text = "".join(
        top.format(n=n + 1, topic=topics[n], level=["Easy", "Hard"][n % 2])
        + f"\n{asked}\n\n- A) {a}\n- B) {b}\n- C) {c}\n\n**Answer:** {'ABC'[key]}\n\n"
        for n, (asked, (a, b, c), key) in enumerate(quiz)
    )
    assert usable(as_text(text)) == quiz
    assert [q.category.text for q in read_bank(Path(as_text(text))).questions] == topics


def test_an_instruction_above_each_question_stays_on_its_card():
    tasks = ["Guess", "Calculate"] * 3
    text = typed("{n}. TASK\n{q}\n", "{L}. {v}\n", end="Answer: {KEY}").replace("TASK", "{}")
    asked = [f"{task}\n{q[0]}" for task, q in zip(tasks, QUIZ, strict=True)]
    assert [q[0] for q in usable(as_text(text.format(*tasks)))] == asked


def test_an_exam_sites_votes_stay_off_the_cards():
    patterns = "Question #{n}Topic 1\n{q}\n", "{L}. {v}\n", "{L}. {v} Most Voted\n"
    assert usable(as_text(typed(*patterns, end="Correct Answer: {KEY} 🗳️"))) == QUIZ


@pytest.mark.parametrize(
    ("typed_variants", "variants"),
    [
        ([r"\( V = I R \)", r"\( V = I^2 \)"], ["V = IR", "V = I²"]),
        (["`#`", "<!-- -->"], ["#", "<!-- -->"]),
    ],
)
def test_a_variant_is_not_taken_for_markdowns_own_signs(typed_variants, variants):
    text = "## Which is it?\n- A. {}\n- B. {}\n\n**Answer:** A\n".format(*typed_variants)
    assert usable(as_text(text)) == [("Which is it?", variants, 0)]
