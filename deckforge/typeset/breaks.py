"""Where a line may break: at spaces, in Chinese and Japanese, and inside a word."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import pairwise

WITHOUT_SPACES = "\u2e80-\u30ff\u31f0-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff"

# An initial never ends a line, so it joins the next word; in some languages, so does a preposition.
_INITIAL = r"[A-ZÀ-Ž]\. "
_PREPOSITION = r"[(„\"]?[aikosuvwzAIKOSUVWZ] "
JOINING_LANGUAGES = {"cs", "sk", "pl"}

_AFTER_DASH = re.compile(r"(?<=\w\w[-–—/])(?=\w\w)")
_LETTERS = re.compile(r"[^\W\d_]{6,}")
# A web or e-mail address, a path, a file's name or a tag, where a hyphen would read as part of it.
_ADDRESS = r"://|[@#]\w|\w[_=\\]\w|[^\W\d]\w\.[a-z]{2}|\w\.(com|org|net)\b|^\W*/\w|\w/\w+/\w+/"
_IN_ADDRESS = r"(?<=\w[/\\])(?=\w)|(?<=//)(?=\w)|(?<=\w\w)(?=[-._@?&=#%]\w\w)"
_SHORTEST_PART = 3
# Pyphen's patterns have a licence each. These name one other than the GPL.
_BY_PATTERNS = {
    *("af", "as", "be", "ca", "da", "de", "el", "en", "es", "et", "eu", "fr", "hr", "hu", "is"),
    *("it", "kn", "lt", "lv", "mn", "or", "pa", "pl", "pt", "sl", "sq", "sr", "sv", "te", "th"),
    "zu",
}
# These are under the GPL alone or name no licence, so a rule stands in for them.
_SLAVIC = {"bg", "cs", "ru", "sk", "uk"}
_BY_SYLLABLES = {*_SLAVIC, "eo", "gl", "id", "nb", "nl", "nn", "no", "ro"}
_VOWELS = "aeiouyæøаеиоуъыэюяєі"
_ONSET = f"[bcfgkpбвгкп][lrлр]|[dtv]r|[дт]р|дж|ch|gh|dz|[^{_VOWELS}ь]ь?"
_SLAVIC_ONSET = f"[sс](?:[kptкпт][rрvв]?|[lл])|[hv][lr]|ps|{_ONSET}"

_examples: dict[object, str] = {}


def compile_word_pattern(language: str) -> re.Pattern[str]:
    """Matches each stretch between spaces where a line may break, and each forced break."""
    joined = f"{_INITIAL}|{_PREPOSITION}" if language in JOINING_LANGUAGES else _INITIAL
    return re.compile(rf"\n|(?:{joined}){{0,4}}[^ \t\r\n]+")


def split_unspaced(word: re.Match[str]) -> Iterator[tuple[int, int]]:
    """Chinese and Japanese break without spaces, by Unicode's line breaking algorithm."""
    inner = []
    if re.search(f"[{WITHOUT_SPACES}]", word[0]):
        alike = "".join(map(_find_example, word[0]))
        inner = [
            word.start() + index
            for index in range(1, len(alike))
            if _may_break(alike[max(0, index - 2) : index], alike[index])
        ]
    return pairwise([word.start(), *inner, word.end()])


@cache
def _find_example(character: str) -> str:
    """The first character seen that breaks alike.

    uniseg takes 0.1 ms a character, so each neighbourhood of classes is worked out only once.
    """
    from uniseg.linebreak import line_break

    properties = line_break, unicodedata.east_asian_width, unicodedata.category
    return _examples.setdefault(tuple(each(character) for each in properties), character)


@cache
def _may_break(before: str, after: str) -> bool:
    from uniseg.linebreak import line_break_boundaries

    return len(before) in line_break_boundaries(before + after)


def is_address(word: str) -> bool:
    return bool(re.search(_ADDRESS, word))


def find_address_breaks(text: str) -> list[tuple[int, str]]:
    """After a slash, or before other signs: at a line's end they would pass for punctuation."""
    return [(match.start(), "") for match in re.finditer(_IN_ADDRESS, text)]


def find_word_breaks(text: str, language: str) -> Iterator[tuple[int, str]]:
    """Each place where the word may be split, with the hyphen that it needs there, if any."""
    for match in _AFTER_DASH.finditer(text):
        yield match.start(), ""
    for match in _LETTERS.finditer(text):
        for position in _load_hyphen_finder(language)(match[0]):
            yield match.start() + position, "-"


@cache
def _load_hyphen_finder(language: str) -> Callable[[str], list[int]]:
    if language in _BY_SYLLABLES:
        return partial(_find_syllable_breaks, _SLAVIC_ONSET if language in _SLAVIC else _ONSET)
    if language not in _BY_PATTERNS:
        return lambda _word: []
    import pyphen

    patterns = pyphen.Pyphen(lang=language, left=_SHORTEST_PART, right=_SHORTEST_PART)
    # A position with data would also change the spelling.
    return lambda word: [position for position in patterns.positions(word) if not position.data]


def _find_syllable_breaks(onset: str, word: str) -> list[int]:
    """Before the last consonant between two vowels, or the last few that can begin a syllable."""
    bare = "".join(unicodedata.normalize("NFD", letter.lower())[0] for letter in word)
    syllable = f"[{_VOWELS}][^{_VOWELS}]*?(?=(?:{onset})[{_VOWELS}])"
    ends = (match.end() for match in re.finditer(syllable, bare))
    return [end for end in ends if _SHORTEST_PART <= end <= len(word) - _SHORTEST_PART]
