"""Reads the banks, deals them, and writes the workbook."""

from collections.abc import Iterator
from dataclasses import replace

from deckforge.catalog.words import words_for
from deckforge.checks.registry import Subject
from deckforge.checks.running import run_checks
from deckforge.dealing.heap import questions_of
from deckforge.dealing.rows import card_rows, left_over_rows
from deckforge.exports.workbook.book import workbook_bytes
from deckforge.jobs.dealing.request import DEFAULT_NAME, Deal, DealRequest
from deckforge.jobs.dealing.table import dealt
from deckforge.jobs.review import ERRORS_ONLY
from deckforge.jobs.workbook_files import baseline_for, workbook_path
from deckforge.model.draft import Arrangement, Draft, DraftQuestion, Oddity
from deckforge.model.errors import FaultyDeckError
from deckforge.reading.files import read_bank
from deckforge.storage.files import write_whole

DATES_LISTED = 5


def deal_banks(request: DealRequest) -> Deal:
    path = workbook_path(request.out, DEFAULT_NAME, force=request.force, inputs=request.banks)
    banks = [
        (
            file,
            read_bank(
                file, encoding=request.encoding, columns=request.columns, sheet=request.sheet
            ),
        )
        for file in dict.fromkeys(request.banks)
    ]
    heap = [question for file, bank in banks for question in questions_of(bank, file.name)]
    deal = dealt(replace(request, out=path), banks, heap)
    printed = [question for card in deal.cards for question in card.questions]
    _require_no_errors(deal, printed)
    write_whole(path, _workbook(deal, heap))
    notes = [f"{file.name}: {note}" for file, bank in banks for note in bank.notes]
    return replace(deal, notes=[*notes, *deal.notes, *_date_notes(printed)])


def _require_no_errors(deal: Deal, questions: list[DraftQuestion]) -> None:
    """What no dealing can mend, such as a title that no font can draw."""
    fitted = [card.fitted for card in deal.cards]
    draft = Draft(deal.path.stem, questions)
    arrangement = Arrangement(draft, deal.setup, [each.card for each in fitted])
    if errors := run_checks(Subject(arrangement, fitted), severities=ERRORS_ONLY):
        raise FaultyDeckError(errors)


def _workbook(deal: Deal, heap: list[DraftQuestion]) -> bytes:
    setup, settings = deal.setup, deal.settings
    turn = {question: index for index, question in enumerate(heap)}
    left_over = sorted(deal.left_over, key=lambda left: turn[left.question])
    return workbook_bytes(
        # Without a title of its own the deck is called after its file, also once that is renamed.
        setup.model_copy(update={"title": settings.title.text if settings.title else ""}),
        card_rows(deal.cards, [category.name for category in setup.categories]),
        left_over_rows(left_over, words_for(setup, "workbook")),
        baseline_for(setup, settings.game and settings.game.text, deal.path),
    )


def _date_notes(questions: list[DraftQuestion]) -> Iterator[str]:
    """The dealt workbook holds them as text, so `validate` can no longer warn."""
    cells = [str(v.place) for q in questions for v in q.variants if v.oddity is Oddity.DATE]
    if cells:
        more = f" and {len(cells) - DATES_LISTED} more" if len(cells) > DATES_LISTED else ""
        yield (
            f"Check {', '.join(cells[:DATES_LISTED])}{more}: a date stands there, and spreadsheets "
            "turn a typed 3/4 or 2:1 into one."
        )
