"""Finds the cells for a new question, and writes its card and category as the sheet does.

No row is ever inserted: that would mean rewriting every formula, chart and name that points below.
"""

import re
from collections import Counter, deque
from typing import NamedTuple

from deckforge.model.draft import Arrangement, DraftQuestion
from deckforge.model.place import Place
from deckforge.model.text import name_key, pluralize, quote, suggest_name
from deckforge.workbook.editing.content import Patch, RefusedEditError
from deckforge.workbook.editing.layout import Layout, count_rows, move_down
from deckforge.workbook.headings import Role


class _Waiting(NamedTuple):
    """What a row without a question says. Without a card or a category it takes any."""

    card: int | None
    category: str


class NewRows:
    def __init__(
        self,
        arrangement: Arrangement,
        layouts: dict[str | None, Layout],
        patch: Patch,
        count: int = 0,
    ) -> None:
        """`count` is the number of new questions, if known."""
        self._count = count
        self._arrangement, self._layouts, self._patch = arrangement, layouts, patch
        self._cards = {card.number: card for card in arrangement.cards}
        numbers = [question.card for question in arrangement.draft.questions]
        self._counts_questions = len(set(numbers)) == len(numbers) > 1
        self._taken: set[tuple[int, int]] = set()
        self._card_rows: dict[tuple[str | None, int], int] = {}  # where a row holds a whole card
        self._blank: dict[str | None, dict[_Waiting, deque[int]]] = {}
        self._last_blank: dict[str | None, int] = {}
        self._last: dict[str | None, tuple[int | None, str]] = {}  # card and category at the end
        self._counts: Counter[tuple[str | None, int]] = Counter()
        self._models: dict[tuple[int, int], DraftQuestion] = {}
        self._captions: dict[DraftQuestion, list[tuple[Place, str]]] = {}
        self._repeats_category = {
            name: all(q.category.place.row == q.text.place.row for q in layout.questions)
            for name, layout in layouts.items()
        }

    def claim(self, card: int, new: DraftQuestion) -> tuple[DraftQuestion, int]:
        """A question of that category to take the layout from, and the row for the new one."""
        slot = self._find_slot(new.category.text)
        present = self._cards[card].questions[slot] if card in self._cards else None
        if (card, slot) in self._taken or (present and not is_blank(present)):
            raise RefusedEditError(
                f"Card {card} already has a question in {quote(new.category.text)}. "
                "Choose another card."
            )
        self._taken.add((card, slot))
        model = self._choose_model(slot, new)
        layout = self._layouts[model.text.place.sheet]
        if present and present.text.place._replace(row=0) == model.text.place._replace(row=0):
            return model, present.text.place.row or 0
        row = self._card_rows.get((layout.sheet.name, card)) or self._take_waiting_row(card, model)
        if not row:
            row = self._find_row_beside(card, model) or self._append(card, model)
            self._write_labels(row, card, model)
        blocks = layout.find_section(model.text.place).blocks
        # Tables side by side have a card column each.
        if len(blocks) > 1 and len({block.others.get(Role.CARD) for block in blocks}) == 1:
            self._card_rows[layout.sheet.name, card] = row
            if model.category.place.row == model.text.place.row:
                self._copy(model.category.place, row, model.category.text)
        return model, row

    def _find_slot(self, name: str) -> int:
        categories = self._arrangement.setup.categories
        for slot, category in enumerate(categories):
            if name_key(name) in (name_key(category.name), name_key(category.id)):
                return slot
        names = [category.name for category in categories]
        raise RefusedEditError(
            f"The deck has no category {quote(name)}.{suggest_name(name, names)} "
            f"Choose from {', '.join(names)}."
        )

    def _choose_model(self, slot: int, new: DraftQuestion) -> DraftQuestion:
        """The last question of the category that is sound, and if possible as long."""
        if (slot, len(new.variants)) not in self._models:
            own = [q for card in self._arrangement.cards if (q := card.questions[slot])]
            if not own:
                raise RefusedEditError(
                    f"The file has no question in {quote(new.category.text)} that would show "
                    "where those belong. Type the first one in the spreadsheet."
                )
            self._models[slot, len(new.variants)] = max(
                own,
                key=lambda question: (
                    question.correct is not None,
                    -abs(len(question.variants) - len(new.variants)),
                    question.text.place.row or 0,
                ),
            )
        return self._models[slot, len(new.variants)]

    def _find_card_column(self, model: DraftQuestion) -> int | None:
        """None where the cards are counted by the questions' order, or have captions."""
        others = self._layouts[model.text.place.sheet].find_block(model.text.place).others
        if model.card is None or self._counts_questions:
            return None
        return others.get(Role.CARD) or others.get(Role.NUMBER)

    def _index_waiting_rows(self, model: DraftQuestion) -> dict[_Waiting, deque[int]]:
        """Rows that wait for a question, as in a starter workbook."""
        place = model.text.place
        layout = self._layouts[place.sheet]
        if place.sheet not in self._blank:
            blocks, card_column = layout.find_section(place).blocks, self._find_card_column(model)
            values = {x for b in blocks for x in (b.question, *b.answer_columns, *b.keys)}
            category_column = layout.find_category_column(model) if len(blocks) == 1 else None
            rows, card = self._blank.setdefault(place.sheet, {}), None
            for number, row in layout.sheet.rows.items():
                digits = re.search(r"\d+", layout.read_text(number, card_column))
                card = int(digits[0]) if digits else card
                is_labelled = category_column in row if category_column else digits
                if (
                    number > layout.find_section(place).row
                    and is_labelled
                    and values.isdisjoint(row)
                ):
                    label = _Waiting(card, name_key(layout.read_text(number, category_column)))
                    rows.setdefault(label, deque()).append(number)
                    self._last_blank[place.sheet] = number
        return self._blank[place.sheet]

    def _take_waiting_row(self, card: int, model: DraftQuestion) -> int | None:
        rows = self._index_waiting_rows(model) if count_rows(model) == 1 else {}
        labels = (
            _Waiting(n, name) for n in (card, None) for name in (name_key(model.category.text), "")
        )
        fitting = [rows[label] for label in labels if rows.get(label)]
        return min(fitting).popleft() if fitting else None

    def _find_row_beside(self, card: int, model: DraftQuestion) -> int | None:
        """An empty row among those of its card, where a question was deleted."""
        place, layout = model.text.place, self._layouts[model.text.place.sheet]
        fellows = self._cards[card].questions if card in self._cards else ()
        rows = [q.text.place.row or 0 for q in fellows if q and q.text.place.sheet == place.sheet]
        if not rows or not self._find_card_column(model) or count_rows(model) > 1:
            return None
        if not self._repeats_category[place.sheet]:
            return None  # the rows below it would take on its category
        for row in (*range(min(rows), max(rows) + 2), min(rows) - 1):
            at = place._replace(row=row)
            is_free = row not in layout.sheet.rows and at not in self._patch.cells
            if is_free and layout.find_section(place).row < row < self._find_last_row(model):
                return row
        return None

    def _find_last_row(self, model: DraftQuestion) -> int:
        """The last row that holds a question, or waits for one."""
        name = model.text.place.sheet
        if name not in self._patch.grown:
            last = max(self._layouts[name].questions, key=lambda q: q.text.place.row or 0)
            end = (last.text.place.row or 0) + count_rows(last) - 1
            self._index_waiting_rows(model)
            end = max(end, self._last_blank.get(name, 0))
            self._patch.grown[name] = (end, end)
            self._last[name] = (last.card, last.category.text)
        return self._patch.grown[name][1]

    def _append(self, card: int, model: DraftQuestion) -> int:
        place, category = model.text.place, model.category
        layout, row = self._layouts[place.sheet], self._find_last_row(model) + 1
        last_card, last_category = self._last[place.sheet]
        captions = []
        if model.card is not None and not self._find_card_column(model) and card != last_card:
            captions += [(p, _renumber(t, card)) for p, t in self._find_card_caption(model)]
        has_caption = len(layout.sheet.rows.get(category.place.row or 0, ())) == 1
        if has_caption and category.text != last_category:
            captions.append((category.place, category.text))
        for source, text in captions:
            self._require_free(row, model)
            self._copy(source, row, text)
            row += 1
        for step in range(count_rows(model)):
            self._require_free(row + step, model)
            for column in range(1, layout.last_column + 1):  # for the look of the row
                if column not in layout.sheet.rows.get(row + step, ()):
                    self._copy(move_down(place, step)._replace(column=column), row + step, "")
        self._patch.grown[place.sheet] = (self._patch.grown[place.sheet][0], row + step)
        self._last[place.sheet] = (card, category.text)
        return row

    def _find_card_caption(self, model: DraftQuestion) -> list[tuple[Place, str]]:
        """The row above the model that names its card, if there is one."""
        place, rows = model.text.place, self._layouts[model.text.place.sheet].sheet.rows
        if model not in self._captions:
            self._captions[model] = [
                (Place(place.sheet, number, column), cell.text)
                for number, row in rows.items()
                if number < (place.row or 0) and len(row) == 1
                for column, cell in row.items()
                if re.findall(r"[1-9]\d*", cell.text) == [str(model.card)]
            ][-1:]
        return self._captions[model]

    def _require_free(self, row: int, model: DraftQuestion) -> None:
        place, layout = model.text.place, self._layouts[model.text.place.sheet]
        blocks = layout.find_section(place).blocks
        used = {x for b in blocks for x in (b.question, *b.answer_columns, *b.keys)}
        for column in sorted(used | {x for block in blocks for x in block.others.values()}):
            at = Place(place.sheet, row, column)
            if column in layout.sheet.rows.get(row, ()) or layout.is_merged(at):
                left = self._count - len(self._taken) + 1
                rest = pluralize(left, "more question") if left > 0 else "the new questions"
                raise RefusedEditError(
                    f"New questions go under the last one, and {at} is in the way. In the "
                    f"spreadsheet, insert empty rows for {rest} above row {row}. Then try again."
                )

    def _write_labels(self, row: int, card: int, model: DraftQuestion) -> None:
        place, layout = model.text.place, self._layouts[model.text.place.sheet]
        others, card_column = layout.find_block(place).others, self._find_card_column(model)
        if column := layout.find_category_column(model):
            self._copy(model.category.place._replace(column=column), row, model.category.text)
        for column in filter(None, (others.get(Role.CARD), others.get(Role.NUMBER))):
            rows = (n for n in range(place.row or 0, 0, -1) if layout.read_text(n, column))
            source = Place(place.sheet, next(rows, place.row), column)
            label = layout.read_text(source.row or 0, column)
            if column == card_column and not layout.is_merged(source._replace(row=row)):
                self._copy(source, row, _renumber(label, card))
            elif column != card_column and label.isdecimal():  # it counts the questions
                self._copy(source, row, str(self._take_next_number(place.sheet, column)))

    def _take_next_number(self, sheet: str | None, column: int) -> int:
        if not self._counts[sheet, column]:
            layout = self._layouts[sheet]
            texts = (layout.read_text(number, column) for number in layout.sheet.rows)
            self._counts[sheet, column] = max(int(text) for text in texts if text.isdecimal())
        self._counts[sheet, column] += 1
        return self._counts[sheet, column]

    def _copy(self, source: Place, row: int, text: str) -> None:
        content = self._patch.document.get(source).without_formula()
        self._patch.put(source._replace(row=row), content.with_text(text))


def is_blank(question: DraftQuestion) -> bool:
    return not any(entry.text or entry.oddity for entry in (question.text, *question.variants))


def _renumber(label: str, number: int) -> str:
    """`Card 07` gives `Card 12`."""
    if found := re.search(r"\d+", label):
        digits = str(number).zfill(len(found[0]) if found[0].startswith("0") else 0)
        return label[: found.start()] + digits + label[found.end() :]
    return str(number)
