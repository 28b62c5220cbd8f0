"""Gathers a workbook's translations while its first language is read."""

from collections.abc import Iterator

from deckforge.catalog.languages import name_language
from deckforge.model.text import format_ranges, join_words, pluralize, quote
from deckforge.workbook.layouts.question_cells import QuestionCells, SheetReading
from deckforge.workbook.regions import write_in
from deckforge.workbook.translations.columns import SplitSheets
from deckforge.workbook.translations.pairing import (
    Pairs,
    align_variants,
    find_cells,
    read_translations,
)
from deckforge.workbook.translations.sheets import (
    TranslatedSheet,
    find_sheet_language,
    find_translated_sheets,
)


class Translations:
    """Made before the variants are read. `readings` are then those of the first language."""

    def __init__(self, split: SplitSheets, readings: list[SheetReading], version: int) -> None:
        self._version = version
        self._is_heap = split.is_bank and not version
        sheets = find_translated_sheets(readings, version, is_heap=self._is_heap)
        self.readings = [r for r in readings if not any(r is each.reading for each in sheets)]
        self.language = split.language or (
            find_sheet_language(sheets[0].first.name) if sheets else None
        )
        self._found: list[tuple[str, Pairs]] = [
            (language, find_cells(reading.records, columns))
            for reading in self.readings
            for language, columns in split.translated.get(reading.name, {}).items()
        ]
        self.notes = [*self._describe_columns(), *(n for each in sheets for n in _describe(each))]
        for each in sheets if self._is_heap else ():
            _drop_shared_numbers(each.pairs)
        self._found += [(each.language, each.pairs) for each in sheets]
        self.languages = tuple(dict.fromkeys(language for language, _pairs in self._found))
        if sheets and (own := self.language):
            for record in sheets[0].first.records:
                record.variants = [v._replace(cell=write_in(v.cell, own)) for v in record.variants]

    def read(self) -> Iterator[tuple[QuestionCells, str, QuestionCells]]:
        """Each question's translations, once its own variants and key are read."""
        for language, pairs in self._found:
            read = read_translations(pairs.values(), language, self._version)
            if self._is_heap:
                _read_notation([*read.values()])
            for first, raw in pairs.items():
                align_variants(first, raw, read[raw], language)
                yield first, language, read[raw]

    def _describe_columns(self) -> Iterator[str]:
        if names := [name_language(code) for code in dict(self._found)]:
            yield f"Other columns translate the questions into {join_words(names)}."


def _drop_shared_numbers(pairs: Pairs) -> None:
    """Only the first language's keys are asked whether they count from 0."""
    for first, other in pairs.items():
        ours, theirs = ([key.text for key in each.keys] for each in (first, other))
        is_choice = len(other.variants) > 1 and not other.correct_first
        if is_choice and ours == theirs and all(text[:1].isdecimal() for text in ours):
            other.keys = []


def _read_notation(records: list[QuestionCells]) -> None:
    """HTML and LaTeX, as in the heap's first language. A deck needs neither."""
    from deckforge.workbook.formats.latex import write_formulas
    from deckforge.workbook.layouts.heaps.markup_cells import read_markup

    read_markup(SheetReading(None, records, []))
    write_formulas(records)


def _describe(sheet: TranslatedSheet) -> Iterator[str]:
    name, first = quote(sheet.reading.name or ""), quote(sheet.first.name or "")
    yield f"The sheet {name} translates {first} into {name_language(sheet.language)}."
    paired = set(sheet.pairs.values())
    spare = (r for r in sheet.reading.records if r not in paired and not r.is_blank)
    if rows := sorted({record.text.place.row or 0 for record in spare}):
        yield (
            f"Skipped {pluralize(len(rows), 'row')} of the sheet {name} ({format_ranges(rows)}): "
            f"{first} has no such card and category."
        )
