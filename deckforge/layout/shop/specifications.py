"""A page that tells a shop what to quote for."""

from collections.abc import Iterator, Sequence

from deckforge.games.spec import require_board_game
from deckforge.layout.components.die import EDGE
from deckforge.layout.components.pawns import build_pawn_nets
from deckforge.layout.components.tokens import DIAMETER
from deckforge.layout.document import Document, PrintJob
from deckforge.layout.drawing import Size
from deckforge.layout.leaflet import Leaflet, Paragraphs, Passage
from deckforge.layout.shop import game_box
from deckforge.layout.shop.pages import (
    add_bleed,
    measure_board,
    measure_cut_card,
    measure_game_box,
    measure_token_sheet,
    plan_tuck_boxes,
)
from deckforge.model.profile import Profile

_ICONS = {
    "cards": "clone",
    "board": "chess-board",
    "die": "dice",
    "tokens": "coins",
    "pawns": "chess-pawn",
    "rules": "book-open",
    "box": "box-open",
    "game-box": "box",
    "answers": "list-check",
}


def lay_out_specifications(job: PrintJob, profile: Profile, files: Sequence[Document]) -> Document:
    leaflet = Leaflet(job.look, job.paper, job.look.words("shop")("subtitle"), 1, 28)
    paragraphs = Paragraphs(job.look, leaflet.column.width, 10.5)
    pages = leaflet.pages(_write_passages(job, profile, files, paragraphs), gap=0.7 * paragraphs.em)
    bled = [add_bleed(page.items, page.size, profile) for page in pages]
    return Document("specifications", len(bled), bled.__getitem__, "Send it for a quote.")


def _write_passages(
    job: PrintJob, profile: Profile, files: Sequence[Document], paragraphs: Paragraphs
) -> Iterator[Passage]:
    words = job.look.words("shop")
    yield paragraphs.heading(words("contents"))
    for name, icon in _ICONS.items():
        if own := [file for file in files if file.name.startswith(name)]:
            pages = sum(file.page_count for file in own)
            line = words(name, pages=words("pages", count=pages), **_list_facts(name, job, profile))
            yield paragraphs.rule(f"{line} ({', '.join(f'{file.name}.pdf' for file in own)})", icon)
    yield paragraphs.heading(words("files"))
    settings = dict(profile) | dict(profile.die_line)
    for key, icon in (
        (profile.color_space, "palette"),
        ("margins", "crop-simple"),
        ("die_lines", "scissors"),
    ):
        yield paragraphs.rule(words(key, **settings), icon)
    yield paragraphs.heading(words("to_agree"))
    for key in ("copies", "finish", "delivery"):
        yield paragraphs.rule(words(key), "pen")


def _list_facts(name: str, job: PrintJob, profile: Profile) -> dict[str, object]:
    words = job.look.words("shop")
    match name:
        case "cards":
            size, order = measure_cut_card(job.card_size, profile), words(profile.page_order)
            return {"count": len(job.card_numbers), "size": _format_size(size), "order": order}
        case "board":
            size, fold = measure_board(job.look, profile), words(f"fold_{profile.board.fold}")
            return {"size": _format_size(size), "fold": fold, "wrap": profile.board.wrap}
        case "tokens":
            count = require_board_game(job.deck).tokens_per_category * len(job.deck.categories)
            sheet = measure_token_sheet(job, profile)
            return {"count": count, "diameter": DIAMETER, "size": _format_size(sheet)}
        case "box":
            plan, thickness = plan_tuck_boxes(job), job.options.thickness
            return {
                "count": len(plan.shares),
                "size": _format_size(plan.inside),
                "thickness": thickness,
            }
        case "game-box":
            inside = measure_game_box(job, profile)
            lid, base = map(_format_size, game_box.measure_outsides(inside))
            facts = {"size": _format_size(inside), "lid": lid, "base": base}
            return {**facts, "board": game_box.GREYBOARD, "wrap": game_box.TURN_IN}
        case "die":
            return {"edge": EDGE}
        case "pawns":
            return {"count": len(build_pawn_nets(job.look))}
    return {"size": _format_size(job.paper)}


def _format_size(sides: Size | Sequence[float]) -> str:
    return " × ".join(f"{round(side, 1):g}" for side in sides) + " mm"
