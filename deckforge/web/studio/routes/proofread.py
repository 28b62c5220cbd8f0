"""Proofread: one question at a time, in the notes that the terminal keeps too; and reviews."""

from itertools import compress
from typing import Annotated, Literal

from pydantic import Field
from starlette.responses import Response

from deckforge.deck.matching import PlacedQuestion, QuestionFinder, fingerprint
from deckforge.jobs.proofreading import set_damaged_notes_aside
from deckforge.jobs.reviewing import make_proof, make_review_book, merge_review
from deckforge.model.errors import BadChoiceError, DeckforgeError, UnreadableFileError
from deckforge.model.text import pluralize
from deckforge.web.studio.routes.cards import describe_flag
from deckforge.web.studio.routes.endpoints import Form, Writing, download, route
from deckforge.web.studio.routes.printing import choose_options
from deckforge.web.studio.snapshot import Snapshot
from deckforge.web.studio.state import Studio


class Scope(Form):
    category: str = ""

    def indexes(self, snapshot: Snapshot) -> list[int]:
        questions = enumerate(each.question for each in snapshot.questions)
        return [i for i, question in questions if self.category in ("", question.category)]


class Going(Scope):
    """`next` is the first unread question after `index`, going round to the skipped ones."""

    index: int = -1
    to: Literal["next", "same", "previous"] = "next"
    shown: str = ""  # the fingerprint of the question at `index`, which a save may have moved

    def locate(self, studio: Studio, snapshot: Snapshot) -> int:
        if self.shown not in studio.proofreading.shown:
            return self.index
        for placed in snapshot.questions[self.index : self.index + 1]:
            if fingerprint(placed.question) == self.shown:
                return self.index
        found = QuestionFinder(snapshot.questions).find(studio.proofreading.shown[self.shown][1])
        return self.index if found is None else found


class Shown(Form):
    fingerprint: str  # not its place: the deck may have been saved since

    def find(self, snapshot: Snapshot) -> PlacedQuestion:
        snapshot.read.require_no_content_errors()
        for placed in snapshot.questions:
            if fingerprint(placed.question) == self.fingerprint:
                return placed
        raise BadChoiceError("That question has just been edited. Please read it again.")


class Note(Shown):
    note: Annotated[str, Field(max_length=5000)]


class Closing(Form):
    id: str


class Review(Form):
    kind: Literal["workbook", "proof"] = "workbook"


class Returned(Writing):
    upload: str


def choose_question(studio: Studio, form: Going) -> object:
    """Without its key."""
    snapshot = studio.snapshot
    snapshot.read.require_no_content_errors()
    indexes, here = form.indexes(snapshot), form.locate(studio, snapshot)
    read = snapshot.notebook.which_are_read(snapshot.questions[index].question for index in indexes)
    unread = [index for index, done in zip(indexes, read, strict=True) if not done]
    choices = {
        "next": [index for index in unread if index > here] or unread,
        "same": [index for index in indexes if index >= here] or unread,
        "previous": [index for index in reversed(indexes) if index < here] or indexes,
    }[form.to]
    if not choices:
        return None
    shown, card = placed = snapshot.questions[choices[0]]
    studio.proofreading.shown[fingerprint(shown)] = snapshot.notebook, placed
    return {
        "index": choices[0],
        "fingerprint": fingerprint(shown),
        "text": shown.text,
        "variants": () if shown.is_open else shown.variants,
        "place": str(shown.place),
        "card": card,
        "category": shown.category,
        "picture": shown.picture and shown.picture.id,
    }


def count_progress(studio: Studio, form: Scope) -> object:
    snapshot = studio.snapshot
    notebook = snapshot.notebook
    indexes = form.indexes(snapshot)
    return {
        "read": sum(notebook.which_are_read(snapshot.questions[i].question for i in indexes)),
        "total": len(indexes),
        "flags": [
            describe_flag(placed) | {"read": notebook.is_read(placed.question)}
            for placed in snapshot.list_flags()
        ],
    }


