"""Errors in cells that have no value to print."""

from collections.abc import Iterator

from deckforge.checks.errors.grouping import MANY
from deckforge.checks.registry import Fault, Subject, check
from deckforge.model.draft import DraftQuestion, Entry, Oddity
from deckforge.model.findings import Severity
from deckforge.model.place import Place
from deckforge.model.text import quoted


@check("cell-error", Severity.ERROR)
def cell_error(subject: Subject) -> Iterator[Fault]:
    """A cell holds a spreadsheet's error value in place of text.

    The card would show the error. It comes from a formula that failed, or from text that starts
    with =, + or - and was taken for a formula.

    Example: a variant reads “#REF!” because the row that it pointed to was deleted.

    Format the cell as Text and type what the card should say, or mend the formula.
    """
    for question, entry in _cells_with(Oddity.ERROR_VALUE, subject):
        yield Fault(
            f"The cell shows the spreadsheet error {quoted(entry.text)}. "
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
    cells = _cells_with(Oddity.FORMULA_WITHOUT_VALUE, subject)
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


def _cells_with(oddity: Oddity, subject: Subject) -> list[tuple[DraftQuestion, Entry]]:
    """Each cell once, though it may be merged, carried down or hold several variants."""
    cells: dict[Place, tuple[DraftQuestion, Entry]] = {}
    for question in subject.questions:
        keys = [mark.key for mark in question.marks if mark.key]
        for entry in (question.category, question.text, *question.variants, *keys):
            if entry.oddity is oddity:
                cells.setdefault(entry.place, (question, entry))
    return list(cells.values())
