"""Deal: how each heap is read, and dealing them into a new deck or the open one."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import Field

from deckforge.dealing.categories import count_categories
from deckforge.dealing.left_over import LeftOver, Reason, tally
from deckforge.jobs.adding import Addition, plan_addition
from deckforge.jobs.dealing import DealRequest, deal_banks
from deckforge.jobs.heaps import ReadingOptions, read_heap
from deckforge.jobs.marking import make_workbook_to_mark, name_workbook_to_mark
from deckforge.jobs.steps.copying import name_workbook
from deckforge.model.errors import BadChoiceError
from deckforge.model.game import CATEGORIES_ON_A_CARD
from deckforge.model.text import format_ranges, join_words, pluralize
from deckforge.web.studio.routes.editing import answer_saved
from deckforge.web.studio.routes.endpoints import Form, Writing, download, route
from deckforge.web.studio.routes.start import Name, make_request
from deckforge.web.studio.snapshot import Snapshot
from deckforge.web.studio.state import Studio
from deckforge.workbook.editing.revision import Revision

MOST_HEAPS = 50
_SHOWN_QUESTIONS = 3
_SHOWN_LEFT_OVER = 100  # for each reason


class Heap(Form):
    id: str  # of an upload
    columns: Annotated[str, Field(max_length=1000)] = ""
    sheet: Name = ""
    encoding: Name = ""

    @property
    def options(self) -> ReadingOptions:
        return ReadingOptions(self.columns or None, self.sheet or None, self.encoding or None)


class Heaps(Form):
    heaps: Annotated[tuple[Heap, ...], Field(min_length=1, max_length=MOST_HEAPS)]
    # Each a name for the cards, and the heaps' category that goes under it.
    categories: Annotated[tuple[tuple[Name, str], ...], Field(max_length=500)] = ()

    def make_request(self, studio: Studio) -> DealRequest:
        options = {studio.uploads.find(heap.id): heap.options for heap in self.heaps}
        wishes = [f"{name.replace('=', ' ')}={theirs}" for name, theirs in self.categories]
        # A single wish would be taken for a list, if it has a comma.
        wishes *= 2 if len(wishes) == 1 else 1
        fonts = studio.request.fonts
        return DealRequest(list(options), categories=wishes, fonts=fonts, own_options=options)


class NewDeal(Heaps):
    title: Name = ""
    colours: Annotated[int, Field(ge=2, le=CATEGORIES_ON_A_CARD[-1])] | None = None
    mix: bool = False


class Adding(Heaps, Writing):
    pass


def describe_heap(studio: Studio, form: Heap) -> object:
    path = studio.uploads.find(form.id)
    reading = read_heap(path, form.options)
    return {
        "file": path.name,
        "count": len(reading.questions),
        "categories": list(count_categories(reading.questions).items()),
        "examples": [
            {"text": q.text.text, "variants": [v.text for v in q.variants], "correct": q.correct}
            for q in reading.questions[:_SHOWN_QUESTIONS]
        ],
        "notes": reading.notes,
        "problem": reading.problem,
        "offers": [offer._asdict() for offer in reading.offers],
        "rows": reading.rows,
        "roles": reading.roles,
        "first_row": reading.first_row,
        "sheets": reading.sheets,
        "is_encoding_unsure": reading.is_encoding_unsure,
        "split": reading.split,
        "can_be_marked": reading.can_be_marked,
    }


def download_to_mark(studio: Studio, form: Heap) -> object:
    path = studio.uploads.find(form.id)
    return download(name_workbook_to_mark(path), make_workbook_to_mark(path, form.options)[0])


def _describe_left_over(left_over: list[LeftOver]) -> dict[str, object]:
    """With their texts, since the page's user may have no spreadsheet program to look them up."""
    texts: dict[str, list[str]] = {}
    for reason in Reason:
        own = [left for left in left_over if left.reason is reason]
        for wording in tally(own):
            texts[wording] = [
                left.question.text.text or str(left.question.text.place)
                for left in own[:_SHOWN_LEFT_OVER]
            ]
    return {"left_over": tally(left_over), "left_over_texts": texts}


def take_open_deck(studio: Studio, _form: Form) -> object:
    return {"id": studio.uploads.refer_to(studio.request.path)}


def deal_new(studio: Studio, form: NewDeal) -> object:
    request = replace(
        form.make_request(studio),
        out=name_workbook(form.title, Path()),
        title=form.title,
        colours=form.colours,
        mix=form.mix,
    )
    deal = deal_banks(request)
    studio.open(make_request(studio, deal.path))
    return answer_saved(studio) | {
        "summary": f"{deal.path.name} has {pluralize(len(deal.cards), 'card')}.",
        **_describe_left_over(deal.left_over),
        "notes": deal.notes,
    }


def deal_into(studio: Studio, form: Adding) -> object:
    additions: list[Addition] = []

    def revise(snapshot: Snapshot) -> Revision:
        addition = plan_addition(form.make_request(studio), snapshot.request, snapshot.opened)
        if not (addition.filled or addition.new_cards):
            causes = "".join(f" {why}: {n:,}." for why, n in tally(addition.left_over).items())
            lacking = join_words([f"“{name}”" for name in addition.lacking]) or "each category"
            raise BadChoiceError(
                f"There is nothing to add: a new card needs a question in {lacking}.{causes}"
            )
        additions.append(addition)
        return addition.revision

    revision = studio.change(form.deck, revise)
    (addition,) = additions
    cards, gaps = addition.new_cards, addition.filled
    parts = [f"{pluralize(len(cards), 'new card')} ({format_ranges(cards)})"] * bool(cards)
    parts += [f"{pluralize(len(gaps), 'gap')} filled (card {format_ranges(gaps)})"] * bool(gaps)
    return answer_saved(studio) | {
        "summary": f"{revision.path.name} has {' and '.join(parts)}.",
        "first_card": min(gaps + cards),
        **_describe_left_over(addition.left_over),
        "notes": [*addition.notes, *revision.notes],
    }


ROUTES = [
    route("GET", "/api/heap", Heap, describe_heap),
    route("GET", "/api/heap/to-mark", Heap, download_to_mark),
    route("POST", "/api/heap/open-deck", Form, take_open_deck),
    route("POST", "/api/deal/new", NewDeal, deal_new),
    route("POST", "/api/deal/into", Adding, deal_into),
]
