"""A question's variants: their number, their differences and their order."""

from collections.abc import Iterator
from itertools import repeat
from operator import attrgetter

from deckforge.catalog.languages import is_true_or_false
from deckforge.checks.content.cells import is_broken
from deckforge.checks.registry import Fault, Subject, check
from deckforge.checks.reporting import (
    collapse_if_many,
    label_variant,
    name_question,
    name_variant,
)
from deckforge.model.draft import DraftQuestion
from deckforge.model.findings import Severity
from deckforge.model.text import LETTERS, USUAL_VARIANTS, join_words, quote

FEWEST_VARIANTS = 2
_text = attrgetter("text")


@check("missing-variant", Severity.ERROR)
def missing_variant(subject: Subject) -> Iterator[Fault]:
    """A question has fewer variants than the others on its sheet.

    The back of the card would have a letter with nothing after it. The games use three variants;
    two or four work too, if every question on the sheet has as many.

    Example: a) and b) are filled in, and c) is empty.

    Type the missing variant. True and false, or yes and no, are whole without a third. For an open
    question, leave only its answer, in column a.
    """
    for question, wanted in _list_wanted_counts(subject):
        variants = question.variants
        if len(variants) >= wanted and all(map(_text, variants)):
            continue
        empty = [
            index
            for index in range(wanted)
            if index >= len(variants) or not (variants[index].text or is_broken(variants[index]))
        ]
        if not empty or (len(empty) == wanted and not question.text.text):
            continue
        if wanted == 1:
            yield Fault(
                f"{name_question(question)} has no answer. Type it.", variants[0].place, question
            )
            continue
        letters = join_words([label_variant(index) for index in empty])
        remedy = "Type it" if len(empty) == 1 else "Type them"
        if not question.marks:
            remedy += ", and mark the correct variant"
        yield Fault(
            f"There is no variant {letters} for {name_question(question)}. {remedy}.",
            variants[min(empty[0], len(variants) - 1)].place if variants else question.text.place,
            question,
        )


@check("extra-variant", Severity.ERROR)
def extra_variant(subject: Subject) -> Iterator[Fault]:
    """A question has more variants than the others on its sheet, or more than four.

    A card has room for four variants at most, and a fourth in only a few questions is usually a
    note or a slip. A sheet on which every question has too many is one finding.

    Example: one row has something in column d, and all the others have three variants.

    Delete the extra variant, or let `deckforge deal` cut every question down to three.
    """
    faults = [
        Fault(
            f"{name_variant(question, index)} is one too many for {name_question(question)}: "
            f"the questions here can have {wanted} variants. Delete a wrong one, "
            "or let `deckforge deal` cut every question down to three.",
            question.variants[index].place,
            question,
        )
        for question, wanted in _list_wanted_counts(subject)
        if len(question.variants) > wanted and (index := _count_filled(question) - 1) >= wanted
    ]
    if len(faults) == len(subject.questions) > 1:
        message = (
            f"All {len(faults)} questions have more than {len(LETTERS)} variants. "
            "`deckforge deal` writes a copy of the deck with three each."
        )
        faults = [Fault(message, faults[0].place)]
    yield from faults


@check("duplicate-variant", Severity.ERROR)
def duplicate_variant(subject: Subject) -> Iterator[Fault]:
    """Two variants of one question are the same.

    Either both are right, or the players can rule both out. Variants that differ only in capitals
    or punctuation, such as “CO” and “Co” or “AB+” and “AB-”, count as different.

    Example: a) and c) are both “Prague”.

    Replace one of them with another wrong answer.
    """
    for question in subject.questions:
        texts = []
        for variant in question.variants:
            texts.append(" ".join(variant.text.split()))
        if len(set(texts)) == len(texts):
            continue
        for text in dict.fromkeys(texts):
            same = [index for index, other in enumerate(texts) if other == text]
            if text and len(same) > 1 and not is_broken(question.variants[same[0]]):
                yield Fault(
                    f"Variants {join_words([label_variant(index) for index in same])} of "
                    f"{name_question(question)} are the same: {quote(text)}. Make them differ.",
                    question.variants[same[1]].place,
                    question,
                )


@check("lone-answer", Severity.WARNING)
def lone_answer(subject: Subject) -> list[Fault]:
    """A question has only an answer, on a sheet where others have variants.

    It is printed and played as an open question, which may be meant. But its wrong variants may
    also have been forgotten.

    Example: a) says “Lima”, and b) and c) are empty.

    Type the wrong variants. If it is an open question, write `lone-answer` in the row's `ignore`
    column.
    """
    faults = [
        Fault(
            f"{name_question(question)} has the answer {quote(question.variants[0].text)} and no "
            "other variant, so it is an open question. If it is not, type its wrong variants.",
            question.variants[0].place,
            question,
        )
        for question in subject.questions
        if question.lone
    ]
    return collapse_if_many(faults, subject, "{count} questions have an answer and no variants.")


def has_own_count(question: DraftQuestion) -> bool:
    """An open or a true-or-false question is whole, however many variants the others have."""
    return question.is_open or is_true_or_false([variant.text for variant in question.variants])


def is_open_sheet(questions: list[DraftQuestion]) -> bool:
    return all(len(q.variants) == 1 for q in questions) and any(q.is_open for q in questions)


