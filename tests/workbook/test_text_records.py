"""A quiz program's file is read by the record that it repeats, and never with shifted keys."""

import random
from pathlib import Path

import pytest

from deckforge.workbook.reading import read_bank
from deckforge.workbook.refusal import NoKeyError

THINGS = [
    "amber",
    "birch",
    "cedar",
    "dune",
    "elm",
    "fjord",
    "gorse",
    "heath",
    "inlet",
    "jetty",
    "kelp",
    "larch",
    "marsh",
    "nook",
]
KEYS = [2, 0, 3, 1, 1, 3, 0, 2, 3, 0, 1, 2, 0, 3]
TOPICS = ["Trees", "Coasts", "Hills"]


def make_quiz(asked=lambda n: n % 4 != 3):
    return [
        (
            f"Which word on the old map stands nearest to the {thing}{'?' if asked(n) else ''}",
            [f"{side} {thing}" for side in ("North", "South", "East", "West")]
            if n % 5 != 4
            else [str(n + step) for step in range(4)],
            key,
        )
        for n, (thing, key) in enumerate(zip(THINGS, KEYS, strict=True))
    ]


QUIZ = make_quiz()


def write_records(shape, quiz=QUIZ):
    """A list of lines for each question. `shape` parts its lines with spaces."""
    return [
        shape.replace(" ", "\n")
        .format(
            q=text,
            v="\n".join(variants),
            commas=", ".join(variants),
            bars="|".join(variants),
            mask="".join(str(int(n == key)) for n in range(len(variants))),
            letter="abcdef"[key],
            one=key + 1,
            zero=key,
            text=variants[key],
            n=n + 1,
            count=len(variants),
            level=n // 5 + 1,
            points=(n % 3 + 1) * 100,
            topic=TOPICS[n % 3],
            why=f"The surveyor wrote it down in the year {1800 + n}, after a long walk.",
        )
        .split("\n")
        for n, (text, variants, key) in enumerate(quiz)
    ]


def read(records, title=(), **options):
    lines = [*title, *(line for record in records for line in record)]
    Path("quiz.txt").write_text("\n".join(lines) + "\n")
    return read_bank(Path("quiz.txt"), is_only=True, **options)


def list_usable(bank):
    return [
        (q.text.text, [variant.text for variant in q.variants], q.correct)
        for q in bank.questions
        if not q.unfit and q.correct is not None
    ]


SHAPES = [
    "{q} {v} {letter}",
    "{q} {v} {one}",
    "{q} {v} {text}",
    "{q} {letter} {v}",
    "{q} {text} {v}",
    "{q} {zero} {v} ",
    "{q} {level} {v} {zero}",
    "{q} {v} {zero} {n}",
    "{n} {q} {v} {one} {points}",
    "MC {q} {count} {v} {one} ----",
    "{topic} {q} {v} {one} {why}",
    "{q} {v} {text} {topic}",
    "{q} {v} {letter} {why} %%",
    "{q}  {v}  {one} ",
    "{letter} {q} {v}",
]
FIELDS = [
    "{q} {v} Oikein={letter} --- ",
    "Sualim:{q} {v} Cavabi:{text} ",
    "{q} {v} #{one}",
    "{q} {v} ({one}) ",
    "@Q {q} @A {one} {v} @E ",
    "{q} {commas} {text}",
    "{q} {text} {commas} ",
    "${q} ^{bars} *{zero} ",
    "{q} {v} {mask}",
    "{q} {mask} {v} ",
    "{q};{one} {v} ",
    "{q}|{text} {v} ",
    "{letter}#{q} {v} ",
]


@pytest.mark.parametrize("shape", SHAPES + FIELDS)
def test_a_record_is_learnt_from_its_repetition(shape):
    for title in ([], ["The old map"], ["14"]):
        assert list_usable(read(write_records(shape), title)) == QUIZ


@pytest.mark.parametrize("shape", SHAPES)
def test_a_lost_or_added_line_spoils_no_other_question(shape):
    chance = random.Random(shape)
    for _ in range(4):
        records = write_records(shape)
        record = chance.choice(records)
        place = chance.randrange(len(record))
        if chance.random() < 0.5:
            del record[place]
        else:
            record.insert(place, "or so the story goes")
        try:
            usable = list_usable(read(records))
        except NoKeyError:
            continue
        assert [each for each in usable if each not in QUIZ] == [], record
        assert len(usable) >= len(QUIZ) - 4, record


