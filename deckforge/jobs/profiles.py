"""Finds a shop's profile, and bends the card design to it."""

from deckforge.catalog.mistakes import written_in
from deckforge.catalog.templates import find_template, load_template
from deckforge.layout.cards.sizes import parse_card_size
from deckforge.layout.drawing import Size
from deckforge.model.errors import BadChoiceError
from deckforge.model.profile import Profile
from deckforge.model.style import CardStyle

_SAME_CARD = 1.5  # mm; poker cards are 63 × 88 at one shop and 63.5 × 88.9 at another


def load_profile(name_or_file: str) -> Profile:
    path = find_template("profiles", name_or_file)
    profile = load_template(Profile, path)
    if profile.card_size:
        with written_in(f"{path}, card_size"):
            parse_card_size(profile.card_size)
    return profile


def shop_style(profile: Profile, style: CardStyle) -> CardStyle:
    sizes = {"smallest_type": style.smallest_type, "largest_type": style.largest_type}
    floored = {key: max(size, profile.smallest_type) for key, size in sizes.items()}
    return style.model_copy(update=floored)


def shop_size(profile: Profile, wanted: Size, *, insisted: bool) -> Size:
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
