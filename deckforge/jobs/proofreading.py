"""Proofreading: opens a deck's notes, chooses the questions, and tells how far it has come."""

import os
from collections.abc import Collection
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from deckforge.catalog.templates import is_sample
from deckforge.deck.matching import list_questions
from deckforge.model.deck import Deck
from deckforge.model.draft import Arrangement
from deckforge.model.errors import BadChoiceError, UnreadableFileError
from deckforge.model.question import Question
from deckforge.model.selection import parse_card_numbers
from deckforge.model.text import fold, quoted
from deckforge.proofreading.notebook import Notebook, PlacedFlag
from deckforge.storage.files import data_folder

ENDING = ".proofread.jsonl"


@dataclass(frozen=True)
class ProofreadingStatus:
    """`problem` says why the notes cannot be read; nothing is counted then."""

    read: int
    total: int
    flags: list[PlacedFlag]
    problem: str | None = None

    def as_json(self) -> dict[str, object]:
        flags = [flag.as_json() for flag in self.flags]
        return {"read": self.read, "total": self.total, "flags": flags, "problem": self.problem}


def open_notebook(deck_path: Path) -> Notebook:
    """Creates nothing until a step is saved. Raises UnreadableFileError for damaged notes."""
    private = data_folder() / "proofreading"
    whole_path = deck_path.resolve()
    if is_sample(deck_path):
        return Notebook(None, private / f"{whole_path.stem}{ENDING}")
    # Named without the deck's ending, so that a workbook and its JSON export share their notes.
    mark = sha256(os.fsencode(whole_path.with_suffix(""))).hexdigest()[:12]
    return Notebook(
        deck_path.with_name(f"{deck_path.stem}{ENDING}"),
        private / f"{whole_path.stem[:40]}-{mark}{ENDING}",
    )


def proofreading_status(deck_path: Path, deck: Arrangement | Deck) -> ProofreadingStatus | None:
    """None when the deck has no notes. Damaged notes are reported, not raised."""
    try:
        notebook = open_notebook(deck_path)
        return status_in(notebook, deck) if notebook.exists() else None
    except UnreadableFileError as error:
        return ProofreadingStatus(0, len(list_questions(deck)), [], problem=str(error))


def status_in(notebook: Notebook, deck: Arrangement | Deck) -> ProofreadingStatus:
    questions = list_questions(deck)
    read = sum(notebook.which_are_read(each.question for each in questions))
    return ProofreadingStatus(read, len(questions), notebook.placed_flags(questions))


def chosen_questions(
    deck: Deck, *, cards: str | None = None, categories: Collection[str] = ()
) -> list[tuple[int, Question]]:
    """Each with its card's number, in the deck's order. No choice means all of them."""
    numbers = {card.number for card in deck.cards}
    if cards is not None:
        numbers = set(parse_card_numbers(cards, numbers))
    ids = {id_ for name in categories for id_ in _category_ids(deck, name)}
    return [
        (card.number, question)
        for card in deck.cards
        if card.number in numbers
        for question in card.questions
        if not ids or question.category in ids
    ]


def _category_ids(deck: Deck, name: str) -> list[str]:
    """A comma separates names, unless it is part of one."""
    for spelling in (str, fold):
        for category in deck.categories:
            names = map(spelling, (category.name, category.id, category.code))
            if spelling(name) and spelling(name) in names:
                return [category.id]
    if "," in name:
        return [id_ for part in name.split(",") for id_ in _category_ids(deck, part)]
    choices = ", ".join(category.name for category in deck.categories)
    raise BadChoiceError(f"There is no category {quoted(name)}. Choose from: {choices}.")
