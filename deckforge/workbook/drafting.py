"""Makes a Draft of a Book's cells."""

from collections import Counter
from collections.abc import Callable, Iterator
from operator import attrgetter

from deckforge.model.draft import Draft, DraftQuestion, Entry, Settings
from deckforge.model.text import pluralize, quote
from deckforge.workbook.grid import Book, Sheet
from deckforge.workbook.layouts.column_kinds import find_categories
from deckforge.workbook.layouts.header import find_header
from deckforge.workbook.layouts.heaps.attachments import find_attachments, skip_pictures
from deckforge.workbook.layouts.heaps.key_sheets import give_sheet_keys, take_key_sheets
from deckforge.workbook.layouts.heaps.key_spellings import respell_keys
from deckforge.workbook.layouts.heaps.missing_keys import explain_missing_key
from deckforge.workbook.layouts.key_numbers import number_keys
from deckforge.workbook.layouts.keys import read_keys
from deckforge.workbook.layouts.kinds import spell_out_signs, spell_out_truths
from deckforge.workbook.layouts.named_columns import NamedColumns
from deckforge.workbook.layouts.question_cells import (
    PlacedCell,
    QuestionCells,
    SheetReading,
    number_cards,
    read_emphasis,
)
from deckforge.workbook.layouts.variants import read_variants
from deckforge.workbook.refusal import MAX_QUESTIONS, NoKeyError, explain_question_limit
from deckforge.workbook.settings_sheet import is_settings, read_settings
from deckforge.workbook.sheets import choose_sheets, read_sheets
from deckforge.workbook.translations.columns import split_languages
from deckforge.workbook.translations.reading import Translations


def make_draft(
    book: Book,
    name: str,
    columns: str | None,
    sheet: str | None,
    *,
    is_bank: bool,
    is_only: bool = True,
) -> Draft:
    """Among other banks, one that is not the only one may be a category, and may lack its keys."""
    notes = list(book.notes)
    # Headings first: they are quicker to find than the word for Settings in every language.
    own = next((s for s in book.sheets if not find_header(s) and is_settings(s)), None)
    settings, version = read_settings(own, notes) if own else (Settings(), 0)
    sheets = choose_sheets([s for s in book.sheets if s is not own], sheet, notes, is_bank=is_bank)
    named = NamedColumns(columns or "")
    sheets, describe_shapes = _rearrange(sheets, named, is_heap=is_bank and not version)
    sheets, key_sheets = take_key_sheets(sheets) if is_bank else (sheets, [])
    language = settings.language.text if settings.language else None
    split = split_languages(sheets, language, is_bank=is_bank, is_named=named.names_columns)
    readings = read_sheets(
        split.sheets,
        named if named.names_columns else None,
        split.language or language,
        notes,
        is_bank=is_bank,
    )
    describe_shapes(readings)
    translations = Translations(split, readings, version)
    readings = translations.readings
    notes += translations.notes
    if sum(len(reading.records) for reading in readings) > MAX_QUESTIONS:
        raise explain_question_limit()

    give_sheet_keys(key_sheets, readings)
    for reading in readings:
        _read_cells(reading, named, version, is_bank=is_bank)
    read_keys(readings)
    if is_bank and (refusal := _finish_heap(readings, named, version)):
        if is_only:
            raise refusal
        notes.append(f"Its questions are left over: {refusal.cause} Deal it alone for a way out.")
    if len(readings) == 1 and not readings[0].has_categories and is_only:
        find_categories(readings[0])
    notes += dict.fromkeys(note for reading in readings for note in reading.notes)
    if len(readings) == 1 and (readings[0].is_text or not readings[0].has_categories):
        _give_one_category(readings[0], name)

    records = [record for reading in readings for record in reading.records]
    numbers = [None] * len(records) if is_bank else number_cards(records, notes)
    languages = Counter(reading.language for reading in readings)
    questions = {r: _make_question(r, card) for r, card in _pair_written(records, numbers, is_bank)}
    for record, code, translated in translations.read():
        if question := questions.get(record):
            question.translations[code] = _make_question(translated, question.card)
    return Draft(
        name,
        list(questions.values()),
        settings,
        header_language=languages.most_common(1)[0][0],
        notes=[*_describe_readings(readings), *notes],
        language=translations.language,
        translated_into=translations.languages,
        hidden_columns={s.name: s.hidden_columns for s in sheets if s.hidden_columns},
        conditionally_formatted=frozenset(
            sheet.name for sheet in sheets if sheet.name and sheet.conditionally_formatted
        ),
    )


def _rearrange(
    sheets: list[Sheet], named: NamedColumns, *, is_heap: bool
) -> tuple[list[Sheet], Callable[[list[SheetReading]], None]]:
    """The user's own letters name the sheet's columns as they stand."""
    if not is_heap or (named.names_columns and not named.rearranges):
        return sheets, lambda _readings: None
    from deckforge.workbook.layouts.shapes.rearranging import Rearrangement  # a deck needs none

    shapes = Rearrangement(sheets)
    return shapes.sheets, shapes.describe


