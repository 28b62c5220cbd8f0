"""A match on one screen that is redrawn after every step."""

from rich.console import Console, Group, RenderableType
from rich.control import Control
from rich.table import Table
from rich.text import Text

from deckforge.cli.match.chips import plain
from deckforge.cli.match.screen import Screen
from deckforge.games.match import Match
from deckforge.games.narration import Event
from deckforge.games.view import View


class LiveScreen(Screen):
    def __init__(self, match: Match, console: Console) -> None:
        super().__init__(match, console)
        self._remarks: list[Text] = []  # they are shown once, above the prompt
        self._just_answered = False
        console.line(console.height - 1)  # what the terminal held goes into its scrollback

    def show(self, view: View) -> None:
        self._draw(view, *self._card(view), *self.panels.choices(view))

    def tell(self, events: list[Event]) -> None:
        self._just_answered = any(event.kind in ("right", "wrong") for event in events)

    def show_answer(self, view: View) -> bool:
        if view.phase == "roll" and not view.bot_to_act:
            return False  # the card stays while the next player picks up the die
        self._draw(view, *self._answered_card(view))
        return True

    def remark(self, text: str) -> None:
        self._remarks.append(plain(text, "yellow"))

    def show_board(self, view: View) -> None:
        self._draw(view, *self._card(view))

    def _card(self, view: View) -> list[RenderableType]:
        if (question := view.question) is None:
            return self._answered_card(view) if self._just_answered else []
        reader = view.players[question.reader]
        alone = reader.bot or view.bot_to_act or question.reader == view.seat
        footer = Text() if alone else plain(self.words("read_by", name=reader.name), "dim")
        lines = [*self.panels.question(question), *self.panels.key(question)]
        return [self.panels.card(question, lines, footer)]

    def _answered_card(self, view: View) -> list[RenderableType]:
        if (card := view.last_answered) is None:
            return []
        verdict, style = ("action_right", "green") if card.right else ("action_wrong", "red")
        footer = f" {view.players[card.seat].name}: {self.words(verdict)} "
        badge = Text.assemble(plain(footer, f"bold reverse {style}"))
        return [self.panels.card(card, self.panels.answered(card), badge)]

    def _draw(self, view: View, *under: RenderableType) -> None:
        heading = Table.grid(expand=True, padding=(0, 2))
        heading.add_column()
        heading.add_column(justify="right")
        heading.add_row(self.panels.heading(view), plain(self.words("keys_short"), "dim"))
        frame = Group(heading, self.table_top(view, view.events), *under, *self._remarks)
        self._remarks = []
        with self.console:  # one write, so that nothing flickers
            self.console.control(Control.home())
            self.console.out("\x1b[J", end="")  # a full clear would fill the scrollback
            self.console.print(frame, width=self.width)
