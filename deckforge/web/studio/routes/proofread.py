"""Proofread: one question at a time, in the notes that the terminal keeps too."""

from functools import lru_cache
from typing import Literal

from deckforge.deck.matching import PlacedQuestion, fingerprint
from deckforge.model.errors import BadChoiceError, DeckforgeError
from deckforge.proofreading.journal import Flag
from deckforge.proofreading.notebook import PlacedFlag
from deckforge.web.studio.routes.endpoints import Form, route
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


class Shown(Form):
    fingerprint: str  # not its place: the deck may have been saved since

    def find(self, snapshot: Snapshot) -> PlacedQuestion:
        snapshot.loaded.require_no_content_errors()
        for placed in snapshot.questions:
            if fingerprint(placed.question) == self.fingerprint:
                return placed
        raise BadChoiceError("That question has just been edited. Please read it again.")


class Note(Shown):
    note: str


class Closing(Form):
    id: str


def question(studio: Studio, form: Going) -> object:
    """Without its key."""
    snapshot = studio.snapshot
    snapshot.loaded.require_no_content_errors()
    indexes = form.indexes(snapshot)
    read = snapshot.notebook.which_are_read(snapshot.questions[index].question for index in indexes)
    unread = [index for index, done in zip(indexes, read, strict=True) if not done]
    choices = {
        "next": [index for index in unread if index > form.index] or unread,
        "same": [index for index in indexes if index >= form.index] or unread,
        "previous": [index for index in reversed(indexes) if index < form.index] or indexes,
    }[form.to]
    if not choices:
        return None
    shown, card = placed = snapshot.questions[choices[0]]
    studio.shown_questions[fingerprint(shown)] = snapshot.notebook, placed
    return {
        "index": choices[0],
        "fingerprint": fingerprint(shown),
        "text": shown.text,
        "variants": () if shown.is_open else shown.variants,
        "place": str(shown.place),
        "card": card,
        "category": shown.category,
    }


def progress(studio: Studio, form: Scope) -> object:
    snapshot = studio.snapshot
    notebook = snapshot.notebook
    indexes = form.indexes(snapshot)
    return {
        "read": sum(notebook.which_are_read(snapshot.questions[i].question for i in indexes)),
        "total": len(indexes),
        "flags": [
            placed.as_json() | {"place": str(placed.place)}
            for placed in _placed(snapshot, tuple(notebook.open_flags()))
        ],
    }


def reveal(studio: Studio, form: Shown) -> object:
    shown = form.find(studio.snapshot).question
    studio.snapshot.notebook.mark_read(shown)
    answer = shown.all_answers
    return {"correct": shown.correct_index, "answer": answer, "explanation": shown.explanation}


def flag(studio: Studio, form: Note) -> None:
    try:
        notebook, placed = studio.snapshot.notebook, form.find(studio.snapshot)
    except DeckforgeError:
        if form.fingerprint not in studio.shown_questions:
            raise
        notebook, placed = studio.shown_questions[form.fingerprint]
    notebook.flag(placed.question, form.note, placed.card)


def close_flag(studio: Studio, form: Closing) -> None:
    studio.snapshot.notebook.close_flag(form.id)


def restart(studio: Studio, form: Scope) -> None:
    snapshot = studio.snapshot
    questions = [snapshot.questions[index].question for index in form.indexes(snapshot)]
    snapshot.notebook.mark_unread(questions)


@lru_cache(maxsize=1)
def _placed(snapshot: Snapshot, _flags: tuple[Flag, ...]) -> list[PlacedFlag]:
    """Placing flags takes a pass over the deck, so it is done only when either changes."""
    return snapshot.notebook.placed_flags(snapshot.questions)


ROUTES = [
    route("GET", "/api/proofread/question", Going, question),
    route("GET", "/api/proofread/progress", Scope, progress),
    route("POST", "/api/proofread/reveal", Shown, reveal),
    route("POST", "/api/proofread/flag", Note, flag),
    route("POST", "/api/proofread/close", Closing, close_flag),
    route("POST", "/api/proofread/restart", Scope, restart),
]
