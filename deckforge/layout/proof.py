"""A proof for a pen: every question with every variant, in readable type, and room for notes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from deckforge.layout.colors import GREY, tint
from deckforge.layout.document import Document
from deckforge.layout.drawing import POINT, Box, Item, Shape, Size, Stroke, Symbol
from deckforge.layout.emblems import emblem, icon
from deckforge.layout.leaflet import Leaflet, Passage, Row, height_of, split_rows
from deckforge.layout.lettering import Type
from deckforge.layout.look import Look
from deckforge.layout.shapes import polyline, rectangle
from deckforge.model.deck import Category
from deckforge.model.draft import DraftCard, DraftQuestion
from deckforge.model.question import DETAILS
from deckforge.typeset.fonts import Weight
from deckforge.typeset.lines import LEADING

_QUESTION = Type(11, weight=Weight.MEDIUM)
_VARIANT = Type(10.5)
_SMALL = Type(9, "#444444")
_TEXT_SHARE = 0.62  # of the page's width; the rest is for notes
_INDENT = 7
_TICK_BOX = 3.6
_LEAST_HEIGHT = 20  # of a question, so that two lines of handwriting fit beside it


def lay_out_proof(cards: Sequence[DraftCard], look: Look, paper: Size) -> Document:
    words, pieces = look.words("editions"), look.words("pieces")
    count = sum(question is not None for card in cards for question in card.questions)
    counts = pieces("cards", count=len(cards)), pieces("questions", count=count)
    leaflet = Leaflet(look, paper, " · ".join((words("proof"), *counts)), columns=1)
    entries = _Entries(look, leaflet.column.width)
    opening = look.lettering.paragraph(words("proof_how"), 0, 0, entries.width, _SMALL)
    passages = [[*split_rows(opening), Row(3)]] + [
        entries.passage(words("card", number=card.number), category, question)
        for card in cards
        for category, question in zip(look.setup.categories, card.questions, strict=True)
        if question
    ]
    pages = leaflet.pages(passages, gap=0)
    return Document("proof", len(pages), pages.__getitem__, "One side or both, on plain paper.")


@dataclass(frozen=True)
class _Entries:
    look: Look
    width: float

    def passage(self, card: str, category: Category, question: DraftQuestion) -> Passage:
        where = " · ".join(filter(None, (card, category.name, str(question.text.place))))
        middle = _SMALL.size * POINT * LEADING / 2
        marks = [self._emblems[category.id], self._tick_box]
        rows = [
            self._rule,
            *self._set(where, _INDENT, _SMALL._replace(color=GREY), beside=marks),
            Row(middle / 2),
            *split_rows(
                self.look.lettering.paragraph(
                    question.text.text, _INDENT, 0, self._measure, _QUESTION, question.emphasis
                )
            ),
            Row(0.8),
            *self._variants(question),
        ]
        headings = self.look.words("workbook").phrases
        extras = {headings.get(name, name): question.detail(name) for name in DETAILS}
        for heading, entry in (*extras.items(), *question.own_columns.items()):
            if entry.text and entry is not question.detail("ignore"):
                rows += [Row(0.6), *self._set(f"{heading}: {entry.text}", _INDENT, _SMALL)]
        return [*rows, Row(max(2, _LEAST_HEIGHT - height_of(rows)))]

    def _variants(self, question: DraftQuestion) -> Passage:
        marked = {index for mark in question.marks for index in mark.chosen}
        middle, rows = _VARIANT.size * POINT * LEADING / 2, []
        for index, variant in enumerate(question.variants):
            kind = _VARIANT._replace(weight=Weight.BOLD) if index in marked else _VARIANT
            beside: list[Item] = [self._tick] * (index in marked)
            if not question.is_open:
                letter = f"{chr(ord('a') + index)})"
                beside.append(self.look.lettering.label(letter, _INDENT, middle, kind))
            indent = _INDENT if question.is_open else _INDENT + 5
            rows += self._set(variant.text or "–", indent, kind, beside)
        return rows

    def _set(self, text: str, x: float, kind: Type, beside: Sequence[Item] = ()) -> Passage:
        width = self._measure + _INDENT - x
        return split_rows(self.look.lettering.paragraph(text, x, 0, width, kind), beside=beside)

    @property
    def _measure(self) -> float:
        return self.width * _TEXT_SHARE - _INDENT

    @cached_property
    def _emblems(self) -> dict[str, Symbol]:
        return {c.id: Symbol([emblem(c, 2.5, 2.2, 4.6)]) for c in self.look.setup.categories}

    @cached_property
    def _tick(self) -> Symbol:
        return Symbol([icon("check", 2.5, _VARIANT.size * POINT * LEADING / 2, 2.8, "#000000")])

    @cached_property
    def _tick_box(self) -> Symbol:
        box = Box(self.width * _TEXT_SHARE + 3, 0.3, _TICK_BOX, _TICK_BOX)
        return Symbol([Shape(rectangle(box, 0.5), stroke=Stroke(GREY, 0.25))])

    @cached_property
    def _rule(self) -> Row:
        line = Shape(polyline([(0, 0), (self.width, 0)]), stroke=Stroke(tint(GREY, 0.5)))
        return Row(1.6, [line])
