"""Proofread: one question at a time, in the notes that the terminal keeps too."""

from functools import lru_cache
from typing import Literal

from deckforge.model.deck import Question
from deckforge.model.errors import BadChoiceError
from deckforge.proofreading.following import PlacedFlag
from deckforge.proofreading.steps import Flag
from deckforge.web.studio.routes.endpoints import Form, route
from deckforge.web.studio.snapshot import Snapshot
from deckforge.web.studio.state import Studio


class Scope(Form):
    category: str = ""

    def indexes(self, snapshot: Snapshot) -> list[int]:
        return [i for i, spot in enumerate(snapshot.spots) if self.category in ("", spot.category)]


class Going(Scope):
    """`next` is the first unread question after `index`, going round to the skipped ones."""

    index: int = -1
    to: Literal["next", "same", "previous"] = "next"


class Shown(Form):
    fingerprint: str  # not its place: the deck may have been saved since

    def question(self, snapshot: Snapshot) -> Question:
        for index, spot in enumerate(snapshot.spots):
            if spot.fingerprint == self.fingerprint:
                return _question_at(snapshot, index)
        raise BadChoiceError("That question has just been edited. Please read it again.")


class Note(Shown):
    note: str


class Closing(Form):
    id: str


def question(studio: Studio, form: Going) -> object:
    """Without its key."""
    snapshot = studio.snapshot
    snapshot.review.require_no_errors()
    indexes = form.indexes(snapshot)
    read = snapshot.notebook.which_are_read(snapshot.spots[index].fingerprint for index in indexes)
    unread = [index for index, done in zip(indexes, read, strict=True) if not done]
    choices = {
        "next": [index for index in unread if index > form.index] or unread,
        "same": [index for index in indexes if index >= form.index] or unread,
        "previous": [index for index in reversed(indexes) if index < form.index] or indexes,
    }[form.to]
    if not choices:
        return None
    spot = snapshot.spots[choices[0]]
    return spot._asdict() | {"index": choices[0], "place": str(spot.place)}


def progress(studio: Studio, form: Scope) -> object:
    snapshot = studio.snapshot
    notebook = snapshot.notebook
    indexes = form.indexes(snapshot)
    return {
        "read": sum(notebook.which_are_read(snapshot.spots[i].fingerprint for i in indexes)),
        "total": len(indexes),
        "flags": [
            placed.as_json() | {"place": str(placed.place)}
            for placed in _placed(snapshot, tuple(notebook.open_flags()))
        ],
    }


def reveal(studio: Studio, form: Shown) -> object:
    shown = form.question(studio.snapshot)
    studio.snapshot.notebook.mark_read(shown)
    return {"correct": shown.correct_index, "explanation": shown.explanation}


def flag(studio: Studio, form: Note) -> None:
    studio.snapshot.notebook.flag(form.question(studio.snapshot), form.note)


def close_flag(studio: Studio, form: Closing) -> None:
    studio.snapshot.notebook.close_flag(form.id)


def restart(studio: Studio, form: Scope) -> None:
    snapshot = studio.snapshot
    questions = [_question_at(snapshot, index) for index in form.indexes(snapshot)]
    snapshot.notebook.mark_unread(questions)


def _question_at(snapshot: Snapshot, index: int) -> Question:
    card, slot = divmod(index, len(snapshot.setup.categories))
    return snapshot.review.deck.cards[card].questions[slot]


@lru_cache(maxsize=1)
def _placed(snapshot: Snapshot, _flags: tuple[Flag, ...]) -> list[PlacedFlag]:
    """Placing flags takes a pass over the deck, so it is done only when either changes."""
    return snapshot.notebook.placed_flags(snapshot.spots)


ROUTES = [
    route("GET", "/api/proofread/question", Going, question),
    route("GET", "/api/proofread/progress", Scope, progress),
    route("POST", "/api/proofread/reveal", Shown, reveal),
    route("POST", "/api/proofread/flag", Note, flag),
    route("POST", "/api/proofread/close", Closing, close_flag),
    route("POST", "/api/proofread/restart", Scope, restart),
]
