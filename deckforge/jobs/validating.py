"""Validating: a deck's findings, notes and summary."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from deckforge.catalog.languages import name_language
from deckforge.catalog.words import load_words
from deckforge.checks.registry import CONTENT, Subject
from deckforge.checks.running import run_checks
from deckforge.games.spec import load_spec
from deckforge.jobs.proofreading import ProofreadingStatus, read_status
from deckforge.jobs.steps.editions import join_findings, read_editions
from deckforge.jobs.steps.fitting import FittedDeck, fit_loaded
from deckforge.jobs.steps.loading import DeckRequest, arrange_language
from deckforge.model.deck import Category, Setup
from deckforge.model.draft import Arrangement
from deckforge.model.findings import Finding, Severity
from deckforge.model.progress import show_progress
from deckforge.model.text import LETTERS, pluralize, quote, quote_argument
from deckforge.proofreading.notebook import PlacedFlag


@dataclass(frozen=True)
class Summary:
    cards: int
    questions: int
    categories: list[tuple[Category, int]]  # with how many questions each has on cards
    letters: dict[str, int]  # how often each is correct
    severities: dict[Severity, int]

    @property
    def counts(self) -> str:
        return ", ".join(pluralize(count, severity) for severity, count in self.severities.items())

    def share(self, letter: str) -> float:
        return self.letters[letter] / (sum(self.letters.values()) or 1)

    def as_json(self) -> dict[str, object]:
        return {
            "cards": self.cards,
            "questions": self.questions,
            "categories": [
                {"id": category.id, "name": category.name, "questions": count}
                for category, count in self.categories
            ],
            "letters": self.letters,
            **{f"{severity}s": count for severity, count in self.severities.items()},
        }


def summarize(arrangement: Arrangement, findings: Iterable[Finding]) -> Summary:
    questions, cards = arrangement.draft.questions, arrangement.cards
    lettered = [question for question in questions if not question.is_open]
    correct = Counter(question.correct for question in lettered)
    letters = LETTERS[: max((len(question.variants) for question in lettered), default=0)]
    severities = Counter(finding.severity for finding in findings)
    return Summary(
        cards=len(cards),
        questions=len(questions),
        categories=[
            (category, sum(card.questions[slot] is not None for card in cards))
            for slot, category in enumerate(arrangement.setup.categories)
        ],
        letters={letter: correct[index] for index, letter in enumerate(letters)},
        severities={severity: severities[severity] for severity in Severity},
    )


def group_by_code(findings: Iterable[Finding]) -> list[list[Finding]]:
    groups: dict[str, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(finding.code, []).append(finding)
    return list(groups.values())


def describe_place(finding: Finding, *, with_language: bool = False) -> str:
    """The finding's cell; failing that its card, or its sheet."""
    place = str(finding.place) or "whole deck"
    if finding.card is not None and not finding.place.row:
        place = f"card {finding.card}"
    return f"{finding.language}: {place}" if with_language else place


def describe_game(setup: Setup) -> str:
    """`ring game (film), in Czech`."""
    game = setup.game
    name = "" if game.name in (game.rule_set, game.plain_name, "own") else f" ({game.name})"
    return f"{load_spec(setup).description}{name}, in {name_language(setup.language)}"


FORMAT = "deckforge-report"
VERSION = 1

_QUICK_CHECKS = ("missing-translation", "translation-key-differs")
_FLAG_STATES = {
    "unchanged": "",
    "edited": " It has been edited since.",
    "gone": " It is no longer in the deck.",
}


@dataclass(frozen=True)
class EditionSummary:
    """Unless it `is_checked`, its findings are only its gaps and its other keys."""

    language: str
    questions: int
    translated: int
    unjudged: int  # translations whose variants might be in another order unnoticed
    severities: Counter[Severity]
    is_checked: bool

    @property
    def text(self) -> str:
        shown = (Severity.ERROR, Severity.WARNING)
        parts = [pluralize(self.severities[each], each) for each in shown if self.severities[each]]
        parts = parts or ["no errors or warnings"] * self.is_checked
        if self.translated < self.questions or not self.is_checked:
            parts.insert(0, f"{self.translated:,} of {self.questions:,} translated")
        if self.unjudged:
            parts.append(f"{pluralize(self.unjudged, 'translation')} could not be judged")
        more = "" if self.is_checked else f" To check it in full: --language {self.language}"
        return f"{name_language(self.language)}: {', '.join(parts)}.{more}"

    def as_json(self) -> dict[str, object]:
        counts = {f"{severity}s": self.severities[severity] for severity in Severity}
        values = {name: getattr(self, name) for name in ("language", "translated", "unjudged")}
        return values | {"checked": self.is_checked} | counts


def _summarize_edition(subject: Subject, findings: list[Finding] | None = None) -> EditionSummary:
    arrangement, is_checked = subject.arrangement, findings is not None
    if findings is None:
        findings = run_checks(subject, stages=[CONTENT], only=_QUICK_CHECKS)
    return EditionSummary(
        arrangement.setup.language,
        len(arrangement.draft.questions),
        len(subject.questions),
        sum(not each.is_judged for each in subject.translations)
        if arrangement.first and is_checked
        else 0,
        Counter(finding.severity for finding in findings),
        is_checked,
    )