def test_keys_do_not_shift_where_the_last_one_is_missing():
    records = write_records("{q} {v} {letter}")
    records[-1].pop()
    assert list_usable(read(records)) == QUIZ[:-1]


def test_records_need_no_question_marks():
    quiz = make_quiz(asked=lambda n: False)
    assert list_usable(read(write_records("{q} {v} {text} {topic}", quiz))) == quiz


def test_records_may_have_more_variants_or_fewer():
    sizes = [3, 2, 5, 4, 4, 4, 3, 5, 4, 4, 6, 5, 3, 4]
    quiz = [
        (text, [*variants, "Nowhere", "Anywhere"][:size], key)
        for size, (text, variants, key) in zip(sizes, QUIZ, strict=True)
    ]
    assert list_usable(read(write_records("{q} {count} {v} {one} {points}", quiz))) == quiz


@pytest.mark.parametrize("shape", ["{topic} {q} {v} {one} {why}", "{q} {v} {text} {topic}"])
def test_a_line_that_groups_the_records_is_their_category(shape):
    questions = read(write_records(shape)).questions
    assert [q.category.text for q in questions] == [TOPICS[n % 3] for n in range(len(QUIZ))]


@pytest.mark.parametrize(
    "shape",
    [
        "{q} {v} {level}",
        "{q} {v} {one} {zero}",
        "{one} {q} {v} {zero} END",
        "{q} {v} Level:{one}",
        "{q} {v} Group={letter}",
    ],
)
def test_digits_that_may_be_something_else_are_no_keys(shape):
    with pytest.raises(NoKeyError):
        read(write_records(shape))


@pytest.mark.parametrize(
    ("shape", "condition"), [("{one} {q} {v}", "number"), ("{q} {commas}", "first")]
)
def test_what_is_only_likely_is_offered(shape, condition):
    quiz = QUIZ if "one" in shape else [(text, variants, 0) for text, variants, _key in QUIZ]
    with pytest.raises(NoKeyError) as refusal:
        read(write_records(shape, quiz))
    offer = next(offer for offer in refusal.value.offers if condition in offer.condition)
    usable = list_usable(read(write_records(shape, quiz), columns=offer.columns))
    assert [(text, sorted(x), x[key]) for text, x, key in usable] == [
        (text, sorted(x), x[key]) for text, x, key in quiz
    ]


@pytest.mark.parametrize("same", [["None of these"], ["der", "die", "das", "den"]])
def test_variants_that_recur_are_told_by_the_keys_that_name_them(same):
    quiz = [(text, variants[: -len(same)] + same, key) for text, variants, key in QUIZ]
    assert list_usable(read(write_records("{q} {v} {one}", quiz))) == quiz


def test_unkeyed_records_under_headings_are_read_by_the_offer():
    records = write_records("{q} {v}")
    for place, topic in zip((10, 5, 0), TOPICS, strict=True):
        records.insert(place, [f"!{topic}"])
    with pytest.raises(NoKeyError) as refusal:
        read(records)
    offer = next(offer for offer in refusal.value.offers if "last" in offer.condition)
    questions = read(records, columns=offer.columns).questions
    assert [q.variants[q.correct].text for q in questions] == [each[1][-1] for each in QUIZ]
    assert [questions[n].category.text for n in (0, 4, 5, 13)] == [
        "Hills",
        "Hills",
        "Coasts",
        "Trees",
    ]


def test_open_questions_alternate_with_their_answers_despite_a_slip():
    quiz = [(text, variants[:1], 0) for text, variants, _key in make_quiz(asked=lambda n: True)]
    records = write_records("{q} {v}", quiz)
    records[5].append("or so the story goes")
    assert list_usable(read(records, ["The old map"])) == quiz[:5] + quiz[7:]


def test_a_list_of_words_after_open_questions_makes_no_pairs():
    quiz = [(text, variants[:1], 0) for text, variants, _key in make_quiz(asked=lambda n: True)]
    usable = list_usable(read([*write_records("{q} {v}", quiz), THINGS[:4]]))
    assert usable == quiz[: len(usable)] and len(usable) >= len(quiz) - 1


def test_a_record_that_lacks_a_letter_is_left_over():
    lettered = [
        (text, [f"{x}) {v}" for x, v in zip("abcd", variants, strict=True)], key)
        for text, variants, key in QUIZ
    ]
    lettered[3][1][0] = "e) Nowhere"
    assert list_usable(read(write_records("{q} {v} Rett={one}", lettered))) == QUIZ[:3] + QUIZ[4:]
