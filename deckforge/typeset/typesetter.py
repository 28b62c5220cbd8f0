"""Splits text into shaped words. Each distinct word is shaped once."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from deckforge.model.text import Span
from deckforge.typeset.fonts import Family, Weight, load_font
from deckforge.typeset.shaping import Run, shape

_NO_GLYPH = 0
# An initial never ends a line, so it joins the next word; in some languages, so does a preposition.
_WORDS = re.compile(r"\n|(?:[A-ZÀ-Ž]\. ){0,3}[^ \t\r\n]+")
_WORDS_WITH_PREPOSITIONS = re.compile(
    r"\n|(?:[A-ZÀ-Ž]\. |[(„\"]?[aikosuvwzAIKOSUVWZ] ){0,4}[^ \t\r\n]+"
)
_JOINING_LANGUAGES = {"cs", "sk", "pl"}


@dataclass(slots=True, eq=False)
class Word:
    """What stays together on a line. Widths are in ems."""

    text: str
    weight: Weight | None  # None when it changes within the word
    runs: tuple[Run, ...]
    width: float
    space: Run | None  # set after it, unless the line ends there
    advance: float  # its width and its space's


LINE_BREAK = Word("\n", None, (), 0, None, 0)


class Typesetter:
    def __init__(self, family: Family, language: str) -> None:
        self.family = family
        self.language = language
        self._pattern = _WORDS_WITH_PREPOSITIONS if language in _JOINING_LANGUAGES else _WORDS
        self._shaped = {weight: _ShapedWords(self, weight) for weight in Weight}
        self._spaces: dict[Weight, Run] = {}
        self._printable = set(" \t\r\n")

    def words(
        self, text: str, weight: Weight = Weight.REGULAR, emphasis: Sequence[Span] = ()
    ) -> list[Word]:
        if emphasis:
            return list(self._emphasised(text, emphasis))
        return list(map(self._shaped[weight].__getitem__, self._pattern.findall(text)))

    def word(self, text: str, weight: Weight) -> Word:
        return self._shaped[weight][text]

    def missing(self, text: str) -> list[str]:
        """The characters of the text that no font can draw."""
        if self._printable.issuperset(text):
            return []
        for character in set(text) - self._printable:
            if not any(_NO_GLYPH in run.glyphs for run in self._runs(character, Weight.REGULAR)):
                self._printable.add(character)
        return [character for character in dict.fromkeys(text) if character not in self._printable]

    def _runs(self, text: str, weight: Weight) -> tuple[Run, ...]:
        return (shape(text, load_font(self.family[weight]), self.language),)

    def _new_word(self, text: str, weight: Weight | None, runs: tuple[Run, ...]) -> Word:
        spacing = weight or Weight.REGULAR
        if spacing not in self._spaces:
            (self._spaces[spacing],) = self._runs(" ", spacing)
        space = self._spaces[spacing]
        width = runs[0].width if len(runs) == 1 else sum(run.width for run in runs)
        return Word(text, weight, runs, width, space, width + space.width)

    def _emphasised(self, text: str, emphasis: Sequence[Span]) -> Iterator[Word]:
        weights = [Weight.REGULAR] * len(text)
        for span in emphasis:
            for index in range(span.start, min(span.end, len(text))):
                weights[index] = _EMPHASIS[span.bold, span.italic]
        for match in self._pattern.finditer(text):
            parts = [
                self.word("".join(text[index] for index in indexes), weight)
                for weight, indexes in groupby(range(*match.span()), weights.__getitem__)
            ]
            runs = tuple(run for part in parts for run in part.runs)
            yield parts[0] if len(parts) == 1 else self._new_word(match[0], None, runs)


_EMPHASIS = {
    (False, False): Weight.REGULAR,
    (True, False): Weight.BOLD,
    (False, True): Weight.ITALIC,
    (True, True): Weight.BOLD_ITALIC,
}


class _ShapedWords(dict[str, Word]):
    def __init__(self, typesetter: Typesetter, weight: Weight) -> None:
        super().__init__({"\n": LINE_BREAK})
        self._typesetter = typesetter
        self._weight = weight

    def __missing__(self, text: str) -> Word:
        runs = self._typesetter._runs(text, self._weight)
        word = self[text] = self._typesetter._new_word(text, self._weight, runs)
        return word
