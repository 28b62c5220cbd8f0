"""`deckforge export`."""

import sys
from contextlib import redirect_stdout

import click

from deckforge.cli.options import deck_options, force_option
from deckforge.cli.streams import STDOUT_NAMES, require_stdout
from deckforge.cli.terminal import notify, say, style_text
from deckforge.exports.deck_json import write_schema
from deckforge.jobs.exporting import FORMATS, Exported, export_editions, format_for, prepare_export
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.model.errors import BadChoiceError
from deckforge.model.text import pluralize


def _show_schema(context: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if wanted:
        click.echo(write_schema(), nl=False)
        context.exit()


@click.command("export")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="By default json, or what the ending of --out suggests.",
)
@click.option("--out", metavar="PATH", help="A file, a folder, or - for stdout.")
@force_option
@click.option("--cards", metavar="LIST", help="Only these cards, such as 3,9-10.")
@click.option(
    "--schema",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_schema,
    help="Print the JSON export's JSON Schema, and stop.",
)
@deck_options()
def command(
    request: DeckRequest, format_name: str | None, out: str | None, force: bool, cards: str | None
) -> None:
    """Write the game as one web page, or the deck for another program.

    \b
    html    The whole game as one page, which holds the answers too
    scorm   That page, as a package for Moodle
    moodle  A question bank for Moodle
    kahoot  A spreadsheet for Kahoot to import
    tts     The game for Tabletop Simulator
    xlsx    A clean workbook, with a row for each question
    json    The deck, for programs

    The file goes to output/DECK/ unless --out says otherwise. What the format cannot hold is
    listed by cell.

    \b
    Examples:
      deckforge export questions.xlsx
      deckforge export questions.xlsx --format html
      deckforge export film --format kahoot --cards 1-5 --out quiz.xlsx
    """
    format_name = format_name or format_for(out)
    if out in STDOUT_NAMES:
        _send_to_stdout(request, format_name, cards)
        return
    export_editions(request, format_name, out, cards, force=force, report=_show_written)


def _show_written(exported: Exported) -> None:
    _show_remarks(exported)
    say(f"Wrote {exported.path}: {_summarize(exported)}.")


def _send_to_stdout(request: DeckRequest, format_name: str, cards: str | None) -> None:
    require_stdout()
    stdout, chosen = sys.stdout, FORMATS[format_name]
    if chosen.is_folder:
        raise BadChoiceError(f"The {format_name} export is several files. Give --out a folder.")
    if stdout.isatty() and chosen.default_name.endswith((".xlsx", ".zip")):
        kind = "A package" if format_name == "scorm" else "A workbook"
        raise BadChoiceError(f"{kind} cannot be shown in a terminal. Give --out a file's name.")
    # Until the program ends, so that not even a faulty deck's findings land in the piped file.
    click.get_current_context().find_root().with_resource(redirect_stdout(sys.stderr))
    exported = prepare_export(request, format_name, cards=cards)
    _show_remarks(exported)
    click.echo(exported.export.content, stdout, nl=False)


def _show_remarks(exported: Exported) -> None:
    """The losses are uncapped: no other command lists them."""
    for note in exported.notes:
        notify(note)
    for loss in exported.export.losses:
        click.echo(f"{style_text('Warning:', 'yellow', bold=True)} {style_text(loss)}")


def _summarize(exported: Exported) -> str:
    counts = {
        "card": exported.cards,
        "question": exported.questions,
        "warning": len(exported.export.losses),
    }
    return ", ".join(pluralize(n, noun) for noun, n in counts.items() if n)
