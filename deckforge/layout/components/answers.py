"""answers.pdf: every card's questions, each with its answer, cell and explanation."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from deckforge.layout.colors import GREY, tint
from deckforge.layout.document import Document, PrintJob
from deckforge.layout.drawing import POINT, Item, Shape, Stroke, Symbol
from deckforge.layout.leaflet import Leaflet, Passage, Row, draw_category_key, split_rows
from deckforge.layout.lettering import SMALLEST_TYPE, Block, Type
from deckforge.layout.look import Look
from deckforge.layout.shapes import polyline
from deckforge.model.deck import Card, Deck
from deckforge.model.question import Question
from deckforge.model.text import Span
from deckforge.typeset.fonts import Weight
from deckforge.typeset.lines import LEADING

_COLUMN_PITCH = 100

_QUESTION = Type(7)
_ANSWER = Type(7, weight=Weight.BOLD)
_LINE = _QUESTION.size * LEADING  # points; every column keeps to it
_LETTER = Type(7, GREY)
_CELL = Type(SMALLEST_TYPE, GREY, align="right", leading=_LINE / SMALLEST_TYPE)
_EXPLANATION = Type(6.5, "#444444", Weight.ITALIC)
_CREDIT = Type(SMALLEST_TYPE, GREY)
_MIDDLE = _LINE * POINT / 2
_EMBLEM = 3
_GAP = 1.2
_WIDEST_CELL = 18
_QUESTION_SHARE = 0.71  # of the room that it shares with the answer


def lay_out(job: PrintJob) -> list[Document]:
    deck, look, words = job.deck, job.look, job.look.words("pieces")
    questions = words("questions", count=len(deck.cards) * len(deck.categories))
    subtitle = f"{words('answers')} · {words('cards', count=len(deck.cards))} · {questions}"
    columns = round(job.paper.width / _COLUMN_PITCH)
    leaflet = Leaflet(
        look, job.paper, subtitle, columns, right_to_left=look.typesetter.right_to_left
    )
    width = leaflet.column.width
    entries = Entries(deck, look, width)
    notes = [
        words("cells_on", sheet=entries.only_sheet) if entries.only_sheet else "",
        deck.credits,
    ]
    opening = draw_category_key(look, width, Type(7), most_columns=3)
    for note in filter(None, notes):
        opening += split_rows(look.lettering.paragraph(note, 0, 0, width, Type(6.5, GREY)))
    pages = leaflet.pages([opening, *map(entries.set_card, deck.cards)], gap=1)
    advice = "One side or both, on plain paper. For the quizmaster."
    return [Document("answers", len(pages), pages.__getitem__, advice)]


@dataclass(frozen=True)
class Entries:
    """Sets each card as a passage of the list: its number, then a row for each question."""

    deck: Deck
    look: Look
    width: float

    @cached_property
    def only_sheet(self) -> str | None:
        """If every question is on one sheet, the cells need not repeat its name."""
        sheets = {question.source.sheet for question in self._questions if question.source}
        return sheets.pop() if len(sheets) == 1 else None

    def set_card(self, card: Card) -> Passage:
        digits, lettering = f"{card.number:03}", self.look.lettering
        x = self.look.mirror(0, lettering.width(digits, self._number), self.width)
        number = lettering.label(digits, x, _MIDDLE, self._number)
        rows: Passage = []
        for question, mark in zip(card.questions, self._emblems, strict=True):
            if rows:
                rows += [self._thin_rule, *self._set_question(question, [mark])]
            else:
                rows += [self._thick_rule, *self._set_question(question, [number, mark])]
        return rows

    def _set_question(self, question: Question, marks: list[Item]) -> Passage:
        left = self._left
        right = self.width - self._cell_width - _GAP
        letter = left + (right - left) * _QUESTION_SHARE
        answer = letter + 2.6
        label = "" if question.is_open else f"{question.correct})"
        blocks = [
            self._set(question.text, left, letter - left - _GAP, _QUESTION, question.spans),
            self._set(label, letter, right - letter, _LETTER),
            self._set(question.all_answers, answer, right - answer, _ANSWER),
        ]
        if cell := self._name_cell(question):
            blocks.append(self._set(cell, right + _GAP, self._cell_width, _CELL))
        rows = split_rows(*blocks, beside=marks)
        for note, kind in (
            (question.explanation, _EXPLANATION),
            (self._write_credit(question), _CREDIT),
        ):
            if note:
                shown = self.look.typesetter.without_missing(note)
                rows += split_rows(self._set(shown, left, self.width - left, kind))
        return rows

    def _set(
        self, text: str, x: float, width: float, kind: Type, emphasis: Sequence[Span] = ()
    ) -> Block:
        """In a right-to-left deck its column is mirrored, also for a year or a Latin name."""
        look = self.look
        if look.typesetter.right_to_left and not look.typesetter.reads_right_to_left(text):
            kind = kind._replace(align="left" if kind.align == "right" else "right")
        x = look.mirror(x, width, self.width)
        return look.lettering.paragraph(text, x, 0, width, kind, emphasis)

    def _write_credit(self, question: Question) -> str:
        """It names no file, and shows no picture: this list has the answer."""
        if not question.picture:
            return ""
        return ": ".join(filter(None, (self.look.words("cards")("picture"), question.credit)))

    def _name_cell(self, question: Question) -> str:
        if not (source := question.source):
            return ""
        spot = source.cell or str(source.row or "")
        return spot if self.only_sheet or not source.sheet else f"{source.sheet}!{spot}"

    @cached_property
    def _questions(self) -> list[Question]:
        return [question for card in self.deck.cards for question in card.questions]

    @cached_property
    def _cell_width(self) -> float:
        longest = max(map(self._name_cell, self._questions), key=len)
        return min(self.look.lettering.width(longest, _CELL) + 1, _WIDEST_CELL)

    @cached_property
    def _number(self) -> Type:
        return Type(8, self.look.palette.on_paper, self.look.theme.number_weight)

    @cached_property
    def _left(self) -> float:
        """Where the questions start."""
        digits = len(f"{max(card.number for card in self.deck.cards):03}")
        return self.look.lettering.width("0" * digits, self._number) + _EMBLEM + 2 * _GAP

    @cached_property
    def _emblems(self) -> list[Symbol]:
        x = self.look.mirror(self._left - _GAP - _EMBLEM / 2, 0, self.width)
        theme, categories = self.look.theme, self.look.setup.categories
        return [Symbol([theme.draw_emblem(each, x, _MIDDLE, _EMBLEM)]) for each in categories]

    @cached_property
    def _thick_rule(self) -> Row:
        line = polyline([(0, 0), (self.width, 0)])
        return Row(0.9, [Shape(line, stroke=Stroke(self._number.color, 0.3))])

    @cached_property
    def _thin_rule(self) -> Row:
        line = polyline(
            [(self.look.mirror(x, 0, self.width), 0.4) for x in (self._left, self.width)]
        )
        return Row(0.8, [Shape(line, stroke=Stroke(tint(GREY, 0.25)))])
