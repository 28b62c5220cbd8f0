"""One question's cells, taken apart into text, labels and variants, and put together again."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field, replace
from itertools import pairwise

from deckforge.model.draft import DraftQuestion, Entry
from deckforge.model.place import Place
from deckforge.model.text import Span, quote
from deckforge.workbook.editing.content import Content, Patch, RefusedEditError, join_contents
from deckforge.workbook.editing.layout import KeyForm, Layout, count_rows, move_down
from deckforge.workbook.grid import Cell
from deckforge.workbook.headings import MARKERS
from deckforge.workbook.layouts.labels import remove_asterisks

_LABEL_BEFORE_SIGN = re.compile(r"(?<!\w)[(\[]?([a-hA-H1-8])(?:\.?\)|\]|[.:/]|\s[-–])\s*")
_LABEL = re.compile(_LABEL_BEFORE_SIGN.pattern + "$")
_GAPS = (r"\s*\n\s*", r"\s*[;|]\s*", r"\s\s+", r",?\s$", r",?\s")  # the likeliest first
_FLAGS = ("bold", "starred")


@dataclass(eq=False)
class Piece:
    """A part of a cell that can be changed by itself, such as a label or a variant's text."""

    content: Content = field(default_factory=Content)


@dataclass(eq=False)
class Slot:
    """Where a variant stands. One that is only implied, as “false” is by “true”, has no column."""

    place: Place
    gap: Piece
    label: Piece
    body: Piece
    text: str
    # Typed marks, as in `✓ b) Lima` or `Lima *`: before the label, after it, and after the body.
    signs: list[Piece] = field(default_factory=lambda: [Piece(), Piece(), Piece()])

    @property
    def pieces(self) -> list[Piece]:
        return [self.gap, self.signs[0], self.label, self.signs[1], self.body, self.signs[2]]


