"""rules.pdf"""

from collections.abc import Iterator

from deckforge.layout.document import Document, Kit
from deckforge.layout.drawing import Drawing
from deckforge.layout.lettering import Type
from deckforge.layout.pieces.columns import Passage, Row
from deckforge.layout.pieces.key import category_key
from deckforge.layout.pieces.leaflet import Leaflet
from deckforge.layout.rules.pictures import board_picture, pieces_picture
from deckforge.layout.rules.prose import Prose
from deckforge.layout.rules.script import script_of
from deckforge.model.game import PathwaysGame, RingGame
from deckforge.typeset.fonts import Weight

_TYPE_SIZES = [quarters / 4 for quarters in range(42, 29, -1)]  # on A4, from the largest


def documents(kit: Kit) -> list[Document]:
    pages = _pages(kit)
    return [Document("rules", len(pages), pages.__getitem__, "One side, on plain paper.")]


def _pages(kit: Kit) -> list[Drawing]:
    """At the largest size that keeps the rules on one page, else at the smallest."""
    look, scale = kit.look, kit.paper.height / 297
    subtitle = look.words("rules")(f"{kit.deck.game.rule_set}_subtitle")
    leaflet = Leaflet(look, kit.paper, subtitle, columns=2, banner_height=28 * scale)
    width = leaflet.column.width
    board, pieces = board_picture(look, width), pieces_picture(look, width)
    for size in _TYPE_SIZES:
        prose = Prose(look, width, size * scale)
        pages = leaflet.pages(_passages(kit, prose, board, pieces), gap=0.4 * prose.em)
        if len(pages) == 1:
            break
    return pages


def _passages(kit: Kit, prose: Prose, board: Row, pieces: Row) -> Iterator[Passage]:
    deck, game, words = kit.deck, kit.deck.game, kit.look.words("rules")
    assert isinstance(game, RingGame | PathwaysGame), "cards alone have no rules"
    yield prose.lead(words(f"{game.rule_set}_goal"))
    yield [board, Row(0.2 * prose.em)]
    yield category_key(kit.look, prose.width, Type(prose.size, weight=Weight.MEDIUM), 3)
    cards = kit.look.words("pieces")("cards", count=len(deck.cards))
    contents = words(f"{game.rule_set}_contents", cards=cards)
    yield from _section(
        prose, words("contents"), [[pieces, Row(0.6 * prose.em), *prose.rule(contents, "box-open")]]
    )
    for heading, rules in script_of(game, len(deck.categories)):
        paragraphs = [prose.rule(words(key), mark) for key, mark in rules.items()]
        yield from _section(prose, words(heading), paragraphs)
    options = [prose.rule(_in_words(kit, name, value), "sliders") for name, value in game.options]
    yield from _section(prose, words("options"), options)
    if deck.credits:
        yield prose.small_print(deck.credits)


def _section(prose: Prose, heading: str, paragraphs: list[Passage]) -> list[Passage]:
    """The heading never ends a column."""
    return [prose.heading(heading) + paragraphs[0], *paragraphs[1:]]


def _in_words(kit: Kit, option: str, value: int | str) -> str:
    words = kit.look.words("rules")
    if isinstance(value, int):
        return words(f"option_{option}", count=value)
    return words(f"option_{option}_{value}")
