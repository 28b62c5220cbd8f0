"""deckforge validate"""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path

import click

from deckforge.cli.options import deck_options, profile_option, variants_on_front_option
from deckforge.cli.report import report_text, verdict_line
from deckforge.cli.streams import STDOUT_NAMES, require_stdout
from deckforge.cli.terminal import notify
from deckforge.jobs.loading import DeckRequest
from deckforge.jobs.validating import Validation, validate_deck
from deckforge.model.errors import BadChoiceError
from deckforge.model.text import printable
from deckforge.storage.files import is_same_file, output_folder, write_whole

STDOUT = Path("-")
ENDINGS = {"text": ".txt", "json": ".json", "html": ".html"}


@click.command("validate")
@click.option(
    "--format",
    "format_",
    type=click.Choice(list(ENDINGS), case_sensitive=False),
    help="text (the default), json, or html: one page to send to a co-author.",
)
@click.option(
    "--out",
    type=click.Path(path_type=Path, allow_dash=True),
    metavar="FILE",
    help="Write the report to a file. In a terminal, html goes to output/DECK/report.html.",
)
@click.option("--force", is_flag=True, help="Replace even a workbook or Word file of your own.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option(
    "--ignore", multiple=True, metavar="CODE", help="Silence a warning or hint. May be repeated."
)
@click.option("--hints", is_flag=True, help="List the hints, which are otherwise only counted.")
@click.option("--all", "in_full", is_flag=True, help="Show every finding, however many there are.")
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
      deckforge validate questions.xlsx --format html --out report.html
    """
    format_ = format_ or next((f for f in ENDINGS if out and out.suffix == ENDINGS[f]), "text")
    out = _destination(request.path, out, format_)
    validation = validate_deck(request, ignore=ignore, strict=strict)
    if format_ == "text":
        report = report_text(validation, hints=hints, capped=not in_full)
    else:
        report = _document(validation, format_, hints, to_file=out != STDOUT)
    if out == STDOUT:
        click.echo(report)
    else:
        write_whole(out, f"{click.unstyle(report)}\n".encode(), force=force)
        click.echo(verdict_line(validation))
        notify(f"The report is in {out}.")
    sys.exit(0 if validation.passed else 1)


def _destination(deck: Path, out: Path | None, format_: str) -> Path:
    if out is None and format_ == "html" and sys.stdout.isatty():
        return output_folder(deck) / "report.html"
    if out is None or str(out) in STDOUT_NAMES:
        require_stdout()
        return STDOUT
    with suppress(OSError):  # a name that the system refuses, which writing will explain
        if out.is_dir():
            out /= f"report{ENDINGS[format_]}"
    if is_same_file(out, deck):
        raise BadChoiceError(f"{out} is the deck itself. Choose another name for the report.")
    return out


def _document(validation: Validation, format_: str, hints: bool, *, to_file: bool) -> str:
    """In ASCII, with escapes, where the pipe could not carry the deck's letters.

    On Windows the program that reads the pipe is apt to take it for the country's code page.
    """
    is_utf8 = (sys.stdout.encoding or "").lower() == "utf-8"
    in_ascii = not to_file and (not is_utf8 or (os.name == "nt" and not sys.stdout.isatty()))
    if format_ == "json":
        return printable(json.dumps(validation.as_json(), indent=2, ensure_ascii=in_ascii))
    from deckforge.web.report.page import write_report_page

    page = write_report_page(validation, hints=hints)
    return page.encode("ascii", "xmlcharrefreplace").decode() if in_ascii else page
