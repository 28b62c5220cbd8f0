"""Tells slips of the keyboard from the names and rare words that fill a quiz.

Most words that a dictionary lacks are right. One is reported only if a likely slip would make it
of a known word, and the less a word looks like ordinary prose, the likelier that slip must be.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from enum import IntEnum
from functools import cache, cached_property
from typing import NamedTuple

from deckforge.checks.spelling.dictionaries import Dictionary
from deckforge.model.draft import DraftQuestion, Entry
from deckforge.model.progress import with_progress
from deckforge.model.text import fold

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_ADDRESS = re.compile(r"\S*(?://|www\.|@|\w\.[a-z]{2,4}\b|_|\\)\S*")
_QUOTED = re.compile(r"""["“„«][^"“”„«»]*["”“»]|(?<!\w)['‘‚][^'‘’]*['’‘](?!\w)""")
_SOUND_ALIKE = ("aeiouy", "csz", "ckq", "mn", "dt", "bp", "fv", "gj")
_LONGEST = 30
_MOST_REPEATS = 2  # a long word that more questions have is their author's choice


class Edit(IntEnum):
    """What the author did to the right word. The likeliest come first."""

    ACCENT = 0  # or an apostrophe
    DOUBLING = 1  # a letter doubled, or one of a pair left out
    SWAP = 2
    OMISSION = 3
    SOUND = 4  # a letter for one that sounds alike
    EXTRA = 5
    OTHER = 6


# Names are many and close to one another, so a short one is a step from some other name anyway.
_SHORTEST_NAME = {
    Edit.ACCENT: 7,
    Edit.DOUBLING: 7,
    Edit.SWAP: 7,
    Edit.OMISSION: 8,
    Edit.SOUND: 8,
    Edit.EXTRA: 8,
    Edit.OTHER: 11,
}


class Slip(NamedTuple):
    question: DraftQuestion
    entry: Entry
    word: str
    likely: str


class _Use(NamedTuple):
    """A word that no dictionary has, where it stands."""

    question: DraftQuestion
    entry: Entry
    word: str
    is_foreign: bool  # quoted, or beside another unknown word
    is_surname: bool  # it has a capital, and so has the word before it
    opens_question: bool


def find_slips(
    questions: Sequence[DraftQuestion], dictionary: Dictionary, accepted: Collection[str] = ()
) -> Iterator[Slip]:
    """One for each word in a question. The words of the `accepted` texts are right, in any case."""
    speller = _Speller(questions, dictionary, accepted)
    for question in with_progress(questions, "Checking the spelling"):
        reported = set()
        for use in speller.list_unknown(question):
            if use.word not in reported and (likely := speller.correct(use)):
                reported.add(use.word)
                yield Slip(question, use.entry, use.word, likely)


def _list_entries(question: DraftQuestion) -> list[Entry]:
    return [question.text, *question.variants, question.detail("explanation")]


def _drop_ending(word: str) -> str:
    """Without an ending after an apostrophe: Yoshi's, Ankara'da."""
    head, *rest = re.split("['’]", word)
    return head if rest and len(head) > 2 else word


