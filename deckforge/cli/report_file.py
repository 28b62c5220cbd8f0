"""What `validate` and `diff` share: a report's format, and whether it is shown or written."""

import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from deckforge.cli.options import Decorator, combine_options, force_option
from deckforge.cli.streams import STDOUT_NAMES, require_stdout
from deckforge.cli.terminal import notify
from deckforge.model.errors import BadChoiceError
from deckforge.model.text import make_printable
from deckforge.storage.files import choose_output_folder, is_same_file, write_whole

STDOUT = Path("-")
ENDINGS = {"text": ".txt", "json": ".json", "html": ".html"}


def report_options(out_help: str) -> Decorator:
    return combine_options(
        click.option(
            "--format",
            "format_",
            type=click.Choice(list(ENDINGS), case_sensitive=False),
            help="text (the default), json, or html: one page to send to a co-author.",
        ),
        click.option(
            "--out", type=click.Path(path_type=Path, allow_dash=True), metavar="FILE", help=out_help
        ),
        force_option,
    )


def choose_format(format_: str | None, out: Path | None) -> str:
    return format_ or next((f for f in ENDINGS if out and out.suffix == ENDINGS[f]), "text")


def choose_destination(out: Path | None, format_: str, name: str, decks: Sequence[Path]) -> Path:
    """`name` is the file's in a folder. In a terminal, a page goes to the first deck's folder."""
    if out is None and format_ == "html" and sys.stdout.isatty():
        return choose_output_folder(decks[0]) / f"{name}.html"
    if out is None or str(out) in STDOUT_NAMES:
        require_stdout()
        return STDOUT
    with suppress(OSError):  # a name that the system refuses, which writing will explain
        if out.is_dir():
            out /= f"{name}{ENDINGS[format_]}"
    if any(is_same_file(out, deck) for deck in decks):
        raise BadChoiceError(f"{out} is the deck itself. Choose another name for the report.")
    return out


def send_report(report: str, format_: str, out: Path, verdict: str, *, force: bool) -> None:
    if format_ != "text":
        report = make_printable(report)
    if out != STDOUT:
        write_whole(out, f"{click.unstyle(report)}\n".encode(), force=force)
        click.echo(verdict)
        notify(f"The report is in {out}.")
    elif format_ == "text" or _carries_any_letter():
        click.echo(report)
    elif format_ == "json":
        click.echo(json.dumps(json.loads(report), indent=2))
    else:
        click.echo(report.encode("ascii", "xmlcharrefreplace").decode())


def _carries_any_letter() -> bool:
    """On Windows the program that reads a pipe is apt to take it for the country's code page."""
    is_utf8 = (sys.stdout.encoding or "").lower() == "utf-8"
    return is_utf8 and (os.name != "nt" or sys.stdout.isatty())
