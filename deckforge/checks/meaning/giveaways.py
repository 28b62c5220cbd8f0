"""Questions whose answer can be read in another question, or in themselves."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckforge.checks.meaning.lexicon import DECIDING, NAME, ORDINARY
from deckforge.checks.meaning.phrases import has_phrase
from deckforge.checks.meaning.questions import (
    Meaning,
    find_stems,
    find_telling_stems,
    mentions_a_wrong_variant,
    pick_likeliest,
    read_meanings,
    says_nothing_alone,
)
from deckforge.checks.meaning.wording import NEGATION, Wording, is_year
from deckforge.model.draft import DraftQuestion
from deckforge.model.progress import with_progress

# A word's first few questions stand for them all, so that a deck made from one pattern stays cheap.
CROWD = 16


class Giveaway(NamedTuple):
    spoiled: DraftQuestion
    teller: DraftQuestion


def list_giveaways(questions: Sequence[DraftQuestion], language: str) -> Iterator[Giveaway]:
    """In the order of the spoiled questions; one of them may have several tellers."""
    deck = read_meanings(questions, language)
    mentions: defaultdict[str, list[Meaning]] = defaultdict(list)
    for meaning in deck:
        for stem in meaning.asked.weights | meaning.answer.weights:
            mentions[stem].append(meaning)
    for meaning in with_progress(deck, "Looking for giveaways"):
        if meaning.answer.stems and NEGATION not in meaning.asked.weights:
            for teller in _list_candidates(meaning, mentions):
                if _tells(teller, meaning) and _can_be_told(meaning, language):
                    yield Giveaway(meaning.question, teller.question)


def tells_its_own_answer(meaning: Meaning) -> bool:
    stems = meaning.answer.stems
    return (
        bool(stems)
        and stems[0] in meaning.asked.weights
        and find_stems(stems, meaning.asked.stems) is not None
        and not _is_small_number(stems)
        and meaning.answer.weigh_heaviest(stems) >= ORDINARY
        # In a long text, one common word turns up by chance.
        and (meaning.asked.weigh(stems) > ORDINARY or len(meaning.asked.stems) <= 12)
        and bool(find_telling_stems(meaning))
        and not mentions_a_wrong_variant(meaning, meaning.asked)
    )


def _list_candidates(spoiled: Meaning, mentions: dict[str, list[Meaning]]) -> list[Meaning]:
    """Questions that have the answer's last word and one of the question's weighty words."""
    last, weights = spoiled.answer.stems[-1], spoiled.asked.weights
    found = mentions[last]
    if len(found) == 1 or find_stems(spoiled.answer.stems, spoiled.asked.stems) is not None:
        return []
    subject = {stem for stem, weight in weights.items() if weight >= ORDINARY}
    is_crowd = len(found) > CROWD
    if is_crowd:
        lists = [mentions[stem] for stem in weights if stem in subject and mentions[stem][1:2]]
        rarest = sorted([found, *lists], key=len)[:2]
        found = list(dict.fromkeys(meaning for listed in rarest for meaning in listed[:CROWD]))
    tellers = [
        meaning
        for meaning in found
        if last in meaning.asked.weights
        and meaning is not spoiled
        and not (
            subject.isdisjoint(meaning.asked.weights) and subject.isdisjoint(meaning.answer.weights)
        )
    ]
    return pick_likeliest(spoiled, tellers) if is_crowd and len(tellers) > 2 else tellers


def _can_be_told(meaning: Meaning, language: str) -> bool:
    """“Which of these is largest?” is about its variants, of which no teller names the rest."""
    return not says_nothing_alone(meaning.answer_text, language) and (
        NAME in meaning.asked.weights.values()
        or len(meaning.asked.weights) > 3
        or not has_phrase(meaning.question.text.text, "needs_variants", language)
    )


def _tells(teller: Meaning, spoiled: Meaning) -> bool:
    return (
        _names_the_answer(teller.asked, spoiled)
        and _is_about(teller, spoiled)
        and not mentions_a_wrong_variant(spoiled, teller.asked)
    )


def _names_the_answer(text: Wording, spoiled: Meaning) -> bool:
    stems = spoiled.answer.stems
    if find_stems(stems, text.stems) is not None:
        before, after = text.find_neighbours(stems[0])
        if _is_small_number(stems):
            # It must count what is asked about. The 2 of Portal 2 counts nothing.
            counted = spoiled.asked.weights.get(after.stem, 0)
            return counted == ORDINARY or (counted > 0 and before.weight != NAME)
        # South Africa is not Africa.
        return (before.weight, before.opening_weight) != (NAME, DECIDING)
    surname = stems[-1]
    before, _ = text.find_neighbours(surname)
    return (
        len(stems) == len(spoiled.answer.words) == 2
        and surname.isalpha()
        and spoiled.answer.weights[surname] == text.weights[surname] == NAME
        and surname not in spoiled.asked.weights
        # Zdeněk Svěrák is not Jan Svěrák, but Karel Zeman is K. Zeman.
        and (before.weight != NAME or before.stem.startswith(stems[0][:3]))
        and surname in find_telling_stems(spoiled)
    )


def _is_about(teller: Meaning, spoiled: Meaning) -> bool:
    """Whether the teller holds nearly all that the spoiled question asks."""
    asked, told = spoiled.asked, teller.asked.weights
    if NEGATION not in told:
        told = told | teller.answer.weights
    missing = asked.list_missing_from(told)
    if not all(_can_go_unsaid(stem, asked, teller.asked) for stem in missing):
        return False
    unsaid = sum(asked.weights[stem] >= ORDINARY for stem in missing)
    said = [w for stem, w in asked.weights.items() if w >= ORDINARY and stem not in missing]
    # Two questions that ask for each other's subject are one fact, seen from both ends.
    mirrored = bool(teller.answer.stems) and teller.answer.weights.keys() <= asked.weights.keys()
    if NAME not in said and len(said) <= 2 and not mirrored:
        return not missing and _says_side_by_side(teller.asked, spoiled)
    if mirrored or not unsaid:
        return asked.measure_share_without(missing) >= 0.55
    # A long title must not outweigh what is asked about it.
    return asked.measure_share_without(missing) >= 0.68 and unsaid <= len(said) - said.count(NAME)


def _says_side_by_side(text: Wording, spoiled: Meaning) -> bool:
    """“The largest island in the sea” has the words of “the largest sea”, but not side by side."""
    asked = spoiled.asked
    subject = {stem for stem in asked.stems if asked.weights[stem] >= ORDINARY}
    starts = range(len(text.stems))
    return len(asked.weights) > 1 and any(
        subject == set(text.stems[start : start + len(subject)]) for start in starts
    )


def _can_go_unsaid(stem: str, asked: Wording, text: Wording) -> bool:
    """Of the words that decide, only a year or a first name can, if no other takes its place."""
    if asked.weights[stem] < DECIDING:
        return True
    if is_year(stem):
        return not any(map(is_year, text.stems))
    _, surname = asked.find_neighbours(stem)
    return (
        stem.isalpha()
        and asked.weights[stem] == surname.weight == text.weights.get(surname.stem) == NAME
        and text.find_neighbours(surname.stem)[0].weight != NAME
    )


def _is_small_number(stems: tuple[str, ...]) -> bool:
    return len(stems) == 1 and len(stems[0]) <= 2 and stems[0].isdigit()
