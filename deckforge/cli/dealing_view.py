"""What `deal` says of its result."""

from collections import Counter

import click

from deckforge.cli.terminal import notify, say, styled
from deckforge.cli.workbook_words import as_argument, game_in_words
from deckforge.dealing.reasons import tally
from deckforge.jobs.dealing.request import Deal
from deckforge.model.text import LETTERS, counted
from deckforge.model.workbook import LEFT_OVER


def show_deal(deal: Deal) -> None:
    for note in deal.notes:
        notify(note)
    cards = counted(len(deal.cards), "card")
    click.echo(styled(f"Wrote {deal.path}: {cards}, {game_in_words(deal.setup)}.", bold=True))
    _show_categories(deal)
    say(f"Correct variant: {_letters(deal)}.")
    say(f"Type size: {_type_sizes(deal)}.")
    if deal.left_over:
        say(f"\n{len(deal.left_over):,} more on the sheet “{LEFT_OVER}”:")
        for reason, questions in tally(deal.left_over).items():
            say(f"{questions:8,}  {reason}")
    say(f"\nNext: deckforge validate {as_argument(deal.path)}")


def _show_categories(deal: Deal) -> None:
    fewest = min(deal.usable.values())
    is_limited = len(deal.cards) == fewest < max(deal.usable.values())
    say("\nUsable questions:")
    for category in deal.setup.categories:
        usable = deal.usable[category.name]
        remark = "  (add to it for more cards)" if is_limited and usable == fewest else ""
        mark = styled("■", category.color)
        click.echo(f"{usable:8,}  {mark} {styled(category.name)}{styled(remark, dim=True)}")
    say()


def _letters(deal: Deal) -> str:
    questions = [question for card in deal.cards for question in card.questions]
    correct = Counter(question.correct for question in questions)
    letters = LETTERS[: len(questions[0].variants)]
    return ", ".join(f"{letter}) {correct[index]:,}" for index, letter in enumerate(letters))


def _type_sizes(deal: Deal) -> str:
    sizes = [card.type_size for card in deal.cards]
    smallest, largest = min(sizes), max(sizes)
    if smallest == largest:
        return f"{largest:g} pt on every card"
    return f"{largest:g} pt on {sizes.count(largest):,} of the cards, and at least {smallest:g} pt"
