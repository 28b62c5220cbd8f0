"""Writing to the terminal: results on stdout; notices, refusals and progress on stderr."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module

import click

from deckforge.model.progress import Advance
from deckforge.model.text import printable

QUIET_SECONDS = 0.7  # a shorter job needs no progress bar, nor the time to import one


def styled(text: str, color: str | None = None, *, bold: bool = False, dim: bool = False) -> str:
    """The text made safe and coloured by name or #rrggbb. `click.echo` strips it off a pipe."""
    text = printable(text)
    if os.environ.get("NO_COLOR"):
        return text
    if color and color.startswith("#"):
        red, green, blue = bytes.fromhex(color[1:])
        return click.style(text, fg=(red, green, blue), bold=bold or None, dim=dim or None)
    return click.style(text, fg=color, bold=bold or None, dim=dim or None)


def say(text: str = "") -> None:
    click.echo(printable(text))


def notify(text: str) -> None:
    click.echo(printable(text), err=True)


def refuse(text: str) -> None:
    click.echo(f"{styled('Error:', 'red', bold=True)} {printable(text)}", err=True)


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
        line = printable(input(printable(prompt) + " ")).strip()
    except (EOFError, KeyboardInterrupt):
        click.echo()
        raise
    if not sys.stdin.isatty():
        click.echo(line)  # so that a piped match reads like a typed one
    return line


@contextmanager
def progress(label: str) -> Iterator[Advance]:
    """Yields `advance(done, total)`. A bar appears on a terminal once the job proves long."""
    shown_from, is_seen = time.monotonic() + QUIET_SECONDS, sys.stderr.isatty()
    show: Advance | None = None

    def advance(done: int, total: int) -> None:
        nonlocal show
        if show is None and is_seen and time.monotonic() >= shown_from:
            show = cleanup.enter_context(_bar(label))
        if show:
            show(done, total)

    with ExitStack() as cleanup:
        yield advance


@contextmanager
def _bar(label: str) -> Iterator[Advance]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label)
        yield lambda done, total: bar.update(task, completed=done, total=total)
