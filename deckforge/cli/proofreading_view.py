"""What the proofreader shows, in the deck's language."""

import shutil
import sys
import textwrap
from pathlib import Path

import click

from deckforge.catalog.words import Words
from deckforge.cli.terminal import say, styled
from deckforge.jobs.proofreading import ProofreadingStatus
from deckforge.model.deck import Deck, Question
from deckforge.model.text import LETTERS
from deckforge.proofreading.following import PlacedFlag

WIDEST = 100


class ProofreadingView:
    def __init__(self, deck: Deck, words: Words) -> None:
        self.deck, self.words = deck, words
        self.categories = {category.id: category for category in deck.categories}

    def opening(self, status: ProofreadingStatus, *, with_keys: bool) -> None:
        _show(self.words("heading", title=self.deck.title), bold=True)
        if with_keys:
            self._progress(status)
            _show(self.words("invitation"))
            self.keys()

    def keys(self) -> None:
        letters = " ".join(LETTERS[: len(self.deck.cards[0].questions[0].variants)])
        say()
        for line in self.words("keys", letters=letters).splitlines():
            key, _, meaning = line.partition("  ")
            click.echo(f"  {styled(f'{key:8}', bold=True)} {styled(meaning)}")

    def question(self, card: int, question: Question, position: int, total: int) -> None:
        category = self.categories[question.category]
        where = (self.words("card", number=card), category.name, str(question.place))
        label = styled(" · ".join(filter(None, where)), dim=True)
        say()
        click.echo(f"{styled('■', category.color)} {position}/{total}  {label}")
        _show(question.text, bold=True)
        for letter, variant in zip(LETTERS, question.variants, strict=False):
            _show(variant, lead=f"  {letter}) ")

    def key(self, question: Question, answer: str) -> None:
        verdicts = {"": ("revealed", None), question.correct: ("agreed", "green")}
        phrase, color = verdicts.get(answer, ("disagreed", "red"))
        _show(self.words(phrase, answer=f"{question.correct}) {question.answer}"), color, bold=True)
        if question.explanation:
            _show(question.explanation, lead="  ")

    def flagged(self) -> None:
        _show(self.words("flagged"), "yellow", lead="⚑ ")

    def flag(self, placed: PlacedFlag, number: int) -> None:
        _show(placed.flag.note or self.words("no_note"), "yellow", lead=f"⚑ {number}  ")
        if placed.state == "edited":
            was = placed.flag.question
            variants = "  ".join(
                f"{letter}) {variant}{' ✓' * (letter == was.correct)}"
                for letter, variant in zip(LETTERS, was.variants, strict=False)
            )
            _show(f"{self.words('edited', number=number)}\n{was.text}\n{variants}", lead="     ")

    def flag_with_question(self, placed: PlacedFlag, number: int) -> None:
        where = [self.words("gone")]
        if placed.spot:
            where = [self.words("card", number=placed.spot.card), str(placed.place)]
        say()
        _show(" · ".join(filter(None, [*where, (placed.spot or placed.flag.question).text])))
        self.flag(placed, number)

    def remark(self, phrase: str, **blanks: object) -> None:
        _show(self.words(phrase, **blanks))

    def closing(self, status: ProofreadingStatus, path: Path | None, *, finished: bool) -> None:
        say()
        self._progress(status)
        self.remark("finished" if finished else "resume")
        if path:
            say(self.words("saved", path=path))

    def _progress(self, status: ProofreadingStatus) -> None:
        self.remark("progress", read=status.read, total=status.total, flags=len(status.flags))


def _show(text: str, color: str | None = None, *, bold: bool = False, lead: str = "") -> None:
    """On a terminal, lines break between words, under the end of `lead`."""
    lines = text.split("\n")
    if sys.stdout.isatty():
        width = max(min(shutil.get_terminal_size().columns, WIDEST) - len(lead) - 1, 20)
        lines = [part for line in lines for part in textwrap.wrap(line, width)]
    for index, line in enumerate(lines):
        click.echo(styled((" " * len(lead) if index else lead) + line, color, bold=bold))