class _Speller:
    def __init__(
        self, questions: Sequence[DraftQuestion], dictionary: Dictionary, accepted: Collection[str]
    ) -> None:
        self._dictionary = dictionary
        self._accepted = {_drop_ending(w).lower() for text in accepted for w in _WORD.findall(text)}
        self._knows = cache(dictionary.knows)
        self._words = {
            question: {w for entry in _list_entries(question) for w in _WORD.findall(entry.text)}
            for question in with_progress(questions, "Reading the words")
        }
        self._spellings = Counter(word for words in self._words.values() for word in words)
        self._rows: Counter[str] = Counter()  # how many questions have a word, in any case
        for word, count in self._spellings.items():
            self._rows[_drop_ending(word).lower()] += count
        words = with_progress(self._spellings, "Looking the words up")
        self._unknown = {word for word in words if not self._is_right(word)}

    def _is_right(self, word: str) -> bool:
        return (
            not _drop_ending(word).isalpha()
            or _drop_ending(word).lower() in self._accepted
            or self._knows(word.replace("’", "'"))
            or self._knows(_drop_ending(word))
        )

    def list_unknown(self, question: DraftQuestion) -> Iterator[_Use]:
        for entry in _list_entries(question) if self._words[question] & self._unknown else ():
            text = entry.text
            words = list(_WORD.finditer(_ADDRESS.sub(lambda found: " " * len(found[0]), text)))
            for index, found in enumerate(words):
                if found[0] not in self._unknown:
                    continue
                word, start = _drop_ending(found[0]), found.start()
                before, after = words[max(index - 1, 0) : index], words[index + 1 : index + 2]
                follows_capital = any(b[0][0].isupper() and b.end() + 1 == start for b in before)
                yield _Use(
                    question,
                    entry,
                    word,
                    is_foreign=any(each[0] in self._unknown for each in before + after)
                    or any(q.start() < start < q.end() for q in _QUOTED.finditer(text))
                    or text[found.end() : found.end() + 1] == "-",
                    is_surname=word[0].isupper() and follows_capital,
                    opens_question=not start and entry is question.text,
                )

    def correct(self, use: _Use) -> str | None:
        """The word that was meant, if this one is likely to be a slip."""
        word, lower = use.word, use.word.lower()
        if not (3 <= len(word) <= _LONGEST and word[1:].islower()):
            return None
        if word == lower and self._is_lowered_name(use):
            return word.capitalize()
        if self._rows[lower] > (_MOST_REPEATS if word == lower and len(word) > 6 else 1):
            return None
        if self._knows(word.replace("iz", "is")):  # a dictionary has only the British form
            return None
        found = dict(self._correct_word(use) if word == lower else self._correct_name(use))

        def rank(candidate: str) -> tuple[bool, int, Edit]:
            edit = found[candidate]
            return edit > Edit.ACCENT, -min(self._rows[candidate.lower()], 3), edit

        return min(found, key=rank, default=None)

    def _is_lowered_name(self, use: _Use) -> bool:
        name = use.word.capitalize()
        is_prose = use.entry not in use.question.variants and not use.is_foreign
        return len(name) > 3 and (is_prose or use.word == use.entry.text) and self._knows(name)

    def _correct_word(self, use: _Use) -> Iterator[tuple[str, Edit]]:
        word = use.word
        # A short word beside a capital is apt to be part of a name: della Francesca, Lynx rufus.
        is_in_name = use.entry in use.question.variants and not use.entry.text.islower()
        is_foreign = use.is_foreign or (is_in_name and len(word) < 7)
        if accented := self._accented.get(fold(word)):
            yield accented, Edit.ACCENT
        for cut in () if is_foreign or len(word) < 4 else (-1, -2):
            if self._dictionary.knows(candidate := f"{word[:cut]}'{word[cut:]}"):
                yield candidate, Edit.ACCENT
        for edit, at, candidate in self._list_edits(word):
            is_inside = 0 < at < len(word) - (edit is not Edit.OMISSION)
            is_familiar = self._rows.get(candidate, 0) > 1
            if edit <= Edit.SWAP:
                believed = len(word) >= (6 if is_foreign else 3 if is_familiar else 4)
            elif is_foreign:
                believed = len(word) >= 8 and 0 < at < len(word) - 2 and edit < Edit.OTHER
            elif edit is Edit.OTHER:
                believed = len(word) >= (5 if is_familiar else 7) and (is_inside or is_familiar)
            else:
                believed = len(word) >= (4 if is_familiar else 6) and (is_inside or is_familiar)
            if believed and self._dictionary.offers(candidate):
                yield candidate, edit

    def _correct_name(self, use: _Use) -> Iterator[tuple[str, Edit]]:
        """A capital may also open a question or a variant, or stand in a title."""
        word = use.word.lower()
        if len(word) < 7 and not use.opens_question:
            return
        likely = {edit for edit in Edit if _is_slip_in_name(use, edit)}
        any_letter = use.opens_question or len(word) >= _SHORTEST_NAME[Edit.OTHER]
        for edit, at, candidate in self._list_edits(word, Edit.OTHER if any_letter else Edit.EXTRA):
            is_inside, is_familiar = 0 < at < len(word) - 1, self._rows.get(candidate, 0) > 1
            if not (is_familiar or (is_inside and edit in likely)):
                continue
            name = candidate.capitalize()
            if use.opens_question and self._openings[name] > 1:
                believed = True
            elif (
                is_familiar and len(word) >= 7 + use.is_surname and (is_inside or edit <= Edit.SWAP)
            ):
                believed = edit < Edit.OTHER
            else:
                believed = is_inside and edit in likely and self._dictionary.is_common(name)
            if believed and not _is_other_variant(candidate, use):
                yield name, edit

    def _list_edits(self, word: str, worst: Edit = Edit.OTHER) -> Iterator[tuple[Edit, int, str]]:
        """Only those that the language could spell: asking the dictionary is what takes time."""
        for at in range(len(word) + 1):
            head, tail = word[:at], word[at:]
            before = f"  {head}"[-2:]
            for letter in self._list_fitting(before, f"{tail}  "[:2]):
                yield _name_omission(head, letter, tail), at, head + letter + tail
            for letter in self._list_fitting(before, f"{tail}   "[1:3]) if tail else ():
                if letter != tail[0] and (edit := _name_change(tail[0], letter)) <= worst:
                    yield edit, at, head + letter + tail[1:]
            if tail:
                is_doubled = tail[0] in (head[-1:], tail[1:2])
                yield Edit.DOUBLING if is_doubled else Edit.EXTRA, at, head + tail[1:]
            if tail[1:2] not in ("", tail[:1]):
                yield Edit.SWAP, at, head + tail[1] + tail[0] + tail[2:]
        if len(word) >= 9:
            yield from _list_double_edits(word)

    @cached_property
    def _accented(self) -> dict[str, str]:
        """The deck's own words by their bare letters, for one typed without any of its accents."""
        known = (word for word in self._spellings if word not in self._unknown)
        return {fold(word): word for word in known if word.islower() and not word.isascii()}

    @cached_property
    def _openings(self) -> Counter[str]:
        firsts = (_WORD.match(question.text.text) for question in self._words)
        return Counter(first[0] for first in firsts if first and first[0] not in self._unknown)

    def _list_fitting(self, before: str, after: str) -> list[str]:
        """The letters that can stand between two pairs."""
        gaps = self._gaps
        return sorted(gaps[f"{before}_"] & gaps[f"{before[1]}_{after[0]}"] & gaps[f"_{after}"])

    @cached_property
    def _gaps(self) -> defaultdict[str, set[str]]:
        """The letters that known words have at the gap in `th_`, `t_e` and `_he`."""
        known = [word for word in self._spellings if word not in self._unknown]
        text = f"  {'  '.join([*self._dictionary.sample_words(), *known]).lower()}  "
        gaps = defaultdict(set)
        for a, b, c in set(zip(text, text[1:], text[2:], strict=False)):
            for gap, letter in ((f"_{b}{c}", a), (f"{a}_{c}", b), (f"{a}{b}_", c)):
                if letter.isalpha():
                    gaps[gap].add(letter)
        return gaps


