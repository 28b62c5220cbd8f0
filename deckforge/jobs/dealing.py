"""Reads heaps of questions, deals them on to cards, and writes the workbook."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from deckforge.catalog.games import game_named
from deckforge.catalog.validation import written_in
from deckforge.catalog.words import words_for
from deckforge.checks.registry import Subject
from deckforge.checks.running import run_checks
from deckforge.dealing.candidates import usual_count
from deckforge.dealing.categories import Choice, category_sizes, likely_categories, named_categories
from deckforge.dealing.dealer import Dealer, DealtCard
from deckforge.dealing.heap import questions_of
from deckforge.dealing.left_over import LeftOver, Reason, tally
from deckforge.dealing.rows import card_rows, left_over_rows
from deckforge.dealing.settings import Banks, inherited_settings
from deckforge.deck.setup import resolve_setup
from deckforge.jobs.design import card_design
from deckforge.jobs.loading import ERRORS_ONLY, DeckRequest
from deckforge.jobs.starting import baseline_for, workbook_path
from deckforge.model.deck import Setup
from deckforge.model.draft import Arrangement, Draft, DraftQuestion, Entry, Oddity, Settings
from deckforge.model.errors import BadChoiceError, FaultyDeckError
from deckforge.model.text import name_key, quoted
from deckforge.storage.files import write_whole
from deckforge.workbook.reading import read_bank
from deckforge.workbook.writing.book import write_workbook

DEFAULT_NAME = "dealt.xlsx"


@dataclass(frozen=True)
class DealRequest:
    banks: Sequence[Path]
    out: str | Path = DEFAULT_NAME
    force: bool = False

    categories: Sequence[str] = ()
    seed: int = 1
    cards: int | None = None  # at most
    variants: int | None = None

    # These win over the banks' own Settings.
    title: str | None = None
    game: str | None = None
    language: str | None = None
    card_size: str | None = None
    fonts: tuple[Path, ...] = ()

    # Reading, for when guessing fails.
    encoding: str | None = None
    columns: str | None = None
    sheet: str | None = None


@dataclass(frozen=True)
class Deal:
    path: Path
    setup: Setup
    settings: Settings  # what the user or the banks chose of it
    cards: list[DealtCard]
    left_over: list[LeftOver]
    usable: dict[str, int]  # how many questions of each category could have gone on a card
    notes: list[str] = field(default_factory=list)  # what was understood and assumed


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
    deal = _deal(replace(request, out=path), banks, heap)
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
    return write_workbook(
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


def _deal(request: DealRequest, banks: Banks, heap: list[DraftQuestion]) -> Deal:
    """A category that nobody asked for is passed over if it has nothing to give."""
    sizes = category_sizes(heap)
    game = game_named(request.game).template if request.game else None
    notes: list[str] = []
    while True:
        wishes = request.categories
        choice = named_categories(wishes, sizes) if wishes else likely_categories(sizes, game)
        deal, lacks = _attempt(request, banks, heap, choice)
        if deal.cards:
            return replace(deal, notes=[*notes, *_choice_notes(request, sizes, choice)])
        notes += lacks.values()
        if wishes or game or not lacks.keys() <= choice.keys() or len(sizes) - len(lacks) < 2:
            raise BadChoiceError(
                f"No whole card can be dealt. {' '.join(notes)} Mend those questions, add another "
                "bank, or choose other categories with --category."
            )
        sizes = Counter({name: size for name, size in sizes.items() if name not in lacks})


def _attempt(
    request: DealRequest, banks: Banks, heap: list[DraftQuestion], choice: Choice
) -> tuple[Deal, dict[str, str]]:
    """With a sentence on each category that has no usable question."""
    path, settings = Path(request.out), _settings(request, banks, choice)
    homes = {name_key(theirs): name for name, gathered in choice.items() for theirs in gathered}
    chosen = [question for question in heap if name_key(question.category.text) in homes]
    draft = Draft(path.stem, chosen, settings, header_language=banks[0][1].header_language)
    setup, slots = resolve_setup(draft, [(name, 1) for name in choice], language=request.language)
    heaps: list[list[DraftQuestion]] = [[] for _ in setup.categories]
    others = []
    for question in heap:
        home = homes.get(name_key(question.category.text))
        if home and name_key(home) in slots:
            heaps[slots[name_key(home)]].append(question)
        else:
            others.append(LeftOver(question, Reason.OTHER_CATEGORY))
    with written_in("--card-size" if request.card_size else f"{banks[0][0].name}, Card size"):
        design = card_design(DeckRequest(banks[0][0], fonts=request.fonts), setup)
    variants = request.variants or usual_count(chosen)
    dealer = Dealer(heaps, design, variants, request.seed)
    cards = dealer.deal(request.cards)
    names = [category.name for category in setup.categories]
    usable = {name: len(pile) for name, pile in zip(names, dealer.piles, strict=True)}
    lacks = {
        name: _lack(name, set(questions), dealer.left_over)
        for name, questions in zip(names, heaps, strict=True)
        if not usable[name]
    }
    return Deal(path, setup, settings, cards, dealer.left_over + others, usable), lacks


def _settings(request: DealRequest, banks: Banks, choice: Choice) -> Settings:
    settings = inherited_settings(banks, choice)
    if request.game:
        settings = replace(settings, game=Entry(request.game), rules={})
    if request.title and request.title.strip():
        settings = replace(settings, title=Entry(request.title.strip()))
    if request.card_size:
        settings = replace(settings, card_size=Entry(request.card_size))
    return settings


def _lack(name: str, questions: set[DraftQuestion], left_over: list[LeftOver]) -> str:
    reasons = tally(left for left in left_over if left.question in questions)
    causes = ", ".join(f"{reason.lower()}: {count}" for reason, count in reasons.items())
    return f"{quoted(name)} has no usable question{f' ({causes})' if causes else ''}."


def _choice_notes(request: DealRequest, sizes: Counter[str], choice: Choice) -> Iterator[str]:
    for name, gathered in choice.items():
        if gathered != [name]:
            yield f"{quoted(name)} is dealt from {', '.join(map(quoted, gathered))}."
    if not request.categories and (passed := len(sizes) - sum(map(len, choice.values()))):
        yield f"Of {len(sizes)} categories, {passed} are not dealt. Choose with --category."
