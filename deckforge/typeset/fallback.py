"""Chooses the font for each character: the main font, else the user's, else an installed one."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from deckforge.model.errors import BadChoiceError
from deckforge.model.text import fold, quote, suggest_name
from deckforge.typeset.breaks import WITHOUT_SPACES
from deckforge.typeset.fonts import (
    BOLD,
    REGULAR,
    Family,
    Font,
    Weight,
    load_faces,
    load_font,
    locate_bundled_family,
)
from deckforge.typeset.shaping import has_joined_letters

_ENDINGS = {".ttf", ".otf", ".ttc", ".otc"}
_RESTRICTED = 0b0010  # the OS/2 table's fsType, where a licence forbids embedding

# Noto's name first, then those that come with Windows and macOS. One Han character is drawn
# differently in each of these countries, so the deck's language decides.
_HAN_FAMILIES = {
    "ja": ("Noto Sans CJK JP", "Noto Sans JP", "Yu Gothic", "Meiryo", "Hiragino Sans"),
    "ko": ("Noto Sans CJK KR", "Noto Sans KR", "Malgun Gothic", "Apple SD Gothic Neo"),
    "zh": ("Noto Sans CJK SC", "Noto Sans SC", "Microsoft YaHei", "PingFang SC", "Heiti SC"),
}
_HAN_LANGUAGES = {"HIRAGANA": "ja", "KATAKANA": "ja", "KATAKANA-HIRAGANA": "ja", "HANGUL": "ko"}
_BROAD_FAMILIES = ("Noto Sans", "Segoe UI", "Arial", "Nirmala UI", "DejaVu Sans")


class FontChoice:
    """The fonts of one deck. Each choice is made once and remembered."""

    def __init__(self, family: Family, language: str, extra: Sequence[Path] = ()) -> None:
        self._family = family
        self._language = language
        self._extra = [font for path in extra for font in load_faces(path) if font.has_outlines]
        self._chosen: dict[tuple[str, Weight], Font | None] = {}

    def main(self, weight: Weight) -> Font:
        font = self._family[weight]
        if isinstance(font, Path):
            return load_font(font, bold=weight.is_bold)
        return load_font(font.path, font.face.index, bold=weight.is_bold or font.bold)

    @property
    def fallbacks(self) -> list[str]:
        """The names of the other families that were needed so far."""
        names = {font.family for font in list(self._chosen.values()) if font}
        return sorted(names - {self.main(Weight.REGULAR).family})

    def for_each(self, text: str, weight: Weight) -> list[Font]:
        """A font for each character. Marks take their letter's font, which can place them."""
        fonts = []
        for cluster in _split_clusters(text):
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
        yield load_font(locate_bundled_family()[weight])
        # A private-use character means something else in every font.
        if unicodedata.category(characters[0]) != "Co":
            yield from self._best_first(list_installed_fonts(), characters, weight)

    def _best_first(self, fonts: list[Font], characters: str, weight: Weight) -> list[Font]:
        suited = suggest_families(characters[0], self._language)
        wanted = BOLD if weight.is_bold else REGULAR

        def rank(font: Font) -> tuple[object, ...]:
            place = suited.index(font.family) if font.family in suited else len(suited)
            is_plain = "Sans" in font.family and "Mono" not in font.family
            misfit = abs(font.weight - wanted)
            return place, not is_plain, font.family, bool(font.slant), misfit, len(font.name)

        return sorted((font for font in fonts if font.draws(characters)), key=rank)


def suggest_families(character: str, language: str) -> tuple[str, ...]:
    """The font families that suit the character, best first."""
    script = unicodedata.name(character, "").partition(" ")[0]
    if script in _HAN_LANGUAGES or re.match(f"[{WITHOUT_SPACES}]", character):
        own = language if language in _HAN_FAMILIES else "zh"
        return _HAN_FAMILIES[_HAN_LANGUAGES.get(script, own)]
    if script in ("LATIN", "GREEK", "CYRILLIC", "COMBINING", "MODIFIER"):
        return _BROAD_FAMILIES
    if unicodedata.category(character) == "Sm" or script == "MATHEMATICAL":
        return ("Noto Sans Math", *_BROAD_FAMILIES)
    if unicodedata.category(character) == "So":
        first = "Noto Emoji" if character >= "\U0001f300" else "Noto Sans Symbols 2"
        return (first, "Noto Sans Symbols2", "Noto Sans Symbols", *_BROAD_FAMILIES)
    if character.isalpha() or has_joined_letters(character) or script == "HEBREW":
        return (f"Noto Sans {script.partition('-')[0].title()}", *_BROAD_FAMILIES)
    return _BROAD_FAMILIES


def list_installed_fonts() -> list[Font]:
    """This computer's fonts that can be embedded in a PDF, in the same order on every run."""
    return [font for folder in _list_folders() for font in _load_fonts_in(folder)]


def find_installed_family(name: str) -> list[Font]:
    """Its faces. It may be called as a word processor lists it, such as Arial Narrow."""
    fonts = list_installed_fonts()
    faces = [font for font in fonts if fold(name) in (fold(font.family), fold(font.menu_name))]
    if not faces:
        raise BadChoiceError(
            f"The font {quote(name)} is not installed, or cannot be put in a PDF."
            f"{suggest_name(name, {font.family for font in fonts})} Install it, or put its .ttf or "
            ".otf file beside the workbook and write that file's name beside Font."
        )
    return faces


def _list_folders() -> list[Path]:
    home, variables = Path.home(), os.environ
    if chosen := variables.get("DECKFORGE_FONTS"):
        return [Path(folder) for folder in chosen.split(os.pathsep)]
    if sys.platform == "win32":
        own = Path(variables.get("LOCALAPPDATA", home), "Microsoft", "Windows", "Fonts")
        return [own, Path(variables.get("WINDIR", "C:/Windows"), "Fonts")]
    if sys.platform == "darwin":
        return [home / "Library/Fonts", Path("/Library/Fonts"), Path("/System/Library/Fonts")]
    shares = [
        variables.get("XDG_DATA_HOME") or home / ".local/share",
        *(variables.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":"),
    ]
    return [home / ".fonts", *(Path(share, "fonts") for share in shares if share)]


@cache
def _load_fonts_in(folder: Path) -> list[Font]:
    fonts: list[Font] = []
    for path in sorted(folder.rglob("*")):
        if path.suffix.lower() in _ENDINGS:
            with suppress(BadChoiceError):  # one damaged file must not hide the rest
                fonts += filter(_is_usable, load_faces(path))
    return fonts


def _is_usable(font: Font) -> bool:
    licence = int.from_bytes(font.face.reference_table("OS/2").data[8:10]) & 0b1110
    # macOS hides LastResort, which has a placeholder for every character, behind a full stop.
    is_hidden = font.family.startswith(".") or "LastResort" in font.name
    return font.has_outlines and licence != _RESTRICTED and not is_hidden


def _split_clusters(text: str) -> list[str]:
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
