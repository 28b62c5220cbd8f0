"""The key: the rules in the sky above the roof, and the die's faces along both sides."""

from deckforge.games.pathways.board import COUNTRIES
from deckforge.layout.board.art import BoardArt
from deckforge.layout.board.pathways.levels import asks_sixth, logo_slot, numbered_slot
from deckforge.layout.board.plan import WIDTH, square
from deckforge.layout.bounds import bounds
from deckforge.layout.colors import WHITE, legible_on
from deckforge.layout.drawing import Box, Item, Shape, Stroke, placed
from deckforge.layout.emblems import emblem, icon, is_flag, logo
from deckforge.layout.lettering import Type
from deckforge.layout.shapes import circle, rectangle
from deckforge.typeset.fonts import Weight

_INSET = 10
_PLAQUE = 11.4
_LENGTHS = (112, 90, 68)  # they shorten as the roof comes nearer
_SIDE = 10.4  # from the board's edge to the line of the die's faces


def rule_plaques(art: BoardArt) -> list[Item]:
    """How a roll moves the pawn, on the left, and what each space asks, on the right."""

    def die(face: Item) -> list[Item]:
        return [Shape(rectangle(square(0, 0, 16), 3), WHITE, Stroke(art.ink, 0.6)), face]

    def steps(count: int) -> Item:
        return art.look.lettering.label(
            f"+{count}", 0, 0, Type(28, art.ink, Weight.BLACK, "centre")
        )

    rolls = {
        "roll_own": die(steps(2)),
        "roll_other": die(steps(1)),
        "roll_logo": die(logo(art.look.setup.game, 0, 0, 10.5, art.ink)),
    }
    spaces = {
        "slot_key": numbered_slot(art, art.lamp, 1),
        "sixth_key" if asks_sixth(art) else "logo_key": logo_slot(art),
        "flag_key": [art.area(circle(0, 0, 9.2), art.trim), icon("flag", 0, 0, 9.5, art.on_trim)],
    }
    items: list[Item] = []
    for on_left, entries in ((True, rolls), (False, spaces)):
        for row, (key, picture) in enumerate(entries.items()):
            x = _INSET if on_left else WIDTH - _INSET - _LENGTHS[row]
            box = Box(x, _INSET + row * (_PLAQUE + 1.6), _LENGTHS[row], _PLAQUE)
            items += _plaque(art, box, key, picture, on_left)
    return items


def _plaque(art: BoardArt, box: Box, key: str, picture: list[Item], on_left: bool) -> list[Item]:
    room = Box(box.x + (13 if on_left else 3), box.y + 1, box.width - 16, box.height - 2)
    x = box.x + 6.4 if on_left else box.right - 6.4
    return [
        Shape(rectangle(box, 2.5), art.shade(0.3), Stroke(art.trim, 0.35)),
        placed(picture, x, box.centre[1], scale=0.5),
        *art.note(key, room, "left" if on_left else "right"),
    ]


def die_faces(art: BoardArt, top: float, bottom: float) -> list[Item]:
    """Each category with its code on the die, turned to the players at the board's sides."""
    shown = art.categories[: COUNTRIES + asks_sixth(art)]
    pitch = (bottom - top) / len(shown)
    kind = Type(10, legible_on(art.ground), Weight.MEDIUM)
    row: list[Item] = []
    for index, category in enumerate(shown):
        text = f"{category.code} · {category.name}" if is_flag(category.icon) else category.name
        words = art.caption(text, Box(4.8, -3.6, pitch - 12, 7.2), kind, category.code)
        entry = [emblem(category, 0, 0, 6.4), *words]
        row.append(
            placed(entry, (index + 0.5 - len(shown) / 2) * pitch - bounds(entry).centre[0], 0)
        )
    y = (top + bottom) / 2
    return [placed(row, _SIDE, y, turn=90), placed(row, WIDTH - _SIDE, y, turn=-90)]
