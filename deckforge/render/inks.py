"""Turns screen colours into cyan, magenta, yellow and black.

By the shop's ICC file if its profile names one. Otherwise by chosen inks and a formula, both for
SWOP: a press's ICC file cannot be shipped under this project's licence.
"""

import io
import math
from collections.abc import Iterable, Sequence
from operator import mul
from pathlib import Path

from PIL import Image, ImageCms, ImageFilter

from deckforge.catalog.templates import TEMPLATES, read_toml
from deckforge.layout.colors import measure_luminance
from deckforge.model.errors import BadChoiceError
from deckforge.model.profile import Profile

Inks = tuple[float, ...]  # C, M, Y and K in per cent

BLACK_INK: Inks = (0, 0, 0, 100)
SMALL_TYPE = 14  # points; below it, plates that are slightly out of register blur the letters
HEAVY = 200  # per cent of ink that small type cannot carry

_NEARLY_GREY = 0.15  # of the range between the weakest and the strongest channel
_GREY = 0.01  # the same
_DARK = 0.1  # luminance
_TABLE_STEPS = 17
_UNDER_BLACK = (50, 40, 40, 0)


class IccFile:
    """A press's ICC profile. Reading one that cannot convert to CMYK raises BadChoiceError."""

    def __init__(self, path: Path) -> None:
        try:
            self.content = path.read_bytes()
        except (OSError, ValueError) as error:
            raise BadChoiceError(
                f"Cannot read {path}. Put the ICC file beside the profile, and check its name."
            ) from error
        try:
            press = ImageCms.ImageCmsProfile(io.BytesIO(self.content))
            # One intent for pictures and areas, so that a logo matches the colour around it.
            self._transform = ImageCms.buildTransform(
                ImageCms.createProfile("sRGB"),
                press,
                "RGB",
                "CMYK",
                ImageCms.Intent.RELATIVE_COLORIMETRIC,
                ImageCms.Flags.BLACKPOINTCOMPENSATION,
            )
        except (OSError, ImageCms.PyCMSError) as error:
            raise BadChoiceError(
                f"{path} is not the ICC profile of a CMYK press, or it is damaged. "
                "Ask the shop for its CMYK profile, or remove this key."
            ) from error
        self.name = (press.profile.profile_description or "").strip() or path.stem

    def convert(self, image: Image.Image) -> Image.Image:
        """From sRGB to the press's inks."""
        return self._transform.apply(image)


class Separation:
    """The inks that a profile gives each colour. The files of one print share it."""

    def __init__(self, profile: Profile) -> None:
        self.profile, self.limit = profile, profile.ink_limit
        self.icc = IccFile(Path(profile.icc_profile)) if profile.icc_profile else None
        self._tables: dict[bool, ImageFilter.Color3DLUT] = {}  # for photos, and for drawings
        self._areas: dict[str, Inks] = {}
        chosen = read_toml(TEMPLATES / "inks.toml") | profile.inks
        self._chosen = [_parse_color(color) for color in chosen]
        estimates = [_estimate_inks(rgb) for rgb in self._chosen]
        self._corrections = [  # for each ink, what each chosen colour has more than its estimate
            [inks[n] - rough[n] for inks, rough in zip(chosen.values(), estimates, strict=True)]
            for n in range(4)
        ]

    def area_inks(self, color: str) -> Inks:
        """In whole per cents, within the ink limit."""
        if color not in self._areas:
            inks = limit_inks(self.profile.inks.get(color) or self._convert(color), self.limit)
            self._areas[color] = tuple(math.floor(ink + 0.01) for ink in inks)
        return self._areas[color]

    def text_inks(self, color: str, size: float) -> Inks:
        """Small type is black ink alone, unless its colour is bright enough to be the point."""
        inks, rgb = self.area_inks(color), _parse_color(color)
        if size >= SMALL_TYPE:
            return inks
        if measure_luminance(color) < _DARK or sum(inks) > HEAVY:
            return BLACK_INK
        if max(rgb) - min(rgb) < _NEARLY_GREY:
            black = round(_estimate_inks([sum(rgb) / 3] * 3)[3])
            return (0, 0, 0, black if black > 15 else 0)
        return inks

    def separate_picture(self, rgb: Image.Image, *, is_photo: bool) -> Image.Image:
        """From sRGB to CMYK, which is not yet within the ink limit."""
        if self.icc:
            return self.icc.convert(rgb)
        if is_photo not in self._tables:
            mix = self._mix_photo if is_photo else self._mix
            self._tables[is_photo] = ImageFilter.Color3DLUT.generate(
                _TABLE_STEPS, lambda *color: tuple(ink / 100 for ink in mix(color)), 4, "CMYK"
            )
        return rgb.filter(self._tables[is_photo])

    def _mix_photo(self, rgb: Sequence[float]) -> Inks:
        """With colour beneath the black of shadows, which alone would print as dark grey."""
        depth = (1 - max(rgb)) ** 4
        pairs = zip(self._mix(rgb), _UNDER_BLACK, strict=True)
        return tuple(ink + depth * under * (1 - ink / 100) for ink, under in pairs)

    def _convert(self, color: str) -> Inks:
        rgb = _parse_color(color)
        if not self.icc or max(rgb) - min(rgb) < _GREY:  # ICC would print a grey rule in four inks
            return self._mix(rgb)
        inks = self.icc.convert(Image.new("RGB", (1, 1), color)).tobytes()
        return tuple(round(ink * 100 / 255) for ink in inks)

    def _mix(self, rgb: Sequence[float]) -> Inks:
        """An estimate, corrected as the nearest chosen colours are, so that shades stay in step."""
        weights = _weigh_by_nearness(rgb, self._chosen)
        # Greys pull too, and towards no correction: they stay black ink alone.
        total = sum(weights + _weigh_by_nearness(rgb, [[sum(rgb) / 3] * 3]))
        return tuple(
            min(100, max(0, ink + sum(map(mul, weights, corrections)) / total))
            for ink, corrections in zip(_estimate_inks(rgb), self._corrections, strict=True)
        )


def limit_inks(inks: Inks, limit: float) -> Inks:
    """Black replaces the grey that the three colours make together; then they give way alike."""
    *colors, black = inks
    excess = sum(inks) - limit
    if excess <= 0:
        return inks
    grey = min(*colors, excess / 2, (excess + 100 - black) / 3)
    colors, black = [ink - grey for ink in colors], black + grey
    black = min(100, black + max(0, sum(colors) + black - limit) / 3)
    return (*(ink * (limit - black) / sum(colors) for ink in colors), black)


def _estimate_inks(rgb: Sequence[float]) -> Inks:
    """The constants were fitted to the same soft proof as the chosen colours."""
    densities = [1 - channel**1.25 for channel in rgb]
    saturation = 1 - min(densities) / max(densities) if any(densities) else 0
    # Black would dull a light, clear colour; and a dark one needs more colour to show through it.
    black = min(densities) * (1 - 0.8 * saturation * max(rgb))
    return (*(100 * (density - black) / (1 - 0.85 * black) for density in densities), 100 * black)


def _weigh_by_nearness(rgb: Sequence[float], others: Iterable[Sequence[float]]) -> list[float]:
    return [1 / (math.dist(rgb, other) ** 4 + 1e-18) for other in others]


def _parse_color(color: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(color[1:])]
