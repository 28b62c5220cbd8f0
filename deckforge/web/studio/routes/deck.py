"""The open deck in outline. It holds no question, because Play loads it too."""

from collections import Counter

from deckforge.jobs.validating import describe_game
from deckforge.model.findings import Severity
from deckforge.web.studio.dropped_files import origin_of
from deckforge.web.studio.routes.endpoints import Form, route
from deckforge.web.studio.state import Studio

_LONGEST_WAIT = 1.0  # seconds; Ctrl-C waits for the requests in hand


class Watching(Form):
    seen: int | None = None  # the answer waits for another revision than this


def outline(studio: Studio, form: Watching) -> object:
    studio.wait_for_change(form.seen, _LONGEST_WAIT)
    revision, snapshot = studio.revision, studio.snapshot
    setup, path = snapshot.setup, snapshot.loaded.request.path
    severities = Counter(finding.severity for finding in snapshot.findings)
    return {
        "revision": revision,
        "problem": studio.problem,
        "checked": snapshot.checked,
        "path": str(path.absolute()),
        "file": path.name,
        "origin": origin_of(path),
        "title": setup.title,
        "language": setup.language,
        "rule_set": setup.game.rule_set,
        "has_board": setup.game.has_board,
        "game": describe_game(setup),
        "categories": [category.model_dump() for category in setup.categories],
        "cards": len(snapshot.cards),
        "card_size": snapshot.loaded.design.size,
        "look": snapshot.look,
        "content_errors": len(snapshot.loaded.content_errors),
        "counts": {severity: severities[severity] for severity in Severity},
    }


ROUTES = [route("GET", "/api/deck", Watching, outline)]
