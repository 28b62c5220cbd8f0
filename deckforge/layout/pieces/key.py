"""The categories' emblems with their names."""

from deckforge.layout.drawing import POINT, Item
from deckforge.layout.emblems import emblem
from deckforge.layout.lettering import Type
from deckforge.layout.look import Look
from deckforge.layout.pieces.columns import Passage, Row, rows_of


def category_key(look: Look, width: float, kind: Type, most_columns: int = 2) -> Passage:
    """In as many columns as keep every name on one line, and in two if none does."""
    categories, lettering = look.setup.categories, look.lettering
    em = kind.size * POINT
    indent, padding = 2.3 * em, Row(0.45 * em)
    widest = indent + max(lettering.width(each.name, kind) for each in categories) + em / 2
    columns = min(most_columns, int(width // widest)) or 2
    pitch = width / columns
    rows: Passage = []
    for start in range(0, len(categories), columns):
        names = []
        emblems: list[Item] = []
        for column, category in enumerate(categories[start : start + columns]):
            x = column * pitch
            emblems.append(emblem(category, x + 0.9 * em, kind.leading * em / 2, 1.8 * em))
            # No wider than the name, which would leave its emblem if it is set from the right.
            measure = min(pitch - indent, lettering.width(category.name, kind) + 0.01)
            names.append(lettering.paragraph(category.name, x + indent, 0, measure, kind))
        rows += [padding, *rows_of(*names, beside=emblems), padding]
    return rows
