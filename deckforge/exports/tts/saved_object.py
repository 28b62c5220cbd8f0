"""The folder of pictures, and the saved object that names them by their full paths."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from deckforge.exports.tts import pictures
from deckforge.games.rule_sets import rules_for
from deckforge.games.table import PAWN_COLORS
from deckforge.layout.board.drawing import board_drawing
from deckforge.layout.cards.fitting import FittedCard
from deckforge.layout.tokens.faces import PER_CATEGORY

SAVED_OBJECT = "game.json"
_BOARD_SCALE = 12  # a tile is two units wide, and a card about three long
_BESIDE_BOARD = _BOARD_SCALE + 4
_BOX, _CIRCLE, _SIX_SIDED = 0, 2, 1

Thing = dict[str, object]


def game_as_tts(cards: Sequence[FittedCard], folder: Path) -> dict[str, bytes]:
    table = _Table(cards, folder)
    things = [table.deck()]
    if table.look.setup.game.rule_set != "none":
        things += [table.board(), table.die(), *table.pawns()]
    if table.look.setup.game.rule_set == "ring":
        things += table.tokens()
    things[0]["Description"] = _plain(table.look.setup.credits or "")
    for number, thing in enumerate(things, 1):
        thing["GUID"] = f"df{number:04x}"
    saved = {"SaveName": table.look.setup.title, "GameMode": "", "ObjectStates": things}
    return table.files | {SAVED_OBJECT: json.dumps(saved, indent=1).encode()}


class _Table:
    def __init__(self, cards: Sequence[FittedCard], folder: Path) -> None:
        self.cards, self.design = cards, cards[0].front.design
        self.look = self.design.look
        self.files: dict[str, bytes] = {}
        self._folder = folder.absolute()

    def deck(self) -> Thing:
        """Questions up: the answers are on the backs."""
        sheets, cards = {}, []
        sideways = {"SidewaysCard": self.design.size.width > self.design.size.height}
        for number, start in enumerate(range(0, len(self.cards), pictures.CARDS_PER_SHEET), 1):
            own = self.cards[start : start + pictures.CARDS_PER_SHEET]
            grid = pictures.grid_for(len(own))
            sheet = {
                "FaceURL": self._keep(f"cards-{number}-fronts", pictures.card_sheet(own, "front")),
                "BackURL": self._keep(f"cards-{number}-backs", pictures.card_sheet(own, "back")),
                "NumWidth": grid.columns,
                "NumHeight": grid.rows,
                "BackIsHidden": False,
                "UniqueBack": True,
            }
            sheets[str(number)] = sheet
            cards += [
                _thing("Card", str(fitted.card.number), _BESIDE_BOARD, 0)
                | {"CardID": number * 100 + slot, "CustomDeck": {str(number): sheet}, **sideways}
                for slot, fitted in enumerate(own)
            ]
        if len(cards) == 1:  # the simulator has no deck of one
            return cards[0]
        return _thing("DeckCustom", self.look.setup.title, _BESIDE_BOARD, 0) | {
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": sheets,
            "ContainedObjects": cards,
            **sideways,
        }

    def board(self) -> Thing:
        art = pictures.picture(board_drawing(self.look), self.look, pictures.LARGEST)
        board = _thing("Custom_Tile", self.look.setup.title, 0, 0, _BOARD_SCALE, height=1)
        return board | _tile(_BOX, self._keep("board", art), "") | {"Locked": True}

    def die(self) -> Thing:
        address = self._keep("die", pictures.die_picture(self.look))
        image = {"ImageURL": address, "CustomDice": {"Type": _SIX_SIDED}}
        return _thing("Custom_Dice", "", _BESIDE_BOARD, -5, 1.5) | {"CustomImage": image}

    def pawns(self) -> Iterator[Thing]:
        for seat, color in enumerate(PAWN_COLORS[: rules_for(self.look.setup).most_players]):
            tint = {
                c: round(n / 255, 3) for c, n in zip("rgb", bytes.fromhex(color[1:]), strict=True)
            }
            pawn = _thing("PlayerPawn", str(seat + 1), _BESIDE_BOARD, 4 + 1.5 * seat)
            yield pawn | {"ColorDiffuse": tint}

    def tokens(self) -> Iterator[Thing]:
        look = self.look
        for row, category in enumerate(look.setup.categories):
            front = self._keep(
                f"token-{row + 1}-front", pictures.token_picture(look, category, "front")
            )
            back = self._keep(
                f"token-{row + 1}-back", pictures.token_picture(look, category, "back")
            )
            for level in range(PER_CATEGORY):
                place = -_BESIDE_BOARD, 5 - 2 * row
                token = _thing("Custom_Tile", category.name, *place, 0.7, height=1.2 + 0.2 * level)
                yield token | _tile(_CIRCLE, front, back)

    def _keep(self, name: str, picture: bytes) -> str:
        """The simulator takes a path as it stands, without a URL's escapes."""
        self.files[f"{name}.png"] = picture
        return f"file:///{(self._folder / f'{name}.png').as_posix().lstrip('/')}"


def _thing(
    kind: str, name: str, x: float, z: float, scale: float = 1, *, height: float = 2
) -> Thing:
    transform = {"posX": x, "posY": round(height, 2), "posZ": z, "rotX": 0, "rotY": 180, "rotZ": 0}
    transform |= {"scaleX": scale, "scaleY": 1 if kind == "Custom_Tile" else scale, "scaleZ": scale}
    white = dict.fromkeys("rgb", 1)
    return {"Name": kind, "Nickname": _plain(name), "Transform": transform, "ColorDiffuse": white}


def _plain(text: str) -> str:
    """Square brackets are the simulator's markup."""
    return text.replace("[", "(").replace("]", ")")


def _tile(shape: int, front: str, back: str) -> Thing:
    tile = {"Type": shape, "Thickness": 0.1, "Stackable": False, "Stretch": True}
    return {"CustomImage": {"ImageURL": front, "ImageSecondaryURL": back, "CustomTile": tile}}
