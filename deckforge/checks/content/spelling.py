"""Words that look misspelt."""

from collections.abc import Iterator

from deckforge.checks.registry import Fault, Subject, check
from deckforge.model.findings import Severity
from deckforge.model.text import quote


@check("spelling", Severity.HINT)
def spelling(subject: Subject) -> Iterator[Fault]:
    """A word is in no dictionary, and is a likely slip for one that is.

    Spelling is checked only on request: with `--spelling`, or with `yes` beside Spelling on the
    Settings sheet. A quiz is full of names and rare words, so most unknown words are let through,
    and some that are reported are right.

    Example: “Which langauge is spoken in Brazil?”

    Retype the word. If it is right, add it to Accepted words on the Settings sheet.
    """
    if not subject.dictionary:
        return
    from deckforge.checks.spelling.slips import find_slips

    accepted = [entry.text for entry in subject.arrangement.draft.settings.accepted_words]
    for question, entry, word, likely in find_slips(
        subject.questions, subject.dictionary, accepted
    ):
        start = entry.text.find(word)
        around = f"…{entry.text[start - 20 :].partition(' ')[2]}" if start > 35 else entry.text
        context = f" in {quote(around)}" if entry.text != word and word in around else ""
        yield Fault(
            f"{quote(word)}{context} may be {quote(likely)}. Retype it, or add it to Accepted "
            "words on the Settings sheet.",
            entry.place if entry.place.cell else question.text.place,
            question,
            word=word,
        )
