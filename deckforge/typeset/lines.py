"""Breaks words into lines. Every length is in ems, so one shaping serves every type size."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter

from deckforge.typeset.breaks import find_address_breaks, find_word_breaks, is_address
from deckforge.typeset.direction import reorder_runs
from deckforge.typeset.fonts import Font
from deckforge.typeset.shaping import Run, has_joined_letters, letterspace_run
from deckforge.typeset.typesetter import LINE_BREAK, Typesetter, Word

# Given a word and the room left on the line: the part that fits and the rest, if it can split.
Splitter = Callable[[Word, float], tuple[Word, Word] | None]

LEADING = 1.2  # below it, Ž meets the ķ of the line above
_TALL_LEADING = 1.45
_SHORT_LAST_LINE = 0.3  # of the measure
_LONGEST_LOOK = 300  # characters, in which an address shows itself
_LEVEL = attrgetter("level")


class Line(tuple[Word, ...]):
    """Words in reading order, without the space after the last."""

    __slots__ = ()

    @property
    def width(self) -> float:
        return measure_words(self)

    @property
    def runs(self) -> list[Run]:
        """From left to right, spaces included."""
        runs: list[Run] = []
        for word in self:
            runs += word.runs
            if word.space:
                runs.append(word.space)
        if self and self[-1].space:
            runs.pop()
        return reorder_runs(runs) if any(map(_LEVEL, runs)) else runs

    def place_glyphs(self) -> Iterator[tuple[Font, int, float, float]]:
        """Each glyph with its font, and how many ems it stands from the start and the baseline."""
        pen = 0.0
        for run in self.runs:
            font, offsets = run.font, run.offsets or [(0, 0)] * len(run.placed)
            for (glyph, _, advance), (right, up) in zip(run.placed, offsets, strict=True):
                yield font, glyph, pen + right / font.em, up / font.em
                pen += advance / font.em

    @property
    def text(self) -> str:
        return "".join("".join(run.letters) for run in self.runs)


def wrap(words: Sequence[Word], measure: float, split: Splitter | None = None) -> list[list[Word]]:
    """Fill each line in turn. A word wider than the measure sticks out: see `measure_words`."""
    line: list[Word] = []
    lines = [line]
    room = measure
    for word in words:
        if word is LINE_BREAK:
            if line:
                lines.append(line := [])
                room = measure
            continue
        while word.width > room:
            if split and (parts := split(word, room)):
                head, word = parts
                line.append(head)
            elif not line:
                break
            lines.append(line := [])
            room = measure
        line.append(word)
        room -= word.advance
    return lines


def make_hyphenator(typesetter: Typesetter, longest: float = math.inf) -> Splitter:
    """Splits a word at the end of a line: a last resort, to save a face from overflowing.

    An address gets no hyphen. It, or a word of more than `longest` ems that has a line to itself,
    may split at any character if no better place fits.
    """
    rests: set[Word] = set()  # of addresses, which may not look like one by themselves

    def split(word: Word, room: float) -> tuple[Word, Word] | None:
        if word.weight is None:
            return None
        # No character is narrower than a tenth of an em; a huge word would take quadratic time.
        start = word.text[: int(room * 10) + 30]
        if in_address := word in rests or is_address(word.text[:_LONGEST_LOOK]):
            breaks = find_address_breaks(start)[::-1]
        else:
            breaks = sorted(find_word_breaks(start, typesetter.language), reverse=True)
        if word.width > longest and (in_address or room >= longest):
            is_word = not in_address and not has_joined_letters(start)
            breaks += [
                (index, "-" * (is_word and start[index - 1 : index + 1].isalpha()))
                for index in range(len(start) - 1, 0, -1)
            ]
        elif in_address:
            breaks += [(index, "") for index in range(len(start) - 3, 2, -1)]
        for index, hyphen in breaks:
            head = typesetter.word(word.text[:index] + hyphen, word.weight)
            if head.width <= room:
                tail = typesetter.word(word.text[index:], word.weight)
                if in_address:
                    rests.add(tail := replace(tail))
                return replace(head, shaped=head.runs, space=None, advance=head.width), tail
        return None

    return split


def avoid_runt(lines: list[list[Word]], measure: float) -> list[list[Word]]:
    """Give a short one-word last line, a runt, the word before it."""
    if len(lines) < 2 or len(lines[-1]) != 1 or len(lines[-2]) < 3:
        return lines
    *above, previous, (last,) = lines
    moved = previous[-1]
    was_wrapped = measure_words([*previous, last]) > measure
    short = measure * _SHORT_LAST_LINE
    can_join = not moved.is_cut_off and moved.advance + last.width <= 2 * short
    if was_wrapped and can_join and last.width < short:
        return [*above, previous[:-1], [moved, last]]
    return lines


def measure_words(words: Sequence[Word]) -> float:
    if not words:
        return 0
    last = words[-1]
    width = last.width - last.advance
    for word in words:
        width += word.advance
    return width


def add_letterspacing(word: Word, ems: float) -> Word:
    """With extra room after each letter and its space. The last letter's is not in its width."""
    runs = tuple(letterspace_run(run, ems) for run in word.runs)
    space, width = word.space and letterspace_run(word.space, ems), sum(run.width for run in runs)
    advance = width + space.width if space else width
    return Word(word.text, word.weight, runs, width - ems, space, advance)


def choose_leading(text: str, usual: float = LEADING) -> float:
    """Joined scripts stack dots and vowels above and below the line."""
    return max(usual, _TALL_LEADING) if has_joined_letters(text) else usual
