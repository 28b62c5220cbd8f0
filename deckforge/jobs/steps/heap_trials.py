"""Tries readings of a heap, so that only those which give sound questions are offered."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from deckforge.dealing.left_over import find_fault
from deckforge.jobs.steps.heap_parts import Heap, Parts
from deckforge.model.draft import DraftQuestion
from deckforge.model.errors import DeckforgeError
from deckforge.model.place import format_column
from deckforge.model.text import fold, quote
from deckforge.workbook.layouts.heaps.named_marks import find_likely_mark
from deckforge.workbook.layouts.question_cells import has_question_mark
from deckforge.workbook.layouts.text.text_lines import asks
from deckforge.workbook.reading import take_option
from deckforge.workbook.refusal import Offer

_MOST_OFFERS = 3
_MOST, _NEARLY_ALL = 0.6, 0.85
_SECOND = re.compile(r"[\W_]*[bB][.)]")
_NAME = re.compile(r"[\w./-]+", re.ASCII)  # of a field or a file
_LONGEST_WORD = 31


class Trial(NamedTuple):
    """An offer, and the usable questions that it gives."""

    offer: Offer
    questions: list[DraftQuestion]

    @property
    def is_by_position(self) -> bool:
        """Whether one part is always the right answer, so that the file needs no key."""
        names = {pair.partition("=")[0] for pair in self.offer.columns.split(",")}
        return "correct" in names and not names & {"a", "answers"}

    @property
    def answers(self) -> dict[str, str]:
        """By their questions."""
        return {q.text.text: q.variants[q.correct or 0].text for q in self.questions}


def choose_offers(heap: Heap, own: Iterable[Offer], *, is_understood: bool) -> list[Offer]:
    """Of the reader's `own` offers and those that the parts suggest, the likeliest that work."""
    trials = _keep_sound(heap, own, _MOST)
    if parts := heap.parts:
        keys = {take_option(trial.offer.columns, "correct")[0] for trial in trials} - {None}
        further = _list_offers(parts, is_understood=is_understood)
        others = (o for o in further if take_option(o.columns, "correct")[0] not in keys)
        trials += _keep_sound(heap, others, _NEARLY_ALL)
    if marked := [trial for trial in trials if take_option(trial.offer.columns, "mark")[0]]:
        trials = marked[:1]  # any other reading would print the mark
    keyed = keep_fullest([trial for trial in trials if not trial.is_by_position])
    trials = _drop_repeats([*keyed, *(trial for trial in trials if trial.is_by_position)])
    return [*filter(None, (_show_answer(trial, parts) for trial in trials))][:_MOST_OFFERS]


def keep_fullest(trials: Sequence[Trial]) -> list[Trial]:
    """A key that names no variant speaks against its reading."""
    most = max((len(trial.questions) for trial in trials), default=0)
    return [trial for trial in trials if len(trial.questions) == most]


def list_readings(heap: Heap, question: int, variants: Sequence[int]) -> list[Trial]:
    """Every way in which these variants may have a key, for the user's answers to choose from."""
    parts = heap.parts
    assert parts
    offers = [*parts.offer_keys(question, variants, all_parts=True)] if variants[1:] else []
    offers += offer_mark(parts.list_texts(variants), parts.name_variants(question, variants))
    offers += [parts.offer_always_right(question, right, variants) for right in variants]
    return _drop_repeats(try_offers(heap, offers))


def offer_mark(questions: Sequence[Sequence[str]], columns: str | None) -> Iterator[Offer]:
    if mark := find_likely_mark([variants for variants in questions if len(variants) > 1]):
        option = ",".join(filter(None, (take_option(columns, "mark")[1], f"mark={mark}")))
        yield Offer(f"{quote(mark)} marks the right variant", option)


def try_offers(heap: Heap, offers: Iterable[Offer], share: float = _MOST) -> Iterator[Trial]:
    """Those by which at least this share of the questions can be used."""
    for offer in offers:
        try:
            questions = heap.try_reading(offer.columns)
        except DeckforgeError:
            continue
        usable = [q for q in questions if not find_fault(q, min(2, len(q.variants)))]
        if len(usable) >= max(2, share * len(questions)):
            yield Trial(offer, usable)


