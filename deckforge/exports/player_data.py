"""All that the player in a browser needs of a deck but its cards.

The studio and the exported page give it the same. web/player/types.d.ts names its keys.
"""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from deckforge.catalog.icons import ICON_FONT, get_icon_character
from deckforge.catalog.plurals import choose_locale
from deckforge.games.spec import require_board_game
from deckforge.games.table import PAWN_COLORS
from deckforge.layout.board.drawing import locate_spaces, measure_play_size
from deckforge.layout.bounds import measure_bounds
from deckforge.layout.colors import BLACK, WHITE, choose_legible_color, measure_luminance, mix
from deckforge.layout.drawing import Box, Drawing, Item, Shape, Size
from deckforge.layout.emblems import draw_emblem, draw_logo
from deckforge.layout.look import Look
from deckforge.layout.shapes import rectangle
from deckforge.model.deck import Card, Category
from deckforge.render.svg import render_svg
from deckforge.typeset.fonts import load_font
from deckforge.typeset.outlines import trace_glyph

PLAYER = Path(__file__).parent.parent / "web" / "player"  # its scripts and styles

_ICONS = (
    *("arrow-left", "arrow-right", "arrows-rotate", "bars", "book-open", "check", "dice"),
    *("clock-rotate-left", "door-open", "download", "expand", "flag", "graduation-cap"),
    *("hourglass-half", "lightbulb", "play", "robot", "rotate-left", "scale-balanced"),
    *("triangle-exclamation", "trophy", "user-plus", "xmark"),
)
_SIDE = 20  # mm, of an emblem


def describe_setup(look: Look, board_address: str, cards: Sequence[Card] = ()) -> dict[str, Any]:
    setup = look.setup
    described: dict[str, Any] = {
        "title": setup.title,
        "language": setup.language,
        "credits": setup.credits,
        "rule_set": setup.game.rule_set,
        "is_all_open": bool(cards) and all(q.is_open for card in cards for q in card.questions),
        "has_board": setup.game.has_board,
        "categories": [category.model_dump() for category in setup.categories],
        "words": {**look.words("play").phrases, **look.words("studio").phrases},
        "words_locale": choose_locale(look.words("play").language),
        "colors": _choose_colors(look),
        "logo": encode_svg(draw_tile(look)),
        "emblems": [
            {"picture": encode_svg(draw_tile(look, each)), "ink": choose_legible_color(each.color)}
            for each in setup.categories
        ],
    }
    icons = list(_ICONS)
    if setup.game.has_board:
        described |= _describe_board(look) | {"board": board_address, "rules": _write_rules(look)}
        icons += [icon for part in described["rules"]["sections"] for icon, _text in part["rules"]]
    return described | {"icons": {name: _trace_icon(name) for name in icons}}


def draw_tile(look: Look, category: Category | None = None) -> Drawing:
    """A square with the category's emblem, or else the game's logo."""
    middle = _SIDE / 2
    art: Item = (
        draw_emblem(category, middle, middle, _SIDE)
        if category
        else draw_logo(look.setup.game, middle, middle, _SIDE * 0.6, look.accent_on_ground)
    )
    ground = Shape(rectangle(Box(0, 0, _SIDE, _SIDE)), category.color if category else look.ground)
    return Drawing(Size(_SIDE, _SIDE), [ground, art])


def encode_svg(drawing: Drawing) -> str:
    return f"data:image/svg+xml;base64,{b64encode(render_svg(drawing).encode()).decode()}"


def _describe_board(look: Look) -> dict[str, Any]:
    spec, boxes = require_board_game(look.setup), locate_spaces(look.setup)
    board = spec.rules().board
    return {
        "pawn_colors": PAWN_COLORS[: spec.seats],
        "die_faces": spec.die.faces,
        "die_shows_categories": spec.die.shows_categories,
        "logo_face": spec.die.logo_face,
        "has_tokens": spec.has_tokens,
        "board_size": measure_play_size(look.setup),
        "spaces": {id_: asdict(space) | {"box": boxes[id_]} for id_, space in board.spaces.items()},
        "tracks": board.tracks,
    }


def _write_rules(look: Look) -> dict[str, Any]:
    words = look.words("rules")
    sections = [
        {"heading": words(heading), "rules": [(icon, words(key)) for key, icon in rules.items()]}
        for heading, rules in require_board_game(look.setup).rule_sheet()
    ]
    return {"goal": words(f"{look.setup.game.rule_set}_goal"), "sections": sections}


def _choose_colors(look: Look) -> dict[str, str]:
    """CSS variables. A dark screen gets the game's colour dimmed, however light that is."""
    is_dark = look.on_ground == WHITE
    night = mix(look.ground, BLACK, 0.5 if measure_luminance(look.ground) < 0.1 else 0.82)
    bright = look.accent if measure_luminance(look.accent) > 0.25 else mix(look.accent, WHITE, 0.88)
    return {
        "day-ground": look.ground,
        "day-text": look.on_ground,
        "day-accent": look.accent_on_ground,
        "day-button": look.accent,
        "day-on-button": choose_legible_color(look.accent, look.ground),
        "day-panel": "#ffffff1f" if is_dark else "#ffffffa6",
        "day-vignette": "#0000003d" if is_dark else "#00000012",
        "night-ground": night,
        "night-accent": bright,
        "night-on-button": choose_legible_color(bright, night),
    }


@cache
def _trace_icon(name: str) -> tuple[str, str]:
    """An SVG's view box and path, so that a page need not hold the whole font."""
    font = load_font(ICON_FONT)
    outline = trace_glyph(font, font.shaper.get_nominal_glyph(ord(get_icon_character(name))))
    box = " ".join(f"{512 * n:.0f}" for n in measure_bounds([Shape(outline)]))
    return box, "".join(verb + " ".join(f"{512 * n:.0f}" for n in ns) for verb, ns in outline)
