"""Questions that ask the same and answer the same, however they are worded."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, takewhile
from typing import NamedTuple

from deckforge.checks.meaning.lexicon import DECIDING, LIGHT, NAME, ORDINARY
from deckforge.checks.meaning.questions import (
    Meaning,
    have_same_answer,
    pick_likeliest,
    read_meanings,
    says_nothing_alone,
    split_by_picture,
)
from deckforge.checks.meaning.wording import NEGATION, Wording, is_year
from deckforge.model.draft import DraftQuestion
from deckforge.model.progress import with_progress
from deckforge.model.text import fold

# A question meets only the last few that share its answer and one of its rarest words, so one
# answer given thousands of times stays cheap.
RAREST_WORDS = 3
LAST_FEW = 3
LEAST_OVERLAP = 0.6  # of a possible duplicate


WordIndex = dict[str, list[Meaning]]  # the questions that have one answer, by each of their words


class Repeat(NamedTuple):
    earlier: DraftQuestion
    later: DraftQuestion


class Repeats(NamedTuple):
    sure: list[Repeat]
    possible: list[Repeat]  # they only have their answer and most of their words in common


def list_duplicates(questions: Sequence[DraftQuestion], language: str) -> Iterator[Repeat]:
    return iter(find_repeats(questions, language).sure)


def find_repeats(questions: Sequence[DraftQuestion], language: str) -> Repeats:
    """At most one pair for each later question."""
    found = [_find_among(group, language) for group in split_by_picture(questions)]
    return Repeats(
        [pair for each in found for pair in each.sure],
        [pair for each in found for pair in each.possible],
    )


def _find_among(questions: Sequence[DraftQuestion], language: str) -> Repeats:
    deck = read_meanings(questions, language)
    uses = Counter(chain.from_iterable(map(_list_answer_ends, deck)))
    verbatim: dict[tuple[str, str], Meaning] = {}
    index: defaultdict[str, WordIndex] = defaultdict(dict)
    repeats = Repeats([], [])
    for meaning in with_progress(deck, "Looking for repeats"):
        original = verbatim.setdefault((meaning.question.text.text, meaning.answer_text), meaning)
        if original is meaning or _differ_in_variants_alone(original, meaning, language):
            indexes = [index[anchor] for anchor in _list_answer_ends(meaning) if uses[anchor] > 1]
            candidates = _list_candidates(meaning, indexes) if any(indexes) else ()
            original = next((o for o in candidates if _is_repeat(o, meaning, language)), meaning)
        if original is not meaning:
            repeats.sure.append(Repeat(original.question, meaning.question))
            continue
        if alike := next((o for o in candidates if _may_repeat(o, meaning, language)), None):
            repeats.possible.append(Repeat(alike.question, meaning.question))
        for case in indexes:
            for stem in meaning.asked.weights:
                case.setdefault(stem, []).append(meaning)
    return repeats


def _list_answer_ends(meaning: Meaning) -> Sequence[str]:
    """A shorter form of an answer keeps its first or last word: `Pacific Ocean`, `Karel Zeman`."""
    stems = meaning.answer.stems
    return (stems[0], stems[-1]) if len(stems) > 1 else stems or [meaning.answer_text.casefold()]


def _list_candidates(later: Meaning, indexes: list[WordIndex]) -> list[Meaning]:
    lists = [case[stem] for case in indexes for stem in later.asked.weights if stem in case]
    rarest = sorted(lists, key=len)[:RAREST_WORDS]
    return pick_likeliest(
        later, dict.fromkeys(meaning for listed in rarest for meaning in listed[-LAST_FEW:])
    )


def _differ_in_variants_alone(one: Meaning, other: Meaning, language: str) -> bool:
    """“Which is true? All of these” is a new question with every new set of variants."""
    return says_nothing_alone(one.answer_text, language) and (
        set(one.wrong_texts) != set(other.wrong_texts)
    )


def _is_repeat(one: Meaning, other: Meaning, language: str) -> bool:
    # Unrelated questions often share a number, and still more often a “yes”.
    if one.asked.stems != other.asked.stems and not (
        _ask_the_same(one.asked, other.asked, strictly=one.answer_text[0].isdigit())
        and not says_nothing_alone(one.answer_text, language)
    ):
        return False
    return have_same_answer(one, other) and not _differ_in_variants_alone(one, other, language)


def _may_repeat(one: Meaning, other: Meaning, language: str) -> bool:
    """By the weighted share of stems in common, unless a name, number or negation tells apart."""
    first, second = one.asked, other.asked
    own, others = first.list_missing_from(second.weights), second.list_missing_from(first.weights)
    apart = first.weigh(own) + second.weigh(others)
    return (
        apart <= (1 - LEAST_OVERLAP) * (first.weigh() + second.weigh())
        and first.weigh_heaviest(first.weights.keys() & second.weights.keys()) > LIGHT
        and NEGATION not in own + others
        and not _list_deciding_kinds(first, own) & _list_deciding_kinds(second, others)
        and not (_lengthens_a_name(first, own) or _lengthens_a_name(second, others))
        and not (own and others and _differ_in_one_place(one, other))
        and not says_nothing_alone(one.answer_text, language)
        and have_same_answer(one, other)
    )


def _differ_in_one_place(one: Meaning, other: Meaning) -> bool:
    """Questions of a series are copies with a few words replaced. A rewording differs all over."""
    first, second = (fold(each.question.text.text).split() for each in (one, other))
    kept = sum(
        len([*takewhile(bool, map(str.__eq__, first[::way], second[::way]))]) for way in (1, -1)
    )
    return kept >= max(len(first), len(second)) / 2


def _list_deciding_kinds(text: Wording, own: list[str]) -> set[tuple[float, bool]]:
    """A name against a name tells two questions apart, but a name against a year does not."""
    return {(text.weights[s], s[0].isdigit()) for s in own if text.weights[s] >= DECIDING}


def _ask_the_same(one: Wording, other: Wording, strictly: bool) -> bool:
    if one.weigh_heaviest(one.weights.keys() & other.weights.keys()) <= LIGHT:
        return False
    own, others = one.list_missing_from(other.weights), other.list_missing_from(one.weights)
    least, most = sorted((one.measure_share_without(own), other.measure_share_without(others)))
    if least < (0.5 if strictly else 0.35) or most < 0.6 or NEGATION in own + others:
        return False
    if _lengthens_a_name(one, own) or _lengthens_a_name(other, others):
        return False
    if strictly and _list_numbers(one, own) != _list_numbers(other, others):
        return False
    shared = [weight for stem, weight in one.weights.items() if stem not in own]
    disagreement = min(one.weigh_heaviest(own), other.weigh_heaviest(others))
    if disagreement <= LIGHT:  # one only adds to the other
        return (
            most >= 0.75 and (sum(shared) > ORDINARY + LIGHT or least > 0.7) and max(shared) > LIGHT
        )
    if disagreement >= DECIDING or strictly or _fill_one_pattern(one, own, other, others):
        return False
    if _may_name(one, own) and _may_name(other, others):
        return False
    # A long preamble in common does not make up for two different questions after it.
    apart = min(one.weigh(own), other.weigh(others))
    alike = takewhile(lambda pair: pair[0] == pair[1], zip(one.stems, other.stems, strict=False))
    preamble = one.weigh({stem for stem, _same in alike})
    if apart > min(2 * ORDINARY + 3 * LIGHT, sum(shared) - preamble):
        return False
    common_words = sum(ORDINARY <= weight <= DECIDING for weight in shared)
    return least >= 0.55 and common_words >= 2 and sum(shared) >= 3


def _may_name(text: Wording, own: list[str]) -> bool:
    """Whether a word of its own is a name, as the capitalised first word of a sentence may be."""
    first = text.words[0]
    return text.weigh_heaviest(own) == NAME or (
        first.stem in own and (first.weight, first.opening_weight) == (NAME, ORDINARY)
    )


def _lengthens_a_name(text: Wording, own: list[str]) -> bool:
    """Rocky II is not Rocky."""
    added = (stem for stem in own if text.weights[stem] == NAME and not is_year(stem))
    preceding = (text.find_neighbours(stem)[0] for stem in added)
    return any(word.weight == NAME and word.stem not in own for word in preceding)


def _list_numbers(text: Wording, own: list[str]) -> list[str]:
    """In their order: 10% of 50 is not 50% of 10."""
    return [s for s in text.stems if s[0].isdigit() and not (s in own and is_year(s))]


def _fill_one_pattern(one: Wording, own: list[str], other: Wording, others: list[str]) -> bool:
    """Whether both are one sentence with a blank, filled in two ways."""

    def pattern(text: Wording, filling: list[str]) -> list[str]:
        stems = ["" if s in filling else s for s in text.stems if text.weights[s] > LIGHT]
        return [stem for index, stem in enumerate(stems) if stems[index - 1 : index] != [stem]]

    return pattern(one, own) == pattern(other, others)
