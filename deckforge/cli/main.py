"""The `deckforge` command. It imports a command's module only to run it, so `--help` is instant."""

import sys
from importlib import import_module

import click

from deckforge import __version__
from deckforge.model.errors import DeckforgeError, FaultyDeckError

STAGES = {
    "Everything, in a browser": {
        "studio": "Write, mend, design, print and play, with no more commands.",
    },
    "Gather the questions": {
        "new": "Write a starter workbook.",
        "deal": "Make cards of the questions that you already have.",
        "translate": "Add empty columns for translations.",
    },
    "Check and mend them": {
        "validate": "Check a deck and list what to mend, cell by cell.",
        "explain": "Say what a finding means and how to mend it.",
        "fix": "Mend simple faults for you, in the deck's own file.",
        "review": "Send the questions to a fact-checker, and merge the remarks.",
        "diff": "List what changed between two versions, and what to reprint.",
    },
    "Make the game": {
        "print": "Write the cards, the board and the rest of the game as PDFs.",
        "calibrate": "Line up a printer's fronts and backs.",
        "template": "Copy a game, a card style or a shop's profile to edit.",
        "export": "Write the game as one web page, or the deck for another program.",
    },
    "Play it": {
        "play": "Play a match in the terminal, or proofread.",
        "simulate": "Tell how long a match lasts and how fair it is.",
    },
}
COMMANDS = [name for commands in STAGES.values() for name in commands]


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"deckforge.cli.commands.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for stage, commands in STAGES.items():
            with formatter.section(stage):
                formatter.write_dl([(name.ljust(width), text) for name, text in commands.items()])

    def invoke(self, ctx: click.Context) -> object:
        from deckforge.cli import terminal

        if sys.stderr.isatty():
            from deckforge.cli.progress_bar import ProgressBar
            from deckforge.model.progress import DISPLAY

            DISPLAY.set(ProgressBar().show)
        try:
            return super().invoke(ctx)
        except FaultyDeckError as error:
            from deckforge.cli.report import show_findings

            show_findings(error.findings)
            terminal.refuse(f"{error} Mend what is listed, then try again.")
            ctx.exit(1)
        except DeckforgeError as error:
            terminal.refuse(str(error))
            ctx.exit(2)


@click.group("deckforge", cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="deckforge")
def main() -> None:
    """Check, print, export and play a quiz board game from a spreadsheet.

    Most commands take a DECK: your file of questions, or one of the samples, film (in Czech) and
    ambassadors (in English). Add --help to a command to see what it can do.

    \b
    Examples:
      deckforge studio
      deckforge validate questions.xlsx
      deckforge print film
    """
