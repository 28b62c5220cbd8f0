"""`deckforge deal`"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from deckforge.cli.options import TEXT, card_size_option, font_option, game_option, table_options
from deckforge.cli.report import describe_setup
from deckforge.cli.terminal import is_interactive, notify, say, style_text
from deckforge.dealing.categories import count_categories
from deckforge.dealing.colours import count_cards_with_colours
from deckforge.dealing.left_over import LeftOver, Reason, cite_question, tally
from deckforge.jobs.dealing import Deal, DealRequest, EmptyDealError, deal_banks
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.jobs.steps.locating import locate_deck
from deckforge.model.errors import UnreadableFileError
from deckforge.model.text import (
    LETTERS,
    format_ranges,
    join_words,
    pluralize,
    quote,
    quote_argument,
)
from deckforge.workbook.settings_sheet import LEFT_OVER

if TYPE_CHECKING:
    from deckforge.jobs.adding import Addition

_REPEATS_LISTED = 10
_NO_FAULT = (Reason.SPARE, Reason.OTHER_CATEGORY)  # these are counted, not listed


@click.command("deal")
@click.argument("banks", nargs=-1, metavar="BANK...")
@click.option("--deck", "decks", multiple=True, metavar="BANK", help="The same as BANK.")
@click.option(
    "--category",
    "categories",
    type=TEXT,
    multiple=True,
    metavar="NAME",
    help="A category to deal; repeat it 2 to 8 times. NEW=OLD renames or merges.",
)
@click.option(
    "--colours",
    "--colors",
    type=click.IntRange(2, 8),
    metavar="N",
    help="Split or join the categories into this many: 6 makes the ring game.",
)
@click.option(
    "--mix", is_flag=True, help="Mix the categories in every colour, so that none limits the cards."
)
@click.option(
    "--out", default="dealt.xlsx", show_default=True, metavar="FILE", help="The new workbook."
)
@click.option("--into", metavar="DECK", help="Add to this deck, whose cards stay as they are.")
@click.option("--yes", "-y", is_flag=True, help="With --into: agree without being asked.")
@click.option(
    "--to-mark",
    is_flag=True,
    help="Deal nothing yet: write the questions in a workbook, to mark or mend them there.",
)
@click.option("--force", is_flag=True, help="Replace the workbook if it exists.")
@click.option(
    "--seed", default=1, show_default=True, metavar="N", help="Another number gives other cards."
)
@click.option("--cards", type=click.IntRange(1), metavar="N", help="Deal at most this many cards.")
@click.option(
    "--variants",
    type=click.IntRange(2, 4),
    metavar="N",
    help="How many variants a question keeps; usually 3.",
)
@click.option("--title", type=TEXT, metavar="TEXT", help="The game's name.")
@game_option
@click.option("--language", metavar="CODE", help="The deck's language, such as en or cs.")
@card_size_option
@font_option
@table_options
def command(
    banks: tuple[str, ...],
    decks: tuple[str, ...],
    into: str | None,
    yes: bool,
    to_mark: bool,
    **options: Any,
) -> None:
    """Make cards of the questions that you already have, in a new workbook or in your deck.

    A BANK is a spreadsheet, a Word or text document, GIFT, Moodle XML, JSON, or the export of a
    quiz site, Anki or Quizlet. Without a category column or headings, its file's name is the
    category. Every question that goes on no card is kept on the sheet “Left over”, with the reason.

    \b
    Examples:
      deckforge deal history.xlsx music.docx sport.csv --out quiz.xlsx
      deckforge deal bank.csv --category "History,Geography,Film,Music,Sports,Books"
      deckforge deal quiz.xlsx --sheet "Left over" --out second-box.xlsx
      deckforge deal new-questions.docx --into quiz.xlsx
    """
    paths = [locate_deck(name, notify=notify) for name in (*banks, *decks) or [None]]

    def deal() -> None:
        request = DealRequest(paths, **options)
        if into is None:
            show_deal(deal_banks(request), request)
        else:
            _deal_into(locate_deck(into, notify=notify), request, yes)

    if to_mark:
        if into is not None or len(paths) > 1:
            raise click.UsageError("--to-mark takes one file, and no --into.")
        _write_to_mark(DealRequest(paths, **options))
        return
    try:
        deal()
    except (UnreadableFileError, EmptyDealError) as refusal:
        from deckforge.cli.heap_dialogue import ask_for_columns
        from deckforge.jobs.ways_out import find_ways_out

        request = DealRequest(paths, **options)
        is_its_own = isinstance(refusal, EmptyDealError) or f" {paths[0]}: " in str(refusal)
        ways = len(paths) == 1 and is_its_own and find_ways_out(paths[0], request.reading, refusal)
        if not ways:
            raise
        if not is_interactive():
            raise UnreadableFileError(str(ways)) from refusal
        options["columns"], is_keyed = ask_for_columns(ways)
        if is_keyed:
            deal()
        else:
            _write_to_mark(DealRequest(paths, **options))


def _write_to_mark(request: DealRequest) -> None:
    from deckforge.jobs.marking import write_to_mark

    if not _has_out():
        request = replace(request, out=Path())
    path, book = write_to_mark(request.banks[0], request.reading, request.out, force=request.force)
    for note in book.notes:
        notify(f"{request.banks[0].name}: {note}")
    click.echo(
        style_text(f"Wrote {path}: {pluralize(book.questions, 'question')} to mark.", bold=True)
    )
    say(
        "Give each the right variant's letter, or its one answer, in the column “Correct”. "
        "Mend or delete the rows that are no questions."
    )
    say(f"\nNext: deckforge deal {quote_argument(path)}")


def _has_out() -> bool:
    return click.get_current_context().get_parameter_source("out") is not ParameterSource.DEFAULT


def _deal_into(path: Path, request: DealRequest, yes: bool) -> None:
    from deckforge.cli.changes import ask_and_save, open_to_change, show_changes
    from deckforge.jobs.adding import plan_addition

    if request.colours or request.mix or request.variants or request.title:
        raise click.UsageError("With --into, the deck decides the colours, variants and title.")
    deck = DeckRequest(
        path,
        game=request.game,
        language=request.language,
        card_size=request.card_size,
        fonts=request.fonts,
    )
    opened, out = open_to_change(deck, Path(request.out) if _has_out() else None)
    addition = plan_addition(request, deck, opened)
    for note in addition.notes:
        notify(note)
    show_changes(addition.revision)
    _show_addition(addition)
    if addition.revision.changes:
        ask_and_save(addition.revision, out, yes=yes, force=request.force)
    else:
        say("There is nothing to add.")


def _is_exact_repeat(left: LeftOver) -> bool:
    text = cite_question(left.question).removeprefix(str(left.question.text.place))
    return left.reason is Reason.DUPLICATE and left.detail.endswith(text)


def _show_addition(addition: "Addition") -> None:
    if addition.left_over:
        say(f"\n{len(addition.left_over):,} left over, and still in the files that they came from:")
    for reason in Reason:
        alike = [left for left in addition.left_over if left.reason is reason]
        alike.sort(
            key=lambda left: (
                left.question.text.place.sheet or "",
                left.question.text.place.row or 0,
            )
        )
        for wording, count in tally(alike).items():
            say(f"{count:8,}  {wording}")
        listed = [] if reason in _NO_FAULT else alike
        # A bank that is dealt again repeats itself word for word, which needs no judging.
        same = [left for left in listed if _is_exact_repeat(left)]
        if len(same) > _REPEATS_LISTED:
            say(f"{'':10}{len(same):,} of them word for word.")
            listed = [left for left in listed if not _is_exact_repeat(left)]
        for question, _, detail in listed:
            say(f"{'':10}{cite_question(question)}{f': {detail}' if detail else ''}")
    say()
    if filled := addition.filled:
        say(f"{pluralize(len(filled), 'gap')} to fill, on card {format_ranges(filled)}.")
    if addition.open_gaps:
        say(f"{pluralize(addition.open_gaps, 'gap')} for which no new question will do.")
    if cards := addition.new_cards:
        say(f"{pluralize(len(cards), 'new card')}: {format_ranges(cards)}.")
    if addition.lacking and any(left.reason is Reason.SPARE for left in addition.left_over):
        say(f"One more card needs a question in {join_words([*map(quote, addition.lacking)])}.")


def _list_other_deals(deal: Deal, request: DealRequest) -> Iterator[str]:
    """Questions of categories that were not dealt count too, though some may prove faulty."""
    sound = [left.question for left in deal.left_over if left.reason in _NO_FAULT]
    sizes = count_categories([*sound, *(q for card in deal.cards for q in card.questions)])
    is_open = not (request.categories or request.cards or request.game or request.mix)
    most = joined = len(deal.cards)
    if is_open and not request.colours:
        joined = count_cards_with_colours(sizes, 6)
    if len(deal.setup.categories) not in (5, 6) and sum(deal.usable.values()) >= 6:
        more = f" and up to {joined:,} cards" if joined > 1.25 * most else ""
        yield f"For a game with a board{more}, deal again with: --colours 6 --force"
    elif joined > 1.25 * most:
        yield f"For up to {joined:,} cards, by joining categories, add: --colours 6 --force"
    most = max(most, joined)
    # A shell would act on these signs, even between quotation marks.
    five = {name: n for name, n in sizes.most_common(5) if name and {*name}.isdisjoint('"$`!%\\')}
    if is_open and not request.colours and len(five) == 5 and min(five.values()) > 2 * most:
        names = " ".join(f"--category {quote_argument(name)}" for name in sizes if name in five)
        fewest = min(five.values())
        yield f"For up to {fewest:,} cards, from the five largest categories, add: {names} --force"
    if is_open and (mixed := sizes.total() // (request.colours or 6)) > 1.5 * most:
        yield f"For up to {mixed:,} cards, by mixing the categories, add: --mix --force"


def show_deal(deal: Deal, request: DealRequest) -> None:
    for note in deal.notes:
        notify(note)
    cards = pluralize(len(deal.cards), "card")
    click.echo(style_text(f"Wrote {deal.path}: {cards}, {describe_setup(deal.setup)}.", bold=True))
    _show_categories(deal)
    _show_answers(deal)
    say(f"Type size: {_describe_type_sizes(deal)}.")
    if deal.left_over:
        say(f"\n{len(deal.left_over):,} more on the sheet “{LEFT_OVER}”:")
        for reason, questions in tally(deal.left_over).items():
            say(f"{questions:8,}  {reason}")
    for line in _list_other_deals(deal, request):
        say(f"\n{line}")
    say(f"\nNext: deckforge validate {quote_argument(deal.path)}")


def _show_categories(deal: Deal) -> None:
    fewest = min(deal.usable.values())
    is_limited = len(deal.cards) == fewest < max(deal.usable.values())
    say("\nUsable questions:")
    for category in deal.setup.categories:
        usable = deal.usable[category.name]
        remark = "  (add to it for more cards)" if is_limited and usable == fewest else ""
        mark = style_text("■", category.color)
        click.echo(f"{usable:8,}  {mark} {style_text(category.name)}{style_text(remark, dim=True)}")
    say()


def _show_answers(deal: Deal) -> None:
    questions = [question for card in deal.cards for question in card.questions]
    lettered = [question for question in questions if not question.is_open]
    if lettered:
        correct = Counter(question.correct for question in lettered)
        letters = LETTERS[: max(len(question.variants) for question in lettered)]
        spread = (f"{letter}) {correct[index]:,}" for index, letter in enumerate(letters))
        say(f"Correct variant: {', '.join(spread)}.")
    if len(lettered) < len(questions):
        say(f"Open questions: {len(questions) - len(lettered):,}.")
    # A file that was misread shows here at once.
    first = (lettered if len(lettered) * 2 > len(questions) else questions)[0]
    variants = (
        f"{'✓ ' * (n == first.correct)}{quote(v.text, 30)}" for n, v in enumerate(first.variants)
    )
    say(f"For example: {quote(first.text.text, 80)} {' | '.join(variants)}")


def _describe_type_sizes(deal: Deal) -> str:
    sizes = [card.type_size for card in deal.cards]
    smallest, largest = min(sizes), max(sizes)
    if smallest == largest:
        return f"{largest:g} pt on every card"
    return f"{largest:g} pt on {sizes.count(largest):,} of the cards, and at least {smallest:g} pt"