@dataclass(frozen=True)
class Validation:
    """Of all editions, `loaded` is the first with the findings of each."""

    loaded: FittedDeck
    summary: Summary
    proofreading: ProofreadingStatus | None
    strict: bool
    editions: Sequence[EditionSummary] = ()  # none for a deck without translations

    @property
    def passed(self) -> bool:
        severities = self.summary.severities
        return not (severities[Severity.ERROR] or (self.strict and severities[Severity.WARNING]))

    @property
    def verdict(self) -> str:
        if self.summary.severities[Severity.ERROR]:
            return "Mend the errors before printing."
        if not self.passed:
            return "With --strict, the warnings must be mended or ignored."
        if self.summary.severities[Severity.WARNING]:
            return "Ready to print, but look at the warnings first."
        if holds_only_examples(self.loaded.arrangement):
            return "It holds only the example so far: write your own questions over it."
        return "Ready to print."

    @property
    def has_several_languages(self) -> bool:
        return sum(edition.is_checked for edition in self.editions) > 1

    @property
    def fixable(self) -> int:
        """How many findings `deckforge fix` can mend."""
        return sum(finding.fix is not None for finding in self.loaded.findings)

    @property
    def fixable_text(self) -> str:
        """That count with the command to type, or nothing."""
        arrangement = self.loaded.arrangement
        command = f"deckforge fix {quote_argument(self.loaded.request.path)}"
        if self.has_several_languages:
            command += " --language all"
        elif arrangement.first:
            command += f" --language {arrangement.setup.language}"
        count = self.fixable
        return f"{pluralize(count, 'finding')} can be mended with: {command}" if count else ""

    @property
    def notes(self) -> list[str]:
        """What was understood, assumed and skipped."""
        comments = self.proofreading.other_comments if self.proofreading else ()
        return [*self.loaded.arrangement.draft.notes, *self.loaded.design.notes, *comments]

    @property
    def flags(self) -> list[PlacedFlag]:
        return self.proofreading.flags if self.proofreading else []

    @property
    def proofread(self) -> str | None:
        """How far proofreading has come, if it has begun."""
        if not (status := self.proofreading):
            return None
        return status.problem or (
            f"{status.read:,} of {pluralize(status.total, 'question')} "
            f"({status.read * 100 // (status.total or 1)}%), "
            f"{pluralize(len(status.flags), 'open flag')}"
        )

    def as_json(self) -> dict[str, object]:
        setup = self.loaded.arrangement.setup
        return {
            "format": FORMAT,
            "version": VERSION,
            "file": self.loaded.request.path.name,
            "title": setup.title,
            "language": setup.language,
            "game": {"name": setup.game.name, "rule_set": setup.game.rule_set},
            "passed": self.passed,
            "notes": self.notes,
            "findings": [finding.as_json() for finding in self.loaded.findings],
            "summary": self.summary.as_json(),
            "proofreading": self.proofreading and self.proofreading.as_json(),
            "editions": [edition.as_json() for edition in self.editions],
        }


@show_progress("Checking")
def validate_deck(
    request: DeckRequest, *, ignore: Collection[str] = (), strict: bool = False
) -> Validation:
    checked = fit_editions(request, ignore)
    loaded = replace(checked[0], findings=join_findings([each.findings for each in checked]))
    arrangement, editions = loaded.arrangement, []
    if (request.wants_all and len(checked) > 1) or arrangement.first:
        editions = [
            _summarize_edition(Subject(each.arrangement), each.findings) for each in checked
        ]
    else:
        others = (
            arrange_language(request, arrangement, each) for each in arrangement.languages[1:]
        )
        editions = [_summarize_edition(Subject(other)) for other in others]
    return Validation(
        loaded,
        summarize(arrangement, loaded.findings),
        read_status(request.path, arrangement),
        strict,
        editions,
    )


def fit_editions(request: DeckRequest, ignore: Collection[str] = ()) -> list[FittedDeck]:
    every = tuple(Severity)
    editions = read_editions(request, severities=every, ignore=ignore)
    return [fit_loaded(edition, every, ignore) for edition in editions]


def describe_flag(placed: PlacedFlag) -> str:
    note = " ".join(placed.flag.note.split()) or "no note"
    question = quote(placed.question.text)
    how = "has a comment" if placed.comment else "was flagged"
    stop = "" if note.endswith((".", "?", "!")) else "."
    return f"{question} {how}: {note}{stop}{_FLAG_STATES[placed.state]}"


def holds_only_examples(arrangement: Arrangement) -> bool:
    """Whether it is a starter workbook in which nothing has been written yet."""
    if len(arrangement.cards) != 1:
        return False
    examples = load_words(arrangement.setup, "workbook").phrases["examples"]
    texts = {example[0] for example in examples}
    return all(question.text.text in texts for question in arrangement.draft.questions)
