"""Any rule set's board as a picture made of characters."""

from dataclasses import replace

from rich.cells import set_cell_size
from rich.text import Text

from deckforge.cli.match.panels import PAWN_SHAPES, abbreviate_category, make_pawn_style, make_style
from deckforge.games.board import Board, Space, SpaceKind
from deckforge.games.view import View
from deckforge.layout.colors import mix
from deckforge.model.deck import Setup

_SIGNS = {
    SpaceKind.START: "»",
    SpaceKind.FINISH: "★",
    SpaceKind.CORNER: "?",
    SpaceKind.CENTRE: "★ ★ ★",
    SpaceKind.SLOT: "·",
    SpaceKind.LOGO: "★",
    SpaceKind.DOUBLE: "×2",
    SpaceKind.TRIPLE: "×3",
}
_CORNER = "#cfd3e0"
_SHADES = {SpaceKind.SLOT: 0.45, SpaceKind.LOGO: 0.25, SpaceKind.DOUBLE: 0.25}
_MARKER = "bold #ffffff on #000000"


class BoardPicture:
    def __init__(self, setup: Setup, board: Board, *, coloured: bool) -> None:
        self.setup, self.coloured = setup, coloured
        self.is_wide = board.height > 2 * board.width
        self.board = _turn_on_side(board) if self.is_wide else board

    def draw(self, view: View, width: int, height: int) -> list[Text]:
        """Its lines, as large as fits that room, but never too small for a code over a pawn."""
        board = self.board
        rows = 3 if height >= 3 * board.height and width >= 7 * board.width else 2
        columns = max(2, min(2 * rows + 1, width // board.width))
        ground = Text.assemble((" " * columns, f"on {self.setup.game.color}"))
        grid = [[ground] * board.width for _ in range(board.height * rows)]
        for space in board.spaces.values():
            tile = self._tile(space, view, space.width * columns, space.height * rows)
            for y, line in enumerate(tile, space.y * rows):
                grid[y][space.x : space.x + space.width] = [line, *[Text()] * (space.width - 1)]
        return [Text().join(line) for line in grid]

    def _tile(self, space: Space, view: View, width: int, height: int) -> list[Text]:
        top = max(0, (height - 3) // 2)
        lines = [Text()] * height
        lines[top] = self._label(space, view, width)
        pawns = [
            Text(PAWN_SHAPES[seat], make_pawn_style(player.color))
            for seat, player in enumerate(view.players)
            if player.space == space.id
        ]
        # A crowd that outgrows the tile covers its label.
        for row, start in enumerate(range(0, len(pawns), width), top + 1):
            lines[row % height] = _group_pawns(pawns[start : start + width], width)
        style = make_style(self._color(space))
        return [_centre(line, width, style) for line in lines]

    def _label(self, space: Space, view: View, width: int) -> Text:
        for key, offer in enumerate(view.offers, 1):
            if offer.value == space.id:
                return Text(f"[{key}]" if width > 2 else str(key), _MARKER)
        if space.kind in _SIGNS or space.category is None:
            label = _SIGNS.get(space.kind, "")
        else:
            label = abbreviate_category(self.setup.categories[space.category])
        framed = not self.coloured and not self.is_wide and len(label) + 2 <= width
        return Text(f"({label})" if framed else label, "bold")

    def _color(self, space: Space) -> str:
        game = self.setup.game
        if space.kind == SpaceKind.CORNER:
            return _CORNER
        own = game.accent if space.category is None else self.setup.categories[space.category].color
        return mix(own, game.color, _SHADES.get(space.kind, 0))


def _turn_on_side(board: Board) -> Board:
    """A terminal is wide and low, so a tall board's columns run from left to right."""
    spaces = {
        name: replace(s, x=board.height - s.y - s.height, y=s.x, width=s.height, height=s.width)
        for name, s in board.spaces.items()
    }
    return replace(board, width=board.height, height=board.width, spaces=spaces)


def _group_pawns(pawns: list[Text], width: int) -> Text:
    margin = Text(" " * (len(pawns) + 2 <= width), "on #ffffff")
    return Text().join([margin, *pawns, margin])


def _centre(content: Text, width: int, style: str) -> Text:
    if content.cell_len > width:
        content = Text(set_cell_size(content.plain, width), content.style)
    room = width - content.cell_len
    return Text.assemble(" " * (room // 2), content, " " * (room - room // 2), style=style)
