"""Text that was damaged on its way into the spreadsheet."""

import re
from collections.abc import Iterator
from contextlib import suppress

from deckforge.checks.registry import Fault, Subject, check
from deckforge.checks.reporting import collapse_if_many, fix_texts
from deckforge.model.draft import DraftQuestion
from deckforge.model.findings import Severity
from deckforge.model.text import quote

# What UTF-8 is mistaken for: Western, Central European, Baltic, Turkish and Cyrillic Windows; Mac.
MISREADINGS = ("cp1252", "cp1250", "cp1257", "cp1254", "cp1251", "mac_roman")

_MOST_LAYERS = 3
_SUSPECT_SIGN = re.compile(r"&|<|\\|%|_|\ufffd|\?\w")
_RUN = re.compile(r"[^\x00-\x7f]{2,}")
# Honest letters, such as Czech “Úž”, can be valid UTF-8 by chance, but of an outlandish sign.
# It is compiled on first use, which takes longer than checking a clean deck.
_LIKELY = (
    "[\xa0-\u017f\u0218-\u021b\u2010-\u2122\ufeff]+"
    "|[\u0386-\u045f\u05d0-\u06ff]{3,}|[\u3000-\u9fff\uff00-\uffef]{2,}"
)
_HONEST = re.compile("[ÃÄÅĂÂ][”“’»…\xa0]|ÄŤ|[ВГДЕ][\u0400-\u04ff”“»…\xa0]|[√≈¬]π")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_MARKUP = re.compile(
    r"(?i:</?(?:[abipu]|br|em|strong|span|div|font|img|sub|sup|small|code|[ou]l|li|h[1-6])"
    r"(?: +[\w-]+=[^<>]{1,200})? ?/?>)|\[/[biu]\]"
    r"|\\u[0-9a-fA-F]{4}|_x00[0-9A-F]{2}_|%20(?=\w+%20)"
)
_ESCAPE = re.compile(r"""\\(?:[a-z]+(?=\{)|r\\n|[nt"'])""")  # \n, \" and LaTeX's \frac{…}
_ABOUT_ESCAPES = re.compile(
    r"\b[A-Z]:\\|\bC(?:\+\+|#)|\b(?:escape|newline|print[fl]|regex|Python|Java|LaTeX|Windows)", re.I
)
_LOST_LETTER = re.compile(r"\w*\ufffd\w*|(?<![\w/.])[^\W\d]+\?+[a-zà-ž]+\b(?!=)")
_ABOUT_MARKUP = re.compile(r"\b(?:X?HTML|XML|CSS|URL|Unicode|[Tt]ags?)\b")


@check("garbled-text", Severity.WARNING, has_fixes=True)
def garbled_text(subject: Subject) -> list[Fault]:
    r"""A text holds scrambled letters, or codes left over from a web page.

    It happens when a file is opened in the wrong encoding, or when questions are copied from a
    quiz site. The card would show the damage exactly as it stands.

    Example: “MiloÅ¡” for “Miloš”, `&quot;Jaws&quot;` for “Jaws”, or a leftover `<i>` or `\n`.

    `deckforge fix` unscrambles letters and decodes codes such as `&quot;`. For the rest, type the
    text again, or use Find and Replace. If letters are lost, import the file again as UTF-8.
    """
    suspects = filter(_may_be_garbled, subject.questions)
    faults = [fault for question in suspects if (fault := next(_find_faults(question), None))]
    summary = (
        "{count} questions hold garbled text, so the cause is probably how they were imported: "
        "import them again as UTF-8, or use Find and Replace."
    )
    return collapse_if_many(faults, subject, summary)


def _may_be_garbled(question: DraftQuestion) -> bool:
    variants = [variant.text for variant in question.variants]
    text = " ".join([question.text.text, *variants, question.detail("explanation").text])
    return bool(_SUSPECT_SIGN.search(text) or (not text.isascii() and _RUN.search(text)))


def _find_faults(question: DraftQuestion) -> Iterator[Fault]:
    about_markup = _ABOUT_MARKUP.search(question.text.text)
    for text, place, *_ in (question.text, *question.variants, question.detail("explanation")):
        if advice := _describe_scrambling(text) or (
            not about_markup and _describe_code(text, question)
        ):
            fix = fix_texts(
                question,
                lambda entry: _mend(entry.text, decode=not about_markup),
                "Restore the garbled letters and signs.",
            )
            yield Fault(f"{quote(text)} {advice}", place, question, fix=fix)


def _mend(text: str, *, decode: bool) -> str:
    """Text that went through several programs is damaged in layers: `&amp;quot;`."""

    def character(entity: re.Match[str]) -> str:
        meant = _unescape(entity[0])
        is_known = len(meant) == 1 and meant != "\ufffd"
        return meant.replace("\xa0", " ") if is_known else entity[0]

    for _layer in range(_MOST_LAYERS):
        text = _RUN.sub(_unscramble, text)
        text = _ENTITY.sub(character, text) if decode else text
    return text.strip()


def restore_letters(text: str) -> str:
    """As it was before it was read in the wrong encoding, once or several times."""
    for _layer in range(_MOST_LAYERS):
        if (mended := _RUN.sub(_unscramble, text)) == text:
            break
        text = mended
    return text


def _describe_scrambling(text: str) -> str | None:
    if (mended := restore_letters(text)) != text:
        return f"was read in the wrong encoding. It should probably be {quote(mended)}."
    if _SUSPECT_SIGN.search(text) and (lost := _LOST_LETTER.search(text)):
        return f"has lost a letter in {quote(lost[0])}. Type the word again."
    return None


def _unescape(entity: str) -> str:
    import html  # its table of entities is slow to load, and few decks need it

    return html.unescape(entity)


def _describe_code(text: str, question: DraftQuestion) -> str | None:
    for entity in _ENTITY.findall(text):
        if not (meant := _unescape(entity)).endswith(";"):
            return f"holds the web code {entity}. Type {meant.strip() or 'a space'} in its place."
    if code := _MARKUP.search(text):
        return f"holds the code {code[0]}, which would be printed as it stands. Take it out."
    if (code := _ESCAPE.search(text)) and not _ABOUT_ESCAPES.search(f"{question.text.text} {text}"):
        meant = "a space or a real line break" if code[0][-1] in "nt" else "what it stands for"
        return f"holds the code {code[0]}, which would be printed as it stands. Type {meant}."
    return None


def _unscramble(found: re.Match[str]) -> str:
    run, text = found[0], found.string
    sides = text[max(found.start() - 2, 0) : found.start()] + text[found.end() : found.end() + 1]
    is_in_capitals = run == "ĂŞ" and sides.isupper() and sum(map(str.isalpha, sides)) > 1
    if not (_HONEST.fullmatch(run) or is_in_capitals):  # Romanian ORĂŞEL is not ORêEL
        for encoding in MISREADINGS:
            with suppress(UnicodeError):
                # Windows shows the bytes that its code page lacks as control characters.
                data = b"".join(c.encode("latin-1" if c < "\xa0" else encoding) for c in run)
                if re.fullmatch(_LIKELY, meant := data.decode("utf-8")):
                    return meant
    return run
