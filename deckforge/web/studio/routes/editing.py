"""Changes to the open deck's questions. Each goes through the safe writer, as one step to undo."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Annotated

from pydantic import Field

from deckforge.jobs.card_editor import (
    Slot,
    TypedQuestion,
    apply_typed,
    ignore_finding,
    list_unplaced,
    preview_card,
    swap_questions,
)
from deckforge.jobs.fixing import Mending, choose_codes, plan_fixes
from deckforge.jobs.organising import delete_card, rename_category
from deckforge.jobs.spelling import accept_words
from deckforge.jobs.steps.design import choose_design
from deckforge.jobs.steps.loading import arrange_language
from deckforge.jobs.translating import add_languages
from deckforge.layout.cards.design import CardDesign
from deckforge.layout.cards.faces import draw_face_preview
from deckforge.layout.cards.pictures import list_picture_cards
from deckforge.model.edits import Edit, SetSetting
from deckforge.model.errors import BadChoiceError
from deckforge.model.findings import Finding, Severity
from deckforge.render.svg import render_svg
from deckforge.storage.undo import FileChangedError
from deckforge.web.studio.routes.cards import identify_finding, locate_bands
from deckforge.web.studio.routes.deck import Watching, describe_deck
from deckforge.web.studio.routes.endpoints import Form, Writing, route
from deckforge.web.studio.snapshot import Snapshot, Stage
from deckforge.web.studio.state import Studio
from deckforge.workbook.editing.revision import Revision

_MOST_SHOWN_CHANGES = 200


class Typed(Form):
    questions: Annotated[tuple[TypedQuestion, ...], Field(max_length=16)]

    def find_uploads(self, studio: Studio) -> dict[str, Path]:
        return {q.upload: studio.uploads.find(q.upload) for q in self.questions if q.upload}


class Previewed(Typed):
    card: int
    language: str = ""  # of the faces, if not the open edition's


class Saved(Typed, Writing):
    pass


class Swap(Writing):
    one: Slot
    other: Slot


class Deleted(Writing):
    card: int
    seen: Annotated[tuple[Slot, ...], Field(max_length=16)]


class Renamed(Writing):
    category: str  # its id
    name: Annotated[str, Field(max_length=200)]


class OnFinding(Writing):
    id: str

    def find(self, snapshot: Snapshot) -> Finding:
        """It waits for the checks only if those so far have not found it."""
        while True:
            report = snapshot.report
            for finding in report.findings:
                if identify_finding(finding) == self.id:
                    return finding
            if report.stage is Stage.CHECKED:
                raise FileChangedError("That question has changed meanwhile. Look at it again.")
            snapshot.check_further()


class Spelling(Writing):
    on: bool


class Versioned(Writing):
    version: str  # of the file, as the page last saw it


class Kind(Versioned):
    code: str = ""  # without one, every finding that has one right mend


def answer_saved(studio: Studio, revision: Revision | None = None) -> dict[str, object]:
    """With the deck as it is now, so that the page need not wait to be told."""
    return {
        "notes": list(revision.notes) if revision else [],
        "deck": describe_deck(studio, Watching()),
    }


def _apply(studio: Studio, form: Writing, edits: Callable[[Snapshot], Iterable[Edit]]) -> object:
    revision = studio.change(form.deck, lambda now: now.opened.apply(list(edits(now))))
    return answer_saved(studio, revision)


def preview(studio: Studio, form: Previewed) -> object:
    snapshot = studio.snapshot
    design, language = snapshot.design, form.language
    if language != snapshot.setup.language and language in snapshot.first.languages:
        design = _load_design(snapshot, language)
    fitted, errors = preview_card(
        snapshot.first, design, form.card, form.questions, form.find_uploads(studio)
    )
    faulty = {error.category for error in errors}
    return {
        "front": render_svg(draw_face_preview(fitted, "front", faulty=faulty)),
        "back": render_svg(draw_face_preview(fitted, "back", faulty=faulty)),
        "bands": locate_bands(fitted),
        "picture_cards": [
            render_svg(draw_face_preview(each, "front")) for each in list_picture_cards([fitted])
        ],
        "type_size": min(fitted.front.size, fitted.back.size),
        "findings": [error.as_json() for error in errors],
    }


@lru_cache(maxsize=2)
def _load_design(snapshot: Snapshot, language: str) -> CardDesign:
    edition = arrange_language(snapshot.request, snapshot.first, language)
    return choose_design(snapshot.request, edition.setup)


def save(studio: Studio, form: Saved) -> object:
    uploads = form.find_uploads(studio)

    def revise(now: Snapshot) -> Revision:
        """A translation that has no columns yet gains them."""
        lacking = list_unplaced(now.first, form.questions)
        opened = add_languages(now.opened, lacking) if lacking else now.opened
        first = opened.first if lacking else now.first
        return apply_typed(opened, first, form.questions, uploads)

    return answer_saved(studio, studio.change(form.deck, revise))


def swap(studio: Studio, form: Swap) -> object:
    return _apply(studio, form, lambda now: [swap_questions(now.first, form.one, form.other)])


def delete(studio: Studio, form: Deleted) -> object:
    revision = studio.change(form.deck, lambda now: delete_card(now.opened, form.card, form.seen))
    return answer_saved(studio, revision)


def rename(studio: Studio, form: Renamed) -> object:
    def revise(now: Snapshot) -> Revision:
        return rename_category(now.opened, form.category, form.name)

    return answer_saved(studio, studio.change(form.deck, revise))


def mend_one(studio: Studio, form: OnFinding) -> object:
    def edits(snapshot: Snapshot) -> Iterable[Edit]:
        if not (fix := snapshot.find_fix(form.find(snapshot))):
            raise BadChoiceError("This has no one right mend. Edit the question.")
        return fix.edits

    return _apply(studio, form, edits)


def ignore(studio: Studio, form: OnFinding) -> object:
    def edits(snapshot: Snapshot) -> Iterable[Edit]:
        finding = form.find(snapshot)
        question = snapshot.find_question(finding.card, finding.category)
        if not question or finding.severity is Severity.ERROR:
            raise BadChoiceError("Only a question's warning or hint can be ignored.")
        return [ignore_finding(question, finding.code)]

    return _apply(studio, form, edits)


def accept_word(studio: Studio, form: OnFinding) -> object:
    def edits(snapshot: Snapshot) -> Iterable[Edit]:
        if not (word := form.find(snapshot).word):
            raise BadChoiceError("Only a word that may be misspelt can be accepted.")
        return [accept_words(snapshot.arrangement, [word])]

    return _apply(studio, form, edits)


def check_spelling(studio: Studio, form: Spelling) -> object:
    return _apply(studio, form, lambda _now: [SetSetting("Spelling", "yes" if form.on else "no")])


def plan_mending(studio: Studio, form: Kind) -> object:
    mending = _plan(studio.require_open(form.deck, form.version), form.code)
    changes = mending.revision.changes
    return {
        "count": len(changes),
        "changes": [
            {
                "place": str(change.place),
                "before": change.before.text,
                "after": change.after.text,
                "is_bold": change.after.is_bold(),
            }
            for change in changes[:_MOST_SHOWN_CHANGES]
        ],
        "notes": [*mending.skipped, *mending.revision.notes],
    }


def mend_all(studio: Studio, form: Kind) -> object:
    revision = studio.change(form.deck, lambda now: _plan(now, form.code).revision, form.version)
    return answer_saved(studio, revision)


@lru_cache(maxsize=1)
def _plan(snapshot: Snapshot, code: str) -> Mending:
    """Kept, so that what is saved is what was shown."""
    codes = choose_codes([code], even_letters=False, swap=False)
    return plan_fixes(snapshot.request, snapshot.opened, codes)


def undo(studio: Studio, form: Versioned) -> object:
    studio.undo(form.deck, form.version)
    return answer_saved(studio)


ROUTES = [
    route("POST", "/api/edit/preview", Previewed, preview),
    route("POST", "/api/edit/save", Saved, save),
    route("POST", "/api/edit/swap", Swap, swap),
    route("POST", "/api/edit/delete", Deleted, delete),
    route("POST", "/api/edit/rename", Renamed, rename),
    route("POST", "/api/edit/mend", OnFinding, mend_one),
    route("POST", "/api/edit/ignore", OnFinding, ignore),
    route("POST", "/api/edit/accept", OnFinding, accept_word),
    route("POST", "/api/edit/spelling", Spelling, check_spelling),
    route("POST", "/api/edit/plan", Kind, plan_mending),
    route("POST", "/api/edit/mend-all", Kind, mend_all),
    route("POST", "/api/edit/undo", Versioned, undo),
]
