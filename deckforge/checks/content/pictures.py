"""Whether each question has the picture that it needs, and each picture a question."""

from collections.abc import Iterator

from deckforge.checks.meaning.phrases import has_phrase
from deckforge.checks.registry import Fault, Subject, check
from deckforge.checks.reporting import collapse_if_many
from deckforge.model.findings import Severity
from deckforge.model.text import quote


@check("missing-picture", Severity.ERROR)
def missing_picture(subject: Subject) -> Iterator[Fault]:
    """A question names a picture that is not there.

    The question would be printed without it, and nobody could answer. A name is a path from the
    deck's folder, in any letter case. deckforge never fetches a web address.

    Example: the picture column says “flags/peru.png”, and the workbook was mailed without the
    folder “flags”.

    Put the file where the name says, or put the picture itself in the question's row.
    """
    for question in subject.questions:
        if (fault := question.picture_fault) and fault.is_missing:
            yield Fault(fault.message, fault.place, question)
        elif question.picture and not question.picture.file:
            message = "The file does not hold this question's picture. Export the deck again."
            yield Fault(message, question.text.place, question)


@check("unreadable-picture", Severity.ERROR)
def unreadable_picture(subject: Subject) -> Iterator[Fault]:
    """A question's picture is damaged, too large, or of a kind that deckforge cannot read.

    It reads JPEG, PNG, GIF, WebP, BMP and TIFF, up to 80 megapixels and 50 MB each.

    Example: an iPhone's photo “IMG_0412.heic”, or a JPEG whose download broke off.

    Open the picture, and save it as a JPEG or PNG.
    """
    for question in subject.questions:
        if (fault := question.picture_fault) and not fault.is_missing:
            yield Fault(fault.message, fault.place, question)


@check("stray-picture", Severity.WARNING)
def stray_picture(subject: Subject) -> list[Fault]:
    """A picture belongs to no question, so it will not be printed.

    A picture belongs to the row under its centre, and a question has at most one. Pictures above
    the headings are taken for a logo, and pass without a warning.

    Example: a photo was dragged half a row too low, and lies between two cards.

    Move it into its question's row, or delete it. Join two pictures of one question into one file.
    """
    faults = [
        Fault(
            f"{quote(question.text.text)} has a second picture, and only its first is printed. "
            "Move this one to its own question, or join the two into one picture."
            if question
            else "The picture here belongs to no question, and is not printed. "
            "Move its centre into its question's row, or delete it.",
            place,
            question,
        )
        for place, question in subject.arrangement.draft.stray_pictures
    ]
    return collapse_if_many(faults, subject, "{count} pictures will not be printed.")


@check("needs-picture", Severity.WARNING)
def needs_picture(subject: Subject) -> list[Fault]:
    """A question speaks of a picture, and has none.

    Pictures are lost when questions are copied as text, or saved as .csv or .xls.

    Example: “Whose flag is this?”, with nothing in its row.

    Put the picture in the question's row, or name its file in a column headed Picture. If the
    host shows it some other way, write needs-picture in the row's Ignore column.
    """
    language = subject.arrangement.setup.language
    faults = [
        Fault(
            f"{quote(question.text.text)} speaks of a picture, but has none. Put the picture in "
            "its row, or reword it.",
            question.text.place,
            question,
        )
        for question in subject.questions
        if not (question.picture or question.picture_fault)
        and has_phrase(question.text.text, "picture", language)
    ]
    return collapse_if_many(faults, subject, "{count} questions speak of a picture and have none.")
