"""Changes a translation's cells, and keeps them in step with the question that they translate."""

from dataclasses import replace
from typing import TYPE_CHECKING

from deckforge.catalog.languages import name_language
from deckforge.model import edits
from deckforge.model.draft import DraftCard, DraftQuestion
from deckforge.model.place import Place
from deckforge.model.question import DETAILS
from deckforge.model.text import quote
from deckforge.workbook.editing.content import Patch, RefusedEditError
from deckforge.workbook.editing.layout import Layout, count_rows
from deckforge.workbook.editing.new_rows import NewRows
from deckforge.workbook.editing.question import WrittenQuestion
from deckforge.workbook.editing.values import Values
from deckforge.workbook.headings import MARKERS

if TYPE_CHECKING:
    from deckforge.workbook.editing.revision import Revision


class TranslationEdits:
    """Each method changes the `Values` that it is given, as it does the cells."""

    def __init__(self, revision: "Revision", patch: Patch, notes: list[str]) -> None:
        self._revision, self._patch, self._notes = revision, patch, notes
        self._written: dict[Place, _WrittenTranslation] = {}
        self._anew: dict[Place, tuple[Values, Values]] = {}  # the translation's, and the first's
        self._new_rows: dict[str, NewRows] = {}

    def reword(self, edit: edits.SetText | edits.SetVariant, language: str, first: Values) -> None:
        values, cells = (
            first.translations[language],
            self._open_cells(edit.question, language, first),
        )
        if isinstance(edit, edits.SetText):
            values.text = edit.text
            if cells:
                cells.set_text(edit.text, edit.emphasis)
        else:
            values.variants += [""] * (edit.index + 1 - len(values.variants))
            values.variants[edit.index] = edit.text
            if cells:
                cells.set_variant(edit.index, edit.text)

    def mark(self, place: Place, language: str, first: Values) -> None:
        """Moves a translation's own mark to the first language's key."""
        if (cells := self._open_cells(place, language, first)) and first.correct is not None:
            cells.set_key(first.correct)

    def follow(self, edit: edits.Edit, question: DraftQuestion, first: Values) -> None:
        """Repeats an edit of the first language's key, order or category."""
        for language, own in question.translations.items():
            place, values = own.text.place, first.translations[language]
            if isinstance(edit, edits.SetCategory):
                if own.category.text == question.category.text and own.category.place.cell:
                    self._patch.put_text(own.category.place, first.category)
            elif isinstance(edit, edits.SetKey):
                if own.correct == question.correct is not None and not own.is_open:
                    self.mark(place, language, first)  # one that disagreed stays an error
            elif isinstance(edit, edits.ReorderVariants) and any(values.variants):
                if any(values.variants[len(edit.order) :]):
                    raise RefusedEditError(f"{place} has more variants than what it translates.")
                values.variants = [values.variants[index] for index in edit.order]
                if cells := self._open_cells(place, language, first):
                    cells.reorder(edit.order)

    def add(self, edit: edits.AddQuestion, model: DraftQuestion, row: int, first: Values) -> None:
        """A translated sheet gains the row even without a translation, to stay in step."""
        for language in dict.fromkeys([*self._revision.draft.translated_into, *first.translations]):
            if place := self._claim_place(edit, language, model, row):
                blank = replace(first, text="", variants=[], details={}, translations={})
                values = first.translations.get(language, blank)
                self._anew[place] = values, first
            elif language in first.translations and first.translations.pop(language).text:
                self._notes.append(
                    f"The deck has no columns for {name_language(language)}, so that is left out. "
                    f"To keep it, first run `deckforge translate --into {language}`."
                )

    def write(self) -> None:
        for cells in self._written.values():
            cells.write()
        for place, (values, first) in self._anew.items():
            self._write_anew(place, values, first.correct or 0)

    def _open_cells(self, place: Place, language: str, first: Values) -> WrittenQuestion | None:
        """None for a translation whose variants do not all have a place, and is written anew."""
        if place not in self._written and place not in self._anew:
            own = self._revision.originals[place][0].translations[language]
            layout = self._revision.layout(place)
            block = layout.find_block(place)
            has_columns = bool(block.variants or block.wrong)
            if all(v.place.column if has_columns else v.text for v in own.variants):
                self._written[place] = _WrittenTranslation(own, layout, self._patch)
            else:
                self._anew[place] = first.translations[language], first
        return self._written.get(place)

    def _claim_place(
        self, edit: edits.AddQuestion, language: str, model: DraftQuestion, row: int
    ) -> Place | None:
        own, layouts = model.translations.get(language), self._revision.translated_layouts
        if own and own.text.place.sheet == model.text.place.sheet:
            return own.text.place._replace(row=row)
        sheets = {name: each for (name, its), each in layouts.items() if its == language}
        if not (sheets := {name: each for name, each in sheets.items() if not each.mark}):
            return None
        if language not in self._new_rows:
            first = self._revision.first
            cards = [
                DraftCard(card.number, [q and q.translations.get(language) for q in card.questions])
                for card in first.cards
            ]
            self._new_rows[language] = NewRows(replace(first, cards=cards), sheets, self._patch)
        own, row = self._new_rows[language].claim(edit.card, edit.new)
        return own.text.place._replace(row=row)

    def _write_anew(self, place: Place, values: Values, correct: int) -> None:
        """Writes all of a translation's cells. It gets no mark, and needs none."""
        block = self._revision.layout(place).find_block(place)
        text, texts = values.text, list(values.variants)
        listed = "\n".join(f"{x}) {own}" for x, own in zip(MARKERS, texts, strict=False) if own)
        if block.variants:
            columns = list(block.variants.values())
        elif block.wrong:
            columns = [*block.keys[:1], *block.wrong]
            texts[:0] = [texts.pop(correct)] if texts else []
        elif len(texts) == 1:
            columns = block.keys[:1] or block.answer_columns
        elif block.packed:
            columns, texts = [block.packed], [listed]
        else:
            columns, texts, text = [], [], f"{text}\n{listed}".strip()
        if extra := next(filter(None, texts[len(columns) :]), None):
            raise RefusedEditError(
                f"The translation in {place} has no column for {quote(extra)}. "
                "`deckforge translate` adds the columns that are missing."
            )
        cells = dict.fromkeys(block.keys, "") | dict(
            zip(columns, [*texts, *[""] * 8], strict=False)
        )
        for role, column in block.others.items():
            cells |= {column: values.details[role]} if values.details.get(role) else {}
        for column, own in (cells | {block.question: text}).items():
            content = self._patch.get(cell := place._replace(column=column))
            if not own:  # a new row has the look of one above it, where bold may be a mark
                content = content.without_text()
            if content.text != own or not own:
                content = replace(content.without_text(), base=content.base._replace(bold=False))
                self._patch.put(cell, content.with_text(own))


class _WrittenTranslation(WrittenQuestion):
    def _mark(self) -> None:
        """Moves a mark only where its translator has made one."""
        if self._question.marks and not self._question.is_open:
            super()._mark()


def list_cells(layout: Layout, translation: DraftQuestion) -> dict[tuple[object, int], Place]:
    """The cells that go wherever the translation goes."""
    if not layout.mark:
        return layout.list_own_cells(translation)
    place = translation.text.place
    block = layout.find_block(place)
    named: dict[object, int] = {role: x for role, x in block.others.items() if role in DETAILS}
    named |= dict(enumerate([block.question, *block.answer_columns, *block.keys]))
    rows = range(count_rows(translation))
    return {
        (name, n): Place(place.sheet, (place.row or 0) + n, x)
        for name, x in named.items()
        for n in rows
    }
