"""What to do about a heap that was refused: its parts, and the readings that work when tried."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from deckforge.dealing.left_over import Reason, find_fault
from deckforge.jobs.steps.heap_parts import Heap, Parts, ReadingOptions
from deckforge.model.draft import DraftQuestion
from deckforge.model.errors import DeckforgeError, UnreadableFileError
from deckforge.model.place import format_column
from deckforge.model.text import quote
from deckforge.workbook.headings import MARKERS
from deckforge.workbook.layouts.question_cells import has_question_mark
from deckforge.workbook.layouts.text.text_lines import asks
from deckforge.workbook.reading import take_option
from deckforge.workbook.refusal import NoKeyError, Offer, TooLargeError

_MOST_OFFERS, _SHOWN_PARTS = 3, 14
_MOST, _NEARLY_ALL = 0.6, 0.85
_NO_LAYOUT = re.compile(r"no headings for|no questions were found|have no variants or answers")
_SIGNS_OF_MISREADING = (Reason.UNCLEAR, Reason.NO_QUESTION, Reason.FEW_VARIANTS, Reason.NO_ANSWER)
_SECOND = re.compile(r"[\W_]*[bB][.)]")
_UNCLEAR = "it does not show which parts are the question, its variants and its key."
_TO_MARK = "add --to-mark, for a workbook of its questions in which to mark or mend them."


class Trial(NamedTuple):
    """An offer, and the usable questions that it gives."""

    offer: Offer
    questions: list[DraftQuestion]

    @property
    def is_by_position(self) -> bool:
        """Whether one part is always the right answer, so that the file needs no key."""
        return not take_option(self.offer.columns, "a")[0]

    @property
    def answers(self) -> dict[str, str]:
        """By their questions."""
        return {q.text.text: q.variants[q.correct or 0].text for q in self.questions}


@dataclass(frozen=True)
class WaysOut:
    heap: Heap
    cause: str
    offers: Sequence[Offer]
    parts: Parts | None  # if naming them may help
    way_out: str  # what to change in the file, where that is sure to help

    def __str__(self) -> str:
        lines = [*map(str, self.offers)]
        if parts := self.parts:
            listed = " | ".join(map(" ".join, list_parts(parts, parts.example)))
            shown = f"{name_row(parts, parts.example)} has: {listed}"
            lines = [shown, *lines, _explain_naming(parts, self.offers)]
            lines.append(f"If it has no key, mark the right variants, or {_TO_MARK}")
        elif self.way_out:
            lines.append(f"{'If not: ' * bool(lines)}{self.way_out} Or {_TO_MARK}")
        elif not lines:
            lines.append(f"Or {_TO_MARK}")
        return "\n".join([self.cause, *lines])


def find_ways_out(path: Path, options: ReadingOptions, refusal: DeckforgeError) -> WaysOut | None:
    """None where the refusal says it all: the file is damaged, say, or a quiz program's own."""
    if isinstance(refusal.__cause__, TooLargeError) or not (heap := Heap(path, options)).lines:
        return None
    parts, read = heap.parts, heap.read_leniently(options.columns)
    if not isinstance(refusal, UnreadableFileError):
        return _find_ways_to_cards(heap, read, str(refusal))
    if not isinstance(refusal, NoKeyError):
        if "it holds no questions." in str(refusal):
            return None
        is_cited = bool(options.columns) or not parts or not _NO_LAYOUT.search(str(refusal))
        cause = str(refusal) if is_cited else f"Cannot deal {path}: {_UNCLEAR}"
        return WaysOut(heap, cause, _choose_offers(heap, [], is_understood=False), parts, "")
    offers = [_join(options.columns, offer) for offer in refusal.offers]
    if offers and not refusal.way_out:  # only its numbers' start is open
        return WaysOut(heap, refusal.cause, offers, None, "")
    spare = _count_spare_parts(read, parts)
    is_understood = spare is not None
    offers = _choose_offers(heap, offers, is_understood=is_understood)
    if not parts or (not offers and is_understood and (parts.top or not spare)):
        return WaysOut(heap, refusal.cause, offers, None, refusal.way_out)
    is_cited = is_understood or bool(options.columns)
    cause = refusal.reason if is_cited else f"Cannot deal {path}: {_UNCLEAR}"
    return WaysOut(heap, cause, offers, parts, "")


