"""Finds the largest type at which a face holds its text, or how much text must go if none does.

The overflow check, the previews and the PDF all use this one result, so a deck that validates
cannot clip.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from operator import attrgetter
from typing import NamedTuple

from deckforge.layout.cards.bands import (
    BandText,
    Row,
    add_explanation,
    break_at_stops,
    choose_stops,
    is_ragged,
    measure_variant,
    shape_back,
    shape_front,
)
from deckforge.layout.cards.design import CardDesign
from deckforge.layout.cards.insets import Inset, list_sizes, measure_tag, name_tag
from deckforge.layout.drawing import POINT
from deckforge.model.draft import Arrangement, DraftCard, DraftQuestion
from deckforge.model.progress import with_progress
from deckforge.typeset.lines import make_hyphenator, measure_words
from deckforge.typeset.typesetter import Word

_LEAST_BAND = 4.4  # mm on a poker card: room for the icon
_WIDTH = attrgetter("width")


@dataclass(slots=True)
class FittedFace:
    design: CardDesign
    texts: list[BandText]
    size: float
    hyphenated: bool = False
    overflows: bool = False

    def measure(self, text: BandText) -> float:
        return _compute_measure(self.design, self.size, text.inset)

    def rows(self, stops: Sequence[float] = ()) -> list[list[Row]]:
        """Each band's rows. `stops` only move variants along them."""
        split = make_hyphenator(self.design.look.typesetter) if self.hyphenated else None
        return [text.rows(self.measure(text), split, stops) for text in self.texts]

    def align_rows(self) -> list[list[Row]]:
        """The rows as they are drawn, with the variants in columns.

        Spare height goes to the rows whose variants miss the columns. It never costs type size.
        """
        stops = choose_stops(self.texts, _compute_measure(self.design, self.size))
        bands = self.rows(stops)
        if not is_ragged(bands):
            return bands
        for index, text in enumerate(self.texts):
            rows, measure = bands[index], self.measure(text)
            broken = [part for row in rows for part in break_at_stops(row, measure, stops)]
            if len(broken) > len(rows):
                trial = [*bands[:index], broken, *bands[index + 1 :]]
                if sum(self.needs(trial)) <= self.design.room:
                    bands = trial
        return bands

    def needs(self, bands: list[list[Row]]) -> list[float]:
        """The least height of each band, given its rows."""
        return [
            _pad_band(len(rows) * text.leading, self.size, self.design, text.inset)
            for text, rows in zip(self.texts, bands, strict=True)
        ]

    def fits(self) -> bool:
        bands = self.rows()
        is_too_wide = any(map(sticks_out, bands, map(self.measure, self.texts)))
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
    return [
        fit_card(card, design) for card in with_progress(arrangement.cards, "Fitting the cards")
    ]


def fit_card(card: DraftCard, design: CardDesign) -> FittedCard:
    texts = [_shape_question(question, design) for question in card.questions]
    fronts, backs = [front for front, _ in texts], [back for _, back in texts]
    back = fit_face(backs, design)
    if design.explanations:
        back = _add_explanations(back, card.questions)
    has_pictures = any(question and question.picture for question in card.questions)
    front = _fit_pictures(card, fronts, design) if has_pictures else fit_face(fronts, design)
    return FittedCard(card, front, back)


def reuse_fit(fitted: FittedCard, card: DraftCard) -> FittedCard:
    """For a later reading of the same card, whose pictures may be kept in another place."""
    front = fitted.front
    if any(text.inset for text in front.texts):
        texts = [
            text._replace(inset=text.inset._replace(picture=question.picture))
            if text.inset and question and question.picture
            else text
            for text, question in zip(front.texts, card.questions, strict=True)
        ]
        front = replace(front, texts=texts)
    return FittedCard(card, front, fitted.back)


