"""Finds the largest type at which a face holds its text, or how much text must go if none does.

The overflow check, the previews and the PDF all use this one result, so a deck that validates
cannot clip.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from deckforge.layout.cards.bands import (
    BandText,
    Row,
    Variant,
    add_explanation,
    choose_stops,
    shape_back,
    shape_front,
)
from deckforge.layout.cards.design import CardDesign
from deckforge.layout.drawing import POINT
from deckforge.model.draft import Arrangement, DraftCard, DraftQuestion
from deckforge.typeset.lines import hyphenator, width_of
from deckforge.typeset.typesetter import Word

_LEAST_BAND = 4.4  # mm on a poker card: room for the icon


@dataclass(slots=True)
class FittedFace:
    design: CardDesign
    texts: list[BandText]
    size: float
    hyphenated: bool = False
    overflows: bool = False

    @property
    def measure(self) -> float:
        return _measure(self.design, self.size)

    def rows(self) -> list[list[Row]]:
        """Each band's rows."""
        split = hyphenator(self.design.look.typesetter) if self.hyphenated else None
        measure = self.measure
        stops = choose_stops(self.texts, measure)
        return [text.rows(measure, split, stops) for text in self.texts]

    def needs(self, bands: list[list[Row]]) -> list[float]:
        """The least height of each band, given its rows."""
        return [
            band_need(len(rows) * text.leading, self.size, self.design)
            for text, rows in zip(self.texts, bands, strict=True)
        ]

    def fits(self) -> bool:
        bands = self.rows()
        is_too_wide = any(sticks_out(rows, self.measure) for rows in bands)
        return sum(self.needs(bands)) <= self.design.room and not is_too_wide

    @property
    def fullness(self) -> float:
        """The share of the face that its text needs at the smallest type."""
        size = self.design.type_sizes[-1]
        smallest = FittedFace(self.design, self.texts, size, self.hyphenated)
        return sum(smallest.needs(smallest.rows())) / self.design.room


class FittedCard(NamedTuple):
    card: DraftCard
    front: FittedFace
    back: FittedFace


def fit_cards(arrangement: Arrangement, design: CardDesign) -> list[FittedCard]:
    return [fit_card(card, design) for card in arrangement.cards]


def fit_card(card: DraftCard, design: CardDesign) -> FittedCard:
    texts = [_texts(question, design) for question in card.questions]
    fronts, backs = [front for front, _ in texts], [back for _, back in texts]
    back = fit_face(backs, design)
    if design.explanations:
        back = _add_explanations(back, card.questions)
    return FittedCard(card, fit_face(fronts, design), back)


def _add_explanations(back: FittedFace, questions: Sequence[DraftQuestion | None]) -> FittedFace:
    """As many as fit whole, the shortest first. None makes a face overflow."""
    explained = [(n, q) for n, q in enumerate(questions) if q and q.detail("explanation").text]
    for index, question in sorted(
        explained, key=lambda pair: len(pair[1].detail("explanation").text)
    ):
        texts = list(back.texts)
        texts[index] = add_explanation(texts[index], question, back.design.look.typesetter)
        if not (fuller := fit_face(texts, back.design)).hyphenated:
            back = fuller
    return back


def list_unexplained(cards: Sequence[FittedCard]) -> list[int]:
    """The numbers of the cards that had no room for an explanation."""
    return [
        card.number
        for card, _, back in cards
        if any(
            question and question.detail("explanation").text and not text.explanation
            for question, text in zip(card.questions, back.texts, strict=False)
        )
    ]


def fit_face(texts: list[BandText], design: CardDesign) -> FittedFace:
    for size in design.type_sizes:
        measure = _measure(design, size)
        needs = [band_need(text.row_count(measure) * text.leading, size, design) for text in texts]
        if sum(needs) <= design.room and not any(t.has_word_wider_than(measure) for t in texts):
            return FittedFace(design, texts, size)
    face = FittedFace(design, texts, design.type_sizes[-1], hyphenated=True)
    face.overflows = not face.fits()
    return face


def band_heights(question: DraftQuestion, design: CardDesign) -> tuple[float, float]:
    """What the question needs on the front and on the back at the largest type, in mm."""
    front, back = (_need(text, design.type_sizes[0], design) for text in _texts(question, design))
    return front, back


def band_need(ems: float, size: float, design: CardDesign) -> float:
    # Small type is a sign of a crowded face, so the padding gives way faster than the type.
    padding = 0.7 + max(0, size - design.type_sizes[-1]) * 0.3
    return max(ems * size * POINT + padding, _LEAST_BAND * design.scale)


def sticks_out(rows: list[Row], measure: float) -> bool:
    return any(row[-1].indent + width_of(row[-1].words) > measure + 1e-6 for row in rows)


def _need(text: BandText, size: float, design: CardDesign) -> float:
    return band_need(text.row_count(_measure(design, size)) * text.leading, size, design)


def _measure(design: CardDesign, size: float) -> float:
    return design.text.width / (size * POINT)


def _texts(question: DraftQuestion | None, design: CardDesign) -> tuple[BandText, BandText]:
    if question is None:
        return BandText(), BandText()
    typesetter = design.look.typesetter
    front = shape_front(question, typesetter, design.variants_on_front)
    return front, shape_back(question, typesetter)


def count_characters_to_cut(face: FittedFace) -> Counter[int]:
    """By band: the characters to take off the ends of the longest texts until the face fits."""
    design, texts = face.design, list(face.texts)
    needs = face.needs(face.rows())
    cuts: Counter[int] = Counter()
    while sum(needs) > design.room:
        index = needs.index(max(needs))
        # A huge text loses many words at a time, or this would take quadratic time.
        texts[index], cut = _shorten(texts[index], 1 + int(needs[index] / design.room) * 20)
        if not cut:
            break
        cuts[index] += sum(len(word.text) + 1 for word in cut)
        alone = replace(face, texts=[texts[index]])
        (needs[index],) = alone.needs(alone.rows())
    return cuts


def find_unbreakable_words(face: FittedFace) -> dict[int, str]:
    """By band: a word that is wider than the card even when hyphenated."""
    return {
        index: max((w for row in rows for _, words in row for w in words), key=_width).text
        for index, rows in enumerate(face.rows())
        if sticks_out(rows, face.measure)
    }


def _width(word: Word) -> float:
    return word.width


def _shorten(text: BandText, count: int) -> tuple[BandText, list[Word]]:
    """Without the last words of its longest part. A part keeps at least one word."""
    parts = [list(text.question), *(variant.words[1:] for variant in text.variants)]
    longest = max(parts, key=lambda words: width_of(words) * (len(words) > 1))
    cut = longest[max(1, len(longest) - count) :]
    del longest[len(longest) - len(cut) :]
    labelled = [[old.words[0], *words] for old, words in zip(text.variants, parts[1:], strict=True)]
    return BandText(parts[0], [Variant.of(words) for words in labelled], text.leading), cut