def _find_ways_to_cards(heap: Heap, read: list[DraftQuestion], cause: str) -> WaysOut | None:
    """The file was read, but gave no card. That may be the reading's fault."""
    faults = [left.reason for q in read if (left := find_fault(q, min(2, len(q.variants))))]
    misread = sum(reason in _SIGNS_OF_MISREADING for reason in faults)
    if (parts := heap.parts) and max(misread * 2 - len(read), len(parts.rows) - 2 * len(read)) > 0:
        return WaysOut(heap, cause, _choose_offers(heap, [], is_understood=False), parts, "")
    return (
        WaysOut(heap, cause, (), None, "") if misread or Reason.SEVERAL_ANSWERS in faults else None
    )


def _choose_offers(heap: Heap, own: list[Offer], *, is_understood: bool) -> list[Offer]:
    """Of the reader's `own` offers and those that the parts suggest, the likeliest that work."""
    parts = heap.parts
    trials = _keep_working(heap, own if is_understood or not (parts and parts.split) else [], _MOST)
    if parts:
        keys = {take_option(trial.offer.columns, "correct")[0] for trial in trials}
        further = _list_further_offers(parts, is_understood=is_understood)
        others = (
            offer for offer in further if take_option(offer.columns, "correct")[0] not in keys
        )
        trials += _keep_working(heap, others, _NEARLY_ALL)
    keyed = [trial for trial in trials if not trial.is_by_position]
    most = max((len(trial.questions) for trial in keyed), default=0)
    keyed = [trial for trial in keyed if len(trial.questions) == most]
    trials = _drop_repeats([*keyed, *(trial for trial in trials if trial.is_by_position)])
    return [_show_result(trial, parts) for trial in trials[:_MOST_OFFERS]]


def list_parts(parts: Parts, number: int, limit: int = 30) -> list[tuple[str, str]]:
    """Each one's letter, and its text in quotation marks. A heading stands before a short text."""
    row, headings = parts.sheet.rows[number], parts.sheet.rows.get(parts.top, {})
    longest = max(row, key=lambda column: len(row[column].text))
    shown = []
    for column, cell in list(row.items())[:_SHOWN_PARTS]:
        text = quote(cell.text, limit * (2 if column == longest else 1))
        if column in headings and len(cell.text) < 3:
            text += f" (under {quote(headings[column].text, 20)})"
        shown.append((format_column(column), text))
    return shown


def name_row(parts: Parts, number: int) -> str:
    if parts.is_rearranged:
        asked = parts.sheet.place(number, parts.guess_roles()[0])
        return f"The question at {asked._replace(sheet=None)}"
    place = parts.place(number)
    name = str(place._replace(sheet=None)).capitalize()
    is_block = parts.split and number + 1 not in parts.sheet.rows
    return f"The question at {name.lower()}" if is_block else name


def list_readings(heap: Heap, question: int, variants: Sequence[int]) -> list[Trial]:
    """Every way in which these variants may have a key, for the user's answers to choose from."""
    assert heap.parts
    offers = [*heap.parts.offer_keys(question, variants, all_parts=True)] if variants[1:] else []
    offers += [heap.parts.offer_always_right(question, right, variants) for right in variants]
    trials = (_try_offer(heap, offer, _MOST) for offer in offers)
    return _drop_repeats(trial for trial in trials if trial)


def _explain_naming(parts: Parts, offers: Sequence[Offer]) -> str:
    question, variants = parts.guess_roles()
    named = dict[str, int | str](zip(MARKERS, variants * (len(variants) > 1), strict=False))
    option = parts.write_option(question, named | {"correct": "KEY"})
    return (
        f"{'Or name' if offers else 'Name'} its parts by their letters, as in --columns {option}\n"
        + (
            "where KEY is the part that gives the right variant's letter, number or text."
            if named
            else "where KEY is the part with the answer. Name any variants as a=, b= and c=."
        )
    )


def _join(columns: str | None, offer: Offer) -> Offer:
    """A second --columns would replace the first."""
    if not columns or take_option(offer.columns, "question")[0]:
        split = take_option(columns, "split")[0]
        return offer._replace(columns=offer.columns + (f",split={split}" if split else ""))
    return offer._replace(columns=f"{columns},{offer.columns}")


