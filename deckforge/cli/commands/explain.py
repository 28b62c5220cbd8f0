"""deckforge explain"""

import click

from deckforge.cli.report import COLORS, wrap_text
from deckforge.cli.terminal import say, style_text
from deckforge.jobs.explaining import MEANINGS, Explanation, explain, list_explanations
from deckforge.model.findings import Severity


@click.command("explain")
@click.argument("code", required=False)
def command(code: str | None) -> None:
    """Say what a finding means and how to mend it. Without CODE, list every finding.

    \b
    Example:
      deckforge explain duplicate-question
    """
    if code is None:
        _list(list_explanations())
    else:
        _show(explain(code))


def _show(explanation: Explanation) -> None:
    code, severity, summary, paragraphs = explanation
    click.echo(f"{style_text(code, COLORS[severity], bold=True)} ({severity})")
    closing = MEANINGS[severity]
    if severity is not Severity.ERROR:
        closing += (
            f" To silence this one, pass `--ignore {code}`; or, for one row, write {code} in a "
            "column headed “ignore”."
        )
    for paragraph in (summary, *paragraphs, closing):
        say("\n" + "\n".join(wrap_text(paragraph, always=True)))


def _list(everything: list[Explanation]) -> None:
    width = max(len(explanation.code) for explanation in everything) + 4
    for severity, meaning in MEANINGS.items():
        click.echo(f"{style_text(f'{severity.title()}s.', COLORS[severity], bold=True)} {meaning}")
        for code, _severity, summary, _paragraphs in (
            e for e in everything if e.severity is severity
        ):
            say("\n".join(wrap_text(summary, f"  {code}".ljust(width), " " * width)))
        say()
    say("To learn more: deckforge explain CODE")
