"""Tabletop Simulator: picture sheets, and a saved object that lays the game out."""

import gc
import json
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple, SupportsBytes

from deckforge.games.spec import require_board_game
from deckforge.games.table import PAWN_COLORS
from deckforge.layout.board.drawing import draw_whole_board
from deckforge.layout.cards.design import CardDesign
from deckforge.layout.cards.faces import PrintedCard, draw_face
from deckforge.layout.cards.fitting import FittedCard
from deckforge.layout.cards.pictures import PictureCard, list_picture_cards
from deckforge.layout.components.die import EDGE, build_die_faces
from deckforge.layout.components.tokens import DIAMETER, draw_token
from deckforge.layout.document import Document
from deckforge.layout.drawing import Box, Drawing, Group, Item, Shape, Side, Size, place_items
from deckforge.layout.look import Look
from deckforge.layout.shapes import rectangle
from deckforge.model.deck import Category
from deckforge.model.picture import QuestionPicture
from deckforge.model.progress import with_progress
from deckforge.render.pdf import render_pdf
from deckforge.render.pdfium import rasterise_page
from deckforge.render.workers import Workers
from deckforge.storage.spool import Spool

SAVED_OBJECT = "game.json"
_BOARD_SCALE = 12  # a tile is two units wide, and a card about three long
_BESIDE_BOARD = _BOARD_SCALE + 4
_BOX, _CIRCLE, _SIX_SIDED = 0, 2, 1

TableObject = dict[str, object]


class Art(NamedTuple):
    drawing: Drawing
    pixels: float  # on its longer side


def write_tts(cards: Sequence[FittedCard], folder: Path) -> dict[str, SupportsBytes]:
    table = _Table(cards, folder)
    things = [table.deck(cards, "cards", table.look.setup.title, 0)]
    if pictures := list_picture_cards(cards):
        things.append(table.deck(pictures, "pictures", table.look.words("cards")("picture"), -10))
    if table.look.setup.game.has_board:
        things += [table.board(), table.die(), *table.pawns(), *table.tokens()]
    things[0]["Description"] = _escape_markup(table.look.setup.credits or "")
    for number, thing in enumerate(things, 1):
        thing["GUID"] = f"df{number:04x}"
    saved = {"SaveName": table.look.setup.title, "GameMode": "", "ObjectStates": things}
    files = _make_pictures(table.art, table.look, 2 * len(cards))
    return files | {SAVED_OBJECT: json.dumps(saved, indent=1).encode()}


def _make_pictures(
    art: Mapping[str, Callable[[], Art]], look: Look, faces: int
) -> dict[str, SupportsBytes]:
    """Workers rasterise the pictures while the next is drawn."""

    def paint(draw: Callable[[], Art]) -> tuple[bytes, float]:
        drawing, pixels = draw()
        pdf = render_pdf(Document("picture", 1, [drawing].__getitem__, ""), look.setup)
        gc.collect(0)  # a canvas is full of cycles, and the program turns the collector off
        return pdf, pixels / max(drawing.size) * 25.4

    files, spool = {}, Spool()
    names = sorted(art, key=lambda name: name != "board.png")  # the slowest, so not the last
    with Workers(faces, rasterise_page.__module__) as workers:
        pictures = workers.starmap(rasterise_page, (paint(art[name]) for name in names))
        for name, png in zip(with_progress(names, "Drawing"), pictures, strict=True):
            files[name] = spool.keep(png)
    return files


