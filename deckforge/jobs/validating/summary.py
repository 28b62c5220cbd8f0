"""A deck in figures, and its findings gathered by code."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from deckforge.catalog.languages import language_name
from deckforge.model.deck import Category, Setup
from deckforge.model.draft import Arrangement
from deckforge.model.findings import Finding, Severity
from deckforge.model.text import LETTERS, counted

_RULE_SETS = {"ring": "ring game", "pathways": "pathways game", "none": "cards without a board"}


@dataclass(frozen=True)
class Summary:
    cards: int
    questions: int
    categories: list[tuple[Category, int]]  # with how many questions each has on cards
    letters: dict[str, int]  # how often each is correct
    severities: dict[Severity, int]

    @property
    def counts(self) -> str:
        return ", ".join(counted(count, severity) for severity, count in self.severities.items())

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
    correct = Counter(question.correct for question in questions)
    letters = LETTERS[: max((len(question.variants) for question in questions), default=0)]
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


def by_code(findings: Iterable[Finding]) -> list[list[Finding]]:
    groups: dict[str, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(finding.code, []).append(finding)
    return list(groups.values())


def whereabouts(finding: Finding) -> str:
    """The finding's cell; failing that its card, or its sheet."""
    if finding.card is not None and not finding.place.row:
        return f"card {finding.card}"
    return str(finding.place) or "whole deck"


def described(setup: Setup) -> str:
    """`ring game (film), in Czech`."""
    game = setup.game
    name = "" if game.name in (game.rule_set, "cards", "own") else f" ({game.name})"
    return f"{_RULE_SETS[game.rule_set]}{name}, in {language_name(setup.language)}"
