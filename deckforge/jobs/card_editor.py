"""A card as someone is typing it: how it would print, and the edits that would save it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import takewhile
from operator import eq
from pathlib import Path
from types import MappingProxyType
from typing import Annotated
from unicodedata import normalize

from pydantic import Field

from deckforge.checks.registry import PRINTING, Subject
from deckforge.checks.running import run_checks
from deckforge.deck.editions import translate_question
from deckforge.deck.matching import make_content_key
from deckforge.layout.cards.design import CardDesign
from deckforge.layout.cards.fitting import FittedCard, fit_card
from deckforge.model import edits
from deckforge.model.base import Template
from deckforge.model.draft import Arrangement, DraftCard, DraftQuestion, Entry, Mark
from deckforge.model.errors import BadChoiceError, UnreadableFileError
from deckforge.model.findings import Finding, Severity
from deckforge.model.place import Place
from deckforge.model.question import WORDED, format_detail, parse_detail
from deckforge.model.text import Span, quote
from deckforge.storage.undo import FileChangedError
from deckforge.workbook.editing.new_rows import is_blank
from deckforge.workbook.editing.revision import Revision
from deckforge.workbook.pictures.attaching import give_pictures
from deckforge.workbook.pictures.named import PictureFolder
from deckforge.workbook.reading import read_content

Text = Annotated[str, Field(max_length=5000)]
TYPED_DETAILS = ("explanation", "accepted", "credit")
NO_UPLOADS: Mapping[str, Path] = MappingProxyType({})


class Slot(Template):
    """A place on a card, and the `name_version` of what its editor saw there."""

    card: Annotated[int, Field(ge=0, lt=2**53)]
    category: str  # its id
    seen: str = ""


class TypedTranslation(Template):
    text: Text
    variants: Annotated[tuple[Text, ...], Field(max_length=8)]
    explanation: Text = ""
    accepted: Text = ""


class TypedQuestion(Slot):
    """In the first language."""

    text: Text
    variants: Annotated[tuple[Text, ...], Field(min_length=1, max_length=8)]
    correct: Annotated[int, Field(ge=0)] | None = None
    explanation: Text = ""
    accepted: Text = ""
    credit: Text = ""
    upload: str | None = None  # the key of a new picture's file; empty takes the picture away
    translations: dict[str, TypedTranslation] = Field(default_factory=dict)  # those that changed


def name_version(question: DraftQuestion | None) -> str:
    """The same in every run, and wherever the question's row stands. Empty for a gap."""
    question = question and (question.original or question)
    if not question or is_blank(question):
        return ""
    translations = (own for own in question.translations.values() if own.text.text)
    keys = [
        (make_content_key(each.to_question("")), *(mark.chosen for mark in each.marks))
        for each in (question, *translations)
    ]
    return sha256(repr(keys).encode("utf-8", "replace")).hexdigest()[:16]


def find_seen(arrangement: Arrangement, slot: Slot) -> DraftQuestion | None:
    """The question that was seen, also if it has moved to another card. None for a gap."""
    index = _find_index(arrangement, slot)
    column = {card.number: card.questions[index] for card in arrangement.cards}
    if name_version(column.get(slot.card)) == slot.seen:
        return column[slot.card] if slot.seen else None
    moved = [q for q in column.values() if name_version(q) == slot.seen] if slot.seen else []
    if len(moved) != 1:
        name = arrangement.setup.categories[index].name
        raise FileChangedError(
            f"The question in {quote(name)} on card {slot.card} has been changed meanwhile, so "
            "nothing was written."
        )
    return moved[0]


def preview_card(
    arrangement: Arrangement,
    design: CardDesign,
    number: int,
    typed: Sequence[TypedQuestion],
    uploads: Mapping[str, Path] = NO_UPLOADS,
) -> tuple[FittedCard, list[Finding]]:
    """The card with these questions on it, in the design's language, and its printing's errors."""
    gaps: list[DraftQuestion | None] = [None] * len(arrangement.setup.categories)
    present = next((card.questions for card in arrangement.cards if card.number == number), gaps)
    card = DraftCard(number, list(present))
    for each in typed:
        index = _find_index(arrangement, each)
        card.questions[index] = _build_question(arrangement, each, card.questions[index], uploads)
    if (language := design.look.setup.language) != arrangement.setup.language:
        card.questions = [each and translate_question(each, language) for each in card.questions]
    fitted = fit_card(card, design)
    questions = [question for question in card.questions if question]
    alone = Arrangement(replace(arrangement.draft, questions=questions), arrangement.setup, [card])
    return fitted, run_checks(
        Subject(alone, [fitted]), severities=[Severity.ERROR], stages=[PRINTING]
    )


