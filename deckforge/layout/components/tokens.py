"""tokens.pdf: round, double-sided tokens that show a category by colour and by icon."""

from functools import cache

from deckforge.games.spec import require_board_game
from deckforge.layout.colors import choose_legible_color
from deckforge.layout.document import Document, PrintJob
from deckforge.layout.drawing import Box, Group, Item, Shape, Side, Size, Symbol, place_items
from deckforge.layout.imposition import Cutting, Imposition
from deckforge.layout.lettering import fit_caption
from deckforge.layout.look import Look
from deckforge.layout.nets import CUT
from deckforge.layout.shapes import circle
from deckforge.model.deck import Category

_BLEED = 2.5
_FRONT_BLEED = 1  # the cut follows the front's own line, so only the back can drift
_GAP = 2 * _BLEED + 0.5

DIAMETER = 26
_NAME = Box(-8.6, 1.6, 17.2, 6.2)


def lay_out(job: PrintJob) -> list[Document]:
    categories, radius = job.look.setup.categories, DIAMETER / 2
    per_category = require_board_game(job.deck).tokens_per_category
    cut = Group([Shape(circle(0, 0, radius), stroke=CUT._replace(width=0.2))], name="cut")

    @cache
    def face(category: int, side: Side) -> Symbol:
        bleed = _FRONT_BLEED if side == "front" else _BLEED
        return Symbol(draw_token(job.look, categories[category], side, bleed))

    def draw(index: int, side: Side) -> list[Item]:
        art = face(index // per_category, side)
        return [place_items([art, cut] if side == "front" else [art], radius, radius)]

    cutting = Cutting(Size(DIAMETER, DIAMETER), _BLEED, Size(_GAP, _GAP))
    count = per_category * len(categories)
    sheets = Imposition("tokens", count, draw, cutting, job.look, job.options, straight_cuts=False)
    return sheets.documents()


def draw_token(look: Look, category: Category, side: Side, bleed: float = 0) -> list[Item]:
    """Centred on the origin, without a cut line. Nothing follows the cut, so drift cannot show."""
    palette, reach = look.palette, DIAMETER / 2 + bleed
    color, disc = palette.surface(category.color), circle(0, 0, reach)
    rays = look.theme.draw_pattern(Box(0, 0, 0, 0).inset(-reach), (0, 0), color)
    ground = Group([Shape(disc, color), *rays], clip=disc)
    return [
        ground,
        *(
            _draw_front(look, category, color)
            if side == "front"
            else look.theme.draw_token_back(category)
        ),
    ]


def _draw_front(look: Look, category: Category, ground: str) -> list[Item]:
    """If any name is too long, every token has its icon alone, and larger."""
    kind = look.theme.name_type(9, choose_legible_color(ground, look.dark))
    all_fit = all(
        fit_caption(look.lettering, each.name, _NAME, kind) for each in look.setup.categories
    )
    name = fit_caption(look.lettering, category.name, _NAME, kind) if all_fit else []
    y, size = (-3.8, 9.5) if name else (0, 13)
    return [look.theme.draw_icon(category, 0, y, size), *name]
