"""The open deck in outline. It holds no question, because Play loads it too."""

from collections import Counter

from deckforge.jobs.validating.summary import described
from deckforge.model.findings import Severity
from deckforge.studio.desk import Desk
from deckforge.studio.routes.exchange import Form, route
from deckforge.studio.shelf import origin_of

_LONGEST_WAIT = 1.0  # seconds; Ctrl-C waits for the requests in hand


class Watching(Form):
    seen: int | None = None  # the answer waits for another revision than this


def outline(desk: Desk, form: Watching) -> object:
    desk.wait_for_change(form.seen, _LONGEST_WAIT)
    revision, edition = desk.revision, desk.edition
    setup, path = edition.setup, edition.review.request.path
    severities = Counter(finding.severity for finding in edition.findings)
    return {
        "revision": revision,
        "problem": desk.problem,
        "checked": edition.checked,
        "path": str(path.absolute()),
        "file": path.name,
        "origin": origin_of(path),
        "title": setup.title,
        "language": setup.language,
        "rule_set": setup.game.rule_set,
        "game": described(setup),
        "categories": [category.model_dump() for category in setup.categories],
        "cards": len(edition.cards),
        "card_size": edition.review.design.size,
        "look": edition.look,
        "counts": {severity: severities[severity] for severity in Severity},
    }


ROUTES = [route("GET", "/api/deck", Watching, outline)]
