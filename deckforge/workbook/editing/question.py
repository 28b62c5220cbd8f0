"""One question's cells, taken apart into text, labels and variants, and put together again."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field, replace

from deckforge.model.draft import DraftQuestion, Entry
from deckforge.model.place import Place
from deckforge.model.text import Span, quoted
from deckforge.workbook.editing.content import Content, Patch, RefusedEditError, join_contents
from deckforge.workbook.editing.layout import KeyForm, Layout
from deckforge.workbook.grid import Cell
from deckforge.workbook.headings import MARKERS
from deckforge.workbook.layouts.labels import remove_asterisks

_LABEL = re.compile(r"(?<!\w)[(\[]?([a-hA-H1-8])(?:\.?\)|\]|[.:/]|\s[-–])\s*$")
_FLAGS = ("bold", "starred")


@dataclass(eq=False)
class Piece:
    content: Content = field(default_factory=Content)


@dataclass(eq=False)
class Slot:
    """Where a variant stands. One that is only implied, as “false” is by “true”, has no column."""

    place: Place
    gap: Piece
    label: Piece
    body: Piece
    text: str


class WrittenQuestion:
    """`question` gives the layout. With `row`, its cells are a model for a new question there."""

    def __init__(
        self, question: DraftQuestion, layout: Layout, patch: Patch, row: int | None = None
    ) -> None:
        self._question, self._layout, self._patch = question, layout, patch
        self._place = question.text.place
        self._row = row or self._place.row
        self._block = layout.block(self._place)
        self.correct = question.correct
        self._cells: dict[Place, list[Piece]] = {}
        variants = [v for v in question.variants if v.text or v.place != self._place]
        self._text, *self._slots = self._take_apart([question.text, *variants])
        if self._block.wrong:
            columns = [*self._block.keys[:1], *self._block.wrong]
        else:
            headed = layout.block(self._place, headed=True).variants or self._block.variants
            columns = list(headed.values())
        if len(self._slots) == 1 and self._slots[0].place.column not in columns:
            columns = []  # an open question's answer, in a column of its own
        unused = [self._place._replace(column=x) for x in columns]
        self._slots += self._take_apart([Entry("", p) for p in unused if p not in self._cells])
        self._before = {p: [x.content for x in pieces] for p, pieces in self._cells.items()}
        self._is_new = row is not None
        self._marks = self._uneven_looks()
        self._needs_marking = self._is_new

    @property
    def is_shuffled(self) -> bool:
        """Correct and wrong columns have no order: the reader takes one from the text."""
        return bool(self._block.wrong)

    @property
    def count(self) -> int:
        return max((index + 1 for index, s in enumerate(self._slots) if s.text), default=0)

    def set_text(self, text: str, emphasis: tuple[Span, ...] | None) -> None:
        content = self._text.body.content
        if emphasis is not None:
            content = _plain(content, text)
            for start, end, bold, italic in emphasis if self._patch.document.keeps_bold else ():
                content = content.with_look(start, end, bold=bold, italic=italic)
        self._text.body.content = content.with_text(text)

    def set_variant(self, index: int, text: str, *, afresh: bool = False) -> None:
        if not text and index >= len(self._slots):
            return
        slot = self._slot(index)
        if slot.place.column is None and slot.text != text:
            raise self._refusal("are implied by its answer, and stand in no cell")
        if text and not slot.text:
            self._give_label(index)
        content = slot.body.content
        slot.body.content = _plain(content, text) if afresh else content.with_text(text)
        slot.text = text
        if not text:
            slot.gap.content = slot.label.content = Content()
            self.correct = None if index == self.correct else self.correct
        self._needs_marking = True

    def set_key(self, index: int) -> None:
        chosen = self._slot(index)
        if self.is_shuffled:
            right = next(s for s in self._slots if s.place.column == self._block.keys[0])
            self._move([chosen, right], [right, chosen])
            self._slots = [{chosen: right, right: chosen}.get(s, s) for s in self._slots]
        self.correct, self._needs_marking = index, True

    def reorder(self, order: tuple[int, ...]) -> None:
        if self.is_shuffled:
            raise self._refusal("are in correct and wrong columns, so its text decides their order")
        if any(slot.place.column is None for slot in self._slots):
            raise self._refusal("are implied by its answer, and stand in no cell")
        if self.correct is None and self._question.marks:
            raise self._refusal("cannot be moved while it is unclear which is correct")
        self._move([self._slots[index] for index in order], self._slots[: len(order)])
        for columns in self._layout.parallel_columns(self._place):
            places = [self._place._replace(column=column) for column in columns]
            sources = {to: places[index] for to, index in zip(places, order, strict=False)}
            for to, content in {to: self._patch.get(p) for to, p in sources.items()}.items():
                self._patch.put(to, content)
            self._patch.note_moves(sources)
        self.correct = None if self.correct is None else order.index(self.correct)
        self._needs_marking = True

    def write(self) -> None:
        if self._needs_marking:
            self._mark()
        for place, pieces in self._cells.items():
            contents = [piece.content for piece in pieces]
            if place.column and (self._is_new or contents != self._before[place]):
                cell = replace(self._patch.document.get(place), formula=None)
                joined = join_contents(contents, cell)
                if self._is_new:
                    joined = replace(joined, formula=None, stored=None)
                self._patch.put(place._replace(row=self._row), joined)

    def _take_apart(self, entries: list[Entry]) -> list[Slot]:
        slots: dict[int, Slot] = {}
        for place in dict.fromkeys(entry.place for entry in entries):
            own = sorted((e.span or (0, 0), i) for i, e in enumerate(entries) if e.place == place)
            content = self._patch.document.get(place) if place.column else Content()
            kept = list(range(len(content.text)))
            if "**" in content.text and not any("**" in entries[i].text for _span, i in own):
                content, kept = _without_asterisks(content)
            pieces, position = self._cells.setdefault(place, []), 0
            for span, index in own:
                start, end = (bisect_left(kept, edge) for edge in span)
                end = end if entries[index].span else len(kept)
                label = _LABEL.search(content.text, position, start)
                split = label.start() if label else start
                edges = ((position, split), (split, start), (start, end))
                gap, marker, body = (Piece(content.part(*edge)) for edge in edges)
                slots[index] = Slot(place, gap, marker, body, entries[index].text)
                pieces += [gap, marker, body]
                position = end
            pieces.append(Piece(content.part(position) if position else Content()))
        return [slots[index] for index in range(len(entries))]

    def _slot(self, index: int) -> Slot:
        """A cell that holds all the variants has room for more."""
        last = self._slots[-1] if self._slots else None
        is_packed = last and len(self._slots) > 1 and last.place == self._slots[-2].place
        if last and is_packed and index == len(self._slots) < len(MARKERS):
            body = Piece(last.body.content.emptied())
            self._slots.append(Slot(last.place, Piece(), Piece(), body, ""))
            self._cells[last.place][-1:-1] = [self._slots[-1].gap, self._slots[-1].label, body]
        if not 0 <= index < len(self._slots):
            raise self._refusal(f"have no room for a variant number {index + 1}")
        return self._slots[index]

    def _give_label(self, index: int) -> None:
        """Like that of the variant before it, or else after it."""
        slot = self._slots[index]
        step = 1 if index else -1
        if slot.label.content.text or index - step >= len(self._slots):
            return
        model = self._slots[index - step]
        if index and model.place == slot.place:
            slot.gap.content = model.gap.content
        if found := _LABEL.search(label := model.label.content.text):
            marker = label.replace(found[1], chr(ord(found[1]) + step), 1)
            slot.label.content = model.label.content.with_text(marker)

    def _move(self, sources: list[Slot], targets: list[Slot]) -> None:
        """Labels stay. A variant with a cell of its own brings its format and its comment."""
        for slot in sources:
            self._patch.require_no_formula(slot.place._replace(row=self._row))
        if len({slot.place for slot in self._slots}) == len(self._slots) and not self._is_new:
            self._patch.note_moves(
                {t.place: s.place for s, t in zip(sources, targets, strict=True)}
            )
        moved = [(slot.body.content, slot.text) for slot in sources]
        for slot, (content, text) in zip(targets, moved, strict=True):
            slot.body.content, slot.text = content, text

    def _uneven_looks(self) -> set[tuple[str, str]]:
        """What marks a variant: bold or asterisks, on its label or body, that others lack."""
        filled = [slot for slot in self._slots if slot.text]
        return {
            (part, flag)
            for part in ("label", "body")
            for flag in _FLAGS
            if any(having := [getattr(slot, part).content.has(flag) for slot in filled])
            and (len(filled) == 1 or not all(having))
        }

    def _habit(self) -> tuple[DraftQuestion, set[tuple[str, str]]]:
        """The question to mark like, and its looks: this one's own, unless those were unsound."""
        own, marks = self._question, self._marks
        if own.correct is not None and not (own.is_open and self.count > 1):
            return own, marks
        if example := self._layout.example:
            return example, marks | WrittenQuestion(example, self._layout, self._patch)._marks
        if self._block.keys or self._block.has_ticks:
            return own, marks
        return own, marks | {("body", "bold" if self._patch.document.keeps_bold else "starred")}

    def _mark(self) -> None:
        filled = [index for index, slot in enumerate(self._slots) if slot.text]
        correct = filled[0] if len(filled) == 1 else self.correct
        if correct is None and self._question.correct is None:
            return  # which variant is correct is for the author to say
        model, marks = self._habit()
        if len(filled) == 1 and not self._question.is_open:  # a lone label would be read as text
            self._slots[filled[0]].label.content = Content()
            marks = {("body", flag) for _part, flag in marks}
        for index, slot in enumerate(self._slots):
            for part, flag in marks:
                piece: Piece = getattr(slot, part)
                if piece.content.has(flag) != (index == correct):
                    piece.content = piece.content.with_look(0, None, **{flag: index == correct})
        if self._block.has_ticks:
            self._tick(correct, model)
        elif not self.is_shuffled:
            self._write_keys(correct, model)

    def _write_keys(self, correct: int | None, model: DraftQuestion) -> None:
        keys = {
            m.key.place.column: (q, m.key)
            for q in (model, self._question)
            for m in q.marks
            if m.key
        }
        if not keys and not self._marks and not self._layout.example:
            keys = {x: (model, Entry("", Place(None, None, x))) for x in self._block.keys[:1]}
        for column, (question, key) in keys.items():
            if (place := self._place._replace(column=column)) in self._cells:
                continue  # an open question's answer is its own key
            form: KeyForm = self._layout.key_form(question, key)
            text = "" if correct is None else form.write(correct, self._slots[correct].text)
            target = place._replace(row=self._row)
            # A formula may pick the key from the variants, and would then pick another.
            self._patch.require_no_formula(target)
            if self._is_new:
                content = replace(self._patch.document.get(place), formula=None, stored=None)
                self._patch.put(target, content.with_text(text))
            elif not self._says_the_same(key, correct, form):
                self._patch.put_text(target, text)

    def _says_the_same(self, key: Entry, correct: int | None, form: KeyForm) -> bool:
        """A key that is still right keeps its author's spelling."""
        own = self._question
        if correct is None or not any(m.key == key and m.chosen == (correct,) for m in own.marks):
            return False
        return not form.has_text or own.variants[correct].text == self._slots[correct].text

    def _tick(self, correct: int | None, model: DraftQuestion) -> None:
        def beside(place: Place) -> Place:
            return place._replace(column=(place.column or 0) + 1)

        ticks = [self._patch.document.get(beside(variant.place)) for variant in model.variants]
        if model.correct is None or len(ticks) < 2:
            on, off = Content().with_text("x"), Content()
        else:
            on, off = ticks[model.correct], ticks[model.correct - 1]
        for index, slot in enumerate(self._slots):
            place = beside(slot.place)._replace(row=self._row)
            tick = on if index == correct else off if slot.text else off.emptied()
            self._patch.require_no_formula(place)
            if self._patch.get(place).text != tick.text:
                self._patch.put(place, replace(tick, formula=None))

    def _refusal(self, reason: str) -> RefusedEditError:
        subject = f"The variants of {quoted(self._question.text.text)} in {self._place}"
        return RefusedEditError(f"{subject} {reason}. Make this change in the spreadsheet.")


def _plain(content: Content, text: str) -> Content:
    """The text in the cell's own look, without the emphasis of what was there."""
    return content.emptied().with_text(text)


def _without_asterisks(content: Content) -> tuple[Content, list[int]]:
    """The content with its asterisks as a look, and where each character stood."""
    bare, marked = remove_asterisks(Cell(content.text))
    kept = list(bare.offsets or ())[:-1]
    looks = tuple(content.looks[index] for index in kept)
    content = replace(content, text=bare.text, looks=looks, stored=None)
    for span in marked.spans:
        content = content.with_look(span.start, span.end, starred=True)
    return content, kept
