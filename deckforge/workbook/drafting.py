"""Makes a Draft of a Book's cells."""

from collections import Counter
from collections.abc import Iterator

from deckforge.model.draft import Draft, DraftQuestion, Entry, Settings
from deckforge.model.text import Span, counted, quoted
from deckforge.workbook.grid import Book, Cell
from deckforge.workbook.layouts.header import first_header
from deckforge.workbook.layouts.keys import read_keys
from deckforge.workbook.layouts.question_cells import QuestionCells, SheetReading, number_cards
from deckforge.workbook.layouts.variants import read_variants
from deckforge.workbook.refusal import MAX_QUESTIONS, too_many_questions
from deckforge.workbook.settings_sheet import is_settings, read_settings
from deckforge.workbook.sheets import choose_sheets, read_sheets


def make_draft(
    book: Book, name: str, columns: str | None, sheet: str | None, *, is_bank: bool
) -> Draft:
    notes = list(book.notes)
    # Headings first: they are quicker to find than the word for Settings in every language.
    own = next((s for s in book.sheets if not first_header(s) and is_settings(s)), None)
    settings, version = read_settings(own, notes) if own else (Settings(), 0)
    sheets = choose_sheets([s for s in book.sheets if s is not own], sheet, notes, is_bank=is_bank)
    language = settings.language.text if settings.language else None
    readings = read_sheets(sheets, columns, language, notes, is_bank=is_bank)
    if sum(len(reading.records) for reading in readings) > MAX_QUESTIONS:
        raise too_many_questions()

    for reading in readings:
        read_variants(reading, literal=version > 0, bold_is_open=version > 1)
    read_keys(readings)
    notes += (note for reading in readings for note in reading.notes)
    if len(readings) == 1 and not readings[0].has_categories:
        _give_one_category(readings[0], name)

    records = [record for reading in readings for record in reading.records]
    numbers = [None] * len(records) if is_bank else number_cards(records, notes)
    languages = Counter(reading.language for reading in readings)
    return Draft(
        name,
        [_question(record, card) for record, card in _written(records, numbers, is_bank)],
        settings,
        header_language=languages.most_common(1)[0][0],
        notes=[*_understood(readings), *notes],
        hidden_columns={s.name: s.hidden_columns for s in sheets if s.hidden_columns},
        conditionally_formatted=frozenset(
            sheet.name for sheet in sheets if sheet.name and sheet.conditionally_formatted
        ),
    )


def _give_one_category(reading: SheetReading, file_name: str) -> None:
    for record in reading.records:
        record.category = Entry(file_name)


def _written(
    records: list[QuestionCells], numbers: list[int | None] | list[None], is_bank: bool
) -> Iterator[tuple[QuestionCells, int | None]]:
    """A blank row counts only as a gap in a card that is otherwise written."""

    def home(record: QuestionCells, card: int | None) -> object:
        return record.text.place[:2] if card is None else card

    pairs = list(zip(records, numbers, strict=True))
    blank = {record for record in records if record.is_blank}
    taken = {(home(r, card), r.category.text) for r, card in pairs if blank and r not in blank}
    begun = {card for card, _category in taken}
    for record, card in pairs:
        if record not in blank or (
            not is_bank
            and home(record, card) in begun
            and (home(record, card), record.category.text) not in taken
        ):
            yield record, card


def _question(record: QuestionCells, card: int | None) -> DraftQuestion:
    return DraftQuestion(
        card,
        record.category,
        record.text.entry(),
        tuple([variant.entry() for variant in record.variants]),
        tuple(record.marks),
        _emphasis(record.text.cell),
        record.details,
        record.hidden,
        record.lone,
        record.own_columns,
    )


def _emphasis(cell: Cell) -> tuple[Span, ...]:
    """Bold or italic on the whole of a question is the cell's style, not emphasis."""
    if not cell.spans:
        return ()

    def is_on_all(style: str) -> bool:
        styled = "".join(cell.text[s.start : s.end] for s in cell.spans if getattr(s, style))
        return "".join(styled.split()) == "".join(cell.text.split())

    bold, italic = not is_on_all("bold"), not is_on_all("italic")
    spans = (Span(s.start, s.end, s.bold and bold, s.italic and italic) for s in cell.spans)
    return tuple(span for span in spans if span.bold or span.italic)


def _understood(readings: list[SheetReading]) -> Iterator[str]:
    """One line for all the sheets that are alike."""
    alike: dict[str, list[SheetReading]] = {}
    for reading in readings:
        parts = reading.understood or ["numbered questions with their variants"]
        if not reading.has_categories:
            parts = [
                *parts,
                f"the {'sheet' if len(readings) > 1 else 'file'}'s name is the category",
            ]
        if count := sum(len(r.variants) == 1 and bool(r.marks) for r in reading.records):
            parts = [*parts, counted(count, "open question")]
        if any(record.correct_first for record in reading.records):
            parts = [*parts, "the variants are shuffled"]
        elif reading.marked_by:
            parts = [*parts, f"the correct variant is marked by {' and '.join(reading.marked_by)}"]
        alike.setdefault("; ".join(parts), []).append(reading)
    for line, same in alike.items():
        names = ", ".join(quoted(reading.name) for reading in same if reading.name)
        source = f"sheet{'s' * (len(same) > 1)} {names}" if names else "file"
        yield f"Read the {source}: {line}."
