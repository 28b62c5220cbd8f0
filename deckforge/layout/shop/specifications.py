"""A page that tells a shop what to quote for."""

from collections.abc import Iterator, Sequence

from deckforge.layout.die.faces import EDGE
from deckforge.layout.document import Document, Kit
from deckforge.layout.drawing import Size
from deckforge.layout.pawns.net import pawn_nets
from deckforge.layout.pieces.columns import Passage
from deckforge.layout.pieces.leaflet import Leaflet
from deckforge.layout.rules.prose import Prose
from deckforge.layout.shop.board import board_size
from deckforge.layout.shop.cards import cut_size
from deckforge.layout.shop.die_cut import box_plan, token_sheet
from deckforge.layout.shop.pages import bled_page
from deckforge.layout.tokens.faces import DIAMETER, PER_CATEGORY
from deckforge.model.profile import Profile

_ICONS = {
    "cards": "clone",
    "board": "chess-board",
    "die": "dice",
    "tokens": "coins",
    "pawns": "chess-pawn",
    "rules": "book-open",
    "box": "box-open",
    "answers": "list-check",
}


def specifications(kit: Kit, profile: Profile, files: Sequence[Document]) -> Document:
    leaflet = Leaflet(kit.look, kit.paper, kit.look.words("shop")("subtitle"), 1, 28)
    prose = Prose(kit.look, leaflet.column.width, 10.5)
    pages = leaflet.pages(_passages(kit, profile, files, prose), gap=0.7 * prose.em)
    bled = [bled_page(page.items, page.size, profile) for page in pages]
    return Document("specifications", len(bled), bled.__getitem__, "Send it for a quote.")


def _passages(
    kit: Kit, profile: Profile, files: Sequence[Document], prose: Prose
) -> Iterator[Passage]:
    words = kit.look.words("shop")
    yield prose.heading(words("contents"))
    for name, icon in _ICONS.items():
        if own := [file for file in files if file.name.startswith(name)]:
            pages = sum(file.page_count for file in own)
            line = words(name, pages=words("pages", count=pages), **_facts(name, kit, profile))
            yield prose.rule(f"{line} ({', '.join(f'{file.name}.pdf' for file in own)})", icon)
    yield prose.heading(words("files"))
    settings = dict(profile) | dict(profile.die_line)
    for key, icon in (
        (profile.color_space, "palette"),
        ("margins", "crop-simple"),
        ("die_lines", "scissors"),
    ):
        yield prose.rule(words(key, **settings), icon)
    yield prose.heading(words("to_agree"))
    for key in ("copies", "finish", "delivery"):
        yield prose.rule(words(key), "pen")


def _facts(name: str, kit: Kit, profile: Profile) -> dict[str, object]:
    words = kit.look.words("shop")
    match name:
        case "cards":
            size, order = cut_size(kit.card_size, profile), words(profile.page_order)
            return {"count": len(kit.deck.cards), "size": _measures(size), "order": order}
        case "board":
            size, fold = board_size(kit.look, profile), words(f"fold_{profile.board.fold}")
            return {"size": _measures(size), "fold": fold, "wrap": profile.board.wrap}
        case "tokens":
            count, sheet = PER_CATEGORY * len(kit.deck.categories), token_sheet(kit, profile)
            return {"count": count, "diameter": DIAMETER, "size": _measures(sheet)}
        case "box":
            plan, thickness = box_plan(kit), kit.options.thickness
            return {
                "count": len(plan.shares),
                "size": _measures(plan.inside),
                "thickness": thickness,
            }
        case "die":
            return {"edge": EDGE}
        case "pawns":
            return {"count": len(pawn_nets(kit.look))}
    return {"size": _measures(kit.paper)}


def _measures(sides: Size | Sequence[float]) -> str:
    return " × ".join(f"{round(side, 1):g}" for side in sides) + " mm"
