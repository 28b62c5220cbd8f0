"""The open deck in outline. It holds no question, because Play loads it too."""

from collections import Counter
from dataclasses import replace

from deckforge.catalog.languages import name_language
from deckforge.catalog.themes import apply_shades
from deckforge.jobs.validating import describe_game, holds_only_examples
from deckforge.model.errors import BadChoiceError
from deckforge.model.findings import Severity
from deckforge.model.text import quote
from deckforge.web.studio.dropped_files import tell_origin
from deckforge.web.studio.memory import identify_deck
from deckforge.web.studio.routes.endpoints import Form, Writing, route
from deckforge.web.studio.snapshot import Stage
from deckforge.web.studio.state import Studio

_LONGEST_WAIT = 1.0  # seconds; Ctrl-C waits for the requests in hand


class Watching(Form):
    seen: int | None = None  # the answer waits for another revision than this


def describe_deck(studio: Studio, form: Watching) -> dict[str, object]:
    studio.wait_for_change(form.seen, _LONGEST_WAIT)
    revision, snapshot = studio.revision, studio.snapshot
    setup, path, report = snapshot.setup, snapshot.request.path, snapshot.report
    severities = Counter(finding.severity for finding in report.findings)
    origin = tell_origin(path)
    printed = zip(setup.categories, apply_shades(setup).categories, strict=True)
    return {
        "revision": revision,
        "problem": studio.problem,
        "named": studio.named,
        "chosen": studio.chosen,
        "fitted": report.stage >= Stage.FITTED,
        "checked": report.stage is Stage.CHECKED,
        "id": identify_deck(path),
        "version": snapshot.version,
        "path": str(path.absolute()),
        "file": path.name,
        "origin": origin,
        "editable": origin == "file" and snapshot.opened.kind in ("xlsx", "csv"),
        "undo_steps": snapshot.undo_steps,
        "title": setup.title,
        "language": setup.language,
        "languages": [(code, name_language(code)) for code in snapshot.arrangement.languages],
        "rule_set": setup.game.rule_set,
        "has_board": setup.game.has_board,
        "game": describe_game(setup),
        "categories": [own.model_dump() | {"shade": shaded.color} for own, shaded in printed],
        "cards": len(snapshot.cards),
        "is_example": holds_only_examples(snapshot.arrangement),
        "next_card": max(snapshot.cards, default=0) + 1,
        "card_size": snapshot.design.size,
        "look": snapshot.look,
        "content_errors": report.content_errors,
        "counts": {severity: severities[severity] for severity in Severity},
    }


class Edition(Writing):
    language: str


def open_edition(studio: Studio, form: Edition) -> object:
    snapshot = studio.require_open(form.deck)
    first, *others = snapshot.arrangement.languages
    if form.language not in (first, *others):
        raise BadChoiceError(f"The deck has no edition in {quote(form.language)} any more.")
    if form.language != snapshot.setup.language:
        studio.open(
            replace(snapshot.request, language=None if form.language == first else form.language)
        )
    return {"deck": describe_deck(studio, Watching())}


ROUTES = [
    route("GET", "/api/deck", Watching, describe_deck),
    route("POST", "/api/edition", Edition, open_edition),
]
