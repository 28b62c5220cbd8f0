"""What the spreadsheet did to a cell: errors, formulas, dates, hiding and striking out."""

from collections.abc import Iterator

from deckforge.checks.registry import Fault, Subject, check
from deckforge.checks.reporting import MANY, collapse_if_many
from deckforge.model.draft import DraftQuestion, Entry, Oddity
from deckforge.model.findings import Severity
from deckforge.model.place import Place
from deckforge.model.text import quote


@check("cell-error", Severity.ERROR)
def cell_error(subject: Subject) -> Iterator[Fault]:
    """A cell holds a spreadsheet's error value in place of text.

    The card would show the error. It comes from a formula that failed, or from text that starts
    with =, + or - and was taken for a formula.

    Example: a variant reads “#REF!” because the row that it pointed to was deleted.

    Format the cell as Text and type what the card should say, or mend the formula.
    """
    for question, entry in _find_cells_with(Oddity.ERROR_VALUE, subject):
        yield Fault(
            f"The cell shows the spreadsheet error {quote(entry.text)}. "
            "Format it as Text and type what the card should say, or mend its formula.",
            entry.place,
            question,
        )


@check("formula-without-value", Severity.ERROR)
def formula_without_value(subject: Subject) -> Iterator[Fault]:
    """A cell holds a formula whose result was never saved.

    deckforge prints the result that the spreadsheet program saved with a formula. A file written
    by a script often has none.

    Example: a variant is =1990+9, in a workbook that no spreadsheet program has opened.

    Open the file in Excel or LibreOffice and save it, or type the text in place of the formula.
    """
    cells = _find_cells_with(Oddity.FORMULA_WITHOUT_VALUE, subject)
    remedy = "Open the file in Excel or LibreOffice and save it"
    if len(cells) > MANY:
        question, first = cells[0]
        message = f"This formula and {len(cells) - 1} more have no saved result. {remedy}."
        yield Fault(message, first.place, question)
        return
    for question, entry in cells:
        yield Fault(
            f"The cell's formula has no saved result. {remedy}, or type the text itself.",
            entry.place,
            question,
        )


def is_broken(entry: Entry) -> bool:
    """Such a cell gets no other finding: its text is not its author's."""
    return entry.oddity in (Oddity.ERROR_VALUE, Oddity.FORMULA_WITHOUT_VALUE)


def _find_cells_with(oddity: Oddity, subject: Subject) -> list[tuple[DraftQuestion, Entry]]:
    """Each cell once, though it may be merged, carried down or hold several variants."""
    cells: dict[Place, tuple[DraftQuestion, Entry]] = {}
    for question, entry in subject.odd_cells:
        if entry.oddity is oddity:
            cells.setdefault(entry.place, (question, entry))
    return list(cells.values())


@check("date-in-answer", Severity.WARNING)
def date_in_answer(subject: Subject) -> Iterator[Fault]:
    """A variant is stored as a date or a time, which may not be what was typed.

    Spreadsheets turn fractions, scores and ranges into dates without asking, and forget the text.
    The card would show the date.

    Example: “3/4” becomes “4 March”, and “2:1” becomes “02:01”.

    Format the cell as Text and type the variant again. Do the same for a real date, so that it
    prints exactly as you write it.
    """
    for question in subject.questions:
        if dates := [variant for variant in question.variants if variant.oddity is Oddity.DATE]:
            shown = ", ".join(quote(date.text) for date in dates)
            cells = "the cell" if len(dates) == 1 else "these cells"
            yield Fault(
                f"The spreadsheet stores {shown} as a date or time, as it does when you type 3/4 "
                f"or 2:1. Format {cells} as Text and type what the card should say.",
                dates[0].place,
                question,
            )


@check("hidden-row", Severity.WARNING)
def hidden_row(subject: Subject) -> list[Fault]:
    """A question's row is hidden, yet it will be printed and played.

    People hide a row to drop a question, or leave a filter on by accident. deckforge cannot tell
    which, so it keeps the question.

    Example: row 14 was hidden because its answer is in doubt.

    Delete the row if the question should go. Otherwise unhide it, or clear the filter.
    """
    faults = [
        Fault(
            f"{quote(question.text.text)} is in a hidden row, but will be printed and played. "
            "Unhide the row, or delete it.",
            question.text.place,
            question,
        )
        for question in subject.questions
        if question.hidden
    ]
    summary = "{count} questions are hidden; if a filter is on, clear it."
    return collapse_if_many(faults, subject, summary)


@check("hidden-column", Severity.WARNING)
def hidden_column(subject: Subject) -> Iterator[Fault]:
    """A column of questions or variants is hidden, yet it will be printed and played.

    A hidden column of variants is left out only if it never holds the correct one, and three
    others are visible. A hidden column of keys, cards or categories is read without a warning.

    Example: column F holds variant c), and was hidden to make room on the screen.

    Delete the column if it should go. Otherwise unhide it.
    """
    hidden, reported = subject.arrangement.draft.hidden_columns, set()
    for question in subject.questions if hidden else ():
        keys = [mark.key.place for mark in question.marks if mark.key]
        for text, place, *_ in (question.text, *question.variants):
            sheet, _row, column = place[:3]
            is_hidden = column and any(column in each for each in hidden.get(sheet, ()))
            if text and is_hidden and place not in keys and (sheet, column) not in reported:
                reported.add((sheet, column))
                yield Fault(
                    f"{quote(text)} and the rest of its column are hidden, but will be printed "
                    "and played. Unhide the column, or delete it.",
                    place,
                )


@check("struck-out-text", Severity.WARNING)
def struck_out_text(subject: Subject) -> list[Fault]:
    """Text is struck through in the spreadsheet, but will be printed without the line.

    People strike out what they mean to drop. On a card it would look like any other text.

    Example: a variant reads “1989 1990”, with a line through 1989.

    Delete what is struck out, or take the line away.
    """
    faults = [
        Fault(
            f"Text in {quote(entry.text)} is struck out, but will be printed. Delete it.",
            entry.place,
            question,
        )
        for question in subject.questions
        for entry in (question.text, *question.variants)
        if entry.oddity is Oddity.STRUCK_OUT
    ]
    return collapse_if_many(faults, subject, "{count} cells hold text that is struck out.")
