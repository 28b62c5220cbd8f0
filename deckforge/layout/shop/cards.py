"""A page for each face of each card."""

from collections.abc import Mapping, Sequence

from deckforge.layout.cards.faces import face_items
from deckforge.layout.cards.fitting import FittedCard
from deckforge.layout.cards.sizes import parse_card_size
from deckforge.layout.document import Document
from deckforge.layout.drawing import Drawing, Side, Size, placed
from deckforge.layout.shop.pages import bled_page
from deckforge.model.profile import Profile

Face = tuple[FittedCard, Side]

_ORDERS: dict[str, tuple[Side, Side]] = {
    "front-back": ("front", "back"),
    "back-front": ("back", "front"),
}
# A landscape card turns like a page, so on the shop's upright card its faces lie head to foot.
_TURNS = {"front": 90, "back": 270}


def card_documents(
    cards: Sequence[FittedCard],
    profile: Profile,
    faults: Mapping[int, set[str | None]],
    *,
    draft: bool,
) -> list[Document]:
    size = cards[0].front.design.size
    cut = cut_size(size, profile)
    digits = max(3, *(len(str(fitted.card.number)) for fitted in cards))

    def page(fitted: FittedCard, side: Side) -> Drawing:
        faulty = faults.get(fitted.card.number, ())
        items = face_items(fitted, side, bleed=profile.bleed, faulty=faulty, draft=draft)
        centred = placed(items, -size.width / 2, -size.height / 2)
        turn = 0 if cut == size else _TURNS[side]
        return bled_page(
            [placed([centred], cut.width / 2, cut.height / 2, turn=turn)], cut, profile
        )

    def document(name: str, faces: list[Face], advice: str) -> Document:
        names = [_picture_name(f"{f.card.number:0{digits}}", side, profile) for f, side in faces]
        pictures = names if profile.file_type == "png" else ()
        return Document(name, len(faces), lambda n: page(*faces[n]), advice, pictures=pictures)

    measures = f"Cards of {cut.width:.3g} × {cut.height:.3g} mm"
    if order := _ORDERS.get(profile.page_order):
        faces = [(fitted, side) for fitted in cards for side in order]
        return [document("cards", faces, f"{measures}, each {order[0]} before its {order[1]}.")]
    return [
        document("cards-fronts", [(f, "front") for f in cards], f"{measures}: the fronts."),
        document("cards-backs", [(f, "back") for f in cards], "Their backs, in the same order."),
    ]


def cut_size(size: Size, profile: Profile) -> Size:
    """The card as it lies on the shop's page."""
    return parse_card_size(profile.card_size) if profile.card_size else size


def _picture_name(number: str, side: Side, profile: Profile) -> str:
    """Sorted by name, the pictures stand in the shop's order."""
    if order := _ORDERS.get(profile.page_order):
        return f"cards/{number}-{order.index(side) + 1}-{side}.png"
    return f"cards/{side}-{number}.png"
