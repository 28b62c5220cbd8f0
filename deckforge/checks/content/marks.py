"""How the correct variant is marked, and which letter it has."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt

from deckforge.checks.content.cells import is_broken
from deckforge.checks.content.variants import is_open_sheet
from deckforge.checks.registry import Fault, Subject, check
from deckforge.checks.reporting import label_variant, name_question, name_variant
from deckforge.model.draft import DraftQuestion, Mark
from deckforge.model.findings import Severity
from deckforge.model.place import Place
from deckforge.model.text import LETTERS, join_words, quote


@check("no-correct-answer", Severity.ERROR)
def no_correct_answer(subject: Subject) -> Iterator[Fault]:
    """Nothing says which variant is correct.

    The back of the card would show no answer. Colour, highlighting and conditional formatting do
    not count as marks, and a CSV file keeps no bold. A sheet with no marks at all is one finding.

    Example: none of “1996”, “1999” and “2003” is bold, or the answer column says “e”.

    Make the correct variant bold, put **two asterisks** on each side of it, or write its letter in
    a column headed “correct”.
    """
    for questions in subject.sheets:
        if len(questions) > 1 and not any(question.marks for question in questions):
            yield _report_unmarked_sheet(subject, questions)
            continue
        doubtful = _list_doubtful(questions)
        has_key = bool(doubtful) and any(m.key for question in questions for m in question.marks)
        for question in doubtful:
            if not any(mark.chosen for mark in question.marks):
                yield _report_unmarked(question, has_key)


@check("several-correct-answers", Severity.ERROR)
def several_correct_answers(subject: Subject) -> Iterator[Fault]:
    """More than one variant is marked as correct.

    A question has exactly one answer, and deckforge will not guess which.

    Example: both “Jiří Menzel” and “Miloš Forman” are bold, because a row was copied with its
    formatting.

    Leave only the correct variant marked. If two really are right, replace one with a wrong one.
    """
    for questions in subject.sheets:
        doubled = [(q, mark) for q in questions if q.correct is None and (mark := _find_doubled(q))]
        if len(doubled) == len(questions) > 1:
            yield Fault(
                f"All {len(questions)} questions here have several variants marked as correct. "
                "Take the bold off the variants' columns, then mark one variant in each row.",
                _locate_first_variant(questions[0]),
            )
            continue
        for question, mark in doubled:
            marked = join_words([name_variant(question, index) for index in mark.chosen])
            yield Fault(
                f"{marked} are {'both' if len(mark.chosen) == 2 else 'all'} marked as correct for "
                f"{name_question(question)}. Leave only the right one marked.",
                mark.key.place if mark.key else question.variants[mark.chosen[1]].place,
                question,
            )


@check("conflicting-answer-marks", Severity.ERROR)
def conflicting_answer_marks(subject: Subject) -> Iterator[Fault]:
    """Two marks name different variants as correct.

    One of them is out of date, usually because the variants were moved, and the card might print
    the wrong answer.

    Example: variant a) is bold, but the answer column says “b”.

    Decide which is right, and change the other mark or remove it.
    """
    for question in (each for sheet in subject.sheets for each in _list_doubtful(sheet)):
        marks = question.marks
        if len({mark.chosen for mark in marks}) > 1 and all(len(mark.chosen) < 2 for mark in marks):
            claims = list(dict.fromkeys(_describe_mark(question, mark) for mark in marks))
            keys = [mark.key.place for mark in marks if mark.key]
            yield Fault(
                f"For {name_question(question)}, {join_words(claims, 'but')}. "
                "Decide which is right, and change the other.",
                keys[0] if keys else _locate_first_variant(question),
                question,
            )


def _list_doubtful(sheet: list[DraftQuestion]) -> list[DraftQuestion]:
    """The questions that have their variants, but no one correct variant."""
    doubtful = [question for question in sheet if question.correct is None]
    fewest = 1 if doubtful and is_open_sheet(sheet) else 2
    return [question for question in doubtful if _is_whole(question, fewest)]


def _is_whole(question: DraftQuestion, fewest: int) -> bool:
    """If not, the empty or broken cell may be the answer, and has a finding of its own."""
    keys = [mark.key for mark in question.marks if mark.key]
    filled = [variant for variant in question.variants[:3] if variant.text]
    return len(filled) == len(question.variants[:3]) >= fewest and not any(
        map(is_broken, [*question.variants, *keys])
    )


def _report_unmarked(question: DraftQuestion, has_key: bool) -> Fault:
    if key := next((mark.key for mark in question.marks if mark.key and mark.key.text), None):
        letters = join_words(
            [label_variant(index)[0] for index in range(len(question.variants))], "or"
        )
        return Fault(
            f"The answer {quote(key.text)} is none of the variants of {name_question(question)}. "
            f"Write {letters}, or the variant's exact text.",
            key.place,
            question,
        )
    remedy = "Fill in the answer column" if has_key else _say_how_to_mark(question.text.place)
    return Fault(
        f"No variant of {name_question(question)} is marked as correct. {remedy}.",
        _locate_first_variant(question),
        question,
    )


def _report_unmarked_sheet(subject: Subject, questions: list[DraftQuestion]) -> Fault:
    sheet, cause = questions[0].text.place.sheet, ""
    if sheet in subject.arrangement.draft.conditionally_formatted:
        cause = " The sheet has conditional formatting, but bold that comes from it does not count."
    elif sheet is None:
        cause = " A text file keeps no bold; the workbook that it was saved from may have it."
    return Fault(
        f"None of the {len(questions)} questions here has its correct variant marked.{cause} "
        f"{_say_how_to_mark(questions[0].text.place)} in each row, or add a column headed "
        "“correct” with its letter.",
        _locate_first_variant(questions[0]),
    )


def _say_how_to_mark(place: Place) -> str:
    return "Make the right one bold" if place.sheet else "Put **asterisks** around the right one"


def _find_doubled(question: DraftQuestion) -> Mark | None:
    for mark in question.marks:
        # A key that holds the text of a repeated variant is that repeat's fault.
        texts = {question.variants[index].text for index in mark.chosen}
        if len(texts if mark.key else mark.chosen) > 1:
            return mark
    return None


def _describe_mark(question: DraftQuestion, mark: Mark) -> str:
    named = name_variant(question, mark.chosen[0]) if mark.chosen else "no variant"
    if mark.key:
        return f"the answer column's {quote(mark.key.text, 30)} means {named}"
    return f"{named} is marked"


def _locate_first_variant(question: DraftQuestion) -> Place:
    return question.variants[0].place if question.variants else question.text.place


# In standard deviations: about one fairly shuffled deck in a thousand strays this far.
SIGNIFICANT = 3.6
# A smaller lean is of no use to a player, however certain it is in a large deck.
USEFUL_LEAN = 0.05


@check("answer-position-bias", Severity.WARNING)
def answer_position_bias(subject: Subject) -> Iterator[Fault]:
    """One letter is correct far more often, or far less often, than chance would have it.

    Players notice, and guess that letter. The warning is given once for the whole deck, and only
    when chance is a very unlikely cause.

    Example: a) is correct in 70 of 100 questions, because the author wrote the answer first.

    Move the correct variant in some questions, or let `deckforge deal` write a copy of the deck
    with the letters spread evenly.
    """
    marked = [q for q in subject.questions if q.correct is not None and not q.is_open]
    correct = Counter(question.correct for question in marked)
    sizes = Counter(len(question.variants) for question in marked)
    leans = []
    for index, letter in enumerate(LETTERS):
        chances = [(1 / size, count) for size, count in sizes.items() if size > index]
        expected = sum(chance * count for chance, count in chances)
        spread = sqrt(sum(chance * (1 - chance) * count for chance, count in chances))
        lean = correct[index] - expected
        if abs(lean) > max(SIGNIFICANT * spread, USEFUL_LEAN * len(marked)):
            leans.append((lean, letter, correct[index], expected))
    if leans:
        _, letter, count, expected = max(leans)
        yield Fault(
            f"Variant {letter}) is correct in {count} of {len(marked)} questions "
            f"({count / len(marked):.0%}), where chance would give about {expected:.0f}. "
            "Move some correct variants, or let `deckforge deal` spread the letters evenly."
        )
