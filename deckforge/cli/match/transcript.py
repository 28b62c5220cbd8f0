"""A match told line after line: for pipes, for screen readers, and for bots on their own."""

from rich.text import Text

from deckforge.cli.match.chips import plain
from deckforge.cli.match.screen import Screen
from deckforge.games.narration import Event
from deckforge.games.view import View


class Transcript(Screen):
    _board_is_due = True  # it is drawn once in each person's turn

    def show(self, view: View) -> None:
        if self._board_is_due and not view.bot_to_act:
            self.show_board(view)
        if (question := view.question) is None:
            self.write(*self.panels.choices(view))
        elif key := self.panels.key(question):
            self.write(*key)
        else:
            lines = [self.panels.card_title(question), *self.panels.question(question)]
            self.write(*(Text("  ") + line for line in lines))

    def tell(self, events: list[Event]) -> None:
        for event in events:
            if event.kind == "turn":
                self._board_is_due = True
                self.write(Text())
            self.write(self.panels.event(event))

    def show_answer(self, view: View) -> bool:
        return False  # the events have told it, and they stay

    def remark(self, text: str) -> None:
        self.write(plain(text))

    def show_board(self, view: View) -> None:
        self._board_is_due = False
        self.write(Text(), self.panels.heading(view))
        self.console.print(self.table_top(view, []))