def list_edits(
    arrangement: Arrangement,
    typed: Sequence[TypedQuestion],
    uploads: Mapping[str, Path] = NO_UPLOADS,
) -> Iterator[edits.Edit]:
    for each in typed:
        old = find_seen(arrangement, each)
        new = _build_question(arrangement, each, old, uploads)
        _require_whole(new)
        if old:
            yield from _list_differences(old, new)
            for language in each.translations.keys() & old.translations.keys():
                yield from _list_retranslated(old, new, language)
            if each.upload is not None:
                yield edits.SetPicture(
                    old.text.place, new.picture_file.read() if new.picture_file else None
                )
        else:
            yield edits.AddQuestion(each.card, replace(new, picture=None, picture_file=None))


def list_unplaced(arrangement: Arrangement, typed: Sequence[TypedQuestion]) -> list[str]:
    """The languages in which something was typed that has no cell to go into."""
    languages = []
    for each in typed:
        old = find_seen(arrangement, each) or _find_neighbour(arrangement, each)
        for language, own in each.translations.items():
            is_typed = any((own.text, *own.variants, own.explanation, own.accepted))
            if is_typed and old and language not in old.translations:
                languages.append(language)
    return list(dict.fromkeys(languages))


def _find_neighbour(arrangement: Arrangement, slot: Slot) -> DraftQuestion | None:
    column = (
        card.questions[_find_index(arrangement, slot)] for card in reversed(arrangement.cards)
    )
    return next(filter(None, column), None)


def apply_typed(
    opened: Revision,
    first: Arrangement,
    typed: Sequence[TypedQuestion],
    uploads: Mapping[str, Path] = NO_UPLOADS,
) -> Revision:
    """`first` is the opened deck in its first language.

    A new question gets its picture in a second step, once it has a cell.
    """
    revision = opened.apply(list(list_edits(first, typed, uploads)))
    pictures = []
    for each in (each for each in typed if each.upload and not each.seen):
        card = next(card for card in revision.first.cards if card.number == each.card)
        if question := card.questions[_find_index(revision.first, each)]:
            content = read_content(uploads[each.upload or ""])
            pictures.append(edits.SetPicture(question.text.place, content))
    return revision.apply(pictures)


def swap_questions(arrangement: Arrangement, one: Slot, other: Slot) -> edits.SwapQuestions:
    first, second = find_seen(arrangement, one), find_seen(arrangement, other)
    if not first or not second or first is second:
        raise BadChoiceError("Choose two different questions to swap.")
    return edits.SwapQuestions(first.text.place, second.text.place)


def ignore_finding(question: DraftQuestion, code: str) -> edits.SetDetail:
    codes = (*parse_detail("ignore", question.detail("ignore").text), code)
    return edits.SetDetail(question.text.place, "ignore", format_detail(codes))


def _find_index(arrangement: Arrangement, slot: Slot) -> int:
    ids = [category.id for category in arrangement.setup.categories]
    if slot.category not in ids:
        raise FileChangedError(
            f"The category {quote(slot.category)} has been renamed or removed meanwhile."
        )
    return ids.index(slot.category)


def _build_question(
    arrangement: Arrangement,
    typed: TypedQuestion,
    old: DraftQuestion | None,
    uploads: Mapping[str, Path],
) -> DraftQuestion:
    """Empty variants at the end do not count, and a single variant is an open answer."""
    name = arrangement.setup.categories[_find_index(arrangement, typed)].name
    old = old or DraftQuestion(typed.card, Entry(name), Entry(""))
    text, *variants = (normalize("NFC", each).strip() for each in (typed.text, *typed.variants))
    while len(variants) > 1 and not variants[-1]:
        variants.pop()
    correct = 0 if len(typed.variants) == 1 else typed.correct
    places = [variant.place for variant in old.variants] + [Place()] * len(variants)
    details = old.details | {key: Entry(getattr(typed, key).strip()) for key in TYPED_DETAILS}
    question = replace(
        old,
        text=Entry(text, old.text.place),
        variants=tuple(map(Entry, variants, places)),
        marks=(Mark((correct,)),) if correct is not None and correct < len(variants) else (),
        emphasis=tuple(_shift_spans(old.emphasis, old.text.text, text)),
        details={key: entry for key, entry in details.items() if entry.text},
    )
    question.translations = old.translations | {
        language: _build_translation(own, old.translations.get(language), len(variants))
        for language, own in typed.translations.items()
    }
    if typed.upload is not None:
        _set_picture(question, uploads.get(typed.upload))
    return question


