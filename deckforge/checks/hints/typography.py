"""The hint about slips of the keyboard."""

import re
from collections import defaultdict
from collections.abc import Iterator

from deckforge.checks.meaning.phrases import opens_with_phrase
from deckforge.checks.registry import Fault, Subject, check
from deckforge.checks.warnings.sweeping import once_if_sweeping
from deckforge.model.draft import DraftQuestion, Entry
from deckforge.model.findings import Severity
from deckforge.model.text import quoted

_QUOTATION_MARK = re.compile('["“”„«»「」]')
_PAIRED = re.compile(r'["“”„«»「」()\[\]]')
_INCHES = re.compile(r'^[^"“„]*\d["”]')
_ENDS_AS_MEANT = re.compile(r"[？؟;:…]|\.\.\.|__|[.!]\s")
_CEDILLA = re.compile("[şţŞŢ]")
_SPACE_BEFORE = re.compile(r" [,?!](?<=[\w ] .)(?!\S)")
_DOUBLED = re.compile(r" (the|an?|of|by|be|is|and|for|was) \1 ")


@check("typography", Severity.HINT)
def typography(subject: Subject) -> Iterator[Fault]:
    """A text has a slip of punctuation or spelling.

    It would look careless in print. The slips are: a quotation mark or bracket without its partner,
    a question without its question mark, a space before a comma or question mark, a doubled word
    in English, and Romanian ş or ţ (with a cedilla) for ș or ț (with a comma).

    Example: `Who directed "Jaws`

    Correct the cell as the hint says.
    """
    language = subject.arrangement.setup.language
    by_slip: defaultdict[str, list[Fault]] = defaultdict(list)
    for question in subject.questions:
        for slip, entry in dict(_slips(question, language)).items():
            by_slip[slip].append(Fault(f"{quoted(entry.text, 100)} {slip}", entry.place, question))
    for faults in by_slip.values():
        yield from once_if_sweeping(faults, subject, "{count} questions have the same slip.")


def _slips(question: DraftQuestion, language: str) -> Iterator[tuple[str, Entry]]:
    for entry in (*reversed(question.variants), question.text):
        if _PAIRED.search(entry.text) and (unpaired := _unpaired(entry.text)):
            yield f"has a {unpaired} without its partner. Add the other, or take it out.", entry
        if language == "ro" and _CEDILLA.search(entry.text):
            yield "has ş or ţ with a cedilla. Replace them with ș and ț, with a comma.", entry
    text = question.text.text
    is_open = "?" not in text and not _ENDS_AS_MEANT.search(text)
    if is_open and opens_with_phrase(text, "question_words", language):
        yield "has no question mark. Add one.", question.text
    if language != "fr" and _SPACE_BEFORE.search(text):
        yield "has a space before a punctuation mark. Take the space out.", question.text
    if language == "en" and (doubled := _DOUBLED.search(text)):
        yield f"has “{doubled[1]}” twice in a row. Take one out.", question.text


def _unpaired(text: str) -> str | None:
    if len(_QUOTATION_MARK.findall(text)) % 2 and not _INCHES.search(text):
        return "quotation mark"
    has_words = any(map(str.isalpha, text))  # not so a smiley, or an interval such as [0, 1)
    if has_words and (text.count("(") != text.count(")") or text.count("[") != text.count("]")):
        return "bracket"
    return None
