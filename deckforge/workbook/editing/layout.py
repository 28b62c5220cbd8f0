"""How a sheet is laid out and how its keys are written, so that an edit can do the same."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from deckforge.model.draft import DraftQuestion, Entry
from deckforge.model.place import Place
from deckforge.model.text import fold
from deckforge.workbook.editing.content import RefusedEditError
from deckforge.workbook.grid import EMPTY, Area, Sheet
from deckforge.workbook.headings import MARKERS, Role
from deckforge.workbook.layouts.columns import Block
from deckforge.workbook.layouts.header import find_header, list_sections
from deckforge.workbook.layouts.named_columns import NamedColumns
from deckforge.workbook.layouts.used_columns import adjust_to_rows
from deckforge.workbook.translations.columns import TranslatedColumns

_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII")
_SERIES = (tuple(MARKERS), tuple(MARKERS.upper()), tuple("12345678"), tuple("01234567"), _ROMAN)
_TEXT = "\0"  # stands for the variant's text in a KeyForm
_SAMPLED_KEYS = 500


class KeyForm(NamedTuple):
    """One way to write a key: `B`, `Option 2`, `b) 1999` or `1999`."""

    before: str
    series: tuple[str, ...] = ()
    after: str = ""

    def write(self, index: int, text: str) -> str:
        marker = self.series[index] if self.series else ""
        return f"{self.before}{marker}{self.after}".replace(_TEXT, text)

    @property
    def has_text(self) -> bool:
        return _TEXT in self.before + self.after


class Section(NamedTuple):
    """A row of headings. `blocks` are as the rows use them, and `headed` as the headings say."""

    row: int
    blocks: list[Block]
    headed: list[Block]


class Layout:
    """A sheet's columns and habits, in one language. `view` is the sheet without the others."""

    def __init__(
        self,
        sheet: Sheet,
        questions: list[DraftQuestion],
        columns: str | None,
        view: Sheet | None = None,
    ) -> None:
        self.sheet, self.questions = sheet, questions
        self.view = sheet = view or sheet
        self.mark = ""  # what follows each heading of a translation's columns: ` (pt)`
        named = NamedColumns(columns or "")
        header = named.header(sheet) if named.names_columns else find_header(sheet)
        if not header:
            raise RefusedEditError(
                "These questions do not stand under headings, so they cannot be changed in place. "
                "`deckforge deal` makes a workbook of them."
            )
        self.language = header.language
        self.sections = [
            Section(own.row, [adjust_to_rows(b, sheet, own, rows) for b in own.blocks], own.blocks)
            for own, rows in list_sections(sheet, header)
        ]
        self._header_rows = [section.row for section in self.sections]
        self._key_forms: dict[int | None, Counter[KeyForm]] = {}
        self._merged: dict[int, list[Area]] = {}  # by column, from the top down

    def for_translation(self, columns: TranslatedColumns, language: str) -> "Layout":
        """The layout of a translation that stands in other columns of this sheet."""
        own = copy(self)
        own.view, own.mark, own._key_forms = columns.sheet, f" ({language})", {}
        own.questions = [
            q.translations[language] for q in self.questions if language in q.translations
        ]
        for cached in ("example", "by_category_cell"):
            own.__dict__.pop(cached, None)
        blocks = [
            # `Answer` is the key, where the first language has no column of variants.
            replace(block, packed=None, keys=[block.packed])
            if block.packed and not (block.keys or first.answer_columns)
            else block
            for first, block in zip(self.sections[0].blocks, columns.header.blocks, strict=True)
        ]
        own.sections = [Section(section.row, blocks, blocks) for section in self.sections]
        return own

    def find_section(self, place: Place) -> Section:
        return self.sections[max(bisect_left(self._header_rows, place.row or 0) - 1, 0)]

    def find_block(self, question: Place, *, headed: bool = False) -> Block:
        section = self.find_section(question)
        columns = [block.question for block in section.blocks]
        index = columns.index(question.column) if question.column in columns else 0
        return (section.headed if headed else section.blocks)[index]

    def read_text(self, row: int, column: int | None) -> str:
        return self.sheet.rows.get(row, {}).get(column or 0, EMPTY).text

    def find_category_column(self, question: DraftQuestion) -> int | None:
        """None where a caption, a heading or the sheet's name gives the category."""
        place, own = question.category.place, question.text.place
        is_in_column = place.row == own.row or len(self.sheet.rows.get(place.row or 0, ())) > 1
        if place.column and is_in_column and (place.row or 0) > self.find_section(own).row:
            return place.column
        return self.find_block(own).others.get(Role.CATEGORY)

    @cached_property
    def by_category_cell(self) -> dict[Place, list[DraftQuestion]]:
        """A merged cell, a caption or a heading names the category of several questions."""
        groups: dict[Place, list[DraftQuestion]] = {}
        for question in self.questions:
            groups.setdefault(question.category.place, []).append(question)
        return groups

    def locate_tick(self, variant: Place, question: Place) -> Place | None:
        block = self.find_block(question)
        if block.has_ticks:
            return variant._replace(column=(variant.column or 0) + 1)
        example = self.example
        if example and count_rows(example) > 1 and not any(mark.key for mark in example.marks):
            others = [x for x in (block.packed, *block.keys) if x and x != variant.column]
            return variant._replace(column=others[0]) if others else None
        return None

    @cached_property
    def last_column(self) -> int:
        filled = (max(row) for row in self.sheet.rows.values())
        pictured = (picture.place.column or 0 for picture in self.sheet.pictures)
        return max(*filled, *pictured, *(area.right for area in self.sheet.merged), 1)

    def is_merged(self, place: Place) -> bool:
        row, column = place.row or 0, place.column or 0
        if column not in self._merged:
            self._merged[column] = sorted(
                a for a in self.sheet.merged if a.left <= column <= a.right
            )
        above = bisect_right(self._merged[column], row, key=lambda area: area.top)
        return bool(above) and row <= self._merged[column][above - 1].bottom

    @cached_property
    def example(self) -> DraftQuestion | None:
        """The question whose marks show how this sheet marks: the last with a sound key."""
        marked = (q for q in reversed(self.questions) if q.correct is not None)
        return next((question for question in marked if len(question.variants) > 1), None)

    def choose_key_form(self, question: DraftQuestion, key: Entry) -> KeyForm:
        """Of the forms that explain this key, the one that explains most keys in its column."""
        column = key.place.column
        if column not in self._key_forms:
            keyed = ((q, m.key) for q in self.questions[:_SAMPLED_KEYS] for m in q.marks)
            self._key_forms[column] = Counter(
                form
                for other, its_key in keyed
                if its_key and its_key.place.column == column
                for form in _list_key_forms(its_key, other)
            )
        votes = self._key_forms[column]
        forms = _list_key_forms(key, question) or list(votes) or [KeyForm("", _SERIES[0])]
        return max(forms, key=lambda form: votes[form])

    def list_own_cells(self, question: DraftQuestion) -> dict[tuple[object, int], Place]:
        """The cells that go wherever it goes, by their heading and their row within it."""
        place = question.text.place
        section, others = self.find_section(place), self.find_block(place, headed=True).others
        card = others.get(Role.CARD) or (question.card is not None and others.get(Role.NUMBER))
        names = (own.category.place for own in question.translations.values())
        staying = {
            card,
            self.find_category_column(question),
            *(p.column for p in names if p.sheet == place.sheet),
        }
        named: dict[object, int] = {}
        if len(section.blocks) > 1:  # alike but for their headings, so the columns are counted
            one, two = section.headed[:2]
            last = max(one.question, *one.answer_columns, *one.keys)
            start = min(x for x in (two.question, *two.others.values()) if x > last)
            offsets = range(start - two.question, start - one.question)
            named = {offset: (place.column or 0) + offset for offset in offsets}
        else:
            for column in range(1, self.last_column + 1):
                name = "?" if column == place.column else fold(self.read_text(section.row, column))
                named[name if name and name not in named else column] = column
        return {
            (name, step): move_down(place, step)._replace(column=column)
            for name, column in named.items()
            if column > 0 and column not in staying
            for step in range(count_rows(question))
        }

    def find_parallel_columns(self, question: Place) -> list[list[int]]:
        """The author's columns that repeat the variants' letters: `a (pt)`, `b (pt)`, `c (pt)`."""
        section, variants = self.find_section(question), self.find_block(question).variants
        if len(section.blocks) > 1 or len(variants) < 2:
            return []
        words = {x: fold(c.text).split() for x, c in self.view.rows.get(section.row, {}).items()}
        own = [set(words.get(column, ())) for column in variants.values()]
        markers = [" ".join(each - set.intersection(*own)) for each in own]
        groups: dict[tuple[str, ...], dict[int, int]] = {}
        for column, heading in words.items():
            for position, word in enumerate(heading):
                if word in markers and column not in variants.values():
                    rest = (*heading[:position], "", *heading[position + 1 :])
                    groups.setdefault(rest, {})[markers.index(word)] = column
        whole = (group for group in groups.values() if len(group) == len(markers))
        return [[group[index] for index in range(len(markers))] for group in whole]