def _build_translation(
    typed: TypedTranslation, old: DraftQuestion | None, count: int
) -> DraftQuestion:
    """With `count` variants, and no mark: it has its question's key. It need not be whole."""
    old = old or DraftQuestion(None, Entry(""), Entry(""))
    text, *variants = (normalize("NFC", each).strip() for each in (typed.text, *typed.variants))
    details = old.details | {key: Entry(getattr(typed, key).strip()) for key in WORDED}
    return replace(
        old,
        text=Entry(text, old.text.place),
        variants=tuple(map(Entry, [*variants, *[""] * count][:count])),
        marks=(),
        emphasis=tuple(_shift_spans(old.emphasis, old.text.text, text)),
        details={key: entry for key, entry in details.items() if entry.text},
    )


def _set_picture(question: DraftQuestion, file: Path | None) -> None:
    question.picture = question.picture_file = question.picture_fault = None
    question.details.pop("picture", None)
    if file:
        found = PictureFolder(file.parent).find(file.name, question.text.place)
        give_pictures({question: found})
    if question.picture_fault:
        raise UnreadableFileError(question.picture_fault.message)


def _shift_spans(spans: Sequence[Span], old: str, new: str) -> Iterator[Span]:
    """Emphasis before and after the changed part of a text stays on its words."""
    head = _count_shared(old, new)
    tail = _count_shared(old[head:][::-1], new[head:][::-1])
    shift = len(new) - len(old)
    for span in spans:
        start = span.start + shift if span.start >= max(head, len(old) - tail) else span.start
        end = span.end + shift if span.end > head else span.end
        if 0 <= start < end <= len(new):
            yield span._replace(start=start, end=end)


def _count_shared(one: str, other: str) -> int:
    """How many characters they begin with alike."""
    return sum(1 for _ in takewhile(bool, map(eq, one, other)))


def _require_whole(question: DraftQuestion) -> None:
    lack = None
    if not question.text.text:
        lack = "its text"
    elif not all(variant.text for variant in question.variants):
        lack = "an answer in each box. Fill in the empty one, or remove it"
    elif question.correct is None:
        lack = "its right answer. Click the letter beside it"
    if lack:
        raise BadChoiceError(f"The question in {quote(question.category.text)} needs {lack}.")


def _list_retranslated(old: DraftQuestion, new: DraftQuestion, language: str) -> list[edits.Edit]:
    """Variants that were retyped beside the key also mend a mark that disagreed with it."""
    own = old.translations[language]
    found = list(_list_differences(own, new.translations[language]))
    is_retyped = any(isinstance(edit, edits.SetVariant) for edit in found)
    if is_retyped and own.marks and new.correct not in (None, own.correct):
        found.append(edits.SetKey(own.text.place, new.correct or 0))
    return found


def _list_differences(old: DraftQuestion, new: DraftQuestion) -> Iterator[edits.Edit]:
    place, before = old.text.place, [variant.text for variant in old.variants]
    if new.text.text != old.text.text:
        yield edits.SetText(place, new.text.text)
    for index, variant in enumerate(new.variants):
        if [variant.text] != before[index : index + 1]:
            yield edits.SetVariant(place, index, variant.text)
    if new.correct is not None and (new.correct != old.correct or old.is_open != new.is_open):
        yield edits.SetKey(place, new.correct)
    for index in reversed(range(len(new.variants), len(before))):
        yield edits.SetVariant(place, index, "")
    for name in TYPED_DETAILS:
        if new.detail(name).text != old.detail(name).text:
            yield edits.SetDetail(place, name, new.detail(name).text)
