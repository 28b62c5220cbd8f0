"""The two ways of showing a match: one screen that is redrawn, or line after line."""

from abc import ABC, abstractmethod

from rich.console import Console, Group, RenderableType
from rich.control import Control
from rich.table import Table
from rich.text import Text

from deckforge.catalog.words import load_words
from deckforge.cli.match.board import BoardPicture
from deckforge.cli.match.panels import Panels, make_text
from deckforge.cli.pictures import locate_picture
from deckforge.games.match import Match
from deckforge.games.narration import Event
from deckforge.games.view import View

WIDEST = 110
_SIDE = 40  # columns for what stands beside a square board
_UNDER = 10  # rows for the heading, the card and the prompt


class Screen(ABC):
    def __init__(self, match: Match, console: Console) -> None:
        self.console, self._match = console, match
        self.words = load_words(match.deck, "play")
        self.panels = Panels(match.deck, self.words, has_tokens=match.spec.has_tokens)
        coloured = console.color_system is not None and not console.no_color
        self.picture = BoardPicture(match.deck, match.rules.board, coloured=coloured)

    @abstractmethod
    def show(self, view: View) -> None:
        """The position, before someone acts."""

    @abstractmethod
    def tell(self, events: list[Event]) -> None:
        """What an action did."""

    @abstractmethod
    def show_answer(self, view: View) -> bool:
        """True if the key just shown must be read now, because the next step will replace it."""

    @abstractmethod
    def remark(self, text: str) -> None:
        """A word from the program, such as that a question has been flagged."""

    @abstractmethod
    def show_board(self, view: View) -> None:
        """The board, now."""

    def close(self, view: View) -> None:
        self.show_board(view)
        self.write(Text(), *self.panels.missed(view), Text(), make_text(view.prompt, "bold"))

    def picture_line(self) -> list[Text]:
        """Where to see the picture of the question that is asked."""
        asked = self._match.asked
        if not (asked and (picture := asked.question.picture)):
            return []
        label, address = load_words(self._match.deck, "cards")("picture"), locate_picture(picture)
        link = f"link {address}" if address.startswith("file:") else ""
        return [Text.assemble(make_text(f"{label}: "), make_text(address, link), overflow="fold")]

    def write(self, *lines: Text) -> None:
        """A pipe gets whole lines, so that a question can be searched for."""
        for line in lines:
            self.console.print(line, soft_wrap=not self.console.is_terminal)

    @property
    def width(self) -> int:
        return min(self.console.width, WIDEST)

    def table_top(self, view: View, events: list[Event]) -> RenderableType:
        """The board with the players, and as many of the latest events as there is room for."""
        width, height, panels = self.width, self.console.height - _UNDER, self.panels
        players, goal = panels.players(view), make_text(view.goal, "italic")
        if self.picture.is_wide or width < 2 * _SIDE - 2:
            board = self.picture.draw(view, width, height - 7)
            rows = max(len(view.players) + 1, min(height - len(board), 8))
            status = self._fitted([players, goal], [], width // 2 + 3)
            log = self._fitted([], events, width - width // 2 - 5, max(rows - 2, len(status)))
            legend = panels.legend(6 if self.picture.is_wide else 2)
            return Group(*board, legend, _put_beside(status, log))
        board = self.picture.draw(view, width - _SIDE, height)
        above: list[RenderableType] = [players, goal, panels.legend(2), Text()]
        return _put_beside(
            board, self._fitted(above, events, width - board[0].cell_len - 2, len(board))
        )

    def _fitted(
        self, above: list[RenderableType], events: list[Event], width: int, rows: int = 0
    ) -> list[Text]:
        """Lines of exactly this width: all of `above`, then the last events up to `rows`."""

        def lines(parts: list[RenderableType]) -> list[Text]:
            options = self.console.options.update_width(max(width, 1))
            rendered = self.console.render_lines(Group(*parts), options)
            return [Text.assemble(*((s.text, s.style or "") for s in line)) for line in rendered]

        top = lines(above)
        log = lines([self.panels.event(event) for event in events if event.kind != "explanation"])
        room = max(0, rows - len(top)) if events else 0
        return top + log[max(0, len(log) - room) :] + [Text()] * (room - len(log))


def _put_beside(left: list[Text], right: list[Text]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(no_wrap=True)
    table.add_row(Group(*left), Group(*right))
    return table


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
        self._remarks.append(make_text(text, "yellow"))

    def show_board(self, view: View) -> None:
        self._draw(view, *self._card(view))

    def _card(self, view: View) -> list[RenderableType]:
        if (question := view.question) is None:
            return self._answered_card(view) if self._just_answered else []
        reader = view.players[question.reader]
        alone = reader.bot or view.bot_to_act or question.reader == view.seat
        footer = Text() if alone else make_text(self.words("read_by", name=reader.name), "dim")
        lines = [*self.panels.question(question), *self.picture_line(), *self.panels.key(question)]
        return [self.panels.card(question, lines, footer)]

    def _answered_card(self, view: View) -> list[RenderableType]:
        if (card := view.last_answered) is None:
            return []
        verdict, style = ("action_right", "green") if card.right else ("action_wrong", "red")
        footer = f" {view.players[card.seat].name}: {self.words(verdict)} "
        badge = Text.assemble(make_text(footer, f"bold reverse {style}"))
        return [self.panels.card(card, self.panels.answered(card), badge)]

    def _draw(self, view: View, *under: RenderableType) -> None:
        heading = Table.grid(expand=True, padding=(0, 2))
        heading.add_column()
        heading.add_column(justify="right")
        heading.add_row(self.panels.heading(view), make_text(self.words("keys_short"), "dim"))
        frame = Group(heading, self.table_top(view, view.events), *under, *self._remarks)
        self._remarks = []
        with self.console:  # one write, so that nothing flickers
            self.console.control(Control.home())
            self.console.out("\x1b[J", end="")  # a full clear would fill the scrollback
            self.console.print(frame, width=self.width)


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
            lines += self.picture_line()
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
        self.write(make_text(text))

    def show_board(self, view: View) -> None:
        self._board_is_due = False
        self.write(Text(), self.panels.heading(view))
        self.console.print(self.table_top(view, []))
