"""Tests what was measured in a file against a shop's profile."""

import io
import math
from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple, SupportsBytes

from PIL import Image

from deckforge.model.profile import SWOP, Profile
from deckforge.render.pdfx import STANDARD

if TYPE_CHECKING:
    from deckforge.render.measuring import Measures

_SLACK = 0.02  # for numbers that the file rounds


class Verdict(NamedTuple):
    """Whether a file keeps one rule, and the measurement that says so."""

    rule: str
    holds: bool
    measured: str


def preflight(
    measures: "Measures", pictures: Collection[SupportsBytes], profile: Profile
) -> list[Verdict]:
    """`pictures` are the measured file's pages, where the shop wants those."""
    verdicts = [_check_bleed(measures, profile)]
    if pictures:
        verdicts.append(_check_pixels(measures, pictures, profile))
    else:
        holds = measures.has_embedded_fonts
        verdicts.append(Verdict("fonts", holds, "embedded" if holds else "not embedded"))
        verdicts += _check_colors(measures, profile)
    if math.isfinite(size := measures.contents.smallest_type):
        verdicts.append(Verdict("type", size >= profile.smallest_type - _SLACK, f"{size:.1f} pt"))
    if math.isfinite(clear := measures.least_clearance):
        verdicts.append(Verdict("safe zone", clear >= profile.safe - _SLACK, f"{clear:.1f} mm"))
    return verdicts


def _check_bleed(measures: "Measures", profile: Profile) -> Verdict:
    if not measures.bleeds:
        return Verdict("bleed", False, "no TrimBox or BleedBox")
    is_exact = all(abs(bleed - profile.bleed) < _SLACK for bleed in measures.bleeds)
    holds = is_exact and measures.least_margin > -_SLACK
    return Verdict("bleed", holds, f"{min(measures.bleeds):.1f} mm")


def _check_colors(measures: "Measures", profile: Profile) -> Iterator[Verdict]:
    wanted, contents = profile.color_space.upper(), measures.contents
    yield Verdict("colour", contents.spaces <= {wanted}, " and ".join(sorted(contents.spaces)))
    if wanted == "CMYK":
        ink = contents.most_ink
        yield Verdict("ink", ink <= profile.ink_limit + _SLACK, f"{ink:.0f}%")
        holds = measures.standard == STANDARD and not contents.is_transparent
        marked = "marked"
        if profile.output_condition != SWOP and not profile.icc_profile:
            marked += f" for {profile.output_condition} but in inks chosen for SWOP"
        yield Verdict("PDF/X-1a", holds, marked if holds else "not kept")


def _check_pixels(
    measures: "Measures", pictures: Iterable[SupportsBytes], profile: Profile
) -> Verdict:
    """It shows the first picture that is wrong, or else the last."""
    for picture, size in zip(pictures, measures.sizes, strict=True):
        image = Image.open(io.BytesIO(bytes(picture)))
        holds = (
            image.mode == "RGB"
            and [round(dpi) for dpi in image.info.get("dpi", ())] == [profile.dpi] * 2
            and image.size == tuple(round(side * profile.dpi / 25.4) for side in size)
        )
        if not holds:
            break
    return Verdict("RGB", holds, f"{image.width} × {image.height} px at {profile.dpi} dpi")
