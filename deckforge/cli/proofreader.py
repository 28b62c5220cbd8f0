"""Proofreading in the terminal: answer, see the key, flag what is wrong."""

import shutil
import sys
import textwrap
from enum import IntEnum
from pathlib import Path

import click

from deckforge.catalog.words import Words, load_words
from deckforge.cli.pictures import locate_picture
from deckforge.cli.streams import require_stdin
from deckforge.cli.terminal import enable_line_editing, read_line, say, style_text
from deckforge.deck.matching import fingerprint, list_questions
from deckforge.games.judging import suggest
from deckforge.games.table import Precision
from deckforge.jobs.proofreading import (
    ProofreadingStatus,
    choose_questions,
    count_status,
    open_notebook,
)
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.model.deck import Deck
from deckforge.model.question import Question
from deckforge.model.text import LETTERS
from deckforge.proofreading.journal import Flag
from deckforge.proofreading.notebook import Notebook, PlacedFlag

SHORTEST_NOTE = 5  # anything longer than "next" or "ok" is a note typed without its f
_SPELLED_OUT = {"flag": "f", "skip": "s", "back": "u", "list": "l", "quit": "q", "exit": "q"}


class Move(IntEnum):
    BACK = -1
    ON = 1


def proofread(
    request: DeckRequest,
    deck: Deck,
    *,
    cards: str | None,
    categories: tuple[str, ...],
    restart: bool,
    edition: str | None = None,
) -> None:
    require_stdin()
    chosen = choose_questions(deck, cards=cards, categories=categories)
    notebook = open_notebook(request.path, deck, edition)
    if restart and notebook.exists():
        notebook.mark_unread(question for _, question in chosen)
    if sys.stdin.isatty():
        enable_line_editing()
    Proofreader(deck, notebook, chosen).run()


class Proofreader:
    def __init__(self, deck: Deck, notebook: Notebook, chosen: list[tuple[int, Question]]) -> None:
        self.deck, self.notebook, self.chosen = deck, notebook, chosen
        self.words = load_words(deck, "proofread")
        self.view = ProofreadingView(deck, self.words)
        self.questions = list_questions(deck)
        self.placed: tuple[list[Flag], list[PlacedFlag]] = ([], [])
        self.flag_numbers: dict[str, int] = {}  # a flag keeps its number while others are closed

    def run(self) -> None:
        unread = self._unread()
        self.view.opening(count_status(self.notebook, self.deck), with_keys=bool(unread))
        try:
            self._go_through(unread)
            self._offer_flags()
        except (EOFError, KeyboardInterrupt):
            pass  # there is nothing left to save
        path = self.notebook.path if self.notebook.exists() else None
        self.view.closing(count_status(self.notebook, self.deck), path, finished=not self._unread())

    def _unread(self) -> list[tuple[int, Question]]:
        read = self.notebook.which_are_read(question for _, question in self.chosen)
        return [pair for pair, done in zip(self.chosen, read, strict=True) if not done]

    def _go_through(self, unread: list[tuple[int, Question]]) -> None:
        done_before = len(self.chosen) - len(unread)
        shown: list[int] = []
        position = 0
        while position < len(unread):
            card, question = unread[position]
            is_new = not shown or position > shown[-1]
            if is_new and self.notebook.is_read(question):  # meanwhile, in the studio perhaps
                position += 1
                continue
            if is_new:
                shown.append(position)
            self.view.question(card, question, done_before + position + 1, len(self.chosen))
            if self._ask(question) is Move.ON:
                position += 1
            elif len(shown) > 1:
                position = shown[-2]
                shown.pop()
            else:
                self.view.remark("first_question")

    def _ask(self, question: Question) -> Move:
        if question.is_open:
            answer = self._reply(self.words("open_prompt"), question, ("",), takes_answers=True)
        else:
            letters = tuple(LETTERS[: len(question.variants)])
            prompt = self.words("answer_prompt", letters="/".join(letters))
            answer = self._reply(prompt, question, ("", *letters))
        if isinstance(answer, Move):
            return answer
        self.notebook.mark_read(question)
        self.view.key(question, answer)
        for placed in self._flags_on(question):  # only now: a note may give the answer away
            self.view.flag(placed, self._number(placed.flag))
        move = self._reply(self.words("next_prompt"), question, ("",), takes_notes=True)
        return move if isinstance(move, Move) else Move.ON

    def _offer_flags(self) -> None:
        if self._flags():
            self._list_flags()
        while self._flags():
            key, rest, _ = _read(self.words("last_prompt"))
            if not key:
                return
            self._obey(key, rest, None)

    def _reply(
        self,
        prompt: str,
        question: Question,
        wanted: tuple[str, ...],
        *,
        takes_notes: bool = False,
        takes_answers: bool = False,
    ) -> str | Move:
        while True:
            key, rest, line = _read(prompt)
            if not rest and key in wanted:
                return key
            if not rest and key in ("s", "u"):
                return Move.ON if key == "s" else Move.BACK
            if takes_answers and key != "f" and not _is_command(key, rest):
                return line
            self._obey(key, rest, question, line if takes_notes else "")

    def _obey(self, key: str, rest: str, question: Question | None, line: str = "") -> None:
        match key, rest, question:
            case "q", "", _:
                raise EOFError
            case "?" | "h" | "help", "", _:
                self.view.keys()
            case "l", "", _:
                self._list_flags()
            case "x", "", Question():
                self._close([placed.flag for placed in self._flags_on(question)])
            case "x", _, _ if rest.isdecimal():
                flags = [placed.flag for placed in self._flags()]
                self._close([flag for flag in flags if str(self._number(flag)) == rest])
            case "f", _, Question():
                self._flag(question, rest or _read(self.words("note_prompt"))[2])
            case _, _, Question() if len(line) >= SHORTEST_NOTE:
                self._flag(question, line)
            case _:
                self.view.remark("not_understood")

    def _flag(self, question: Question, note: str) -> None:
        card = next(card for card, each in self.chosen if each is question)
        self.notebook.flag(question, note, card)
        self.view.flagged()

    def _close(self, flags: list[Flag]) -> None:
        for flag in flags:
            self.notebook.close_flag(flag.id)
            self.view.remark("closed", number=self._number(flag))
        if not flags:
            self.view.remark("no_such_flag")

    def _list_flags(self) -> None:
        for placed in self._flags():
            self.view.flag_with_question(placed, self._number(placed.flag))
        if not self._flags():
            self.view.remark("no_flags")

    def _flags(self) -> list[PlacedFlag]:
        """Placing flags takes a pass over the deck, so it is done only when they change."""
        if (flags := self.notebook.open_flags()) != self.placed[0]:
            self.placed = flags, self.notebook.placed_flags(self.questions)
        return self.placed[1]

    def _flags_on(self, question: Question) -> list[PlacedFlag]:
        key = fingerprint(question)
        return [
            placed
            for placed in self._flags()
            if placed.found and fingerprint(placed.question) == key
        ]

    def _number(self, flag: Flag) -> int:
        return self.flag_numbers.setdefault(flag.id, len(self.flag_numbers) + 1)