class WrittenQuestion:
    """Changes one question's cells. With `row`, it writes a new question there in their manner."""

    def __init__(
        self, question: DraftQuestion, layout: Layout, patch: Patch, row: int | None = None
    ) -> None:
        self._question, self._layout, self._patch = question, layout, patch
        self._place = question.text.place
        self._shift = row - (self._place.row or 0) if row else 0
        self._block = layout.find_block(self._place)
        self.correct = question.correct
        self._cells: dict[Place, list[Piece]] = {}
        variants = [v for v in question.variants if v.text or v.place != self._place]
        self._has_ticks = bool(layout.locate_tick(question.variants[0].place, self._place))
        self._text, *self._slots = self._take_apart([question.text, *variants])
        if self._has_signs():
            self._cells.clear()
            self._text, *self._slots = self._take_apart([question.text, *variants], signs=True)
        if self._block.wrong:
            columns = [*self._block.keys[:1], *self._block.wrong]
        else:
            headed = layout.find_block(self._place, headed=True).variants or self._block.variants
            columns = list(headed.values())
        if len(self._slots) == 1 and self._slots[0].place.column not in columns:
            columns = []  # an open question's answer, in a column of its own
        unused = [self._place._replace(column=x) for x in columns]
        self._slots += self._take_apart([Entry("", p) for p in unused if p not in self._cells])
        self._before = {p: [x.content for x in pieces] for p, pieces in self._cells.items()}
        self._is_new = row is not None
        self._marks = self._find_marking_looks()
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
            content = _write_plainly(content, text)
            for start, end, bold, italic in emphasis if self._patch.document.keeps_bold else ():
                content = content.with_look(start, end, bold=bold, italic=italic)
        self._text.body.content = content.with_text(text)

    def set_variant(self, index: int, text: str, *, afresh: bool = False) -> None:
        if not text and index >= len(self._slots):
            return
        slot = self._get_slot(index)
        if slot.place.column is None and slot.text != text:
            raise self._refuse("are implied by its answer, and stand in no cell")
        if text and not slot.text:
            self._give_label(index)
        content = slot.body.content
        slot.body.content = _write_plainly(content, text) if afresh else content.with_text(text)
        slot.text = text
        if not text:
            for piece in (slot.gap, slot.label, *slot.signs):
                piece.content = Content()
            self.correct = None if index == self.correct else self.correct
        self._needs_marking = True

    def set_key(self, index: int) -> None:
        chosen = self._get_slot(index)
        if self.is_shuffled:
            right = next(s for s in self._slots if s.place.column == self._block.keys[0])
            self._move([chosen, right], [right, chosen])
            self._slots = [{chosen: right, right: chosen}.get(s, s) for s in self._slots]
        self.correct, self._needs_marking = index, True

    def reorder(self, order: tuple[int, ...]) -> None:
        if self.is_shuffled:
            raise self._refuse("are in correct and wrong columns, so its text decides their order")
        if any(slot.place.column is None for slot in self._slots):
            raise self._refuse("are implied by its answer, and stand in no cell")
        if self.correct is None and self._question.marks:
            raise self._refuse("cannot be moved while it is unclear which is correct")
        self._move([self._slots[index] for index in order], self._slots[: len(order)])
        for columns in self._layout.find_parallel_columns(self._place):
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
                joined = joined.without_formula() if self._is_new else joined
                self._patch.put(move_down(place, self._shift), joined)
        for step in range(1, count_rows(self._question)):  # each variant's row may repeat the text
            repeat = move_down(self._place, step)
            first, target = (move_down(place, self._shift) for place in (self._place, repeat))
            is_repeat = self._patch.document.get(repeat).text == self._question.text.text
            if is_repeat and self._patch.get(target).text != self._patch.get(first).text:
                self._patch.put(target, self._patch.get(first))

    def _take_apart(self, entries: list[Entry], *, signs: bool = False) -> list[Slot]:
        slots: dict[int, Slot] = {}
        for place in dict.fromkeys(entry.place for entry in entries):
            own = sorted((e.span or (0, 0), i) for i, e in enumerate(entries) if e.place == place)
            content = self._patch.document.get(place) if place.column else Content()
            kept = list(range(len(content.text)))
            if "**" in content.text and not any("**" in entries[i].text for _span, i in own):
                content, kept = _take_asterisks_off(content)
            position, tail = 0, Piece()
            for span, index in own:
                start, end = (bisect_left(kept, edge) for edge in span)
                end = end if entries[index].span else len(kept)
                edges = (position, *_cut_between(content.text, position, start, signs), start, end)
                after, gap, before, label, inner, body = (content.part(*e) for e in pairwise(edges))
                tail.content, tail = after, Piece()
                slots[index] = Slot(
                    place, Piece(gap), Piece(label), Piece(body), entries[index].text
                )
                slots[index].signs = [Piece(before), Piece(inner), tail]
                self._cells.setdefault(place, []).extend(slots[index].pieces)
                position = end
            self._cells[place].append(rest := Piece())
            (tail if signs else rest).content = content.part(position) if position else Content()
        return [slots[index] for index in range(len(entries))]

    def _get_slot(self, index: int) -> Slot:
        """A cell that holds all the variants can take one more."""
        last = self._slots[-1] if self._slots else None
        is_packed = last and len(self._slots) > 1 and last.place == self._slots[-2].place
        if last and is_packed and index == len(self._slots) < len(MARKERS):
            body = Piece(last.body.content.without_text())
            self._slots.append(Slot(last.place, Piece(), Piece(), body, ""))
            self._cells[last.place][-1:-1] = self._slots[-1].pieces
        if not 0 <= index < len(self._slots):
            raise self._refuse(f"have no room for a variant number {index + 1}")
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
            self._patch.require_no_formula(move_down(slot.place, self._shift))
        if len({slot.place for slot in self._slots}) == len(self._slots) and not self._is_new:
            self._patch.note_moves(
                {t.place: s.place for s, t in zip(sources, targets, strict=True)}
            )
        moved = [(slot.body.content, slot.text) for slot in sources]
        for slot, (content, text) in zip(targets, moved, strict=True):
            slot.body.content, slot.text = content, text

    def _find_marking_looks(self) -> set[tuple[str, str]]:
        """What marks a variant: bold or asterisks, on its label or body, that others lack."""
        filled = [slot for slot in self._slots if slot.text]
        return {
            (part, flag)
            for part in ("label", "body")
            for flag in _FLAGS
            if any(having := [getattr(slot, part).content.has(flag) for slot in filled])
            and (len(filled) == 1 or not all(having))
        }

    def _has_signs(self) -> bool:
        """Whether it has a mark that is no key, bold, asterisks or tick column."""
        unkeyed = sum(mark.key is None for mark in self._question.marks)
        flags = {flag for _part, flag in self._find_marking_looks()}
        return not self._question.is_open and unkeyed > len(flags) + self._has_ticks

    def _choose_model(self) -> "WrittenQuestion":
        """The question to mark like, as it was read: this one, unless its marks were unsound."""
        own = self._question
        is_sound = own.correct is not None and not (own.is_open and self.count > 1)
        model = own if is_sound else self._layout.example or own
        return WrittenQuestion(model, self._layout, self._patch)

    def _write_signs(self, correct: int | None, model: "WrittenQuestion") -> None:
        on, off = (model._slots[(model.correct or 0) - step].signs for step in (0, 1))
        for index, slot in enumerate(self._slots):
            for piece, sign in zip(slot.signs, on if index == correct else off, strict=True):
                piece.content = sign.content if slot.text else Content()

    def _mark(self) -> None:
        filled = [index for index, slot in enumerate(self._slots) if slot.text]
        correct = filled[0] if len(filled) == 1 else self.correct
        if correct is None and self._question.correct is None:
            return  # which variant is correct is for the author to say
        model = self._choose_model()
        marks = self._marks | model._marks
        is_unmarked = not model._question.marks or (model._question.is_open and len(filled) > 1)
        if is_unmarked and not (marks or self._block.keys or self._has_ticks):
            marks = {("body", "bold" if self._patch.document.keeps_bold else "starred")}
        if len(filled) == 1 and not self._question.is_open:  # a lone label would be read as text
            self._slots[filled[0]].label.content = Content()
            marks = {("body", flag) for _part, flag in marks}
        for index, slot in enumerate(self._slots):
            for part, flag in marks:
                piece: Piece = getattr(slot, part)
                if piece.content.has(flag) != (index == correct):
                    piece.content = piece.content.with_look(0, None, **{flag: index == correct})
        if model._has_signs():
            self._write_signs(correct, model)
        if self._has_ticks:
            self._write_ticks(correct, model._question)
        elif not self.is_shuffled:
            self._write_keys(correct, model._question)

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
            own = question is self._question and key.place.row
            if (place := key.place if own else self._place._replace(column=column)) in self._cells:
                continue  # an open question's answer is its own key
            form: KeyForm = self._layout.choose_key_form(question, key)
            text = "" if correct is None else form.write(correct, self._slots[correct].text)
            target = move_down(place, self._shift)
            # A formula may pick the key from the variants, and would then pick another.
            self._patch.require_no_formula(target)
            if self._is_new:
                content = self._patch.document.get(place).without_formula()
                self._patch.put(target, content.with_text(text))
            elif not self._says_the_same(key, correct, form):
                self._patch.put_text(target, text)

    def _says_the_same(self, key: Entry, correct: int | None, form: KeyForm) -> bool:
        """A key that is still right keeps its author's spelling."""
        own = self._question
        if correct is None or not any(m.key == key and m.chosen == (correct,) for m in own.marks):
            return False
        return not form.has_text or own.variants[correct].text == self._slots[correct].text

    def _write_ticks(self, correct: int | None, model: DraftQuestion) -> None:
        def beside(place: Place) -> Place:
            return self._layout.locate_tick(place, self._place) or place

        ticks = [self._patch.document.get(beside(variant.place)) for variant in model.variants]
        if model.correct is None or len(ticks) < 2:
            on, off = Content().with_text("x"), Content()
        else:
            on, off = ticks[model.correct], ticks[model.correct - 1]
        for index, slot in enumerate(self._slots):
            place = move_down(beside(slot.place), self._shift)
            tick = on if index == correct else off if slot.text else off.without_text()
            self._patch.require_no_formula(place)
            if self._patch.get(place).text != tick.text:
                self._patch.put(place, tick if tick.formula is None else tick.without_formula())

    def _refuse(self, reason: str) -> RefusedEditError:
        subject = f"The variants of {quote(self._question.text.text)} in {self._place}"
        return RefusedEditError(f"{subject} {reason}. Make this change in the spreadsheet.")


def _cut_between(text: str, start: int, end: int, has_signs: bool) -> tuple[int, int, int, int]:
    """In what leads up to a variant: where its gap, its sign, its label and its next sign begin."""
    if not has_signs:
        split = label.start() if (label := _LABEL.search(text, start, end)) else end
        return start, split, split, end
    label = _LABEL_BEFORE_SIGN.search(text, start, end)
    left, right = label.span() if label else (end, end)
    gaps = (re.compile(gap).search(text, start, left) for gap in _GAPS if start)
    gap = next(filter(None, gaps), None)
    return *(gap.span() if gap else (start, start)), left, right


def _write_plainly(content: Content, text: str) -> Content:
    """The text in the cell's own look, without the emphasis of what was there."""
    return content.without_text().with_text(text)


def _take_asterisks_off(content: Content) -> tuple[Content, list[int]]:
    """The content with its asterisks as a look, and where each character stood."""
    bare, marked = remove_asterisks(Cell(content.text))
    kept = list(bare.offsets or ())[:-1]
    looks = tuple(content.looks[index] for index in kept)
    content = replace(content, text=bare.text, looks=looks, stored=None)
    for span in marked.spans:
        content = content.with_look(span.start, span.end, starred=True)
    return content, kept
