"""What `print` and `calibrate` share: a printer's options, and the list of files."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from deckforge.cli.options import TEXT, combine_options
from deckforge.cli.terminal import style_text
from deckforge.jobs.steps.printed_files import PrintedFile
from deckforge.model.printing import LARGEST_OFFSET, Duplex, Flip, Paper, Printer

if TYPE_CHECKING:
    from deckforge.model.profile import Profile

_MILLIMETRES = r"\s*([-+]?(?:\d+\.?\d*|\.\d+))\s*"


def _parse_offset(text: str | None) -> tuple[float, float] | None:
    if text is None:
        return None
    if match := re.fullmatch(f"{_MILLIMETRES},{_MILLIMETRES}", text.replace("−", "-")):
        right, up = map(float, match.groups())
        if max(abs(right), abs(up)) <= LARGEST_OFFSET:
            return right, up
    raise click.BadParameter(
        f"give two numbers of millimetres from -{LARGEST_OFFSET} to {LARGEST_OFFSET}, right and "
        "up, such as 1.5,-2."
    )


def make_choice(literal: object) -> click.Choice[str]:
    return click.Choice(get_args(literal), case_sensitive=False)


# An option that is not given is None, so that a saved printer's setting can stand.
printer_options = combine_options(
    click.option(
        "--printer", type=TEXT, metavar="NAME", help="A saved printer.  [default: the last saved]"
    ),
    click.option(
        "--paper", type=make_choice(Paper), help="The paper in your printer.  [default: a4]"
    ),
    click.option(
        "--flip",
        type=make_choice(Flip),
        help="The edge over which a sheet is turned.  [default: long]",
    ),
    click.option(
        "--back-offset",
        metavar="X,Y",
        callback=lambda _context, _option, text: _parse_offset(text),
        help="Move the backs: mm right and up, as the back page is seen.",
    ),
    click.option(
        "--duplex",
        type=make_choice(Duplex),
        help="auto: the printer turns the sheet. manual: fronts and backs in two files. "
        "fold: both on one side, to fold and glue.  [default: auto]",
    ),
    click.option(
        "--reverse-backs/--no-reverse-backs",
        default=None,
        help="With --duplex manual: the backs from last to first.",
    ),
)


def describe_printer(printer: Printer) -> str:
    right, up = printer.back_offset
    parts = [printer.paper, f"flip {printer.flip}", f"back offset {right:g},{up:g}"]
    parts += [f"duplex {printer.duplex}"] * (printer.duplex != "auto")
    return ", ".join(parts + ["backs reversed"] * printer.reverse_backs)


def show_files(files: list[PrintedFile], folder: Path, *, for_shop: bool = False) -> None:
    click.echo(f"Wrote to {style_text(str(folder), bold=True)}:")
    width = max(len(file.name) for file in files)
    for name, _, pages, advice, pictures, *_ in files:
        length = f"{pages:>4} {'file' if pictures else 'page'}{' ' if pages == 1 else 's'}"
        click.echo(f"  {style_text(name.ljust(width), 'green')} {length}  {style_text(advice)}")
    if not for_shop:
        click.echo("Print at actual size (100%), not “fit to page”.")


def show_preflight(files: list[PrintedFile], profile: "Profile") -> bool:
    """Whether every rule holds."""
    click.echo(f"Checked against the profile for {style_text(profile.name, bold=True)}:")
    width, failed = max(len(file.name) for file in files), 0
    for file in files:
        verdicts = file.preflight(profile)
        faults = sum(not verdict.holds for verdict in verdicts)
        failed += faults
        state = style_text("FAILS", "red", bold=True) if faults else style_text("ok   ", "green")
        figures = (f"{rule} {seen}{'' if holds else ' (fails)'}" for rule, holds, seen in verdicts)
        click.echo(f"  {file.name.ljust(width)}  {state} {', '.join(figures)}")
    if failed:
        click.echo(
            "Ask the shop whether it accepts what fails, or leave that file out with --only."
        )
    return not failed
