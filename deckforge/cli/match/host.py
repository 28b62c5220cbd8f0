"""Hosts a match: prompts the people, lets the bots play, and obeys the keys."""

import time

from rich.console import Console

from deckforge.catalog.templates import is_sample
from deckforge.catalog.words import Words
from deckforge.cli.match.replies import Command, command_in, list_keys, parse_action
from deckforge.cli.match.screens import LiveScreen, Screen, Transcript
from deckforge.cli.terminal import enable_line_editing, is_interactive, notify, read_line, say
from deckforge.games.bots import choose_bot_action
from deckforge.games.match import REPLACE, SAY
from deckforge.games.narration import Narrator
from deckforge.games.rules import Action
from deckforge.games.view import View, build_view
from deckforge.jobs.matches import RunningMatch
from deckforge.jobs.proofreading import open_notebook
from deckforge.model.errors import DeckforgeError
from deckforge.model.text import quote_argument

_READING = 2.5  # pauses that a bot's question, and then its key, stay on the screen


class Host:
    def __init__(self, running: RunningMatch, screen: Screen, pause: float) -> None:
        """`pause` is the seconds that a bot takes over a step."""
        self.running, self.screen, self.pause = running, screen, pause
        self.match = running.match
        self.narrator = Narrator(self.match)
        self.words: Words = self.narrator.words

    def run(self) -> None:
        try:
            while self.match.winner is None:
                self._step(build_view(self.match))
        except (EOFError, KeyboardInterrupt):
            if self.match.winner is None:
                self._leave()
                return
        self.screen.close(build_view(self.match))

    def _step(self, view: View) -> None:
        self.screen.show(view)
        if view.bot_to_act:
            time.sleep(self.pause * (_READING if view.question else 1))
            self._act(choose_bot_action(self.match))
            return
        keys = list_keys(view, self.words)
        line = read_line(f"{view.prompt} {keys}")
        variants = self.match.asked.question.variants if self.match.asked else ()
        if command := command_in(line, variants, typing=SAY in self.match.actions):
            self._obey(command)
        elif action := parse_action(line, view, self.words):
            self._act(action)
        else:
            self.screen.remark(self.words("choose_from", keys=keys))

    def _act(self, action: Action) -> None:
        history, told = self.match.history, len(self.match.history)
        self.running.act(action)
        self.screen.tell([e for step in history[told:] for e in self.narrator.events(step)])
        step = history[-1]
        # Only a table's verdict is worth a wait at the very end: a slip there can still be undone.
        if step.right is None or (self.match.winner is not None and action.kind != "verdict"):
            return
        if not self.match.table.players[step.actor].bot:
            self._let_read()
        elif self.screen.show_answer(build_view(self.match)):
            time.sleep(self.pause * _READING)

    def _let_read(self) -> None:
        step = self.match.step
        while self.match.step == step and self.screen.show_answer(build_view(self.match)):
            command = command_in(read_line(f"{self.words('go_on')} [{self.words('enter')}]"))
            if command is None:
                return
            self._obey(command, looking_back=True)

    def _obey(self, command: Command, *, looking_back: bool = False) -> None:
        match command.name:
            case "quit":
                raise EOFError
            case "undo" if self.match.can_undo:
                self.running.undo()
                self.screen.tell([])
                self.screen.remark(self.words("undone"))
            case "undo":
                self.screen.remark(self.words("nothing_to_undo"))
            case "flag":
                self.screen.remark(self._flag(command.note, looking_back=looking_back))
            case "replace" if self.match.can_replace and not looking_back:
                self._act(REPLACE)
            case "replace":
                self.screen.remark(self.words("nothing_to_replace"))
            case "board":
                self.screen.show_board(build_view(self.match))
            case _:
                self.screen.remark(self.words("keys"))

    def _flag(self, note: str, *, looking_back: bool) -> str:
        """Flag the question in sight: the one on the table, or else the last one asked."""
        earlier = (step.asked for step in reversed(self.match.history) if step.asked)
        asked = (None if looking_back else self.match.asked) or next(earlier, None)
        if asked is None:
            return self.words("nothing_to_flag")
        card = {"number": asked.card.number, "category": self.narrator.category(asked.category)}
        note = note or read_line(self.words("flag_note", **card))
        try:
            notebook = open_notebook(self.running.deck_path, edition=self.running.edition)
            notebook.flag(asked.question, note, asked.card.number)
        except DeckforgeError as error:  # damaged notes are no reason to end the match
            return str(error)
        return self.words("flagged", **card)

    def _leave(self) -> None:
        path = self.running.deck_path
        deck = path.stem if is_sample(path) else quote_argument(path)
        deck += f" --language {self.running.edition}" if self.running.edition else ""
        phrase = "left" if self.running.leave() else "left_unsaved"
        say(self.words(phrase, command=f"deckforge play {deck} --resume"))


BOT_PAUSE = 0.8


def host_match(
    running: RunningMatch, notices: list[str], *, pause: float | None, plain: bool
) -> None:
    match, console = running.match, Console(highlight=False)
    has_people = running.has_people
    can_redraw = is_interactive() and not (
        plain or console.is_dumb_terminal or console.legacy_windows
    )
    live = can_redraw and (has_people or bool(pause))
    if is_interactive():
        enable_line_editing()
    screen = LiveScreen(match, console) if live else Transcript(match, console)
    running.notify = screen.remark if live else notify  # a redraw would wipe stderr's lines
    for notice in notices:
        running.notify(notice)
    names = ", ".join(player.name for player in match.table.players)
    screen.remark(screen.words("opening", title=match.deck.title, names=names, seed=match.seed))
    if has_people and not live:
        screen.remark(screen.words("keys"))
    Host(running, screen, BOT_PAUSE * live if pause is None else pause).run()
