"""Shows the changes to a deck, asks, and saves them: for `fix`, `translate` and `deal --into`."""

import re
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import Path

import click

from deckforge.cli.options import Decorator, combine_options
from deckforge.cli.terminal import is_interactive, notify, read_line, say, style_text
from deckforge.jobs.steps.editing import open_for, require_saveable, save_revision
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.model.draft import Draft
from deckforge.model.place import Place
from deckforge.model.text import pluralize, quote_argument
from deckforge.workbook.editing.revision import CellChange, Revision
from deckforge.workbook.grid import Cell

_ONE_LINE = 60  # characters, before and after together


def saving_options(out_help: str) -> Decorator:
    """Those that `ask_and_save` takes."""
    return combine_options(
        click.option("--yes", "-y", is_flag=True, help="Agree to the changes without being asked."),
        click.option("--out", type=click.Path(path_type=Path), metavar="FILE", help=out_help),
        click.option("--force", is_flag=True, help="With --out: replace that file if it exists."),
    )


def open_to_change(request: DeckRequest, out: Path | None) -> tuple[Revision, Path | None]:
    """The deck, and where its copy goes: an ods or xls file always gets one."""
    opened = open_for(request, out)
    if opened.is_copy and not out:
        out = request.path.with_suffix(".xlsx")
        notify(f"{request.path} cannot be changed in place, so the changes go into a copy, {out}.")
    return opened, out


def show_changes(revision: Revision) -> None:
    width = max((len(str(change.place)) for change in revision.changes), default=0)
    for _row, same_row in groupby(revision.changes, lambda change: change.place[:2]):
        changes = list(same_row)
        if len(changes) > 1 and not any(change.before.text for change in changes):
            row = f"{Place(*changes[0].place[:2])!s:<{width}}"
            cells = " | ".join(_describe(change.after) for change in changes)
            click.echo(f"  {style_text(row, bold=True)}  {style_text(f'+ {cells}', 'green')}")
        else:
            for change in changes:
                _show_cell(change, width)


def _show_cell(change: CellChange, width: int) -> None:
    label = style_text(f"{change.place!s:<{width}}", bold=True)
    old, new = _describe(change.before), _describe(change.after)
    before, after = _highlight(old, new, "red"), _highlight(new, old, "green")
    if len(old + new) <= _ONE_LINE:
        click.echo(f"  {label}  {before} → {after}")
    else:
        click.echo(f"  {label}  - {before}\n  {' ' * width}  + {after}")


def _describe(cell: Cell) -> str:
    bold = " ".join(cell.text[span.start : span.end].strip() for span in cell.spans if span.bold)
    remark = "" if not bold else " (bold)" if bold == cell.text else f" (bold: {bold})"
    return f"{cell.text or '(empty)'}{remark}".replace("\n", " ↵ ")


def _highlight(text: str, other: str, color: str) -> str:
    """What only this text has. It is underlined, so that a space shows too."""
    own, theirs = (re.findall(r"\w+|.", each) for each in (text, other))
    pieces = []
    for kind, start, end, _, _ in SequenceMatcher(None, own, theirs, autojunk=False).get_opcodes():
        piece = "".join(own[start:end])
        marked = style_text(piece, color)
        is_plain = kind == "equal" or marked == style_text(piece)
        pieces.append(style_text(piece) if is_plain else click.style(marked, underline=True))
    return "".join(pieces)


def agrees(question: str) -> bool | None:
    """None where there is no terminal to ask in."""
    if not is_interactive():
        return None
    try:
        return read_line(f"{question} [y/N]").lower() in ("y", "yes")
    except EOFError:
        return False


def _names_files(draft: Draft) -> bool:
    has_artwork = not draft.settings.look.keys().isdisjoint(("logo", "cover"))
    return has_artwork or any(question.detail("picture").text for question in draft.questions)


def ask_and_save(revision: Revision, out: Path | None, *, yes: bool, force: bool) -> bool:
    for note in revision.notes:
        say(f"Note: {note}")
    cells, deck = pluralize(len(revision.changes), "cell"), revision.path
    question = (
        f"Write a copy, {out}, with {cells} changed?" if out else f"Change {cells} in {deck}?"
    )
    if not yes and is_interactive():
        require_saveable(revision, out)  # before she has read it all and agreed
    if not (answer := yes or agrees(question)):
        say("Nothing was changed." + (" To make the changes, add --yes." if answer is None else ""))
        return False
    save_revision(revision, out, force=force)
    if out:
        click.echo(style_text(f"Wrote {out}, with {cells} changed.", bold=True))
        if out.resolve().parent != deck.resolve().parent and _names_files(revision.draft):
            say("The deck names files in its folder, such as pictures. Put them beside the copy.")
    else:
        click.echo(style_text(f"Changed {cells} in {deck}.", bold=True))
        say(f"To take it back: deckforge fix {quote_argument(deck)} --undo")
    return True
