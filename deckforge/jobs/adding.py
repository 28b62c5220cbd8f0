"""Deals new questions into a deck: into its gaps, then as whole cards. It saves nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from deckforge.catalog.languages import name_language
from deckforge.checks.content.variants import has_own_count
from deckforge.checks.meaning.phrases import has_phrase
from deckforge.checks.meaning.questions import is_all_or_none
from deckforge.checks.registry import CONTENT, Subject
from deckforge.checks.running import run_checks
from deckforge.dealing.categories import choose_named_categories, count_categories, match_categories
from deckforge.dealing.dealer import Dealer
from deckforge.dealing.heap import collect_questions, list_notes
from deckforge.dealing.left_over import LeftOver, Reason
from deckforge.jobs.dealing import DealRequest, read_banks
from deckforge.jobs.steps.design import choose_design
from deckforge.jobs.steps.loading import ERRORS_ONLY, DeckRequest
from deckforge.model.draft import Arrangement, DraftCard, DraftQuestion, Entry
from deckforge.model.edits import AddQuestion
from deckforge.model.errors import BadChoiceError, FaultyDeckError
from deckforge.model.picture import PICTURE_FOLDER, label_copy
from deckforge.model.progress import show_progress
from deckforge.model.text import USUAL_VARIANTS, join_words, name_key, pluralize, quote
from deckforge.workbook.editing.new_rows import is_blank
from deckforge.workbook.editing.revision import Revision

_LONE = "lone-answer"
_MISFILED = ("unknown-category", "repeated-category")  # they would be taken for gaps


@dataclass(frozen=True)
class Addition:
    revision: Revision
    filled: list[int]  # the card of each gap that was filled
    new_cards: list[int]
    open_gaps: int
    lacking: list[str]  # the categories that have no question left for one more card
    left_over: list[LeftOver]
    notes: list[str]  # what was understood and assumed


@show_progress("Dealing")
def plan_addition(deal: DealRequest, deck: DeckRequest, opened: Revision) -> Addition:
    """Every question of the deck keeps its card and its letters."""
    opened.require_changeable()
    arrangement = opened.arrangement
    if first := arrangement.first:
        raise BadChoiceError(
            f"New questions go into the first language, {name_language(first.setup.language)}, "
            "and bring their translations along. Leave out --language."
        )
    if arrangement.strays:
        errors = run_checks(Subject(arrangement), severities=ERRORS_ONLY, stages=[CONTENT])
        raise FaultyDeckError([error for error in errors if error.code in _MISFILED] or errors)
    banks = read_banks(replace(deal, language=arrangement.setup.language))
    heap = [question for file, bank in banks for question in collect_questions(bank, file.name)]
    notes = [f"{file.name}: {note}" for file, bank in banks for note in list_notes(bank)]
    heaps, others = _sort_into_categories(heap, arrangement, deal.categories, notes)

    cards = [
        DraftCard(card.number, [None if q and is_blank(q) else q for q in card.questions])
        for card in arrangement.cards
    ]
    present = [question for card in cards for question in card.questions if question]
    variants = _count_variants(present)
    if variants == 1:
        language = arrangement.setup.language
        unfit = [q for own in heaps for q in own if _needs_variants(q, language)]
        others += [LeftOver(q, Reason.OTHER_KIND, "the deck has no variants") for q in unfit]
        heaps = [[q for q in own if not _needs_variants(q, language)] for own in heaps]
    dealer = Dealer(heaps, choose_design(deck, arrangement.setup), variants, deal.seed)
    dealer.leave_repeats_of(present)
    filled = dealer.fill_gaps(cards)
    dealt = dealer.deal(deal.cards)
    if not dealt:
        spare = (candidate.question for pile in dealer.piles for candidate in pile)
        dealer.left_over += [LeftOver(question, Reason.SPARE) for question in spare]

    numbers = [cards[-1].number + step for step in range(1, len(dealt) + 1)]
    placed = filled + [
        (number, slot, question)
        for number, card in zip(numbers, dealt, strict=True)
        for slot, question in enumerate(card.questions)
    ]
    files: dict[str, bytes] = {}
    placed = [(card, slot, _name_picture(question, files)) for card, slot, question in placed]
    revision = opened.apply(list(_list_additions(placed, arrangement, notes)))
    if files:
        revision.files = files
        notes.append(
            f"{pluralize(len(files), 'picture')} will be saved in the folder {PICTURE_FOLDER}."
        )
    places = {question.text.place for _card, _slot, question in placed}
    if cut := sum(
        len(q.variants) > variants and not has_own_count(q) for q in heap if q.text.place in places
    ):
        aim = f"have {variants}" if variants > 1 else "be open like the deck's"
        notes.append(f"{pluralize(cut, 'question')} lost wrong variants, to {aim}.")
    gaps = sum(card.questions.count(None) for card in cards) - len(filled)
    piles = zip(arrangement.setup.categories, dealer.piles, strict=True)
    lacking = [category.name for category, pile in piles if len(pile) == len(dealt)]
    left_over = [*dealer.left_over, *others]
    return Addition(
        revision, [card for card, *_ in filled], numbers, gaps, lacking, left_over, notes
    )


def _sort_into_categories(
    heap: list[DraftQuestion], arrangement: Arrangement, wishes: Sequence[str], notes: list[str]
) -> tuple[list[list[DraftQuestion]], list[LeftOver]]:
    names, sizes = (
        [category.name for category in arrangement.setup.categories],
        count_categories(heap),
    )
    slots = {name_key(name): slot for slot, name in enumerate(names)}
    for card in arrangement.cards:  # the author may spell a game's category in her own way
        slots |= {name_key(q.category.text): slot for slot, q in enumerate(card.questions) if q}
    homes = {
        name_key(theirs): slot
        for slot, name in enumerate(names)
        for theirs in match_categories(name, sizes)
    }
    homes |= slots
    for name, gathered in choose_named_categories(wishes, sizes).items() if wishes else ():
        if name_key(name) not in slots:
            raise BadChoiceError(
                f"The deck has no category {quote(name)}. It has {', '.join(names)}. Say where "
                f'those questions go, as in --category "{names[0]}={name}".'
            )
        homes |= {name_key(theirs): slots[name_key(name)] for theirs in gathered}
    heaps: list[list[DraftQuestion]] = [[] for _name in names]
    others = []
    for question in heap:
        if (slot := homes.get(name_key(question.category.text))) is None:
            others.append(LeftOver(question, Reason.OTHER_CATEGORY))
        else:
            heaps[slot].append(question)
    for theirs in sizes:
        if name_key(theirs) in homes.keys() - slots.keys():
            notes.append(f"{quote(theirs)} goes into {quote(names[homes[name_key(theirs)]])}.")
    if strangers := [theirs for theirs in sizes if name_key(theirs) not in homes]:
        listed = join_words([*map(quote, strangers[:5]), *["others"] * (len(strangers) > 5)])
        notes.append(
            f"The deck has no category {listed}. To use such questions, say where they go, "
            f'as in --category "{names[0]}={strangers[0]}".'
        )
    return heaps, others


def _count_variants(deck: list[DraftQuestion]) -> int:
    """A deck of open questions alone has no room for variants."""
    counts = Counter(len(question.variants) for question in deck if not has_own_count(question))
    if not counts and all(question.is_open for question in deck):
        return 1
    return max(counts, key=counts.__getitem__, default=USUAL_VARIANTS)


def _needs_variants(question: DraftQuestion, language: str) -> bool:
    """Whether it would make no sense as an open question."""
    return len(question.variants) > 1 and (
        has_own_count(question)
        or has_phrase(question.text.text, "needs_variants", language)
        or any(is_all_or_none(variant.text, language) for variant in question.variants)
    )


def _name_picture(question: DraftQuestion, files: dict[str, bytes]) -> DraftQuestion:
    """Adds its picture to `files`: a file beside the deck suits a CSV file too."""
    if not question.picture:
        return question
    from deckforge.storage.pictures import detect_media_type, read_picture

    copy = read_picture(question.picture)
    ending = detect_media_type(copy).removeprefix("image/")
    files[name := f"{PICTURE_FOLDER}/{label_copy(question.picture, copy)}.{ending}"] = copy
    return replace(question, details=question.details | {"picture": Entry(name)})


def _list_additions(
    placed: list[tuple[int, int, DraftQuestion]], arrangement: Arrangement, notes: list[str]
) -> Iterator[AddQuestion]:
    """A difficulty is worth a new column only to a deck that grades its questions."""
    is_graded = any("difficulty" in question.details for question in arrangement.draft.questions)
    if not is_graded and any("difficulty" in question.details for *_, question in placed):
        notes.append("The deck gives no difficulty, so that of the new questions is left out.")
    has_variants = any(len(question.variants) > 1 for question in arrangement.draft.questions)
    for card, slot, question in placed:
        details = {n: e for n, e in question.details.items() if is_graded or n != "difficulty"}
        if has_variants and question.is_open and not (question.lone or question.ignores(_LONE)):
            codes = filter(None, [question.detail("ignore").text, _LONE])
            details["ignore"] = Entry(", ".join(codes))  # its bank has said that it is open
        category = Entry(arrangement.setup.categories[slot].name)
        yield AddQuestion(card, replace(question, category=category, details=details))
