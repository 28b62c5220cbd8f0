"""A fact-checker's review: the workbook or proof that she gets, and her remarks coming back."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from deckforge.deck.matching import PlacedQuestion, list_questions, match_questions
from deckforge.jobs.proofreading import open_notebook
from deckforge.jobs.steps.fitting import fit_loaded
from deckforge.jobs.steps.loading import DeckRequest, LoadedDeck, read_arrangement
from deckforge.layout.drawing import Size
from deckforge.model.deck import Category
from deckforge.model.draft import DraftCard
from deckforge.model.errors import FaultyDeckError, UnreadableFileError
from deckforge.model.printing import PAPER_SIZES, Paper
from deckforge.model.progress import show_progress
from deckforge.model.selection import parse_card_numbers
from deckforge.proofreading.flag_file import read_flag_file
from deckforge.proofreading.journal import Flag
from deckforge.proofreading.notebook import PlacedFlag, name_flag, tidy_note
from deckforge.proofreading.review_book import read_review_book, write_review_book
from deckforge.workbook.formats.comments import read_comments
from deckforge.workbook.formats.decoding import decode_text
from deckforge.workbook.formats.delimited import read_delimited
from deckforge.workbook.formats.kinds import read_binary_book
from deckforge.workbook.grid import Book
from deckforge.workbook.reading import read_content
from deckforge.workbook.refusal import RefusalError

_LEAST_SHARED = 0.1  # of a review's questions must still be in the deck, or it is another deck's


@show_progress("Writing")
def make_review_book(loaded: LoadedDeck, cards: str | None = None) -> bytes:
    loaded.require_no_content_errors()
    return write_review_book(_choose(loaded, cards), loaded.arrangement.setup.categories)


@show_progress("Printing")
def make_proof(loaded: LoadedDeck, cards: str | None = None, paper: Paper = "a4") -> bytes:
    """A card that is too full does not stop it, but a letter that no font has does."""
    from deckforge.layout.proof import lay_out_proof
    from deckforge.render.pdf import render_pdf

    loaded.require_no_content_errors()
    chosen, fitted = _choose(loaded, cards), fit_loaded(loaded)
    if errors := [error for error in fitted.errors if error.code == "missing-glyph"]:
        raise FaultyDeckError(errors)
    document = lay_out_proof(chosen, fitted.design.look, Size(*PAPER_SIZES[paper]))
    return render_pdf(document, loaded.arrangement.setup)


def _choose(loaded: LoadedDeck, cards: str | None) -> list[DraftCard]:
    by_number = {card.number: card for card in loaded.arrangement.cards}
    return [by_number[n] for n in (parse_card_numbers(cards, by_number) if cards else by_number)]


class Merged(NamedTuple):
    added: list[PlacedFlag]
    known: int  # flags that an earlier merge had added
    approved: int  # questions with the verdict OK
    notes: list[str]
    path: Path  # of the notes file


class _Returned(NamedTuple):
    flags: list[Flag]
    sent: Sequence[PlacedQuestion] = ()
    approved: int = 0
    notes: Sequence[str] = ()


@show_progress("Merging")
def merge_review(request: DeckRequest, path: Path) -> Merged:
    """Adds the remarks of a review workbook, or a file of flags, to the deck's notes."""
    arrangement = read_arrangement(request)
    questions = list_questions(arrangement)
    try:
        flags, sent, approved, notes = _read_returned(path, arrangement.setup.categories)
    except RefusalError as refusal:
        raise UnreadableFileError(f"Cannot read {path}: {refusal}") from refusal
    if len(match_questions(sent, questions)) < _LEAST_SHARED * min(len(sent), len(questions)):
        raise UnreadableFileError(
            f"{path} is the review of another deck: hardly any of its questions is in "
            f"{request.path.name}. Name the deck that it was made from."
        )
    notebook = open_notebook(request.path, edition=arrangement.edition)
    added = {flag.id for flag in notebook.merge_flags(flags)}
    placed = [each for each in notebook.placed_flags(questions) if each.flag.id in added]
    return Merged(placed, len(flags) - len(added), approved, list(notes), notebook.path)


def _read_returned(path: Path, categories: Sequence[Category]) -> _Returned:
    def make_flag(placed: PlacedQuestion, note: str, day: str, own_id: object = "") -> Flag:
        question, card = placed
        return Flag(
            id=name_flag(question, tidy_note(note), f"{card} {own_id}"),
            note=tidy_note(note),
            date=tidy_note(day),
            question=question,
            card=card,
            merged=True,
        )

    content = read_content(path)
    if not (book := read_binary_book(content, documents=False)):
        text, _notes = decode_text(content, None)
        if text.lstrip().startswith(("{", "[")):
            saved = read_flag_file(text)
            return _Returned(
                [make_flag(PlacedQuestion(f.question, f.card), f.note, f.date, f.id) for f in saved]
            )
        book = Book([read_delimited(text)])
    review, today = read_review_book(book, read_comments(content), categories), str(date.today())
    flags = [make_flag(placed, note, today) for placed, note in review.remarks]
    return _Returned(flags, review.sent, review.approved, review.notes)
