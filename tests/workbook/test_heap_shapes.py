"""Sheets that do not have one question in each row: rounds, boards, blocks and stacks."""

import random
import re
from contextlib import suppress
from itertools import chain, zip_longest
from typing import NamedTuple

import pytest

from deckforge.model.errors import UnreadableFileError
from deckforge.workbook.reading import read_bank
from deckforge.workbook.refusal import NoKeyError
from tests.workbook.sheets import Bold, text_file, workbook

TOPICS = ["Geography", "Science", "Music"]
TYPED = """What is the capital of Peru?|Quito|*Lima|Bogotá|Caracas
Which river flows through Cairo?|*Nile|Congo|Niger|Zambezi
Name the largest island on Earth|Borneo|Madagascar|Sumatra|*Greenland
In which country is Kyoto?|China|Korea|*Japan|Laos
Which sea lies east of Italy?|Baltic|Aegean|*Adriatic|Caspian
Which gas do plants take in?|*Carbon dioxide|Helium|Argon|Neon
How many legs has a spider?|6|*8|10|12
Which planet is nearest to the Sun?|Venus|Mars|Saturn|*Mercury
The hardest natural mineral is|*Diamond|Quartz|Topaz|Talc
Which organ makes insulin?|Liver|Spleen|*Pancreas|Kidney
Who composed The Magic Flute?|Haydn|*Mozart|Verdi|Bach
How many strings has a violin?|3|*4|5|6
Which band recorded Waterloo?|Queen|Blondie|Toto|*ABBA
Which country does fado come from?|*Portugal|Spain|Brazil|Greece
Which brass instrument has a slide?|Tuba|Horn|*Trombone|Cornet"""


class Item(NamedTuple):
    number: int
    topic: str
    text: str
    variants: list[str]
    answer: str
    letter: str

    @property
    def wrong(self):
        return [variant for variant in self.variants if variant != self.answer]

    def bold(self, index):
        return (Bold if self.variants[index] == self.answer else str)(self.variants[index])

    def lines(self, right, wrong=None):
        """Each variant with its letter and its sign."""
        signs = [right if variant == self.answer else wrong for variant in self.variants]
        return [*zip("abcd", self.variants, signs, strict=True)]


