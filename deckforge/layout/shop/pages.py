"""Each component as a print shop wants it: a piece a page, with bleed.

Tokens and nets are cut with a die, whose line is a printing plate of its own.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from deckforge.games.spec import load_spec, require_board_game
from deckforge.layout.board.drawing import draw_whole_board, measure_play_size
from deckforge.layout.cards.design import parse_card_size
from deckforge.layout.cards.faces import PrintedCard, add_picture_cards, draw_face
from deckforge.layout.cards.fitting import FittedCard
from deckforge.layout.cards.pictures import PictureCard
from deckforge.layout.colors import BLACK
from deckforge.layout.components import answers, rules
from deckforge.layout.components.box import (
    BoxPlan,
    Inside,
    build_box_nets,
    lay_out_slip,
    plan_boxes,
)
from deckforge.layout.components.die import build_die_net
from deckforge.layout.components.pawns import build_pawn_nets
from deckforge.layout.components.tokens import DIAMETER, draw_token
from deckforge.layout.document import Document, PrintJob
from deckforge.layout.drawing import (
    Box,
    Drawing,
    Group,
    Item,
    Shape,
    Side,
    Size,
    Stroke,
    Symbol,
    place_items,
)
from deckforge.layout.lettering import Type
from deckforge.layout.look import Look
from deckforge.layout.nets import Net
from deckforge.layout.shapes import circle, join_paths, polyline, rectangle
from deckforge.layout.shop import game_box
from deckforge.model.profile import Profile


def add_bleed(items: Sequence[Item], size: Size, profile: Profile) -> Drawing:
    """The items' origin is the top left corner of the cut piece."""
    bleed = profile.bleed
    page = Size(size.width + 2 * bleed, size.height + 2 * bleed)
    return Drawing(page, [place_items(items, bleed, bleed)], Box(bleed, bleed, *size))


Face = tuple[PrintedCard, Side]

_ORDERS: dict[str, tuple[Side, Side]] = {
    "front-back": ("front", "back"),
    "back-front": ("back", "front"),
}
# A landscape card turns like a page, so on the shop's upright card its faces lie head to foot.
_TURNS = {"front": 90, "back": 270}


def lay_out_cards(
    cards: Sequence[FittedCard],
    profile: Profile,
    faults: Mapping[int, set[str | None]],
    *,
    draft: bool,
) -> list[Document]:
    size = cards[0].front.design.size
    cut = measure_cut_card(size, profile)
    digits = max(3, *(len(str(fitted.card.number)) for fitted in cards))

    def page(fitted: PrintedCard, side: Side) -> Drawing:
        faulty = faults.get(fitted.card.number, ())
        items = draw_face(fitted, side, bleed=profile.bleed, faulty=faulty, draft=draft)
        centred = place_items(items, -size.width / 2, -size.height / 2)
        turn = 0 if cut == size else _TURNS[side]
        return add_bleed(
            [place_items([centred], cut.width / 2, cut.height / 2, turn=turn)], cut, profile
        )

    def number(card: PrintedCard) -> str:
        position = card.tag.partition(".")[1:] if isinstance(card, PictureCard) else ()
        return "".join([f"{card.card.number:0{digits}}", *position])

    def document(name: str, faces: list[Face], advice: str) -> Document:
        names = [_name_picture(number(f), side, profile) for f, side in faces]
        pictures = names if profile.file_type == "png" else ()
        sides = [side for _, side in faces]
        return Document(name, len(faces), lambda n: page(*faces[n]), advice, None, pictures, sides)

    pieces = add_picture_cards(cards)
    measures = f"Cards of {cut.width:.3g} × {cut.height:.3g} mm"
    if order := _ORDERS.get(profile.page_order):
        faces = [(fitted, side) for fitted in pieces for side in order]
        return [document("cards", faces, f"{measures}, each {order[0]} before its {order[1]}.")]
    return [
        document("cards-fronts", [(f, "front") for f in pieces], f"{measures}: the fronts."),
        document("cards-backs", [(f, "back") for f in pieces], "Their backs, in the same order."),
    ]


def measure_cut_card(size: Size, profile: Profile) -> Size:
    """The card as it lies on the shop's page."""
    return parse_card_size(profile.card_size) if profile.card_size else size


def _name_picture(number: str, side: Side, profile: Profile) -> str:
    """Sorted by name, the pictures stand in the shop's order."""
    if order := _ORDERS.get(profile.page_order):
        return f"cards/{number}-{order.index(side) + 1}-{side}.png"
    return f"cards/{side}-{number}.png"


_SLUG = 14  # the paper beyond the bleed that carries the marks
_MARK = 7
_DASHES = {"cut": (), "wrap": (0.4, 0.8), "fold": (2, 1)}


