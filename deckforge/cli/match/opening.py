"""Chooses how a match is shown, and opens it."""

import sys
from contextlib import suppress
from importlib import import_module

from rich.console import Console

from deckforge.cli.match.host import Host
from deckforge.cli.match.live import LiveScreen
from deckforge.cli.match.transcript import Transcript
from deckforge.cli.terminal import notify
from deckforge.jobs.matches import Sitting

BOT_PAUSE = 0.8


def is_typed() -> bool:
    """A person is at the keyboard, rather than a script at a pipe."""
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def host_match(sitting: Sitting, notices: list[str], *, pause: float | None, plain: bool) -> None:
    match, console = sitting.match, Console(highlight=False)
    has_people = sitting.has_people
    can_redraw = is_typed() and not (plain or console.is_dumb_terminal or console.legacy_windows)
    live = can_redraw and (has_people or bool(pause))
    if is_typed():
        with suppress(ImportError):  # arrow keys in an answer; Windows has them anyway
            import_module("readline")
    screen = LiveScreen(match, console) if live else Transcript(match, console)
    sitting.notify = screen.remark if live else notify  # a redraw would wipe stderr's lines
    for notice in notices:
        sitting.notify(notice)
    names = ", ".join(player.name for player in match.table.players)
    screen.remark(screen.words("opening", title=match.deck.title, names=names, seed=match.seed))
    if has_people and not live:
        screen.remark(screen.words("keys"))
    Host(sitting, screen, BOT_PAUSE * live if pause is None else pause).run()
