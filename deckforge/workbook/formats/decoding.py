"""The bytes of a text file as text: by its byte order mark, as UTF-8, or by a reported guess."""

import codecs
import re

from deckforge.catalog.languages import list_common_words
from deckforge.catalog.words import load_phrases
from deckforge.model.errors import BadChoiceError
from deckforge.model.text import format_ranges, join_words, quote
from deckforge.workbook.headings import detect_heading_language, read_heading
from deckforge.workbook.refusal import RefusalError, explain_wrong_kind

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SAMPLE = 64 * 1024
_BINARY = re.compile(rb"[\x00-\x06\x0e-\x19]")
_NOT_ASCII_LINE = re.compile(rb"(?m)^[\x00-\t\x0b-\x7f]*+[\x80-\xff].*")
_USUAL = ("cp1250", "cp1252", "cp1254", "cp1257")
_OTHER_SCRIPTS = (
    "cp1251",
    "koi8-r",
    "cp866",
    "cp1253",
    "cp1255",
    "cp1256",
    "gb18030",
    "cp950",
    "cp932",
    "cp949",
)
_WORD = re.compile(r"[\w\x80-\U0010ffff]+")
_OTHER_ALPHABET = re.compile("[\u0370-\u06ff]")  # Greek to Arabic
_MISPLACED = re.compile(r"[a-z](?:[À-ÞŠŽŒŸ]|[^\0-\x7f\w\s’´·–—…])[a-z]")  # within a word
_ENOUGH_TO_GUESS = 40  # different words with accents
_WORDS_QUOTED = 3
_RARE = 50  # one line in so many
_SAVE_AGAIN = "Save it again as CSV UTF-8, or name its encoding, as in --encoding cp1250."


def decode_text(content: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """The text, and a note if its encoding had to be guessed."""
    known = _find_known_encoding(content, encoding)
    guess = known or _guess_encoding(content)
    text = _decode_strictly(content, guess)
    if known:
        return text, []
    return text, [
        f"The file is not UTF-8, so it was read as {guess}, which is a guess. "
        f"{_list_spellings(text, guess)}If letters look wrong, name the encoding with --encoding."
    ]


def decode_heap_text(content: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """A few lines that were pasted in another encoding cost only their own questions."""
    try:
        return decode_text(content, encoding)
    except RefusalError:
        text = content.decode("utf-8-sig", "replace")
        broken = [number for number, line in enumerate(text.split("\n"), 1) if "\ufffd" in line]
        if find_encoding(content, encoding) != "utf-8" or len(broken) * _RARE > text.count("\n"):
            raise
    return text, [f"Some letters in line {format_ranges(broken, 8)} are not UTF-8, and are lost."]


def find_encoding(content: bytes, encoding: str | None) -> str:
    """The one that `decode_text` reads the file in."""
    return _find_known_encoding(content, encoding) or _guess_encoding(content)


def _find_known_encoding(content: bytes, encoding: str | None) -> str | None:
    marked = next((name for mark, name in _MARKS.items() if content.startswith(mark)), None)
    sample = content[:_SAMPLE]
    if known := marked or encoding or _find_wide_encoding(sample):
        return known
    if len(_BINARY.findall(sample)) * 50 > len(sample):
        raise explain_wrong_kind("neither a spreadsheet nor text, or it is damaged")
    return "utf-8" if _is_mostly_utf8(content) else None


def _list_spellings(text: str, guess: str) -> str:
    """With few accents the guess is close, so the user is shown the words that depend on it."""
    words = [*dict.fromkeys(word for word in text.split() if not word.isascii())]
    if len(words) > _ENOUGH_TO_GUESS:
        return ""
    sentences = []
    for word in (w for each in words for w in _WORD.findall(each) if not w.isascii()):
        spellings = {word: guess}
        for rival in _USUAL:
            spellings.setdefault(word.encode(guess, "replace").decode(rival, "replace"), rival)
        others = [
            f"{quote(spelling)} in {rival}"
            for spelling, rival in spellings.items()
            if spelling != word and sum(map(str.isalpha, spelling)) >= sum(map(str.isalpha, word))
        ]
        if others:
            sentences.append(f"{quote(word)} would be {join_words(others)}. ")
    return "".join([*dict.fromkeys(sentences)][:_WORDS_QUOTED])


def _find_wide_encoding(sample: bytes) -> str | None:
    """UTF-16 without a mark: in Latin text every second byte is zero."""
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 4 > len(sample) and min(even, odd) * 20 < len(sample):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _is_mostly_utf8(content: bytes) -> bool:
    """One pasted byte must not make a guess garble all the rest."""
    text = content.decode("utf-8", "ignore")
    broken = len(content) - len(text.encode())
    return broken <= len(text) - len(text.encode("ascii", "ignore"))


def _guess_encoding(content: bytes) -> str:
    import chardet

    telling = b"\n".join(line[0] for line in _NOT_ASCII_LINE.finditer(content[: 64 * _SAMPLE]))
    era = chardet.EncodingEra.ALL & ~chardet.EncodingEra.MAINFRAME
    sample = (telling or content)[:_SAMPLE]
    found = chardet.detect(sample, encoding_era=era, prefer_superset=True)
    if found["encoding"] and _mixes_alphabets(sample.decode(found["encoding"], "replace")):
        found = chardet.detect(sample, include_encodings=_USUAL)
    if not found["encoding"]:
        raise RefusalError(f"its encoding cannot be told. {_SAVE_AGAIN}")
    guess = _fit_to_headings(_prefer_windows(found["encoding"], sample), content)
    known = {name: _count_known_words(content, name) for name in (guess, *_OTHER_SCRIPTS)}
    best = max(known, key=known.__getitem__)
    return best if known[best] > known[guess] + 1 else guess


def _prefer_windows(guess: str, sample: bytes) -> str:
    """A few foreign names can pass for an old Mac's text, which makes `OlÛrin` of `Olórin`."""
    if not guess.lower().startswith("mac"):
        return guess
    own, usual = (len(_MISPLACED.findall(sample.decode(x, "replace"))) for x in (guess, "cp1252"))
    return "cp1252" if usual < own else guess


def _mixes_alphabets(text: str) -> bool:
    """Accented capitals can pass for Cyrillic or Greek letters, but not amid Latin ones."""
    words = [word for word in _WORD.findall(text) if _OTHER_ALPHABET.search(word)]
    return sum(bool(re.search("[A-Za-z]{2}", word)) for word in words) * 2 > len(words)


def _count_known_words(content: bytes, encoding: str) -> int:
    """A short file misleads the guess, but only its own encoding gives headings and “who”."""
    words = {*re.findall(r"[^\W\d_a-zA-Z]{2,}", content[:2000].decode(encoding, "replace").lower())}
    return sum(word in list_common_words() or bool(read_heading(word).languages) for word in words)


def _fit_to_headings(guess: str, content: bytes) -> str:
    """A short file has too few accents to guess by, but its headings tell its language."""
    fields = re.split(r'[\r\n\t,;|"]+', content[:2000].decode(guess, "replace"))
    language = detect_heading_language(map(read_heading, fields[:40]))
    usual = load_phrases(language or "en", "headers").get("windows")
    if usual and b"?" in usual["letters"].encode(guess, "replace"):
        return str(usual["encoding"])
    return guess


def _decode_strictly(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise RefusalError(f"line {line} is not {encoding} text. {_SAVE_AGAIN}") from error
    except (LookupError, ValueError) as error:
        raise BadChoiceError(
            f"There is no encoding {quote(encoding)}. "
            "Give --encoding a name such as utf-8, cp1250, cp1252, cp1254 or cp1257."
        ) from error
