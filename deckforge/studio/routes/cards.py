"""Cards: the numbers that the filters leave, then the details of those in sight."""

from collections import Counter

from deckforge.jobs.explaining import explain
from deckforge.jobs.validating.summary import whereabouts
from deckforge.model.draft import DraftQuestion
from deckforge.model.findings import Finding
from deckforge.studio.browsing import Sieve
from deckforge.studio.desk import Desk
from deckforge.studio.routes.exchange import Form, route

_MOST_LOOSE_FINDINGS = 200  # a misread file can have one in every row


class Filters(Form):
    search: str = ""
    category: str = ""
    finding: str = ""

    def sieve(self, desk: Desk) -> Sieve:
        return Sieve(desk.edition, self.search, self.category, self.finding)


class InSight(Filters):
    numbers: tuple[int, ...]


class Code(Form):
    code: str


def listing(desk: Desk, form: Filters) -> object:
    sieve = form.sieve(desk)
    review, loose = sieve.edition.review, sieve.findings(None)
    codes = Counter((finding.severity, finding.code) for finding in sieve.edition.findings)
    return {
        "numbers": list(map(str, sieve.numbers())),  # JavaScript rounds long ones
        "codes": [[severity, code, count] for (severity, code), count in codes.items()],
        "loose": list(map(_finding, loose[:_MOST_LOOSE_FINDINGS])),
        "loose_count": len(loose),
        "notes": [*review.arrangement.draft.notes, *review.design.notes],
    }


def details(desk: Desk, form: InSight) -> object:
    sieve = form.sieve(desk)
    whole = Sieve(sieve.edition)
    return {
        number: {
            "version": sieve.edition.face_version(number),
            "questions": [_question(*pair) for pair in whole.questions(number)],
            "found": [category for category, _ in sieve.questions(number)],
            "findings": list(map(_finding, sieve.findings(number))),
        }
        for number in form.numbers
        if number in sieve.edition.cards
    }


def explanation(_desk: Desk, form: Code) -> object:
    return explain(form.code)._asdict()


def _finding(finding: Finding) -> dict[str, object]:
    return finding.as_json() | {"place": whereabouts(finding)}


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