def _fit_pictures(card: DraftCard, texts: list[BandText], design: CardDesign) -> FittedFace:
    """A picture stands in its band if the type can stay in the upper half of its sizes.

    Each other one gets a tag, and a picture card.
    """
    face, middle = fit_face(texts, design), design.type_sizes[len(design.type_sizes) // 2]
    pictures = [(slot, text.inset.picture) for slot, text in enumerate(texts) if text.inset]
    for step in count():  # each has its least size before any grows, and growing costs no type
        before = face
        for slot, picture in pictures:
            sizes, inset = list_sizes(picture, design)[step:], face.texts[slot].inset
            if not sizes or (step and inset and inset.tag):
                continue
            for is_below in (False, True):
                trial = list(face.texts)
                trial[slot] = trial[slot]._replace(inset=Inset(picture, sizes[0], is_below))
                least = face.size if step or face.texts[slot].inset != inset else middle
                if (fitted := _fit_whole_words(trial, design, least)) and (
                    face.texts[slot].inset == inset or fitted.size > face.size
                ):
                    face = fitted
        if face is before:
            break
    tagged = [(n, t.inset) for n, t in enumerate(face.texts) if t.inset and t.inset.tag]
    for position, (slot, inset) in enumerate(tagged, 1):
        numbered = inset._replace(tag=name_tag(card.number, position))
        face.texts[slot] = face.texts[slot]._replace(inset=numbered)
    return face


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
    if face := _fit_whole_words(texts, design):
        return face
    face = FittedFace(design, texts, design.type_sizes[-1], hyphenated=True)
    face.overflows = not face.fits()
    return face


def _fit_whole_words(
    texts: list[BandText], design: CardDesign, least: float = 0
) -> FittedFace | None:
    for size in design.type_sizes:
        if size < least:
            break
        if sum([_measure_band(text, size, design) for text in texts]) <= design.room and not any(
            text.has_word_wider_than(_compute_measure(design, size, text.inset)) for text in texts
        ):
            return FittedFace(design, texts, size)
    return None


def measure_band_heights(question: DraftQuestion, design: CardDesign) -> tuple[float, float]:
    """What the question needs on the front and on the back at the largest type, in mm."""
    front, back = (
        _measure_band(text, design.type_sizes[0], design)
        for text in _shape_question(question, design)
    )
    return front, back


def _pad_band(ems: float, size: float, design: CardDesign, inset: Inset | None = None) -> float:
    """The least height of a band whose rows are this high in all."""
    # Small type is a sign of a crowded face, so the padding gives way faster than the type.
    above_least = size - design.type_sizes[-1]
    height = ems * size * POINT + (0.7 + above_least * 0.3 if above_least > 0 else 0.7)
    if inset:
        height = inset.add_to(height)
    least = _LEAST_BAND * design.scale
    return height if height > least else least


def sticks_out(rows: list[Row], measure: float) -> bool:
    return any(indent + measure_words(words) > measure + 1e-6 for *_, (indent, words) in rows)


def _measure_band(text: BandText, size: float, design: CardDesign) -> float:
    rows = text.row_count(_compute_measure(design, size, text.inset))
    return _pad_band(rows * text.leading, size, design, text.inset)


def _compute_measure(design: CardDesign, size: float, inset: Inset | None = None) -> float:
    width = max(design.text.width - inset.narrowing, 1) if inset else design.text.width
    return width / (size * POINT)


def _shape_question(
    question: DraftQuestion | None, design: CardDesign
) -> tuple[BandText, BandText]:
    if question is None:
        return BandText(), BandText()
    typesetter = design.look.typesetter
    front = shape_front(question, typesetter, design.variants_on_front)
    if question.picture:
        front = _add_tag(front, Inset(question.picture, measure_tag(design), tag="?"), design)
    return front, shape_back(question, typesetter)


def _add_tag(text: BandText, tag: Inset, design: CardDesign) -> BandText:
    """Beside the text, unless it would squeeze that into more height than a line of its own."""
    beside, below = (text._replace(inset=tag._replace(is_below=way)) for way in (False, True))
    size = design.type_sizes[0]
    if beside.has_word_wider_than(_compute_measure(design, size, tag)):
        return below
    return min(beside, below, key=lambda each: _measure_band(each, size, design))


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
        index: max((w for row in rows for _, words in row for w in words), key=_WIDTH).text
        for index, rows in enumerate(face.rows())
        if sticks_out(rows, face.measure(face.texts[index]))
    }


def _shorten(text: BandText, fewer: int) -> tuple[BandText, list[Word]]:
    """Without the last words of its longest part. A part keeps at least one word."""
    parts = [list(text.question), *(variant.words[1:] for variant in text.variants)]
    longest = max(parts, key=lambda words: measure_words(words) * (len(words) > 1))
    cut = longest[max(1, len(longest) - fewer) :]
    del longest[len(longest) - len(cut) :]
    labelled = [[old.words[0], *words] for old, words in zip(text.variants, parts[1:], strict=True)]
    variants = [measure_variant(words) for words in labelled]
    return BandText(parts[0], variants, text.leading, inset=text.inset), cut
