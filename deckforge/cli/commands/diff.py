"""deckforge diff"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from deckforge.cli.options import (
    explanations_option,
    profile_option,
    reading_options,
    variants_on_front_option,
)
from deckforge.cli.report_file import choose_destination, choose_format, report_options, send_report
from deckforge.cli.terminal import notify, style_text
from deckforge.comparing.changes import Change, Kind, Piece
from deckforge.jobs.comparing import Comparison, compare_decks, describe_designs, locate_version
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.model.progress import show_progress

_COLORS = {Kind.REKEYED: "red", Kind.ADDED: "green", Kind.REMOVED: "magenta"}


@click.command("diff")
@click.argument("old")
@click.argument("new")
@report_options("Write to a file. In a terminal, html goes to output/NEW/changes.html.")
@reading_options
@profile_option
@variants_on_front_option
@explanations_option
def command(
    old: str, new: str, format_: str | None, out: Path | None, force: bool, **options: Any
) -> None:
    """List what changed between two versions of a deck, and the cards to reprint.

    Each is a deck, the record of a print, or the folder that it was printed to.

    \b
    Examples:
      deckforge diff last-year.xlsx questions.xlsx
      deckforge diff output/questions questions.xlsx --out changes.html
    """
    before, after = (locate_version(name, notify=notify) for name in (old, new))
    format_ = choose_format(format_, out)
    comparison = compare_decks(before, DeckRequest(after, **options))
    sources = [comparison.new.request.path, comparison.old.request.path]
    out = choose_destination(out, format_, "changes", sources)
    report = _write_report(comparison, format_)
    send_report(report, format_, out, comparison.verdict, force=force)


@show_progress("Comparing")
def _write_report(comparison: Comparison, format_: str) -> str:
    if format_ == "html":
        from deckforge.web.report.changes import write_changes_page

        return write_changes_page(comparison)
    if format_ == "json":
        return json.dumps(comparison.as_json(), indent=2, ensure_ascii=False)
    return "\n".join(_describe(comparison))


def _describe(comparison: Comparison) -> Iterator[str]:
    old, new = (each.request.path.name for each in (comparison.old, comparison.new))
    yield style_text(f"{old} → {new}", bold=True)
    yield from (style_text(f"  {note}", dim=True) for note in comparison.notes)
    for change in comparison.changes:
        yield ""
        yield from _describe_change(change, comparison)
    if comparison.stale:
        yield f"\n{style_text('Translations left behind', 'yellow', bold=True)}"
        yield from (style_text(f"  {each.message}") for each in comparison.stale)
    yield ""
    yield comparison.summary
    yield style_text(comparison.verdict, bold=True)
    if comparison.changes:  # which have pushed the notes out of sight
        yield from describe_designs(comparison.old, comparison.new)


def _describe_change(change: Change, comparison: Comparison) -> Iterator[str]:
    labels = {k: k.label.upper() if k is Kind.REKEYED else k.label for k in change.kinds}
    kinds = ", ".join(style_text(label, _COLORS.get(k, "cyan")) for k, label in labels.items())
    place = " · ".join(comparison.locate(change))
    yield f"{style_text(place[0].upper() + place[1:], bold=True)}: {kinds}"
    for label, pieces in comparison.list_lines(change):
        lead = (
            style_text(f"{label}: ", "red" if label == "key" else None, bold=True) if label else ""
        )
        yield f"  {lead}{''.join(map(_mark, pieces))}"


def _mark(piece: Piece) -> str:
    """In brackets as well as in colour, which a pipe or a reader's eyes may not carry."""
    text = piece.text.replace("\n", " ↵ ")
    if piece.state == "removed":
        return style_text(f"[-{text}-]", "red")
    return style_text(f"{{+{text}+}}", "green") if piece.state == "added" else style_text(text)
