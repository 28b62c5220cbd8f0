"""deckforge print"""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from deckforge.cli import terminal
from deckforge.cli.options import (
    Number,
    deck_options,
    explanations_option,
    profile_option,
    split_lists,
    variants_on_front_option,
)
from deckforge.cli.printing import (
    describe_printer,
    make_choice,
    printer_options,
    show_files,
    show_preflight,
)
from deckforge.jobs.printers import load_options, load_printers
from deckforge.jobs.printing import lacks_credits, print_files
from deckforge.jobs.reprinting import record_print, reprint_edition
from deckforge.jobs.steps.editions import choose_edition_folder, list_notes, run_for_editions
from deckforge.jobs.steps.fitting import FittedDeck, fit_loaded
from deckforge.jobs.steps.loading import DeckRequest, LoadedDeck
from deckforge.jobs.steps.printed_files import PrintedFile, write_files
from deckforge.layout.cards.fitting import list_unexplained
from deckforge.model.printing import COMPONENTS, BoardPages, PrintOptions
from deckforge.model.text import quote_argument

if TYPE_CHECKING:
    from deckforge.jobs.comparing import Comparison
    from deckforge.model.profile import Profile


@click.command("print")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The folder to write to.  [default: output/DECK]",
)
@click.option(
    "--only",
    metavar="LIST",
    multiple=True,
    callback=split_lists,
    help=f"Some of {', '.join(COMPONENTS)}.",
)
@click.option("--cards", metavar="3,9-10", help="Reprint only these cards.")
@click.option(
    "--since",
    metavar="OLD",
    help="Only the cards that differ from an earlier deck, or from the last print in a folder.",
)
@click.option("--draft", is_flag=True, help="Print cards despite errors, with the faults marked.")
@variants_on_front_option
@explanations_option
@click.option(
    "--gap",
    type=Number(0, 20),
    metavar="MM",
    help="Leave this much between the cards on a sheet. Under 6 mm it leaves less bleed.",
)
@click.option(
    "--board",
    type=make_choice(BoardPages),
    help="In tiles to glue together, on one large page, or shrunk to a sheet.  [default: tiles]",
)
@click.option(
    "--thickness",
    type=Number(0.05, 2),
    metavar="MM",
    help="One card's thickness, which sizes the box.  [default: 0.3]",
)
@printer_options
@profile_option
@deck_options()
def command(
    request: DeckRequest, out: Path | None, since: str | None, printer: str | None, **choices: Any
) -> None:
    """Write the cards, the board and the rest of the game as PDFs.

    \b
    Examples:
      deckforge print questions.xlsx
      deckforge print film --only cards --paper letter --flip short
      deckforge print film --profile shop
      deckforge print questions.xlsx --since output/questions
    """
    given = {name: value for name, value in choices.items() if value is not None}
    options = replace(load_options(printer), **given)
    _show_printer(printer, request)
    run_for_editions(request, lambda edition: _print(request, edition, options, out, since))


def _print(
    request: DeckRequest,
    edition: LoadedDeck,
    options: PrintOptions,
    out: Path | None,
    since: str | None,
) -> None:
    slips: list[PrintedFile] = []
    if since is None:
        loaded = fit_loaded(edition)
        files = print_files(loaded, options, will_check=not options.draft)
    else:
        from deckforge.jobs.comparing import locate_version

        old = locate_version(since, notify=terminal.notify)
        comparison, loaded, files, slips = reprint_edition(edition, old, options)
        _show_comparison(comparison)
    if not (files or slips):
        return
    folder = choose_edition_folder(request, edition.arrangement, out)
    written = write_files(files + slips, folder)
    record = record_print(loaded, options, folder)
    for note in (*list_notes(request, loaded.arrangement), *loaded.design.notes, *written.notes):
        terminal.notify(note)
    _show_unexplained(loaded)
    if lacks_credits(loaded):
        terminal.notify(
            "These files do not hold the deck's credits. Print --only rules to go with them."
        )
    if options.cards:
        terminal.notify(f"Only these cards are in the files: {options.cards}.")
    if loaded.errors and options.draft:
        from deckforge.cli.report import show_findings

        show_findings(loaded.errors)
    show_files(files + slips, folder, for_shop=bool(loaded.profile))
    if record:
        terminal.say(f"Keep {record.name}: with it, --since prints only the cards that change.")
    if loaded.profile and files:
        _check_for_shop(files, loaded.profile)


def _show_unexplained(loaded: FittedDeck) -> None:
    if loaded.design.explanations and (numbers := list_unexplained(loaded.fitted)):
        listed = ", ".join(map(str, numbers[:12])) + f" and {len(numbers) - 12} more" * (
            len(numbers) > 12
        )
        cards = f"Card {listed} has" if len(numbers) == 1 else f"Cards {listed} have"
        terminal.notify(f"{cards} no room for every explanation. answers.pdf holds them all.")


def _show_printer(chosen: str | None, request: DeckRequest) -> None:
    saved = load_printers()
    if (name := chosen or saved.usual) and not request.profile:
        terminal.notify(
            f"Using the saved printer {name}: {describe_printer(saved.printers[name])}."
        )


def _check_for_shop(files: list[PrintedFile], profile: "Profile") -> None:
    if any(file.label == "draft" for file in files):
        terminal.notify("A draft is not for the shop. Print without --draft for its files.")
    elif not show_preflight(files, profile):
        raise click.exceptions.Exit(1)


def _show_comparison(comparison: "Comparison") -> None:
    for line in (*comparison.notes, comparison.verdict):
        terminal.say(line)
    if not any(comparison.reprint) and (earlier := comparison.old.find_previous_record()):
        terminal.say(f"For the changes before that record: --since {quote_argument(earlier)}")
