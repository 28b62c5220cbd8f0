"""Cards: the numbers that the filters leave, then the details of those in sight."""

from collections import Counter

from deckforge.jobs.explaining import explain
from deckforge.jobs.validating import describe_place
from deckforge.model.draft import DraftQuestion
from deckforge.model.findings import Finding
from deckforge.web.studio.routes.endpoints import Form, route
from deckforge.web.studio.snapshot import CardFilter
from deckforge.web.studio.state import Studio

_MOST_LOOSE_FINDINGS = 200  # a misread file can have one in every row


class Filters(Form):
    search: str = ""
    category: str = ""
    finding: str = ""

    def card_filter(self, studio: Studio) -> CardFilter:
        return CardFilter(studio.snapshot, self.search, self.category, self.finding)


class InSight(Filters):
    numbers: tuple[int, ...]


class Code(Form):
    code: str


def listing(studio: Studio, form: Filters) -> object:
    card_filter = form.card_filter(studio)
    loaded, loose = card_filter.snapshot.loaded, card_filter.findings(None)
    codes = Counter((finding.severity, finding.code) for finding in card_filter.snapshot.findings)
    return {
        "numbers": list(map(str, card_filter.numbers())),  # JavaScript rounds long ones
        "codes": [[severity, code, count] for (severity, code), count in codes.items()],
        "loose": list(map(_finding, loose[:_MOST_LOOSE_FINDINGS])),
        "loose_count": len(loose),
        "notes": [*loaded.arrangement.draft.notes, *loaded.design.notes],
    }


def details(studio: Studio, form: InSight) -> object:
    card_filter = form.card_filter(studio)
    whole = CardFilter(card_filter.snapshot)
    return {
        number: {
            "version": card_filter.snapshot.face_version(number),
            "questions": [_question(*pair) for pair in whole.questions(number)],
            "found": [category for category, _ in card_filter.questions(number)],
            "findings": list(map(_finding, card_filter.findings(number))),
        }
        for number in form.numbers
        if number in card_filter.snapshot.cards
    }


def explanation(_studio: Studio, form: Code) -> object:
    return explain(form.code)._asdict()


def _finding(finding: Finding) -> dict[str, object]:
    return finding.as_json() | {"place": describe_place(finding)}


def _question(category: str, question: DraftQuestion) -> dict[str, object]:
    return {
        "category": category,
        "text": question.text.text,
        "variants": [variant.text for variant in question.variants],
        "correct": question.correct,
        "place": str(question.text.place),
    }


ROUTES = [
    route("GET", "/api/cards", Filters, listing),
    route("POST", "/api/cards/details", InSight, details),
    route("GET", "/api/explanation", Code, explanation),
]