def _list_wanted_counts(subject: Subject) -> Iterator[tuple[DraftQuestion, int]]:
    """Each question with the number of variants that it should have."""
    if subject.arrangement.draft.setup:  # an export no longer has its sheets' columns
        yield from ((question, len(question.variants)) for question in subject.questions)
        return
    for sheet in subject.sheets:
        all_open = is_open_sheet(sheet)
        questions = []
        for question in sheet:
            if all_open or (len(question.variants) < USUAL_VARIANTS and has_own_count(question)):
                yield question, len(question.variants)
            else:
                questions.append(question)
        wanted = max([FEWEST_VARIANTS, *[len(question.variants) for question in questions]])
        if wanted > USUAL_VARIANTS:
            longer = [count for count in map(_count_filled, questions) if count > USUAL_VARIANTS]
            if 0 < len(longer) * 2 < len(questions):
                wanted = USUAL_VARIANTS
            elif longer and max(longer) > len(LETTERS):
                wanted = len(LETTERS)
        yield from zip(questions, repeat(wanted))


def _count_filled(question: DraftQuestion) -> int:
    """How many variants there are, up to the last that has text."""
    return max((index + 1 for index, v in enumerate(question.variants) if v.text), default=0)


@check("answer-in-question", Severity.WARNING)
def answer_in_question(subject: Subject) -> Iterator[Fault]:
    """The question contains its own answer, and none of the wrong variants.

    Players can answer without knowing anything.

    Example: “Which mouse does Tom chase in Tom and Jerry?”, answered “Jerry”.

    Reword the question without the answer. If it is a trick question, write `answer-in-question`
    in the row's `ignore` column.
    """
    from deckforge.checks.meaning.giveaways import tells_its_own_answer
    from deckforge.checks.meaning.questions import read_meanings

    for meaning in read_meanings(subject.questions, subject.arrangement.setup.language):
        if tells_its_own_answer(meaning):
            text = meaning.question.text
            yield Fault(
                f"The answer, {quote(meaning.answer_text)}, stands in the question itself: "
                f"{quote(text.text, 120)}. Reword the question without it.",
                text.place,
                meaning.question,
            )


@check("all-or-none-variant", Severity.WARNING)
def all_or_none_variant(subject: Subject) -> Iterator[Fault]:
    """A variant says “all of the above”, “none of these” or the like.

    Authors mostly offer “all of these” when it is true, and players know that. Such a variant also
    stops making sense when the variants change places, or when the question is asked without them.

    Example: “Who directed Jaws?” with “a) George Lucas, b) Ridley Scott, c) None of the above”.

    Put a real answer in its place.
    """
    from deckforge.checks.meaning.questions import is_all_or_none

    language = subject.arrangement.setup.language
    for question in subject.questions:
        for variant in question.variants:
            if is_all_or_none(variant.text, language):
                yield Fault(
                    f"The variant {quote(variant.text)} only points at the other variants. "
                    "Put a real answer in its place.",
                    variant.place,
                    question,
                )
                break


TIMES_LONGER = 1.7
CHARACTERS_LONGER = 12


@check("longest-is-correct", Severity.HINT)
def longest_is_correct(subject: Subject) -> Iterator[Fault]:
    """The correct variant is much longer than every wrong one.

    Authors take more care over the true answer, so players who do not know pick the longest.

    Example: “a) Heat, b) Wind, c) The pull of the Moon and the Sun”.

    Shorten the correct variant, or give the wrong ones as much detail.
    """
    for question in subject.questions:
        lengths = [len(variant.text) for variant in question.variants]
        if len(lengths) < 2 or not all(lengths):
            continue
        *_, second, most = sorted(lengths)
        stands_out = most >= TIMES_LONGER * second and most >= second + CHARACTERS_LONGER
        if stands_out and question.correct == lengths.index(most):
            answer = question.variants[lengths.index(most)]
            yield Fault(
                f"The correct variant, {quote(answer.text)}, has {most} characters, and the "
                f"longest wrong one {second}. Shorten it, or lengthen the others.",
                answer.place,
                question,
            )


@check("unsorted-numbers", Severity.HINT, has_fixes=True)
def unsorted_numbers(subject: Subject) -> Iterator[Fault]:
    """The variants are numbers, and they are not in order.

    Numbers that are read aloud are easier to keep in mind when they rise or fall.

    Example: “a) 1989, b) 1968, c) 1977”.

    Put them in order, and keep the mark on the correct one. `deckforge fix` does that.
    """
    from deckforge.checks.meaning.tokens import parse_numbers
    from deckforge.model.edits import Fix, ReorderVariants

    for question in subject.questions:
        texts = [variant.text for variant in question.variants]
        values = parse_numbers(texts)
        if values and values not in (sorted(values), sorted(values, reverse=True)):
            order = tuple(sorted(range(len(texts)), key=values.__getitem__))
            in_order = [texts[index] for index in order]
            fix = Fix("Put the variants in order.", (ReorderVariants(question.text.place, order),))
            yield Fault(
                f"The variants {', '.join(map(quote, texts))} are out of order. "
                f"Write them as {', '.join(map(quote, in_order))}.",
                question.variants[0].place,
                question,
                fix=fix if can_reorder(question) else None,
            )


def can_reorder(question: DraftQuestion) -> bool:
    """Not while its key is in doubt, nor where its order comes from correct and wrong columns."""
    places = {variant.place for variant in question.variants}
    is_shuffled = any(mark.key and mark.key.place in places for mark in question.marks)
    return question.correct is not None and not is_shuffled
