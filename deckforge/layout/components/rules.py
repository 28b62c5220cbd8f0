"""rules.pdf: the game's rules, with pictures of its board and its pieces."""

from collections.abc import Iterator

from deckforge.games.spec import require_board_game
from deckforge.layout.board.drawing import draw_whole_board
from deckforge.layout.bounds import measure_bounds
from deckforge.layout.colors import BLACK, mix
from deckforge.layout.components.die import draw_finished_die
from deckforge.layout.components.pawns import build_pawn_nets, draw_standing_pawn
from deckforge.layout.components.tokens import DIAMETER, draw_token
from deckforge.layout.document import Document, PrintJob
from deckforge.layout.drawing import Box, Drawing, Group, Item, Shape, Stroke, place_items
from deckforge.layout.leaflet import Leaflet, Paragraphs, Passage, Row, draw_category_key
from deckforge.layout.lettering import Type, outline_text
from deckforge.layout.look import Look
from deckforge.layout.nets import CUT
from deckforge.layout.shapes import circle, rectangle
from deckforge.typeset.fonts import Weight

_TYPE_SIZES = [quarters / 4 for quarters in range(42, 29, -1)]  # on A4, from the largest

_CORNER = 9  # at the board's own size


def lay_out(job: PrintJob) -> list[Document]:
    pages = _fit_pages(job)
    return [Document("rules", len(pages), pages.__getitem__, "One side, on plain paper.")]


def _fit_pages(job: PrintJob) -> list[Drawing]:
    """At the largest size that keeps the rules on one page, else at the smallest."""
    look, scale = job.look, job.paper.height / 297
    subtitle = look.words("rules")(f"{job.deck.game.rule_set}_subtitle")
    leaflet = Leaflet(
        look,
        job.paper,
        subtitle,
        2,
        (40 if look.setup.game.cover else 28) * scale,
        shows_cover=True,
        right_to_left=look.typesetter.reads_right_to_left(subtitle),
    )
    width = leaflet.column.width
    board, pieces = draw_board_picture(look, width), draw_pieces_picture(look, width)
    run_over = None
    for size in _TYPE_SIZES:
        paragraphs = Paragraphs(look, width, size * scale)
        rules, gap = list(_write_passages(job, paragraphs, board, pieces)), 0.4 * paragraphs.em
        credits = _credit_pictures(job, paragraphs)
        pages = leaflet.pages([*rules, *credits], gap)
        if len(pages) == 1:
            return pages
        # Credits that need a second page in any case are no reason for small rules.
        if credits and not run_over and len(leaflet.pages(rules, gap)) == 1:
            run_over = pages
    return run_over or pages


def _credit_pictures(job: PrintJob, paragraphs: Paragraphs) -> list[Passage]:
    """Each credit once, with the numbers of its cards."""
    cards: dict[str, dict[str, None]] = {}
    for card in job.deck.cards:
        for question in card.questions:
            if question.picture and question.credit:
                cards.setdefault(" ".join(question.credit.split()), {})[f"{card.number:03}"] = None
    listed = " · ".join(f"{', '.join(numbers)}: {credit}" for credit, numbers in cards.items())
    text = job.look.typesetter.without_missing(listed)
    heading = job.look.words("rules")("picture_credits")
    return [paragraphs.small_print(f"{heading} {text}")] if cards else []


def _write_passages(
    job: PrintJob, paragraphs: Paragraphs, board: Row, pieces: Row
) -> Iterator[Passage]:
    deck, game, words = job.deck, job.deck.game, job.look.words("rules")
    yield paragraphs.lead(words(f"{game.rule_set}_goal"))
    yield [board, Row(0.2 * paragraphs.em)]
    yield draw_category_key(
        job.look, paragraphs.width, Type(paragraphs.size, weight=Weight.MEDIUM), 3
    )
    cards = job.look.words("pieces")("cards", count=len(deck.cards))
    contents = words(f"{game.rule_set}_contents", cards=cards)
    inside = [[pieces, Row(0.6 * paragraphs.em), *paragraphs.rule(contents, "box-open")]]
    if count := len(job.picture_cards):
        inside.append(paragraphs.rule(words("picture_cards", count=count), "image"))
    yield from _join_section(paragraphs, words("contents"), inside)
    is_open = all(question.is_open for card in deck.cards for question in card.questions)
    keys = {"agree": "agree_open"} if is_open else {}
    for heading, rules in require_board_game(deck).rule_sheet():
        passages = [paragraphs.rule(words(keys.get(key, key)), mark) for key, mark in rules.items()]
        yield from _join_section(paragraphs, words(heading), passages)
    options = [
        paragraphs.rule(_describe_option(job, name, value), "sliders")
        for name, value in game.option_values.items()
    ]
    if options:
        yield from _join_section(paragraphs, words("options"), options)
    if deck.credits:
        yield paragraphs.small_print(deck.credits)


def _join_section(paragraphs: Paragraphs, heading: str, passages: list[Passage]) -> list[Passage]:
    """The heading never ends a column."""
    return [paragraphs.heading(heading) + passages[0], *passages[1:]]


def _describe_option(job: PrintJob, option: str, value: object) -> str:
    words = job.look.words("rules")
    if isinstance(value, int):
        return words(f"option_{option}", count=value)
    return words(f"option_{option}_{value}")


def draw_board_picture(look: Look, width: float) -> Row:
    board = draw_whole_board(look)
    rounded = rectangle(Box(0, 0, *board.size), _CORNER * min(1, look.theme.rounding))
    edge = Shape(rounded, stroke=Stroke(mix(look.palette.ground, BLACK, 0.15), 0.8))
    return _fit_picture(
        [Group(board.items, clip=rounded), edge], width, tallest=1.05 * width, name="board"
    )


def draw_pieces_picture(look: Look, width: float) -> Row:
    pawns = [
        place_items(draw_standing_pawn(net), 24 * seat, 0)
        for seat, net in enumerate(build_pawn_nets(look))
    ]
    items: list[Item] = [*pawns, place_items(draw_finished_die(look), 24 * len(pawns) + 7, 8)]
    if require_board_game(look.setup).has_tokens:
        rim = Shape(circle(0, 0, DIAMETER / 2), stroke=CUT._replace(color=look.dark))
        left = measure_bounds(items).right + 20
        for index, category in enumerate(look.setup.categories):
            token = [*draw_token(look, category, "back"), rim]
            items.append(place_items(token, left + 13 * index, 12 + 14 * (index % 2)))
    return _fit_picture(items, width, tallest=0.15 * width, name="pieces")


def _fit_picture(items: list[Item], width: float, tallest: float, name: str) -> Row:
    box = measure_bounds(items)
    scale = min(width / box.width, tallest / box.height)
    x, y = width / 2 - box.centre[0] * scale, -box.y * scale
    return Row(box.height * scale, [place_items(outline_text(items), x, y, scale=scale, name=name)])
