"""Which cards print differently. Faces are compared as drawn, so whatever a card shows counts."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from deckforge.deck.matching import make_card_key
from deckforge.layout.cards.design import CardDesign
from deckforge.layout.cards.faces import add_picture_cards, draw_face
from deckforge.layout.cards.fitting import fit_card
from deckforge.layout.drawing import Group, Item, Side, Symbol, Text
from deckforge.model.draft import Arrangement, DraftCard


class Reprint(NamedTuple):
    """Card numbers, rising."""

    replaced: list[int]  # in both versions, with a face that differs
    added: list[int]
    removed: list[int]

    @property
    def to_print(self) -> list[int]:
        return sorted(self.replaced + self.added)

    @property
    def to_take_out(self) -> list[int]:
        return sorted(self.replaced + self.removed)


def find_reprint(
    old: Arrangement, old_design: CardDesign, new: Arrangement, new_design: CardDesign
) -> Reprint:
    before, after = ({card.number: card for card in deck.cards} for deck in (old, new))
    same_design = _list_settings(old_design) == _list_settings(new_design)

    def differs(one: DraftCard, other: DraftCard) -> bool:
        if same_design and make_card_key(one) == make_card_key(other):
            return False  # without the time that drawing takes
        return _draw(one, old_design) != _draw(other, new_design)

    return Reprint(
        [n for n in sorted(before.keys() & after.keys()) if differs(before[n], after[n])],
        sorted(after.keys() - before.keys()),
        sorted(before.keys() - after.keys()),
    )


def _list_settings(design: CardDesign) -> list[object]:
    look = design.look
    return [
        look.setup,
        look.style,
        design.size,
        design.safe,
        design.variants_on_front,
        design.explanations,
    ]


def _draw(card: DraftCard, design: CardDesign) -> list[object]:
    """With its picture cards. A picture's id stands for it, as a record holds nothing more."""
    faces = (
        draw_face(each, side, read=lambda picture: picture.id.encode())
        for each in add_picture_cards([fit_card(card, design)])
        for side in get_args(Side)
    )
    return [list(_flatten(Group(face))) for face in faces]


def _flatten(item: Item) -> Iterator[object]:
    """Values that compare by what they show, as symbols and shaped text do not."""
    if isinstance(item, Group | Symbol):
        yield (item.matrix, item.clip, len(item.items)) if isinstance(item, Group) else None
        for inner in item.items:
            yield from _flatten(inner)
    elif isinstance(item, Text):
        runs = [(run.font.name, list(run.glyphs), run.width) for run in item.line.runs]
        yield item.x, item.y, item.size, item.color, runs
    else:
        yield item
