"""Writing to the terminal: results on stdout; notices and refusals on stderr."""

import os
import sys
from contextlib import suppress
from importlib import import_module

import click

from deckforge.model.text import make_printable


def style_text(
    text: str, color: str | None = None, *, bold: bool = False, dim: bool = False
) -> str:
    """The text made safe and coloured by name or #rrggbb. `click.echo` strips it off a pipe."""
    text = make_printable(text)
    if os.environ.get("NO_COLOR"):
        return text
    if color and color.startswith("#"):
        red, green, blue = bytes.fromhex(color[1:])
        return click.style(text, fg=(red, green, blue), bold=bold or None, dim=dim or None)
    return click.style(text, fg=color, bold=bold or None, dim=dim or None)


def say(text: str = "") -> None:
    click.echo(make_printable(text))


def notify(text: str) -> None:
    click.echo(make_printable(text), err=True)


def refuse(text: str) -> None:
    click.echo(f"{style_text('Error:', 'red', bold=True)} {make_printable(text)}", err=True)


def is_interactive() -> bool:
    """A person is at the keyboard, rather than a script at a pipe."""
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def enable_line_editing() -> None:
    """The arrow keys, within a line that is being typed. Windows has them anyway."""
    with suppress(ImportError):
        import_module("readline")


def read_line(prompt: str) -> str:
    """Raises EOFError or KeyboardInterrupt when the person leaves."""
    try:
        line = make_printable(input(make_printable(prompt) + " ")).strip()
    except (EOFError, KeyboardInterrupt):
        click.echo()
        raise
    if not sys.stdin.isatty():
        click.echo(line)  # so that a piped match reads like a typed one
    return line
