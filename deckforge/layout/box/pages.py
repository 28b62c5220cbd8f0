"""box.pdf"""

from deckforge.layout.box.back import back_art, holds_credits
from deckforge.layout.box.front import edge_art, front_art, title_of
from deckforge.layout.box.net import blank_nets
from deckforge.layout.box.plan import Plan, plan_boxes
from deckforge.layout.document import Document, Kit
from deckforge.layout.drawing import Drawing, Item, Size, placed
from deckforge.layout.lettering import Type
from deckforge.layout.pieces.columns import rows_of
from deckforge.layout.pieces.leaflet import Leaflet
from deckforge.layout.pieces.livery import Livery
from deckforge.layout.pieces.nets import Net


def documents(kit: Kit) -> list[Document]:
    plan, words = plan_boxes(kit), kit.look.words("pieces")
    boxes = len(plan.shares)
    pages = []
    for index in range(boxes):
        nets = box_nets(kit, plan, index)
        for half, net in enumerate(nets, 1):
            heading = [_box_name(kit, plan, index)]
            heading += [words("half", number=half)] * (len(nets) > 1)
            pages.append(plan.sheet.page(" · ".join(heading), [net]))
    pages += slip_pages(kit, plan)
    one, many = ("sleeve", "sleeves") if plan.build == "sleeve" else ("box", "boxes")
    advice = (
        f"One side, on card stock. {boxes} {one if boxes == 1 else many} "
        f"for cards {kit.options.thickness:g} mm thick."
    )
    return [Document("box", len(pages), pages.__getitem__, advice)]


def box_nets(kit: Kit, plan: Plan, index: int) -> list[Net]:
    """The painted net of one of the plan's boxes, or its two halves."""
    look, (width, height, depth) = kit.look, plan.inside
    face, label = Size(width, height), _label(kit, plan, index)
    end, side = (
        edge_art(look, Size(width, depth), label),
        edge_art(look, Size(height, depth), label),
    )
    art: dict[str, list[Item]] = {
        "front": front_art(look, face, label),
        "back": back_art(look, face),
        "left": [placed(side, depth, 0, turn=90)],
        "right": [placed(side, depth, 0, turn=90)],
        "lid": [placed(end, width, depth, turn=180)],  # it hangs from the back
        "bottom": end,
    }
    ground = Livery(look).ground
    return [
        Net(
            [
                p if p.glued else p._replace(color=ground, art=art.get(p.name, ()))
                for p in net.panels
            ]
        )
        for net in blank_nets(plan.inside, plan.build)
    ]


def _box_name(kit: Kit, plan: Plan, index: int) -> str:
    words, boxes = kit.look.words("pieces"), len(plan.shares)
    return words("box") if boxes == 1 else words("box_of", number=index + 1, total=boxes)


def _label(kit: Kit, plan: Plan, index: int) -> str:
    words, numbers = kit.look.words("pieces"), plan.shares[index]
    if len(plan.shares) > 1:
        cards = words("card_range", first=numbers[0], last=numbers[-1])
        return f"{_box_name(kit, plan, index)} · {cards}"
    questions = len(numbers) * len(kit.deck.categories)
    return f"{words('cards', count=len(numbers))} · {words('questions', count=questions)}"


def slip_pages(kit: Kit, plan: Plan) -> list[Drawing]:
    """A title or credits too long for the box go on a sheet to keep inside it."""
    look, face = kit.look, Size(plan.inside.width, plan.inside.height)
    if title_of(look, face) and holds_credits(look, face):
        return []
    leaflet = Leaflet(look, kit.paper, look.words("pieces")("slip"), columns=2)
    credits = look.lettering.paragraph(
        look.setup.credits or "", 0, 0, leaflet.column.width, Type(9)
    )
    return leaflet.pages([rows_of(credits)], gap=3)
