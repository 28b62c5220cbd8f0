"""deckforge calibrate"""

from pathlib import Path
from typing import Any

import click

from deckforge.catalog.words import list_languages
from deckforge.cli import terminal
from deckforge.cli.printing import describe_printer, printer_options, show_files
from deckforge.jobs.printers import forget_printer, load_printers, save_printer
from deckforge.jobs.printing import print_calibration
from deckforge.jobs.steps.printed_files import write_files
from deckforge.model.printing import Printers, PrintOptions

_READINGS = {"flip", "back_offset", "reverse_backs"}


@click.command("calibrate")
@printer_options
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="output",
    show_default=True,
    help="Where the test sheet goes.",
)
@click.option(
    "--language",
    type=click.Choice(list_languages("calibration")),
    default="en",
    help="The test sheet's language.",
)
@click.option("--list", "listing", is_flag=True, help="Show the saved printers.")
@click.option("--forget", metavar="NAME", help="Remove a saved printer.")
def command(
    printer: str | None, out: Path, language: str, listing: bool, forget: str | None, **choices: Any
) -> None:
    """Line up a printer's fronts and backs.

    First it writes a test sheet. Print that, read it against the light, and run the command again
    with --flip and --back-offset to save what you read. `deckforge print` then uses it.

    \b
    Examples:
      deckforge calibrate
      deckforge calibrate --printer office --flip long --back-offset=1.5,-2
    """
    given = {name: value for name, value in choices.items() if value is not None}
    if forget:
        _show(forget_printer(forget))
    elif listing:
        _show(load_printers())
    elif given.keys() & _READINGS:
        _show(save_printer(printer, given))
    else:
        files = print_calibration(PrintOptions(**given), language)
        write_files(files, out)
        show_files(files, out)
        kept = "".join(f" --{k} {v}" for k, v in ({"printer": printer} | given).items() if v)
        terminal.say("Then follow the steps on its back, and save what you read, like this:")
        terminal.say(f"  deckforge calibrate{kept} --flip long --back-offset=1.5,-2")


def _show(saved: Printers) -> None:
    for name, printer in saved.printers.items():
        usual = "  (used unless --printer names another)" if name == saved.usual else ""
        terminal.say(f"{name}: {describe_printer(printer)}{usual}")
    if not saved.printers:
        terminal.say("No printer is saved.")
