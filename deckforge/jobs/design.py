"""The card design that a request asks for."""

from pathlib import Path

from deckforge.catalog.mistakes import written_in
from deckforge.catalog.templates import find_template, load_template
from deckforge.jobs.request import DeckRequest
from deckforge.layout.cards.design import CardDesign
from deckforge.layout.cards.sizes import parse_card_size
from deckforge.layout.drawing import Size
from deckforge.layout.look import Look
from deckforge.model.deck import Setup
from deckforge.model.style import CardStyle, StyleFont
from deckforge.typeset.fonts import Family, Weight, bundled_family
from deckforge.typeset.typesetter import Typesetter


def card_design(request: DeckRequest, setup: Setup) -> CardDesign:
    path = find_template("styles", request.style or "classic")
    style = load_template(CardStyle, path)
    family = _family(style.font, path.parent) if style.font else bundled_family()
    extra = [*request.fonts, *(path.parent / file for file in style.fallback_fonts)]
    size, safe = _size(request, setup), 0.0
    if request.profile:
        from deckforge.jobs.profiles import load_profile, shop_size, shop_style

        profile = load_profile(request.profile)
        style, safe = shop_style(profile, style), profile.safe
        size = shop_size(profile, size, insisted=bool(request.card_size))
    look = Look(setup, style, Typesetter(family, setup.language, extra))
    return CardDesign(look, size, safe, request.variants_on_front)


def _size(request: DeckRequest, setup: Setup) -> Size:
    with written_in("--card-size" if request.card_size else f"{request.path.name}, Card size"):
        return parse_card_size(request.card_size or setup.card_size or "poker")


def _family(font: StyleFont, folder: Path) -> Family:
    files = {
        Weight.REGULAR: font.regular,
        Weight.BOLD: font.bold,
        Weight.ITALIC: font.italic or font.bold,  # emphasis must show somehow
        Weight.BOLD_ITALIC: font.bold_italic or font.bold,
        Weight.MEDIUM: font.regular,
        Weight.BLACK: font.title or font.bold,
    }
    return {weight: folder / file for weight, file in files.items()}
