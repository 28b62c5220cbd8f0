"""What a shop cuts with a die: tokens and nets. The die line is a plate of its own."""

from collections.abc import Sequence
from dataclasses import replace

from deckforge.layout.box.pages import box_nets, slip_pages
from deckforge.layout.box.plan import Plan, plan_boxes
from deckforge.layout.die.net import die_net
from deckforge.layout.document import Document, Kit
from deckforge.layout.drawing import Drawing, Item, Shape, Side, Size, Stroke, Symbol, placed
from deckforge.layout.pawns.net import pawn_nets
from deckforge.layout.pieces.nets import Net
from deckforge.layout.shapes import circle
from deckforge.layout.shop.pages import bled_page
from deckforge.layout.tokens.faces import DIAMETER, PER_CATEGORY, token_face
from deckforge.model.profile import Profile

_CUT_COLOR, _CREASE_COLOR = "#ff00ff", "#00a651"  # on a screen only
_WIDTH = 0.25
_BORDER = 8  # of the sheet, around what is cut from it


def token_documents(kit: Kit, profile: Profile) -> list[Document]:
    categories, gap = kit.look.setup.categories, profile.die_line.gap
    pitch, first = DIAMETER + gap, _BORDER + DIAMETER / 2
    sheet = token_sheet(kit, profile)
    cut = Shape(circle(0, 0, DIAMETER / 2), stroke=_cut(profile))

    def page(side: Side) -> Drawing:
        """A row is one category, so the back needs no mirroring."""
        faces = [
            Symbol(token_face(kit.look, category, side, min(profile.bleed, gap / 2)))
            for category in categories
        ]
        items = [
            placed(
                [face, cut] if side == "front" else [face], first + n * pitch, first + row * pitch
            )
            for row, face in enumerate(faces)
            for n in range(PER_CATEGORY)
        ]
        return bled_page(items, sheet, profile)

    pages = [page("front"), page("back")]
    advice = f"A punch board's front and back. The die line is {profile.die_line.cut}."
    return [Document("tokens", 2, pages.__getitem__, advice)]


def token_sheet(kit: Kit, profile: Profile) -> Size:
    gap, counts = profile.die_line.gap, (PER_CATEGORY, len(kit.look.setup.categories))
    return Size(*(count * (DIAMETER + gap) - gap + 2 * _BORDER for count in counts))


def die_documents(kit: Kit, profile: Profile) -> list[Document]:
    return [_nets_document("die", [_page([die_net(kit.look)], profile)], profile)]


def pawn_documents(kit: Kit, profile: Profile) -> list[Document]:
    return [_nets_document("pawns", [_page(pawn_nets(kit.look), profile)], profile)]


def box_documents(kit: Kit, profile: Profile) -> list[Document]:
    plan = box_plan(kit)
    nets = [net for index in range(len(plan.shares)) for net in box_nets(kit, plan, index)]
    slips = [bled_page(page.items, page.size, profile) for page in slip_pages(kit, plan)]
    return [_nets_document("box", [*(_page([net], profile) for net in nets), *slips], profile)]


def box_plan(kit: Kit) -> Plan:
    """A shop's sheet is at least as large as the largest of ours."""
    return plan_boxes(replace(kit, options=replace(kit.options, paper="a3")))


def _nets_document(name: str, pages: list[Drawing], profile: Profile) -> Document:
    lines = profile.die_line
    advice = f"One side. The die lines are {lines.cut} and {lines.crease}."
    return Document(name, len(pages), pages.__getitem__, advice)


def _page(nets: Sequence[Net], profile: Profile) -> Drawing:
    crease = Stroke(_CREASE_COLOR, _WIDTH, spot=profile.die_line.crease)
    gap = max(profile.die_line.gap, 2 * profile.bleed)
    items: list[Item] = []
    x = float(_BORDER)
    for net in nets:
        lines = [Shape(net.folds, stroke=crease), Shape(net.cut, stroke=_cut(profile))]
        items.append(
            placed([*net.artwork(profile.bleed), *lines], x - net.box.x, _BORDER - net.box.y)
        )
        x += net.box.width + gap
    height = max(net.box.height for net in nets) + 2 * _BORDER
    return bled_page(items, Size(x - gap + _BORDER, height), profile)


def _cut(profile: Profile) -> Stroke:
    return Stroke(_CUT_COLOR, _WIDTH, spot=profile.die_line.cut)