def lay_out_board(job: PrintJob, profile: Profile) -> list[Document]:
    drawing, size, wrap = (
        draw_whole_board(job.look),
        measure_board(job.look, profile),
        profile.board.wrap,
    )
    edge = profile.bleed + wrap + (_SLUG if profile.board.marks else 0)
    board = Box(edge, edge, *size)
    trim = board.inset(-wrap)
    bleed = trim.inset(-profile.bleed)
    scale = max(size) / max(drawing.size)
    x, y = (mid - side * scale / 2 for mid, side in zip(board.centre, drawing.size, strict=True))
    items: list[Item] = [
        Shape(rectangle(bleed), job.look.palette.ground),
        place_items(drawing.items, x, y, scale=scale),
    ]
    if profile.board.marks:
        items += _draw_board_marks(job.look, profile, board, bleed)
    page = Drawing(Size(board.right + edge, board.bottom + edge), items, trim, bleed)
    advice = f"A board of {size.width:.0f} × {size.height:.0f} mm"
    advice += f", with {wrap:g} mm to wrap." if wrap else "."
    pictures = ["board.png"] * (profile.file_type == "png")
    return [Document("board", 1, lambda _: page, advice, pictures=pictures)]


def measure_board(look: Look, profile: Profile) -> Size:
    """A shop's stock board is square."""
    side = profile.board.size
    return Size(side, side) if side else measure_play_size(look.setup)


def _draw_board_marks(look: Look, profile: Profile, board: Box, bleed: Box) -> list[Item]:
    trim, (middle, level) = board.inset(-profile.board.wrap), board.centre
    lines = {"cut": ([trim.x, trim.right], [trim.y, trim.bottom])}
    if profile.board.wrap:
        lines["wrap"] = [board.x, board.right], [board.y, board.bottom]
    if profile.board.fold != "none":
        lines["fold"] = [middle], [level] * (profile.board.fold == "quarter")
    near, far = bleed.inset(-1), bleed.inset(-1 - _MARK)
    marks: list[Item] = []
    for name, (xs, ys) in lines.items():
        ends = [((x, near.y), (x, far.y)) for x in xs]
        ends += [((x, near.bottom), (x, far.bottom)) for x in xs]
        ends += [((near.x, y), (far.x, y)) for y in ys]
        ends += [((near.right, y), (far.right, y)) for y in ys]
        path = join_paths(map(polyline, ends))
        word, kind = look.words("shop")(name), Type(max(7, profile.smallest_type), align="centre")
        labels = [look.lettering.label(word, x, far.y - 2.5, kind) for x in xs]
        marks.append(
            Group([Shape(path, stroke=Stroke(BLACK, dash=_DASHES[name])), *labels], name=name)
        )
    return marks


_CUT_COLOR, _CREASE_COLOR = "#ff00ff", "#00a651"  # on a screen only
_WIDTH = 0.25
_BORDER = 8  # of the sheet, around what is cut from it


def lay_out_tokens(job: PrintJob, profile: Profile) -> list[Document]:
    categories, gap = job.look.setup.categories, profile.die_line.gap
    pitch, first = DIAMETER + gap, _BORDER + DIAMETER / 2
    sheet = measure_token_sheet(job, profile)
    cut = Shape(circle(0, 0, DIAMETER / 2), stroke=_make_cut_stroke(profile))

    def page(side: Side) -> Drawing:
        """A row is one category, so the back needs no mirroring."""
        faces = [
            Symbol(draw_token(job.look, category, side, min(profile.bleed, gap / 2)))
            for category in categories
        ]
        items = [
            place_items(
                [face, cut] if side == "front" else [face], first + n * pitch, first + row * pitch
            )
            for row, face in enumerate(faces)
            for n in range(require_board_game(job.deck).tokens_per_category)
        ]
        return add_bleed(items, sheet, profile)

    pages = [page("front"), page("back")]
    advice = f"A punch board's front and back. The die line is {profile.die_line.cut}."
    return [Document("tokens", 2, pages.__getitem__, advice, sides=("front", "back"))]


def measure_token_sheet(job: PrintJob, profile: Profile) -> Size:
    gap = profile.die_line.gap
    counts = require_board_game(job.deck).tokens_per_category, len(job.deck.categories)
    return Size(*(count * (DIAMETER + gap) - gap + 2 * _BORDER for count in counts))


def lay_out_die(job: PrintJob, profile: Profile) -> list[Document]:
    return [
        _make_nets_document("die", [_draw_nets_page([build_die_net(job.look)], profile)], profile)
    ]


