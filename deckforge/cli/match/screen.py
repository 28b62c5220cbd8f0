"""What the two ways of showing a match share."""

from abc import ABC, abstractmethod

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from deckforge.catalog.words import words_for
from deckforge.cli.match.board import BoardPicture
from deckforge.cli.match.chips import plain
from deckforge.cli.match.panels import Panels
from deckforge.games.match import Match
from deckforge.games.narration import Event
from deckforge.games.view import View

WIDEST = 110
_SIDE = 40  # columns for what stands beside a square board
_UNDER = 10  # rows for the heading, the card and the prompt


class Screen(ABC):
    def __init__(self, match: Match, console: Console) -> None:
        self.console = console
        self.words = words_for(match.deck, "play")
        self.panels = Panels(match.deck, self.words, has_tokens=match.rules.has_tokens)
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
        self.write(Text(), *self.panels.missed(view), Text(), plain(view.prompt, "bold"))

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
        players, goal = panels.players(view), plain(view.goal, "italic")
        if self.picture.is_wide or width < 2 * _SIDE - 2:
            board = self.picture.draw(view, width, height - 7)
            rows = max(len(view.players) + 1, min(height - len(board), 8))
            status = self._fitted([players, goal], [], width // 2 + 3)
            log = self._fitted([], events, width - width // 2 - 5, max(rows - 2, len(status)))
            legend = panels.legend(6 if self.picture.is_wide else 2)
            return Group(*board, legend, _beside(status, log))
        board = self.picture.draw(view, width - _SIDE, height)
        above: list[RenderableType] = [players, goal, panels.legend(2), Text()]
        return _beside(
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


def _beside(left: list[Text], right: list[Text]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(no_wrap=True)
    table.add_row(Group(*left), Group(*right))
    return table