def reveal(studio: Studio, form: Shown) -> object:
    shown = form.find(studio.snapshot).question
    studio.snapshot.notebook.mark_read(shown)
    answer = shown.all_answers
    return {"correct": shown.correct_index, "answer": answer, "explanation": shown.explanation}


def flag(studio: Studio, form: Note) -> None:
    if not form.note.strip():
        raise BadChoiceError("Write a few words on what is wrong, so that it can be mended.")
    try:
        notebook, placed = studio.snapshot.notebook, form.find(studio.snapshot)
    except DeckforgeError:
        if form.fingerprint not in studio.proofreading.shown:
            raise
        notebook, placed = studio.proofreading.shown[form.fingerprint]
    notebook.flag(placed.question, form.note, placed.card)


def close_flag(studio: Studio, form: Closing) -> None:
    notebook = studio.snapshot.notebook
    closed = {flag.id: (notebook, flag) for flag in notebook.open_flags() if flag.id == form.id}
    notebook.close_flag(form.id)
    studio.proofreading.closed |= closed


def reopen_flag(studio: Studio, form: Closing) -> None:
    if not (closed := studio.proofreading.closed.pop(form.id, None)):
        raise BadChoiceError("That flag was not closed here, so it cannot be opened again.")
    notebook, flag = closed
    notebook.reopen_flag(flag)


def restart(studio: Studio, form: Scope) -> None:
    snapshot = studio.snapshot
    notebook = snapshot.notebook
    questions = [snapshot.questions[index].question for index in form.indexes(snapshot)]
    read = list(compress(questions, notebook.which_are_read(questions)))
    notebook.mark_unread(questions)
    studio.proofreading.restarted = notebook, read


def undo_restart(studio: Studio, _form: Form) -> None:
    if not studio.proofreading.restarted:
        raise BadChoiceError("There is no fresh start to undo.")
    notebook, read = studio.proofreading.restarted
    notebook.mark_read(*read)
    studio.proofreading.restarted = None


def set_notes_aside(studio: Studio, form: Writing) -> object:
    moved = set_damaged_notes_aside(
        studio.require_open(form.deck).request.path, studio.snapshot.arrangement.edition
    )
    return {"notes": [f"The damaged notes are kept as {path}." for path in moved]}


def send_for_review(studio: Studio, form: Review) -> Response:
    read = studio.snapshot.read
    stem = read.request.path.stem
    if form.kind == "workbook":
        return download(f"{stem}-review.xlsx", make_review_book(read))
    return download(f"{stem}-proof.pdf", make_proof(read, paper=choose_options(studio).paper))


def take_review(studio: Studio, form: Returned) -> object:
    request, path = studio.require_open(form.deck).request, studio.uploads.find(form.upload)
    try:
        merged = merge_review(request, path)
    except UnreadableFileError as error:
        raise UnreadableFileError(str(error).replace(str(path), path.name)) from error
    summary = (
        f"{pluralize(len(merged.added), 'new flag')}, {merged.known:,} known already, and "
        f"{pluralize(merged.approved, 'question')} approved."
    )
    return {"summary": summary, "notes": merged.notes}


ROUTES = [
    route("GET", "/api/proofread/question", Going, choose_question),
    route("GET", "/api/proofread/progress", Scope, count_progress),
    route("POST", "/api/proofread/reveal", Shown, reveal),
    route("POST", "/api/proofread/flag", Note, flag),
    route("POST", "/api/proofread/close", Closing, close_flag),
    route("POST", "/api/proofread/reopen", Closing, reopen_flag),
    route("POST", "/api/proofread/restart", Scope, restart),
    route("POST", "/api/proofread/undo-restart", Form, undo_restart),
    route("POST", "/api/proofread/set-aside", Writing, set_notes_aside),
    route("GET", "/api/review", Review, send_for_review),
    route("POST", "/api/review", Returned, take_review),
]
