"""deckforge print"""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from deckforge.cli import terminal
from deckforge.cli.options import Number, deck_options, profile_option, variants_on_front_option
from deckforge.cli.printing import (
    choice_of,
    describe_printer,
    printer_options,
    show_files,
    show_preflight,
)
from deckforge.jobs.fitting import fit_deck
from deckforge.jobs.loading import ERRORS_ONLY, DeckRequest
from deckforge.jobs.printed_files import write_files
from deckforge.jobs.printers import saved_options, saved_printers
from deckforge.jobs.printing import print_files
from deckforge.model.printing import COMPONENTS, BoardPages
from deckforge.storage.files import output_folder

_CREDITED = {"rules", "box", "answers"}


@click.command("print")
@deck_options()
@click.option(
    "--out", type=click.Path(path_type=Path), metavar="DIR", help="[default: output/DECK]"
)
@click.option(
    "--only",
    metavar="LIST",
    multiple=True,
    callback=lambda _context, _option, lists: tuple(" ".join(lists).replace(",", " ").split()),
    help=f"Some of {', '.join(COMPONENTS)}.",
)
@click.option("--cards", metavar="3,9-10", help="Reprint only these cards.")
@click.option("--draft", is_flag=True, help="Print cards despite errors, with the faults marked.")
@variants_on_front_option
@click.option("--board", type=choice_of(BoardPages), help="[default: tiles]")
@click.option(
    "--thickness",
    type=Number(0.05, 2),
    metavar="MM",
    help="Of one card, for the box.  [default: 0.3]",
)
@printer_options
@profile_option
def command(request: DeckRequest, out: Path | None, printer: str | None, **choices: Any) -> None:
    """Write the cards, the board and the rest of the game as PDFs.

    \b
    Examples:
      deckforge print questions.xlsx
      deckforge print film --only cards --paper letter --flip short
      deckforge print film --profile shop
    """
    given = {name: value for name, value in choices.items() if value is not None}
    options = replace(saved_options(printer), **given)
    saved = saved_printers()
    if (name := printer or saved.usual) and not request.profile:
        terminal.notify(
            f"Using the saved printer {name}: {describe_printer(saved.printers[name])}."
        )
    with terminal.progress("Printing") as advance:
        loaded = fit_deck(request, severities=ERRORS_ONLY)
        files = print_files(loaded, options, advance)
    folder = out or output_folder(request.path)
    written = write_files(files, folder)
    for note in (*loaded.arrangement.draft.notes, *loaded.design.notes, *written.notes):
        terminal.notify(note)
    if (
        loaded.profile
        and loaded.arrangement.setup.credits
        and not _CREDITED & set(loaded.profile.components)
    ):
        terminal.notify(
            "These files do not hold the deck's credits. Print --only rules to go with them."
        )
    if options.cards:
        terminal.notify(f"Only these cards are in the files: {options.cards}.")
    if loaded.errors and options.draft:
        from deckforge.cli.report import show_findings

        show_findings(loaded.errors)
    show_files(files, folder, for_shop=bool(loaded.profile))
    if loaded.profile and any(file.label == "draft" for file in files):
        terminal.notify("A draft is not for the shop. Print without --draft for its files.")
    elif loaded.profile and not show_preflight(files, loaded.profile):
        raise click.exceptions.Exit(1)
