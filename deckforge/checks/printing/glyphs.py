"""Characters that cannot be printed."""

import unicodedata
from collections.abc import Iterator

from deckforge.checks.registry import Fault, Subject, check
from deckforge.checks.reporting import collapse_if_many
from deckforge.model.draft import DraftQuestion, Entry
from deckforge.model.findings import Severity
from deckforge.model.text import quote
from deckforge.typeset.fallback import suggest_families

_PRINTED_AREAS = ("cards.", "board.", "pieces.", "rules.")  # of a game template's own phrases


@check("missing-glyph", Severity.ERROR)
def missing_glyph(subject: Subject) -> Iterator[Fault]:
    """A character is in none of the fonts, so it would print as a gap or an empty box.

    Example: a question holds an emoji, or Japanese on a computer with no Japanese font.

    Replace the character, install the font that the finding names, or give a font's file with
    --font.
    """
    if not subject.fitted:
        return
    typesetter = subject.fitted[0].front.design.look.typesetter
    for entry, question in _list_printed_texts(subject):
        if missing := typesetter.missing(entry.text):
            yield Fault(
                f"No font has {_name_character(missing[0])} in {quote(entry.text)}. "
                + _suggest_way_out(missing[0], typesetter.language),
                entry.place,
                question,
            )


@check("missing-glyph-in-explanation", Severity.WARNING)
def missing_glyph_in_explanation(subject: Subject) -> list[Fault]:
    """An explanation holds a character that is in none of the fonts.

    The list of answers, and a card printed with --explanations, have “[…]” in the character's
    place. Exports and play on a screen keep it.

    Example: an explanation ends with an emoji.

    Replace the character, install the font that the finding names, or give a font's file with
    --font.
    """
    if not subject.fitted:
        return []
    typesetter = subject.fitted[0].front.design.look.typesetter
    faults = [
        Fault(
            f"No font has {_name_character(missing[0])} in {quote(entry.text)}, so answers.pdf "
            f"cannot show it. {_suggest_way_out(missing[0], typesetter.language)}",
            entry.place,
            question,
        )
        for question in subject.questions
        if (missing := typesetter.missing((entry := question.detail("explanation")).text))
    ]
    return collapse_if_many(faults, subject, "{count} explanations hold such characters.")


def _list_printed_texts(subject: Subject) -> Iterator[tuple[Entry, DraftQuestion | None]]:
    setup = subject.arrangement.setup
    small_print = (setup.credits or "", setup.game.edition or "")
    phrases = [text for key, text in setup.game.words.items() if key.startswith(_PRINTED_AREAS)]
    for text in (setup.title, *small_print, *(each.name for each in setup.categories), *phrases):
        yield Entry(text), None
    for question in subject.questions:
        for entry in (question.text, *question.variants):
            yield entry, question
        if accepted := question.details.get("accepted"):
            yield accepted, question


def _name_character(character: str) -> str:
    code = f"U+{ord(character):04X} {unicodedata.name(character, '').lower()}".rstrip()
    return f"“{character}” ({code})" if character.isprintable() else code


def _suggest_way_out(character: str, language: str) -> str:
    if unicodedata.category(character) in ("Cc", "Cn", "Co", "Cs"):
        return (
            "It is not a letter or sign of Unicode: delete it, or give its font's file with --font."
        )
    family = suggest_families(character, language)[0]
    return f"Install the free font {family}, give a font's file with --font, or replace it."
