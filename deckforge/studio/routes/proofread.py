"""Proofread: one question at a time, in the notes that the terminal keeps too."""

from functools import lru_cache
from typing import Literal

from deckforge.model.deck import Question
from deckforge.model.errors import BadChoiceError
from deckforge.proofreading.following import PlacedFlag
from deckforge.proofreading.steps import Flag
from deckforge.studio.desk import Desk
from deckforge.studio.edition import Edition
from deckforge.studio.routes.exchange import Form, route


class Scope(Form):
    category: str = ""

    def indexes(self, edition: Edition) -> list[int]:
        return [i for i, spot in enumerate(edition.spots) if self.category in ("", spot.category)]


class Going(Scope):
    """`next` is the first unread question after `index`, going round to the skipped ones."""

    index: int = -1
    to: Literal["next", "same", "previous"] = "next"


class Shown(Form):
    fingerprint: str  # not its place: the deck may have been saved since

    def question(self, edition: Edition) -> Question:
        for index, spot in enumerate(edition.spots):
            if spot.fingerprint == self.fingerprint:
                return _question_at(edition, index)
        raise BadChoiceError("That question has just been edited. Please read it again.")


class Note(Shown):
    note: str


class Closing(Form):
    id: str


def question(desk: Desk, form: Going) -> object:
    """Without its key."""
    edition = desk.edition
    edition.review.require_no_errors()
    indexes = form.indexes(edition)
    read = edition.notebook.which_are_read(edition.spots[index].fingerprint for index in indexes)
    unread = [index for index, done in zip(indexes, read, strict=True) if not done]
    choices = {
        "next": [index for index in unread if index > form.index] or unread,
        "same": [index for index in indexes if index >= form.index] or unread,
        "previous": [index for index in reversed(indexes) if index < form.index] or indexes,
    }[form.to]
    if not choices:
        return None
    spot = edition.spots[choices[0]]
    return spot._asdict() | {"index": choices[0], "place": str(spot.place)}


def progress(desk: Desk, form: Scope) -> object:
    edition = desk.edition
    notebook = edition.notebook
    indexes = form.indexes(edition)
    return {
        "read": sum(notebook.which_are_read(edition.spots[i].fingerprint for i in indexes)),
        "total": len(indexes),
        "flags": [
            placed.as_json() | {"place": str(placed.place)}
            for placed in _placed(edition, tuple(notebook.open_flags()))
        ],
    }


def reveal(desk: Desk, form: Shown) -> object:
    shown = form.question(desk.edition)
    desk.edition.notebook.mark_read(shown)
    return {"correct": shown.correct_index, "explanation": shown.explanation}


def flag(desk: Desk, form: Note) -> None:
    desk.edition.notebook.flag(form.question(desk.edition), form.note)


def close_flag(desk: Desk, form: Closing) -> None:
    desk.edition.notebook.close_flag(form.id)


def restart(desk: Desk, form: Scope) -> None:
    edition = desk.edition
    questions = [_question_at(edition, index) for index in form.indexes(edition)]
    edition.notebook.mark_unread(questions)


def _question_at(edition: Edition, index: int) -> Question:
    card, slot = divmod(index, len(edition.setup.categories))
    return edition.review.deck.cards[card].questions[slot]


@lru_cache(maxsize=1)
def _placed(edition: Edition, _flags: tuple[Flag, ...]) -> list[PlacedFlag]:
    """Placing flags takes a pass over the deck, so it is done only when either changes."""
    return edition.notebook.placed_flags(edition.spots)


ROUTES = [
    route("GET", "/api/proofread/question", Going, question),
    route("GET", "/api/proofread/progress", Scope, progress),
    route("POST", "/api/proofread/reveal", Shown, reveal),
    route("POST", "/api/proofread/flag", Note, flag),
    route("POST", "/api/proofread/close", Closing, close_flag),
    route("POST", "/api/proofread/restart", Scope, restart),
]
