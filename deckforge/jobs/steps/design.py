"""The card design that a request asks for, within a shop's profile if it names one."""

from base64 import b64decode
from pathlib import Path
from typing import TYPE_CHECKING

from deckforge.catalog.templates import find_template, load_template
from deckforge.catalog.themes import apply_shades, get_title_font
from deckforge.catalog.validation import cite_origin
from deckforge.jobs.steps.loading import DeckRequest
from deckforge.layout.cards.design import CardDesign, parse_card_size
from deckforge.layout.drawing import Size
from deckforge.layout.look import Look
from deckforge.model.deck import Setup
from deckforge.model.errors import BadChoiceError
from deckforge.model.game import GameLook
from deckforge.model.style import CardStyle, StyleFont
from deckforge.model.text import fold
from deckforge.typeset.fallback import find_installed_family
from deckforge.typeset.fonts import (
    Family,
    Weight,
    choose_family,
    load_faces,
    locate_bundled_family,
    locate_packaged_fonts,
)
from deckforge.typeset.typesetter import Typesetter

if TYPE_CHECKING:
    from deckforge.model.profile import Profile


def choose_design(request: DeckRequest, setup: Setup) -> CardDesign:
    path = find_template("styles", request.style or "classic")
    style = load_template(CardStyle, path)
    family = _load_family(style.font, path.parent) if style.font else load_own_family(setup.game)
    extra = [*request.fonts, *(path.parent / file for file in style.fallback_fonts)]
    size, safe = parse_card_size(setup.card_size or "poker"), 0.0
    if request.profile:
        profile = load_profile(request.profile)
        style, safe = choose_shop_style(profile, style), profile.safe
        size = choose_shop_size(profile, size, insisted=bool(request.card_size))
    look = Look(
        apply_shades(setup),
        style,
        Typesetter(family or _load_theme_family(setup.game), setup.language, extra),
    )
    return CardDesign(look, size, safe, request.variants_on_front, request.explanations)


def load_own_family(game: GameLook) -> Family | None:
    """The font that the deck itself asks for."""
    if game.font_files:
        return choose_family(
            [face for file in game.font_files for face in load_faces(b64decode(file))]
        )
    if not game.font or fold(game.font) == "fira sans condensed":
        return None
    with cite_origin("Font, on the Settings sheet"):
        return choose_family(find_installed_family(game.font))


def _load_theme_family(game: GameLook) -> Family:
    """A theme changes only the weight of titles, in which no question is set."""
    if not (font := get_title_font(game.theme)):
        return locate_bundled_family()
    package, file = font.split("/")
    return {**locate_bundled_family(), Weight.BLACK: locate_packaged_fonts(package) / file}


def _load_family(font: StyleFont, folder: Path) -> Family:
    files = {
        Weight.REGULAR: font.regular,
        Weight.BOLD: font.bold,
        Weight.ITALIC: font.italic or font.bold,  # emphasis must show somehow
        Weight.BOLD_ITALIC: font.bold_italic or font.bold,
        Weight.MEDIUM: font.regular,
        Weight.BLACK: font.title or font.bold,
    }
    return {weight: folder / file for weight, file in files.items()}


_SAME_CARD = 1.5  # mm; poker cards are 63 × 88 at one shop and 63.5 × 88.9 at another


def load_profile(name_or_file: str) -> "Profile":
    from deckforge.model.profile import Profile

    path = find_template("profiles", name_or_file)
    profile = load_template(Profile, path)
    if profile.card_size:
        with cite_origin(f"{path}, card_size"):
            parse_card_size(profile.card_size)
    if not profile.icc_profile:
        return profile
    from deckforge.render.inks import IccFile

    icc_path = (path.parent / profile.icc_profile).absolute()
    with cite_origin(f"{path}, icc_profile"):
        press = IccFile(icc_path).name
    return profile.model_copy(update={"icc_profile": str(icc_path), "output_condition": press})


def choose_shop_style(profile: "Profile", style: CardStyle) -> CardStyle:
    sizes = {"smallest_type": style.smallest_type, "largest_type": style.largest_type}
    floored = {key: max(size, profile.smallest_type) for key, size in sizes.items()}
    return style.model_copy(update=floored)


def choose_shop_size(profile: "Profile", wanted: Size, *, insisted: bool) -> Size:
    """The shop's card, the same way up as the wanted one. `insisted` means by --card-size."""
    if not profile.card_size:
        return wanted
    size = Size(*sorted(parse_card_size(profile.card_size), reverse=wanted.width > wanted.height))
    if insisted and any(abs(a - b) > _SAME_CARD for a, b in zip(size, wanted, strict=True)):
        raise BadChoiceError(
            f"For {profile.name}, cards are {size.width:.3g} × {size.height:.3g} mm. "
            "Choose no other card size (--card-size), or use a profile with that size."
        )
    return size
