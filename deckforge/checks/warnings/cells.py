"""Warnings about what the spreadsheet did to a cell."""

from collections.abc import Iterator

from deckforge.checks.registry import Fault, Subject, check
from deckforge.checks.warnings.sweeping import once_if_sweeping
from deckforge.model.draft import Oddity
from deckforge.model.findings import Severity
from deckforge.model.text import quoted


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
            shown = ", ".join(quoted(date.text) for date in dates)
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
            f"{quoted(question.text.text)} is in a hidden row, but will be printed and played. "
            "Unhide the row, or delete it.",
            question.text.place,
            question,
        )
        for question in subject.questions
        if question.hidden
    ]
    summary = "{count} questions are hidden; if a filter is on, clear it."
    return once_if_sweeping(faults, subject, summary)


@check("struck-out-text", Severity.WARNING)
def struck_out_text(subject: Subject) -> list[Fault]:
    """Text is struck through in the spreadsheet, but will be printed without the line.

    People strike out what they mean to drop. On a card it would look like any other text.

    Example: a variant reads “1989 1990”, with a line through 1989.

    Delete what is struck out, or take the line away.
    """
    faults = [
        Fault(
            f"Text in {quoted(entry.text)} is struck out, but will be printed. Delete it.",
            entry.place,
            question,
        )
        for question in subject.questions
        for entry in (question.text, *question.variants)
        if entry.oddity is Oddity.STRUCK_OUT
    ]
    return once_if_sweeping(faults, subject, "{count} cells hold text that is struck out.")
