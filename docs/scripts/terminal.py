"""Each sample's match as the terminal shows it. Needs DejaVu."""

import io

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

from deckforge.cli.match.replies import list_keys
from deckforge.cli.match.screens import LiveScreen
from deckforge.games.bots import choose_bot_action
from deckforge.games.match import Match
from deckforge.games.table import Table
from deckforge.games.view import build_view
from deckforge.jobs.matches import seat_players
from deckforge.jobs.steps.loading import DeckRequest, load_deck
from deckforge.jobs.steps.locating import locate_deck

COLUMNS, ROWS = 84, 25
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 19, 14
FONTS = {
    False: ImageFont.truetype("DejaVuSansMono.ttf", 15),
    True: ImageFont.truetype("DejaVuSansMono-Bold.ttf", 15),
}


def screen_of(sample, names, turn):
    deck = load_deck(DeckRequest(locate_deck(sample)))
    match = Match(deck, Table(players=seat_players(deck, names, 1)), seed=4)
    while match.state.turn < turn or not match.asked or match.table.players[match.actor].bot:
        match.act(choose_bot_action(match))
    console = Console(
        file=io.StringIO(),
        width=COLUMNS,
        height=ROWS,
        color_system="truecolor",
        no_color=False,
        highlight=False,
    )
    screen, view = LiveScreen(match, console), build_view(match)
    screen.show(view)
    frame = console.file.getvalue().rpartition("\x1b[J")[2]
    return f"{frame}{view.prompt} {list_keys(view, screen.words)}"


def picture_of(ansi, columns=COLUMNS, rows=ROWS):
    size = (columns * CELL_WIDTH + 2 * MARGIN, rows * CELL_HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, MONOKAI.background_color)
    pen, console = ImageDraw.Draw(image), Console()
    for row, line in enumerate(Text.from_ansi(ansi).split()):
        x, y = MARGIN, MARGIN + row * CELL_HEIGHT
        for index, letter in enumerate(line.plain):
            style = line.get_style_at_offset(console, index)
            ink = style.color.get_truecolor(MONOKAI) if style.color else MONOKAI.foreground_color
            ground = MONOKAI.background_color
            if style.bgcolor:
                ground = style.bgcolor.get_truecolor(MONOKAI, foreground=False)
            if style.reverse:
                ink, ground = ground, ink
            if style.dim:
                ink = tuple(channel * 3 // 5 for channel in ink)
            width = cell_len(letter) * CELL_WIDTH
            pen.rectangle((x, y, x + width, y + CELL_HEIGHT), ground)
            pen.text((x, y), letter, ink, FONTS[bool(style.bold)])
            x += width
    return image


def pictures():
    screens = [
        screen_of("film", ["Sovy", "Lišky"], 13),
        screen_of("ambassadors", ["Owls", "Foxes"], 16),
    ]
    shots = [picture_of(screen) for screen in screens]
    width, height = shots[0].size
    sheet = Image.new("RGB", (2 * width, height))
    for index, picture in enumerate(shots):
        sheet.paste(picture, (index * width, 0))
    yield "terminal", sheet