def _is_slip_in_name(use: _Use, edit: Edit) -> bool:
    if edit is Edit.ACCENT and not use.word.isascii():
        return False
    is_doubtful = use.is_surname or use.is_foreign
    least = _SHORTEST_NAME[edit] + is_doubtful * (1 if edit <= Edit.OMISSION else 3)
    return len(use.word) >= min(least, _SHORTEST_NAME[Edit.OTHER])


def _is_other_variant(word: str, use: _Use) -> bool:
    """A wrong variant may be meant to look like the right one."""
    others = (variant.text for variant in use.question.variants if variant is not use.entry)
    return use.entry is not use.question.text and any(word in text.lower() for text in others)


def _list_double_edits(word: str) -> Iterator[tuple[Edit, int, str]]:
    """Two edits that are one slip: the wrong letter doubled, or letters swapped over a third."""
    for at in range(1, len(word) - 2):
        yield Edit.SWAP, at, word[:at] + word[at : at + 3][::-1] + word[at + 3 :]
        if word[at] == word[at + 1]:
            single = word[:at] + word[at + 1 :]
            for other in {*range(1, len(single))} - {at}:
                yield Edit.DOUBLING, at, single[: other + 1] + single[other:]


def _name_omission(head: str, letter: str, tail: str) -> Edit:
    return Edit.DOUBLING if letter in (head[-1:], tail[:1]) else Edit.OMISSION


@cache
def _name_change(typed: str, meant: str) -> Edit:
    typed, meant = fold(typed) or typed, fold(meant) or meant
    if typed == meant:
        return Edit.ACCENT
    return Edit.SOUND if any(typed in s and meant in s for s in _SOUND_ALIKE) else Edit.OTHER
