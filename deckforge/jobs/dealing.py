"""Reads heaps of questions, deals them on to cards, and writes the workbook."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle
from pathlib import Path

from deckforge.catalog.games import load_game
from deckforge.catalog.validation import cite_origin
from deckforge.catalog.words import load_phrases, load_words
from deckforge.checks.registry import Subject
from deckforge.checks.running import run_checks
from deckforge.dealing.candidates import choose_variant_count
from deckforge.dealing.categories import (
    USUAL_COUNT,
    Choice,
    choose_likely_categories,
    choose_named_categories,
    count_categories,
    require_card_count,
)
from deckforge.dealing.colours import make_colours
from deckforge.dealing.dealer import Dealer, DealtCard
from deckforge.dealing.heap import (
    collect_questions,
    leave_out_decoration,
    list_notes,
    set_aside_incomplete,
    set_aside_pictureless,
)
from deckforge.dealing.left_over import LeftOver, Reason, describe_first, find_fault, tally
from deckforge.dealing.rows import make_card_rows, make_left_over_rows
from deckforge.dealing.settings import Banks, inherit_settings
from deckforge.deck.editions import put_language_first
from deckforge.deck.look import locate_files
from deckforge.deck.setup import resolve_setup
from deckforge.exports.xlsx import describe_lost_files
from deckforge.jobs.heaps import ReadingOptions
from deckforge.jobs.starting import choose_workbook_path, make_baseline
from deckforge.jobs.steps.design import choose_design
from deckforge.jobs.steps.loading import ERRORS_ONLY, DeckRequest
from deckforge.jobs.steps.locating import require_decoded_name
from deckforge.layout.cards.design import parse_card_size
from deckforge.model.deck import Setup
from deckforge.model.draft import Arrangement, Draft, DraftQuestion, Entry, Oddity, Settings
from deckforge.model.errors import BadChoiceError, FaultyDeckError
from deckforge.model.game import USUAL_GAME
from deckforge.model.game_template import GameTemplate
from deckforge.model.progress import show_progress
from deckforge.model.text import join_words, name_key, quote
from deckforge.storage.files import write_whole
from deckforge.workbook.reading import read_bank, take_option
from deckforge.workbook.writing.book import write_workbook

DEFAULT_NAME = "dealt.xlsx"


class EmptyDealError(BadChoiceError):
    """The banks were read, but too few of their questions can be used."""


@dataclass(frozen=True)
class DealRequest:
    banks: Sequence[Path]
    out: str | Path = DEFAULT_NAME
    force: bool = False

    categories: Sequence[str] = ()
    colours: int | None = None  # split or join the categories into this many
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
    # Banks that the user has seen read alone, each with what she chose for it.
    own_options: Mapping[Path, ReadingOptions] = field(default_factory=dict)
    mix: bool = False  # every colour takes questions of every category

    @property
    def reading(self) -> ReadingOptions:
        return ReadingOptions(self.columns, self.sheet, self.encoding)


@dataclass(frozen=True)
class Deal:
    path: Path
    setup: Setup
    settings: Settings  # what the user or the banks chose of it
    cards: list[DealtCard]
    left_over: list[LeftOver]
    usable: dict[str, int]  # how many questions of each category could have gone on a card
    notes: list[str] = field(default_factory=list)  # what was understood and assumed


CELLS_LISTED, CAUSES_LISTED = 5, 3
MANY_KEYS = 10


@show_progress("Dealing")
def deal_banks(request: DealRequest) -> Deal:
    path = choose_workbook_path(
        request.out, DEFAULT_NAME, force=request.force, inputs=request.banks
    )
    banks = read_banks(request)
    heap = [question for file, bank in banks for question in collect_questions(bank, file.name)]
    deal = _deal(replace(request, out=path), banks, heap)
    printed = [question for card in deal.cards for question in card.questions]
    for file in (*request.banks, path):
        require_decoded_name(file, (deal.setup.title, *deal.usable))
    _require_no_errors(deal, printed)
    write_whole(path, _write_workbook(deal, heap), force=request.force)
    notes = [f"{file.name}: {note}" for file, bank in banks for note in list_notes(bank)]
    notes += [f"{file.name}: {note}" for file, bank in banks for note in _note_same_keys(bank)]
    notes += [
        note
        for _, bank in banks
        if bank.setup
        for note in describe_lost_files(bank.setup, deal.settings.look.keys() - {"logo"})
    ]
    return replace(
        deal, notes=[*notes, *deal.notes, *_note_dates(printed), *_note_lone_answers(printed)]
    )


def read_banks(request: DealRequest) -> Banks:
    def read(file: Path, *, is_only: bool) -> Draft:
        columns, sheet, encoding = request.own_options.get(file, request.reading)
        is_only = is_only or file in request.own_options
        bank = read_bank(file, encoding=encoding, columns=columns, sheet=sheet, is_only=is_only)
        leave_out_decoration(bank)
        if take_option(columns, "picture")[0] != "none":
            set_aside_pictureless(bank)
        set_aside_incomplete(bank)
        return put_language_first(bank, request.language) if request.language else bank

    files = list(dict.fromkeys(request.banks))
    banks = [(file, read(file, is_only=len(files) == 1)) for file in files]
    if len(files) > 1 and all(q.correct is None for _, bank in banks for q in bank.questions):
        read(files[0], is_only=True)  # says why it has no keys
    return banks


def _require_no_errors(deal: Deal, questions: list[DraftQuestion]) -> None:
    """What no dealing can mend, such as a title that no font can draw."""
    fitted = [card.fitted for card in deal.cards]
    draft = Draft(deal.path.stem, questions)
    arrangement = Arrangement(draft, deal.setup, [each.card for each in fitted])
    if errors := run_checks(Subject(arrangement, fitted), severities=ERRORS_ONLY):
        raise FaultyDeckError(errors)


def _write_workbook(deal: Deal, heap: list[DraftQuestion]) -> bytes:
    setup, settings = deal.setup, deal.settings
    turn = {question: index for index, question in enumerate(heap)}
    left_over = sorted(deal.left_over, key=lambda left: turn[left.question])
    return write_workbook(
        # Without a title of its own the deck is called after its file, also once that is renamed.
        setup.model_copy(update={"title": settings.title.text if settings.title else ""}),
        make_card_rows(deal.cards, [category.name for category in setup.categories]),
        make_left_over_rows(left_over, load_words(setup, "workbook")),
        make_baseline(setup, settings.game and settings.game.text, deal.path).with_files(
            locate_files(settings.look, Path()), deal.path
        ),
        settings,
    )


def _note_same_keys(bank: Draft) -> Iterator[str]:
    """A column of levels or points that was taken for the keys may look so."""
    keyed = [q for q in bank.questions if len(q.variants) > 1 and q.correct is not None]
    keys = {mark.key.text if mark.key else "" for question in keyed for mark in question.marks}
    if len(keyed) >= MANY_KEYS and len(keys) == 1 and (key := keys.pop()):
        yield f"Every question has the key {quote(key)}. Check that this is what it means."


def _note_dates(questions: list[DraftQuestion]) -> Iterator[str]:
    """The dealt workbook holds them as text, so `validate` can no longer warn."""
    cells = [str(v.place) for q in questions for v in q.variants if v.oddity is Oddity.DATE]
    if cells:
        yield (
            f"Check {_list_cells(cells)}: a date stands there, and spreadsheets "
            "turn a typed 3/4 or 2:1 into one."
        )


def _deal(request: DealRequest, banks: Banks, heap: list[DraftQuestion]) -> Deal:
    """A category that nobody asked for is passed over if it has nothing to give."""
    sizes = count_categories(heap)
    game = load_game(request.game).template if request.game else None
    notes: list[str] = []
    if len(sizes) > 1 and all(question.picture_fault for question in heap):
        return _deal_colours(request, banks, heap, {"": list(sizes)}, sizes, notes)  # says why not
    while True:
        choice = _choose(request, sizes, game)
        if request.mix:
            choice = {"": [each for theirs in choice.values() for each in theirs]}
        if request.colours or len(choice) == 1:
            return _deal_colours(request, banks, heap, choice, sizes, notes)
        require_card_count(choice, sizes)
        deal, lacks = _try_deal(request, banks, heap, choice)
        if deal.cards:
            return replace(deal, notes=[*notes, *_note_choice(request, sizes, choice)])
        notes += lacks.values()
        is_fixed = request.categories or game
        if is_fixed or not lacks or not lacks.keys() <= choice.keys() or len(sizes) == len(lacks):
            raise _explain_empty_deal(notes, deal)
        sizes = Counter({name: size for name, size in sizes.items() if name not in lacks})


def _choose(request: DealRequest, sizes: Counter[str], game: GameTemplate | None) -> Choice:
    if request.categories:
        return choose_named_categories(request.categories, sizes)
    if request.colours or request.mix:
        return {name: [name] for name in sizes}
    return choose_likely_categories(sizes, game)


def _deal_colours(
    request: DealRequest,
    banks: Banks,
    heap: list[DraftQuestion],
    topics: Choice,
    sizes: Counter[str],
    notes: list[str],
) -> Deal:
    """Topics too small to be colours of their own are mixed. So few may still make a short card."""
    counts = load_game(request.game or USUAL_GAME).game.category_counts
    count = request.colours or min(counts[-1], USUAL_COUNT)
    language = _choose_language(request, banks, heap)
    names = (load_phrases("en", "workbook") | load_phrases(language, "workbook"))["colours"]
    choice = make_colours(topics, sizes, count, names)
    deal, lacks = _try_deal(request, banks, heap, choice)
    if not deal.cards:
        mixed = {"": list(dict.fromkeys(each for theirs in topics.values() for each in theirs))}
        usable = sum(deal.usable.values())
        if usable < count and (request.colours or request.game or usable < 2):
            # A category was passed over because its questions are faulty: that is the cause.
            faults = [
                (left.reason is Reason.OTHER_CATEGORY and find_fault(left.question, 1)) or left
                for left in deal.left_over
            ]
            deal = replace(deal, left_over=faults)
            lack = f"A card needs {count} questions, and {usable} can be used."
            causes = ", ".join(f"{why.lower()}: {n}" for why, n in tally(deal.left_over).items())
            left = [f"Left over are: {causes}."] * bool(causes)
            raise _explain_empty_deal([*notes * bool(usable > 1), lack, *left], deal)
        # Dealing may find more questions too long for a card, and a shorter card has more room.
        for fewer in range(
            min(count, usable), count - 1 if request.colours or request.game else 1, -1
        ):
            choice = make_colours(mixed, sizes, fewer, names)
            deal, lacks = _try_deal(request, banks, heap, choice)
            if deal.cards:
                break
    if not deal.cards:
        raise _explain_empty_deal([*notes, *lacks.values()], deal)
    return replace(deal, notes=[*notes, *_note_choice(request, sizes, choice)])


def _choose_language(request: DealRequest, banks: Banks, heap: list[DraftQuestion]) -> str:
    settings = _choose_settings(request, banks, {})
    draft = Draft("", heap, replace(settings, game=None, rules={}))
    draft.header_language = banks[0][1].header_language
    return resolve_setup(draft, [("1", 1), ("2", 1)], language=request.language)[0].language


def _explain_empty_deal(causes: list[str], deal: Deal) -> EmptyDealError:
    said = " ".join(filter(None, [*causes[-CAUSES_LISTED:], describe_first(deal.left_over)]))
    offer = "\nIf they can be asked without their pictures, add: --columns picture=none"
    reasons = {left.reason for left in deal.left_over}
    if Reason.OTHER_CATEGORY in reasons:
        way_out = (
            "Mend those questions, add another bank, or choose other categories with --category."
        )
    else:
        way_out = "Mend those questions, or add more."
    if reasons <= {Reason.SPARE}:
        way_out = "Add more questions, or name several files to deal them together."
    may_ask = any(
        left.question.picture_fault and left.question.text.text for left in deal.left_over
    )
    return EmptyDealError(f"No whole card can be dealt. {said} {way_out}{offer * may_ask}")


def _try_deal(
    request: DealRequest, banks: Banks, heap: list[DraftQuestion], choice: Choice
) -> tuple[Deal, dict[str, str]]:
    """With a sentence on each category that has no usable question."""
    path, settings = Path(request.out), _choose_settings(request, banks, choice)
    keys = {name_key(theirs) for gathered in choice.values() for theirs in gathered}
    chosen = [question for question in heap if name_key(question.category.text) in keys]
    draft = Draft(path.stem, chosen, settings, header_language=banks[0][1].header_language)
    setup, slots = resolve_setup(draft, [(name, 1) for name in choice], language=request.language)

    homes: dict[str, tuple[int, ...]] = {}  # by a bank's category: the slots that it goes to
    for name, gathered in choice.items():
        for key in map(name_key, gathered if name_key(name) in slots else ()):
            homes[key] = (*homes.get(key, ()), slots[name_key(name)])
    turns = {its_slots: cycle(its_slots) for its_slots in homes.values()}
    heaps: list[list[DraftQuestion]] = [[] for _ in setup.categories]
    others = []
    for question in heap:
        if home := homes.get(name_key(question.category.text)):
            heaps[next(turns[home])].append(question)
        else:
            others.append(LeftOver(question, Reason.OTHER_CATEGORY))

    design = choose_design(DeckRequest(banks[0][0], fonts=request.fonts), setup)
    variants = request.variants or choose_variant_count(chosen)
    dealer = Dealer(heaps, design, variants, request.seed, list(turns))
    cards = dealer.deal(request.cards)
    names = [category.name for category in setup.categories]
    usable = {name: len(pile) for name, pile in zip(names, dealer.piles, strict=True)}
    lacks = {
        name: _explain_lack(name, set(questions), dealer.left_over)
        for name, questions in zip(names, heaps, strict=True)
        if not usable[name]
    }
    return Deal(path, setup, settings, cards, dealer.left_over + others, usable), lacks


def _choose_settings(request: DealRequest, banks: Banks, choice: Choice) -> Settings:
    settings = inherit_settings(banks, choice)
    if request.game:
        settings = replace(settings, game=Entry(request.game), rules={})
    if request.title and request.title.strip():
        settings = replace(settings, title=Entry(request.title.strip()))
    if request.card_size:
        settings = replace(settings, card_size=Entry(request.card_size))
    if settings.card_size and settings.card_size.text:
        with cite_origin("--card-size" if request.card_size else f"{banks[0][0].name}, Card size"):
            parse_card_size(settings.card_size.text)
    return settings


def _explain_lack(name: str, questions: set[DraftQuestion], left_over: list[LeftOver]) -> str:
    reasons = tally(left for left in left_over if left.question in questions)
    causes = ", ".join(f"{reason.lower()}: {count}" for reason, count in reasons.items())
    return f"{quote(name)} has no usable question{f' ({causes})' if causes else ''}."


def _note_choice(request: DealRequest, sizes: Counter[str], choice: Choice) -> Iterator[str]:
    by_source: dict[tuple[str, ...], list[str]] = {}
    for name, gathered in choice.items():
        by_source.setdefault(tuple(gathered), []).append(name)
    for sources, names in by_source.items():
        if list(sources) != names:
            ours, theirs = (join_words([*map(quote, each)]) for each in (names, sources))
            yield f"{ours} {'is' if len(names) == 1 else 'are'} dealt from {theirs}."
    if not request.categories and (passed := len(sizes.keys() - set().union(*by_source))):
        yield (
            f"Of {len(sizes)} categories, {passed} {'is' if passed == 1 else 'are'} not dealt. "
            "Choose with --category, or add --colours 6 to deal them all."
        )


def _note_lone_answers(questions: list[DraftQuestion]) -> Iterator[str]:
    """In the dealt workbook they are plain open questions, so `validate` does not warn."""
    if cells := [str(question.variants[0].place) for question in questions if question.lone]:
        yield f"Check {_list_cells(cells)}: an answer stands alone there, so its question is open."


def _list_cells(cells: list[str]) -> str:
    more = f" and {len(cells) - CELLS_LISTED} more" if len(cells) > CELLS_LISTED else ""
    return ", ".join(cells[:CELLS_LISTED]) + more
