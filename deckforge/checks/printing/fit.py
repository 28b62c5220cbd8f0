"""Whether a card's text fits on it."""

from collections.abc import Iterator

from deckforge.checks.registry import Fault, Subject, check
from deckforge.layout.cards.fitting import (
    FittedFace,
    count_characters_to_cut,
    find_unbreakable_words,
)
from deckforge.model.draft import DraftCard, DraftQuestion, Entry
from deckforge.model.findings import Severity
from deckforge.model.text import quote


@check("text-overflow", Severity.ERROR)
def text_overflow(subject: Subject) -> Iterator[Fault]:
    """A card's text does not fit, even in the smallest type.

    A card's questions share its front, and their variants share its back. deckforge shrinks the
    type and then hyphenates, but it never clips text or sets it too small to read.

    Example: a question of 700 characters, on a card whose other questions are long too.

    Shorten the text that the finding names, swap it with a short question from another card, or
    choose a larger card with --card-size.
    """
    for card, front, back in subject.fitted:
        for side, face in (("front", front), ("back", back)):
            if face.overflows:
                yield from _describe_overflows(card, side, face)


def _describe_overflows(card: DraftCard, side: str, face: FittedFace) -> Iterator[Fault]:
    too_wide = find_unbreakable_words(face)
    for index, word in too_wide.items():
        if question := card.questions[index]:
            entry = next(
                (e for e in _list_shown(question, side, face) if word in e.text), question.text
            )
            yield Fault(
                f"{quote(word)} is wider than the card and cannot be split. Shorten it, or put a "
                "space in it.",
                entry.place,
                question,
            )
    if face.fullness <= 1:
        return
    cuts = [
        (question, max(_list_shown(question, side, face), key=lambda entry: len(entry.text)), count)
        for index, count in count_characters_to_cut(face).most_common()
        if (question := card.questions[index])
    ]
    start = f"The {side} of card {card.number} does not fit, even at {face.size:g} pt."
    if not cuts:
        yield Fault(f"{start} Choose a larger --card-size.", card=card.number)
        return
    (question, entry, count), *others = cuts
    where = "" if entry is question.text or question.is_open else " and this row's other variants"
    also = "".join(
        f", and {count} from {entry.place}" for _, entry, count in others if entry.place.row
    )
    yield Fault(
        f"{start} Cut about {count} characters from {quote(entry.text)}{where}{also}, or choose a "
        "larger --card-size.",
        entry.place,
        question,
    )


def _list_shown(question: DraftQuestion, side: str, face: FittedFace) -> tuple[Entry, ...]:
    if side == "back":
        accepted = [question.detail("accepted")] if question.is_open else []
        return (*question.variants, *accepted)
    return (
        (question.text, *question.variants) if face.design.variants_on_front else (question.text,)
    )
