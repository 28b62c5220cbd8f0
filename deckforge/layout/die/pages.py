"""die.pdf"""

from deckforge.layout.die.faces import die_faces
from deckforge.layout.die.net import die_net
from deckforge.layout.document import Document, Kit
from deckforge.layout.drawing import Item
from deckforge.layout.look import Look
from deckforge.layout.pieces.solids import cuboid
from deckforge.layout.pieces.worksheet import Worksheet


def documents(kit: Kit) -> list[Document]:
    words = kit.look.words("pieces")
    sheet = Worksheet(kit.look, kit.paper, [words(key) for key in ("score", "die_glue", "die_lid")])
    page = sheet.page(words("die"), [die_net(kit.look)], finished_die(kit.look))
    return [Document("die", 1, lambda _: page, "One side, on card stock. Cut, fold and glue.")]


def finished_die(look: Look) -> list[Item]:
    front, top, _, side, *_ = die_faces(look)
    return cuboid(front, side, top)
