"""Turns edits into changes of cells, and says what the file must read as afterwards."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, assert_never

from deckforge.catalog.words import load_phrases
from deckforge.model import edits
from deckforge.model.draft import DraftQuestion
from deckforge.model.errors import UnreadableFileError
from deckforge.model.picture import PICTURE_FOLDER, identify_picture
from deckforge.model.place import Place
from deckforge.model.question import DETAILS, WORDED
from deckforge.model.text import fold, quote
from deckforge.workbook.editing.content import Content, Look, Patch, RefusedEditError
from deckforge.workbook.editing.layout import Layout, count_rows
from deckforge.workbook.editing.new_rows import NewRows, is_blank
from deckforge.workbook.editing.question import WrittenQuestion
from deckforge.workbook.editing.translation import TranslationEdits, list_cells
from deckforge.workbook.editing.values import Values
from deckforge.workbook.formats.archive import PictureInArchive
from deckforge.workbook.grid import Sheet, make_plain_cell
from deckforge.workbook.headings import Role
from deckforge.workbook.settings_sheet import find_setting, is_settings

if TYPE_CHECKING:
    from deckforge.workbook.editing.revision import Revision

_SETTINGS = "Settings"


class Plan:
    """`patch` has the cells to change. The other public fields are what the result must show."""

    def __init__(self, revision: "Revision", all_edits: Sequence[edits.Edit]) -> None:
        self._revision = revision
        self.patch = Patch(revision.document)
        self.expected: dict[Place, Values] = {}  # of the questions that change, by their new place
        self.added: dict[Place, int] = {}  # each new question's card
        self.removed: set[Place] = set()
        self.settings: dict[Place, str] = {}
        self.notes: list[str] = []
        self.files: dict[str, bytes] = {}  # new pictures, by the names that their cells get
        self._written: dict[Place, WrittenQuestion] = {}
        self._new_rows: NewRows | None = None
        self._additions = sum(isinstance(edit, edits.AddQuestion) for edit in all_edits)
        self._new_columns: dict[tuple[str | None, str], int] = {}
        self._new_settings: dict[str, Place] = {}
        self._translations = TranslationEdits(revision, self.patch, self.notes)
        swaps = []
        for edit in all_edits:
            match edit:
                case edits.SwapQuestions():
                    swaps.append(
                        edits.SwapQuestions(*map(self._locate_first, (edit.question, edit.other)))
                    )
                case edits.AddQuestion():
                    self._add_question(edit)
                case edits.RemoveQuestion():
                    self._remove_question(self._locate_first(edit.question))
                case edits.SetPicture():
                    name = self._keep_picture(edit.content) if edit.content is not None else ""
                    self._change_question(edits.SetDetail(edit.question, "picture", name))
                case (
                    edits.SetSetting() | edits.AddColumns() | edits.SetCell() | edits.RenameChoice()
                ):
                    self._change_sheet(edit)
                case _:
                    self._change_question(edit)
        for written in self._written.values():
            written.write()
        self._translations.write()
        places: dict[Place, Place] = {}
        for swap in swaps:  # last, so that the other edits find each question where it was read
            one, other = (places.get(place, place) for place in (swap.question, swap.other))
            self._swap(one, other)
            places |= {swap.question: other, swap.other: one}

    def _change_sheet(self, edit: edits.SheetEdit) -> None:
        match edit:
            case edits.SetSetting():
                self._set_setting(edit.name, _clean(edit.text))
            case edits.AddColumns():
                self._add_columns(edit)
            case edits.SetCell():
                self.patch.put_text(edit.place, _clean(edit.text))
            case edits.RenameChoice():
                for sheet in self._revision.layouts:
                    self.patch.renamed_choices.setdefault(sheet, {})[edit.old] = _clean(edit.new)

    def _expect(self, place: Place) -> Values:
        if place not in self.expected:
            self.expected[place] = Values.of(self._revision.question(place))
        return self.expected[place]

    def _open_cells(self, place: Place) -> WrittenQuestion:
        if place not in self._written:
            question, layout = self._revision.question(place), self._revision.layout(place)
            self._written[place] = WrittenQuestion(question, layout, self.patch)
        return self._written[place]

    def _locate_first(self, place: Place) -> Place:
        """An edit may name a question by one of its translations."""
        found = self._revision.originals.get(place)
        return found[0].text.place if found else place

    def _change_translation(self, edit: edits.QuestionEdit) -> bool:
        """False for an edit of what all the languages share."""
        place, language = edit.question, self._revision.originals[edit.question][1]
        first = self._expect(self._locate_first(place))
        if isinstance(edit, edits.SetText | edits.SetVariant):
            self._translations.reword(replace(edit, text=_clean(edit.text)), language, first)
        elif isinstance(edit, edits.SetKey) and edit.index == first.correct:
            self._translations.mark(place, language, first)
        elif isinstance(edit, edits.SetDetail) and edit.name in WORDED:
            first.translations[language].details[edit.name] = _clean(edit.text)
            self._set_detail(place, place.row, edit.name, _clean(edit.text))
        else:
            return False
        return True

    def _change_question(self, edit: edits.QuestionEdit) -> None:
        if edit.question in self._revision.originals and self._change_translation(edit):
            return
        place = self._locate_first(edit.question)
        values = self._expect(place)
        match edit:
            case edits.SetText():
                values.text = _clean(edit.text)
                self._open_cells(place).set_text(values.text, edit.emphasis)
            case edits.SetVariant():
                self._open_cells(place).set_variant(edit.index, text := _clean(edit.text))
                values.variants += [""] * (edit.index + 1 - len(values.variants))
                values.variants[edit.index] = text
                values.correct = values.correct if text or values.correct != edit.index else None
            case edits.SetKey():
                if not (0 <= edit.index < len(values.variants) and values.variants[edit.index]):
                    raise RefusedEditError(f"{place} has no variant number {edit.index + 1}.")
                self._open_cells(place).set_key(edit.index)
                values.correct = edit.index
            case edits.ReorderVariants():
                filled = [index for index, text in enumerate(values.variants) if text]
                if not sorted(edit.order) == filled == list(range(len(filled))):
                    raise RefusedEditError(f"The order does not list the variants of {place}.")
                self._open_cells(place).reorder(edit.order)
                values.variants = [values.variants[index] for index in edit.order]
                values.correct = (
                    None if values.correct is None else edit.order.index(values.correct)
                )
            case edits.SetDetail():
                self._delete_own_picture(place, edit.name)
                values.details[edit.name] = _clean(edit.text)
                self._set_detail(place, place.row, edit.name, values.details[edit.name])
            case edits.SetCategory():
                self._set_category(self._revision.question(place), _clean(edit.text))
            case _:
                assert_never(edit)
        self._translations.follow(edit, self._revision.question(place), values)

    def _keep_picture(self, content: bytes) -> str:
        from deckforge.storage.pictures import choose_file_ending, inspect_picture

        try:
            inspect_picture(content)
        except UnreadableFileError as error:
            raise RefusedEditError(f"This picture cannot be used: {error}") from error
        name = f"{PICTURE_FOLDER}/{identify_picture(content)}{choose_file_ending(content)}"
        self.files[name] = content
        return name

    def _delete_own_picture(self, place: Place, detail: str) -> None:
        """One that lies in the sheet gives way when its question names another, or none."""
        file = self._revision.question(place).picture_file
        if detail == "picture" and file and isinstance(file.read, PictureInArchive):
            self._expect(place).picture = None
            self.patch.deleted_pictures.add(file.place)
            if not (cell := self.patch.get(file.place)).text and cell.stored:
                self.patch.put(file.place, replace(cell.without_text(), stored=None))

    def _set_category(self, question: DraftQuestion, name: str) -> None:
        typed, place = question.category.text, question.category.place
        if not place.cell:
            raise RefusedEditError(
                f"The category {quote(typed)} is the name of its sheet or file. Rename that."
            )
        self.patch.put_text(place, self._revision.document.get(place).text.replace(typed, name, 1))
        for other in self._revision.layout(place).by_category_cell[place]:
            self._expect(other.text.place).category = name

    def _remove_question(self, place: Place) -> None:
        """A formula in the author's own columns stays, and so does a cell of the whole card."""
        self._delete_own_picture(place, "picture")
        self.removed.add(place)
        for cell in self._list_all_cells(self._revision.question(place)).values():
            content = self.patch.get(cell)
            is_kept = content.formula is not None or self._revision.layout(cell).is_merged(cell)
            if content.text and (cell == place or not is_kept):
                # Bold left behind would mark whatever is typed there next.
                plain = replace(content.without_text(), base=content.base._replace(bold=False))
                self.patch.put(cell, plain)

    def _set_detail(self, question: Place, row: int | None, name: str, text: str) -> None:
        """`question` shows the columns, and `row` is the one to write in."""
        if name not in DETAILS:
            raise RefusedEditError(f"A question has no {quote(name)}: only {', '.join(DETAILS)}.")
        layout = self._revision.layout(question)
        column = layout.find_block(question, headed=True).others.get(Role(name))
        if not column and text:
            if layout.find_block(question) is not layout.find_section(question).blocks[-1]:
                raise RefusedEditError(
                    f"With a row per card, each category needs its own column “{name}”. Insert "
                    f"one after the variants of {question} in the spreadsheet, then try again."
                )
            words = load_phrases(layout.language or "en", "headers").get(name)
            heading = (words or load_phrases("en", "headers")[name])[0]
            is_lower = layout.read_text(layout.sections[0].row, question.column).islower()
            column = self._add_column(
                layout, (heading if is_lower else heading.capitalize()) + layout.mark
            )
            self._new_columns[question.sheet, name + layout.mark] = column
        if column := column or self._new_columns.get((question.sheet, name + layout.mark)):
            self.patch.put_text(Place(question.sheet, row, column), text)

    def _add_columns(self, edit: edits.AddColumns) -> None:
        layouts = self._revision.layouts
        if edit.sheet is not None and edit.sheet not in layouts:
            raise RefusedEditError(f"There is no sheet of questions called {quote(edit.sheet)}.")
        for layout in [layouts[edit.sheet]] if edit.sheet else layouts.values():
            row = layout.sheet.rows.get(layout.sections[0].row, {})
            present = Counter(fold(cell.text) for cell in row.values())
            for heading in map(_clean, edit.headings):
                if not present[fold(heading)]:
                    self._add_column(layout, heading)
                    # With a row per card, a heading comes again for each category.
                    if len(layout.sections[0].blocks) > 1:
                        del self._new_columns[layout.sheet.name, heading]

    def _add_column(self, layout: Layout, heading: str) -> int:
        name = layout.sheet.name
        if (name, heading) in self._new_columns:
            return self._new_columns[name, heading]
        if not layout.sections[0].row:
            raise RefusedEditError(
                f"The questions have no headings, so no column {quote(heading)} can be added. "
                "Put a row of headings above them."
            )
        added = (column for sheet, column in self.patch.new_columns if sheet == name)
        column = self._new_columns[name, heading] = max([layout.last_column, *added]) + 1
        self.patch.new_columns.add((name, column))
        for section in layout.sections:
            model = self.patch.document.get(Place(name, section.row, section.blocks[-1].question))
            self.patch.put(
                Place(name, section.row, column), model.without_text().with_text(heading)
            )
        return column

    def _add_question(self, edit: edits.AddQuestion) -> None:
        revision, new = self._revision, edit.new
        if not self._new_rows:
            self._new_rows = NewRows(revision.first, revision.layouts, self.patch, self._additions)
        model, row = self._new_rows.claim(edit.card, new)
        source = model.text.place
        place, layout = source._replace(row=row), self._revision.layout(source)
        present = revision.questions.get(place)
        if place in self.added or (present and not is_blank(present)):
            raise RefusedEditError(f"A new question has no room in this layout: {place} is taken.")
        values = self.expected[place] = Values(
            model.category.text,
            _clean(new.text.text),
            [_clean(variant.text) for variant in new.variants],
            new.correct,
            {name: _clean(entry.text) for name, entry in new.details.items()},
            translations={language: Values.of(own) for language, own in new.translations.items()},
        )
        if not values.text or values.correct is None or not all(values.variants):
            raise RefusedEditError("A new question needs its text, its variants and its answer.")
        if new.picture and not values.details.get("picture"):
            raise RefusedEditError("A new question's picture must be named as a file.")
        self.added[place] = edit.card
        written = WrittenQuestion(model, layout, self.patch, row)
        written.set_text(values.text, new.emphasis)
        for index, text in enumerate(values.variants):
            written.set_variant(index, text, afresh=True)
        written.set_key(values.correct)
        for index in reversed(range(len(values.variants), written.count)):
            written.set_variant(index, "")
        written.write()
        self._add_details(new, model, place)
        self._translations.add(edit, model, row, values)
        if new.emphasis and not self.patch.document.keeps_bold:
            self.notes.append("A text file keeps no bold or italic within a question.")

    def _add_details(self, new: DraftQuestion, like: DraftQuestion, place: Place) -> None:
        model = like.text.place
        details, layout = self.expected[place].details, self._revision.layout(model)
        headed = layout.find_block(model, headed=True).others
        is_alone = len(layout.find_section(model).blocks) == 1  # so a column can be added
        for name in DETAILS:
            if details.get(name) and (is_alone or Role(name) in headed or name == "picture"):
                self._set_detail(model, place.row, name, details[name])
            elif details.pop(name, None):
                self.notes.append(f"The deck has no column {quote(name)}, so that is left out.")
            elif blank := self._revision.questions.get(place):
                details[name] = blank.detail(name).text
        cells = layout.list_own_cells(like) if new.own_columns else {}
        for heading, entry in new.own_columns.items():
            if not (cell := cells.get((fold(heading), 0))):
                self.notes.append(f"The deck has no column {quote(heading)}, so that is left out.")
            elif not self.patch.get(cell := cell._replace(row=place.row)).text:
                self.patch.put_text(cell, _clean(entry.text))

    def _swap(self, one: Place, other: Place) -> None:
        first, second = self._expect(one), self._expect(other)
        if len({count_rows(self._revision.question(place)) for place in (one, other)}) > 1:
            raise RefusedEditError(f"{one} and {other} do not take up equally many rows.")
        self.expected[one] = replace(second, category=first.category)
        self.expected[other] = replace(first, category=second.category)
        ones, others = (
            self._list_all_cells(self._revision.question(place)) for place in (one, other)
        )
        if (
            one.sheet == other.sheet
            and len(self._revision.layout(one).find_section(one).blocks) == 1
        ):
            rows, sources = [Place(p.sheet, p.row) for p in (one, other)], self.patch.rows_from
            sources |= {to: sources.get(row, row) for to, row in zip(rows, rows[::-1], strict=True)}
        for name in dict.fromkeys([*ones, *others]):
            places = [cells[name] for cells in (ones, others) if name in cells]
            contents = [self.patch.get(place) for place in places]
            if any(self._revision.layout(place).is_merged(place) for place in places):
                continue  # it belongs to the card. The read-back stops if it was the question's.
            if len(places) == 2 and not self._is_row_formula(places, contents):
                for place, content, source in zip(
                    places, contents[::-1], places[::-1], strict=True
                ):
                    self.patch.require_no_formula(source)
                    self.patch.put(place, content)
                if places[0].sheet == places[1].sheet:
                    self.patch.note_moves(dict(zip(places, places[::-1], strict=True)))
            elif len(places) == 1 and contents[0].text:
                raise RefusedEditError(
                    f"{places[0]} has no column to go to beside the other question. "
                    "Give both the same columns, or swap them in the spreadsheet."
                )

    def _list_all_cells(self, question: DraftQuestion) -> dict[tuple[object, int], Place]:
        layout = self._revision.layout(question.text.place)
        cells = layout.list_own_cells(question)
        sheet, row = question.text.place[:2]
        if len(layout.sections[0].blocks) == 1:
            added = (column for own, column in self.patch.new_columns if own == sheet)
            cells |= {(column, 0): Place(sheet, row, column) for column in added}
        beside = set(cells.values())
        for language, own in question.translations.items():
            theirs = list_cells(self._revision.layout(own.text.place), own)
            cells |= {
                ((language, name), n): at for (name, n), at in theirs.items() if at not in beside
            }
        return cells

    def _is_row_formula(self, places: list[Place], contents: list[Content]) -> bool:
        """`=LEN(C2)` and `=LEN(C9)` can stay where they are, and will follow their rows."""
        if any(content.formula is None for content in contents):
            return False
        shapes = {
            re.sub(rf"(?<=[A-Z]){place.row}\b", "", content.formula or "")
            for place, content in zip(places, contents, strict=True)
        }
        return len(shapes - {""}) < 2  # a shared formula is spelt out in its first cell only

    def _set_setting(self, name: str, text: str) -> None:
        sheets = self._revision.book.sheets
        own = (s for s in sheets if s.name not in self._revision.layouts and is_settings(s))
        sheet = next(own, Sheet(_SETTINGS))
        if not sheet.rows and _SETTINGS.lower() in (str(n).lower() for n in self._revision.layouts):
            raise RefusedEditError(
                f"The sheet {quote(_SETTINGS)} holds questions. Rename it, and try again."
            )
        row = max(
            [*sheet.rows, *(p.row or 0 for p in self.patch.cells if p.sheet == sheet.name), 0]
        )
        place = find_setting(sheet, name) or self._new_settings.get(fold(name))
        if not place and text:
            used = sorted({column for cells in sheet.rows.values() for column in cells})
            left, right = (*used, *(x + max(used, default=0) for x in (1, 2)))[:2]
            if not row:
                row = 1
                for column, heading in ((left, "Setting"), (right, "Value")):
                    bold = Content(base=Look(bold=True)).with_text(heading)
                    self.patch.put(Place(sheet.name, row, column), bold)
                    self.patch.new_columns.add((sheet.name, column))
            self.patch.put_text(Place(sheet.name, row + 1, left), name)
            place = self._new_settings[fold(name)] = Place(sheet.name, row + 1, right)
        if place:
            self.patch.put_text(place, text)
            self.settings[place] = text


def _clean(text: str) -> str:
    """As the reader will give it back."""
    return make_plain_cell(text.encode(errors="replace").decode()).text