def parse(index, line):
    text, *marked = line.split("|")
    key = next(n for n, variant in enumerate(marked) if variant[0] == "*")
    variants = [variant.lstrip("*") for variant in marked]
    return Item(index + 1, TOPICS[index // 5], text, variants, variants[key], "ABCD"[key])


ITEMS = [parse(*each) for each in enumerate(TYPED.splitlines())]
ROUNDS = [ITEMS[:5], ITEMS[5:10], ITEMS[10:]]
LEVELS = [*zip(*ROUNDS, strict=True)]  # a question of each topic


def flat(groups):
    return [*chain.from_iterable(groups)]


def turn(rows):
    return [*map(list, zip_longest(*rows))]


def read(path, **options):
    questions = read_bank(path, **options).questions
    return [q for q in questions if q.text.text and q.correct is not None and not q.unfit]


def describe(questions):
    return sorted(
        (q.text.text, sorted(v.text for v in q.variants if v.text), q.variants[q.correct].text)
        for q in questions
    )


OPEN = sorted((each.text, [each.answer], each.answer) for each in ITEMS)
CHOICES = sorted((each.text, sorted(each.variants), each.answer) for each in ITEMS)
PAIRS = [flat([each.text, each.answer] for each in level) for level in LEVELS]
ASKED = [[100 * n, *(each.text for each in level)] for n, level in enumerate(LEVELS, 1)]
ANSWERED = [[100 * n, *(each.answer for each in level)] for n, level in enumerate(LEVELS, 1)]
KEYED = [[each.text, *each.variants, each.letter] for each in ITEMS]


def in_rounds(above, below=()):
    return flat(
        [*above(n, its[0].topic), *([q.number, q.text, q.answer] for q in its), *below]
        for n, its in enumerate(ROUNDS, 1)
    )


NAMED_OPEN = {
    "a round's number and name": in_rounds(lambda n, topic: [[f"Round {n}", topic]]),
    "a name among headings": in_rounds(lambda n, topic: [[f"Round {n}", topic, "Answers"]], [[]]),
    "a name beside each round's first question": [
        [q.topic if q in LEVELS[0] else None, q.number, q.text, q.answer] for q in ITEMS
    ],
    "rounds with totals": [
        ["#", "Question", "Answer"],
        *in_rounds(lambda n, topic: [[f"Round {n}", topic]], [[None, None, "Total", 5]]),
    ],
    "blocks under their names": [flat([topic, None] for topic in TOPICS), *PAIRS],
    "blocks headed by their names": [flat([f"{t} Q", f"{t} A"] for t in TOPICS), *PAIRS],
    "numbered blocks": [
        flat([None, topic, None] for topic in TOPICS),
        *(flat([n, q.text, q.answer] for q in level) for n, level in enumerate(LEVELS, 1)),
    ],
    "a board": [TOPICS, *flat([row[::2], row[1::2]] for row in PAIRS)],
    "a board with points": [
        [None, *TOPICS],
        *flat(
            [asked, ["Answer", *given[1:]]] for asked, given in zip(ASKED, ANSWERED, strict=True)
        ),
    ],
    "a board above its answers": [[None, *TOPICS], *ASKED, [], ["Answers", *TOPICS], *ANSWERED],
    "a row for each topic": [
        [its[0].topic, *flat([q.text, q.answer] for q in its)] for its in ROUNDS
    ],
    "across": turn(
        [["Category", "Question", "Answer"], *([q.topic, q.text, q.answer] for q in ITEMS)]
    ),
}
UNNAMED_OPEN = {
    "bare blocks": PAIRS,
    "Q1 and A1": [flat([f"Q{n}", f"A{n}"] for n in (1, 2, 3)), *PAIRS],
    "all the questions first": [
        [f"{word} {n}" for word in ("Question", "Answer") for n in (1, 2, 3)],
        *(row[::2] + row[1::2] for row in PAIRS),
    ],
    "a form": flat([["Question", q.text], ["Worth", 2], ["Answer", q.answer], []] for q in ITEMS),
    "clues headed as answers": [
        ["Value", "Answer", "Question"],
        *([100, q.text, q.answer] for q in ITEMS),
    ],
    "Q1 above A1": flat([[f"Q{q.number}", q.text], [f"A{q.number}", q.answer]] for q in ITEMS),
}
WITH_VARIANTS = {
    "across": turn([["Question", "A", "B", "C", "D", "Correct"], *KEYED]),
    "across without headings": turn(KEYED),
    "across in bold": turn([[q.number, q.text, *map(q.bold, range(4))] for q in ITEMS]),
    "across by number": turn(
        [
            ["Question", "Option 1", "Option 2", "Option 3", "Option 4", "Correct"],
            *([*row[:-1], "ABCD".index(row[-1]) + 1] for row in KEYED),
        ]
    ),
    "across in bands": flat(
        [*turn([["Question", "A", "B", "C", "D", "Correct"], *KEYED[n : n + 5]]), []]
        for n in (0, 5, 10)
    ),
    "blocks": [KEYED[n] + KEYED[n + 5] + KEYED[n + 10] for n in range(5)],
    "all in one row": [["Mixed", *flat([q.text, q.letter, *q.variants] for q in ITEMS)]],
    "a label before each key": [[*row[:-1], "Correct:", row[-1]] for row in KEYED],
    "the question again in each row": flat(
        [[q.number, q.text, *line[1:]] for line in q.lines(1, 0)] for q in ITEMS
    ),
    "points beside each variant": flat(
        [[q.number, q.text], *([None, *line[1:]] for line in q.lines(5, 0))] for q in ITEMS
    ),
    "true and false columns": [
        ["Question", "TRUE_1", "TRUE_2", "FALSE_1", "FALSE_2", "FALSE_3"],
        *([q.text, q.answer, None, *q.wrong] for q in ITEMS),
    ],
    "a key beside the question": flat(
        [[q.number, q.text, q.letter], *(line[:2] for line in q.lines("x"))] for q in ITEMS
    ),
    "variants beside the question": flat(
        [[q.number, q.text, *q.lines("x")[0]], *([None, None, *line] for line in q.lines("x")[1:])]
        for q in ITEMS
    ),
    "a star before the variant": flat(
        [[q.text, 1], *([sign, text] for _, text, sign in q.lines("*")), []] for q in ITEMS
    ),
    "fields and percentages": flat(
        [
            *(["NewQuestion", "MC"], ["QuestionText", q.text], ["Points", 1]),
            *(["Option", sign, text] for _, text, sign in q.lines(100, 0)),
        ]
        for q in ITEMS
    ),
    "a column of row types": [
        ["Type", "Text", "Correct"],
        *flat([["Q", q.text], *(["A", *line[1:]] for line in q.lines(1, 0))] for q in ITEMS),
    ],
    "a pupil's ticks beside the key": [
        [None, "Question", "Tick here", "Answer"],
        *flat(
            [
                [q.number, q.text],
                *(
                    [None, v, "x" if n == q.number % 4 else None, x]
                    for n, (_, v, x) in enumerate(q.lines("x"))
                ),
            ]
            for q in ITEMS
        ),
    ],
    "a form": flat(
        [
            *(["Kind", "closed"], ["Question", q.text], ["Worth", 2]),
            *([f"Option {letter}", text] for letter, text, _ in q.lines("x")),
            ["Answer", q.letter],
        ]
        for q in ITEMS
    ),
    "a form with a list": flat(
        [
            *(["Question", q.text], ["Worth", 2], ["Answer", q.answer], ["Options", q.variants[0]]),
            *([None, text] for text in q.variants[1:]),
        ]
        for q in ITEMS
    ),
    "cards in a grid": flat(
        [
            flat([q.number, q.text, None] for q in level),
            *(flat(q.lines("x")[n] for q in level) for n in range(4)),
        ]
        for level in LEVELS
    ),
    "two by two": flat(
        [
            [q.number, q.text],
            [None, "A", q.bold(0), "C", q.bold(2)],
            [None, "B", q.bold(1), "D", q.bold(3)],
        ]
        for q in ITEMS
    ),
    "variants in the row below": flat([[row[0]], row[1:]] for row in KEYED),
    "a row of variants above a row for the key": flat(
        [[q.number, q.text], [None, *q.variants], [None, "Answer:", q.letter], []] for q in ITEMS
    ),
    "wrong ones below one another": [
        ["Question", "Correct", "Wrong"],
        *flat(
            [[q.text, q.answer, q.wrong[0]], *([None, None, w] for w in q.wrong[1:])] for q in ITEMS
        ),
    ],
}


@pytest.mark.parametrize("shape", NAMED_OPEN)
def test_rounds_and_boards_give_their_questions_their_names(shape):
    questions = read(workbook(NAMED_OPEN[shape]))
    assert describe(questions) == OPEN
    assert {q.text.text: q.category.text for q in questions} == {q.text: q.topic for q in ITEMS}


@pytest.mark.parametrize("shape", UNNAMED_OPEN)
def test_open_questions_in_any_shape(shape):
    assert describe(read(workbook(UNNAMED_OPEN[shape]))) == OPEN


@pytest.mark.parametrize("shape", WITH_VARIANTS)
def test_variants_in_any_shape_keep_their_keys_and_their_cells(shape):
    rows = WITH_VARIANTS[shape]
    questions = read(workbook(rows))
    assert describe(questions) == CHOICES
    for entry in flat([q.text, *q.variants] for q in questions):
        assert str(rows[entry.place.row - 1][entry.place.column - 1]) == entry.text


def reword(rows, change):
    texts = {each.text for each in ITEMS}
    return [[change(value) if value in texts else value for value in row] for row in rows]


HABITS = {
    "titles": lambda rows: [["Host:", "Sam"], ["Read each question twice, slowly."], [], *rows],
    "a margin": lambda rows: [[], *([None, *row] for row in rows)],
    "gaps": lambda rows: flat([row, []] for row in rows),
    "no question marks": lambda rows: reword(rows, lambda text: f"So: {text.rstrip('?')}"),
}


@pytest.mark.parametrize("habit", HABITS)
def test_other_habits_make_no_shape_be_misread(habit):
    expected = {(text.rstrip("?"), *rest[0], rest[1]) for text, *rest in OPEN + CHOICES}
    shapes, whole = [*NAMED_OPEN.values(), *UNNAMED_OPEN.values(), *WITH_VARIANTS.values()], 0
    for rows in shapes:
        with suppress(UnreadableFileError):
            found = describe(read(workbook(HABITS[habit](rows))))
            found = {(t.removeprefix("So: ").rstrip("?"), *v, key) for t, v, key in found}
            assert found <= expected and len(found) == len(ITEMS), rows[:3]
            whole += 1
    assert whole > 0.85 * len(shapes)


def test_a_board_with_each_answer_in_its_questions_cell():
    rows = [TOPICS, *([f"{q.text}\nAnswer: {q.answer}" for q in level] for level in LEVELS)]
    questions = read(workbook(rows))
    assert [questions[n].text.place.cell for n in (0, 1, 14)] == ["A2", "A3", "C6"]
    assert describe(questions) == OPEN
    assert {q.text.text: q.category.text for q in questions} == {q.text: q.topic for q in ITEMS}


def test_a_sheet_of_answers_is_read_where_it_is_laid_out_as_the_questions():
    board = workbook(Questions=[[None, *TOPICS], *ASKED], Answers=[[None, *TOPICS], *ANSWERED])
    assert describe(read(board)) == OPEN
    listed = workbook(
        Questions=[["No", "Question"], *([q.number, q.text] for q in ITEMS)],
        Answers=[[q.number, q.answer] for q in ITEMS],
    )
    assert describe(read(listed)) == OPEN


@pytest.mark.parametrize(
    "answers",
    [
        [[None, *TOPICS[::-1]], *([row[0], *row[:0:-1]] for row in ANSWERED)],
        [[None, *TOPICS], *ANSWERED[::-1]],
        [[None, *TOPICS], *ANSWERED[1:]],
    ],
)
def test_answers_in_another_order_are_given_to_no_question(answers):
    with pytest.raises(UnreadableFileError):
        read_bank(workbook(Questions=[[None, *TOPICS], *ASKED], Answers=answers))


def test_each_round_may_have_its_own_sheet_of_answers():
    sheets = {}
    for its in ROUNDS:
        sheets[its[0].topic] = [[n, q.text] for n, q in enumerate(its, 1)]
        sheets[f"{its[0].topic} answers"] = [[n, q.answer] for n, q in enumerate(its, 1)]
    questions = read(workbook(**sheets))
    assert describe(questions) == OPEN
    assert [q.category.text for q in questions] == [q.topic for q in ITEMS]


def test_a_table_of_answers_is_joined_to_its_questions_by_their_numbers():
    asked = [["No", "Question"], *([q.number, q.text] for q in ITEMS)]
    given = [["No", "Answer"], *([q.number, q.answer] for q in ITEMS[::-1])]
    assert describe(read(workbook(Questions=asked, Answers=given))) == OPEN
    lines = flat([[q.number, *line[1:]] for line in q.lines(1, 0)] for q in ITEMS)
    given = [["id", "question_id", "answer", "is_correct"], *([n, *x] for n, x in enumerate(lines))]
    assert describe(read(workbook(Questions=asked, Answers=given))) == CHOICES
    asked = [["No", "Question", *"ABCD"], *([q.number, q.text, *q.variants] for q in ITEMS)]
    given = [["No", "Answer", "Explanation"], *([q.number, q.letter, "It is so."] for q in ITEMS)]
    assert describe(read(workbook(Questions=asked, Answers=given))) == CHOICES
    with pytest.raises(UnreadableFileError):
        read_bank(workbook(Questions=asked, Answers=given[:-1]))


def test_an_offer_for_a_turned_sheet_works_when_pasted():
    path = text_file(turn([[q.text, q.answer, *q.wrong] for q in ITEMS]))
    with pytest.raises(NoKeyError) as refusal:
        read_bank(path)
    assert describe(read(path, columns=refusal.value.offers[0].columns)) == CHOICES


def test_the_way_out_for_a_turned_sheet_shows_a_question_with_its_own_parts(run):
    path = workbook(turn([[*row[:-1], "ABCD".index(row[-1]) + 1] for row in KEYED]))
    said = run("deal", path).stderr
    assert f"The question at A1 has: A “{ITEMS[0].text}” | B “Quito” | C “Lima”" in said
    columns = re.search(r"counted from 1 \(here “Lima”\), add: --columns (\S+)", said)[1]
    assert describe(read(path, columns=columns)) == CHOICES


def test_named_columns_read_just_their_own_block():
    questions = read(workbook(PAIRS), columns="question=C,correct=D,header=0")
    assert [q.text.text for q in questions] == [q.text for q in ROUNDS[1]]


def test_a_translation_or_a_hint_is_no_second_block():
    twice = [[q.text, q.answer, q.text.swapcase(), f"el {q.answer[::-1]}"] for q in ITEMS]
    hinted = [[q.text, q.answer, f"Is it {q.wrong[0]}?", f"page {q.number}"] for q in ITEMS]
    for rows in (
        [["Question", "Answer"], *twice],
        [["Question", "Answer", "Hint", "Source"], *hinted],
    ):
        assert describe(read(workbook(rows))) == OPEN


def test_a_formula_that_joins_the_cells_is_no_variant():
    rows = [[q.text, q.answer, None, f"{q.text}: {q.answer}"] for q in ITEMS]
    assert describe(read(workbook(rows))) == OPEN


def test_a_remark_after_each_variant_is_no_question():
    rows = [
        [q.text, *flat([v, f"Some say that it is {v}, you know."] for v in q.variants), q.letter]
        for q in ITEMS
    ]
    with suppress(NoKeyError):
        assert {q.text.text for q in read_bank(workbook(rows)).questions} == {r[0] for r in rows}


def test_a_line_too_many_does_not_shift_a_key():
    rows = flat([[q.number, q.text, q.letter], *([None, v] for v in q.variants)] for q in ITEMS)
    rows.insert(1, [None, "(think of the Andes)"])
    assert describe(read(workbook(rows))) == [q for q in CHOICES if q[0] != ITEMS[0].text]


def test_open_questions_under_headings_of_their_own_follow_the_others():
    rows = [["Question", "A", "B", "C", "D", "Answer"], *KEYED[:10], ["Question", "Answer"]]
    questions = read(workbook(rows + [[q.text, q.answer] for q in ITEMS[10:]]))
    assert [(q.text.text, q.variants[q.correct].text) for q in questions] == [
        (q.text, q.answer) for q in ITEMS
    ]


def test_statements_answered_t_or_f_among_other_questions_get_both_variants():
    statements = [
        [f"{q.answer} is a word of {q.number} letters.", *[None] * 4, "TF"[q.number % 2]]
        for q in ITEMS[:4]
    ]
    questions = read(workbook([["Question", "A", "B", "C", "D", "Answer"], *KEYED, *statements]))
    assert [([v.text for v in q.variants], q.correct) for q in questions[15:]] == [
        (["True", "False"], key) for key in (1, 0, 1, 0)
    ]


def test_a_skipped_sheet_that_asks_is_not_said_to_hold_no_questions():
    ideas = [[q.number, q.text] if q.number < 5 else [q.number, "to do", 0] for q in ITEMS]
    notes = read_bank(
        workbook([["Question", "A", "B", "C", "D", "Key"], *KEYED], Ideas=ideas)
    ).notes
    assert any("“Ideas”: 3 of its cells ask" in note for note in notes)


@pytest.mark.parametrize("teams", [["Owls", "Foxes", "Bears", "Hares", "Moles"], [None]])
def test_the_teams_points_beside_the_answers_are_no_variants(teams):
    points = [
        [(0, 1, 0.5, 0, 1)[q.number * n % 5] for n in range(1, len(teams) + 1)] for q in ITEMS
    ]
    rows = [[q.text, q.answer, *theirs] for q, theirs in zip(ITEMS, points, strict=True)]
    assert describe(read(workbook([["Questions", "Answers", *teams], *rows]))) == OPEN


def test_a_sheet_of_statements_without_headings_is_read_beside_one_that_has_them():
    bare = [[f"So: {row[0].rstrip('?')}", *row[1:]] for row in KEYED]
    path = workbook([["Question", "A", "B", "C", "D", "Key"], *KEYED], More=bare)
    assert [q.variants[q.correct].text for q in read(path)] == [q.answer for q in ITEMS] * 2


def test_pupils_replies_below_the_questions_are_no_variants_and_no_keys():
    replies = [[q.variants[n] for q in ITEMS] for n in (0, 1, 2, 0, 0, 1, 0)]
    with pytest.raises(UnreadableFileError):
        read_bank(workbook([[q.text for q in ITEMS], *replies]))


def test_a_damaged_shape_is_read_or_refused():
    chance = random.Random(1)
    shapes = [*NAMED_OPEN.values(), *UNNAMED_OPEN.values(), *WITH_VARIANTS.values()]
    words = [None, None, "Question", "Answer", "x", "A", "1", "Round 2", "What is this thing?"]
    for shape in shapes * 3:
        rows = [[*row, None] for row in shape]
        for row in chance.choices(rows, k=chance.choice([1, 5, 30])):
            row[chance.randrange(len(row))] = chance.choice(words)
        with suppress(UnreadableFileError):
            assert read_bank(text_file(rows)).questions
