"""`deckforge translate`"""

from pathlib import Path

import click

from deckforge.cli.changes import ask_and_save, open_to_change, saving_options, show_changes
from deckforge.cli.options import deck_options, split_lists
from deckforge.cli.terminal import is_interactive, say
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.jobs.translating import add_languages, merge_translations
from deckforge.model.text import quote_argument
from deckforge.workbook.editing.revision import Revision


@click.command("translate")
@click.option(
    "--into",
    multiple=True,
    metavar="LIST",
    callback=split_lists,
    help="The languages, such as pt,lv.",
)
@click.option(
    "--merge",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Take the translations from this copy. May be repeated.",
)
@saving_options("Write a copy instead.")
@deck_options()
def command(
    request: DeckRequest,
    into: tuple[str, ...],
    merge: tuple[Path, ...],
    yes: bool,
    out: Path | None,
    force: bool,
) -> None:
    """Add empty columns for translators, and merge the copies that they fill in.

    It translates nothing itself. A merge fills the cells that are empty. With --into it takes only
    those languages, and their corrections too.

    \b
    Examples:
      deckforge translate questions.xlsx --into pt,lv
      deckforge translate questions.xlsx --merge from-porto.xlsx --merge from-riga.xlsx
    """
    if not (into or merge):
        raise click.UsageError("Name a language, as in --into pt, or a copy to --merge.")
    opened, destination = open_to_change(request, out)
    yes = yes or not (is_interactive() or (merge and into))  # a script need not agree to additions
    revision = _merge(opened, merge, into) if merge else _add(opened, into)
    if (revision.changes or out) and ask_and_save(revision, destination, yes=yes, force=force):
        if not merge:
            say("Translate each variant in its own place. Nothing needs to be marked as correct.")
            say("If translators work in copies, take those back with --merge.")
        say(
            f"Then: deckforge validate {quote_argument(destination or request.path)} --language all"
        )


def _add(opened: Revision, languages: tuple[str, ...]) -> Revision:
    revision = add_languages(opened, languages)
    show_changes(revision)
    if not revision.changes:
        say("The deck has these columns already.")
    return revision


def _merge(revision: Revision, copies: tuple[Path, ...], replacing: tuple[str, ...]) -> Revision:
    notes = []
    for path in copies:
        merged = merge_translations(revision, path, replacing)
        revision = merged.revision
        notes += merged.notes
        notes += [
            f"To replace the deck's, give --into {language} --merge {quote_argument(path)}."
            for language in merged.differing
        ]
    show_changes(revision)
    for note in notes:
        say(note)
    if not revision.changes:
        say("There is nothing new to take.")
    return revision