def _is_command(key: str, rest: str) -> bool:
    return (key in ("q", "?", "h", "help", "l", "x") and not rest) or (
        key == "x" and rest.isdecimal()
    )


def _read(prompt: str) -> tuple[str, str, str]:
    """A typed line's first word as a key, the rest of it, and all of it."""
    line = read_line(prompt.rstrip())
    word, _, rest = line.partition(" ")
    key = word.lower().removesuffix(")")
    return _SPELLED_OUT.get(key, key), rest.strip(), line


WIDEST = 100


class ProofreadingView:
    def __init__(self, deck: Deck, words: Words) -> None:
        self.deck, self.words = deck, words
        self._picture = load_words(deck, "cards")("picture")
        self.categories = {category.id: category for category in deck.categories}

    def opening(self, status: ProofreadingStatus, *, with_keys: bool) -> None:
        _show(self.words("heading", title=self.deck.title), bold=True)
        if with_keys:
            self._progress(status)
            _show(self.words("invitation"))
            self.keys()

    def keys(self) -> None:
        letters = " ".join(
            LETTERS[: max(len(q.variants) for c in self.deck.cards for q in c.questions)]
        )
        say()
        for line in self.words("keys", letters=letters).splitlines():
            key, _, meaning = line.partition("  ")
            click.echo(f"  {style_text(f'{key:8}', bold=True)} {style_text(meaning)}")

    def question(self, card: int, question: Question, position: int, total: int) -> None:
        category = self.categories[question.category]
        where = (self.words("card", number=card), category.name, str(question.place))
        label = style_text(" · ".join(filter(None, where)), dim=True)
        say()
        click.echo(f"{style_text('■', category.color)} {position}/{total}  {label}")
        _show(question.text, bold=True)
        if question.picture:
            say(f"  {self._picture}: {locate_picture(question.picture)}")
        for letter, variant in zip(
            LETTERS, () if question.is_open else question.variants, strict=False
        ):
            _show(variant, lead=f"  {letter}) ")

    def key(self, question: Question, answer: str) -> None:
        key = f"{question.correct}) {question.answer}"
        if question.is_open:
            key = question.all_answers
            # Other words may be right too, so a difference is only shown, not called wrong.
            suggestion = suggest(answer, question, Precision())
            answer = question.correct if suggestion and suggestion.right else ""
        verdicts = {"": ("revealed", None), question.correct: ("agreed", "green")}
        phrase, color = verdicts.get(answer, ("disagreed", "red"))
        _show(self.words(phrase, answer=key), color, bold=True)
        if question.explanation:
            _show(question.explanation, lead="  ")
        if question.picture and question.credit:
            _show(f"{self._picture}: {question.credit}", lead="  ")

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
        if placed.found:
            where = [self.words("card", number=placed.card), str(placed.place)]
        say()
        _show(" · ".join(filter(None, [*where, placed.question.text])))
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
        click.echo(style_text((" " * len(lead) if index else lead) + line, color, bold=bold))