def count_rows(question: DraftQuestion) -> int:
    """Its rows: more than one where its variants stand under one another."""
    rows = [entry.place.row or 0 for entry in (question.text, *question.variants)]
    return max(rows) - rows[0] + 1


def move_down(place: Place, rows: int) -> Place:
    return place._replace(row=(place.row or 0) + rows)


def _list_key_forms(key: Entry, question: DraftQuestion) -> list[KeyForm]:
    """Every form that could have given this key."""
    chosen = next((mark.chosen for mark in question.marks if mark.key == key), ())
    if len(chosen) != 1 or chosen[0] >= len(MARKERS):
        return []
    index, text = chosen[0], question.variants[chosen[0]].text
    forms = [KeyForm(_TEXT)] if fold(key.text) == fold(text) else []
    shapes = [key.text]
    if text and (start := key.text.casefold().rfind(text.casefold())) > 0:
        shapes.insert(0, key.text[:start] + _TEXT + key.text[start + len(text) :])
    for shape in shapes:
        for series in _SERIES:
            if found := re.search(
                rf"(?<![\dA-Z])(?<![a-z](?=[a-z])){series[index]}(?![^\W_])", shape
            ):
                forms.append(KeyForm(shape[: found.start()], series, shape[found.end() :]))
    return forms