def _list_offers(parts: Parts, *, is_understood: bool) -> Iterator[Offer]:
    question, variants = parts.guess_roles()
    if len(variants) > 1:
        yield from parts.offer_keys(question, variants, all_parts=False)
    if is_understood:
        return
    yield from offer_mark(parts.list_texts(variants), parts.name_variants(question, variants))
    if not (parts.has_questions or parts.split) and 0 < len(variants) < 3:  # short clues
        option = parts.write_option(question, {"correct": variants[0]})
        yield Offer(f"{format_column(variants[0])} is the answer", option)
    if parts.split:
        yield Offer("", f"split={parts.split}")  # as a table, it may show its key
    # Nobody who letters the variants keeps the right one first.
    is_lettered = any(_SECOND.match(cell.text) for cell in parts.rows[parts.example].values())
    counts = Counter(map(len, parts.list_texts(variants)))
    are_lists = min(counts) > 1 and max(counts.values()) > _MOST * len(parts.rows)
    if parts.split and are_lists and not is_lettered:
        yield parts.offer_always_right(question, variants[0], variants)


def _keep_sound(heap: Heap, offers: Iterable[Offer], share: float) -> list[Trial]:
    return [trial for trial in try_offers(heap, offers, share) if _is_sound(trial)]


def _is_sound(trial: Trial) -> bool:
    """Its questions differ, and so do its keys, and no key or level stands among its variants."""
    questions = trial.questions
    names = [q.text.text for q in questions if _NAME.fullmatch(q.text.text)]
    names = names if trial.is_by_position else [x for x in names if not x.isalpha()]  # terms
    if len(names) * 2 > len(questions):
        return False
    if trial.is_by_position and not _has_real_answers(questions):
        return False
    if len(questions) < 3:
        return True
    longest: dict[int | None, int] = {}
    for variant in (variant for question in questions for variant in question.variants):
        column = variant.place.column
        longest[column] = max(longest.get(column, 0), len(variant.text))
    is_across = len({question.text.place.column for question in questions}) > 1
    keys = Counter(mark.key.text for q in questions for mark in q.marks if mark.key)
    return (
        (min(longest.values()) > 1 or max(longest.values()) < 4 or is_across)
        and len({question.text.text for question in questions}) * 2 > min(len(questions), 20)
        and max(keys.values(), default=0) <= 0.9 * len(questions)
        and len(set(trial.answers.values())) > 1
    )


def _has_real_answers(questions: list[DraftQuestion]) -> bool:
    """With no key to bear it out, any list could be read so: also of questions, ids or notes."""
    texts = [variant.text for question in questions for variant in question.variants]
    odd = sum(
        has_question_mark(text) or (len(text) > _LONGEST_WORD and bool(_NAME.fullmatch(text)))
        for text in texts
    )
    always = set.intersection(*({variant.text for variant in q.variants} for q in questions))
    is_text = not questions[0].text.place.cell and questions[0].text.place.unit != "item"
    asked = sum(asks(question.text.text) for question in questions)
    respelt = sum(len({fold(v.text) for v in q.variants}) < len(q.variants) for q in questions)
    return (
        odd * 4 <= len(texts)
        and respelt * 3 < len(questions)
        and (len(questions) < 3 or len(always) in (0, len(questions[0].variants)))
        and (not is_text or asked * 3 >= max(len(questions), 7))
    )


def _drop_repeats(trials: Iterable[Trial]) -> list[Trial]:
    kept: list[Trial] = []
    for trial in trials:
        answers = trial.answers
        for other in (each.answers for each in kept):
            shared = answers.keys() & other.keys()
            if len(shared) * 2 > len(answers) and all(answers[n] == other[n] for n in shared):
                break
        else:
            kept.append(trial)
    return kept


def _show_answer(trial: Trial, parts: Parts | None) -> Offer | None:
    """Anyone can judge an answer, also one who does not know how the file counts."""
    shown = [cell.text for cell in parts.rows[parts.example].values()] if parts else []
    same = (q for q in trial.questions if any(q.text.text in text for text in shown))
    answer = next((q.variants[q.correct or 0].text for q in same), "")
    if trial.offer.condition:
        return trial.offer._replace(answer=answer)
    condition = f"{quote(answer, 30)} is the right answer to it"
    return trial.offer._replace(condition=condition) if len(answer) > 1 else None
