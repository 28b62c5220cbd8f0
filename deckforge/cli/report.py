"""The report in a terminal. It does without rich, whose import would slow every validation."""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence

import click

from deckforge.cli.terminal import style_text
from deckforge.jobs.validating import (
    Summary,
    Validation,
    describe_flag,
    describe_game,
    describe_place,
    group_by_code,
)
from deckforge.model.deck import Setup
from deckforge.model.findings import Finding, Severity
from deckforge.model.text import pluralize
from deckforge.proofreading.notebook import PlacedFlag

COLORS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.HINT: "cyan"}
SHORT_REPORT = 25  # findings: so few are all shown in full
SHOWN_PER_CODE = 5
ASKED_FOR = "spelling"  # a hint that is checked only on request, and so is listed in full
WIDEST = 110
WIDEST_PLACE = 24


def show_findings(findings: Sequence[Finding]) -> None:
    are_mixed = len({finding.language for finding in findings}) > 1
    click.echo("\n".join(_describe_findings(findings, capped=True, with_language=are_mixed)))


def report_text(validation: Validation, *, hints: bool = False, capped: bool = True) -> str:
    loaded = validation.loaded
    setup = loaded.arrangement.setup
    findings = [
        f
        for f in loaded.findings
        if hints or f.severity is not Severity.HINT or f.code == ASKED_FOR
    ]
    hints = len(findings) == len(loaded.findings)
    lines = [style_text(loaded.request.path.name, bold=True)]
    for note in (f"“{setup.title}”: {describe_game(setup)}.", *validation.notes):
        lines += [style_text(line, dim=True) for line in wrap_text(note, "  ", "    ")]
    lines += [
        "",
        *_describe_findings(findings, capped, validation.has_several_languages),
        *list_flags(validation.flags),
    ]
    if findings:
        lines += [style_text(f"To learn more: deckforge explain {findings[0].code}", dim=True), ""]
    lines += _describe_summary(validation.summary)
    for index, edition in enumerate(validation.editions):
        lines += _format_row("" if index else "Languages", edition.text)
    if validation.proofread:
        lines += _format_row("Proofread", validation.proofread)
    if fixable := validation.fixable_text:
        lines += _format_row("Fixable", fixable)
    return "\n".join([*lines, "", describe_verdict(validation, hints_listed=hints)])


def describe_verdict(validation: Validation, *, hints_listed: bool = True) -> str:
    severities = validation.summary.severities
    more = " (--hints lists them)" if severities[Severity.HINT] and not hints_listed else ""
    color = (
        "red" if not validation.passed else "yellow" if severities[Severity.WARNING] else "green"
    )
    return f"{validation.summary.counts}{more}. {style_text(validation.verdict, color, bold=True)}"


def wrap_text(text: str, first: str = "", rest: str = "", *, always: bool = False) -> list[str]:
    """Broken to the terminal's width. In a pipe a message stays on one line, to be searched."""
    if not (always or sys.stdout.isatty()):
        return [first + " ".join(text.splitlines())]
    width = max(min(shutil.get_terminal_size((100, 24)).columns - 1, WIDEST), len(rest) + 24)
    return textwrap.wrap(
        text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def _describe_findings(
    findings: Sequence[Finding], capped: bool, with_language: bool = False
) -> Iterator[str]:
    for group in group_by_code(findings):
        code, severity = group[0].code, group[0].severity
        is_long = capped and len(findings) > SHORT_REPORT and len(group) > SHOWN_PER_CODE + 1
        shown = group[:SHOWN_PER_CODE] if is_long and code != ASKED_FOR else group
        yield _format_heading(code, pluralize(len(group), severity), COLORS[severity])
        yield from _format_entries(
            [(describe_place(f, with_language=with_language), f.message) for f in shown]
        )
        if rest := group[len(shown) :]:
            cells = f": {_list_places(rest)}" if severity is Severity.ERROR else "."
            more = f"… and {len(rest):,} more (`deckforge validate --all` shows each){cells}"
            yield from map(style_text, wrap_text(more, "  ", "    ", always=True))
        yield ""


def list_flags(flags: Sequence[PlacedFlag], noun: str = "open flag") -> Iterator[str]:
    if flags:
        yield _format_heading("proofreading", pluralize(len(flags), noun), "magenta")
        yield from _format_entries(
            [(str(flag.place) or "–", describe_flag(flag)) for flag in flags]
        )
        yield ""


def _format_heading(name: str, count: str, color: str) -> str:
    return f"{style_text(name, color, bold=True)}: {count}"


def _format_entries(entries: list[tuple[str, str]]) -> Iterator[str]:
    width = min(max(len(place) for place, _message in entries), WIDEST_PLACE)
    for place, message in entries:
        label = f"  {place:<{width}}  "
        first, *rest = wrap_text(message, label, " " * (width + 4))
        yield style_text(label, bold=True) + style_text(first[len(label) :])
        yield from map(style_text, rest)


def _list_places(findings: Iterable[Finding]) -> str:
    """`Questions!C12, C40, card 7`: a sheet is named when it changes."""
    places, sheet = [], None
    for finding in findings:
        same_sheet = finding.place.sheet == sheet
        places.append((same_sheet and finding.place.cell) or describe_place(finding))
        sheet = finding.place.sheet if finding.place.row else sheet
    return ", ".join(places)


def _describe_summary(summary: Summary) -> Iterator[str]:
    yield from _format_row(
        "Deck", f"{pluralize(summary.cards, 'card')}, {pluralize(summary.questions, 'question')}"
    )
    width = max(len(category.name) for category, _count in summary.categories)
    for index, (category, count) in enumerate(summary.categories):
        label = style_text(f"{'' if index else 'Categories':<12}", bold=True)
        name = style_text(f"{' '.join(category.name.split()):<{width}}", category.color)
        yield f"{label}{name}  {count:>{len(f'{summary.cards:,}')},}"
    spread = (f"{key}) {n:,} ({summary.share(key):.0%})" for key, n in summary.letters.items())
    if summary.letters:
        yield from _format_row("Correct", ", ".join(spread))


def _format_row(label: str, text: str) -> list[str]:
    return [style_text(f"{label:<12}", bold=True) + style_text(text)]


def describe_setup(setup: Setup) -> str:
    if not setup.game.has_board:
        return "a deck without a board (a board takes five or six categories)"
    return f"a deck for the {setup.game.name} game"