def _read_cells(reading: SheetReading, named: NamedColumns, version: int, *, is_bank: bool) -> None:
    """Leaves bare variants and plain keys. Only a workbook that deckforge wrote has a `version`."""
    if is_bank:  # a deck opens sooner without these
        from deckforge.workbook.layouts.heaps import debris, list_cells, markup_cells
    if is_bank and not version and not reading.is_text:
        markup_cells.read_markup(reading)
        markup_cells.drop_column_tints(reading)
        find_attachments(reading)
        list_cells.find_lists_in_questions(reading.records)
        debris.remove_numbers(reading.records)
    read_variants(reading, literal=version > 0, bold_is_open=version > 1)
    if named.mark:
        from deckforge.workbook.layouts.heaps.named_marks import read_named_mark

        read_named_mark(reading, named.mark)
    first = reading.keys_from if named.keys_from is None else named.keys_from
    if is_bank and not version:
        debris.remove_stray_labels(reading.records)
        spell_out_truths(reading.records)
    if is_bank:
        respell_keys(reading)
    if is_bank or first is not None:
        number_keys(reading, first)
    if named.skips_pictures:
        skip_pictures(reading.records)


def _finish_heap(
    readings: list[SheetReading], named: NamedColumns, version: int
) -> NoKeyError | None:
    """Tidies what was read. Returns the refusal, if it cannot be dealt."""
    from deckforge.workbook.formats.latex import write_formulas
    from deckforge.workbook.layouts.heaps.alternatives import split_alternatives
    from deckforge.workbook.layouts.heaps.debris import remove_debris
    from deckforge.workbook.layouts.heaps.doubts import set_aside_misread

    if (refusal := explain_missing_key(readings)) or version:
        return refusal
    for reading in readings:
        write_formulas(reading.records)
        spell_out_signs(reading.records)
        remove_debris(reading)
    refusals = [None if named.names_columns else set_aside_misread(r) for r in readings]
    for reading in readings:
        split_alternatives(reading.records)
    return refusals[0] if all(refusals) else None


def _give_one_category(reading: SheetReading, file_name: str) -> None:
    """In a text with headings, only to the questions above the first."""
    for record in reading.records:
        if not (reading.has_categories and record.category.text):
            record.category = Entry(file_name)


def _pair_written(
    records: list[QuestionCells], numbers: list[int | None] | list[None], is_bank: bool
) -> Iterator[tuple[QuestionCells, int | None]]:
    """A blank row counts only as a gap in a card that is otherwise written."""

    def home(record: QuestionCells, card: int | None) -> object:
        return record.text.place[:2] if card is None else card

    pairs = zip(records, numbers, strict=True)
    if not (blank := {record for record in records if record.is_blank}):
        return pairs
    numbered = list(pairs)
    taken = {(home(r, card), r.category.text) for r, card in numbered if r not in blank}
    begun = set() if is_bank else {card for card, _category in taken}
    return (
        (r, card)
        for r, card in numbered
        if r not in blank
        or (home(r, card) in begun and (home(r, card), r.category.text) not in taken)
    )


def _make_question(record: QuestionCells, card: int | None) -> DraftQuestion:
    return DraftQuestion(
        card,
        record.category,
        record.text.entry(),
        tuple(map(PlacedCell.entry, record.variants)),
        tuple(record.marks),
        read_emphasis(record.text.cell),
        record.details,
        record.hidden,
        record.lone,
        record.own_columns,
        record.unfit,
    )


def _describe_readings(readings: list[SheetReading]) -> Iterator[str]:
    """One line for all the sheets that are alike."""
    alike: dict[str, list[SheetReading]] = {}
    for reading in readings:
        parts = reading.understood
        if not reading.has_categories:
            parts = [
                *parts,
                f"the {'sheet' if len(readings) > 1 else 'file'}'s name is the category",
            ]
        lone = (r for r in reading.records if len(r.variants) == 1 and r.marks and not r.unfit)
        if count := sum(bool(record.variants[0].cell.text) for record in lone):
            parts = [*parts, pluralize(count, "open question")]
        if any(map(attrgetter("correct_first"), reading.records)):
            parts = [*parts, "the variants are shuffled"]
        elif reading.marked_by and any(record.variants[1:] for record in reading.records):
            parts = [*parts, f"the correct variant is marked by {' and '.join(reading.marked_by)}"]
        alike.setdefault("; ".join(parts), []).append(reading)
    for line, same in alike.items():
        names = ", ".join(quote(reading.name) for reading in same if reading.name)
        source = f"sheet{'s' * (len(same) > 1)} {names}" if names else "file"
        yield f"Read the {source}: {line}."