class _Table:
    def __init__(self, cards: Sequence[FittedCard], folder: Path) -> None:
        self.design, self._sheets = cards[0].front.design, count(1)
        self.look = self.design.look
        self.art: dict[str, Callable[[], Art]] = {}  # by file name
        self._folder = folder.absolute()

    def deck(self, pile: Sequence[PrintedCard], name: str, title: str, z: float) -> TableObject:
        """Questions up: the answers are on the backs."""
        sheets, cards = {}, []
        sideways = self.design.size.width > self.design.size.height
        # Hidden when face down, a card would show the neutral picture for its answers.
        manner = {"SidewaysCard": sideways, "HideWhenFaceDown": False}
        for start in range(0, len(pile), CARDS_PER_SHEET):
            own, number = pile[start : start + CARDS_PER_SHEET], next(self._sheets)
            grid = choose_grid(len(own))
            sheet = {
                "FaceURL": self._keep(
                    f"{name}-{number}-fronts", partial(draw_card_sheet, own, self.design, "front")
                ),
                "BackURL": self._keep(
                    f"{name}-{number}-backs", partial(draw_card_sheet, own, self.design, "back")
                ),
                "NumWidth": grid.columns,
                "NumHeight": grid.rows,
                "BackIsHidden": False,
                "UniqueBack": True,
            }
            sheets[str(number)] = sheet
            cards += [
                _make_object("Card", _name_card(fitted), _BESIDE_BOARD, z)
                | {"CardID": number * 100 + slot, "CustomDeck": {str(number): sheet}, **manner}
                for slot, fitted in enumerate(own)
            ]
        if len(cards) == 1:  # the simulator has no deck of one
            return cards[0]
        return _make_object("DeckCustom", title, _BESIDE_BOARD, z) | {
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": sheets,
            "ContainedObjects": cards,
            **manner,
        }

    def board(self) -> TableObject:
        address = self._keep("board", lambda: Art(draw_whole_board(self.look), LARGEST))
        board = _make_object("Custom_Tile", self.look.setup.title, 0, 0, _BOARD_SCALE, height=1)
        return board | _tile(_BOX, address, "") | {"Locked": True}

    def die(self) -> TableObject:
        address = self._keep("die", partial(draw_die_picture, self.look))
        image = {"ImageURL": address, "CustomDice": {"Type": _SIX_SIDED}}
        return _make_object("Custom_Dice", "", _BESIDE_BOARD, -5, 1.5) | {"CustomImage": image}

    def pawns(self) -> Iterator[TableObject]:
        for seat, color in enumerate(PAWN_COLORS[: require_board_game(self.look.setup).seats]):
            tint = {
                c: round(n / 255, 3) for c, n in zip("rgb", bytes.fromhex(color[1:]), strict=True)
            }
            pawn = _make_object("PlayerPawn", str(seat + 1), _BESIDE_BOARD, 4 + 1.5 * seat)
            yield pawn | {"ColorDiffuse": tint}

    def tokens(self) -> Iterator[TableObject]:
        look, each = self.look, require_board_game(self.look.setup).tokens_per_category
        for row, category in enumerate(look.setup.categories if each else ()):
            front = self._keep(
                f"token-{row + 1}-front", partial(draw_token_picture, look, category, "front")
            )
            back = self._keep(
                f"token-{row + 1}-back", partial(draw_token_picture, look, category, "back")
            )
            for level in range(each):
                place = -_BESIDE_BOARD, 5 - 2 * row
                token = _make_object(
                    "Custom_Tile", category.name, *place, 0.7, height=1.2 + 0.2 * level
                )
                yield token | _tile(_CIRCLE, front, back)

    def _keep(self, name: str, draw: Callable[[], Art]) -> str:
        """The simulator takes a path as it stands, without a URL's escapes."""
        self.art[f"{name}.png"] = draw
        return f"file:///{(self._folder / f'{name}.png').as_posix().lstrip('/')}"


def _name_card(card: PrintedCard) -> str:
    return card.tag if isinstance(card, PictureCard) else str(card.card.number)


def _make_object(
    kind: str, name: str, x: float, z: float, scale: float = 1, *, height: float = 2
) -> TableObject:
    transform = {"posX": x, "posY": round(height, 2), "posZ": z, "rotX": 0, "rotY": 180, "rotZ": 0}
    transform |= {"scaleX": scale, "scaleY": 1 if kind == "Custom_Tile" else scale, "scaleZ": scale}
    white = dict.fromkeys("rgb", 1)
    return {
        "Name": kind,
        "Nickname": _escape_markup(name),
        "Transform": transform,
        "ColorDiffuse": white,
    }