def lay_out_pawns(job: PrintJob, profile: Profile) -> list[Document]:
    return [
        _make_nets_document("pawns", [_draw_nets_page(build_pawn_nets(job.look), profile)], profile)
    ]


_FOLDS = {"none": (1, 1), "half": (2, 1), "quarter": (2, 2)}  # panels across and down
_BOARD_LAYER = 2.5  # mm: greyboard, its wrap and some spring
_LONGEST_LEAFLET = 216  # paper is folded down to this
_ANSWERS_OF_A_CARD = 0.03  # mm of that folded paper


def lay_out_box(job: PrintJob, profile: Profile) -> list[Document]:
    plan = plan_tuck_boxes(job)
    nets = [net for index in range(len(plan.shares)) for net in build_box_nets(job, plan, index)]
    slips = [add_bleed(page.items, page.size, profile) for page in lay_out_slip(job, plan)]
    pages = [*(_draw_nets_page([net], profile) for net in nets), *slips]
    documents = [_make_nets_document("box", pages, profile)]
    if profile.game_box:
        wraps = game_box.build_wraps(job, measure_game_box(job, profile))
        pages = [_draw_nets_page([wrap], profile) for wrap in wraps]
        advice = "The wraps of a lid and a base, which hold the whole game."
        documents.append(Document("game-box", len(pages), pages.__getitem__, advice))
    return documents


def measure_game_box(job: PrintJob, profile: Profile) -> Inside:
    """With room for every piece that the game has, whoever makes it."""
    parts, (short, long) = load_spec(job.deck).components, job.paper
    while long > _LONGEST_LEAFLET:
        short, long = long / 2, short
    flats = [(Size(short, long), 1 + len(job.deck.cards) * _ANSWERS_OF_A_CARD)]
    if "board" in parts:
        (width, height), (across, down) = (
            measure_board(job.look, profile),
            _FOLDS[profile.board.fold],
        )
        flats.append((Size(width / across, height / down), across * down * _BOARD_LAYER))
    if "tokens" in parts:
        flats.append((measure_token_sheet(job, profile), 2))
    if "pawns" in parts:
        nets = ([build_die_net(job.look)], build_pawn_nets(job.look))
        flats += [(_draw_nets_page(sheet, profile).size, 0.5) for sheet in nets]
    return game_box.measure_inside(flats, plan_tuck_boxes(job), has_pieces="pawns" in parts)


def plan_tuck_boxes(job: PrintJob) -> BoxPlan:
    """A shop's sheet is at least as large as the largest of ours."""
    return plan_boxes(replace(job, options=replace(job.options, paper="a3")))


def _make_nets_document(name: str, pages: list[Drawing], profile: Profile) -> Document:
    lines = profile.die_line
    advice = f"One side. The die lines are {lines.cut} and {lines.crease}."
    return Document(name, len(pages), pages.__getitem__, advice)


def _draw_nets_page(nets: Sequence[Net], profile: Profile) -> Drawing:
    crease = Stroke(_CREASE_COLOR, _WIDTH, _DASHES["fold"], spot=profile.die_line.crease)
    gap = max(profile.die_line.gap, 2 * profile.bleed)
    items: list[Item] = []
    x = float(_BORDER)
    for net in nets:
        lines = [Shape(net.folds, stroke=crease), Shape(net.cut, stroke=_make_cut_stroke(profile))]
        items.append(
            place_items([*net.artwork(profile.bleed), *lines], x - net.box.x, _BORDER - net.box.y)
        )
        x += net.box.width + gap
    height = max(net.box.height for net in nets) + 2 * _BORDER
    return add_bleed(items, Size(x - gap + _BORDER, height), profile)


def _make_cut_stroke(profile: Profile) -> Stroke:
    return Stroke(_CUT_COLOR, _WIDTH, spot=profile.die_line.cut)


def lay_out_rules(job: PrintJob, profile: Profile) -> list[Document]:
    return [_add_bleed_to_pages(document, profile) for document in rules.lay_out(job)]


def lay_out_answers(job: PrintJob, profile: Profile) -> list[Document]:
    return [_add_bleed_to_pages(document, profile) for document in answers.lay_out(job)]


def _add_bleed_to_pages(document: Document, profile: Profile) -> Document:
    def page(index: int) -> Drawing:
        plain = document.page(index)
        return add_bleed(plain.items, plain.size, profile)

    return Document(document.name, document.page_count, page, "On plain paper.")


# By component. The cards are laid out from their fitted faces instead.
LAYOUTS = {
    "board": lay_out_board,
    "die": lay_out_die,
    "tokens": lay_out_tokens,
    "pawns": lay_out_pawns,
    "rules": lay_out_rules,
    "box": lay_out_box,
    "answers": lay_out_answers,
}
