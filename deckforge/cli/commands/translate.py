"""`deckforge translate`"""

from pathlib import Path

import click

from deckforge.cli.changes import ask_and_save, open_to_change, saving_options, show_changes
from deckforge.cli.options import deck_options, split_lists
from deckforge.cli.terminal import is_interactive, say
from deckforge.jobs.loading import DeckRequest
from deckforge.jobs.translating import add_languages
from deckforge.model.text import as_argument


@click.command("translate")
@click.option(
    "--into",
    required=True,
    multiple=True,
    metavar="LIST",
    callback=split_lists,
    help="The languages, such as pt,lv.",
)
@saving_options("Write a copy instead.")
@deck_options()
def command(
    request: DeckRequest, into: tuple[str, ...], yes: bool, out: Path | None, force: bool
) -> None:
    """Add empty columns for translators to fill in. It translates nothing itself.

    \b
    Examples:
      deckforge translate questions.xlsx --into pt,lv
    """
    if not into:
        raise click.UsageError("Name a language, as in --into pt.")
    opened, destination = open_to_change(request, out)
    yes = yes or not is_interactive()  # it only adds, so a script need not agree
    revision = add_languages(opened, into)
    show_changes(revision)
    if not revision.changes:
        say("The deck has these columns already.")
    if (revision.changes or out) and ask_and_save(revision, destination, yes=yes, force=force):
        say("Translate each variant in its own place. Nothing needs to be marked as correct.")
        say(f"Then: deckforge validate {as_argument(destination or request.path)} --language all")