def _escape_markup(text: str) -> str:
    """Square brackets are the simulator's markup."""
    return text.replace("[", "(").replace("]", ")")


def _tile(shape: int, front: str, back: str) -> TableObject:
    tile = {"Type": shape, "Thickness": 0.1, "Stackable": False, "Stretch": True}
    return {"CustomImage": {"ImageURL": front, "ImageSecondaryURL": back, "CustomTile": tile}}


COLUMNS, ROWS = 10, 7
# The last slot is what others see of a card in a hand. The back would show them the answers.
CARDS_PER_SHEET = COLUMNS * ROWS - 1
LARGEST = 4096  # pixels a side
_SHARPEST = 300 / 25.4  # pixels a millimetre
_DIE_CELLS = ((0, 2), (0, 1), (1, 2), (1, 1), (2, 1), (2, 2))  # of faces 1 to 6, in a 3 × 3 grid


class Grid(NamedTuple):
    columns: int
    rows: int


def choose_grid(cards: int) -> Grid:
    """Fewer slots leave more pixels for each. The simulator wants at least two each way."""
    columns = min(COLUMNS, max(2, math.ceil(math.sqrt((cards + 1) * COLUMNS / ROWS))))
    return Grid(columns, max(2, math.ceil((cards + 1) / columns)))


def draw_card_sheet(cards: Sequence[PrintedCard], design: CardDesign, side: Side) -> Art:
    """The simulator's cards stand upright, so a landscape card is turned clockwise."""
    grid = choose_grid(len(cards))
    size, look = design.size, design.look
    upright = Size(*sorted(size))
    scale = min(
        LARGEST // grid.columns / upright.width, LARGEST // grid.rows / upright.height, _SHARPEST
    )
    cell = Size(*(math.floor(length * scale) / scale for length in upright))  # of whole pixels

    def slot(index: int, art: Sequence[Item]) -> Item:
        row, column = divmod(index, grid.columns)
        room = Box(column * cell.width, row * cell.height, *cell)
        centred = place_items(art, -size.width / 2, -size.height / 2)
        face = place_items([centred], *room.centre, turn=0 if upright == size else 90)
        # PDFium widens a clip to whole pixels, which would leave a line on the next card.
        return Group([face], clip=rectangle(room.inset(0.25 / scale)))

    items = [
        slot(index, draw_face(card, side, read=_read_small)) for index, card in enumerate(cards)
    ]
    items.append(slot(grid.columns * grid.rows - 1, _draw_hidden_card(look, Box(0, 0, *size))))
    sheet = Size(grid.columns * cell.width, grid.rows * cell.height)
    return Art(Drawing(sheet, items), max(sheet) * scale)


def _read_small(shown: QuestionPicture) -> bytes:
    """One sheet holds the pictures of 69 cards, whose originals would fill the memory."""
    from deckforge.storage.pictures import read_picture

    return read_picture(shown)


def draw_die_picture(look: Look) -> Art:
    items: list[Item] = [Shape(rectangle(Box(0, 0, 3 * EDGE, 3 * EDGE)), look.palette.ground)]
    for face, (column, row) in zip(build_die_faces(look), _DIE_CELLS, strict=True):
        items.append(place_items([face.painted], column * EDGE, row * EDGE))
    return Art(Drawing(Size(3 * EDGE, 3 * EDGE), items), 1536)


def draw_token_picture(look: Look, category: Category, side: Side) -> Art:
    face = place_items(
        draw_token(look, category, side, bleed=DIAMETER / 4), DIAMETER / 2, DIAMETER / 2
    )
    return Art(Drawing(Size(DIAMETER, DIAMETER), [face]), 512)


def _draw_hidden_card(look: Look, box: Box) -> list[Item]:
    medal = look.theme.draw_logo(box.inset(min(box.width, box.height) * 0.2))
    return [
        Shape(rectangle(box), look.palette.ground),
        *look.theme.draw_backdrop(box, box.centre),
        *medal,
    ]
