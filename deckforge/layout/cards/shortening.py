"""How much text must go from a face that overflows, and from where."""

from collections import Counter
from dataclasses import replace

from deckforge.layout.cards.bands import BandText, Variant
from deckforge.layout.cards.fitting import FittedFace, sticks_out
from deckforge.typeset.lines import width_of
from deckforge.typeset.typesetter import Word


def characters_to_cut(face: FittedFace) -> Counter[int]:
    """By band: the characters to take off the ends of the longest texts until the face fits."""
    design, texts = face.design, list(face.texts)
    needs = face.needs(face.rows())
    cuts: Counter[int] = Counter()
    while sum(needs) > design.room:
        index = needs.index(max(needs))
        # A huge text loses many words at a time, or this would take quadratic time.
        texts[index], cut = _shortened(texts[index], 1 + int(needs[index] / design.room) * 20)
        if not cut:
            break
        cuts[index] += sum(len(word.text) + 1 for word in cut)
        alone = replace(face, texts=[texts[index]])
        (needs[index],) = alone.needs(alone.rows())
    return cuts


def unbreakable_words(face: FittedFace) -> dict[int, str]:
    """By band: a word that is wider than the card even when hyphenated."""
    return {
        index: max((w for row in rows for _, words in row for w in words), key=_width).text
        for index, rows in enumerate(face.rows())
        if sticks_out(rows, face.measure)
    }


def _width(word: Word) -> float:
    return word.width


def _shortened(text: BandText, count: int) -> tuple[BandText, list[Word]]:
    """Without the last words of its longest part. A part keeps at least one word."""
    parts = [list(text.question), *(variant.words[1:] for variant in text.variants)]
    longest = max(parts, key=lambda words: width_of(words) * (len(words) > 1))
    cut = longest[max(1, len(longest) - count) :]
    del longest[len(longest) - len(cut) :]
    labelled = [[old.words[0], *words] for old, words in zip(text.variants, parts[1:], strict=True)]
    return BandText(parts[0], [Variant.of(words) for words in labelled], text.leading), cut