def _list_further_offers(parts: Parts, *, is_understood: bool) -> Iterator[Offer]:
    question, variants = parts.guess_roles()
    if len(variants) > 1:
        yield from parts.offer_keys(question, variants, all_parts=False)
    if is_understood or not parts.split:
        return
    yield Offer("its questions all have such parts", f"split={parts.split}")
    row = parts.rows[parts.example]
    # Nobody who letters the variants keeps the right one first.
    is_lettered = any(_SECOND.match(cell.text) for cell in row.values())
    are_lists = all(len(each.keys() & variants) > 1 for each in parts.rows.values())
    if are_lists and not is_lettered:
        yield parts.offer_always_right(question, variants[0], variants)


def _try_offer(heap: Heap, offer: Offer, share: float) -> Trial | None:
    try:
        questions = heap.try_reading(offer.columns)
    except DeckforgeError:
        return None
    usable = [q for q in questions if not find_fault(q, min(2, len(q.variants)))]
    is_whole = len(usable) >= max(2, share * len(questions))
    return Trial(offer, usable) if is_whole else None


def _keep_working(heap: Heap, offers: Iterable[Offer], share: float) -> list[Trial]:
    trials = (_try_offer(heap, offer, share) for offer in offers)
    return [trial for trial in trials if trial and _makes_sense(trial)]


def _makes_sense(trial: Trial) -> bool:
    """Its questions differ, and its answers are neither questions, nor names of fields, nor ids."""
    questions = trial.questions
    texts = [variant.text for question in questions for variant in question.variants]
    if sum(has_question_mark(text) or len(text.split()[0]) > 31 for text in texts) * 4 > len(texts):
        return False
    if sum(" " in q.text.text or not q.text.text.isascii() for q in questions) * 2 < len(questions):
        return False
    is_text = not questions[0].text.place.cell and questions[0].text.place.unit != "item"
    asked = sum(asks(question.text.text) for question in questions)
    if is_text and trial.is_by_position and asked * 3 < max(len(questions), 7):
        return False  # any notes could be read so
    if len(questions) < 3:
        return True
    by_part: dict[int | None, int] = {}
    for variant in (variant for question in questions for variant in question.variants):
        column = variant.place.column
        by_part[column] = max(by_part.get(column, 0), len(variant.text))
    is_across = len({question.text.place.column for question in questions}) > 1
    if min(by_part.values()) == 1 and max(by_part.values()) > 3 and not is_across:
        return False  # a key or a level stands among the variants
    keys = Counter(mark.key.text for q in questions for mark in q.marks if mark.key)
    always = set.intersection(*({variant.text for variant in q.variants} for q in questions))
    return (
        len({question.text.text for question in questions}) * 2 > min(len(questions), 20)
        and len(keys) != 1
        and len(always) in (0, len(questions[0].variants))  # all of them are, in true or false
        and len(set(trial.answers.values())) > 1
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


def _show_result(trial: Trial, parts: Parts | None) -> Offer:
    """Anyone can judge an answer, also one who does not know how the file counts."""
    shown = [cell.text for cell in parts.rows[parts.example].values()] if parts else []
    same = (q for q in trial.questions if any(q.text.text in text for text in shown))
    return trial.offer._replace(answer=next((q.variants[q.correct or 0].text for q in same), ""))


def _count_spare_parts(read: list[DraftQuestion], parts: Parts | None) -> int | None:
    """Those that the reader did not use. None unless it found the questions that the parts show."""
    whole = [q for q in read if not q.unfit and q.text.text and q.variants]
    if not parts or len(whole) < _MOST * max(len(read), len(parts.rows)):
        return None
    row, column = parts.rows[parts.example], parts.guess_roles()[0]
    asked = [each[column].text for each in parts.rows.values() if column in each][:20]
    pairs = ((q, text) for text in asked for q in whole[:40] if q.text.text in text)
    found = [question for question, text in pairs if len(question.text.text) * 2 > len(text)]
    if len(found) < _MOST * len(asked) or not found:
        return None
    return max(len(row) - 1 - max(len(question.variants) for question in found), 0)
