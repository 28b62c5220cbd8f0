"""A proof for a pen: every question with every variant, in readable type, and room for notes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from deckforge.layout.colors import GREY, tint
from deckforge.layout.document import Document
from deckforge.layout.drawing import POINT, Box, Item, Picture, Shape, Size, Stroke, Symbol
from deckforge.layout.emblems import draw_emblem, draw_icon
from deckforge.layout.leaflet import Leaflet, Passage, Row, measure_rows, split_rows
from deckforge.layout.lettering import Type
from deckforge.layout.look import Look
from deckforge.layout.shapes import polyline, rectangle
from deckforge.model.deck import Category
from deckforge.model.draft import DraftCard, DraftQuestion
from deckforge.model.picture import QuestionPicture
from deckforge.model.question import DETAILS
from deckforge.typeset.fonts import Weight
from deckforge.typeset.lines import LEADING

_QUESTION = Type(11.5)
_VARIANT = Type(10.5)
_SMALL = Type(9, "#444444")
_TEXT_SHARE = 0.62  # of the page's width; the rest is for notes
_INDENT = 7.0
_LETTER_WIDTH = 5
_MIDDLE = _VARIANT.size * POINT * LEADING / 2
_TICK_BOX = 3.6
_PICTURE, _PICTURE_PIXELS = Size(60, 30), (480, 240)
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


def _show_picture(picture: QuestionPicture) -> Row:
    from deckforge.storage.pictures import read_picture

    scale = min(_PICTURE.width / picture.width, _PICTURE.height / picture.height)
    box = Box(_INDENT, 0.5, picture.width * scale, picture.height * scale)
    return Row(box.height + 2, [Picture(read_picture(picture, _PICTURE_PIXELS), box)])


@dataclass(frozen=True)
class _Entries:
    look: Look
    width: float

    def passage(self, card: str, category: Category, question: DraftQuestion) -> Passage:
        where = " · ".join(filter(None, (card, category.name, str(question.text.place))))
        marks = [self._emblems[category.id], self._tick_box]
        rows = [
            self._rule,
            *self._set(where, _SMALL._replace(color=GREY), beside=marks),
            Row(1),
            *split_rows(
                self.look.lettering.paragraph(
                    question.text.text, _INDENT, 0, self._measure, _QUESTION, question.emphasis
                )
            ),
            Row(0.8),
            *([_show_picture(question.picture)] if question.picture else ()),
            *self._variants(question),
        ]
        headings = self.look.words("workbook").phrases
        extras = {headings.get(name, name): question.detail(name) for name in DETAILS}
        for heading, entry in (*extras.items(), *question.own_columns.items()):
            if entry.text and entry not in (question.detail("ignore"), question.detail("picture")):
                rows += [Row(0.6), *self._set(f"{heading}: {entry.text}", _SMALL)]
        return [*rows, Row(max(2, _LEAST_HEIGHT - measure_rows(rows)))]

    def _variants(self, question: DraftQuestion) -> Passage:
        marked = {index for mark in question.marks for index in mark.chosen}
        lettering, rows = self.look.lettering, []
        indent = 0 if question.is_open else _LETTER_WIDTH
        for index, variant in enumerate(question.variants):
            kind = _VARIANT._replace(weight=Weight.BOLD) if index in marked else _VARIANT
            text, letter = variant.text or "–", f"{chr(ord('a') + index)})"
            text_x, letter_x = _INDENT + indent, _INDENT
            if self.look.typesetter.right_to_left:
                text_x, letter_x = _INDENT, _INDENT + self._measure - lettering.width(letter, kind)
                if not self.look.typesetter.reads_right_to_left(text):
                    kind = kind._replace(align="right")
            label = lettering.label(letter, letter_x, _MIDDLE, kind._replace(align="left"))
            beside: list[Item] = [self._tick] * (index in marked)
            block = lettering.paragraph(text, text_x, 0, self._measure - indent, kind)
            rows += split_rows(block, beside=[*beside, label] if indent else beside)
        return rows

    def _set(self, text: str, kind: Type, beside: Sequence[Item] = ()) -> Passage:
        shown = self.look.typesetter.without_missing(text)  # no check covers the author's notes
        block = self.look.lettering.paragraph(shown, _INDENT, 0, self._measure, kind)
        return split_rows(block, beside=beside)

    @property
    def _measure(self) -> float:
        return self.width * _TEXT_SHARE - _INDENT

    @cached_property
    def _emblems(self) -> dict[str, Symbol]:
        return {c.id: Symbol([draw_emblem(c, 2.5, 2.2, 4.6)]) for c in self.look.setup.categories}

    @cached_property
    def _tick(self) -> Symbol:
        x = _INDENT + self._measure + 4.8 if self.look.typesetter.right_to_left else 2.5
        return Symbol([draw_icon("check", x, _MIDDLE, 2.8, "#000000")])

    @cached_property
    def _tick_box(self) -> Symbol:
        box = Box(self.width * _TEXT_SHARE + 3, 0.3, _TICK_BOX, _TICK_BOX)
        return Symbol([Shape(rectangle(box, 0.5), stroke=Stroke(GREY, 0.25))])

    @cached_property
    def _rule(self) -> Row:
        line = Shape(polyline([(0, 0), (self.width, 0)]), stroke=Stroke(tint(GREY, 0.5)))
        return Row(1.6, [line])
