"""Characters that cannot be printed."""

import unicodedata
from collections.abc import Iterator

from deckforge.checks.registry import Fault, Subject, check
from deckforge.model.draft import DraftQuestion, Entry
from deckforge.model.findings import Severity
from deckforge.model.text import quoted


@check("missing-glyph", Severity.ERROR)
def missing_glyph(subject: Subject) -> Iterator[Fault]:
    """A character is in none of the fonts, so it would print as an empty box.

    Example: a question holds an emoji, or Japanese on a computer with no Japanese font.

    Delete or replace the character, or name a font that has it with --font.
    """
    if not subject.fitted:
        return
    typesetter = subject.fitted[0].front.design.look.typesetter
    for entry, question in _printed_texts(subject):
        if missing := typesetter.missing(entry.text):
            yield Fault(
                f"No font has {_named(missing[0])} in {quoted(entry.text)}. Replace it, or name a "
                "font that has it with --font.",
                entry.place,
                question,
            )


def _printed_texts(subject: Subject) -> Iterator[tuple[Entry, DraftQuestion | None]]:
    setup = subject.arrangement.setup
    for text in (setup.title, setup.credits or "", *(each.name for each in setup.categories)):
        yield Entry(text), None
    for question in subject.questions:
        for entry in (question.text, *question.variants):
            yield entry, question
        if question.explanation:
            yield Entry(question.explanation, question.text.place._replace(column=None)), question


def _named(character: str) -> str:
    return f"U+{ord(character):04X} {unicodedata.name(character, '').lower()}".rstrip()
