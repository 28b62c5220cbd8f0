"""Runs the checks. A check is found by being in the package `content` or `printing`."""

import pkgutil
from collections.abc import Collection, Iterable
from functools import cache, partial
from importlib import import_module

from deckforge.checks.registry import CHECKS, STAGES, Check, Subject
from deckforge.model.draft import Arrangement, DraftQuestion
from deckforge.model.errors import BadChoiceError
from deckforge.model.findings import Finding, Severity
from deckforge.model.progress import with_progress
from deckforge.model.text import fold, quote, suggest_name


def run_checks(
    subject: Subject,
    *,
    severities: Collection[Severity] = tuple(Severity),
    stages: Collection[str] = STAGES,
    ignore: Collection[str] = (),
    only: Collection[str] = (),
) -> list[Finding]:
    """Errors first, then warnings, then hints; each in the order of the file."""
    ignored = {
        _require_ignorable(code) for codes in ignore for code in codes.split(",") if code.strip()
    }
    find_homes = cache(partial(_locate_questions, subject.arrangement))
    findings, language = [], subject.arrangement.setup.language
    for code, severity, find, *_ in with_progress(list_checks(severities, stages), "Checking"):
        if code in ignored or (only and code not in only):
            continue
        for message, place, question, card, fix, other, word in find(subject):
            if question and severity is not Severity.ERROR and question.ignores(code):
                continue
            number, category = find_homes().get(question, (card, None))
            fix = None if subject.arrangement.draft.setup else fix  # an export has no cells
            its_card, its_category = find_homes().get(other, (None, None))
            home = (its_card, its_category) if its_card is not None and its_category else None
            findings.append(
                Finding(code, severity, message, place, number, category, fix, language, home, word)
            )
    return sort_findings(findings, subject)


def find_check(code: str) -> Check:
    checks = {check.code: check for check in list_checks()}
    if check := checks.get(fold(code).replace(" ", "-")):
        return check
    raise BadChoiceError(
        f"There is no finding {quote(code)}.{suggest_name(code, checks)} "
        "`deckforge explain` lists them all."
    )


def _require_ignorable(code: str) -> str:
    check = find_check(code)
    if check.severity is Severity.ERROR:
        raise BadChoiceError(
            f"{check.code} is an error, and cannot be ignored: the deck would print or play "
            f"wrongly. `deckforge explain {check.code}` says how to mend it."
        )
    return check.code


def _locate_questions(
    arrangement: Arrangement,
) -> dict[DraftQuestion | None, tuple[int | None, str | None]]:
    """Each question's card and category."""
    homes: dict[DraftQuestion | None, tuple[int | None, str | None]] = {
        question: (card.number, category.id)
        for card in arrangement.cards
        for category, question in zip(arrangement.setup.categories, card.questions, strict=True)
        if question
    }
    for question, card, occupant in arrangement.strays:
        homes[question] = homes[occupant] if occupant else (card, None)
    return homes


def sort_findings(findings: Iterable[Finding], subject: Subject) -> list[Finding]:
    severities = list(Severity)
    sheets = list(dict.fromkeys([None, *(each[0].text.place.sheet for each in subject.sheets)]))
    return sorted(
        findings,
        key=lambda finding: (
            severities.index(finding.severity),
            sheets.index(finding.place.sheet) if finding.place.sheet in sheets else len(sheets),
            finding.place.row or 0,
            finding.place.column or 0,
            finding.card or 0,
        ),
    )


def list_checks(
    severities: Collection[Severity] = tuple(Severity), stages: Collection[str] = STAGES
) -> list[Check]:
    """Errors first, then warnings, then hints; each by code."""
    for stage in stages:
        _import_checks(stage)
    chosen = sorted(check for check in CHECKS.values() if check.stage in stages)
    return [c for each in Severity if each in severities for c in chosen if c.severity is each]


@cache
def _import_checks(stage: str) -> None:
    package = import_module(f"deckforge.checks.{stage}")
    for module in pkgutil.iter_modules(package.__path__):
        import_module(f"{package.__name__}.{module.name}")
