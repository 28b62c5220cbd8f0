"""Proofreading: opens a deck's notes, chooses the questions, and tells how far it has come."""

import os
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

from deckforge.catalog.templates import is_sample
from deckforge.deck.matching import list_questions
from deckforge.jobs.dropped_decks import is_same_deck, list_dropped_copies
from deckforge.model.deck import Deck
from deckforge.model.draft import Arrangement
from deckforge.model.errors import BadChoiceError, UnreadableFileError, UnwritableFileError
from deckforge.model.question import Question
from deckforge.model.selection import parse_card_numbers
from deckforge.model.text import fold, quote
from deckforge.proofreading.comments import place_comments
from deckforge.proofreading.journal import Journal
from deckforge.proofreading.notebook import Notebook, PlacedFlag
from deckforge.storage.files import find_data_folder
from deckforge.workbook.formats.comments import read_comments
from deckforge.workbook.refusal import RefusalError

ENDING = ".proofread.jsonl"


@dataclass(frozen=True)
class ProofreadingStatus:
    """`problem` says why the notes cannot be read; nothing is counted then."""

    read: int
    total: int
    flags: list[PlacedFlag]
    problem: str | None = None
    other_comments: Sequence[str] = ()  # on cells outside the questions' rows

    def as_json(self) -> dict[str, object]:
        flags = [flag.as_json() for flag in self.flags]
        return {"read": self.read, "total": self.total, "flags": flags, "problem": self.problem}


def open_notebook(
    deck_path: Path, deck: Arrangement | Deck | None = None, edition: str | None = None
) -> Notebook:
    """Given the `deck`, its cells' comments are among the flags. Each `edition` has its own notes.

    Creates nothing until a step is saved. Raises UnreadableFileError for damaged notes.
    """
    return _open_notebook(deck_path, _read_comments(deck_path, deck)[0] if deck else (), edition)


def _open_notebook(
    deck_path: Path, comments: Sequence[PlacedFlag], edition: str | None
) -> Notebook:
    beside, private = _locate_notes(deck_path, edition)
    of_copies = [
        notes
        for copy in (list_dropped_copies(deck_path) if beside else ())
        if (notes := copy.with_suffix(_name_ending(edition))).exists()
        and is_same_deck(copy, deck_path)
    ]
    return Notebook(beside, private, comments, of_copies)


def _name_ending(edition: str | None) -> str:
    return f".{edition}{ENDING}" if edition else ENDING


def _locate_notes(deck_path: Path, edition: str | None) -> tuple[Path | None, Path]:
    """Beside the deck, and in the data folder."""
    private = find_data_folder() / "proofreading"
    whole_path = deck_path.resolve()
    if is_sample(deck_path):
        return None, private / f"{whole_path.stem}{_name_ending(edition)}"
    # Named without the deck's ending, so that a workbook and its JSON export share their notes.
    mark = sha256(os.fsencode(whole_path.with_suffix(""))).hexdigest()[:12]
    beside = deck_path.with_name(f"{deck_path.stem}{_name_ending(edition)}")
    return beside, private / f"{whole_path.stem[:40]}-{mark}{_name_ending(edition)}"


def list_notes_files(deck_path: Path, edition: str | None = None) -> list[Path]:
    """Whether they exist or not."""
    return [path for path in _locate_notes(deck_path, edition) if path]


def set_damaged_notes_aside(deck_path: Path, edition: str | None = None) -> list[Path]:
    """Renames each notes file that cannot be read, and returns the new names."""
    of_copies = [copy.with_suffix(_name_ending(edition)) for copy in list_dropped_copies(deck_path)]
    renamed = []
    for path in (*list_notes_files(deck_path, edition), *of_copies):
        try:
            Journal(path).refresh()
        except UnreadableFileError:
            renamed.append(path.with_name(f"{path.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}"))
            try:
                path.rename(renamed[-1])
            except OSError as error:
                raise UnwritableFileError(f"Cannot rename {path}: {error.strerror}.") from error
    return renamed


def _read_comments(deck_path: Path, deck: Arrangement | Deck) -> tuple[list[PlacedFlag], list[str]]:
    """Those on questions, and a sentence for each of the others."""
    try:
        comments = read_comments(deck_path.read_bytes())
    except FileNotFoundError:  # Excel is saving it just now
        return [], []
    except (OSError, RefusalError):
        return [], ["The cells' comments cannot be read. Open the workbook and save it again."]
    flags, others = place_comments(comments, list_questions(deck) if comments else ())
    return flags, [f"{each.place} has a comment: {quote(each.note, 500)}." for each in others]


def read_status(deck_path: Path, deck: Arrangement | Deck) -> ProofreadingStatus | None:
    """None when the deck has no notes or comments. Damaged notes are reported, not raised."""
    comments, others = _read_comments(deck_path, deck)
    try:
        notebook = _open_notebook(
            deck_path, comments, deck.edition if isinstance(deck, Arrangement) else None
        )
        if not (notebook.exists() or comments or others):
            return None
        return replace(count_status(notebook, deck), other_comments=others)
    except UnreadableFileError as error:
        return ProofreadingStatus(0, len(list_questions(deck)), comments, str(error), others)


def count_status(notebook: Notebook, deck: Arrangement | Deck) -> ProofreadingStatus:
    questions = list_questions(deck)
    read = sum(notebook.which_are_read(each.question for each in questions))
    return ProofreadingStatus(read, len(questions), notebook.placed_flags(questions))


def choose_questions(
    deck: Deck, *, cards: str | None = None, categories: Collection[str] = ()
) -> list[tuple[int, Question]]:
    """Each with its card's number, in the deck's order. No choice means all of them."""
    numbers = {card.number for card in deck.cards}
    if cards is not None:
        numbers = set(parse_card_numbers(cards, numbers))
    ids = {id_ for name in categories for id_ in _find_category_ids(deck, name)}
    return [
        (card.number, question)
        for card in deck.cards
        if card.number in numbers
        for question in card.questions
        if not ids or question.category in ids
    ]


def _find_category_ids(deck: Deck, name: str) -> list[str]:
    """A comma separates names, unless it is part of one."""
    for spelling in (str, fold):
        for category in deck.categories:
            names = map(spelling, (category.name, category.id, category.code))
            if spelling(name) and spelling(name) in names:
                return [category.id]
    if "," in name:
        return [id_ for part in name.split(",") for id_ in _find_category_ids(deck, part)]
    choices = ", ".join(category.name for category in deck.categories)
    raise BadChoiceError(f"There is no category {quote(name)}. Choose from: {choices}.")
