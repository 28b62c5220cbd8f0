"""Chooses the font for each character: the main font, else the user's, else an installed one."""

import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from deckforge.typeset.fonts import (
    BOLD,
    REGULAR,
    Family,
    Font,
    Weight,
    bundled_family,
    faces_in,
    load_font,
)
from deckforge.typeset.scripts import families_for


class FontChoice:
    def __init__(self, family: Family, language: str, extra: Sequence[Path] = ()) -> None:
        self._family = family
        self._language = language
        self._extra = [font for path in extra for font in faces_in(path) if font.has_outlines]
        self._chosen: dict[tuple[str, Weight], Font | None] = {}

    def main(self, weight: Weight) -> Font:
        return load_font(self._family[weight], bold=weight.is_bold)

    @property
    def fallbacks(self) -> list[str]:
        """The names of the other families that were needed so far."""
        names = {font.family for font in list(self._chosen.values()) if font}
        return sorted(names - {self.main(Weight.REGULAR).family})

    def for_each(self, text: str, weight: Weight) -> list[Font]:
        """A font for each character. Marks take their letter's font, which can place them."""
        fonts = []
        for cluster in _clusters(text):
            drawn = "".join(filter(_is_drawn, cluster))
            if font := self.find(drawn, weight):
                fonts += [font] * len(cluster)
            else:
                fonts += [self.find(each, weight) or self.main(weight) for each in cluster]
        return fonts

    def find(self, characters: str, weight: Weight) -> Font | None:
        if (key := (characters, weight)) not in self._chosen:
            able = (font for font in self._in_order(characters, weight) if font.draws(characters))
            font = next(able, None)
            self._chosen[key] = font and load_font(font.path, font.face.index, bold=weight.is_bold)
        return self._chosen[key]

    def _in_order(self, characters: str, weight: Weight) -> Iterator[Font]:
        """Lazy, so that installed fonts are looked for only when nothing else will do."""
        yield self.main(weight)
        yield from self._best_first(self._extra, characters, weight)
        yield self.main(Weight.REGULAR)
        yield load_font(bundled_family()[weight])
        # A private-use character means something else in every font.
        if unicodedata.category(characters[0]) != "Co":
            from deckforge.typeset.installed import installed_fonts

            yield from self._best_first(installed_fonts(), characters, weight)

    def _best_first(self, fonts: list[Font], characters: str, weight: Weight) -> list[Font]:
        suited = families_for(characters[0], self._language)
        wanted = BOLD if weight.is_bold else REGULAR

        def rank(font: Font) -> tuple[object, ...]:
            place = suited.index(font.family) if font.family in suited else len(suited)
            is_plain = "Sans" in font.family and "Mono" not in font.family
            misfit = abs(font.weight - wanted)
            return place, not is_plain, font.family, bool(font.slant), misfit, len(font.name)

        return sorted((font for font in fonts if font.draws(characters)), key=rank)


def _clusters(text: str) -> list[str]:
    clusters: list[str] = []
    for character in text:
        if clusters and (unicodedata.category(character)[0] == "M" or not _is_drawn(character)):
            clusters[-1] += character
        else:
            clusters.append(character)
    return clusters


def _is_drawn(character: str) -> bool:
    """Joiners, direction marks and variation selectors only steer their neighbours."""
    is_selector = unicodedata.name(character, "").startswith("VARIATION SELECTOR")
    return not is_selector and unicodedata.category(character) != "Cf"
