"""What each finding means, in the words of its check."""

from inspect import getdoc
from typing import NamedTuple

from deckforge.checks.registry import Check
from deckforge.checks.running import find_check, list_checks
from deckforge.model.findings import Severity

MEANINGS = {
    Severity.ERROR: "The deck would print or play wrongly. Errors stop printing, export and play.",
    Severity.WARNING: "Probably a mistake. Warnings stop nothing, unless you ask for `--strict`.",
    Severity.HINT: "An editor's advice. Hints are counted, and listed with `--hints`.",
}


class Explanation(NamedTuple):
    code: str
    severity: Severity
    summary: str
    paragraphs: list[str]


def explain(code: str) -> Explanation:
    return _explain_check(find_check(code))


def list_explanations() -> list[Explanation]:
    return [_explain_check(check) for check in list_checks()]


def _explain_check(check: Check) -> Explanation:
    summary, *rest = (" ".join(part.split()) for part in (getdoc(check.find) or "").split("\n\n"))
    return Explanation(check.code, check.severity, summary, rest)
