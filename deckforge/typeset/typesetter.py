"""Splits text into shaped words. Each distinct word is shaped once."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from pathlib import Path

from deckforge.model.raised_text import Stretch, find_shifted, to_unicode
from deckforge.model.text import Span
from deckforge.typeset.breaks import (
    JOINING_LANGUAGES,
    WITHOUT_SPACES,
    compile_word_pattern,
    split_unspaced,
)
from deckforge.typeset.direction import RIGHT_TO_LEFT, RIGHT_TO_LEFT_LANGUAGES, resolve_levels
from deckforge.typeset.fallback import FontChoice
from deckforge.typeset.fonts import Family, Font, Weight, locate_bundled_family
from deckforge.typeset.shaping import Glyph, KernedPairs, Run, shape, shift_run

Setting = tuple[Weight, int]  # a character's weight, and its level of direction

_NO_GLYPH = 0
_EMPHASIS = {
    (False, False): Weight.REGULAR,
    (True, False): Weight.BOLD,
    (False, True): Weight.ITALIC,
    (True, True): Weight.BOLD_ITALIC,
}


@dataclass(slots=True, eq=False)
class Word:
    """What stays together on a line. Its runs are in reading order, and widths in ems."""

    text: str
    weight: Weight | None  # None unless it is plain, and so may be hyphenated
    shaped: tuple[Run, ...] | list[Glyph]  # most words need only glyphs, in their space's font
    width: float
    space: Run | None  # set after it, unless the line ends there
    advance: float  # its width and its space's

    @property
    def runs(self) -> tuple[Run, ...]:
        if isinstance(self.shaped, tuple):
            return self.shaped
        assert self.space
        return (Run(self.space.font, self.shaped, None, self.width),)

    @property
    def is_cut_off(self) -> bool:
        """The rest of it is on the next line."""
        return self.weight is not None and self.space is None


LINE_BREAK = Word("\n", None, (), 0, None, 0)


class Typesetter:
    """Sets the text of one deck, in its fonts and language."""

    def __init__(self, family: Family, language: str, extra_fonts: Sequence[Path] = ()) -> None:
        self.language = language
        self.right_to_left = language in RIGHT_TO_LEFT_LANGUAGES
        self.fonts = FontChoice(family, language, extra_fonts)
        self._pattern = compile_word_pattern(language)
        self._joins_words = language in JOINING_LANGUAGES
        self._plain = {weight: _PlainWords(self, weight).__getitem__ for weight in Weight}
        self._word = cache(self._new_word)
        self._space = cache(self._new_space)
        self._printable = set(" \t\r\n")

    def words(
        self, text: str, weight: Weight = Weight.REGULAR, emphasis: Sequence[Span] = ()
    ) -> list[Word]:
        if emphasis or self.right_to_left or (not text.isascii() and _needs_context(text)):
            weights = [weight] * len(text)
            for start, end, bold, italic in emphasis:
                weights[start:end] = [_EMPHASIS[bold, italic]] * len(text[start:end])
            return list(self._in_context(text, list(zip(weights, self._levels(text), strict=True))))
        # Most texts need only be split at their spaces, which is quicker than the pattern.
        is_simple = not self._joins_words and text.isprintable() and ". " not in text
        words = text.split() if is_simple else self._pattern.findall(text)
        return list(map(self._plain[weight], words))

    def word(self, text: str, weight: Weight) -> Word:
        """A word by itself, such as a label, in the deck's direction."""
        return self._plain[weight](text)

    def reads_right_to_left(self, text: str) -> bool:
        """By its first letter; in a right-to-left deck by any, as a Latin name may come first."""
        if text.isascii():
            return False
        classes = [
            kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")
        ]
        return any(kind != "L" for kind in (classes if self.right_to_left else classes[:1]))

    def without_missing(self, text: str) -> str:
        """With […] for what no font has."""
        missing = "".join(self.missing(text))
        return re.sub(f"[{re.escape(missing)}]+", "[…]", text) if missing else text

    def missing(self, text: str) -> list[str]:
        """The characters of the text that no font can draw."""
        # The bundled font stands behind every other, and has all of ASCII.
        if (text.isascii() and text.isprintable()) or self._printable.issuperset(text):
            return []
        for character in set(text) - self._printable:
            runs = self._new_word(character, [(Weight.REGULAR, 0)], None).runs
            if not any(_NO_GLYPH in run.glyphs for run in runs):
                self._printable.add(character)
        return [character for character in dict.fromkeys(text) if character not in self._printable]

    def _levels(self, text: str) -> list[int]:
        if not _has(RIGHT_TO_LEFT, text):
            return [2 if self.right_to_left else 0] * len(text)
        turned = self.reads_right_to_left(text)
        return resolve_levels(_mask_scripts(text), right_to_left=turned)

    def _in_context(self, text: str, settings: list[Setting]) -> Iterator[Word]:
        for match in self._pattern.finditer(text):
            if match[0] == "\n":
                yield LINE_BREAK
                continue
            for start, end in split_unspaced(match):
                space = None
                if end == match.end():
                    level = settings[end][1] if end < len(text) else int(self.right_to_left)
                    space = settings[end - 1][0], level
                yield self._word(text[start:end], tuple(settings[start:end]), space)

    def _new_word(self, text: str, settings: Sequence[Setting], space: Setting | None) -> Word:
        weight = settings[0][0]
        font = self.fonts.main(weight)
        shifted = [
            s for s in find_shifted(text) if s.opening or not font.draws(text[s.start : s.end])
        ]
        runs: list[Run] = []
        end = 0
        for stretch in shifted:
            runs += self._level_runs(text[end : stretch.start], settings[end : stretch.start])
            runs += self._shifted_runs(stretch, settings[stretch.start])
            end = stretch.end
        runs += self._level_runs(text[end:], settings[end:])
        is_plain = {*settings, space} == {(weight, 0)} and not shifted
        width, gap = sum(run.width for run in runs), space and self._space(space)
        advance = width + gap.width if gap else width
        return Word(text, weight if is_plain else None, tuple(runs), width, gap, advance)

    def _level_runs(self, text: str, settings: Sequence[Setting]) -> Iterator[Run]:
        end = 0
        for setting, same in groupby(settings):
            start, end = end, end + len(list(same))
            yield from self._runs(text[start:end], setting, text[:start], text[end:])

    def _shifted_runs(self, stretch: Stretch, setting: Setting) -> Iterator[Run]:
        """Drawn from the ordinary letters, but copied from a PDF as the text has it."""
        weight, level = setting
        if level % 2 != _has(RIGHT_TO_LEFT, stretch.text):
            level += 1
        runs = self._new_word(stretch.text, [(weight, level)] * len(stretch.text), None).runs
        for run in runs:
            letters = list(run.letters)
            if not stretch.opening:
                letters = [to_unicode(spelled, stretch.script) for spelled in letters]
            if letters and run is runs[0]:
                letters[0] = stretch.opening + letters[0]
            if letters and run is runs[-1]:
                letters[-1] += stretch.closing
            yield shift_run(run, stretch.script, letters)

    def _new_space(self, setting: Setting) -> Run:
        return self._runs(" ", setting)[0]

    def _runs(self, text: str, setting: Setting, before: str = "", after: str = "") -> list[Run]:
        weight, level = setting
        run = shape(text, self.fonts.main(weight), self.language, level, before, after)
        if _NO_GLYPH not in run.glyphs:
            return [run]
        runs, end = [], 0
        for font, same in groupby(self.fonts.for_each(text, weight)):
            start, end = end, end + len(list(same))
            around = before + text[:start], text[end:] + after
            runs.append(shape(text[start:end], font, self.language, level, *around))
        return runs


