"""How a question is put and typed."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from deckforge.catalog.languages import is_true_or_false
from deckforge.checks.content.cells import is_broken
from deckforge.checks.meaning.phrases import has_phrase, opens_with_phrase
from deckforge.checks.registry import Fault, Subject, check
from deckforge.checks.reporting import collapse_if_many, fix_texts
from deckforge.model.draft import DraftQuestion, Entry
from deckforge.model.findings import Severity
from deckforge.model.text import fold, join_words, quote

if TYPE_CHECKING:
    from deckforge.model.edits import Fix

_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\b")


@check("needs-variants", Severity.HINT)
def needs_variants(subject: Subject) -> Iterator[Fault]:
    """The question cannot be answered without hearing its variants.

    A player may choose to answer outright, before the variants are read. With this question,
    nobody can.

    Example: “Which of these is a mammal?”

    Ask so that only one answer is possible: “Which is the only mammal that can fly?”
    """
    language = subject.arrangement.setup.language
    for question in subject.questions:
        if not question.is_open and has_phrase(question.text.text, "needs_variants", language):
            yield Fault(
                f"{quote(question.text.text)} cannot be answered outright, without the variants. "
                "Ask so that only one answer is possible.",
                question.text.place,
                question,
            )


@check("open-without-choices", Severity.WARNING)
def open_without_choices(subject: Subject) -> Iterator[Fault]:
    """An open question speaks of variants that it does not have.

    Nobody can answer it.

    Example: “Which of these is a mammal?”, with only the answer “Bat”.

    Give it wrong variants, or ask so that only one answer is possible.
    """
    language = subject.arrangement.setup.language
    for question in subject.questions:
        text = question.text.text
        # A question may list its own choices: “Which of these is a mammal: bat, owl or eel?”
        lists_them = question.is_open and fold(question.variants[0].text) in fold(text)
        if question.is_open and not lists_them and has_phrase(text, "needs_variants", language):
            yield Fault(
                f"{quote(text)} is open, so there is nothing to choose from. "
                "Give it wrong variants, or reword it.",
                question.text.place,
                question,
            )


@check("may-go-stale", Severity.HINT)
def may_go_stale(subject: Subject) -> Iterator[Fault]:
    """The answer is true today, but may not stay so.

    A printed game is played for many years, and cannot be corrected.

    Example: “Who currently holds the 100 m world record?”

    Name the time: “Who set the 100 m world record in 2009?”
    """
    language = subject.arrangement.setup.language
    for question in subject.questions:
        text = question.text.text
        if has_phrase(text, "may_go_stale", language) and not _YEAR.search(text):
            yield Fault(
                f"{quote(text, 100)} depends on when it is asked. Name the year.",
                question.text.place,
                question,
            )


_QUOTATION_MARK = re.compile('["“”„«»「」]')
_PAIRED = re.compile(r'["“”„«»「」()\[\]]')
_INCHES = re.compile(r'^[^"“„]*\d["”]')
_ENDS_AS_MEANT = re.compile(r"[？؟;:…]|\.\.\.|__|[.!]\s")
_CEDILLA = re.compile(r"\w*[şţŞŢ]\w*")
_SPACE_BEFORE = re.compile(r""" [,?!](?<=[\w "'”“’‘»«)\]%°] .)(?!\S)""")
_SPACES_BEFORE = re.compile(r"""(?<=[\w"'”“’‘»«)\]%°]) +(?=[,?!](?!\S))""")
_DOUBLED = re.compile(r" (the|an?|of|by|be|is|and|for|was) \1 ")
_NEVER_TWICE = re.compile(r" (the|an?|of|and)(?= \1 )")  # “what it is is” may be meant
_SPACES = re.compile(r"(?<=\S)  +(?=\S)")
_WITH_COMMAS = str.maketrans("şţŞŢ", "șțȘȚ")
# What a question mark can follow, or a full stop that it can replace: not the one of “U.S.”
_LAST_WORD = re.compile(r"""(?<=[\w"'”“’»)%])$|(?<=[^\W\d_]{5}|[\d ]\d{4})\.$""")


@check("typography", Severity.HINT, has_fixes=True)
def typography(subject: Subject) -> Iterator[Fault]:
    """A text has a slip of punctuation or spelling.

    It would look careless in print. The slips are: a quotation mark or bracket without its partner,
    a question without its question mark, a space before a comma or question mark, two spaces in a
    row, a doubled word in English, and Romanian ş or ţ (with a cedilla) for ș or ț (with a comma).

    Example: `Who directed "Jaws`

    `deckforge fix` mends those that have one right mend. Correct the others as the hint says.
    """
    language = subject.arrangement.setup.language
    by_slip: defaultdict[str, list[Fault]] = defaultdict(list)
    for question in subject.questions:
        slips = {slip: (entry, mend) for slip, entry, mend in _find_slips(question, language)}
        mends = [mend for _entry, mend in slips.values() if mend]
        for slip, (entry, mend) in slips.items():
            fix = _fix_slips(question, mends) if mend and mend(entry) != entry.text else None
            message = f"{quote(entry.text, 100)} {slip}"
            by_slip[slip].append(Fault(message, entry.place, question, fix=fix))
    for faults in by_slip.values():
        yield from collapse_if_many(faults, subject, "{count} questions have the same slip.")


Mend = Callable[[Entry], str]


def _fix_slips(question: DraftQuestion, mends: list[Mend]) -> "Fix | None":
    """Of all the question's slips, so that two fixes of one cell cannot undo each other."""

    def mend_all(entry: Entry) -> str:
        for mend in mends:
            entry = entry._replace(text=mend(entry))
        return entry.text

    return fix_texts(question, mend_all, "Mend the spacing and punctuation.")


def _find_slips(question: DraftQuestion, language: str) -> Iterator[tuple[str, Entry, Mend | None]]:
    for entry in (*reversed(question.variants), question.text):
        if _PAIRED.search(entry.text) and (unpaired := _find_unpaired(entry.text)):
            slip = f"has a {unpaired} without its partner. Add the other, or take it out."
            yield slip, entry, None
        if language == "ro" and _replace_cedillas(entry, question) != entry.text:
            slip = "has ş or ţ with a cedilla. Replace them with ș and ț, with a comma."
            yield slip, entry, lambda each: _replace_cedillas(each, question)
        if "  " in entry.text and _remove_double_spaces(entry) != entry.text:
            yield "has two spaces in a row. Take one out.", entry, _remove_double_spaces
    yield from _find_slips_in_text(question, language)


def _replace_cedillas(entry: Entry, question: DraftQuestion) -> str:
    """A translation may keep its original's Turkish word, whose ş is right."""
    first = question.original
    texts = (
        [each.text for each in (first.text, *first.variants, *first.details.values())]
        if first
        else []
    )
    return _CEDILLA.sub(
        lambda word: (
            word[0] if any(word[0] in t for t in texts) else word[0].translate(_WITH_COMMAS)
        ),
        entry.text,
    )


def _find_slips_in_text(
    question: DraftQuestion, language: str
) -> Iterator[tuple[str, Entry, Mend | None]]:
    entry, text = question.text, question.text.text

    def in_text(pattern: re.Pattern[str], new: str) -> Mend:
        def mend(each: Entry) -> str:
            is_text = (each.place, each.span) == (entry.place, entry.span)
            return pattern.sub(new, each.text) if is_text else each.text

        return mend

    is_open = "?" not in text and not _ENDS_AS_MEANT.search(text)
    if is_open and opens_with_phrase(text, "question_words", language):
        may_be_statement = is_true_or_false([variant.text for variant in question.variants])
        mend = None if may_be_statement else in_text(_LAST_WORD, "?")
        yield "has no question mark. Add one.", entry, mend
    if language != "fr" and _SPACE_BEFORE.search(text):
        mend = in_text(_SPACES_BEFORE, "")
        yield "has a space before a punctuation mark. Take the space out.", entry, mend
    if language == "en" and (doubled := _DOUBLED.search(text)):
        yield f"has “{doubled[1]}” twice in a row. Take one out.", entry, in_text(_NEVER_TWICE, "")


def _remove_double_spaces(entry: Entry) -> str:
    """In a text of several lines, spaces may line things up."""
    return entry.text if "\n" in entry.text else _SPACES.sub(" ", entry.text)


def _find_unpaired(text: str) -> str | None:
    if len(_QUOTATION_MARK.findall(text)) % 2 and not _INCHES.search(text):
        return "quotation mark"
    has_words = any(map(str.isalpha, text))  # not so a smiley, or an interval such as [0, 1)
    if has_words and (text.count("(") != text.count(")") or text.count("[") != text.count("]")):
        return "bracket"
    return None


@check("missing-question", Severity.ERROR)
def missing_question(subject: Subject) -> Iterator[Fault]:
    """A question's cell is empty.

    The card would have a blank where the question belongs.

    Example: a row has a category and three variants, but its question was cut and never pasted.

    Type the question.
    """
    for question in subject.questions:
        if not question.text.text and not is_broken(question.text):
            texts = [quote(variant.text, 30) for variant in question.variants if variant.text]
            yield Fault(
                f"The variants {join_words(texts)} have no question. Type it."
                if texts
                else "The question and its variants are empty. Type them.",
                question.text.place,
                question,
            )
