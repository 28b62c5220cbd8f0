"""The board on one page, with the margin that is wrapped round the greyboard."""

from deckforge.layout.board.art import BoardArt
from deckforge.layout.board.drawing import board_drawing, play_size
from deckforge.layout.colors import BLACK
from deckforge.layout.document import Document, Kit
from deckforge.layout.drawing import Box, Drawing, Group, Item, Shape, Size, Stroke, placed
from deckforge.layout.lettering import Type
from deckforge.layout.look import Look
from deckforge.layout.shapes import joined, polyline, rectangle
from deckforge.model.profile import Profile

_SLUG = 14  # the paper beyond the bleed that carries the marks
_MARK = 7
_DASHES = {"cut": (), "wrap": (0.4, 0.8), "fold": (2, 1)}


def documents(kit: Kit, profile: Profile) -> list[Document]:
    drawing, size, wrap = board_drawing(kit.look), board_size(kit.look, profile), profile.board.wrap
    edge = profile.bleed + wrap + (_SLUG if profile.board.marks else 0)
    board = Box(edge, edge, *size)
    trim = board.inset(-wrap)
    bleed = trim.inset(-profile.bleed)
    scale = max(size) / max(drawing.size)
    x, y = (mid - side * scale / 2 for mid, side in zip(board.centre, drawing.size, strict=True))
    items: list[Item] = [
        Shape(rectangle(bleed), BoardArt(kit.look).ground),
        placed(drawing.items, x, y, scale=scale),
    ]
    if profile.board.marks:
        items += _marks(kit.look, profile, board, bleed)
    page = Drawing(Size(board.right + edge, board.bottom + edge), items, trim, bleed)
    advice = f"A board of {size.width:.0f} × {size.height:.0f} mm"
    advice += f", with {wrap:g} mm to wrap." if wrap else "."
    pictures = ["board.png"] * (profile.file_type == "png")
    return [Document("board", 1, lambda _: page, advice, pictures=pictures)]


def board_size(look: Look, profile: Profile) -> Size:
    """A shop's stock board is square."""
    side = profile.board.size
    return Size(side, side) if side else play_size(look.setup)


def _marks(look: Look, profile: Profile, board: Box, bleed: Box) -> list[Item]:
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
        path = joined(map(polyline, ends))
        word, kind = look.words("shop")(name), Type(max(7, profile.smallest_type), align="centre")
        labels = [look.lettering.label(word, x, far.y - 2.5, kind) for x in xs]
        marks.append(
            Group([Shape(path, stroke=Stroke(BLACK, dash=_DASHES[name])), *labels], name=name)
        )
    return marks
