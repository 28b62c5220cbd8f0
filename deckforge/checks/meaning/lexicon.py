"""What is known of a language's words: templates/words/LANGUAGE/advice.toml."""

import re
from collections.abc import Callable
from functools import cache
from threading import Lock

from deckforge.catalog.words import load_phrases
from deckforge.model.text import fold

# The kinds of word are explained in templates/words/en/advice.toml. Numbers weigh as names do.
LIGHT, RELATION, ORDINARY, DECIDING, NAME = 0.25, 0.5, 1.0, 1.4, 1.5
SHORTEST_STEM = 3

# Snowball's Python stemmers know their languages by name only.
_STEMMERS = {
    "ar": "arabic", "ca": "catalan", "cs": "czech", "da": "danish", "de": "german", "el": "greek",
    "en": "english", "eo": "esperanto", "es": "spanish", "et": "estonian", "eu": "basque",
    "fa": "persian", "fi": "finnish", "fr": "french", "ga": "irish", "hi": "hindi",
    "hu": "hungarian", "hy": "armenian", "id": "indonesian", "it": "italian", "lt": "lithuanian",
    "ne": "nepali", "nl": "dutch", "no": "norwegian", "pl": "polish", "pt": "portuguese",
    "ro": "romanian", "ru": "russian", "sr": "serbian", "st": "sesotho", "sv": "swedish",
    "ta": "tamil", "tr": "turkish", "yi": "yiddish",
}  # fmt: skip


class Lexicon:
    """A language without a word list still has its stems, where Snowball knows it."""

    def __init__(self, language: str) -> None:
        words = load_phrases(language, "advice").get("words", {})

        def listed(key: str) -> list[str]:
            return str(words.get(key, "")).split()

        self._cut = _make_ending_cutter(listed("endings")) or _make_stemmer(language)
        self._alternations: dict[str, str] = words.get("alternations", {})
        self._synonyms: dict[str, str] = {}
        for first, *others in map(str.split, words.get("synonyms", ())):
            self._synonyms |= dict.fromkeys(map(self.stem, others), self.stem(first))
        self.has_word_list = bool(words)
        self.grammar = frozenset(map(strip_accents, listed("grammar")))
        self.negations = frozenset(map(strip_accents, listed("negations")))
        self.weights = {
            self.stem(word): weight
            for kind, weight in (("relations", RELATION), ("light", LIGHT), ("deciding", DECIDING))
            for word in listed(kind)
        }
        self.weights |= {stem: DECIDING for stem in self._synonyms.values() if stem[0].isdigit()}

    def stem(self, word: str) -> str:
        """The same for every form of a lower-case word, and for its synonyms."""
        stem = strip_accents(self._cut(word) or word)
        for changed, original in self._alternations.items():
            if stem.endswith(changed) and len(stem) >= SHORTEST_STEM:
                stem = stem.removesuffix(changed) + original
        return self._synonyms.get(stem, stem)


@cache
def load_lexicon(language: str) -> Lexicon:
    return Lexicon(language)


def strip_accents(word: str) -> str:
    """A lower-case word without accents."""
    return word if word.isascii() else fold(word) or word


def _make_stemmer(language: str) -> Callable[[str], str]:
    """Cutting to a prefix instead would confuse Austria with Australia, yet miss Praha in Praze."""
    if language not in _STEMMERS:
        return str
    import snowballstemmer  # a print checks only for errors, and needs no stems

    stemmer, lock = snowballstemmer.stemmer(_STEMMERS[language]), Lock()
    stemmer.maxCacheSize = 0  # PyStemmer's cache is slower than stemming again

    def stem(word: str) -> str:
        with lock:  # a stemmer holds the word that it works on, and the studio has threads
            return str(stemmer.stemWord(word))

    return stem


def _make_ending_cutter(endings: list[str]) -> Callable[[str], str] | None:
    if not endings:
        return None
    ending = re.compile(rf"(?<=\w{{{SHORTEST_STEM}}})(?:{'|'.join(map(strip_accents, endings))})$")
    return lambda word: ending.sub("", strip_accents(word))
