"""`deckforge fix`"""

from pathlib import Path

import click

from deckforge.cli.changes import agrees, ask_and_save, open_to_change, saving_options, show_changes
from deckforge.cli.options import deck_options, variants_on_front_option
from deckforge.cli.terminal import say, style_text
from deckforge.comparing.record import list_records
from deckforge.deck.matching import make_card_key
from deckforge.jobs.fixing import GIVEAWAY, OVERFLOW, choose_codes, plan_fixes
from deckforge.jobs.steps.editions import choose_edition_folder
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.model.draft import Arrangement
from deckforge.model.text import pluralize
from deckforge.storage.undo import FileChangedError, count_undo_steps, undo_last


@click.command("fix")
@saving_options("Write a mended copy instead.")
@click.option(
    "--only", multiple=True, metavar="CODE", help="Mend only this kind of finding. May be repeated."
)
@click.option("--even-letters", is_flag=True, help="Also make a, b and c correct equally often.")
@click.option(
    "--swap",
    is_flag=True,
    help="Also swap questions between cards that overflow or give away their own answers.",
)
@click.option("--undo", is_flag=True, help="Take back deckforge's last change. May be run again.")
@deck_options()
@variants_on_front_option
def command(
    request: DeckRequest,
    yes: bool,
    out: Path | None,
    force: bool,
    only: tuple[str, ...],
    even_letters: bool,
    swap: bool,
    undo: bool,
) -> None:
    """Mend simple faults for you, in the deck's own file.

    These are garbled letters and web codes, spacing and punctuation, misspelt categories, and
    numbers out of order. Each change is shown first. The correct answer never changes.

    \b
    Examples:
      deckforge fix questions.xlsx
      deckforge fix questions.xlsx --only garbled-text --yes
      deckforge fix questions.xlsx --undo
    """
    if undo:
        if out or only or even_letters or swap:
            raise click.UsageError("--undo takes back the last change, and mends nothing.")
        _undo(request.path, yes)
        return
    codes = choose_codes(only, even_letters=even_letters, swap=swap)
    opened, destination = open_to_change(request, out)
    mending = plan_fixes(request, opened, codes)
    show_changes(mending.revision)
    if mending.mended:
        say()
    for code, count in mending.mended.items():
        noun = "card" if code in (OVERFLOW, GIVEAWAY) else "question"
        click.echo(f"{style_text(code, bold=True)}: {pluralize(count, noun)}")
    for reason in mending.skipped:
        say(f"Left alone: {reason}")
    for note in mending.notes:
        say(f"Note: {note}")
    if mending.revision.changes:
        _show_reprint(request, opened.arrangement, mending.revision.arrangement)
    else:
        say("Nothing here has a mend to make. `deckforge validate` lists any other faults.")
    if mending.revision.changes or out:
        ask_and_save(mending.revision, destination, yes=yes, force=force)


def _show_reprint(request: DeckRequest, old: Arrangement, new: Arrangement) -> None:
    """A mend that is not worth a new card is better known before it is made."""
    before = {card.number: make_card_key(card) for card in old.cards}
    count = sum(make_card_key(card) != before.get(card.number) for card in new.cards)
    if count and list_records(choose_edition_folder(request, old)):
        say(
            f"Note: This deck has been printed, and these mends change {pluralize(count, 'card')}. "
            "To reprint fewer, choose the kinds to mend with --only."
        )


def _undo(path: Path, yes: bool) -> None:
    try:
        undo_last(path)
    except FileChangedError as error:
        if not (answer := yes or agrees(f"{error} Undo all the same?")):
            if answer is None:
                raise FileChangedError(f"{error} To undo all the same, add --yes.") from error
            say("Nothing was changed.")
            return
        say(f"The version that you saved is kept as {undo_last(path, force=True)}.")
    click.echo(style_text(f"{path} is back as it was before the last change.", bold=True))
    if steps := count_undo_steps(path):
        say(f"{pluralize(steps, 'earlier change')} can be undone too.")
