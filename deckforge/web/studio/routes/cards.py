"""Cards: the numbers that the filters leave, then the details of those in sight."""

from collections import Counter
from hashlib import sha256
from itertools import accumulate
from typing import Annotated

from pydantic import Field

from deckforge.jobs.card_editor import TYPED_DETAILS, name_version
from deckforge.jobs.explaining import explain
from deckforge.jobs.fixing import ON_REQUEST
from deckforge.jobs.spelling import wants_spelling
from deckforge.jobs.steps.editions import note_english_phrases
from deckforge.jobs.validating import describe_place
from deckforge.layout.cards.faces import measure_bands
from deckforge.layout.cards.fitting import FittedCard
from deckforge.layout.cards.pictures import list_picture_cards
from deckforge.model.draft import DraftQuestion
from deckforge.model.findings import Finding, Severity
from deckforge.model.question import Question
from deckforge.proofreading.notebook import PlacedFlag
from deckforge.web.studio.routes.endpoints import Form, route
from deckforge.web.studio.search import CardFilter
from deckforge.web.studio.snapshot import Snapshot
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
    to_edit: bool = False  # then each question is the first language's, with its translations


class Code(Form):
    code: Annotated[str, Field(max_length=100)]


def list_cards(studio: Studio, form: Filters) -> object:
    card_filter = form.card_filter(studio)
    snapshot, findings = card_filter.snapshot, card_filter.report.findings
    loose = card_filter.list_findings(None)
    codes = Counter((finding.severity, finding.code) for finding in findings)
    return {
        "numbers": list(map(str, card_filter.list_numbers())),  # JavaScript rounds long ones
        "codes": [[severity, code, count] for (severity, code), count in codes.items()],
        "mendable": Counter(f.code for f in findings if f.fix or f.code in ON_REQUEST),
        "slips": sum(bool(finding.fix) for finding in findings),
        "spelling": wants_spelling(snapshot.arrangement),
        "flags": sum(len(flags) for card, flags in card_filter.flags.items() if card is not None),
        "loose": [_describe_finding(snapshot, each) for each in loose[:_MOST_LOOSE_FINDINGS]],
        "loose_count": len(loose),
        "notes": [
            *snapshot.arrangement.draft.notes,
            *snapshot.design.notes,
            *note_english_phrases(snapshot.setup),
        ],
    }


def describe_cards(studio: Studio, form: InSight) -> object:
    card_filter = form.card_filter(studio)
    snapshot = card_filter.snapshot
    describe = _describe_editions if form.to_edit else _describe_question
    return {
        number: {
            "version": snapshot.face_version(number),
            "bands": locate_bands(snapshot.fit(number)),
            "picture_cards": [each.tag for each in list_picture_cards([snapshot.fit(number)])],
            "questions": [describe(*slot) for slot in snapshot.list_slots(number)],
            "found": list(card_filter.list_found(number)),
            "findings": [_describe_finding(snapshot, f) for f in card_filter.list_findings(number)],
            "flags": list(map(describe_flag, card_filter.list_flags(number))),
        }
        for number in form.numbers
        if number in snapshot.cards
    }


def explain_code(_studio: Studio, form: Code) -> object:
    return explain(form.code)._asdict()


def locate_bands(fitted: FittedCard) -> dict[str, list[tuple[float, float]]]:
    """By side, each question's top and height as shares of the card's."""
    design, bands = fitted.front.design, {}
    for side, face in (("front", fitted.front), ("back", fitted.back)):
        heights = measure_bands(face)
        tops = accumulate((height + design.gap for height in heights), initial=design.bands.y)
        whole = design.size.height
        bands[side] = [(y / whole, h / whole) for y, h in zip(tops, heights, strict=False)]
    return bands


def describe_flag(placed: PlacedFlag) -> dict[str, object]:
    def wording(question: Question) -> list[str]:
        return [question.text, *question.variants]

    return placed.as_json() | {
        "place": str(placed.place),
        "was": wording(placed.flag.question),
        "now": wording(placed.question),
    }


def identify_finding(finding: Finding) -> str:
    about = repr((finding.code, finding.place, finding.message))
    return sha256(about.encode("utf-8", "replace")).hexdigest()[:12]


def _describe_finding(snapshot: Snapshot, finding: Finding) -> dict[str, object]:
    question = snapshot.find_question(finding.card, finding.category)
    card, category = finding.other or (None, "")
    partner = snapshot.find_question(card, category)
    return finding.as_json() | {
        "id": identify_finding(finding),
        "place": describe_place(finding),
        "partner": partner and {"card": card, **_describe_question(category, partner)},
        "word": finding.word,
        "is_ignorable": bool(question) and finding.severity is not Severity.ERROR,
    }


def _describe_question(category: str, question: DraftQuestion) -> dict[str, object]:
    return {
        "category": category,
        "text": question.text.text,
        "variants": [variant.text for variant in question.variants],
        "correct": question.correct,
        "place": str(question.text.place),
        "seen": name_version(question),
        "picture": question.picture and question.picture.id,
        **{name: question.detail(name).text for name in TYPED_DETAILS},
    }


def _describe_editions(category: str, question: DraftQuestion) -> dict[str, object]:
    first = question.original or question
    translations = {
        code: _describe_question(category, own) for code, own in first.translations.items()
    }
    return _describe_question(category, first) | {"translations": translations}


ROUTES = [
    route("GET", "/api/cards", Filters, list_cards),
    route("POST", "/api/cards/details", InSight, describe_cards),
    route("GET", "/api/explanation", Code, explain_code),
]