class _PlainWords(dict[str, Word]):
    """The words of one weight that look the same wherever they stand, shaped when first used."""

    def __init__(self, typesetter: Typesetter, weight: Weight) -> None:
        super().__init__({"\n": LINE_BREAK})
        self._typesetter = typesetter
        self._weight = weight

    @cached_property
    def _tools(self) -> tuple[Font, Run, KernedPairs | None]:
        typesetter, weight = self._typesetter, self._weight
        font = typesetter.fonts.main(weight)
        by_pairs = font.path == locate_bundled_family()[weight] and not typesetter.right_to_left
        pairs = KernedPairs(font, typesetter.language) if by_pairs else None
        return font, typesetter._space((weight, 0)), pairs

    def __missing__(self, text: str) -> Word:
        font, space, pairs = self._tools
        if shaped := (pairs and pairs.shape(text)) or self._shape_whole(text, font):
            glyphs, width = shaped
            word = Word(text, self._weight, glyphs, width, space, width + space.width)
        else:
            word = self._shape_in_runs(text)
        self[text] = word
        return word

    def _shape_whole(self, text: str, font: Font) -> tuple[list[Glyph], float] | None:
        """As `KernedPairs.shape`. None unless all its glyphs stand side by side in this font."""
        if self._typesetter.right_to_left or "^" in text or "{" in text:
            return None
        run = shape(text, font, self._typesetter.language)
        return None if run.offsets or _NO_GLYPH in run.glyphs else (list(run.placed), run.width)

    def _shape_in_runs(self, text: str) -> Word:
        turned, weight = self._typesetter.right_to_left, self._weight
        levels = (
            resolve_levels(_mask_scripts(text), right_to_left=True) if turned else [0] * len(text)
        )
        settings = [(weight, level) for level in levels]
        return self._typesetter._new_word(text, settings, (weight, int(turned)))


def _mask_scripts(text: str) -> str:
    """A power takes the direction of its base, as an accent does."""
    for start, end, _script, _text, opening, _closing in find_shifted(text):
        if opening:
            text = text[:start] + "\u0300" * (end - start) + text[end:]
    return text


def _needs_context(text: str) -> bool:
    # Most decks have only quotation marks and dashes so high, and the pattern is slow to compile.
    if max(text) < "\u0590" or all(c < "\u0590" or "\u1e00" <= c < "\u2e80" for c in set(text)):
        return False
    return _has(RIGHT_TO_LEFT + WITHOUT_SPACES, text)


def _has(characters: str, text: str) -> bool:
    return bool(re.search(f"[{characters}]", text))
