"""deckforge validate"""

import json
import sys
from pathlib import Path

import click

from deckforge.cli.options import deck_options, profile_option, variants_on_front_option
from deckforge.cli.report import describe_verdict, report_text
from deckforge.cli.report_file import choose_destination, choose_format, report_options, send_report
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.jobs.validating import validate_deck


@click.command("validate")
@report_options("Write the report to a file. In a terminal, html goes to output/DECK/report.html.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option(
    "--ignore", multiple=True, metavar="CODE", help="Silence a warning or hint. May be repeated."
)
@click.option("--hints", is_flag=True, help="List the hints, which are otherwise only counted.")
@click.option("--all", "in_full", is_flag=True, help="Show every finding, however many there are.")
@click.option("--spelling", is_flag=True, help="Check the spelling, with an installed dictionary.")
@click.option(
    "--dictionary",
    "dictionaries",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Check the spelling with this .dic or .oxt file. May be repeated.",
)
@deck_options()
@profile_option
@variants_on_front_option
def command(
    request: DeckRequest,
    format_: str | None,
    out: Path | None,
    force: bool,
    strict: bool,
    ignore: tuple[str, ...],
    hints: bool,
    in_full: bool,
) -> None:
    """Check a deck and list what to mend, cell by cell.

    Exits with 1 if the deck has errors, and with 2 if it cannot be read.

    \b
    Examples:
      deckforge validate questions.xlsx
      deckforge validate questions.xlsx --spelling
      deckforge validate questions.xlsx --format html --out report.html
    """
    format_ = choose_format(format_, out)
    out = choose_destination(out, format_, "report", [request.path])
    validation = validate_deck(request, ignore=ignore, strict=strict)
    if format_ == "html":
        from deckforge.web.report.page import write_report_page

        report = write_report_page(validation, hints=hints)
    elif format_ == "json":
        report = json.dumps(validation.as_json(), indent=2, ensure_ascii=False)
    else:
        report = report_text(validation, hints=hints, capped=not in_full)
    send_report(report, format_, out, describe_verdict(validation), force=force)
    sys.exit(0 if validation.passed else 1)
